// The rules of a route puzzle, sorted by what can be done with them.
//
// A rule about one feature of one route is a fact, which becomes a demand on the
// engines. The rest are left to the kernel or the evaluator.
#ifndef PZ_SUMMARY_H
#define PZ_SUMMARY_H

#include "compiler/forms/route/gauges.h"
#include "compiler/middle/stage/routes/features.h"

// Two cells that may not both be visited.
typedef struct {
  const Feature *a, *b;
} Rivalry;

// One pair of a Spacing, with cells as the route's board numbers them.
typedef struct {
  int earlier, later, lag;
  bool spares_ends;
} SpacedPair;

typedef struct {
  const Feature *moves, *steps, *repeats;
  Features features; // all that are read
  bool reads_crossings, reads_places;
  bool distinct_edges;
  Values must_visit, must_use, barred_cells, barred_edges;
  LIST(SpacedPair) spaced;
} RouteSummary;

typedef struct {
  Model *model;
  FeatureView *view;
  RouteSummary *routes;
  Term **facts;     // by feature
  TermList coupled; // rules that read a count and something else
  LIST(Rivalry) rivalries;
  Gauges gauges;
  bool unrolls, has_spacings;
  bool is_hopeless; // some rule is false

  Stmts rest;             // the parts of rules that are not wholly facts
  bool rest_needs_kernel; // not if it reads only the ends of a spaced path, which masks finish
                          // sooner
  unsigned reading;       // of those and of an objective that reads more than figures

  // The first objective, to be minimised, if it reads only counts or only a gauge.
  Term *aim;
  const Feature *aim_count; // if it reads just one
  GaugeForm aim_gauge;
  Term *count_by; // if it reads only the moves of a lone route
  bool counts_by_truth;
} Summary;

// NULL with the budget stopped. Unless it `unrolls`, every rule is among the rest, and the only
// facts are those that bound a count.
Summary *summary_new(Puzzle *puzzle, bool reads_spacings, bool unrolls);

// The value of a term that reads only this feature, whose terms have these values.
int64_t summary_evaluate(const Summary *summary, Term *term, const Feature *feature,
                         const int64_t *values);

// Whether the objective is a sum over the cells or the edges of a route.
static inline bool summary_aims_at_sum(const Summary *summary) {
  return summary->aim_gauge.gauge && summary->aim_gauge.gauge->over != OP_LENGTH;
}

#endif
