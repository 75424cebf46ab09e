// The one way out for an answer: as text that the checker has accepted.
#include <string.h>

#include "compiler/meaning/check/entries.h"
#include "solve/search/search.h"

static bool keeps_givens(const Search *search, const World *world) {
  Givens givens = search->options->givens;
  for (int i = 0; i < givens.count; i++)
    if (value_equal(world->values[givens.items[i].unknown], givens.items[i].value) !=
        givens.items[i].holds)
      return false;
  return true;
}

bool collector_agrees(const Search *search, const Verdict *verdict) {
  Value claimed = value_defined(search->collector.result.optimum) ? search->collector.result.optimum
                                                                  : search->collector.result.best;
  return verdict->valid && keeps_givens(search, &verdict->world) &&
         (!value_defined(claimed) || !search->question->objective ||
          value_equal(verdict->score, claimed));
}

bool collector_take(Search *search, const char *text, const Verdict *verdict) {
  Result *result = &search->collector.result;
  const Question *question = search->question;
  if (!collector_agrees(search, verdict))
    search_fault(search, "the checker refuses the answer '%.200s': %s", text,
                 verdict->valid ? "it breaks a given, or has another value"
                                : verdict->breach.reason);
  if (search->budget->stop)
    return false;
  Answer answer = {text, question->answer
                             ? conditions_value(search->puzzle, question->answer, &verdict->world)
                             : UNDEFINED};
  if (question->want == WANT_LIST) {
    if (search->options->on_listed)
      search->options->on_listed(search->options->context, &answer);
    return true;
  }
  Answer *kept =
      question->want == WANT_UNIQUE && result->answer.text ? &result->other : &result->answer;
  *kept = (Answer){arena_string(search->arena, text, strlen(text)),
                   value_copy(search->arena, answer.shown)};
  return question->want == WANT_UNIQUE && kept == &result->answer;
}

bool collector_take_world(Search *search, const World *world) {
  Text text = {.arena = search->eval->arena};
  entries_write(search->puzzle, world, &text);
  Verdict verdict = check_answer(search->puzzle, text_string(&text));
  return collector_take(search, text_string(&text), &verdict);
}

// A worker has had the answer checked. It is checked again here for what it shows.
void collector_take_text(Search *search, const char *text, bool is_listed) {
  const Question *question = search->question;
  if (!text || search->budget->stop)
    return;
  EvalMark mark = eval_mark(search->eval);
  Verdict verdict =
      is_listed && !question->answer ? (Verdict){0} : check_answer(search->puzzle, text);
  Answer answer = {text, verdict.valid && question->answer
                             ? conditions_value(search->puzzle, question->answer, &verdict.world)
                             : UNDEFINED};
  Result *result = &search->collector.result;
  if (is_listed) {
    search->options->on_listed(search->options->context, &answer);
  } else if (verdict.valid &&
             (!result->answer.text ||
              (value_defined(result->best) &&
               conditions_compare_scores(search->puzzle, verdict.score, result->best) < 0))) {
    result->answer =
        (Answer){text_format(search->arena, "%s", text), value_copy(search->arena, answer.shown)};
    if (question->objective)
      collector_improve(search, verdict.score, NULL);
  }
  eval_release(search->eval, mark);
}
