#include "proof/write/certify.h"

#include <stdlib.h>

enum { MOST_COUNTED = 10000 };

const BodyWriter *certify_writer(const Puzzle *puzzle) {
  return puzzle->question->is_play ? &PLAY_WRITER : &CLAUSES_WRITER;
}

Claim certify_claim(Puzzle *puzzle, const Result *result, const char **gap) {
  Claim claim = {.optimum = puzzle->question->objective ? result->optimum : UNDEFINED};
  if (result->status == STATUS_UNSOLVABLE || (result->answers && text_equal(result->answers, "0")))
    return (Claim){0};
  if (result->answer.text)
    PUSH(puzzle->arena, claim.answers, result->answer.text);
  if (result->answers && puzzle->question->is_play)
    *gap = "plays are not counted in one";
  else if (result->other.text)
    PUSH(puzzle->arena, claim.answers, result->other.text);
  else if (result->answers && strtod(result->answers, NULL) > MOST_COUNTED)
    *gap =
        text_format(puzzle->arena, "it lists each answer, and may have %d at most", MOST_COUNTED);
  else
    claim.is_complete = result->answers;
  if (result->has_table && !*gap)
    *gap = "it has no table";
  return claim;
}

static void weigh(Puzzle *puzzle, Claim *claim) {
  const char *reason;
  if (claim_weigh(puzzle, claim, &reason) >= 0)
    budget_stop(puzzle->budget, STOP_FAULT, reason);
}

static void compare(Puzzle *puzzle, const Claim *claim, const Result *result) {
  bool has_count = claim->is_complete || claim->answers.count > 1;
  if ((has_count && strtol(result->answers, NULL, 10) != claim->classes) ||
      (value_defined(result->optimum) && value_defined(claim->optimum) &&
       !value_equal(result->optimum, claim->optimum)))
    budget_stop(puzzle->budget, STOP_FAULT,
                text_format(puzzle->arena, "the search's figure is not that of its proof, '%s'",
                            claim_text(puzzle, claim)));
}

Certificate certify_write(Puzzle *puzzle, void *prepared, const Result *result, Claim *claim,
                          Arena *arena) {
  const BodyWriter *writer = claim_needs_body(puzzle, claim) ? certify_writer(puzzle) : NULL;
  Text empty = {.arena = arena};
  Certificate made = {writer ? writer->kind : NULL, empty, empty, empty};
  if (claim->answers.count)
    weigh(puzzle, claim);
  if (writer && !puzzle->budget->stop)
    writer->write(puzzle, prepared, claim, &made.body, &made.second);
  weigh(puzzle, claim);
  compare(puzzle, claim, result);
  certificate_write_head(&made.head, puzzle, claim, made.kind);
  if (made.head.length + made.body.length > CERTIFICATE_MOST_BYTES ||
      made.second.length > CERTIFICATE_MOST_BYTES)
    budget_stop(puzzle->budget, STOP_TOO_LARGE, "a file would have more than 250 MB");
  return made;
}

static void check(Puzzle *puzzle, const Claim *claim, Certificate *made) {
  Reader body = {puzzle->arena, .source = &(Source){.text = text_string(&made->body)}},
         second = {puzzle->arena, .source = &(Source){.text = text_string(&made->second)}};
  if (!made->kind->check(puzzle, claim, &body, &second))
    budget_stop(puzzle->budget, STOP_FAULT, body.refusal ? body.refusal : second.refusal);
}

void certify_and_check(Puzzle *puzzle, const Result *result) {
  Budget *budget = puzzle->budget;
  Want want = puzzle->question->want;
  const char *gap = want == WANT_EXPLORE || want == WANT_HARDEST ? "it has no such claim" : NULL;
  Claim claim = certify_claim(puzzle, result, &gap);
  if (gap)
    budget_stop(budget, STOP_UNDECIDED, gap);
  void *prepared = budget->stop ? NULL : certify_writer(puzzle)->prepare(puzzle, puzzle->arena);
  if (budget->stop)
    return;
  Certificate made = certify_write(puzzle, prepared, result, &claim, puzzle->arena);
  if (made.kind && !budget->stop)
    check(puzzle, &claim, &made);
}
