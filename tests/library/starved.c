// Uses the library again and again, refusing each of its allocations in turn. It prints only what
// is wrong: every run must give the right figure, or own up to the lack of memory.
#include <errno.h>
#include <malloc.h>
#include <stdio.h>
#include <string.h>

#include "include/pz.h"

void *real_malloc(size_t bytes) __asm__("__libc_malloc");
void *real_calloc(size_t count, size_t bytes) __asm__("__libc_calloc");
void *real_realloc(void *memory, size_t bytes) __asm__("__libc_realloc");

// The names of the C library's functions, with parameters of our own naming.
void *starved_malloc(size_t bytes) __asm__("malloc");
void *starved_calloc(size_t count, size_t bytes) __asm__("calloc");
void *starved_realloc(void *memory, size_t bytes) __asm__("realloc");

static long allocations, refused;

static bool refuses(void) {
  if (++allocations != refused)
    return false;
  errno = ENOMEM;
  return true;
}

void *starved_malloc(size_t bytes) { return refuses() ? NULL : real_malloc(bytes); }

void *starved_calloc(size_t count, size_t bytes) {
  return refuses() ? NULL : real_calloc(count, bytes);
}

void *starved_realloc(void *memory, size_t bytes) {
  return refuses() ? NULL : real_realloc(memory, bytes);
}

typedef struct {
  const char *source, *data, *option, *value;
  const char *answers; // of each job
} Case;

static const Case CASES[] = {
    {"board grid(3, 4); tour r by knight; count; up to reversal", .answers = "8"},
    {"board grid(5, 5); piece Q moves queen; place 5 of Q; list; up to rotation\n"
     "require attacked(c) & Q.cells == {} for c in Q.cells",
     .answers = "4"},
    {"find x[1..4] in 1..4; require distinct(x); maximize x[1] - x[2] + 2 * x[3]; unique",
     .option = "engine", .value = "sat", .answers = "1"},
    {"param n = 4; board grid(n, n); piece N moves knight; start N on a1\n"
     "goal N.cell == (1, 2); minimize moves; unique",
     "[{\"n\": 5}, {\"n\": 6}]", .answers = "1"},
    {"board grid(2, 3); closed tour r by wazir; count; up to reversal", .option = "proof",
     .value = "starved.proof", .answers = "1"},
    {"board grid(2, 2); tour r by wazir; count", .option = "confirm", .value = "yes",
     .answers = "8"},
    {"find x[1..30] in 1..9; count", .option = "claim", .value = "answers % 10 == 2",
     .answers = "42391158275216203514294433201"},
};

#define SHARD(index)                                                                               \
  "{\"ask\": \"main\", \"shard\": {\"format\": 1, \"index\": " #index                              \
  ", \"of\": 2, \"run\": \"0\","                                                                   \
  " \"split\": \"s\", \"divisor\": 1}, \"share\": {\"status\": \"solved\", \"answers\": "          \
  "\"21\"}}\n"

// A limit may be what the lack of memory is taken for.
typedef enum { RIGHT, OWNED_UP, WRONG } Outcome;

static Outcome worse(Outcome a, Outcome b) { return a > b ? a : b; }

static Outcome outcome_of(pz_status status) {
  return status == PZ_OK ? RIGHT : status == PZ_NO_MEMORY ? OWNED_UP : WRONG;
}

static Outcome compare(pz_result *result, const char *answers) {
  const pz_value *all = pz_result_get(result, NULL), *found = pz_member(all, "answers");
  bool has_values = !pz_member(all, "answer") || pz_member(all, "values");
  return !all ? OWNED_UP : found && strcmp(found->text, answers) == 0 && has_values ? RIGHT : WRONG;
}

static bool on_listed(void *merged, pz_result *answer) {
  pz_result_text(answer, PZ_JSON);
  if (merged)
    *(Outcome *)merged = compare(answer, "42");
  return true;
}

static Outcome try_job(const Case *test, pz_job *job, bool is_claim) {
  pz_result *result;
  bool proves = test->option && strcmp(test->option, "proof") == 0;
  pz_status status = (is_claim ? pz_judge : proves ? pz_prove : pz_solve)(job, &result);
  if (proves && status == PZ_OK)
    status = pz_check_proof(job, test->value, &result);
  if (proves && status == PZ_BAD_INPUT) // a file could not be opened
    return OWNED_UP;
  if (status == PZ_UNSETTLED && pz_result_stop(result) == PZ_STOP_MEMORY)
    return OWNED_UP;
  if (status != (is_claim ? PZ_WRONG : PZ_OK))
    return status == PZ_NO_MEMORY ? OWNED_UP : WRONG;
  pz_result_text(result, PZ_PLAIN);
  pz_result_text(result, PZ_HTML);
  return compare(result, test->answers);
}

static Outcome try_case(const Case *test, pz_context *context) {
  bool is_claim = test->option && strcmp(test->option, "claim") == 0;
  pz_add_file(context, "test.pz", test->source);
  pz_add_file(context, "data.json", test->data ? test->data : "");
  pz_set(context, test->option ? test->option : "json", test->value);
  pz_question *question = NULL;
  pz_status status = pz_load(context, "test.pz", test->data ? "data.json" : NULL);
  if (status == PZ_OK)
    status = pz_ask(context, NULL, is_claim ? PZ_FOR_CLAIM : PZ_AS_WRITTEN, &question);
  Outcome outcome = outcome_of(status);
  int jobs = 0;
  for (pz_job *job; question && (job = pz_next(question)); jobs++)
    outcome = worse(outcome, try_job(test, job, is_claim));
  return outcome == RIGHT && jobs != (test->data ? 2 : 1) ? WRONG : outcome;
}

// Merges, for no case.
static Outcome try_once(const Case *test) {
  Outcome outcome = WRONG;
  pz_context *context =
      pz_open(PZ_HOST_SERIAL, &(pz_callbacks){test ? NULL : &outcome, .on_listed = on_listed});
  if (!context)
    return OWNED_UP;
  if (test) {
    outcome = try_case(test, context);
  } else {
    pz_add_file(context, "shards", SHARD(1) SHARD(2));
    pz_status status = pz_merge(context, &(const char *){"shards"}, 1);
    outcome = status == PZ_OK ? outcome : outcome_of(status);
  }
  pz_close(context);
  return outcome;
}

// Only what a library held when it failed may be lost.
static bool try_all(const Case *test) {
  enum { MOST_LOST = 256 << 10 };
  const char *name = test ? test->source : "merge";
  long owned_up = 0;
  for (long at = 1;; at++) {
    size_t before = mallinfo2().uordblks;
    allocations = 0;
    refused = at;
    Outcome outcome = try_once(test);
    refused = 0;
    bool was_refused = allocations >= at, has_leaked = mallinfo2().uordblks > before + MOST_LOST;
    if (outcome == WRONG || has_leaked || (!was_refused && (outcome != RIGHT || !owned_up))) {
      printf("%s at allocation %ld: %s\n", has_leaked ? "a leak" : "wrong", at, name);
      return false;
    }
    if (!was_refused)
      return true;
    owned_up += outcome == OWNED_UP;
  }
}

int main(void) {
  bool is_right = try_all(NULL);
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
    is_right &= try_all(&CASES[i]);
  return !is_right;
}
