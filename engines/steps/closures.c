#include "engines/steps/closures.h"

#include <string.h>

#include "base/bits.h"

// Gathers the bits of one list.
typedef struct {
  const Closures *closures;
  const Demands *demands;
  Patch *patches;
  int count;
  Ruler ruler;
  Rows *later; // by spacing: its lists the other way round
} Gatherer;

static void close_arc(Gatherer *gatherer, int arc) {
  if (arc == NO_ARC)
    return;
  size_t bit = (size_t)closures_bit(gatherer->closures, gatherer->demands->graph, arc);
  int i = 0;
  while (i < gatherer->count && gatherer->patches[i].word != bit / 64)
    i++;
  if (i == gatherer->count)
    gatherer->patches[gatherer->count++] = (Patch){0, bit / 64};
  gatherer->patches[i].bits |= (uint64_t)1 << bit % 64;
}

static void close_edge(Gatherer *gatherer, int arc) {
  close_arc(gatherer, arc);
  close_arc(gatherer, gatherer->demands->graph->arcs[arc].back);
}

static void close_cell(Gatherer *gatherer, int cell) {
  for (int i = gatherer->ruler.entry_firsts[cell]; i < gatherer->ruler.entry_firsts[cell + 1]; i++)
    close_arc(gatherer, gatherer->ruler.entries[i]);
}

static void close_cells(Gatherer *gatherer, Rows lists, int cell) {
  for (int i = lists.starts ? lists.starts[cell] : 0; lists.starts && i < lists.starts[cell + 1];
       i++)
    close_cell(gatherer, lists.items[i]);
}

// What is closed for the next step already, or with a `lag` of 2 for the one after.
static void gather_step(Gatherer *gatherer, int arc, int lag) {
  const Demands *demands = gatherer->demands;
  Rows crossers = demands->graph->crossers;
  int head = demands->graph->arcs[arc].head, edge = graph_edge(demands->graph, arc);
  gatherer->count = 0;
  if (demands_a_path(demands))
    close_cell(gatherer, head);
  else
    close_edge(gatherer, arc);
  for (int i = crossers.starts ? crossers.starts[edge] : 0;
       crossers.starts && i < crossers.starts[edge + 1]; i++)
    close_edge(gatherer, crossers.items[i]);
  close_cells(gatherer, demands->rivals, head);
  for (int i = 0; i < demands->spacing_count; i++)
    if (demands->spacings[i].lag <= lag)
      close_cells(gatherer, gatherer->later[i], head);
}

// `spacing` is -1 for the lists by bit.
static void gather(Gatherer *gatherer, int spacing, int index) {
  gatherer->count = 0;
  if (spacing >= 0)
    close_cells(gatherer, gatherer->later[spacing], index);
  else if (gatherer->closures->arcs[index] != NO_ARC)
    gather_step(gatherer, gatherer->closures->arcs[index], 2);
}

// A short list is filled up with no bits of a spare word.
static Patches tabulate(Pool *pool, Gatherer *gatherer, int spacing, int count) {
  Patches table = {0};
  for (int i = 0; i < count; i++) {
    gather(gatherer, spacing, i);
    table.width = gatherer->count > table.width ? gatherer->count : table.width;
  }
  table.items = POOL_ARRAY(pool, Patch, (size_t)count * (size_t)table.width);
  for (int i = 0; table.items && i < count; i++) {
    gather(gatherer, spacing, i);
    for (int j = 0; j < table.width; j++)
      table.items[i * table.width + j] = j < gatherer->count
                                             ? gatherer->patches[j]
                                             : (Patch){0, (size_t)gatherer->closures->words};
  }
  return table;
}

static void turn_spacing(Pool *pool, Gatherer *gatherer, int spacing) {
  Rows earlier = gatherer->demands->spacings[spacing].earlier;
  int *starts = POOL_ARRAY(pool, int, earlier.count + 2),
      *items = POOL_ARRAY(pool, int, earlier.starts[earlier.count]);
  if (pool_is_whole(pool))
    gatherer->later[spacing] = rows_invert_into(earlier, earlier.count, starts, items);
}

// Returns how many words they take.
static int place_exits(const RouteGraph *graph, Patch *exits) {
  size_t word = 0;
  for (int cell = 0, used = 0; cell < graph->cell_count; cell++) {
    int degree = graph_degree(graph, cell);
    if (used + degree > 64) {
      word++;
      used = 0;
    }
    exits[cell] = (Patch){degree ? UINT64_MAX >> (64 - degree) << used : 0, word};
    used += degree;
  }
  return (int)word + 1;
}

