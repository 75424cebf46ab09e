#include "engines/loops/enumerate.h"

enum { MOST_LOOKED_AT = 16 * ENUMERATION_BLOCK, WORK_OF_A_BLOCK = 30, WORK_OF_A_CALL = 1500 };
enum { WORK_BETWEEN_POLLS = 500000 };

// The stack holds records: a state and its tokens. The kernel gets each with two more words, the
// level and the allowance.
enum { MORE_FOR_THE_KERNEL = 2 };

// The pending work at one level: each value for each of some parents.
typedef struct {
  size_t first_parent, parents; // in the stack
  size_t parent;                // the next pair is this one of them and `value`
  int64_t value;
  double begun;              // the share of the pairs that came before the last block
  size_t first, kept, taken; // that block's survivors in the stack, and how many have been entered
} Frame;

static size_t record_words(const Enumeration *search) { return (size_t)search->words + 1; }

static uint64_t *record_at(const Enumeration *search, size_t place) {
  return (uint64_t *)search->stack.data + place * record_words(search);
}

static Frame *frame_at(const Enumeration *search, int depth) {
  return (Frame *)search->frames.data + depth;
}

bool enumeration_open(Enumeration *search) {
  Budget *budget = search->traversal->budget;
  size_t words = record_words(search);
  return budget_grow(budget, &search->frames, sizeof(Frame) * (size_t)search->level_count) &&
         budget_grow(budget, &search->block,
                     sizeof(uint64_t) * ENUMERATION_BLOCK * (words + MORE_FOR_THE_KERNEL)) &&
         budget_grow(budget, &search->stack, sizeof(uint64_t) * words);
}

void enumeration_close(Enumeration *search) {
  budget_release(search->traversal->budget, &search->frames);
  budget_release(search->traversal->budget, &search->block);
  budget_release(search->traversal->budget, &search->stack);
}

void level_tabulate_tokens(Arena *arena, Level *level) {
  if (!level->tokens || level->size > 64)
    return;
  uint64_t all = 0;
  for (int64_t value = 0; value < level->size; value++)
    all |= level->tokens[value] & ~BANNED_TOKEN;
  Clashes head = {0};
  for (; all; head.bytes++) {
    head.shifts[head.bytes] = __builtin_ctzll(all);
    all &= ~((uint64_t)UINT8_MAX << head.shifts[head.bytes]);
  }
  if (head.bytes >= level->size)
    return;
  Clashes *clashes = level->clashes =
      arena_alloc(arena, sizeof head + sizeof *head.values * (size_t)head.bytes);
  *clashes = head;
  for (int i = 0; i < head.bytes; i++)
    for (uint64_t byte = 0; byte <= UINT8_MAX; byte++)
      for (int64_t value = 0; value < level->size; value++)
        clashes->values[i][byte] |= (uint64_t)((level->tokens[value] >> head.shifts[i] & byte) != 0)
                                    << value;
}

static void find_open_values(const Level *level) {
  level->clashes->open = 0;
  for (int64_t value = 0; value < level->size; value++)
    level->clashes->open |= (uint64_t) !(level->tokens[value] & BANNED_TOKEN) << value;
}

void enumeration_start(Enumeration *search) {
  for (int i = 0; i < search->level_count; i++)
    if (search->levels[i].clashes)
      find_open_values(&search->levels[i]);
  record_at(search, 0)[search->words] = BANNED_TOKEN;
  search->depth = 0;
  *frame_at(search, 0) = (Frame){.parents = 1, .first = 1};
}

static double share_of_pairs(const Frame *frame, const Level *level) {
  double of_values = frame->value ? (double)frame->value / (double)level->size : 0;
  return ((double)frame->parent + of_values) / (double)frame->parents;
}

// A bit for each of up to 64 values. Which are allowed is too hard to foresee for a branch on each.
static inline uint64_t allowed_values(const Level *level, uint64_t used, int64_t from,
                                      int64_t end) {
  uint64_t allowed = 0;
  if (level->clashes) {
    allowed = level->clashes->open;
    for (int i = 0; i < level->clashes->bytes; i++)
      allowed &= ~level->clashes->values[i][used >> level->clashes->shifts[i] & UINT8_MAX];
  } else if (level->tokens)
    for (int64_t value = end; value-- > from;)
      allowed = 2 * allowed + !(level->tokens[value] & used);
  else
    for (int64_t value = end; value-- > from;)
      allowed = 2 * allowed + (((uint64_t)value & level->mask) == level->match);
  return allowed;
}

