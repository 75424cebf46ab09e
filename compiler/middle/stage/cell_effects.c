// The effects of a move on a position that is laid out by cells.
//
// An effect's cells, and the piece that it finds there, may depend on the
// position. Each possibility is a transfer. While they are few, each gets an
// action of its own, in which the tests and updates fold to constants; past that,
// one action holds them all, each under its condition.
#include "compiler/middle/model/layout.h"
#include "compiler/middle/stage/rules.h"
#include "compiler/middle/term/rewrite.h"

enum { MOST_BRANCHES = 4096 };

typedef struct {
  Term *when;
  const Spot *from, *to; // NULL where it puts, or removes
  bool copies;           // any plain piece: the slot's value moves, whatever it is
  bool strays;           // it has no spot to land on
} Transfer;

typedef LIST(Transfer) Transfers;

// What one cell or slot has come to in the action being built.
typedef struct {
  int key;
  Term *lifted, *landed, *value;
} Change;

typedef struct {
  Stager *stager;
  Terms *terms;
  const Layout *layout;
  const Draft *draft;
  Transfers chosen;
} Grounder;

typedef LIST(Change) Changes;

static int cell_number(const Grounder *grounder, int layer, Value cell) {
  return layout_cell_number(grounder->stager->model, layer, cell);
}

// Returns false if the piece does not fit there.
static bool land(const Grounder *grounder, Transfer *transfer, const Kind *kind, Value anchor) {
  const Board *board = grounder->stager->puzzle->board;
  transfer->to =
      layout_find_spot(grounder->layout, kind, cell_number(grounder, kind->layer, anchor));
  transfer->strays = !transfer->to && value_defined(board_place(grounder->stager->arena, board,
                                                                kind->shapes.items[0], anchor));
  return transfer->to || transfer->strays;
}

static void add_put(const Grounder *grounder, const Kind *kind, Value anchor, Term *when,
                    Transfers *out) {
  Transfer transfer = {.when = when};
  if (kind->id < 0 || !board_has(grounder->stager->puzzle->board, anchor) ||
      !land(grounder, &transfer, kind, anchor))
    return;
  transfer.strays |= grounder->layout->kind_slots[kind->id] >= 0;
  PUSH(grounder->stager->arena, *out, transfer);
}

// Just one of them, if that one's presence is the very condition.
static Spots spots_on(const Layout *layout, int cell, const Term *when) {
  Spots spots = layout->covering[cell];
  for (int i = 0; i < spots.count; i++)
    if (spots.items[i]->present == when && !layout_is_plain(layout, spots.items[i]))
      return (Spots){&spots.items[i], 1, 0};
  return spots;
}

static void add_lifts(const Grounder *grounder, const StagedEffect *effect, Value from, Value to,
                      Term *when, Transfers *out) {
  Stager *stager = grounder->stager;
  bool carries = effect->kind == STMT_CARRY;
  int cell = cell_number(grounder, effect->layer, from);
  if (cell < 0 || (carries && cell_number(grounder, effect->layer, to) < 0))
    return;
  Spots spots = spots_on(grounder->layout, cell, when), plain = {0};
  for (int i = 0; i < spots.count; i++)
    if (layout_is_plain(grounder->layout, spots.items[i]))
      PUSH(stager->arena, plain, spots.items[i]);
  for (int i = 0; i < spots.count; i++) {
    const Spot *spot = spots.items[i];
    Transfer transfer = {.from = spot, .copies = layout_is_plain(grounder->layout, spot)};
    Value anchor =
        spot->anchor_cell == cell
            ? to
            : board_wrap(stager->puzzle->board, point_add(to, point_subtract(spot->anchor, from)));
    if ((transfer.copies && plain.count && spot != plain.items[0]) ||
        (carries && !land(grounder, &transfer, spot->kind, anchor)))
      continue;
    transfer.when =
        term_and(grounder->terms, when,
                 transfer.copies ? layout_any_present(stager->model, plain) : spot->present);
    transfer.copies &= plain.count > 1;
    PUSH(stager->arena, *out, transfer);
  }
}

static Value option(const Staged *choice, int64_t i) {
  return staged_is_const(choice) ? choice->value : items_get(choice->value, i);
}

static Term *index_given(const Grounder *grounder, Rewrite *given, const Staged *choice) {
  if (staged_is_const(choice))
    return grounder->terms->zero;
  return term_clamp(grounder->terms, rewrite_term(given, choice->terms[0]), choice->terms[0]->low,
                    choice->terms[0]->high);
}

