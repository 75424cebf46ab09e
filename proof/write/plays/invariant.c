// Finds an invariant by Gaussian elimination on the checker's own cases.
#include "proof/plays/invariant.h"

#include <string.h>

#include "proof/write/plays/plays.h"

static const int PRIMES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53, 59, 61};

enum { ENTRIES_IN_A_STEP = 32, MORE_FOR_ELIMINATION = 10, MOST_ADDENDS = 1 << 23 };

typedef struct {
  Arena *arena;
  Box box;
  LIST(PlayCase) cases; // the starts first, and the goals last
  int64_t addends, work_left;
  int prime;
  LIST(FactSum) sums;
} Finder;

// A basis of the sums that are still candidates, by fact and then by sum.
typedef uint8_t *Basis;

static Addends copy_addends(Finder *finder, Addends addends) {
  finder->addends += addends.count + 2;
  addends.items = arena_copy(finder->arena, addends.items, BYTES_OF(addends.count, sizeof(Addend)));
  addends.capacity = addends.count;
  return addends;
}

static bool keep_case(void *context, const PlayCase *one) {
  Finder *finder = context;
  PlayCase copy = {one->kind, .base = copy_addends(finder, one->base)};
  for (int i = 0; i < one->spreads.count; i++)
    PUSH(finder->arena, copy.spreads, copy_addends(finder, one->spreads.items[i]));
  PUSH(finder->arena, finder->cases, copy);
  return finder->addends < MOST_ADDENDS;
}

// What each sum of the basis makes of `plus` less `minus`. Returns how many make more than 0, and
// lists them.
static int weigh_all(Finder *finder, const uint8_t *basis, Addends plus, Addends minus, int *totals,
                     int *altered) {
  int count = finder->box.slot_of.count, found = 0;
  memset(totals, 0, BYTES_OF(count, sizeof(int)));
  for (int i = 0; i < plus.count + minus.count; i++) {
    Addend addend = i < plus.count ? plus.items[i] : minus.items[i - plus.count];
    int times = i < plus.count ? addend.times : -addend.times;
    const uint8_t *weights = basis + BYTES_OF(addend.fact, count);
    for (int j = 0; j < count; j++)
      totals[j] += times * weights[j];
  }
  for (int j = 0; j < count; j++)
    if (totals[j] && (totals[j] = (totals[j] % finder->prime + finder->prime) % finder->prime))
      altered[found++] = j;
  finder->work_left -= (int64_t)(plus.count + minus.count + 2) * count / ENTRIES_IN_A_STEP;
  return found;
}

// One altered sum is given up, so that multiples of it can make the others keep still.
static void eliminate(Finder *finder, Basis basis, Addends plus, Addends minus, int *work) {
  int count = finder->box.slot_of.count, prime = finder->prime, *altered = work + count;
  int found = weigh_all(finder, basis, plus, minus, work, altered), inverse = 1;
  int pivot = found ? altered[found - 1] : 0;
  while (found && inverse * work[pivot] % prime != 1)
    inverse++;
  for (int fact = 0; found && fact < count; fact++) {
    uint8_t *weights = basis + BYTES_OF(fact, count);
    int factor = weights[pivot] ? prime - weights[pivot] * inverse % prime : 0;
    for (int i = 0; factor && i < found; i++)
      weights[altered[i]] = (uint8_t)((weights[altered[i]] + factor * work[altered[i]]) % prime);
    finder->work_left -= factor ? found / 4 + 1 : 0;
  }
}

static void level(Finder *finder, Basis basis, const PlayCase *one, int *work) {
  for (int i = 0; i < one->spreads.count && finder->work_left > 0; i++)
    eliminate(finder, basis, one->spreads.items[i], (Addends){0}, work);
}

static bool is_ruled_out(Finder *finder, const PlayCase *goal) {
  for (const FactSum *sum = finder->sums.items;
       sum && sum < finder->sums.items + finder->sums.count; sum++)
    if (invariant_weigh(sum->weights, goal->base, finder->prime) != sum->remainder &&
        invariant_is_level(sum->weights, goal, finder->prime))
      return true;
  return false;
}

