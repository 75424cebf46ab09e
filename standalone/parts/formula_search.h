// What the searches of a formula share: its symmetric cases, and what becomes of each answer.
#ifndef PZ_PARTS_FORMULA_SEARCH_H
#define PZ_PARTS_FORMULA_SEARCH_H

#include "compiler/forms/symmetry/automorphism.h"
#include "compiler/forms/symmetry/cases.h"
#include "runtime/formula/traversal.h"
#include "standalone/parts/collector.h"
#include "standalone/parts/input_maps.h"
#if USES(ROUTES)
#include "standalone/parts/edges.h"
#endif

enum { MOST_MAPS = 48 };

typedef struct {
  Env *env;
  const int *order;
  Permutations group;      // of `up to`
  bool is_plain;           // answers are only counted, and need no judge
  Permutations symmetries; // then those that keep the rules
  Cases cases;
  bool *is_taken; // by input
  Collector collector;
  Total aim; // the objective, as it is minimised
  bool has_aim;
} Search;

// One engine's way through the cases.
typedef struct Runner Runner;
struct Runner {
  Search *search;
  Traversal traversal;
  void *engine;
  Lits facts; // that it must be given in each case
  void (*start)(Runner *runner, const Lit *given, int count);
  Outcome (*run)(Runner *runner, uint64_t work);
  double (*share)(const Runner *runner);
  int cases_begun;
  bool is_in_case;
  uint64_t weights[MOST_MAPS + 1]; // by how many inputs of its case's orbit an answer has
};

// The least of its images that are made of inputs.
static inline Ints class_of(Env *env, const Search *search, const int *inputs, int count) {
  Ints least = {0};
  for (int g = 0; g < greater(search->group.count, 1); g++) {
    Ints image = new_ints(env, count + 1);
    image.count = 0;
    for (int i = 0; i < count; i++) {
      image.items[image.count] =
          search->group.count ? search->group.items[g][inputs[i]] : inputs[i];
#if USES(ROUTES)
      image.items[image.count] = undirected_input(env, inputs[i]);
#endif
      image.count += image.items[image.count] != 0;
    }
    ints_sort(image);
    least = image.items[0] < 0 ? least : earlier_ints(least, image);
  }
  return least;
}

static inline bool judge_inputs(void *context, const int *inputs, int count) {
  Search *search = ((Runner *)context)->search;
  Env *env = search->env;
  load_inputs(env, inputs, count);
#if USES(ROUTES)
  load_routes(env, inputs, count);
#endif
  List score = judge(env, grounder_of(env)->open || grounder_of(env)->is_doubted);
  bool has_classes = MOST_ANSWERS != 1 && (MOTIONS || REVERSES);
  return !score || collect(env, &search->collector, score,
                           has_classes ? class_of(env, search, inputs, count) : (Ints){0});
}

#if USES(COUNTS_IN_BULK)
// The stabilisers of a class's answers add up to the size of the group.
static inline uint64_t stabiliser_size(const Search *search, const int *inputs, int count) {
  uint64_t fixing = 1;
  for (int i = 0; search->group.count > 1 && i < count; i++)
    search->is_taken[inputs[i]] = true;
  for (int g = 1, kept; g < search->group.count; g++) {
    for (kept = 0; kept < count && search->is_taken[search->group.items[g][inputs[kept]]];)
      kept++;
    fixing += kept == count;
  }
  for (int i = 0; search->group.count > 1 && i < count; i++)
    search->is_taken[inputs[i]] = false;
  return fixing;
}

static inline bool weigh_inputs(void *context, const int *inputs, int count) {
  Runner *runner = context;
  const Cases *cases = &runner->search->cases;
  int number = runner->cases_begun - 1, met = number == cases->count;
  for (int i = 0; number < cases->count && i < count; i++)
    met += cases->case_of[inputs[i]] == number;
  int orbit = number < cases->count ? cases->starts[number + 1] - cases->starts[number] : 1;
  runner->weights[met] += (uint64_t)orbit * stabiliser_size(runner->search, inputs, count);
  return true;
}

