#include "api/tasks/solve.h"

#include "api/results/b_file.h"
#include "api/results/evidence.h"
#include "api/results/exhibit.h"
#include "api/results/plain.h"
#include "api/results/table.h"
#include "api/run/spread.h"

// Later answers of a shard's list come without values, so that its file is not too large to merge.
enum { MOST_BYTES_WITH_VALUES = 32 << 20 };

static bool is_for_person(const Options *options) {
  return !options_want_json(options) && !options->b_file;
}

const char *pz_heading(Job *job) {
  GUARD(job->run->context, NULL);
  Puzzle *puzzle = job->puzzle;
  Text out = {.arena = &job->owner->results};
  if (job->status != PZ_OK || !is_for_person(job->run->options))
    return "";
  if (table_suits(job->owner->question) && !job->run->options->design.random &&
      !job->run->options->design.forced)
    return job->is_first
               ? text_format(out.arena, "%s: %s\n", run_title(job->run), puzzle->question->name)
               : "";
  plain_write_heading(&out, job);
  if (puzzle->question->is_play && !puzzle->start_varies && job->is_elaborated &&
      puzzle->question->want != WANT_HARDEST) {
    World start = scene_unsolved(puzzle);
    plain_write_world(&out, job, &start, UNDEFINED);
  }
  return text_string(&out);
}

static void print_shard_line(Text *out, pz_result *result, const char *key, pz_value content) {
  Arena *arena = result->arena;
  pz_value line = figures_of_job(arena, result->job);
  tree_add(arena, &line, "shard",
           spread_describe_shard(arena, result->job, key, result->search.divisor));
  tree_add(arena, &line, key, content);
  result_print_record(out, result->run->options, &line);
}

static bool print_elsewhere(pz_result *result, Text *out) {
  print_shard_line(out, result, "elsewhere", tree_bool(true));
  return true;
}

static void describe_listed(pz_result *result, pz_value *record) {
  figures_put_answer(result->arena, record, result->job, &result->search.answer);
}

static void write_listed(pz_result *result, Text *out) {
  const Answer *answer = &result->search.answer;
  if (value_defined(answer->shown))
    text_add(out, "  %s  =>  %s\n", answer->text, report_shown(result->job, answer->shown));
  else
    text_add(out, "  %s\n", answer->text);
}

static bool print_listed(pz_result *result, Text *out) {
  Spread *spread = result->run->spread;
  if (result->run->options->shards) {
    print_shard_line(out, result, "listed",
                     result_content(result, spread->listed_bytes < MOST_BYTES_WITH_VALUES));
    spread->listed_bytes += out->length;
  } else if (!result->run->options->b_file) {
    result_print(result, out);
  }
  return true;
}

void solve_hear_listed(void *solved, const Answer *answer) {
  static const ResultType type = {describe_listed, write_listed, .print = print_listed};
  const Job *job = ((pz_result *)solved)->job;
  Strings *kept = ((pz_result *)solved)->detail;
  pz_context *caller = job->run->context;
  if (job->run->album && kept->count <= ALBUM_MOST_ANSWERS)
    PUSH(job->puzzle->arena, *kept, text_format(job->puzzle->arena, "%s", answer->text));
  pz_result listed = result_new(&type, job);
  ArenaMark mark = arena_mark(listed.arena);
  listed.search.answer = *answer;
  if (caller->callbacks.on_listed && !caller->callbacks.on_listed(caller->callbacks.user, &listed))
    budget_stop(job->puzzle->budget, STOP_NEEDLESS, "no more answers were wanted");
  guard_pass_on(caller);
  arena_release(listed.arena, mark);
}

static void write_solved(pz_result *result, Text *out) {
  plain_write_result(out, result->job, &result->search);
}

void solve_draw(pz_result *result, Album *album) {
  const Strings *kept = result->detail;
  if (kept->count)
    exhibit_answers(album, result->job, *kept);
  else
    exhibit_result(album, result->job, &result->search);
}

static bool print_solved(pz_result *result, Text *out) {
  const Job *job = result->job;
  const Options *options = job->run->options;
  if (options->shards)
    print_shard_line(out, result, job->split->shards && job->split->shared_out ? "share" : "whole",
                     result_content(result, true));
  else if (options->b_file)
    return b_file_write(out, result);
  else if (is_for_person(options) && table_suits(job->owner->question))
    table_write_row(out, job, &result->search);
  else
    result_print(result, out);
  return true;
}

static pz_status refuse_together(Job *job, const char *option, const char *rival) {
  diag_error(job->run->diags, (Span){0}, "%s cannot go with %s", option, rival);
  job->errors++;
  return PZ_BAD_INPUT;
}

// A b-file has no place for it, and a lone key must not pass for confirmed.
static void remark_on_evidence(const Job *job, const Result *result) {
  const Options *options = job->run->options;
  const char *words = options->b_file || (options->print && confirm_is_lacking(result))
                          ? evidence_words(&job->owner->results, result)
                          : NULL;
  if (words)
    diag_remark(job->run->diags, "%s: %s", job_name(job), words);
}

pz_status solve_job(Job *job, const void *input, pz_result **result) {
  static const ResultType solved = {figures_put_result, write_solved, solve_draw, print_solved},
                          elsewhere = {.print = print_elsewhere};
  if (job->run->options->confirm && job->givens && job->givens->list.count)
    return refuse_together(job, "--confirm", "givens");
  job->heeds_givens = job->givens && !job->run->options->confirm;
  job->split = job->run->spread ? NEW(&job->owner->results, SplitPlan) : NULL;
  if (job->split && !spread_plan(job, job->split)) {
    *result = result_for_task(&elsewhere, job, 0);
    return PZ_OK;
  }
  pz_result *outcome = result_for_task(&solved, job, sizeof(Strings));
  outcome->search =
      input ? *(const Result *)input : report_solve(job, (Listener){solve_hear_listed, outcome});
  // What has been prepared may lie in the evaluator's scratch memory, and must outlast the task.
  job->mark = job->heeds_givens ? eval_mark(job->puzzle->eval) : job->mark;
  if (outcome->search.status >= STATUS_REFUSED)
    return report_status(&outcome->search);
  if (!spread_admits(job, &outcome->search))
    return PZ_BAD_INPUT;
  remark_on_evidence(job, &outcome->search);
  *result = result_finish(outcome);
  return report_status(&outcome->search);
}

static pz_status survey_job(Job *job, const void *input, pz_result **result) {
  const Options *options = job->run->options;
  Want want = job->puzzle->question->want;
  (void)input;
  const char *rival = options->design.random && options->design.forced ? "--forced"
                      : want == WANT_EXPLORE || want == WANT_HARDEST   ? "'explore' or 'hardest'"
                      : job->run->spread                       ? "a checkpoint, shards or ranks"
                      : options->confirm                       ? "--confirm"
                      : options->b_file                        ? "--b-file"
                      : job->givens && job->givens->list.count ? "givens"
                                                               : NULL;
  if (!rival && options->design.forced && job->puzzle->question->is_play)
    rival = "a play";
  if (!rival)
    return (options->design.random ? random_job : forced_job)(job, result);
  return refuse_together(job, options->design.random ? "--random" : "--forced", rival);
}

pz_status pz_solve(Job *job, pz_result **result) {
  const DesignOptions *design = &job->run->options->design;
  return result_of_task(design->random || design->forced ? survey_job : solve_job, job, NULL,
                        result);
}
