// Covers a set of cells by few rides: chooses the lines first, and then links them.
//
// Each choice of lines that is linked says of some lines that they are ridden and of
// others that they are not, and no two choices agree. So every route is found once,
// however many moves there are to spare.
//
// Two bounds cut the choosing. Parallel lines never meet, so at most every other move
// is in one family. And once the lines of the two best families are decided (rows and
// columns, say), the cells left have a rim, of which any other line covers little:
// that is Selfridge's proof that an n x n grid needs 2n - 2 lines.
#include <math.h>
#include <string.h>

#include "engines/lines/link.h"
#include "solve/routes/task.h"

// Every subset of the main lines may be tried.
enum { MOST_MAIN_LINES = 26, MOST_MOVES = 200, MOST_LINES = 1 << 15 };

typedef struct {
  RouteJob *job;
  Lines lines;
  Linker linker;
  int main_families[2];
  int *main, main_count; // the lines of those that cover anything
  int *in_family;        // how many lines are chosen
  int *lists;            // room for a list of lines at each depth
} Coverer;

// One node of the search.
typedef struct {
  Targets missing, rim;
  int *open, open_count; // the lines that are neither chosen nor ruled out
} Choice;

static bool suits(const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  return graph_rides(graph) && graph->is_two_way && graph->is_straight &&
         graph->arc_count <= 2 * MOST_LINES && demands->moves.high <= MOST_MOVES &&
         demands->must_visit_count >= 2 && demands->must_visit_count <= MOST_COVERED;
}

static int moves_left(const Coverer *coverer) {
  return coverer->job->trace->demands->moves.high - coverer->linker.chosen_count;
}

static bool has_room_in_family(const Coverer *coverer, int line) {
  const Demands *demands = coverer->job->trace->demands;
  return 2 * coverer->in_family[coverer->lines.items[line].family] + 1 + demands->closed <=
         demands->moves.high;
}

static void choose(Coverer *coverer, int line) {
  coverer->linker.chosen[coverer->linker.chosen_count++] = line;
  coverer->linker.is_chosen[line] = true;
  coverer->in_family[coverer->lines.items[line].family]++;
}

static void unchoose(Coverer *coverer) {
  int line = coverer->linker.chosen[--coverer->linker.chosen_count];
  coverer->linker.is_chosen[line] = false;
  coverer->in_family[coverer->lines.items[line].family]--;
}

// Keeps the lines with which, and the best of the others, the set could be covered.
static void keep_useful(const Coverer *coverer, Choice *choice, const Targets *set) {
  const Lines *lines = &coverer->lines;
  int by_size[MOST_COVERED + 1], need = targets_shared(lines, set, &choice->missing), kept = 0;
  Targets wanted = targets_less(*set, (Targets[]){targets_less(*set, &choice->missing)});
  memset(by_size, 0, sizeof *by_size * (size_t)(coverer->linker.longest + 1));
  for (int i = 0; i < choice->open_count; i++)
    by_size[targets_shared(lines, &lines->items[choice->open[i]].covers, &wanted)]++;
  for (int size = coverer->linker.longest, others = moves_left(coverer) - 1; size > 0; size--) {
    int taken = by_size[size] < others ? by_size[size] : others;
    need -= taken * size;
    others -= taken;
  }
  for (int i = 0; i < choice->open_count; i++)
    if (targets_shared(lines, &lines->items[choice->open[i]].covers, &wanted) >= need)
      choice->open[kept++] = choice->open[i];
  choice->open_count = kept;
}

// The node's own copy of its parent's list, less the lines that cannot be used.
static void narrow(Coverer *coverer, Choice *choice) {
  int *own = coverer->lists + (size_t)coverer->linker.chosen_count * (size_t)coverer->lines.count;
  int count = 0;
  for (int i = 0; i < choice->open_count && moves_left(coverer) > 0; i++)
    if (has_room_in_family(coverer, choice->open[i]))
      own[count++] = choice->open[i];
  job_spend(coverer->job, 1 + (uint64_t)choice->open_count / 2);
  choice->open = own;
  choice->open_count = count;
  keep_useful(coverer, choice, &choice->rim);
  keep_useful(coverer, choice, &choice->missing);
}

static int hardest_target(const Coverer *coverer, const Choice *choice) {
  int lines_through[MOST_COVERED] = {0}, best = -1;
  for (int i = 0; i < choice->open_count; i++)
    for (int word = 0; word < coverer->lines.words; word++)
      for (uint64_t bits = coverer->lines.items[choice->open[i]].covers.words[word] &
                           choice->missing.words[word];
           bits; bits &= bits - 1)
        lines_through[64 * word + __builtin_ctzll(bits)]++;
  for (int target = 0; target < 64 * coverer->lines.words; target++)
    if (targets_have(&choice->missing, target) &&
        (best < 0 || lines_through[target] < lines_through[best]))
      best = target;
  return best;
}

// Each line through one cell is chosen in turn, with those before it ruled out.
static void cover_the_rest(Coverer *coverer, Choice choice) {
  narrow(coverer, &choice);
  int target = hardest_target(coverer, &choice);
  if (target < 0)
    link_lines(&coverer->linker, choice.open, choice.open_count);
  for (int i = 0; target >= 0 && i < choice.open_count && !coverer->job->is_over;) {
    int line = choice.open[i];
    const Targets *covers = &coverer->lines.items[line].covers;
    if (!targets_have(covers, target)) {
      i++;
      continue;
    }
    choice.open[i] = choice.open[--choice.open_count];
    Choice next = choice;
    next.missing = targets_less(choice.missing, covers);
    choose(coverer, line);
    cover_the_rest(coverer, next);
    unchoose(coverer);
  }
}

