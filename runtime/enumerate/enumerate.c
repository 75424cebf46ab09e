#include "runtime/enumerate/enumerate.h"

#include <string.h>

#include "runtime/core/words.h"

// A slot's values go to the kernel this many at a time, so a domain may be of any size.
enum { BATCH = 64, BATCHES_BETWEEN_POLLS = 256 };

// The pending work at one level.
typedef struct {
  int64_t next, end;  // among the level's options
  size_t first, kept; // its survivors, in the shared stack
  size_t taken;       // how many of them have been tried
} Frame;

typedef struct {
  Enumeration *job;
  size_t words;
  Frame *frames;
  bool *claimed;
  uint64_t *batch;
  Growable stack; // states; the first is all zeros
} Search;

static int64_t value_in(const uint64_t *state, const Level *level) {
  return (int64_t)(state[level->word] >> level->shift & low_bits(level->bits));
}

static uint64_t *state_at(const Search *search, size_t place) {
  return (uint64_t *)search->stack.data + place * search->words;
}

// The state that the levels before `depth` have built.
static const uint64_t *parent_of(const Search *search, int depth) {
  return state_at(
      search, depth ? search->frames[depth - 1].first + search->frames[depth - 1].taken - 1 : 0);
}

static void set_claim(Search *search, int depth, bool claimed) {
  const Level *level = &search->job->levels[depth];
  int claim = level->options.claims
                  ? level->options.claims[value_in(parent_of(search, depth + 1), level)]
                  : -1;
  if (claim >= 0)
    search->claimed[claim] = claimed;
}

static void enter(Search *search, int depth) {
  const Level *level = &search->job->levels[depth];
  Frame frame = {.end = level->size,
                 .first =
                     depth ? search->frames[depth - 1].first + search->frames[depth - 1].kept : 1};
  if (level->options.starts) {
    int64_t before = value_in(parent_of(search, depth), level - 1);
    frame.next = level->options.starts[before];
    frame.end = level->options.ends[before];
  }
  search->frames[depth] = frame;
}

static void sift_batch(Search *search, int depth) {
  const Level *level = &search->job->levels[depth];
  Frame *frame = &search->frames[depth];
  frame->kept = frame->taken = 0;
  if (!budget_grow(search->job->machine->budget, &search->stack,
                   (frame->first + BATCH) * search->words * sizeof(uint64_t)))
    return;
  const uint64_t *parent = parent_of(search, depth);
  size_t count = 0;
  while (frame->next < frame->end && count < BATCH) {
    int64_t value = level->options.values ? level->options.values[frame->next++] : frame->next++;
    if (level->options.claims && level->options.claims[value] >= 0 &&
        search->claimed[level->options.claims[value]])
      continue;
    uint64_t *record = search->batch + count++ * (search->words + 1);
    memcpy(record, parent, search->words * sizeof(uint64_t));
    record[level->word] |= (uint64_t)value << level->shift;
    record[search->words] = (uint64_t)depth;
  }
  frame->kept = machine_run(search->job->machine, FUNCTION_SIFT, search->batch, count,
                            state_at(search, frame->first));
  search->job->nodes += frame->kept;
}

static void run(Search *search) {
  Enumeration *job = search->job;
  Budget *budget = job->machine->budget;
  uint64_t batches = 0;
  enter(search, 0);
  for (int depth = 0; depth >= 0 && !budget->stop_reason;) {
    Frame *frame = &search->frames[depth];
    if (frame->taken < frame->kept) {
      frame->taken++;
      if (depth + 1 < job->level_count) {
        set_claim(search, depth, true);
        enter(search, ++depth);
      } else if (!job->on_answer(job->context, parent_of(search, depth + 1))) {
        return;
      }
    } else if (frame->next < frame->end) {
      sift_batch(search, depth);
      if (++batches % BATCHES_BETWEEN_POLLS == 0)
        budget_spent(budget);
    } else if (--depth >= 0) {
      set_claim(search, depth, false);
    }
  }
}

void enumerate(Enumeration *enumeration) {
  Budget *budget = enumeration->machine->budget;
  size_t words = (size_t)enumeration->words;
  Growable frames = {0}, claimed = {0}, batch = {0};
  Search search = {.job = enumeration, .words = words};
  if (budget_grow(budget, &frames, sizeof(Frame) * (size_t)enumeration->level_count) &&
      budget_grow(budget, &claimed, (size_t)enumeration->claim_count) &&
      budget_grow(budget, &batch, BATCH * (words + 1) * sizeof(uint64_t)) &&
      budget_grow(budget, &search.stack, words * sizeof(uint64_t))) {
    search.frames = frames.data;
    search.claimed = claimed.data;
    search.batch = batch.data;
    run(&search);
  }
  budget_release(budget, &frames);
  budget_release(budget, &claimed);
  budget_release(budget, &batch);
  budget_release(budget, &search.stack);
}
