// Groups and automorphisms of a few points, against a list of all their permutations.
#include <pthread.h>

#include "base/group/automorphisms.h"
#include "base/group/conjugacy.h"
#include "base/group/group.h"
#include "base/keys.h"
#include "tests/unit/unit.h"

enum { MOST_POINTS = 6 };

static Ints as_key(Permutation permutation, int degree) {
  return (Ints){(int *)permutation, degree, 0};
}

// The products of the generators, by breadth-first search.
static Keys closure(Arena *arena, int degree, Permutations generators) {
  Keys elements = {.arena = arena};
  keys_add(&elements, as_key(permutation_identity(arena, degree), degree));
  for (int i = 0; i < elements.keys.count; i++)
    for (int g = 0; g < generators.count; g++) {
      int product[MOST_POINTS];
      for (int point = 0; point < degree; point++)
        product[point] = generators.items[g][elements.keys.items[i].items[point]];
      keys_add(&elements, as_key(product, degree));
    }
  return elements;
}

static int *exchange(int *images, int a, int b) {
  int held = images[a];
  images[a] = images[b];
  images[b] = held;
  return images;
}

static Permutations neighbour_exchanges(Arena *arena, int degree) {
  Permutations exchanges = {0};
  for (int point = 1; point < degree; point++)
    PUSH(arena, exchanges, exchange(permutation_identity(arena, degree), point - 1, point));
  return exchanges;
}

static Permutations random_generators(Arena *arena, int degree, uint64_t *seed) {
  Permutations generators = {0};
  for (uint64_t count = unit_random(seed, 4); count > 0; count--) {
    int *images = permutation_identity(arena, degree);
    for (uint64_t exchanges = unit_random(seed, 5); exchanges > 0; exchanges--) {
      int a = (int)unit_random(seed, (uint64_t)degree);
      exchange(images, a, (int)unit_random(seed, (uint64_t)degree));
    }
    PUSH(arena, generators, images);
  }
  return generators;
}

static void check_group(Arena *arena, const Group *group, const Keys *truth, const Keys *all) {
  assert_int_equal(group_order(group), truth->keys.count);
  for (const Ints *key = all->keys.items; key < all->keys.items + all->keys.count; key++)
    assert_int_equal(group_has(group, key->items), keys_find(truth, *key) >= 0);
  Permutations elements = group_elements(arena, group);
  Keys seen = {.arena = arena};
  assert_int_equal(elements.count, truth->keys.count);
  assert_int_equal(permutation_first_moved(elements.items[0], group->degree), -1);
  for (int i = 0; i < elements.count; i++) {
    assert_true(keys_find(truth, as_key(elements.items[i], group->degree)) >= 0);
    assert_int_equal(keys_add(&seen, as_key(elements.items[i], group->degree)), i);
  }
}

static void check_orbit(Arena *arena, const Group *group, Permutations generators,
                        const Keys *truth, const Keys *all) {
  Orbits orbits = orbits_find(arena, group->degree, generators, &group->base, 1);
  Keys fixing = {.arena = arena};
  bool is_image[MOST_POINTS] = {0};
  for (const Ints *key = truth->keys.items; key < truth->keys.items + truth->keys.count; key++) {
    is_image[key->items[group->base]] = true;
    if (key->items[group->base] == group->base)
      keys_add(&fixing, *key);
  }
  for (int point = 0; point < group->degree; point++)
    assert_int_equal(orbits.of[point], is_image[point] ? 0 : -1);
  assert_int_equal(orbit_size(orbits, 0) * fixing.keys.count, truth->keys.count);
  if (group->stabiliser) {
    check_group(arena, group->stabiliser, &fixing, all);
    assert_int_equal(closure(arena, group->degree, group->stabiliser->generators).keys.count,
                     fixing.keys.count);
  }
}

TEST(a_group_is_the_products_of_its_generators) {
  int proper = 0;
  for (uint64_t seed = 1, trial = 0; trial < 600; trial++) {
    ArenaMark mark = arena_mark(arena);
    int degree = 1 + (int)unit_random(&seed, MOST_POINTS);
    Permutations generators = random_generators(arena, degree, &seed);
    Keys truth = closure(arena, degree, generators),
         all = closure(arena, degree, neighbour_exchanges(arena, degree));
    int64_t work = INT64_MAX;
    Group *whole = group_new(arena, degree, generators, (int)unit_random(&seed, (uint64_t)degree),
                             &work),
          *stepwise = group_new(arena, degree, (Permutations){0}, -1, &work);
    for (int i = 0; i < generators.count; i++)
      group_add(stepwise, generators.items[i], &work);
    check_group(arena, whole, &truth, &all);
    check_group(arena, stepwise, &truth, &all);
    check_orbit(arena, whole, generators, &truth, &all);
    proper += truth.keys.count > 2 && truth.keys.count < all.keys.count;
    arena_release(arena, mark);
  }
  assert_true(proper > 60);
}

