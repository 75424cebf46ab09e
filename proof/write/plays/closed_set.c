// Finds a closed set by Dijkstra's algorithm, on the evaluator.
#include "proof/plays/closed_set.h"

#include <inttypes.h>

#include "proof/write/plays/plays.h"
#include "runtime/tables/queue.h"

enum { MOST_POSITIONS = 3000000, ROOM_FOR_DISTANCES = 12, MOST_PERIOD = 60 };

typedef struct {
  ClosedSet set;
  Queue queue;
  Ints listed; // entries
  int most;
  size_t bytes;
} Walk;

static bool is_too_large(const Walk *walk) {
  return walk->set.keys.strings.count > walk->most || walk->listed.count > walk->most ||
         walk->bytes > CERTIFICATE_MOST_BYTES;
}

static bool reach(void *context, const World *world) {
  Walk *walk = context;
  if (!prospects_under_way(&walk->set.prospects, world) || closed_set_find(&walk->set, world) >= 0)
    return true;
  const int64_t *at = world->measures;
  int64_t order[] = {at[MEASURE_COST], at[MEASURE_PLAYS], at[MEASURE_MOVES]};
  walk->bytes += walk->set.key.length;
  return queue_push(&walk->queue, order, (StateId)closed_set_add(&walk->set, at)) &&
         !is_too_large(walk);
}

static Followed walk_all(Walk *walk) {
  Eval *eval = walk->set.puzzle->eval;
  Followed followed =
      prospects_each_start(&walk->set.prospects, reach, walk) ? FOLLOWED : FOLLOWED_IN_PART;
  const int64_t *order;
  for (StateId next;
       followed == FOLLOWED && (next = queue_pop(&walk->queue, &order)) != NO_STATE;) {
    if (closed_set_is_needless(&walk->set, (int)next))
      continue;
    PUSH(walk->set.arena, walk->listed, (int)next);
    EvalMark mark = eval_mark(eval);
    World world;
    if (closed_set_world(&walk->set, (int)next, &world))
      followed = closed_set_follow(&walk->set, &world, reach, walk);
    else
      budget_stop(eval->budget, STOP_FAULT, "a position cannot be read from its own line");
    eval_release(eval, mark);
    followed = eval->budget->stop ? FOLLOWED_IN_PART : followed;
  }
  return followed;
}

static void write_columns(const ClosedSet *set, Text *body) {
  const Puzzle *puzzle = set->puzzle;
  Text columns = {.arena = set->arena};
  text_add_string(&columns, "distances |");
  for (int i = 0; i < puzzle->unknowns.count; i++)
    text_add(&columns, " %s", puzzle_unknown_name(puzzle, i));
  text_add_string(&columns, puzzle->kinds.count ? " piece:cell ..." : "");
  certificate_add_line(body, "columns", columns.chars);
}

static void write_set(const Walk *walk, Text *body) {
  const ClosedSet *set = &walk->set;
  text_add_string(body, "closed set\nmeasures");
  for (int i = 0; i < MEASURES; i++)
    if (closed_set_keeps(set, i))
      text_add(body, " %s", MEASURE_WORDS[i]);
  text_add(body, "\nstep %" PRId64 "\npositions %d\n", set->step, walk->listed.count);
  write_columns(set, body);
  for (int i = 0; i < walk->listed.count && !set->puzzle->budget->stop; i++) {
    for (int j = 0; j < MEASURES; j++)
      if (closed_set_keeps(set, j)) {
        text_add_number(body, set->entries.items[walk->listed.items[i]].distances[j]);
        text_add_string(body, " ");
      }
    Bytes line = closed_set_line(set, walk->listed.items[i]);
    text_add_string(body, "|");
    text_add_bytes(body, line.data, line.size);
    text_add_string(body, "\n");
  }
}

