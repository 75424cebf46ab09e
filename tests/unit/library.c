// The library, as a caller of pz.h sees it. `make sanitize-threads` runs the tests of threads.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>

#include "include/pz.h"
#include "tests/unit/unit.h"

static const char QUEENS[] = "param n = 6; board grid(n, n); piece Q moves queen; place n of Q\n"
                             "require attacked(c) & Q.cells == {} for c in Q.cells\n"
                             "ask all: count\nask one: unique\nask each: list\n";
static const char KNIGHT[] = "board grid(3, 3); piece N moves knight; start N on a1\n"
                             "goal N.cell == c1; minimize moves";

static pz_context *load(const char *source, const char *data, const pz_callbacks *callbacks) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, callbacks);
  pz_add_file(context, "test.pz", source);
  pz_add_file(context, "data", data ? data : "");
  pz_load(context, "test.pz", data ? "data" : NULL);
  return context;
}

static pz_question *ask(pz_context *context, const char *name) {
  pz_question *question;
  assert_int_equal(pz_ask(context, name, PZ_AS_WRITTEN, &question), PZ_OK);
  return question;
}

static pz_result *solved(pz_job *job) {
  pz_result *result;
  assert_int_equal(pz_solve(job, &result), PZ_OK);
  return result;
}

static const char *text_of(pz_result *result, const char *key) {
  const pz_value *value = pz_result_get(result, key);
  return value && value->kind == PZ_TEXT ? value->text : "(none)";
}

static void assert_prints(const char *source, const char *key, const char *expected) {
  pz_context *context = load(source, NULL, NULL);
  pz_set(context, "print", key);
  assert_string_equal(pz_result_text(solved(pz_next(ask(context, NULL))), PZ_PRINTED), expected);
  pz_close(context);
}

TEST(the_library_gives_diagnostics_as_data) {
  const char *source = "let knights = 1\nfind \u00e9 in 1..knigts\n";
  pz_context *context = load(source, NULL, NULL);
  for (int round = 0; round < 2; round++) {
    const pz_diagnostic *error = pz_diagnostics(context);
    assert_true(error && !error->next && error->severity == PZ_ERROR);
    assert_string_equal(error->file, "test.pz");
    assert_true(error->line == 2 && error->end_line == 2);
    assert_true(error->column == 14 && error->end_column == 20);
    assert_non_null(strstr(error->text, error->message));
    assert_string_equal(error->notes->message, "did you mean 'knights'?");
    pz_clear_diagnostics(context);
    assert_null(pz_diagnostics(context));
    assert_int_equal(pz_load(context, "test.pz", NULL), PZ_BAD_INPUT);
  }
  pz_close(context);
}

TEST(the_library_refuses_what_it_cannot_do) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_question *question;
  assert_int_equal(pz_ask(context, NULL, PZ_AS_WRITTEN, &question), PZ_BAD_INPUT);
  assert_int_equal(pz_set(context, "engin", "sat"), PZ_BAD_INPUT);
  assert_int_equal(pz_set(context, "engine", "steam"), PZ_BAD_INPUT);
  assert_int_equal(pz_join_ranks(context, 2, &(int){0}), PZ_BAD_INPUT);
  pz_add_file(context, "test.pz", QUEENS);
  assert_int_equal(pz_load(context, "test.pz", NULL), PZ_OK);
  assert_int_equal(pz_ask(context, "none", PZ_AS_WRITTEN, &question), PZ_BAD_INPUT);
  assert_int_equal(pz_ask(context, NULL, PZ_FOR_BEST, &question), PZ_BAD_INPUT);
  assert_int_equal(pz_ask(context, NULL, PZ_FOR_CLAIM, &question), PZ_BAD_INPUT);
  pz_set_param(context, "m", "3");
  assert_int_equal(pz_ask(context, NULL, PZ_AS_WRITTEN, &question), PZ_BAD_INPUT);
  assert_null(question);
  pz_set_param(context, "m", NULL);
  assert_string_equal(text_of(solved(pz_next(ask(context, NULL))), "answers"), "4");
  pz_close(context);
}

