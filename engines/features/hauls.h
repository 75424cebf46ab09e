// Where the mover can go, and where it can take one piece while the others stay.
//
// A *haul* is any number of shifts of one piece, with steps between them. The piece may cut the
// floor in parts, and it matters which *side* of it the mover is on. One depth-first search of the
// floor without that piece finds all its cut vertices (Hopcroft and Tarjan 1973), and so tells the
// sides, and their sizes, wherever the piece goes.
#ifndef PZ_HAULS_H
#define PZ_HAULS_H

#include "compiler/forms/transport/transport.h"

typedef struct {
  uint16_t place, stand, side; // at its end
  uint16_t length;             // in shifts
  int before;                  // the haul that is one shift shorter; -1 if there is none
  int rival;                   // an earlier haul to the same place, or -1
  const Shift *last;
} Haul;

// A free stand in the depth-first forest.
typedef struct {
  uint16_t order; // from 1; 0 if the place is not free
  uint16_t size, root, parent;
  uint16_t cuts, cut_size; // the subtrees that a piece here would cut off
  bool is_cut_off;         // by a piece on its parent
} Vertex;

typedef struct {
  const Transport *transport;
  uint64_t work; // of all that uses it
  LIST(uint16_t) stands;

  const uint8_t *holds;
  Vertex vertices[MOST_PLACES];
  int visited, regions;

  Haul *hauls; // the shortest first
  int count;
  int latest[MOST_PLACES]; // haul to each place, or -1
} Hauler;

// How a piece may go.
typedef struct {
  const ShiftTable *table;
  const bool *is_barred; // by load; may be NULL
  bool is_hopeful;       // a shift that needs other pieces is taken to have them
} Passage;

Hauler *hauler_new(Arena *arena, const Transport *transport);

// Marks the stands that the mover can step to, and returns the least.
int hauler_flood(Hauler *hauler, const uint8_t *holds, int stand, bool region[MOST_PLACES]);

// Begins anew among these pieces, which must stay as they are and not include the one to be hauled.
void hauler_survey(Hauler *hauler, const uint8_t *holds);

// Forgets the hauls, but not the survey.
void hauler_clear(Hauler *hauler);

// Adds a haul of no length for each side from which the piece can be shifted.
void hauler_seed_sides(Hauler *hauler, const ShiftTable *table, Load load);

// Adds all the hauls that go on from those.
void hauler_spread(Hauler *hauler, const Passage *passage, int kind);

// The three together, for a piece of the position. It is left off `holds`, for the caller to put
// back.
void hauler_lift(Hauler *hauler, const Passage *passage, Position *position, Load load);

// With the piece on a place: the side that a free stand is on.
int hauler_side(const Hauler *hauler, int place, int stand);

// After the haul: how many regions the floor has, and how many stands the mover's has.
int hauler_regions(const Hauler *hauler, const Haul *haul);
int hauler_room(const Hauler *hauler, const Haul *haul);

// Whether the pieces allow it, wherever the mover is. The one that it takes may be among them.
static inline bool shift_is_open(const Shift *shift, const Passage *passage, const uint8_t *holds) {
  if (holds[load_place(shift->to)] || holds[shift->stand] ||
      (holds[shift->stand_after] && shift->stand_after != load_place(shift->from)) ||
      (passage->is_barred && passage->is_barred[shift->to]))
    return false;
  for (const Need *need = shift->needs; need < shift->needs + shift->need_count; need++)
    if (!(need->allowed & contents_of(holds[need->place])) &&
        (!passage->is_hopeful || need->allowed & NO_CONTENT))
      return false;
  return true;
}

static inline const Shift *shifts_begin(const ShiftTable *table, Load load) {
  return table->shifts + table->firsts[load];
}

static inline const Shift *shifts_end(const ShiftTable *table, Load load) {
  return table->shifts + table->firsts[load + 1];
}

#endif
