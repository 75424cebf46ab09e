// pz check
#include "compiler/meaning/check/check.h"

#include <string.h>
#include <unistd.h>

#include "app/claim.h"
#include "app/plain.h"
#include "compiler/meaning/check/answer_file.h"

static const ExitStatus EXITS[] = {[TRUTH_REFUTED] = EXIT_WRONG,
                                   [TRUTH_UNDECIDED] = EXIT_UNSETTLED,
                                   [TRUTH_CONFIRMED] = EXIT_SETTLED};

// An answer's verdict and, under --optimal, the search for a better one.
typedef struct {
  const char *text;
  Verdict verdict;
  const char *limit; // that left the answer unjudged
  bool was_searched;
  Result search;
  Truth is_best;
} Review;

static bool has_place(const Verdict *verdict) {
  return verdict->breach.span.source && !verdict->breach.span.source->is_prelude;
}

static const char *reason_of(const Job *job, const Verdict *verdict) {
  const Breach *breach = &verdict->breach;
  return breach->variables && *breach->variables
             ? text_format(job->puzzle->arena, "%s, where %s", breach->reason, breach->variables)
             : breach->reason;
}

static void print_job_name(const Job *job) {
  if (job->instance || job->puzzle->question->sweeps.count || job->run->questions.count > 1)
    printf("%s: ", job_name(job));
}

static void print_json(const Job *job, const Review *review) {
  const Verdict *verdict = &review->verdict;
  json_t *object = json_begin(job);
  if (review->limit) {
    json_put_text(object, "status", "unknown");
    json_put_text(object, "reason", review->limit);
  } else if (verdict->valid) {
    json_object_set_new(object, "valid", json_true());
    json_put_score(object, "value", verdict->score);
  } else {
    json_object_set_new(object, "valid", json_false());
    if (verdict->step)
      json_object_set_new(object, "step", json_integer(verdict->step));
    if (has_place(verdict))
      json_object_set_new(object, "line", json_integer(span_line(verdict->breach.span)));
    json_put_text(object, "reason", reason_of(job, verdict));
  }
  if (review->was_searched) {
    if (review->is_best != TRUTH_UNDECIDED)
      json_object_set_new(object, "optimal", json_boolean(review->is_best == TRUTH_CONFIRMED));
    json_put_text(object, "verdict", truth_name(review->is_best));
    json_put_result(object, job, &review->search);
    if (review->is_best != TRUTH_REFUTED)
      json_object_del(object, "answer");
  }
  json_finish(object, job->run);
}

static void print_search(const Job *job, const Review *review) {
  const Result *search = &review->search;
  if (review->is_best == TRUTH_CONFIRMED) {
    printf("%s: no answer is better.\n", plain_verdict(job, true, "It is the best"));
    return;
  }
  if (review->is_best == TRUTH_REFUTED)
    plain_print_answer(job,
                       text_format(job->puzzle->arena, "%s. A better answer:",
                                   plain_verdict(job, false, "It is not the best")),
                       search->answer.text, UNDEFINED);
  else
    printf("Whether it is the best is undecided.\n");
  printf("%s\n", report_summary(job, search, false));
}

static void print_plainly(const Job *job, const Review *review) {
  Puzzle *puzzle = job->puzzle;
  const Verdict *verdict = &review->verdict;
  print_job_name(job);
  if (review->limit) {
    printf("Undecided: %s.\n", review->limit);
  } else if (verdict->valid) {
    printf("%s%s%s.\n", plain_verdict(job, true, "The answer is right"),
           items_count(verdict->score) ? ", with the value " : "",
           items_count(verdict->score) ? report_score(job, verdict->score) : "");
  } else {
    printf("%s%s: %s.\n", plain_verdict(job, false, "The answer is wrong"),
           verdict->step ? text_format(puzzle->arena, " at step %d", verdict->step) : "",
           reason_of(job, verdict));
    if (has_place(verdict))
      printf("%s: %s\n", diag_place(puzzle->arena, verdict->breach.span),
             span_text(puzzle->arena, verdict->breach.span));
    if (verdict->has_world)
      plain_print_world(job, &verdict->world, UNDEFINED);
  }
  if (review->was_searched)
    print_search(job, review);
}

// A bound that has come up to the answer's value proves it best as well as an optimum does.
static ExitStatus seek_better(const Job *job, Review *review) {
  Value score = value_copy(job->puzzle->arena, review->verdict.score);
  Result *search = &review->search;
  review->verdict.score = score;
  *search = report_solve(job, (Listener){0});
  if (search->status >= STATUS_REFUSED)
    return report_exit_status(search);
  plain_print_explanation(job, search);
  Value found = value_defined(search->optimum) ? search->optimum : search->best;
  Value bound = value_defined(search->optimum) ? search->optimum : search->bound;
  int margin = value_defined(bound) ? conditions_compare_scores(job->puzzle, bound, score) : -1;
  if (margin > 0 || search->status == STATUS_UNSOLVABLE) {
    fprintf(stderr, "pz: internal fault in %s: the search ruled out a right answer\n",
            job_name(job));
    return EXIT_FAULT;
  }
  bool is_beaten = search->answer.text && value_defined(found) &&
                   conditions_compare_scores(job->puzzle, found, score) < 0;
  review->is_best = is_beaten ? TRUTH_REFUTED : margin == 0 ? TRUTH_CONFIRMED : TRUTH_UNDECIDED;
  review->was_searched = true;
  return EXITS[review->is_best];
}

