// An answer, put to the checker. Its first character chooses the puzzle.
#include "compiler/meaning/check/check.h"
#include "tests/fuzz/harness.h"

static const char *const PUZZLES[] = {
    "board grid(3, 4)\ntour r by knight",
    "board grid(3, 3)\nclosed path r[k in 1..2] by queen\nminimize r[1].length",
    "board plane\nwalk r by rook | knight",
    "board graph([[\"a\", \"b\", \"c\"], [\"c\", \"a\"]])\nwalk r by rook\nfind w in cells",
    "board grid(3, 2)\npiece D shape {a1, b1} up to rotation\npiece p[1..2]\nplace D\nplace p[1]",
    "board grid(2, 2)\nfind v[cells] in 1..4\nrequire distinct(v)",
    "board torus(2, 2)\nfind on[cells] in bool\nfind s in subsets(1..3, 2)\nfind t in [\"x\", "
    "\"y\"]",
    "piece t[1..3] moves wazir\nstart\n  | 1 2\n  | . 3\ngoal t[1].cell == b1",
    ("board grid(4, 2)\npiece man, box\nstart man on a1\nstart box on b1\nfind f in 0..1\n"
     "goal box.cell == d1\nmove step(i in 0..3):\n  carry man.cell to man.cell + orthogonal[i]\n"
     "  write \"urdl\"[i]\nmove push(i in 0..3):\n  require box.cell == man.cell + orthogonal[i]\n"
     "  carry c to c + orthogonal[i] for c in occupied\n  write \"URDL\"[i]"),
    "board cube(1)\ntour r by wazir",
    "board grid(2, 2)\nfind R in regions(cells)",
    "board grid(2, 2)\nlabels V[1..2]\nfind S[V, 1..2] in subsets(cells, 2)\n"
    "find p in permutations(V)\nfind P in partitions(1..3)\nfind op[V, V] in V",
    "board hexagon(3) - {c3}\nfind v[cells] in 0..12",
    "board triangle(3)\npiece P shape {a1, b1} up to rotation\npiece K layer floor\nplace P\nplace "
    "K",
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  static const Question *questions[COUNT_OF(PUZZLES)];
  if (size == 0)
    return 0;
  Harness harness;
  harness_open(&harness, data + 1, size - 1);
  const Source *source = harness_source(&harness);
  int chosen = (uint8_t)(data[0] - '0') % COUNT_OF(PUZZLES);
  Puzzle *puzzle = harness_puzzle(&harness, PUZZLES[chosen], &questions[chosen]);
  if (source && puzzle_elaborate(puzzle))
    check_answer(puzzle, source->text);
  puzzle_free(puzzle);
  harness_close(&harness);
  return 0;
}
