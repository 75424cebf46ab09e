// Constructors of conditions and choices.
#include "compiler/middle/term/term.h"

// Composing tables trades a lookup for a new table, which pays only while they are small.
enum { SMALL_TABLE = 256, FEW_OPERANDS = 32 };

static Term *condition(Terms *terms, TermOp op, Term *const *operands, int count) {
  return term_intern(terms, (TermParts){.op = op, .high = 1, .operands = operands, .count = count});
}

Term *term_not(Terms *terms, Term *a) {
  if (term_is_const(a))
    return a->value ? terms->zero : terms->one;
  if (!a->negation) {
    a->negation = condition(terms, TERM_NOT, &a, 1);
    a->negation->negation = a;
  }
  return a->negation;
}

static bool holds_sorted(TermList list, const Term *term) {
  int low = 0, high = list.count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (list.items[middle]->id < term->id)
      low = middle + 1;
    else
      high = middle;
  }
  return low < list.count && list.items[low] == term;
}

Term *term_all(Terms *terms, TermList list) {
  Term *few[FEW_OPERANDS];
  TermList flat = {few, 0, FEW_OPERANDS};
  for (int i = 0; i < list.count; i++) {
    Term *term = list.items[i];
    if (term_is_false(term))
      return term;
    for (int j = 0; term->op == TERM_AND && j < term->count; j++)
      PUSH(terms->arena, flat, term->operands[j]);
    if (term->op != TERM_AND && !term_is_const(term))
      PUSH(terms->arena, flat, term);
  }
  term_sort(flat);
  TermList kept = {flat.items, 0, 0};
  for (int i = 0; i < flat.count; i++) {
    Term *term = flat.items[i];
    if (term->op == TERM_NOT && holds_sorted(kept, term->operands[0]))
      return terms->zero;
    if (kept.count == 0 || kept.items[kept.count - 1] != term)
      kept.items[kept.count++] = term;
  }
  return kept.count == 0   ? terms->one
         : kept.count == 1 ? kept.items[0]
                           : condition(terms, TERM_AND, kept.items, kept.count);
}

Term *term_any(Terms *terms, TermList list) {
  Term *few[FEW_OPERANDS];
  TermList negated = {few, 0, FEW_OPERANDS};
  for (int i = 0; i < list.count; i++)
    PUSH(terms->arena, negated, term_not(terms, list.items[i]));
  return term_not(terms, term_all(terms, negated));
}

Term *term_and(Terms *terms, Term *a, Term *b) {
  return term_is_true(a)   ? b
         : term_is_true(b) ? a
                           : term_all(terms, (TermList){(Term *[]){a, b}, 2, 2});
}

Term *term_or(Terms *terms, Term *a, Term *b) {
  return term_is_false(a)   ? b
         : term_is_false(b) ? a
                            : term_any(terms, (TermList){(Term *[]){a, b}, 2, 2});
}

Term *term_implies(Terms *terms, Term *a, Term *b) { return term_or(terms, term_not(terms, a), b); }

TermList term_conjuncts(Terms *terms, Term *term) {
  if (term->op == TERM_AND)
    return (TermList){term->operands, term->count, 0};
  return (TermList){arena_copy(terms->arena, &term, sizeof(Term *)), !term_is_true(term), 0};
}

void term_as_fact(Term *condition, Term **subject, int64_t *value) {
  bool equates = condition->op == TERM_EQUAL && term_is_const(condition->operands[1]);
  *subject = equates || condition->op == TERM_NOT ? condition->operands[0] : condition;
  *value = equates ? condition->operands[1]->value : condition->op != TERM_NOT;
}

static Term *table_is(Terms *terms, const Term *lookup, int64_t value) {
  int64_t matches[SMALL_TABLE] = {0};
  for (int i = 0; i < lookup->table->count; i++)
    matches[i] = lookup->table->values[i] == value;
  return term_table(terms, lookup->operands[0], matches, lookup->table->count);
}

// NULL unless the sum is of truth values and `value` is its least or greatest.
static Term *count_is_extreme(Terms *terms, const Term *sum, int64_t value) {
  TermList each = {0};
  for (int i = 0; i < sum->count && (value == sum->low || value == sum->high) &&
                  term_is_bool(sum->operands[i]);
       i++)
    PUSH(terms->arena, each, value ? sum->operands[i] : term_not(terms, sum->operands[i]));
  return each.count == sum->count ? term_all(terms, each) : NULL;
}

