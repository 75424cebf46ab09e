// A search by prefixes. The calling process keeps the parts and sleeps, while forked workers
// search. Under MPI rank 0 keeps it, and each other rank passes on the messages of its own workers.
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/host.h"
#include "solve/split/workers.h"

enum { GRANTS_IN_RESERVE = 8 };

typedef struct {
  SplitCall call;
  Search *search;
  PrefixSearch job;
  EnoughTest *is_enough;
  Parts parts;
  Workers pool;
  int workers;      // on all ranks
  uint64_t resumed; // prefixes that were done before this run
  Packet message, record;
  Slice reply; // to a worker in this process
} Coordinator;

static bool claims_none(Prefixes *prefixes) {
  numbering_meets_own((Numbering *)prefixes);
  return false;
}

static bool claims_own(Prefixes *prefixes) { return numbering_meets_own((Numbering *)prefixes); }

static void save(Coordinator *coordinator) {
  double began = budget_now();
  Packet *record = &coordinator->record;
  record->words.count = 0;
  parts_write(&coordinator->parts, record);
  packet_add_text(record, collector_result(coordinator->search)->answer.text);
  call_save(&coordinator->call, record, began);
}

// Grants shrink towards the end, so that the workers finish together.
static void grant(Coordinator *coordinator, uint64_t worker, uint64_t wanted) {
  Parts *parts = &coordinator->parts;
  uint64_t fair =
      1 + (parts->total - parts->next) / (GRANTS_IN_RESERVE * (uint64_t)coordinator->workers);
  PartRange range = parts_grant(parts, wanted < 1 ? 1 : wanted < fair ? wanted : fair);
  if (range.first == range.end)
    return;
  Packet *message = &coordinator->message;
  const uint64_t words[] = {MESSAGE_GRANT, worker, range.first, range.end};
  message->words.count = 0;
  packet_add_words(message, words, COUNT_OF(words));
  packet_add_text(message, coordinator->search->question->objective
                               ? collector_result(coordinator->search)->answer.text
                               : NULL);
  if (!coordinator->search->budget->host->fork)
    coordinator->reply = packet_slice(message);
  else if (worker < WORKERS_ON_A_RANK)
    workers_tell(&coordinator->pool, packet_slice(message));
  else
    coordinator->call.ranks->send(coordinator->call.ranks, (int)(worker / WORKERS_ON_A_RANK),
                                  packet_slice(message));
}

static void hear(Coordinator *coordinator, Slice message) {
  Search *search = coordinator->search;
  uint64_t kind = slice_take(&message), worker = slice_take(&message);
  if (kind == MESSAGE_LISTED) {
    collector_take_text(search, slice_take_text(&message), true);
  } else if (kind == MESSAGE_STOPPED) {
    Slice stop = message;
    slice_take(&message);
    slice_take_text(&message);
    collector_take_text(search, slice_take_text(&message), false);
    call_take_stop(search, &stop);
  } else {
    uint64_t first = slice_take(&message), end = slice_take(&message),
             wanted = slice_take(&message);
    // Rows that were added in part would spoil the checkpoint, so they are not refused for memory.
    slice_add_rows_to(&message, &coordinator->parts.rows);
    parts_mark_done(&coordinator->parts, (PartRange){first, end});
    collector_take_text(search, slice_take_text(&message), false);
    grant(coordinator, worker, wanted);
  }
}

static void show_progress(const Coordinator *coordinator) {
  const Parts *parts = &coordinator->parts;
  char detail[64];
  snprintf(detail, sizeof detail, "%" PRIu64 " of %" PRIu64 " parts", parts->done_count,
           parts->total);
  search_progress(coordinator->search,
                  (Progress){"searching", detail, 0,
                             (double)(parts->done_count - coordinator->resumed) /
                                 (double)(parts->total - coordinator->resumed)});
}

