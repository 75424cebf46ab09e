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

typedef struct {
  Value limit;   // on the first objective, as minimised; may be undefined
  int64_t slack; // how many moves past its fewest a capped route may have
  bool deepens;  // a long walk is worth trying short first
  bool bounds_costs, tests_reach, tests_colours;
} RoundOrder;

// Frees the last round, and builds the next. `proof` is set if some route cannot exist at any
// length. With the budget stopped it covers nothing.
Coverage route_form_build(RouteForm *form, RoundOrder order, const char **proof);

// Builds only one domain, for the fewest moves that its route may have, and notes that number.
// Returns false if no answer fits, or the budget is stopped.
bool route_form_build_shortest(RouteForm *form, RoundOrder order, int index);

// The moves up to which this round has every route of a lone domain; -1 if there is no such number.
int64_t route_form_cap(const RouteForm *form);

// Whether nothing bounds the length of some route.
bool route_form_is_unbounded(const RouteForm *form);

// endless.c: whether there are certainly infinitely many answers.
bool route_form_is_endless(const RouteForm *form);

static inline bool route_form_is_lone(const RouteForm *form) {
  return form->route_count == 1 && !form->has_arrangement;
}

#endif
