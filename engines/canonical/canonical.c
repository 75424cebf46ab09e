#include "engines/canonical/canonical.h"

#include "compiler/forms/symmetry/cases.h"

enum { WORK_OF_A_NODE = 30, WORK_OF_A_LOOKUP = 3000, WORK_OF_A_PART = 40, WORK_OF_A_STEP = 3 };

// nauty takes long mainly where there are many automorphisms, which is where it pays.
enum { PATIENCE = 4 };

static int count_levels(const Canonical *search) {
  return search->backtrack.propagator.circuit->inputs + 2;
}

void canonical_close(Canonical *search) {
  for (int i = 0; search->frames && i < count_levels(search); i++)
    mpz_clear(search->frames[i].count);
  tallies_free(&search->counts);
  arena_free(&search->table);
  arena_free(&search->scratch);
  arena_free(&search->arena);
  backtrack_close(&search->backtrack);
}

// The table stays, since a form tells all about its remainder.
void canonical_start(Canonical *search, const Lit *given, int count) {
  mpz_set_ui(search->frames[0].count, 0);
  backtrack_start(&search->backtrack, given, count);
}

void canonical_limit(Canonical *search, int sum, int64_t least, int64_t most) {
  Propagator *propagator = &search->backtrack.propagator;
  search->limits +=
      propagator->limited != sum || propagator->least != least || propagator->most != most;
  propagator->limited = sum;
  propagator->least = least;
  propagator->most = most;
}

static CanonicalForm find_form(Canonical *search, const Remainder *remainder) {
  const ColouredGraph *graph = &remainder->graph;
  int64_t work = (int64_t)search->allowance;
  CanonicalForm form = automorphisms_canonical_form(graph, &work);
  search->backtrack.propagator.traversal->work +=
      WORK_OF_A_LOOKUP + WORK_OF_A_PART * (uint64_t)(graph->colours.count + graph->ends.count) +
      WORK_OF_A_STEP * (uint64_t)((int64_t)search->allowance - work);
  return form;
}

static Remainder draw(Canonical *search) {
  Remainder remainder =
      remainder_draw(&search->scratch, &search->remainders, &search->backtrack.propagator);
  search->backtrack.propagator.traversal->work += remainder.work;
  return remainder;
}

double canonical_count_symmetries(Canonical *search) {
  ArenaMark mark = arena_mark(&search->scratch);
  Remainder remainder = draw(search);
  double order = find_form(search, &remainder).group_order;
  arena_release(&search->scratch, mark);
  return order;
}

// Twice the table's size is kept free, for its own growth and for the other engines.
static int number_form(Canonical *search, CanonicalForm form) {
  enum { BYTES_OF_AN_ENTRY = 128 };
  Ints key = {form.words, form.count, 0};
  int number = keys_find(&search->forms, key);
  if (number >= 0 || !budget_affords(search->table.budget, 2 * search->table_bytes))
    return number;
  search->table_bytes += BYTES_OF_AN_ENTRY + sizeof(int) * (size_t)form.count;
  return keys_add(&search->forms, key);
}

// Sets the frame's remainder. Returns whether its answers are known, and then sets its count.
static bool look_up(Canonical *search, CanonicalFrame *frame) {
  ArenaMark mark = arena_mark(&search->scratch);
  Remainder remainder = draw(search);
  bool is_empty = remainder.graph.colours.count == 0;
  CanonicalForm form = is_empty ? (CanonicalForm){0} : find_form(search, &remainder);
  frame->remainder = form.count ? number_form(search, form) : -1;
  frame->free_inputs = remainder.free_inputs;
  arena_release(&search->scratch, mark);
  mpz_t view;
  if (is_empty)
    mpz_set_ui(frame->count, 1);
  else if (frame->remainder >= 0)
    mpz_sub_ui(frame->count, tallies_view(&search->counts, (size_t)frame->remainder, view), 1);
  else
    mpz_set_si(frame->count, -1);
  mpz_mul_2exp(frame->count, frame->count, (mp_bitcnt_t)frame->free_inputs);
  return search->only_counts ? mpz_sgn(frame->count) >= 0 : mpz_sgn(frame->count) == 0;
}

