#include "engines/transfer/survey.h"

#include "compiler/middle/term/rewrite.h"
#include "compiler/middle/term/structure.h"
#include "engines/transfer/diagram.h"

// A larger scope is open for most of any order, so it tells nothing.
enum { MOST_SLOTS = 1 << 13, LARGEST_SCOPE = 128, WORK_OF_A_SLOT = 10 };

static bool is_plain(Term *term, unsigned stamp) {
  if (term->stamp == stamp)
    return true;
  bool is_so = (term->op <= TERM_SLOT || (term->op >= TERM_NOT && term->op <= TERM_TABLE)) &&
               term->low > -DIAGRAM_LIMIT && term->high < DIAGRAM_LIMIT;
  for (int i = 0; is_so && i < term->count; i++)
    is_so = is_plain(term->operands[i], stamp);
  term->stamp = stamp;
  return is_so;
}

static bool rule_suits(Term *rule, unsigned stamp) {
  if (rule->op != TERM_AND && rule->op != TERM_NETWORK)
    return is_plain(rule, stamp);
  for (int i = 0; i < rule->count; i++)
    if (!(rule->op == TERM_AND ? rule_suits : is_plain)(rule->operands[i], stamp))
      return false;
  return true;
}

bool survey_suits(const Problem *problem) {
  const Model *model = problem->model;
  unsigned stamp = ++model->terms->stamp;
  bool is_so = model->slots.count <= MOST_SLOTS && !problem->arrangement->view;
  for (int slot = 0; is_so && slot < model->slots.count; slot++)
    is_so = problem->grounder->slots[slot].choices.count <= 1;
  for (int i = 0; is_so && i < problem->book.rules.count; i++)
    is_so = rule_suits(problem->book.rules.items[i].term, stamp);
  return is_so;
}

Term *long_sum_in(Term *rule) {
  enum { FEW = 16 };
  const Term *test = rule->op == TERM_NOT ? rule->operands[0] : rule;
  if ((rule->op != TERM_EQUAL && test->op != TERM_LESS) || test->operands[0]->op != TERM_ADD ||
      !term_is_const(test->operands[1]))
    return NULL;
  Term *sum = test->operands[0];
  int64_t bound = test->operands[1]->value, compound = 0;
  for (int i = 0; i < sum->count; i++)
    compound += sum->operands[i]->first_slot < sum->operands[i]->last_slot;
  bool is_wide = bound - sum->low > MANY_REMAINDERS && sum->high - bound > MANY_REMAINDERS;
  return is_wide || compound > FEW ? sum : NULL;
}

// The slot by which a rule picks among unknowns, as `p[p[i]]` does; NULL if there is none near its
// top.
static Term *index_in(Term *term, int depth) {
  Term *index = term->op == TERM_PICK && term->count > 3 ? term->operands[0] : NULL;
  while (index && index->op != TERM_SLOT && index->first_slot == index->last_slot)
    index = index->operands[term_is_const(index->operands[0])];
  index = index && index->op == TERM_SLOT ? index : NULL;
  for (int i = 0; !index && depth && term->count <= 2 && i < term->count; i++)
    index = index_in(term->operands[i], depth - 1);
  return index;
}

// The last operand of a conjunction that is a disjunction, or -1.
static int disjunction_in(const Term *term) {
  int found = term->op == TERM_AND && term->count <= 3 ? term->count - 1 : -1;
  while (found >= 0 && !(term->operands[found]->op == TERM_NOT &&
                         term->operands[found]->operands[0]->op == TERM_AND))
    found--;
  return found;
}

// A few conditions on the same slots, such as a rule and that it is defined, fail sooner as one.
static bool reads_as_one(const Term *conjunction) {
  bool is_so = conjunction->count <= 3;
  for (int i = 0; is_so && i < conjunction->count; i++)
    is_so = conjunction->operands[i]->op != TERM_NETWORK &&
            conjunction->operands[i]->first_slot == conjunction->first_slot &&
            conjunction->operands[i]->last_slot == conjunction->last_slot &&
            !long_sum_in(conjunction->operands[i]);
  return is_so;
}

