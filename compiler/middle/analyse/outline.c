#include "compiler/middle/analyse/outline.h"

#include "base/forest.h"
#include "base/group/permutation.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_CASES = 1024, MOST_OPERATORS = 50000, MOST_SLOTS = 1024 };

typedef struct {
  Outline *outline;
  Model *model;
  Valuation valuation;
  Term *known; // the `find` values that all starts share
  Actions moves;

  const Action *action;
  const int *to; // by update
  Term *weight;
} Deriver;

static int64_t size_of(const Model *model, int slot) { return model->slots.items[slot].size; }

static void narrow(Deriver *deriver, Domain *domain, Term *condition) {
  int slot = term_only_slot(condition);
  Term *subject;
  int64_t only;
  term_as_fact(condition, &subject, &only);
  for (int value = domain_next(domain, 0); value >= 0; value = domain_next(domain, value + 1))
    if (subject->op == TERM_SLOT ? value != only
                                 : !valuation_with(&deriver->valuation, condition, slot, value))
      domain_remove(domain, value);
}

// That a bit of a union is clear says as much of each part.
static void add_conjunct(Terms *terms, TermList *conjuncts, Term *conjunct) {
  const Term *bit = conjunct->op == TERM_NOT ? conjunct->operands[0] : conjunct;
  if (bit == conjunct || bit->op != TERM_FIELD || bit->operands[0]->op != TERM_BIT_OR) {
    PUSH(terms->arena, *conjuncts, conjunct);
    return;
  }
  for (int i = 0; i < 2; i++)
    add_conjunct(terms, conjuncts,
                 term_not(terms, term_field(terms, bit->operands[0]->operands[i], bit->operands[1],
                                            bit->operands[2]->value, bit->high)));
}

static TermList conjuncts_of(Terms *terms, Term *condition) {
  TermList plain = term_conjuncts(terms, condition), all = {0};
  for (int i = 0; i < plain.count; i++)
    if (!term_is_true(plain.items[i]))
      add_conjunct(terms, &all, plain.items[i]);
  return all;
}

// The slot that a condition is about, if the outline can hold it; else -1.
static int take_condition(Outline *outline, const Term *condition) {
  int slot = term_only_slot(condition);
  if (slot >= 0 && outline->roles[slot] != ROLE_NONE)
    return slot;
  outline->is_exact = false;
  return -1;
}

static Clause *clause_for(Deriver *deriver, Operator *op, int slot) {
  for (int i = 0; i < op->clauses.count; i++)
    if (op->clauses.items[i].slot == slot)
      return &op->clauses.items[i];
  PUSH(deriver->model->arena, op->clauses,
       (Clause){slot, deriver->outline->legal[slot], slot, NULL});
  return &op->clauses.items[op->clauses.count - 1];
}

// Returns false if two values would become one.
static bool tabulate(Deriver *deriver, Clause *clause, const Term *value) {
  int64_t size = size_of(deriver->model, clause->slot);
  int16_t *next = NEW_ARRAY(deriver->model->arena, int16_t, size);
  Domain taken = {0};
  for (int old = domain_next(&clause->allowed, 0); old >= 0;
       old = domain_next(&clause->allowed, old + 1)) {
    int64_t after = valuation_with(&deriver->valuation, value, clause->slot, old);
    if (after < 0 || after >= size || !domain_has(&deriver->outline->legal[clause->slot], after)) {
      domain_remove(&clause->allowed, old);
      continue;
    }
    if (domain_has(&taken, after))
      return false;
    domain_add(&taken, after);
    next[old] = (int16_t)after;
    clause->next = after != old ? next : clause->next;
  }
  return true;
}

// A slot other than `but` that the term reads; -1 if there is none.
static int other_slot(const Term *term, int but) {
  return term->last_slot < 0       ? -1
         : term->last_slot != but  ? term->last_slot
         : term->first_slot != but ? term->first_slot
                                   : -1;
}

static bool is_tangled(Deriver *deriver, TermList conjuncts, int slot) {
  for (int i = 0; i < conjuncts.count; i++) {
    if (term_only_slot(conjuncts.items[i]) >= 0 || conjuncts.items[i]->calls)
      continue;
    TermList read = rewrite_slots_of(deriver->model->terms, conjuncts.items[i]);
    for (int j = 0; j < read.count; j++)
      if (read.items[j]->value == slot)
        return true;
  }
  return false;
}

