#include "compiler/forms/clauses/sat.h"

#include <assert.h>
#include <ccadical.h>
#include <limits.h>
#include <stdlib.h>

#include "base/host.h"

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

// Rough figures for CaDiCaL 1.5.
enum { WORK_TO_START = 200000, WORK_OF_A_LITERAL = 300, WORK_OF_A_CONFLICT = 15000 };
enum { WORK_OF_A_VARIABLE = 40, LITERALS_FOR_A_UNIT = 4 };
enum { BYTES_OF_A_CLAUSE = 100, BYTES_OF_A_VARIABLE = 250 };

// The solver's own allocations pass the budget by, so the process as a whole is measured.
static int must_stop(void *context) {
  enum { POLLS_BETWEEN_MEASURES = 256 };
  Sat *sat = context;
  const Host *host = sat->budget->host;
  if (++sat->polls % POLLS_BETWEEN_MEASURES == 0 && host->resident_bytes &&
      host->resident_bytes() > sat->budget->max_bytes)
    budget_stop(sat->budget, STOP_MEMORY, NULL);
  return budget_spent(sat->budget);
}

// NOLINTNEXTLINE(readability-non-const-parameter): the type is CaDiCaL's
static void count_conflict(void *context, int *clause) {
  (void)clause;
  ((Sat *)context)->conflicts++;
}

static void add_literal(void *context, int literal) {
  enum { CLAUSES_BETWEEN_CHARGES = 1 << 10 };
  Sat *sat = context;
  ccadical_add(sat->solver, literal);
  if (literal || !sat->cnf || sat->cnf->clauses % CLAUSES_BETWEEN_CHARGES)
    return;
  size_t bytes = BYTES_OF_A_CLAUSE * (size_t)sat->cnf->clauses +
                 BYTES_OF_A_VARIABLE * (size_t)sat->cnf->variables;
  budget_charge(sat->budget, bytes - sat->charged);
  sat->charged = bytes;
}

// What later clauses will mention is kept from being eliminated, and so restored each time.
static void keep(Sat *sat, const Lit *lits, int count) {
  for (int i = 0; i < count; i++) {
    int literal = cnf_literal(sat->cnf, lits[i]);
    if (sat->learner)
      learner_name(sat->learner, sat_learner_lit(literal));
    else
      ccadical_freeze(sat->solver, literal);
  }
}

static void keep_networks(Sat *sat) {
  int largest = 0;
  for (int i = 0; i < sat->formula->networks.count; i++) {
    const Network *network = &sat->formula->networks.items[i];
    int size = network->neighbours.count;
    keep(sat, network->members, size);
    keep(sat, network->open, network->neighbours.starts[size]);
    keep(sat, &network->connected, 1);
    largest = size > largest ? size : largest;
  }
  sat->piece_of = NEW_ARRAY(&sat->arena, int, largest);
  sat->queue = NEW_ARRAY(&sat->arena, int, largest);
}

// A sum takes about a clause for each of its literals and each value up to its greatest bound.
static uint64_t literals_of_sum(const Sum *sum, int64_t bound) {
  enum { MOST = 1 << 20 };
  int64_t count = sum->choices.starts[sum->choices.count], values = bound < count ? bound : count;
  return count * values < MOST ? (uint64_t)(count * values) : MOST;
}

uint64_t sat_objective_work(const Formula *formula) {
  if (formula->objective < 0)
    return 0;
  const Sum *sum = &formula->sums.items[formula->objective];
  return WORK_OF_A_LITERAL * literals_of_sum(sum, sum->most);
}

uint64_t sat_setup_work(const Formula *formula) {
  Arena scratch = {.heap = arena_heap(formula->arena)};
  int64_t *bounds = NEW_ARRAY(&scratch, int64_t, formula->sums.count);
  for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    if (gate->kind == GATE_AT_LEAST && gate->bound > bounds[gate->of])
      bounds[gate->of] = gate->bound;
  }
  uint64_t literals = (uint64_t)formula->size;
  for (int s = 0; s < formula->sums.count; s++)
    literals += literals_of_sum(&formula->sums.items[s], bounds[s]);
  arena_free(&scratch);
  return WORK_TO_START + WORK_OF_A_LITERAL * literals;
}

struct HeldSolver {
  const Heap *heap;
  CCaDiCaL *solver;
};

// One that threw may be between two states, where its destructor would crash.
static void release_solver(void *context) {
  const struct HeldSolver *held = context;
  if (held->solver && !(held->heap && held->heap->has_thrown))
    ccadical_release(held->solver);
}

