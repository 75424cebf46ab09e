// The library of the looped form as one table, for the interpreter, LLVM and their host.
#ifndef PZ_LOOPED_LIBRARY_H
#define PZ_LOOPED_LIBRARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each function, how it is called, and whether it may be undefined. P2 takes two words, E2 the Env
// too, and V2 is like E2 but gives nothing. A2 takes a number and an address.
// clang-format off
#define PZ_LIBRARY(X)                                                                              \
  X(undefined, E0, 1) X(holds, E1, 0) X(scratch_mark, E0, 0) X(release, V1, 0) X(tick, V0, 0)      \
  X(is_kept, E1, 0) X(is_current, E1, 0) X(keep, E2, 0) X(kept, E1, 0) X(constant, E1, 0)          \
  X(add, E2, 0) X(subtract, E2, 0) X(multiply, E2, 0) X(divide, E2, 1) X(modulo, E2, 1)            \
  X(power, E2, 1) X(common_divisor, E2, 0) X(lesser, P2, 0) X(greater, P2, 0)                      \
  X(x_of, P1, 0) X(y_of, P1, 0) X(z_of, P1, 0) X(point, E3, 0) X(plus, E2, 0) X(minus, E2, 0)      \
  X(scaled, E2, 0)                                                                                 \
  X(size, P1, 0) X(item, P2, 0) X(listed, E1, 0) X(new_list, E1, 0) X(push, V2, 0)                 \
  X(list_of, A2, 0) X(nested_list_of, A2, 0) X(range, E2, 0) X(make_set, P1, 0) X(as_set, E1, 0)   \
  X(item_at, E2, 1) X(item_from_end, E2, 1) X(slice, E2, 1) X(joined, E2, 0) X(sorted, E1, 0)      \
  X(reversed, E1, 0) X(index_in, E2, 1) X(only, E1, 1) X(smallest, E1, 1) X(largest, E1, 1)        \
  X(distinct, E1, 0) X(subsets, E2, 0) X(make_map, E2, 0) X(choices, E1, 0)                        \
  X(with_bits, E1, 0) X(look_up, E2, 1) X(same, E2, 0) X(has, E2, 0) X(intersection, E2, 0)        \
  X(difference, E2, 0) X(united, E2, 0) X(precedes, E3, 0)                                         \
  X(characters, E1, 0) X(concatenated, E1, 0) X(split, E2, 0) X(integer, E1, 1)                    \
  X(make_picture, P2, 0) X(width_of, P1, 0) X(height_of, P1, 0) X(symbol_at, E2, 1)                \
  X(showing, E2, 0) X(numbered, E1, 0) X(symbols_in, E1, 0)                                        \
  X(plane, E0, 0) X(grid, E2, 1) X(solid_grid, E3, 1) X(cylinder, E2, 1) X(torus, E2, 1)           \
  X(cube, E1, 1) X(graph_on, E2, 0) X(with_holes, E2, 0) X(with_walls, E2, 0) X(set_board, V1, 1)  \
  X(on_board, E1, 0) X(all_cells, E0, 0) X(faces, E0, 1) X(turned, E3, 1) X(all_turned, E3, 1)     \
  X(hex_picture, P1, 0) X(hex_board, E1, 1) X(hexagon_board, E1, 1) X(triangle_board, E1, 1)       \
  X(hexagons_about, E3, 1) X(all_lines, E0, 0)                                                     \
  X(every_way, E3, 0) X(by_vectors, E2, 0) X(links, E1, 1) X(stroke, E0, 0) X(either, E2, 0)       \
  X(ray, E2, 1) X(targets, E2, 0) X(component, E3, 0) X(connected, E2, 0)                          \
  X(add_kind, E3, 0) X(give_key, V2, 0) X(key_of, E1, 1) X(clear_position, V0, 0)                  \
  X(add_piece, V3, 0) X(kind_at, E1, 0) X(occupied, E0, 0) X(cells_of, E1, 0) X(anchors, E0, 0)    \
  X(anchors_of, E1, 0) X(only_anchor, E1, 1) X(copies_of, E1, 0) X(attacked, E1, 0)                \
  X(reach, E1, 0) X(pattern_of, E1, 1) X(matches, E1, 0) X(measure, E1, 0)                         \
  X(give_layer, V2, 0) X(mark_of, E2, 0) X(kind_in, E2, 0) X(carry_in, V3, 1) X(remove_in, V2, 1)  \
  X(new_array, E2, 0) X(keys_of, P1, 0) X(set_domain, V3, 0) X(choose, V2, 0) X(value_of, E1, 0)   \
  X(value_at, E2, 1) X(all_values, E1, 0)                                                          \
  X(begin_move, V0, 0) X(carry, V2, 1) X(remove_piece, V1, 1) X(put_piece, V2, 1)                  \
  X(assign, V2, 1) X(assign_item, V3, 1) X(set_cost, V1, 1) X(end_move, E0, 0)                     \
  X(bits_in_both, P2, 0) X(bits_in_either, P2, 0) X(bits_in_one, E2, 1) X(bit_at, E2, 1)           \
  X(count_of_bits, E1, 1) X(digits_of, E1, 1) X(is_prime, P1, 0) X(factorial, E1, 1)               \
  X(binomial, E2, 0) X(in_only_one, E2, 0) X(with_axes, E2, 1) X(with_size, E2, 1)                 \
  X(tuple_part, P2, 0) X(key_among, E2, 1) X(all_subsets, E1, 0) X(permutations, E1, 0)            \
  X(part_with, E2, 1) X(components, E2, 1) X(keeps_apart, E2, 1)                                   \
  X(set_route, V4, 0) X(track_of, E1, 0) X(stops_of, E1, 0) X(moves_of, E1, 0)                     \
  X(visited_by, E1, 0) X(repeats_of, E1, 0) X(edges_of, E1, 0) X(stays_in, E2, 0)                  \
  X(vectors_of, E1, 0) X(crossings_of, E1, 0) X(symmetries_of, E1, 1)