// One fact of each slot holds, so the weight that most of them have can be left out.
static void shorten(const Finder *finder, int *weights) {
  for (int slot = 0; slot < finder->box.slots.count; slot++) {
    int *own = weights + finder->box.slots.items[slot].first, tally[UINT8_MAX + 1] = {0}, usual = 0;
    for (int i = 0; i < finder->box.slots.items[slot].size; i++)
      usual = ++tally[own[i]] > tally[usual] ? own[i] : usual;
    for (int i = 0; i < finder->box.slots.items[slot].size; i++)
      own[i] = (own[i] + finder->prime - usual) % finder->prime;
  }
}

// Adds the shortest sum of the basis that tells the goal from the starts, if there is one.
static bool rule_out(Finder *finder, Basis basis, const PlayCase *goal, int *work) {
  int count = finder->box.slot_of.count, *altered = work + count, best = -1, fewest = count + 1;
  Addends start = finder->cases.items[0].base;
  level(finder, basis, goal, work);
  for (int i = weigh_all(finder, basis, goal->base, start, work, altered) - 1; i >= 0; i--) {
    int length = 0;
    for (int fact = 0; fact < count; fact++)
      length += basis[BYTES_OF(fact, count) + (size_t)altered[i]] != 0;
    best = length < fewest ? altered[i] : best;
    fewest = length < fewest ? length : fewest;
  }
  if (best < 0 || finder->work_left <= 0)
    return false;
  FactSum sum = {NEW_ARRAY(finder->arena, int, count), 0};
  for (int fact = 0; fact < count; fact++)
    sum.weights[fact] = basis[BYTES_OF(fact, count) + (size_t)best];
  shorten(finder, sum.weights);
  sum.remainder = invariant_weigh(sum.weights, start, finder->prime);
  PUSH(finder->arena, finder->sums, sum);
  return finder->sums.count <= INVARIANT_MOST_SUMS;
}

static bool solve_modulo(Finder *finder, int prime) {
  Budget *budget = finder->box.puzzle->budget;
  Arena arena = {.budget = budget};
  int count = finder->box.slot_of.count, *work = NEW_ARRAY(&arena, int, 2 * count);
  size_t bytes = BYTES_OF(count, count);
  Basis basis = arena_alloc(&arena, bytes), copy = arena_alloc(&arena, bytes);
  for (int fact = finder->box.ordered.count ? FACT_ODD_ORDER : 1; fact < count; fact++)
    basis[BYTES_OF(fact, count) + (size_t)fact] = 1;
  finder->prime = prime;
  finder->sums.count = 0;
  bool may = true;
  for (int i = 0; may && i < finder->cases.count; i++) {
    const PlayCase *one = &finder->cases.items[i];
    if (one->kind != CASE_GOAL) {
      level(finder, basis, one, work);
      eliminate(finder, basis, one->base,
                one->kind == CASE_START ? finder->cases.items[0].base : (Addends){0}, work);
    } else if (!is_ruled_out(finder, one)) {
      may = rule_out(finder, memcpy(copy, basis, bytes), one, work);
    }
    may = may && finder->work_left > 0 && !budget_spent(budget);
  }
  arena_free(&arena);
  return may;
}

static void write_invariant(const Finder *finder, Text *body) {
  const Box *box = &finder->box;
  BoxWords words = invariant_words(box);
  const char *const *facts = words.facts.strings.items;
  text_add(body, "invariant\nmodulus %d\n", finder->prime);
  for (int i = 0; i < box->ordered.count; i++)
    text_add(body, "%s %s%s", i ? "" : "order", words.slots.strings.items[box->ordered.items[i]],
             i + 1 < box->ordered.count ? "" : "\n");
  for (int i = 0; i < box->ties.count; i++)
    text_add(body, "tie %s %s\n", facts[box->ties.items[i].from], facts[box->ties.items[i].to]);
  text_add(body, "sums %d\n", finder->sums.count);
  for (int i = 0; i < finder->sums.count; i++) {
    const int *weights = finder->sums.items[i].weights;
    text_add(body, "sum %d", finder->sums.items[i].remainder);
    for (int fact = 0; fact < box->slot_of.count; fact++)
      if (weights[fact] > 1)
        text_add(body, " %d*%s", weights[fact], facts[fact]);
      else if (weights[fact])
        text_add(body, " %s", facts[fact]);
    text_add_string(body, "\n");
  }
}

