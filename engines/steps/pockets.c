#include "engines/steps/pockets.h"

// With more repeats than this to spare, visited cells are no obstacle.
enum { FEW_REPEATS = 6 };

typedef struct {
  int size, missing;
  int dead_ends;     // cells to be visited that have one way in and no other out
  int corners;       // cells to be visited that no ride can pass through
  bool ends_wrongly; // at a dead end
  bool has_way_in, has_way_out;
} Pocket;

// One look at the trace.
typedef struct {
  Pockets *pockets;
  const Trace *trace;
  const Demands *demands;
  int head, home; // `home` is -1 unless the route is closed
  bool by_edges;  // used edges are the obstacles, and not visited cells
  bool by_word;
  uint64_t free, unseen;
  int next_seed;
} Survey;

static uint64_t bit(int cell) { return (uint64_t)1 << cell; }

static void tabulate(Pockets *pockets, const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  for (int cell = 0; cell < graph->cell_count; cell++) {
    pockets->must |= demands->must_visit[cell] ? bit(cell) : 0;
    pockets->ends |= demands->may_end[cell] ? bit(cell) : 0;
  }
  for (const Arc *arc = graph->arcs; arc < graph->arcs + graph->arc_count; arc++) {
    pockets->neighbours[arc->tail] |= bit(arc->head);
    if (arc->onward != NO_ARC)
      pockets->passes[arc->onward] = bit(arc->tail) | bit(graph->arcs[arc->onward].head);
  }
}

Pockets pockets_new(Pool *pool, const Trace *trace) {
  const RouteGraph *graph = trace->graph;
  Pockets pockets = {.trace = trace,
                     .seen = POOL_ARRAY(pool, uint64_t, graph->cell_count),
                     .queue = POOL_ARRAY(pool, int, graph->cell_count)};
  if (graph->cell_count > 64)
    return pockets;
  pockets.neighbours = POOL_ARRAY(pool, uint64_t, graph->cell_count);
  pockets.passes = POOL_ARRAY(pool, uint64_t, graph->arc_count);
  if (pool_is_whole(pool))
    tabulate(&pockets, trace->demands);
  return pockets;
}

static bool is_passable_in_word(const Survey *survey, int cell, uint64_t open) {
  const int *firsts = survey->trace->graph->firsts;
  for (int arc = firsts[cell]; arc < firsts[cell + 1]; arc++)
    if (survey->pockets->passes[arc] && !(survey->pockets->passes[arc] & ~open))
      return true;
  return false;
}

static Pocket flood_word(Survey *survey, int seed) {
  const Pockets *pockets = survey->pockets;
  uint64_t home = survey->home < 0 ? 0 : bit(survey->home);
  uint64_t open = survey->free | bit(survey->head) | home, cells = 0, dead = 0, touched = 0;
  for (uint64_t fresh = bit(seed); fresh; fresh = touched & survey->free & ~cells) {
    cells |= fresh;
    for (; fresh; fresh &= fresh - 1) {
      uint64_t exits = pockets->neighbours[__builtin_ctzll(fresh)] & open;
      touched |= exits;
      dead |= exits & (exits - 1) ? 0 : fresh & -fresh;
    }
  }
  survey->unseen &= ~cells;
  dead &= pockets->must;
  Pocket pocket = {.size = __builtin_popcountll(cells),
                   .missing = __builtin_popcountll(cells & pockets->must),
                   .dead_ends = __builtin_popcountll(dead),
                   .ends_wrongly = dead & ~pockets->ends,
                   .has_way_in = touched & bit(survey->head),
                   .has_way_out = home ? touched & home : cells & pockets->ends};
  int moves_left = survey->demands->moves.high - trace_end(survey->trace)->moves;
  for (uint64_t rest = moves_left < pocket.missing ? cells & pockets->must : 0; rest;
       rest &= rest - 1)
    pocket.corners += !is_passable_in_word(survey, __builtin_ctzll(rest), open);
  return pocket;
}

static bool is_free(const Survey *survey, int cell) {
  return !survey->trace->barred[cell] && (survey->by_edges || !survey->trace->visits[cell]);
}

static bool is_open(const Survey *survey, int arc) {
  const Trace *trace = survey->trace;
  int head = trace->graph->arcs[arc].head, edge = graph_edge(trace->graph, arc);
  return (is_free(survey, head) || head == survey->head || head == survey->home) &&
         !(survey->demands->distinct_edges && trace->uses[edge]) &&
         !(trace->crossed &&
           trace_end(trace)->crossings + trace->crossed[edge] > survey->demands->crossings.high);
}

