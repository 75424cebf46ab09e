// Counts of cells that are really counts of pieces.
//
// The spots that cover one cell exclude each other, so "the cell is covered" is their sum. Where
// every spot then counts alike, as in `size(P.cells)` or `size(P.anchors)`, the count needs no
// gate, and is just what `place` would have said.
#include "compiler/forms/ground/grounder.h"

// NULL unless the term is the slot of a spot.
static const Spot *spot_of(const Layout *layout, const Term *term) {
  if (term->op != TERM_SLOT || layout->spots.count == 0)
    return NULL;
  int64_t number = term->value - layout->spots.items[0]->slot;
  return number >= 0 && number < layout->spots.count ? layout->spots.items[number] : NULL;
}

static const Spot *absent_spot(const Layout *layout, const Term *term) {
  return term->op == TERM_NOT ? spot_of(layout, term->operands[0]) : NULL;
}

// Whether the conjunction says that none is taken of some spots that share a cell.
static bool is_vacancy(const Layout *layout, const Term *none) {
  const Spot *first = none->op == TERM_AND ? absent_spot(layout, none->operands[0]) : NULL;
  for (int c = 0; first && c < first->cell_count; c++) {
    int sharing = 1;
    for (const Spot *spot; sharing < none->count &&
                           (spot = absent_spot(layout, none->operands[sharing])) &&
                           ints_have(spot->covered, spot->cell_count, first->covered[c]);)
      sharing++;
    if (sharing == none->count)
      return true;
  }
  return false;
}

// The slots of the spots that the sum counts, as often as it does. None if it counts anything else.
static Ints counted_slots(Grounder *grounder, const Term *sum) {
  const Layout *layout = &grounder->model->layout;
  Ints slots = {0};
  for (int i = 0; i < sum->count; i++) {
    const Term *part = sum->operands[i];
    if (spot_of(layout, part))
      PUSH(grounder->arena, slots, (int)part->value);
    else if (part->op == TERM_NOT && is_vacancy(layout, part->operands[0]))
      for (int j = 0; j < part->operands[0]->count; j++)
        PUSH(grounder->arena, slots, part->operands[0]->operands[j]->last_slot);
    else
      return (Ints){0};
  }
  ints_sort(slots);
  return slots;
}

bool ground_count_of_pieces(Grounder *grounder, const Term *sum, Linear *form) {
  Ints slots = counted_slots(grounder, sum);
  int each = 1;
  while (each < slots.count && slots.items[each] == slots.items[0])
    each++;
  if (slots.count == 0 || slots.count % each)
    return false;
  for (int i = 1; i < slots.count; i++)
    if ((slots.items[i] != slots.items[i - 1]) != (i % each == 0))
      return false;
  const int64_t *values = arena_copy(grounder->arena, (int64_t[]){0, each}, 2 * sizeof(int64_t));
  for (int i = 0; i < slots.count; i += each)
    PUSH(grounder->arena, form->choices,
         (Choice){2, grounder->slots[slots.items[i]].choices.items[0].lits, values});
  return true;
}