TEST(the_library_lists_questions_and_params_and_sets_them_anew) {
  pz_context *context = load(QUEENS, NULL, NULL);
  assert_string_equal(pz_question_name(context, 2), "each");
  assert_null(pz_question_name(context, 3));
  pz_question *six = ask(context, "all");
  const pz_value *param = pz_question_get(six, "params")->items;
  assert_string_equal(pz_member(param, "name")->text, "n");
  assert_string_equal(pz_member(param, "value")->text, "6");
  assert_string_equal(pz_question_get(ask(context, "one"), "want")->text, "unique");
  pz_set_param(context, "n", "9");
  pz_set_param(context, "n", "4..5");
  pz_question *swept = ask(context, "all");
  assert_string_equal(text_of(solved(pz_next(swept)), "answers"), "2");
  assert_string_equal(text_of(solved(pz_next(six)), "answers"), "4");
  pz_job *job = pz_next(swept);
  assert_string_equal(pz_job_get(job, "name")->text, "all, n = 5");
  assert_string_equal(text_of(solved(job), "answers"), "10");
  assert_null(pz_next(swept));
  pz_close(context);
}

TEST(the_library_goes_on_after_a_bad_instance) {
  pz_context *context = load(QUEENS, "[{\"n\": 4}, {\"n\": -1}, {\"n\": 5}]", NULL);
  pz_question *question = ask(context, NULL);
  pz_result *result;
  assert_int_equal(pz_instances(question), 3);
  assert_string_equal(text_of(solved(pz_next(question)), "answers"), "2");
  assert_int_equal(pz_solve(pz_next(question), &result), PZ_BAD_INPUT);
  assert_true(!result && pz_diagnostics(context));
  assert_int_equal(pz_result_get(solved(pz_next(question)), "instance")->integer, 3);
  assert_null(pz_next(question));
  pz_select(question, 0);
  assert_string_equal(text_of(solved(pz_next(question)), "answers"), "2");
  assert_null(pz_next(question));
  pz_close(context);
}

TEST(one_job_takes_many_tasks) {
  pz_context *context = load(KNIGHT, NULL, NULL);
  pz_question *question;
  pz_ask(context, NULL, PZ_FOR_BEST, &question);
  pz_job *job = pz_next(question);
  pz_result *result;
  const char *text;
  for (int round = 0; round < 2; round++) {
    assert_string_equal(text_of(result = solved(job), "answer"), "a1-b3 b3-c1");
    assert_non_null(strstr(pz_result_text(result, PZ_SVG), "<svg"));
    assert_int_equal(pz_check(job, "a1-b3 b3-c1", &result), PZ_OK);
    assert_int_equal(pz_check(job, "a1-b3 b3-a1 a1-b3 b3-c1", &result), PZ_WRONG);
    assert_non_null(pz_result_get(result, "values"));
    assert_int_equal(pz_check(job, "a1-b3 b3-b2", &result), PZ_WRONG);
    assert_int_equal(pz_result_get(result, "step")->integer, 2);
    assert_int_equal(pz_show(job, &result), PZ_OK);
    assert_non_null(strstr(pz_result_text(result, PZ_PLAIN), "a grid, 3 x 3"));
    assert_int_equal(pz_emit(job, PZ_EMIT_C, &text), PZ_OK);
    assert_non_null(strstr(text, "pz_functions"));
  }
  pz_close(context);
}

