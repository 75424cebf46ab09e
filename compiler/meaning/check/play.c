// Replays the moves of an answer.
#include <string.h>

#include "compiler/meaning/check/check.h"
#include "compiler/meaning/check/cursor.h"

enum { MOVES_NAMED = 8, LONGEST_QUOTED = 40 };

static const char *name_legal_moves(Puzzle *puzzle, Moves legal) {
  Text text = {.arena = puzzle->eval->arena};
  text_add(&text, legal.count ? "the legal moves are" : "no move is legal");
  for (int i = 0; i < legal.count && i < MOVES_NAMED; i++)
    text_add(&text, " %s", notation_of(puzzle, legal, &legal.items[i]));
  text_add(&text, "%s", legal.count > MOVES_NAMED ? " ..." : "");
  return text_string(&text);
}

static Verdict explain_step(Puzzle *puzzle, const World *world, Moves legal, Cursor cursor) {
  Match illegal = cursor_find_move(&cursor, puzzle, moves_all(puzzle, world));
  const char *text = cursor.at;
  if (!illegal.move || !illegal.move->breach.reason)
    return check_refuse(
        puzzle, (Span){0}, "'%.*s' is not a legal move here; %s",
        (int)strcspn(arena_string(puzzle->eval->arena, text, strnlen(text, LONGEST_QUOTED)),
                     " ;\n"),
        text, name_legal_moves(puzzle, legal));
  Breach breach = illegal.move->breach;
  breach.reason = text_format(puzzle->eval->arena, "%.*s is illegal: %s", (int)(illegal.end - text),
                              text, breach.reason);
  return (Verdict){.breach = breach};
}

static Verdict judge_end(Puzzle *puzzle, const World *world) {
  Verdict verdict = {0};
  if (!conditions_hold(puzzle, STMT_GOAL, world, &verdict.breach)) {
    verdict.breach.reason = text_format(puzzle->eval->arena, "the play stops short of the goal: %s",
                                        verdict.breach.reason);
    return verdict;
  }
  verdict.score = conditions_accept(puzzle, world, &verdict.breach);
  verdict.valid = value_defined(verdict.score);
  return verdict;
}

// Returns true, with the position after it in `world`, if there was one more move and it is legal.
static bool take_step(Puzzle *puzzle, World *world, Cursor *cursor, const Spectator *spectator,
                      Verdict *verdict) {
  Cursor start = *cursor;
  bool is_over = conditions_hold(puzzle, STMT_GOAL, world, NULL);
  Moves legal = is_over ? (Moves){0} : moves_legal(puzzle, world);
  Match match = cursor_find_move(cursor, puzzle, legal);
  if (match.move && !match.rival) {
    *world = match.move->after;
    cursor_pass_move(cursor, match);
    if (spectator)
      spectator->see(spectator->context, world, match.move, notation_of(puzzle, legal, match.move));
    return !budget_spent(puzzle->budget);
  }
  if (!match.move && !*cursor->at) {
    *verdict = judge_end(puzzle, world);
    return false;
  }
  if (is_over)
    *verdict = check_refuse(puzzle,
                            puzzle->question->of[STMT_GOAL].count
                                ? puzzle->question->of[STMT_GOAL].items[0]->span
                                : (Span){0},
                            "the goal was reached before this move, and a play ends there");
  else if (match.move)
    *verdict = check_refuse(
        puzzle, (Span){0}, "'%.*s' could be %s or %s", (int)(match.end - cursor->at), cursor->at,
        notation_of(puzzle, legal, match.move), notation_of(puzzle, legal, match.rival));
  else
    *verdict = explain_step(puzzle, world, legal, start);
  verdict->step = cursor->moves + 1;
  return false;
}

// A play may be very long, so only the position in hand is kept from one step to the next.
Verdict check_play_before(Puzzle *puzzle, const World *start, const char *moves,
                          const Spectator *spectator) {
  Eval *eval = puzzle->eval;
  Verdict verdict = {0};
  World world = *start;
  Arena keepers[2] = {{.budget = puzzle->budget}, {.budget = puzzle->budget}};
  if (spectator)
    spectator->see(spectator->context, start, NULL, NULL);
  if (conditions_hold(puzzle, STMT_ALWAYS, &world, &verdict.breach)) {
    EvalMark mark = eval_mark(eval);
    for (Cursor cursor = {.at = moves}; take_step(puzzle, &world, &cursor, spectator, &verdict);) {
      Arena *keeper = &keepers[cursor.moves % 2];
      arena_release(keeper, (ArenaMark){0});
      world = world_copy(keeper, &world, puzzle->unknowns.count);
      eval_release(eval, mark);
    }
  } else {
    verdict.breach.reason =
        text_format(eval->arena, "the start is not allowed: %s", verdict.breach.reason);
  }
  verdict.world = world_copy(eval->arena, &world, puzzle->unknowns.count);
  verdict.has_world = true;
  arena_free(&keepers[0]);
  arena_free(&keepers[1]);
  return verdict;
}

Verdict check_play_from(Puzzle *puzzle, const World *start, const char *moves) {
  return check_play_before(puzzle, start, moves, NULL);
}