static void add_strides(Closures *closures, Gatherer *gatherer) {
  const RouteGraph *graph = gatherer->demands->graph;
  for (int bit = 0; bit < 64 * closures->words; bit++)
    closures->arcs[bit] = NO_ARC;
  for (int arc = 0; arc < graph->arc_count; arc++) {
    int bit = closures_bit(closures, graph, arc), head = graph->arcs[arc].head;
    Patch exits = closures->exits[head];
    gather_step(gatherer, arc, 1);
    for (int i = 0; i < gatherer->count; i++)
      exits.bits &=
          gatherer->patches[i].word == exits.word ? ~gatherer->patches[i].bits : UINT64_MAX;
    closures->arcs[bit] = arc;
    closures->strides[bit] = (Stride){exits.bits, (int)exits.word, head};
  }
}

Closures closures_new(Pool *pool, const Demands *demands) {
  const RouteGraph *graph = demands->graph;
  Closures closures = {.exits = POOL_ARRAY(pool, Patch, graph->cell_count)};
  if (!pool_is_whole(pool))
    return closures;
  closures.words = place_exits(graph, closures.exits);
  closures.arcs = POOL_ARRAY(pool, int, 64 * closures.words);
  closures.strides = POOL_ARRAY(pool, Stride, 64 * closures.words);
  closures.late = POOL_ARRAY(pool, Patches, demands->spacing_count);
  Gatherer gatherer = {.closures = &closures,
                       .demands = demands,
                       .patches = POOL_ARRAY(pool, Patch, closures.words),
                       .ruler = ruler_new(pool, graph),
                       .later = POOL_ARRAY(pool, Rows, demands->spacing_count)};
  for (int i = 0; pool_is_whole(pool) && i < demands->spacing_count; i++)
    turn_spacing(pool, &gatherer, i);
  if (!pool_is_whole(pool))
    return closures;
  add_strides(&closures, &gatherer);
  closures.closed = tabulate(pool, &gatherer, -1, 64 * closures.words);
  for (int i = 0; i < demands->spacing_count; i++)
    if (demands->spacings[i].lag > 2)
      closures.late[i] = tabulate(pool, &gatherer, i, graph->cell_count);
  return closures;
}

int closures_first_step(const Demands *demands) {
  int lag = 1;
  for (int i = 0; i < demands->spacing_count; i++)
    lag = demands->spacings[i].lag > lag ? demands->spacings[i].lag : lag;
  return !demands->closed ? lag : lag > 2 ? 2 * lag - 2 : 2;
}

// Whether a step into the cell would be too near to one of the trace's, however the route ends.
static bool is_too_near(const Trace *trace, const Spacing *spacing, int cell) {
  const Demands *demands = trace->demands;
  int first =
      !demands->closed ? spacing->spares_ends : spacing->lag - (cell != trace->marks[0].cell);
  for (int i = spacing->earlier.starts[cell]; i < spacing->earlier.starts[cell + 1]; i++) {
    int other = spacing->earlier.items[i];
    if (trace->visits[other] && trace->places[other] >= first &&
        trace->steps + 2 - trace->places[other] >= spacing->lag)
      return true;
  }
  return false;
}

// Whether it is so near to the start that the route must end there, or close at once.
static bool is_last(const Trace *trace, const Spacing *spacing, int cell) {
  bool may_be = trace->demands->closed ? spacing->lag == 2 : spacing->spares_ends;
  for (int i = spacing->earlier.starts[cell]; may_be && i < spacing->earlier.starts[cell + 1]; i++)
    if (spacing->earlier.items[i] == trace->marks[0].cell)
      return true;
  return false;
}

static bool is_open(const Trace *trace, int arc) {
  const Demands *demands = trace->demands;
  int tail = trace->graph->arcs[arc].tail, head = trace->graph->arcs[arc].head;
  int edge = graph_edge(trace->graph, arc);
  bool closes = demands->closed && head == trace->marks[0].cell;
  if (trace->barred[head] || (trace->crossed && trace->crossed[edge]) ||
      (demands_a_path(demands) ? trace->visits[tail] || (trace->visits[head] && !closes)
                               : trace->uses[edge]))
    return false;
  for (const Spacing *spacing = demands->spacings;
       demands->spacing_count && spacing < demands->spacings + demands->spacing_count; spacing++)
    if (is_too_near(trace, spacing, head) || (!closes && is_last(trace, spacing, tail)))
      return false;
  return true;
}

void closures_after(const Closures *closures, const Trace *trace, uint64_t *open) {
  memset(open, 0, sizeof *open * (size_t)closures->words);
  for (int bit = 0; bit < 64 * closures->words; bit++)
    if (closures->arcs[bit] != NO_ARC && is_open(trace, closures->arcs[bit]))
      bits_add(open, bit);
}
