#include "compiler/middle/model/limits.h"

#include "compiler/middle/term/rewrite.h"

typedef enum { HOPELESS, IRRELEVANT } Test;

static Term *narrowed(Terms *terms, Term *term, Term *length, int64_t low, int64_t high) {
  return rewrite_one(terms, term, length, term_slot(terms, (int)length->value, low, high));
}

static bool passes(Terms *terms, Term *condition, Term *length, Test test, int64_t at) {
  Term *rest = narrowed(terms, condition, length, at, length->high);
  TermList slots = rewrite_slots_of(terms, rest);
  for (int i = 0; i < slots.count; i++)
    if (slots.items[i]->value == length->value)
      return false;
  return test == IRRELEVANT || term_is_false(rest);
}

// The top of the range is left out, where the length would be a constant and pass for that reason.
static int64_t first_passing(Terms *terms, Term *condition, Term *length, Test test) {
  int64_t low = 0, high = length->high / 2;
  if (!passes(terms, condition, length, test, high))
    return -1;
  while (low < high) {
    int64_t middle = low + (high - low) / 2;
    if (passes(terms, condition, length, test, middle))
      high = middle;
    else
      low = middle + 1;
  }
  return high;
}

int64_t limits_first_hopeless(Terms *terms, Term *condition, Term *length) {
  return first_passing(terms, condition, length, HOPELESS);
}

int64_t limits_first_irrelevant(Terms *terms, Term *condition, Term *length) {
  return first_passing(terms, condition, length, IRRELEVANT);
}

int64_t limits_best_beyond(const Model *model, bool far) {
  Term *aim = model->aims.count ? model->aims.items[0].whole : NULL;
  int64_t best = aim ? INT64_MAX : INT64_MIN;
  for (int i = 0; aim && i < model->horizons.count; i++) {
    Horizon horizon = model->horizons.items[i];
    int64_t low = narrowed(model->terms, aim, horizon.length,
                           far ? horizon.length->high / 2 : horizon.limit + 1, horizon.length->high)
                      ->low;
    best = low < best ? low : best;
  }
  return best;
}
