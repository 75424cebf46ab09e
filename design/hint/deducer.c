#include "design/hint/deducer.h"

#include <limits.h>

static const Candidate NO_CANDIDATE = {NO_LIT, .difficulty = INT_MAX};

static bool is_stopped(const Deducer *deducer) { return budget_spent(deducer->arena.budget); }

bool deducer_is_elimination(const Deducer *deducer, Lit lit) {
  return fact_is_elimination(deducer->rules->blanks, rules_fact(deducer->rules, lit));
}

static bool is_wide(const Rules *rules, int part) {
  return 2 * rules->parts.items[part].scope.count > rules->blanks->list.count;
}

static void learn(Deducer *deducer, Lits facts) {
  const Rules *rules = deducer->rules;
  reasoner_state(&deducer->plain, facts);
  for (int i = 0; i < facts.count; i++) {
    int blank = rules_fact(rules, facts.items[i]).blank;
    if (blank < 0)
      continue;
    PUSH(&deducer->arena, deducer->facts, facts.items[i]);
    Tried left = deducer_is_elimination(deducer, facts.items[i]) ? TRIED_FOR_OBVIOUS : TRIED_NOT;
    for (const int *p = row_begin(rules->readers, blank); p < row_end(rules->readers, blank); p++) {
      deducer->tried[*p] = deducer->tried[*p] < left ? deducer->tried[*p] : left;
      deducer->within[rules->parts.items[*p].rule] = 0;
    }
  }
}

void deducer_open(Deducer *deducer, Rules *rules, Reasoner *solver, Attempt *attempt,
                  const Attempt *answer) {
  Budget *budget = rules->arena->budget;
  int blanks = rules->blanks->list.count, inputs = rules->formula->inputs + 1;
  *deducer = (Deducer){rules, attempt, {.budget = budget}, {.budget = budget}, .solver = solver};
  Arena *arena = &deducer->arena;
  deducer->truths = NEW_ARRAY(arena, Lit, blanks);
  deducer->grounds = NEW_ARRAY(arena, Grounds, inputs);
  deducer->reaches = NEW_ARRAY(arena, int, 2 * inputs);
  deducer->tried = NEW_ARRAY(arena, Tried, rules->parts.count);
  deducer->within = NEW_ARRAY(arena, int, rules->list.count);
  deducer->is_free = NEW_ARRAY(arena, bool, blanks);
  for (int p = 0; p < rules->parts.count; p++) {
    const Stmt *stmt = rules->list.items[rules->parts.items[p].rule].stmt;
    PUSH(arena, deducer->all_parts, p);
    if (stmt && stmt_is_route(stmt))
      PUSH(arena, deducer->route_parts, p);
    deducer->wide_parts += is_wide(rules, p);
  }
  for (int i = 0; i < blanks; i++)
    deducer->truths[i] = rules_literal(rules, (Fact){i, answer->values[i], true});
  Facts facts = attempt_facts(attempt);
  Lits lits = {0};
  for (int i = 0; i < facts.count; i++)
    PUSH(arena, lits, rules_literal(rules, facts.items[i]));
  reasoner_open(&deducer->plain, rules);
  learn(deducer, lits);
}

void deducer_close(Deducer *deducer) {
  reasoner_close(&deducer->plain);
  reasoner_close(&deducer->searcher);
  arena_free(&deducer->arena);
  arena_free(&deducer->scratch);
}

static bool is_known(Deducer *deducer, Lit lit) {
  Reasoner *plain = &deducer->plain;
  return reasoner_value(plain, lit) &&
         learner_assignment(plain->learner, reasoner_own(plain, lit))->level <= 1;
}

Lits deducer_goals(Deducer *deducer, Ints blanks) {
  Rules *rules = deducer->rules;
  Lits goals = {0};
  for (int i = 0; i < blanks.count; i++) {
    int blank = blanks.items[i];
    Lit truth = deducer->truths[blank];
    if (is_known(deducer, truth))
      continue;
    PUSH(&deducer->scratch, goals, truth);
    const Choice *values = rules->problem->grounder->slots[rules->slots[blank]].choices.items;
    for (int v = 0; rules_list_values(rules, blank) && v < values->count; v++)
      if (values->lits[v] != truth && !is_known(deducer, values->lits[v]))
        PUSH(&deducer->scratch, goals, lit_not(values->lits[v]));
  }
  return goals;
}

