// Turns the moves into a switchboard, where all of them are of that kind.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/model/sums.h"
#include "runtime/machine/words.h"

// Past this many switches for one state, the kernel's tree of tests is the faster.
enum { WIDEST_BOARD = 128, WIDEST_BANK = 1024, FEWEST_VALUES = 3 };

typedef LIST(Switch) Switches;

typedef struct {
  Model *model;
  const Term *bitboard;
  int banks;         // one for each slot, and the last for none
  Switches **moves;  // by bank, then value
  uint64_t **covers; // likewise
} Wirer;

static int64_t values_of(const Wirer *wirer, int bank) {
  return bank + 1 < wirer->banks ? wirer->model->slots.items[bank].size : 1;
}

// Returns the bank that the move belongs on, given the one so far; -1 if the test does not fit.
static int add_test(Wirer *wirer, Term *test, Switch *move, int bank) {
  const Model *model = wirer->model;
  Term *subject;
  int64_t value;
  term_as_fact(test, &subject, &value);
  if (subject->op == TERM_SLOT) {
    const Slot *slot = &model->slots.items[subject->value];
    move->mask |= low_bits(slot->bits) << slot->shift;
    move->bits |= (uint64_t)value << slot->shift;
    bool is_key = slot->size >= FEWEST_VALUES && slot->size <= WIDEST_BANK &&
                  slot->size > values_of(wirer, bank);
    return is_key ? (int)subject->value : bank;
  }
  if (subject->op != TERM_FIELD || value != 0 || !term_is_const(subject->operands[1]) ||
      (wirer->bitboard && wirer->bitboard != subject->operands[0]))
    return term_is_true(test) ? bank : -1;
  wirer->bitboard = subject->operands[0];
  move->free |= (uint64_t)subject->operands[2]->value << subject->operands[1]->value;
  return bank;
}

static bool add_move(Wirer *wirer, const Action *action) {
  Model *model = wirer->model;
  TermList tests = term_conjuncts(model->terms, action->guard);
  Switch move = {0};
  int bank = wirer->banks - 1;
  for (int i = 0; i < tests.count && bank >= 0; i++)
    bank = add_test(wirer, tests.items[i], &move, bank);
  for (int i = 0; i < action->updates.count && bank >= 0; i++) {
    Update update = action->updates.items[i];
    int64_t before = model_value_before(model, action, update.slot);
    if (before < 0 || !term_is_const(update.value))
      return false;
    move.flipped |= (uint64_t)(before ^ update.value->value)
                    << model->slots.items[update.slot].shift;
  }
  if (bank < 0)
    return false;
  if (!wirer->moves[bank])
    wirer->moves[bank] = NEW_ARRAY(model->arena, Switches, values_of(wirer, bank));
  PUSH(model->arena,
       wirer->moves[bank][bank + 1 < wirer->banks ? model_value_before(model, action, bank) : 0],
       move);
  return true;
}

// The bitboard must be a union of parts that each read one slot at most.
static bool add_covers(Wirer *wirer, Valuation *valuation, const Term *part) {
  int slot = term_only_slot(part), bank = term_is_const(part) ? wirer->banks - 1 : slot;
  if (bank < 0 || values_of(wirer, bank) > WIDEST_BANK)
    return part->op == TERM_BIT_OR && add_covers(wirer, valuation, part->operands[0]) &&
           add_covers(wirer, valuation, part->operands[1]);
  if (!wirer->covers[bank])
    wirer->covers[bank] = NEW_ARRAY(wirer->model->arena, uint64_t, values_of(wirer, bank));
  for (int64_t value = 0; value < values_of(wirer, bank); value++)
    wirer->covers[bank][value] |=
        (uint64_t)(slot < 0 ? part->value : valuation_with(valuation, part, slot, value));
  return true;
}

// A filler asks for a bit outside its mask, and for the cells that its own slot covers.
static Bank make_bank(const Wirer *wirer, int index) {
  Arena *arena = wirer->model->arena;
  int64_t values = values_of(wirer, index);
  const Switches *moves = wirer->moves[index];
  int width = 0;
  for (int64_t value = 0; moves && value < values; value++)
    width = moves[value].count > width ? moves[value].count : width;
  Switch *switches = NEW_ARRAY(arena, Switch, values * width);
  for (int64_t value = 0; moves && value < values; value++)
    for (int i = 0; i < width; i++)
      switches[value * width + i] =
          i < moves[value].count ? moves[value].items[i] : (Switch){.bits = 1};
  Bank bank = {index + 1 < wirer->banks ? model_field(wirer->model, index) : (BitField){0},
               wirer->covers[index] ? wirer->covers[index] : NEW_ARRAY(arena, uint64_t, values),
               switches,
               (size_t)width,
               0,
               false};
  for (int64_t value = 0; value < values; value++)
    for (Switch *move = switches + value * width; move < switches + (value + 1) * width; move++) {
      bool is_filler = move->bits & ~move->mask;
      move->free |= is_filler ? bank.covers[value] : 0;
      bank.flipped |= move->flipped;
      bank.tests_state |= is_filler ? !move->free
                                    : move->mask != bank.field.mask << bank.field.shift ||
                                          move->bits != (uint64_t)value << bank.field.shift;
    }
  return bank;
}

const Switchboard *analyse_switchboard(Model *model, Actions actions) {
  if (model->words > 1 || model->why_boxed || model->reactions.count ||
      !term_is_true(model->always))
    return NULL;
  int count = model->slots.count + 1;
  Wirer wirer = {model, NULL, count, NEW_ARRAY(model->arena, Switches *, count),
                 NEW_ARRAY(model->arena, uint64_t *, count)};
  for (int i = 0; i < actions.count; i++)
    if (!add_move(&wirer, &actions.items[i]))
      return NULL;
  Valuation valuation = valuation_new(model);
  if (wirer.bitboard && !add_covers(&wirer, &valuation, wirer.bitboard))
    return NULL;
  Switchboard *board = NEW(model->arena, Switchboard);
  Bank *banks = NEW_ARRAY(model->arena, Bank, count);
  board->banks = banks;
  for (int i = 0; i < count; i++)
    if (wirer.moves[i] || wirer.covers[i]) {
      banks[board->bank_count] = make_bank(&wirer, i);
      board->width += banks[board->bank_count++].width;
    }
  return board->width <= WIDEST_BOARD ? board : NULL;
}
