// Results as the pictures of an album.
#ifndef PZ_EXHIBIT_H
#define PZ_EXHIBIT_H

#include "api/run/jobs.h"

// A caption may be NULL, and so may `start`, for the puzzle's own.
void exhibit_world(Album *album, const Job *job, const World *world, const char *caption);
void exhibit_answer(Album *album, const Job *job, const World *start, const char *text,
                    const char *caption, Value marked);
void exhibit_answers(Album *album, const Job *job, Strings texts);
void exhibit_result(Album *album, const Job *job, const Result *result);

#endif