// A diagram of many conditions must remember each that is half read, and the automaton merges those
// of separate rules. So a rule is split by its conjuncts, those under a guard too, and by an index.
static void add_rule(Survey *survey, Term *rule, bool may_split) {
  enum { DEPTH_OF_AN_INDEX = 4, LARGEST_TERMS = 1 << 21 };
  Terms *terms = survey->problem->model->terms;
  may_split &= terms->size < LARGEST_TERMS;
  Term *negated = rule->op == TERM_NOT ? rule->operands[0] : rule;
  Term *index = may_split && rule->op != TERM_NETWORK ? index_in(rule, DEPTH_OF_AN_INDEX) : NULL;
  int place = may_split && negated != rule ? disjunction_in(negated) : -1;
  if (rule->op == TERM_AND && !reads_as_one(rule)) {
    for (int i = 0; i < rule->count; i++)
      add_rule(survey, rule->operands[i], may_split);
  } else if (place >= 0) {
    Term *guard = terms->one, *parts = negated->operands[place]->operands[0];
    for (int i = 0; i < negated->count; i++)
      guard = i == place ? guard : term_and(terms, guard, negated->operands[i]);
    for (int i = 0; i < parts->count; i++)
      add_rule(survey, term_implies(terms, guard, parts->operands[i]), false);
  } else if (index) {
    for (int64_t value = index->low; value <= index->high; value++) {
      Term *part = rewrite_one(terms, rule, index, term_const(terms, value));
      add_rule(survey, term_implies(terms, term_is(terms, index, value), part), false);
    }
  } else if (rule->op == TERM_NETWORK) {
    PUSH(survey->arena, survey->networks, rule);
  } else if (!term_is_true(rule)) {
    PUSH(survey->arena, survey->rules, rule);
  }
}

// Those that the formula has derived end a hopeless state early. The others are rules already.
static void add_items(Survey *survey) {
  const Problem *problem = survey->problem;
  const Model *model = problem->model;
  const Formula *formula = problem->formula;
  for (int i = 0; i < formula->constraints.count; i++) {
    Constraint item = formula->constraints.items[i];
    TermList options = {0};
    for (int j = 0; item.some && item.single && j < item.lits.count &&
                    formula_is_option(formula, item.lits.items[j]);
         j++) {
      Meaning meaning = problem->meanings[lit_variable(item.lits.items[j])];
      PUSH(survey->arena, options,
           term_is(model->terms, model_slot(model, meaning.slot), meaning.weight));
    }
    if (options.count > 2 && options.count == item.lits.count &&
        options.items[0]->first_slot != options.items[options.count - 1]->first_slot)
      add_rule(survey, term_is(model->terms, term_sum(model->terms, options), 1), false);
  }
}

static bool is_tree(const Survey *survey, const Term *network) {
  Terms *terms = survey->problem->model->terms;
  int size = network_size(network);
  for (int v = 0; v < size; v++)
    if (!term_is_true(network->operands[v]))
      return false;
  Term *links =
      term_sum(terms, (TermList){(Term **)network->operands + size, network->count - size, 0});
  Term *just = term_is(terms, links, size - 1),
       *at_most = term_less(terms, links, term_const(terms, size));
  for (int i = 0; i < survey->rules.count; i++)
    if (survey->rules.items[i] == just || survey->rules.items[i] == at_most)
      return true;
  return false;
}

static Lit literal_of(const Survey *survey, int slot, int value) {
  return grounder_value_literal(survey->problem->grounder, slot, value);
}

static void find_values(Survey *survey, const Propagator *propagator) {
  const Problem *problem = survey->problem;
  survey->values = NEW_ARRAY(survey->arena, Ints, survey->slots);
  for (int slot = 0; slot < survey->slots; slot++) {
    const Linear *form = &problem->grounder->slots[slot];
    if (!form->choices.count)
      PUSH(survey->arena, survey->values[slot], (int)form->constant);
    for (int value = 0; form->choices.count && value < form->choices.items->count; value++)
      if (propagator->values[literal_of(survey, slot, value)] >= 0)
        PUSH(survey->arena, survey->values[slot], value);
  }
  bool *is_listed = NEW_ARRAY(survey->arena, bool, survey->slots);
  for (int i = 0; i < problem->formula->inputs; i++) {
    int slot = problem->meanings[problem->order[i]].slot;
    if (!is_listed[slot] && survey->values[slot].count > 1)
      PUSH(survey->arena, survey->open, slot);
    is_listed[slot] = true;
  }
}

