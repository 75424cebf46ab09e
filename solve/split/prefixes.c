// A search by prefixes. The calling process keeps the ledger and sleeps, while forked workers
// search. Under MPI rank 0 keeps it, and each other rank passes on the messages of its own workers.
#include <inttypes.h>
#include <string.h>

#include "solve/split/hands.h"

enum { PATIENT_MILLISECONDS = 50, GRANTS_IN_RESERVE = 8 };

typedef struct {
  Venture venture;
  Search *search;
  PrefixSearch job;
  EnoughTest *is_enough;
  Ledger ledger;
  Hands hands;
  int workers;      // on all ranks
  uint64_t resumed; // prefixes that were done before this run
  Packet message;
} Keeper;

static bool claims_none(Prefixes *prefixes) {
  numbering_meets_own((Numbering *)prefixes);
  return false;
}

static bool claims_own(Prefixes *prefixes) { return numbering_meets_own((Numbering *)prefixes); }

static void write_entry(Keeper *keeper) {
  keeper->message.words.count = 0;
  ledger_write(&keeper->ledger, &keeper->message);
  packet_add_text(&keeper->message, keeper->search->result.answer.text);
}

static void save(Keeper *keeper) {
  double began = budget_now();
  write_entry(keeper);
  venture_save(&keeper->venture, &keeper->message, began);
}

// Grants shrink towards the end, so that the workers finish together.
static void grant(Keeper *keeper, uint64_t worker, uint64_t wanted) {
  Ledger *ledger = &keeper->ledger;
  uint64_t fair =
      1 + (ledger->total - ledger->next) / (GRANTS_IN_RESERVE * (uint64_t)keeper->workers);
  Stretch stretch = ledger_grant(ledger, wanted < 1 ? 1 : wanted < fair ? wanted : fair);
  if (stretch.first == stretch.end)
    return;
  Packet *message = &keeper->message;
  const uint64_t words[] = {SAYS_GRANT, worker, stretch.first, stretch.end};
  message->words.count = 0;
  packet_add_words(message, words, COUNT_OF(words));
  packet_add_text(message,
                  keeper->search->question->objective ? keeper->search->result.answer.text : NULL);
  if (worker < HANDS_ON_A_RANK)
    hands_tell(&keeper->hands, packet_parcel(message));
  else
    keeper->venture.ranks->send(keeper->venture.ranks, (int)(worker / HANDS_ON_A_RANK),
                                packet_parcel(message));
}

static void hear(Keeper *keeper, Parcel message) {
  Search *search = keeper->search;
  uint64_t kind = parcel_take(&message), worker = parcel_take(&message);
  if (kind == SAYS_LISTED) {
    venture_take_answer(search, parcel_take_text(&message), true);
  } else if (kind == SAYS_STOPPED) {
    Parcel stop = message;
    parcel_take(&message);
    parcel_take_text(&message);
    venture_take_answer(search, parcel_take_text(&message), false);
    venture_take_stop(search, &stop);
  } else {
    uint64_t first = parcel_take(&message), end = parcel_take(&message),
             wanted = parcel_take(&message);
    // Rows that were added in part would spoil the checkpoint, so they are not refused for memory.
    parcel_add_rows_to(&message, &keeper->ledger.rows);
    ledger_mark_done(&keeper->ledger, (Stretch){first, end});
    venture_take_answer(search, parcel_take_text(&message), false);
    grant(keeper, worker, wanted);
  }
}

static void show_progress(const Keeper *keeper) {
  const Ledger *ledger = &keeper->ledger;
  char detail[64];
  snprintf(detail, sizeof detail, "%" PRIu64 " of %" PRIu64 " parts", ledger->done_count,
           ledger->total);
  search_progress(keeper->search, (Progress){"searching", detail, 0,
                                             (double)(ledger->done_count - keeper->resumed) /
                                                 (double)(ledger->total - keeper->resumed)});
}

static bool is_finished(const Keeper *keeper) {
  const Ledger *ledger = &keeper->ledger;
  return ledger->done_count >= ledger->total ||
         (keeper->is_enough && keeper->is_enough(&ledger->rows, ledger_first_open(ledger)));
}

static void keep_ledger(Keeper *keeper) {
  Links *ranks = keeper->venture.ranks;
  const Checkpoint *checkpoint = keeper->venture.plan->checkpoint;
  while (!is_finished(keeper) && !budget_spent(keeper->search->budget)) {
    Parcel message;
    if (!ranks || ranks->receive(ranks, &message) < 0)
      message = hands_listen(&keeper->hands, ranks ? 1 : PATIENT_MILLISECONDS);
    if (message.count)
      hear(keeper, message);
    if (message.count && message.words[0] == SAYS_DONE)
      show_progress(keeper);
    if (message.count && checkpoint && checkpoint_is_due(checkpoint))
      save(keeper);
  }
  for (int rank = 1; ranks && rank < ranks->size; rank++)
    ranks->send(ranks, rank, (Parcel){(const uint64_t[]){SAYS_END}, 1});
  for (int left = ranks ? ranks->size - 1 : 0; left > 0;) {
    Parcel message;
    left -= ranks->receive(ranks, &message) >= 0 && message.words[0] == SAYS_END;
  }
}

