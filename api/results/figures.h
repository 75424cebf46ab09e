// The keys of a result's record, which are those of its JSON.
#ifndef PZ_RESULT_FIGURES_H
#define PZ_RESULT_FIGURES_H

#include "api/run/jobs.h"

// A record with the keys that say which job it is about.
pz_value figures_of_job(Arena *arena, const Job *job);

// Each leaves out the keys that have no value.
void figures_put_score(Arena *arena, pz_value *record, const char *key, Value score);
void figures_put_answer(Arena *arena, pz_value *record, const Job *job, const Answer *answer);
void figures_put_result(pz_result *outcome, pz_value *record);

#endif
