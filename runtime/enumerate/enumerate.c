#include "runtime/enumerate/enumerate.h"

#include <string.h>

// A slot's values go to the kernel this many at a time, so a domain may be of any size.
enum { BATCH = 64, BATCHES_BETWEEN_POLLS = 256 };

// The pending work at one level.
typedef struct {
  int64_t next;       // value
  size_t first, kept; // its survivors, in the shared stack
  size_t taken;       // how many of them have been tried
} Frame;

typedef struct {
  Enumeration *job;
  size_t words;
  Frame *frames;
  uint64_t *batch;
  Growable stack; // states; the first is all zeros
} Search;

static uint64_t *state_at(const Search *search, size_t place) {
  return (uint64_t *)search->stack.data + place * search->words;
}

// The state that the levels before `depth` have built.
static const uint64_t *parent_of(const Search *search, int depth) {
  return state_at(
      search, depth ? search->frames[depth - 1].first + search->frames[depth - 1].taken - 1 : 0);
}

static void enter(Search *search, int depth) {
  search->frames[depth] = (Frame){
      .first = depth ? search->frames[depth - 1].first + search->frames[depth - 1].kept : 1};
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
  while (frame->next < level->size && count < BATCH) {
    int64_t value = frame->next++;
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
        enter(search, ++depth);
      } else if (!job->on_answer(job->context, parent_of(search, depth + 1))) {
        return;
      }
    } else if (frame->next < job->levels[depth].size) {
      sift_batch(search, depth);
      if (++batches % BATCHES_BETWEEN_POLLS == 0)
        budget_spent(budget);
    } else {
      depth--;
    }
  }
}

void enumerate(Enumeration *enumeration) {
  Budget *budget = enumeration->machine->budget;
  size_t words = (size_t)enumeration->words;
  Growable frames = {0}, batch = {0};
  Search search = {.job = enumeration, .words = words};
  if (budget_grow(budget, &frames, sizeof(Frame) * (size_t)enumeration->level_count) &&
      budget_grow(budget, &batch, BATCH * (words + 1) * sizeof(uint64_t)) &&
      budget_grow(budget, &search.stack, words * sizeof(uint64_t))) {
    search.frames = frames.data;
    search.batch = batch.data;
    run(&search);
  }
  budget_release(budget, &frames);
  budget_release(budget, &batch);
  budget_release(budget, &search.stack);
}
