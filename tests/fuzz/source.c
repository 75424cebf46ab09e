// A puzzle's source, through the whole compiler, a moment of search, and its marks.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "solve/solve.h"
#include "tests/differential/generate.h"
#include "tests/fuzz/harness.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

// Changes to bytes seldom get past the parser, so most are made to words and operands instead.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
  Arena arena = {0};
  const char *source = seed % 16
                           ? mutate_puzzle(&arena, seed, arena_string(&arena, (char *)data, size))
                           : generate_puzzle(&arena, seed, "", 0);
  size_t length = strlen(source);
  if (seed % 3 && length < room)
    memcpy(data, source, length + 1);
  else
    length = LLVMFuzzerMutate(data, size, room);
  arena_free(&arena);
  return length;
}

static void answer(Harness *harness, const Question *question) {
  Arena arena = {.budget = &harness->budget};
  Puzzle *puzzle = puzzle_new(&arena, &harness->diags, &harness->budget, question);
  if (puzzle_elaborate(puzzle)) {
    Result result = solve(puzzle, &(SolveOptions){.backend = BACKEND_INTERP});
    if (result.status == STATUS_FAULT) {
      fprintf(stderr, "a fault in pz: %s\n", result.reason);
      abort();
    }
    if (question->of[STMT_DRAW].count && !budget_spent(&harness->budget))
      draw_everything(&arena, puzzle, result.start ? NULL : result.answer.text);
  }
  puzzle_free(puzzle);
  arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Harness harness;
  harness_open(&harness, data, size);
  const Source *source = harness_source(&harness);
  // A `use` would read whatever file the fuzzer happened to spell.
  for (char *word; source && (word = strstr(source->text, "use"));)
    *word = 'U';
  const Program *program = source ? harness_program(&harness, source->text) : NULL;
  for (int i = 0; program && i < program->asks.count; i++) {
    const Question *question = question_build(&harness.arena, &harness.diags, program,
                                              program->asks.items[i], &(Overrides){0});
    if (question && question->sweeps.count == 0 && !budget_spent(&harness.budget))
      answer(&harness, question);
  }
  harness_close(&harness);
  return 0;
}