Ints deducer_open_scope(Deducer *deducer, Ints parts) {
  Ints open = {0};
  for (int i = 0; i < parts.count; i++) {
    Ints scope = deducer->rules->parts.items[parts.items[i]].scope;
    for (int j = 0; j < scope.count; j++)
      if (!is_known(deducer, deducer->truths[scope.items[j]]))
        PUSH(&deducer->scratch, open, scope.items[j]);
  }
  ints_drop_repeats(&open);
  return open;
}

// What is ruled out for an entry no longer matters once that is filled in.
static Lit strongest(const Deducer *deducer, Lit fact) {
  int blank = rules_fact(deducer->rules, fact).blank;
  return attempt_is_open(deducer->attempt, blank) ? fact : deducer->truths[blank];
}

// How many pencil marks it needs.
static int count_eliminations(const Deducer *deducer, const Proof *proof) {
  int count = 0;
  for (int i = 0; i < proof->facts.count; i++)
    count += deducer_is_elimination(deducer, strongest(deducer, proof->facts.items[i]));
  return count;
}

static bool is_easier(const Candidate *a, const Candidate *b) {
  if (a->difficulty != b->difficulty)
    return a->difficulty < b->difficulty;
  return a->is_elimination != b->is_elimination ? b->is_elimination : a->clutter < b->clutter;
}

void deducer_offer(Deducer *deducer, Candidate candidate, Candidate *best) {
  candidate.is_elimination = deducer_is_elimination(deducer, candidate.goal);
  candidate.clutter =
      candidate.proof.facts.count + 2 * count_eliminations(deducer, &candidate.proof);
  if (!is_easier(&candidate, best))
    return;
  *best = candidate;
  best->proof.parts = ints_copy(&deducer->scratch, candidate.proof.parts);
  best->proof.facts = ints_copy(&deducer->scratch, candidate.proof.facts);
}

// The facts that propagation has found since the parts were assumed.
static Lits consequences(Deducer *deducer, Ints parts) {
  const Learner *learner = deducer->plain.learner;
  Lits found = {0};
  reasoner_assume_parts(&deducer->plain, parts);
  for (int i = learner->levels.items[1]; i < learner->assigned; i++) {
    Lit lit = reasoner_foreign(&deducer->plain, learner->trail[i]);
    if (rules_fact(deducer->rules, lit).blank >= 0)
      PUSH(&deducer->scratch, found, lit);
  }
  return found;
}

static void learn_obvious(Deducer *deducer, int part) {
  Lits found = consequences(deducer, (Ints){&part, 1, 0}), obvious = {0};
  for (int i = 0; i < found.count; i++) {
    if (!deducer_is_elimination(deducer, found.items[i]) ||
        !formula_is_input(deducer->rules->formula, found.items[i]))
      continue;
    const Proof *proof = reasoner_prove(&deducer->plain, found.items[i]);
    if (proof->settled || count_eliminations(deducer, proof))
      continue;
    deducer->grounds[lit_variable(found.items[i])] =
        (Grounds){part + 1, ints_copy(&deducer->arena, proof->facts)};
    PUSH(&deducer->scratch, obvious, found.items[i]);
  }
  learn(deducer, obvious);
  deducer->tried[part] = found.count ? TRIED_FOR_OBVIOUS : TRIED_DIRECTLY;
}

static bool is_to_be_filled(const Deducer *deducer, int blank) {
  return attempt_is_open(deducer->attempt, blank) &&
         !deducer_is_elimination(deducer, deducer->truths[blank]);
}

static void try_last_values(Deducer *deducer, Candidate *best) {
  for (int blank = 0; blank < deducer->rules->blanks->list.count; blank++) {
    Lit truth = deducer->truths[blank];
    if (is_to_be_filled(deducer, blank) && is_known(deducer, truth))
      deducer_offer(deducer,
                    (Candidate){truth, *reasoner_prove(&deducer->plain, truth), .difficulty = 1},
                    best);
  }
}

static void try_directly(Deducer *deducer, int part, Candidate *best) {
  Lits found = consequences(deducer, (Ints){&part, 1, 0});
  if (found.count == 0) {
    deducer->tried[part] = TRIED_DIRECTLY;
    return;
  }
  Lit goal = found.items[0];
  for (int i = found.count; i-- > 0;)
    goal = deducer_is_elimination(deducer, found.items[i]) ? goal : found.items[i];
  deducer_offer(deducer, (Candidate){goal, *reasoner_prove(&deducer->plain, goal), .difficulty = 1},
                best);
}

