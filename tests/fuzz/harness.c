#include "tests/fuzz/harness.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MEMORY = 32 << 20 };

static const double SECONDS = 0.02;

void harness_open(Harness *harness, const uint8_t *data, size_t size) {
  *harness = (Harness){.budget = budget_start(SECONDS, MEMORY),
                       .diags = {.arena = &harness->arena},
                       .file = memfd_create("input", 0)};
  if (write(harness->file, data, size) != (ssize_t)size)
    abort();
  harness->path = text_format(&harness->arena, "/proc/self/fd/%d", harness->file);
}

void harness_close(Harness *harness) {
  close(harness->file);
  arena_free(&harness->arena);
}

Source *harness_source(Harness *harness) {
  const char *problem;
  return source_read(&harness->arena, harness->path, &problem);
}

const Program *harness_program(Harness *harness, const char *text) {
  Sources bundled = {0};
  PUSH(&harness->arena, bundled, source_from_text(&harness->arena, "fuzz.pz", text));
  return program_load(&harness->arena, &harness->diags, "fuzz.pz", bundled);
}

Puzzle *harness_puzzle(Harness *harness, const char *text, const Question **question) {
  static Harness keeper;
  if (!*question) {
    keeper.diags = (Diagnostics){.arena = &keeper.arena};
    const Program *program = harness_program(&keeper, text);
    *question = question_build(&keeper.arena, &keeper.diags, program, program->asks.items[0],
                               &(Overrides){0});
  }
  return puzzle_new(&harness->arena, &harness->diags, &harness->budget, *question);
}
