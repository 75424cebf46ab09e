#include "engines/transfer/automaton.h"

#include <string.h>

#include "base/bits.h"
#include "runtime/machine/words.h"

enum { NO_NUMBER = -1 };

// Numbers the nodes that can be left at one time: the bits of a state, or the values of a field.
typedef struct {
  int count;
  Ints vacant;
} Numbering;

typedef struct {
  int first, last; // steps
  BitField field;
} Lane;

typedef struct {
  Automaton *automaton;
  Diagrams *diagrams;
  Arena *arena;
  size_t bytes, most_bytes;
  int bits; // of a state, so far
  LIST(Lane) lanes;
  Ints *due;         // by step: its nodes that have bits, and whole rules
  int *numbers;      // by node
  bool *is_rule;     // by node
  int *seen, visits; // by node: the last visit of a diagram that met it
  int **bans;        // by step and way: the node that forbids only that, once it is made
  Ints parts;
} Builder;

static DiagramNode node_of(const Builder *builder, int node) {
  return builder->diagrams->nodes.items[node];
}

static int way_count(const Builder *builder, int node) {
  return builder->diagrams->ways[node_of(builder, node).step];
}

static bool can_go_on(const Builder *builder) {
  return builder->bytes < builder->most_bytes && !budget_spent(builder->arena->budget);
}

// It is 0 if there is no room for it.
static int ban_at(Builder *builder, int step, int way) {
  int *ban = &builder->bans[step][way];
  if (!*ban && builder->bytes < builder->most_bytes) {
    *ban =
        diagram_branch(builder->diagrams, step, way, diagram_constant(0), diagram_constant(1)).node;
    builder->bytes += sizeof(Function) * (size_t)builder->diagrams->ways[step];
  }
  return *ban;
}

static int take_number(Numbering *numbering) {
  return numbering->vacant.count ? numbering->vacant.items[--numbering->vacant.count]
                                 : numbering->count++;
}

// A field does not cross from one word to the next.
static BitField new_field(Builder *builder, int values) {
  int width = 1;
  while (values > 1 << width)
    width++;
  builder->bits = builder->bits % 64 + width > 64 ? (builder->bits + 63) / 64 * 64 : builder->bits;
  builder->bits += width;
  uint32_t start = (uint32_t)(builder->bits - width);
  return (BitField){start / 64, start % 64, low_bits(width)};
}

// A field is 0 before its rule's first step and after its last, so it can serve another.
static BitField find_lane(Builder *builder, int values, int first, int last) {
  for (int i = 0; i < builder->lanes.count; i++) {
    Lane *lane = &builder->lanes.items[i];
    if ((lane->last < first || lane->first > last) && lane->field.mask + 1 >= (uint64_t)values) {
      *lane = (Lane){first < lane->first ? first : lane->first,
                     last > lane->last ? last : lane->last, lane->field};
      return lane->field;
    }
  }
  BitField field = new_field(builder, values);
  PUSH(builder->arena, builder->lanes, (Lane){first, last, field});
  return field;
}

// The root comes first.
static Ints nodes_of_rule(Builder *builder, int root) {
  Ints nodes = {0};
  builder->visits++;
  PUSH(builder->arena, nodes, root);
  for (int i = 0; i < nodes.count; i++) {
    DiagramNode node = node_of(builder, nodes.items[i]);
    builder->diagrams->work += 20 + 4 * (uint64_t)builder->diagrams->ways[node.step];
    for (int way = 0; way < builder->diagrams->ways[node.step]; way++) {
      int next = node.edges[way].node;
      if (next && builder->seen[next] != builder->visits)
        PUSH(builder->arena, nodes, next);
      builder->seen[next] = builder->visits;
    }
  }
  builder->bytes += 2 * sizeof(int) * (size_t)nodes.capacity;
  return nodes;
}

static bool is_wide(Builder *builder, Ints nodes) {
  Ints *steps = &builder->parts;
  steps->count = 0;
  for (int i = 0; nodes.count > MANY_REMAINDERS && i < nodes.count; i++)
    if (!diagram_reads_one_step(builder->diagrams, nodes.items[i]))
      PUSH(builder->arena, *steps, node_of(builder, nodes.items[i]).step);
  ints_sort(*steps);
  for (int i = MANY_REMAINDERS; i < steps->count; i++)
    if (steps->items[i] == steps->items[i - MANY_REMAINDERS])
      return true;
  return false;
}

