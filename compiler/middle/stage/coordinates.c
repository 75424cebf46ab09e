// Reads and moves pieces that are kept as coordinates, so that no term depends on the board's size.
#include "compiler/middle/stage/rules.h"

// A piece covering some point, by one cell of its shape.
typedef struct {
  int marker;
  Value offset;
  Term *when;
} Hit;

typedef LIST(Hit) Hits;

static int marker_count(const Stager *stager) { return stager->model->layout.markers.count; }
static const Marker *marker_at(const Stager *stager, int i) {
  return &stager->model->layout.markers.items[i];
}
static Value shape_of(const Stager *stager, int marker) {
  return marker_at(stager, marker)->kind->shapes.items[0];
}

// The point plus a vector, brought round the edges that join. A stuck stager gets the point back.
static const Staged *shifted(Stager *stager, const Staged *point, Value vector) {
  const Board *board = stager->puzzle->board;
  int64_t by[3] = {vector.x, vector.y, vector.z};
  Term *parts[3];
  for (int axis = 0; axis < 3; axis++) {
    parts[axis] = term_plus(stager->terms, staged_coordinate(stager, point, axis), by[axis]);
    if (board->wraps[axis])
      parts[axis] = term_divide(stager->terms, TERM_MODULO, parts[axis],
                                term_const(stager->terms, board->size[axis]));
  }
  const Staged *result = value_defined(vector) ? staged_point(stager, parts[0], parts[1], parts[2])
                                               : stager_stuck(stager, "it may overflow");
  return result ? result : point;
}

static const Staged *anchor_of(Stager *stager, int marker) {
  const Model *model = stager->model;
  const int *slots = marker_at(stager, marker)->slots;
  return staged_point(stager,
                      term_plus(stager->terms, model_slot(model, slots[0]), model->layout.origin),
                      term_plus(stager->terms, model_slot(model, slots[1]), model->layout.origin),
                      model_slot(model, slots[2]));
}

static Term *on_board(Stager *stager, const Staged *point) {
  const Board *board = stager->puzzle->board;
  if (board_is_finite(board))
    return staged_member(stager, point, staged_const(stager, board->cells));
  return term_and(
      stager->terms, term_is(stager->terms, staged_coordinate(stager, point, 2), 0),
      term_not(stager->terms, staged_member(stager, point, staged_const(stager, board->holes))));
}

// A point that is plainly one piece's cannot be another's.
static Hits hits_on(Stager *stager, int layer, const Staged *point, int ignored_marker) {
  Hits hits = {0};
  for (int m = 0; m < marker_count(stager); m++)
    for (int64_t i = 0; m != ignored_marker && marker_at(stager, m)->kind->layer == layer &&
                        i < items_count(shape_of(stager, m)) && stager_spend(stager, 1);
         i++) {
      Hit hit = {m, items_get(shape_of(stager, m), i), NULL};
      hit.when = staged_equal(stager, point, shifted(stager, anchor_of(stager, m), hit.offset));
      hits.count = term_is_true(hit.when) ? 0 : hits.count;
      if (!term_is_false(hit.when))
        PUSH(stager->arena, hits, hit);
      if (term_is_true(hit.when))
        return hits;
    }
  return hits;
}

// Of every kind if `kind` is NULL.
static Term *any_hit(Stager *stager, Hits hits, const Kind *kind) {
  TermList cases = {0};
  for (int i = 0; i < hits.count; i++)
    if (!kind || marker_at(stager, hits.items[i].marker)->kind == kind)
      PUSH(stager->arena, cases, hits.items[i].when);
  return term_any(stager->terms, cases);
}

static const Staged *kind_on(Stager *stager, int layer, const Staged *point) {
  Terms *terms = stager->terms;
  Hits hits = hits_on(stager, layer, point, -1);
  Term *inside = on_board(stager, point);
  Values kinds = {0};
  TermList cases = {0};
  for (int k = -2; k < stager->puzzle->kinds.count; k++) {
    const Kind *kind = k == -2   ? &KIND_WALL
                       : k == -1 ? &KIND_EMPTY
                                 : stager->puzzle->kinds.items[k];
    PUSH(stager->arena, kinds, value_piece(kind));
    PUSH(stager->arena, cases,
         k == -2   ? term_not(terms, inside)
         : k == -1 ? term_and(terms, inside, term_not(terms, any_hit(stager, hits, NULL)))
                   : any_hit(stager, hits, kind));
  }
  return staged_choice(stager, term_which(terms, cases), list_from(stager->arena, kinds));
}

