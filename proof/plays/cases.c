#include "proof/plays/cases.h"

#include "proof/plays/changes.h"
#include "proof/plays/prospects.h"

// A condition of a move is split only while the splits above it leave some of this room.
enum { ROOM_FOR_CONDITIONS = 4096, WORK_OF_AN_ADDEND = 2 };

// What a look at a box ends in, unless it is a fact to split it by.
enum { DONE = 0, ABANDONED = -1 };

typedef struct {
  Box *box;
  Approximator walk;
  Arena *arena;     // the evaluator's scratch memory
  const Stmt *rule; // NULL for the goal
  CaseVisitor *visit;
  void *context;
  const char *problem;
} Splitter;

static int give_up(Splitter *splitter, const char *why) {
  const char *subject = splitter->rule ? stmt_name(splitter->rule)->text : NULL;
  splitter->problem = subject ? text_format(splitter->box->arena, "the rule '%s' %s", subject, why)
                              : text_format(splitter->box->arena, "the goal %s", why);
  return ABANDONED;
}

static int split_by(Splitter *splitter, int fact) {
  return fact ? fact : give_up(splitter, "cannot be split into few enough cases");
}

static int hand_over(Splitter *splitter, const PlayCase *one) {
  int64_t size = one->base.count;
  for (int i = 0; i < one->spreads.count; i++)
    size += one->spreads.items[i].count;
  approximator_spend(&splitter->walk, WORK_OF_AN_ADDEND * size);
  return splitter->visit(splitter->context, one) ? DONE : ABANDONED;
}

// Adds what comes of one old fact: that it holds, or what the move makes of it.
static void add_outcome(Splitter *splitter, const Changes *changes, int fact, int times,
                        Addends *sum) {
  int slot = splitter->box->slot_of.items[fact];
  if (!changes || changes_of_slot(changes, slot))
    PUSH(splitter->arena, *sum, (Addend){fact, changes ? -times : times});
  for (int i = 0; changes && i < changes->list.count; i++)
    if (changes->list.items[i].from == slot)
      PUSH(splitter->arena, *sum,
           (Addend){change_result(splitter->box, &changes->list.items[i], fact), times});
}

static void add_slot(Splitter *splitter, const Changes *changes, int slot, PlayCase *one) {
  int first = box_next(splitter->box, slot, 0);
  if (first)
    add_outcome(splitter, changes, first, 1, &one->base);
  for (int fact = first; first && (fact = box_next(splitter->box, slot, fact));) {
    Addends spread = {0};
    add_outcome(splitter, changes, fact, 1, &spread);
    add_outcome(splitter, changes, first, -1, &spread);
    PUSH(splitter->arena, one->spreads, spread);
  }
}

static PlayCase case_of_box(Splitter *splitter) {
  const Box *box = splitter->box;
  PlayCase one = {.kind = CASE_GOAL};
  for (int slot = 0; slot < box->slots.count; slot++)
    add_slot(splitter, NULL, slot, &one);
  int *places = NEW_ARRAY(splitter->arena, int, box->ordered.count);
  bool is_odd = false, is_known = true;
  for (int i = 0; i < box->ordered.count; i++) {
    const BoxSlot *slot = &box->slots.items[box->ordered.items[i]];
    places[i] = box_next(box, box->ordered.items[i], 0) - slot->first;
    is_known &= slot->left == 1;
    for (int j = 0; j < i; j++)
      is_odd ^= places[j] > places[i];
  }
  Addends order = {0};
  PUSH(splitter->arena, order, (Addend){FACT_ODD_ORDER, 1});
  if (!is_known)
    PUSH(splitter->arena, one.spreads, order);
  else if (is_odd)
    PUSH(splitter->arena, one.base, order.items[0]);
  return one;
}

static int look_at_goal(Splitter *splitter) {
  Stmts goals = splitter->walk.puzzle->question->of[STMT_GOAL];
  Approx holds = approx_bool(true);
  splitter->walk.doubt = 0;
  for (int i = 0; i < goals.count && !approx_fails(holds); i++)
    holds = approx_and(holds, approx_condition(&splitter->walk, goals.items[i]));
  if (approx_fails(holds))
    return DONE;
  if (holds.wanted || splitter->walk.doubt)
    return holds.wanted ? holds.wanted : splitter->walk.doubt;
  PlayCase one = case_of_box(splitter);
  return hand_over(splitter, &one);
}

