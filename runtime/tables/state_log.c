#include "runtime/tables/state_log.h"

#include <string.h>

#include "runtime/machine/words.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "a short state is the first bytes of its word");

// A short state is written and read as a whole word, so a chunk ends in one to spare.
enum { CHUNK_BYTES = 4 << 20, SPARE_BYTES = sizeof(uint64_t) };

StateLog state_log_new(Budget *budget, size_t words, size_t bits) {
  size_t bytes = words > 1 ? words * sizeof(uint64_t) : bits ? (bits + 7) / 8 : 1;
  size_t per_chunk = (CHUNK_BYTES - SPARE_BYTES) / bytes;
  return (StateLog){.budget = budget,
                    .words = words,
                    .state_bytes = bytes,
                    .chunk_states = per_chunk ? per_chunk : 1};
}

static Growable *chunk_at(const StateLog *log, size_t number) {
  return (Growable *)log->chunks.data + number;
}

static size_t run_length(const StateLog *log, size_t first, size_t count) {
  size_t room = log->chunk_states - first % log->chunk_states;
  return count < room ? count : room;
}

// Only the first chunk grows by degrees.
bool state_log_append(StateLog *log, const uint64_t *states, size_t count) {
  size_t bytes = log->state_bytes;
  while (count > 0) {
    size_t number = log->count / log->chunk_states, place = log->count % log->chunk_states,
           run = run_length(log, log->count, count);
    if (!budget_grow(log->budget, &log->chunks, (number + 1) * sizeof(Growable)) ||
        !budget_grow(log->budget, chunk_at(log, number),
                     (number ? log->chunk_states : place + run) * bytes + SPARE_BYTES))
      return false;
    char *to = (char *)chunk_at(log, number)->data + place * bytes;
    if (bytes >= sizeof *states)
      memcpy(to, states, run * bytes);
    for (size_t i = 0; bytes < sizeof *states && i < run; i++)
      memcpy(to + i * bytes, &states[i], sizeof *states);
    states += run * log->words;
    count -= run;
    log->count += run;
  }
  return true;
}

void state_log_read(const StateLog *log, size_t first, size_t count, uint64_t *states) {
  size_t bytes = log->state_bytes;
  uint64_t mask = low_bits(bytes < sizeof *states ? 8 * (int)bytes : 64);
  while (count > 0) {
    size_t run = run_length(log, first, count);
    const char *from = (const char *)chunk_at(log, first / log->chunk_states)->data +
                       first % log->chunk_states * bytes;
    if (bytes >= sizeof *states)
      memcpy(states, from, run * bytes);
    for (size_t i = 0; bytes < sizeof *states && i < run; i++) {
      uint64_t word;
      memcpy(&word, from + i * bytes, sizeof word);
      states[i] = word & mask;
    }
    states += run * log->words;
    count -= run;
    first += run;
  }
}

void state_log_drop_before(StateLog *log, size_t first) {
  for (; log->dropped_chunks < first / log->chunk_states; log->dropped_chunks++)
    budget_release(log->budget, chunk_at(log, log->dropped_chunks));
}

void state_log_free(StateLog *log) {
  for (size_t i = 0; i < log->chunks.bytes / sizeof(Growable); i++)
    budget_release(log->budget, chunk_at(log, i));
  budget_release(log->budget, &log->chunks);
}

static size_t chunk_count(const StateLog *log, size_t states) {
  return (states + log->chunk_states - 1) / log->chunk_states;
}

static size_t words_in_chunk(const StateLog *log, size_t states, size_t number) {
  size_t first = number * log->chunk_states;
  return (run_length(log, first, states - first) * log->state_bytes + 7) / sizeof(uint64_t);
}

void state_log_save(const StateLog *log, Exchange *exchange, uint64_t *header) {
  header[0] = log->count;
  header[1] = log->dropped_chunks;
  exchange_keep(exchange, header, LOG_HEADER_WORDS);
  for (size_t i = log->dropped_chunks; i < chunk_count(log, log->count); i++)
    exchange_keep(exchange, chunk_at(log, i)->data, words_in_chunk(log, log->count, i));
}

// A read may run a few bytes past a chunk, where the file has at least its checksum.
void state_log_view_saved(StateLog *log, SavedPart *part) {
  const uint64_t *header = part_take_exactly(part, LOG_HEADER_WORDS, log->budget);
  if (!header ||
      !budget_grow(log->budget, &log->chunks, chunk_count(log, header[0]) * sizeof(Growable)))
    return;
  for (size_t i = header[1]; i < chunk_count(log, header[0]); i++)
    chunk_at(log, i)->data =
        (void *)part_take_exactly(part, words_in_chunk(log, header[0], i), log->budget);
  log->count = header[0];
  log->dropped_chunks = header[1];
}
