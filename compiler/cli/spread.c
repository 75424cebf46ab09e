#include "compiler/cli/spread.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/cli/fingerprint.h"
#include "compiler/native/plugins.h"

// As MPICH's and Open MPI's launchers tell it.
static long count_ranks(void) {
  const char *size = getenv("PMI_SIZE");
  size = size ? size : getenv("OMPI_COMM_WORLD_SIZE");
  return size ? strtol(size, NULL, 10) : 1;
}

// The tasks of a Slurm array may look like ranks, and are told by their --shard.
bool spread_join(Spread *spread, Run *run) {
  long size = count_ranks();
  if (size < 2 || run->arguments->shards)
    return true;
  const char *problem = NULL;
  const MpiPlugin *plugin = plugins_load(run->arena, "pz-mpi.so", MPI_PLUGIN_NAME, &problem);
  Links *ranks = plugin ? plugin->join() : NULL;
  if (!ranks || ranks->size != size) {
    diag_error(run->diags, (Span){0}, "this is one of %ld MPI ranks, but %s", size,
               plugin ? "the plug-in is for another MPI than the one that started it" : problem);
    return false;
  }
  spread->ranks = ranks;
  // The launcher gives standard input to rank 0 alone, and might keep the others waiting for it.
  if (ranks->rank > 0 && !freopen("/dev/null", "r", stdin))
    clearerr(stdin);
  run->threads = run->arguments->threads ? run->threads : 1;
  if (ranks->rank > 0 && freopen("/dev/null", "w", stdout)) {
    run->diags->out = stdout;
    run->meter = NULL;
  }
  return true;
}

static void open_checkpoint(Spread *spread, const Run *run) {
  const Arguments *arguments = run->arguments;
  const char *problem = NULL;
  for (int i = 0; i < run->questions.count; i++)
    if (run->questions.items[i]->want == WANT_LIST)
      problem = "a list cannot be resumed, since its answers are printed as they are found";
  uint64_t own[] = {spread->fingerprint, (uint64_t)arguments->shard, (uint64_t)arguments->shards};
  if (!problem && run_may_write(run, arguments->checkpoint))
    spread->checkpoint =
        checkpoint_open(run->arena, arguments->checkpoint, hash_bytes(own, sizeof own), &problem);
  if (problem)
    diag_error(run->diags, (Span){0}, "cannot use '%s' as the checkpoint: %s",
               arguments->checkpoint, problem);
}

bool spread_open(Spread *spread, const Run *run, bool is_open) {
  const Arguments *arguments = run->arguments;
  int errors = run->diags->errors;
  if (is_open && arguments->shards && (arguments->print || arguments->b_file || run->album))
    diag_error(run->diags, (Span){0},
               "a shard prints JSON for 'pz merge', and takes no --print, --b-file or picture");
  if (is_open && (spread->ranks || arguments->checkpoint || arguments->shards))
    spread->fingerprint = fingerprint_of_run(run);
  if (is_open && arguments->checkpoint)
    open_checkpoint(spread, run);
  is_open &= run->diags->errors == errors;
  if (!spread->ranks || split_ranks_agree(spread->ranks, is_open ? spread->fingerprint : 0))
    return is_open;
  if (is_open)
    diag_error(run->diags, (Span){0}, "not every rank could read the same files");
  return false;
}

ExitStatus spread_close(Spread *spread, const Run *run, ExitStatus status) {
  bool is_first = !spread->ranks || spread->ranks->rank == 0;
  bool is_printed = fflush(run->out) == 0 && !ferror(run->out);
  if (spread->checkpoint && is_first && status == EXIT_SETTLED && is_printed)
    checkpoint_remove(spread->checkpoint);
  if (spread->ranks)
    split_leave_ranks(spread->ranks);
  return is_first ? status : EXIT_SETTLED;
}

// Only counts, lists and optima of routes and arrangements have prefixes to share out. The rest,
// and the instances of DATA, are dealt to the shards in turn.
bool spread_plan(Spread *spread, const Job *job, SplitPlan *plan) {
  const Arguments *arguments = job->run->arguments;
  const Question *question = job->puzzle->question;
  const char *name = job_name(job);
  *plan = (SplitPlan){.workers = job->run->threads,
                      .checkpoint = spread->checkpoint,
                      .ranks = spread->ranks,
                      .job = hash_bytes(name, strlen(name))};
  bool is_divisible = question->want == WANT_COUNT || question->want == WANT_LIST ||
                      (question->want == WANT_ONE && question->objective);
  bool is_batch =
      job->instance && (!job->is_first || job->batch == NULL || job->batch->remaining > 0);
  if (arguments->shards && (question->is_play || !is_divisible || is_batch))
    return (job->instance ? job->instance - 1 : spread->jobs++) % arguments->shards ==
           arguments->shard - 1;
  plan->shard = arguments->shard;
  plan->shards = arguments->shards;
  return true;
}

void spread_print_shard(const Spread *spread, const Job *job, const char *key, json_t *content,
                        uint64_t divisor) {
  const Arguments *arguments = job->run->arguments;
  const Stmt *objective = job->puzzle->question->objective;
  char fingerprint[20];
  snprintf(fingerprint, sizeof fingerprint, "%016" PRIx64, spread->fingerprint);
  json_t *line = json_begin(job),
         *shard = json_pack("{si si si ss}", "format", SHARD_FORMAT, "index", arguments->shard,
                            "of", arguments->shards, "run", fingerprint);
  if (text_equal(key, "share")) {
    json_put_text(shard, "split", job->split->shared_out);
    json_object_set_new(shard, "divisor", json_integer(divisor ? (json_int_t)divisor : 1));
  }
  if (objective && objective->kind == STMT_MAXIMIZE)
    json_object_set_new(shard, "maximizes", json_true());
  json_object_set_new(line, "shard", shard);
  json_object_set_new(line, key, content);
  json_finish(line, job->run);
}
