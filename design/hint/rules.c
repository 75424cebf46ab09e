#include "design/hint/rules.h"

#include "base/activity.h"
#include "compiler/forms/ground/graph.h"
#include "compiler/middle/stage/routes/edges.h"

enum { MOST_SIZE = 1 << 22, MOST_PAIRED = 40 };

// What a slot that belongs to a piece or a route is about.
typedef struct {
  const RouteSpec *route;
  Value cells;
} SlotSite;

// A part's selector is made once all are known, and it may have several terms.
typedef struct {
  Term *term;
  int part;
} Demand;

typedef struct {
  Rules *rules;
  Model *model;
  Grounder *grounder;
  SlotSite *sites;
  LIST(Demand) demands;
  int *seen, stamp; // by term
  Ints slots;       // that the last term read
  TermList networks;
} Builder;

static void note_site(Builder *builder, const Term *slot, const RouteSpec *route, Value cells) {
  if (slot->op == TERM_SLOT)
    builder->sites[slot->value] = (SlotSite){route, cells};
}

static void note_route_slots(Builder *builder, const Holder *holder, const RouteEdges *route) {
  Rules *rules = builder->rules;
  const Terrain *terrain = route->terrain;
  for (int cell = 0; cell < terrain->graph.cell_count; cell++) {
    Value here = set_single(rules->arena, items_get(terrain->cells, cell));
    note_site(builder, route->visits[cell], holder->route, here);
    note_site(builder, route->ends[0][cell], holder->route, here);
    note_site(builder, route->ends[1][cell], holder->route, here);
  }
  for (int i = holder->first; i < holder->first + holder->count; i++) {
    const Blank *blank = &rules->blanks->list.items[i];
    const Term *slot = blank->kind == BLANK_EDGE
                           ? route->uses[terrain_find_edge(terrain, blank->item)]
                           : route->visits[terrain_find(terrain, blank->item)];
    rules->slots[i] = (int)slot->value;
    if (blank->kind == BLANK_EDGE)
      note_site(builder, slot, holder->route, blank->item);
  }
}

static void find_slots(Builder *builder) {
  Rules *rules = builder->rules;
  const Model *model = builder->model;
  const Blanks *blanks = rules->blanks;
  builder->sites = NEW_ARRAY(rules->arena, SlotSite, model->slots.count);
  rules->slots = NEW_ARRAY(rules->arena, int, blanks->list.count);
  rules->blank_of_slot = NEW_ARRAY(rules->arena, int, model->slots.count);
  for (const Holder *holder = blanks->holders.items;
       holder < blanks->holders.items + blanks->holders.count; holder++) {
    if (holder->route)
      note_route_slots(builder, holder,
                       &((const EdgeView *)model->route_view)->routes[holder->route->id]);
    for (int i = 0, blank = holder->first; i < holder->count && !holder->route; i++, blank++) {
      const Spot *spot = holder->piece ? model->layout.of_kind[holder->piece->id].items[i] : NULL;
      rules->slots[blank] = spot ? spot->slot : model->unknown_slots[blank];
      if (spot)
        builder->sites[spot->slot].cells = spot->cells;
    }
  }
  for (int slot = 0; slot < model->slots.count; slot++)
    rules->blank_of_slot[slot] = -1;
  for (int blank = 0; blank < blanks->list.count; blank++)
    rules->blank_of_slot[rules->slots[blank]] = blank;
}

static void visit_term(Builder *builder, Term *term) {
  if (builder->seen[term->id] == builder->stamp)
    return;
  builder->seen[term->id] = builder->stamp;
  if (term->op == TERM_SLOT)
    PUSH(builder->rules->arena, builder->slots, (int)term->value);
  if (term->op == TERM_NETWORK)
    PUSH(builder->rules->arena, builder->networks, term);
  for (int i = 0; i < term->count; i++)
    visit_term(builder, term->operands[i]);
}

static void read_term(Builder *builder, Term *term) {
  builder->stamp++;
  builder->slots.count = builder->networks.count = 0;
  visit_term(builder, term);
}

static void add_to_scope(Arena *arena, Ints *scope, Ints more) {
  for (int i = 0; i < more.count; i++)
    PUSH(arena, *scope, more.items[i]);
  ints_sort(*scope);
  int kept = 0;
  for (int i = 0; i < scope->count; i++)
    if (scope->items[i] >= 0 && (kept == 0 || scope->items[i] != scope->items[kept - 1]))
      scope->items[kept++] = scope->items[i];
  scope->count = kept;
}