static bool is_finished(const Coordinator *coordinator) {
  const Parts *parts = &coordinator->parts;
  return parts->done_count >= parts->total ||
         (coordinator->is_enough && coordinator->is_enough(&parts->rows, parts_first_open(parts)));
}

static void handle(Coordinator *coordinator, Slice message) {
  const Checkpoint *checkpoint = coordinator->call.plan->checkpoint;
  hear(coordinator, message);
  if (message.words[0] == MESSAGE_DONE)
    show_progress(coordinator);
  if (checkpoint && checkpoint_is_due(checkpoint))
    save(coordinator);
}

// Where the host cannot fork, the one worker is this process, and its messages are calls.
typedef struct {
  Links links;
  Coordinator *coordinator;
} Loopback;

static void send_at_once(Links *links, int rank, Slice message) {
  (void)rank;
  Coordinator *coordinator = ((Loopback *)links)->coordinator;
  coordinator->reply = (Slice){0};
  handle(coordinator, message);
}

static int receive_reply(Links *links, Slice *message, int milliseconds) {
  (void)milliseconds;
  const Coordinator *coordinator = ((Loopback *)links)->coordinator;
  *message = is_finished(coordinator) ? (Slice){0} : coordinator->reply;
  return 0;
}

static void coordinate(Coordinator *coordinator) {
  Links *ranks = coordinator->call.ranks;
  while (!is_finished(coordinator) && !budget_spent(coordinator->search->budget)) {
    Slice message;
    if (!ranks || ranks->receive(ranks, &message, 0) < 0)
      message = workers_listen(&coordinator->pool, ranks ? 1 : PATIENT_MILLISECONDS);
    if (message.count)
      handle(coordinator, message);
  }
  for (int rank = 1; ranks && rank < ranks->size; rank++)
    ranks->send(ranks, rank, (Slice){(const uint64_t[]){MESSAGE_END}, 1});
  for (int left = ranks ? ranks->size - 1 : 0; left > 0;) {
    Slice message;
    left -= ranks->receive(ranks, &message, 0) >= 0 && message.words[0] == MESSAGE_END;
  }
}

static void relay(Coordinator *coordinator) {
  Links *ranks = coordinator->call.ranks;
  for (bool has_stopped = false;;) {
    Slice message;
    bool is_from_coordinator = ranks->receive(ranks, &message, 0) >= 0;
    if (is_from_coordinator && message.words[0] == MESSAGE_END)
      break;
    if (is_from_coordinator) {
      workers_tell(&coordinator->pool, message);
    } else if ((message = workers_listen(&coordinator->pool, 1)).count && !has_stopped) {
      ranks->send(ranks, 0, message);
      has_stopped = message.words[0] == MESSAGE_STOPPED;
    }
  }
  ranks->send(ranks, 0, (Slice){(const uint64_t[]){MESSAGE_END}, 1});
}

static void run_with(Coordinator *coordinator, int workers) {
  Links *ranks = coordinator->call.ranks;
  Budget *budget = coordinator->search->budget;
  coordinator->workers = workers * (ranks ? ranks->size : 1);
  coordinator->parts.next = 0;
  Workers *pool = &coordinator->pool;
  *pool = (Workers){&coordinator->call,
                    coordinator->job,
                    coordinator->parts.total,
                    ranks ? ranks->rank * WORKERS_ON_A_RANK : 0,
                    workers,
                    .heard.arena = coordinator->search->arena};
  bool is_needed = !is_finished(coordinator) && !budget->stop;
  if (is_needed && !budget->host->fork) {
    Loopback loopback = {{1, 2, .send = send_at_once, .receive = receive_reply}, coordinator};
    workers_work(pool, &loopback.links);
  } else if (is_needed) {
    pool->links = budget->host->fork(budget->heap, 1 + workers, 0, workers_work, pool);
    if (!pool->links || pool->links->size == 1)
      budget_stop(budget, STOP_WORKERS, "the workers cannot be started");
  }
  (ranks && ranks->rank > 0 ? relay : coordinate)(coordinator);
  if (pool->links)
    pool->links->close(pool->links);
}