TEST(answers_come_as_values) {
  assert_prints("board grid(3, 1); path r by rook from a1 to c1; minimize r.moves", "values",
                "{\"routes\": [{\"name\": \"r\", \"stops\": [[0, 0], [2, 0]], "
                "\"track\": [[0, 0], [1, 0], [2, 0]]}]}\n");
  assert_prints(
      "board grid(1, 1, 2); piece P[7..7]; place 1 of P[7]; require (0, 0, 1) in P[7].cells",
      "values", "{\"pieces\": [{\"name\": \"P[7]\", \"key\": 7, \"cells\": [[0, 0, 1]]}]}\n");
  assert_prints("board grid(2, 1); find on[cells] in bool; find w in {\"a\\\"\"}\n"
                "require on[a1] and not on[b1]",
                "values",
                "{\"find\": {\"on\": {\"keys\": [[0, 0], [1, 0]], \"values\": [true, false]}, "
                "\"w\": \"a\\\"\"}}\n");
  assert_prints(
      "var x in 0..2 = 0\nmove add(k in 1..2):\n  set x = x + k\ngoal x == 2\n"
      "minimize moves\nhardest",
      "values",
      "{\"moves\": [{\"rule\": \"add\", \"arguments\": {\"k\": 2}, \"text\": \"add(2)\"}]}\n");
  pz_context *context = load("find x in 1..2; unique", NULL, NULL);
  pz_result *result = solved(pz_next(ask(context, NULL)));
  assert_int_equal(
      pz_member(pz_member(pz_result_get(result, "values"), "find"), "x")->integer +
          pz_member(pz_member(pz_result_get(result, "other_values"), "find"), "x")->integer,
      3);
  pz_close(context);
}

static bool take_three(void *taken, pz_result *answer) {
  assert_int_equal(pz_member(pz_result_get(answer, "values"), "pieces")->count, 6);
  return ++*(int *)taken < 3;
}

TEST(a_callback_ends_a_list) {
  int taken = 0;
  pz_context *context = load(QUEENS, NULL, &(pz_callbacks){&taken, .on_listed = take_three});
  pz_result *result;
  assert_int_equal(pz_solve(pz_next(ask(context, "each")), &result), PZ_UNSETTLED);
  assert_true(taken == 3 && pz_result_stop(result) == PZ_STOP_NEEDLESS);
  assert_null(pz_result_get(result, "answers"));
  pz_close(context);
}

static void note_better(void *best, pz_result *answer) {
  assert_true(pz_result_get(answer, "best")->integer > *(int64_t *)best);
  *(int64_t *)best = pz_result_get(answer, "best")->integer;
}

TEST(better_answers_come_by_callback) {
  int64_t best = 0;
  pz_context *context =
      load("find x[1..4] in 1..9; require distinct(x); maximize x[1] * x[2] + x[3]", NULL,
           &(pz_callbacks){&best, .on_better = note_better});
  assert_int_equal(pz_result_get(solved(pz_next(ask(context, NULL))), "optimum")->integer, 79);
  assert_int_equal(best, 79);
  pz_close(context);
}

TEST(a_limit_is_a_typed_stop_and_the_job_can_be_solved_again) {
  pz_context *context = load(QUEENS, NULL, NULL);
  pz_job *job = pz_next(ask(context, NULL));
  pz_result *result;
  pz_set_limits(context, &(pz_limits){.bytes = 1});
  assert_int_equal(pz_solve(job, &result), PZ_UNSETTLED);
  assert_int_equal(pz_result_stop(result), PZ_STOP_MEMORY);
  pz_set_limits(context, &(pz_limits){.bytes = 1 << 28});
  assert_string_equal(text_of(solved(job), "answers"), "4");
  pz_close(context);
}

// cmocka's assertions are for one thread, so another only notes what it gets.
typedef struct {
  pz_question *question; // NULL for one in a context of its own
  int first;             // of every other instance
  char got[200];
} Share;

static void note_figures(Share *share, pz_question *question) {
  pz_result *result;
  for (pz_job *job; (job = pz_next(question));)
    if (pz_solve(job, &result) == PZ_OK && pz_result_text(result, PZ_JSON) &&
        pz_result_text(result, PZ_SVG))
      snprintf(strchr(share->got, '\0'), 20, "%s ", text_of(result, "answers"));
}