static int add_part(Rules *rules, int rule) {
  PUSH(rules->arena, rules->parts,
       (RulePart){rule, formula_variable(rules->formula, (LogicGate){.kind = GATE_LABEL}),
                  .scope = {0}});
  return rules->parts.count - 1;
}

// The grounder would build a limit on a component's size into its label, whichever rules are on. So
// the limit is taken from it again, and left to the network's propagator.
static void take_limits(Builder *builder, int part) {
  Rules *rules = builder->rules;
  for (int i = 0; i < builder->networks.count; i++) {
    Graph *graph = graph_of(builder->grounder, builder->networks.items[i]);
    for (int root = 0; root < graph->size; root++) {
      if (graph->limits[root])
        PUSH(rules->arena, rules->limits,
             (SizeLimit){&graph->labels[root], graph->limits[root], part});
      graph->limits[root] = 0;
    }
  }
}

// The term has just been read.
static void add_demand(Builder *builder, int part, Term *term) {
  Rules *rules = builder->rules;
  for (int i = 0; i < builder->slots.count; i++)
    builder->slots.items[i] = rules->blank_of_slot[builder->slots.items[i]];
  add_to_scope(rules->arena, &rules->parts.items[part].scope, builder->slots);
  grounder_survey(builder->grounder, term);
  take_limits(builder, part);
  PUSH(rules->arena, builder->demands, (Demand){term, part});
}

static void add_rule(Builder *builder, Rule rule, Term *term) {
  Rules *rules = builder->rules;
  PUSH(rules->arena, rules->list, rule);
  TermList terms = term_conjuncts(builder->model->terms, term);
  for (int i = 0; i < terms.count; i++) {
    read_term(builder, terms.items[i]);
    add_demand(builder, add_part(rules, rules->list.count - 1), terms.items[i]);
  }
}

// What all the slots that the last term read have in common.
static SlotSite common_site(const Builder *builder) {
  SlotSite common = {0};
  for (int i = 0; i < builder->slots.count; i++) {
    SlotSite site = builder->sites[builder->slots.items[i]];
    common.route = site.route ? site.route : common.route;
    if (value_defined(site.cells))
      common.cells = value_defined(common.cells)
                         ? set_filter(builder->rules->arena, common.cells, site.cells, true)
                         : site.cells;
  }
  return common;
}

static const char *demand_of(const Rules *rules, const StagedRule *staged, const RouteSpec *route,
                             Value cell) {
  Arena *arena = rules->arena;
  const char *place = value_defined(cell) ? blanks_spell(rules->blanks, cell) : NULL;
  if (route && staged->term->op == TERM_NETWORK)
    return text_format(arena, "%s is all in one piece", route->name);
  if (route)
    return place ? text_format(arena, "%s has no branch or loose end at %s", route->name, place)
                 : text_format(arena, route->closed ? "%s is not empty" : "%s has two ends",
                               route->name);
  if (staged->kind)
    return text_format(arena, "the number of %s is right", staged->kind->name);
  if (!place)
    return "the pieces fit on the board";
  return text_format(arena,
                     staged->is_implied ? "the pieces fill the board, so one is on %s"
                                        : "no two pieces share %s",
                     place);
}

// All that a route demands of one cell is one part.
static void add_declaration(Builder *builder, const StagedRule *staged) {
  Rules *rules = builder->rules;
  read_term(builder, staged->term);
  SlotSite site = common_site(builder);
  Value cell = value_defined(site.cells) && items_count(site.cells) && !staged->kind
                   ? items_get(site.cells, 0)
                   : UNDEFINED;
  Stmts places = builder->model->puzzle->question->of[STMT_PLACE];
  Rule rule = {site.route          ? site.route->stmt
               : places.count == 1 ? places.items[0]
                                   : NULL,
               .demand = demand_of(rules, staged, site.route, cell), .cell = cell};
  const Rule *last = &rules->list.items[rules->list.count - 1];
  if (!last->demand || !text_equal(last->demand, rule.demand)) {
    PUSH(rules->arena, rules->list, rule);
    add_part(rules, rules->list.count - 1);
  }
  add_demand(builder, rules->parts.count - 1, staged->term);
}

static void note_clue(Rules *rules, Term *term) {
  Lit lit;
  if (term->first_slot != term->last_slot || term->calls ||
      !grounder_literal(rules->problem->grounder, term, &lit))
    return;
  Fact fact = rules_fact(rules, lit);
  if (fact.blank >= 0 && fact.holds)
    PUSH(rules->arena, rules->clues, fact);
}

