// Numbers the states densely, so that a search needs one bit for each and no hash table.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/model/layout.h"

enum { MOST_RANK_BITS = 40, WASTE_ALLOWED = 4 };

typedef struct {
  Model *model;
  Term *rank;
  double count;
  bool *done; // by slot
} Ranker;

static void add_digit(Ranker *ranker, Term *digit, int64_t base) {
  Terms *terms = ranker->model->terms;
  ranker->count *= (double)base;
  if (ranker->count <= (double)((int64_t)1 << MOST_RANK_BITS))
    ranker->rank = term_add(terms, term_times(terms, ranker->rank, base), digit);
}

// The cells' slots, if moves only permute their values and those all differ; else none.
static TermList permuted_slots(Model *model, uint64_t *values) {
  const Layout *layout = &model->layout;
  TermList slots = {0};
  if (layout->kind != LAYOUT_CELLS || !layout->conserves)
    return slots;
  for (int i = 0; i < layout->spots.count; i++)
    if (!layout_is_plain(layout, layout->spots.items[i]))
      return slots;
  int64_t *start = NEW_ARRAY(model->arena, int64_t, model->slots.count);
  codec_slot_values(model, &model->puzzle->sample, start);
  for (int cell = 0; cell < layout->cell_count; cell++) {
    int slot = layout->cell_slots[cell];
    if (slot < 0 || term_is_const(model_slot(model, slot)))
      continue;
    if (model->slots.items[slot].size > 64 || *values >> start[slot] & 1)
      return (TermList){0};
    *values |= (uint64_t)1 << start[slot];
    PUSH(model->arena, slots, model_slot(model, slot));
  }
  return slots;
}

// Lehmer's code: each digit is how many of the values still unused are smaller.
static bool add_permutation(Ranker *ranker) {
  Terms *terms = ranker->model->terms;
  uint64_t values = 0;
  TermList slots = permuted_slots(ranker->model, &values);
  Term *unused = term_const(terms, (int64_t)values);
  for (int i = 0; i < slots.count; i++) {
    Term *bit = term_bits(terms, TERM_SHIFT_LEFT, terms->one, slots.items[i]);
    if (i + 1 < slots.count)
      add_digit(
          ranker,
          term_popcount(terms, term_bits(terms, TERM_BIT_AND, unused, term_plus(terms, bit, -1))),
          slots.count - i);
    unused = term_bits(terms, TERM_BIT_XOR, unused, bit);
    ranker->done[slots.items[i]->value] = true;
  }
  return slots.count > 0;
}

void analyse_rank(Model *model) {
  Ranker ranker = {model, model->terms->zero, 1, NEW_ARRAY(model->arena, bool, model->slots.count)};
  bool permutes = add_permutation(&ranker);
  for (int i = 0; i < model->slots.count; i++)
    if (!ranker.done[i] && model->slots.items[i].bits)
      add_digit(&ranker, model_slot(model, i), model->slots.items[i].size);
  if (model->bits <= MOST_RANK_BITS &&
      (double)((int64_t)1 << model->bits) <= WASTE_ALLOWED * ranker.count) {
    model->rank_count = (uint64_t)1 << model->bits;
    model->rank_kind = "the packed state itself";
  } else if (ranker.count <= (double)((int64_t)1 << MOST_RANK_BITS)) {
    model->rank = ranker.rank;
    model->rank_count = (uint64_t)ranker.count;
    model->rank_kind = permutes ? "the rank of a permutation" : "the slots as digits";
  }
}
