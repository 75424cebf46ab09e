// Assigns literals, finds what follows by watched clauses and by theories, and takes it back.
#include <string.h>

#include "runtime/learning/learner.h"

enum { WORK_OF_A_LITERAL = 30, WORK_OF_A_WATCH = 6 };

static void *enlarged(Learner *learner, const void *items, size_t bytes_of_a_variable) {
  void *larger = arena_alloc(&learner->arena, bytes_of_a_variable * (size_t)learner->room);
  return items ? memcpy(larger, items, bytes_of_a_variable * (size_t)learner->variable_count)
               : larger;
}

void learner_make_room(Learner *learner, int variables) {
  learner->room = variables;
  learner->values = enlarged(learner, learner->values, 2);
  learner->watches = enlarged(learner, learner->watches, 2 * sizeof(Watches));
  learner->first_readers = enlarged(learner, learner->first_readers, 2 * sizeof(int));
  learner->assignments = enlarged(learner, learner->assignments, sizeof(Assignment));
  learner->variables = enlarged(learner, learner->variables, sizeof(VariableNote));
  learner->marks = enlarged(learner, learner->marks, 1);
  learner->trail = enlarged(learner, learner->trail, sizeof(Lit));
  learner->heap = enlarged(learner, learner->heap, sizeof(int));
}

void learner_name(Learner *learner, Lit lit) {
  if (lit_variable(lit) >= learner->room)
    learner_make_room(learner, 2 * lit_variable(lit));
  while (learner->variable_count <= lit_variable(lit)) {
    learner->variables[learner->variable_count].heap_place = -1;
    activity_restore(learner, learner->variable_count++);
  }
}

static void wake(Learner *learner, Theory *theory) {
  if (theory->is_woken)
    return;
  theory->is_woken = true;
  theory->next_woken = NULL;
  *(learner->first_woken ? &learner->last_woken->next_woken : &learner->first_woken) = theory;
  learner->last_woken = theory;
}

static Theory *take_woken(Learner *learner) {
  Theory *theory = learner->first_woken;
  learner->first_woken = theory->next_woken;
  theory->is_woken = false;
  return theory;
}

void learner_add_theory(Learner *learner, Theory *theory) {
  theory->number = learner->theories.count;
  PUSH(&learner->arena, learner->theories, theory);
  wake(learner, theory);
}

void learner_read(Learner *learner, Theory *theory, Lit lit, int tag) {
  learner_name(learner, lit);
  PUSH(&learner->arena, learner->readers, (TheoryReader){theory, tag, learner->first_readers[lit]});
  learner->first_readers[lit] = learner->readers.count;
}

static void copy_clause(Learner *learner, Clause *to, Clause from) {
  to->count = 0;
  for (int i = 0; i < from.count; i++)
    PUSH(&learner->arena, *to, from.items[i]);
}

bool learner_imply(Learner *learner, Lit lit, Clause reason) {
  if (learner->values[lit] < 0) {
    copy_clause(learner, &learner->conflict, reason);
    PUSH(&learner->arena, learner->conflict, lit);
    return false;
  }
  if (learner->values[lit])
    return true;
  if (learner->levels.count)
    copy_clause(learner, &learner->variables[lit_variable(lit)].stored, reason);
  learner_assign(learner, lit, REASON_STORED, 0);
  return true;
}

static void watch_both(Learner *learner, const Lit *lits, int clause) {
  PUSH(&learner->arena, learner->watches[lits[0]], (Watch){lits[1], clause});
  PUSH(&learner->arena, learner->watches[lits[1]], (Watch){lits[0], clause});
}

void learner_watch(Learner *learner, int place) {
  watch_both(learner, learner_clause(learner, place).items, place);
}

int learner_store(Learner *learner, Clause clause, int glue) {
  int place = clause.count == 2 ? REASON_PAIR : learner->store.count;
  const int header[] = {[CLAUSE_SIZE] = clause.count, [CLAUSE_GLUE] = glue, [CLAUSE_USED] = true};
  for (int i = -CLAUSE_HEADER; place != REASON_PAIR && i < clause.count; i++)
    PUSH(&learner->arena, learner->store, i < 0 ? header[CLAUSE_HEADER + i] : clause.items[i]);
  watch_both(learner, clause.items, place);
  return place;
}

// Returns whether another literal now watches the clause. The first is then the blocker.
static inline bool move_watch(Learner *learner, Watch *watch, Lit failed) {
  Clause clause = learner_clause(learner, watch->clause);
  Lit *lits = clause.items;
  watch->blocker = lits[0] ^= lits[1] ^ failed;
  lits[1] = failed;
  if (learner->values[lits[0]] > 0)
    return false;
  for (int i = 2; i < clause.count; i++)
    if (learner->values[lits[i]] >= 0) {
      lits[1] = lits[i];
      lits[i] = failed;
      PUSH(&learner->arena, learner->watches[lits[1]], *watch);
      return true;
    }
  return false;
}

static bool propagate_clauses(Learner *learner, Lit failed) {
  Watches *watches = &learner->watches[failed];
  const int8_t *values = learner->values;
  bool is_consistent = true;
  int kept = 0;
  learner->work += WORK_OF_A_LITERAL + WORK_OF_A_WATCH * (uint64_t)watches->count;
  for (int i = 0; i < watches->count; i++) {
    Watch watch = watches->items[i];
    bool is_open = is_consistent && values[watch.blocker] <= 0;
    if (is_open && watch.clause != REASON_PAIR && move_watch(learner, &watch, failed))
      continue;
    watches->items[kept++] = watch;
    if (!is_open || values[watch.blocker] > 0)
      continue;
    is_consistent = !values[watch.blocker];
    if (is_consistent)
      learner_assign(learner, watch.blocker, watch.clause, failed);
    else
      copy_clause(learner, &learner->conflict,
                  watch.clause == REASON_PAIR ? (Clause){(Lit[]){watch.blocker, failed}, 2, 0}
                                              : learner_clause(learner, watch.clause));
  }
  watches->count = kept;
  return is_consistent;
}

static void tell_readers(Learner *learner, Lit lit) {
  for (int next = learner->first_readers[lit]; next;) {
    const TheoryReader *reader = &learner->readers.items[next - 1];
    Theory *theory = reader->theory;
    if (theory->notice)
      theory->notice(theory, reader->tag);
    if (!theory->is_idempotent ||
        learner_assignment(learner, lit)->reason != REASON_LAZY - theory->number)
      wake(learner, theory);
    next = reader->next;
  }
}

bool learner_propagate(Learner *learner) {
  for (;;) {
    while (learner->processed < learner->assigned) {
      Lit lit = learner->trail[learner->processed++];
      if (!propagate_clauses(learner, lit_not(lit)))
        return false;
      tell_readers(learner, lit);
    }
    if (!learner->first_woken)
      return true;
    Theory *theory = take_woken(learner);
    if (!theory->propagate(learner, theory))
      return false;
  }
}

// Every theory had been run when the next level began, so none stays woken.
void learner_backtrack(Learner *learner, int level) {
  if (level >= learner->levels.count)
    return;
  while (learner->assigned > learner->levels.items[level]) {
    Lit lit = learner->trail[--learner->assigned];
    learner->values[lit] = learner->values[lit_not(lit)] = 0;
    learner->variables[lit_variable(lit)].phase = !lit_is_negative(lit);
    activity_restore(learner, lit_variable(lit));
  }
  learner->processed = learner->assigned;
  learner->levels.count = level;
  while (learner->first_woken)
    take_woken(learner);
}
