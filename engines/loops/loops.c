#include "engines/loops/loops.h"

#include "compiler/back/kernel/lower.h"
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/stage/fingerprint.h"
#include "compiler/middle/term/structure.h"

enum { MOST_BITS = 96, MOST_TERMS = 1 << 18, MOST_GROWTH = 1 << 13 };
enum { WORK_TO_OPEN = 1000000, WORK_TO_STAGE_AN_OPERAND = 200 };
enum { BLOCKS_OF_A_TRIAL = 4 }; // at each level
enum { WORK_OF_A_CANDIDATE = 3, INSTRUCTIONS_FOR_A_UNIT = 3 };

static uint64_t work_of(const Model *model, TermList list) {
  return (uint64_t)lower_cost(model, list) / INSTRUCTIONS_FOR_A_UNIT;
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
  loops->rules = plain_rules(loops, stager, aim);
  model->admissions = analyse_tests_with_squares(
      model, loops->rules, search_growth(search, MOST_GROWTH),
      search_uses(search, OPTIMISE_SQUARE_BOUNDS) ? &loops->bounds_squares : NULL);
  if (search_uses(search, OPTIMISE_WORD_ARITHMETIC))
    tokens_drop_tests(loops->problem, loops->search.levels, model->admissions);
  model->fingerprint = marked ? stage_int_fingerprint(stager, marked) : (TermList){0};
  loops->fingerprint_is_int = model->fingerprint.count;
  if (marked && !loops->fingerprint_is_int)
    model->fingerprint = stage_fingerprint(stager, marked);
  if (budget_spent(search->budget))
    return false;
  search_lower(search, model);
  return !budget_spent(search->budget) && backend_start(search);
}

static void weigh_levels(Loops *loops) {
  const Model *model = loops->problem->model;
  for (int slot = 0; slot < model->slots.count; slot++) {
    Level *level = &loops->search.levels[slot];
    level->work += work_of(model, model->admissions[slot]);
    if (slot == model->slots.count - 1)
      level->work += work_of(model, model->fingerprint);
    loops->trial += BLOCKS_OF_A_TRIAL * ENUMERATION_BLOCK * level->work;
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
  backend_stop(search);
  search->model = model;
  loops->search = enumeration_of_model(search, traversal);
  loops->search.mixes_parents = true;
  tokens_deal(problem, loops->search.levels);
  if (!start_kernel(loops, aim, marked))
    return false;
  weigh_levels(loops);
  loops_set_ceiling(loops, INT64_MAX);
  loops->inputs = NEW_ARRAY(model->arena, int, problem->formula->inputs);
  loops->known.words = (size_t)model->fingerprint.count;
  loops->fingerprints =
      NEW_ARRAY(model->arena, uint64_t, ENUMERATION_BLOCK * model->fingerprint.count);
  return enumeration_open(&loops->search);
}

// The middle value of an odd range is its own reflection, so it would spoil a count.
void loops_reflect(Loops *loops, bool counts) {
  enum { MOST = 8 }; // so that a count stays within a word
  const bool *is_free = analyse_reflections(loops->problem->model, loops->rules);
  for (int slot = 0; slot < loops->search.level_count && loops->reflections < MOST; slot++) {
    Level *level = &loops->search.levels[slot];
    if (is_free[slot] && (!counts || level->size % 2 == 0)) {
      level->size = (level->size + 1) / 2;
      loops->reflections++;
    }
  }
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
    uint64_t bit = (uint64_t)meaning.weight, wanted = lit_is_negative(lit) ? 0 : bit;
    bool contradicts = level->mask & bit && (level->match & bit) != wanted;
    level->mask |= bit;
    level->match |= contradicts ? UINT64_MAX : wanted; // which no value has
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
    if (loops_values_of(loops->problem, slot))
      PUSH(model->arena, lits,
           loops_values_of(loops->problem, slot)->lits[model_get(model, state, slot)]);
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
  return (1 - done) * (work - since.work) / (done - since.done);
}
