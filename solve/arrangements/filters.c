// The rules that have no normal form, which the kernel tests.
#include "compiler/middle/analyse/analyse.h"
#include "solve/arrangements/task.h"

void filters_lower(Search *search, Problem *problem) {
  backend_stop(search);
  search->model = problem->model;
  search->model->rules = problem->filters;
  search->model->tests =
      analyse_tests(search->model, problem->filters, search_growth(search, AMPLE_GROWTH));
  search_lower(search, search->model);
}

bool filters_start(Search *search, Problem *problem) {
  if (problem->filters.count == 0) {
    backend_note_no_kernel(search);
    return !search->budget->stop;
  }
  filters_lower(search, problem);
  return !budget_spent(search->budget) && backend_start(search);
}

bool filters_sift(Search *search, Problem *problem, uint64_t *state, int slot) {
  if (problem->model->tests[slot].count == 0)
    return true;
  state[problem->model->words] = (uint64_t)slot;
  return machine_run(&search->machine, FUNCTION_SIFT, state, 1, problem->sifted) > 0;
}

bool filters_pass(Search *search, Problem *problem, const int *inputs, int count) {
  uint64_t *state = problem->filters.count ? problem_state(problem, inputs, count) : NULL;
  for (int slot = 0; state && slot < problem->model->slots.count; slot++)
    if (!filters_sift(search, problem, state, slot))
      return false;
  return true;
}