static int hand_over_move(Splitter *splitter, const Changes *changes) {
  const Box *box = splitter->box;
  bool is_odd;
  if (!changes_permute(box, changes, &is_odd))
    return give_up(splitter, "may do more than to permute the ordered values");
  if (!changes_keep_ties(box, changes))
    return give_up(splitter, "may break a tie");
  PlayCase one = {CASE_MOVE, .rule = splitter->rule};
  if (is_odd)
    PUSH(splitter->arena, one.base, (Addend){FACT_ODD_ORDER, 1});
  bool *is_added = NEW_ARRAY(splitter->arena, bool, box->slots.count);
  for (int i = 0; i < 2 * changes->list.count; i++) {
    int slot = i % 2 ? changes->list.items[i / 2].from : changes->list.items[i / 2].to;
    if (!is_added[slot])
      add_slot(splitter, changes, slot, &one);
    is_added[slot] = true;
  }
  return hand_over(splitter, &one);
}

typedef struct {
  Changes changes;
  Approx are_known; // the changes
  Ints doubts;      // facts that would tell more of the conditions
} Reading;

// Returns false if the move is surely illegal. That a set or an order fits its domain is left out,
// since it reads every place.
static bool read_rule(Splitter *splitter, Reading *reading) {
  Approximator *walk = &splitter->walk;
  const Stmt *rule = splitter->rule;
  int params = node_count(rule->params);
  for (int i = 0; i < params + rule->body.count; i++) {
    const Stmt *stmt = i < params ? NULL : rule->body.items[i - params];
    Approx holds = approx_bool(true);
    if (!stmt) {
      const Node *param = node_kid(rule->params, i);
      holds =
          approx_has(walk, approx_node(walk, node_kid(param, 0)), walk->locals[param->symbol->id]);
    } else if (stmt->kind == STMT_REQUIRE) {
      holds = stmt->composite ? holds : approx_condition(walk, stmt);
    } else if (stmt->kind == STMT_LET) {
      Approx value = walk->locals[stmt_name(stmt)->symbol->id] = approx_node(walk, stmt->value);
      holds = approx_bool(value.form != APPROX_VOID);
    } else if (stmt->kind != STMT_COST && stmt->kind != STMT_WRITE) {
      reading->are_known =
          approx_and(reading->are_known, changes_gather(walk, stmt, &reading->changes));
    }
    if (approx_fails(holds) || approx_fails(reading->are_known))
      return false;
    if (holds.wanted)
      PUSH(splitter->arena, reading->doubts, holds.wanted);
  }
  return true;
}

// A condition is worth splitting where it speaks of a slot that the move changes.
static int look_at_move(Splitter *splitter, int room) {
  Box *box = splitter->box;
  Reading reading = {.are_known = approx_bool(true)};
  if (!read_rule(splitter, &reading))
    return DONE;
  if (!approx_is(reading.are_known, true))
    return split_by(splitter, reading.are_known.wanted);
  if (!changes_complete(&splitter->walk, &reading.changes))
    return DONE;
  for (int i = 0; room > 1 && i < reading.doubts.count; i++) {
    int fact = reading.doubts.items[i];
    if (box_slot_of(box, fact)->left > 1 &&
        changes_of_slot(&reading.changes, box->slot_of.items[fact]))
      return fact;
  }
  return hand_over_move(splitter, &reading.changes);
}

static bool split(Splitter *splitter, int param, int room);

static int look_at_param(Splitter *splitter, int param, int room) {
  const Node *node = node_kid(splitter->rule->params, param);
  Approx domain = approx_node(&splitter->walk, node_kid(node, 0));
  ApproxMembers members;
  if (domain.form == APPROX_VOID)
    return DONE;
  if (domain.form == APPROX_LIST)
    domain = approx_set(&splitter->walk, domain.members);
  if (!approx_members(&splitter->walk, domain, &members))
    return split_by(splitter, domain.wanted);
  for (int i = 0; i < members.count; i++) {
    splitter->walk.locals[node->symbol->id] = members.items[i].item;
    if (!split(splitter, param + 1, room))
      return ABANDONED;
  }
  return DONE;
}

