// Breakers must leave an answer of every orbit, and should leave few others.
#include "compiler/forms/symmetry/breakers.h"
#include "tests/unit/properties/assignment.h"
#include "tests/unit/unit.h"

// The cells of a matrix, row by row, are the inputs. The map moves rows or columns at random, or
// exchanges two.
static Permutation random_map(Arena *arena, int height, int width, uint64_t *seed) {
  bool moves_rows = unit_random(seed, 3);
  int size = moves_rows ? height : width, *lines = permutation_identity(arena, size),
      *images = permutation_identity(arena, height * width + 1);
  for (int swaps = unit_random(seed, 3) ? 1 : size; swaps > 0; swaps--) {
    uint64_t a = unit_random(seed, (uint64_t)size), b = unit_random(seed, (uint64_t)size);
    int held = lines[a];
    lines[a] = lines[b];
    lines[b] = held;
  }
  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      images[1 + row * width + column] =
          1 + (moves_rows ? lines[row] * width + column : row * width + lines[column]);
  return images;
}

// With a sum of all its inputs, which is what makes the rows' counts matter.
static Formula *new_matrix(Arena *arena, int inputs) {
  static const int64_t VALUES[] = {0, 1};
  Formula *formula = formula_new(arena);
  Linear count = {0};
  for (int i = 0; i < inputs; i++) {
    Lit lit = formula_input(formula);
    PUSH(arena, count.choices,
         (Choice){2, arena_copy(arena, (Lit[]){lit_not(lit), lit}, 2 * sizeof lit), VALUES});
  }
  formula_total(formula, count);
  return formula;
}

static Orbits orbits_of_answers(Arena *arena, int inputs, Permutations maps) {
  Permutations on_answers = {0};
  for (int g = 0; g < maps.count; g++) {
    int *images = NEW_ARRAY(arena, int, 1 << inputs);
    for (int bits = 0; bits < 1 << inputs; bits++)
      for (int input = 1; input <= inputs; input++)
        images[bits] |= (bits >> (input - 1) & 1) << (maps.items[g][input] - 1);
    PUSH(arena, on_answers, images);
  }
  return orbits_find(arena, 1 << inputs, on_answers, permutation_identity(arena, 1 << inputs),
                     1 << inputs);
}

// Returns how many answers are left.
static int check_orbits(const Formula *formula, Orbits orbits) {
  Assignment assignment = assignment_new(formula->arena, formula);
  int left = 0;
  for (int orbit = 0; orbit < orbits.count; orbit++) {
    int before = left;
    for (int i = orbits.starts[orbit]; i < orbits.starts[orbit + 1]; i++) {
      assignment_from_bits(&assignment, (uint64_t)orbits.points[i]);
      left += assignment_is_answer(&assignment);
    }
    assert_true(left > before);
  }
  return left;
}

TEST(breakers_leave_an_answer_of_every_orbit) {
  int by_counts = 0, tight = 0;
  for (uint64_t seed = 1, trial = 0; trial < 120; trial++) {
    ArenaMark mark = arena_mark(arena);
    int height = trial % 3 ? 5 : 3, width = trial % 3 ? 2 : 3, inputs = height * width;
    Formula *formula = new_matrix(arena, inputs);
    Permutations maps = {0};
    for (uint64_t count = 2 + unit_random(&seed, 8); count > 0; count--)
      PUSH(arena, maps, random_map(arena, height, width, &seed));
    int *order = NEW_ARRAY(arena, int, inputs);
    for (int place = 0; place < inputs; place++)
      order[place] = 1 + (trial % 2 ? place : place % height * width + place / height);
    Lits breakers = breakers_make(formula, order, maps, trial % 4 == 0);
    for (int i = 0; i < breakers.count; i++)
      formula_require(formula, LITS(breakers.items[i]));
    Orbits orbits = orbits_of_answers(arena, inputs, maps);
    int left = check_orbits(formula, orbits);
    by_counts += formula->sums.count > 1;
    tight += 8 * orbits.count < 1 << inputs && left < 2 * orbits.count;
    arena_release(arena, mark);
  }
  assert_true(by_counts > 10 && tight > 40);
}