static const Staged *cells_under(Stager *stager, int marker, int64_t count, Entries *entries) {
  Staged own = {.kind = STAGED_SET, .distinct = true};
  for (int64_t i = 0; i < count; i++) {
    Entry entry = {stager->terms->one, shifted(stager, anchor_of(stager, marker),
                                               items_get(shape_of(stager, marker), i))};
    PUSH(stager->arena, own.entries, entry);
    PUSH(stager->arena, *entries, entry);
  }
  return staged_collection(stager, own);
}

static const Staged *gather(Stager *stager, Op op, const Kind *kind) {
  if (kind == &KIND_EMPTY)
    return stager_stuck(stager, "it lists the empty cells of a large board");
  Entries cells = {0}, copies = {0};
  for (int m = 0; m < marker_count(stager); m++)
    if (kind ? marker_at(stager, m)->kind == kind : !marker_at(stager, m)->kind->layer) {
      bool whole = op == OP_CELLS_OF || op == OP_OCCUPIED || op == OP_COPIES;
      Entry copy = {stager->terms->one,
                    cells_under(stager, m, whole ? items_count(shape_of(stager, m)) : 1, &cells)};
      PUSH(stager->arena, copies, copy);
    }
  if (op == OP_CELL_OF)
    return cells.count == 1 ? cells.items[0].item : stager_undefined(stager);
  return staged_collection(stager, (Staged){.kind = STAGED_SET,
                                            .distinct = true,
                                            .ascending = cells.count == 1,
                                            .entries = op == OP_COPIES ? copies : cells});
}

// One ray of a piece, or with no `hit` of nothing in particular.
typedef struct {
  Op op;
  const Staged *origin;
  const Hit *hit;
  Values offsets; // of the entries so far, since two rays may meet
  Entries entries;
} Caster;

static void add_target(Stager *stager, Caster *caster, Value offset, Term *guard) {
  int64_t known = items_find(list_from(stager->arena, caster->offsets), offset);
  if (known >= 0 && caster->entries.count) {
    caster->entries.items[known].guard =
        term_or(stager->terms, caster->entries.items[known].guard, guard);
    return;
  }
  PUSH(stager->arena, caster->offsets, offset);
  PUSH(stager->arena, caster->entries, (Entry){guard, shifted(stager, caster->origin, offset)});
}

static void cast(Stager *stager, Caster *caster, Stride stride) {
  Terms *terms = stager->terms;
  const Board *board = stager->puzzle->board;
  bool convex = board_is_finite(board) && board->cells.items->holes.count == 0;
  bool is_reach = caster->hit && caster->op == OP_REACH;
  Term *open = caster->hit ? caster->hit->when : on_board(stager, caster->origin);
  Value origin = value_point(0, 0, 0), shape = is_reach ? shape_of(stager, caster->hit->marker)
                                                        : set_single(stager->arena, origin);
  Value offset = board_wrap(board, stride.vector);
  for (; !value_equal(offset, origin) && stager_spend(stager, 1 + caster->offsets.count / 16);
       offset = board_wrap(board, point_add(offset, stride.vector))) {
    Term *inside = terms->one;
    for (int64_t i = 0; i < items_count(shape); i++) {
      Value part = is_reach ? point_subtract(items_get(shape, i), caster->hit->offset) : origin;
      const Staged *cell = shifted(stager, caster->origin, point_add(offset, part));
      inside = term_and(terms, inside, on_board(stager, cell));
      if (is_reach)
        open = term_and(
            terms, open,
            term_not(terms, any_hit(stager, hits_on(stager, 0, cell, caster->hit->marker), NULL)));
    }
    if (term_is_false(term_and(terms, open, inside)))
      return;
    add_target(stager, caster, offset, term_and(terms, open, inside));
    open = convex ? open : term_and(terms, open, inside); // a ride that leaves a box stays out
    if (caster->op == OP_ATTACKED)
      open = term_and(
          terms, open,
          term_not(terms,
                   any_hit(stager, hits_on(stager, 0, shifted(stager, caster->origin, offset), -1),
                           NULL)));
    if (!stride.rides)
      return;
  }
}