static Transfers possible_transfers(const Grounder *grounder, const StagedEffect *effect,
                                    Rewrite *given) {
  Stager *stager = grounder->stager;
  const Staged *value = staged_as_choice(stager, effect->value),
               *target = staged_as_choice(stager, effect->target);
  Transfers all = {0}, possible = {0};
  if (!value || !target) {
    stager_stuck(stager, "an effect has too many cases");
    return all;
  }
  Term *i = index_given(grounder, given, value), *j = index_given(grounder, given, target);
  for (int64_t a = i->low; a <= i->high; a++)
    for (int64_t b = i == j ? a : j->low; b <= (i == j ? a : j->high) && stager_spend(stager, 1);
         b++) {
      Term *when =
          term_and(grounder->terms, term_is(grounder->terms, i, a), term_is(grounder->terms, j, b));
      if (effect->kind == STMT_PUT)
        add_put(grounder, option(value, a).piece, option(target, b), when, &all);
      else
        add_lifts(grounder, effect, option(value, a), option(target, b), when, &all);
    }
  for (int t = 0; t < all.count; t++) {
    all.items[t].when = rewrite_term(given, all.items[t].when);
    if (!term_is_false(all.items[t].when))
      PUSH(stager->arena, possible, all.items[t]);
  }
  return possible;
}

// No other piece lies where the lifted one does.
static Term *what_it_rules_out(const Grounder *grounder, const Transfer *transfer) {
  const Layout *layout = grounder->layout;
  const Spot *piece = transfer->from;
  if (!piece || grounder->stager->exclusions[piece->id])
    return piece ? grounder->stager->exclusions[piece->id] : grounder->terms->one;
  TermList facts = {0};
  for (int i = 0; i < piece->cell_count; i++) {
    int slot = layout->cell_slots[piece->covered[i]];
    Spots others = layout->covering[piece->covered[i]];
    if (slot >= 0 && slot != piece->slot)
      PUSH(grounder->stager->arena, facts,
           term_is(grounder->terms, model_slot(grounder->stager->model, slot), 0));
    for (int j = 0; j < others.count; j++)
      if (others.items[j]->slot != piece->slot && others.items[j]->slot != slot)
        PUSH(grounder->stager->arena, facts, term_not(grounder->terms, others.items[j]->present));
  }
  return grounder->stager->exclusions[piece->id] = term_all(grounder->terms, facts);
}

static Change *change_of(const Grounder *grounder, Changes *changes, int key, Term *value) {
  stager_spend(grounder->stager, changes->count / 64);
  for (int i = changes->count - 1; i >= 0; i--)
    if (changes->items[i].key == key)
      return &changes->items[i];
  PUSH(grounder->stager->arena, *changes,
       (Change){key, grounder->terms->zero, grounder->terms->zero, value});
  return &changes->items[changes->count - 1];
}

// No piece is lifted twice, and each lands on cells that are free or have just been left.
static Term *transfers_fit(const Grounder *grounder) {
  Terms *terms = grounder->terms;
  Changes cells = {0};
  TermList needs = {0};
  for (int landing = 0; landing < 2; landing++)
    for (int t = 0; t < grounder->chosen.count && !grounder->stager->stuck; t++) {
      const Transfer *transfer = &grounder->chosen.items[t];
      const Spot *spot = landing ? transfer->to : transfer->from;
      for (int i = 0; spot && i < spot->cell_count; i++) {
        Change *cell = change_of(grounder, &cells, spot->covered[i], NULL);
        Term **done = landing ? &cell->landed : &cell->lifted, *allowed = term_not(terms, *done);
        if (landing)
          allowed = term_and(
              terms, allowed,
              term_implies(terms, stage_occupied(grounder->stager, cell->key), cell->lifted));
        PUSH(grounder->stager->arena, needs, term_implies(terms, transfer->when, allowed));
        *done = term_or(terms, *done, transfer->when);
      }
    }
  return term_all(terms, needs);
}

static void add_updates(const Grounder *grounder, Action *action) {
  const Model *model = grounder->stager->model;
  Terms *terms = grounder->terms;
  Changes slots = {0};
  for (int landing = 0; landing < 2; landing++)
    for (int t = 0; t < grounder->chosen.count && !grounder->stager->stuck; t++) {
      const Transfer *transfer = &grounder->chosen.items[t];
      const Spot *spot = landing ? transfer->to : transfer->from;
      bool has_own_slot = spot && grounder->layout->kind_slots[spot->kind->id] >= 0;
      if (!spot || (!landing && has_own_slot && transfer->to))
        continue;
      int64_t code = landing        ? spot->code
                     : has_own_slot ? grounder->layout->of_kind[spot->kind->id].count
                                    : 0;
      Change *slot = change_of(grounder, &slots, spot->slot, model_slot(model, spot->slot));
      slot->value =
          term_select(terms, transfer->when,
                      landing && transfer->copies ? model_slot(model, transfer->from->slot)
                                                  : term_const(terms, code),
                      slot->value);
    }
  for (int i = 0; i < slots.count; i++)
    PUSH(model->arena, action->updates, (Update){slots.items[i].key, slots.items[i].value});
}

