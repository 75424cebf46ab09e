// Between the packed states that engines search and the worlds that the evaluator reads.
#ifndef PZ_CODEC_H
#define PZ_CODEC_H

#include "compiler/middle/model/model.h"

// The world lives in the evaluator's scratch memory. Only counted measures are filled in.
World codec_decode(const Model *model, const uint64_t *state);

// The value of each slot, for a position of a play that the start can lead to.
void codec_slot_values(Model *model, const World *world, int64_t *values);
void codec_encode(Model *model, const World *world, uint64_t *state);

// A piece of a boxed position: its kind's id and its anchor. On a graph the first coordinate is the
// anchor's place among the cells.
typedef struct {
  int kind, at[3];
} Placing;

typedef LIST(Placing) Placings;

Placing codec_placing(const Puzzle *puzzle, const Piece *piece);

// The value of the slot for those pieces, which are in the order of their anchors.
int codec_box(Model *model, Placings placings);
Placings codec_unbox(const Model *model, const uint64_t *state);

#endif
