#include "runtime/arrangements/cover.h"

#include <limits.h>
#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint16_t __attribute__((may_alias)) Lane;

enum { WORK_OF_A_PASS = 6, WORK_OF_A_PLANE = 1 };

// A bit for each lane of the two that is all ones. The others are zero.
static inline unsigned lanes_set(Lanes low, Lanes high) {
#ifdef __SSE2__
  return (unsigned)_mm_movemask_epi8(_mm_packs_epi16((__m128i)low, (__m128i)high));
#else
  unsigned set = 0;
  for (int i = 0; i < BLOCK_ITEMS / 2; i++)
    set |= (low[i] & 1U) << i | (high[i] & 1U) << (i + BLOCK_ITEMS / 2);
  return set;
#endif
}

static inline Lanes count_bits(Lanes x) {
  x -= x >> 1 & 0x5555;
  x = (x & 0x3333) + (x >> 2 & 0x3333);
  x = (x + (x >> 4)) & 0x0f0f;
  return (x + (x >> 8)) & 0x1f;
}

bool cover_open(CoverSearch *cover, const CoverTables *tables, Hunt *hunt) {
  size_t levels = (size_t)tables->most_chosen + 2;
  *cover = (CoverSearch){.tables = tables, .hunt = hunt};
  if (!budget_grow(hunt->budget, &cover->memory,
                   levels *
                       (sizeof(Plane) * (size_t)tables->planes + sizeof(CoverFrame) + sizeof(int))))
    return false;
  cover->states = cover->memory.data;
  cover->frames = (CoverFrame *)(cover->states + levels * (size_t)tables->planes);
  cover->chosen = (int *)(cover->frames + levels);
  return true;
}

void cover_close(CoverSearch *cover) { budget_release(cover->hunt->budget, &cover->memory); }

// Returns false if the option overfills a quota. The states may be the same.
static inline bool choose(CoverSearch *cover, CoverFrame *frame, int input, const Plane *from,
                          Plane *to) {
  const CoverTables *tables = cover->tables;
  int planes = tables->planes;
  const Plane *clear = tables->clears + (size_t)input * (size_t)planes;
  for (int p = 0; p < planes; p++)
    to[p] =
        (Plane){{from[p].halves[0] & ~clear[p].halves[0], from[p].halves[1] & ~clear[p].halves[1]}};
  cover->chosen[frame->chosen++] = input;
  cover->hunt->work += WORK_OF_A_PASS + WORK_OF_A_PLANE * (uint64_t)planes;
  frame->load += tables->quotas.steps[input];
  return !(frame->load & tables->quotas.guards);
}

// The items of a block that have at most one option.
static inline unsigned scarce_items(const Plane *first, const Plane *end) {
  Lanes some[] = {first->halves[0], first->halves[1]},
        many[] = {some[0] & (some[0] - 1), some[1] & (some[1] - 1)};
  for (const Plane *plane = first + 1; plane < end; plane++)
    for (int h = 0; h < 2; h++) {
      Lanes x = plane->halves[h];
      many[h] |= x & ((x - 1) | (Lanes)(some[h] != 0));
      some[h] |= x;
    }
  return lanes_set((Lanes)(many[0] == 0), (Lanes)(many[1] == 0));
}

// The first option of an item; 0 if it has none.
static inline int first_option(const CoverTables *tables, const Lane *lanes, int block, int item) {
  for (int plane = tables->first_plane[block]; plane < tables->first_plane[block + 1]; plane++) {
    int lane = plane * BLOCK_ITEMS + item;
    if (lanes[lane])
      return tables->inputs[lane * LANE_BITS + __builtin_ctz(lanes[lane])];
  }
  return 0;
}

// Makes every forced move. Returns false if some item cannot be covered.
static inline bool propagate(CoverSearch *cover, CoverFrame *frame, Plane *state) {
  const CoverTables *tables = cover->tables;
  const Lane *lanes = (const Lane *)state;
  for (int block = 0, quiet = 0; quiet < tables->blocks;) {
    unsigned scarce = lanes[block] & scarce_items(state + tables->first_plane[block],
                                                  state + tables->first_plane[block + 1]);
    quiet = scarce ? 0 : quiet + 1;
    for (; scarce; scarce &= lanes[block]) {
      int input = first_option(tables, lanes, block, __builtin_ctz(scarce));
      if (!input || !choose(cover, frame, input, state, state))
        return false;
    }
    block = block + 1 < tables->blocks ? block + 1 : 0;
  }
  return true;
}

