#include "solve/confirm/compare.h"

#include <inttypes.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/conditions.h"

static const char *score_in_words(Arena *arena, const char *what, Value score) {
  Value shown = items_count(score) == 1 ? items_get(score, 0) : score;
  return text_format(arena, "%s %s", what, print_string(arena, shown, PRINT_SOURCE));
}

// But for the optimum. A search for the number of positions alone may leave out the layers.
static Strings figures_of(Arena *arena, const Finding *finding, bool with_layers) {
  const Result *result = &finding->result;
  Strings figures = {0};
  if (result->answers)
    PUSH(arena, figures, text_format(arena, "answers %s", result->answers));
  PUSH(arena, figures, result->status == STATUS_SOLVED ? "an answer" : "no answer");
  if (result->positions)
    PUSH(arena, figures, text_format(arena, "positions %s", result->positions));
  for (int i = 0; result->has_table && i < result->table.count; i++) {
    const TableRow *row = &result->table.items[i];
    PUSH(arena, figures,
         text_format(arena, "table[%s] %s",
                     print_string(arena, row->value, board_style(finding->puzzle->board)),
                     row->count));
  }
  for (int i = 0; with_layers && i < result->layers.count; i++)
    PUSH(arena, figures, text_format(arena, "layers[%d] %" PRId64, i, result->layers.items[i]));
  PUSH(arena, figures, "no more figures");
  return figures;
}

const char *compare_describe(Arena *arena, const Finding *finding) {
  Value optimum = finding->result.optimum;
  return finding->puzzle->question->objective && value_defined(optimum) && !finding->result.answers
             ? score_in_words(arena, "optimum", optimum)
             : figures_of(arena, finding, false).items[0];
}

static Comparison compare_settled(Arena *arena, const Finding *first, const Finding *second,
                                  const char *figures[2]) {
  Value optima[] = {first->result.optimum, second->result.optimum};
  if (first->puzzle->question->objective && value_defined(optima[0]) && value_defined(optima[1]) &&
      value_compare(optima[0], optima[1]) != 0) {
    for (int i = 0; i < 2; i++)
      figures[i] = score_in_words(arena, "optimum", optima[i]);
    return COMPARED_DIFFERENT;
  }
  bool with_layers = first->result.has_layers && second->result.has_layers;
  Strings own = figures_of(arena, first, with_layers),
          other = figures_of(arena, second, with_layers);
  for (int i = 0; i < own.count && i < other.count; i++) {
    figures[0] = own.items[i];
    figures[1] = other.items[i];
    if (!text_equal(figures[0], figures[1]))
      return COMPARED_DIFFERENT;
  }
  return COMPARED_SAME;
}

// The checker has accepted the first's answer, so a bound that comes up to it proves it best.
static Comparison compare_unfinished(Arena *arena, const Finding *first, const Result *second,
                                     const char *figures[2]) {
  const Puzzle *puzzle = first->puzzle;
  Value optimum = first->result.optimum;
  if (puzzle->question->want == WANT_HARDEST)
    return COMPARED_OPEN;
  if (first->result.status == STATUS_UNSOLVABLE && second->answer.text) {
    figures[0] = "no answer";
    figures[1] = "an answer";
    return COMPARED_DIFFERENT;
  }
  if (!puzzle->question->objective || !value_defined(optimum))
    return COMPARED_OPEN;
  figures[0] = score_in_words(arena, "optimum", optimum);
  if (value_defined(second->best) && conditions_compare_scores(puzzle, second->best, optimum) < 0) {
    figures[1] = score_in_words(arena, "an answer of the value", second->best);
    return COMPARED_DIFFERENT;
  }
  if (!value_defined(second->bound) || items_count(optimum) > 1)
    return COMPARED_OPEN;
  int margin = conditions_compare_scores(puzzle, second->bound, optimum);
  figures[1] = score_in_words(arena, "nothing better than", second->bound);
  return margin > 0                                                           ? COMPARED_DIFFERENT
         : margin == 0 && first->result.answer.text && !first->result.answers ? COMPARED_SAME
                                                                              : COMPARED_OPEN;
}

Comparison compare_findings(Arena *arena, const Finding *first, const Finding *second,
                            const char *figures[2]) {
  switch (second->result.status) {
  case STATUS_REFUSED: return COMPARED_OPEN;
  case STATUS_UNKNOWN: return compare_unfinished(arena, first, &second->result, figures);
  case STATUS_FAULT:
    figures[0] = compare_describe(arena, first);
    figures[1] = text_format(arena, "%s", second->result.reason);
    return COMPARED_DIFFERENT;
  default: return compare_settled(arena, first, second, figures);
  }
}