// Numbers whose nodes belong to later steps stay as they are. `idle` is what 0 then adds.
static Function *number_edges(Builder *builder, Numbering *numbering, Ints nodes, int idle) {
  int step = node_of(builder, nodes.items[0]).step, ways = builder->diagrams->ways[step];
  Function *edges = NEW_ARRAY(builder->arena, Function, numbering->count * ways);
  builder->bytes += sizeof(Function) * (size_t)numbering->count * (size_t)ways;
  for (int i = 0; i < numbering->count * ways; i++)
    edges[i] = (Function){i / ways, idle};
  for (int i = 0; i < nodes.count; i++)
    if (builder->numbers[nodes.items[i]])
      PUSH(builder->arena, numbering->vacant, builder->numbers[nodes.items[i]]);
  for (int i = 0; i < nodes.count; i++)
    for (int way = 0; way < ways; way++) {
      Function edge = node_of(builder, nodes.items[i]).edges[way];
      if (edge.node && builder->numbers[edge.node] == NO_NUMBER) {
        builder->numbers[edge.node] = take_number(numbering);
        PUSH(builder->arena, builder->automaton->remainders,
             (Remainder){edge.node, step + 1, IS_IN_FIELD});
      }
      edges[builder->numbers[nodes.items[i]] * ways + way] =
          (Function){edge.node ? builder->numbers[edge.node] : 0, edge.offset};
    }
  return edges;
}

// What a diagram does at one of its steps.
typedef struct {
  int step;
  int most; // of its nodes there
  Numbered numbered;
} Station;

typedef LIST(Station) Stations;

// Gives a diagram a field. It returns the steps at which that changes, in order.
static Stations number_nodes(Builder *builder, Ints nodes, int idle) {
  int first = node_of(builder, nodes.items[0]).step, span = 0;
  RowBuilder rows = {.arena = builder->arena};
  for (int i = 0; i < nodes.count; i++) {
    int place = node_of(builder, nodes.items[i]).step - first;
    rows_add(&rows, place, nodes.items[i]);
    span = place < span ? span : place + 1;
  }
  Rows by_step = rows_finish(builder->arena, &rows, span);
  Numbering numbering = {.count = 1};
  Stations stations = {0};
  builder->numbers[nodes.items[0]] = 0;
  for (int place = 0; place < span && builder->bytes < builder->most_bytes; place++) {
    Ints due = {(int *)row_begin(by_step, place), row_length(by_step, place), 0};
    Station station = {first + place,
                       .numbered.edges =
                           due.count ? number_edges(builder, &numbering, due, idle) : NULL};
    for (int i = 0; i < due.count; i++)
      station.most = node_of(builder, due.items[i]).most > station.most
                         ? node_of(builder, due.items[i]).most
                         : station.most;
    if (due.count)
      PUSH(builder->arena, stations, station);
  }
  BitField field = find_lane(builder, numbering.count, first, first + span - 1);
  for (int i = 0; i < stations.count; i++)
    stations.items[i].numbered.field = field;
  for (int i = 0; i < nodes.count; i++)
    builder->numbers[nodes.items[i]] = NO_NUMBER;
  return stations;
}

// `drops` says by step how much less the addends can add after it than before.
static void add_addend(Builder *builder, int node, Numbereds *addends, int *drops) {
  PUSH(builder->arena, builder->automaton->remainders, (Remainder){node, 0, IS_IN_FIELD});
  Stations stations = number_nodes(builder, nodes_of_rule(builder, node), 0);
  for (int i = stations.count - 1, most = 0; i >= 0; i--) {
    Station station = stations.items[i];
    PUSH(builder->arena, addends[station.step], station.numbered);
    drops[station.step] += station.most > most ? station.most - most : 0;
    most = station.most > most ? station.most : most;
  }
}

static void add_sum(Builder *builder, LongSum sum) {
  int steps = builder->automaton->steps, *drops = NEW_ARRAY(builder->arena, int, steps), rest = 0;
  Numbereds *addends = NEW_ARRAY(builder->arena, Numbereds, steps);
  for (int i = 0; i < sum.addends.count; i++)
    if (sum.addends.items[i].node)
      add_addend(builder, sum.addends.items[i].node, addends, drops);
  BitField field = new_field(builder, sum.most + 1);
  for (int step = steps - 1; step >= 0; rest += drops[step--])
    if (addends[step].count || step == 0)
      PUSH(
          builder->arena, builder->automaton->transitions[step].sums,
          (Subtotal){field, addends[step], sum.least - rest, sum.most, sum.least, sum.most - rest});
}