// Fills in what the operator does to a variable. Returns a slot by whose values the move should
// first be split into cases, or -1. One that cannot be followed in `cases` loses its role.
static int follow_variable(Deriver *deriver, Operator *op, Update update, TermList conjuncts,
                           int64_t cases) {
  Clause *clause = clause_for(deriver, op, update.slot);
  int other = other_slot(update.value, update.slot), split = other < 0 ? update.slot : other;
  bool is_known = domain_size(&clause->allowed) <= 1,
       follows = other < 0 && !update.value->calls && tabulate(deriver, clause, update.value),
       may_split = !update.value->calls && size_of(deriver->model, split) <= MOST_CASES / cases;
  if (may_split && (!follows || (!is_known && is_tangled(deriver, conjuncts, update.slot))))
    return split;
  if (!follows) {
    deriver->outline->roles[update.slot] = ROLE_NONE;
    deriver->outline->is_exact = false;
  }
  return -1;
}

static void keep_if_possible(Outline *outline, Operator op) {
  for (int i = 0; i < op.clauses.count; i++)
    if (domain_size(&op.clauses.items[i].allowed) == 0)
      return;
  PUSH(outline->model->arena, outline->operators, op);
}

static void add_cases(Deriver *deriver, Term *guard, int64_t cases) {
  Outline *outline = deriver->outline;
  Terms *terms = deriver->model->terms;
  const Action *action = deriver->action;
  Rewrite given = rewrite_assuming(terms, &guard, deriver->known);
  if (term_is_false(guard) || outline->operators.count > MOST_OPERATORS)
    return;
  Update *updates = NEW_ARRAY(terms->arena, Update, action->updates.count);
  for (int i = 0; i < action->updates.count; i++)
    updates[i] = (Update){action->updates.items[i].slot,
                          rewrite_term(&given, action->updates.items[i].value)};
  int64_t least = rewrite_term(&given, deriver->weight)->low;
  Operator op = {.cost = least > 0 ? least : 0};
  TermList conjuncts = conjuncts_of(terms, guard);
  for (int i = 0; i < action->updates.count; i++)
    if (outline->roles[updates[i].slot] != ROLE_NONE)
      clause_for(deriver, &op, updates[i].slot);
  for (int i = 0, slot; i < conjuncts.count; i++)
    if ((slot = term_only_slot(conjuncts.items[i])) >= 0 && outline->roles[slot] != ROLE_NONE)
      narrow(deriver, &clause_for(deriver, &op, slot)->allowed, conjuncts.items[i]);
  for (int i = 0; i < action->updates.count; i++) {
    SlotRole role = outline->roles[updates[i].slot];
    int split =
        role == ROLE_VARIABLE ? follow_variable(deriver, &op, updates[i], conjuncts, cases) : -1;
    for (int64_t value = 0; split >= 0 && value < size_of(deriver->model, split); value++)
      add_cases(deriver,
                term_and(terms, guard, term_is(terms, model_slot(deriver->model, split), value)),
                cases * size_of(deriver->model, split));
    if (split >= 0)
      return;
    if (role == ROLE_CELL) {
      Clause *clause = clause_for(deriver, &op, updates[i].slot);
      clause->to = deriver->to[i];
      domain_narrow(&clause->allowed, &outline->legal[clause->to]);
    }
    outline->is_exact &= role != ROLE_NONE;
  }
  for (int i = 0; i < conjuncts.count; i++)
    take_condition(outline, conjuncts.items[i]);
  keep_if_possible(outline, op);
}

static void add_action(Deriver *deriver, const Action *action, Term *weight) {
  if (budget_spent(deriver->model->puzzle->budget))
    return;
  deriver->action = action;
  deriver->to = permutations_of_action(deriver->model, deriver->outline->roles, action);
  deriver->weight = weight;
  add_cases(deriver, action->guard, 1);
}

// Advances with stops say what a play weighs, where the moves alone cannot.
static void add_actions(Deriver *deriver, const Aim *aim) {
  Model *model = deriver->model;
  for (int i = 0; model->has_stops && i < model->advances.count; i++)
    add_action(deriver, &model->advances.items[i].action, model->advances.items[i].weight);
  for (int i = 0; !model->has_stops && i < deriver->moves.count; i++)
    add_action(deriver, &deriver->moves.items[i],
               aim ? model_weight(model, aim, &deriver->moves.items[i]) : model->terms->zero);
  for (int i = 0; i < model->reactions.count; i++)
    add_action(deriver, &model->reactions.items[i], model->terms->zero);
}

