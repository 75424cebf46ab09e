#include "tests/unit/unit.h"

#include "compiler/front/value/print.h"

static void keep_message(void *said, const Message *message) {
  text_add_string(said, diag_render(((Text *)said)->arena, message, false));
}

// NULL after an error.
static Puzzle *read_puzzle(Arena *arena, const char *source, Text **said) {
  Diagnostics *diags = NEW(arena, Diagnostics);
  *said = arena_copy(arena, &(Text){.arena = arena}, sizeof(Text));
  *diags = (Diagnostics){.arena = arena, .hear = keep_message, .context = *said};
  Sources bundled = {0};
  PUSH(arena, bundled, source_from_text(arena, "test.pz", source));
  const Program *program = program_load(arena, diags, "test.pz", bundled);
  const Question *question =
      program ? question_build(arena, diags, program, program->asks.items[0], &(Overrides){0})
              : NULL;
  return question ? puzzle_new(arena, diags, arena->budget, question) : NULL;
}

Puzzle *unit_puzzle(Arena *arena, const char *source) {
  Text *said;
  Puzzle *puzzle = read_puzzle(arena, source, &said);
  if (!puzzle || !puzzle_elaborate(puzzle))
    fail_msg("%s", text_string(said));
  return puzzle;
}

Puzzle *unit_try_puzzle(Arena *arena, const char *source) {
  Text *said;
  Puzzle *puzzle = read_puzzle(arena, source, &said);
  if (!puzzle || puzzle_elaborate(puzzle))
    return puzzle;
  puzzle_free(puzzle);
  return NULL;
}

Result unit_solve(Arena *arena, const char *source, const SolveOptions *options) {
  Puzzle *puzzle = unit_puzzle(arena, source);
  SolveOptions chosen = options ? *options : (SolveOptions){0};
  chosen.backend = chosen.backend == BACKEND_AUTO ? BACKEND_INTERP : chosen.backend;
  Result result = solve(puzzle, &chosen);
  puzzle_free(puzzle);
  return result;
}

const char *unit_messages(Arena *arena, const char *source) {
  Text *said;
  Puzzle *puzzle = read_puzzle(arena, source, &said);
  if (puzzle) {
    puzzle_elaborate(puzzle);
    puzzle_free(puzzle);
  }
  return text_string(said);
}

const char *unit_evaluate(Arena *arena, const char *context, const char *expression) {
  Text *said;
  Puzzle *puzzle = read_puzzle(
      arena, text_format(arena, "%s\nfind unused in 0..0\nlet tested = %s\n", context, expression),
      &said);
  assert_non_null(puzzle);
  Symbols globals = puzzle->question->globals;
  Value value = UNDEFINED;
  for (int i = 0; i < globals.count; i++)
    if (text_equal(globals.items[i]->name, "tested"))
      value = eval_symbol(puzzle->eval, globals.items[i]);
  const char *shown = value_defined(value)
                          ? print_string(arena, value, PRINT_SOURCE)
                          : text_format(arena, "undefined: %s", puzzle->eval->fault.message);
  puzzle_free(puzzle);
  return shown;
}

uint64_t unit_random(uint64_t *state, uint64_t limit) {
  *state = *state * 6364136223846793005 + 1442695040888963407;
  return (*state >> 24) % limit;
}
