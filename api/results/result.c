#include "api/results/result.h"

#include <stdio.h>
#include <string.h>

#include "api/results/values.h"

_Static_assert(PZ_STOP_CANCELLED == (int)STOP_CANCELLED && PZ_STOP_FAULT == (int)STOP_FAULT,
               "pz.h has the same stops");

// The values of an answer take at most this much more than its text, and no longer than its check.
enum { VALUE_BYTES_PER_CHAR = 512 };

static const double QUICK_SECONDS = 0.01;

typedef struct {
  Task *task;
  Job *job;
  const void *input;
  pz_result *result;
  pz_status status;
} TaskCall;

static void call_task(void *context) {
  TaskCall *call = context;
  job_begin_task(call->job);
  call->status = call->task(call->job, call->input, &call->result);
}

pz_status result_of_task(Task *task, Job *job, const void *input, pz_result **result) {
  *result = NULL;
  GUARD(job->run->context, PZ_NO_MEMORY);
  TaskCall call = {task, job, input, NULL, job->status};
  if (job->status == PZ_OK)
    guard_call(job->run->context, call_task, &call);
  *result = call.result;
  return call.status;
}

pz_result result_new(const ResultType *type, const Job *job) {
  return (pz_result){type, job->run, job, .arena = &job->owner->results};
}

pz_result *result_for_task(const ResultType *type, const Job *job, size_t detail) {
  pz_result result = result_new(type, job);
  result.detail = arena_alloc(result.arena, detail);
  return arena_copy(result.arena, &result, sizeof result);
}

pz_result *result_finish(pz_result *result) {
  result->seconds = budget_now() - result->job->began;
  return result;
}

static void add_values(pz_result *result, pz_value *record) {
  static const char *const keys[][2] = {{"answer", "values"}, {"other", "other_values"}};
  for (int i = 0; i < COUNT_OF(keys); i++) {
    const pz_value *answer = pz_member(record, keys[i][0]);
    if (answer && result->seconds > QUICK_SECONDS)
      job_extend(result->job, 2 * result->seconds, VALUE_BYTES_PER_CHAR * strlen(answer->text));
    if (answer)
      tree_add(result->arena, record, keys[i][1],
               values_of(result->arena, result->job->puzzle, result->search.start, answer->text));
  }
}

pz_value result_content(pz_result *result, bool with_values) {
  pz_value content = TREE_RECORD;
  result->type->describe(result, &content);
  if (with_values)
    add_values(result, &content);
  return content;
}

// It has the key, or all keys for NULL.
static const pz_value *record_for(pz_result *result, const char *key) {
  if (result->record.kind == PZ_NULL) {
    result->record = figures_of_job(result->arena, result->job);
    if (result->type->describe)
      result->type->describe(result, &result->record);
  }
  if (result->job && !result->has_values && (!key || strstr(key, "values"))) {
    result->has_values = true;
    add_values(result, &result->record);
  }
  return &result->record;
}

void result_print_record(Text *out, const Options *options, const pz_value *record) {
  const pz_value *shown = tree_get(record, options->print);
  if (!shown || shown->kind == PZ_TEXT)
    text_add_string(out, shown ? shown->text : options->none ? options->none : "");
  else
    tree_write(out, shown);
  text_add_string(out, "\n");
}

void result_print(pz_result *result, Text *out) {
  const Options *options = result->run->options;
  if (options_want_json(options) || !result->type->write)
    result_print_record(out, options, record_for(result, options->print));
  else
    result->type->write(result, out);
}

// It is kept, since a b-file's line depends on those before.
static const char *printed(pz_result *result) {
  Text out = {.arena = result->arena};
  if (result->printed)
    return result->printed;
  if (!result->type->print)
    result_print(result, &out);
  else if (!result->type->print(result, &out))
    return NULL;
  return result->printed = text_string(&out);
}

typedef struct {
  pz_result *result;
  Album *album;
} Drawing;