// Whether no later slot of the group can have the value once this one has it.
static bool excludes_others(const Survey *survey, Propagator *propagator, Ints group, int place,
                            int value) {
  int assigned = propagator->assigned;
  bool is_possible = propagator_assume(propagator, literal_of(survey, group.items[place], value)),
       excludes = true;
  for (int i = place + 1; is_possible && i < group.count; i++)
    excludes &= propagator->values[literal_of(survey, group.items[i], value)] < 0;
  propagator_undo(propagator, assigned);
  return excludes;
}

static int count_values(const Survey *survey, Ints slots, int64_t size) {
  bool *is_possible = NEW_ARRAY(survey->arena, bool, size);
  int count = 0;
  for (int i = 0; i < slots.count; i++)
    for (int j = 0; j < survey->values[slots.items[i]].count; j++) {
      int value = survey->values[slots.items[i]].items[j];
      count += !is_possible[value];
      is_possible[value] = true;
    }
  return count;
}

// Propagation finds it however it is spelled. Only the slots with the most values are tried, and
// only if they are compared or are fewer than their values: else the order by value is no better.
static Ints find_distinct(const Survey *survey, Propagator *propagator) {
  enum { MOST_OPTIONS = 1 << 14, MOST_WORK = 200000000 };
  const Slot *slots = survey->problem->model->slots.items;
  Ints group = {0};
  int64_t size = 3;
  for (const int *slot = survey->open.items; slot && slot < survey->open.items + survey->open.count;
       slot++) {
    group.count = slots[*slot].size > size ? 0 : group.count;
    size = slots[*slot].size > size ? slots[*slot].size : size;
    if (slots[*slot].size == size)
      PUSH(survey->arena, group, *slot);
  }
  bool is_so = group.count > 1 && 2 * group.count > survey->open.count && group.count <= size &&
               group.count * size <= MOST_OPTIONS && !survey->networks.count &&
               (survey->compares || group.count < count_values(survey, group, size));
  uint64_t limit = propagator->traversal->work + MOST_WORK;
  for (int i = 0; is_so && i + 1 < group.count; i++)
    for (int value = 0; is_so && value < size; value++)
      is_so = propagator->traversal->work < limit &&
              excludes_others(survey, propagator, group, i, value);
  return is_so ? group : (Ints){0};
}

typedef struct {
  Survey *survey;
  Keys scopes;
  int *scope_of; // by term: its number plus one, or -1 if it is too large
  Ints slots;
} Scopes;

// Of the slots that have been gathered from `height` on; -1 if they are too many.
static int close_scope(Scopes *scopes, int height) {
  Ints own = {scopes->slots.items + height, scopes->slots.count - height, 0};
  ints_sort(own);
  int kept = 0;
  for (int i = 0; i < own.count; i++)
    if (!kept || own.items[i] != own.items[kept - 1])
      own.items[kept++] = own.items[i];
  scopes->survey->work += WORK_OF_A_SLOT * (uint64_t)(own.count + 8);
  scopes->slots.count = height;
  return kept > LARGEST_SCOPE ? -1 : keys_add(&scopes->scopes, (Ints){own.items, kept, 0});
}

static void gather_slot(Scopes *scopes, int slot) {
  if (scopes->survey->values[slot].count > 1)
    PUSH(scopes->survey->arena, scopes->slots, slot);
}

static int scope_of(Scopes *scopes, const Term *term);

static int joint_scope(Scopes *scopes, Term *const *terms, int count) {
  int height = scopes->slots.count;
  bool is_small = true;
  for (int i = 0; i < count; i++) {
    int scope = scope_of(scopes, terms[i]);
    is_small &= scope >= 0;
    for (int j = 0; is_small && j < scopes->scopes.keys.items[scope].count; j++)
      gather_slot(scopes, scopes->scopes.keys.items[scope].items[j]);
  }
  scopes->slots.count = is_small ? scopes->slots.count : height;
  return is_small ? close_scope(scopes, height) : -1;
}

