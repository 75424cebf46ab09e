// The longest runs that a rook can ride along.
#ifndef PZ_LOOPED_LINES_H
#define PZ_LOOPED_LINES_H

#include "runtime/looped/movement.h"

// A line is read from its lesser end, and a ring from its least cell, the lesser way round.
static inline void add_line(Env *env, List found, List cells, bool is_ring) {
  Word first = 0, count = size(cells);
  bool are_texts = items_in(cells)->is_nested;
  for (Word i = 1; is_ring && i < count; i++)
    first = compare(item(cells, i), item(cells, first), are_texts) < 0 ? i : first;
  List forward = new_list(env, are_texts), backward = new_list(env, are_texts);
  for (Word i = 0; i < count; i++) {
    push(env, forward, item(cells, (first + i) % count));
    push(env, backward, item(cells, (first + count - i - !is_ring) % count));
  }
  if (count > 1)
    push(env, found, compare(forward, backward, true) < 0 ? forward : backward);
}

static inline void add_parts_of_line(Env *env, List found, List line) {
  for (Word start = 0, end; start < size(line); start = end) {
    for (end = start + 1; end < size(line) && on_board(env, item(line, end - 1)) &&
                          on_board(env, item(line, end)) &&
                          !has_wall(env, item(line, end - 1), item(line, end));)
      end++;
    bool is_ring =
        end > start + 1 && !compare(item(line, start), item(line, end - 1), cells_are_texts(env));
    add_line(env, found, slice(env, line, range(env, start, end - 1 - is_ring)), is_ring);
  }
}

// Adds the line that begins at the cell, or the ring whose least cell it is.
static inline void add_line_from(Env *env, List found, Point cell, Point vector) {
  Point at = cell, back = minus(env, 0, vector);
  bool is_within = take_step(env, &at, &back);
  if (is_within && !env->board.wraps_x && !env->board.is_cube)
    return;
  List cells = list_of(env, 1, &cell);
  bool goes_on;
  for (at = cell; (goes_on = take_step(env, &at, &vector)) && (!is_within || at > cell);)
    push(env, cells, at);
  if (!is_within || (goes_on && at == cell))
    add_line(env, found, cells, is_within);
}

static inline List all_lines(Env *env) {
  List found = new_list(env, true);
#if USES(graph)
  for (Word i = 0; i < size(env->board.lines); i++)
    add_parts_of_line(env, found, item(env->board.lines, i));
#endif
  const Strides *steps = strides_in(env, every_way(env, 0, 1, false));
  for (Word i = 0; !env->board.lines && i < size(all_cells(env)) * steps->count; i++)
    add_line_from(env, found, item(all_cells(env), i / steps->count),
                  steps->vectors[i % steps->count]);
  return joined(env, make_set(found), 0);
}

#endif
