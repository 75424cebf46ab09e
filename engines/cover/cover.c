#include "engines/cover/cover.h"

#include <limits.h>
#include <string.h>

#include "engines/cover/planes.h"

enum { WORK_OF_A_PASS = 8, WORK_OF_A_PLANE = 1, FIRST_LEVELS = 8 };

static size_t state_bytes(const CoverTables *tables) {
  return sizeof(Plane) * (size_t)tables->planes;
}

static bool make_room(CoverSearch *cover, int levels) {
  Budget *budget = cover->traversal->budget;
  cover->levels = levels;
  return budget_grow(budget, &cover->frames, sizeof(CoverFrame) * (size_t)levels) &&
         budget_grow(budget, &cover->states, state_bytes(cover->tables) * (size_t)levels);
}

bool cover_open(CoverSearch *cover, const CoverTables *tables, Traversal *traversal) {
  *cover = (CoverSearch){.tables = tables, .traversal = traversal};
  if (!budget_grow(traversal->budget, &cover->chosen,
                   sizeof(int) * ((size_t)tables->most_chosen + 1)))
    return false;
  return make_room(cover, FIRST_LEVELS);
}

bool cover_learn(CoverSearch *cover) {
  return budget_grow(cover->traversal->budget, &cover->failures,
                     sizeof(uint32_t) * BLOCK_ITEMS * (size_t)cover->tables->blocks);
}

void cover_close(CoverSearch *cover) {
  budget_release(cover->traversal->budget, &cover->failures);
  budget_release(cover->traversal->budget, &cover->frames);
  budget_release(cover->traversal->budget, &cover->states);
  budget_release(cover->traversal->budget, &cover->chosen);
}

// Returns false if the option overfills a quota. The states may be the same.
INLINE bool choose(CoverSearch *cover, CoverFrame *frame, int input, const Plane *from, Plane *to) {
  const CoverTables *tables = cover->tables;
  int planes = tables->planes;
  const Plane *clear = tables->clears + (size_t)input * (size_t)planes;
#pragma GCC unroll 4
  for (int p = 0; p < planes; p++)
    to[p] = from[p] & ~clear[p];
  ((int *)cover->chosen.data)[frame->chosen++] = input;
  frame->load += tables->quotas.steps[input];
  return !quotas_are_broken(&tables->quotas, cover->traversal, frame->load);
}

// The first option of an item; 0 if it has none.
INLINE int first_option(const CoverTables *tables, const Lane *lanes, int block, int item) {
  for (int plane = tables->first_plane[block]; plane < tables->first_plane[block + 1]; plane++) {
    int lane = plane * BLOCK_ITEMS + item;
    if (lanes[lane])
      return tables->inputs[lane * LANE_BITS + __builtin_ctz(lanes[lane])];
  }
  return 0;
}

// The items of a block that have at most one option.
INLINE unsigned scarce_items(const CoverTables *tables, const Plane *state, int block) {
  const Plane *plane = state + tables->first_plane[block],
              *end = state + tables->first_plane[block + 1];
  Plane some = *plane, many = some & (some - 1);
  for (plane++; plane < end; plane++) {
    many |= *plane & ((*plane - 1) | -((some | -some) >> (LANE_BITS - 1)));
    some |= *plane;
  }
  return ((const Lane *)state)[block] & lanes_equal_to(&many, 0);
}

// Makes every forced move. Returns false if some item cannot be covered. The blocks are looked at
// a few at a time with no branch between them, which would be mispredicted.
INLINE bool propagate(CoverSearch *cover, CoverFrame *frame, Plane *state) {
  enum { TOGETHER = 4 };
  const CoverTables tables = *cover->tables; // a copy, which no store can be taken to change
  const Lane *lanes = (const Lane *)state;
  for (int first = 0, quiet = 0; quiet < tables.blocks;) {
    int count = tables.blocks - first < TOGETHER ? tables.blocks - first : TOGETHER;
    uint64_t scarce = 0;
    for (int i = 0; i < count; i++)
      scarce |= (uint64_t)scarce_items(&tables, state, first + i) << BLOCK_ITEMS * i;
    quiet = scarce ? 0 : quiet + count;
    for (; scarce; scarce &= scarce - 1) {
      int block = first + __builtin_ctzll(scarce) / BLOCK_ITEMS,
          item = __builtin_ctzll(scarce) % BLOCK_ITEMS;
      if (!(lanes[block] >> item & 1))
        continue;
      int input = first_option(&tables, lanes, block, item);
      if (!input && cover->failures.data)
        ((uint32_t *)cover->failures.data)[block * BLOCK_ITEMS + item]++;
      if (!input || !choose(cover, frame, input, state, state))
        return false;
    }
    first = first + count < tables.blocks ? first + count : 0;
  }
  return true;
}

