// For a swap, each worker writes its slices to an outbox in shared memory, where the others read
// them in place. It has two that it uses in turn, so one barrier is enough. Messages go through a
// socket between rank 0 and each other.
#include "host/fork.h"

#include <errno.h>
#include <limits.h>
#include <linux/futex.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { HEADER_WORDS = 8, YIELDS_BEFORE_SLEEP = 2000, PATIENCE_NANOSECONDS = 100000000 };

typedef struct {
  atomic_uint arrived, round;
} Barrier;

// An outbox holds its flags, where each worker's slice ends, and the slices.
typedef struct {
  Links links;
  uint64_t *shared;
  size_t box_words, bytes;
  unsigned round;
  Heap *heap;
  pid_t *children;        // by rank
  struct pollfd *sockets; // likewise; -1 where there is none
  uint64_t *message;
  ProcessWork *work;
  void *context;
} Forked;

static uint64_t *outbox(const Forked *forked, int rank) {
  return forked->shared + HEADER_WORDS + (2 * (size_t)rank + forked->round % 2) * forked->box_words;
}

static bool has_lost_one(const Forked *forked) {
  for (int rank = 1; forked->links.rank == 0 && rank < forked->links.size; rank++) {
    siginfo_t ended = {0};
    if (waitid(P_PID, (id_t)forked->children[rank], &ended, WEXITED | WNOHANG | WNOWAIT) != 0 ||
        ended.si_pid)
      return true;
  }
  return false;
}

// Waking takes longer than most waits, so those who wait sleep only after a while. Worker 0 then
// wakes now and then to see that the others still live.
static bool meet(Forked *forked) {
  Barrier *barrier = (Barrier *)forked->shared;
  if (++barrier->arrived == (unsigned)forked->links.size) {
    barrier->arrived = 0;
    barrier->round++;
    syscall(SYS_futex, &barrier->round, FUTEX_WAKE, INT_MAX, NULL, NULL, 0);
  }
  for (int i = 0; i < YIELDS_BEFORE_SLEEP && barrier->round == forked->round; i++)
    sched_yield();
  while (barrier->round == forked->round) {
    syscall(SYS_futex, &barrier->round, FUTEX_WAIT, forked->round,
            &(struct timespec){.tv_nsec = PATIENCE_NANOSECONDS}, NULL, 0);
    if (barrier->round == forked->round && has_lost_one(forked))
      return barrier->round != forked->round;
  }
  return true;
}

static bool swap(Links *links, const Slice *out, Slice *in, uint64_t *flags) {
  Forked *forked = (Forked *)links;
  uint64_t *box = outbox(forked, links->rank), first = 1 + (uint64_t)links->size, end = first;
  box[0] = *flags;
  for (int rank = 0; rank < links->size; rank++) {
    size_t count = rank == links->rank ? 0 : out[rank].count;
    if (count > forked->box_words - end)
      return false;
    if (count)
      memcpy(box + end, out[rank].words, count * sizeof *box);
    box[1 + rank] = end += count;
  }
  if (!meet(forked))
    return false;
  for (int rank = 0; rank < links->size; rank++) {
    const uint64_t *theirs = outbox(forked, rank);
    uint64_t start = links->rank ? theirs[links->rank] : first;
    in[rank] =
        rank == links->rank ? out[rank] : (Slice){theirs + start, theirs[1 + links->rank] - start};
    *flags |= theirs[0];
  }
  forked->round++;
  return true;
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

// A receiver that is lost shows at the next receive().
static void send_message(Links *links, int rank, Slice message) {
  int socket = ((Forked *)links)->sockets[rank].fd;
  if (transfer(socket, &message.count, sizeof message.count, true))
    transfer(socket, (void *)message.words, message.count * sizeof(uint64_t), true);
}

static Slice read_message(Forked *forked, int socket) {
  size_t count;
  if (!transfer(socket, &count, sizeof count, false))
    return (Slice){0};
  uint64_t *words = heap_alloc(forked->heap, count * sizeof *words);
  heap_free(forked->message);
  forked->message = words;
  return (Slice){words, transfer(socket, words, count * sizeof *words, false) ? count : 0};
}

// All who were ready at one poll are heard before the next, so none is starved.
static int receive(Links *links, Slice *message, int milliseconds) {
  Forked *forked = (Forked *)links;
  int count = links->rank ? 1 : links->size;
  do {
    for (int rank = 0; rank < count; rank++)
      if (forked->sockets[rank].revents) {
        forked->sockets[rank].revents = 0;
        *message = read_message(forked, forked->sockets[rank].fd);
        return rank;
      }
  } while (poll(forked->sockets, (nfds_t)count, milliseconds) > 0);
  return -1;
}

static void end_workers(void *held) {
  Forked *forked = held;
  for (int rank = 1; rank < forked->links.size; rank++)
    kill(forked->children[rank], SIGKILL);
  for (int rank = 1; rank < forked->links.size; rank++) {
    waitpid(forked->children[rank], NULL, 0);
    close(forked->sockets[rank].fd);
  }
  if (forked->shared)
    munmap(forked->shared, forked->bytes);
  heap_free(forked->children);
  heap_free(forked->sockets);
  heap_free(forked->message);
}

static void close_links(Links *links) { heap_free(links); }

static void do_work(void *context) {
  Forked *forked = context;
  forked->work(forked->context, &forked->links);
}

// The child must never come back to its parent's callers, even by a failed allocation.
static bool add_worker(Forked *forked, int size) {
  int pair[2], rank = forked->links.size;
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) != 0)
    return false;
  pid_t parent = getpid(), child = fork();
  if (child == 0) {
    forked->links.rank = rank;
    forked->links.size = size;
    forked->sockets[0] = (struct pollfd){.fd = pair[1], .events = POLLIN};
    bool is_done = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
                   heap_guard(forked->heap, do_work, forked);
    _exit(is_done ? EXIT_SUCCESS : EXIT_FAILURE);
  }
  close(pair[1]);
  if (child < 0) {
    close(pair[0]);
    return false;
  }
  forked->children[rank] = child;
  forked->sockets[rank] = (struct pollfd){.fd = pair[0], .events = POLLIN};
  forked->links.size++;
  return true;
}

// The outboxes take memory only as far as they are ever filled.
Links *fork_workers(Heap *heap, int size, size_t most_bytes, ProcessWork *work, void *context) {
  Forked *forked = heap_hold(heap, sizeof *forked, end_workers);
  *forked = (Forked){{0, 1, swap, send_message, receive, close_links},
                     .heap = heap,
                     .work = work,
                     .context = context};
  forked->box_words = most_bytes / sizeof(uint64_t) + 1 + (size_t)size;
  forked->bytes = (HEADER_WORDS + 2 * (size_t)size * forked->box_words) * sizeof(uint64_t);
  forked->children = heap_alloc(heap, (size_t)size * sizeof *forked->children);
  forked->sockets = heap_alloc(heap, (size_t)size * sizeof *forked->sockets);
  forked->sockets[0].fd = -1;
  void *shared = mmap(NULL, forked->bytes, PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (shared == MAP_FAILED) {
    heap_free(forked);
    return NULL;
  }
  forked->shared = shared;
  fflush(NULL);
  while (forked->links.size < size && add_worker(forked, size))
    ;
  return &forked->links;
}
