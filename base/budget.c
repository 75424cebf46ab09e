#include "base/budget.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>

#include "base/free_memory.h"

// Tables this large are probed at random, where huge pages spare most TLB misses.
enum { HUGE_PAGE = 2 << 20 };

const char *stop_words(Stop stop) {
  return stop == STOP_TIME     ? "the time limit was reached"
         : stop == STOP_MEMORY ? "the memory limit was reached"
                               : "the run was interrupted";
}

double budget_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

Budget budget_start(double seconds, size_t max_bytes) {
  return (Budget){.deadline = seconds > 0 ? budget_now() + seconds : 0, .max_bytes = max_bytes};
}

Budget budget_share(const Budget *budget, int workers) {
  Budget share = *budget;
  size_t left = budget->max_bytes > budget->used_bytes ? budget->max_bytes - budget->used_bytes : 0;
  share.max_bytes = budget->max_bytes - left + left / (size_t)workers;
  return share;
}

size_t budget_default_bytes(void) { return free_memory_bytes("/proc") / 5 * 4; }

bool budget_spent(Budget *budget) {
  if (budget->interrupted && *budget->interrupted)
    budget_stop(budget, STOP_CANCELLED, NULL);
  if (budget->deadline > 0 && budget_now() > budget->deadline)
    budget_stop(budget, STOP_TIME, NULL);
  return budget->stop != STOP_NONE;
}

void budget_stop(Budget *budget, Stop stop, const char *reason) {
  if (budget->stop)
    return;
  budget->stop = stop;
  budget->stop_reason = reason ? reason : stop_words(stop);
  budget->stopped_in = budget->activity;
}

void budget_clear_stop(Budget *budget) {
  budget->stop = STOP_NONE;
  budget->stop_reason = NULL;
}

bool budget_recover_from_lack_of_memory(Budget *budget) {
  if (budget->stop != STOP_MEMORY)
    return false;
  budget_clear_stop(budget);
  return true;
}

bool budget_affords(const Budget *budget, size_t bytes) {
  return bytes <= budget->max_bytes && budget->used_bytes <= budget->max_bytes - bytes;
}

bool budget_charge(Budget *budget, size_t bytes) {
  bool affordable = budget_affords(budget, bytes);
  budget->used_bytes += bytes;
  if (!affordable)
    budget_stop(budget, STOP_MEMORY, NULL);
  return affordable;
}

void budget_refund(Budget *budget, size_t bytes) { budget->used_bytes -= bytes; }

static size_t whole_pages(size_t bytes) { return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE; }

// Only an aligned stretch can have huge pages, so more is mapped and the ends are cut off.
static void *obtain(size_t bytes) {
  if (bytes < HUGE_PAGE)
    return calloc(1, bytes ? bytes : 1);
  size_t size = whole_pages(bytes);
  char *mapped =
      mmap(NULL, size + HUGE_PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED)
    return NULL;
  size_t lead = whole_pages((uintptr_t)mapped) - (uintptr_t)mapped;
  if (lead)
    munmap(mapped, lead);
  munmap(mapped + lead + size, HUGE_PAGE - lead);
  madvise(mapped + lead, size, MADV_HUGEPAGE);
  return mapped + lead;
}

void *budget_alloc(Budget *budget, size_t bytes) {
  void *memory = budget_affords(budget, bytes) ? obtain(bytes) : NULL;
  if (memory)
    budget->used_bytes += bytes;
  else
    budget_stop(budget, STOP_MEMORY, NULL);
  return memory;
}

void budget_free(Budget *budget, void *memory, size_t bytes) {
  if (!memory)
    return;
  if (bytes < HUGE_PAGE)
    free(memory);
  else
    munmap(memory, whole_pages(bytes));
  budget_refund(budget, bytes);
}

bool budget_grow(Budget *budget, Growable *array, size_t bytes) {
  if (array->data && bytes <= array->bytes)
    return true;
  size_t size = array->bytes ? array->bytes : 256;
  while (size < bytes)
    size = size > SIZE_MAX / 2 ? SIZE_MAX : 2 * size;
  void *data = budget_alloc(budget, size);
  if (!data)
    return false;
  if (array->data)
    memcpy(data, array->data, array->bytes);
  budget_release(budget, array);
  *array = (Growable){data, size};
  return true;
}

void budget_release(Budget *budget, Growable *array) {
  budget_free(budget, array->data, array->bytes);
  *array = (Growable){0};
}
