#include "engines/memo/memo.h"

#include <string.h>

enum { WORK_OF_A_LOOKUP = 100, WORK_OF_A_WORD = 3, WORK_OF_A_NEW_WORD = 16 };

static const int64_t NO_COST = INT64_MAX;

static int level_count(const Memo *memo) { return memo->search.propagator.circuit->inputs + 2; }

static void forget(Memo *memo) {
  StateIndex empty = {.budget = memo->residues.budget, .words = memo->residues.words};
  state_index_free(&memo->residues);
  tallies_free(&memo->counts);
  budget_release(empty.budget, &memo->costs);
  memo->residues = empty;
  memo->counts = (Tallies){.budget = empty.budget};
}

void memo_close(Memo *memo) {
  for (int i = 0; memo->frames && i < level_count(memo); i++)
    mpz_clear(memo->frames[i].count);
  forget(memo);
  budget_release(memo->residues.budget, &memo->memory);
  backtrack_close(&memo->search);
}

void memo_start(Memo *memo, const Lit *given, int count) {
  forget(memo);
  mpz_set_ui(memo->frames[0].count, 0);
  memo->frames[0].least = memo->target = NO_COST;
  backtrack_start(&memo->search, given, count);
  memo->assigned = memo->search.propagator.assigned;
}

// How much the open literals must add, how much they may, and the total so far if a threshold
// that is still open will depend on it.
static uint64_t sum_residue(const int8_t *values, const BoundedSum *bounded) {
  const Sum *sum = &bounded->sum;
  int64_t total = 0, open = 0, least = 0, most = sum->most;
  for (int i = 0; i < sum->choices.starts[sum->choices.count]; i++) {
    total += values[sum->choices.items[i]] > 0 ? sum->weights[i] : 0;
    open += values[sum->choices.items[i]] == 0 && open <= sum->most ? sum->weights[i] : 0;
  }
  bool undecided = false;
  for (int i = 0; i < bounded->threshold_count; i++) {
    Threshold threshold = bounded->thresholds[i];
    undecided |= values[threshold.lit] == 0;
    least = values[threshold.lit] > 0 && threshold.bound > least ? threshold.bound : least;
    most = values[threshold.lit] < 0 && threshold.bound <= most ? threshold.bound - 1 : most;
  }
  if (total > most)
    return UINT64_MAX;
  uint64_t need = least > total ? (uint64_t)(least - total) : 0,
           room = most == sum->most || most - total >= open ? 0 : (uint64_t)(most - total + 1);
  return need << 42 | room << 21 | (undecided ? (uint64_t)total + 1 : 0);
}

static void make_key(Memo *memo) {
  Propagator *propagator = &memo->search.propagator;
  const Circuit *circuit = propagator->circuit;
  int words = propagator_residue_words(circuit);
  memcpy(memo->key, propagator->residue, sizeof(uint64_t) * (size_t)words);
  for (int s = 0; s < circuit->sum_count; s++) {
    const Sum *sum = &circuit->sums[s].sum;
    memo->key[words + s] = sum_residue(propagator->values, &circuit->sums[s]);
    propagator->traversal->work += (uint64_t)sum->choices.starts[sum->choices.count];
  }
  propagator->traversal->work += WORK_OF_A_LOOKUP + WORK_OF_A_WORD * (uint64_t)words;
}

// The tables double, and are copied when they do. Twice that is kept free for the other engines.
static bool has_room(const Memo *memo) {
  size_t bytes = memo->residues.states.bytes + memo->counts.limbs.bytes + memo->costs.bytes +
                 memo->residues.capacity * sizeof(StateId);
  return memo->residues.count < UINT32_MAX / 4 && budget_affords(memo->residues.budget, 4 * bytes);
}

static int64_t cost_so_far(const Memo *memo) {
  const Sum *sum = memo->aim;
  int64_t total = 0;
  for (int i = 0; sum && i < sum->choices.starts[sum->choices.count]; i++)
    total += memo->search.propagator.values[sum->choices.items[i]] > 0 ? sum->weights[i] : 0;
  return memo->sign * total;
}