// Pairs of clauses propagate "at most one" in a single step, as a person does. Returns false if the
// term says something else.
static bool require_one(Grounder *grounder, Lit unless, const Term *term) {
  bool is_exact = term->op == TERM_EQUAL;
  if ((!is_exact && term->op != TERM_LESS) || term->operands[0]->op != TERM_ADD ||
      term->operands[0]->count > MOST_PAIRED || !term_is_const(term->operands[1]) ||
      term->operands[1]->value != (is_exact ? 1 : 2))
    return false;
  const Term *count = term->operands[0];
  Lit lits[MOST_PAIRED + 1];
  for (int i = 0; i < count->count; i++)
    if (!term_is_bool(count->operands[i]) ||
        !grounder_literal(grounder, count->operands[i], &lits[i]))
      return false;
  for (int i = 0; i < count->count; i++)
    for (int j = 0; j < i; j++)
      formula_some(grounder->formula, LITS(unless, lit_not(lits[i]), lit_not(lits[j])));
  lits[count->count] = unless;
  if (is_exact)
    formula_some(grounder->formula, (Lits){lits, count->count + 1, 0});
  return true;
}

static bool counts_inputs(Grounder *grounder, const Term *comparison) {
  const Term *count = comparison->operands[0];
  Lit lit;
  for (int i = 0; i < count->count; i++)
    if (!grounder_literal(grounder, count->operands[i], &lit) ||
        !formula_is_input(grounder->formula, lit))
      return false;
  return true;
}

static void ground_demand(Rules *rules, Demand demand) {
  Grounder *grounder = rules->problem->grounder;
  RulePart *part = &rules->parts.items[demand.part];
  Lit lit, unless = lit_not(part->selector);
  if (!demand.term->calls && require_one(grounder, unless, demand.term)) {
    part->is_plain = !rules->list.items[part->rule].demand && counts_inputs(grounder, demand.term);
    return;
  }
  if (!demand.term->calls && grounder_literal(grounder, demand.term, &lit))
    formula_require(rules->formula, LITS(unless, lit));
  else
    PUSH(rules->arena, rules->ungrounded, part->rule);
}

static void ground_demands(Builder *builder, int first_part) {
  Rules *rules = builder->rules;
  for (int i = 0; i < builder->demands.count && rules->formula->size < MOST_SIZE &&
                  !rules->arena->budget->stop;
       i++)
    ground_demand(rules, builder->demands.items[i]);
  RowBuilder readers = {.arena = rules->arena};
  for (int p = 0; p < rules->parts.count; p++) {
    const RulePart *part = &rules->parts.items[p];
    for (int i = 0; i < part->scope.count; i++) {
      rows_add(&readers, part->scope.items[i], p);
      if (p >= first_part)
        PUSH(rules->arena, rules->list.items[part->rule].scope, part->scope.items[i]);
    }
  }
  for (int r = 0; r < rules->list.count; r++)
    add_to_scope(rules->arena, &rules->list.items[r].scope, (Ints){0});
  rules->readers = rows_finish(rules->arena, &readers, rules->blanks->list.count);
}

static Builder builder_new(Rules *rules) {
  Model *model = rules->problem->model;
  return (Builder){rules, model, rules->problem->grounder,
                   .seen = NEW_ARRAY(rules->arena, int, model->terms->count)};
}

static Problem *stage(const Blanks *blanks) {
  Arena *arena = blanks->puzzle->arena;
  Puzzle *puzzle = arena_copy(arena, blanks->puzzle, sizeof *puzzle);
  Question *question = arena_copy(arena, puzzle->question, sizeof *question);
  question->of[STMT_REQUIRE] = citation_split(arena, question);
  puzzle->question = question;
  Arrangement *arrangement = NEW(arena, Arrangement);
  *arrangement = (Arrangement){puzzle, .view = puzzle->routes.count ? edge_view_new(puzzle) : NULL};
  Problem *problem = problem_stage(arrangement, (Focus){0});
  if (!problem || !(problem->grounder = grounder_new(problem->model)))
    return NULL;
  problem->grounder->keeps_structures = problem->grounder->bounds_components = true;
  return problem;
}

Rules *rules_new(const Blanks *blanks) {
  Arena *arena = blanks->puzzle->arena;
  Problem *problem = stage(blanks);
  if (!problem)
    return NULL;
  Rules *rules = NEW(arena, Rules);
  *rules = (Rules){blanks, arena, problem, .formula = problem->grounder->formula};
  Builder builder = builder_new(rules);
  find_slots(&builder);
  PUSH(arena, rules->list, (Rule){.demand = "all else that the question demands holds"});
  add_part(rules, 0);
  StagedRules staged = problem->book.rules;
  for (const StagedRule *rule = staged.items; rule < staged.items + staged.count; rule++)
    if (rule->stmt)
      add_rule(&builder,
               (Rule){rule->stmt, rule->variables.items, .variable_count = rule->variables.count},
               rule->term);
    else if (!term_is_true(rule->term))
      add_declaration(&builder, rule);
  ground_demands(&builder, 0);
  for (int i = 0; i < staged.count; i++)
    if (staged.items[i].stmt)
      note_clue(rules, staged.items[i].term);
  return rules->formula->size < MOST_SIZE && !budget_spent(arena->budget) ? rules : NULL;
}

