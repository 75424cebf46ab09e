// Dijkstra's algorithm from the goals, with a list of states for each distance.
#include "runtime/bounds/pattern.h"

#include <string.h>

enum { SETTLED = 1, QUEUED = 2, LOOKAHEAD = 16, OFFERS_AT_ONCE = 256, POLL_EVERY = 1 << 14 };

typedef struct {
  Growable items; // of uint32_t
  size_t count;
} Numbers;

typedef struct {
  const Pattern *pattern;
  Budget *budget;
  uint8_t *table;
  Growable marks;               // two bits a state
  Growable firsts, listed;      // the moves to try, by token and place
  uint32_t active[MOST_TOKENS]; // the tokens that have such moves
  size_t active_count;
  bool tries_all;                    // few moves are saved by those lists
  uint32_t weights[MOST_TOKENS + 1]; // in a state's number, by token + 1
  uint32_t least_cost;               // but for 0

  Numbers waiting[FARTHEST + 1], stack;
  uint32_t distance;
  uint32_t offers[OFFERS_AT_ONCE]; // states at the least cost from here
  size_t offer_count;

  // The state in hand.
  uint32_t places[MOST_TOKENS], rest;
  Growable holders; // by place: its token + 1
} Solver;

size_t pattern_states(const Pattern *pattern) {
  size_t states = 1;
  for (size_t t = 0; t < pattern->token_count; t++)
    states *= pattern->tokens[t].places;
  return states;
}

size_t pattern_table_bytes(const Pattern *pattern) {
  return pattern_states(pattern) / (pattern->hides_first ? pattern->tokens[0].places : 1);
}

static inline void push(Budget *budget, Numbers *numbers, uint32_t number) {
  size_t bytes = (numbers->count + 1) * sizeof number;
  if (bytes <= numbers->items.bytes || budget_grow(budget, &numbers->items, bytes))
    ((uint32_t *)numbers->items.data)[numbers->count++] = number;
}

static inline uint8_t *marks_of(const Solver *solver, uint32_t state) {
  return (uint8_t *)solver->marks.data + state / 4;
}

// Returns whether the state had none of the marks `unless`.
static inline bool mark(Solver *solver, uint32_t state, unsigned unless, unsigned bit) {
  uint8_t *marks = marks_of(solver, state);
  bool is_new = !(*marks >> 2 * (state % 4) & unless);
  *marks |= (uint8_t)(bit << 2 * (state % 4));
  return is_new;
}

// A move is tried for the first token that it moves, so never for one after a token that it must.
static bool is_listed(const Pattern *pattern, const PatternMove *move, uint32_t token,
                      const Touch *touch) {
  const Touch *touches = pattern->touches + move->first_touch;
  for (size_t i = 0; i < move->touch_count; i++)
    if (touches[i].to != touches[i].place && !(touches[i].allowed & NOBODY) &&
        touches[i].allowed < 2U << token)
      return false;
  return touch->to != touch->place && touch->allowed & 2U << token;
}

// The first pass counts, which leaves each list's end in `firsts`, and the second fills backwards.
static void list_moves(Solver *solver, bool fills) {
  const Pattern *pattern = solver->pattern;
  uint32_t *firsts = solver->firsts.data;
  for (uint32_t t = 0; t < pattern->token_count; t++)
    for (uint32_t m = 0; m < pattern->move_count; m++)
      for (size_t i = 0; i < pattern->moves[m].touch_count; i++) {
        const Touch *touch = &pattern->touches[pattern->moves[m].first_touch + i];
        uint32_t *first = &firsts[t * pattern->place_count + touch->place];
        if (!is_listed(pattern, &pattern->moves[m], t, touch))
          continue;
        if (fills)
          ((uint32_t *)solver->listed.data)[--*first] = m;
        else
          ++*first;
      }
  for (size_t i = 1; !fills && i <= pattern->token_count * pattern->place_count; i++)
    firsts[i] += firsts[i - 1];
}

