#include "tests/differential/brute.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/encodings.h"

enum { MOST_CELLS = 10000 };

bool brute_may_work(Brute *brute) {
  if (budget_spent(brute->puzzle->budget))
    brute->work_left = 0;
  return --brute->work_left > 0;
}

static const char *spelling(const Brute *brute, const Stmt *stmt) {
  return text_trim(brute->arena, span_text(brute->arena, stmt->span));
}

bool brute_has_rule(const Brute *brute, StmtKind kind, const char *text) {
  Stmts all = brute->question->of[kind];
  for (int i = 0; i < all.count; i++)
    if (text_equal(spelling(brute, all.items[i]), text))
      return true;
  return false;
}

int brute_bound(const Brute *brute, const char *what) {
  Stmts all = brute->question->of[STMT_REQUIRE];
  for (int i = 0; i < all.count; i++) {
    Strings words = text_fields(brute->arena, spelling(brute, all.items[i]), " ");
    if (words.count == 4 && text_equal(words.items[1], what) &&
        (text_equal(words.items[2], "<=") || text_equal(words.items[2], "==")) &&
        text_is_integer(words.items[3]))
      return (int)strtol(words.items[3], NULL, 10);
  }
  return -1;
}

bool brute_minimizes(const Brute *brute, const char *what) {
  const Stmt *objective = brute->question->objective;
  return objective && objective->kind == STMT_MINIMIZE &&
         text_equal(span_text(brute->arena, node_kid(objective->value, 0)->span), what);
}

static void drop_rows(Brute *brute) {
  for (int i = 0; i < brute->rows.count; i++)
    mpz_clear(brute->rows.items[i]->count);
  brute->rows.count = 0;
}

static Row *add_row(Brute *brute, Value value) {
  Row *row = NEW(brute->arena, Row);
  *row = (Row){.value = value_copy(brute->arena, value), .classes.arena = brute->arena};
  mpz_init(row->count);
  PUSH(brute->arena, brute->rows, row);
  return row;
}

bool brute_admits(Brute *brute, Value score) {
  if (!value_defined(score))
    return false;
  int order = value_defined(brute->best)
                  ? conditions_compare_scores(brute->puzzle, score, brute->best)
                  : -1;
  if (order < 0) {
    brute->best = value_copy(brute->arena, score);
    drop_rows(brute);
    add_row(brute, UNDEFINED);
  }
  return order <= 0;
}

static void count_in(Row *row, const char *class_name, const mpz_t amount) {
  int known = row->classes.strings.count;
  if (class_name || !amount)
    mpz_add_ui(row->count, row->count,
               !class_name || interner_add(&row->classes, class_name) == known);
  else
    mpz_add(row->count, row->count, amount);
}

void brute_count(Brute *brute, const World *last, const char *class_name, const mpz_t amount) {
  count_in(brute->rows.items[0], class_name, amount);
  if (!brute->question->count_by)
    return;
  Value value = conditions_value(brute->puzzle, brute->question->count_by, last);
  int i = 1;
  while (i < brute->rows.count && !value_equal(brute->rows.items[i]->value, value))
    i++;
  count_in(i < brute->rows.count ? brute->rows.items[i] : add_row(brute, value), class_name,
           amount);
}

void brute_each_find(Brute *brute, World *world, int first, WorldVisitor *visit, void *context) {
  if (first == brute->puzzle->unknowns.count) {
    visit(brute, world, context);
    return;
  }
  const Unknown *unknown = &brute->puzzle->unknowns.items[first];
  int64_t choices = unknown->symbol->kind == SYMBOL_FIND ? items_count(unknown->domain) : 1;
  for (int64_t i = 0; i < choices && brute->work_left > 0; i++) {
    world->values[first] = items_get(unknown->domain, i);
    // Outside a play, the rule of an encoding is among the others.
    if (!brute->question->is_play || unknown->symbol->kind != SYMBOL_FIND ||
        encoding_may_go_on(brute->puzzle, world->values, first))
      brute_each_find(brute, world, first + 1, visit, context);
  }
}

static const char *digits(Arena *arena, const mpz_t number) {
  return mpz_get_str(arena_alloc(arena, mpz_sizeinbase(number, 10) + 2), 10, number);
}

static int compare_rows(const void *a, const void *b) {
  return value_compare((*(Row *const *)a)->value, (*(Row *const *)b)->value);
}

static const char *table_text(Brute *brute) {
  Text text = {.arena = brute->arena};
  qsort(brute->rows.items + 1, (size_t)brute->rows.count - 1, sizeof(Row *), compare_rows);
  for (int i = 1; i < brute->rows.count && !brute->is_infinite; i++)
    text_add(&text, "%s: %s; ", print_string(brute->arena, brute->rows.items[i]->value, 0),
             digits(brute->arena, brute->rows.items[i]->count));
  return text_string(&text);
}

static const char *answers_text(Brute *brute) {
  const Row *total = brute->rows.items[0];
  switch (brute->question->want) {
  case WANT_UNIQUE:
    return brute->is_infinite || mpz_cmp_ui(total->count, 1) > 0
               ? "2"
               : digits(brute->arena, total->count);
  case WANT_COUNT:
  case WANT_LIST: return brute->is_infinite ? "infinite" : digits(brute->arena, total->count);
  default: return "";
  }
}

Figures brute_force(Puzzle *puzzle, int64_t most_work) {
  Brute brute = {.puzzle = puzzle,
                 .question = puzzle->question,
                 .eval = puzzle->eval,
                 .arena = puzzle->arena,
                 .work_left = most_work};
  add_row(&brute, UNDEFINED);
  const Board *board = puzzle->board;
  if (board && board_is_finite(board) && items_count(board->cells) > MOST_CELLS)
    brute.work_left = 0;
  else
    brute_find_maps(&brute);
  if (brute_may_work(&brute))
    (puzzle->question->is_play ? brute_play : brute_arrangement)(&brute);
  Text layers = {.arena = brute.arena};
  for (int i = 0; i < brute.layers.count; i++)
    text_add(&layers, "%" PRId64 " ", brute.layers.items[i]);
  Figures figures = {.is_known = brute_may_work(&brute),
                     .is_solved = value_defined(brute.best) || brute.question->want == WANT_EXPLORE,
                     .optimum = brute.question->objective ? brute.best : UNDEFINED,
                     .answers = answers_text(&brute),
                     .table = table_text(&brute),
                     .layers = text_string(&layers),
                     .dispute = brute.dispute};
  drop_rows(&brute);
  return figures;
}
