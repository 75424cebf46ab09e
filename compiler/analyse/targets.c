// Positions are listed by backtracking. Pieces that have no twin are placed first, one at a time,
// since a goal mostly says where they stand; then the other slots get their values.
#include "compiler/analyse/targets.h"

enum { MOST_TARGETS = 4096, MOST_TRIES = 4000000, TRIES_BETWEEN_POLLS = 4096, UNSET = -1 };

// Places the content `value`, or fills the slot.
typedef struct {
  int slot, value;
  TermList tests; // that can be made once it is done
} Step;

typedef struct {
  const Outline *outline;
  Model *model;
  Valuation valuation;
  Domain *domains;
  LIST(Step) steps;
  int *slot_steps, value_steps[WIDEST_DOMAIN]; // a step + 1
  int *last_steps;                             // by term id: the last that it needs, + 2
  Orbit *unplaced;
  Targets found;
  int64_t tries;
} Lister;

static bool is_lone(const Outline *outline, int64_t value) {
  int count = 0;
  for (int i = 0; i < outline->orbits.count; i++)
    count += outline->orbits.items[i].counts[value];
  return count == 1;
}

// The content that the term asks a cell to have, if that has no twin; else -1.
static int lone_content(const Outline *outline, Term *term) {
  Term *subject;
  int64_t value;
  term_as_fact(term, &subject, &value);
  return term->op == TERM_EQUAL && subject->op == TERM_SLOT &&
                 outline->roles[subject->value] == ROLE_CELL && is_lone(outline, value)
             ? (int)value
             : -1;
}

static void add_step(Lister *lister, int slot, int value) {
  int *step = slot >= 0 ? &lister->slot_steps[slot] : &lister->value_steps[value];
  if (!*step) {
    PUSH(lister->model->arena, lister->steps, (Step){slot, value, {0}});
    *step = lister->steps.count;
  }
}

// Adds steps for the lone contents that it reads, as it meets them, and marks the slots that it
// reads in any other way. Returns whether listing can tell its value.
static bool survey(Lister *lister, Term *term, bool *read, int8_t *verdicts) {
  int content = lone_content(lister->outline, term);
  if (content >= 0) {
    add_step(lister, -1, content);
    return true;
  }
  if (term->op == TERM_SLOT)
    return read[term->value] = lister->outline->roles[term->value] != ROLE_NONE &&
                               lister->model->slots.items[term->value].reads != READS_FIND;
  if (!verdicts[term->id]) {
    bool can_tell = !term->calls;
    for (int i = 0; can_tell && i < term->count; i++)
      can_tell = survey(lister, term->operands[i], read, verdicts);
    verdicts[term->id] = can_tell ? 1 : -1;
  }
  return verdicts[term->id] > 0;
}

static int last_step(Lister *lister, Term *term) {
  int content = lone_content(lister->outline, term), *known = &lister->last_steps[term->id];
  if (content >= 0 || term->op == TERM_SLOT)
    return (content >= 0 ? lister->value_steps[content] : lister->slot_steps[term->value]) - 1;
  for (int i = *known ? term->count : 0, last = -1; i < term->count; i++) {
    int step = last_step(lister, term->operands[i]);
    last = step > last ? step : last;
    *known = last + 2;
  }
  return term->count ? *known - 2 : -1;
}

// Returns whether there is any relation that listing can test.
static bool plan_steps(Lister *lister, TermList relations) {
  Model *model = lister->model;
  bool *read = NEW_ARRAY(model->arena, bool, model->slots.count);
  int8_t *verdicts = NEW_ARRAY(model->arena, int8_t, model->terms->count);
  TermList tested = {0};
  for (int i = 0; i < relations.count; i++)
    if (survey(lister, relations.items[i], read, verdicts))
      PUSH(model->arena, tested, relations.items[i]);
  for (int slot = 0; slot < model->slots.count; slot++)
    if (read[slot] || lister->outline->roles[slot] == ROLE_CELL)
      add_step(lister, slot, UNSET);
  for (int i = 0; i < tested.count; i++)
    PUSH(model->arena, lister->steps.items[last_step(lister, tested.items[i])].tests,
         tested.items[i]);
  return tested.count > 0;
}

static void keep_position(Lister *lister) {
  Model *model = lister->model;
  Domain *target =
      arena_copy(model->arena, lister->domains, sizeof(Domain) * (size_t)model->slots.count);
  for (int slot = 0; slot < model->slots.count; slot++)
    if (lister->slot_steps[slot])
      target[slot] = domain_of(lister->valuation.slots[slot]);
  PUSH(model->arena, lister->found, target);
}

static bool take_step(Lister *lister, int index);

static bool test_and_go_on(Lister *lister, int index) {
  TermList tests = lister->steps.items[index].tests;
  for (int i = 0; i < tests.count; i++)
    if (!valuation_of(&lister->valuation, tests.items[i]))
      return true;
  return take_step(lister, index + 1);
}

static bool try_value(Lister *lister, int index, int slot, int value) {
  int spare = 1, *left = lister->outline->roles[slot] == ROLE_CELL
                             ? &lister->unplaced[lister->outline->orbit_of[slot]].counts[value]
                             : &spare;
  if (*left == 0 || lister->valuation.slots[slot] != UNSET ||
      !domain_has(&lister->domains[slot], value))
    return true;
  if (++lister->tries > MOST_TRIES ||
      (lister->tries % TRIES_BETWEEN_POLLS == 0 && budget_spent(lister->model->puzzle->budget)))
    return false;
  --*left;
  lister->valuation.slots[slot] = value;
  bool goes_on = test_and_go_on(lister, index);
  lister->valuation.slots[slot] = UNSET;
  ++*left;
  return goes_on;
}