// A variable that names a key of the array is taken to point at one value, as at a gap.
static void tie_pointers(Box *box, const Symbol *array) {
  const Puzzle *puzzle = box->puzzle;
  const Binding *binding = &puzzle->eval->bindings[array->id];
  for (int i = 0; !puzzle->start_varies && i < puzzle->unknowns.count; i++) {
    const Unknown *pointer = &puzzle->unknowns.items[i];
    if (value_defined(pointer->key) || pointer->symbol->kind != SYMBOL_VAR ||
        !box->slots.items[i].size || !value_equal(pointer->domain, binding->value))
      continue;
    Value gap = puzzle->sample
                    .values[binding->first + items_find(binding->value, puzzle->sample.values[i])];
    for (int key = 0; key < box->slots.items[i].size; key++)
      PUSH(box->arena, box->ties,
           (Tie){box->slots.items[i].first + key, box_fact(box, binding->first + key, gap)});
  }
}

// What may be ordered: nothing, the cells, or the array that begins at an unknown. That may have
// pointers, or else be joined by the other variables of its domain.
typedef struct {
  enum { ORDER_NONE, ORDER_CELLS, ORDER_ARRAY, ORDER_POINTED, ORDER_DOMAIN } kind;
  int unknown;
} Guess;

// Returns false if the guess does not apply.
static bool assume(Box *box, Guess guess) {
  const Puzzle *puzzle = box->puzzle;
  const Unknown *all = puzzle->unknowns.items;
  bool may = true, has_others = false;
  if (guess.kind == ORDER_NONE)
    return true;
  if (guess.kind == ORDER_CELLS) {
    for (int i = 0; puzzle->kinds.count && i < items_count(puzzle->board->cells); i++)
      box_order(box, puzzle->unknowns.count + i);
    return box->ordered.count > 1;
  }
  const Unknown *first = &all[guess.unknown];
  for (int i = 0; may && i < puzzle->unknowns.count; i++)
    if (all[i].symbol == first->symbol)
      may = box_order(box, i);
    else if (guess.kind == ORDER_DOMAIN && all[i].symbol->kind == SYMBOL_VAR &&
             value_equal(all[i].domain, first->domain))
      has_others |= box_order(box, i);
  if (may && guess.kind == ORDER_POINTED && value_defined(first->key))
    tie_pointers(box, first->symbol);
  return may && box->ordered.count > 1 &&
         (guess.kind == ORDER_ARRAY || has_others || box->ties.count);
}

static bool try_guess(Puzzle *puzzle, Guess guess, int64_t most_work, Text *body) {
  Arena arena = {.budget = puzzle->budget};
  EvalMark mark = eval_mark(puzzle->eval);
  int64_t work = MORE_FOR_ELIMINATION * most_work;
  Finder finder = {&arena, .work_left = work < INVARIANT_MOST_WORK ? work : INVARIANT_MOST_WORK};
  const char *problem;
  bool has_cases = box_begin(&finder.box, puzzle, &arena) && assume(&finder.box, guess) &&
                   cases_each(&finder.box, most_work, keep_case, &finder, &problem) &&
                   finder.cases.count && finder.cases.items[0].kind == CASE_START;
  int primes = !has_cases ? 0 : guess.kind == ORDER_NONE ? COUNT_OF(PRIMES) : 1;
  bool is_found = false;
  for (int i = 0; i < primes && !is_found && finder.work_left > 0; i++)
    is_found = solve_modulo(&finder, PRIMES[i]);
  if (is_found)
    write_invariant(&finder, body);
  eval_release(puzzle->eval, mark);
  arena_free(&arena);
  return is_found;
}

// An order that is wrong mostly fails at the start or the first move, so those are tried first.
bool plays_write_invariant(Puzzle *puzzle, int64_t most_work, Text *body) {
  const Unknown *all = puzzle->unknowns.items;
  for (int i = 0; i < puzzle->unknowns.count && !puzzle->budget->stop; i++) {
    bool is_first =
        all[i].symbol->kind == SYMBOL_VAR && (i == 0 || all[i - 1].symbol != all[i].symbol);
    for (Guess guess = {ORDER_ARRAY, i}; is_first && guess.kind <= ORDER_DOMAIN; guess.kind++)
      if (try_guess(puzzle, guess, most_work, body))
        return true;
  }
  return try_guess(puzzle, (Guess){ORDER_CELLS, 0}, most_work, body) ||
         try_guess(puzzle, (Guess){ORDER_NONE, 0}, most_work, body);
}
