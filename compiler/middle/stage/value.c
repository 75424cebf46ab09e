// Staged scalars, and choices among constants.
#include "compiler/middle/stage/staged.h"

enum { MOST_OPTIONS = 1 << 14 };

static const Staged *keep(Stager *stager, Staged staged) {
  return arena_copy(stager->arena, &staged, sizeof staged);
}

// Most of what a long loop makes it has made before, so it is shared: points by their hash.
static const Staged **recent(Stager *stager, uint64_t hash) {
  enum { FEWEST_BITS = 6, MOST_BITS = 18 };
  if (!stager->recent ||
      (stager->recent_bits < MOST_BITS && stager->recent_misses >> stager->recent_bits)) {
    stager->recent_bits = stager->recent ? stager->recent_bits + 2 : FEWEST_BITS;
    stager->recent = NEW_ARRAY(stager->arena, const Staged *, 1 << stager->recent_bits);
  }
  return &stager->recent[hash * 0x9e3779b97f4a7c15 >> (64 - stager->recent_bits)];
}

static const Staged *shared_point(Stager *stager, Value point) {
  const Staged **place = recent(stager, (uint64_t)point.number + ((uint64_t)point.z << 16));
  if (!*place || !value_equal((*place)->value, point)) {
    stager->recent_misses++;
    *place = keep(stager, (Staged){.kind = STAGED_CONST, .value = point});
  }
  return *place;
}

static const Staged *shared_bool(Stager *stager, Term *term) {
  while (stager->conditions.count <= term->id)
    PUSH(stager->arena, stager->conditions, NULL);
  const Staged **place = &stager->conditions.items[term->id];
  return *place ? *place : (*place = keep(stager, (Staged){.kind = STAGED_BOOL, .terms = {term}}));
}

static const Staged *shared(Stager *stager, const Staged **place, Value value) {
  if (!*place)
    *place = keep(stager, (Staged){.kind = STAGED_CONST, .value = value});
  return *place;
}

const Staged *staged_const(Stager *stager, Value value) {
  if (value.kind == VALUE_POINT)
    return shared_point(stager, value);
  if (value.kind == VALUE_BOOL)
    return shared(stager, &stager->truths[value.number != 0], value);
  if (value.kind == VALUE_INT && value.number >= -SMALL_INT && value.number < SMALL_INT)
    return shared(stager, &stager->small_ints[SMALL_INT + value.number], value);
  if (value_defined(value))
    return keep(stager, (Staged){.kind = STAGED_CONST, .value = value});
  if (stager->eval->fault.kind != FAULT_UNDEFINED)
    return stager_stuck(stager, "it may overflow or meet a limit");
  return stager_undefined(stager);
}

const Staged *staged_bool(Stager *stager, Term *term) {
  return term_is_const(term) ? staged_const(stager, value_bool(term->value))
                             : shared_bool(stager, term);
}

const Staged *staged_int(Stager *stager, Term *term) {
  if (!term_is_exact(term))
    return stager_stuck(stager, "it may overflow");
  return term_is_const(term) ? staged_const(stager, value_int(term->value))
                             : keep(stager, (Staged){.kind = STAGED_INT, .terms = {term}});
}

const Staged *staged_point(Stager *stager, Term *x, Term *y, Term *z) {
  Staged point = {.kind = STAGED_POINT, .terms = {x, y, z}};
  if (!value_defined(value_point(x->low, y->low, z->low)) ||
      !value_defined(value_point(x->high, y->high, z->high)))
    return stager_stuck(stager, "it may overflow");
  if (term_is_const(x) && term_is_const(y) && term_is_const(z))
    return staged_const(stager, value_point(x->value, y->value, z->value));
  return keep(stager, point);
}

