#include "runtime/plays/census.h"

#include "runtime/plays/visited.h"
#include "runtime/tables/state_log.h"

// Workers meet after sending about this many words, which keeps the parcels in the cache.
enum { WORDS_IN_A_ROUND = 1 << 16, ADMITTED_AT_ONCE = 1024 };

enum { SAVED_COUNTS, SAVED_LAYER, SAVED_VISITED, SAVED = SAVED_VISITED + VISITED_PARCELS };

typedef struct {
  Space *space;
  const Quotient *quotient;
  Crew *crew;
  Visited visited;
  StateLog log;
  size_t next;   // the first state of the log that has not been expanded
  States counts; // by depth, as one word each
  States block;
  Growable outboxes, parcels; // by worker; the parcels that go out, then those that come in
} Census;

static States *outbox_for(const Census *census, int worker) {
  return (States *)census->outboxes.data + worker;
}

static void post(Census *census, uint64_t *states, size_t count) {
  Space *space = census->space;
  size_t words = space->words;
  if (census->quotient)
    quotient_reduce(census->quotient, states, count, words);
  const uint64_t *owners = visited_owners(&census->visited, states, count);
  for (int worker = 0; owners && worker < census->crew->size; worker++) {
    States *outbox = outbox_for(census, worker);
    if (!budget_grow(space->budget, &outbox->data,
                     (outbox->count + count) * words * sizeof *states))
      return;
  }
  for (size_t i = 0; owners && i < count; i++) {
    States *outbox = outbox_for(census, (int)owners[i]);
    state_copy(states_at(outbox, outbox->count++, words), states + i * words, words);
  }
}

static void admit(Census *census, Parcel parcel) {
  size_t words = census->space->words;
  States *block = &census->block;
  uint64_t *total = states_at(&census->counts, census->counts.count - 1, 1);
  for (size_t first = 0, count = parcel.count / words; first < count; first += ADMITTED_AT_ONCE) {
    block->count = 0;
    if (!states_add(census->space->budget, block, parcel.words + first * words,
                    count - first < ADMITTED_AT_ONCE ? count - first : ADMITTED_AT_ONCE, words))
      return;
    size_t fresh = visited_add(&census->visited, block->data.data, block->count);
    state_log_append(&census->log, block->data.data, fresh);
    *total += census->quotient ? 0 : fresh;
    for (size_t i = 0; census->quotient && i < fresh; i++)
      *total += quotient_orbit(census->quotient, states_at(block, i, words));
  }
}

// Returns whether `has_more` was true for any worker; false if the budget is spent.
static bool deliver(Census *census, bool has_more) {
  Crew *crew = census->crew;
  Parcel *out = census->parcels.data, *in = out + crew->size;
  for (int worker = 0; worker < crew->size; worker++) {
    States *outbox = outbox_for(census, worker);
    out[worker] = (Parcel){outbox->data.data, outbox->count * census->space->words};
    outbox->count = 0;
  }
  if (!crew->exchange(crew, out, in, &has_more))
    return false;
  for (int worker = 0; worker < crew->size; worker++)
    admit(census, in[worker]);
  return has_more;
}

// Leaves them in `block`.
static bool read_states(Census *census, size_t count) {
  if (!budget_grow(census->space->budget, &census->block.data,
                   count * census->space->words * sizeof(uint64_t)))
    return false;
  state_log_read(&census->log, census->next, count, census->block.data.data);
  return true;
}

static void expand_layer(Census *census) {
  Space *space = census->space;
  size_t end = census->log.count, block = space_block(space);
  do {
    for (size_t sent = 0;
         census->next < end && sent < WORDS_IN_A_ROUND && !budget_spent(space->budget);) {
      size_t count = end - census->next < block ? end - census->next : block,
             found = read_states(census, count)
                         ? space_expand(space, census->block.data.data, count)
                         : 0;
      post(census, space->successors.data.data, found);
      state_log_drop_before(&census->log, census->next += count);
      sent += (found + count) * space->words;
    }
  } while (deliver(census, census->next < end));
}

static void save(Census *census) {
  size_t count = census->log.count - census->next;
  uint64_t header[VISITED_HEADER_WORDS];
  Parcel parcels[SAVED] = {[SAVED_COUNTS] = {census->counts.data.data, census->counts.count}};
  if (read_states(census, count))
    parcels[SAVED_LAYER] = (Parcel){census->block.data.data, count * census->space->words};
  visited_save(&census->visited, header, parcels + SAVED_VISITED);
  census->crew->save(census->crew, parcels, SAVED);
  budget_release(census->space->budget, &census->block.data);
}

static bool begin_layer(Census *census) {
  return states_add(census->space->budget, &census->counts, &(uint64_t){0}, 1, 1);
}

static void begin(Census *census) {
  Space *space = census->space;
  const Parcel *saved = census->crew->resumed;
  if (census->crew->resumed_count == SAVED) {
    states_add(space->budget, &census->counts, saved[SAVED_COUNTS].words, saved[SAVED_COUNTS].count,
               1);
    state_log_append(&census->log, saved[SAVED_LAYER].words,
                     saved[SAVED_LAYER].count / space->words);
    visited_restore(&census->visited, saved + SAVED_VISITED);
    return;
  }
  begin_layer(census);
  if (census->crew->rank == 0 && states_add(space->budget, &census->block, space->starts.data.data,
                                            space->starts.count, space->words))
    post(census, census->block.data.data, census->block.count);
  deliver(census, false);
}

static void count_layers(Census *census, CountVisitor *visit, void *context) {
  begin(census);
  for (size_t reported = 0; deliver(census, census->next < census->log.count);) {
    for (; reported < census->counts.count; reported++)
      visit(context, reported, *states_at(&census->counts, reported, 1));
    if (census->crew->is_save_due(census->crew))
      save(census);
    begin_layer(census);
    expand_layer(census);
  }
}

void census_take(Space *space, const Quotient *quotient, Crew *crew, CountVisitor *visit,
                 void *context) {
  Budget *budget = space->budget;
  Census census = {.space = space,
                   .quotient = quotient,
                   .crew = crew,
                   .visited = visited_new(space),
                   .log = state_log_new(budget, space->words, space->bits)};
  census.visited.parts = (uint32_t)crew->size;
  if (budget_grow(budget, &census.outboxes, (size_t)crew->size * sizeof(States)) &&
      budget_grow(budget, &census.parcels, 2 * (size_t)crew->size * sizeof(Parcel)))
    count_layers(&census, visit, context);
  for (int worker = 0; census.outboxes.data && worker < crew->size; worker++)
    budget_release(budget, &outbox_for(&census, worker)->data);
  Growable *owned[] = {&census.outboxes, &census.parcels, &census.counts.data, &census.block.data};
  for (size_t i = 0; i < sizeof owned / sizeof *owned; i++)
    budget_release(budget, owned[i]);
  visited_free(&census.visited);
  state_log_free(&census.log);
}