static bool index_moves(Solver *solver) {
  const Pattern *pattern = solver->pattern;
  size_t lists = pattern->token_count * pattern->place_count, tried = 0;
  if (!budget_grow(solver->budget, &solver->firsts, (lists + 1) * sizeof(uint32_t)))
    return false;
  const uint32_t *firsts = solver->firsts.data;
  list_moves(solver, false);
  if (!budget_grow(solver->budget, &solver->listed, firsts[lists] * sizeof(uint32_t)))
    return false;
  list_moves(solver, true);
  for (uint32_t t = 0; t < pattern->token_count; t++) {
    size_t listed = firsts[(t + 1) * pattern->place_count] - firsts[t * pattern->place_count];
    tried += listed / pattern->tokens[t].places;
    if (listed)
      solver->active[solver->active_count++] = t;
  }
  solver->tries_all = tried > pattern->move_count;
  return true;
}

static Numbers *waiting_at(Solver *solver, uint32_t cost) {
  return &solver->waiting[cost < FARTHEST - solver->distance ? solver->distance + cost : FARTHEST];
}

// No later offer can beat one at the least cost, so such a state is queued only once.
static void take_offers(Solver *solver) {
  Numbers *next = waiting_at(solver, solver->least_cost);
  if (budget_grow(solver->budget, &next->items,
                  (next->count + solver->offer_count) * sizeof(uint32_t)))
    for (size_t i = 0; i < solver->offer_count; i++) {
      ((uint32_t *)next->items.data)[next->count] = solver->offers[i];
      next->count += mark(solver, solver->offers[i], SETTLED | QUEUED, QUEUED);
    }
  solver->offer_count = 0;
}

// `earlier` has the bits of the tokens before the one for which the move is tried.
static inline void try_move(Solver *solver, const PatternMove *move, uint32_t state,
                            uint32_t earlier) {
  const Touch *touch = solver->pattern->touches + move->first_touch;
  const uint8_t *holders = solver->holders.data;
  uint32_t moved = 0, allowed = 1;
  for (const Touch *end = touch + move->touch_count; touch < end; touch++) {
    unsigned holder = holders[touch->place];
    allowed &= touch->allowed >> holder;
    state += solver->weights[holder] * (uint32_t)(touch->to - touch->place);
    moved |= (uint32_t)(touch->to != touch->place) << holder;
  }
  if (!allowed || moved & earlier)
    return;
  uint32_t cost =
      move->payer == ANYONE || solver->pattern->payers >> holders[move->payer] & 1 ? move->cost : 0;
  if (cost == 0) {
    if (mark(solver, state, SETTLED, SETTLED))
      push(solver->budget, &solver->stack, state);
  } else if (cost == solver->least_cost) {
    __builtin_prefetch(marks_of(solver, state));
    solver->offers[solver->offer_count++] = state;
    if (solver->offer_count == OFFERS_AT_ONCE)
      take_offers(solver);
  } else {
    push(solver->budget, waiting_at(solver, cost), state);
  }
}

// Free moves often change only the first token, and then the others stay where they are.
static inline void take_in_hand(Solver *solver, uint32_t state) {
  const Pattern *pattern = solver->pattern;
  uint8_t *holders = solver->holders.data;
  uint32_t rest = state / pattern->tokens[0].places;
  size_t changed = rest == solver->rest ? 1 : pattern->token_count;
  solver->rest = rest;
  for (size_t t = 0; t < changed; t++)
    holders[solver->places[t]] = 0;
  for (size_t t = 0; t < changed; t++) {
    solver->places[t] = pattern->tokens[t].first_place + state % pattern->tokens[t].places;
    state /= pattern->tokens[t].places;
    holders[solver->places[t]] = (uint8_t)(t + 1);
  }
}