static void add_rule(Builder *builder, Function rule) {
  if (diagram_is_false(rule))
    builder->automaton->transitions[0].ways[0].is_forbidden = true;
  if (!rule.node || builder->is_rule[rule.node])
    return;
  builder->is_rule[rule.node] = true;
  PUSH(builder->arena, builder->automaton->remainders, (Remainder){rule.node, 0, IS_WHOLE_RULE});
  Ints nodes = nodes_of_rule(builder, rule.node);
  if (!is_wide(builder, nodes)) {
    PUSH(builder->arena, builder->due[node_of(builder, rule.node).step], rule.node);
    return;
  }
  Stations stations = number_nodes(builder, nodes, true);
  for (int i = 0; i < stations.count; i++)
    PUSH(builder->arena, builder->automaton->transitions[stations.items[i].step].rules,
         stations.items[i].numbered);
}

// The nodes that stand for an edge, until the next call. A whole rule will be heeded anyway.
static Ints parts_of(Builder *builder, Function edge) {
  Ints *parts = &builder->parts;
  parts->count = 0;
  if (!edge.node || builder->is_rule[edge.node])
    return *parts;
  DiagramNode node = node_of(builder, edge.node);
  if (!diagram_reads_one_step(builder->diagrams, edge.node)) {
    PUSH(builder->arena, *parts, edge.node);
    return *parts;
  }
  for (int way = 0; way < builder->diagrams->ways[node.step]; way++) {
    int ban = node.edges[way].offset ? 0 : ban_at(builder, node.step, way);
    if (ban && !builder->is_rule[ban])
      PUSH(builder->arena, *parts, ban);
  }
  return *parts;
}

static void give_bit(Builder *builder, int node, int bit, int since) {
  builder->numbers[node] = bit;
  PUSH(builder->arena, builder->due[node_of(builder, node).step], node);
  PUSH(builder->arena, builder->automaton->remainders, (Remainder){node, since, bit});
}

// What most ways lead to, if there is such a thing (Boyer and Moore's vote).
static Function usual_edge(const Builder *builder, int node) {
  const Function *edges = node_of(builder, node).edges;
  Function usual = edges[0];
  for (int way = 0, lead = 0; way < way_count(builder, node); way++) {
    usual = lead || !edges[way].node ? usual : edges[way];
    lead += !edges[way].node ? 0 : edges[way].node == usual.node ? 1 : -1;
  }
  return usual;
}

// A node hands its bit to its usual successor if it can, since that costs a step nothing.
static void give_bits_after(Builder *builder, Numbering *bits, int step) {
  Ints due = builder->due[step];
  for (int i = 0; i < due.count; i++) {
    int bit = builder->numbers[due.items[i]];
    Ints heirs = parts_of(builder, usual_edge(builder, due.items[i]));
    if (bit != NO_NUMBER && heirs.count && builder->numbers[heirs.items[0]] == NO_NUMBER)
      give_bit(builder, heirs.items[0], bit, step + 1);
    else if (bit != NO_NUMBER)
      PUSH(builder->arena, bits->vacant, bit);
  }
  for (int i = 0; i < due.count; i++)
    for (int way = 0; way < builder->diagrams->ways[step]; way++) {
      Ints parts = parts_of(builder, node_of(builder, due.items[i]).edges[way]);
      builder->diagrams->work += 30 + 10 * (uint64_t)parts.count;
      for (int j = 0; j < parts.count; j++)
        if (builder->numbers[parts.items[j]] == NO_NUMBER)
          give_bit(builder, parts.items[j], take_number(bits), step + 1);
    }
}

