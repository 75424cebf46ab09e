#include "runtime/parallel/exchange.h"

const char CHECKPOINT_MISFIT[] = "the search is not planned as it was when it was saved";

static size_t bytes_for(const Team *team) {
  return (size_t)team->size * (sizeof(Outbox) + 2 * sizeof(Slice));
}

bool exchange_open(Exchange *exchange, Team *team, Budget *budget) {
  *exchange =
      (Exchange){.team = team, .budget = budget, .outboxes = budget_alloc(budget, bytes_for(team))};
  if (!exchange->outboxes)
    return false;
  exchange->out = (Slice *)(exchange->outboxes + team->size);
  exchange->in = exchange->out + team->size;
  return true;
}

void exchange_close(Exchange *exchange) {
  if (!exchange->outboxes)
    return;
  for (int worker = 0; worker < exchange->team->size; worker++)
    budget_release(exchange->budget, &exchange->outboxes[worker].words);
  budget_release(exchange->budget, &exchange->kept);
  budget_free(exchange->budget, exchange->outboxes, bytes_for(exchange->team));
}

bool exchange_reserve(Exchange *exchange, size_t words) {
  for (Outbox *outbox = exchange->outboxes; outbox < exchange->outboxes + exchange->team->size;
       outbox++)
    if (!budget_grow(exchange->budget, &outbox->words, (outbox->count + words) * sizeof(uint64_t)))
      return false;
  return true;
}

static bool all_to_all(Exchange *exchange, bool flag) {
  if (exchange->team->all_to_all(exchange->team, exchange->out, exchange->in, &flag))
    return flag;
  for (int worker = 0; worker < exchange->team->size; worker++)
    exchange->in[worker] = (Slice){0};
  return false;
}

bool exchange_deliver(Exchange *exchange, bool flag) {
  for (int worker = 0; worker < exchange->team->size; worker++) {
    exchange->out[worker] =
        (Slice){exchange->outboxes[worker].words.data, exchange->outboxes[worker].count};
    exchange->outboxes[worker].count = 0;
  }
  return all_to_all(exchange, flag);
}

static bool tell_all(Exchange *exchange, Slice slice, bool flag) {
  for (int worker = 0; worker < exchange->team->size; worker++)
    exchange->out[worker] = slice;
  return all_to_all(exchange, flag);
}

Slice exchange_first(Exchange *exchange, Slice offered, bool *flag) {
  *flag = tell_all(exchange, offered, *flag);
  for (int worker = 0; worker < exchange->team->size; worker++)
    if (exchange->in[worker].count)
      return exchange->in[worker];
  return (Slice){0};
}

uint64_t exchange_sum(Exchange *exchange, uint64_t number) {
  uint64_t sum = 0;
  tell_all(exchange, (Slice){&number, 1}, false);
  for (int worker = 0; worker < exchange->team->size; worker++)
    sum += exchange->in[worker].count ? exchange->in[worker].words[0] : 0;
  return sum;
}

void exchange_keep(Exchange *exchange, const void *words, size_t count) {
  if (budget_grow(exchange->budget, &exchange->kept,
                  ((size_t)exchange->kept_count + 1) * sizeof(Slice)))
    ((Slice *)exchange->kept.data)[exchange->kept_count++] = (Slice){words, count};
}

void exchange_save(Exchange *exchange, uint64_t layers) {
  exchange->team->save(exchange->team, layers, exchange->kept.data, exchange->kept_count);
  exchange->kept_count = 0;
}

Slice part_take(SavedPart *part) {
  if (part->count == 0)
    return (Slice){0};
  part->count--;
  return *part->slices++;
}

const uint64_t *part_take_exactly(SavedPart *part, size_t count, Budget *budget) {
  Slice slice = part_take(part);
  if (slice.count == count)
    return slice.words;
  budget_stop(budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
  return NULL;
}
