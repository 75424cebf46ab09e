// The route form: a graph for each route of a puzzle, and what the rules demand of a route in it.
//
// It is built anew for each round of a search, within the limit on the objective and a cap on the
// moves of any route that nothing else bounds.
#ifndef PZ_ROUTE_FORM_H
#define PZ_ROUTE_FORM_H

#include "compiler/forms/route/domain.h"

typedef struct {
  Puzzle *puzzle;
  const Summary *summary;
  int route_count;
  bool has_arrangement;
  RouteDomain *domains;
  Extents extents;
  int64_t *fewest_moves; // by route, where a search has shown it

  Arena round;    // for what lasts one round
  int cell_count; // of all the domains
  bool is_built;  // they all have their demands
} RouteForm;

// Which of the answers within the limit a round can find.
typedef enum {
  COVERS_NOTHING,     // there are none
  COVERS_NOTHING_YET, // there are none within the cap
  COVERS_SOME,
  COVERS_ALL,
} Coverage;

RouteForm route_form_new(const Summary *summary);
void route_form_free(RouteForm *form);

// Frees what the last round made.
void route_form_begin_round(RouteForm *form);

// Once every domain is built: ties them together, and tries to rule each out with no search.
// `proof` is set if some route cannot exist at any length.
typedef struct {
  bool by_reach, by_colours;
} Refutations;
Coverage route_form_complete(RouteForm *form, Refutations refutations, const char **proof);

// Whether nothing bounds the length of some route.
bool route_form_is_unbounded(const RouteForm *form);

// endless.c: whether there are certainly infinitely many answers.
bool route_form_is_endless(const RouteForm *form);

static inline bool route_form_is_lone(const RouteForm *form) {
  return form->route_count == 1 && !form->has_arrangement;
}

#endif
