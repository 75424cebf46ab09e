// Judging a claim, and testing the `expect`s.
#include "api/results/evidence.h"
#include "api/results/exhibit.h"
#include "api/results/plain.h"
#include "api/tasks/claim.h"

static void describe_judgement(pz_result *result, pz_value *record) {
  const Judgement *judgement = result->detail;
  figures_put_result(result, record);
  tree_put(result->arena, record, "reason", tree_text(judgement->breach.reason));
  for (int i = 0; i < judgement->examples.count && i < 2; i++)
    tree_put(result->arena, record, i ? "other" : "answer",
             tree_text(judgement->examples.items[i]));
  tree_add(result->arena, record, "examples", tree_texts(result->arena, judgement->examples));
}

static void draw_judgement(pz_result *result, Album *album) {
  const Judgement *judgement = result->detail;
  if (judgement->examples.count && !judgement->result.start)
    exhibit_answers(album, result->job, judgement->examples);
  else
    exhibit_result(album, result->job, &judgement->result);
}

static pz_result *judge(const ResultType *type, const Job *job, bool counts_exactly) {
  pz_result *result = result_for_task(type, job, sizeof(Judgement));
  Judgement *judgement = result->detail;
  *judgement = claim_judge(job, counts_exactly);
  result->search = judgement->result;
  return result_finish(result);
}

static void describe_claim(pz_result *result, pz_value *record) {
  const Judgement *judgement = result->detail;
  tree_add(result->arena, record, "verdict", tree_text(truth_name(judgement->truth)));
  describe_judgement(result, record);
}

static void write_claim(pz_result *outcome, Text *out) {
  const Job *job = outcome->job;
  const Judgement *judgement = outcome->detail;
  const Result *result = &judgement->result;
  const char *verdict = text_format(out->arena, "The claim is %s.", truth_name(judgement->truth));
  bool has_figure = result->status != STATUS_SOLVED || result->answers || result->positions ||
                    value_defined(result->optimum);
  job_reprieve(job);
  plain_write_name(out, job);
  text_add(out, "%s %s\n",
           judgement->truth == TRUTH_UNDECIDED
               ? verdict
               : plain_verdict(job, judgement->truth == TRUTH_CONFIRMED, verdict),
           has_figure ? report_summary(job, result, judgement->is_counted) : "There is an answer.");
  evidence_write(out, "", result);
  if (judgement->truth == TRUTH_REFUTED && result->start) {
    text_add(out, "The hardest position:\n");
    plain_write_world(out, job, result->start, UNDEFINED);
  }
  for (int i = 0; i < judgement->examples.count; i++)
    plain_write_answer(out, job, i ? "Another:" : "An answer:", judgement->examples.items[i],
                       UNDEFINED);
}

static pz_status judge_job(Job *job, const void *input, pz_result **result) {
  static const ResultType type = {describe_claim, write_claim, .draw = draw_judgement};
  (void)input;
  pz_result *outcome = judge(&type, job, true);
  if (outcome->search.status >= STATUS_REFUSED)
    return report_status(&outcome->search);
  *result = outcome;
  return truth_status(((Judgement *)outcome->detail)->truth);
}

pz_status pz_judge(Job *job, pz_result **result) {
  return result_of_task(judge_job, job, NULL, result);
}

static pz_status test_status(const Judgement *judgement) {
  return status_worse(report_status(&judgement->result),
                      judgement->truth == TRUTH_REFUTED ? PZ_WRONG : PZ_OK);
}

static const char *file_of(const pz_result *result) {
  return result->run->program->sources.items[0]->name;
}

static void describe_test(pz_result *result, pz_value *record) {
  tree_add(result->arena, record, "file", tree_text(file_of(result)));
  tree_add(result->arena, record, "passed", tree_bool(test_status(result->detail) == PZ_OK));
  describe_judgement(result, record);
}

static void write_test(pz_result *result, Text *out) {
  const Job *job = result->job;
  const Judgement *judgement = result->detail;
  bool passed = test_status(judgement) == PZ_OK;
  text_add(out, "%s %s: %s\n", plain_verdict(job, passed, passed ? "ok  " : "FAIL"),
           file_of(result), job_name(job));
  if (judgement->breach.reason)
    text_add(out, "     line %d: %s\n", span_line(judgement->breach.span),
             judgement->breach.reason);
  if (!passed && judgement->result.status < STATUS_REFUSED)
    text_add(out, "     %s\n", report_summary(job, &judgement->result, judgement->is_counted));
  evidence_write(out, "     ", &judgement->result);
  for (int i = 0; i < judgement->examples.count; i++)
    text_add(out, "     %s %s\n", i ? "      or" : "Such as:", judgement->examples.items[i]);
}

static pz_status test_job(Job *job, const void *input, pz_result **result) {
  static const ResultType type = {describe_test, write_test, .draw = draw_judgement};
  (void)input;
  *result = judge(&type, job, false);
  return test_status((*result)->detail);
}

pz_status pz_test(Job *job, pz_result **result) {
  return result_of_task(test_job, job, NULL, result);
}
