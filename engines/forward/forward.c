#include "engines/forward/forward.h"

#include <limits.h>
#include <string.h>

#include "base/bits.h"

enum { OPEN = -1, WORK_OF_A_NODE = 40, WORK_OF_A_TABLE = 6, WORK_OF_A_VALUE = 2 };

static size_t level_words(const ForwardTables *tables) {
  return (size_t)tables->count * (size_t)tables->words;
}

static uint64_t *set_at(const Forward *search, int depth, int unknown) {
  return search->sets + (size_t)depth * level_words(search->tables) +
         (size_t)unknown * (size_t)search->tables->words;
}

#define FOR_EACH_VALUE(value, set, words)                                                          \
  for (int word = 0, value; word < (words); word++)                                                \
    for (uint64_t bits = (set)[word]; bits && ((value) = 64 * word + __builtin_ctzll(bits), true); \
         bits &= bits - 1)

bool forward_open(Forward *search, const ForwardTables *tables, Traversal *traversal) {
  size_t count = (size_t)tables->count, tokens = (size_t)tables->tokens,
         words = (count + 1) * level_words(tables);
  *search = (Forward){.tables = tables, .traversal = traversal, .ceiling = INT64_MAX};
  if (!budget_grow(traversal->budget, &search->memory,
                   words * sizeof(uint64_t) + tokens * (sizeof(ClaimToken) + sizeof(bool)) +
                       count * (sizeof(int64_t) + sizeof(ForwardLevel) + sizeof(int) + 1)))
    return false;
  search->sets = search->memory.data;
  search->values = (int64_t *)(search->sets + words);
  search->levels = (ForwardLevel *)(search->values + count);
  search->chosen = (int *)(search->levels + count);
  search->trail = (ClaimToken *)(search->chosen + count);
  search->is_claimed = (bool *)(search->trail + tokens);
  search->has_shrunk = search->is_claimed + tokens;
  return true;
}

void forward_close(Forward *search) { budget_release(search->traversal->budget, &search->memory); }

// What the unknown's values claim by this table; NULL while that depends on an open unknown.
static const ClaimToken *claims_now(const Forward *search, int unknown, const ClaimTable *table) {
  int64_t other = table->other == unknown ? 0 : search->values[table->other];
  return other == OPEN ? NULL : table->rows + other * search->tables->unknowns[unknown].size;
}

// These functions, which narrow the sets at a depth, return false if one is left empty.
static bool keep_only(Forward *search, int depth, int unknown, const uint64_t *kept) {
  uint64_t *set = set_at(search, depth, unknown), left = 0, lost = 0;
  for (int w = 0; w < search->tables->words; w++) {
    lost |= set[w] & ~kept[w];
    left |= set[w] &= kept[w];
  }
  search->has_shrunk[unknown] |= lost != 0;
  return left;
}

static bool drop_claimed(Forward *search, int depth, int unknown) {
  const ForwardUnknown *own = &search->tables->unknowns[unknown];
  int words = search->tables->words;
  uint64_t kept[FORWARD_MOST_VALUES / 64], work = (uint64_t)own->claim_count;
  memcpy(kept, set_at(search, depth, unknown), sizeof(uint64_t) * (size_t)words);
  for (int i = 0; i < own->claim_count; i++) {
    const ClaimToken *row = claims_now(search, unknown, &own->claims[i]);
    for (int w = 0; row && w < words; w++) {
      uint64_t taken = 0;
      for (uint64_t bits = kept[w]; bits; bits &= bits - 1)
        taken |= bits & -bits & -(uint64_t)search->is_claimed[row[64 * w + __builtin_ctzll(bits)]];
      work += WORK_OF_A_TABLE + (uint64_t)__builtin_popcountll(kept[w]);
      kept[w] &= ~taken;
    }
  }
  search->traversal->work += work;
  return keep_only(search, depth, unknown, kept);
}

