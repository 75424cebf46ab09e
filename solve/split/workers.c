#include "solve/split/workers.h"

#include <string.h>

#include "base/host.h"

// A worker asks for as many prefixes as keep it busy about this long, so that asking costs little.
static const double SECONDS_A_GRANT = 0.02;

typedef struct {
  Numbering numbering;
  Search *search;
  PrefixSearch job;
  Links *links;
  int number;
  bool is_dismissed; // there will be no more grants
  PartRange granted;
  uint64_t wanted;
  double granted_at;
  const char *told_answer;
  uint64_t heard_answer; // its hash
  Packet message;
} PrefixWorker;

bool numbering_meets_own(Numbering *numbering) {
  uint64_t shards = (uint64_t)numbering->plan->shards, met = numbering->met++;
  // The offset changes with each round, lest a shard always get the same branch of a regular tree.
  bool is_own = !shards || (met + ((met / shards * 0x9e3779b97f4a7c15) >> 40)) % shards ==
                               (uint64_t)numbering->plan->shard - 1;
  numbering->own += is_own;
  return is_own;
}

static Packet *begin_message(Packet *message, MessageKind kind, int number) {
  message->words.count = 0;
  packet_add(message, kind);
  packet_add(message, (uint64_t)number);
  return message;
}

static void tell_coordinator(PrefixWorker *worker) {
  worker->links->send(worker->links, 0, packet_slice(&worker->message));
}

static void pass_listed(void *context, const Answer *answer) {
  PrefixWorker *worker = context;
  packet_add_text(begin_message(&worker->message, MESSAGE_LISTED, worker->number), answer->text);
  tell_coordinator(worker);
}

// The best answer of all comes with it, so that branch and bound prunes as hard everywhere.
static void await_grant(PrefixWorker *worker) {
  Slice grant = {0};
  while (worker->links->receive(worker->links, &grant, PATIENT_MILLISECONDS) < 0)
    ;
  worker->is_dismissed = !grant.count;
  if (worker->is_dismissed)
    return;
  worker->granted = (PartRange){grant.words[2], grant.words[3]};
  const char *best = slice_take_text(&(Slice){grant.words + 4, grant.count - 4});
  if (best && hash_bytes(best, strlen(best)) != worker->heard_answer) {
    worker->heard_answer = hash_bytes(best, strlen(best));
    collector_take_text(worker->search, best, false);
    worker->told_answer = collector_result(worker->search)->answer.text;
  }
  worker->granted_at = budget_now();
}

// A range in which the budget ran out may be unfinished, and is not reported. The coordinator ends
// every worker, so one that has no more to do only waits.
static void report(PrefixWorker *worker) {
  Search *search = worker->search;
  Tallies rows = {.budget = search->budget};
  if (worker->job.collect)
    worker->job.collect(worker->job.context, &rows);
  Packet *message = begin_message(
      &worker->message, search->budget->stop ? MESSAGE_STOPPED : MESSAGE_DONE, worker->number);
  double seconds = budget_now() - worker->granted_at;
  worker->wanted = seconds < SECONDS_A_GRANT / 2   ? worker->wanted + worker->wanted / 2 + 1
                   : seconds > 2 * SECONDS_A_GRANT ? 1 + worker->wanted / 4
                                                   : worker->wanted;
  if (search->budget->stop) {
    call_add_stop(message, search->budget);
  } else {
    packet_add(message, worker->granted.first);
    packet_add(message, worker->granted.end);
    packet_add(message, worker->wanted);
    packet_add_rows(message, &rows);
  }
  packet_add_text(message, collector_result(search)->answer.text == worker->told_answer
                               ? NULL
                               : collector_result(search)->answer.text);
  worker->told_answer = collector_result(search)->answer.text;
  tallies_free(&rows);
  tell_coordinator(worker);
  await_grant(worker);
}

static bool claims(Prefixes *prefixes) {
  PrefixWorker *worker = (PrefixWorker *)prefixes;
  if (worker->numbering.own >= worker->granted.end && !worker->is_dismissed)
    report(worker);
  return numbering_meets_own(&worker->numbering) && !worker->is_dismissed &&
         worker->numbering.own > worker->granted.first;
}

void workers_work(void *context, Links *links) {
  const Workers *pool = context;
  Search *search = pool->call->search;
  PrefixWorker worker = {{{claims}, pool->call->plan, 0, 0},
                         search,
                         pool->job,
                         links,
                         pool->first + links->rank - 1,
                         .granted_at = budget_now(),
                         .told_answer = collector_result(search)->answer.text,
                         .message.arena = search->arena};
  SolveOptions options;
  if (search->budget->host->fork) {
    call_make_worker(search, &options, pool->count);
    options.on_listed = options.on_listed ? pass_listed : NULL;
    options.context = &worker;
  }
  worker.job.run(worker.job.context, &worker.numbering.prefixes);
  if (worker.numbering.own != pool->total)
    search_fault(search, "the workers of a search met different prefixes");
  if (!worker.is_dismissed)
    report(&worker);
}

Slice workers_listen(Workers *pool, int milliseconds) {
  Slice message = {0};
  int rank = pool->links ? pool->links->receive(pool->links, &message, milliseconds) : -1;
  if (rank < 0 || message.count)
    return message;
  packet_add(begin_message(&pool->heard, MESSAGE_STOPPED, pool->first + rank - 1), STOP_WORKERS);
  packet_add_text(&pool->heard, WORKER_LOST);
  return packet_slice(&pool->heard);
}

void workers_tell(const Workers *pool, Slice message) {
  pool->links->send(pool->links, (int)message.words[1] - pool->first + 1, message);
}
