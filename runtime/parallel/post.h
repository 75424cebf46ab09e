// One worker's mail within a crew: what it has for each of the others, and for its checkpoint.
//
// Every worker must make the same calls that exchange anything, in the same order.
#ifndef PZ_POST_H
#define PZ_POST_H

#include "runtime/parallel/crew.h"

// Workers meet after sending about this many words, which keeps the parcels in the cache.
enum { WORDS_IN_A_ROUND = 1 << 16 };

typedef struct {
  Growable words;
  size_t count;
} Mailbag;

typedef struct {
  Crew *crew;
  Budget *budget;
  Mailbag *bags;    // by worker
  Parcel *out, *in; // likewise
  Growable stowed;  // of Parcel
  int stowed_count, unstowed_count;
} Post;

// Returns false if the budget is spent. It must be closed all the same.
bool post_open(Post *post, Crew *crew, Budget *budget);
void post_close(Post *post);

// Makes room for that many more words in every bag. Returns false if the budget is spent.
bool post_reserve(Post *post, size_t words);

// Where to write the next words for a worker. There must be room.
static inline uint64_t *post_take_room(Post *post, size_t worker, size_t words) {
  Mailbag *bag = &post->bags[worker];
  return (uint64_t *)bag->words.data + (bag->count += words) - words;
}

// Empties the bags, and fills `in` until the next exchange. Returns whether `flag` was true for any
// worker. If the budget is spent it returns false, and `in` is empty.
bool post_deliver(Post *post, bool flag);

// These two need empty bags. The first gives the parcel of the first worker whose is not empty, and
// makes `flag` true if it is for any.
Parcel post_poll(Post *post, Parcel offered, bool *flag);
uint64_t post_sum(Post *post, uint64_t number);

// A checkpoint's parcels are stowed one by one, and must stay as they are until it is saved.
void post_stow(Post *post, const void *words, size_t count);
void post_save(Post *post);

// The next parcel of the checkpoint that is being resumed; empty if there is none.
Parcel post_unstow(Post *post);

// Its words, or NULL with the budget stopped if they are not that many.
const uint64_t *post_unstow_exactly(Post *post, size_t count);

extern const char CHECKPOINT_MISFIT[];

#endif
