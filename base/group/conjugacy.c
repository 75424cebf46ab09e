#include "base/group/conjugacy.h"

#include <stdlib.h>
#include <string.h>

#include "base/group/group.h"

// Each pair of points may be tested, so beyond MOST_POINTS every point is a block.
enum { MOST_POINTS = 512, MOST_WORK = 1 << 30, MOST_LISTED_POINTS = 1 << 25 };

static const int *block_points(const Conjugacy *conjugacy, int block) {
  return conjugacy->blocks.points + conjugacy->blocks.starts[block];
}

static Orbits find_blocks(Arena *arena, Arena *scratch, int degree, Permutations generators) {
  int64_t work = MOST_WORK;
  const Group *group =
      degree <= MOST_POINTS ? group_new(scratch, degree, generators, -1, &work) : NULL;
  int *exchange = permutation_identity(scratch, degree),
      *cycles = permutation_identity(scratch, degree);
  Orbits orbits = orbits_find(scratch, degree, generators, exchange, degree);
  bool *is_taken = NEW_ARRAY(scratch, bool, degree);
  for (int first = 0; group && work >= 0 && first < degree; first++)
    for (int other = first + 1, last = first; !is_taken[first] && other < degree; other++) {
      exchange[first] = other;
      exchange[other] = first;
      if (!is_taken[other] && orbits.of[other] == orbits.of[first] && group_has(group, exchange)) {
        is_taken[other] = true;
        cycles[other] = first;
        last = cycles[last] = other;
      }
      exchange[first] = first;
      exchange[other] = other;
    }
  return orbits_find(arena, degree, (Permutations){(Permutation[]){cycles}, 1, 1}, exchange,
                     degree);
}

// The element of the outer group that moves the blocks as this one does.
static Permutation straighten(Arena *arena, const Conjugacy *conjugacy, Permutation element) {
  int *images = NEW_ARRAY(arena, int, conjugacy->degree);
  for (int block = 0; block < conjugacy->blocks.count; block++) {
    const int *from = block_points(conjugacy, block),
              *to = block_points(conjugacy, conjugacy->blocks.of[element[from[0]]]);
    for (int i = 0; i < orbit_size(conjugacy->blocks, block); i++)
      images[from[i]] = to[i];
  }
  return images;
}

static int compare_elements(const void *first, const void *second, void *degree) {
  Permutation a = *(const Permutation *)first, b = *(const Permutation *)second;
  for (int point = 0; point < *(const int *)degree; point++)
    if (a[point] != b[point])
      return a[point] - b[point];
  return 0;
}

