#include "api/run/spread.h"

#include <inttypes.h>
#include <string.h>

#include "api/run/fingerprint.h"
#include "base/host.h"

pz_status pz_join_ranks(pz_context *context, int size, int *rank) {
  GUARD(context, PZ_NO_MEMORY);
  const char *problem = "this host has no plug-ins";
  const MpiPlugin *plugin =
      context->host->load_plugin
          ? context->host->load_plugin(&context->arena, "pz-mpi.so", MPI_PLUGIN_NAME, &problem)
          : NULL;
  Links *ranks = plugin ? plugin->join() : NULL;
  if (!ranks || ranks->size != size) {
    diag_error(&context->diags, (Span){0}, "this is one of %d MPI ranks, but %s", size,
               plugin ? "the plug-in is for another MPI than the one that started it" : problem);
    return PZ_BAD_INPUT;
  }
  context->ranks = ranks;
  *rank = ranks->rank;
  return PZ_OK;
}

static const char *describe_skips(const Run *run) {
  const SolveOptions *solving = &run->options->solving;
  Text text = {.arena = run->arena};
  bool skips_all = (solving->skipped & SKIP_ALL) == SKIP_ALL;
  uint64_t named = skips_all ? solving->skipped & ~SKIP_ALL : solving->skipped;
  if (skips_all)
    text_add(&text, " --skip all");
  for (Optimisation skipped = 0; skipped < OPTIMISATIONS; skipped++)
    if (named >> skipped & 1)
      text_add(&text, " --skip %s", optimisation_name(skipped));
  return text.length ? text.chars + 1 : "no --skip";
}

static void refuse_checkpoint(const Run *run, const char *why) {
  const char *skips = run->spread->checkpoint->skips;
  diag_error(run->diags, (Span){0}, "cannot resume from '%s': %s", run->options->checkpoint, why);
  if (skips)
    diag_note(run->diags, (Span){0}, "it was saved with %s", skips);
  diag_note(
      run->diags, (Span){0},
      "resume with the options and the release of pz that saved it, or remove it to begin anew");
}

static uint64_t fingerprint_of_shard(const Run *run) {
  uint64_t own[] = {fingerprint_of_run(run), (uint64_t)run->options->shard,
                    (uint64_t)run->options->shards};
  return hash_bytes(own, sizeof own);
}

// Release 0.1.0 listed the domain `subsets(S, k)`, so its saved work goes on in that way.
static void follow_checkpoint(Run *run) {
  bool has_composites = false;
  for (int i = 0; i < run->questions.count; i++)
    has_composites |= run->questions.items[i].has_composites;
  run->overrides.lists_subsets = has_composites;
  run->overrides.lists_subsets =
      has_composites &&
      checkpoint_has_fingerprint(run->options->checkpoint, fingerprint_of_shard(run));
}

static void open_checkpoint(Spread *spread, const Run *run) {
  const Options *options = run->options;
  const char *problem = NULL;
  for (int i = 0; i < run->questions.count; i++)
    if (run->questions.items[i].want == WANT_LIST)
      problem = "a list cannot be resumed, since its answers are printed as they are found";
  const char *skips = describe_skips(run);
  if (!problem)
    spread->checkpoint = checkpoint_open(run->arena, options->checkpoint, fingerprint_of_shard(run),
                                         skips, &problem);
  if (problem)
    diag_error(run->diags, (Span){0}, "cannot use '%s' as the checkpoint: %s", options->checkpoint,
               problem);
  else if (spread->checkpoint->skips && !text_equal(spread->checkpoint->skips, skips))
    refuse_checkpoint(run, "--skip has changed");
  else if (checkpoint_waiting(spread->checkpoint, NULL))
    diag_remark(run->diags, "resuming from the checkpoint '%s'", options->checkpoint);
}

static int64_t count_results(const Run *run) {
  int64_t results = 0;
  for (int i = 0; i < run->questions.count; i++) {
    Arena arena = {.heap = &run->context->heap};
    results += jobs_count(run, question_build(&arena, run->diags, run->program,
                                              run->questions.items[i].ask, &run->overrides));
    arena_free(&arena);
  }
  return results;
}

