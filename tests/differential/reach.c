#include "tests/differential/reach.h"

#include "compiler/back/kernel/lower.h"
#include "compiler/forms/ground/grounder.h"
#include "compiler/forms/route/summary.h"
#include "compiler/forms/symmetry/cases.h"
#include "compiler/middle/analyse/heights.h"
#include "engines/canonical/payoff.h"
#include "engines/ida/transpositions.h"
#include "engines/list.h"
#include "engines/steps/masks.h"
#include "engines/steps/subsets.h"
#include "engines/transfer/exchanges.h"
#include "solve/arrangements/planner.h"
#include "tests/differential/frontier.h"
#include "tests/differential/wrap.h"

static struct {
  uint32_t ops;
  bool uses[OPTIMISATIONS], counts_subsets, lessens, has_cases, counts_fixed, has_exceptions,
      has_structures, transposes, has_spacings, uses_masks, has_growth;
} run;

static void walk(const Terms *terms, Term *term) {
  if (!term || term->stamp == terms->stamp)
    return;
  term->stamp = terms->stamp;
  run.ops |= 1U << term->op;
  for (int i = 0; i < term->count; i++)
    walk(terms, term->operands[i]);
}

static void note(Terms *terms, Term *const *roots, int count) {
  terms->stamp++;
  for (int i = 0; i < count; i++)
    walk(terms, roots[i]);
}

static void note_actions(Terms *terms, Actions actions) {
  terms->stamp++;
  for (const Action *action = actions.items; action < actions.items + actions.count; action++) {
    walk(terms, action->guard);
    walk(terms, action->gains[MEASURE_COST]);
    for (int i = 0; i < action->updates.count; i++)
      walk(terms, action->updates.items[i].value);
  }
}

WRAP(lower_model);
WRAP(grounder_require);
WRAP(grounder_total);
WRAP(summary_new);
WRAP(search_uses);
WRAP(transpositions_visit);
WRAP(subsets_count);
WRAP(masks_finish);
WRAP(analyse_growth);
WRAP(exchanges_lessen);
WRAP(cases_work_before_improving);
WRAP(cases_improve);
WRAP(payoff_favours_lookup);
WRAP(burnside_count);
WRAP(ground_require_exceptions);

const Kernel *wrapped_lower_model(Model *model) {
  run.has_cases |= model->has_cases;
  note_actions(model->terms, model->moves);
  note_actions(model->terms, model->reactions);
  note(model->terms, (Term *[]){model->always, model->goal, model->accept}, 3);
  note(model->terms, model->rules.items, model->rules.count);
  for (int slot = 0; model->admissions && slot < model->slots.count; slot++)
    note(model->terms, model->admissions[slot].items, model->admissions[slot].count);
  return real_lower_model(model);
}

bool wrapped_grounder_require(Grounder *grounder, Term *rule) {
  note(grounder->model->terms, &rule, 1);
  bool is_ground = real_grounder_require(grounder, rule);
  run.has_structures |= formula_has_structures(grounder->formula);
  return is_ground;
}

bool wrapped_grounder_total(Grounder *grounder, Term *number, Total *total) {
  note(grounder->model->terms, &number, 1);
  return real_grounder_total(grounder, number, total);
}

Summary *wrapped_summary_new(Puzzle *puzzle, bool reads_spacings, bool unrolls) {
  Summary *summary = real_summary_new(puzzle, reads_spacings, unrolls);
  if (summary) {
    run.has_spacings |= summary->has_spacings;
    Terms *terms = summary->model->terms;
    note(terms, summary->facts, summary->view->features.count);
    note(terms, summary->coupled.items, summary->coupled.count);
    note(terms, (Term *[]){summary->aim, summary->count_by}, 2);
  }
  return summary;
}

bool wrapped_search_uses(const Search *search, Optimisation optimisation) {
  return run.uses[optimisation] = real_search_uses(search, optimisation);
}

size_t wrapped_transpositions_visit(Transpositions *table, const uint64_t *records, size_t count,
                                    const bool *narrowed, bool *needless) {
  size_t found = real_transpositions_visit(table, records, count, narrowed, needless);
  run.transposes |= found > 0;
  return found;
}