static int find_element(Permutations sorted, Permutation element, int degree) {
  int low = 0;
  for (int high = sorted.count - 1; low < high;) {
    int middle = (low + high) / 2;
    if (compare_elements(&sorted.items[middle], &element, &degree) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// What conjugation by a generator does to the places of the elements.
static Permutation conjugation(Arena *arena, Permutations sorted, Permutation by, int degree) {
  int *places = NEW_ARRAY(arena, int, sorted.count), *conjugate = NEW_ARRAY(arena, int, degree);
  for (int i = 0; i < sorted.count; i++) {
    for (int point = 0; point < degree; point++)
      conjugate[by[point]] = by[sorted.items[i][point]];
    places[i] = find_element(sorted, conjugate, degree);
  }
  return places;
}

static bool list_outer_classes(Arena *arena, Arena *scratch, Conjugacy *conjugacy,
                               Permutations generators, int most) {
  int degree = conjugacy->degree;
  int64_t work = MOST_WORK;
  Permutations straight = {0}, conjugations = {0};
  for (int g = 0; g < generators.count; g++)
    PUSH(scratch, straight, straighten(scratch, conjugacy, generators.items[g]));
  const Group *outer = group_new(scratch, degree, straight, -1, &work);
  uint64_t order = group_order(outer);
  if (work < 0 || order > (uint64_t)most || order * (uint64_t)degree > MOST_LISTED_POINTS)
    return false;
  Permutations elements = group_elements(scratch, outer);
  if ((uint64_t)elements.count < order)
    return false;
  qsort_r(elements.items, (size_t)elements.count, sizeof(Permutation), compare_elements, &degree);
  for (int g = 0; g < outer->generators.count; g++)
    PUSH(scratch, conjugations, conjugation(scratch, elements, outer->generators.items[g], degree));
  Orbits classes = orbits_find(scratch, elements.count, conjugations,
                               permutation_identity(scratch, elements.count), elements.count);
  for (int c = 0; c < classes.count; c++) {
    Permutation element = arena_copy(arena, elements.items[classes.points[classes.starts[c]]],
                                     sizeof(int) * (size_t)degree);
    PUSH(arena, conjugacy->outer, (OuterClass){element, orbit_size(classes, c)});
  }
  return true;
}

const Conjugacy *conjugacy_new(Arena *arena, int degree, Permutations generators, int most) {
  Arena scratch = {.budget = arena->budget, .heap = arena->heap};
  Conjugacy *conjugacy = NEW(arena, Conjugacy);
  *conjugacy =
      (Conjugacy){.degree = degree, .blocks = find_blocks(arena, &scratch, degree, generators)};
  bool is_listed = list_outer_classes(arena, &scratch, conjugacy, generators, most);
  arena_free(&scratch);
  return is_listed ? conjugacy : NULL;
}

// The order of the subgroup that keeps every block.
static void count_inner(const Conjugacy *conjugacy, mpz_t order) {
  mpz_set_ui(order, 1);
  for (int block = 0; block < conjugacy->blocks.count; block++)
    for (int size = 2; size <= orbit_size(conjugacy->blocks, block); size++)
      mpz_mul_ui(order, order, (unsigned long)size);
}

void conjugacy_order(const Conjugacy *conjugacy, mpz_t order) {
  unsigned long outer = 0;
  for (int c = 0; c < conjugacy->outer.count; c++)
    outer += (unsigned long)conjugacy->outer.items[c].size;
  count_inner(conjugacy, order);
  mpz_mul_ui(order, order, outer);
}

// The first block from this one on that has several points, and is the least of its cycle under an
// outer element; the number of blocks if there is none.
static int next_cycle(const Conjugacy *conjugacy, Permutation outer, int block) {
  for (; block < conjugacy->blocks.count; block++) {
    if (orbit_size(conjugacy->blocks, block) == 1)
      continue;
    int first = block_points(conjugacy, block)[0], point = outer[first];
    while (point > first)
      point = outer[point];
    if (point == first)
      break;
  }
  return block;
}

double conjugacy_count(Arena *arena, const Conjugacy *conjugacy) {
  int largest = conjugacy->degree < MOST_POINTS ? conjugacy->degree : MOST_POINTS;
  double *partitions = NEW_ARRAY(arena, double, largest + 1), count = 0;
  partitions[0] = 1;
  for (int part = 1; part <= largest; part++)
    for (int total = part; total <= largest; total++)
      partitions[total] += partitions[total - part];
  for (int c = 0; c < conjugacy->outer.count; c++) {
    double product = 1;
    Permutation outer = conjugacy->outer.items[c].element;
    for (int block = next_cycle(conjugacy, outer, 0); block < conjugacy->blocks.count;
         block = next_cycle(conjugacy, outer, block + 1))
      product *= partitions[orbit_size(conjugacy->blocks, block)];
    count += product;
  }
  return count;
}

// An element's class is told by an outer class and, for each cycle of blocks, by the lengths of the
// cycles that the points of its first block make on going once round.
typedef struct {
  const Conjugacy *conjugacy;
  Permutation outer;
  int *element;
  mpz_t size;
  ClassVisitor *visit;
  void *context;
} Walk;

static bool walk_blocks(Walk *walk, int block);

// Puts the block's points from `done` on into cycles. The last `repeats` had `length` points, and
// none is shorter. Each cycle divides the class's size by its share of the centraliser.
static bool walk_cycles(Walk *walk, int block, int done, int length, int repeats) {
  const int *points = block_points(walk->conjugacy, block) + done;
  int left = orbit_size(walk->conjugacy->blocks, block) - done;
  if (left == 0)
    return walk_blocks(walk, block + 1);
  bool goes_on = true;
  for (; goes_on && length <= left; length++, repeats = 0) {
    if (length < left && 2 * length > left)
      continue;
    for (int i = 0; i < length; i++)
      walk->element[points[i]] = walk->outer[points[(i + 1) % length]];
    unsigned long share = (unsigned long)length * (unsigned long)(repeats + 1);
    mpz_divexact_ui(walk->size, walk->size, share);
    goes_on = walk_cycles(walk, block, done + length, length, repeats + 1);
    mpz_mul_ui(walk->size, walk->size, share);
  }
  return goes_on;
}

static bool walk_blocks(Walk *walk, int block) {
  block = next_cycle(walk->conjugacy, walk->outer, block);
  return block < walk->conjugacy->blocks.count
             ? walk_cycles(walk, block, 0, 1, 0)
             : walk->visit(walk->context, walk->element, walk->size);
}

bool conjugacy_each(Arena *arena, const Conjugacy *conjugacy, ClassVisitor *visit, void *context) {
  Walk walk = {.conjugacy = conjugacy,
               .element = NEW_ARRAY(arena, int, conjugacy->degree),
               .visit = visit,
               .context = context};
  bool goes_on = true;
  mpz_init(walk.size);
  for (int c = 0; goes_on && c < conjugacy->outer.count; c++) {
    walk.outer = conjugacy->outer.items[c].element;
    memcpy(walk.element, walk.outer, sizeof(int) * (size_t)conjugacy->degree);
    count_inner(conjugacy, walk.size);
    mpz_mul_ui(walk.size, walk.size, (unsigned long)conjugacy->outer.items[c].size);
    goes_on = walk_blocks(&walk, 0);
  }
  mpz_clear(walk.size);
  return goes_on;
}