// clang-format on

typedef enum {
#define X(name, form, may_fail) LIB_##name,
  PZ_LIBRARY(X)
#undef X
      LIB_FUNCTIONS
} LibraryId;

enum { MOST_ARGUMENTS = 4, LIBRARY_WALL = 1 << 30 };

typedef struct Env Env;

// It ignores the words that its function does not take.
typedef int64_t Thunk(Env *env, int64_t a, int64_t b, int64_t c, int64_t d);

typedef struct {
  const char *name, *form;
  bool may_fail;
} LibraryInfo;

const LibraryInfo *library_info(LibraryId id);
Thunk *const *library_thunks(void);

// Whoever runs the looped form. Each function gets `context`.
typedef struct {
  void *context;
  void *(*obtain)(void *context, size_t bytes); // NULL if memory is short
  void (*discard)(void *context, void *block, size_t bytes);
  int64_t (*fetch)(void *context, int slot); // a constant
  bool (*may_go_on)(void *context);
  bool (*make_moves)(void *context, bool automatic); // runs the rules of that sort
  bool (*allows)(void *context);                     // tests `always`
} LibraryHost;

// NULL if memory is short. The host must outlive it.
Env *library_open(const LibraryHost *host);
void library_close(Env *env);

// Everything below is for the body of this. Returns NULL, or why the body was given up; the Env is
// then only to be closed.
const char *library_try(Env *env, void (*body)(void *context));
_Noreturn void library_give_up(Env *env, const char *problem);

// Begins an instance. What is made before the first position lasts.
void library_start(Env *env, int slots);

int64_t library_text(Env *env, const char *bytes);
void library_set_measures(Env *env, const int64_t measures[3]);
uint64_t library_steps(const Env *env);

// A position is a snapshot, as in runtime/looped/moves.h.
typedef struct {
  const int64_t *snapshot;
  int64_t words;
  int64_t cost;
  bool continues; // the play of the piece that moved last
} Successor;

// Visits the positions at rest that one legal move leads to from the one in hand, which it spoils.
// `last` is the mark of the piece that moved last, or INT64_MIN.
void library_expand(Env *env, int64_t last, bool has_more_rules,
                    void (*visit)(void *context, const Successor *successor));

#endif