static inline void settle(Solver *solver, uint32_t state) {
  const Pattern *pattern = solver->pattern;
  take_in_hand(solver, state);
  uint8_t *entry = &solver->table[pattern->hides_first ? solver->rest : state];
  *entry = *entry < solver->distance ? *entry : (uint8_t)solver->distance;
  for (size_t m = 0; solver->tries_all && m < pattern->move_count; m++)
    try_move(solver, &pattern->moves[m], state, 0);
  for (size_t i = 0; !solver->tries_all && i < solver->active_count; i++) {
    uint32_t t = solver->active[i];
    const uint32_t *first =
        (const uint32_t *)solver->firsts.data + t * pattern->place_count + solver->places[t];
    for (uint32_t at = first[0], end = first[1]; at < end; at++)
      try_move(solver, &pattern->moves[((const uint32_t *)solver->listed.data)[at]], state,
               (2U << t) - 2);
  }
}

// The last list can grow while it is read.
static void settle_distance(Solver *solver) {
  Numbers *list = &solver->waiting[solver->distance];
  uint32_t hidden = solver->pattern->hides_first ? solver->pattern->tokens[0].places : 1;
  for (size_t i = 0, settled = 0; i < list->count && !solver->budget->stop_reason; i++) {
    const uint32_t *states = list->items.data;
    if (i + LOOKAHEAD < list->count) {
      __builtin_prefetch(marks_of(solver, states[i + LOOKAHEAD]));
      __builtin_prefetch(&solver->table[states[i + LOOKAHEAD] / hidden]);
    }
    if (mark(solver, states[i], SETTLED, SETTLED))
      push(solver->budget, &solver->stack, states[i]);
    while (solver->stack.count && !(++settled % POLL_EVERY == 0 && budget_spent(solver->budget)))
      settle(solver, ((const uint32_t *)solver->stack.items.data)[--solver->stack.count]);
    if (i + 1 == list->count)
      take_offers(solver);
  }
  budget_release(solver->budget, &list->items);
}

static void add_goals(Solver *solver, size_t token, uint32_t state) {
  const Pattern *pattern = solver->pattern;
  if (token == pattern->token_count) {
    push(solver->budget, &solver->waiting[0], state);
    return;
  }
  uint8_t *holders = (uint8_t *)solver->holders.data + pattern->tokens[token].first_place;
  const bool *homes =
      pattern->homes + token * pattern->place_count + pattern->tokens[token].first_place;
  for (uint32_t i = 0; i < pattern->tokens[token].places && !solver->budget->stop_reason; i++)
    if (homes[i] && !holders[i]) {
      holders[i] = 1;
      add_goals(solver, token + 1, state + i * solver->weights[token + 1]);
      holders[i] = 0;
    }
}

static void weigh(Solver *solver) {
  const Pattern *pattern = solver->pattern;
  for (uint32_t t = 0, weight = 1; t < pattern->token_count; weight *= pattern->tokens[t++].places)
    solver->weights[t + 1] = weight;
  solver->least_cost = FARTHEST;
  for (size_t m = 0; m < pattern->move_count; m++)
    if (pattern->moves[m].cost && pattern->moves[m].cost < solver->least_cost)
      solver->least_cost = pattern->moves[m].cost;
}

bool pattern_solve(const Pattern *pattern, Budget *budget, uint8_t *table) {
  Solver solver = {.pattern = pattern, .budget = budget, .table = table, .rest = UINT32_MAX};
  memset(table, OUT_OF_REACH, pattern_table_bytes(pattern));
  weigh(&solver);
  if (budget_grow(budget, &solver.marks, (pattern_states(pattern) + 3) / 4) &&
      budget_grow(budget, &solver.holders, pattern->place_count) && index_moves(&solver))
    add_goals(&solver, 0, 0);
  for (; solver.distance <= FARTHEST; solver.distance++)
    settle_distance(&solver);
  Growable *owned[] = {&solver.marks, &solver.firsts, &solver.listed, &solver.holders,
                       &solver.stack.items};
  for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
    budget_release(budget, owned[i]);
  return !budget->stop_reason;
}