// Returns how many candidates there are. It is inlined so that states of one word get their own
// copy.
static inline __attribute__((always_inline)) size_t fill_block(Enumeration *search, Frame *frame,
                                                               size_t words) {
  const Level level = search->levels[search->depth];
  const uint64_t depth = (uint64_t)search->depth, allowance = search->allowance,
                 *parent = record_at(search, frame->first_parent + frame->parent),
                 *const last = record_at(search, frame->first_parent + frame->parents);
  uint64_t *child = search->block.data;
  int64_t from = frame->value, looked_at = 0;
  size_t count = 0;
  while (parent < last && count + 64 <= ENUMERATION_BLOCK && looked_at < MOST_LOOKED_AT) {
    int64_t end = level.size - from < 64 ? level.size : from + 64;
    for (uint64_t left = allowed_values(&level, parent[words], from, end); left; left &= left - 1) {
      int64_t value = from + __builtin_ctzll(left);
      for (size_t i = 0; i < words; i++)
        child[i] = parent[i];
      child[words == 1 ? 0 : level.word] |= (uint64_t)value << level.shift;
      child[words] = parent[words] | (level.tokens ? level.tokens[value] : 0);
      child[words + 1] = depth;
      child[words + 2] = allowance;
      child += words + 1 + MORE_FOR_THE_KERNEL;
      count++;
    }
    looked_at += end - from;
    from = end == level.size ? 0 : end;
    parent += from ? 0 : words + 1;
  }
  frame->parent = frame->parents - (size_t)(last - parent) / (words + 1);
  frame->value = from;
  search->traversal->work += WORK_OF_A_BLOCK + (uint64_t)looked_at + count * words;
  return count;
}

static void sift_block(Enumeration *search, Frame *frame) {
  const Level *level = &search->levels[search->depth];
  frame->begun = share_of_pairs(frame, level);
  frame->kept = frame->taken = 0;
  size_t count = search->words == 1 ? fill_block(search, frame, 1)
                                    : fill_block(search, frame, (size_t)search->words);
  if (!budget_grow(search->traversal->budget, &search->stack,
                   (frame->first + count) * record_words(search) * sizeof(uint64_t)))
    return;
  uint64_t calls = search->machine->calls;
  frame->kept = machine_run(search->machine, FUNCTION_ADMIT, search->block.data, count,
                            record_at(search, frame->first));
  search->traversal->nodes += frame->kept;
  search->traversal->work +=
      count * level->work + (search->machine->calls - calls) * WORK_OF_A_CALL;
}

// Returns false if the visitor has had enough.
static bool take_survivors(Enumeration *search, Frame *frame) {
  Traversal *traversal = search->traversal;
  int depth = search->depth + 1;
  bool are_answers = depth == search->level_count,
       goes_singly = (traversal->prefixes && depth <= traversal->prefix_depth) ||
                     (!search->mixes_parents && !are_answers);
  size_t first = frame->first + frame->taken, count = goes_singly ? 1 : frame->kept - frame->taken;
  frame->taken += count;
  if (!traversal_enters(traversal, depth, are_answers))
    return true;
  if (are_answers)
    return search->on_answers(search->context, record_at(search, first), count);
  search->depth++;
  frame[1] = (Frame){.first_parent = first, .parents = count, .first = frame->first + frame->kept};
  return true;
}

Outcome enumeration_run(Enumeration *search, uint64_t work) {
  Traversal *traversal = search->traversal;
  work = work < WORK_BETWEEN_POLLS ? work : WORK_BETWEEN_POLLS;
  for (uint64_t limit = traversal->work + work; search->depth >= 0 && traversal->work < limit;) {
    Frame *frame = frame_at(search, search->depth);
    bool goes_on = true;
    if (frame->taken < frame->kept)
      goes_on = take_survivors(search, frame);
    else if (frame->parent < frame->parents)
      sift_block(search, frame);
    else
      search->depth--;
    if (!goes_on || traversal->budget->stop)
      return OUTCOME_STOPPED;
  }
  return search->depth < 0                 ? OUTCOME_DONE
         : budget_spent(traversal->budget) ? OUTCOME_STOPPED
                                           : OUTCOME_PAUSED;
}

bool enumeration_still_admits(Enumeration *search, const uint64_t *state, int depth) {
  uint64_t *record = search->block.data;
  size_t words = record_words(search);
  for (size_t i = 0; i < words; i++)
    record[i] = state[i];
  record[words] = (uint64_t)depth;
  record[words + 1] = search->allowance;
  search->traversal->work += search->levels[depth].work;
  return machine_run(search->machine, FUNCTION_ADMIT, record, 1,
                     record + words + MORE_FOR_THE_KERNEL);
}

const uint64_t *enumeration_last_taken(const Enumeration *search) {
  const Frame *frame = frame_at(search, search->depth);
  return record_at(search, frame->first + frame->taken - 1);
}

double enumeration_share(const Enumeration *search) {
  double share = search->depth < 0, scale = 1;
  for (int depth = 0; depth <= search->depth; depth++) {
    const Frame *frame = frame_at(search, depth);
    double block = share_of_pairs(frame, &search->levels[depth]) - frame->begun;
    size_t under_way = depth < search->depth ? frame[1].parents : 0;
    double each = frame->kept ? block / (double)frame->kept : 0;
    share +=
        scale * (frame->begun + block - each * (double)(frame->kept - frame->taken + under_way));
    scale *= each * (double)under_way;
  }
  return share;
}
