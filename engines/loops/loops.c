#include "engines/loops/loops.h"

#include <math.h>

#include "compiler/back/kernel/lower.h"
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/stage/fingerprint.h"
#include "compiler/middle/term/structure.h"

enum { MOST_BITS = 96, MOST_TERMS = 1 << 18, MOST_GROWTH = 1 << 13 };
enum { WORK_TO_OPEN = 1000000, WORK_TO_STAGE_AN_OPERAND = 200 };
enum { BLOCKS_OF_A_TRIAL = 4 }; // at each level
enum { WORK_OF_A_CANDIDATE = 3, OPERANDS_FOR_A_UNIT = 4 };

// Those that no earlier call under the terms' stamp has counted.
static uint64_t count_operands(Terms *terms, Term *term) {
  if (term->stamp == terms->stamp)
    return 0;
  term->stamp = terms->stamp;
  uint64_t count = (uint64_t)term->count;
  for (int i = 0; i < term->count; i++)
    count += count_operands(terms, term->operands[i]);
  return count;
}

static uint64_t work_of(Terms *terms, TermList list) {
  uint64_t operands = 0;
  terms->stamp++;
  for (int i = 0; i < list.count; i++)
    operands += count_operands(terms, list.items[i]);
  return operands / OPERANDS_FOR_A_UNIT;
}

Enumeration enumeration_of_model(Search *search, Traversal *traversal) {
  const Model *model = search->model;
  Level *levels = NEW_ARRAY(model->arena, Level, model->slots.count);
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    levels[i] = (Level){slot->size, slot->word, slot->shift, .work = WORK_OF_A_CANDIDATE};
  }
  return (Enumeration){&search->machine,   traversal,    levels,
                       model->slots.count, model->words, .depth = -1};
}

bool loops_suit(const Problem *problem, Term *aim) {
  const Model *model = problem->model;
  bool suits = !problem->arrangement->view && !(aim && term_has_structure(model->terms, aim));
  for (int i = 0; suits && i < model->slots.count; i++)
    suits = model->slots.items[i].size > 0;
  for (int i = 0; suits && i < problem->book.rules.count; i++)
    suits = problem->book.rules.items[i].stmt ||
            !term_has_structure(model->terms, problem->book.rules.items[i].term);
  return suits;
}

bool loops_can_tabulate(Problem *problem) {
  return stage_fingerprint(stager_new(problem->model),
                           problem->model->puzzle->question->count_by->value)
      .count;
}

bool loops_are_few(const Problem *problem) {
  return problem->model->bits <= MOST_BITS && problem->model->terms->size <= MOST_TERMS;
}

uint64_t loops_setup_work(const Problem *problem) {
  return WORK_TO_OPEN + WORK_TO_STAGE_AN_OPERAND * (uint64_t)problem->model->terms->size;
}

// The book's rules from `require` are in the grounder's forms, so those are staged anew.
static TermList plain_rules(Loops *loops, Stager *stager, Term *aim) {
  Model *model = loops->problem->model;
  Terms *terms = model->terms;
  StagedRules book = loops->problem->book.rules;
  TermList rules = {0};
  for (int i = 0; i < book.count; i++)
    if (!book.items[i].stmt)
      PUSH(model->arena, rules, book.items[i].term);
  PUSH(model->arena, rules, stage_conditions(stager, STMT_REQUIRE, 0));
  if (aim && aim->low > -TERM_LIMIT / 4 && aim->high < TERM_LIMIT / 4) {
    Term *allowance = lower_allowance(model, aim->high - aim->low);
    PUSH(model->arena, rules, term_at_most(terms, aim, term_plus(terms, allowance, aim->low)));
    loops->aim = aim;
  }
  return term_conjuncts(terms, term_all(terms, rules));
}

static bool start_kernel(Loops *loops, Term *aim, const Node *marked) {
  Search *search = loops->owner;
  Model *model = loops->problem->model;
  Stager *stager = stager_new(model);
  model->admissions =
      analyse_tests(model, plain_rules(loops, stager, aim), search_growth(search, MOST_GROWTH));
  model->fingerprint = marked ? stage_int_fingerprint(stager, marked) : (TermList){0};
  loops->fingerprint_is_int = model->fingerprint.count;
  if (marked && !loops->fingerprint_is_int)
    model->fingerprint = stage_fingerprint(stager, marked);
  if (budget_spent(search->budget))
    return false;
  backend_stop(search);
  search->model = model;
  search->kernel = lower_model(model);
  loops->debt = 3 * backend_work_to_compile(search->kernel);
  return !budget_spent(search->budget) && backend_start_late(search);
}

static bool spans_slots(const Problem *problem, Lits lits) {
  int first = -1;
  for (int i = 0; i < lits.count; i++) {
    if (!formula_is_input(problem->formula, lits.items[i]))
      continue;
    int slot = problem->meanings[lit_variable(lits.items[i])].slot;
    if (first >= 0 && slot != first)
      return true;
    first = slot;
  }
  return false;
}

// By literal. The first sets with at most one option each get a token, as long as there are any.
// The kernel tests every rule all the same, so those that get none only cost time.
static uint64_t *deal_tokens(const Problem *problem) {
  const Formula *formula = problem->formula;
  uint64_t *tokens = NEW_ARRAY(formula->arena, uint64_t, 2 * (formula->inputs + 1));
  uint64_t token = BANNED_TOKEN << 1;
  for (int i = 0; i < formula->constraints.count && token; i++) {
    Lits lits = formula->constraints.items[i].lits;
    if (!formula->constraints.items[i].single || !spans_slots(problem, lits))
      continue;
    for (int j = 0; j < lits.count; j++)
      if (formula_is_input(formula, lits.items[j]))
        tokens[lits.items[j]] |= token;
    token <<= 1;
  }
  return tokens;
}