static bool recall(Canonical *search, CanonicalFrame *frame) {
  Traversal *traversal = search->backtrack.propagator.traversal;
  Payoff *payoff = &search->payoffs[frame->place];
  frame->remainder = -1;
  if (!payoff_favours_lookup(payoff, search->last_cost))
    return false;
  uint64_t before = traversal->work;
  bool is_known = look_up(search, frame);
  search->last_cost = (double)(traversal->work - before);
  search->spared += is_known && payoff->searches ? payoff->search_work / payoff->searches : 0;
  payoff->lookups++;
  payoff->lookup_work += search->last_cost;
  payoff->hits += is_known;
  return is_known;
}

// A remainder that was drawn under another limit is not the one that was searched.
static void remember(Backtrack *backtrack) {
  Canonical *search = (Canonical *)backtrack;
  CanonicalFrame *frame = &search->frames[backtrack->depth + 1];
  Payoff *payoff = &search->payoffs[frame->place];
  payoff->searches++;
  payoff->search_work += (double)(search->backtrack.propagator.traversal->work - frame->began);
  mpz_add(frame[-1].count, frame[-1].count, frame->count);
  mpz_t view;
  if (frame->remainder < 0 || frame->limits != search->limits ||
      (!search->only_counts && mpz_sgn(frame->count)) ||
      mpz_sgn(tallies_view(&search->counts, (size_t)frame->remainder, view)))
    return;
  mpz_tdiv_q_2exp(frame->count, frame->count, (mp_bitcnt_t)frame->free_inputs);
  mpz_add_ui(frame->count, frame->count, 1);
  tallies_add(&search->counts, (size_t)frame->remainder, frame->count);
}

static bool enter(Backtrack *backtrack, int place) {
  Canonical *search = (Canonical *)backtrack;
  Traversal *traversal = backtrack->propagator.traversal;
  CanonicalFrame *parent = &search->frames[backtrack->depth], *frame = parent + 1;
  traversal->work += WORK_OF_A_NODE;
  frame->place = place;
  if (place == backtrack->propagator.circuit->inputs) {
    mpz_add_ui(parent->count, parent->count, 1);
    return !search->only_counts;
  }
  if (recall(search, frame)) {
    mpz_add(parent->count, parent->count, frame->count);
    return false;
  }
  frame->began = traversal->work;
  frame->limits = search->limits;
  mpz_set_ui(frame->count, 0);
  return true;
}

bool canonical_open(Canonical *search, const Formula *formula, const Circuit *circuit,
                    Traversal *traversal) {
  static const Recall RECALL = {.enter = enter, .leave = remember};
  Budget *budget = traversal->budget;
  *search = (Canonical){.arena.budget = budget,
                        .scratch.budget = budget,
                        .table.budget = budget,
                        .counts.budget = budget,
                        .allowance = PATIENCE * cases_work_for_nauty(formula)};
  if (!backtrack_open(&search->backtrack, circuit, traversal, &RECALL))
    return false;
  // Gates that were made after the circuit are read by no constraint.
  Formula known = *formula;
  known.gates.count = circuit->variables;
  known.sums.count = circuit->sum_count;
  search->remainders = remainders_new(&search->arena, &known);
  search->frames = NEW_ARRAY(&search->arena, CanonicalFrame, count_levels(search));
  search->payoffs = NEW_ARRAY(&search->arena, Payoff, count_levels(search));
  search->forms.arena = &search->table;
  for (int i = 0; i < count_levels(search); i++)
    mpz_init(search->frames[i].count);
  return !budget->stop;
}

double canonical_counted(const Canonical *search) {
  double counted = 0;
  for (int level = 0; level <= search->backtrack.depth; level++)
    counted += mpz_get_d(search->frames[level].count);
  return counted;
}