static ExitStatus check_job(const Job *job, void *context) {
  Puzzle *puzzle = job->puzzle;
  Review review = {0};
  activity_begin(puzzle->budget, "checking the answer", (Span){0});
  if (job->is_elaborated) {
    review.text = answer_file_text(puzzle, context);
    if (!review.text)
      return EXIT_BAD_INPUT;
    review.verdict = check_answer(puzzle, review.text);
  }
  review.limit = job_stop_reason(job);
  ExitStatus status = review.limit           ? EXIT_UNSETTLED
                      : review.verdict.valid ? EXIT_SETTLED
                                             : EXIT_WRONG;
  if (status == EXIT_SETTLED && job->run->arguments->optimal)
    status = seek_better(job, &review);
  job_reprieve(job);
  (json_is_wanted(job->run->arguments) ? print_json : print_plainly)(job, &review);
  bool is_beaten = review.was_searched && review.is_best == TRUTH_REFUTED;
  if (!review.limit)
    plain_exhibit_answer(job, NULL, review.text, is_beaten ? "The given answer" : NULL, UNDEFINED);
  if (is_beaten)
    plain_exhibit_answer(job, NULL, review.search.answer.text, "A better one", UNDEFINED);
  return status;
}

static void print_judgement(const Job *job, const Judgement *judgement) {
  const char *verdict =
      text_format(job->puzzle->arena, "The claim is %s.", truth_name(judgement->truth));
  const Result *result = &judgement->result;
  bool has_figure = result->status != STATUS_SOLVED || result->answers || result->has_layers ||
                    value_defined(result->optimum);
  print_job_name(job);
  printf("%s %s\n",
         judgement->truth == TRUTH_UNDECIDED
             ? verdict
             : plain_verdict(job, judgement->truth == TRUTH_CONFIRMED, verdict),
         has_figure ? report_summary(job, result, judgement->is_counted) : "There is an answer.");
  if (judgement->truth == TRUTH_REFUTED && judgement->result.start) {
    printf("The hardest position:\n");
    plain_print_world(job, judgement->result.start, UNDEFINED);
  }
  for (int i = 0; i < judgement->examples.count; i++)
    plain_print_answer(job, i ? "Another:" : "An answer:", judgement->examples.items[i], UNDEFINED);
}

static ExitStatus claim_job(const Job *job, void *context) {
  (void)context;
  Judgement judgement = claim_judge(job, true);
  if (judgement.result.status >= STATUS_REFUSED)
    return report_exit_status(&judgement.result);
  plain_print_explanation(job, &judgement.result);
  if (json_is_wanted(job->run->arguments)) {
    json_t *object = json_begin(job);
    json_put_text(object, "verdict", truth_name(judgement.truth));
    claim_put_json(object, job, &judgement);
    json_finish(object, job->run);
  } else {
    print_judgement(job, &judgement);
  }
  if (judgement.examples.count && !judgement.result.start)
    plain_exhibit_answers(job, judgement.examples);
  else
    plain_exhibit_result(job, &judgement.result);
  return EXITS[judgement.truth];
}

// NULL after an error.
static const Source *read_answer(const Run *run) {
  const char *given = run->arguments->answer;
  if (given && given[0] != '@')
    return source_from_text(run->arena, "<answer>", given);
  bool is_piped = !given || text_equal(given, "@-");
  if (is_piped && run->data && text_equal(run->arguments->files.items[1], "-")) {
    diag_error(run->diags, (Span){0},
               "standard input holds the DATA, so the answer needs --answer");
    return NULL;
  }
  if (is_piped && isatty(STDIN_FILENO))
    fputs("Type the answer, and then Ctrl-D on a line of its own.\n", stderr);
  return run_read_file(run, is_piped ? "-" : given + 1);
}

static ExitStatus check_question(const Run *run, const Question *question, void *context) {
  const Source *answer = context;
  ExitStatus status = EXIT_SETTLED;
  if (run->arguments->optimal && !question->objective) {
    diag_error(run->diags, (Span){0},
               "--optimal needs a 'minimize' or 'maximize', and '%s' has none", question->name);
    return EXIT_BAD_INPUT;
  }
  if (answer)
    status = jobs_run(
        run, run->arguments->optimal ? report_variant(run->arena, question, WANT_ONE) : question,
        check_job, (void *)answer->text);
  if (!run->arguments->claim)
    return status;
  question = claim_question(run, question);
  return exit_worse(status, question ? jobs_run(run, question, claim_job, NULL) : EXIT_BAD_INPUT);
}

ExitStatus command_check(Run *run) {
  const Arguments *arguments = run->arguments;
  if (!run_open_files(run, arguments->all))
    return EXIT_BAD_INPUT;
  bool has_answer = !arguments->claim || arguments->answer || arguments->optimal;
  const Source *answer = has_answer ? read_answer(run) : NULL;
  if (has_answer && !answer)
    return EXIT_BAD_INPUT;
  ExitStatus status = run_each_question(run, check_question, (void *)answer);
  return exit_worse(status, run_write_album(run));
}
