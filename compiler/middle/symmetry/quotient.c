#include "compiler/middle/symmetry/quotient.h"

#include <string.h>

#include "compiler/middle/model/sums.h"
#include "compiler/middle/term/rewrite.h"
#include "runtime/space/space.h"

typedef struct {
  Gate gate;
  int move;
} Exit;

typedef LIST(Exit) Exits;

void quotient_begin(Model *model, const Aim *aim, Quotient *quotient) {
  *quotient = (Quotient){.words = (size_t)model->words};
  model->advances = (Advances){0};
  for (int i = 0; i < model->moves.count; i++)
    PUSH(model->arena, model->advances,
         (Advance){model->moves.items[i], i, model_weight(model, aim, &model->moves.items[i])});
}

// Returns false if the slot is in another word than the gate.
static bool add_fact(const Model *model, Gate *gate, int slot, int64_t value) {
  BitField field = model_field(model, slot);
  if (gate->mask && gate->word != field.word)
    return false;
  gate->word = field.word;
  gate->mask |= field.mask << field.shift;
  gate->bits |= (uint64_t)value << field.shift;
  return true;
}

// Gathers what the guard says of slots other than `but`. Returns whether that is all it says.
static bool gate_of(const Model *model, Term *guard, int but, Gate *gate) {
  TermList facts = term_conjuncts(model->terms, guard);
  bool is_whole = true;
  for (int i = 0; i < facts.count; i++) {
    Term *subject;
    int64_t value;
    term_as_fact(facts.items[i], &subject, &value);
    is_whole &= subject->op == TERM_SLOT &&
                (subject->value == but || add_fact(model, gate, (int)subject->value, value));
  }
  return is_whole;
}

static Gates gather(Model *model, int slot, const Exits *exits) {
  int64_t size = model->slots.items[slot].size;
  uint32_t *firsts = NEW_ARRAY(model->arena, uint32_t, size + 1);
  LIST(Gate) gates = {0};
  for (int64_t value = 0; value < size; value++) {
    for (int i = 0; i < exits[value].count; i++)
      PUSH(model->arena, gates, exits[value].items[i].gate);
    firsts[value + 1] = (uint32_t)gates.count;
  }
  return (Gates){model_field(model, slot), firsts, gates.items};
}

static bool reads(Model *model, Term *term, int slot) {
  TermList slots = rewrite_slots_of(model->terms, term);
  for (int i = 0; i < slots.count; i++)
    if (slots.items[i]->value == slot)
      return true;
  return term->calls;
}

static Exits *free_steps(Model *model, int slot) {
  Exits *steps = NEW_ARRAY(model->arena, Exits, model->slots.items[slot].size);
  for (int i = 0; i < model->advances.count; i++) {
    const Action *action = &model->advances.items[i].action;
    if (action->updates.count != 1 || action->updates.items[0].slot != slot ||
        !term_is_false(model->advances.items[i].weight))
      continue;
    const Term *to = action->updates.items[0].value;
    int64_t from = model_value_before(model, action, slot);
    Gate gate = {.to = (uint32_t)to->value};
    if (from >= 0 && term_is_const(to) && gate_of(model, action->guard, slot, &gate))
      PUSH(model->arena, steps[from], (Exit){gate, i});
  }
  return steps;
}

// Whether `back` is open whenever the step from `from` has been made. The walker stood there, so no
// other piece does.
static bool undoes(const Model *model, int slot, int64_t from, Gate step, Gate back) {
  const Layout *layout = &model->layout;
  Gate known = step.word == back.word ? step : (Gate){0};
  const Spot *spot = layout->by_code[slot].count ? layout->by_code[slot].items[from] : NULL;
  for (int i = 0; spot && i < spot->cell_count; i++) {
    int cell = layout->cell_slots[spot->covered[i]];
    if (cell >= 0 && cell != slot && model->slots.items[cell].bits &&
        model->slots.items[cell].word == (int)back.word)
      add_fact(model, &known, cell, 0);
  }
  return back.to == from && !(back.mask & ~known.mask) && back.bits == (known.bits & back.mask);
}

// Returns how many steps there are; 0 if any cannot be undone.
static int count_reversible(const Model *model, int slot, const Exits *steps) {
  int count = 0;
  for (int64_t from = 0; from < model->slots.items[slot].size; from++)
    for (int i = 0; i < steps[from].count; i++, count++) {
      Gate step = steps[from].items[i].gate;
      bool is_undone = false;
      for (int j = 0; j < steps[step.to].count; j++)
        is_undone |= undoes(model, slot, from, step, steps[step.to].items[j].gate);
      if (!is_undone)
        return 0;
    }
  return count;
}