bool spread_open(Run *run, bool is_open) {
  const Options *options = run->options;
  Links *ranks = run->context->ranks;
  if (!ranks && !options->checkpoint && !options->shards)
    return is_open;
  Spread *spread = run->spread = NEW(run->arena, Spread);
  int errors = run->diags->errors;
  if (is_open && options->shards && (options->print || options->b_file || run->album))
    diag_error(run->diags, (Span){0},
               "a shard prints JSON for 'pz merge', and takes no --print, --b-file or picture");
  if (is_open && options->confirm && (options->shards || ranks))
    diag_error(run->diags, (Span){0},
               "--confirm needs the whole search on one machine, so it takes no --shard or ranks");
  if (is_open && options->checkpoint)
    follow_checkpoint(run);
  if (is_open)
    spread->fingerprint = fingerprint_of_run(run);
  if (is_open && options->shards)
    spread->results = count_results(run);
  if (is_open && options->checkpoint)
    open_checkpoint(spread, run);
  is_open &= run->diags->errors == errors;
  bool agree = !ranks || split_ranks_agree(ranks, is_open ? spread->fingerprint : 0);
  if (is_open && !agree)
    diag_error(run->diags, (Span){0}, "not every rank could read the same files");
  if (is_open && agree && ranks && spread->checkpoint)
    checkpoint_share(spread->checkpoint, ranks);
  return is_open && agree;
}

bool spread_admits(const Job *job, const Result *result) {
  Checkpoint *checkpoint = job->split ? job->split->checkpoint : NULL;
  if (result->stop == STOP_CHECKPOINT)
    refuse_checkpoint(job->run, result->reason);
  else if (checkpoint && result->status == STATUS_UNKNOWN && !job->split->has_resumed &&
           !job->is_repeated && checkpoint_waiting(checkpoint, job->split->job))
    diag_warning(job->run->diags, (Span){0},
                 "%s was stopped before it came to its saved work, which is kept", job_name(job));
  return result->stop != STOP_CHECKPOINT;
}

pz_status pz_finish(pz_context *context, pz_status status, bool is_stored) {
  GUARD(context, PZ_NO_MEMORY);
  const Run *run = &context->run;
  bool is_first = !context->ranks || context->ranks->rank == 0;
  Checkpoint *checkpoint =
      run->spread && is_first && status == PZ_OK ? run->spread->checkpoint : NULL;
  bool has_unused_work = checkpoint && checkpoint_waiting(checkpoint, NULL);
  if (has_unused_work)
    refuse_checkpoint(run, "the run went another way, and has not used its saved work");
  else if (checkpoint && is_stored)
    checkpoint_remove(checkpoint);
  if (context->ranks)
    split_leave_ranks(context->ranks);
  context->ranks = NULL;
  context->is_resolved = false;
  return has_unused_work ? PZ_BAD_INPUT : is_first ? status : PZ_OK;
}

// Only counts, lists and optima of routes and arrangements have prefixes to share out. The rest,
// and the instances of DATA, are dealt to the shards in turn.
bool spread_plan(const Job *job, SplitPlan *plan) {
  Spread *spread = job->run->spread;
  const Options *options = job->run->options;
  const Question *question = job->puzzle->question;
  const char *name = job_name(job);
  *plan = (SplitPlan){.workers = job->run->context->limits.threads,
                      .checkpoint = spread->checkpoint,
                      .ranks = job->run->context->ranks,
                      .job = name};
  if (spread->checkpoint && job->is_repeated)
    checkpoint_read_again(spread->checkpoint);
  if (spread->checkpoint && !job->run->data && !question->sweeps.count &&
      job->run->questions.count == 1)
    checkpoint_assign(spread->checkpoint, plan->job);
  bool is_divisible = question->want == WANT_COUNT || question->want == WANT_LIST ||
                      (question->want == WANT_ONE && question->objective);
  bool is_batch =
      job->instance && (!job->is_first || job->batch == NULL || job->batch->remaining > 0);
  if (options->shards && (question->is_play || !is_divisible || is_batch))
    return (job->instance ? job->instance - 1 : spread->jobs++) % options->shards ==
           options->shard - 1;
  plan->shard = options->shard;
  plan->shards = options->shards;
  return true;
}

pz_value spread_describe_shard(Arena *arena, const Job *job, const char *key, uint64_t divisor) {
  const Run *run = job->run;
  const Question *question = job->puzzle->question;
  pz_value shard = TREE_RECORD;
  tree_add(arena, &shard, "format", tree_int(SHARD_FORMAT));
  tree_add(arena, &shard, "index", tree_int(run->options->shard));
  tree_add(arena, &shard, "of", tree_int(run->options->shards));
  tree_add(arena, &shard, "run",
           tree_text(text_format(arena, "%016" PRIx64, run->spread->fingerprint)));
  tree_add(arena, &shard, "results", tree_int(run->spread->results));
  if (text_equal(key, "share")) {
    tree_add(arena, &shard, "split", tree_text(job->split->shared_out));
    tree_add(arena, &shard, "divisor", tree_int(divisor ? (int64_t)divisor : 1));
  }
  tree_add(arena, &shard, "lists",
           tree_flag(question->want == WANT_LIST && !text_equal(key, "listed")));
  tree_add(arena, &shard, "maximizes",
           tree_flag(question->objective && question->objective->kind == STMT_MAXIMIZE));
  return shard;
}
