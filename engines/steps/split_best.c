// Shares branch and bound out among workers.
//
// Each worker lowers the limit in its own way, and would then meet other prefixes than the rest.
// So the prefixes are listed first, under one limit, and each is searched by itself.
#include "engines/steps/steps.h"
#include "solve/split/split.h"

enum { ENOUGH_PREFIXES = 512, DEEPEST_PREFIX = 64 };

static const char SETTINGS[] = "the best route from depth ";

typedef struct {
  Prefixes lister;
  StepsEngine *steps;
  Arena *arena;
  int depth;
  LIST(int) choices; // for each prefix: its start and its arcs
} Listing;

// An answer above the depth is taken at once.
static bool list_prefix(Prefixes *lister) {
  Listing *listing = (Listing *)lister;
  const Trace *trace = &listing->steps->engine.runs->trace;
  for (int i = 0; trace->steps == listing->depth && i <= trace->steps; i++)
    PUSH(listing->arena, listing->choices, i ? trace->marks[i].arc : trace->marks[0].cell);
  return trace->steps < listing->depth;
}

static int count_prefixes(const Listing *listing) {
  return listing->choices.count / (listing->depth + 1);
}

static void list_prefixes(Listing *listing) {
  RouteEngine *engine = &listing->steps->engine;
  int64_t saved = split_saved_number(engine->engine.task, NULL, SETTINGS, 0);
  engine->prefixes = &listing->lister;
  do {
    listing->choices.count = 0;
    engine->prefix_depth = ++listing->depth;
  } while (route_split_rerun(engine) == OUTCOME_DONE && !engine->has_enough &&
           listing->choices.count &&
           (saved ? listing->depth < saved
                  : count_prefixes(listing) < ENOUGH_PREFIXES && listing->depth < DEEPEST_PREFIX));
  engine->prefixes = NULL;
}

static void run(void *context, Prefixes *prefixes) {
  Listing *listing = context;
  StepsEngine *steps = listing->steps;
  for (int i = 0; i < count_prefixes(listing) && !listing->arena->budget->stop; i++) {
    steps->only_prefix = listing->choices.items + (size_t)i * (size_t)(listing->depth + 1);
    if (prefixes_claim(prefixes) && accept_best_of_collector(&steps->engine))
      route_split_rerun(&steps->engine);
  }
}

Outcome steps_split_best(StepsEngine *steps) {
  RoutePlan *plan = route_task_of(&steps->engine)->plan;
  Search *search = plan->search;
  Listing listing = {.lister = {list_prefix}, .steps = steps, .arena = &plan->form.round};
  SplitName name = {&steps->engine.engine, .details = route_split_describe_limit(plan)};
  list_prefixes(&listing);
  name.settings = text_format(search->arena, "%s%d", SETTINGS, listing.depth);
  if (!search->budget->stop)
    split_prefixes(search, (PrefixSearch){name, &listing, run, NULL}, &plan->census);
  plan->best = collector_result(search)->best;
  return search->budget->stop ? OUTCOME_STOPPED : OUTCOME_DONE;
}

void steps_recognise_best(const Engine *engine) {
  split_recognise((SplitName){engine, .settings = SETTINGS}, DEEPEST_PREFIX);
}