// Tabulates some number for each option that the index can reach.
static Term *tabulate(Stager *stager, Term *index, Value options, int64_t (*number)(Value, int),
                      int detail) {
  int64_t *values = NEW_ARRAY(stager->arena, int64_t, index->high + 1);
  for (int64_t i = index->low; i <= index->high; i++)
    values[i] = number(items_get(options, i), detail);
  stager_spend(stager, index->high / 16);
  return term_table(stager->terms, index, values, (int)index->high + 1);
}

static int64_t part_of(Value value, int axis) {
  return value.kind != VALUE_POINT ? value.number
         : axis == 0               ? value.x
         : axis == 1               ? value.y
                                   : value.z;
}

static int64_t is_defined(Value value, int unused) {
  (void)unused;
  return value_defined(value);
}

const Staged *staged_choice(Stager *stager, Term *index, Value options) {
  index = term_clamp(stager->terms, index, 0, items_count(options) - 1);
  if (options.items->form == ITEMS_RANGE)
    return staged_int(stager, term_plus(stager->terms, index, options.items->first));
  if (!stager_spend(stager, index->high / 4))
    return NULL;
  Value sample = UNDEFINED;
  bool same = true, partial = false;
  for (int64_t i = index->low; i <= index->high; i++) {
    Value option = items_get(options, i);
    sample = value_defined(sample) ? sample : option;
    partial |= !value_defined(option);
    same = same && (!value_defined(option) || value_equal(option, sample));
  }
  if (partial) {
    stager_need(stager, tabulate(stager, index, options, is_defined, 0));
    Values filled = items_array(stager->arena, options);
    for (int i = 0; i < filled.count; i++)
      filled.items[i] = value_defined(filled.items[i]) ? filled.items[i] : sample;
    options = list_from(stager->arena, filled);
  }
  if (same)
    return value_defined(sample) ? staged_const(stager, sample) : NULL;
  if (sample.kind == VALUE_BOOL)
    return staged_bool(stager, tabulate(stager, index, options, part_of, 0));
  return keep(stager, (Staged){.kind = STAGED_CHOICE, .value = options, .terms = {index}});
}

ValueKind staged_type(const Staged *staged) {
  static const ValueKind kinds[] = {[STAGED_BOOL] = VALUE_BOOL,
                                    [STAGED_INT] = VALUE_INT,
                                    [STAGED_POINT] = VALUE_POINT,
                                    [STAGED_LIST] = VALUE_LIST,
                                    [STAGED_SET] = VALUE_SET};
  if (staged->kind > STAGED_CHOICE)
    return kinds[staged->kind];
  const Term *index = staged->terms[0];
  ValueKind kind =
      staged_is_const(staged) ? staged->value.kind : items_get(staged->value, index->low).kind;
  for (int64_t i = index ? index->low : 1;
       index && i <= index->high && (kind == VALUE_INT || kind == VALUE_LIST); i++)
    kind = items_get(staged->value, i).kind;
  return kind == VALUE_MAP ? VALUE_LIST : kind;
}

Term *staged_coordinate(Stager *stager, const Staged *point, int axis) {
  if (staged_is_const(point))
    return term_const(stager->terms, part_of(point->value, axis));
  return point->kind == STAGED_CHOICE
             ? tabulate(stager, point->terms[0], point->value, part_of, axis)
             : point->terms[axis];
}

Term *staged_term(Stager *stager, const Staged *staged) {
  bool whole = staged_type(staged) == VALUE_INT || staged_type(staged) == VALUE_BOOL;
  Term *term = whole ? staged_coordinate(stager, staged, 0) : NULL;
  if (term && term_is_exact(term))
    return term;
  stager_stuck(stager, term ? "it may overflow" : "it computes with reals");
  return stager->terms->zero;
}

// The widest exact range spans one more than an int holds.
static int64_t value_count(const Term *term) {
  uint64_t span = (uint64_t)term->high - (uint64_t)term->low;
  return span < MOST_OPTIONS ? (int64_t)span + 1 : MOST_OPTIONS + 1;
}

static Term *from_zero(Stager *stager, Term *term) {
  return term_plus(stager->terms, term, -term->low);
}

