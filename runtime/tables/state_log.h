// States in the order in which they were appended: the layers of a breadth-first search.
//
// A state of one word takes only the bytes that it needs. The log is kept in
// chunks, so it never has to be copied, and old ones can be given back.
#ifndef PZ_STATE_LOG_H
#define PZ_STATE_LOG_H

#include "runtime/parallel/exchange.h"
#include "runtime/tables/state.h"

typedef struct {
  Budget *budget;
  size_t words, state_bytes, chunk_states;
  Growable chunks; // of Growable
  size_t count, dropped_chunks;
} StateLog;

StateLog state_log_new(Budget *budget, size_t words, size_t bits);

// Returns false if the budget is spent.
bool state_log_append(StateLog *log, const uint64_t *states, size_t count);
void state_log_read(const StateLog *log, size_t first, size_t count, uint64_t *states);

// Promises that nothing before `first` will be read again.
void state_log_drop_before(StateLog *log, size_t first);
void state_log_free(StateLog *log);

// For a checkpoint. The header must last until it is saved.
enum { LOG_HEADER_WORDS = 2 };
void state_log_save(const StateLog *log, Exchange *exchange, uint64_t *header);

// Makes a new log read the states where they lie. Only its `chunks` are to be released.
void state_log_view_saved(StateLog *log, SavedPart *part);

#endif