void rules_demand_optimum(Rules *rules, Value optimum) {
  Rulebook *book = &rules->problem->book;
  const Stmt *objective = rules->blanks->puzzle->question->objective;
  rules->optimum = value_copy(rules->arena, optimum);
  Term *all = book->model->terms->one;
  for (int i = 0; all && i < node_count(objective->value); i++) {
    Term *defined;
    const Staged *staged = rulebook_stage(book, node_kid(objective->value, i), &defined);
    Term *same = staged ? staged_equal(book->stager, staged,
                                       staged_const(book->stager, items_get(rules->optimum, i)))
                        : NULL;
    all = same && !book->stager->stuck
              ? term_and(book->model->terms, all, term_and(book->model->terms, defined, same))
              : NULL;
  }
  Rule rule = {objective,
               .demand = text_format(rules->arena, "a best answer has the value %s",
                                     blanks_spell(rules->blanks, items_count(optimum) == 1
                                                                     ? items_get(optimum, 0)
                                                                     : optimum))};
  if (!all) {
    PUSH(rules->arena, rules->ungrounded, rules->list.count);
    PUSH(rules->arena, rules->list, rule);
    return;
  }
  Builder builder = builder_new(rules);
  int first_part = rules->parts.count;
  add_rule(&builder, rule, all);
  ground_demands(&builder, first_part);
}

bool rules_list_values(const Rules *rules, int blank) {
  const Linear *form = &rules->problem->grounder->slots[rules->slots[blank]];
  return form->choices.count == 1 && form->choices.items[0].count > 2;
}

Lit rules_literal(Rules *rules, Fact fact) {
  const Grounder *grounder = rules->problem->grounder;
  int slot = rules->slots[fact.blank];
  int64_t place = items_find(rules->blanks->list.items[fact.blank].domain, fact.value);
  Lit lit = grounder_value_literal(grounder, slot, place);
  if (lit == NO_LIT) {
    Lits bits = {0};
    for (int i = 0; i < grounder->slots[slot].choices.count; i++) {
      const Choice *bit = &grounder->slots[slot].choices.items[i];
      PUSH(rules->arena, bits, bit->lits[(place & bit->values[1]) != 0]);
    }
    lit = formula_all(rules->formula, bits);
    if (rules_fact(rules, lit).blank < 0)
      PUSH(rules->arena, rules->wide_facts, (WideFact){lit, {fact.blank, fact.value, true}});
  }
  return fact.holds ? lit : lit_not(lit);
}

Fact rules_fact(const Rules *rules, Lit lit) {
  bool holds = !lit_is_negative(lit);
  if (!formula_is_input(rules->formula, lit)) {
    for (int i = 0; i < rules->wide_facts.count; i++) {
      WideFact wide = rules->wide_facts.items[i];
      if (lit_variable(wide.lit) == lit_variable(lit))
        return (Fact){wide.fact.blank, wide.fact.value, holds};
    }
    return (Fact){.blank = -1};
  }
  const Grounder *grounder = rules->problem->grounder;
  Meaning meaning = grounder->meanings.items[lit_variable(lit)];
  int blank = rules->blank_of_slot[meaning.slot];
  if (blank < 0 || grounder->slots[meaning.slot].choices.count > 1)
    return (Fact){.blank = -1};
  Value domain = rules->blanks->list.items[blank].domain;
  return items_count(domain) == 2 ? (Fact){blank, items_get(domain, holds), true}
                                  : (Fact){blank, items_get(domain, meaning.weight), holds};
}

void rules_decode(const Rules *rules, Ints inputs, Attempt *whole) {
  const Blanks *blanks = rules->blanks;
  int64_t *places = NEW_ARRAY(whole->arena, int64_t, blanks->list.count);
  for (int i = 0; i < inputs.count; i++) {
    Meaning meaning = rules->problem->grounder->meanings.items[inputs.items[i]];
    if (rules->blank_of_slot[meaning.slot] >= 0)
      places[rules->blank_of_slot[meaning.slot]] += meaning.weight;
  }
  for (int i = 0; i < blanks->list.count; i++)
    whole->values[i] = items_get(blanks->list.items[i].domain, places[i]);
}
