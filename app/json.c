#include "app/json.h"

#include <inttypes.h>
#include <math.h>

#include "api/draw/terminal.h"
#include "compiler/front/value/print.h"

enum { FORMAT = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15) };

// A message may quote bytes that are not UTF-8, as of a file's name, which JSON cannot hold.
static json_t *from_text(const char *text) {
  json_t *string = json_string(text);
  return string ? string : json_string("(not valid UTF-8)");
}

static json_t *from_value(const Job *job, Value value, const Sense *sense) {
  if (value.kind == VALUE_INT || value.kind == VALUE_BOOL)
    return value.kind == VALUE_INT ? json_integer(value.number) : json_boolean(value.number);
  if (value.kind == VALUE_REAL || !job)
    return json_real(value.real);
  return from_text(
      print_string_as(job->puzzle->eval->arena, value, sense, board_style(job->puzzle->board)));
}

json_t *json_begin(const Job *job) {
  const Puzzle *puzzle = job->puzzle;
  json_t *object = json_object(), *params = puzzle->question->sweeps.count ? json_object() : NULL;
  json_put_text(object, "ask", puzzle->question->name);
  if (job->instance)
    json_object_set_new(object, "instance", json_integer(job->instance));
  for (int i = 0; i < puzzle->question->sweeps.count; i++) {
    const Symbol *param = puzzle->question->sweeps.items[i];
    json_object_set_new(params, param->name,
                        from_value(job, puzzle->eval->bindings[param->id].value, NULL));
  }
  if (params)
    json_object_set_new(object, "params", params);
  return object;
}

void json_put_text(json_t *object, const char *key, const char *text) {
  if (text)
    json_object_set_new(object, key, from_text(text));
}

void json_put_texts(json_t *object, const char *key, Strings texts) {
  json_t *list = texts.count ? json_array() : NULL;
  for (int i = 0; i < texts.count; i++)
    json_array_append_new(list, from_text(texts.items[i]));
  if (list)
    json_object_set_new(object, key, list);
}

void json_put_score(json_t *object, const char *key, Value score) {
  if (!value_defined(score) || items_count(score) == 0)
    return;
  json_t *list = json_array();
  for (int64_t i = 0; i < items_count(score); i++)
    json_array_append_new(list, from_value(NULL, items_get(score, i), NULL));
  json_object_set(object, key, items_count(score) == 1 ? json_array_get(list, 0) : list);
  json_decref(list);
}

void json_put_answer(json_t *object, const Job *job, const Answer *answer) {
  json_put_text(object, "answer", answer->text);
  if (value_defined(answer->shown))
    json_object_set_new(object, "shown", from_value(job, answer->shown, job->puzzle->answer_sense));
}

static void put_table(json_t *object, const Job *job, const Result *result) {
  json_t *table = json_object();
  for (int i = 0; i < result->table.count; i++)
    json_put_text(table,
                  print_string_as(job->puzzle->arena, result->table.items[i].value,
                                  job->puzzle->table_sense, board_style(job->puzzle->board)),
                  result->table.items[i].count);
  json_object_set_new(object, "table", table);
}

static void put_layers(json_t *object, const Job *job, const Result *result) {
  json_put_text(object, "positions",
                text_format(job->puzzle->arena, "%" PRId64, result->positions));
  json_object_set_new(object, "depth",
                      json_integer(result->layers.count ? result->layers.count - 1 : 0));
  json_t *layers = json_array();
  for (int i = 0; i < result->layers.count; i++)
    json_array_append_new(layers, json_integer(result->layers.items[i]));
  json_object_set_new(object, "layers", layers);
}

void json_put_result(json_t *object, const Job *job, const Result *result) {
  json_put_text(object, "status",
                result->status == STATUS_SOLVED       ? "solved"
                : result->status == STATUS_UNSOLVABLE ? "unsolvable"
                                                      : "unknown");
  json_put_text(object, "reason", result->reason);
  json_put_score(object, "optimum", result->optimum);
  json_put_score(object, "best", result->best);
  json_put_score(object, "bound", result->bound);
  json_put_text(object, "answers", result->answers);
  json_put_text(object, "group_order", result->group_order);
  if (result->has_table)
    put_table(object, job, result);
  if (result->has_layers)
    put_layers(object, job, result);
  json_put_text(object, "start",
                result->start && job_reprieve(job)
                    ? terminal_draw_plainly(job->puzzle, result->start)
                    : NULL);
  json_put_answer(object, job, &result->answer);
  json_put_text(object, "other", result->other.text);
  json_put_texts(object, "clash", result->clash);
  if (job->split && job->split->has_resumed)
    json_object_set_new(object, "resumed", json_true());
  json_put_text(object, "engine", result->engine ? engine_name(result->engine) : NULL);
  json_put_text(object, "backend", result->backend ? result->backend : "none");
  json_object_set_new(object, "seconds", json_real(round((budget_now() - job->began) * 1e4) / 1e4));
}

static int add_bytes(const char *bytes, size_t size, void *out) {
  return fwrite_unlocked(bytes, 1, size, out) == size ? 0 : -1;
}

void json_finish(json_t *object, const Run *run) {
  const Arguments *arguments = run->arguments;
  const json_t *shown = arguments->print ? json_object_get(object, arguments->print) : object;
  flockfile(run->out);
  if (!shown || json_is_string(shown))
    fputs(shown ? json_string_value(shown) : arguments->none ? arguments->none : "", run->out);
  else
    json_dump_callback(shown, add_bytes, run->out, FORMAT);
  fputc('\n', run->out);
  funlockfile(run->out);
  json_decref(object);
}
