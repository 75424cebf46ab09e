// Like terms that are computed a word at a time, and sums that are left early, keep their values.
#include "compiler/back/kernel/lower.h"
#include "runtime/machine/machine.h"
#include "tests/unit/properties/random_terms.h"

enum { SHAPES = 8, MOST_WORDS = 12 };

static Term *of_pair(Terms *terms, int shape, Term *a, Term *b) {
  switch (shape) {
  case 0: return term_equal(terms, a, b);
  case 1: return term_not(terms, term_equal(terms, term_plus(terms, a, 1), term_plus(terms, b, 1)));
  case 2: return term_less(terms, a, b);
  case 3: return term_or(terms, term_is(terms, a, 0), term_is(terms, b, 1));
  case 4:
    return term_multiply(terms, term_plus(terms, term_times(terms, a, 2), -1),
                         term_plus(terms, b, -1));
  case 5:
    return term_extreme(terms, TERM_MAX, term_subtract(terms, a, b), term_subtract(terms, b, a));
  case 6: return term_times(terms, a, -3);
  default: return term_is(terms, b, 1);
  }
}

// A sum or a conjunction over most pairs of slots that lie so far apart.
static Term *of_shift(Maker *maker, int shape, int distance, bool is_sum) {
  TermList each = {0};
  for (int i = 0; i + distance < maker->model->slots.count; i++) {
    Term *part = of_pair(maker->terms, shape, model_slot(maker->model, i),
                         model_slot(maker->model, i + distance));
    if (maker_roll(maker, is_sum ? 8 : 2) && (is_sum || (term_is_bool(part) && each.count < 3)))
      PUSH(maker->arena, each, part);
  }
  return (is_sum ? term_sum : term_all)(maker->terms, each);
}

static int count_op(const KernelFunction *function, Opcode op) {
  int count = 0;
  for (int i = 0; i < function->length; i++)
    count += function->code[i].op == op;
  return count;
}

static void assert_kernel_agrees(Maker *maker, const Kernel *kernel, Term *rule) {
  Model *model = maker->model;
  Machine machine = {.kernel = kernel, .budget = maker->arena->budget};
  assert_true(machine_start(&machine));
  for (int round = 0; round < 30; round++) {
    uint64_t in[MOST_WORDS] = {0}, out[MOST_WORDS];
    for (int slot = 0; slot < model->slots.count; slot++) {
      maker->valuation.slots[slot] = maker_roll(maker, (int)model->slots.items[slot].size);
      model_set(model, in, slot, maker->valuation.slots[slot]);
    }
    in[model->words] = (uint64_t)model->slots.count - 1;
    assert_int_equal(machine_run(&machine, FUNCTION_SIFT, in, 1, out),
                     valuation_of(&maker->valuation, rule));
    machine_run(&machine, FUNCTION_FINGERPRINT, in, 1, out);
    for (int i = 0; i < model->fingerprint.count; i++)
      assert_int_equal(out[i], valuation_of(&maker->valuation, model->fingerprint.items[i]));
  }
  machine_stop(&machine);
}

// The limit is the sum's value at some state, so that others fall on both sides of it.
static Term *limit_on_squares(Maker *maker, int shape) {
  TermList squares = {0};
  for (int distance = 1; distance < 8; distance++) {
    Term *sum = of_shift(maker, shape, distance, true);
    PUSH(maker->arena, squares,
         maker_roll(maker, 6)
             ? term_multiply(maker->terms, sum, sum)
             : term_times(maker->terms, term_multiply(maker->terms, sum, sum), -2));
  }
  Term *total = term_sum(maker->terms, squares);
  for (int slot = 0; slot < maker->model->slots.count; slot++)
    maker->valuation.slots[slot] = maker_roll(maker, (int)maker->model->slots.items[slot].size);
  return term_less(maker->terms, total,
                   term_const(maker->terms, valuation_of(&maker->valuation, total)));
}

TEST(word_arithmetic_keeps_every_value) {
  int popcounts = 0, exits = 0, wide = 0;
  for (uint64_t seed = 1; seed <= 400; seed++) {
    int size = (int[]){2, 2, 3, 4, 7, 10, 40}[seed % 7], shape = (int)(seed % SHAPES);
    Maker maker = maker_with_slots(arena->budget, seed, (int[]){size, 0});
    Model *model = maker.model;
    for (int more = 8 + maker_roll(&maker, 62); more > 0; more--)
      model_add_slot(model, "s", maker_roll(&maker, 20) ? size : 5, 0);
    maker.valuation = valuation_new(model);
    model_pack(model);
    for (int i = 0; i < 4; i++)
      PUSH(maker.arena, model->fingerprint,
           of_shift(&maker, shape, 1 + maker_roll(&maker, model->slots.count - 2), i % 2));
    Term *rule = limit_on_squares(&maker, shape);
    model->tests = NEW_ARRAY(maker.arena, TermList, model->slots.count);
    PUSH(maker.arena, model->tests[model->slots.count - 1], rule);
    model->puzzle->question = &(Question){0};
    const Kernel *kernel = lower_model(model);
    assert_kernel_agrees(&maker, kernel, rule);
    popcounts += count_op(&kernel->functions[FUNCTION_SIFT], CODE_POPCOUNT) > 0;
    exits += count_op(&kernel->functions[FUNCTION_SIFT], CODE_IF) > 2;
    wide += model->words > 1;
    maker_free(&maker);
  }
  assert_true(popcounts > 200 && exits > 200 && wide > 100);
}
