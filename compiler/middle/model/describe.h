// Slots and their values in the user's words, for `--explain`.
#ifndef PZ_DESCRIBE_H
#define PZ_DESCRIBE_H

#include "compiler/middle/model/model.h"

// "at(a1) is empty", "man is on b2"
const char *describe_fact(const Model *model, int slot, int64_t value);

#endif
