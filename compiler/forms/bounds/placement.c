#include "compiler/forms/bounds/placement.h"

#include <inttypes.h>
#include <string.h>

#include "base/interner.h"
#include "base/ints.h"
#include "compiler/forms/bounds/cast.h"
#include "compiler/middle/term/rewrite.h"

enum { FEWEST_PIECES = 3, MOST_CELLS = 64, MOST_MOVED = 2, MOST_OPERATORS = 20000 };

typedef struct {
  Arena *arena;
  Placement *made;
  int *contents;    // by slot of the model; -1 for one that is no piece
  bool keeps_apart; // `always` does, so the moves need not
  bool has_failed;
} Converter;

static int empty_of(const Placement *placement) { return placement->variables.count; }

// The most variables of one size that differ at the start.
static void choose_variables(const Outline *outline, const uint64_t *start, Placement *best) {
  const Model *model = outline->model;
  bool is_tried[MOST_CELLS + 1] = {0};
  for (int first = 0; first < model->slots.count; first++) {
    int64_t size = model->slots.items[first].size;
    if (size > MOST_CELLS || is_tried[size])
      continue;
    is_tried[size] = true;
    Placement some = {.first_cell = model->slots.count, .cells = (int)size};
    Domain taken = {0};
    for (int slot = first; slot < model->slots.count; slot++)
      if (outline->roles[slot] != ROLE_NONE && model->slots.items[slot].size == size &&
          !domain_has(&taken, model_get(model, start, slot))) {
        domain_add(&taken, model_get(model, start, slot));
        PUSH(model->arena, some.variables, slot);
      }
    *best = some.variables.count > best->variables.count ? some : *best;
  }
}

static bool always_keeps_apart(Model *model, const Placement *placement) {
  const int *slots = placement->variables.items;
  bool keeps = !term_is_true(model->always) && !model->reactions.count;
  for (int i = 0; keeps && i < placement->variables.count; i++)
    for (int j = 0; keeps && j < i; j++)
      keeps = term_is_false(rewrite_one(model->terms, model->always, model_slot(model, slots[i]),
                                        model_slot(model, slots[j])));
  return keeps;
}

// One case of an operator, by cell.
typedef struct {
  Domain allowed[MOST_CELLS]; // by the clauses of the pieces that stay
  Domain movers;
  int from[MOST_MOVED], to[MOST_MOVED], moved;
} Shift;

static void add_clause(const Converter *converter, const Shift *shift, int from, int to,
                       Operator *op) {
  int first = converter->made->first_cell;
  PUSH(converter->arena, op->clauses,
       (Clause){first + from, shift->allowed[from], first + to, NULL});
}

// A piece must go where another has left or where none can be, and then the emptiness goes back.
static void add_shift(Converter *converter, const Operator *given, Shift *shift) {
  Placement *made = converter->made;
  Operator op = {.cost = given->cost};
  for (int i = 0; i < shift->moved; i++)
    add_clause(converter, shift, shift->from[i], shift->to[i], &op);
  for (int i = 0, left = 0; i < shift->moved; i++) {
    int to = shift->to[i];
    converter->has_failed |= ints_have(shift->to, i, to);
    if (converter->has_failed || ints_have(shift->from, shift->moved, to))
      continue;
    for (int content = 0; content < empty_of(made) && !converter->keeps_apart; content++)
      converter->has_failed |=
          domain_has(&shift->allowed[to], content) && !domain_has(&shift->movers, content);
    shift->allowed[to] = domain_of(empty_of(made));
    while (ints_have(shift->to, shift->moved, shift->from[left]))
      left++;
    add_clause(converter, shift, to, shift->from[left++], &op);
  }
  for (int cell = 0; cell < made->cells; cell++)
    if (!ints_have(shift->from, shift->moved, cell) && !ints_have(shift->to, shift->moved, cell) &&
        domain_size(&shift->allowed[cell]) <= empty_of(made))
      add_clause(converter, shift, cell, cell, &op);
  for (int i = 0; i < given->clauses.count; i++)
    if (converter->contents[given->clauses.items[i].slot] < 0)
      PUSH(converter->arena, op.clauses, given->clauses.items[i]);
  PUSH(converter->arena, made->outline.operators, op);
  converter->has_failed |= made->outline.operators.count > MOST_OPERATORS;
}

// Goes through the places of the pieces that the clauses from `next` on may move.
static void add_cases(Converter *converter, const Operator *op, int next, const Shift *before) {
  Shift shift = *before;
  for (; next < op->clauses.count && !converter->has_failed; next++) {
    const Clause *clause = &op->clauses.items[next];
    int content = converter->contents[clause->slot];
    if (content < 0 || !clause->next)
      continue;
    converter->has_failed = shift.moved == MOST_MOVED;
    for (int from = domain_next(&clause->allowed, 0); from >= 0 && !converter->has_failed;
         from = domain_next(&clause->allowed, from + 1)) {
      shift = *before;
      if (ints_have(shift.from, shift.moved, from))
        continue;
      shift.allowed[from] = domain_of(content);
      domain_add(&shift.movers, content);
      shift.from[shift.moved] = from;
      shift.to[shift.moved++] = clause->next[from];
      add_cases(converter, op, next + 1, &shift);
    }
    return;
  }
  if (!converter->has_failed)
    add_shift(converter, op, &shift);
}

static void convert(Converter *converter, const Operator *op) {
  const Placement *made = converter->made;
  Shift shift = {0};
  for (int cell = 0; cell < made->cells; cell++)
    shift.allowed[cell] = domain_below(empty_of(made) + 1);
  for (int i = 0; i < op->clauses.count; i++) {
    const Clause *clause = &op->clauses.items[i];
    int content = converter->contents[clause->slot];
    for (int cell = 0; content >= 0 && !clause->next && cell < made->cells; cell++)
      if (!domain_has(&clause->allowed, cell))
        domain_remove(&shift.allowed[cell], content);
  }
  add_cases(converter, op, 0, &shift);
}