// NULL if the slot is kept as bits, or has one value.
static const Choice *values_of(const Problem *problem, int slot) {
  const Linear *form = &problem->grounder->slots[slot];
  return form->choices.count == 1 ? form->choices.items : NULL;
}

static void fill_in_levels(Loops *loops) {
  const Problem *problem = loops->problem;
  const Model *model = problem->model;
  const uint64_t *tokens = deal_tokens(problem);
  for (int slot = 0; slot < model->slots.count; slot++) {
    Level *level = &loops->search.levels[slot];
    const Choice *values = values_of(problem, slot);
    level->work += work_of(model->terms, model->admissions[slot]);
    if (slot == model->slots.count - 1)
      level->work += work_of(model->terms, model->fingerprint);
    loops->trial += BLOCKS_OF_A_TRIAL * ENUMERATION_BLOCK * level->work;
    level->tokens = values ? NEW_ARRAY(model->arena, uint64_t, values->count) : NULL;
    for (int value = 0; values && value < values->count; value++)
      level->tokens[value] = tokens[values->lits[value]];
  }
}

bool loops_open(Loops *loops, Search *search, Problem *problem, Traversal *traversal, Term *aim,
                const Node *marked) {
  Model *model = problem->model;
  *loops = (Loops){search,
                   problem,
                   model->terms->size,
                   .search.traversal = traversal,
                   .known.budget = traversal->budget,
                   .counts.budget = traversal->budget};
  if (!start_kernel(loops, aim, marked))
    return false;
  loops->search = enumeration_of_model(search, traversal);
  loops->search.mixes_parents = true;
  fill_in_levels(loops);
  loops_set_ceiling(loops, INT64_MAX);
  loops->inputs = NEW_ARRAY(model->arena, int, problem->formula->inputs);
  loops->known.words = (size_t)model->fingerprint.count;
  loops->fingerprints =
      NEW_ARRAY(model->arena, uint64_t, ENUMERATION_BLOCK * model->fingerprint.count);
  return enumeration_open(&loops->search);
}

void loops_close(Loops *loops) {
  enumeration_close(&loops->search);
  state_index_free(&loops->known);
  tallies_free(&loops->counts);
  budget_release(loops->search.traversal->budget, &loops->examples);
}

static void assume(Loops *loops, Lit lit) {
  Meaning meaning = loops->problem->meanings[lit_variable(lit)];
  Level *level = &loops->search.levels[meaning.slot];
  if (!level->tokens) {
    level->mask |= (uint64_t)meaning.weight;
    level->match |= lit_is_negative(lit) ? 0 : (uint64_t)meaning.weight;
  }
  for (int64_t value = 0; level->tokens && value < level->size; value++)
    if ((value == meaning.weight) == lit_is_negative(lit))
      level->tokens[value] |= BANNED_TOKEN;
}

void loops_start(Loops *loops, Lits given) {
  Enumeration *search = &loops->search;
  for (Level *level = search->levels; level < search->levels + search->level_count; level++) {
    level->mask = level->match = 0;
    for (int64_t value = 0; level->tokens && value < level->size; value++)
      level->tokens[value] &= ~BANNED_TOKEN;
  }
  for (int i = 0; i < given.count; i++)
    assume(loops, given.items[i]);
  enumeration_start(search);
}

void loops_set_ceiling(Loops *loops, int64_t ceiling) {
  const Term *aim = loops->aim;
  if (aim)
    loops->search.allowance =
        ceiling < aim->low ? 0 : (uint64_t)((ceiling < aim->high ? ceiling : aim->high) - aim->low);
}

bool loops_have_prefixes(const Problem *problem) {
  for (int slot = 0; slot < problem->model->slots.count; slot++)
    if (problem->model->slots.items[slot].size > MOST_VALUES)
      return false;
  return true;
}

Lits loops_prefix(const Loops *loops) {
  const Model *model = loops->problem->model;
  const uint64_t *state = enumeration_last_taken(&loops->search);
  Lits lits = {0};
  for (int slot = 0; slot <= loops->search.depth; slot++)
    if (values_of(loops->problem, slot))
      PUSH(model->arena, lits,
           values_of(loops->problem, slot)->lits[model_get(model, state, slot)]);
  return lits;
}

int loops_read_inputs(Loops *loops, const uint64_t *state) {
  const Problem *problem = loops->problem;
  int count = 0;
  for (int slot = 0; slot < problem->model->slots.count; slot++) {
    const Linear *form = &problem->grounder->slots[slot];
    int64_t value = model_get(problem->model, state, slot);
    for (int i = 0; i < form->choices.count; i++) {
      const Choice *choice = &form->choices.items[i];
      if (choice->count > 2 || value & choice->values[1])
        loops->inputs[count++] = lit_variable(choice->lits[choice->count > 2 ? value : 1]);
    }
  }
  return count;
}

// Until it has come back from its first descent, it has done no share of the search at all.
bool loops_are_on_trial(const Loops *loops, double work) {
  enum { LONGEST_DESCENT = 16 };
  return work < (double)loops->trial * (loops->milestones[1].done > 0 ? 1 : LONGEST_DESCENT);
}

// It goes by the later part of the work. Else a search that was soon through most of its subtrees
// would seem nearly done for as long as the last one took.
double loops_work_left(const Loops *loops, double work, double done) {
  Milestone since = loops->milestones[0];
  if (done <= since.done)
    return 1e30;
  double left = (1 - done) * (work - since.work) / (done - since.done);
  return left + fmin((INTERPRETER_SLOWNESS - 1) * left, (double)loops->debt);
}
