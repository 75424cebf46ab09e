#include "solve/split/workers.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// A worker asks for as many prefixes as keep it busy about this long, so that asking costs little.
static const double SECONDS_A_GRANT = 0.02;

typedef struct {
  Numbering numbering;
  Search *search;
  PrefixSearch job;
  int socket, number;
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

static bool transfer(int socket, void *data, size_t bytes, bool is_sending) {
  for (char *at = data; bytes > 0;) {
    ssize_t done = is_sending ? send(socket, at, bytes, MSG_NOSIGNAL) : recv(socket, at, bytes, 0);
    if (done == 0 || (done < 0 && errno != EINTR))
      return false;
    at += done > 0 ? done : 0;
    bytes -= done > 0 ? (size_t)done : 0;
  }
  return true;
}

static bool send_message(int socket, Slice message) {
  return transfer(socket, &message.count, sizeof message.count, true) &&
         transfer(socket, (void *)message.words, message.count * sizeof(uint64_t), true);
}

static bool receive_message(int socket, Packet *message) {
  size_t count;
  if (!transfer(socket, &count, sizeof count, false))
    return false;
  for (message->words.count = 0; (size_t)message->words.count < count;)
    packet_add(message, 0);
  return transfer(socket, message->words.items, count * sizeof(uint64_t), false);
}

static Packet *begin_message(Packet *message, MessageKind kind, int number) {
  message->words.count = 0;
  packet_add(message, kind);
  packet_add(message, (uint64_t)number);
  return message;
}

static void tell_coordinator(PrefixWorker *worker) {
  if (!send_message(worker->socket, packet_slice(&worker->message)))
    _exit(1);
}

static void pass_listed(void *context, const Answer *answer) {
  PrefixWorker *worker = context;
  packet_add_text(begin_message(&worker->message, MESSAGE_LISTED, worker->number), answer->text);
  tell_coordinator(worker);
}

// The best answer of all comes with it, so that branch and bound prunes as hard everywhere.
static void await_grant(PrefixWorker *worker) {
  if (!receive_message(worker->socket, &worker->message))
    _exit(1);
  const uint64_t *words = worker->message.words.items;
  worker->granted = (PartRange){words[2], words[3]};
  const char *best = slice_take_text(&(Slice){words + 4, (size_t)worker->message.words.count - 4});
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
  if (worker->numbering.own >= worker->granted.end)
    report(worker);
  return numbering_meets_own(&worker->numbering) && worker->numbering.own > worker->granted.first;
}

static _Noreturn void work(PrefixWorker worker, int workers, uint64_t total) {
  Search *search = worker.search;
  SolveOptions options;
  call_make_worker(search, &options, workers);
  options.on_listed = options.on_listed ? pass_listed : NULL;
  options.context = &worker;
  worker.granted_at = budget_now();
  worker.job.run(worker.job.context, &worker.numbering.prefixes);
  if (worker.numbering.own != total)
    search_fault(search, "the workers of a search met different prefixes");
  report(&worker);
  _exit(1);
}

bool workers_start(Workers *pool, const SplitCall *call, PrefixSearch job, int count,
                   uint64_t total) {
  Search *search = call->search;
  Arena *arena = search->arena;
  *pool = (Workers){call->ranks ? call->ranks->rank * WORKERS_ON_A_RANK : 0,
                    0,
                    NEW_ARRAY(arena, int, count),
                    NEW_ARRAY(arena, struct pollfd, count),
                    {.arena = arena}};
  for (int pair[2];
       pool->count < count && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0;) {
    int process = links_fork_one();
    if (process == 0)
      work((PrefixWorker){{{claims}, call->plan, 0, 0},
                          search,
                          job,
                          pair[1],
                          pool->first + pool->count,
                          .told_answer = collector_result(search)->answer.text,
                          .message.arena = arena},
           count, total);
    close(pair[1]);
    if (process < 0) {
      close(pair[0]);
      break;
    }
    pool->processes[pool->count] = process;
    pool->sockets[pool->count++] = (struct pollfd){.fd = pair[0], .events = POLLIN};
  }
  return pool->count > 0;
}

void workers_stop(Workers *pool) {
  for (int i = 0; i < pool->count; i++)
    kill(pool->processes[i], SIGKILL);
  for (int i = 0; i < pool->count; i++) {
    waitpid(pool->processes[i], NULL, 0);
    close(pool->sockets[i].fd);
  }
  pool->count = 0;
}

// All who were ready at one poll are heard before the next, so none is starved.
Slice workers_listen(Workers *pool, int milliseconds) {
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < pool->count; i++) {
      if (!pool->sockets[i].revents)
        continue;
      pool->sockets[i].revents = 0;
      if (!receive_message(pool->sockets[i].fd, &pool->heard)) {
        packet_add(begin_message(&pool->heard, MESSAGE_STOPPED, pool->first + i), STOP_WORKERS);
        packet_add_text(&pool->heard, WORKER_LOST);
      }
      return packet_slice(&pool->heard);
    }
    if (pass == 0 && poll(pool->sockets, (nfds_t)pool->count, milliseconds) <= 0)
      break;
  }
  return (Slice){0};
}

void workers_tell(const Workers *pool, Slice message) {
  send_message(pool->sockets[(int)message.words[1] - pool->first].fd, message);
}
