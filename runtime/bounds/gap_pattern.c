// Patterns in which every move takes a neighbour into the one gap. The gap's free moves then make
// regions, which are flooded as bitboards, so the search takes a region where it would take a
// state.
#include <string.h>

#include "runtime/bounds/pattern.h"
#include "runtime/tables/state.h"

enum { GAP = 2, MOST_PLACES = 64, PLACE_BITS = 6, LOOKAHEAD = 24, POLL_EVERY = 1 << 16 };

// A state here is the table's index, shifted past the place of the gap.
typedef struct {
  Growable items; // of uint32_t
  size_t count;
} Frontier;

typedef struct {
  const Pattern *pattern;
  Budget *budget;
  uint8_t *table;
  uint32_t places, weights[MOST_TOKENS];
  uint64_t neighbours[MOST_PLACES];
  uint64_t *seen;     // by index, the places where the gap has been
  unsigned seen_bits; // for each index
  Frontier layer, next;
} Slider;

static bool is_slide(const Pattern *pattern, const PatternMove *move, uint64_t *neighbours) {
  const Touch *touches = pattern->touches + move->first_touch;
  if (move->touch_count != 2)
    return false;
  Touch gap = touches[touches[0].allowed != GAP], tile = touches[touches[0].allowed == GAP];
  neighbours[gap.place] |= (uint64_t)1 << gap.to;
  return gap.allowed == GAP && tile.allowed == (2U << pattern->token_count) - 1 - GAP &&
         gap.to == tile.place && tile.to == gap.place && move->cost == 1 &&
         move->payer == tile.place;
}

static bool find_neighbours(const Pattern *pattern, uint64_t *neighbours) {
  size_t places = pattern->place_count;
  bool suits = pattern->hides_first && places <= MOST_PLACES &&
               pattern->tokens[0].places == places &&
               pattern_table_bytes(pattern) <= UINT32_MAX >> PLACE_BITS;
  for (size_t m = 0; suits && m < pattern->move_count; m++)
    suits = is_slide(pattern, &pattern->moves[m], neighbours);
  for (size_t i = 0; suits && i < places * places; i++)
    suits =
        (neighbours[i / places] >> i % places & 1) == (neighbours[i % places] >> i / places & 1);
  return suits;
}

bool gap_pattern_suits(const Pattern *pattern) {
  uint64_t neighbours[MOST_PLACES] = {0};
  return find_neighbours(pattern, neighbours);
}

static bool make_room(Slider *slider, size_t more) {
  size_t bytes = (slider->next.count + more) * sizeof(uint32_t);
  return bytes <= slider->next.items.bytes ||
         budget_grow(slider->budget, &slider->next.items, bytes);
}

static void add_goals(Slider *slider, size_t token, uint32_t state, uint64_t taken) {
  const Pattern *pattern = slider->pattern;
  if (token == pattern->token_count && make_room(slider, 1))
    ((uint32_t *)slider->next.items.data)[slider->next.count++] = state;
  for (uint32_t i = 0; token < pattern->token_count && i < slider->places; i++)
    if (pattern->homes[token * slider->places + i] && !(taken >> i & 1))
      add_goals(slider, token + 1, state + i * slider->weights[token], taken | (uint64_t)1 << i);
}

static inline uint64_t flood_from(const Slider *slider, uint64_t wave, uint64_t open) {
  uint64_t region = 0;
  for (uint64_t next = 0; wave; wave = next & open & ~region) {
    region |= wave;
    for (; wave; wave &= wave - 1)
      next |= slider->neighbours[__builtin_ctzll(wave)];
  }
  return region;
}

// Returns the region of the gap.
static inline uint64_t expand(Slider *slider, uint32_t state) {
  size_t tokens = slider->pattern->token_count;
  uint32_t places[MOST_TOKENS], *out = (uint32_t *)slider->next.items.data + slider->next.count;
  uint32_t gap = state % MOST_PLACES;
  uint64_t taken = 0;
  for (size_t t = 1; t < tokens; t++)
    taken |= (uint64_t)1 << (places[t] = state / slider->weights[t] % slider->places);
  uint64_t region = flood_from(slider, (uint64_t)1 << gap, ~taken);
  for (size_t t = 1; t < tokens; t++)
    for (uint64_t to = slider->neighbours[places[t]] & region; to; to &= to - 1)
      *out++ = state - gap + places[t] +
               ((uint32_t)__builtin_ctzll(to) - places[t]) * slider->weights[t];
  slider->next.count = (size_t)(out - (uint32_t *)slider->next.items.data);
  return region;
}

static void take_layer(Slider *slider, uint8_t distance) {
  const uint32_t *states = slider->layer.items.data;
  size_t count = slider->layer.count, room = slider->pattern->move_count;
  for (size_t i = 0; i < count && !(i % POLL_EVERY == 0 && budget_spent(slider->budget)); i++) {
    size_t index = states[i] >> PLACE_BITS, bit = index * slider->seen_bits,
           ahead = states[i + LOOKAHEAD < count ? i + LOOKAHEAD : i] >> PLACE_BITS;
    __builtin_prefetch(slider->seen + ahead * slider->seen_bits / 64);
    uint64_t *word = slider->seen + bit / 64, before = *word >> bit % 64;
    if (before >> states[i] % MOST_PLACES & 1)
      continue;
    if (!make_room(slider, room))
      return;
    if (!(before << (64 - slider->seen_bits)))
      slider->table[index] = distance;
    *word |= expand(slider, states[i]) << bit % 64;
  }
}

bool gap_pattern_solve(const Pattern *pattern, Budget *budget, uint8_t *table) {
  Slider slider = {.pattern = pattern,
                   .budget = budget,
                   .table = table,
                   .places = (uint32_t)pattern->place_count,
                   .weights = {1, MOST_PLACES},
                   .seen_bits = 8};
  find_neighbours(pattern, slider.neighbours);
  for (size_t t = 2; t < pattern->token_count; t++)
    slider.weights[t] = slider.weights[t - 1] * slider.places;
  while (slider.seen_bits < slider.places)
    slider.seen_bits *= 2;
  size_t entries = pattern_table_bytes(pattern),
         bytes = (entries * slider.seen_bits / 64 + 1) * sizeof(uint64_t);
  memset(table, OUT_OF_REACH, entries);
  if ((slider.seen = budget_alloc(budget, bytes)))
    add_goals(&slider, 0, 0, 0);
  for (unsigned distance = 0; slider.next.count && !budget->stop; distance++) {
    Frontier emptied = {slider.layer.items, 0};
    slider.layer = slider.next;
    slider.next = emptied;
    take_layer(&slider, distance < FARTHEST ? (uint8_t)distance : FARTHEST);
  }
  budget_free(budget, slider.seen, bytes);
  budget_release(budget, &slider.layer.items);
  budget_release(budget, &slider.next.items);
  return !budget->stop;
}
