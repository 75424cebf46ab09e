// The one way out for an answer: as text that the checker has accepted.
#include <string.h>

#include "compiler/meaning/check/entries.h"
#include "solve/search/search.h"

bool answers_agree(const Search *search, const Verdict *verdict) {
  Value claimed =
      value_defined(search->result.optimum) ? search->result.optimum : search->result.best;
  return verdict->valid && (!value_defined(claimed) || !search->question->objective ||
                            value_equal(verdict->score, claimed));
}

bool answers_deliver(Search *search, const char *text, const Verdict *verdict) {
  Result *result = &search->result;
  const Question *question = search->question;
  if (!answers_agree(search, verdict))
    search_fault(search, "the checker refuses the answer '%.200s': %s", text,
                 verdict->valid ? "its value is not the one claimed" : verdict->breach.reason);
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

bool answers_offer_world(Search *search, const World *world) {
  Text text = {.arena = search->eval->arena};
  entries_write(search->puzzle, world, &text);
  Verdict verdict = check_answer(search->puzzle, text_string(&text));
  return answers_deliver(search, text_string(&text), &verdict);
}