static void *solve_all_kinds(void *share) {
  static const char *const cases[][2] = {
      {QUEENS, NULL},
      {"find x[1..4] in 1..4; require distinct(x); count", "sat"},
      {"board grid(3, 4); tour r by knight; count; up to reversal", NULL},
      {"board grid(4, 4); piece N moves knight; start N on a1\n"
       "goal N.cell == d4; minimize moves; count",
       NULL}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    pz_context *context = load(cases[i][0], NULL, NULL);
    pz_question *question;
    pz_set(context, "engine", cases[i][1]);
    if (pz_ask(context, NULL, PZ_AS_WRITTEN, &question) == PZ_OK)
      note_figures(share, question);
    pz_close(context);
  }
  return NULL;
}

static void run_both(void *(*work)(void *), Share *shares) {
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, work, &shares[1]), 0);
  work(&shares[0]);
  pthread_join(other, NULL);
}

TEST(two_contexts_solve_at_once_on_two_threads) {
  Share shares[2] = {0};
  run_both(solve_all_kinds, shares);
  assert_string_equal(shares[0].got, "4 24 8 2 ");
  assert_string_equal(shares[1].got, "4 24 8 2 ");
}

static void *solve_share(void *context) {
  Share *share = context;
  for (int i = share->first; i < pz_instances(share->question); i += 2) {
    pz_select(share->question, i);
    note_figures(share, share->question);
  }
  return NULL;
}

TEST(two_threads_share_the_instances_of_a_question) {
  pz_context *context = load(QUEENS, "4\n5\n6\n7\n", NULL), *others[2];
  pz_question *question = ask(context, NULL);
  Share shares[2] = {{.first = 0}, {.first = 1}};
  for (int i = 0; i < 2; i++) {
    others[i] = pz_open(PZ_HOST_SERIAL, NULL);
    assert_int_equal(pz_share(question, others[i], &shares[i].question), PZ_OK);
  }
  run_both(solve_share, shares);
  assert_string_equal(shares[0].got, "2 4 ");
  assert_string_equal(shares[1].got, "10 40 ");
  pz_close(others[0]);
  pz_close(others[1]);
  pz_close(context);
}

typedef struct {
  pz_context *context;
  sem_t is_listing;
} Endless;

static bool announce(void *endless, pz_result *answer) {
  (void)answer;
  return sem_post(&((Endless *)endless)->is_listing) == 0;
}

static void *cancel_in_search(void *context) {
  Endless *endless = context;
  sem_wait(&endless->is_listing);
  pz_cancel(endless->context, true);
  return NULL;
}

TEST(another_thread_cancels_a_search) {
  Endless endless;
  sem_init(&endless.is_listing, 0, 0);
  endless.context =
      load("find v[1..40] in 1..9; list", NULL, &(pz_callbacks){&endless, .on_listed = announce});
  pz_job *job = pz_next(ask(endless.context, NULL));
  pz_result *result;
  pthread_t other;
  assert_int_equal(pthread_create(&other, NULL, cancel_in_search, &endless), 0);
  assert_int_equal(pz_solve(job, &result), PZ_UNSETTLED);
  pthread_join(other, NULL);
  assert_int_equal(pz_result_stop(result), PZ_STOP_CANCELLED);
  assert_int_equal(pz_job_status(pz_next(ask(endless.context, NULL))), PZ_UNSETTLED);
  pz_cancel(endless.context, false);
  assert_int_equal(pz_show(job, &result), PZ_OK);
  pz_close(endless.context);
}

TEST(two_givens_for_one_wide_unknown_leave_no_answer) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_question *question;
  pz_result *result;
  pz_add_file(context, "wide.pz", "find b in -2046..2050\ncount\n");
  assert_int_equal(pz_set(context, "engine", "loops"), PZ_OK);
  assert_int_equal(pz_load(context, "wide.pz", NULL), PZ_OK);
  assert_int_equal(pz_ask(context, NULL, PZ_AS_WRITTEN, &question), PZ_OK);
  pz_job *job = pz_next(question);
  assert_int_equal(pz_give(job, "b", NULL, "-1077", true), PZ_OK);
  assert_int_equal(pz_give(job, "b", NULL, "-1168", true), PZ_OK);
  assert_int_equal(pz_solve(job, &result), PZ_OK);
  assert_string_equal(pz_result_get(result, "answers")->text, "0");
  pz_close(context);
}
