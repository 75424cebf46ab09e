// pz solve

#include "app/b_file.h"
#include "app/plain.h"
#include "app/spread.h"
#include "app/table.h"

typedef enum { FORM_PLAIN, FORM_TABLE, FORM_JSON, FORM_B_FILE, FORM_SHARD } Form;

// Only the first job of a question, and those of a b-file or a spread run, change it; none of them
// is run in parallel.
typedef struct {
  Form form;
  int questions_begun;
  BFile b_file;
  Spread spread;
} Output;

typedef struct {
  const Job *job;
  const Output *output;
  Strings kept; // for the album
  int count;
} Listing;

static void print_listed(void *context, const Answer *answer) {
  Listing *listing = context;
  const Job *job = listing->job;
  FILE *out = job->run->out;
  if (job->run->album && listing->count++ <= ALBUM_MOST_ANSWERS)
    PUSH(job->puzzle->arena, listing->kept, text_format(job->puzzle->arena, "%s", answer->text));
  if (listing->output->form == FORM_SHARD) {
    json_t *object = json_object();
    json_put_answer(object, job, answer);
    spread_print_shard(&listing->output->spread, job, "listed", object, 0);
  } else if (listing->output->form == FORM_JSON) {
    json_t *object = json_begin(job);
    json_put_answer(object, job, answer);
    json_finish(object, job->run);
  } else if (listing->output->form == FORM_PLAIN && value_defined(answer->shown)) {
    fprintf(out, "  %s  =>  %s\n", answer->text, report_shown(job, answer->shown));
  } else if (listing->output->form == FORM_PLAIN) {
    fprintf(out, "  %s\n", answer->text);
  }
  if (ferror(out))
    budget_stop(job->puzzle->budget, STOP_CANCELLED, "the output cannot be written");
}

static void print_opening(const Job *job, Output *output) {
  Puzzle *puzzle = job->puzzle;
  bool is_first = job->is_first && output->questions_begun++ == 0;
  if (*job->printed >= PRINTED_OPENING)
    return;
  *job->printed = PRINTED_OPENING;
  if (output->form == FORM_TABLE && job->is_first)
    fprintf(job->run->out, "%s%s: %s\n", is_first ? "" : "\n", run_title(job->run),
            puzzle->question->name);
  if (output->form != FORM_PLAIN)
    return;
  plain_print_heading(job, is_first);
  if (puzzle->question->is_play && !puzzle->start_varies && job->is_elaborated &&
      puzzle->question->want != WANT_HARDEST) {
    World start = scene_unsolved(puzzle);
    plain_print_world(job, &start, UNDEFINED);
  }
}

// Returns false after an error.
static bool print_result(const Job *job, Output *output, const Result *result) {
  json_t *object;
  switch (output->form) {
  case FORM_PLAIN: plain_print_result(job, result); break;
  case FORM_TABLE: table_print_row(job, result); break;
  case FORM_B_FILE: return b_file_print(&output->b_file, job, result);
  case FORM_SHARD:
    object = json_object();
    json_put_result(object, job, result);
    spread_print_shard(&output->spread, job,
                       job->split->shards && job->split->shared_out ? "share" : "whole", object,
                       result->divisor);
    break;
  case FORM_JSON:
    object = json_begin(job);
    json_put_result(object, job, result);
    json_finish(object, job->run);
  }
  return true;
}

static ExitStatus answer_job(const Job *job, Output *output) {
  print_opening(job, output);
  if (job->is_first)
    fflush(job->run->out);
  Listing listing = {.job = job, .output = output};
  Result result = report_solve(job, (Listener){print_listed, &listing});
  if (result.status >= STATUS_REFUSED)
    return report_exit_status(&result);
  if (!spread_admits(&output->spread, job, &result))
    return EXIT_BAD_INPUT;
  plain_print_explanation(job, &result);
  if (!print_result(job, output, &result))
    return EXIT_BAD_INPUT;
  if (listing.kept.count)
    plain_exhibit_answers(job, listing.kept);
  else
    plain_exhibit_result(job, &result);
  return report_exit_status(&result);
}

static ExitStatus solve_job(const Job *job, void *context) {
  Output *output = context;
  if (!spread_is_wanted(&output->spread, job->run))
    return answer_job(job, output);
  SplitPlan plan;
  Job spread = *job;
  spread.split = &plan;
  if (spread_plan(&output->spread, job, &plan))
    return answer_job(&spread, output);
  spread_print_shard(&output->spread, &spread, "elsewhere", json_true(), 0);
  return EXIT_SETTLED;
}

// A list is printed as it is found, and an album is filled in order.
static ExitStatus solve_question(const Run *run, const Question *question, void *context) {
  Output *output = context;
  const Arguments *arguments = run->arguments;
  output->form = arguments->shards           ? FORM_SHARD
                 : arguments->b_file         ? FORM_B_FILE
                 : json_is_wanted(arguments) ? FORM_JSON
                 : table_suits(question)     ? FORM_TABLE
                                             : FORM_PLAIN;
  if (output->form == FORM_B_FILE && !b_file_suits(run, question))
    return EXIT_BAD_INPUT;
  bool is_serial =
      question->want == WANT_LIST || run->album || spread_is_wanted(&output->spread, run);
  return (is_serial ? jobs_run : jobs_run_in_parallel)(run, question, solve_job, output);
}

ExitStatus command_solve(Run *run) {
  const Arguments *arguments = run->arguments;
  Output output = {0};
  if (!spread_join(&output.spread, run))
    return EXIT_BAD_INPUT;
  if (!spread_open(&output.spread, run, run_open_files(run, arguments->all)))
    return spread_close(&output.spread, run, EXIT_BAD_INPUT);
  if (output.spread.ranks && output.spread.ranks->rank > 0)
    run->album = NULL;
  ExitStatus status = run_each_question(run, solve_question, &output);
  Stmts asks = run->program->asks;
  bool names_others =
      output.form <= FORM_TABLE && output.questions_begun && !arguments->ask && !arguments->all;
  for (int i = 1; names_others && i < asks.count; i++)
    fprintf(run->out, "%s%s%s", i == 1 ? "Other questions, for --ask: " : ", ",
            stmt_name(asks.items[i])->text, i + 1 < asks.count ? "" : "\n");
  return spread_close(&output.spread, run, exit_worse(status, run_write_album(run)));
}