static void heed_edge(Builder *builder, Way *way, int bit, Function edge) {
  if (diagram_is_false(edge) && bit == NO_NUMBER)
    way->is_forbidden = true;
  else if (diagram_is_false(edge))
    bits_add(way->forbids, bit);
  if (bit != NO_NUMBER)
    bits_drop(way->keeps, bit);
  Ints parts = parts_of(builder, edge);
  for (int i = 0; i < parts.count; i++) {
    int next = builder->numbers[parts.items[i]];
    if (bit == NO_NUMBER || next == bit)
      bits_add(bit == NO_NUMBER ? way->sets : way->keeps, next);
    else
      PUSH(builder->arena, way->carries, (Carry){bit, next});
  }
}

static void fill_transition(Builder *builder, int step) {
  const Automaton *automaton = builder->automaton;
  Transition *transition = &automaton->transitions[step];
  Ints due = builder->due[step];
  int words = automaton->words, carries = 0;
  for (int number = 0; number < transition->way_count; number++) {
    Way *way = &transition->ways[number];
    way->forbids = NEW_ARRAY(builder->arena, uint64_t, 3 * words);
    way->keeps = way->forbids + words;
    way->sets = way->keeps + words;
    memset(way->keeps, 0xff, sizeof(uint64_t) * (size_t)words);
    for (int i = 0; i < due.count; i++)
      heed_edge(builder, way, builder->numbers[due.items[i]],
                node_of(builder, due.items[i]).edges[number]);
    carries += way->carries.count;
  }
  builder->bytes += sizeof(uint64_t) * (size_t)(3 * words * transition->way_count + 2 * carries);
  int work = 4 + words + 2 * carries / transition->way_count + 4 * transition->rules.count;
  transition->work = (uint64_t)work;
  for (int i = 0; i < transition->sums.count; i++)
    transition->work += 4 + 4 * (uint64_t)transition->sums.items[i].addends.count;
  for (int i = 0; i < automaton->partitions.count; i++)
    if (automaton->partitions.items[i].events[step].count)
      transition->work += 10 * (uint64_t)automaton->partitions.items[i].places;
}

static void add_partition(Builder *builder, Partition partition) {
  for (int i = 0; i < partition.places; i++)
    partition.fields[i] = new_field(builder, partition.places + 1);
  partition.closed = new_field(builder, 2);
  PUSH(builder->arena, builder->automaton->partitions, partition);
}

// There is room for the bans that have yet to be made.
static Builder new_builder(Automaton *automaton, Diagrams *diagrams, size_t most_bytes) {
  Arena *arena = diagrams->arena;
  int nodes = diagrams->nodes.count;
  *automaton =
      (Automaton){diagrams->steps, .transitions = NEW_ARRAY(arena, Transition, diagrams->steps)};
  Builder builder = {automaton,
                     diagrams,
                     arena,
                     .most_bytes = most_bytes,
                     .due = NEW_ARRAY(arena, Ints, diagrams->steps),
                     .bans = NEW_ARRAY(arena, int *, diagrams->steps)};
  for (int step = 0; step < diagrams->steps; step++) {
    int ways = diagrams->ways[step];
    automaton->transitions[step] = (Transition){ways, .ways = NEW_ARRAY(arena, Way, ways)};
    builder.bans[step] = NEW_ARRAY(arena, int, ways);
    nodes += ways;
  }
  builder.numbers = memset(NEW_ARRAY(arena, int, nodes), NO_NUMBER, sizeof(int) * (size_t)nodes);
  builder.is_rule = NEW_ARRAY(arena, bool, nodes);
  builder.seen = NEW_ARRAY(arena, int, nodes);
  return builder;
}

bool automaton_build(Automaton *automaton, Steps *steps, size_t most_bytes) {
  Builder builder = new_builder(automaton, &steps->diagrams, most_bytes);
  for (int i = 0; i < steps->rules.count && can_go_on(&builder); i++)
    add_rule(&builder, steps->rules.items[i]);
  for (int i = 0; i < steps->sums.count && can_go_on(&builder); i++)
    add_sum(&builder, steps->sums.items[i]);
  for (int i = 0; i < steps->survey->networks.count; i++)
    add_partition(&builder, partition_new(steps, i));
  Numbering bits = {.count = builder.bits};
  for (int step = 0; step < automaton->steps && can_go_on(&builder); step++)
    give_bits_after(&builder, &bits, step);
  automaton->words = bits.count ? (bits.count + 63) / 64 : 1;
  for (int step = 0; step < automaton->steps && can_go_on(&builder); step++)
    fill_transition(&builder, step);
  return can_go_on(&builder);
}
