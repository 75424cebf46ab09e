// Finds how often a leaper can make each of its moves.
//
// A rule that reads the moves but not their order holds for a route if it holds for its moves
// sorted. So the bags of moves that add up to the right displacement are listed and tested, and a
// route in the making must fit inside one that passed.
#include "compiler/forms/route/domain.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/route_reading.h"

enum {
  MOST_KINDS = 16,
  MOST_MOVES = 64,
  MOST_NODES = 1 << 22,
  MOST_TESTS = 1 << 15,
  MOST_BAGS = 1024
};

typedef struct {
  Puzzle *puzzle;
  Arena *arena;
  const RouteDomain *domain;
  Stmts rules;
  Value vectors;
  int counts[MOST_KINDS];
  LIST(int) passed; // the counts of each bag
  int nodes, tests;
} Packer;

static bool has_given_up(const Packer *packer) {
  return packer->nodes > MOST_NODES || packer->tests > MOST_TESTS ||
         packer->passed.count > MOST_BAGS * items_count(packer->vectors) ||
         packer->puzzle->budget->stop;
}

// A rule that is undefined in this order may hold in another.
static bool may_hold(Packer *packer) {
  Eval *eval = packer->puzzle->eval;
  EvalMark mark = eval_mark(eval);
  Values track = {0};
  PUSH(eval->arena, track, value_point(0, 0, 0));
  for (int kind = 0; kind < items_count(packer->vectors); kind++)
    for (int i = 0; i < packer->counts[kind]; i++) {
      Value next = point_add(track.items[track.count - 1], items_get(packer->vectors, kind));
      PUSH(eval->arena, track, next);
    }
  World world = {.routes = &(Route){packer->domain->spec, track, track}};
  eval_set_world(eval, &world);
  bool holds = true;
  for (int i = 0; holds && i < packer->rules.count; i++)
    holds = condition_test(packer->puzzle, packer->rules.items[i]) != FLOW_STOP;
  eval_set_world(eval, &packer->puzzle->sample);
  eval_release(eval, mark);
  packer->tests++;
  return holds;
}

// `rest` is the displacement still to be made, or undefined if any will do.
static void pack(Packer *packer, int kind, int moves, Value rest) {
  Range allowed = packer->domain->demands.moves;
  int kinds = (int)items_count(packer->vectors);
  packer->nodes++;
  if (kind == kinds) {
    bool passes = moves >= allowed.low &&
                  (!value_defined(rest) || value_equal(rest, value_point(0, 0, 0))) &&
                  may_hold(packer);
    for (int i = 0; passes && i < kinds; i++)
      PUSH(packer->arena, packer->passed, packer->counts[i]);
    return;
  }
  for (int count = 0; moves + count <= allowed.high && !has_given_up(packer); count++) {
    packer->counts[kind] = count;
    if (kind + 1 < kinds || moves + count >= allowed.low)
      pack(packer, kind + 1, moves + count, rest);
    rest = value_defined(rest) ? point_subtract(rest, items_get(packer->vectors, kind)) : rest;
  }
}

static Bags tabulate(const Packer *packer) {
  int kinds = (int)items_count(packer->vectors), count = packer->passed.count / kinds;
  Bags bags = {.words = count / 64 + 1, .most = packer->domain->demands.moves.high};
  uint64_t *holding = NEW_ARRAY(packer->arena, uint64_t, kinds * (bags.most + 1) * bags.words);
  for (int bag = 0; bag < count; bag++)
    for (int kind = 0; kind < kinds; kind++)
      for (int times = 0; times <= packer->passed.items[bag * kinds + kind]; times++)
        holding[(kind * (bags.most + 1) + times) * bags.words + bag / 64] |= (uint64_t)1
                                                                             << bag % 64;
  bags.holding = holding;
  bags.count = count;
  return bags;
}

static bool suits(const RouteDomain *domain) {
  const RouteGraph *graph = domain->demands.graph;
  bool has_short_steps = true;
  for (int kind = 0; kind < graph->kind_count; kind++)
    has_short_steps &= graph->lengths[kind] < INT32_MAX / (4 * MOST_MOVES);
  return !movement_rides(domain->spec->movement) && graph->is_straight && graph->kind_count > 0 &&
         graph->kind_count <= MOST_KINDS && domain->demands.moves.high <= MOST_MOVES &&
         has_short_steps;
}

static Bags find_bags(RouteDomain *domain, Puzzle *puzzle, Stmts rest) {
  Packer packer = {.puzzle = puzzle,
                   .arena = &domain->terrain_arena,
                   .domain = domain,
                   .vectors = domain->terrain->vectors};
  for (int i = 0; i < rest.count; i++)
    if (route_rule_reads_only_bag(rest.items[i]))
      PUSH(packer.arena, packer.rules, rest.items[i]);
  if (packer.rules.count == 0 || !suits(domain))
    return (Bags){0};
  Value start = terrain_start(domain->spec), end = terrain_end(domain->spec);
  pack(&packer, 0, 0,
       domain->spec->closed                         ? value_point(0, 0, 0)
       : value_defined(start) && value_defined(end) ? point_subtract(end, start)
                                                    : UNDEFINED);
  return has_given_up(&packer) ? (Bags){0} : tabulate(&packer);
}

void route_add_bags(RouteDomain *domain, Puzzle *puzzle, const Summary *summary) {
  Range moves = domain->demands.moves;
  KnownBags *known = &domain->known_bags;
  if (known->terrains_made != domain->terrains_made || moves.low < known->fewest ||
      moves.high > known->most)
    *known = (KnownBags){find_bags(domain, puzzle, summary->rest), domain->terrains_made, moves.low,
                         moves.high};
  domain->demands.bags = known->bags;
}
