// Sums in one canonical form, so that every bound on a count shares its encoding.
#include <stdlib.h>

#include "base/arithmetic.h"
#include "compiler/forms/formula/formula.h"

typedef struct {
  int64_t weight;
  Lit lit;
} Addend;

typedef LIST(Addend) Addends;

static int compare_addends(const void *first, const void *second) {
  const Addend *a = first, *b = second;
  return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight)
                                : a->lit - b->lit;
}

static int compare_choices(const void *first, const void *second) {
  const Addends *a = first, *b = second;
  int order = 0;
  for (int i = 0; order == 0 && i < a->count && i < b->count; i++)
    order = compare_addends(&a->items[i], &b->items[i]);
  return order ? order : a->count - b->count;
}

Sum sum_from_choices(Arena *arena, Linear form) {
  int count = form.choices.count, *starts = NEW_ARRAY(arena, int, count + 1), total = 0;
  Addends *choices = NEW_ARRAY(arena, Addends, count);
  for (int c = 0; c < count; c++) {
    const Choice *choice = &form.choices.items[c];
    choices[c] = (Addends){NEW_ARRAY(arena, Addend, choice->count), choice->count, 0};
    for (int i = 0; i < choice->count; i++)
      choices[c].items[i] = (Addend){choice->values[i], choice->lits[i]};
    if (choice->count > 2 || compare_addends(&choices[c].items[0], &choices[c].items[1]) > 0)
      qsort(choices[c].items, (size_t)choice->count, sizeof(Addend), compare_addends);
    total += choice->count;
  }
  qsort(choices, (size_t)count, sizeof(Addends), compare_choices);
  Lit *lits = NEW_ARRAY(arena, Lit, total);
  int64_t *weights = NEW_ARRAY(arena, int64_t, total), most = 0;
  for (int c = 0; c < count; c++) {
    starts[c + 1] = starts[c] + choices[c].count;
    for (int i = 0; i < choices[c].count; i++) {
      lits[starts[c] + i] = choices[c].items[i].lit;
      weights[starts[c] + i] = choices[c].items[i].weight;
    }
    most += weights[starts[c + 1] - 1];
  }
  return (Sum){{count, starts, lits}, weights, most};
}

// Only the first addend of a choice is marked, by a negative literal.
Ints sum_key(Arena *arena, const Sum *sum) {
  Ints key = {NEW_ARRAY(arena, int, 3 * sum->choices.starts[sum->choices.count]), 0, 0};
  for (int c = 0; c < sum->choices.count; c++)
    for (int i = sum->choices.starts[c]; i < sum->choices.starts[c + 1]; i++) {
      Lit lit = sum->choices.items[i];
      key.items[key.count++] = i == sum->choices.starts[c] ? -1 - lit : lit;
      key.items[key.count++] = (int)(sum->weights[i] >> 31);
      key.items[key.count++] = (int)(sum->weights[i] & INT32_MAX);
    }
  return key;
}

// A form and its negation share a sum: the one in which most choices are written rising.
static int64_t sign_of(Linear form) {
  int rising = 0;
  for (int c = 0; c < form.choices.count; c++) {
    const Choice *choice = &form.choices.items[c];
    int64_t first = choice->values[0], last = choice->values[choice->count - 1];
    rising += (last > first) - (last < first);
  }
  return rising < 0 ? -1 : 1;
}

// The choice without its impossible literals, times `sign`, less its least value.
static Choice from_zero(Arena *arena, const Choice *choice, int64_t sign, int64_t *least) {
  Lit *lits = NEW_ARRAY(arena, Lit, choice->count);
  int64_t *values = NEW_ARRAY(arena, int64_t, choice->count), greatest = INT64_MIN;
  int count = 0;
  *least = INT64_MAX;
  for (int i = 0; i < choice->count; i++)
    if (choice->lits[i] != LIT_FALSE) {
      lits[count] = choice->lits[i];
      values[count] = sign * choice->values[i];
      *least = values[count] < *least ? values[count] : *least;
      greatest = values[count] > greatest ? values[count] : greatest;
      count++;
    }
  *least = count ? *least : 0;
  for (int i = 0; i < count; i++)
    values[i] -= *least;
  return (Choice){greatest > *least ? count : 0, lits, values};
}

