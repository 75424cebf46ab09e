#include "design/drafts/tester.h"

#include <string.h>

#include "design/answers/effort.h"
#include "solve/portfolio/portfolio.h"

// Cuts and dead switches gather in a formula, and slow it.
enum { MOST_USES = 400 };

static void close_grounding(Grounding *grounding) {
  oracle_close(&grounding->oracle);
  trial_close(&grounding->trial);
  grounding->draft = NULL;
  grounding->oracle = (Oracle){0};
}

static void close_views(Tester *tester) {
  trial_close(&tester->switched);
  trial_close(&tester->unlike);
  close_grounding(&tester->own);
}

void tester_clear(Tester *tester) {
  close_views(tester);
  close_grounding(&tester->bare);
}

// NULL if the draft has no open clue.
static Puzzle *open_unlike(Tester *tester, const Puzzle *like, const int *draft) {
  Arena scratch = {.budget = tester->genre->budget};
  const int *unlike = draft_unlike(tester->genre, &scratch, draft);
  trial_close(&tester->unlike);
  if (unlike)
    trial_open_like(&tester->unlike, tester->genre, like, unlike);
  arena_free(&scratch);
  return tester->unlike.puzzle;
}

static void ground(Tester *tester, Grounding *grounding, const int *draft, bool is_open) {
  Genre *genre = tester->genre;
  trial_close(&tester->unlike);
  close_grounding(grounding);
  grounding->is_sound = trial_open(&grounding->trial, genre, draft);
  grounding->draft = draft_copy(genre, &grounding->trial.arena, draft);
  grounding->uses = 0;
  Puzzle *puzzle = grounding->trial.puzzle;
  Puzzle *unlike = grounding->is_sound && is_open ? open_unlike(tester, puzzle, draft) : NULL;
  grounding->has_formula =
      grounding->is_sound && !genre->question->objective &&
      oracle_open(&grounding->oracle, (OracleOrder){puzzle, unlike, .varied = genre->varied});
  effort_recover(genre->budget);
  tester->groundings++;
}

static bool try_switching(Tester *tester, const int *draft, bool is_open) {
  Genre *genre = tester->genre;
  Grounding *bare = &tester->bare;
  if (!bare->draft || bare->uses > MOST_USES || !drafts_share_unknowns(genre, bare->draft, draft)) {
    Arena scratch = {.budget = genre->budget};
    ground(tester, bare, draft_bare(genre, &scratch, draft), true);
    arena_free(&scratch);
    if ((is_open || !tester->unlike.puzzle) && bare->has_formula &&
        !memcmp(bare->draft, draft, sizeof *draft * (size_t)genre->places.count))
      return true;
  }
  if (!bare->has_formula)
    return false;
  bare->uses++;
  trial_open_like(&tester->switched, genre, bare->trial.puzzle, draft);
  return oracle_switch(&bare->oracle, tester->switched.puzzle,
                       is_open ? open_unlike(tester, bare->trial.puzzle, draft) : NULL);
}

Loaded tester_load(Tester *tester, const int *draft, bool is_open) {
  enum { PATIENCE = 3 };
  close_views(tester);
  if (is_open || tester->refusals < PATIENCE) {
    bool is_switched = try_switching(tester, draft, is_open);
    if (!is_open && tester->bare.is_sound)
      tester->refusals += !is_switched ? 1 : tester->refusals > -PATIENCE ? -1 : 0;
    if (is_switched)
      return (Loaded){tester->bare.oracle.puzzle, &tester->bare.oracle};
    if (!tester->bare.is_sound &&
        !memcmp(tester->bare.draft, draft, sizeof *draft * (size_t)tester->genre->places.count))
      return (Loaded){0};
  }
  Grounding *own = &tester->own;
  ground(tester, own, draft, is_open);
  return (Loaded){own->is_sound ? own->trial.puzzle : NULL, own->has_formula ? &own->oracle : NULL};
}

static Finding ask_oracle(Oracle *oracle, Arena *arena, Probing probing) {
  oracle_prefer_all(oracle, probing.near);
  SatResult first = oracle_solve(oracle, (Lits){0}, probing.work);
  if (first != SAT_FOUND)
    return (Finding){.answers = first == SAT_NONE ? 0 : UNSETTLED};
  Finding finding = {.choices = oracle_choices(oracle, arena),
                     .answer = probing.most ? NULL : oracle_text(oracle, arena)};
  Doubts doubts = oracle_doubts(oracle, arena, (Doubting){probing.most, .work = probing.work});
  finding.doubts = doubts.count;
  finding.answers = doubts.result == SAT_PAUSED ? UNSETTLED : 1 + (doubts.count > 0);
  finding.other = !probing.most && doubts.count ? oracle_text(oracle, arena) : NULL;
  for (int input = 1; input <= oracle->problem->formula->inputs; input++)
    if (doubts.is_doubted[input] && value_defined(oracle->inputs[input].at))
      PUSH(arena, finding.where, oracle->inputs[input].at);
  return finding;
}

static Finding ask_engines(const Tester *tester, Puzzle *puzzle, Arena *arena, Probing probing) {
  Effort effort = {.turns =
                       probing.work == ENDLESS_WORK ? 0 : 2 + (int)(probing.work / LONGEST_TURN)};
  Result result =
      effort_solve(puzzle, probing.most < 0 ? WANT_ONE : WANT_UNIQUE, tester->options, &effort);
  if (result.status > STATUS_UNSOLVABLE)
    return (Finding){.answers = UNSETTLED};
  return (Finding){.answers = (result.answer.text != NULL) + (result.other.text != NULL),
                   .doubts = result.other.text != NULL,
                   .answer =
                       result.answer.text ? text_format(arena, "%s", result.answer.text) : NULL,
                   .other = result.other.text ? text_format(arena, "%s", result.other.text) : NULL};
}

Finding tester_examine(Tester *tester, Arena *arena, const int *draft, Probing probing) {
  Loaded loaded = tester_load(tester, draft, false);
  Finding finding = loaded.oracle   ? ask_oracle(loaded.oracle, arena, probing)
                    : loaded.puzzle ? ask_engines(tester, loaded.puzzle, arena, probing)
                                    : (Finding){0};
  return effort_recover(tester->genre->budget) ? finding : (Finding){.answers = UNSETTLED};
}

Finding tester_settle(Tester *tester, Arena *arena, const int *draft, Choices near, int most) {
  Finding finding = tester_examine(tester, arena, draft, (Probing){near, most, ENDLESS_WORK});
  if (finding.answers == UNSETTLED)
    budget_stop(tester->genre->budget, STOP_UNDECIDED, "a draft's answers cannot be told apart");
  return finding;
}
