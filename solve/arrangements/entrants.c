// Each engine as an entrant: when it suits, how it is set up, and how it goes through its cases.
#include "solve/arrangements/contest.h"

#include "solve/split/split.h"

enum { LARGEST_TABLES = 128 << 20, LONGEST_RESIDUE = 512 /* words */ };
enum { WORK_OF_A_TABLE_BYTE = 1, WORK_OF_A_CIRCUIT_LITERAL = 40, WORK_OF_A_TABULATED_BYTE = 16 };

Entrant entrant_new(Contest *contest, EngineId engine, uint64_t setup) {
  Hunt hunt = {
      .budget = contest->problem->search->budget, .on_answer = entrant_take, .work = setup};
  return (Entrant){.contest = contest,
                   .engine = engine,
                   .hunt = hunt,
                   .setup = setup,
                   .is_favourite = engine == ENGINE_MEMO && problem_is_knapsack(contest->problem)};
}

static void enter(Contest *contest, EngineId engine, uint64_t setup) {
  EngineId forced = contest->problem->search->options->engine;
  if (forced == ENGINE_ANY || forced == engine)
    contest->entrants[contest->entrant_count++] = entrant_new(contest, engine, setup);
}

static void enter_if_small(Contest *contest, EngineId engine, size_t bytes,
                           uint64_t work_of_a_byte) {
  if (bytes <= LARGEST_TABLES && budget_affords(contest->problem->search->budget, 4 * bytes))
    enter(contest, engine, work_of_a_byte * bytes);
}

static bool suits_memo(const Contest *contest) {
  const Formula *formula = contest->problem->formula;
  bool suits =
      (contest->goal == GOAL_IMPROVE ? contest->judge_takes_all
                                     : contest->goal == GOAL_COUNT && !contest->precedes_list) &&
      !contest->problem->filters.count && !formula->networks.count &&
      formula->gates.count / 32 + formula->sums.count <= LONGEST_RESIDUE;
  for (int v = formula->inputs + 1; suits && v < formula->gates.count; v++)
    suits = formula->gates.items[v].kind != GATE_AT_LEAST ||
            formula->sums.items[formula->gates.items[v].of].most <= MEMO_LARGEST_SUM;
  return suits;
}

// Where each claim is one unknown's, the formula is small and the other engines see further.
static void enter_forward(Contest *contest) {
  const Search *search = contest->problem->search;
  const Claims *claims = contest->claims = claims_read(contest->problem, contest->aim_term);
  if (claims && (claims->has_joint_claims || search->options->engine == ENGINE_FORWARD))
    enter_if_small(contest, ENGINE_FORWARD, 2 * sizeof(ClaimToken) * claims->entries,
                   WORK_OF_A_TABULATED_BYTE);
}

// Each value of `count by` would have a kernel of its own, so they are tabulated together instead.
static void enter_loops(Contest *contest) {
  const Problem *problem = contest->problem;
  bool is_forced = problem->search->options->engine == ENGINE_LOOPS,
       is_promising = !value_defined(problem->focus.value) && loops_are_few(problem);
  if ((is_forced || is_promising) && loops_suit(problem, contest->aim_term))
    enter(contest, ENGINE_LOOPS, loops_setup_work(problem));
}

void entrants_enter(Contest *contest) {
  Problem *problem = contest->problem;
  const Formula *formula = problem->formula;
  contest->values = NEW_ARRAY(formula->arena, bool, formula->gates.count);
  contest->holds = NEW_ARRAY(formula->arena, bool, formula->inputs + 1);
  contest->seen.arena = formula->arena;
  contest->cases = cases_split(formula, problem->order, contest->generators);
  if (contest->goal == GOAL_TABULATE) {
    enter_loops(contest);
    return;
  }
  contest->exact = exact_find(formula, problem->order);
  bool has_cost = contest->exact && contest->exact->quotas.has_cost && contest->aim.scale > 0;
  if (contest->exact && (contest->goal != GOAL_IMPROVE || has_cost)) {
    enter_if_small(contest, ENGINE_COVER, cover_tables_bytes(contest->exact), WORK_OF_A_TABLE_BYTE);
    enter_if_small(contest, ENGINE_SWEEP, sweep_tables_bytes(contest->exact), WORK_OF_A_TABLE_BYTE);
  }
  uint64_t circuit = WORK_OF_A_CIRCUIT_LITERAL * (uint64_t)formula->size;
  bool has_cover =
      contest->exact && contest->entrant_count && contest->entrants[0].engine == ENGINE_COVER;
  if (!has_cover || has_cost || contest->exact->leftovers.count || contest->exact->quotas.guards ||
      problem->filters.count)
    enter(contest, ENGINE_BACKTRACK, circuit);
  enter_forward(contest);
  enter_loops(contest);
  if (suits_memo(contest))
    enter(contest, ENGINE_MEMO, circuit);
  enter(contest, ENGINE_SAT, sat_setup_work(formula));
}