static void drop_steps(Model *model, int slot, const Exits *steps) {
  int kept = 0;
  for (int64_t from = 0; from < model->slots.items[slot].size; from++)
    for (int i = 0; i < steps[from].count; i++)
      model->advances.items[steps[from].items[i].move].weight = NULL;
  for (int i = 0; i < model->advances.count; i++)
    if (model->advances.items[i].weight)
      model->advances.items[kept++] = model->advances.items[i];
  model->advances.count = kept;
}

// Returns false unless the gate asks something of one narrow slot, or nothing.
static bool add_blocker(SumsDraft *draft, Gate gate) {
  const Model *model = draft->model;
  for (int slot = 0; gate.mask && slot < model->slots.count; slot++) {
    BitField field = model_field(model, slot);
    if (field.word != gate.word || field.mask << field.shift != gate.mask ||
        field.mask >= LARGEST_REGION)
      continue;
    for (uint64_t value = 0; value <= field.mask; value++)
      sums_shares(draft, slot, (int64_t)value)[gate.to / 32] |=
          (uint32_t)(value << field.shift != gate.bits) << gate.to % 32;
    return true;
  }
  return !gate.mask;
}

static void lay_floor(Model *model, int slot, Quotient *quotient) {
  const Gates *steps = &quotient->walker;
  int64_t size = model->slots.items[slot].size;
  if (size > (int64_t)(8 * sizeof(Floor)))
    return;
  Floor *neighbours = NEW_ARRAY(model->arena, Floor, size);
  const Gate **ways_in = NEW_ARRAY(model->arena, const Gate *, size);
  SumsDraft draft = sums_begin(model, model->arena, sizeof(Floor) / sizeof(uint32_t));
  for (int64_t from = 0; from < size; from++)
    for (const Gate *step = steps->gates + steps->firsts[from];
         step < steps->gates + steps->firsts[from + 1]; step++) {
      const Gate *other = ways_in[step->to];
      if (other ? memcmp(other, step, sizeof *step) != 0 : !add_blocker(&draft, *step))
        return;
      ways_in[step->to] = step;
      neighbours[from] |= (Floor)1 << step->to;
    }
  quotient->neighbours = neighbours;
  quotient->blocked = sums_finish(&draft);
}

// No condition may read the walker, or a play could end or fail in the middle of a walk.
int quotient_add_walker(Model *model, Quotient *quotient) {
  if (model->reactions.count || model->layout.kind != LAYOUT_CELLS)
    return -1;
  Term *conditions = term_and(model->terms, model->always, model->accept);
  for (int slot = 0; slot < model->slots.count; slot++) {
    const Slot *candidate = &model->slots.items[slot];
    if (!candidate->bits || candidate->size > LARGEST_REGION ||
        !(candidate->reads & READS_POSITION))
      continue;
    const Exits *steps = free_steps(model, slot);
    if (count_reversible(model, slot, steps) && !reads(model, model->goal, slot) &&
        !reads(model, conditions, slot)) {
      quotient->walker = gather(model, slot, steps);
      lay_floor(model, slot, quotient);
      drop_steps(model, slot, steps);
      return slot;
    }
  }
  return -1;
}

static void add_case(Model *model, Advances *advances, Advance advance, int64_t last) {
  Terms *terms = model->terms;
  Term *is_so = term_is(terms, model_slot(model, model->last_slot), last);
  advance.weight = rewrite_one(terms, advance.weight, model_slot(model, model->last_slot),
                               term_const(terms, last));
  advance.action.guard = term_and(terms, advance.action.guard, is_so);
  PUSH(model->arena, *advances, advance);
}

bool quotient_add_stops(Model *model, Quotient *quotient) {
  Terms *terms = model->terms;
  int slot = model->last_slot;
  if (slot < 0 || !model->slots.items[slot].bits || model->counters[MEASURE_PLAYS].slot >= 0 ||
      model->layout.kind != LAYOUT_CELLS)
    return false;
  Exits *exits = NEW_ARRAY(model->arena, Exits, model->slots.items[slot].size);
  Advances split = {0};
  for (int i = 0; i < model->advances.count; i++) {
    Advance advance = model->advances.items[i];
    Term *subject;
    int64_t piece;
    term_as_fact(term_not(terms, advance.action.gains[MEASURE_PLAYS]), &subject, &piece);
    add_case(model, &split, advance, 0);
    if (term_is_true(advance.action.gains[MEASURE_PLAYS]))
      continue;
    if (subject != model_slot(model, slot))
      return false;
    add_case(model, &split, advance, piece);
    Gate gate = {0};
    gate_of(model, advance.action.guard, slot, &gate);
    PUSH(model->arena, exits[piece], (Exit){gate, i});
  }
  Action stop = {.name = "stop",
                 .guard = term_not(terms, term_is(terms, model_slot(model, slot), 0))};
  PUSH(model->arena, stop.updates, (Update){slot, terms->zero});
  PUSH(model->arena, split, (Advance){stop, NO_MOVE, terms->zero});
  model->advances = split;
  model->has_stops = true;
  quotient->last = gather(model, slot, exits);
  return true;
}

