// Propagates the bounds of a sum.
#include "runtime/formula/propagator.h"

typedef struct {
  int64_t low, high;
} Interval;

// Moves each choice's ends past what is false, and adds them up. While nothing is undone they only
// move inwards, so they are taken up where they were left. Returns false if some choice has none.
static bool find_range(Propagator *propagator, int number, Interval *range, int64_t *widest) {
  const BoundedSum *bounded = &propagator->circuit->sums[number];
  const int8_t *values = propagator->values;
  const int64_t *weights = bounded->sum.weights;
  Rows choices = bounded->sum.choices;
  Ends *ends = propagator->ends + bounded->first_choice;
  bool is_stale = propagator->seen_at[number] != propagator->undoings;
  int64_t low = 0, high = 0, width = 0, steps = 0;
  propagator->seen_at[number] = propagator->undoings;
  for (int c = 0; c < choices.count; c++) {
    Ends end = is_stale ? (Ends){choices.starts[c], choices.starts[c + 1] - 1} : ends[c];
    steps += end.last - end.first;
    while (end.first <= end.last && values[choices.items[end.first]] < 0)
      end.first++;
    while (end.last > end.first && values[choices.items[end.last]] < 0)
      end.last--;
    if (end.first > end.last)
      return false;
    steps -= end.last - end.first;
    ends[c] = end;
    low += weights[end.first];
    high += weights[end.last];
    width = weights[end.last] - weights[end.first] > width ? weights[end.last] - weights[end.first]
                                                           : width;
  }
  propagator->traversal->work +=
      (uint64_t)(20 + 6 * choices.count + steps + 3 * bounded->threshold_count);
  *range = (Interval){low, high};
  *widest = width;
  return true;
}

// Decides the thresholds that the range decides, and narrows `allowed` by those that are decided.
static bool heed_thresholds(Propagator *propagator, const BoundedSum *bounded, Interval range,
                            Interval *allowed) {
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
static bool trim_choices(Propagator *propagator, const BoundedSum *bounded, int64_t rise,
                         int64_t fall) {
  const Sum *sum = &bounded->sum;
  const Lit *lits = sum->choices.items;
  for (int c = 0; c < sum->choices.count; c++) {
    Ends ends = propagator->ends[bounded->first_choice + c];
    int64_t least = sum->weights[ends.first], most = sum->weights[ends.last];
    for (int i = ends.last; sum->weights[i] - least > rise; i--)
      if (!propagator_set(propagator, lit_not(lits[i])))
        return false;
    for (int i = ends.first; most - sum->weights[i] > fall; i++)
      if (!propagator_set(propagator, lit_not(lits[i])))
        return false;
  }
  return true;
}

bool propagate_sum(Propagator *propagator, int number) {
  const BoundedSum *bounded = &propagator->circuit->sums[number];
  Interval range, allowed = number == propagator->limited
                                ? (Interval){propagator->least, propagator->most}
                                : (Interval){0, bounded->sum.most};
  int64_t widest;
  if (!find_range(propagator, number, &range, &widest) ||
      !heed_thresholds(propagator, bounded, range, &allowed))
    return false;
  int64_t rise = allowed.high - range.low, fall = range.high - allowed.low;
  return (widest <= rise && widest <= fall) || trim_choices(propagator, bounded, rise, fall);
}