static bool sift_slots(void *context, const int8_t *values, int first, int end) {
  enum { WORK_OF_A_TEST = 200 };
  Entrant *entrant = context;
  Problem *problem = entrant->contest->problem;
  const Model *model = problem->model;
  int last = end < problem->formula->inputs ? problem->meanings[end + 1].slot : model->slots.count;
  for (int slot = first ? problem->meanings[first + 1].slot : 0; slot < last; slot++) {
    const Linear *form = &problem->grounder->slots[slot];
    int64_t value = 0;
    for (const Choice *choice = form->choices.items;
         form->choices.count && choice < form->choices.items + form->choices.count; choice++)
      for (int i = 0; i < choice->count; i++)
        value += values[choice->lits[i]] > 0 ? choice->values[i] : 0;
    model_set(model, entrant->state, slot, value);
    entrant->hunt.work += model->tests[slot].count ? WORK_OF_A_TEST : 0;
    if (!problem_sifts(problem, entrant->state, slot))
      return false;
  }
  return true;
}

// A route cannot be read from half a state.
static bool open_backtrack(Entrant *entrant) {
  Contest *contest = entrant->contest;
  const Problem *problem = contest->problem;
  if (!backtrack_open(&entrant->backtrack, contest->circuit, &entrant->hunt))
    return false;
  if (problem->filters.count && problem->formula->inputs && !problem->venue->view) {
    entrant->backtrack.sift = sift_slots;
    entrant->state = NEW_ARRAY(problem->model->arena, uint64_t, problem->model->words + 1);
    for (int i = 0; i < problem->filters.count; i++)
      entrant->backtrack.in_order |= !problem->filters.items[i]->calls;
  }
  return true;
}

static bool open_forward(Entrant *entrant) {
  const Contest *contest = entrant->contest;
  const ForwardTables *tables = forward_tables_build(contest->problem, contest->claims);
  entrant->forward = (Forward){.hunt = &entrant->hunt};
  return tables && forward_open(&entrant->forward, tables, &entrant->hunt);
}

static bool open_memo(Entrant *entrant) {
  const Contest *contest = entrant->contest;
  bool is_open = memo_open(&entrant->memo, contest->circuit, &entrant->hunt);
  if (contest->goal == GOAL_IMPROVE) {
    entrant->memo.aim = &contest->circuit->sums[contest->aim.sum].sum;
    entrant->memo.sign = contest->aim.scale > 0 ? 1 : -1;
  }
  return is_open;
}

// Cubes use the symmetries in another way, and the two together could lose every best answer.
static bool open_sat(Entrant *entrant) {
  Contest *contest = entrant->contest;
  sat_open(&entrant->sat, contest->problem->formula);
  Lits breakers = contest->goal == GOAL_IMPROVE && !contest->cube
                      ? symmetries_breakers(contest->problem->formula, contest->problem->order,
                                            contest->generators)
                      : (Lits){0};
  for (int i = 0; i < breakers.count; i++)
    sat_add_clause(&entrant->sat, LITS(breakers.items[i]));
  return true;
}

static bool open_entrant(Entrant *entrant) {
  Contest *contest = entrant->contest;
  const Problem *problem = contest->problem;
  Arena *arena = problem->model->arena;
  Want want = problem->search->question->want;
  bool wants_few = contest->goal == GOAL_VISIT && (want == WANT_ONE || want == WANT_UNIQUE);
  entrant->is_open = true;
  entrant->hunt.context = entrant;
  entrant->ceiling = INT64_MAX;
  entrant->weights = NEW_ARRAY(arena, uint64_t, contest->cases.largest + 1);
  mpz_init(entrant->total);
  if (!contest->circuit && (entrant->engine == ENGINE_BACKTRACK || entrant->engine == ENGINE_MEMO))
    contest->circuit = circuit_build(problem->formula, problem->order);
  switch (entrant->engine) {
  case ENGINE_COVER:
    return cover_open(&entrant->cover, cover_tables_build(arena, contest->exact), &entrant->hunt) &&
           (!wants_few || cover_learn(&entrant->cover));
  case ENGINE_SWEEP:
    return sweep_open(&entrant->sweep, sweep_tables_build(arena, contest->exact), &entrant->hunt);
  case ENGINE_BACKTRACK: return open_backtrack(entrant);
  case ENGINE_FORWARD: return open_forward(entrant);
  case ENGINE_LOOPS: return entrant_open_loops(entrant);
  case ENGINE_MEMO: return open_memo(entrant);
  default: return open_sat(entrant);
  }
}

