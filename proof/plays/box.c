#include "proof/plays/box.h"

enum { MOST_FACTS = 4500, MOST_VALUES = 512 };

static bool add_slot(Box *box, Value domain) {
  int size = items_count(domain) <= MOST_VALUES ? (int)items_count(domain) : 0;
  PUSH(box->arena, box->slots, (BoxSlot){domain, box->slot_of.count, size, size, false});
  for (int i = 0; i < size; i++)
    PUSH(box->arena, box->slot_of, box->slots.count - 1);
  return box->slot_of.count <= MOST_FACTS && box->slots.count <= MOST_FACTS;
}

static bool add_cells(Box *box, int layer) {
  const Puzzle *puzzle = box->puzzle;
  Values contents = {0};
  PUSH(box->arena, contents, value_piece(&KIND_EMPTY));
  for (int i = 0; i < puzzle->kinds.count; i++) {
    if (items_count(puzzle->kinds.items[i]->shapes.items[0]) > 1)
      return false;
    if (puzzle->kinds.items[i]->layer == layer)
      PUSH(box->arena, contents, value_piece(puzzle->kinds.items[i]));
  }
  Value domain = set_from(box->arena, contents);
  bool fits = contents.count <= MOST_VALUES && puzzle->board && board_is_finite(puzzle->board);
  for (int64_t i = 0; fits && i < items_count(puzzle->board->cells); i++)
    fits = add_slot(box, domain);
  return fits;
}

bool box_begin(Box *box, Puzzle *puzzle, Arena *arena) {
  *box = (Box){.puzzle = puzzle, .arena = arena};
  PUSH(arena, box->slot_of, -1);
  bool fits = true;
  for (int i = 0; fits && i < puzzle->unknowns.count; i++)
    fits = add_slot(box, puzzle->unknowns.items[i].domain);
  for (int i = 0; fits && puzzle->kinds.count && i < question_layer_count(puzzle->question); i++)
    fits = add_cells(box, i);
  box->is_out = NEW_ARRAY(arena, bool, box->slot_of.count);
  box->trail = (Ints){NEW_ARRAY(arena, int, box->slot_of.count), 0, box->slot_of.count};
  return fits;
}

bool box_order(Box *box, int slot) {
  BoxSlot *own = &box->slots.items[slot];
  const BoxSlot *first = box->ordered.count ? &box->slots.items[box->ordered.items[0]] : own;
  if (own->is_ordered || !own->size || !value_equal(own->domain, first->domain))
    return false;
  own->is_ordered = true;
  PUSH(box->arena, box->ordered, slot);
  return true;
}

static bool follow_from(Box *box, int slot) {
  const BoxSlot *all = box->slots.items;
  int fact = box_next(box, slot, 0);
  bool holds = true;
  for (int i = 0; holds && all[slot].is_ordered && i < box->ordered.count; i++)
    if (box->ordered.items[i] != slot)
      holds = box_exclude(box, all[box->ordered.items[i]].first + fact - all[slot].first);
  for (int i = 0; holds && i < box->ties.count; i++)
    if (box->ties.items[i].from == fact)
      holds = box_fix(box, box->ties.items[i].to);
  return holds;
}

bool box_exclude(Box *box, int fact) {
  if (box->is_out[fact])
    return true;
  box->is_out[fact] = true;
  box->trail.items[box->trail.count++] = fact;
  int slot = box->slot_of.items[fact], left = --box->slots.items[slot].left;
  bool holds = left > 1 || (left == 1 && follow_from(box, slot));
  for (int i = 0; holds && i < box->ties.count; i++)
    if (box->ties.items[i].to == fact)
      holds = box_exclude(box, box->ties.items[i].from);
  return holds;
}

bool box_fix(Box *box, int fact) {
  const BoxSlot *slot = box_slot_of(box, fact);
  bool holds = !box->is_out[fact];
  for (int other = slot->first; holds && other < slot->first + slot->size; other++)
    holds = other == fact || box_exclude(box, other);
  return holds;
}

void box_undo(Box *box, int mark) {
  while (box->trail.count > mark) {
    int fact = box->trail.items[--box->trail.count];
    box->is_out[fact] = false;
    box->slots.items[box->slot_of.items[fact]].left++;
  }
}

int box_cell_slot(const Box *box, int layer, Value cell) {
  const Puzzle *puzzle = box->puzzle;
  int64_t place = puzzle->kinds.count ? items_find(puzzle->board->cells, cell) : -1;
  return place < 0
             ? -1
             : puzzle->unknowns.count + (int)(layer * items_count(puzzle->board->cells) + place);
}

int box_fact(const Box *box, int slot, Value value) {
  const BoxSlot *own = &box->slots.items[slot];
  int64_t place = own->size ? items_find(own->domain, value) : -1;
  return place < 0 ? 0 : own->first + (int)place;
}

int box_fact_in(const Box *box, int slot, const World *world) {
  int place = slot - box->puzzle->unknowns.count;
  if (place < 0)
    return box_fact(box, slot, world->values[slot]);
  Value cells = box->puzzle->board->cells;
  const Piece *piece = world_piece_in(world, (int)(place / items_count(cells)),
                                      items_get(cells, place % items_count(cells)));
  return box_fact(box, slot, value_piece(piece ? piece->kind : &KIND_EMPTY));
}

Value box_value(const Box *box, int fact) {
  return items_get(box_slot_of(box, fact)->domain, fact - box_slot_of(box, fact)->first);
}

int box_next(const Box *box, int slot, int after) {
  const BoxSlot *own = &box->slots.items[slot];
  for (int fact = after ? after + 1 : own->first; fact < own->first + own->size; fact++)
    if (!box->is_out[fact])
      return fact;
  return 0;
}
