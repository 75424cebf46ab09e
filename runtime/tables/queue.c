#include "runtime/tables/queue.h"

#include <string.h>

int queue_compare_keys(const int64_t *a, const int64_t *b, size_t words) {
  for (size_t i = 0; i < words; i++)
    if (a[i] != b[i])
      return a[i] < b[i] ? -1 : 1;
  return 0;
}

static size_t entry_bytes(const Queue *queue) { return (queue->key_words + 1) * sizeof(int64_t); }

static int64_t *entry_at(const Queue *queue, const QueueLane *lane, size_t place) {
  return (int64_t *)lane->entries.data + place * (queue->key_words + 1);
}

static bool is_less(const Queue *queue, const int64_t *a, const int64_t *b) {
  return queue_compare_keys(a, b, queue->key_words) < 0;
}

static QueueLane *choose_lane(Queue *queue, const int64_t *key) {
  QueueLane *later = &queue->later;
  if (queue->taken.data && queue_compare_keys(key, queue->taken.data, queue->key_words) == 0)
    return &queue->now;
  return later->head == later->tail || !is_less(queue, key, entry_at(queue, later, later->tail - 1))
             ? later
             : &queue->heap;
}

bool queue_push(Queue *queue, const int64_t *key, StateId state) {
  QueueLane *lane = choose_lane(queue, key);
  if (lane->head > lane->tail - lane->head) {
    memmove(lane->entries.data, entry_at(queue, lane, lane->head),
            (lane->tail - lane->head) * entry_bytes(queue));
    lane->tail -= lane->head;
    lane->head = 0;
  }
  if (!budget_grow(queue->budget, &lane->entries, (lane->tail + 1) * entry_bytes(queue)))
    return false;
  size_t place = lane->tail++;
  for (; lane == &queue->heap && place > 0 &&
         is_less(queue, key, entry_at(queue, lane, (place - 1) / 2));
       place = (place - 1) / 2)
    memcpy(entry_at(queue, lane, place), entry_at(queue, lane, (place - 1) / 2),
           entry_bytes(queue));
  int64_t *entry = entry_at(queue, lane, place);
  for (size_t i = 0; i < queue->key_words; i++)
    entry[i] = key[i];
  entry[queue->key_words] = state;
  return true;
}

static void remove_heap_top(Queue *queue) {
  QueueLane *heap = &queue->heap;
  const int64_t *last = entry_at(queue, heap, --heap->tail);
  size_t place = 0;
  for (size_t child; (child = 2 * place + 1) < heap->tail; place = child) {
    child += child + 1 < heap->tail &&
             is_less(queue, entry_at(queue, heap, child + 1), entry_at(queue, heap, child));
    if (!is_less(queue, entry_at(queue, heap, child), last))
      break;
    memcpy(entry_at(queue, heap, place), entry_at(queue, heap, child), entry_bytes(queue));
  }
  memmove(entry_at(queue, heap, place), last, entry_bytes(queue));
}

StateId queue_pop(Queue *queue, const int64_t **key) {
  QueueLane *lanes[] = {&queue->later, &queue->now, &queue->heap}, *best = NULL;
  for (size_t i = 0; i < 3; i++)
    if (lanes[i]->head < lanes[i]->tail &&
        (!best || is_less(queue, entry_at(queue, lanes[i], lanes[i]->head),
                          entry_at(queue, best, best->head))))
      best = lanes[i];
  if (!best || !budget_grow(queue->budget, &queue->taken, entry_bytes(queue)))
    return NO_STATE;
  *key = memcpy(queue->taken.data, entry_at(queue, best, best->head), entry_bytes(queue));
  if (best == &queue->heap)
    remove_heap_top(queue);
  else
    best->head++;
  return (StateId)(*key)[queue->key_words];
}

void queue_free(Queue *queue) {
  budget_release(queue->budget, &queue->now.entries);
  budget_release(queue->budget, &queue->later.entries);
  budget_release(queue->budget, &queue->heap.entries);
  budget_release(queue->budget, &queue->taken);
}