// With some parts assumed: why the goal's opposite fails, or NULL if propagation does not show it.
static const Proof *refute(Deducer *deducer, Lit goal) {
  Reasoner *plain = &deducer->plain;
  int before = plain->learner->assigned;
  bool is_refuted = !reasoner_suppose(plain, lit_not(goal));
  Proof *proof = is_refuted ? (Proof *)reasoner_prove_conflict(plain) : NULL;
  if (formula_is_input(deducer->rules->formula, goal))
    deducer->reaches[goal] = plain->learner->assigned - before;
  reasoner_undo(plain);
  for (int i = 0; proof && i < proof->facts.count; i++)
    if (proof->facts.items[i] == lit_not(goal))
      proof->facts.items[i--] = proof->facts.items[--proof->facts.count];
  return proof;
}

static void try_supposing(Deducer *deducer, int part, Candidate *best) {
  Lits goals = deducer_goals(deducer, deducer->rules->parts.items[part].scope);
  reasoner_assume_parts(&deducer->plain, (Ints){&part, 1, 0});
  for (int i = 0; i < goals.count && best->goal == NO_LIT; i++) {
    const Proof *proof = refute(deducer, goals.items[i]);
    if (proof)
      deducer_offer(deducer, (Candidate){goals.items[i], *proof, .difficulty = 1}, best);
  }
  if (best->goal == NO_LIT)
    deducer->tried[part] = TRIED_BY_SUPPOSING;
}

// Where many parts read most of the entries, it is cheaper to try them all at once.
static bool is_worth_supposing(const Deducer *deducer, int part) {
  enum { FEW_WIDE_PARTS = 8 };
  return !deducer->rules->parts.items[part].is_plain &&
         (deducer->wide_parts <= FEW_WIDE_PARTS || !is_wide(deducer->rules, part));
}

static void try_single_parts(Deducer *deducer, Candidate *best) {
  int parts = deducer->rules->parts.count;
  try_last_values(deducer, best);
  for (int p = 0; p < parts; p++)
    if (deducer->tried[p] < TRIED_DIRECTLY)
      try_directly(deducer, p, best);
  for (int p = 0; p < parts && best->goal == NO_LIT; p++)
    if (deducer->tried[p] < TRIED_BY_SUPPOSING && is_worth_supposing(deducer, p) &&
        !is_stopped(deducer))
      try_supposing(deducer, p, best);
}

static Candidate refuted(Lit goal, const Proof *proof) {
  return (Candidate){goal, *proof, .difficulty = proof->parts.count + proof->settled};
}

// Drops one part after another, where the rest still refute the goal's opposite.
static void shorten(Deducer *deducer, Candidate candidate, Candidate *best) {
  enum { MOST_PARTS = 64 };
  deducer_offer(deducer, candidate, best);
  Ints parts = candidate.proof.parts;
  for (int spared = 0; spared < parts.count && parts.count <= MOST_PARTS;) {
    Ints others = ints_copy(&deducer->scratch, parts);
    others.items[spared] = others.items[--others.count];
    reasoner_assume_parts(&deducer->plain, others);
    const Proof *proof = refute(deducer, candidate.goal);
    spared += !proof;
    if (proof) {
      parts = ints_copy(&deducer->scratch, proof->parts);
      deducer_offer(deducer, refuted(candidate.goal, proof), best);
    }
  }
}

// Supposes the opposite of each goal under all of these, and shortens the few best proofs.
static void try_many_parts(Deducer *deducer, Ints parts, Candidate *best) {
  enum { FEW = 6, LEAST_DIFFICULTY = 2 };
  Candidate few[FEW];
  for (int i = 0; i < FEW; i++)
    few[i] = NO_CANDIDATE;
  Lits goals = deducer_goals(deducer, deducer_open_scope(deducer, parts));
  reasoner_assume_parts(&deducer->plain, parts);
  for (int g = 0; g < goals.count && !is_stopped(deducer); g++) {
    const Proof *proof = refute(deducer, goals.items[g]);
    Candidate *worst = few;
    for (int i = 1; proof && i < FEW; i++)
      worst = is_easier(worst, &few[i]) ? &few[i] : worst;
    if (proof)
      deducer_offer(deducer, refuted(goals.items[g], proof), worst);
    if (proof && worst->difficulty <= LEAST_DIFFICULTY && !worst->is_elimination)
      break;
  }
  for (int i = 0; i < FEW; i++)
    if (few[i].goal != NO_LIT)
      shorten(deducer, few[i], best);
}

