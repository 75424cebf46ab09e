// Reads a position that is laid out by cells.
#include "compiler/middle/model/layout.h"
#include "compiler/middle/stage/staged.h"

// From this many pieces with slots of their own, their cells are gathered into a bitboard.
enum { BITBOARD_PIECES = 3, WORD_BITS = 64 };

static int cell_number(const Stager *stager, Value cell) {
  return (int)items_find(stager->puzzle->board->cells, cell);
}

static const Staged *cell_at(Stager *stager, int number) {
  return staged_const(stager, layout_cell(stager->model, number));
}

static bool has_own_slot(const Layout *layout, const Spot *spot) {
  return layout->kind_slots[spot->kind->id] >= 0;
}

static Term *bitboard_of_kind(Stager *stager, int kind, int word) {
  const Model *model = stager->model;
  int slot = model->layout.kind_slots[kind], size = (int)model->slots.items[slot].size;
  int64_t *masks = NEW_ARRAY(stager->arena, int64_t, size);
  Spots spots = model->layout.of_kind[kind];
  for (int i = 0; i < spots.count; i++)
    for (int j = 0; j < spots.items[i]->cell_count; j++)
      if (spots.items[i]->covered[j] / WORD_BITS == word)
        masks[spots.items[i]->code] |=
            (int64_t)((uint64_t)1 << spots.items[i]->covered[j] % WORD_BITS);
  return term_table(stager->terms, model_slot(model, slot), masks, size);
}

// NULL if there are too few such pieces for it to pay.
static Term *bitboard(Stager *stager, int word) {
  const Layout *layout = &stager->model->layout;
  int pieces = 0;
  for (int k = 0; k < stager->puzzle->kinds.count; k++)
    pieces += layout->kind_slots[k] >= 0;
  if (pieces < BITBOARD_PIECES)
    return NULL;
  if (!stager->bitboards)
    stager->bitboards = NEW_ARRAY(stager->arena, Term *, layout->cell_count / WORD_BITS + 1);
  Term *bits = stager->terms->zero;
  for (int k = 0; !stager->bitboards[word] && k < stager->puzzle->kinds.count; k++)
    if (layout->kind_slots[k] >= 0)
      bits = term_bits(stager->terms, TERM_BIT_OR, bits, bitboard_of_kind(stager, k, word));
  return stager->bitboards[word] = stager->bitboards[word] ? stager->bitboards[word] : bits;
}

Term *stage_occupied(Stager *stager, int cell) {
  Terms *terms = stager->terms;
  const Layout *layout = &stager->model->layout;
  if (stager->cells[cell].occupied)
    return stager->cells[cell].occupied;
  Term *bits = bitboard(stager, cell / WORD_BITS), *bit = terms->zero;
  Spots others = {0}, covering = layout->covering[cell];
  for (int i = 0; i < covering.count; i++)
    if (bits && has_own_slot(layout, covering.items[i]))
      bit = term_field(terms, bits, term_const(terms, cell % WORD_BITS), 1, 1);
    else
      PUSH(stager->arena, others, covering.items[i]);
  return stager->cells[cell].occupied =
             term_or(terms, bit, layout_any_present(stager->model, others));
}

// Of every kind if `kind` is NULL. The spots are of one layer.
static Term *any_of_kind(Stager *stager, Spots spots, const Kind *kind) {
  Spots matching = {0};
  for (int i = 0; i < spots.count; i++)
    if (!kind || spots.items[i]->kind == kind)
      PUSH(stager->arena, matching, spots.items[i]);
  return layout_any_present(stager->model, matching);
}