// Numbers the combinations of some terms' values; NULL if there are too many.
static Term *combine(Stager *stager, TermList parts, int64_t *count) {
  Term *index = stager->terms->zero;
  *count = 1;
  for (int i = 0; i < parts.count && *count <= MOST_OPTIONS; i++) {
    index = term_add(stager->terms, index,
                     term_times(stager->terms, from_zero(stager, parts.items[i]), *count));
    *count *= value_count(parts.items[i]);
  }
  return *count <= MOST_OPTIONS ? index : NULL;
}

static int64_t part_in_combination(TermList parts, int part, int64_t combination) {
  for (int i = 0; i < part; i++)
    combination /= value_count(parts.items[i]);
  return parts.items[part]->low + combination % value_count(parts.items[part]);
}

const Staged *staged_as_choice(Stager *stager, const Staged *staged) {
  if (staged->kind <= STAGED_CHOICE || staged->kind >= STAGED_LIST)
    return staged->kind <= STAGED_CHOICE ? staged : NULL;
  TermList parts = {(Term **)staged->terms, staged->kind == STAGED_POINT ? 3 : 1, 0};
  int64_t count;
  Term *index = combine(stager, parts, &count);
  Values options = {0};
  for (int64_t i = 0; index && i < count; i++) {
    int64_t first = part_in_combination(parts, 0, i);
    PUSH(stager->arena, options,
         staged->kind == STAGED_POINT ? value_point(first, part_in_combination(parts, 1, i),
                                                    part_in_combination(parts, 2, i))
         : staged->kind == STAGED_INT ? value_int(first)
                                      : value_bool(first));
  }
  return index ? keep(stager, (Staged){.kind = STAGED_CHOICE,
                                       .value = list_from(stager->arena, options),
                                       .terms = {index}})
               : NULL;
}

static int place_among(TermList *parts, Arena *arena, Term *term) {
  for (int i = 0; i < parts->count; i++)
    if (parts->items[i] == term)
      return i;
  PUSH(arena, *parts, term);
  return parts->count - 1;
}

const Staged *staged_lift(Stager *stager, Op op, const Staged *const *operands, int count) {
  const Staged **choices = NEW_ARRAY(stager->arena, const Staged *, count);
  int *places = NEW_ARRAY(stager->arena, int, count);
  TermList parts = {0};
  for (int i = 0; i < count; i++) {
    choices[i] = staged_as_choice(stager, operands[i]);
    if (!choices[i])
      return stager_stuck(
          stager, text_format(stager->arena, "'%s' has too many cases", op_info(op)->spelling));
    places[i] =
        staged_is_const(choices[i]) ? -1 : place_among(&parts, stager->arena, choices[i]->terms[0]);
  }
  int64_t cases;
  Term *index = combine(stager, parts, &cases);
  if (!index || !stager_spend(stager, cases / 2))
    return stager_stuck(
        stager, text_format(stager->arena, "'%s' has too many cases", op_info(op)->spelling));
  int64_t skipped = parts.count == 1 ? parts.items[0]->low : 0; // to keep a lone index as it is
  Values results = {NEW_ARRAY(stager->arena, Value, skipped + cases), (int)(skipped + cases), 0};
  Value *values = NEW_ARRAY(stager->arena, Value, count);
  for (int64_t c = 0; c < cases; c++) {
    for (int i = 0; i < count; i++)
      values[i] = places[i] < 0
                      ? choices[i]->value
                      : items_get(choices[i]->value, part_in_combination(parts, places[i], c));
    results.items[skipped + c] = stage_fold(stager, op, values, count);
    if (!value_defined(results.items[skipped + c]) && stager->eval->fault.kind != FAULT_UNDEFINED)
      return stager_stuck(stager, "it may overflow or meet a limit");
  }
  return staged_choice(stager, parts.count == 1 ? parts.items[0] : index,
                       list_from(stager->arena, results));
}