// It may search for answers to draw.
static void draw(void *context) {
  const Drawing *drawing = context;
  drawing->result->type->draw(drawing->result, drawing->album);
}

static const char *picture(pz_result *result, bool is_svg) {
  Album album = {result->arena, run_title(result->run), .wants_svg = is_svg, .wants_html = !is_svg};
  guard_call(result->run->context, draw, &(Drawing){result, &album});
  return album.count == 0 ? NULL : is_svg ? album_svg(&album) : album_html(&album);
}

const char *pz_result_text(pz_result *result, pz_form form) {
  GUARD(result->run->context, NULL);
  Text out = {.arena = result->arena};
  Strings explanation = result->search.explanation;
  if (form == PZ_PRINTED)
    return printed(result);
  if (form == PZ_SVG || form == PZ_HTML)
    return result->type->draw ? picture(result, form == PZ_SVG) : NULL;
  if (form == PZ_EXPLANATION)
    for (int i = 0; i < explanation.count; i++)
      text_add(&out, "explain: %s\n", explanation.items[i]);
  else if (form == PZ_PLAIN && result->type->write)
    result->type->write(result, &out);
  else
    result_print_record(&out, &(Options){0}, record_for(result, NULL));
  return text_string(&out);
}

const pz_value *pz_result_get(pz_result *result, const char *key) {
  GUARD(result->run->context, NULL);
  return tree_get(record_for(result, key), key);
}

pz_stop pz_result_stop(const pz_result *result) { return (pz_stop)result->search.stop; }

pz_status pz_draw(pz_result *result) {
  GUARD(result->run->context, PZ_NO_MEMORY);
  if (result->run->album && result->type->draw)
    guard_call(result->run->context, draw, &(Drawing){result, result->run->album});
  return PZ_OK;
}

const pz_value *pz_job_get(Job *job, const char *key) {
  GUARD(job->run->context, NULL);
  if (job->status != PZ_OK)
    return NULL;
  Arena *arena = &job->owner->results;
  pz_value record = figures_of_job(arena, job);
  tree_add(arena, &record, "name", tree_text(job_name(job)));
  return tree_get(arena_copy(arena, &record, sizeof record), key);
}

typedef struct {
  const pz_question *question;
  Stop stop;
  Arena arena;
  const char *reason, *line;
} Overdue;

static void describe_overdue(void *context) {
  Overdue *overdue = context;
  const pz_question *question = overdue->question;
  const Options *options = question->run.options;
  Text out = {.arena = &overdue->arena};
  Budget spent = question->budget;
  spent.activity = spent.stop ? spent.stopped_in : spent.activity;
  budget_clear_stop(&spent);
  budget_stop(&spent, overdue->stop, NULL);
  const char *why = activity_stop_reason(out.arena, &spent);
  pz_value record = TREE_RECORD;
  tree_add(out.arena, &record, "ask", tree_text(question->question->name));
  tree_add(out.arena, &record, "instance", tree_nonzero(question->job.instance));
  tree_add(out.arena, &record, "verdict", tree_text(options->claim ? "undecided" : NULL));
  tree_add(out.arena, &record, "status", tree_text("unknown"));
  tree_add(out.arena, &record, "reason", tree_text(why));
  if (options_want_json(options))
    result_print_record(&out, options, &record);
  else
    text_add(&out, "%s%s.\n", options->b_file ? "# unknown: " : "Unknown: ", why);
  overdue->reason = why;
  overdue->line = out.chars;
}

// The job goes on meanwhile, so this touches none of its memory, and none of the context's.
void pz_overdue(const pz_question *question, pz_stop stop, char *reason, char *line, size_t size) {
  Overdue overdue = {question, (Stop)stop, .reason = stop_words((Stop)stop), .line = ""};
  heap_guard(NULL, describe_overdue, &overdue);
  snprintf(reason, size, "%s", overdue.reason);
  snprintf(line, size, "%s", overdue.line);
  arena_free(&overdue.arena);
}
