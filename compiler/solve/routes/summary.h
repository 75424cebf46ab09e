// The rules of a route puzzle, sorted by what can be done with them.
//
// A rule about one feature of one route is a fact, which becomes a demand on the
// engines. The rest are left to the kernel or the evaluator.
#ifndef PZ_SUMMARY_H
#define PZ_SUMMARY_H

#include "compiler/stage/routes/features.h"

// Two cells that may not both be visited.
typedef struct {
  const Feature *a, *b;
} Rivalry;

// slope * route.length + offset; a constant has no route.
typedef struct {
  const RouteSpec *route;
  double slope, offset;
} LengthForm;

typedef struct {
  double low, high;
} LengthRange;

typedef struct {
  const Feature *moves, *steps, *repeats;
  Features features;  // all that are read
  LengthRange length; // a little wider than the rules have it
  bool reads_length, reads_crossings, reads_places;
  bool distinct_edges;
  Values must_visit, must_use, barred_cells, barred_edges;
} RouteSummary;

typedef struct {
  Model *model;
  FeatureView *view;
  RouteSummary *routes;
  Term **facts;     // by feature
  TermList coupled; // rules that read a count and something else
  LIST(Rivalry) rivalries;
  bool is_hopeless; // some rule is false

  Stmts rest;       // the parts of rules that are not wholly facts
  unsigned reading; // of those and of an objective that reads more than figures

  // The first objective, to be minimised, if it reads only counts or only a length.
  Term *aim;
  const Feature *aim_count; // if it reads just one
  LengthForm aim_length;
  Term *count_by; // if it reads only the moves of a lone route
  bool counts_by_truth;
} Summary;

// NULL with the budget stopped.
Summary *summary_new(Puzzle *puzzle);

// The value of a term that reads only this feature, whose terms have these values.
int64_t summary_evaluate(const Summary *summary, Term *term, const Feature *feature,
                         const int64_t *values);

// length.c: false if the expression is no such form.
bool length_form_of(Stager *stager, const Node *node, LengthForm *form);

// Narrows a range to the lengths for which the form is at most 0.
void length_keep_at_most_zero(LengthRange *range, LengthForm form);

// A limit that no rounding can take a length past.
double length_loosened(double limit);

// Narrows the length of the route that a comparison is about, if it is about one.
void length_note_rule(Stager *stager, const Node *rule, RouteSummary *routes);

#endif
