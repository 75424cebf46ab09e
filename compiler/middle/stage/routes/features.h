// The summary view: a route as a few features, each a slot of its own.
//
// No engine searches these slots. Staging a rule over them brings any spelling of it to
// one form, such as `moves < 15` or `visits[d4]`, which the planner can recognise.
// What needs the route step by step is stuck here.
#ifndef PZ_FEATURES_H
#define PZ_FEATURES_H

#include "compiler/middle/stage/staged.h"

// A count that reaches half of this is taken to have no bound.
static const int64_t GREATEST_COUNT = (int64_t)1 << 40;

typedef enum {
  FEATURE_MOVES,
  FEATURE_STEPS, // of a rider; a leaper's are its moves
  FEATURE_REPEATS,
  FEATURE_CROSSINGS,
  FEATURE_STAYS,  // in the set `key`; it is the last of the counts
  FEATURE_VISITS, // the cell `key`
  FEATURE_USES,   // the edge `key`
  FEATURE_DISTINCT_EDGES,
  FEATURE_STOP,  // number `key`, of a rider
  FEATURE_TRACK, // likewise; -1 is the last
} FeatureKind;

typedef struct {
  const RouteSpec *route;
  FeatureKind kind;
  Value key;
  int id;
  Term *terms[3]; // a cell is one term, its number on the board, or its coordinates less INT32_MIN
} Feature;

typedef LIST(const Feature *) Features;

typedef struct {
  RouteView view;
  Features features;
  Interner names;
  int first_slot;
  Features by_slot; // from `first_slot` on
  bool reads_places_by_cell;
} FeatureView;

FeatureView *features_view(Arena *arena);

// Finds or adds one.
const Feature *features_get(Model *model, const RouteSpec *route, FeatureKind kind, Value key);

// NULL for a slot of the arrangement.
const Feature *features_of_slot(const FeatureView *view, const Term *slot);

static inline bool feature_is_count(const Feature *feature) {
  return feature->kind <= FEATURE_STAYS;
}

// The comprehension, with its first loop over a route's set of cells in place of its track; NULL if
// it is no such loop. With `counts`, each cell must come as often as it did.
Node *features_loop_by_cell(Stager *stager, const Node *each, bool counts);

// The same for a comprehension whose first loop is over all the places of a path, and which reads
// only the cell at each.
Node *features_places_by_cell(Stager *stager, const Node *each, bool counts);

// The route of an attribute, if that is constant; else NULL.
const RouteSpec *stage_route_of(Stager *stager, const Node *attribute);

#endif
