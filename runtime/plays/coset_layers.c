// Breadth-first search over cosets. A set of positions has a row of bits for each node, and a flag
// for whether the row may have any.
#include <string.h>

#include "runtime/plays/cosets.h"

enum { NODES_BETWEEN_POLLS = 1024, SETS = 3, LINE_WORDS = 8 };

typedef struct {
  uint64_t *bits;
  bool *is_used;
} Positions;

typedef struct {
  const Cosets *cosets;
  size_t row_words;
  Positions layer, next, seen; // a row of `seen` is flagged when it is full
} Explorer;

static size_t row_words_of(const Cosets *cosets) { return (cosets->arrangements + 63) / 64; }

static size_t set_words(const Cosets *cosets) {
  return cosets->nodes * row_words_of(cosets) + cosets->nodes / sizeof(uint64_t) + 1;
}

size_t cosets_bytes(const Cosets *cosets) { return SETS * set_words(cosets) * sizeof(uint64_t); }

static size_t list_bits(const uint64_t *row, size_t words, uint16_t *list) {
  size_t count = 0;
  for (size_t i = 0; i < words; i++)
    for (uint64_t bits = row[i]; bits; bits &= bits - 1)
      list[count++] = (uint16_t)(64 * i + (size_t)__builtin_ctzll(bits));
  return count;
}

static void set_images(uint64_t *restrict row, const uint16_t *action, const uint16_t *list,
                       size_t count) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++) {
    unsigned image = action[list[i]];
    row[image / 64] |= (uint64_t)1 << image % 64;
  }
}

static void expand_node(const Explorer *explorer, size_t node) {
  const Cosets *cosets = explorer->cosets;
  const uint32_t *firsts = cosets->firsts.data;
  const CosetEdge *first = (const CosetEdge *)cosets->edges.data + firsts[node],
                  *end = first + (firsts[node + 1] - firsts[node]);
  size_t words = explorer->row_words;
  uint64_t *row = explorer->layer.bits + node * words;
  for (const CosetEdge *edge = first; edge < end; edge++)
    for (size_t i = 0; i < words; i += LINE_WORDS)
      __builtin_prefetch(explorer->next.bits + edge->node * words + i, 1);
  uint16_t list[LARGEST_GROUP];
  size_t count = list_bits(row, words, list);
  for (const CosetEdge *edge = first; edge < end; edge++) {
    uint64_t *to = explorer->next.bits + edge->node * words;
    if (explorer->seen.is_used[edge->node])
      continue;
    explorer->next.is_used[edge->node] = true;
    for (size_t i = 0; edge->element == 0 && i < words; i++)
      to[i] |= row[i];
    if (edge->element != 0)
      set_images(to, (const uint16_t *)cosets->actions.data + edge->element * cosets->arrangements,
                 list, count);
  }
  memset(row, 0, words * sizeof *row);
  explorer->layer.is_used[node] = false;
}

// Leaves in the node's next row only what is new, and returns how much that is.
static size_t sift_node(const Explorer *explorer, size_t node) {
  size_t words = explorer->row_words, fresh = 0, known = 0;
  uint64_t *row = explorer->next.bits + node * words, *seen = explorer->seen.bits + node * words;
  for (size_t i = 0; i < words; i++) {
    row[i] &= ~seen[i];
    seen[i] |= row[i];
    fresh += (size_t)__builtin_popcountll(row[i]);
    known += (size_t)__builtin_popcountll(seen[i]);
  }
  explorer->next.is_used[node] = fresh > 0;
  explorer->seen.is_used[node] = known == explorer->cosets->arrangements;
  return fresh;
}

static size_t take_next_layer(Explorer *explorer) {
  size_t count = 0;
  for (size_t node = 0; node < explorer->cosets->nodes; node++)
    count += explorer->next.is_used[node] ? sift_node(explorer, node) : 0;
  Positions emptied = explorer->layer;
  explorer->layer = explorer->next;
  explorer->next = emptied;
  return count;
}

void cosets_explore(const Cosets *cosets,
                    void (*on_layer)(void *context, size_t depth, size_t count), void *context) {
  Budget *budget = cosets->space->budget;
  Explorer explorer = {.cosets = cosets, .row_words = row_words_of(cosets)};
  uint64_t *memory = budget_alloc(budget, cosets_bytes(cosets));
  if (!memory)
    return;
  Positions *sets[SETS] = {&explorer.layer, &explorer.next, &explorer.seen};
  for (size_t i = 0; i < SETS; i++) {
    sets[i]->bits = memory + i * set_words(cosets);
    sets[i]->is_used = (bool *)(sets[i]->bits + cosets->nodes * explorer.row_words);
  }
  explorer.next.bits[0] = explorer.next.is_used[0] = true;
  for (size_t depth = 0, count; !budget_spent(budget) && (count = take_next_layer(&explorer));
       depth++) {
    on_layer(context, depth, count);
    cosets->space->expanded += count;
    for (size_t node = 0;
         node < cosets->nodes && !(node % NODES_BETWEEN_POLLS == 0 && budget_spent(budget)); node++)
      if (explorer.layer.is_used[node])
        expand_node(&explorer, node);
  }
  budget_free(budget, memory, cosets_bytes(cosets));
}
