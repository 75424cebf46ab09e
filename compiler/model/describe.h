// Slots and their values in the user's words, for `--explain`.
#ifndef PZ_DESCRIBE_H
#define PZ_DESCRIBE_H

#include "compiler/model/model.h"

// "tile[3]", "empty", "a1", "true"
const char *describe_value(const Model *model, int slot, int64_t value);

// "at(a1) is empty", "man is on b2"
const char *describe_fact(const Model *model, int slot, int64_t value);

#endif