static bool reads_one_slot(const Term *term) {
  return term->last_slot >= 0 && term->first_slot == term->last_slot;
}

static int scope_of(Scopes *scopes, const Term *term) {
  int *known = &scopes->scope_of[term->id], height = scopes->slots.count;
  if (!*known) {
    if (term->op == TERM_SLOT)
      gather_slot(scopes, (int)term->value);
    scopes->survey->compares |= term->op == TERM_LESS && reads_one_slot(term->operands[0]) &&
                                reads_one_slot(term->operands[1]);
    int scope = term->count ? joint_scope(scopes, term->operands, term->count)
                            : close_scope(scopes, height);
    *known = scope < 0 ? -1 : scope + 1;
  }
  return *known < 0 ? -1 : *known - 1;
}

// A link ties its ends together, and an end ties together the links that may be closed.
static void add_network_scopes(Scopes *scopes, const Term *network) {
  Arena *arena = scopes->survey->arena;
  TermList *around = NEW_ARRAY(arena, TermList, network_size(network));
  for (int i = 0; i < network_link_count(network); i++) {
    Link link = network_link(network, i);
    joint_scope(scopes, (Term *[]){network->operands[link.a], network->operands[link.b], link.open},
                3);
    PUSH(arena, around[link.a], link.open);
    PUSH(arena, around[link.b], link.open);
  }
  for (int v = 0; v < network_size(network); v++)
    joint_scope(scopes, around[v].items, around[v].count);
}

// Those of more than one slot. `is_wanted` may be NULL for all.
static Rows rows_of(Arena *arena, const Keys *scopes, const bool *is_wanted) {
  RowBuilder rows = {.arena = arena};
  int count = 0;
  for (int i = 0; i < scopes->keys.count; i++) {
    Ints scope = scopes->keys.items[i];
    if (scope.count < 2 || (is_wanted && !is_wanted[i]))
      continue;
    for (int j = 0; j < scope.count; j++)
      rows_add(&rows, count, scope.items[j]);
    count++;
  }
  return rows_finish(arena, &rows, count);
}

static void find_scopes(Survey *survey) {
  const Problem *problem = survey->problem;
  Arena *arena = survey->arena;
  Scopes scopes = {survey,
                   {.arena = arena},
                   NEW_ARRAY(arena, int, problem->model->terms->count),
                   .slots = {NEW(arena, int), 0, 1}};
  for (int i = 0; i < survey->rules.count; i++)
    scope_of(&scopes, survey->rules.items[i]);
  bool *is_line = NEW_ARRAY(arena, bool, scopes.scopes.keys.count);
  for (int i = 0; i < survey->rules.count; i++)
    if (scope_of(&scopes, survey->rules.items[i]) >= 0)
      is_line[scope_of(&scopes, survey->rules.items[i])] = true;
  survey->lines = rows_of(arena, &scopes.scopes, is_line);
  for (int i = 0; i < survey->networks.count; i++)
    add_network_scopes(&scopes, survey->networks.items[i]);
  for (int input = 1; survey->twins && input <= problem->formula->inputs; input++) {
    gather_slot(&scopes, problem->meanings[input].slot);
    gather_slot(&scopes, problem->meanings[survey->twins[input]].slot);
    close_scope(&scopes, 0);
  }
  survey->scopes = rows_of(arena, &scopes.scopes, NULL);
}

Survey survey_make(Arena *arena, const Problem *problem, Propagator *propagator) {
  Survey survey = {arena, problem, propagator->twins, .slots = problem->model->slots.count};
  for (int i = 0; i < problem->book.rules.count; i++)
    add_rule(&survey, problem->book.rules.items[i].term, true);
  add_items(&survey);
  survey.is_tree = NEW_ARRAY(arena, bool, survey.networks.count);
  for (int i = 0; i < survey.networks.count; i++)
    survey.is_tree[i] = is_tree(&survey, survey.networks.items[i]);
  find_values(&survey, propagator);
  find_scopes(&survey);
  survey.distinct = find_distinct(&survey, propagator);
  return survey;
}