// Returns false to give up.
static bool take_step(Lister *lister, int index) {
  if (index == lister->steps.count) {
    keep_position(lister);
    return lister->found.count <= MOST_TARGETS;
  }
  Step step = lister->steps.items[index];
  if (step.slot >= 0 && lister->valuation.slots[step.slot] != UNSET)
    return test_and_go_on(lister, index);
  bool goes_on = true;
  for (int slot = 0; step.slot < 0 && goes_on && slot < lister->model->slots.count; slot++)
    goes_on =
        lister->outline->roles[slot] != ROLE_CELL || try_value(lister, index, slot, step.value);
  for (int value = 0;
       step.slot >= 0 && goes_on && value < lister->model->slots.items[step.slot].size; value++)
    goes_on = try_value(lister, index, step.slot, value);
  return goes_on;
}

// Narrows the domains by the conjuncts that read one slot, and returns the others.
static TermList sort_conjuncts(Lister *lister) {
  Model *model = lister->model;
  TermList conjuncts = term_conjuncts(model->terms, model->goal), relations = {0};
  for (int i = 0; i < conjuncts.count; i++) {
    int slot = term_only_slot(conjuncts.items[i]);
    if (slot < 0 && conjuncts.items[i]->last_slot >= 0)
      PUSH(model->arena, relations, conjuncts.items[i]);
    for (int value = 0; slot >= 0 && lister->outline->roles[slot] != ROLE_NONE &&
                        value < model->slots.items[slot].size;
         value++)
      if (!valuation_with(&lister->valuation, conjuncts.items[i], slot, value))
        domain_remove(&lister->domains[slot], value);
  }
  return relations;
}

Goals targets_of_goal(const Outline *outline) {
  Model *model = outline->model;
  size_t slots = (size_t)model->slots.count;
  Lister lister = {.outline = outline,
                   .model = model,
                   .valuation = valuation_new(model),
                   .domains = arena_copy(model->arena, outline->legal, sizeof(Domain) * slots),
                   .slot_steps = NEW_ARRAY(model->arena, int, slots),
                   .last_steps = NEW_ARRAY(model->arena, int, model->terms->count),
                   .unplaced = arena_copy(model->arena, outline->orbits.items,
                                          sizeof(Orbit) * (size_t)outline->orbits.count)};
  TermList relations = sort_conjuncts(&lister);
  for (size_t slot = 0; slot < slots; slot++)
    lister.valuation.slots[slot] = UNSET;
  if (plan_steps(&lister, relations) && take_step(&lister, 0))
    return (Goals){lister.found, true};
  Goals goals = {0};
  PUSH(model->arena, goals.targets, lister.domains);
  return goals;
}

// A content that some cells must have, or only some may have, as often as it occurs is settled.
// Returns whether anything changed; an impossible count empties a domain.
static bool settle_content(const Orbit *orbit, Domain *domains, int value) {
  int must = 0, may = 0, count = orbit->counts[value];
  for (int i = 0; i < orbit->slots.count; i++) {
    const Domain *domain = &domains[orbit->slots.items[i]];
    may += domain_has(domain, value);
    must += domain_has(domain, value) && domain_size(domain) == 1;
  }
  if (must > count || may < count) {
    domains[orbit->slots.items[0]] = (Domain){0};
    return false;
  }
  for (int i = 0; must != may && i < orbit->slots.count; i++) {
    Domain *domain = &domains[orbit->slots.items[i]];
    if (must == count && domain_size(domain) > 1)
      domain_remove(domain, value);
    else if (may == count && domain_has(domain, value))
      *domain = domain_of(value);
  }
  return must != may && (must == count || may == count);
}

Target target_tighten(const Outline *outline, Target target) {
  Model *model = outline->model;
  Domain *domains = arena_copy(model->arena, target, sizeof(Domain) * (size_t)model->slots.count);
  for (int slot = 0; slot < model->slots.count; slot++)
    domain_narrow(&domains[slot], &outline->legal[slot]);
  for (int i = 0; i < outline->orbits.count; i++) {
    const Orbit *orbit = &outline->orbits.items[i];
    int64_t values = 0;
    for (int j = 0; j < orbit->slots.count; j++)
      values = (int64_t)signed_max((uint64_t)values,
                                   (uint64_t)model->slots.items[orbit->slots.items[j]].size);
    for (bool changed = true; changed;) {
      changed = false;
      for (int value = 0; value < values; value++)
        changed |= settle_content(orbit, domains, value);
    }
  }
  for (int slot = 0; slot < model->slots.count; slot++)
    if (outline->roles[slot] != ROLE_NONE && domain_size(&domains[slot]) == 0)
      return NULL;
  return domains;
}

bool target_state(const Model *model, Target target, uint64_t *state) {
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    if (!slot->bits || slot->reads == READS_FIND)
      continue;
    int value = domain_only(&target[i]);
    if (value < 0)
      return false;
    model_set(model, state, i, value);
  }
  return true;
}