// All that the candidate's parts force in the same way: only what fills in entries, if any does.
static void harvest(Deducer *deducer, const Candidate *candidate, Lits *found, Lits *facts) {
  Ints parts = candidate->proof.parts;
  Lits goals = deducer_goals(deducer, deducer_open_scope(deducer, parts));
  reasoner_assume_parts(&deducer->plain, parts);
  for (int eliminates = 0; eliminates <= candidate->is_elimination && !found->count; eliminates++)
    for (int i = 0; i < goals.count; i++) {
      const Proof *proof = deducer_is_elimination(deducer, goals.items[i]) == eliminates
                               ? refute(deducer, goals.items[i])
                               : NULL;
      if (proof)
        PUSH(&deducer->scratch, *found, goals.items[i]);
      for (int j = 0; proof && j < proof->facts.count; j++)
        PUSH(&deducer->scratch, *facts, proof->facts.items[j]);
    }
  if (found->count)
    return;
  PUSH(&deducer->scratch, *found, candidate->goal);
  *facts = candidate->proof.facts;
}

static void cite_part(Deducer *deducer, int part, Deduction *deduction) {
  const Rules *rules = deducer->rules;
  Ints cited = part == CHECKER_PART && rules->ungrounded.count
                   ? rules->ungrounded
                   : (Ints){&rules->parts.items[part].rule, 1, 0};
  for (int i = 0; i < cited.count; i++)
    PUSH(deducer->attempt->arena, deduction->rules, cited.items[i]);
}

// An obvious fact gives way to its own rule and facts.
static void cite(Deducer *deducer, Ints parts, Lits facts, Deduction *deduction) {
  Lits used = {0};
  for (int i = 0; i < parts.count; i++)
    cite_part(deducer, parts.items[i], deduction);
  for (int i = 0; i < facts.count; i++) {
    Lit fact = strongest(deducer, facts.items[i]);
    bool is_entered = !attempt_is_open(deducer->attempt, rules_fact(deducer->rules, fact).blank);
    Grounds grounds = formula_is_input(deducer->rules->formula, fact) && !is_entered
                          ? deducer->grounds[lit_variable(fact)]
                          : (Grounds){0};
    if (grounds.part)
      cite_part(deducer, grounds.part - 1, deduction);
    else
      PUSH(&deducer->scratch, used, fact);
    for (int j = 0; j < grounds.facts.count; j++)
      PUSH(&deducer->scratch, used, strongest(deducer, grounds.facts.items[j]));
  }
  ints_drop_repeats(&deduction->rules);
  ints_drop_repeats(&used);
  for (int i = 0; i < used.count; i++)
    PUSH(deducer->attempt->arena, deduction->using, rules_fact(deducer->rules, used.items[i]));
}

static void take(Deducer *deducer, const Candidate *candidate, Deduction *deduction) {
  Lits found = {0}, facts = {0};
  if (deduction->kind != DEDUCTION_FORCED) {
    PUSH(&deducer->scratch, found, candidate->goal);
  } else {
    (candidate->is_searched ? searches_harvest : harvest)(deducer, candidate, &found, &facts);
    cite(deducer, candidate->proof.parts, facts, deduction);
    deduction->difficulty = candidate->difficulty;
  }
  for (int i = 0; i < found.count; i++) {
    Fact fact = rules_fact(deducer->rules, found.items[i]);
    PUSH(deducer->attempt->arena, deduction->facts, fact);
    attempt_add(deducer->attempt, fact);
  }
  learn(deducer, found);
}

bool deducer_step(Deducer *deducer, Deduction *deduction) {
  arena_release(&deducer->scratch, (ArenaMark){0});
  *deduction = (Deduction){.kind = DEDUCTION_FORCED};
  int first = 0, blanks = deducer->rules->blanks->list.count;
  while (first < blanks && !is_to_be_filled(deducer, first))
    first++;
  if (first == blanks || is_stopped(deducer))
    return false;
  for (int p = 0; p < deducer->rules->parts.count; p++)
    if (deducer->tried[p] == TRIED_NOT)
      learn_obvious(deducer, p);
  Candidate best = NO_CANDIDATE;
  try_single_parts(deducer, &best);
  if (best.goal == NO_LIT) {
    // Among all the rules, a long chain would hide that an edge closes a loop too soon.
    try_many_parts(deducer, deducer->route_parts, &best);
    try_many_parts(deducer, deducer->all_parts, &best);
    searches_try_locally(deducer, &best);
  }
  if (best.goal == NO_LIT)
    deduction->kind = searches_try_globally(deducer, &best);
  if (deduction->kind != DEDUCTION_FORCED)
    best.goal = deducer->truths[first];
  if (is_stopped(deducer))
    return false;
  take(deducer, &best, deduction);
  return true;
}