static int64_t offset_of(const Term *term) {
  bool has_offset =
      term->op == TERM_ADD && term_is_exact(term) && term_is_const(term->operands[term->count - 1]);
  return has_offset ? term->operands[term->count - 1]->value : 0;
}

Term *term_is(Terms *terms, Term *a, int64_t value) {
  if (value < a->low || value > a->high || term_is_const(a))
    return a->low == value && term_is_const(a) ? terms->one : terms->zero;
  if (term_is_bool(a))
    return value ? a : term_not(terms, a);
  if (a->op == TERM_WHICH)
    return a->operands[value];
  if (a->op == TERM_TABLE && a->table->count <= SMALL_TABLE)
    return table_is(terms, a, value);
  if (offset_of(a))
    return term_is(terms, term_plus(terms, a, -offset_of(a)), value - offset_of(a));
  Term *simpler = a->op == TERM_ADD ? count_is_extreme(terms, a, value) : NULL;
  return simpler ? simpler
                 : condition(terms, TERM_EQUAL, (Term *[]){a, term_const(terms, value)}, 2);
}

Term *term_equal(Terms *terms, Term *a, Term *b) {
  if (term_is_const(a) || term_is_const(b))
    return term_is_const(b) ? term_is(terms, a, b->value) : term_is(terms, b, a->value);
  if (a == b || a->high < b->low || b->high < a->low)
    return a == b ? terms->one : terms->zero;
  if (offset_of(a) != offset_of(b) &&
      term_plus(terms, a, -offset_of(a)) == term_plus(terms, b, -offset_of(b)))
    return terms->zero;
  return condition(terms, TERM_EQUAL, a->id < b->id ? (Term *[]){a, b} : (Term *[]){b, a}, 2);
}

// Against a constant there is one form, `term < constant`, so that tests can be shared.
Term *term_less(Terms *terms, Term *a, Term *b) {
  if (a == b || a->high < b->low || a->low >= b->high)
    return a->high < b->low ? terms->one : terms->zero;
  if (term_is_const(a))
    return term_not(terms, term_less(terms, b, term_const(terms, a->value + 1)));
  if (term_is_const(b) && offset_of(a))
    return term_less(terms, term_plus(terms, a, -offset_of(a)),
                     term_const(terms, b->value - offset_of(a)));
  if (term_is_const(b) && term_is_bool(a))
    return term_not(terms, a);
  return condition(terms, TERM_LESS, (Term *[]){a, b}, 2);
}

Term *term_at_most(Terms *terms, Term *a, Term *b) {
  return term_not(terms, term_less(terms, b, a));
}

Term *term_between(Terms *terms, Term *a, int64_t low, int64_t high) {
  return term_and(terms, term_at_most(terms, term_const(terms, low), a),
                  term_at_most(terms, a, term_const(terms, high)));
}

static Term *pick_constant(Terms *terms, Term *index, TermList options) {
  int64_t *values = NEW_ARRAY(terms->arena, int64_t, options.count);
  for (int i = 0; i < options.count; i++)
    values[i] = options.items[i]->value;
  return term_table(terms, index, values, options.count);
}

// NULL if neither option is a truth constant.
static Term *select_by_logic(Terms *terms, Term *test, Term *yes, Term *no) {
  if (!term_is_bool(yes) || !term_is_bool(no))
    return NULL;
  if (term_is_const(yes))
    return yes->value ? term_or(terms, test, no) : term_and(terms, term_not(terms, test), no);
  if (term_is_const(no))
    return no->value ? term_implies(terms, test, yes) : term_and(terms, test, yes);
  return NULL;
}

Term *term_pick(Terms *terms, Term *index, TermList options) {
  index = term_clamp(terms, index, 0, options.count - 1);
  if (term_is_const(index))
    return options.items[index->value];
  options.count = index->high < options.count ? (int)index->high + 1 : options.count;
  TermList operands = {0};
  PUSH(terms->arena, operands, index);
  TermParts parts = {.op = TERM_PICK, .low = INT64_MAX, .high = INT64_MIN};
  bool same = true, constant = true;
  for (int i = 0; i < options.count; i++) {
    Term *option = options.items[i];
    PUSH(terms->arena, operands, option);
    same &= option == options.items[0];
    constant &= term_is_const(option);
    parts.low = option->low < parts.low ? option->low : parts.low;
    parts.high = option->high > parts.high ? option->high : parts.high;
  }
  if (same || constant)
    return same ? options.items[0] : pick_constant(terms, index, options);
  Term *simpler =
      options.count == 2 ? select_by_logic(terms, index, options.items[1], options.items[0]) : NULL;
  parts.operands = operands.items;
  parts.count = operands.count;
  return simpler ? simpler : term_intern(terms, parts);
}