TEST(a_group_that_lacks_work_holds_only_its_own_elements) {
  int partial = 0;
  for (uint64_t seed = 1, trial = 0; trial < 300; trial++) {
    Permutations generators = random_generators(arena, MOST_POINTS, &seed);
    Keys truth = closure(arena, MOST_POINTS, generators);
    int64_t work = (int64_t)unit_random(&seed, 400);
    Permutations elements =
        group_elements(arena, group_new(arena, MOST_POINTS, generators, 0, &work));
    for (int i = 0; i < elements.count; i++)
      assert_true(keys_find(&truth, as_key(elements.items[i], MOST_POINTS)) >= 0);
    assert_true(work < 0 || elements.count == truth.keys.count);
    partial += elements.count < truth.keys.count;
  }
  assert_true(partial > 30);
}

TEST(the_order_of_a_large_group_needs_no_list) {
  int64_t work = INT64_MAX;
  assert_int_equal(group_order(group_new(arena, 20, neighbour_exchanges(arena, 20), -1, &work)),
                   2432902008176640000);
  assert_int_equal(group_order(group_new(arena, 21, neighbour_exchanges(arena, 21), -1, &work)),
                   UINT64_MAX);
}

// The least of an element's conjugates, as a number in base MOST_POINTS.
static int name_class(const Keys *group, Permutation element) {
  int least = INT32_MAX;
  for (const Ints *by = group->keys.items; by < group->keys.items + group->keys.count; by++) {
    int conjugate[MOST_POINTS] = {0}, name = 0;
    for (int point = 0; point < by->count; point++)
      conjugate[by->items[point]] = by->items[element[point]];
    for (int point = 0; point < by->count; point++)
      name = name * MOST_POINTS + conjugate[point];
    least = name < least ? name : least;
  }
  return least;
}

typedef struct {
  const Keys *group;
  int *sizes; // by the name of a class: its elements that no visit has stood for yet
  int visits;
} Census;

static bool take_class(void *context, Permutation element, mpz_srcptr size) {
  Census *census = context;
  int degree = census->group->keys.items[0].count;
  assert_true(keys_find(census->group, as_key(element, degree)) >= 0);
  assert_true(census->visits++ > 0 || permutation_first_moved(element, degree) < 0);
  census->sizes[name_class(census->group, element)] -= (int)mpz_get_si(size);
  return true;
}

// They take pairs of points, or triples, to each other, and one stirs a single one.
static Permutations generators_with_blocks(Arena *arena, uint64_t *seed) {
  int size = 2 + (int)unit_random(seed, 2), blocks = MOST_POINTS / size;
  Permutations outer = random_generators(arena, blocks, seed), generators = {0};
  for (int g = 0; g < outer.count; g++) {
    int *images = NEW_ARRAY(arena, int, MOST_POINTS), turn = (int)unit_random(seed, 3);
    for (int point = 0; point < MOST_POINTS; point++)
      images[point] = outer.items[g][point % blocks] + (point / blocks + turn) % size * blocks;
    PUSH(arena, generators, images);
  }
  PUSH(arena, generators, exchange(permutation_identity(arena, MOST_POINTS), 0, blocks));
  return generators;
}

TEST(conjugacy_classes_stand_for_every_element_once) {
  enum { NAMES = 6 * 6 * 6 * 6 * 6 * 6 };
  int with_blocks_and_outer = 0;
  for (uint64_t seed = 1, trial = 0; trial < 150; trial++) {
    ArenaMark mark = arena_mark(arena);
    Permutations generators = trial % 2 ? random_generators(arena, MOST_POINTS, &seed)
                                        : generators_with_blocks(arena, &seed);
    Keys truth = closure(arena, MOST_POINTS, generators);
    Census census = {&truth, NEW_ARRAY(arena, int, NAMES), 0};
    for (int i = 0; i < truth.keys.count; i++)
      census.sizes[name_class(&truth, truth.keys.items[i].items)]++;
    const Conjugacy *conjugacy = conjugacy_new(arena, MOST_POINTS, generators, 720);
    assert_true(conjugacy_each(arena, conjugacy, take_class, &census));
    assert_memory_equal(census.sizes, NEW_ARRAY(arena, int, NAMES), sizeof(int) * NAMES);
    assert_int_equal((int)conjugacy_count(arena, conjugacy), census.visits);
    with_blocks_and_outer += conjugacy->blocks.count < MOST_POINTS && conjugacy->outer.count > 1;
    arena_release(arena, mark);
  }
  assert_true(with_blocks_and_outer > 20);
}