static void lower(int64_t *least, int64_t cost) { *least = cost < *least ? cost : *least; }

// Returns whether it is a known residue that need not be entered. One cannot come up again below
// itself, so its figure is whole.
static bool recall(Memo *memo, MemoFrame *frame) {
  make_key(memo);
  size_t known = memo->residues.count;
  frame->residue = memo->target == NO_COST && has_room(memo)
                       ? state_index_add(&memo->residues, memo->key)
                       : state_index_find(&memo->residues, memo->key);
  memo->search.propagator.traversal->work +=
      WORK_OF_A_NEW_WORD * (memo->residues.count - known) * memo->residues.words;
  if (frame->residue >= known)
    return false;
  if (!memo->aim) {
    mpz_t view;
    mpz_add(frame[-1].count, frame[-1].count, tallies_view(&memo->counts, frame->residue, view));
    return true;
  }
  int64_t rest = ((const int64_t *)memo->costs.data)[frame->residue];
  if (rest == NO_COST)
    return true;
  lower(&frame[-1].least, frame->cost + rest);
  return frame->cost + rest != memo->target;
}

static void remember(Backtrack *search) {
  Memo *memo = (Memo *)search;
  MemoFrame *frame = &memo->frames[search->depth + 1];
  bool is_kept = frame->residue != NO_STATE && memo->target == NO_COST;
  if (is_kept && mpz_sgn(frame->count))
    tallies_add(&memo->counts, frame->residue, frame->count);
  if (is_kept && memo->aim &&
      budget_grow(memo->residues.budget, &memo->costs, sizeof(int64_t) * memo->residues.capacity))
    ((int64_t *)memo->costs.data)[frame->residue] =
        frame->least == NO_COST ? NO_COST : frame->least - frame->cost;
  mpz_add(frame[-1].count, frame[-1].count, frame->count);
  lower(&frame[-1].least, frame->least);
}

static bool enter(Backtrack *search, int place) {
  Memo *memo = (Memo *)search;
  MemoFrame *parent = &memo->frames[search->depth], *frame = parent + 1;
  frame->cost = cost_so_far(memo);
  if (place == search->propagator.circuit->inputs) {
    mpz_add_ui(parent->count, parent->count, !memo->aim);
    lower(&parent->least, frame->cost);
    if (frame->cost == memo->target)
      search->depth = 0; // one best answer ends the search
    return frame->cost == memo->target;
  }
  if (recall(memo, frame))
    return false;
  frame->least = NO_COST;
  mpz_set_ui(frame->count, 0);
  return true;
}

bool memo_open(Memo *memo, const Circuit *circuit, Traversal *traversal) {
  static const Recall RECALL = {enter, remember, .reads_residue = true};
  Budget *budget = traversal->budget;
  size_t words = (size_t)propagator_residue_words(circuit) + (size_t)circuit->sum_count;
  *memo = (Memo){.residues = {.budget = budget, .words = words}, .counts.budget = budget};
  if (!backtrack_open(&memo->search, circuit, traversal, &RECALL) ||
      !budget_grow(budget, &memo->memory,
                   sizeof(MemoFrame) * (size_t)level_count(memo) + sizeof(uint64_t) * words))
    return false;
  memo->frames = memo->memory.data;
  memo->key = (uint64_t *)(memo->frames + level_count(memo));
  for (int i = 0; i < level_count(memo); i++)
    mpz_init(memo->frames[i].count);
  return true;
}

Outcome memo_run(Memo *memo, uint64_t work) {
  Outcome outcome = backtrack_run(&memo->search, work);
  if (outcome != OUTCOME_DONE || !memo->aim || memo->target != NO_COST ||
      memo->frames[0].least == NO_COST)
    return outcome;
  memo->target = memo->frames[0].least;
  propagator_undo(&memo->search.propagator, memo->assigned);
  memo->search.is_alive = true;
  return OUTCOME_PAUSED;
}

double memo_counted(const Memo *memo) {
  double counted = 0;
  for (int level = 0; level <= memo->search.depth; level++)
    counted += mpz_get_d(memo->frames[level].count);
  return counted;
}