static void cast_all(Stager *stager, Caster caster, const Movement *movement, Entries *found) {
  const Board *board = stager->puzzle->board;
  if (movement->stroke || movement->links.count ||
      (movement_rides(movement) && !board_is_finite(board)))
    stager_stuck(stager, "its movement has no fixed directions, or no end");
  Strides strides = movement_strides(stager->arena, board, movement);
  for (int i = 0; i < strides.count && !stager->stuck; i++)
    cast(stager, &caster, strides.items[i]);
  for (int i = 0; i < caster.entries.count; i++)
    PUSH(stager->arena, *found, caster.entries.items[i]);
}

const Staged *stage_targets(Stager *stager, const Movement *movement, const Staged *cell) {
  Entries found = {0};
  cast_all(stager, (Caster){.op = OP_TARGETS, .origin = cell}, movement, &found);
  return staged_collection(stager,
                           (Staged){.kind = STAGED_SET, .distinct = true, .entries = found});
}

static const Staged *along_rays(Stager *stager, Op op, const Staged *cell) {
  Hits hits = hits_on(stager, 0, cell, -1);
  Entries found = {0};
  for (int i = 0; i < hits.count; i++) {
    const Movement *movement = marker_at(stager, hits.items[i].marker)->kind->movement;
    if (movement)
      cast_all(stager, (Caster){.op = op, .origin = cell, .hit = &hits.items[i]}, movement, &found);
  }
  return staged_collection(stager,
                           (Staged){.kind = STAGED_SET, .distinct = true, .entries = found});
}

const Staged *stage_read_coordinates(Stager *stager, Op op, const Staged *operand, int layer) {
  if (op == OP_AT)
    return kind_on(stager, layer, operand);
  if (op == OP_REACH || op == OP_ATTACKED)
    return along_rays(stager, op, operand);
  return gather(stager, op, operand ? operand->value.piece : NULL);
}

// The pieces of one move.
typedef struct {
  const Staged **anchors; // by marker, after it
  Term **moved;
  TermList needs;
  Lifts lifts;
} Carrier;

// As layout_cell_code().
static Term *cell_code(Stager *stager, int layer, const Staged *point) {
  const int *size = stager->puzzle->board->size;
  Term *code = term_const(stager->terms, layer);
  for (int axis = 2; axis >= 0; axis--)
    code = term_add(stager->terms, term_times(stager->terms, code, size[axis]),
                    staged_coordinate(stager, point, axis));
  return term_plus(stager->terms, code, 1);
}

static void carry(Stager *stager, Carrier *carrier, const StagedEffect *effect) {
  Terms *terms = stager->terms;
  Hits hits = hits_on(stager, effect->layer, effect->value, -1);
  PUSH(
      stager->arena, carrier->needs,
      term_implies(terms, effect->guard,
                   term_and(terms, any_hit(stager, hits, NULL), on_board(stager, effect->target))));
  for (int i = 0; i < hits.count && !stager->stuck; i++) {
    int marker = hits.items[i].marker;
    Term *when = term_and(terms, effect->guard, hits.items[i].when);
    const Staged *anchor =
        shifted(stager, effect->target, point_subtract(value_point(0, 0, 0), hits.items[i].offset));
    PUSH(stager->arena, carrier->needs,
         term_not(terms, term_and(terms, when, carrier->moved[marker])));
    PUSH(stager->arena, carrier->lifts,
         (Lift){when, cell_code(stager, effect->layer, anchor_of(stager, marker)),
                cell_code(stager, effect->layer, anchor), true});
    carrier->anchors[marker] = staged_select(stager, when, anchor, carrier->anchors[marker]);
    carrier->moved[marker] = term_or(terms, carrier->moved[marker], when);
  }
}

