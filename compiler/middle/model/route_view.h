// How a model holds its routes. The stager and the codec leave all that concerns a route to the
// view; stage/routes/ has the views themselves, each with one of these as its first member.
#ifndef PZ_ROUTE_VIEW_H
#define PZ_ROUTE_VIEW_H

#include "compiler/middle/model/model.h"

struct Staged;
struct Stager;

typedef struct RouteView {
  // Comes after the slots of the arrangement, and adds the rules that the declarations make.
  void (*add_slots)(Model *model);

  // An attribute of a route. `operand` is the set of `enters`.
  const struct Staged *(*read)(struct Stager *stager, Op op, const RouteSpec *spec,
                               const struct Staged *operand);

  // Stages a whole expression, such as `c in r.stops`, for a view that could not stage the list in
  // it. Returns false to have it staged as usual. May be NULL.
  bool (*read_node)(struct Stager *stager, const Node *node, const struct Staged **result);

  Route (*decode)(const Model *model, Arena *arena, const RouteSpec *spec, const uint64_t *state);
} RouteView;

#endif
