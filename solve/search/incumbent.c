// The best answer and the best bound so far.
//
// Searches take turns, each with a best of its own. What one that is cut short reports is kept
// here, apart from them all, so it only ever improves.
#include "solve/search/search.h"

static Incumbent *incumbent_of(Search *search) {
  return search->parent ? incumbent_of(search->parent) : &search->collector.incumbent;
}

// Negative if `values` are better than `known`, or nothing is known.
static int compare(const Search *search, Value values, Value known) {
  return value_defined(known) ? conditions_compare_scores(search->puzzle, values, known) : -1;
}

void collector_note_best(Search *search, Value values, Answer answer) {
  Incumbent *incumbent = incumbent_of(search);
  if (!search->question->objective || !value_defined(values))
    return;
  int order = compare(search, values, incumbent->best);
  if (order < 0)
    incumbent->best = value_copy(search->arena, values);
  if (order < 0 || (order == 0 && !incumbent->answer.text))
    incumbent->answer = answer;
}

void collector_note_bound(Search *search, Value values) {
  Incumbent *incumbent = incumbent_of(search);
  if (search->question->objective && value_defined(values) &&
      (!value_defined(incumbent->bound) || compare(search, values, incumbent->bound) > 0))
    incumbent->bound = value_copy(search->arena, values);
}

void collector_improve(Search *search, Value values, const World *world) {
  Result *result = &search->collector.result;
  bool is_news = compare(search, values, incumbent_of(search)->best) < 0;
  result->best = value_copy(search->arena, values);
  if (world && search->question->want == WANT_ONE)
    collector_take_world(search, world);
  collector_note_best(search, values, result->answer);
  if (is_news && search->options->on_better)
    search->options->on_better(search->options->context, &result->answer, result->best);
}

Value collector_best_of_rival(Search *search, Value own) {
  Value best = incumbent_of(search)->best;
  return search->owner && value_defined(best) && compare(search, best, own) < 0 ? best : UNDEFINED;
}

void collector_adopt_best(Search *search) {
  search->collector.result.best = incumbent_of(search)->best;
  if (search->question->want == WANT_ONE)
    search->collector.result.answer = incumbent_of(search)->answer;
}

void collector_set_optimum(Search *search, Value values) {
  search->collector.result.optimum = values;
  search->collector.result.best = UNDEFINED;
  collector_note_best(search, values, (Answer){0});
  if (!search->budget->stop && search->question->want != WANT_HARDEST)
    collector_note_bound(search, values);
}

// An engine's bound is on the answers that it has yet to see, so the best may beat it.
void collector_report_incumbent(Search *search) {
  Result *result = &search->collector.result;
  const Incumbent *incumbent = incumbent_of(search);
  collector_note_best(search, result->optimum, result->answer);
  result->optimum = UNDEFINED;
  result->best = incumbent->best;
  bool is_beaten = value_defined(incumbent->best) && value_defined(incumbent->bound) &&
                   compare(search, incumbent->best, incumbent->bound) < 0;
  result->bound = is_beaten ? incumbent->best : incumbent->bound;
  if (value_defined(incumbent->best) && search->question->want == WANT_ONE)
    result->answer = incumbent->answer;
}