static bool follow_pairs(Forward *search, int depth, int unknown) {
  const ForwardUnknown *own = &search->tables->unknowns[unknown];
  const uint64_t *set = set_at(search, depth, unknown);
  int words = search->tables->words;
  for (const PairTable *pair = own->pairs; pair < own->pairs + own->pair_count; pair++) {
    search->traversal->work++;
    if (search->values[pair->other] != OPEN || (search->values[unknown] == OPEN && !pair->is_tight))
      continue;
    uint64_t allowed[FORWARD_MOST_VALUES / 64] = {0};
    FOR_EACH_VALUE (value, set, words) {
      for (int w = 0; w < words; w++)
        allowed[w] |= pair->allowed[value * words + w];
    }
    search->traversal->work += WORK_OF_A_TABLE + WORK_OF_A_VALUE * (uint64_t)bits_count(set, words);
    if (!keep_only(search, depth, pair->other, allowed))
      return false;
  }
  return true;
}

typedef struct {
  int64_t least, most;
} Extent;

static Extent extent_of(Forward *search, int depth, const ForwardAddend *addend) {
  const uint64_t *set = set_at(search, depth, addend->unknown);
  Extent extent = {INT64_MAX, INT64_MIN};
  FOR_EACH_VALUE (value, set, search->tables->words) {
    extent.least = addend->weights[value] < extent.least ? addend->weights[value] : extent.least;
    extent.most = addend->weights[value] > extent.most ? addend->weights[value] : extent.most;
  }
  search->traversal->work +=
      WORK_OF_A_TABLE + WORK_OF_A_VALUE * (uint64_t)bits_count(set, search->tables->words);
  return extent;
}

// `slack` is how far the sum may rise from its least, and fall from its most.
static bool trim_addend(Forward *search, int depth, const ForwardAddend *addend, Extent own,
                        Extent slack) {
  uint64_t kept[FORWARD_MOST_VALUES / 64] = {0};
  FOR_EACH_VALUE (value, set_at(search, depth, addend->unknown), search->tables->words) {
    bool fits = addend->weights[value] - own.least <= slack.least &&
                own.most - addend->weights[value] <= slack.most;
    kept[word] |= (uint64_t)fits << value % 64;
  }
  return keep_only(search, depth, addend->unknown, kept);
}

static bool bound_sum(Forward *search, int depth, const ForwardSum *sum, int64_t ceiling) {
  Extent parts[FORWARD_MOST_UNKNOWNS], total = {sum->constant, sum->constant};
  for (int i = 0; i < sum->count; i++) {
    parts[i] = extent_of(search, depth, &sum->addends[i]);
    total = (Extent){total.least + parts[i].least, total.most + parts[i].most};
  }
  Extent slack = {(sum->most < ceiling ? sum->most : ceiling) - total.least,
                  total.most - sum->least};
  int64_t tighter = slack.least < slack.most ? slack.least : slack.most;
  for (int i = 0; i < sum->count && tighter >= 0; i++)
    if (parts[i].most - parts[i].least > tighter &&
        !trim_addend(search, depth, &sum->addends[i], parts[i], slack))
      return false;
  return tighter >= 0;
}

// The sums are looked at once a node, since each is looked at again at the next.
static bool narrow(Forward *search, int depth) {
  const ForwardTables *tables = search->tables;
  for (int i = 0; i < tables->count; i++)
    if (search->values[i] == OPEN && !drop_claimed(search, depth, i))
      return false;
  for (int i = 0; i < tables->sum_count; i++)
    if (!bound_sum(search, depth, &tables->sums[i],
                   tables->has_aim && i == tables->sum_count - 1 ? search->ceiling : INT64_MAX))
      return false;
  for (bool goes_on = true; goes_on;) {
    goes_on = false;
    for (int i = 0; i < tables->count; i++)
      if (search->has_shrunk[i]) {
        search->has_shrunk[i] = false;
        goes_on = true;
        if (!follow_pairs(search, depth, i))
          return false;
      }
  }
  return true;
}

static bool claim_all(Forward *search, int unknown, int value) {
  const ForwardUnknown *own = &search->tables->unknowns[unknown];
  for (int i = 0; i < own->claim_count; i++) {
    const ClaimToken *row = claims_now(search, unknown, &own->claims[i]);
    ClaimToken token = row ? row[value] : 0;
    if (search->is_claimed[token])
      return false;
    search->is_claimed[token] = token;
    search->trail[search->claimed] = token;
    search->claimed += token != 0;
  }
  return true;
}

