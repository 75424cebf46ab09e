// What adds up along a route, step by step: its length, or a sum over its cells or its edges.
//
// Bounds on a gauge are read off the tree, since reals are not staged. They only prune: the kernel
// or the evaluator has the last word.
#ifndef PZ_GAUGES_H
#define PZ_GAUGES_H

#include "compiler/middle/stage/staged.h"

typedef struct {
  double low, high;
} Interval;

typedef struct {
  int id;
  const RouteSpec *route;
  Op over;          // OP_LENGTH, OP_CELLS_OF, OP_TRACK or OP_EDGES
  const Node *node; // its expression
  Interval allowed; // a little wider than the rules have it
} Gauge;

typedef LIST(Gauge *) Gauges;

// slope * gauge + offset; a constant has no gauge.
typedef struct {
  Gauge *gauge;
  double slope, offset;
} GaugeForm;

// Returns false if the expression is no such form. A new gauge is added to the list.
bool gauge_form_of(Stager *stager, Gauges *gauges, const Node *node, GaugeForm *form);

// Narrows an interval to the values of the gauge for which the form is at most 0.
void gauge_keep_at_most_zero(Interval *interval, GaugeForm form);

// A limit that no rounding can take a gauge past.
double gauge_loosened(double limit);

// Narrows the gauge that a comparison is about, if it is about one.
void gauges_note_rule(Stager *stager, Gauges *gauges, const Node *rule);

#endif
