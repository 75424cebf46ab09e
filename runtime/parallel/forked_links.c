// Workers on one machine. Each writes its slices to an outbox in shared memory, where the others
// read them in place. It has two that it uses in turn, so one barrier is enough for a swap.
#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "runtime/parallel/links.h"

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
  pid_t children[];
} Forked;

int links_fork_one(void) {
  pid_t parent = getpid();
  fflush(NULL);
  pid_t child = fork();
  if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
    _exit(EXIT_FAILURE);
  return child;
}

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

static void close_links(Links *links) {
  Forked *forked = (Forked *)links;
  if (links->rank > 0)
    _exit(EXIT_SUCCESS);
  for (int rank = 1; rank < links->size && forked->children[rank] > 0; rank++) {
    kill(forked->children[rank], SIGKILL);
    waitpid(forked->children[rank], NULL, 0);
  }
  munmap(forked->shared, forked->bytes);
  free(forked);
}

// The outboxes take memory only as far as they are ever filled.
Links *links_fork(int size, size_t most_bytes) {
  size_t box_words = most_bytes / sizeof(uint64_t) + 1 + (size_t)size;
  size_t bytes = (HEADER_WORDS + 2 * (size_t)size * box_words) * sizeof(uint64_t);
  Forked *forked = calloc(1, sizeof *forked + (size_t)size * sizeof(pid_t));
  void *shared = forked ? mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                               MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)
                        : MAP_FAILED;
  if (shared == MAP_FAILED) {
    free(forked);
    return NULL;
  }
  *forked =
      (Forked){{.size = size, .swap = swap, .close = close_links}, shared, box_words, bytes, 0};
  for (int rank = 1; rank < size && forked->links.rank == 0; rank++) {
    forked->children[rank] = links_fork_one();
    if (forked->children[rank] < 0) {
      close_links(&forked->links);
      return NULL;
    }
    forked->links.rank = forked->children[rank] == 0 ? rank : 0;
  }
  return &forked->links;
}
