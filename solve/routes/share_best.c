// Shares branch and bound out among workers.
//
// Each worker lowers the limit in its own way, and would then meet other prefixes than the rest.
// So the prefixes are listed first, under one limit, and each is searched by itself.
#include "solve/routes/plan.h"
#include "solve/split/split.h"

enum { ENOUGH_PREFIXES = 512, DEEPEST_PREFIX = 64 };

typedef struct {
  Prefixes lister;
  RoutePlan *plan;
  int depth;
  LIST(int) choices; // for each prefix: its start and its arcs
} Listing;

// An answer above the depth is taken at once.
static bool list_prefix(Prefixes *lister) {
  Listing *listing = (Listing *)lister;
  const Trace *trace = &listing->plan->runners->trace;
  for (int i = 0; trace->steps == listing->depth && i <= trace->steps; i++)
    PUSH(&listing->plan->round, listing->choices, i ? trace->marks[i].arc : trace->marks[0].cell);
  return trace->steps < listing->depth;
}

static int count_prefixes(const Listing *listing) {
  return listing->choices.count / (listing->depth + 1);
}

static void list_prefixes(Listing *listing) {
  RoutePlan *plan = listing->plan;
  plan->prefixes = &listing->lister;
  do {
    listing->choices.count = 0;
    plan->prefix_depth = ++listing->depth;
    engines_run_one(plan, ENGINE_STEPS, NO_CAP);
  } while (listing->choices.count && count_prefixes(listing) < ENOUGH_PREFIXES &&
           listing->depth < DEEPEST_PREFIX && !plan->has_enough && !plan->search->budget->stop);
  plan->prefixes = NULL;
}

static void run(void *context, Prefixes *prefixes) {
  Listing *listing = context;
  RoutePlan *plan = listing->plan;
  for (int i = 0; i < count_prefixes(listing) && !plan->search->budget->stop; i++) {
    plan->only_prefix = listing->choices.items + (size_t)i * (size_t)(listing->depth + 1);
    if (prefixes_claim(prefixes) && !plan->has_enough)
      engines_run_one(plan, ENGINE_STEPS, NO_CAP);
  }
  plan->only_prefix = NULL;
}

static void collect_nothing(void *context, Tallies *rows) {
  (void)context;
  (void)rows;
}

bool share_best_suits(const RoutePlan *plan) {
  const Search *search = plan->search;
  return split_is_wanted(search) && search->question->want == WANT_ONE && plan->route_count == 1 &&
         !plan->has_arrangement && plan->most_work == NO_CAP &&
         search->options->engine == ENGINE_ANY && !engines_prefer_lines(plan);
}

void share_best(RoutePlan *plan) {
  Search *search = plan->search;
  Listing listing = {.lister = {list_prefix}, .plan = plan};
  list_prefixes(&listing);
  const char *name = text_format(search->arena, "the best route from depth %d", listing.depth);
  Tallies rows = {.budget = search->budget};
  if (!search->budget->stop)
    split_prefixes(search, (PrefixSearch){name, &listing, run, collect_nothing}, &rows);
  tallies_free(&rows);
  plan->best = collector_result(search)->best;
  plan->prefix_depth = 0;
}
