// The MPI plug-in: links between the ranks of one job.
//
// MPI's own handler ends every rank on an error, so a lost rank can never leave a wrong figure.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "runtime/parallel/links.h"

enum { TAG_MESSAGE = 1, TAG_SLICE, LONGEST_PIECE = 1 << 27, EXIT_LIMIT = 3 };
enum { EAGER_TRIES = 300, NAP_NANOSECONDS = 20000 };

typedef struct {
  uint64_t count, flags;
} Label;

typedef struct {
  uint64_t *words;
  size_t capacity;
} Buffer;

// A copy of a message that is on its way.
typedef struct Letter {
  struct Letter *next;
  MPI_Request request;
  uint64_t words[];
} Letter;

// A slice that has come in may be sent on in the next swap, so there are two inboxes.
typedef struct {
  Links links;
  Label *sent, *received; // by rank
  Buffer inboxes[2], message, requests;
  unsigned round;
  Letter *letters;
} Ranks;

static void *allocate(size_t bytes) {
  void *memory = malloc(bytes);
  if (memory)
    return memory;
  fputs("pz: out of memory\n", stderr);
  MPI_Abort(MPI_COMM_WORLD, EXIT_LIMIT);
  abort();
}

static void *make_room(Buffer *buffer, size_t words) {
  if (words >= buffer->capacity) {
    free(buffer->words);
    buffer->capacity = words + words / 4 + 1;
    buffer->words = allocate(buffer->capacity * sizeof(uint64_t));
  }
  return buffer->words;
}

// MPI's own wait spins, and so takes the core from a rank that shares it and has work to do.
static void await(MPI_Request *request) {
  int is_done = 0;
  for (int tries = 0; MPI_Test(request, &is_done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !is_done;
       tries += tries < EAGER_TRIES)
    if (tries == EAGER_TRIES)
      nanosleep(&(struct timespec){.tv_nsec = NAP_NANOSECONDS}, NULL);
}

// MPI counts in ints, so a slice goes in pieces. Returns how many.
static int post(Slice slice, int rank, bool is_sending, MPI_Request *requests) {
  int pieces = 0;
  for (size_t at = 0; at < slice.count; at += LONGEST_PIECE, pieces++) {
    int count = slice.count - at < LONGEST_PIECE ? (int)(slice.count - at) : LONGEST_PIECE;
    if (is_sending)
      MPI_Isend(slice.words + at, count, MPI_UINT64_T, rank, TAG_SLICE, MPI_COMM_WORLD,
                &requests[pieces]);
    else
      MPI_Irecv((uint64_t *)slice.words + at, count, MPI_UINT64_T, rank, TAG_SLICE, MPI_COMM_WORLD,
                &requests[pieces]);
  }
  return pieces;
}

static bool swap(Links *links, const Slice *out, Slice *in, uint64_t *flags) {
  Ranks *ranks = (Ranks *)links;
  size_t incoming = 0, outgoing = 0;
  for (int rank = 0; rank < links->size; rank++)
    ranks->sent[rank] = (Label){rank == links->rank ? 0 : out[rank].count, *flags};
  MPI_Request *requests = make_room(&ranks->requests, 1);
  MPI_Ialltoall(ranks->sent, 2, MPI_UINT64_T, ranks->received, 2, MPI_UINT64_T, MPI_COMM_WORLD,
                requests);
  await(requests);
  for (int rank = 0; rank < links->size; rank++) {
    incoming += ranks->received[rank].count;
    outgoing += ranks->sent[rank].count;
    *flags |= ranks->received[rank].flags;
  }
  const uint64_t *inbox = make_room(&ranks->inboxes[ranks->round++ % 2], incoming);
  requests =
      make_room(&ranks->requests, 2 * (size_t)links->size + (incoming + outgoing) / LONGEST_PIECE);
  int posted = 0;
  for (int rank = 0; rank < links->size; inbox += ranks->received[rank++].count) {
    Slice coming = {inbox, ranks->received[rank].count}, going = out[rank];
    in[rank] = rank == links->rank ? going : coming;
    if (rank != links->rank) {
      posted += post(coming, rank, false, requests + posted);
      posted += post(going, rank, true, requests + posted);
    }
  }
  for (int i = 0; i < posted; i++)
    await(&requests[i]);
  return true;
}

static void drop_delivered_letters(Ranks *ranks) {
  for (Letter **link = &ranks->letters, *letter; (letter = *link);) {
    int is_done;
    MPI_Test(&letter->request, &is_done, MPI_STATUS_IGNORE);
    if (is_done) {
      *link = letter->next;
      free(letter);
    } else {
      link = &letter->next;
    }
  }
}

// MPI_Send may wait for the receiver, so two ranks that sent to each other with it could wait for
// ever. Every message is to or from rank 0, which never waits; the others do, lest they flood it.
static void send_to(Links *links, int rank, Slice slice) {
  Ranks *ranks = (Ranks *)links;
  if (links->rank > 0) {
    MPI_Send(slice.words, (int)slice.count, MPI_UINT64_T, rank, TAG_MESSAGE, MPI_COMM_WORLD);
    return;
  }
  Letter *letter = allocate(sizeof *letter + slice.count * sizeof(uint64_t));
  memcpy(letter->words, slice.words, slice.count * sizeof(uint64_t));
  letter->next = ranks->letters;
  ranks->letters = letter;
  MPI_Isend(letter->words, (int)slice.count, MPI_UINT64_T, rank, TAG_MESSAGE, MPI_COMM_WORLD,
            &letter->request);
} // NOLINT(clang-analyzer-optin.mpi.MPI-Checker): it knows MPI_Wait, but not MPI_Test

static int receive(Links *links, Slice *slice, int milliseconds) {
  (void)milliseconds; // it never waits
  int has_come, count;
  MPI_Status status;
  drop_delivered_letters((Ranks *)links);
  MPI_Iprobe(MPI_ANY_SOURCE, TAG_MESSAGE, MPI_COMM_WORLD, &has_come, &status);
  if (!has_come)
    return -1;
  MPI_Get_count(&status, MPI_UINT64_T, &count);
  uint64_t *words = make_room(&((Ranks *)links)->message, (size_t)count);
  MPI_Recv(words, count, MPI_UINT64_T, status.MPI_SOURCE, TAG_MESSAGE, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  *slice = (Slice){words, (size_t)count};
  return status.MPI_SOURCE;
}

static void leave(Links *links) {
  Ranks *ranks = (Ranks *)links;
  while (ranks->letters)
    drop_delivered_letters(ranks);
  MPI_Finalize();
  free(ranks->inboxes[0].words);
  free(ranks->inboxes[1].words);
  free(ranks->message.words);
  free(ranks->requests.words);
  free(ranks->sent);
  free(ranks);
}

// pz has threads of its own, though only the first calls MPI.
static Links *join(void) {
  int rank, size, threads;
  if (MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threads) != MPI_SUCCESS ||
      threads < MPI_THREAD_FUNNELED)
    return NULL;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  Ranks *ranks = calloc(1, sizeof *ranks);
  Label *labels = calloc(2 * (size_t)size, sizeof *labels);
  if (!ranks || !labels) {
    free(ranks);
    free(labels);
    return NULL;
  }
  *ranks = (Ranks){{rank, size, swap, send_to, receive, leave}, labels, labels + size, .round = 0};
  return &ranks->links;
}

const MpiPlugin pz_mpi_plugin_1 = {join};
