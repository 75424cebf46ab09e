// Between the packed states that engines search and the worlds that the evaluator reads.
#ifndef PZ_CODEC_H
#define PZ_CODEC_H

#include "compiler/middle/model/model.h"

// The world lives in the evaluator's scratch memory. Only counted measures are filled in.
World codec_decode(const Model *model, const uint64_t *state);

// The value of each slot, for a position of a play that the start can lead to.
void codec_slot_values(Model *model, const World *world, int64_t *values);
void codec_encode(Model *model, const World *world, uint64_t *state);

#endif
