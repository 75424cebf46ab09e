// Writing a certificate of a job's result, and checking one.
#include <string.h>

#include "api/results/plain.h"
#include "api/tasks/claim.h"
#include "api/tasks/solve.h"
#include "base/file.h"
#include "proof/write/certify.h"

// A solved result with what its certificate proves.
typedef struct {
  ResultType type;
  const ResultType *solved;
  const char *claim, *files;
} Certified;

static void describe_certified(pz_result *result, pz_value *record) {
  const Certified *certified = (const Certified *)result->type;
  certified->solved->describe(result, record);
  tree_add(result->arena, record, "certified", tree_text(certified->claim));
}

static void write_certified(pz_result *result, Text *out) {
  const Certified *certified = (const Certified *)result->type;
  certified->solved->write(result, out);
  text_add(out, "A certificate of '%s' is in %s.\n", certified->claim, certified->files);
}

static void add_certificate(pz_result *result, const char *claim, const char *files) {
  Certified *certified = NEW(result->arena, Certified);
  *certified = (Certified){*result->type, result->type, claim, files};
  certified->type.describe = describe_certified;
  certified->type.write = write_certified;
  result->type = &certified->type;
}

// A count shows no answer, so one may have to be sought. It knows nothing of `count by`.
static Strings example_of(const Job *job) {
  Strings examples = report_examples(job, 1);
  job_watch(job, job->puzzle->budget);
  if (!examples.count || !check_answer(job->puzzle, examples.items[0]).valid)
    budget_stop(job->puzzle->budget, STOP_UNDECIDED, "no answer was found to show");
  return examples;
}

static bool save(const Job *job, const char *path, const Text *head, const Text *body) {
  Replacement replacement = file_begin(&job->owner->results, path, 0666);
  file_add(&replacement, (Bytes){head->chars, head->length});
  file_add(&replacement, (Bytes){body->chars, body->length});
  const char *problem = file_finish(&replacement, true);
  if (problem)
    diag_error(job->run->diags, (Span){0}, "cannot write '%s': %s", path, problem);
  return !problem;
}

static pz_status report_failure(const Job *job) {
  if (job->puzzle->budget->stop == STOP_FAULT) {
    diag_remark(job->run->diags, "internal fault in %s: %s", job_name(job), job_stop_reason(job));
    return PZ_FAULT;
  }
  diag_warning(job->run->diags, (Span){0}, "no certificate is written: %s", job_stop_reason(job));
  return PZ_UNSETTLED;
}

static pz_status certify(Job *job, pz_result *result, void *prepared, Arena *arena) {
  Puzzle *puzzle = job->puzzle;
  const char *gap = NULL, *path = job->run->options->proof;
  budget_clear_stop(puzzle->budget);
  activity_begin(puzzle->budget, "writing the certificate", (Span){0});
  Claim claim = certify_claim(puzzle, &result->search, &gap);
  if (gap && !claim.answers.count && !claim.is_complete)
    claim.answers = example_of(job);
  Certificate made = certify_write(puzzle, prepared, &result->search, &claim, arena);
  result->search.stop = puzzle->budget->stop;
  if (puzzle->budget->stop)
    return report_failure(job);
  const char *suffix = made.kind ? made.kind->suffix : NULL,
             *beside = suffix ? text_format(result->arena, "%s%s", path, suffix) : NULL;
  job_reprieve(job);
  if ((beside && !save(job, beside, &(Text){0}, &made.second)) ||
      !save(job, path, &made.head, &made.body))
    return PZ_BAD_INPUT;
  add_certificate(result, claim_text(puzzle, &claim),
                  beside ? text_format(result->arena, "%s and %s", path, beside) : path);
  if (gap)
    diag_warning(job->run->diags, (Span){0}, "the certificate leaves a figure out: %s", gap);
  return gap ? PZ_UNSETTLED : PZ_OK;
}

static void *prepare(const Job *job, Arena *arena) {
  Budget *budget = job->puzzle->budget;
  if (budget->stop)
    return NULL;
  activity_begin(budget, "preparing the certificate", (Span){0});
  void *prepared = certify_writer(job->puzzle)->prepare(job->puzzle, arena);
  if (budget->stop >= STOP_OVERFLOW)
    budget->stop_reason =
        text_format(job->puzzle->arena, "no certificate can be made: %s", budget->stop_reason);
  return prepared;
}

// NULL unless preparing has made the search needless, and the user has not said how it is to go.
static const Result *settled_by(const Job *job, const void *prepared) {
  const SolveOptions *options = &job->run->options->solving;
  const BodyWriter *writer = certify_writer(job->puzzle);
  return prepared && writer->settled && !job->run->spread && !options->engine && !options->skipped
             ? writer->settled(job->puzzle, prepared)
             : NULL;
}

// NULL if nothing stands in the way.
static const char *rival_of(const Job *job) {
  const Options *options = job->run->options;
  Want want = job->puzzle->question->want;
  return options->design.random || options->design.forced ? "--random or --forced"
         : want == WANT_EXPLORE || want == WANT_HARDEST   ? "'explore' or 'hardest'"
         : options->shards || job->run->context->ranks    ? "shards or ranks"
         : options->confirm                               ? "--confirm"
         : job->givens && job->givens->list.count         ? "givens"
                                                          : NULL;
}

static pz_status prove_job(Job *job, const void *input, pz_result **result) {
  (void)input;
  if (!job->run->options->proof || rival_of(job)) {
    if (rival_of(job))
      diag_error(job->run->diags, (Span){0}, "--proof cannot go with %s", rival_of(job));
    else
      diag_error(job->run->diags, (Span){0}, "the option 'proof' names no file");
    job->errors++;
    return PZ_BAD_INPUT;
  }
  Arena arena = {.budget = job->puzzle->budget};
  void *prepared = prepare(job, &arena);
  pz_status status = solve_job(job, settled_by(job, prepared), result);
  if (status == PZ_OK) {
    int errors = job->run->diags->errors;
    status = certify(job, *result, prepared, &arena);
    job->errors += job->run->diags->errors - errors;
  }
  arena_free(&arena);
  return status;
}

