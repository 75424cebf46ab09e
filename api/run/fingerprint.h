// One number for all that a run's figures depend on: its files, params and questions.
//
// Checkpoints and shards hold it, so how it is made is part of their formats. It is therefore made
// from the text as it was saved, less any `draw`, and from nothing that the compiler derives.
#ifndef PZ_RUN_FINGERPRINT_H
#define PZ_RUN_FINGERPRINT_H

#include "api/run/run.h"

uint64_t fingerprint_of_run(const Run *run);

#endif
