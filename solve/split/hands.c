#include "solve/split/hands.h"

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
  Stretch granted;
  uint64_t wanted;
  double granted_at;
  const char *told_answer;
  uint64_t heard_answer; // its hash
  Packet message;
} Hand;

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

static bool send_message(int socket, Parcel message) {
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

static void tell_keeper(Hand *hand) {
  if (!send_message(hand->socket, packet_parcel(&hand->message)))
    _exit(1);
}

static void pass_listed(void *context, const Answer *answer) {
  Hand *hand = context;
  packet_add_text(begin_message(&hand->message, SAYS_LISTED, hand->number), answer->text);
  tell_keeper(hand);
}

// The best answer of all comes with it, so that branch and bound prunes as hard everywhere.
static void await_grant(Hand *hand) {
  if (!receive_message(hand->socket, &hand->message))
    _exit(1);
  const uint64_t *words = hand->message.words.items;
  hand->granted = (Stretch){words[2], words[3]};
  const char *best = parcel_take_text(&(Parcel){words + 4, (size_t)hand->message.words.count - 4});
  if (best && hash_bytes(best, strlen(best)) != hand->heard_answer) {
    hand->heard_answer = hash_bytes(best, strlen(best));
    venture_take_answer(hand->search, best, false);
    hand->told_answer = hand->search->result.answer.text;
  }
  hand->granted_at = budget_now();
}

// A stretch in which the budget ran out may be unfinished, and is not reported. The keeper ends
// every worker, so one that has no more to do only waits.
static void report(Hand *hand) {
  Search *search = hand->search;
  Tallies rows = {.budget = search->budget};
  hand->job.collect(hand->job.context, &rows);
  Packet *message =
      begin_message(&hand->message, search->budget->stop ? SAYS_STOPPED : SAYS_DONE, hand->number);
  double seconds = budget_now() - hand->granted_at;
  hand->wanted = seconds < SECONDS_A_GRANT / 2   ? hand->wanted + hand->wanted / 2 + 1
                 : seconds > 2 * SECONDS_A_GRANT ? 1 + hand->wanted / 4
                                                 : hand->wanted;
  if (search->budget->stop) {
    venture_add_stop(message, search->budget);
  } else {
    packet_add(message, hand->granted.first);
    packet_add(message, hand->granted.end);
    packet_add(message, hand->wanted);
    packet_add_rows(message, &rows);
  }
  packet_add_text(
      message, search->result.answer.text == hand->told_answer ? NULL : search->result.answer.text);
  hand->told_answer = search->result.answer.text;
  tallies_free(&rows);
  tell_keeper(hand);
  await_grant(hand);
}

static bool claims(Prefixes *prefixes) {
  Hand *hand = (Hand *)prefixes;
  if (hand->numbering.own >= hand->granted.end)
    report(hand);
  return numbering_meets_own(&hand->numbering) && hand->numbering.own > hand->granted.first;
}

static _Noreturn void work(Hand hand, int workers, uint64_t total) {
  Search *search = hand.search;
  SolveOptions options;
  venture_make_worker(search, &options, workers);
  options.on_listed = options.on_listed ? pass_listed : NULL;
  options.context = &hand;
  hand.granted_at = budget_now();
  hand.job.run(hand.job.context, &hand.numbering.prefixes);
  if (hand.numbering.own != total)
    search_fault(search, "the workers of a search met different prefixes");
  report(&hand);
  _exit(1);
}

bool hands_start(Hands *hands, const Venture *venture, PrefixSearch job, int count,
                 uint64_t total) {
  Search *search = venture->search;
  Arena *arena = search->arena;
  *hands = (Hands){venture->ranks ? venture->ranks->rank * HANDS_ON_A_RANK : 0,
                   0,
                   NEW_ARRAY(arena, int, count),
                   NEW_ARRAY(arena, struct pollfd, count),
                   {.arena = arena}};
  for (int pair[2];
       hands->count < count && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, pair) == 0;) {
    int process = links_fork_one();
    if (process == 0)
      work((Hand){{{claims}, venture->plan, 0, 0},
                  search,
                  job,
                  pair[1],
                  hands->first + hands->count,
                  .told_answer = search->result.answer.text,
                  .message.arena = arena},
           count, total);
    close(pair[1]);
    if (process < 0) {
      close(pair[0]);
      break;
    }
    hands->processes[hands->count] = process;
    hands->sockets[hands->count++] = (struct pollfd){.fd = pair[0], .events = POLLIN};
  }
  return hands->count > 0;
}

void hands_stop(Hands *hands) {
  for (int i = 0; i < hands->count; i++)
    kill(hands->processes[i], SIGKILL);
  for (int i = 0; i < hands->count; i++) {
    waitpid(hands->processes[i], NULL, 0);
    close(hands->sockets[i].fd);
  }
  hands->count = 0;
}

// All who were ready at one poll are heard before the next, so none is starved.
Parcel hands_listen(Hands *hands, int milliseconds) {
  for (int pass = 0; pass < 2; pass++) {
    for (int i = 0; i < hands->count; i++) {
      if (!hands->sockets[i].revents)
        continue;
      hands->sockets[i].revents = 0;
      if (!receive_message(hands->sockets[i].fd, &hands->heard)) {
        packet_add(begin_message(&hands->heard, SAYS_STOPPED, hands->first + i), STOP_WORKERS);
        packet_add_text(&hands->heard, WORKER_LOST);
      }
      return packet_parcel(&hands->heard);
    }
    if (pass == 0 && poll(hands->sockets, (nfds_t)hands->count, milliseconds) <= 0)
      break;
  }
  return (Parcel){0};
}

void hands_tell(const Hands *hands, Parcel message) {
  send_message(hands->sockets[(int)message.words[1] - hands->first].fd, message);
}
