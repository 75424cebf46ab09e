// Decisions, restarts, and the forgetting of clauses that have not been of use.
#include <string.h>

#include "runtime/learning/learner.h"

void learner_open(Learner *learner, Budget *budget, int inputs, int expected_variables) {
  *learner = (Learner){.arena.budget = budget, .bump = 1};
  learner_make_room(learner, expected_variables > inputs ? expected_variables + 1 : inputs + 1);
  for (int input = 0; input <= inputs; input++)
    learner->variables[input].activity = 1e-3 / (1 + input);
  learner_name(learner, lit_of(inputs));
  learner_assign(learner, LIT_TRUE, REASON_NONE, 0);
}

void learner_close(Learner *learner) { arena_free(&learner->arena); }

// Drops the literals that are false or come twice. Returns false if the clause always holds.
static bool simplify(Learner *learner, Clause *clause) {
  bool holds = false;
  int kept = 0;
  for (int i = 0; i < clause->count; i++) {
    Lit lit = clause->items[i];
    uint8_t *mark = &learner->marks[lit_variable(lit)], sign = 1 + lit_is_negative(lit);
    holds |= learner->values[lit] > 0 || (*mark && *mark != sign);
    if (!learner->values[lit] && !*mark) {
      *mark = sign;
      clause->items[kept++] = lit;
    }
  }
  clause->count = kept;
  for (int i = 0; i < kept; i++)
    learner->marks[lit_variable(clause->items[i])] = 0;
  return !holds;
}

void learner_add_clause(Learner *learner, Clause clause) {
  learner_backtrack(learner, 0);
  for (int i = 0; i < clause.count; i++)
    learner_name(learner, clause.items[i]);
  if (!simplify(learner, &clause))
    return;
  learner->has_no_model |= clause.count == 0;
  if (clause.count == 1)
    learner_assign(learner, clause.items[0], REASON_NONE, 0);
  else if (clause.count)
    learner_store(learner, clause, 0);
}

enum { GLUE_TO_KEEP = 2, GLUE_TO_SPARE = 6, MOST_GLUE = 63 };

static bool is_in_doubt(const int *header) {
  return header[CLAUSE_GLUE] > (header[CLAUSE_USED] ? GLUE_TO_SPARE : GLUE_TO_KEEP);
}

// A clause that has been used counts as if it had half its glue.
static int rank_of(const int *header) {
  int rank = header[CLAUSE_GLUE] >> header[CLAUSE_USED];
  return rank < MOST_GLUE ? rank : MOST_GLUE;
}

static int next_clause(const Learner *learner, int place) {
  return place + CLAUSE_HEADER + learner->store.items[place + CLAUSE_SIZE];
}

static int median_rank(const Learner *learner) {
  int counts[MOST_GLUE + 1] = {0}, total = 0, rank = 0;
  for (int place = 0; place < learner->store.count; place = next_clause(learner, place))
    if (is_in_doubt(learner->store.items + place)) {
      counts[rank_of(learner->store.items + place)]++;
      total++;
    }
  for (int below = 0; 2 * (below += counts[rank]) < total;)
    rank++;
  return rank;
}

// At level 0, where no reason is ever asked for and no clause is a unit.
static void forget_clauses(Learner *learner) {
  for (Watches *of = learner->watches; of < learner->watches + 2 * learner->variable_count; of++) {
    int kept = 0;
    for (int i = 0; i < of->count; i++)
      if (of->items[i].clause == REASON_PAIR)
        of->items[kept++] = of->items[i];
    of->count = kept;
  }
  int median = median_rank(learner), end = 0;
  for (int place = 0, next; place < learner->store.count; place = next) {
    int *header = learner->store.items + place;
    Clause clause = learner_clause(learner, place);
    next = next_clause(learner, place);
    if ((is_in_doubt(header) && rank_of(header) >= median) || !simplify(learner, &clause))
      continue;
    header[CLAUSE_SIZE] = clause.count;
    header[CLAUSE_USED] = false;
    memmove(learner->store.items + end, header,
            sizeof(int) * (size_t)(CLAUSE_HEADER + clause.count));
    learner_watch(learner, end);
    end = next_clause(learner, end);
  }
  learner->work += 4 * (uint64_t)learner->store.count;
  learner->store.count = end;
  learner->reduced_at = learner->conflicts;
  learner->reductions++;
}

static bool is_time_to_forget(const Learner *learner) {
  enum { FIRST = 2000, MORE = 100 };
  return learner->conflicts - learner->reduced_at > FIRST + MORE * learner->reductions;
}

static bool is_time_to_restart(const Learner *learner) {
  enum { FEWEST_CONFLICTS = 50 };
  return is_time_to_forget(learner) ||
         (learner->conflicts - learner->restarted_at > FEWEST_CONFLICTS &&
          learner->recent_glue > 1.1 * learner->usual_glue);
}

// LIT_TRUE if all is decided. An assumption is given even if it is false.
static Lit next_decision(Learner *learner, Clause assumptions) {
  for (int i = 0; i < assumptions.count; i++)
    if (learner->values[assumptions.items[i]] <= 0)
      return assumptions.items[i];
  int variable = activity_take_best(learner);
  learner->decisions += variable != 0;
  return variable ? lit_of(variable) | !learner->variables[variable].phase : LIT_TRUE;
}

LearnerResult learner_solve(Learner *learner, Clause assumptions, uint64_t work) {
  enum { WORK_OF_A_DECISION = 100 };
  learner_backtrack(learner, 0);
  for (int i = 0; i < assumptions.count; i++)
    learner_name(learner, assumptions.items[i]);
  uint64_t limit = learner->work + work, polled_at = learner->work, conflicts = learner->conflicts;
  while (!learner->has_no_model) {
    if (!learner_propagate(learner)) {
      learner->has_no_model = !learner_resolve_conflict(learner);
      continue;
    }
    bool polls = learner->work - polled_at > 1000000;
    polled_at = polls ? learner->work : polled_at;
    if ((learner->work > limit && learner->conflicts > conflicts) ||
        (polls && budget_spent(learner->arena.budget)))
      return LEARNER_PAUSED;
    if (is_time_to_restart(learner)) {
      learner_backtrack(learner, 0);
      learner->restarted_at = learner->conflicts;
      if (is_time_to_forget(learner))
        forget_clauses(learner);
    }
    Lit lit = next_decision(learner, assumptions);
    if (learner->values[lit])
      return learner->values[lit] > 0 ? LEARNER_FOUND : LEARNER_NONE;
    learner->work += WORK_OF_A_DECISION;
    PUSH(&learner->arena, learner->levels, learner->assigned);
    learner_assign(learner, lit, REASON_NONE, 0);
  }
  return LEARNER_NONE;
}