void entrant_close(Entrant *entrant) {
  if (!entrant->is_open)
    return;
  entrant->is_open = false;
  mpz_clear(entrant->total);
  switch (entrant->engine) {
  case ENGINE_COVER: cover_close(&entrant->cover); break;
  case ENGINE_SWEEP: sweep_close(&entrant->sweep); break;
  case ENGINE_BACKTRACK: backtrack_close(&entrant->backtrack); break;
  case ENGINE_FORWARD: forward_close(&entrant->forward); break;
  case ENGINE_LOOPS: loops_close(&entrant->loops); break;
  case ENGINE_MEMO: memo_close(&entrant->memo); break;
  default: sat_close(&entrant->sat);
  }
}

// The memo counts classes by Burnside's lemma: for each map, the answers that it leaves alone.
static int case_count(const Entrant *entrant) {
  const Contest *contest = entrant->contest;
  if (entrant->engine == ENGINE_MEMO)
    return contest_group_size(contest);
  return entrant->engine == ENGINE_SAT || contest->cube
             ? 1
             : contest->cases.count + contest->cases.has_rest;
}

// Some engines know only the inputs. They may search more than their cube, which does an optimum no
// harm.
static Lits given_in_case(const Entrant *entrant, int number) {
  Contest *contest = entrant->contest;
  bool is_cover = entrant_is_cover(entrant), knows_gates = !is_cover &&
                                                           entrant->engine != ENGINE_FORWARD &&
                                                           entrant->engine != ENGINE_LOOPS;
  Arena *arena = contest->problem->model->arena;
  const Cases *cases = &contest->cases;
  const Cube *cube = contest->cube;
  number = cube ? cube->case_number : number;
  contest->given.count = 0;
  for (int i = 0; cube && i < cube->lits.count; i++)
    if (knows_gates || lit_variable(cube->lits.items[i]) <= contest->problem->formula->inputs)
      PUSH(arena, contest->given, cube->lits.items[i]);
  for (int i = 0; i < cases->starts[number] + (number < cases->count); i++)
    PUSH(arena, contest->given, cases->excluded[i] ^ (i == cases->starts[number]));
  for (int i = 0; is_cover && i < contest->exact->given.count; i++)
    PUSH(arena, contest->given, contest->exact->given.items[i]);
  return contest->given;
}

static void start_case(Entrant *entrant, int number) {
  Contest *contest = entrant->contest;
  if (entrant->engine == ENGINE_MEMO) {
    entrant->memo.propagator.twins = number ? contest->group.items[number] : NULL;
    Lits given = contest->cube ? given_in_case(entrant, 0) : (Lits){0};
    memo_start(&entrant->memo, given.items, given.count);
  } else if (entrant->engine != ENGINE_SAT) {
    Lits given = given_in_case(entrant, number);
    if (entrant->engine == ENGINE_COVER)
      cover_start(&entrant->cover, given.items, given.count);
    else if (entrant->engine == ENGINE_SWEEP)
      sweep_start(&entrant->sweep, given.items, given.count);
    else if (entrant->engine == ENGINE_FORWARD)
      forward_start(&entrant->forward, given.items, given.count);
    else if (entrant->engine == ENGINE_LOOPS)
      loops_start(&entrant->loops, given);
    else
      backtrack_start(&entrant->backtrack, given.items, given.count);
  }
}

// The inputs that hold tell the rest, where each is an option of an item.
static void rule_out_model(Entrant *entrant) {
  Contest *contest = entrant->contest;
  const Formula *formula = contest->problem->formula;
  Ints model = entrant->sat.model;
  contest->given.count = 0;
  for (int input = 1, next = 0; input <= formula->inputs; input++) {
    bool holds = next < model.count && model.items[next] == input;
    const Linear *slot = &contest->problem->grounder->slots[contest->problem->meanings[input].slot];
    if (holds || (!contest->exact && slot->choices.items[0].count == 2))
      PUSH(formula->arena, contest->given, lit_of(input) | holds);
    next += holds;
  }
  sat_add_clause(&entrant->sat, contest->given);
}

