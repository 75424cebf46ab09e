#include "engines/transfer/guesses.h"

#include "runtime/tables/state.h"

enum { MOST_LINES = 256, MOST_NUMBERS = 64, WORK_OF_A_KEY = 100 };

typedef struct {
  Steps *steps;
  Arena *arena;
  int *images;
  GuessVisitor *visit;
  void *context;
} Guesser;

static uint64_t mixed(uint64_t a, uint64_t b) { return state_hash((uint64_t[]){a + 1, b + 1}, 2); }

static bool can_pair(const Guesser *guesser, int a, int b) {
  const int *ways = guesser->steps->diagrams.ways;
  return guesser->images[a] == a && guesser->images[b] == b && ways[a] == ways[b];
}

static void pair(Guesser *guesser, int a, int b) {
  guesser->images[a] = b;
  guesser->images[b] = a;
}

static void clear_images(Guesser *guesser) {
  for (int step = 0; step < guesser->steps->diagrams.steps; step++)
    guesser->images[step] = step;
}

// A slot of one line goes to the slot of the other that is in the same other lines. `hashes` adds
// up each slot's lines. Returns false if some slot has no such mate.
static bool pair_lines(Guesser *guesser, const uint64_t *hashes, int a, int b) {
  Rows lines = guesser->steps->survey->lines;
  const int *step_of = guesser->steps->step_of;
  uint64_t change = mixed((uint64_t)b, 0) - mixed((uint64_t)a, 0);
  for (const int *slot = row_begin(lines, a); slot < row_end(lines, a); slot++) {
    const int *mate = row_begin(lines, b), *end = row_end(lines, b);
    while (mate < end && *mate != *slot &&
           !(hashes[*mate] == hashes[*slot] + change &&
             can_pair(guesser, step_of[*slot], step_of[*mate])))
      mate++;
    guesser->steps->diagrams.work += (uint64_t)row_length(lines, b);
    if (mate == end && slot > row_begin(lines, a))
      clear_images(guesser);
    if (mate == end)
      return false;
    if (*mate != *slot)
      pair(guesser, step_of[*slot], step_of[*mate]);
  }
  return true;
}

// Each line is tried with the next that is like it, in the order in which they end.
static void guess_lines(Guesser *guesser) {
  const Steps *steps = guesser->steps;
  Rows lines = steps->survey->lines;
  uint64_t *hashes = NEW_ARRAY(guesser->arena, uint64_t, steps->survey->slots);
  RowBuilder ends = {.arena = guesser->arena};
  for (int line = 0; line < lines.count; line++) {
    int last = 0;
    for (const int *slot = row_begin(lines, line); slot < row_end(lines, line); slot++) {
      hashes[*slot] += mixed((uint64_t)line, 0);
      last = steps->step_of[*slot] > last ? steps->step_of[*slot] : last;
    }
    rows_add(&ends, last, line);
  }
  const int *order = rows_finish(guesser->arena, &ends, steps->diagrams.steps).items;
  for (int i = 0; i < lines.count; i++)
    for (int j = i + 1; j < lines.count; j++)
      if (row_length(lines, order[i]) == row_length(lines, order[j]) &&
          pair_lines(guesser, hashes, order[i], order[j])) {
        guesser->visit(guesser->context, guesser->images);
        clear_images(guesser);
        break;
      }
}

typedef struct {
  int64_t exchanged; // with the next number
  int64_t least, most;
} Numbers;

static uint64_t hash_number(Numbers *numbers, int64_t number) {
  numbers->least = number < numbers->least ? number : numbers->least;
  numbers->most = number > numbers->most ? number : numbers->most;
  uint64_t offset = (uint64_t)number - (uint64_t)numbers->exchanged;
  return numbers->exchanged == INT64_MAX || offset > 1 ? (uint64_t)number
                                                       : (uint64_t)numbers->exchanged + !offset;
}

// Of the key's image. The hash of a set does not depend on the order of its items.
static uint64_t hash_key(Numbers *numbers, Value key) {
  if (key.kind == VALUE_INT)
    return hash_number(numbers, key.number);
  if (key.kind == VALUE_POINT)
    return mixed(mixed(hash_number(numbers, key.x), 0), hash_number(numbers, key.y));
  uint64_t hash = 0;
  for (int64_t i = 0; (key.kind == VALUE_SET || key.kind == VALUE_LIST) && i < items_count(key);
       i++)
    hash += mixed(hash_key(numbers, items_get(key, i)), key.kind == VALUE_LIST ? (uint64_t)i : 0);
  return hash;
}

// A key that is one number can only stand for a set, by its bits.
static uint64_t hash_bits(Numbers *numbers, uint64_t bits) {
  uint64_t hash = 0;
  for (; bits; bits &= bits - 1)
    hash += mixed(hash_number(numbers, __builtin_ctzll(bits)), 0);
  return hash;
}

// Finds or adds the image of an unknown's key among those of its array, which begins at `first`.
static int number_of_key(Keys *keys, Numbers *numbers, Value key, int first, bool adds) {
  uint64_t hash =
      key.kind == VALUE_INT ? hash_bits(numbers, (uint64_t)key.number) : hash_key(numbers, key);
  Ints words = {(int[]){first, (int)(hash >> 33), (int)(hash & INT32_MAX)}, 3, 0};
  return adds ? keys_add(keys, words) : keys_find(keys, words);
}

static void guess_keys(Guesser *guesser) {
  const Model *model = guesser->steps->survey->problem->model;
  const Unknown *unknowns = model->puzzle->unknowns.items;
  int count = model->puzzle->unknowns.count, *firsts = NEW_ARRAY(guesser->arena, int, count),
      *step_of_key = NEW_ARRAY(guesser->arena, int, count);
  Keys keys = {.arena = guesser->arena};
  Numbers range = {INT64_MAX, INT64_MAX, INT64_MIN};
  for (int i = 0; i < count; i++) {
    firsts[i] = i && unknowns[i].symbol == unknowns[i - 1].symbol ? firsts[i - 1] : i;
    step_of_key[number_of_key(&keys, &range, unknowns[i].key, firsts[i], true)] =
        guesser->steps->step_of[model->unknown_slots[i]];
  }
  if ((uint64_t)range.most - (uint64_t)range.least >= MOST_NUMBERS)
    return;
  for (int64_t number = range.least; number < range.most; number++) {
    for (int i = 0; i < count; i++) {
      int step = guesser->steps->step_of[model->unknown_slots[i]],
          key = number_of_key(&keys, &(Numbers){.exchanged = number}, unknowns[i].key, firsts[i],
                              false);
      if (step >= 0 && key >= 0 && step_of_key[key] >= 0 &&
          can_pair(guesser, step, step_of_key[key]))
        pair(guesser, step, step_of_key[key]);
    }
    guesser->steps->diagrams.work += WORK_OF_A_KEY * (uint64_t)count;
    guesser->visit(guesser->context, guesser->images);
    clear_images(guesser);
  }
}

void guess_exchanges(Steps *steps, GuessVisitor *visit, void *context) {
  Arena *arena = steps->diagrams.arena;
  Guesser guesser = {steps, arena, NEW_ARRAY(arena, int, steps->diagrams.steps), visit, context};
  clear_images(&guesser);
  if (steps->survey->lines.count <= MOST_LINES)
    guess_lines(&guesser);
  guess_keys(&guesser);
}
