#include "compiler/forms/route/extents.h"

#include <math.h>

#include "compiler/middle/model/terrain.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_ROUNDS = 6 };

static Term *narrowed(Terms *terms, const Feature *count, Extent extent) {
  return extent.low == extent.high
             ? term_const(terms, extent.low)
             : term_slot(terms, (int)count->terms[0]->value, extent.low, extent.high);
}

// `count` may be NULL.
Term *extents_assume(const Extents *extents, Term *condition, const Feature *count, Extent extent) {
  const Summary *summary = extents->summary;
  Terms *terms = summary->model->terms;
  TermList slots = rewrite_slots_of(terms, condition);
  Rewrite rewrite = rewrite_begin(terms);
  for (int i = 0; i < slots.count; i++) {
    const Feature *feature = features_of_slot(summary->view, slots.items[i]);
    if (feature && feature_is_count(feature))
      rewrite_set(
          &rewrite, slots.items[i],
          narrowed(terms, feature, feature == count ? extent : extents->counts[feature->id]));
  }
  return rewrite_term(&rewrite, condition);
}

Term *extents_apply(const Extents *extents, Term *term) {
  return extents_assume(extents, term, NULL, (Extent){0});
}

Term *extents_rule_of(const Extents *extents, const Feature *count) {
  const Summary *summary = extents->summary;
  Term *fact = summary->facts[count->id];
  return count == summary->aim_count ? term_and(summary->model->terms, fact, extents->within_limit)
                                     : fact;
}

// Cuts from each end the most that is certainly false. The extent may be left empty.
static void shave(Extents *extents, const Feature *count, Term *condition) {
  Extent *extent = &extents->counts[count->id];
  for (int64_t least = extent->low - 1; least < extent->high;) {
    int64_t middle = least + (extent->high - least) / 2;
    if (term_is_false(
            extents_assume(extents, condition, count, (Extent){middle + 1, extent->high})))
      extent->high = middle;
    else
      least = middle + 1;
  }
  for (int64_t most = extent->high; extent->low < most;) {
    int64_t middle = extent->low + (most - extent->low) / 2;
    if (term_is_false(extents_assume(extents, condition, count, (Extent){extent->low, middle})))
      extent->low = middle + 1;
    else
      most = middle;
  }
}

static void raise(Extent *extent, int64_t low) {
  extent->low = low > extent->low ? low : extent->low;
}

static void lower(Extent *extent, int64_t high) {
  extent->high = high < extent->high ? high : extent->high;
}

// A step is at least 1 long, and must get the route to its end and to each cell that it must visit.
static void bound_by_geometry(Extents *extents, const RouteSummary *route, Extent *steps) {
  const RouteSpec *spec = route->moves->route;
  const Lattice *lattice = &extents->lattices[spec->id];
  Value start = terrain_start(spec), end = terrain_end(spec);
  for (int i = 0; i < extents->summary->gauges.count; i++) {
    const Gauge *gauge = extents->summary->gauges.items[i];
    if (gauge->route == spec && gauge->over == OP_LENGTH &&
        extents->gauges[i].high < (double)GREATEST_COUNT)
      lower(steps, (int64_t)floor(fmax(extents->gauges[i].high, -1)));
  }
  if (!lattice->is_known || !value_defined(start))
    return;
  for (int i = -1; i < route->must_visit.count; i++) {
    Value cell = i < 0 ? end : route->must_visit.items[i];
    if (value_defined(cell))
      raise(steps, lattice_joins(lattice, start, cell) ? lattice_fewest_steps(lattice, start, cell)
                                                       : INT64_MAX);
  }
  if (value_defined(end))
    lower(steps, lattice_most_steps(lattice, start, end));
}

static void bound_by_declaration(Extents *extents, const RouteSummary *route) {
  const RouteSpec *spec = route->moves->route;
  Extent *moves = &extents->counts[route->moves->id], *steps = &extents->counts[route->steps->id];
  Extent *repeats = &extents->counts[route->repeats->id];
  int64_t cells = board_is_finite(spec->board) ? items_count(spec->board->cells) : GREATEST_COUNT;
  lower(repeats, spec->repeats_cells ? INT64_MAX : 0);
  raise(steps,
        (spec->covers_board ? cells : route->must_visit.count) - 1 + spec->closed + repeats->low);
  raise(steps, spec->closed ? 3 - spec->repeats_cells : 0);
  raise(steps, moves->low);
  raise(moves, spec->closed ? 2 : steps->low > 0);
  lower(steps, cells < GREATEST_COUNT ? cells - 1 + spec->closed + repeats->high : INT64_MAX);
  lower(moves, steps->high);
}

static bool are_empty(const Extents *extents) {
  for (int i = 0; i < extents->summary->view->features.count; i++)
    if (extents->counts[i].low > extents->counts[i].high)
      return true;
  return false;
}

static void apply_limit(Extents *extents, Value limit) {
  const Summary *summary = extents->summary;
  Terms *terms = summary->model->terms;
  extents->within_limit = summary->aim && value_defined(limit)
                              ? term_at_most(terms, summary->aim, term_const(terms, limit.number))
                              : terms->one;
  for (int i = 0; i < summary->gauges.count; i++)
    extents->gauges[i] = summary->gauges.items[i]->allowed;
  GaugeForm excess = summary->aim_gauge;
  if (excess.gauge && value_defined(limit)) {
    excess.offset -= value_to_real(limit);
    gauge_keep_at_most_zero(&extents->gauges[excess.gauge->id], excess);
  }
}

bool extents_find(Extents *extents, Value limit, const int64_t *fewest_moves) {
  const Summary *summary = extents->summary;
  Terms *terms = summary->model->terms;
  Features features = summary->view->features;
  int route_count = summary->model->puzzle->routes.count;
  apply_limit(extents, limit);
  for (int i = 0; i < features.count; i++)
    extents->counts[i] = (Extent){0, GREATEST_COUNT - 1};
  for (int i = 0; i < route_count; i++) {
    extents->counts[summary->routes[i].moves->id].low = fewest_moves[i];
    bound_by_geometry(extents, &summary->routes[i], &extents->counts[summary->routes[i].steps->id]);
  }
  Term *coupled = term_and(terms, term_all(terms, summary->coupled), extents->within_limit);
  for (int round = 0; round < (summary->coupled.count || route_count > 1 ? MOST_ROUNDS : 3);
       round++) {
    for (int i = 0; i < features.count && round > 0; i++) {
      Term *condition = feature_is_count(features.items[i])
                            ? term_and(terms, summary->facts[i], coupled)
                            : terms->one;
      if (!term_is_true(condition) && !are_empty(extents))
        shave(extents, features.items[i], condition);
    }
    for (int i = 0; i < route_count && !are_empty(extents); i++)
      bound_by_declaration(extents, &summary->routes[i]);
    for (int i = 0; i < features.count && round == 0; i++)
      extents->implied[i] = extents->counts[i].low;
  }
  return !summary->is_hopeless && !are_empty(extents);
}