void wrapped_subsets_count(Subsets *subsets, uint64_t weight) {
  run.counts_subsets = true;
  real_subsets_count(subsets, weight);
}

void wrapped_masks_finish(Masks *masks, uint64_t weight) {
  run.uses_masks = true;
  real_masks_finish(masks, weight);
}

Growth wrapped_analyse_growth(Model *model, const Aim *weights, const uint64_t *start) {
  Growth growth = real_analyse_growth(model, weights, start);
  run.has_growth |= growth.count > 0;
  note_actions(model->terms, model->moves);
  note(model->terms, (Term *[]){model->always, model->goal}, 2);
  return growth;
}

uint64_t wrapped_exchanges_lessen(Exchanges exchanges, uint64_t *state) {
  run.lessens = true;
  return real_exchanges_lessen(exchanges, state);
}

// No random puzzle is long enough to earn a search for automorphisms, so it has one at once or
// after a turn, and takes whatever cases come of it.
uint64_t wrapped_cases_work_before_improving(const Formula *formula) {
  return (uint64_t)formula->size % 2;
}

bool wrapped_cases_improve(Formula *formula, const int *order, bool has_breakers,
                           Permutations *generators, Cases *cases) {
  cases->gain = 0;
  return real_cases_improve(formula, order, has_breakers, generators, cases);
}

// Nor does a canonical form pay, so most remainders are looked up all the same.
bool wrapped_payoff_favours_lookup(const Payoff *payoff, double guess) {
  return (int)payoff->searches % 4 < 3 || real_payoff_favours_lookup(payoff, guess);
}

Step wrapped_burnside_count(Planner *planner, const FormulaTask *task, mpz_t count) {
  Step step = real_burnside_count(planner, task, count);
  run.counts_fixed |= step == PLAN_DONE;
  return step;
}

bool wrapped_ground_require_exceptions(Grounder *grounder, Term *rule) {
  bool has_few = real_ground_require_exceptions(grounder, rule);
  run.has_exceptions |= has_few;
  return has_few;
}

void reach_begin_run(void) { run = (__typeof__(run)){0}; }

// Some optimisations are asked for before it is known whether they have anything to do.
void reach_end_run(Reach *reach, EngineId forced, EngineId finisher) {
  run.uses[OPTIMISE_SUBSETS] &= run.counts_subsets;
  run.uses[OPTIMISE_SPACING] &= run.has_spacings;
  run.uses[OPTIMISE_MASKS] &= run.uses_masks;
  run.uses[OPTIMISE_GROWTH] &= run.has_growth;
  run.uses[OPTIMISE_LIKE_REMAINDERS] &= run.lessens;
  run.uses[OPTIMISE_TRANSPOSITIONS] &= run.transposes;
  run.uses[OPTIMISE_RULE_CASES] &= run.has_cases;
  run.uses[OPTIMISE_BURNSIDE] &= run.counts_fixed;
  run.uses[OPTIMISE_EXCEPTIONS] &= run.has_exceptions;
  run.uses[OPTIMISE_LOOKAHEAD] &= finisher == ENGINE_STEPS;
  run.uses[OPTIMISE_COMPONENT_BOUNDS] &= run.ops >> TERM_JOINED & 1;
  run.uses[OPTIMISE_PROPAGATORS] &= run.has_structures;
  FrontierUse frontier = frontier_take_use();
  run.uses[OPTIMISE_DEAD_STATES] &= frontier.drops_states;
  run.uses[OPTIMISE_FOLDING] &= frontier.mirrors;
  run.uses[OPTIMISE_DISK] &= frontier.spills;
  if (forced == finisher || forced == ENGINE_RACE)
    reach->ops[forced] |= run.ops;
  for (int i = 0; i < OPTIMISATIONS; i++)
    reach->ops[ENGINES + i] |= run.uses[i] ? run.ops : 0;
}

void reach_add(ReachTable *table, const Reach *reach) {
  for (int technique = 0; technique < TECHNIQUES; technique++)
    for (int op = 0; op < TERM_OPS; op++)
      table->puzzles[technique][op] += reach->ops[technique] >> op & 1;
}