pz_status pz_prove(Job *job, pz_result **result) {
  return result_of_task(prove_job, job, NULL, result);
}

typedef struct {
  const char *claim;         // that is proved; else NULL
  const char *file, *reason; // of a refusal
  int line;
  bool has_truth;
  Truth truth; // of the run's own claim
} Audit;

static void describe_audit(pz_result *result, pz_value *record) {
  const Audit *audit = result->detail;
  Arena *arena = result->arena;
  if (!audit->claim && !audit->file) {
    tree_add(arena, record, "status", tree_text("unknown"));
    tree_add(arena, record, "reason", tree_text(result->search.reason));
    return;
  }
  tree_add(arena, record, "valid", tree_bool(audit->claim));
  tree_add(arena, record, "certified", tree_text(audit->claim));
  figures_put_score(arena, record, "optimum", result->search.optimum);
  tree_add(arena, record, "answers", tree_text(result->search.answers));
  tree_add(arena, record, "answer", tree_text(result->search.answer.text));
  tree_add(arena, record, "verdict", tree_text(audit->has_truth ? truth_name(audit->truth) : NULL));
  tree_add(arena, record, "file", tree_text(audit->file));
  tree_add(arena, record, "line", tree_nonzero(audit->line));
  tree_add(arena, record, "reason", tree_text(audit->reason));
}

static void write_audit(pz_result *result, Text *out) {
  const Audit *audit = result->detail;
  const Job *job = result->job;
  if (audit->claim)
    text_add(out, "%s: it proves '%s'.\n", plain_verdict(job, true, "The certificate is right"),
             audit->claim);
  else if (audit->file)
    text_add(out, "%s: %s:%d: %s.\n", plain_verdict(job, false, "The certificate is refused"),
             audit->file, audit->line, audit->reason);
  else
    text_add(out, "Undecided: %s.\n", result->search.reason);
  if (audit->has_truth)
    text_add(out, "The claim is %s by it.\n", truth_name(audit->truth));
}

static pz_status accept_claim(const Job *job, const Claim *claim, pz_result *outcome) {
  Puzzle *puzzle = job->puzzle;
  Audit *audit = outcome->detail;
  Result *result = &outcome->search;
  bool is_solved = claim->answers.count, is_counted = claim->is_complete || !is_solved;
  audit->claim = claim_text(puzzle, claim);
  result->status = is_solved ? STATUS_SOLVED : STATUS_UNSOLVABLE;
  result->optimum = claim->optimum;
  result->answer.text =
      is_solved ? text_format(puzzle->arena, "%s", claim->answers.items[0]) : NULL;
  result->answers = is_counted ? text_format(puzzle->arena, "%d", claim->classes) : NULL;
  audit->has_truth = job->run->options->claim && job_reprieve(job);
  if (audit->has_truth)
    audit->truth = claim_judge_figures(job, result, claim->classes);
  return audit->has_truth ? truth_status(audit->truth) : PZ_OK;
}

// Its source is NULL after an error.
static Reader open_reader(Job *job, Arena *arena, const char *path) {
  Run run = *job->run;
  run.arena = arena;
  Reader reader = {arena, .source = run_read_file(&run, path)};
  job->errors += !reader.source;
  return reader;
}

static pz_status audit_files(Job *job, const char *path, Arena *arena, pz_result *outcome) {
  Puzzle *puzzle = job->puzzle;
  const BodyKind *kind = certify_writer(puzzle)->kind;
  Reader body = open_reader(job, arena, path), second = {0};
  if (!body.source)
    return PZ_BAD_INPUT;
  Claim claim;
  bool is_right = !puzzle->budget->stop && certificate_read_head(&body, puzzle, kind, &claim);
  if (is_right && claim_needs_body(puzzle, &claim)) {
    if (kind->suffix)
      second = open_reader(job, arena, text_format(arena, "%s%s", path, kind->suffix));
    if (kind->suffix && !second.source)
      return PZ_BAD_INPUT;
    is_right = kind->check(puzzle, &claim, &body, &second);
  }
  const Reader *refuser = body.refusal ? &body : &second;
  outcome->search = (Result){.stop = puzzle->budget->stop, .reason = job_stop_reason(job)};
  if (puzzle->budget->stop)
    return PZ_UNSETTLED;
  if (is_right)
    return accept_claim(job, &claim, outcome);
  *(Audit *)outcome->detail = (Audit){
      .file = text_format(outcome->arena, "%s", refuser->source ? refuser->source->name : path),
      .reason = text_format(outcome->arena, "%s", refuser->refusal),
      .line = refuser->line};
  return PZ_WRONG;
}

static pz_status audit_job(Job *job, const void *path, pz_result **result) {
  static const ResultType type = {describe_audit, .write = write_audit};
  pz_result *outcome = result_for_task(&type, job, sizeof(Audit));
  Arena arena = {.budget = job->puzzle->budget};
  activity_begin(job->puzzle->budget, "checking the certificate", (Span){0});
  pz_status status = audit_files(job, path, &arena, outcome);
  arena_free(&arena);
  job_reprieve(job);
  *result = status == PZ_BAD_INPUT ? NULL : result_finish(outcome);
  return status;
}

pz_status pz_check_proof(Job *job, const char *path, pz_result **result) {
  return result_of_task(audit_job, job, path, result);
}