Term *term_select(Terms *terms, Term *test, Term *yes, Term *no) {
  return term_pick(terms, test, (TermList){(Term *[]){no, yes}, 2, 2});
}

Term *term_which(Terms *terms, TermList conditions) {
  int first = -1, last = 0;
  for (int i = 0; i < conditions.count; i++) {
    if (term_is_true(conditions.items[i]))
      return term_const(terms, i);
    first = first < 0 && !term_is_false(conditions.items[i]) ? i : first;
    last = term_is_false(conditions.items[i]) ? last : i;
  }
  if (last == 1 && first == 0)
    return conditions.items[1];
  return term_intern(terms, (TermParts){.op = TERM_WHICH,
                                        .low = first < 0 ? 0 : first,
                                        .high = last,
                                        .operands = conditions.items,
                                        .count = last + 1});
}

// NULL unless the table of truth values singles out one index.
static Term *single_out(Terms *terms, Term *index, const int64_t *values) {
  int64_t counts[2] = {0}, places[2] = {0};
  for (int64_t i = index->low; i <= index->high; i++) {
    if (values[i] != 0 && values[i] != 1)
      return NULL;
    counts[values[i]]++;
    places[values[i]] = i;
  }
  if (counts[1] == 1)
    return term_is(terms, index, places[1]);
  return counts[0] == 1 ? term_not(terms, term_is(terms, index, places[0])) : NULL;
}

// NULL unless the table accepts a first case that is a clear bit of a word, and at most one more.
// Tests of one word merge, so "empty, or mine" is better said so than as "nobody else's".
static Term *as_clear_bit_or_other(Terms *terms, Term *index, const int64_t *values) {
  if (index->op != TERM_WHICH || index->low != 0 || values[0] != 1)
    return NULL;
  Term *first = index->operands[0], *other = terms->zero;
  if (first->op != TERM_NOT || first->operands[0]->op != TERM_FIELD)
    return NULL;
  for (int64_t i = 1, accepted = 0; i <= index->high; i++) {
    if (values[i] != 0 && (values[i] != 1 || accepted++))
      return NULL;
    other = values[i] ? index->operands[i] : other;
  }
  return term_or(terms, first, other);
}

// NULL unless the table is a straight line.
static Term *as_line(Terms *terms, Term *index, const int64_t *values) {
  enum { STEEPEST = 1 << 30 };
  int64_t first = values[index->low], slope;
  if (__builtin_sub_overflow(values[index->low + 1], first, &slope) || slope > STEEPEST ||
      slope < -STEEPEST)
    return NULL;
  for (int64_t i = index->low; i <= index->high; i++)
    if ((uint64_t)values[i] != (uint64_t)first + (uint64_t)(slope * (i - index->low)))
      return NULL;
  return term_plus(terms, term_times(terms, term_plus(terms, index, -index->low), slope), first);
}

Term *term_table(Terms *terms, Term *index, const int64_t *values, int count) {
  index = term_clamp(terms, index, 0, count - 1);
  if (term_is_const(index))
    return term_const(terms, values[index->value]);
  if (index->op == TERM_TABLE && index->table->count <= SMALL_TABLE) {
    int64_t composed[SMALL_TABLE] = {0};
    for (int i = 0; i < index->table->count; i++) {
      int64_t inner = index->table->values[i];
      composed[i] = values[inner < index->low || inner > index->high ? index->low : inner];
    }
    return term_table(terms, index->operands[0], composed, index->table->count);
  }
  TermParts parts = {
      .op = TERM_TABLE, .low = INT64_MAX, .high = INT64_MIN, .operands = &index, .count = 1};
  for (int64_t i = index->low; i <= index->high; i++) {
    parts.low = values[i] < parts.low ? values[i] : parts.low;
    parts.high = values[i] > parts.high ? values[i] : parts.high;
  }
  if (parts.low == parts.high)
    return term_const(terms, parts.low);
  Term *simpler = as_clear_bit_or_other(terms, index, values);
  simpler = simpler ? simpler : single_out(terms, index, values);
  simpler = simpler ? simpler : as_line(terms, index, values);
  parts.table = simpler ? NULL : term_intern_table(terms, values, (int)index->high + 1);
  return simpler ? simpler : term_intern(terms, parts);
}