static void visit_in_flood(Survey *survey, Pocket *pocket, int cell) {
  Pockets *pockets = survey->pockets;
  const RouteGraph *graph = survey->trace->graph;
  int exits = 0;
  bool is_passable = false;
  for (int arc = graph->firsts[cell]; arc < graph->firsts[cell + 1]; arc++) {
    if (!is_open(survey, arc))
      continue;
    int next = graph->arcs[arc].head, opposite = graph->arcs[graph->arcs[arc].back].onward;
    exits++;
    is_passable = is_passable || (opposite != NO_ARC && is_open(survey, opposite));
    pocket->has_way_in |= next == survey->head;
    pocket->has_way_out |= next == survey->home;
    if (pockets->seen[next] != pockets->stamp && is_free(survey, next)) {
      pockets->seen[next] = pockets->stamp;
      pockets->queue[pocket->size++] = next;
    }
  }
  pocket->has_way_out |= survey->home < 0 && survey->demands->may_end[cell];
  if (survey->demands->must_visit[cell] && !survey->trace->visits[cell]) {
    pocket->missing++;
    pocket->dead_ends += exits < 2;
    pocket->ends_wrongly |= exits < 2 && !survey->demands->may_end[cell];
    pocket->corners += !is_passable;
  }
}

static Pocket flood_lists(Survey *survey, int seed) {
  Pockets *pockets = survey->pockets;
  Pocket pocket = {.size = 1};
  pockets->queue[0] = seed;
  pockets->seen[seed] = pockets->stamp;
  for (int done = 0; done < pocket.size; done++)
    visit_in_flood(survey, &pocket, pockets->queue[done]);
  return pocket;
}

static Pocket flood(Survey *survey, int seed) {
  return (survey->by_word ? flood_word : flood_lists)(survey, seed);
}

static bool is_unseen(const Survey *survey, int cell) {
  return survey->by_word
             ? survey->unseen & bit(cell)
             : survey->pockets->seen[cell] != survey->pockets->stamp && is_free(survey, cell);
}

// A cell to be visited that is in no pocket so far, or -1.
static int next_missing(Survey *survey) {
  uint64_t rest = survey->unseen & survey->pockets->must;
  if (survey->by_word)
    return rest ? __builtin_ctzll(rest) : -1;
  for (int *cell = &survey->next_seed; *cell < survey->trace->graph->cell_count; ++*cell)
    if (survey->demands->must_visit[*cell] && !survey->trace->visits[*cell] &&
        is_unseen(survey, *cell))
      return *cell;
  return -1;
}

// Whether the rest of the route fits in this pocket alone.
static bool takes_the_rest(const Survey *survey, Pocket pocket) {
  const Demands *demands = survey->demands;
  const Mark *now = trace_end(survey->trace);
  int steps = survey->by_edges ? FAR : pocket.size + demands->closed;
  return pocket.has_way_in && pocket.has_way_out && pocket.missing == now->missing &&
         pocket.dead_ends <= !demands->closed && !pocket.ends_wrongly &&
         now->moves + steps >= demands->moves.low &&
         survey->trace->steps + steps >= demands->steps.low &&
         now->moves + pocket.corners - !demands->closed <= demands->moves.high;
}

static bool some_pocket_takes_the_rest(Survey *survey) {
  const RouteGraph *graph = survey->trace->graph;
  for (int arc = graph->firsts[survey->head]; arc < graph->firsts[survey->head + 1]; arc++) {
    int next = graph->arcs[arc].head;
    if (next == survey->home && takes_the_rest(survey, (Pocket){.has_way_in = 1, .has_way_out = 1}))
      return true;
    if (is_unseen(survey, next) && takes_the_rest(survey, flood(survey, next)))
      return true;
  }
  return false;
}

// A cell entered again leads to one more pocket, and serves two dead ends at most.
static bool repeats_suffice(Survey *survey, int spare) {
  int count = 0, dead_ends = 0;
  bool has_way_in = false;
  for (int seed = next_missing(survey); seed >= 0; seed = next_missing(survey), count++) {
    Pocket pocket = flood(survey, seed);
    dead_ends += pocket.dead_ends;
    has_way_in |= pocket.has_way_in;
  }
  return count - has_way_in <= spare && dead_ends <= 2 * spare + !survey->demands->closed;
}

bool pockets_allow(Pockets *pockets, uint64_t *work) {
  const Trace *trace = pockets->trace;
  const Demands *demands = trace->demands;
  const Mark *now = trace_end(trace);
  int spare = demands->repeats.high - now->repeats, cells = trace->graph->cell_count;
  int idle_steps = demands->steps.high - trace->steps - now->missing - demands->closed;
  spare = idle_steps >= 0 && idle_steps < spare ? idle_steps : spare;
  Survey survey = {.pockets = pockets,
                   .trace = trace,
                   .demands = demands,
                   .head = now->cell,
                   .home = demands->closed ? trace->marks[0].cell : -1,
                   .by_edges = spare > FEW_REPEATS};
  if (survey.head == survey.home || (survey.by_edges && !demands->distinct_edges))
    return true;
  survey.by_word = pockets->neighbours && !survey.by_edges && !trace->crossed;
  for (int cell = 0; survey.by_word && cell < cells; cell++)
    survey.free |= (uint64_t) !(trace->visits[cell] | trace->barred[cell]) << cell;
  survey.unseen = survey.free;
  pockets->stamp++;
  *work += (uint64_t)(survey.by_word ? cells / 8 : trace->graph->arc_count / 8);
  if (spare > 0 && !survey.by_edges)
    return repeats_suffice(&survey, spare);
  if (now->missing == 0)
    return some_pocket_takes_the_rest(&survey);
  int seed = next_missing(&survey);
  return seed >= 0 && takes_the_rest(&survey, flood(&survey, seed));
}
