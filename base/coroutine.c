#include "base/coroutine.h"

#include <assert.h>
#include <stdint.h>
#include <sys/mman.h>
#include <ucontext.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

// As much as a program's first thread has. Only the pages that are used take memory.
enum { STACK_BYTES = 8 << 20, GUARD_BYTES = 64 << 10 };

// Where a stack goes on from. All but the registers are for the sanitizers.
typedef struct {
  ucontext_t registers;
  const void *bottom;
  size_t bytes;
  void *fiber;
} Stack;

struct Coroutine {
  Budget *budget;
  void (*body)(void *context);
  void *context;
  char *mapped;
  Stack own, resumer;
  jmp_buf *catcher; // of the heap, on the stack that is not running
  bool has_begun, has_returned, has_failed;
};

static void announce_switch(const Stack *to, void **saved) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_start_switch_fiber(saved, to->bottom, to->bytes);
#endif
#ifdef __SANITIZE_THREAD__
  __tsan_switch_to_fiber(to->fiber, 0);
#endif
  (void)to, (void)saved;
}

static void complete_switch(Stack *from, void *saved) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(saved, &from->bottom, &from->bytes);
#endif
  (void)from, (void)saved;
}

// Not swapcontext(), which AddressSanitizer intercepts with a warning.
static void switch_stacks(Stack *from, Stack *to, bool comes_back) {
  void *saved = NULL;
  volatile bool has_left = false;
  getcontext(&from->registers);
  if (!has_left) {
    has_left = true;
    announce_switch(to, comes_back ? &saved : NULL);
    setcontext(&to->registers);
  }
  complete_switch(to, saved);
}

// makecontext() passes only ints.
static void enter(unsigned high, unsigned low) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  Coroutine *coroutine = (Coroutine *)(uintptr_t)((uint64_t)high << 32 | low);
  complete_switch(&coroutine->resumer, NULL);
  coroutine->has_failed = !heap_guard(coroutine->budget->heap, coroutine->body, coroutine->context);
  coroutine->has_returned = true;
  switch_stacks(&coroutine->own, &coroutine->resumer, false);
}

static void prepare_stack(Coroutine *coroutine) {
  Stack *stack = &coroutine->own;
  uint64_t address = (uintptr_t)coroutine;
  getcontext(&stack->registers);
  stack->bottom = stack->registers.uc_stack.ss_sp = coroutine->mapped + GUARD_BYTES;
  stack->bytes = stack->registers.uc_stack.ss_size = STACK_BYTES;
  makecontext(&stack->registers, (void (*)(void))enter, 2, (unsigned)(address >> 32),
              (unsigned)address);
#ifdef __SANITIZE_THREAD__
  stack->fiber = __tsan_create_fiber(0);
#endif
}

static void release_stack(void *held) {
  const Coroutine *coroutine = held;
  if (!coroutine->mapped)
    return;
#ifdef __SANITIZE_THREAD__
  __tsan_destroy_fiber(coroutine->own.fiber);
#endif
  munmap(coroutine->mapped, GUARD_BYTES + STACK_BYTES);
}

Coroutine *coroutine_new(Budget *budget, void (*body)(void *context), void *context) {
  Coroutine *coroutine = heap_hold(budget->heap, sizeof *coroutine, release_stack);
  char *mapped = mmap(NULL, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (mapped == MAP_FAILED) {
    heap_free(coroutine);
    budget_stop(budget, STOP_MEMORY, NULL);
    return NULL;
  }
  mprotect(mapped, GUARD_BYTES, PROT_NONE);
  *coroutine = (Coroutine){.budget = budget, .body = body, .context = context, .mapped = mapped};
  prepare_stack(coroutine);
  return coroutine;
}

static void swap_catchers(Coroutine *coroutine) {
  Heap *heap = coroutine->budget->heap;
  if (!heap)
    return;
  jmp_buf *other = coroutine->catcher;
  coroutine->catcher = heap->catcher;
  heap->catcher = other;
}

// No jump may cross stacks, so a failure is caught at the foot of the body's, and raised again
// here.
bool coroutine_resume(Coroutine *coroutine) {
  assert(!coroutine->has_returned);
  coroutine->has_begun = true;
#ifdef __SANITIZE_THREAD__
  coroutine->resumer.fiber = __tsan_get_current_fiber();
#endif
  swap_catchers(coroutine);
  switch_stacks(&coroutine->resumer, &coroutine->own, true);
  swap_catchers(coroutine);
  if (coroutine->has_failed)
    heap_fail(coroutine->budget->heap);
  return coroutine->has_returned;
}

void coroutine_pause(Coroutine *coroutine) {
  switch_stacks(&coroutine->own, &coroutine->resumer, true);
}

void coroutine_free(Coroutine *coroutine) {
  if (!coroutine)
    return;
  Budget *budget = coroutine->budget;
  if (coroutine->has_begun && !coroutine->has_returned) {
    bool was_stopped = budget->stop;
    budget_stop(budget, STOP_NEEDLESS, "the search was no longer needed");
    while (!coroutine_resume(coroutine))
      ;
    if (!was_stopped)
      budget_clear_stop(budget);
  }
  heap_free(coroutine);
}
