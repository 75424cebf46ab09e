#include "compiler/meaning/puzzle/permuted.h"

#include "compiler/meaning/puzzle/relabelling.h"
#include "compiler/meaning/puzzle/up_to.h"

enum { MOST_GENERATORS = 1024, MOST_LABELS = 100 };

static bool moves_a_graph(const Puzzle *puzzle) {
  Motions motions = up_to_motions(puzzle->question->up_to);
  return puzzle->board && puzzle->board->kind == BOARD_GRAPH &&
         (motions.rotation || motions.reflection || motions.translation);
}

// Returns false if the graph is too large.
static bool add_maps_of_graph(Arena *arena, Permuted *permuted, int degree, Permutations *maps) {
  int64_t work = INT64_MAX;
  Permutations found =
      automorphisms_find(&permuted->board, permuted->cell_count, MOST_GENERATORS, &work);
  for (int i = 0; i < found.count; i++) {
    int *images = permutation_identity(arena, degree);
    for (int cell = 0; cell < permuted->cell_count; cell++)
      images[cell] = found.items[i][cell];
    PUSH(arena, *maps, images);
  }
  return work >= 0;
}

// An exchange and a cycle generate every permutation of a set.
static void add_maps_of_labels(Arena *arena, const Permuted *permuted, int degree,
                               Permutations *maps) {
  for (int i = 0, first = permuted->cell_count; i < permuted->label_sets.count; i++) {
    int count = (int)items_count(permuted->label_sets.items[i]);
    for (int length = 2; length <= count; length = length < count ? count : length + 1) {
      int *images = permutation_identity(arena, degree);
      for (int j = 0; j < length; j++)
        images[first + j] = first + (j + 1) % length;
      PUSH(arena, *maps, images);
    }
    first += count;
  }
}

static void list_generators(Arena *arena, Permuted *permuted, Permutations maps, int of_board) {
  for (int motion = 0; motion < permuted->motions.count; motion++)
    PUSH(arena, permuted->generators, permuted->motions.items[motion]);
  for (int i = 0; i < maps.count; i++)
    PUSH(arena, permuted->generators, permuted_map(arena, permuted, 0, maps.items[i]));
  permuted->board_generators = permuted->generators;
  permuted->board_generators.count = permuted->motions.count + of_board;
}

Permuted *permuted_new(Puzzle *puzzle, Symmetries maps) {
  Arena *arena = puzzle->arena;
  bool is_graph = moves_a_graph(puzzle);
  if (is_graph ? items_count(puzzle->board->cells) > MAX_GRAPH_POINTS : maps.count == 0)
    return NULL;
  Permuted *permuted = NEW(arena, Permuted);
  *permuted = (Permuted){.cell_count = is_graph ? (int)items_count(puzzle->board->cells) : 0,
                         .board = is_graph ? symmetry_draw_graph(arena, puzzle->board)
                                           : (ColouredGraph){.arena = arena},
                         .set_count = puzzle->question->label_sets.count,
                         .motions = is_graph ? symmetry_group(arena, NULL, (Motions){0}) : maps};
  Values sets = relabelling_sets(puzzle);
  int64_t degree = permuted->cell_count;
  for (int i = 0; i < sets.count; i++) {
    if (items_count(sets.items[i]))
      PUSH(arena, permuted->label_sets, value_copy(arena, sets.items[i]));
    degree += items_count(sets.items[i]);
  }
  Permutations found = {0};
  if (degree == 0 || degree - permuted->cell_count > MOST_LABELS ||
      !add_maps_of_graph(arena, permuted, (int)degree, &found))
    return NULL;
  int of_board = found.count;
  add_maps_of_labels(arena, permuted, (int)degree, &found);
  permuted->conjugacy = conjugacy_new(arena, (int)degree, found, MAX_SYMMETRIES);
  if (!permuted->conjugacy)
    return NULL;
  permuted->class_count = conjugacy_count(arena, permuted->conjugacy);
  list_generators(arena, permuted, found, of_board);
  return permuted;
}

void permuted_order(const Permuted *permuted, mpz_t order) {
  conjugacy_order(permuted->conjugacy, order);
  mpz_mul_ui(order, order, (unsigned long)permuted->motions.count);
}

Symmetry permuted_map(Arena *arena, const Permuted *permuted, int motion, Permutation points) {
  Symmetry map = permuted->motions.items[motion];
  Value *labels = NEW_ARRAY(arena, Value, permuted->set_count);
  for (int i = 0, first = permuted->cell_count; i < permuted->label_sets.count; i++) {
    Value set = permuted->label_sets.items[i];
    Values images = items_array(arena, set);
    for (int j = 0; j < images.count; j++)
      images.items[j] = items_get(set, points[first + j] - first);
    labels[images.items[0].piece->family] = list_from(arena, images);
    first += images.count;
  }
  map.images = permuted->cell_count ? points : map.images;
  map.labels = permuted->label_sets.count ? labels : NULL;
  return map;
}
