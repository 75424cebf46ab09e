// A DATA file, offered to puzzles with each kind of param, with and without a --format.
#include "compiler/meaning/data/data.h"

#include "tests/fuzz/harness.h"

static const char *const PUZZLES[] = {
    "param clues =\n  | ....\n  | ....\n  | ....\n  | ....",
    "param lot =\n  | AB.\n  | .#1\nparam n = 1\nboard lot",
    "param clues =\n  | 1.\n  | ..\nparam rooms =\n  | AA\n  | BB\nparam sizes = [1]\nboard clues",
    "param level =\n  | #####\n  | #@$.#\n  | #####",
    "param comb = hex\n  |  . 1\n  | . # .\n  |  2 .\nboard comb",
    "param row_clues = [[1]]\nparam column_clues = [[1]]",
    "param n = 8\nparam from = (0, 0)\nparam name = \"x\"\nparam sizes = [1, 2]\nparam on = true",
};

static void read_for(Harness *harness, const Source *source, Puzzle *puzzle, DataFormat format) {
  Arena *arena = &harness->arena;
  DataParams params = {0};
  for (int i = 0; i < puzzle->question->params.count; i++) {
    const Symbol *param = puzzle->question->params.items[i];
    bool has_shape = param->type->kind == TYPE_PICTURE || param->type->kind == TYPE_POINT;
    Value usual = has_shape ? eval_symbol(puzzle->eval, param) : UNDEFINED;
    PUSH(arena, params, data_param(arena, puzzle->question, param, usual));
  }
  DataOptions options = {.format = format, .max_bytes = harness->budget.max_bytes};
  DataInstances instances = data_read(arena, source, params, options);
  for (int i = 0; i < instances.count; i++) {
    const DataInstance *instance = &instances.items[i];
    if (instance->problem)
      diag_error(&harness->diags, instance->span, "%s", instance->problem);
    for (int j = 0; !instance->problem && j < instance->values.count; j++)
      if (!instance->values.items[j].expression)
        eval_show(puzzle->eval, data_value(arena, &instance->values.items[j]));
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Question *questions[COUNT_OF(PUZZLES)];
  Harness harness;
  harness_open(&harness, data, size);
  const Source *source = harness_source(&harness);
  for (int i = 0; source && i < COUNT_OF(PUZZLES); i++) {
    harness.budget = budget_start(0, harness.budget.max_bytes);
    Puzzle *puzzle = harness_puzzle(&harness, PUZZLES[i], &questions[i]);
    read_for(&harness, source, puzzle, FORMAT_AUTO);
    read_for(&harness, source, puzzle, (DataFormat)(size % FORMATS));
    puzzle_free(puzzle);
  }
  harness_close(&harness);
  return 0;
}