static void relay(Keeper *keeper) {
  Links *ranks = keeper->venture.ranks;
  for (bool has_stopped = false;;) {
    Parcel message;
    bool is_from_keeper = ranks->receive(ranks, &message) >= 0;
    if (is_from_keeper && message.words[0] == SAYS_END)
      break;
    if (is_from_keeper) {
      hands_tell(&keeper->hands, message);
    } else if ((message = hands_listen(&keeper->hands, 1)).count && !has_stopped) {
      ranks->send(ranks, 0, message);
      has_stopped = message.words[0] == SAYS_STOPPED;
    }
  }
  ranks->send(ranks, 0, (Parcel){(const uint64_t[]){SAYS_END}, 1});
}

static void employ(Keeper *keeper, int workers) {
  Links *ranks = keeper->venture.ranks;
  Budget *budget = keeper->search->budget;
  keeper->workers = workers * (ranks ? ranks->size : 1);
  keeper->ledger.next = 0;
  bool is_needed = !is_finished(keeper) && !budget->stop;
  if (is_needed &&
      !hands_start(&keeper->hands, &keeper->venture, keeper->job, workers, keeper->ledger.total))
    budget_stop(budget, STOP_WORKERS, "the workers cannot be started");
  (ranks && ranks->rank > 0 ? relay : keep_ledger)(keeper);
  hands_stop(&keeper->hands);
}

// The other ranks go on from rank 0's outcome, so that their planners stay in step with it.
static void share_outcome(Keeper *keeper) {
  Packet packet = {.arena = keeper->search->arena};
  packet_add_rows(&packet, &keeper->ledger.rows);
  packet_add_text(&packet, keeper->search->result.answer.text);
  venture_add_stop(&packet, keeper->search->budget);
  Parcel outcome = venture_broadcast(&keeper->venture, packet_parcel(&packet));
  if (keeper->venture.ranks->rank == 0)
    return;
  tallies_free(&keeper->ledger.rows);
  parcel_add_rows_to(&outcome, &keeper->ledger.rows);
  venture_take_answer(keeper->search, parcel_take_text(&outcome), false);
  venture_take_stop(keeper->search, &outcome);
}

// Where a worker's share of the memory is too small, one worker finishes with all of it.
static void run_workers(Keeper *keeper) {
  Search *search = keeper->search;
  int workers = split_workers(search);
  Parcel saved = keeper->venture.saved;
  if (saved.count && !ledger_read(&keeper->ledger, &saved)) {
    budget_stop(search->budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
    return;
  }
  if (keeper->venture.saved.count) {
    venture_take_answer(search, parcel_take_text(&saved), false);
    search_explain(search, "the search resumes from its checkpoint, with %" PRIu64 " parts done",
                   keeper->ledger.done_count);
  }
  keeper->resumed = keeper->ledger.done_count;
  employ(keeper, workers);
  search_explain(search, "the search is split into %" PRIu64 " parts for %d worker%s",
                 keeper->ledger.total, keeper->workers, keeper->workers > 1 ? "s" : "");
  if (workers > 1 && !keeper->venture.ranks && search->question->want != WANT_LIST &&
      budget_recover_from_lack_of_memory(search->budget))
    employ(keeper, 1);
  save(keeper);
  if (keeper->venture.ranks)
    share_outcome(keeper);
}

bool split_prefixes_until(Search *search, PrefixSearch job, EnoughTest *is_enough, Tallies *rows) {
  Budget unlimited = budget_start(0, SIZE_MAX);
  Keeper keeper = {
      .search = search, .job = job, .is_enough = is_enough, .message.arena = search->arena};
  if (!venture_begin(&keeper.venture, search, job.name))
    return false;
  SplitPlan *plan = keeper.venture.plan;
  bool is_inline = plan->workers <= 1 && !plan->checkpoint && !keeper.venture.ranks;
  Numbering numbering = {{is_inline ? claims_own : claims_none}, plan, 0, 0};
  job.run(job.context, &numbering.prefixes);
  job.collect(job.context, rows);
  plan->shared_out =
      text_format(search->arena, "%s%08" PRIx32 ".", plan->shared_out ? plan->shared_out : "",
                  (uint32_t)(hash_bytes(job.name, strlen(job.name)) + numbering.met));
  keeper.ledger = (Ledger){search->arena, numbering.own, .rows.budget = &unlimited};
  // A count of the prefixes that was cut short must not replace the checkpoint's.
  bool is_counted = !search->budget->stop;
  if (keeper.venture.ranks &&
      !split_ranks_agree(keeper.venture.ranks, is_counted ? numbering.met : UINT64_MAX)) {
    budget_stop(search->budget, STOP_WORKERS, "the ranks have parted");
    is_counted = false;
  }
  if (!is_inline && is_counted)
    run_workers(&keeper);
  for (size_t row = 0; row < keeper.ledger.rows.count; row++)
    tallies_add_from(rows, row, &keeper.ledger.rows, row);
  tallies_free(&keeper.ledger.rows);
  return !search->budget->stop;
}

bool split_prefixes(Search *search, PrefixSearch job, Tallies *rows) {
  return split_prefixes_until(search, job, NULL, rows);
}
