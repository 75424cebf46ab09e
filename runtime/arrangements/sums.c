// Propagates the bounds of a sum.
#include "runtime/arrangements/propagator.h"

typedef struct {
  int64_t low, high;
} Range;

// The first and last literals of a choice that can still hold. Returns false if none can.
static inline bool choice_ends(const int8_t *values, Rows choices, int choice, int *first,
                               int *last) {
  int low = choices.starts[choice], high = choices.starts[choice + 1] - 1;
  while (low <= high && values[choices.items[low]] < 0)
    low++;
  while (high > low && values[choices.items[high]] < 0)
    high--;
  *first = low;
  *last = high;
  return low <= high;
}

// Decides the thresholds that the range decides, and narrows `allowed` by those that are decided.
static bool heed_thresholds(Propagator *propagator, const BoundedSum *bounded, Range range,
                            Range *allowed) {
  for (int i = 0; i < bounded->threshold_count; i++) {
    Threshold threshold = bounded->thresholds[i];
    int8_t value = propagator->values[threshold.lit];
    if (value > 0 && threshold.bound > allowed->low)
      allowed->low = threshold.bound;
    if (value < 0 && threshold.bound <= allowed->high)
      allowed->high = threshold.bound - 1;
  }
  int64_t low = range.low > allowed->low ? range.low : allowed->low,
          high = range.high < allowed->high ? range.high : allowed->high;
  for (int i = 0; i < bounded->threshold_count && low <= high; i++) {
    Threshold threshold = bounded->thresholds[i];
    if (threshold.bound <= low || threshold.bound > high)
      propagator_set(propagator, threshold.bound <= low ? threshold.lit : lit_not(threshold.lit));
  }
  return low <= high;
}

// A choice may rise from its least weight by `rise` at most, and fall from its greatest by `fall`.
static bool trim_choices(Propagator *propagator, const Sum *sum, int64_t rise, int64_t fall) {
  const Lit *lits = sum->choices.items;
  for (int c = 0, first, last; c < sum->choices.count; c++) {
    if (!choice_ends(propagator->values, sum->choices, c, &first, &last))
      return false;
    int64_t least = sum->weights[first], most = sum->weights[last];
    for (int i = last; i >= first && sum->weights[i] - least > rise; i--)
      if (!propagator_set(propagator, lit_not(lits[i])))
        return false;
    for (int i = first; i <= last && most - sum->weights[i] > fall; i++)
      if (!propagator_set(propagator, lit_not(lits[i])))
        return false;
  }
  return true;
}

bool propagate_sum(Propagator *propagator, int number) {
  const BoundedSum *bounded = &propagator->circuit->sums[number];
  const Sum *sum = &bounded->sum;
  Range range = {0, 0}, allowed = {0, sum->most};
  int64_t widest = 0;
  for (int c = 0, first, last; c < sum->choices.count; c++) {
    if (!choice_ends(propagator->values, sum->choices, c, &first, &last))
      return false;
    range.low += sum->weights[first];
    range.high += sum->weights[last];
    int64_t width = sum->weights[last] - sum->weights[first];
    widest = width > widest ? width : widest;
  }
  propagator->hunt->work +=
      10 + 2 * (uint64_t)(sum->choices.starts[sum->choices.count] + bounded->threshold_count);
  if (number == propagator->limited)
    allowed = (Range){propagator->least, propagator->most};
  if (!heed_thresholds(propagator, bounded, range, &allowed))
    return false;
  int64_t rise = allowed.high - range.low, fall = range.high - allowed.low;
  return (widest <= rise && widest <= fall) || trim_choices(propagator, sum, rise, fall);
}