void sat_open(Sat *sat, const Formula *formula) {
  assert(!formula_has_structures(formula));
  Budget *budget = formula->arena->budget;
  struct HeldSolver *held = heap_hold(budget->heap, sizeof *held, release_solver);
  *held = (struct HeldSolver){budget->heap, ccadical_init()};
  *sat = (Sat){.formula = formula,
               .budget = budget,
               .arena.budget = budget,
               .solver = held->solver,
               .held = held,
               .work = sat_setup_work(formula)};
  ccadical_set_option(sat->solver, "quiet", 1);
  ccadical_set_option(sat->solver, "lucky", 0);
  // From 2.2 on it can add variables of its own, with the numbers that later gates would get.
  ccadical_set_option(sat->solver, "factor", 0);
  ccadical_set_terminate(sat->solver, sat, must_stop);
  ccadical_set_learn(sat->solver, sat, INT_MAX, count_conflict);
  sat->cnf = cnf_new(formula, &sat->arena, add_literal, sat);
  cnf_add_constraints(sat->cnf);
  keep_networks(sat);
}

void sat_open_learner(Sat *sat, const Formula *formula) {
  Budget *budget = formula->arena->budget;
  *sat = (Sat){.formula = formula, .budget = budget, .arena.budget = budget};
  sat_start_learner(sat);
  keep_networks(sat);
}

void sat_close(Sat *sat) {
  if (!sat->solver && !sat->learner)
    return;
  if (sat->learner)
    learner_close(sat->learner);
  heap_free(sat->held);
  budget_refund(sat->budget, sat->charged);
  arena_free(&sat->arena);
  sat->solver = NULL;
  sat->learner = NULL;
}

void sat_add_clause(Sat *sat, Lits lits) {
  sat->clause.count = 0;
  for (int i = 0; i < lits.count; i++)
    PUSH(&sat->arena, sat->clause, cnf_literal(sat->cnf, lits.items[i]));
  if (sat->scope)
    PUSH(&sat->arena, sat->clause, -sat->scope);
  cnf_clause(sat->cnf, sat->clause.items, sat->clause.count);
}

void sat_begin_scope(Sat *sat) {
  if (sat->scope)
    CLAUSE(sat->cnf, -sat->scope);
  sat->scope = cnf_variable(sat->cnf);
}

static SatResult ask_cadical(Sat *sat, Lits assumptions, uint64_t work) {
  for (int i = 0; i < assumptions.count; i++)
    cnf_literal(sat->cnf, assumptions.items[i]);
  if (sat->budget->stop)
    return SAT_PAUSED;
  for (int i = 0; i < assumptions.count; i++)
    ccadical_assume(sat->solver, cnf_literal(sat->cnf, assumptions.items[i]));
  if (sat->scope)
    ccadical_assume(sat->solver, sat->scope);
  uint64_t variables = (uint64_t)sat->cnf->variables, before = sat->conflicts,
           cost = WORK_OF_A_CONFLICT + (uint64_t)sat->cnf->literals / LITERALS_FOR_A_UNIT,
           conflicts = work / cost + 100;
  ccadical_limit(sat->solver, "conflicts", conflicts < INT_MAX ? (int)conflicts : INT_MAX);
  int result = ccadical_solve(sat->solver);
  sat->work +=
      cost * (result ? 1 + sat->conflicts - before : conflicts) + WORK_OF_A_VARIABLE * variables;
  return result == SATISFIABLE ? SAT_FOUND : result == UNSATISFIABLE ? SAT_NONE : SAT_PAUSED;
}

bool sat_holds(const Sat *sat, int literal) {
  return sat->learner ? sat->learner->values[sat_learner_lit(literal)] > 0
                      : (ccadical_val(sat->solver, abs(literal)) > 0) == (literal > 0);
}

bool sat_is_fixed(const Sat *sat, int literal) {
  return sat->learner ? sat_holds(sat, literal) &&
                            !learner_assignment(sat->learner, sat_learner_lit(literal))->level
                      : ccadical_fixed(sat->solver, literal) > 0;
}

SatResult sat_solve(Sat *sat, Lits assumptions, uint64_t work) {
  for (uint64_t limit = sat->work + work; sat->work < limit && !budget_spent(sat->budget);) {
    SatResult result =
        (sat->learner ? sat_ask_learner : ask_cadical)(sat, assumptions, limit - sat->work);
    if (result == SAT_NONE)
      return SAT_NONE;
    if (result != SAT_FOUND || sat_add_cuts(sat))
      continue;
    sat->model.count = 0;
    for (int input = 1; input <= sat->formula->inputs; input++)
      if (sat_holds(sat, input))
        PUSH(&sat->arena, sat->model, input);
    return SAT_FOUND;
  }
  return SAT_PAUSED;
}

bool sat_needed(Sat *sat, Lit assumption) {
  return ccadical_failed(sat->solver, cnf_literal(sat->cnf, assumption));
}