static bool starts_agree(const Model *model, const States *starts, int slot) {
  for (size_t i = 1; i < starts->count; i++)
    if (model_get(model, states_at(starts, i, (size_t)model->words), slot) !=
        model_get(model, starts->data.data, slot))
      return false;
  return true;
}

// The counters of measures change with every move, and tell nothing.
static void give_roles(Deriver *deriver, const States *starts, bool finds_cells) {
  Model *model = deriver->model;
  Outline *outline = deriver->outline;
  bool one_position = true;
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    bool agree = starts_agree(model, starts, i), is_find = slot->reads == READS_FIND;
    if (is_find && agree)
      deriver->known =
          term_and(model->terms, deriver->known,
                   term_is(model->terms, slot->term, model_get(model, starts->data.data, i)));
    else if (slot->bits && slot->size <= WIDEST_DOMAIN &&
             (slot->reads & (READS_POSITION | READS_FIND) ||
              (i == model->last_slot && model->has_stops)))
      outline->roles[i] = ROLE_VARIABLE;
    outline->legal[i] = domain_below(slot->size);
    one_position &= agree || is_find;
  }
  if (!one_position || !finds_cells)
    return;
  permutations_find_cells(model, outline->roles);
  deriver->moves = pointers_resolve(model, outline->roles, starts->data.data);
}

// `always` does not hold while `auto` moves are being made.
static void heed_always(Deriver *deriver) {
  Outline *outline = deriver->outline;
  Term *always = deriver->model->always;
  outline->is_exact = deriver->model->reactions.count == 0;
  if (!outline->is_exact)
    return;
  rewrite_assuming(deriver->model->terms, &always, deriver->known);
  TermList conjuncts = conjuncts_of(deriver->model->terms, always);
  for (int i = 0, slot; i < conjuncts.count; i++)
    if ((slot = take_condition(outline, conjuncts.items[i])) >= 0)
      narrow(deriver, &outline->legal[slot], conjuncts.items[i]);
}

static void find_orbits(Outline *outline, const uint64_t *start) {
  Model *model = outline->model;
  int *leaders = permutation_identity(model->arena, model->slots.count);
  for (int i = 0; i < outline->operators.count; i++)
    for (int j = 0; j < outline->operators.items[i].clauses.count; j++) {
      const Clause *clause = &outline->operators.items[i].clauses.items[j];
      forest_join(leaders, clause->slot, clause->to);
    }
  for (int slot = 0; slot < model->slots.count; slot++) {
    int leader = forest_root(leaders, slot);
    if (outline->roles[slot] != ROLE_CELL)
      continue;
    if (leader == slot || outline->orbits.count == 0)
      PUSH(model->arena, outline->orbits, (Orbit){0});
    outline->orbit_of[slot] =
        leader == slot ? outline->orbits.count - 1 : outline->orbit_of[leader];
    Orbit *orbit = &outline->orbits.items[outline->orbit_of[slot]];
    PUSH(model->arena, orbit->slots, slot);
    orbit->counts[model_get(model, start, slot)]++;
  }
}

static const Outline *derive(Model *model, const States *starts, const Aim *aim, bool finds_cells) {
  if (model->why_boxed || model->slots.count > MOST_SLOTS || starts->count == 0)
    return NULL;
  Outline *outline = NEW(model->arena, Outline);
  *outline = (Outline){.model = model,
                       .roles = NEW_ARRAY(model->arena, SlotRole, model->slots.count),
                       .legal = NEW_ARRAY(model->arena, Domain, model->slots.count),
                       .orbit_of = NEW_ARRAY(model->arena, int, model->slots.count)};
  Deriver deriver = {.outline = outline,
                     .model = model,
                     .valuation = valuation_new(model),
                     .known = model->terms->one,
                     .moves = model->moves};
  give_roles(&deriver, starts, finds_cells);
  heed_always(&deriver);
  add_actions(&deriver, aim);
  find_orbits(outline, starts->data.data);
  return outline->operators.count > MOST_OPERATORS || model->puzzle->budget->stop ? NULL : outline;
}

const Outline *outline_derive(Model *model, const States *starts, const Aim *aim) {
  return derive(model, starts, aim, true);
}

const Outline *outline_derive_variables(Model *model, const States *starts, const Aim *aim) {
  return derive(model, starts, aim, false);
}
