// The body of a play's certificate. Its first character chooses the puzzle.
#include "proof/plays/body.h"
#include "tests/fuzz/harness.h"

// The claim is that there is no play. That is false of the last two, so no body may be accepted.
static const char *const PUZZLES[] = {
    "piece t[1..3] moves wazir\nstart\n  | 2 1\n  | 3 .\ngoal\n  | 1 2\n  | 3 .",
    ("var t[i in 0..2] in 0..2 = i\nvar gap in 0..2 = 0\nfind f in [\"x\", \"y\"]\ngoal t[1] == 2 "
     "and "
     "t[2] == 1\nmove go(d in [-1, 1]):\n  set t[gap] = t[gap + d]\n  set t[gap + d] = 0\n"
     "  set gap = gap + d"),
    "board plane\npiece N moves wazir\npiece K layer floor\nstart N on a1\nstart K on a1\n"
    "goal N.cell == b1\nrequire moves % 2 == 0 and moves < 3 and plays == 1",
    "piece t[1..3] moves wazir\nstart\n  | 2 3\n  | 1 .\ngoal\n  | 1 2\n  | 3 .",
    "var n in 0..6 = 1\ngoal n == 5\nmove add(): set n = n + 2\nrequire cost == 2",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Question *questions[COUNT_OF(PUZZLES)];
  if (size == 0)
    return 0;
  Harness harness;
  harness_open(&harness, data + 1, size - 1);
  Reader body = {&harness.arena, .source = harness_source(&harness)};
  int chosen = (uint8_t)(data[0] - '0') % COUNT_OF(PUZZLES);
  Puzzle *puzzle = harness_puzzle(&harness, PUZZLES[chosen], &questions[chosen]);
  if (body.source && puzzle_elaborate(puzzle) &&
      PLAY_BODY.check(puzzle, &(Claim){0}, &body, NULL) && chosen >= COUNT_OF(PUZZLES) - 2)
    __builtin_trap();
  puzzle_free(puzzle);
  harness_close(&harness);
  return 0;
}
