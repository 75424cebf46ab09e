// A play with just one piece, which needs no list of pieces.
#ifndef PZ_PARTS_LONE_PIECE_H
#define PZ_PARTS_LONE_PIECE_H

#include "runtime/looped/env.h"

static inline void start_lone_piece(Env *env, Movement movement, Point cell) {
  env->lone_movement = movement;
  env->lone_cell = cell;
}

static inline Point lone_cell(Env *env, Kind kind) { return (void)kind, env->lone_cell; }

#endif