static int look(Splitter *splitter, int param, int room) {
  Box *box = splitter->box;
  int mark = box->trail.count;
  EvalMark memory = eval_mark(splitter->walk.eval);
  int fact = !approximator_spend(&splitter->walk, 1)      ? split_by(splitter, 0)
             : !splitter->rule                            ? look_at_goal(splitter)
             : param < node_count(splitter->rule->params) ? look_at_param(splitter, param, room)
                                                          : look_at_move(splitter, room);
  eval_release(splitter->walk.eval, memory);
  box_undo(box, mark);
  bool is_decided = fact > 0 && (box->is_out[fact] || box_slot_of(box, fact)->left == 1);
  return is_decided ? split_by(splitter, 0) : fact;
}

// Goes through the box, with the parameters before `param` bound. Returns false if that was
// abandoned.
static bool split(Splitter *splitter, int param, int room) {
  Box *box = splitter->box;
  int mark = box->trail.count, fact;
  while ((fact = look(splitter, param, room)) > 0) {
    int before = box->trail.count, share = room / box_slot_of(box, fact)->left;
    bool goes_on = !box_fix(box, fact) || split(splitter, param, share);
    box_undo(box, before);
    if (!goes_on || !box_exclude(box, fact)) {
      fact = goes_on ? DONE : ABANDONED;
      break;
    }
  }
  box_undo(box, mark);
  return fact == DONE;
}

static bool keeps_to_box(const Box *box, const int *facts) {
  for (int i = 0; i < box->ties.count; i++) {
    Tie tie = box->ties.items[i];
    if (facts[box->slot_of.items[tie.from]] == tie.from &&
        facts[box->slot_of.items[tie.to]] != tie.to)
      return false;
  }
  for (const int *a = box->ordered.items; a && a < box->ordered.items + box->ordered.count; a++)
    for (const int *b = box->ordered.items; b < a; b++)
      if (facts[*a] - box->slots.items[*a].first == facts[*b] - box->slots.items[*b].first)
        return false;
  return true;
}

static bool look_at_start(void *context, const World *world) {
  Splitter *splitter = context;
  Box *box = splitter->box;
  int *facts = NEW_ARRAY(splitter->arena, int, box->slots.count);
  for (int slot = 0; slot < box->slots.count; slot++)
    facts[slot] = box_fact_in(box, slot, world);
  if (!keeps_to_box(box, facts))
    splitter->problem = "a start breaks a tie, or has an ordered value twice";
  else if (!approximator_spend(&splitter->walk, box->slot_of.count + ROOM_FOR_CONDITIONS / 16))
    splitter->problem = "there are too many starts";
  if (splitter->problem)
    return false;
  for (int slot = 0; slot < box->slots.count; slot++)
    if (facts[slot])
      box_fix(box, facts[slot]);
  PlayCase one = case_of_box(splitter);
  one.kind = CASE_START;
  box_undo(box, 0);
  return hand_over(splitter, &one) == DONE;
}

bool cases_each(Box *box, int64_t most_work, CaseVisitor *visit, void *context,
                const char **problem) {
  Puzzle *puzzle = box->puzzle;
  Splitter splitter = {box, approximator_new(puzzle, box->arena), puzzle->eval->arena,
                       .visit = visit, .context = context};
  splitter.walk.box = box;
  splitter.walk.work_left = most_work;
  Prospects prospects = prospects_new(puzzle, box->arena, UNDEFINED);
  bool goes_on = prospects_each_start(&prospects, look_at_start, &splitter);
  const StmtKind kinds[] = {STMT_MOVE, STMT_AUTO};
  for (int k = 0; k < COUNT_OF(kinds); k++)
    for (int i = 0; goes_on && i < puzzle->question->of[kinds[k]].count; i++) {
      splitter.rule = puzzle->question->of[kinds[k]].items[i];
      goes_on = split(&splitter, 0, ROOM_FOR_CONDITIONS);
    }
  splitter.rule = NULL;
  goes_on = goes_on && split(&splitter, 0, 0);
  *problem = splitter.problem;
  return goes_on && !puzzle->budget->stop;
}