// The other ranks go on from rank 0's outcome, so that their planners stay in step with it.
static void share_outcome(Coordinator *coordinator) {
  Packet packet = {.arena = coordinator->search->arena};
  packet_add_rows(&packet, &coordinator->parts.rows);
  packet_add_text(&packet, collector_result(coordinator->search)->answer.text);
  call_add_stop(&packet, coordinator->search->budget);
  Slice outcome = slice_broadcast(packet.arena, coordinator->call.ranks, packet_slice(&packet));
  if (coordinator->call.ranks->rank == 0)
    return;
  tallies_free(&coordinator->parts.rows);
  slice_add_rows_to(&outcome, &coordinator->parts.rows);
  collector_take_text(coordinator->search, slice_take_text(&outcome), false);
  call_take_stop(coordinator->search, &outcome);
}

// Where a worker's share of the memory is too small, one worker finishes with all of it.
static void run_workers(Coordinator *coordinator) {
  Search *search = coordinator->search;
  int workers = split_workers(search);
  Slice saved = coordinator->call.saved;
  if (saved.count && !parts_read(&coordinator->parts, &saved)) {
    budget_stop(search->budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
    return;
  }
  if (coordinator->call.saved.count) {
    collector_take_text(search, slice_take_text(&saved), false);
    search_explain(search, "the search resumes from its checkpoint, with %" PRIu64 " parts done",
                   coordinator->parts.done_count);
  }
  coordinator->resumed = coordinator->parts.done_count;
  run_with(coordinator, workers);
  search_explain(search, "the search is split into %" PRIu64 " parts for %d worker%s",
                 coordinator->parts.total, coordinator->workers,
                 coordinator->workers > 1 ? "s" : "");
  if (workers > 1 && !coordinator->call.ranks && search->question->want != WANT_LIST &&
      budget_recover_from_lack_of_memory(search->budget))
    run_with(coordinator, 1);
  save(coordinator);
  if (coordinator->call.ranks)
    share_outcome(coordinator);
}

bool split_prefixes_until(Search *search, PrefixSearch job, EnoughTest *is_enough, Tallies *rows) {
  Budget unlimited = {.heap = search->budget->heap, .max_bytes = SIZE_MAX};
  Coordinator coordinator = {.search = search,
                             .job = job,
                             .is_enough = is_enough,
                             .message.arena = search->arena,
                             .record.arena = search->arena};
  if (!call_begin(&coordinator.call, search, job.name))
    return false;
  SplitPlan *plan = coordinator.call.plan;
  bool is_inline = split_workers(search) == 1 && !plan->checkpoint && !coordinator.call.ranks;
  Numbering numbering = {{is_inline ? claims_own : claims_none}, plan, 0, 0};
  job.run(job.context, &numbering.prefixes);
  if (job.collect)
    job.collect(job.context, rows);
  plan->shared_out = text_format(
      search->arena, "%s%08" PRIx32 ".", plan->shared_out ? plan->shared_out : "",
      (uint32_t)(hash_bytes(job.name.settings, strlen(job.name.settings)) + numbering.met));
  coordinator.parts = (Parts){search->arena, numbering.own, .rows.budget = &unlimited};
  // A count of the prefixes that was cut short must not replace the checkpoint's.
  bool is_counted = !search->budget->stop;
  if (coordinator.call.ranks &&
      !split_ranks_agree(coordinator.call.ranks, is_counted ? numbering.met : UINT64_MAX)) {
    budget_stop(search->budget, STOP_WORKERS, "the ranks have parted");
    is_counted = false;
  }
  if (!is_inline && is_counted)
    run_workers(&coordinator);
  tallies_add_all(rows, &coordinator.parts.rows);
  tallies_free(&coordinator.parts.rows);
  return !search->budget->stop;
}

bool split_prefixes(Search *search, PrefixSearch job, Tallies *rows) {
  return split_prefixes_until(search, job, NULL, rows);
}
