// Runs the instances of DATA on several threads, and prints what they write in order.
//
// The threads share the memory between them. An instance that runs out of its share is run again
// with all of it, while the others wait, so that no result depends on how many threads there are.
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "app/interrupt.h"
#include "app/jobs.h"
#include "app/out_of_memory.h"
#include "compiler/forms/bounds/shelf.h"

// How far the threads may run ahead of an instance that is slow.
enum { WINDOW = 1 << 14, STACK_BYTES = 64 << 20 };

typedef struct {
  char *printed, *said; // for standard output and standard error
  size_t printed_size, said_size;
  ExitStatus status;
  bool is_done;
} Output;

typedef struct {
  Worker *model;
  ChosenInstances instances;
  Shelf shelf;
  size_t share;
  pthread_rwlock_t memory; // shared by those that keep to their share
  pthread_mutex_t lock;    // for the rest
  pthread_cond_t has_room;
  int taken, printed;
  Output *outputs; // a ring
  Interner said;   // each thread has the same warnings to give
  ExitStatus status;
  double flushed;
} Pool;

static void output_free(Output *output) {
  free(output->printed);
  free(output->said);
  *output = (Output){0};
}

static bool is_news(Pool *pool, const char *said) {
  int known = pool->said.strings.count;
  return interner_add(&pool->said, said) == known;
}

// With the lock and standard output's held.
static void print_finished(Pool *pool) {
  const Run *run = pool->model->run;
  meter_hold(run->meter);
  for (Output *output; (output = &pool->outputs[pool->printed % WINDOW])->is_done;
       pool->printed++) {
    if (output->said_size && is_news(pool, output->said)) {
      fflush(run->out);
      fputs(output->said, run->diags->out);
    }
    if (output->printed)
      fwrite(output->printed, 1, output->printed_size, run->out);
    pool->status = exit_worse(pool->status, output->status);
    output_free(output);
  }
  if (budget_now() - pool->flushed > SECONDS_BETWEEN_FLUSHES) {
    fflush(run->out);
    pool->flushed = budget_now();
  }
  meter_release(run->meter);
  char detail[64];
  if (run->meter)
    snprintf(detail, sizeof detail, "%d of %d", pool->taken, pool->instances.count);
  meter_update(run->meter, &(Progress){"solving instances", detail, (uint64_t)pool->printed,
                                       (double)pool->printed / pool->instances.count});
  pthread_cond_broadcast(&pool->has_room);
}

static void tell_standby(const Pool *pool) {
  pool->model->run->standby->pool = (PoolState){pool->printed, pool->taken, pool->status};
}

// Hands in what the last instance wrote, if `done` is not -1, and takes the next; -1 if none is
// left.
static int exchange(Pool *pool, int done, Output output) {
  pthread_mutex_lock(&pool->lock);
  if (done >= 0) {
    pool->outputs[done % WINDOW] = output;
    flockfile(stdout);
    print_finished(pool);
    tell_standby(pool);
    funlockfile(stdout);
  }
  while (pool->taken - pool->printed >= WINDOW)
    pthread_cond_wait(&pool->has_room, &pool->lock);
  bool goes_on =
      pool->taken < pool->instances.count && !interrupt_came() && !ferror(pool->model->run->out);
  int next = goes_on ? pool->taken++ : -1;
  flockfile(stdout);
  tell_standby(pool);
  funlockfile(stdout);
  pthread_mutex_unlock(&pool->lock);
  return next;
}

static void attempt(Pool *pool, Worker *worker, Run *run, int index, bool alone, Output *output) {
  run->out = open_memstream(&output->printed, &output->printed_size);
  run->diags->out = open_memstream(&output->said, &output->said_size);
  run->memory = alone ? pool->model->run->memory : pool->share;
  worker->batch.remaining = pool->instances.count - 1 - index;
  worker->ran_out_of_memory = false;
  (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&pool->memory);
  output->status = run->out && run->diags->out
                       ? worker_run_instance(worker, pool->instances.items[index])
                       : EXIT_UNSETTLED;
  pthread_rwlock_unlock(&pool->memory);
  if (run->out)
    fclose(run->out);
  if (run->diags->out)
    fclose(run->diags->out);
  output->is_done = true;
}

static void work(void *context) {
  Pool *pool = context;
  Arena arena = {0};
  Run run = *pool->model->run;
  Diagnostics diags = *run.diags;
  diags.arena = run.arena = &arena;
  Strings shown = diags.shown.strings;
  diags.shown = (Interner){.arena = &arena};
  for (int i = 0; i < shown.count; i++)
    interner_add(&diags.shown, shown.items[i]);
  run.diags = &diags;
  run.meter = NULL;
  run.threads = 1;
  Worker worker = {&run,
                   pool->model->question,
                   pool->model->visit,
                   pool->model->context,
                   .batch = {.arena = &arena, .shelf = &pool->shelf},
                   .has_begun = true,
                   .is_pooled = true};
  Output output = {0};
  for (int index = -1; (index = exchange(pool, index, output)) >= 0;) {
    attempt(pool, &worker, &run, index, false, &output);
    if (worker.ran_out_of_memory && pool->share < pool->model->run->memory) {
      output_free(&output);
      attempt(pool, &worker, &run, index, true, &output);
    }
  }
  worker_free(&worker);
  arena_free(&arena);
}

static void *run_thread(void *pool) {
  if (!heap_guard(NULL, work, pool))
    memory_exhausted();
  return NULL;
}

// The one that waits for all the memory must not be passed over for ever.
static void start_locks(Pool *pool) {
  pthread_rwlockattr_t attributes;
  pthread_rwlockattr_init(&attributes);
  pthread_rwlockattr_setkind_np(&attributes, PTHREAD_RWLOCK_PREFER_WRITER_NONRECURSIVE_NP);
  pthread_rwlock_init(&pool->memory, &attributes);
  pthread_rwlockattr_destroy(&attributes);
  pthread_mutex_init(&pool->lock, NULL);
  pthread_cond_init(&pool->has_room, NULL);
}

// The calling thread works too, so the instances are run even if no other can be started.
ExitStatus parallel_run(Worker *model, ChosenInstances instances, int threads) {
  const Run *run = model->run;
  Pool pool = {.model = model,
               .instances = instances,
               .shelf = EMPTY_SHELF,
               .said.arena = run->arena,
               .share = run->memory / (size_t)threads,
               .outputs = NEW_ARRAY(run->arena, Output, WINDOW)};
  pthread_t *others = NEW_ARRAY(run->arena, pthread_t, threads);
  pthread_attr_t attributes;
  start_locks(&pool);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  meter_begin(run->meter);
  int started = 0;
  while (started < threads - 1 &&
         pthread_create(&others[started], &attributes, run_thread, &pool) == 0)
    started++;
  work(&pool);
  for (int i = 0; i < started; i++)
    pthread_join(others[i], NULL);
  meter_end(run->meter);
  pthread_attr_destroy(&attributes);
  pthread_cond_destroy(&pool.has_room);
  pthread_mutex_destroy(&pool.lock);
  pthread_rwlock_destroy(&pool.memory);
  return pool.printed < instances.count ? exit_worse(pool.status, EXIT_UNSETTLED) : pool.status;
}