// An item of the block with fewer than `*fewest` options, and the fewest there; else -1.
INLINE int best_in_block(const Plane *first, const Plane *end, unsigned open, int *fewest) {
  enum { FEW = 5 };
  Plane counts = {0};
  for (const Plane *plane = first; plane < end; plane++)
    add_bit_counts(&counts, plane);
  for (int count = 2; count <= FEW && count < *fewest; count++) {
    unsigned found = open & lanes_equal_to(&counts, (uint16_t)count);
    if (found) {
      *fewest = count;
      return __builtin_ctz(found);
    }
  }
  int best = -1;
  for (; open && *fewest > FEW + 1; open &= open - 1) {
    int item = __builtin_ctz(open), count = counts[item];
    best = count < *fewest ? item : best;
    *fewest = count < *fewest ? count : *fewest;
  }
  return best;
}

// Returns false if every item is covered.
INLINE bool branch(const CoverTables *tables, CoverFrame *frame, const Plane *state) {
  const Lane *lanes = (const Lane *)state;
  int fewest = INT_MAX;
  for (int block = 0; block < tables->blocks && fewest > 2; block++) {
    int first = tables->first_plane[block], end = tables->first_plane[block + 1];
    int item = lanes[block] ? best_in_block(state + first, state + end, lanes[block], &fewest) : -1;
    if (item >= 0) {
      frame->lane = first * BLOCK_ITEMS + item;
      frame->end = end * BLOCK_ITEMS;
    }
  }
  frame->left = fewest < INT_MAX ? lanes[frame->lane] : 0;
  frame->tried = 0;
  frame->options = fewest;
  return fewest < INT_MAX;
}

// Returns false if no item has just two options.
INLINE bool branch_by_failures(const CoverTables *tables, const uint32_t *failures,
                               CoverFrame *frame, const Plane *state) {
  const Lane *lanes = (const Lane *)state;
  int best = -1;
  for (int block = 0; block < tables->blocks; block++) {
    Plane counts = {0};
    for (int p = tables->first_plane[block]; p < tables->first_plane[block + 1]; p++)
      add_bit_counts(&counts, &state[p]);
    for (unsigned pairs = lanes[block] & lanes_equal_to(&counts, 2); pairs; pairs &= pairs - 1) {
      int item = block * BLOCK_ITEMS + __builtin_ctz(pairs);
      best = best < 0 || failures[item] > failures[best] ? item : best;
    }
  }
  if (best < 0)
    return false;
  frame->lane = tables->first_plane[best / BLOCK_ITEMS] * BLOCK_ITEMS + best % BLOCK_ITEMS;
  frame->end = tables->first_plane[best / BLOCK_ITEMS + 1] * BLOCK_ITEMS;
  frame->left = lanes[frame->lane];
  frame->tried = 0;
  frame->options = 2;
  return true;
}

static bool is_chosen(const CoverSearch *cover, const CoverFrame *frame, int input) {
  for (int i = 0; i < frame->chosen; i++)
    if (((const int *)cover->chosen.data)[i] == input)
      return true;
  return false;
}