// The least common multiple of `period` and each small constant that a measure is taken modulo.
static int64_t period_of(Eval *eval, const Node *node, int64_t period) {
  for (int i = 0; i < node_count(node); i++)
    period = period_of(eval, node_kid(node, i), period);
  if (node->kind != NODE_OP || node->op != OP_MODULO || node_kid(node, 0)->kind != NODE_OP ||
      node_kid(node, 0)->op < OP_MOVES)
    return period;
  const Node *by = node_kid(node, 1);
  bool is_constant =
      by->kind == NODE_INT || by->constant ||
      (by->kind == NODE_NAME && by->symbol->kind <= SYMBOL_LET && !by->symbol->reads);
  Value divisor = is_constant ? eval_node(eval, by) : UNDEFINED;
  for (int64_t common = period; divisor.kind == VALUE_INT && common <= MOST_PERIOD;
       common += period)
    if (divisor.number > 0 && common % divisor.number == 0)
      return common;
  return period;
}

static Followed try_step(Puzzle *puzzle, Value optimum, unsigned reads, int64_t step, int most,
                         Text *body) {
  Arena arena = {.budget = puzzle->budget};
  unsigned kept = reads & READS_MEASURES ? reads & READS_MEASURES : READS_MOVES;
  Walk walk = {closed_set_new(puzzle, &arena, optimum, kept, step),
               {.budget = puzzle->budget, .key_words = MEASURES},
               .most = most};
  Followed followed = puzzle->budget->stop ? FOLLOWED_IN_PART : walk_all(&walk);
  if (followed == FOLLOWED)
    write_set(&walk, body);
  queue_free(&walk.queue);
  arena_free(&arena);
  return followed;
}

static int64_t period_of_rules(Puzzle *puzzle) {
  Stmts rules = puzzle->question->of[STMT_REQUIRE];
  int64_t period = 1;
  for (int i = 0; i < rules.count; i++)
    period = period_of(puzzle->eval, rules.items[i]->value, period);
  return period;
}

bool plays_write_periodic_set(Puzzle *puzzle, int most, Text *body) {
  int64_t period = period_of_rules(puzzle);
  return period > 1 && try_step(puzzle, UNDEFINED, plays_claim_reads(puzzle->question, UNDEFINED),
                                period, most, body) == FOLLOWED;
}

// A coarser step makes a smaller set, but may be too coarse to rule out each goal in it.
bool plays_write_closed_set(Puzzle *puzzle, Value optimum, int most, Text *body) {
  const Question *question = puzzle->question;
  unsigned reads = plays_claim_reads(question, optimum);
  Followed followed = try_step(puzzle, optimum, reads, 1, most, body);
  if (followed == FOLLOWED_TO_GOAL && period_of_rules(puzzle) > 1)
    followed = try_step(puzzle, optimum, reads, period_of_rules(puzzle), most, body);
  for (int i = 0; i < question->all.count; i++)
    reads |= question->all.items[i]->kind == STMT_EXPECT ? 0 : question->all.items[i]->reads;
  if (followed == FOLLOWED_TO_GOAL)
    followed = try_step(puzzle, optimum, reads, 0, most, body);
  if (followed == FOLLOWED_TO_GOAL)
    budget_stop(puzzle->budget, STOP_FAULT, "the evaluator finds a play that refutes the search");
  return followed == FOLLOWED;
}

static bool measure_line(void *context, const World *world) {
  closed_set_find(context, world);
  return false;
}

// It goes by the first start.
int plays_most_positions(Puzzle *puzzle) {
  Arena arena = {.budget = puzzle->budget};
  ClosedSet set = closed_set_new(puzzle, &arena, UNDEFINED, 0, 1);
  if (!puzzle->budget->stop)
    prospects_each_start(&set.prospects, measure_line, &set);
  size_t most = CERTIFICATE_MOST_BYTES / (set.key.length + ROOM_FOR_DISTANCES), unit = 1;
  arena_free(&arena);
  while (most / unit >= 100)
    unit *= 10;
  return most < MOST_POSITIONS ? (int)(most / unit * unit) : MOST_POSITIONS;
}
