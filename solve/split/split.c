#include "solve/split/call.h"

#include <inttypes.h>
#include <string.h>

#include "base/host.h"
#include "compiler/meaning/check/check.h"
#include "runtime/parallel/exchange.h"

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

int split_planned_workers(const Search *search) {
  const SplitPlan *plan = search->options->split;
  uint64_t saved =
      plan && plan->checkpoint && !plan->ranks ? checkpoint_origin(plan->checkpoint).workers : 0;
  return saved ? (int)saved : split_all_workers(search);
}

uint64_t split_saved_skips(const SplitPlan *plan, uint64_t skipped) {
  static const Optimisation LATER[] = {OPTIMISE_DEAD_MOVES, OPTIMISE_TOLLS, OPTIMISE_IMPLIED,
                                       OPTIMISE_PARTIAL_BOUNDS};
  bool is_version_2 = plan->checkpoint && !checkpoint_origin(plan->checkpoint).options;
  for (int i = 0; is_version_2 && i < COUNT_OF(LATER); i++)
    skipped &= ~((uint64_t)1 << LATER[i]);
  return skipped | (uint64_t)is_version_2 << OPTIMISE_AUTOMORPHISMS;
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

Slice call_broadcast(const SplitCall *call, Slice slice) {
  Arena *arena = call->search->arena;
  Links *ranks = call->ranks;
  if (ranks) {
    Slice *out = NEW_ARRAY(arena, Slice, ranks->size), *in = NEW_ARRAY(arena, Slice, ranks->size);
    for (int rank = 0; ranks->rank == 0 && rank < ranks->size; rank++)
      out[rank] = slice;
    ranks->swap(ranks, out, in, &(uint64_t){0});
    slice = in[0];
  }
  return (Slice){arena_copy(arena, slice.words, slice.count * sizeof *slice.words), slice.count};
}

// An entry that waits for a later call is no misfit, since a call that runs out of memory at once
// saves nothing.
static bool take_saved(SplitCall *call) {
  Checkpoint *checkpoint = call->plan->checkpoint;
  Slice saved = checkpoint_take(checkpoint, call->name);
  const EntryName *waiting = saved.count ? NULL : checkpoint_waiting(checkpoint, call->name.job);
  if (!saved.count && checkpoint_waiting(checkpoint, 0))
    diag_warning(
        call->search->puzzle->diags, (Span){0},
        "a search begins anew, though some of the checkpoint's work has not been taken up");
  Packet packet = {.arena = call->search->arena};
  packet_add(&packet, waiting && waiting->call <= call->name.call);
  packet_add_words(&packet, saved.words, saved.count);
  call->saved = call_broadcast(call, packet_slice(&packet));
  bool is_misfit = slice_take(&call->saved);
  if (is_misfit)
    budget_stop(call->search->budget, STOP_CHECKPOINT, CHECKPOINT_MISFIT);
  call->plan->has_resumed |= call->saved.count > 0;
  return !is_misfit;
}

// Every rank runs the whole planner, and so comes to the same calls, unless a limit has stopped one
// of them. Then they part, and rank 0 goes on alone.
bool call_begin(SplitCall *call, Search *search, const char *name) {
  SplitPlan *plan = search->options->split ? search->options->split : NEW(search->arena, SplitPlan);
  // Release 0.1.0 lost answers under the bounds that are now confined, so its work must not match.
  const char *key = text_format(search->arena, "%" PRIx64 " %d %s%s", plan->job, plan->calls, name,
                                search->model && search->model->confines_bounds ? " confined" : "");
  *call = (SplitCall){search, plan,
                      .name = {hash_bytes(key, strlen(key)), plan->job, (uint64_t)plan->calls++}};
  if (search->budget->stop)
    return false;
  if (plan->ranks && !plan->is_alone)
    plan->is_alone = !split_ranks_agree(plan->ranks, call->name.key);
  if (plan->ranks && plan->is_alone && plan->ranks->rank > 0) {
    budget_stop(search->budget, STOP_WORKERS, "the ranks have parted");
    return false;
  }
  call->ranks = plan->is_alone ? NULL : plan->ranks;
  return !plan->checkpoint || take_saved(call);
}

bool call_save(const SplitCall *call, const Packet *entry, double began) {
  Checkpoint *checkpoint = call->plan->checkpoint;
  if (!checkpoint || (call->ranks && call->ranks->rank > 0))
    return false;
  const char *problem = checkpoint_save(checkpoint, call->name, packet_slice(entry), began);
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
