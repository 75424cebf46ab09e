// What the maps of `up to` act on, and when they make no sense.
#ifndef PZ_UP_TO_H
#define PZ_UP_TO_H

#include "compiler/meaning/board/symmetry.h"
#include "compiler/meaning/puzzle/puzzle.h"

// All but `reversal` and `relabelling`.
static inline bool up_to_names_maps(const Question *question) {
  return question->up_to & ~(unsigned)(UP_TO_REVERSAL | UP_TO_RELABELLING);
}

static inline Motions up_to_motions(unsigned up_to) {
  return (Motions){up_to & UP_TO_ROTATION, up_to & UP_TO_REFLECTION, up_to & UP_TO_TRANSLATION};
}

// Fills in the puzzle's senses, and reports an `up to` whose meaning is in doubt.
void up_to_elaborate(Puzzle *puzzle);

#endif
