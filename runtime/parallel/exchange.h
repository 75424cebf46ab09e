// What one worker of a team has for each of the others, and for its checkpoint.
//
// Every worker must make the same calls that exchange anything, in the same order.
#ifndef PZ_EXCHANGE_H
#define PZ_EXCHANGE_H

#include "runtime/parallel/team.h"

// Workers meet after sending about this many words, which keeps the slices in the cache.
enum { WORDS_IN_A_ROUND = 1 << 16 };

typedef struct {
  Growable words;
  size_t count;
} Outbox;

typedef struct {
  Team *team;
  Budget *budget;
  Outbox *outboxes; // by worker
  Slice *out, *in;  // likewise
  Growable kept;    // of Slice
  int kept_count;
} Exchange;

// Returns false if the budget is spent. It must be closed all the same.
bool exchange_open(Exchange *exchange, Team *team, Budget *budget);
void exchange_close(Exchange *exchange);

// Makes room for that many more words in every outbox. Returns false if the budget is spent.
bool exchange_reserve(Exchange *exchange, size_t words);

// Where to write the next words for a worker. There must be room.
static inline uint64_t *exchange_append(Exchange *exchange, size_t worker, size_t words) {
  Outbox *outbox = &exchange->outboxes[worker];
  return (uint64_t *)outbox->words.data + (outbox->count += words) - words;
}

// Empties the outboxes, and fills `in` until the next exchange. Returns whether `flag` was true for
// any worker. If the budget is spent it returns false, and `in` is empty.
bool exchange_deliver(Exchange *exchange, bool flag);

// These two need empty outboxes. The first gives the slice of the first worker whose is not empty,
// and makes `flag` true if it is for any.
Slice exchange_first(Exchange *exchange, Slice offered, bool *flag);
uint64_t exchange_sum(Exchange *exchange, uint64_t number);

// A checkpoint's slices are kept one by one, and must stay as they are until it is saved.
void exchange_keep(Exchange *exchange, const void *words, size_t count);
void exchange_save(Exchange *exchange, uint64_t layers);

#endif