// Makes the sets one deeper.
static bool try_value(Forward *search, int unknown, int value) {
  const ForwardTables *tables = search->tables;
  int depth = search->depth + 1;
  search->traversal->nodes++;
  search->traversal->work +=
      WORK_OF_A_NODE + level_words(tables) + (uint64_t)tables->unknowns[unknown].claim_count;
  if (!claim_all(search, unknown, value))
    return false;
  uint64_t *set = set_at(search, depth, unknown);
  memcpy(set_at(search, depth, 0), set_at(search, depth - 1, 0),
         level_words(tables) * sizeof(uint64_t));
  memset(set, 0, sizeof(uint64_t) * (size_t)tables->words);
  memset(search->has_shrunk, false, (size_t)tables->count);
  set[value / 64] = (uint64_t)1 << value % 64;
  search->values[unknown] = value;
  return follow_pairs(search, depth, unknown) && narrow(search, depth);
}

// Goes a level down, to the open unknown with the fewest values.
static void descend(Forward *search) {
  ForwardLevel level = {.claimed = search->claimed, .ways = INT_MAX};
  search->depth++;
  for (int i = 0; i < search->tables->count && level.ways > 1; i++) {
    int ways = search->values[i] == OPEN
                   ? bits_count(set_at(search, search->depth, i), search->tables->words)
                   : INT_MAX;
    level.unknown = ways < level.ways ? i : level.unknown;
    level.ways = ways < level.ways ? ways : level.ways;
  }
  search->levels[search->depth] = level;
}

void forward_start(Forward *search, const Lit *given, int count) {
  const ForwardTables *tables = search->tables;
  memcpy(search->sets, tables->start, level_words(tables) * sizeof(uint64_t));
  memset(search->is_claimed, false, (size_t)tables->tokens);
  memset(search->has_shrunk, true, (size_t)tables->count);
  for (int i = 0; i < tables->count; i++)
    search->values[i] = OPEN;
  for (const Lit *lit = given; lit < given + count; lit++) {
    int unknown = tables->unknown_of[lit_variable(*lit)];
    const ForwardUnknown *own = &tables->unknowns[unknown];
    for (int value = 0; value < own->size; value++)
      if ((own->lits[value] == lit_of(lit_variable(*lit))) == lit_is_negative(*lit))
        bits_drop(set_at(search, 0, unknown), value);
  }
  search->claimed = 0;
  search->depth = -1;
  if (narrow(search, 0))
    descend(search);
}

// Returns false if the visitor has had enough.
static bool report(Forward *search) {
  const ForwardTables *tables = search->tables;
  for (int i = 0; i < tables->needed_count; i++)
    if (!search->is_claimed[tables->needed[i]])
      return true;
  int count = 0;
  for (int i = 0; i < tables->count; i++) {
    Lit lit = tables->unknowns[i].lits[search->values[i]];
    search->chosen[count] = lit_variable(lit);
    count += lit != LIT_TRUE && !lit_is_negative(lit);
  }
  return search->traversal->on_answer(search->traversal->context, search->chosen, count);
}

static int take_least(uint64_t *set) {
  int word = 0;
  while (!set[word])
    word++;
  int value = 64 * word + __builtin_ctzll(set[word]);
  bits_drop(set, value);
  return value;
}

Outcome forward_run(Forward *search, uint64_t work) {
  Traversal *traversal = search->traversal;
  for (uint64_t limit = traversal->work + work; search->depth >= 0 && traversal->work < limit;) {
    ForwardLevel *level = &search->levels[search->depth];
    while (search->claimed > level->claimed)
      search->is_claimed[search->trail[--search->claimed]] = false;
    search->values[level->unknown] = OPEN;
    if (level->tried == level->ways) {
      search->depth--;
      continue;
    }
    level->tried++;
    bool is_last = search->depth + 1 == search->tables->count;
    if (!try_value(search, level->unknown,
                   take_least(set_at(search, search->depth, level->unknown))) ||
        !traversal_enters(traversal, search->depth + 1, is_last))
      continue;
    if (!is_last)
      descend(search);
    else if (!report(search))
      return OUTCOME_STOPPED;
  }
  return search->depth < 0 ? OUTCOME_DONE : OUTCOME_PAUSED;
}

double forward_share(const Forward *search) {
  double share = 0, scale = 1;
  for (int depth = 0; depth <= search->depth; depth++) {
    scale /= search->levels[depth].ways;
    share += scale * (search->levels[depth].tried - (depth < search->depth));
  }
  return share;
}
