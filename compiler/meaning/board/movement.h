// Movements, and the rays that they give a cell of a board.
#ifndef PZ_MOVEMENT_H
#define PZ_MOVEMENT_H

#include "compiler/meaning/board/board.h"

typedef struct {
  Value vector;
  bool rides;
  bool any_direction; // turned and mirrored in every way that the cells allow
} Stride;

typedef LIST(Stride) Strides;

struct Movement {
  Strides strides;
  bool stroke;
  Values links; // lists of two cells, sorted
};

extern const Movement MOVEMENT_WAZIR;

typedef struct {
  Values cells;
  Value vector; // of the first step; undefined on a graph and for a link
  bool rides;
} Ray;

typedef struct {
  LIST(Ray) list;
  bool endless; // a ray was left out, having no end or too many cells
} Rays;

static inline Value value_movement(const Movement *movement) {
  return (Value){.kind = VALUE_MOVEMENT, .movement = movement};
}

const Movement *movement_join(Arena *arena, const Movement *a, const Movement *b);
bool movement_rides(const Movement *movement);

// Each direction once; one that is both leapt and ridden is ridden. Strokes are left out.
Strides movement_strides(Arena *arena, const Board *board, const Movement *movement);

Rays movement_rays(Arena *arena, const Board *board, const Movement *movement, Value cell);

// The same, but with each cut to its first two cells, so that a long ride costs no more than a
// leap.
Rays movement_ray_starts(Arena *arena, const Board *board, const Movement *movement, Value cell);

// The cells that one move enters on its shortest way between two cells; none if there is no move.
Values movement_way(Arena *arena, const Board *board, const Movement *movement, Value from,
                    Value to);

// Whether a ride that steps from a to b goes straight on to c.
bool movement_goes_on(Arena *arena, const Board *board, const Movement *movement, Value a, Value b,
                      Value c);

// Takes the cells of a piece on to step number `step` of a ray that leaves `origin`. Returns false
// if the piece does not fit the board there, or a wall is in its way.
bool movement_slide(const Board *board, const Ray *ray, Value origin, int step, Values piece);

#endif