static const Staged *kind_on(Stager *stager, int cell) {
  const Layout *layout = &stager->model->layout;
  Spots spots = layout->covering[cell];
  Values kinds = {0};
  PUSH(stager->arena, kinds, value_piece(&KIND_EMPTY));
  bool is_the_slot =
      spots.count > 0 && stager->model->slots.items[spots.items[0]->slot].size == spots.count + 1;
  for (int i = 0; i < spots.count; i++) {
    is_the_slot &= spots.items[i]->slot == layout->cell_slots[cell];
    PUSH(stager->arena, kinds, value_piece(spots.items[i]->kind));
  }
  if (is_the_slot)
    return staged_choice(stager, model_slot(stager->model, layout->cell_slots[cell]),
                         list_from(stager->arena, kinds));
  Value options = set_from(stager->arena, kinds);
  if (items_count(options) == 2)
    return staged_choice(stager, stage_occupied(stager, cell), options);
  TermList cases = {0};
  for (int64_t i = 0; i < items_count(options); i++)
    PUSH(stager->arena, cases,
         i ? any_of_kind(stager, spots, items_get(options, i).piece)
           : term_not(stager->terms, stage_occupied(stager, cell)));
  return staged_choice(stager, term_which(stager->terms, cases), options);
}

static const Staged *cell_set(Stager *stager, Op op, const Kind *kind) {
  const Layout *layout = &stager->model->layout;
  Staged set = {.kind = STAGED_SET, .distinct = true, .ascending = true};
  int first = kind ? kind->layer * layout->board_cells : 0;
  for (int cell = first; cell < first + layout->board_cells &&
                         stager_spend(stager, 1 + layout->covering[cell].count / 8);
       cell++) {
    Term *guard;
    if (op == OP_OCCUPIED || (kind == &KIND_EMPTY && op == OP_CELLS_OF))
      guard = kind ? term_not(stager->terms, stage_occupied(stager, cell))
                   : stage_occupied(stager, cell);
    else
      guard = any_of_kind(stager, (op == OP_CELLS_OF ? layout->covering : layout->anchored)[cell],
                          kind);
    if (!term_is_false(guard))
      PUSH(stager->arena, set.entries, (Entry){guard, cell_at(stager, cell)});
  }
  return staged_collection(stager, set);
}

static const Staged *only_anchor(Stager *stager, const Kind *kind) {
  const Layout *layout = &stager->model->layout;
  int slot = kind->id < 0 ? -1 : layout->kind_slots[kind->id];
  if (stager->known_spot && stager->known_spot->kind == kind)
    return staged_const(stager, stager->known_spot->anchor);
  if (kind->id < 0 || (slot < 0 && !layout->conserved[kind->layer])) {
    const Staged *anchors = cell_set(stager, kind->id < 0 ? OP_CELLS_OF : OP_ANCHORS_OF, kind);
    return anchors ? stage_apply(stager, OP_ONLY, &anchors, 1) : NULL;
  }
  if (layout->counts[kind->id] != 1)
    return stager_undefined(stager);
  stager->lone_kind = stager->lone_kind ? stager->lone_kind : kind;
  Spots spots = layout->of_kind[kind->id];
  Values anchors = {0};
  TermList cases = {0};
  for (int i = 0; i < spots.count; i++) {
    PUSH(stager->arena, anchors, spots.items[i]->anchor);
    PUSH(stager->arena, cases, spots.items[i]->present);
  }
  PUSH(stager->arena, anchors, UNDEFINED); // for a piece that has been removed
  return staged_choice(
      stager, slot < 0 ? term_which(stager->terms, cases) : model_slot(stager->model, slot),
      list_from(stager->arena, anchors));
}

static const Staged *copies(Stager *stager, const Kind *kind) {
  Spots spots = kind->id < 0 ? (Spots){0} : stager->model->layout.of_kind[kind->id];
  Staged set = {.kind = STAGED_SET, .distinct = true};
  for (int i = 0; i < spots.count; i++)
    PUSH(stager->arena, set.entries,
         (Entry){spots.items[i]->present, staged_const(stager, spots.items[i]->cells)});
  return staged_collection(stager, set);
}

static Term *is_free_for(Stager *stager, const Spot *piece, Value cell) {
  return items_have(piece->cells, cell)
             ? stager->terms->one
             : term_not(stager->terms, stage_occupied(stager, cell_number(stager, cell)));
}

