// Counts or lists answers with no judge, where symmetry lets the search meet only some of them.
#include "solve/arrangements/task.h"

// How many maps of the group leave the answer as it is.
static uint64_t stabiliser(FormulaTask *task, const int *inputs, int count) {
  bool *holds = task->holds;
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = true;
  uint64_t size = 1;
  for (int g = 1; g < task->group.count; g++) {
    int kept = 0;
    while (kept < count && holds[task->group.items[g][inputs[kept]]])
      kept++;
    size += kept == count;
  }
  for (int i = 0; i < count; i++)
    holds[inputs[i]] = false;
  return size;
}

// The stabilisers of a class's answers add up to the size of the group.
void weights_add(FormulaEngine *engine, const int *inputs, int count) {
  FormulaTask *task = engine->task;
  const Cases *cases = &task->cases;
  int number = engine->passes ? cases->count : engine->cases_begun - 1, met = 1;
  uint64_t weight = task->group.count ? stabiliser(task, inputs, count) : 1;
  if (number < cases->count) {
    met = 0;
    for (int i = 0; i < count; i++)
      met += cases->case_of[inputs[i]] == number;
    weight *= (uint64_t)(cases->starts[number + 1] - cases->starts[number]);
  }
  engine->weights[met] += weight;
  engine->engine.standing.found += (double)weight / (met * formula_task_group_size(task));
  engine->traversal.work += (uint64_t)(2 * count + 4 * task->group.count);
}

// Of a class, the search meets the answers that have the chosen input of their case.
static bool is_least_met(const FormulaEngine *engine, const int *inputs, int count) {
  const FormulaTask *task = engine->task;
  const Cases *cases = &task->cases;
  Arena *arena = task->task.search->eval->arena;
  int number = engine->cases_begun - 1;
  int chosen = number < cases->count ? lit_variable(cases->excluded[cases->starts[number]]) : 0;
  Ints own = {0};
  for (int g = 0; g < task->group.count; g++) {
    Ints image = ints_sorted_image(arena, inputs, count, task->group.items[g]);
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
bool weights_list(FormulaEngine *engine, const int *inputs, int count) {
  FormulaTask *task = engine->task;
  Search *search = task->task.search;
  EvalMark mark = eval_mark(search->eval);
  if (is_least_met(engine, inputs, count)) {
    World world = problem_world(task->problem, inputs, count);
    collector_take_world(search, &world);
    engine->weights[1] += (uint64_t)formula_task_group_size(task);
  }
  eval_release(search->eval, mark);
  engine->traversal.work += WORK_OF_A_WORLD + WORK_OF_AN_INPUT * (uint64_t)count;
  return !search->budget->stop;
}

void weights_collect(FormulaEngine *engine, Tallies *weights) {
  if (weights && engine->total)
    tallies_add(weights, 1, engine->total);
  for (int met = 1; met <= engine->task->cases.largest; met++) {
    if (weights)
      tallies_add_word(weights, (size_t)met, engine->weights[met]);
    engine->weights[met] = 0;
  }
}

void weights_to_count(FormulaTask *task, const Tallies *weights) {
  mpq_t total, part;
  mpq_inits(total, part, NULL);
  for (int met = 1; met <= task->cases.largest; met++) {
    mpz_t view;
    mpz_mul_ui(mpq_numref(part), tallies_view(weights, (size_t)met, view),
               task->divisor ? task->divisor : 1);
    mpz_mul_ui(mpq_numref(part), mpq_numref(part), task->cases.factor);
    mpz_set_ui(mpq_denref(part), (uint64_t)met * (uint64_t)formula_task_group_size(task));
    mpq_canonicalize(part);
    mpq_add(total, total, part);
  }
  mpz_set(task->count, mpq_numref(total));
  if (mpz_cmp_ui(mpq_denref(total), 1) != 0)
    search_fault(task->task.search, "a count by symmetry is not a whole number");
  mpq_clears(total, part, NULL);
}
