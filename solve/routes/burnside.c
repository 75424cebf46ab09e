// Counts classes of tours without meeting each class, by Burnside's lemma: their number is the
// mean, over the symmetries, of the tours that each leaves as they are. The identity leaves all,
// and those are counted by frontier. Any other leaves few, and those are searched for.
#include "runtime/route/tours.h"
#include "solve/routes/plan.h"

bool burnside_suits(const RoutePlan *plan) {
  const Reduction *reduction = &plan->reduction;
  return reduction->picks_least && reduction->needs_no_keys && reduction->images.reverses &&
         reduction->maps.count && plan->search->question->want == WANT_COUNT &&
         tours_suit(&plan->courses->demands);
}

// Each tour is counted in both directions.
static bool count_kept_tours(RoutePlan *plan, Permutations maps, Tallies *rows,
                             uint64_t most_work) {
  bool finished =
      engines_suit(plan, ENGINE_FRONTIER) && engines_run_one(plan, ENGINE_FRONTIER, most_work);
  accept_collect(plan, rows);
  for (int i = 0; finished && i < maps.count; i++) {
    int moved = permutation_first_moved(maps.items[i], plan->courses->demands.graph->cell_count);
    plan->kept_by = moved < 0 ? NULL : maps.items[i];
    finished = engines_run_one(plan, plan->kept_by ? ENGINE_EDGES : ENGINE_FRONTIER, most_work);
    accept_collect(plan, rows);
  }
  plan->kept_by = NULL;
  return finished;
}

bool burnside_count(RoutePlan *plan, uint64_t most_work) {
  Reduction by_images = plan->reduction;
  Tallies rows = {.budget = plan->search->budget};
  plan->reduction =
      (Reduction){.needs_no_keys = true, .multiple = 2 * ((uint64_t)by_images.maps.count + 1)};
  if (!count_kept_tours(plan, by_images.maps, &rows, most_work)) {
    plan->reduction = by_images;
    tallies_free(&rows);
    return false;
  }
  tallies_free(&plan->census);
  plan->census = rows;
  collector_name_engine(plan->search, ENGINE_FRONTIER);
  search_explain(
      plan->search,
      "the classes follow by Burnside's lemma from the tours that each of %d symmetries keeps",
      by_images.maps.count + 1);
  return true;
}