// The missing cells on the outermost main lines that have any.
static Targets rim_of(const Coverer *coverer, const Targets *missing) {
  Targets inside = *missing;
  for (int side = 0; side < 4; side++) {
    const Line *outermost = NULL;
    for (int i = 0; i < coverer->main_count; i++) {
      const Line *line = &coverer->lines.items[coverer->main[i]];
      if (line->family == coverer->main_families[side / 2] &&
          targets_shared(&coverer->lines, &line->covers, missing) &&
          (!outermost || (line->offset < outermost->offset) == side % 2))
        outermost = line;
    }
    inside = outermost ? targets_less(inside, &outermost->covers) : inside;
  }
  return targets_less(*missing, &inside);
}

static void decide_main_lines(Coverer *coverer, Choice choice, int decided) {
  if (coverer->job->is_over || !job_claims(coverer->job, decided, false))
    return;
  if (decided == coverer->main_count) {
    if (!job_claims(coverer->job, decided, true))
      return;
    choice.rim = rim_of(coverer, &choice.missing);
    cover_the_rest(coverer, choice);
    return;
  }
  int line = coverer->main[decided];
  if (moves_left(coverer) > 0 && has_room_in_family(coverer, line)) {
    Choice next = choice;
    next.missing = targets_less(choice.missing, &coverer->lines.items[line].covers);
    choose(coverer, line);
    decide_main_lines(coverer, next, decided + 1);
    unchoose(coverer);
  }
  decide_main_lines(coverer, choice, decided + 1);
}

static int size_of(const Lines *lines, int line) {
  return targets_shared(lines, &lines->items[line].covers, &lines->all);
}

// The families that cover the most with the fewest lines. `scores` is by family.
static void choose_main_families(Coverer *coverer, int *scores, int *sizes) {
  const Lines *lines = &coverer->lines;
  for (int line = 0; line < lines->count; line++) {
    int size = size_of(lines, line);
    scores[lines->items[line].family] += size * size;
    sizes[lines->items[line].family] += size > 0;
    coverer->linker.longest = size > coverer->linker.longest ? size : coverer->linker.longest;
  }
  for (int i = 0, room = MOST_MAIN_LINES; i < 2; i++) {
    int best = 0;
    for (int family = 0; family < lines->family_count; family++)
      best = scores[family] > scores[best] ? family : best;
    room -= sizes[best];
    bool is_worth_it = scores[best] > 4 * sizes[best] && room >= 0;
    coverer->main_families[i] = is_worth_it ? best : -1;
    scores[best] = -1;
  }
}

static void cover_all(Coverer *coverer, int *others) {
  const Lines *lines = &coverer->lines;
  Choice choice = {.missing = lines->all, .open = others};
  for (int line = 0; line < lines->count; line++) {
    int family = lines->items[line].family;
    if (size_of(lines, line) &&
        (family == coverer->main_families[0] || family == coverer->main_families[1]))
      coverer->main[coverer->main_count++] = line;
    else
      others[choice.open_count++] = line;
  }
  decide_main_lines(coverer, choice, 0);
}

// Finds every image of a route, whatever the job's symmetries.
static void run(RouteJob *job) {
  const Demands *demands = job->trace->demands;
  Pool pool = {.budget = job->budget};
  Coverer coverer = {.job = job, .lines = lines_new(&pool, demands)};
  size_t lines = (size_t)coverer.lines.count, families = (size_t)coverer.lines.family_count + 1;
  size_t depths = (size_t)demands->moves.high + 1;
  coverer.linker = (Linker){.job = job,
                            .lines = &coverer.lines,
                            .is_chosen = POOL_ARRAY(&pool, bool, lines),
                            .exits = POOL_ARRAY(&pool, int, demands->graph->arc_count),
                            .exit_counts = POOL_ARRAY(&pool, int, demands->graph->cell_count),
                            .chosen = POOL_ARRAY(&pool, int, depths),
                            .rides = POOL_ARRAY(&pool, int, lines)};
  coverer.main = POOL_ARRAY(&pool, int, MOST_MAIN_LINES);
  coverer.in_family = POOL_ARRAY(&pool, int, families);
  coverer.lists = POOL_ARRAY(&pool, int, lines *depths);
  int *others = POOL_ARRAY(&pool, int, lines), *scores = POOL_ARRAY(&pool, int, 2 * families);
  if (pool_is_whole(&pool)) {
    choose_main_families(&coverer, scores, scores + families);
    cover_all(&coverer, others);
  }
  pool_free(&pool);
}

// Lines prune little where cells or edges cannot be used again, unless there are very few of them.
static bool prunes_well(const Demands *demands) {
  bool is_free =
      demands->repeats.high > 6 && !demands->distinct_edges && !demands->graph->crossers.starts;
  bool is_tight =
      demands->graph->kind_count > 4 && demands->moves.high <= 2 * sqrt(demands->must_visit_count);
  return is_free || is_tight;
}

static Offer make_offer(Task *base, bool is_forced) {
  const RouteTask *task = (RouteTask *)base;
  const Demands *demands = &task->domains->demands;
  bool takes_it =
      route_task_is_plain(task) && suits(demands) && (is_forced || prunes_well(demands));
  return route_engine_offer(task, takes_it ? ROLE_SPECIALIST : ROLE_UNSUITED);
}

static Outcome search(Engine *engine) { return route_engine_search(engine, run); }

const EngineType lines_engine = {
    .name = "lines",
    .purpose = "choosing the lines that cover the cells, then linking them",
    .form = FORM_ROUTE,
    .bytes = sizeof(RouteEngine),
    .offer = make_offer,
    .open = route_engine_open,
    .close = route_engine_close,
    .search = search,
    .splitter = &ROUTE_SPLITTER,
    .methods = &(const RouteMethods){.enumerates = true, .needs_tight_cap = true}};