// All that an operator says, but for what one of its clauses allows.
static const char *describe(Arena *arena, const Operator *op, int but) {
  Text text = {.arena = arena};
  text_add(&text, "%" PRId64, op->cost);
  for (int i = 0; i < op->clauses.count; i++) {
    const Clause *clause = &op->clauses.items[i];
    text_add(&text, ";%d,%d,%p", clause->slot, clause->to, (const void *)clause->next);
    for (int word = 0; i != but && word < DOMAIN_WORDS; word++)
      text_add(&text, clause->allowed.bits[word] ? ",%" PRIx64 : ",", clause->allowed.bits[word]);
  }
  return text_string(&text);
}

// Operators that differ only in which piece they take from one cell become one.
static void merge_operators(Outline *outline, int clause) {
  Arena scratch = {.budget = outline->model->puzzle->budget};
  Interner known = {.arena = &scratch};
  Operator *ops = outline->operators.items;
  for (int i = 0; i < outline->operators.count; i++) {
    int count = known.strings.count,
        first = interner_add(&known, describe(&scratch, &ops[i], clause));
    if (first == count)
      ops[first] = ops[i];
    for (int word = 0; clause < ops[i].clauses.count && word < DOMAIN_WORDS; word++)
      ops[first].clauses.items[clause].allowed.bits[word] |=
          ops[i].clauses.items[clause].allowed.bits[word];
  }
  outline->operators.count = known.strings.count;
  arena_free(&scratch);
}

// With no operators as yet.
static void add_cells(Placement *made, const Outline *given) {
  Arena *arena = given->model->arena;
  Model *model = arena_copy(arena, given->model, sizeof *model);
  int count = made->first_cell + made->cells;
  Outline *outline = &made->outline;
  *outline = (Outline){model, NEW_ARRAY(arena, SlotRole, count), NEW_ARRAY(arena, Domain, count),
                       .orbit_of = NEW_ARRAY(arena, int, count)};
  PUSH(arena, outline->orbits, (Orbit){0});
  Orbit *orbit = outline->orbits.items;
  model->slots = (__typeof__(model->slots)){0};
  for (int slot = 0; slot < count; slot++) {
    bool is_cell = slot >= made->first_cell;
    PUSH(arena, model->slots,
         is_cell ? (Slot){.size = empty_of(made) + 1} : given->model->slots.items[slot]);
    model->slots.items[slot].first_point = 0;
    outline->roles[slot] = is_cell ? ROLE_CELL : given->roles[slot];
    outline->legal[slot] = is_cell ? domain_below(empty_of(made) + 1) : given->legal[slot];
    if (is_cell)
      PUSH(arena, orbit->slots, slot);
  }
  for (int content = 0; content < empty_of(made); content++) {
    outline->roles[made->variables.items[content]] = ROLE_NONE;
    orbit->counts[content] = 1;
  }
  orbit->counts[empty_of(made)] = made->cells - empty_of(made);
}

// Variables that are copied to each other pass for cells, which loses any rule that relates two.
static bool hides_pieces(const Outline *outline) {
  const Model *model = outline->model;
  bool hides = !outline->is_exact && !model->layout.spots.count;
  for (int i = 0; hides && i < model->moves.count; i++)
    hides = model->moves.items[i].updates.count <= MOST_MOVED;
  return hides;
}

static bool convert_all(Placement *made, const Outline *given) {
  Model *model = given->model;
  Converter converter = {model->arena, made, NEW_ARRAY(model->arena, int, model->slots.count),
                         always_keeps_apart(model, made), false};
  for (int slot = 0; slot < model->slots.count; slot++)
    converter.contents[slot] = -1;
  for (int content = 0; content < empty_of(made); content++) {
    converter.contents[made->variables.items[content]] = content;
    converter.has_failed |= given->roles[made->variables.items[content]] != ROLE_VARIABLE;
  }
  add_cells(made, given);
  for (int i = 0; i < given->operators.count && !converter.has_failed; i++)
    convert(&converter, &given->operators.items[i]);
  for (int clause = 0; clause < MOST_MOVED && !converter.has_failed; clause++)
    merge_operators(&made->outline, clause);
  return !converter.has_failed;
}

// Where they did pass for cells, that view stays unless each move now takes one piece into a gap.
const Placement *placement_find(const Outline *outline, const States *starts, const Aim *aim) {
  Model *model = outline->model;
  Placement *made = NEW(model->arena, Placement);
  if (starts->count == 1)
    choose_variables(outline, starts->data.data, made);
  if (made->variables.count < FEWEST_PIECES)
    return NULL;
  bool were_cells = outline->roles[made->variables.items[0]] == ROLE_CELL;
  if (were_cells)
    outline = hides_pieces(outline) ? outline_derive_variables(model, starts, aim) : NULL;
  if (!outline || outline->orbits.count || !convert_all(made, outline))
    return NULL;
  return !were_cells || cast_filler(&made->outline) >= 0 ? made : NULL;
}

Target placement_target(const Placement *placement, Target target) {
  const Outline *outline = &placement->outline;
  Domain *domains = NEW_ARRAY(outline->model->arena, Domain, outline->model->slots.count);
  memcpy(domains, target, (size_t)placement->first_cell * sizeof *domains);
  for (int cell = 0; cell < placement->cells; cell++)
    for (int content = 0; content <= empty_of(placement); content++)
      if (content == empty_of(placement) ||
          domain_has(&target[placement->variables.items[content]], cell))
        domain_add(&domains[placement->first_cell + cell], content);
  return target_tighten(outline, domains);
}
