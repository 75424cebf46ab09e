#include "compiler/meaning/check/notation.h"

#include <ctype.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/check/spelling.h"

// In order of preference, where one text could be any of them.
typedef enum {
  SPELT_OWN,
  SPELT_FULL,
  SPELT_OWN_CELLS,
  SPELT_FULL_BY_SETS,
  SPELT_FULL_POINTS,
  SPELT_FULL_CELLS,
  SPELT_NAME,
  SPELT_CARRY,
  SPELT_CARRY_POINTS,
  SPELT_PIECE,
  SPELLINGS
} Spelling;

static const char *spell_call(Puzzle *puzzle, const Move *move, Spelling spelling) {
  Text text = {.arena = puzzle->eval->arena};
  text_add_string(&text, stmt_name(move->rule)->text);
  text_add_string(&text, "(");
  for (int i = 0; i < node_count(move->rule->params); i++) {
    bool as_vector =
        spelling <= SPELT_FULL_BY_SETS ? move->is_vector[i] : spelling == SPELT_FULL_POINTS;
    const Sense *sense =
        spelling == SPELT_FULL ? node_kid(move->rule->params, i)->symbol->sense : NULL;
    text_add_string(&text, i ? "," : "");
    print_as(&text, move->arguments[i], sense,
             board_style(puzzle->board) | (as_vector ? PRINT_VECTOR : PRINT_PLAIN));
  }
  text_add_string(&text, ")");
  return text_string(&text);
}

static const char *spell_carry(Puzzle *puzzle, const Move *move, unsigned style) {
  if (!move->carries)
    return NULL;
  Text text = {.arena = puzzle->eval->arena};
  print_value(&text, move->from, style | board_style(puzzle->board));
  text_add_string(&text, "-");
  print_value(&text, move->to, style | board_style(puzzle->board));
  return text_string(&text);
}

// NULL if the move has no such spelling.
static const char *spell(Puzzle *puzzle, const Move *move, Spelling spelling) {
  Arena *arena = puzzle->eval->arena;
  switch (spelling) {
  case SPELT_OWN:
    return move->written        ? text_trim(arena, move->written)
           : move->carries == 1 ? spell_carry(puzzle, move, PRINT_PLAIN)
                                : NULL;
  case SPELT_OWN_CELLS:
    return move->written_as_cells ? text_trim(arena, move->written_as_cells) : NULL;
  case SPELT_NAME: return node_count(move->rule->params) ? NULL : stmt_name(move->rule)->text;
  case SPELT_CARRY: return spell_carry(puzzle, move, PRINT_PLAIN);
  case SPELT_CARRY_POINTS: return spell_carry(puzzle, move, PRINT_VECTOR);
  case SPELT_PIECE: return move->piece ? move->piece->symbol : NULL;
  default: return spell_call(puzzle, move, spelling);
  }
}

const char *notation_full(Puzzle *puzzle, const Move *move) {
  return spell(puzzle, move, SPELT_FULL);
}

const char *notation_of(Puzzle *puzzle, Moves legal, const Move *move) {
  const char *own = spell(puzzle, move, SPELT_OWN);
  for (int i = 0; own && i < legal.count; i++) {
    const Move *other = &legal.items[i];
    bool same_carry = other->carries && move->carries && value_equal(other->from, move->from) &&
                      value_equal(other->to, move->to);
    bool clashes = other->written ? text_equal(spell(puzzle, other, SPELT_OWN), own) : false;
    if (other != move && (clashes || (same_carry && !move->written)))
      own = NULL;
  }
  return own && *own ? own : notation_full(puzzle, move);
}

typedef struct {
  size_t length; // 0 if it does not fit
  bool whole;    // it ends where a word of the text does
  bool exact;    // in letter case
  Spelling spelling;
} Fit;

static Fit fit_text(const char *spelt, const char *text, Spelling spelling) {
  Fit fit = {.exact = true, .spelling = spelling};
  const char *at = text;
  for (const char *wanted = spelt; *wanted; wanted++, at++) {
    if (wanted > spelt && *wanted != ' ' && (strchr(",)-", *wanted) || strchr("(,-", wanted[-1])))
      at += strspn(at, " ");
    while (*wanted == ' ' && *at != ' ' && wanted > spelt && wanted[-1] == ',')
      wanted++;
    bool is_capture = *wanted == '-' && *at && strchr("x*:", *at) && spelling != SPELT_PIECE;
    if (!*wanted || (!is_capture && tolower((unsigned char)*at) != tolower((unsigned char)*wanted)))
      return (Fit){0};
    fit.exact &= *at == *wanted;
  }
  fit.length = (size_t)(at - text);
  fit.whole = !*at || strchr(" ,;\n)]\"", *at) || (*at == '.' && !at[1 + strspn(at + 1, " \n")]);
  return fit;
}

static int compare_fits(Fit a, Fit b) {
  if (a.whole != b.whole)
    return a.whole - b.whole;
  if (a.length != b.length)
    return a.length > b.length ? 1 : -1;
  return a.exact != b.exact ? a.exact - b.exact : (int)b.spelling - (int)a.spelling;
}

// In `a1-b3-c5` the second move begins where the first one lands.
static const char *chained_start(const Move *move, Fit fit, const char *text) {
  bool from_to = fit.spelling == SPELT_CARRY || (fit.spelling == SPELT_OWN && !move->written);
  const char *dash = memchr(text, '-', fit.length);
  return from_to && text[0] != '(' && text[fit.length] == '-' && dash ? dash + 1 : NULL;
}

// Only a rule's own notation may run on into the next move, and a number is never cut in two.
static bool may_end(const Move *move, Fit fit, const char *text) {
  if (fit.length == 0 || fit.whole)
    return fit.whole;
  bool cuts_number = text_is_digit(text[fit.length - 1]) && text_is_digit(text[fit.length]);
  return ((fit.spelling == SPELT_OWN || fit.spelling == SPELT_OWN_CELLS) && move->written &&
          !cuts_number) ||
         chained_start(move, fit, text);
}

static bool have_same_result(const Puzzle *puzzle, const Move *a, const Move *b) {
  return a->breach.reason || b->breach.reason ||
         (world_same_position(&a->after, &b->after, puzzle->unknowns.count) &&
          world_same_last(&a->after, &b->after) &&
          memcmp(a->after.measures, b->after.measures, sizeof a->after.measures) == 0);
}

Match notation_match(Puzzle *puzzle, Moves moves, const char *text) {
  Match match = {0};
  Fit best = {0};
  for (Spelling spelling = 0; spelling < SPELLINGS && !(best.whole && best.exact); spelling++)
    for (int i = 0; i < moves.count; i++) {
      const Move *move = &moves.items[i];
      const char *spelt = spell(puzzle, move, spelling);
      Fit fit = spelt ? fit_text(spelling_normalise(puzzle->eval->arena, spelt), text, spelling)
                      : (Fit){0};
      if (!may_end(move, fit, text))
        continue;
      int order = match.move ? compare_fits(fit, best) : 1;
      if (order > 0) {
        const char *chained = chained_start(move, fit, text);
        match = (Match){move, NULL, chained ? chained : text + fit.length};
        best = fit;
      } else if (order == 0 && !have_same_result(puzzle, move, match.move)) {
        match.rival = move;
      }
    }
  return match;
}
