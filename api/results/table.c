#include "api/results/table.h"

#include <inttypes.h>
#include <string.h>

#include "api/results/evidence.h"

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
    PUSH(arena, row, (Cell){"positions", result->positions, 14});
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
  if (result->confirmation && result->status != STATUS_UNKNOWN)
    PUSH(arena, row, (Cell){"", evidence_words(arena, result), -1});
  return row;
}

// Rows are printed as they come, so the widths cannot wait for the widest.
static void write_cells(Text *out, Row row, bool are_headings) {
  for (const Cell *cell = row.items; cell < row.items + row.count; cell++) {
    const char *text = are_headings ? cell->heading : cell->text ? cell->text : "-";
    int least = (int)strlen(cell->heading);
    if (*text)
      text_add(out, "  %*s", cell->width < 0 ? 0 : cell->width > least ? cell->width : least, text);
  }
  text_add_string(out, "\n");
}

void table_write_row(Text *out, const Job *job, const Result *result) {
  job_reprieve(job);
  Row row = row_of(job, result);
  if (job->is_first)
    write_cells(out, row, true);
  write_cells(out, row, false);
}