Total formula_total(Formula *formula, Linear form) {
  Arena *arena = formula->arena;
  int64_t sign = sign_of(form), offset = form.constant, divisor = 0, least;
  Linear plain = {0};
  for (int c = 0; c < form.choices.count; c++) {
    Choice choice = from_zero(arena, &form.choices.items[c], sign, &least);
    offset += sign * least;
    for (int i = 0; i < choice.count && divisor != 1; i++)
      divisor = int_gcd(divisor, choice.values[i]);
    if (choice.count)
      PUSH(arena, plain.choices, choice);
  }
  for (int c = 0; c < plain.choices.count && divisor > 1; c++)
    for (int i = 0; i < plain.choices.items[c].count; i++)
      ((int64_t *)plain.choices.items[c].values)[i] /= divisor;
  Sum sum = sum_from_choices(arena, plain);
  int number = keys_add(&formula->sum_keys, sum_key(arena, &sum));
  if (number == formula->sums.count) {
    PUSH(arena, formula->sums, sum);
    formula->size += sum.choices.starts[sum.choices.count];
  }
  return (Total){number, offset, sign * (divisor ? divisor : 1)};
}

// Where the first step up from 0 reaches the bound, or the first step down misses it, it is plain
// logic. NO_LIT otherwise.
static Lit as_logic(Formula *formula, const Sum *sum, int64_t bound) {
  bool any_reaches = true, any_misses = true;
  for (int c = 0; c < sum->choices.count && (any_reaches || any_misses); c++) {
    int64_t top = sum->weights[sum->choices.starts[c + 1] - 1];
    for (int i = sum->choices.starts[c]; i < sum->choices.starts[c + 1]; i++) {
      any_reaches &= sum->weights[i] == 0 || sum->weights[i] >= bound || sum->choices.count == 1;
      any_misses &= sum->weights[i] == top || sum->most - top + sum->weights[i] < bound;
    }
  }
  if (!any_reaches && !any_misses)
    return NO_LIT;
  Lits lits = {0};
  for (int c = 0; c < sum->choices.count; c++) {
    int64_t top = sum->weights[sum->choices.starts[c + 1] - 1];
    for (int i = sum->choices.starts[c]; i < sum->choices.starts[c + 1]; i++)
      if (any_reaches ? sum->weights[i] >= bound : sum->weights[i] < top)
        PUSH(formula->arena, lits, sum->choices.items[i]);
  }
  return any_reaches ? formula_any(formula, lits) : lit_not(formula_any(formula, lits));
}

Lit formula_at_least(Formula *formula, int sum, int64_t bound) {
  const Sum *summed = &formula->sums.items[sum];
  if (bound <= 0 || bound > summed->most)
    return bound <= 0 ? LIT_TRUE : LIT_FALSE;
  Lit logic = as_logic(formula, summed, bound);
  return logic != NO_LIT
             ? logic
             : formula_intern_gate(formula,
                                   (LogicGate){.kind = GATE_AT_LEAST, .of = sum, .bound = bound});
}

Lit formula_total_at_least(Formula *formula, Total total, int64_t bound) {
  int64_t span = formula->sums.items[total.sum].most * total.scale;
  int64_t least = total.offset + (span < 0 ? span : 0), most = total.offset + (span > 0 ? span : 0);
  if (bound <= least || bound > most)
    return bound <= least ? LIT_TRUE : LIT_FALSE;
  if (total.scale > 0)
    return formula_at_least(formula, total.sum, (bound - total.offset - 1) / total.scale + 1);
  return lit_not(formula_at_least(formula, total.sum, (total.offset - bound) / -total.scale + 1));
}
