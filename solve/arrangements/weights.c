// Counts or lists answers with no judge, where symmetry lets the search meet only some of them.
#include "solve/arrangements/contest.h"

// How many maps of the group leave the answer as it is.
static uint64_t stabiliser(Contest *contest, const int *inputs, int count) {
  bool *holds = contest->holds;
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = true;
  uint64_t size = 1;
  for (int g = 1; g < contest->group.count; g++) {
    int kept = 0;
    while (kept < count && holds[contest->group.items[g][inputs[kept]]])
      kept++;
    size += kept == count;
  }
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = false;
  return size;
}

// The stabilisers of a class's answers add up to the size of the group.
void entrant_weigh(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  const Cases *cases = &contest->cases;
  int number = entrant->engine == ENGINE_SAT ? cases->count : entrant->cases_begun - 1, met = 1;
  uint64_t weight = contest->group.count ? stabiliser(contest, inputs, count) : 1;
  if (number < cases->count) {
    met = 0;
    for (int i = 0; i < count; i++)
      met += cases->case_of[inputs[i]] == number;
    weight *= (uint64_t)(cases->starts[number + 1] - cases->starts[number]);
  }
  entrant->weights[met] += weight;
  entrant->found += (double)weight / (met * contest_group_size(contest));
  entrant->hunt.work += (uint64_t)(2 * count + 4 * contest->group.count);
}

static Ints sorted_image(Arena *arena, const int *map, const int *inputs, int count) {
  Ints image = {NEW_ARRAY(arena, int, count), count, 0};
  for (int i = 0; i < count; i++)
    image.items[i] = map[inputs[i]];
  ints_sort(image);
  return image;
}

// Of a class, the search meets the answers that have the chosen input of their case.
static bool is_least_met(const Entrant *entrant, const int *inputs, int count) {
  const Contest *contest = entrant->contest;
  const Cases *cases = &contest->cases;
  Arena *arena = contest->problem->search->eval->arena;
  int number = entrant->cases_begun - 1;
  int chosen = number < cases->count ? lit_variable(cases->excluded[cases->starts[number]]) : 0;
  Ints own = {0};
  for (int g = 0; g < contest->group.count; g++) {
    Ints image = sorted_image(arena, contest->group.items[g], inputs, count);
    own = g ? own : image;
    bool is_met = !chosen;
    for (int i = 0; i < count; i++)
      is_met |= image.items[i] == chosen;
    int same = 0;
    while (same < count && image.items[same] == own.items[same])
      same++;
    if (is_met && same < count && image.items[same] < own.items[same])
      return false;
  }
  return true;
}

// Workers cannot compare their answers, so each class must tell its own least.
bool entrant_list(Entrant *entrant, const int *inputs, int count) {
  Contest *contest = entrant->contest;
  Search *search = contest->problem->search;
  EvalMark mark = eval_mark(search->eval);
  if (is_least_met(entrant, inputs, count)) {
    World world = problem_world(contest->problem, inputs, count);
    collector_take_world(search, &world);
    entrant->weights[1] += (uint64_t)contest_group_size(contest);
  }
  eval_release(search->eval, mark);
  entrant->hunt.work += WORK_OF_A_WORLD + WORK_OF_AN_INPUT * (uint64_t)count;
  return !search->budget->stop;
}

void entrant_collect(Entrant *entrant, Tallies *weights) {
  for (int met = 1; met <= entrant->contest->cases.largest; met++) {
    if (weights)
      tallies_add_word(weights, (size_t)met, entrant->weights[met]);
    entrant->weights[met] = 0;
  }
}

void contest_count(const Contest *contest, const Tallies *weights, uint64_t times, mpz_t count) {
  mpq_t total, part;
  mpq_inits(total, part, NULL);
  for (int met = 1; met <= contest->cases.largest; met++) {
    mpz_t view;
    mpz_mul_ui(mpq_numref(part), tallies_view(weights, (size_t)met, view), times);
    mpz_set_ui(mpq_denref(part), (unsigned long)met * (unsigned long)contest_group_size(contest));
    mpq_canonicalize(part);
    mpq_add(total, total, part);
  }
  mpz_set(count, mpq_numref(total));
  if (mpz_cmp_ui(mpq_denref(total), 1) != 0)
    search_fault(contest->problem->search, "a count by symmetry is not a whole number");
  mpq_clears(total, part, NULL);
}

void entrant_count(Entrant *entrant, mpz_t count) {
  Tallies weights = {.budget = entrant->hunt.budget};
  tallies_add(&weights, 1, entrant->total);
  entrant_collect(entrant, &weights);
  contest_count(entrant->contest, &weights, 1, count);
  tallies_free(&weights);
}