// An item of the block with fewer than `*fewest` options, and the fewest there; else -1.
static inline int best_in_block(const Plane *first, const Plane *end, unsigned open, int *fewest) {
  enum { FEW = 5 };
  Lanes counts[2] = {0};
  for (const Plane *plane = first; plane < end; plane++)
    for (int h = 0; h < 2; h++)
      counts[h] += count_bits(plane->halves[h]);
  for (uint16_t count = 2; count <= FEW && count < *fewest; count++) {
    unsigned found = open & lanes_set((Lanes)(counts[0] == count), (Lanes)(counts[1] == count));
    if (found) {
      *fewest = count;
      return __builtin_ctz(found);
    }
  }
  int best = -1;
  for (; open && *fewest > FEW + 1; open &= open - 1) {
    int item = __builtin_ctz(open), count = counts[item / 8][item % 8];
    best = count < *fewest ? item : best;
    *fewest = count < *fewest ? count : *fewest;
  }
  return best;
}

// Returns false if every item is covered.
static inline bool branch(CoverSearch *cover, CoverFrame *frame, const Plane *state) {
  const CoverTables *tables = cover->tables;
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
  cover->hunt->work += 2 * (WORK_OF_A_PASS + WORK_OF_A_PLANE * (uint64_t)tables->planes);
  frame->left = fewest < INT_MAX ? lanes[frame->lane] : 0;
  frame->tried = 0;
  frame->options = fewest;
  return fewest < INT_MAX;
}

static bool is_chosen(const CoverSearch *cover, int input) {
  for (int i = 0; i < cover->frames[0].chosen; i++)
    if (cover->chosen[i] == input)
      return true;
  return false;
}

void cover_start(CoverSearch *cover, const Lit *given, int count) {
  const CoverTables *tables = cover->tables;
  Lane *lanes = (Lane *)cover->states;
  memcpy(cover->states, tables->start, sizeof(Plane) * (size_t)tables->planes);
  for (int i = 0; i < count; i++)
    for (const int *bit = row_begin(tables->bits, lit_variable(given[i]));
         lit_is_negative(given[i]) && bit < row_end(tables->bits, lit_variable(given[i])); bit++)
      lanes[*bit / LANE_BITS] &= (Lane) ~(1U << *bit % LANE_BITS);
  cover->frames[0] = (CoverFrame){.load = tables->quotas.start};
  bool fits = true;
  for (int i = 0; i < count && fits; i++) {
    int input = lit_variable(given[i]), bit = *row_begin(tables->bits, input);
    if (!lit_is_negative(given[i]))
      fits = lanes[bit / LANE_BITS] >> bit % LANE_BITS & 1
                 ? choose(cover, cover->frames, input, cover->states, cover->states)
                 : is_chosen(cover, input);
  }
  cover->depth = -1;
  cover->is_fresh = fits;
}

// Looks at the state one deeper than the search has come, and goes there if it has to branch.
static inline Outcome visit(CoverSearch *cover, CoverFrame *frame, Plane *state) {
  Hunt *hunt = cover->hunt;
  hunt->nodes++;
  if (!propagate(cover, frame, state))
    return HUNT_PAUSED;
  bool is_answer = !branch(cover, frame, state);
  if (!hunt_enters(hunt, cover->depth + 1, is_answer))
    return HUNT_PAUSED;
  cover->depth += !is_answer;
  return is_answer && quotas_are_met(&cover->tables->quotas, frame->load) &&
                 !hunt->on_answer(hunt->context, cover->chosen, frame->chosen)
             ? HUNT_STOPPED
             : HUNT_PAUSED;
}

Outcome cover_run(CoverSearch *cover, uint64_t work) {
  const CoverTables *tables = cover->tables;
  uint64_t limit = cover->hunt->work + work;
  Outcome outcome = HUNT_PAUSED;
  while (outcome == HUNT_PAUSED && cover->hunt->work < limit) {
    CoverFrame *next = cover->frames + cover->depth + 1;
    Plane *state = cover->states + (size_t)(cover->depth + 1) * (size_t)tables->planes;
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
      return HUNT_DONE;
    }
    cover->is_fresh = false;
    outcome = visit(cover, next, state);
  }
  return outcome;
}

double cover_share(const CoverSearch *cover) {
  double share = 0, scale = 1;
  for (int level = 0; level <= cover->depth && cover->frames[level].tried; level++) {
    scale /= cover->frames[level].options;
    share += scale * (cover->frames[level].tried - 1);
  }
  return share;
}
