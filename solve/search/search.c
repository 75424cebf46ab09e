#include <assert.h>

#include "compiler/back/kernel/lower.h"
#include "solve/search/usage.h"

bool search_uses(const Search *search, Optimisation optimisation) {
  bool is_used = !(search->options->skipped >> optimisation & 1);
  if (search->options->usage)
    search->options->usage->optimisations |= (uint64_t)is_used << optimisation;
  return is_used;
}

void search_lower(Search *search, Model *model) {
  model->omits_word_arithmetic = !search_uses(search, OPTIMISE_WORD_ARITHMETIC);
  search->kernel = lower_model(model);
  usage_add_setup(search, WORK_OF_A_TERM * (uint64_t)model->terms->work);
}

void search_explain(Search *search, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *line = text_vformat(search->arena, format, arguments);
  va_end(arguments);
  Strings *lines = &search->explanation;
  if (!lines->count || !text_equal(lines->items[lines->count - 1], line))
    PUSH(search->arena, *lines, line);
}

void search_fault(Search *search, const char *format, ...) {
  if (search->budget->stop)
    return;
  va_list arguments;
  va_start(arguments, format);
  budget_stop(search->budget, STOP_FAULT, text_vformat(search->arena, format, arguments));
  va_end(arguments);
}

void search_progress(Search *search, Progress progress) {
  if (search->options->on_progress)
    search->options->on_progress(search->options->context, &progress);
}

void search_restart(Search *search, const SolveOptions *options, Arena *arena) {
  search->options = options;
  search->arena = arena;
  search->explanation = (Strings){0};
  search->collector = (Collector){.result.status = STATUS_UNKNOWN,
                                  .result.group_order = search->collector.result.group_order,
                                  .tally.counts = search->collector.tally.counts};
  tally_reset(search);
}

Search search_new(Puzzle *puzzle, const SolveOptions *options) {
  Search search = {.puzzle = puzzle,
                   .question = puzzle->question,
                   .eval = puzzle->eval,
                   .budget = puzzle->budget,
                   .classes = classes_new(puzzle)};
  search.collector.result.group_order = classes_group_order(&search.classes);
  search_restart(&search, options, puzzle->arena);
  return search;
}

Search search_new_owned(Engine *owner) {
  Search search = *owner->task->search;
  assert(!search.kernel && !search.explanation.count && !search.collector.tally.counts.count);
  search.parent = owner->task->search;
  search.owner = owner;
  return search;
}

void search_adopt(Search *search, Search *owned) {
  Tally unused = search->collector.tally;
  search->collector.result = owned->collector.result;
  search->collector.tally = owned->collector.tally;
  owned->collector.tally = unused;
  search->explanation = owned->explanation;
  search->backend = owned->backend;
}

void search_free(Search *search) {
  backend_stop(search);
  tallies_free(&search->collector.tally.counts);
  budget_release(search->budget, &search->goals.data);
}