// There are 544 graphs on 5 points that may have loops, which are drawn as colours here.
TEST(canonical_forms_tell_graphs_apart_just_up_to_isomorphism) {
  enum { POINTS = 5, PAIRS = 10 };
  Keys forms = {.arena = arena};
  for (int bits = 0; bits < 1 << (POINTS + PAIRS); bits++) {
    Arena scratch = {.budget = arena->budget};
    ColouredGraph graph = {.arena = &scratch};
    for (int a = 0, bit = 0; a < POINTS; a++) {
      coloured_add_vertex(&graph, (uint64_t)(bits >> bit++ & 1) << 40);
      for (int b = 0; b < a; b++)
        if (bits >> bit++ & 1)
          coloured_add_edge(&graph, a, b);
    }
    CanonicalForm form = automorphisms_canonical_form(&graph, &(int64_t){INT64_MAX});
    keys_add(&forms, (Ints){form.words, form.count, 0});
    arena_free(&scratch);
  }
  assert_int_equal(forms.keys.count, 544);
}

static bool keeps_graph(const uint64_t *colours, bool joined[][MOST_POINTS], Ints images) {
  for (int a = 0; a < images.count; a++)
    for (int b = 0; b < images.count; b++)
      if (colours[a] != colours[images.items[a]] ||
          joined[a][b] != joined[images.items[a]][images.items[b]])
        return false;
  return true;
}

TEST(nauty_finds_every_automorphism_and_no_other) {
  int symmetric = 0;
  for (uint64_t seed = 1, trial = 0; trial < 300; trial++) {
    ArenaMark mark = arena_mark(arena);
    int count = 1 + (int)unit_random(&seed, MOST_POINTS);
    ColouredGraph graph = {.arena = arena};
    uint64_t colours[MOST_POINTS] = {0};
    bool joined[MOST_POINTS][MOST_POINTS] = {0};
    for (int a = 0; a < count; a++) {
      colours[a] = unit_random(&seed, 8) == 0;
      coloured_add_vertex(&graph, colours[a]);
      for (int b = 0; b < a; b++)
        if ((joined[a][b] = joined[b][a] = unit_random(&seed, 3) == 0))
          coloured_add_edge(&graph, a, b);
    }
    Keys found = closure(arena, count, automorphisms_find(&graph, count, 99, &(int64_t){1 << 20})),
         all = closure(arena, count, neighbour_exchanges(arena, count));
    for (const Ints *key = all.keys.items; key < all.keys.items + all.keys.count; key++)
      assert_int_equal(keys_find(&found, *key) >= 0, keeps_graph(colours, joined, *key));
    symmetric += found.keys.count > 2;
    arena_release(arena, mark);
  }
  assert_true(symmetric > 40);
}

static Permutations maps_of_lone_vertices(Arena *arena, int count, int most, int64_t *work) {
  ColouredGraph graph = {.arena = arena};
  for (int i = 0; i < count; i++)
    coloured_add_vertex(&graph, 0);
  return automorphisms_find(&graph, count, most, work);
}

TEST(nauty_stops_at_each_limit_and_can_search_again) {
  int64_t work = 20000;
  assert_in_range(maps_of_lone_vertices(arena, 50, 99, &work).count, 1, 48);
  assert_true(work < 0);
  work = INT64_MAX;
  assert_int_equal(maps_of_lone_vertices(arena, 50, 5, &work).count, 5);
  assert_true(work < 0);
  work = INT64_MAX;
  assert_int_equal(maps_of_lone_vertices(arena, 3000, 99, &work).count, 0);
  assert_true(work < 0);
  work = INT64_MAX;
  budget_stop(arena->budget, STOP_CANCELLED, NULL);
  assert_int_equal(maps_of_lone_vertices(arena, 50, 99, &work).count, 0);
  assert_true(work < 0);
  budget_clear_stop(arena->budget);
  work = INT64_MAX;
  assert_int_equal(maps_of_lone_vertices(arena, 50, 99, &work).count, 49);
  assert_true(work > 0);
}

// Replaces a number of vertices by the sum of the generators' counts over many searches.
static void *search_often(void *number) {
  int count = *(int *)number, total = 0;
  for (int i = 0; i < 200; i++) {
    Arena arena = {0};
    total += maps_of_lone_vertices(&arena, count, 99, &(int64_t){INT64_MAX}).count;
    arena_free(&arena);
  }
  *(int *)number = total;
  return NULL;
}

TEST(nauty_searches_in_two_threads_at_once) {
  int theirs = 30, ours = 41;
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, search_often, &theirs), 0);
  search_often(&ours);
  pthread_join(thread, NULL);
  assert_int_equal(theirs, 200 * 29);
  assert_int_equal(ours, 200 * 40);
}
