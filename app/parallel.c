// Runs the instances of DATA on several threads, and prints what they write in order.
//
// The threads share the memory between them. An instance that runs out of its share is run again
// with all of it, while the others wait, so that no result depends on how many threads there are.
#include <pthread.h>
#include <search.h>
#include <stdlib.h>

#include "app/interrupt.h"
#include "app/standby.h"

// How far the threads may run ahead of an instance that is slow.
enum { WINDOW = 1 << 14, STACK_BYTES = 64 << 20 };

typedef struct {
  char *printed, *said; // for standard output and standard error
  size_t printed_size, said_size;
  pz_status status;
  bool is_done;
} Output;

typedef struct {
  Session *model;
  int first, count; // of the instances
  size_t share;
  pthread_rwlock_t memory; // shared by those that keep to their share
  pthread_mutex_t lock;    // for the rest
  pthread_cond_t has_room;
  int taken, printed;
  Output *outputs; // a ring
  void *said;      // a tree of texts, since each thread has the same warnings to give
  pz_status status;
  double flushed;
} Pool;

typedef struct {
  Pool *pool;
  Session session;
  pthread_t thread;
} Worker;

static void output_free(Output *output) {
  free(output->printed);
  free(output->said);
  *output = (Output){0};
}

static int compare_texts(const void *a, const void *b) { return strcmp(a, b); }

static bool is_news(Pool *pool, const char *said) {
  if (tfind(said, &pool->said, compare_texts))
    return false;
  needed(tsearch(needed(strdup(said)), &pool->said, compare_texts));
  return true;
}

// With the lock and standard output's held.
static void print_finished(Pool *pool) {
  const Session *session = pool->model;
  meter_hold(session->meter);
  for (Output *output; (output = &pool->outputs[pool->printed % WINDOW])->is_done;
       pool->printed++) {
    if (output->said_size && is_news(pool, output->said)) {
      fflush(session->out);
      fputs(output->said, session->err);
    }
    if (output->printed)
      fwrite(output->printed, 1, output->printed_size, session->out);
    pool->status = worse(pool->status, output->status);
    output_free(output);
  }
  if (clock_seconds() - pool->flushed > SECONDS_BETWEEN_FLUSHES) {
    fflush(session->out);
    pool->flushed = clock_seconds();
  }
  meter_release(session->meter);
  char detail[64];
  if (session->meter)
    snprintf(detail, sizeof detail, "%d of %d", pool->taken, pool->count);
  meter_update(session->meter, &(pz_progress){"solving instances", detail, (uint64_t)pool->printed,
                                              (double)pool->printed / pool->count});
  pthread_cond_broadcast(&pool->has_room);
}

static void tell_standby(const Pool *pool) {
  pool->model->standby->pool = (PoolState){pool->printed, pool->taken, pool->status};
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
  bool goes_on = pool->taken < pool->count && !interrupt_came() && !ferror(pool->model->out);
  int next = goes_on ? pool->taken++ : -1;
  flockfile(stdout);
  tell_standby(pool);
  funlockfile(stdout);
  pthread_mutex_unlock(&pool->lock);
  return next;
}

static void attempt(Pool *pool, Session *session, int index, bool alone, Output *output) {
  session->out = open_memstream(&output->printed, &output->printed_size);
  session->err = open_memstream(&output->said, &output->said_size);
  session->limits.bytes = alone ? pool->model->limits.bytes : pool->share;
  pz_set_limits(session->context, &session->limits);
  session->ran_out_of_memory = false;
  (alone ? pthread_rwlock_wrlock : pthread_rwlock_rdlock)(&pool->memory);
  output->status = session->out && session->err ? jobs_visit_instance(session, pool->first + index)
                                                : PZ_UNSETTLED;
  pthread_rwlock_unlock(&pool->memory);
  if (session->out)
    fclose(session->out);
  if (session->err)
    fclose(session->err);
  output->is_done = true;
}

static void *work(void *context) {
  Pool *pool = ((Worker *)context)->pool;
  Session *session = &((Worker *)context)->session;
  Output output = {0};
  for (int index = -1; (index = exchange(pool, index, output)) >= 0;) {
    attempt(pool, session, index, false, &output);
    if (session->ran_out_of_memory && pool->share < pool->model->limits.bytes) {
      output_free(&output);
      attempt(pool, session, index, true, &output);
    }
  }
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
static pz_status run_workers(Pool *pool, Worker *workers, int count) {
  pthread_attr_t attributes;
  pool->outputs = needed(calloc(WINDOW, sizeof *pool->outputs));
  start_locks(pool);
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  meter_begin(pool->model->meter);
  int started = 1;
  while (started < count &&
         pthread_create(&workers[started].thread, &attributes, work, &workers[started]) == 0)
    started++;
  work(workers);
  for (int i = 1; i < started; i++)
    pthread_join(workers[i].thread, NULL);
  meter_end(pool->model->meter);
  pthread_attr_destroy(&attributes);
  pthread_cond_destroy(&pool->has_room);
  pthread_mutex_destroy(&pool->lock);
  pthread_rwlock_destroy(&pool->memory);
  tdestroy(pool->said, free);
  free(pool->outputs);
  return pool->printed < pool->count ? worse(pool->status, PZ_UNSETTLED) : pool->status;
}

// Sharing frees what the model has kept from job to job, so it comes before the standby is forked.
bool parallel_run(Session *model, int first, pz_status *status) {
  Pool pool = {.model = model, .first = first, .count = pz_instances(model->question) - first};
  int threads = model->limits.threads < pool.count ? model->limits.threads : pool.count;
  Worker *workers = needed(calloc((size_t)threads, sizeof *workers));
  pool.share = model->limits.bytes / (size_t)threads + 1;
  for (Worker *worker = workers; worker < workers + threads; worker++) {
    *worker = (Worker){&pool, .session = *model};
    worker->session.meter = NULL;
    worker->session.limits.threads = 1;
    worker->session.is_pooled = true;
    session_open(&worker->session);
    pz_share(model->question, worker->session.context, &worker->session.question);
  }
  bool is_own = standby_begin_pool(model);
  if (is_own)
    *status = worse(*status, run_workers(&pool, workers, threads));
  for (int i = 0; i < threads; i++)
    pz_close(workers[i].session.context);
  free(workers);
  return is_own;
}
