// Nested loops as an entrant: its work, and what becomes of its answers.
//
// The evaluator takes a hundred times as long over an answer as the kernel does. So where answers
// differ only by `answer E` or `count by E`, it sees one answer for each fingerprint of E.
#include <string.h>

#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/middle/model/codec.h"
#include "solve/arrangements/contest.h"

enum { MOST_KNOWN = 1 << 22, WORK_OF_A_LOOKUP = 10, WORK_OF_A_CLASS = 300, WORK_OF_A_SLOT = 3 };

// What is known of fingerprints only saves time, so it must leave room for all else.
static bool is_full(const Loops *loops) {
  size_t bytes = loops->known.states.bytes + loops->known.capacity * sizeof(StateId) +
                 loops->examples.bytes + loops->counts.limbs.bytes;
  return loops->known.count >= MOST_KNOWN || !budget_affords(loops->known.budget, 4 * bytes);
}

static void forget_fingerprints(Loops *loops) {
  StateIndex empty = {.budget = loops->known.budget, .words = loops->known.words};
  state_index_free(&loops->known);
  tallies_free(&loops->counts);
  budget_release(empty.budget, &loops->examples);
  loops->known = empty;
  loops->counts = (Tallies){.budget = empty.budget};
}

// An answer whose value is undefined is no answer.
static void report_table(Loops *loops) {
  Search *search = loops->problem->search;
  const uint64_t *example = loops->examples.data;
  for (size_t i = 0; i < loops->known.count && !budget_spent(search->budget); i++) {
    EvalMark mark = eval_mark(search->eval);
    World world = codec_decode(search->model, example + i * (size_t)search->model->words);
    Value value = conditions_value(search->puzzle, search->question->count_by, &world);
    mpz_t view;
    if (value_defined(value))
      tally_add_distinct(search, value, tallies_view(&loops->counts, i, view));
    eval_release(search->eval, mark);
  }
  forget_fingerprints(loops);
}

static bool tabulate(Loops *loops, const uint64_t *state, const uint64_t *fingerprint) {
  size_t known = loops->known.count, bytes = sizeof *state * (size_t)loops->search.words;
  StateId id = state_index_add(&loops->known, fingerprint);
  if (id == NO_STATE || !tallies_add_one(&loops->counts, id))
    return false;
  if (id < known)
    return true;
  if (!budget_grow(loops->known.budget, &loops->examples, (known + 1) * bytes))
    return false;
  memcpy((char *)loops->examples.data + known * bytes, state, bytes);
  loops->search.hunt->work += WORK_OF_A_WORLD;
  if (is_full(loops))
    report_table(loops);
  return true;
}

static bool take_state(Entrant *entrant, const uint64_t *state) {
  Loops *loops = &entrant->loops;
  entrant->hunt.work += WORK_OF_A_SLOT * (uint64_t)loops->search.level_count;
  return entrant_take(entrant, loops->inputs, loops_read_inputs(loops, state));
}

// The judge may refuse one answer with some `answer E`, for its score, and take another.
static bool take_if_new(Entrant *entrant, const uint64_t *state, const uint64_t *fingerprint) {
  Loops *loops = &entrant->loops;
  Search *search = loops->problem->search;
  if (state_index_find(&loops->known, fingerprint) != NO_STATE) {
    entrant->found++;
    return true;
  }
  bool is_only_counted = loops->fingerprint_is_int && search->question->want == WANT_COUNT &&
                         !search->question->objective &&
                         search->puzzle->answer_sense->kind == SENSE_PLAIN;
  if (is_only_counted && fingerprint[1])
    tally_add_shown_int(search, (int64_t)fingerprint[0]);
  else if (!is_only_counted && !take_state(entrant, state))
    return false;
  entrant->found += is_only_counted;
  entrant->hunt.work += WORK_OF_A_CLASS;
  if (is_full(loops))
    forget_fingerprints(loops);
  if (is_only_counted || entrant->contest->was_accepted)
    state_index_add(&loops->known, fingerprint);
  return true;
}

static bool take_by_fingerprint(Entrant *entrant, const uint64_t *states, size_t count) {
  Loops *loops = &entrant->loops;
  machine_run(loops->search.machine, FUNCTION_FINGERPRINT, states, count, loops->fingerprints);
  entrant->hunt.work += WORK_OF_A_LOOKUP * count;
  bool more = true;
  for (size_t i = 0; i < count && more; i++) {
    const uint64_t *state = states + i * (size_t)(loops->search.words + 1),
                   *fingerprint = loops->fingerprints + i * loops->known.words;
    more = entrant->contest->goal == GOAL_TABULATE ? tabulate(loops, state, fingerprint)
                                                   : take_if_new(entrant, state, fingerprint);
  }
  return more;
}

static bool take_states(void *context, const uint64_t *states, size_t count) {
  Entrant *entrant = context;
  const Contest *contest = entrant->contest;
  if (entrant->loops.known.words)
    return take_by_fingerprint(entrant, states, count);
  if (contest->goal == GOAL_COUNT && !contest->is_listing && !contest->cases.count &&
      contest->group.count <= 1) {
    entrant->weights[1] += count;
    entrant->found += (double)count;
    return true;
  }
  bool more = true;
  for (size_t i = 0; i < count && more; i++)
    more = take_state(entrant, states + i * (size_t)(entrant->loops.search.words + 1));
  return more;
}

// A class is counted under each value of `count by` that it has, so then none may be passed over.
static const Node *marked_expression(const Contest *contest) {
  const Question *question = contest->problem->search->question;
  if (contest->goal == GOAL_TABULATE)
    return question->count_by->value;
  bool merges = contest->goal == GOAL_VISIT && question->answer && !question->count_by &&
                !contest->judge->seeks_best;
  return merges ? question->answer->value : NULL;
}

bool entrant_open_loops(Entrant *entrant) {
  const Contest *contest = entrant->contest;
  Loops *loops = &entrant->loops;
  if (!loops_open(loops, contest->problem, &entrant->hunt, contest->aim_term,
                  marked_expression(contest)))
    return false;
  loops->search.on_answers = take_states;
  loops->search.context = entrant;
  return true;
}

// What the interpreter and the compiler add counts as setting up, so that the entrant is judged by
// the pace that it will have.
Outcome entrant_run_loops(Entrant *entrant, uint64_t work) {
  Loops *loops = &entrant->loops;
  uint64_t before = entrant->hunt.work;
  Outcome outcome =
      enumeration_run(&loops->search, loops->debt ? work / INTERPRETER_SLOWNESS + 1 : work);
  uint64_t paid = (INTERPRETER_SLOWNESS - 1) * (entrant->hunt.work - before);
  paid = paid < loops->debt ? paid : loops->debt;
  loops->debt -= paid;
  entrant->hunt.work += paid;
  entrant->setup += paid;

  double searched = (double)(entrant->hunt.work - entrant->setup);
  if (searched > 2 * loops->milestones[1].work) {
    loops->milestones[0] = loops->milestones[1];
    loops->milestones[1] = (Milestone){searched, entrant_share_done(entrant)};
  }
  if (outcome == OUTCOME_DONE && entrant->contest->goal == GOAL_TABULATE)
    report_table(loops);
  return outcome;
}