static bool is_field(const Model *model, int slot, BitField field) {
  BitField own = model_field(model, slot);
  return field.mask && own.mask && own.word == field.word && own.shift == field.shift;
}

static void add_images(SumsDraft *draft, Permutations maps, int slot) {
  const Model *model = draft->model;
  for (int s = 0; s < maps.count; s++)
    for (int64_t value = 0; value < model->slots.items[slot].size; value++) {
      BitField field = model_field(model, maps.items[s][slot]);
      uint64_t bits = (uint64_t)symmetry_value(model, maps.items[s], slot, value) << field.shift;
      memcpy(sums_shares(draft, slot, value) + 2 * (s * model->words + (int)field.word), &bits,
             sizeof bits);
    }
}

static bool moves_a_wide_slot(const Model *model, Permutations maps) {
  for (int slot = 0; slot < model->slots.count; slot++)
    for (int s = 0; model->slots.items[slot].size > LARGEST_REGION && s < maps.count; s++)
      if (maps.items[s][slot] != slot)
        return true;
  return false;
}

bool quotient_add_symmetries(Model *model, Permutations maps, Quotient *quotient) {
  if (maps.count < 2 || maps.count * model->words > MOST_IMAGE_WORDS ||
      moves_a_wide_slot(model, maps))
    return false;
  SumsDraft draft = sums_begin(model, model->arena, 2 * (size_t)(maps.count * model->words));
  uint64_t *unmoved = NEW_ARRAY(model->arena, uint64_t, model->words);
  uint16_t *walker = NEW_ARRAY(model->arena, uint16_t, maps.count * LARGEST_REGION);
  for (int slot = 0; slot < model->slots.count; slot++) {
    int64_t size = model->slots.items[slot].size;
    bool is_walker = is_field(model, slot, quotient->walker.field);
    for (int s = 0; is_walker && s < maps.count; s++) {
      if (maps.items[s][slot] != slot)
        return false;
      for (int64_t value = 0; value < size; value++)
        walker[s * LARGEST_REGION + value] =
            (uint16_t)symmetry_value(model, maps.items[s], slot, value);
    }
    if (size > LARGEST_REGION)
      model_set(model, unmoved, slot, -1);
    else if (!is_walker && model->slots.items[slot].bits)
      add_images(&draft, maps, slot);
  }
  quotient->symmetries = (size_t)maps.count;
  quotient->images = sums_finish(&draft);
  quotient->unmoved = unmoved;
  quotient->walker_images = walker;
  return true;
}

static bool touches_walker(const Model *model, const Interchange *parts, const Quotient *quotient) {
  for (int slot = 0; slot < model->slots.count; slot++) {
    const Slot *own = &model->slots.items[slot];
    for (int i = 0; is_field(model, slot, quotient->walker.field) && i < parts->parts * parts->size;
         i++)
      if (parts->points[i] >= own->first_point && parts->points[i] < own->first_point + own->size)
        return true;
  }
  return false;
}

Interchanges quotient_admit_interchanges(Model *model, Interchanges all, const Quotient *quotient) {
  Interchanges kept = {0};
  for (int i = 0; i < all.count && !quotient->last.field.mask && model->words <= MOST_IMAGE_WORDS;
       i++)
    if (!touches_walker(model, &all.items[i], quotient))
      PUSH(model->arena, kept, all.items[i]);
  return kept;
}

void quotient_add_sorters(Model *model, Interchanges all, Quotient *quotient) {
  Sorter *sorters = NEW_ARRAY(model->arena, Sorter, all.count);
  for (int i = 0; i < all.count; i++)
    sorters[i] = interchange_sorter(model, &all.items[i]);
  quotient->symmetries = 1;
  quotient->sorters = sorters;
  quotient->sorter_count = (size_t)all.count;
}
