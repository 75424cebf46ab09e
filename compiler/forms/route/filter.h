// The rules that are no demands, as a kernel that tests them on routes in the making.
#ifndef PZ_ROUTE_FILTER_H
#define PZ_ROUTE_FILTER_H

#include "compiler/forms/route/form.h"
#include "compiler/middle/stage/routes/steps.h"
#include "runtime/machine/machine.h"
#include "runtime/route/job.h"

// Start it as all zeros.
typedef struct {
  Model *model; // NULL if there is no kernel, and so is `view`
  const StepView *view;
  bool is_exact;  // it tests all of those rules
  bool has_limit; // and the limit on the objective
  int64_t least_aim;
  int terrains_made;            // when it was staged
  const RouteSlots *staged_for; // rules that need no test at these lengths may need one at others
} Filter;

// Whether there is anything that it could test before a route is whole.
bool filter_is_useful(const RouteForm *form);

// False if it was never staged, or the domains have outgrown it.
bool filter_is_current(const Filter *filter, const RouteForm *form);

// With `always`, there is a model even if it has nothing to test. Returns false with the budget
// stopped.
bool filter_stage(Filter *filter, const RouteForm *form, bool reads_steps, bool always);

// What one search has chosen so far, as the kernel sees it.
typedef struct {
  const Filter *filter;
  Machine *machine;
  uint64_t *words, *scratch;
  int64_t *tried; // by slot of the arrangement
  int slot;       // that is to change next; -1 after the last arrangement
  int64_t limit;
} FilterState;

FilterState filter_state_new(Pool *pool, const Filter *filter, Machine *machine);

// On the first objective, as minimised; it may be undefined.
void filter_set_limit(FilterState *state, Value limit);

// Goes on to the next arrangement that may do, and returns whether there is one. A puzzle with no
// arrangement has one, which is empty.
bool filter_next_arrangement(FilterState *state, RouteJob *job);

// One route's part of a state.
typedef struct {
  FilterState *state;
  RouteJob *job;
  int index;
  const RouteSlots *slots; // once it is attached
} RouteFilter;

// Makes the job's trace refuse the steps that break a rule.
void filter_attach(RouteFilter *route);

// Whether the rules may hold now that the route has ended.
bool filter_admits_end(RouteFilter *route);

#endif
