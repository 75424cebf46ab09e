// Counts answers, by class and by the value of `count by`.
#include <stdlib.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "solve/search/search.h"

void tally_reset(Search *search) {
  Tally *tally = &search->collector.tally;
  tally->counts.budget = search->budget;
  tallies_free(&tally->counts);
  *tally = (Tally){
      .classes.arena = search->arena, .values.arena = search->arena, .counts = tally->counts};
}

static bool is_new(Interner *seen, const char *key) {
  int known = seen->strings.count;
  return interner_add(seen, key) == known;
}

static bool add_to(Search *search, size_t row, const mpz_t amount) {
  Tallies *counts = &search->collector.tally.counts;
  return search->classes.merges || !amount ? tallies_add_one(counts, row)
                                           : tallies_add(counts, row, amount);
}

static int row_of(Search *search, Value value) {
  Tally *tally = &search->collector.tally;
  int row = interner_add(&tally->values, print_key(search->eval->arena, value));
  if (row == tally->by.count)
    PUSH(search->arena, tally->by, value_copy(search->arena, value));
  return row;
}

void tally_add_distinct(Search *search, Value value, const mpz_t amount) {
  tallies_add(&search->collector.tally.counts, 0, amount);
  if (search->question->count_by && mpz_sgn(amount))
    tallies_add(&search->collector.tally.counts, (size_t)row_of(search, value) + 1, amount);
}

// A class whose answers differ in the value is counted under each.
static void add_by_value(Search *search, const World *last, const char *class_key,
                         const mpz_t amount) {
  Tally *tally = &search->collector.tally;
  int row = row_of(search, conditions_value(search->puzzle, search->question->count_by, last));
  if (!class_key ||
      is_new(&tally->classes, text_format(search->eval->arena, "\n%d %s", row, class_key)))
    add_to(search, (size_t)row + 1, amount);
}

bool tally_add(Search *search, const World *worlds, int count, const mpz_t amount) {
  const char *key = search->classes.merges ? classes_key(&search->classes, worlds, count) : NULL;
  if (search->classes.merges && !key)
    return false;
  if (search->question->count_by)
    add_by_value(search, &worlds[count - 1], key, amount);
  return (!key || is_new(&search->collector.tally.classes, key)) && add_to(search, 0, amount);
}

bool tally_add_one(Search *search, const World *worlds, int count) {
  return tally_add(search, worlds, count, NULL);
}

// No map moves a plain int, so it is its own least image.
void tally_add_shown_int(Search *search, int64_t shown) {
  EvalMark mark = eval_mark(search->eval);
  if (is_new(&search->collector.tally.classes, print_key(search->eval->arena, value_int(shown))))
    add_to(search, 0, NULL);
  eval_release(search->eval, mark);
}

void tally_set_infinite(Search *search) { search->collector.tally.is_infinite = true; }

void tally_set_divisor(Search *search, uint64_t divisor) {
  search->collector.tally.divisor = divisor;
}

uint64_t tally_divisor(const Search *search) { return search->collector.tally.divisor; }

static const char *digits(Search *search, size_t row) {
  mpz_t view;
  mpz_srcptr count = tallies_view(&search->collector.tally.counts, row, view);
  return mpz_get_str(arena_alloc(search->arena, mpz_sizeinbase(count, 10) + 2), 10, count);
}

static int compare_rows(const void *a, const void *b) {
  return value_compare(((const TableRow *)a)->value, ((const TableRow *)b)->value);
}

void tally_report(Search *search) {
  Result *result = &search->collector.result;
  const Tally *tally = &search->collector.tally;
  Want want = search->question->want;
  const char *total = tally->is_infinite ? "infinite" : digits(search, 0);
  if (want == WANT_UNIQUE)
    total = result->other.text ? "2" : result->answer.text ? "1" : "0";
  result->status =
      result->answer.text || !text_equal(total, "0") ? STATUS_SOLVED : STATUS_UNSOLVABLE;
  result->answers = want == WANT_ONE || want == WANT_HARDEST ? NULL : total;
  result->divisor = tally->divisor;
  result->has_table = search->question->count_by && !tally->is_infinite;
  for (int i = 0; result->has_table && i < tally->by.count; i++)
    PUSH(search->arena, result->table,
         (TableRow){tally->by.items[i], digits(search, (size_t)i + 1)});
  if (result->table.count)
    qsort(result->table.items, (size_t)result->table.count, sizeof(TableRow), compare_rows);
}

Value tally_orient(Search *search, Value score) {
  const Stmt *objective = search->question->objective;
  if (!value_defined(score) || items_count(score) == 0)
    return UNDEFINED;
  Values parts = items_array(search->arena, score);
  for (int i = 0; objective && objective->kind == STMT_MAXIMIZE && i < parts.count; i++) {
    parts.items[i] = eval_apply(search->eval, OP_NEGATE, &parts.items[i], 1);
    if (!value_defined(parts.items[i]))
      eval_heed_fault(search->eval);
  }
  return list_from(search->arena, parts);
}
