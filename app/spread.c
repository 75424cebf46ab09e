#include "app/spread.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/fingerprint.h"
#include "host/loader.h"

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
  const MpiPlugin *plugin = loader_load_plugin(run->arena, "pz-mpi.so", MPI_PLUGIN_NAME, &problem);
  Links *ranks = plugin ? plugin->join() : NULL;
  if (!ranks || ranks->size != size) {
    diag_error(run->diags, (Span){0}, "this is one of %ld MPI ranks, but %s", size,
               plugin ? "the plug-in is for another MPI than the one that started it" : problem);
    return false;
  }
  spread->ranks = ranks;
  run->standby = NULL;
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

static const char *planning_options(const Run *run) {
  const SolveOptions *solving = &run->arguments->solving;
  Text text = {.arena = run->arena};
  if (solving->engine)
    text_add(&text, " --engine %s", engine_name(solving->engine));
  if (solving->skipped == UINT64_MAX)
    text_add(&text, " --skip all");
  for (Optimisation skipped = 0; solving->skipped != UINT64_MAX && skipped < OPTIMISATIONS;
       skipped++)
    if (solving->skipped >> skipped & 1)
      text_add(&text, " --skip %s", optimisation_name(skipped));
  return text.length ? text.chars + 1 : "neither --engine nor --skip";
}

static void refuse_checkpoint(const Spread *spread, const Run *run, const char *why) {
  Origin origin = checkpoint_origin(spread->checkpoint);
  diag_error(run->diags, (Span){0}, "cannot resume from '%s': %s", run->arguments->checkpoint, why);
  if (origin.options)
    diag_note(run->diags, (Span){0}, "it was saved with %s; the memory limit was %" PRIu64 "M",
              origin.options, origin.memory >> 20);
  diag_note(
      run->diags, (Span){0},
      "resume with the options and the release of pz that saved it, or remove it to begin anew");
}

static void open_checkpoint(Spread *spread, const Run *run) {
  const Arguments *arguments = run->arguments;
  const char *problem = NULL;
  for (int i = 0; i < run->questions.count; i++)
    if (run->questions.items[i].want == WANT_LIST)
      problem = "a list cannot be resumed, since its answers are printed as they are found";
  uint64_t own[] = {spread->fingerprint, (uint64_t)arguments->shard, (uint64_t)arguments->shards};
  Origin origin = {planning_options(run), (uint64_t)run->threads, run->memory};
  if (!problem)
    spread->checkpoint = checkpoint_open(run->arena, arguments->checkpoint,
                                         hash_bytes(own, sizeof own), origin, &problem);
  const char *saved_options = problem ? NULL : checkpoint_origin(spread->checkpoint).options;
  if (problem)
    diag_error(run->diags, (Span){0}, "cannot use '%s' as the checkpoint: %s",
               arguments->checkpoint, problem);
  else if (saved_options && !text_equal(saved_options, origin.options))
    refuse_checkpoint(spread, run, "--engine or --skip has changed");
  else if (checkpoint_any_waiting(spread->checkpoint))
    fprintf(run->diags->out, "pz: resuming from the checkpoint '%s'\n", arguments->checkpoint);
}

static ExitStatus count_results(const Run *run, const Question *question, void *spread) {
  ((Spread *)spread)->results += jobs_count(run, question);
  return EXIT_SETTLED;
}

bool spread_open(Spread *spread, const Run *run, bool is_open) {
  const Arguments *arguments = run->arguments;
  int errors = run->diags->errors;
  if (is_open && arguments->shards && (arguments->print || arguments->b_file || run->album))
    diag_error(run->diags, (Span){0},
               "a shard prints JSON for 'pz merge', and takes no --print, --b-file or picture");
  if (is_open && (spread->ranks || arguments->checkpoint || arguments->shards))
    spread->fingerprint = fingerprint_of_run(run);
  if (is_open && arguments->shards)
    run_each_question(run, count_results, spread);
  if (is_open && arguments->checkpoint)
    open_checkpoint(spread, run);
  is_open &= run->diags->errors == errors;
  if (!spread->ranks || split_ranks_agree(spread->ranks, is_open ? spread->fingerprint : 0))
    return is_open;
  if (is_open)
    diag_error(run->diags, (Span){0}, "not every rank could read the same files");
  return false;
}

bool spread_admits(const Spread *spread, const Job *job, const Result *result) {
  if (result->stop == STOP_CHECKPOINT)
    refuse_checkpoint(spread, job->run, result->reason);
  else if (spread->checkpoint && result->status == STATUS_UNKNOWN && !job->split->has_resumed &&
           !standby_is_repeating(job->run->standby) &&
           checkpoint_waiting(spread->checkpoint, job->split->job))
    diag_warning(job->run->diags, (Span){0},
                 "%s was stopped before it came to its saved work, which is kept", job_name(job));
  return result->stop != STOP_CHECKPOINT;
}

// The results must be on the disk before the work is gone.
static ExitStatus close_checkpoint(const Spread *spread, const Run *run) {
  if (checkpoint_any_waiting(spread->checkpoint)) {
    refuse_checkpoint(spread, run, "the run went another way, and has not used its saved work");
    return EXIT_BAD_INPUT;
  }
  if (fflush(run->out) == 0 && !ferror(run->out) &&
      (fsync(fileno(run->out)) == 0 || errno == EINVAL || errno == EROFS))
    checkpoint_remove(spread->checkpoint);
  return EXIT_SETTLED;
}

ExitStatus spread_close(Spread *spread, const Run *run, ExitStatus status) {
  bool is_first = !spread->ranks || spread->ranks->rank == 0;
  if (spread->checkpoint && is_first && status == EXIT_SETTLED)
    status = close_checkpoint(spread, run);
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
  if (spread->checkpoint && standby_is_repeating(job->run->standby))
    checkpoint_read_again(spread->checkpoint);
  if (spread->checkpoint && !job->run->data && !question->sweeps.count &&
      job->run->questions.count == 1)
    checkpoint_assign(spread->checkpoint, plan->job);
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
         *shard = json_pack("{si si si ss sI}", "format", SHARD_FORMAT, "index", arguments->shard,
                            "of", arguments->shards, "run", fingerprint, "results",
                            (json_int_t)spread->results);
  if (text_equal(key, "share")) {
    json_put_text(shard, "split", job->split->shared_out);
    json_object_set_new(shard, "divisor", json_integer(divisor ? (json_int_t)divisor : 1));
  }
  if (job->puzzle->question->want == WANT_LIST && !text_equal(key, "listed"))
    json_object_set_new(shard, "lists", json_true());
  if (objective && objective->kind == STMT_MAXIMIZE)
    json_object_set_new(shard, "maximizes", json_true());
  json_object_set_new(line, "shard", shard);
  json_object_set_new(line, key, content);
  json_finish(line, job->run);
}
