// Checking an answer.
#include "compiler/meaning/check/check.h"

#include "api/results/evidence.h"
#include "api/results/exhibit.h"
#include "api/results/plain.h"
#include "api/tasks/claim.h"
#include "api/tasks/unfinished.h"
#include "compiler/meaning/check/answer_file.h"

// An answer's verdict and, where the best is asked for, the outcome of the search for a better one.
typedef struct {
  const char *text;
  Verdict verdict;
  const char *limit; // that left the answer unjudged
  bool was_searched;
  Truth is_best;
  Unfinished unfinished;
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

static void describe_review(pz_result *result, pz_value *record) {
  Arena *arena = result->arena;
  const Review *review = result->detail;
  const Verdict *verdict = &review->verdict;
  if (review->limit) {
    tree_add(arena, record, "status", tree_text("unknown"));
    tree_add(arena, record, "reason", tree_text(review->limit));
  } else if (verdict->valid) {
    tree_add(arena, record, "valid", tree_bool(true));
    figures_put_score(arena, record, "value", verdict->score);
  } else if (review->unfinished.is_plainly_partial) {
    tree_add(arena, record, "valid", tree_bool(false));
    tree_add(arena, record, "reason", tree_text(unfinished_reason(&review->unfinished, arena)));
  } else {
    tree_add(arena, record, "valid", tree_bool(false));
    tree_add(arena, record, "step", tree_nonzero(verdict->step));
    tree_add(arena, record, "line",
             tree_nonzero(has_place(verdict) ? span_line(verdict->breach.span) : 0));
    tree_add(arena, record, "reason", tree_text(reason_of(result->job, verdict)));
  }
  if (review->unfinished.is_partial)
    unfinished_describe(&review->unfinished, arena, record);
  if (!review->was_searched)
    return;
  if (review->is_best != TRUTH_UNDECIDED)
    tree_add(arena, record, "optimal", tree_bool(review->is_best == TRUTH_CONFIRMED));
  tree_add(arena, record, "verdict", tree_text(truth_name(review->is_best)));
  if (review->is_best != TRUTH_REFUTED)
    result->search.answer.text = NULL;
  figures_put_result(result, record);
}

static void write_search(Text *out, const Job *job, Truth is_best, const Result *search) {
  if (is_best == TRUTH_CONFIRMED) {
    text_add(out, "%s: no answer is better.\n", plain_verdict(job, true, "It is the best"));
    return;
  }
  if (is_best == TRUTH_REFUTED)
    plain_write_answer(out, job,
                       text_format(job->puzzle->arena, "%s. A better answer:",
                                   plain_verdict(job, false, "It is not the best")),
                       search->answer.text, UNDEFINED);
  else
    text_add(out, "Whether it is the best is undecided.\n");
  text_add(out, "%s\n", report_summary(job, search, false));
}

static void write_review(pz_result *result, Text *out) {
  const Job *job = result->job;
  const Review *review = result->detail;
  const Verdict *verdict = &review->verdict;
  job_reprieve(job);
  plain_write_name(out, job);
  if (review->limit) {
    text_add(out, "Undecided: %s.\n", review->limit);
  } else if (verdict->valid) {
    text_add(out, "%s%s%s.\n", plain_verdict(job, true, "The answer is right"),
             items_count(verdict->score) ? ", with the value " : "",
             items_count(verdict->score) ? report_score(job, verdict->score) : "");
  } else if (review->unfinished.is_plainly_partial) {
    text_add(out, "%s: %s.\n", plain_verdict(job, false, "The answer is incomplete"),
             unfinished_reason(&review->unfinished, out->arena));
  } else {
    text_add(out, "%s%s: %s.\n", plain_verdict(job, false, "The answer is wrong"),
             verdict->step ? text_format(out->arena, " at step %d", verdict->step) : "",
             reason_of(job, verdict));
    if (has_place(verdict))
      text_add(out, "%s: %s\n", diag_place(out->arena, verdict->breach.span),
               span_text(out->arena, verdict->breach.span));
    if (verdict->has_world)
      plain_write_world(out, job, &verdict->world, UNDEFINED);
  }
  if (review->unfinished.is_partial)
    unfinished_write_outlook(&review->unfinished, job, out);
  if (review->was_searched)
    write_search(out, job, review->is_best, &result->search);
  evidence_write(out, "", &result->search);
}

static void draw_review(pz_result *result, Album *album) {
  const Review *review = result->detail;
  bool is_beaten = review->was_searched && review->is_best == TRUTH_REFUTED;
  if (review->unfinished.is_plainly_partial && job_reprieve(result->job))
    attempts_draw(album, result->job, &review->unfinished.showing, (Notes){0});
  else if (!review->limit)
    exhibit_answer(album, result->job, NULL, review->text, is_beaten ? "The given answer" : NULL,
                   UNDEFINED);
  if (is_beaten)
    exhibit_answer(album, result->job, NULL, result->search.answer.text, "A better one", UNDEFINED);
}

// A bound that has come up to the answer's value proves it best as well as an optimum does.
static pz_status seek_better(const Job *job, Review *review, Result *search) {
  Value score = value_copy(job->puzzle->arena, review->verdict.score);
  review->verdict.score = score;
  *search = report_solve(job, (Listener){0});
  if (search->status >= STATUS_REFUSED) {
    search->explanation = (Strings){0};
    return report_status(search);
  }
  Value found = value_defined(search->optimum) ? search->optimum : search->best;
  Value bound = value_defined(search->optimum) ? search->optimum : search->bound;
  int margin = value_defined(bound) ? conditions_compare_scores(job->puzzle, bound, score) : -1;
  if (margin > 0 || search->status == STATUS_UNSOLVABLE) {
    diag_remark(job->run->diags, "internal fault in %s: the search ruled out a right answer",
                job_name(job));
    return PZ_FAULT;
  }
  bool is_beaten = search->answer.text && value_defined(found) &&
                   conditions_compare_scores(job->puzzle, found, score) < 0;
  bool is_proved = margin == 0 && !confirm_is_lacking(search);
  review->is_best = is_beaten ? TRUTH_REFUTED : is_proved ? TRUTH_CONFIRMED : TRUTH_UNDECIDED;
  review->was_searched = true;
  return truth_status(review->is_best);
}

static pz_status check_job(Job *job, const void *answer, pz_result **result) {
  static const ResultType type = {describe_review, write_review, .draw = draw_review};
  Puzzle *puzzle = job->puzzle;
  pz_result *outcome = result_for_task(&type, job, sizeof(Review));
  Review *review = outcome->detail;
  activity_begin(puzzle->budget, "checking the answer", (Span){0});
  if (job->is_elaborated) {
    review->text = answer_file_text(puzzle, source_from_text(outcome->arena, "", answer)->text);
    if (!review->text)
      return PZ_BAD_INPUT;
    review->verdict = check_answer(puzzle, review->text);
  }
  if (job->is_elaborated && !review->verdict.valid && !puzzle->budget->stop)
    review->unfinished = unfinished_review(job, review->text, &review->verdict);
  if (review->unfinished.whole)
    review->verdict = check_answer(puzzle, review->text = review->unfinished.whole);
  review->limit = job_stop_reason(job);
  outcome->search.stop = puzzle->budget->stop;
  pz_status status = review->limit ? PZ_UNSETTLED : review->verdict.valid ? PZ_OK : PZ_WRONG;
  if (status == PZ_OK && job->owner->purpose == PZ_FOR_BEST)
    status = seek_better(job, review, &outcome->search);
  job_reprieve(job);
  *result = result_finish(outcome);
  return status;
}

pz_status pz_check(Job *job, const char *answer, pz_result **result) {
  return result_of_task(check_job, job, answer, result);
}
