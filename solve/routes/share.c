// Shares a long count of routes out among workers: a search by the prefixes of its first route, and
// frontier counting by its states.
#include "solve/routes/plan.h"
#include "solve/split/split.h"

enum { ENOUGH_PREFIXES = 4096, DEEPEST_PREFIX = 64 };

static const uint64_t WORK_ALONE = 1 << 22;

typedef struct {
  Prefixes prefixes;
  RoutePlan *plan;
  EngineId engine;
  int count;
} Share;

static bool count_prefix(Prefixes *prefixes) {
  Share *share = (Share *)prefixes;
  share->plan->runners->job.is_over |= ++share->count >= ENOUGH_PREFIXES;
  return false;
}

// The least that gives enough prefixes; a small tree may have no such depth.
static int choose_depth(Share *share) {
  RoutePlan *plan = share->plan;
  int steps = plan->has_arrangement ? 0 : plan->courses->demands.steps.high;
  plan->prefixes = &share->prefixes;
  for (plan->prefix_depth = 1; plan->prefix_depth < DEEPEST_PREFIX && plan->prefix_depth < steps;
       plan->prefix_depth++) {
    share->count = 0;
    if (!engines_run_one(plan, share->engine, NO_CAP) || share->count >= ENOUGH_PREFIXES)
      break;
  }
  return plan->prefix_depth;
}

static void run(void *context, Prefixes *prefixes) {
  Share *share = context;
  share->plan->prefixes = prefixes;
  engines_run_one(share->plan, share->engine, NO_CAP);
}

static void collect(void *context, Tallies *rows) {
  accept_collect(((Share *)context)->plan, rows);
}

// A list cannot be begun again, so it is shared out only among shards.
static bool may_share(const RoutePlan *plan, EngineId engine, uint64_t most_work) {
  bool has_prefixes = engine == ENGINE_STEPS || engine == ENGINE_EDGES || engine == ENGINE_LINES;
  return has_prefixes && most_work > NO_CAP / 2 && accept_needs_no_keys(plan) &&
         (plan->search->question->want == WANT_COUNT ? split_is_wanted
                                                     : split_is_shard)(plan->search);
}

bool share_run(RoutePlan *plan, EngineId engine, uint64_t most_work) {
  Search *search = plan->search;
  if (!may_share(plan, engine, most_work))
    return engines_run_one(plan, engine, most_work);
  if (!split_is_eager(search) && engines_run_one(plan, engine, WORK_ALONE))
    return true;
  Share share = {{count_prefix}, plan, engine, 0};
  const char *name = text_format(search->arena, "routes by %s from depth %d", engine_name(engine),
                                 choose_depth(&share));
  Tallies rows = {.budget = search->budget};
  if (!search->budget->stop &&
      split_prefixes(search, (PrefixSearch){name, &share, run, collect}, &rows))
    search_explain(search, "the search was shared out by its prefixes at depth %d",
                   plan->prefix_depth);
  accept_forget(plan);
  plan->census = rows;
  plan->is_a_share = split_is_shard(search);
  plan->prefixes = NULL;
  plan->prefix_depth = 0;
  return true;
}

void share_layers(RouteJob *job, LayerWork *work, void *context) {
  Search *search = ((Runner *)job->context)->plan->search;
  if (split_layers(search, (LayerSearch){"routes by frontier", context, work}, job->census))
    search_explain(search, "the frontier's states were shared out among the workers");
}