static Outcome run_sat(Entrant *entrant, uint64_t work) {
  Contest *contest = entrant->contest;
  Sat *sat = &entrant->sat;
  if (contest->goal == GOAL_IMPROVE && contest->ceiling < entrant->ceiling) {
    entrant->ceiling = contest->ceiling;
    sat_add_clause(sat, LITS(lit_not(formula_total_at_least(contest->problem->formula, contest->aim,
                                                            contest->ceiling + 1))));
  }
  uint64_t before = sat->work;
  SatResult result = sat_solve(sat, contest->cube ? given_in_case(entrant, 0) : (Lits){0}, work);
  entrant->hunt.work += sat->work - before;
  entrant->hunt.nodes = sat->conflicts;
  if (result != SAT_FOUND)
    return result == SAT_NONE ? OUTCOME_DONE : OUTCOME_PAUSED;
  if (!entrant_take(entrant, sat->model.items, sat->model.count))
    return OUTCOME_STOPPED;
  Lit shown = contest_shown_literal(contest, sat->model.items, sat->model.count);
  if (shown != NO_LIT)
    sat_add_clause(sat, LITS(lit_not(shown)));
  rule_out_model(entrant);
  return OUTCOME_PAUSED;
}

static Outcome run_memo(Entrant *entrant, uint64_t work) {
  Outcome outcome = memo_run(&entrant->memo, work);
  if (entrant->memo.aim)
    return outcome;
  int maps = case_count(entrant);
  entrant->found = (mpz_get_d(entrant->total) + memo_counted(&entrant->memo)) / maps;
  if (outcome == OUTCOME_DONE)
    mpz_add(entrant->total, entrant->total, memo_total(&entrant->memo));
  return outcome;
}

static Outcome run_case(Entrant *entrant, uint64_t work) {
  entrant_heed_ceiling(entrant);
  switch (entrant->engine) {
  case ENGINE_COVER: return cover_run(&entrant->cover, work);
  case ENGINE_SWEEP: return sweep_run(&entrant->sweep, work);
  case ENGINE_BACKTRACK: return backtrack_run(&entrant->backtrack, work);
  case ENGINE_FORWARD: return forward_run(&entrant->forward, work);
  case ENGINE_LOOPS: return entrant_run_loops(entrant, work);
  case ENGINE_MEMO: return run_memo(entrant, work);
  default: return run_sat(entrant, work);
  }
}

void entrant_rewind(Entrant *entrant) {
  entrant->cases_begun = 0;
  entrant->is_in_case = false;
}

Outcome entrant_run(Entrant *entrant, uint64_t work) {
  if ((!entrant->is_open && !open_entrant(entrant)) || entrant->hunt.budget->stop)
    return OUTCOME_STOPPED;
  for (uint64_t limit = entrant->hunt.work + work; entrant->hunt.work < limit;) {
    if (!entrant->is_in_case && entrant->cases_begun == case_count(entrant))
      return OUTCOME_DONE;
    if (!entrant->is_in_case)
      start_case(entrant, entrant->cases_begun++);
    entrant->is_in_case = true;
    Outcome outcome = run_case(entrant, limit - entrant->hunt.work);
    entrant->is_in_case = outcome != OUTCOME_DONE;
    if (outcome == OUTCOME_STOPPED || entrant->hunt.budget->stop)
      return OUTCOME_STOPPED;
  }
  return !entrant->is_in_case && entrant->cases_begun == case_count(entrant) ? OUTCOME_DONE
                                                                             : OUTCOME_PAUSED;
}

double entrant_share_done(const Entrant *entrant) {
  if (!entrant->is_open || entrant->engine == ENGINE_MEMO || entrant->engine == ENGINE_SAT)
    return 0;
  double share = !entrant->is_in_case                ? 1
                 : entrant->engine == ENGINE_COVER   ? cover_share(&entrant->cover)
                 : entrant->engine == ENGINE_SWEEP   ? sweep_share(&entrant->sweep)
                 : entrant->engine == ENGINE_LOOPS   ? enumeration_share(&entrant->loops.search)
                 : entrant->engine == ENGINE_FORWARD ? forward_share(&entrant->forward)
                                                     : backtrack_share(&entrant->backtrack);
  return (entrant->cases_begun - 1 + share) / case_count(entrant);
}