static void need_room(Stager *stager, Carrier *carrier, int marker) {
  for (int64_t i = 0; i < items_count(shape_of(stager, marker)); i++) {
    const Staged *cell =
        shifted(stager, carrier->anchors[marker], items_get(shape_of(stager, marker), i));
    PUSH(stager->arena, carrier->needs, on_board(stager, cell));
    for (int other = 0; other < marker_count(stager); other++)
      for (int64_t j = 0;
           other != marker &&
           marker_at(stager, other)->kind->layer == marker_at(stager, marker)->kind->layer &&
           j < items_count(shape_of(stager, other)) && stager_spend(stager, 1);
           j++)
        PUSH(stager->arena, carrier->needs,
             term_not(stager->terms, staged_equal(stager, cell,
                                                  shifted(stager, carrier->anchors[other],
                                                          items_get(shape_of(stager, other), j)))));
  }
}

// Like pieces are kept in reading order, so that a position has one state.
static void sort_like_pieces(Stager *stager, Carrier *carrier) {
  for (int first = 0, end; first < marker_count(stager); first = end) {
    Entries like = {0};
    bool moved = false;
    for (end = first; end < marker_count(stager) &&
                      marker_at(stager, end)->kind == marker_at(stager, first)->kind;
         end++) {
      PUSH(stager->arena, like, (Entry){stager->terms->one, carrier->anchors[end]});
      moved |= !term_is_false(carrier->moved[end]);
    }
    like = moved ? staged_sorted(stager, like) : like;
    for (int i = 0; i < like.count; i++)
      carrier->anchors[first + i] = like.items[i].item;
  }
}

// On the plane a slot holds only so much. A legal move past that stops the search.
static Term *stays_in_range(Stager *stager, const Action *action, Term *in_range) {
  Model *model = stager->model;
  if (board_is_finite(stager->puzzle->board))
    return stager->terms->one;
  int site = model->sites.count;
  if (site == 0 || !model->sites.items[site - 1].stops)
    PUSH(model->arena, model->sites,
         (Site){.stmt = action->rule,
                .why = "a piece went more than 500,000,000 cells from the origin",
                .stops = true});
  Term *escapes = term_and(stager->terms, action->guard, term_not(stager->terms, in_range));
  return term_or(stager->terms, in_range,
                 term_call(stager->terms, model->sites.count - 1, 0, escapes));
}

void stage_effects_on_coordinates(Stager *stager, const Draft *draft) {
  Terms *terms = stager->terms;
  const Model *model = stager->model;
  int count = marker_count(stager);
  Carrier carrier = {.anchors = NEW_ARRAY(stager->arena, const Staged *, count),
                     .moved = NEW_ARRAY(stager->arena, Term *, count)};
  for (int m = 0; m < count; m++) {
    carrier.anchors[m] = anchor_of(stager, m);
    carrier.moved[m] = terms->zero;
  }
  for (int e = 0; e < draft->effects.count && !stager->stuck; e++)
    carry(stager, &carrier, &draft->effects.items[e]);
  for (int m = 0; m < count && !stager->stuck; m++)
    if (!term_is_false(carrier.moved[m]))
      need_room(stager, &carrier, m);
  if (!stager->stuck)
    sort_like_pieces(stager, &carrier);
  if (stager->stuck)
    return;
  Action action = stage_begin_action(stager, draft);
  Term *in_range = terms->one;
  for (int m = 0; m < count; m++)
    for (int axis = 0; axis < 3; axis++) {
      Update update = {marker_at(stager, m)->slots[axis],
                       term_plus(terms, staged_coordinate(stager, carrier.anchors[m], axis),
                                 axis < 2 ? -model->layout.origin : 0)};
      PUSH(stager->arena, action.updates, update);
      in_range =
          term_and(terms, in_range,
                   term_between(terms, update.value, 0, model->slots.items[update.slot].size - 1));
    }
  action.guard = term_and(terms, action.guard, term_all(terms, carrier.needs));
  action.guard = term_and(terms, action.guard, stays_in_range(stager, &action, in_range));
  stage_finish_action(stager, draft, action, carrier.lifts, terms->one);
}
