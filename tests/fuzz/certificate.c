// A certificate of an arrangement, and after a form feed its proof. Its first character chooses the
// puzzle, and whether it has only the proof of the claim that there is no answer.
#include <string.h>

#include "proof/clauses/clauses.h"
#include "tests/fuzz/harness.h"

// Each has an answer.
static const char *const PUZZLES[] = {
    "find x, y in 1..3\nrequire x + 1 < y",
    "board grid(2, 2)\nclosed path r by wazir\nmaximize r.moves\nup to reversal",
    "board grid(3, 2)\npiece D shape {a1, b1} up to rotation\nplace 3 of D\nanswer D.anchors",
};

static bool proves_no_answer(Arena *arena, Puzzle *puzzle, const char *text, bool is_whole) {
  Text first = {.arena = arena};
  Claim claim = {0};
  size_t length = is_whole ? strcspn(text, "\f") : 0;
  text_add_bytes(&first, text, length);
  const Encoder *encoder = is_whole ? NULL : clauses_of_rules(puzzle, arena, true);
  if (encoder)
    clauses_print(encoder, &first);
  Reader body = {arena, .source = source_from_text(arena, "", text_string(&first))},
         proof = {arena,
                  .source = source_from_text(arena, "", text + length + (text[length] == '\f'))};
  return (!is_whole || certificate_read_head(&body, puzzle, &CLAUSES_BODY, &claim)) &&
         CLAUSES_BODY.check(puzzle, &claim, &body, &proof) && claim.answers.count == 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Question *questions[COUNT_OF(PUZZLES)];
  if (size == 0)
    return 0;
  Harness harness;
  harness_open(&harness, data + 1, size - 1);
  const Source *source = harness_source(&harness);
  int choice = (uint8_t)(data[0] - '0'), chosen = choice / 2 % COUNT_OF(PUZZLES);
  Puzzle *puzzle = harness_puzzle(&harness, PUZZLES[chosen], &questions[chosen]);
  Arena arena = {.budget = &harness.budget};
  if (source && puzzle_elaborate(puzzle) &&
      proves_no_answer(&arena, puzzle, source->text, choice % 2))
    __builtin_trap();
  arena_free(&arena);
  puzzle_free(puzzle);
  harness_close(&harness);
  return 0;
}