static void finish(const Grounder *grounder, Term *guard, Term *known) {
  Stager *stager = grounder->stager;
  Action action = stage_begin_action(stager, grounder->draft);
  action.guard = term_and(grounder->terms, guard, transfers_fit(grounder));
  add_updates(grounder, &action);
  if (stager->stuck)
    return;
  Lifts lifts = {0};
  bool strays = false;
  int open = 0;
  for (int t = 0; t < grounder->chosen.count; t++) {
    const Transfer *transfer = &grounder->chosen.items[t];
    strays |= transfer->strays;
    open += !term_is_const(transfer->when);
    if (transfer->from)
      PUSH(stager->arena, lifts,
           (Lift){transfer->when, term_const(grounder->terms, transfer->from->anchor_cell + 1),
                  term_const(grounder->terms, transfer->to ? transfer->to->anchor_cell + 1 : 0),
                  transfer->to != NULL});
  }
  stager->most_open_effects = open > stager->most_open_effects ? open : stager->most_open_effects;
  stager->strays |= stage_finish_action(stager, grounder->draft, action, lifts, known) && strays;
}

// Returns the condition that one of the transfers happens where the effect does.
static Term *choose_all(Grounder *grounder, Term *active, Transfers transfers) {
  TermList cases = {0};
  for (int t = 0; t < transfers.count; t++) {
    Transfer transfer = transfers.items[t];
    PUSH(grounder->stager->arena, cases, transfer.when);
    transfer.when = term_is_true(active) && transfers.count == 1
                        ? active
                        : term_and(grounder->terms, active, transfer.when);
    PUSH(grounder->stager->arena, grounder->chosen, transfer);
  }
  return term_implies(grounder->terms, active, term_any(grounder->terms, cases));
}

static void ground_from(Grounder *grounder, int first, Term *guard, Term *known, int branches) {
  Terms *terms = grounder->terms;
  Rewrite given = {0};
  if (first < grounder->draft->effects.count)
    given = rewrite_assuming(terms, &guard, known);
  for (int e = first; e < grounder->draft->effects.count && !term_is_false(guard); e++) {
    const StagedEffect *effect = &grounder->draft->effects.items[e];
    Term *active = rewrite_term(&given, effect->guard);
    Transfers transfers =
        term_is_false(active) ? (Transfers){0} : possible_transfers(grounder, effect, &given);
    if (!stager_spend(grounder->stager, 1))
      return;
    bool needs_facts = transfers.count > 1 || (transfers.count == 1 && e == 0);
    if (!term_is_true(active) || !needs_facts || transfers.count > MOST_BRANCHES / branches) {
      guard = term_and(terms, guard, choose_all(grounder, active, transfers));
      continue;
    }
    for (int t = 0, chosen = grounder->chosen.count;
         t < transfers.count && !grounder->stager->stuck; t++) {
      grounder->chosen.count = chosen;
      Term *happens = choose_all(grounder, active, (Transfers){&transfers.items[t], 1, 0});
      Term *implied = term_and(terms, known, what_it_rules_out(grounder, &transfers.items[t]));
      if (transfers.count == 1 || !rewrite_refutes(terms, happens, implied, guard))
        ground_from(grounder, e + 1, term_and(terms, guard, happens), implied,
                    branches * transfers.count);
    }
    return;
  }
  if (!term_is_false(guard))
    finish(grounder, guard, known);
}

// A part of the shortest condition of an effect that is still open; NULL if all are settled.
static Term *open_condition(const Grounder *grounder, Rewrite *given) {
  TermList shortest = {0};
  for (int e = 0; e < grounder->draft->effects.count; e++) {
    Term *active = rewrite_term(given, grounder->draft->effects.items[e].guard);
    TermList parts = term_is_const(active) ? shortest : term_conjuncts(grounder->terms, active);
    shortest = !shortest.count || parts.count < shortest.count ? parts : shortest;
  }
  return shortest.count ? shortest.items[0] : NULL;
}

// Makes an action for each way in which the effects' conditions can come out.
static void settle_conditions(Grounder *grounder, Term *guard, Term *known, int depth) {
  enum { DEEPEST = 64 };
  Terms *terms = grounder->terms;
  Rewrite given = rewrite_assuming(terms, &guard, known);
  Term *open = open_condition(grounder, &given);
  if (depth == DEEPEST)
    stager_stuck(grounder->stager, "its effects have too many cases");
  if (term_is_false(guard) || !stager_spend(grounder->stager, 1))
    return;
  grounder->chosen.count = 0;
  if (!open)
    ground_from(grounder, 0, guard, known, 1);
  for (int holds = 0; open && holds < 2; holds++)
    settle_conditions(grounder, term_and(terms, guard, holds ? open : term_not(terms, open)), known,
                      depth + 1);
}

void stage_effects_on_cells(Stager *stager, const Draft *draft) {
  Grounder grounder = {
      .stager = stager, .terms = stager->terms, .layout = &stager->model->layout, .draft = draft};
  if (stager->known_spot)
    settle_conditions(&grounder, draft->action.guard,
                      what_it_rules_out(&grounder, &(Transfer){.from = stager->known_spot}), 0);
  else
    ground_from(&grounder, 0, draft->action.guard, stager->terms->one, 1);
}