static void follow_ray(Stager *stager, Op op, const Spot *piece, Value origin, const Ray *ray,
                       Term *open, Entries *found) {
  Terms *terms = stager->terms;
  Values cells = items_array(stager->arena, piece->cells);
  for (int step = 0; step < ray->cells.count && stager_spend(stager, 1 + step / 4); step++) {
    Value target = ray->cells.items[step];
    if (op == OP_REACH && !movement_slide(stager->puzzle->board, ray, origin, step, cells))
      return;
    for (int i = 0; op == OP_REACH && i < cells.count; i++)
      open = term_and(terms, open, is_free_for(stager, piece, cells.items[i]));
    PUSH(stager->arena, *found, (Entry){open, staged_const(stager, target)});
    if (op == OP_ATTACKED)
      open = term_and(terms, open,
                      term_not(terms, stage_occupied(stager, cell_number(stager, target))));
  }
}

// Plain pieces that move alike are taken together, so fifteen tiles cost no more than one. The
// group is given for its first member, and is empty for the others.
static Spots moving_alike(Stager *stager, Spots spots, const Spot *piece) {
  const Layout *layout = &stager->model->layout;
  Spots alike = {0};
  for (int i = 0; i < spots.count && piece->kind->movement; i++) {
    const Spot *other = spots.items[i];
    if (other != piece && !(layout_is_plain(layout, piece) && layout_is_plain(layout, other) &&
                            other->kind->movement == piece->kind->movement))
      continue;
    if (alike.count == 0 && other != piece)
      break;
    PUSH(stager->arena, alike, other);
  }
  return alike;
}

static const Staged *along_rays(Stager *stager, Op op, int cell) {
  Spots spots = stager->model->layout.covering[cell];
  Value origin = items_get(stager->puzzle->board->cells, cell);
  Entries found = {0};
  for (int i = 0; i < spots.count; i++) {
    const Spot *piece = spots.items[i];
    Spots alike = moving_alike(stager, spots, piece);
    Rays rays = alike.count ? movement_rays(stager->arena, stager->puzzle->board,
                                            piece->kind->movement, origin)
                            : (Rays){0};
    if (rays.endless)
      return stager_stuck(stager, "a ride in it is too long");
    for (int r = 0; r < rays.list.count; r++)
      follow_ray(stager, op, piece, origin, &rays.list.items[r],
                 layout_any_present(stager->model, alike), &found);
  }
  const Staged *set = staged_collection(stager, (Staged){.kind = STAGED_SET, .entries = found});
  return set ? staged_as_set(stager, set, true) : NULL;
}

static const Staged *read_cell(Stager *stager, Op op, int layer, Value place) {
  int cell = layout_cell_number(stager->model, layer, place);
  if (cell < 0)
    return staged_const(stager, op == OP_AT ? value_piece(&KIND_WALL)
                                            : set_from(stager->arena, (Values){0}));
  CellCache *cache = &stager->cells[cell];
  const Staged **known = op == OP_AT      ? &cache->at
                         : op == OP_REACH ? &cache->reach
                                          : &cache->attacked;
  if (!*known) {
    const Staged *value = op == OP_AT ? kind_on(stager, cell) : along_rays(stager, op, cell);
    *known = stager->stuck ? NULL : value;
  }
  return *known;
}

const Staged *stage_read_cells(Stager *stager, Op op, const Staged *operand, int layer) {
  if (!stager->puzzle->board || !board_is_finite(stager->puzzle->board))
    return stager_stuck(stager, "it reads pieces on the plane");
  switch (op) {
  case OP_OCCUPIED:
  case OP_ANCHORS: return cell_set(stager, op, NULL);
  case OP_CELLS_OF:
  case OP_ANCHORS_OF: return cell_set(stager, op, operand->value.piece);
  case OP_CELL_OF: return only_anchor(stager, operand->value.piece);
  case OP_COPIES: return copies(stager, operand->value.piece);
  default: return read_cell(stager, op, layer, operand->value);
  }
}