// The fractions add up to a small whole number, which rounding cannot miss.
static inline void count_weights(Env *env, const Runner *runner) {
  uint64_t total = 0;
  double fractions = 0.5;
  for (uint64_t met = 1; met <= MOST_MAPS; met++) {
    total += runner->weights[met] / met;
    fractions += (double)(runner->weights[met] % met) / (double)met;
  }
  total = (total + (uint64_t)fractions) / (uint64_t)greater(runner->search->group.count, 1);
  count_set(env, &solver_of(env)->result.answers, &total, 1);
  solver_of(env)->result.is_solved = total;
}
#endif

// Lists the maps of `up to`, and finds which symmetries keep the rules.
static inline void find_symmetries(Env *env, Search *search) {
  Arena *arena = &solver_of(env)->arena;
  Permutations keeping = {0};
  (void)arena;
#if USES(COUNTS_IN_BULK)
  search->is_plain = !grounder_of(env)->open && !grounder_of(env)->is_doubted;
  search->is_taken = NEW_ARRAY(arena, bool, formula_of(env)->inputs + 1);
#endif
#if USES(MAPS)
  List maps = MOTIONS || search->is_plain
                  ? board_maps(env, MOTIONS ? MOTIONS : ROTATIONS | REFLECTIONS)
                  : 0;
  for (Word i = 0; i < size(maps); i++) {
    bool keeps = search->is_plain;
    Permutation images = mapped_inputs(env, item(maps, i), &keeps);
#if USES(COUNTS_IN_BULK)
    keeps = keeps && i && formula_is_automorphism(formula_of(env), images);
#endif
    if (MOTIONS)
      PUSH(arena, search->group, images);
    if (keeps)
      PUSH(arena, keeping, images);
  }
  search->is_plain &= !MOTIONS || keeping.count + 1 == size(maps);
#endif
  search->symmetries = search->is_plain ? keeping : (Permutations){0};
}

static inline void start_case(Runner *runner) {
  const Cases *cases = &runner->search->cases;
  Env *env = runner->search->env;
  int number = runner->cases_begun++,
      count = cases->starts ? cases->starts[number] + (number < cases->count) : 0;
  Lits facts = runner->facts, given = new_ints(env, count + facts.count);
  for (int i = 0; i < given.count; i++)
    given.items[i] =
        i < count ? cases->excluded[i] ^ (i == cases->starts[number]) : facts.items[i - count];
  runner->start(runner, given.items, given.count);
  runner->is_in_case = true;
}

// Goes on for so much work. Returns whether it has ended.
static inline bool take_turn(Runner *runner, uint64_t work) {
  const Cases *cases = &runner->search->cases;
  for (uint64_t limit = runner->traversal.work + work; runner->traversal.work < limit;) {
    if (!runner->is_in_case && runner->cases_begun == cases->count + cases->has_rest)
      return true;
    if (!runner->is_in_case)
      start_case(runner);
    Outcome outcome = runner->run(runner, limit - runner->traversal.work);
    heed_budget(runner->search->env);
    if (outcome == OUTCOME_STOPPED)
      return true;
    runner->is_in_case = outcome != OUTCOME_DONE;
  }
  return false;
}

static inline void open_runner(Runner *runner, Search *search) {
  runner->search = search;
  runner->traversal = (Traversal){.budget = &solver_of(search->env)->budget, .context = runner};
  runner->traversal.on_answer = judge_inputs;
#if USES(COUNTS_IN_BULK)
  runner->traversal.on_answer = search->is_plain ? weigh_inputs : judge_inputs;
#endif
}

static inline void end_search(Env *env, const Runner *runner) {
#if USES(COUNTS_IN_BULK)
  if (runner->search->is_plain)
    count_weights(env, runner);
#endif
  (void)env, (void)runner;
}

#endif
