#include "compiler/cli/table.h"

#include <inttypes.h>
#include <string.h>

#include "compiler/cli/json.h"

enum { LONGEST_ANSWER = 60 };

typedef struct {
  const char *heading, *text;
  int width; // negative for a column that is set to the left
} Cell;

typedef LIST(Cell) Row;

bool table_suits(const Question *question) {
  return question->sweeps.count && question->want != WANT_LIST;
}

static const char *optimum_text(const Job *job, const Result *result) {
  if (value_defined(result->optimum))
    return report_score(job, result->optimum);
  return value_defined(result->best)
             ? text_format(job->puzzle->arena, "%s?", report_score(job, result->best))
             : NULL;
}

// The last column says why a row has no figures, or else shows what is too long for a column.
static const char *remark(const Job *job, const Result *result) {
  Text text = {.arena = job->puzzle->arena};
  if (result->status != STATUS_SOLVED)
    return result->status == STATUS_UNKNOWN ? text_format(text.arena, "unknown: %s", result->reason)
                                            : "no answer";
  for (int i = 0; result->has_table && i < result->table.count; i++)
    text_add(&text, "%s%s: %s", i ? ", " : "", report_row(job, result->table.items[i].value),
             result->table.items[i].count);
  if (value_defined(result->answer.shown))
    return report_shown(job, result->answer.shown);
  const char *answer = result->start ? NULL : result->answer.text, *end = answer;
  for (int i = 0; end && *end && i < LONGEST_ANSWER; i++)
    end += text_char_bytes(end);
  if (answer)
    text_add(&text, "%.*s%s", (int)(end - answer), answer, *end ? " ..." : "");
  return text_string(&text);
}

static Row row_of(const Job *job, const Result *result) {
  Arena *arena = job->puzzle->arena;
  const Question *question = job->puzzle->question;
  Row row = {0};
  if (job->instance)
    PUSH(arena, row, (Cell){"instance", text_format(arena, "%d", job->instance), 8});
  for (int i = 0; i < question->sweeps.count; i++) {
    const Symbol *param = question->sweeps.items[i];
    Value value = job->puzzle->eval->bindings[param->id].value;
    PUSH(arena, row,
         (Cell){param->name, report_value(job, value), param->type->kind == TYPE_INT ? 4 : 8});
  }
  if (question->want == WANT_EXPLORE) {
    bool has = result->has_layers;
    PUSH(arena, row,
         (Cell){"positions", has ? text_format(arena, "%" PRId64, result->positions) : NULL, 14});
    PUSH(arena, row,
         (Cell){"depth", has ? text_format(arena, "%d", result->layers.count - 1) : NULL, 6});
  } else if (question->objective) {
    PUSH(arena, row,
         (Cell){"optimum", optimum_text(job, result), 7 * node_count(question->objective->value)});
  }
  if (question->want == WANT_COUNT)
    PUSH(arena, row, (Cell){"answers", result->answers, 20});
  if (question->want == WANT_UNIQUE)
    PUSH(arena, row, (Cell){"answers", result->other.text ? "more" : result->answers, 7});
  if (question->up_to)
    PUSH(arena, row, (Cell){"group", result->group_order, 8});
  bool shows_answer = question->want == WANT_ONE || question->want == WANT_UNIQUE;
  PUSH(arena, row,
       (Cell){shows_answer         ? "answer"
              : question->count_by ? "table"
                                   : "",
              remark(job, result), -1});
  return row;
}

// Rows are printed as they come, so the widths cannot wait for the widest.
static void print_cells(FILE *out, Row row, bool are_headings) {
  for (const Cell *cell = row.items; cell < row.items + row.count; cell++) {
    const char *text = are_headings ? cell->heading : cell->text ? cell->text : "-";
    int least = (int)strlen(cell->heading);
    if (*text)
      fprintf(out, "  %*s", cell->width < 0 ? 0 : cell->width > least ? cell->width : least, text);
  }
  fputc('\n', out);
}

void table_print_row(const Job *job, const Result *result) {
  job_reprieve(job);
  Row row = row_of(job, result);
  if (job->is_first)
    print_cells(job->run->out, row, true);
  print_cells(job->run->out, row, false);
}

// The JSON key whose values are the terms.
static const char *term_key(const Run *run, const Question *question) {
  if (run->arguments->print)
    return run->arguments->print;
  if (question->want == WANT_EXPLORE)
    return "positions";
  if (question->want == WANT_COUNT || question->want == WANT_LIST)
    return "answers";
  return question->objective ? "optimum" : question->answer ? "shown" : NULL;
}

bool b_file_suits(const Run *run, const Question *question) {
  const char *problem = NULL;
  if (run->data || run->arguments->all)
    problem = "is for one question, without DATA";
  else if (question->sweeps.count == 0 && question->want != WANT_EXPLORE && !question->count_by)
    problem = "needs a sweep, such as n=1..10, an 'explore' or a 'count by'";
  else if (question->sweeps.count > 1 ||
           (question->sweeps.count && question->sweeps.items[0]->type->kind != TYPE_INT))
    problem = "takes a sweep of one int param";
  else if (!term_key(run, question))
    problem = "needs a figure for each term: an objective, --count, or --print KEY";
  if (problem)
    diag_error(run->diags, (Span){0}, "--b-file %s", problem);
  return !problem;
}

// By the OEIS's custom, a term that does not exist is -1.
static const char *term_of(const Job *job, const Result *result) {
  json_t *object = json_object();
  json_put_result(object, job, result);
  const json_t *term = json_object_get(object, term_key(job->run, job->puzzle->question));
  const char *text = term ? NULL : job->run->arguments->none ? job->run->arguments->none : "-1";
  if (json_is_integer(term))
    text = text_format(job->puzzle->arena, "%" JSON_INTEGER_FORMAT, json_integer_value(term));
  else if (json_is_string(term) && text_is_integer(json_string_value(term)))
    text = text_format(job->puzzle->arena, "%s", json_string_value(term));
  json_decref(object);
  return text;
}

void b_file_print(const Job *job, const Result *result, bool *has_gap) {
  FILE *out = job->run->out;
  Symbols sweeps = job->puzzle->question->sweeps;
  if (sweeps.count == 0) {
    for (int i = 0; result->has_layers && i < result->layers.count; i++)
      fprintf(out, "%d %" PRId64 "\n", i, result->layers.items[i]);
    for (int i = 0; result->has_table && i < result->table.count; i++)
      fprintf(out, "%s %s\n", report_row(job, result->table.items[i].value),
              result->table.items[i].count);
    if (result->status == STATUS_UNKNOWN)
      fprintf(out, "# unknown: %s\n", result->reason);
    return;
  }
  const char *term = result->status == STATUS_UNKNOWN ? NULL : term_of(job, result);
  *has_gap |= !term;
  fprintf(out, "%s%" PRId64 " %s%s\n", *has_gap ? "# " : "",
          job->puzzle->eval->bindings[sweeps.items[0]->id].value.number,
          result->status == STATUS_UNKNOWN ? "unknown: " : "",
          term                               ? term
          : result->status == STATUS_UNKNOWN ? result->reason
                                             : "is not an integer");
}
