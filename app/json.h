// Results as JSON Lines, or as the value of one key.
#ifndef PZ_JSON_H
#define PZ_JSON_H

#include <jansson.h>

#include "app/jobs.h"

static inline bool json_is_wanted(const Arguments *arguments) {
  return arguments->json || arguments->print;
}

// An object with the keys that say which job it is about.
json_t *json_begin(const Job *job);

// Each leaves the key out if there is no value.
void json_put_text(json_t *object, const char *key, const char *text);
void json_put_texts(json_t *object, const char *key, Strings texts);
void json_put_score(json_t *object, const char *key, Value score);
void json_put_answer(json_t *object, const Job *job, const Answer *answer);

void json_put_result(json_t *object, const Job *job, const Result *result);

// Prints the object as the options ask, and frees it.
void json_finish(json_t *object, const Run *run);

#endif
