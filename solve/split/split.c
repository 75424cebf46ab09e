#include "solve/split/call.h"

#include <string.h>

#include "base/host.h"

const char WORKER_LOST[] = "a worker was lost";

enum { AT_END_OF_JOB = 1, AT_END_OF_RUN };

bool split_is_wanted(const Search *search) {
  const SplitPlan *plan = search->options->split;
  return plan && (split_workers(search) > 1 || plan->shards || plan->checkpoint || plan->ranks);
}

int split_workers(const Search *search) {
  const SplitPlan *plan = search->options->split;
  return plan && plan->workers > 1 && search->budget->host->fork ? plan->workers : 1;
}

int split_all_workers(const Search *search) {
  const SplitPlan *plan = search->options->split;
  return split_workers(search) * (plan && plan->ranks && !plan->is_alone ? plan->ranks->size : 1);
}

bool split_has_checkpoint(const Search *search) {
  return search->options->split && search->options->split->checkpoint;
}

bool split_is_shard(const Search *search) {
  return search->options->split && search->options->split->shards;
}

bool split_is_first_shard(const Search *search) {
  return split_is_shard(search) && search->options->split->shard == 1;
}

bool split_is_eager(const Search *search) {
  return split_is_shard(search) || (split_is_wanted(search) && search->options->split->is_eager);
}

// The numbers are alike if no bit is set both in one of them and in the complement of another.
bool split_ranks_agree(Links *ranks, uint64_t number) {
  Arena arena = {0};
  Slice *out = NEW_ARRAY(&arena, Slice, ranks->size), *in = NEW_ARRAY(&arena, Slice, ranks->size);
  uint64_t ones = number, zeros = ~number;
  bool agree =
      ranks->swap(ranks, out, in, &ones) && ranks->swap(ranks, out, in, &zeros) && !(ones & zeros);
  arena_free(&arena);
  return agree;
}

void split_end_job(SplitPlan *plan) {
  if (plan->ranks && !plan->is_alone)
    split_ranks_agree(plan->ranks, AT_END_OF_JOB);
}

void split_leave_ranks(Links *ranks) {
  while (!split_ranks_agree(ranks, AT_END_OF_RUN))
    ;
  ranks->close(ranks);
}

// Every rank runs the whole planner, and so comes to the same calls, unless a limit has stopped one
// of them. Then they part, and rank 0 goes on alone.
bool call_begin(SplitCall *call, Search *search, SplitName name) {
  SplitPlan *plan = search->options->split;
  *call = (SplitCall){search, .plan = plan};
  if (search->budget->stop)
    return false;
  if (plan->ranks && !plan->is_alone)
    plan->is_alone = !split_ranks_agree(
        plan->ranks, hash_bytes(name.settings, strlen(name.settings)) + (uint64_t)plan->calls);
  if (plan->ranks && plan->is_alone && plan->ranks->rank > 0) {
    budget_stop(search->budget, STOP_WORKERS, "the ranks have parted");
    return false;
  }
  call->ranks = plan->is_alone ? NULL : plan->ranks;
  bool goes_on = !plan->checkpoint || call_find_record(call, name);
  plan->calls++;
  return goes_on;
}

bool call_save(const SplitCall *call, const Packet *work, double began) {
  Checkpoint *checkpoint = call->plan->checkpoint;
  if (!checkpoint || (call->ranks && call->ranks->rank > 0))
    return false;
  call->record->work.words.count = 0;
  packet_add_words(&call->record->work, work->words.items, (size_t)work->words.count);
  const char *problem = checkpoint_save(checkpoint, began);
  if (problem)
    diag_warning(call->search->puzzle->diags, (Span){0}, "the checkpoint cannot be saved: %s",
                 problem);
  return !problem;
}

void call_make_worker(Search *search, SolveOptions *options, int workers) {
  *options = *search->options;
  options->on_better = NULL;
  options->on_progress = NULL;
  options->split = NULL;
  search->options = options;
  *search->budget = budget_share(search->budget, workers);
}

void call_add_stop(Packet *packet, const Budget *budget) {
  packet_add(packet, budget->stop);
  packet_add_text(packet, budget->stop_reason);
}

void call_take_stop(Search *search, Slice *slice) {
  Stop stop = (Stop)slice_take(slice);
  const char *reason = slice_take_text(slice);
  if (stop)
    budget_stop(search->budget, stop, text_format(search->arena, "%s", reason));
}