void cover_start(CoverSearch *cover, const Lit *given, int count) {
  const CoverTables *tables = cover->tables;
  Plane *state = cover->states.data;
  Lane *lanes = cover->states.data;
  CoverFrame *frame = cover->frames.data;
  memcpy(state, tables->start, state_bytes(tables));
  for (int i = 0; i < count; i++)
    for (const int *bit = row_begin(tables->bits, lit_variable(given[i]));
         lit_is_negative(given[i]) && bit < row_end(tables->bits, lit_variable(given[i])); bit++)
      lanes[*bit / LANE_BITS] &= (Lane) ~(1U << *bit % LANE_BITS);
  *frame = (CoverFrame){.load = tables->quotas.start};
  bool fits = true;
  for (int i = 0; i < count && fits; i++) {
    int input = lit_variable(given[i]), bit = *row_begin(tables->bits, input);
    if (!lit_is_negative(given[i]))
      fits = lanes[bit / LANE_BITS] >> bit % LANE_BITS & 1
                 ? choose(cover, frame, input, state, state)
                 : is_chosen(cover, frame, input);
  }
  cover->depth = -1;
  cover->is_fresh = fits;
}

// Looks at the state one deeper than the search has come, and goes there if it has to branch.
INLINE Outcome visit(CoverSearch *cover, CoverFrame *frame, Plane *state) {
  const CoverTables *tables = cover->tables;
  Traversal *traversal = cover->traversal;
  int before = frame->chosen;
  bool is_alive = propagate(cover, frame, state);
  traversal->nodes++;
  traversal->work += (uint64_t)(3 + frame->chosen - before) *
                     (WORK_OF_A_PASS + WORK_OF_A_PLANE * (uint64_t)tables->planes);
  if (!is_alive)
    return OUTCOME_PAUSED;
  bool is_answer =
      !(cover->failures.data && branch_by_failures(tables, cover->failures.data, frame, state)) &&
      !branch(tables, frame, state);
  if (!traversal_enters(traversal, cover->depth + 1, is_answer))
    return OUTCOME_PAUSED;
  cover->depth += !is_answer;
  bool goes_on =
      is_answer ? !quotas_are_met(&tables->quotas, frame->load) ||
                      traversal->on_answer(traversal->context, cover->chosen.data, frame->chosen)
                : cover->depth + 1 < cover->levels || make_room(cover, 2 * cover->levels);
  return goes_on ? OUTCOME_PAUSED : OUTCOME_STOPPED;
}

INLINE Outcome run(CoverSearch *cover, uint64_t work) {
  const CoverTables *tables = cover->tables;
  uint64_t limit = cover->traversal->work + work;
  Outcome outcome = OUTCOME_PAUSED;
  while (outcome == OUTCOME_PAUSED && cover->traversal->work < limit) {
    CoverFrame *next = (CoverFrame *)cover->frames.data + cover->depth + 1;
    Plane *state =
        (Plane *)cover->states.data + (size_t)(cover->depth + 1) * (size_t)tables->planes;
    if (cover->depth >= 0) {
      CoverFrame *frame = next - 1;
      const Plane *parent = state - tables->planes;
      while (!frame->left && (frame->lane += BLOCK_ITEMS) < frame->end)
        frame->left = ((const Lane *)parent)[frame->lane];
      if (!frame->left) {
        cover->depth--;
        continue;
      }
      int input = tables->inputs[frame->lane * LANE_BITS + __builtin_ctz(frame->left)];
      frame->left &= frame->left - 1;
      frame->tried++;
      next->chosen = frame->chosen;
      next->load = frame->load;
      if (!choose(cover, next, input, parent, state))
        continue;
    } else if (!cover->is_fresh) {
      return OUTCOME_DONE;
    }
    cover->is_fresh = false;
    outcome = visit(cover, next, state);
  }
  return outcome;
}

WITH_WIDE_VECTORS static Outcome run_wide(CoverSearch *cover, uint64_t work) {
  return run(cover, work);
}

Outcome cover_run(CoverSearch *cover, uint64_t work) {
  return has_wide_vectors() ? run_wide(cover, work) : run(cover, work);
}

double cover_share(const CoverSearch *cover) {
  const CoverFrame *frames = cover->frames.data;
  double share = 0, scale = 1;
  for (int level = 0; level <= cover->depth && frames[level].tried; level++) {
    scale /= frames[level].options;
    share += scale * (frames[level].tried - 1);
  }
  return share;
}
