// Memory for pz's engines, from the C library alone.
#ifndef PZ_PARTS_MEMORY_H
#define PZ_PARTS_MEMORY_H

#include "standalone/parts/solver.h"

// The most bytes that a search may take.
#ifndef PZ_MEMORY
#define PZ_MEMORY 4e9
#endif

struct HeapBlock {
  HeapBlock *next, **link;
};

void *heap_try(Heap *heap, size_t bytes, bool is_zeroed) {
  HeapBlock *block = is_zeroed ? calloc(1, sizeof *block + bytes) : malloc(sizeof *block + bytes);
  if (!block)
    return NULL;
  *block = (HeapBlock){.next = heap ? heap->blocks : NULL, .link = heap ? &heap->blocks : NULL};
  if (block->next)
    block->next->link = &block->next;
  if (heap)
    heap->blocks = block;
  return block + 1;
}

void *heap_try_table(Heap *heap, size_t bytes) { return heap_try(heap, bytes, true); }

void heap_free(void *memory) {
  HeapBlock *block = memory ? (HeapBlock *)memory - 1 : NULL;
  if (block && block->link)
    *block->link = block->next;
  if (block && block->next)
    block->next->link = block->link;
  free(block);
}

void heap_close(Heap *heap) {
  for (HeapBlock *block; (block = heap->blocks); free(block))
    heap->blocks = block->next;
}

void heap_fail(Heap *heap) {
  if (!heap)
    abort();
  longjmp(*heap->catcher, 1);
}

// There is no limit on time.
double budget_now(void) { return 0; }

static inline void open_memory(Env *env) {
  Solver *solver = solver_of(env);
  solver->heap.catcher = &env->escape;
  solver->budget = (Budget){.heap = &solver->heap};
  solver->budget.max_bytes = PZ_MEMORY < (double)SIZE_MAX ? (size_t)PZ_MEMORY : SIZE_MAX;
  solver->arena = (Arena){.budget = &solver->budget};
  env->problem = "the memory has run out";
}

// An engine only returns when its budget is spent.
static inline void heed_budget(Env *env) {
  if (solver_of(env)->budget.stop)
    give_up(env, solver_of(env)->budget.stop_reason);
}

#endif
