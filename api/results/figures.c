#include "api/results/figures.h"

#include <inttypes.h>
#include <math.h>

#include "api/draw/terminal.h"
#include "api/results/evidence.h"
#include "api/results/level.h"
#include "api/results/result.h"
#include "compiler/front/value/print.h"

static pz_value from_number(Value value) {
  return value.kind == VALUE_INT    ? tree_int(value.number)
         : value.kind == VALUE_BOOL ? tree_bool(value.number)
                                    : tree_real(value.real);
}

static pz_value from_value(Arena *arena, const Job *job, Value value, const Sense *sense) {
  if (value.kind == VALUE_INT || value.kind == VALUE_BOOL || value.kind == VALUE_REAL)
    return from_number(value);
  return tree_text(print_string_as(arena, value, sense, board_style(job->puzzle->board)));
}

pz_value figures_of_job(Arena *arena, const Job *job) {
  const Puzzle *puzzle = job->puzzle;
  pz_value record = TREE_RECORD, params = puzzle->question->sweeps.count ? TREE_RECORD : TREE_NULL;
  tree_add(arena, &record, "ask", tree_text(puzzle->question->name));
  tree_add(arena, &record, "instance", tree_nonzero(job->instance));
  for (int i = 0; i < puzzle->question->sweeps.count; i++) {
    const Symbol *param = puzzle->question->sweeps.items[i];
    tree_add(arena, &params, param->name,
             from_value(arena, job, puzzle->eval->bindings[param->id].value, NULL));
  }
  tree_add(arena, &record, "params", params);
  return record;
}

void figures_put_score(Arena *arena, pz_value *record, const char *key, Value score) {
  pz_value list = TREE_LIST;
  for (int64_t i = 0; value_defined(score) && i < items_count(score); i++)
    tree_add(arena, &list, NULL, from_number(items_get(score, i)));
  if (list.count)
    tree_add(arena, record, key, list.count == 1 ? list.items[0] : list);
}

void figures_put_answer(Arena *arena, pz_value *record, const Job *job, const Answer *answer) {
  tree_add(arena, record, "answer", tree_text(answer->text));
  if (value_defined(answer->shown))
    tree_add(arena, record, "shown",
             from_value(arena, job, answer->shown, job->puzzle->answer_sense));
}

static void put_table(Arena *arena, pz_value *record, const Puzzle *puzzle, const Result *result) {
  pz_value table = TREE_RECORD;
  for (int i = 0; i < result->table.count; i++)
    tree_add(arena, &table,
             print_string_as(arena, result->table.items[i].value, puzzle->table_sense,
                             board_style(puzzle->board)),
             tree_text(result->table.items[i].count));
  tree_add(arena, record, "table", table);
}

static void put_layers(Arena *arena, pz_value *record, const Result *result) {
  pz_value layers = TREE_LIST;
  for (int i = 0; i < result->layers.count; i++)
    tree_add(arena, &layers, NULL, tree_int(result->layers.items[i]));
  tree_add(arena, record, "depth", tree_int(layers.count ? layers.count - 1 : 0));
  tree_add(arena, record, "layers", layers);
}

void figures_put_result(pz_result *outcome, pz_value *record) {
  Arena *arena = outcome->arena;
  const Job *job = outcome->job;
  const Result *result = &outcome->search;
  tree_add(arena, record, "status",
           tree_text(result->status == STATUS_SOLVED       ? "solved"
                     : result->status == STATUS_UNSOLVABLE ? "unsolvable"
                                                           : "unknown"));
  tree_add(arena, record, "reason", tree_text(result->reason));
  figures_put_score(arena, record, "optimum", result->optimum);
  figures_put_score(arena, record, "best", result->best);
  figures_put_score(arena, record, "bound", result->bound);
  tree_add(arena, record, "answers", tree_text(result->answers));
  tree_add(arena, record, "group_order", tree_text(result->group_order));
  if (result->has_table)
    put_table(arena, record, job->puzzle, result);
  tree_add(arena, record, "positions", tree_text(result->positions));
  if (result->has_layers)
    put_layers(arena, record, result);
  if (result->start && job_reprieve(job)) {
    tree_add(arena, record, "start", tree_text(terminal_draw_plainly(job->puzzle, result->start)));
    tree_add(arena, record, "data", tree_text(level_of_result(arena, job, result)));
  }
  figures_put_answer(arena, record, job, &result->answer);
  tree_add(arena, record, "other", tree_text(result->other.text));
  tree_add(arena, record, "clash", tree_texts(arena, result->clash));
  evidence_put(arena, record, result);
  tree_add(arena, record, "resumed", tree_flag(job->split && job->split->has_resumed));
  tree_add(arena, record, "engine", tree_text(result->engine ? engine_name(result->engine) : NULL));
  tree_add(arena, record, "backend", tree_text(result->backend ? result->backend : "none"));
  tree_add(arena, record, "seconds", tree_real(round(outcome->seconds * 1e4) / 1e4));
}
