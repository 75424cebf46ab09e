// Replays the moves of an answer.
#include <string.h>

#include "compiler/check/check.h"
#include "compiler/check/notation.h"

enum { MOVES_NAMED = 8 };

// The length of "12." at the start of the text, or 0.
static size_t move_number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  return digits && text[digits] == '.' && !text_is_digit(text[digits + 1])
             ? digits + strspn(text + digits, ".")
             : 0;
}

// A bracket or a number may be punctuation or the start of a move, so moves are tried first.
static Match next_move(Puzzle *puzzle, Moves moves, const char **text) {
  for (;;) {
    *text += strspn(*text, " ,;\n");
    Match match = **text ? notation_match(puzzle, moves, *text) : (Match){0};
    size_t number = move_number(*text);
    if (match.move && (size_t)(match.end - *text) >= number)
      return match;
    size_t skipped = number ? number : **text && strchr("()[].", **text);
    if (!skipped)
      return (Match){0};
    *text += skipped;
  }
}

static const char *name_legal_moves(Puzzle *puzzle, Moves legal) {
  Text text = {.arena = puzzle->eval->arena};
  text_add(&text, legal.count ? "the legal moves are" : "no move is legal");
  for (int i = 0; i < legal.count && i < MOVES_NAMED; i++)
    text_add(&text, " %s", notation_of(puzzle, legal, &legal.items[i]));
  text_add(&text, "%s", legal.count > MOVES_NAMED ? " ..." : "");
  return text_string(&text);
}

static Verdict explain_step(Puzzle *puzzle, const World *world, Moves legal, const char *text) {
  Match illegal = next_move(puzzle, moves_all(puzzle, world), &text);
  if (!illegal.move || !illegal.move->breach.reason)
    return check_refuse(puzzle, (Span){0}, "'%.*s' is not a legal move here; %s",
                        (int)strcspn(text, " ;\n"), text, name_legal_moves(puzzle, legal));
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
static bool take_step(Puzzle *puzzle, World *world, const char **text, int step, Verdict *verdict) {
  const char *start = *text;
  bool is_over = conditions_hold(puzzle, STMT_GOAL, world, NULL);
  Moves legal = is_over ? (Moves){0} : moves_legal(puzzle, world);
  Match match = next_move(puzzle, legal, text);
  if (match.move && !match.rival) {
    *world = match.move->after;
    *text = match.end;
    return true;
  }
  if (!match.move && !**text) {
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
    *verdict = check_refuse(puzzle, (Span){0}, "'%.*s' could be %s or %s", (int)(match.end - *text),
                            *text, notation_of(puzzle, legal, match.move),
                            notation_of(puzzle, legal, match.rival));
  else
    *verdict = explain_step(puzzle, world, legal, start);
  verdict->step = step;
  return false;
}

// A play may be very long, so only the position in hand is kept from one step to the next.
Verdict check_play_from(Puzzle *puzzle, const World *start, const char *moves) {
  Eval *eval = puzzle->eval;
  Verdict verdict = {0};
  World world = *start;
  Arena keepers[2] = {{.budget = puzzle->budget}, {.budget = puzzle->budget}};
  if (conditions_hold(puzzle, STMT_ALWAYS, &world, &verdict.breach)) {
    EvalMark mark = eval_mark(eval);
    for (int step = 1; take_step(puzzle, &world, &moves, step, &verdict); step++) {
      arena_release(&keepers[step % 2], (ArenaMark){0});
      world = world_copy(&keepers[step % 2], &world, puzzle->unknowns.count);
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
