// Chooses between the two forms. An invariant is far the shorter, but is looked for at length only
// where a closed set is out of reach.
#include "proof/write/plays/plays.h"

#include "proof/plays/body.h"
#include "proof/plays/invariant.h"
#include "solve/search/search.h"

enum { WORK_OF_A_GLANCE = 4000000, POSITIONS_OF_A_GLANCE = 20000 };

unsigned plays_claim_reads(const Question *question, Value optimum) {
  unsigned reads = value_defined(optimum) ? question->objective->reads : 0;
  for (int i = 0; i < question->of[STMT_REQUIRE].count; i++)
    reads |= question->of[STMT_REQUIRE].items[i]->reads;
  return reads;
}

// It looks briefly for a proof that there is no play, and returns that body if the checker takes
// it. The engines may not settle such a question at all.
static void *prepare(Puzzle *puzzle, Arena *arena) {
  Text *body = NEW(arena, Text);
  body->arena = arena;
  if (!body_suits(puzzle) || !puzzle->question->of[STMT_GOAL].count)
    return NULL;
  if (!plays_write_invariant(puzzle, WORK_OF_A_GLANCE, body) &&
      !plays_write_periodic_set(puzzle, POSITIONS_OF_A_GLANCE, body)) {
    // The search, and the set for an optimum, may never come as far.
    if (puzzle->budget->stop == STOP_OVERFLOW || puzzle->budget->stop == STOP_TOO_LARGE)
      budget_clear_stop(puzzle->budget);
    return NULL;
  }
  Reader reader = {arena, .source = source_from_text(arena, "", body->chars)};
  return PLAY_BODY.check(puzzle, &(Claim){0}, &reader, NULL) ? body : NULL;
}

static const Result *settled(Puzzle *puzzle, const void *prepared) {
  (void)prepared;
  SolveOptions options = {0};
  Search search = search_new(puzzle, &options);
  search_explain(&search, "the certificate shows that there is no play, so no search was made");
  Result result = collector_finish(&search);
  search_free(&search);
  return arena_copy(puzzle->arena, &result, sizeof result);
}

static void write_body(Puzzle *puzzle, void *prepared, Claim *claim, Text *body, Text *second) {
  (void)second;
  bool has_no_play = claim->answers.count == 0;
  if (has_no_play && prepared) {
    text_add_string(body, text_string(prepared));
    return;
  }
  int most = plays_most_positions(puzzle);
  if (!puzzle->budget->stop && !plays_are_too_many(puzzle, claim->optimum, most) &&
      plays_write_closed_set(puzzle, claim->optimum, most, body))
    return;
  if (has_no_play && plays_write_invariant(puzzle, INVARIANT_MOST_WORK, body))
    return;
  budget_stop(puzzle->budget, STOP_TOO_LARGE,
              text_format(puzzle->arena, "it would list more than %d positions%s", most,
                          has_no_play ? ", and pz finds no invariant that it can check" : ""));
}

const BodyWriter PLAY_WRITER = {&PLAY_BODY, prepare, write_body, settled};
