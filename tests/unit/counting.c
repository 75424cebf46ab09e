// Counts that are too large for the differential test, and the numbers of states that they take.
#include <stdlib.h>
#include <string.h>

#include "engines/list.h"
#include "tests/unit/unit.h"

#define TABLEAUX                                                                                   \
  "board grid(4, 4)\nfind v[cells] in 1..16\nrequire distinct(v)\n"                                \
  "require v[c] < v[c + d] for c in cells for d in [east, south] if c + d in cells\n"
#define PAIRS                                                                                      \
  "find p[1..12] in bool\nfind q[1..12] in bool\nrequire any(p[i] and q[i] for i in 1..12)\n"
#define MATRICES                                                                                   \
  "board grid(8, 8)\nfind one[cells] in bool\n"                                                    \
  "require count(one[c] for c in line) == 3 for line in rows + columns\n"
#define MONOTONE                                                                                   \
  "let sets = union(subsets(1..6, k) for k in 0..6)\nfind f[sets] in bool\n"                       \
  "require f[s] implies f[s | {i}] for s in sets for i in 1..6\n"
#define COLOURINGS                                                                                 \
  "board grid(8, 8)\nfind v[cells] in 1..3\nrequire v[a] != v[b] for a in cells for b in "         \
  "wazir(a)\n"
#define ANIMALS(board, n)                                                                          \
  "board " board "\npiece P\nplace " n " of P\nrequire connected(occupied)\n"

static Result count_with(Arena *arena, const char *source, EngineId engine, uint64_t skipped) {
  skipped |= (uint64_t)1 << OPTIMISE_AUTOMORPHISMS;
  return unit_solve(
      arena, text_format(arena, "%scount\n", source),
      &(SolveOptions){.backend = BACKEND_INTERP, .engine = engine, .skipped = skipped});
}

// Values: OEIS A039622, A001501, A000372, A078099, A007341, A005130, A000009 and A008302.
TEST(transfer_counts_known_numbers) {
  static const char *const known[][2] = {
      {TABLEAUX, "24024"},
      {PAIRS, "16245775"},
      {MATRICES, "24046189440"},
      {MONOTONE, "7828354"},
      {COLOURINGS, "40724629633188"},
      {"board grid(6, 6)\nfind used[{{a, b} for a in cells for b in wazir(a)}] in bool\n"
       "require count(used) == 35\n"
       "require connected(cells, links([[a, b] for a in cells for b in wazir(a) if used[{a, "
       "b}]]))\n",
       "32565539635200"},
      {"board grid(6, 6)\nfind a[cells] in -1..1\n"
       "require sum(a[c] for c in line) == 1 for line in rows + columns\n"
       "require 0 <= sum(a[c] for c in l[0..k]) <= 1 for l in rows + columns for k in 0..5\n",
       "7436"},
      {"find used[1..100] in bool\nrequire sum(k for k in 1..100 if used[k]) == 100\n", "444793"},
      {"find p[1..8] in 1..8\nrequire distinct(p)\n"
       "require count(p[i] > p[j] for i in 1..8 for j in i + 1..8) == 14\n",
       "3836"},
      // The last digit is decided by the rest, so there are 50^39.
      {"find d[1..40] in 0..49\nrequire sum(d) % 50 == 7\n",
       "1818989403545856475830078125000000000000000000000000000000000000000"},
  };
  for (int i = 0; i < COUNT_OF(known); i++)
    assert_string_equal(count_with(arena, known[i][0], ENGINE_TRANSFER, 0).answers, known[i][1]);
}

static long states_in(Result result) {
  for (int i = 0; i < result.explanation.count; i++)
    if (text_starts(result.explanation.items[i], "transfer went"))
      return strtol(strstr(result.explanation.items[i], "through ") + strlen("through "), NULL, 10);
  return -1;
}

static void assert_saves(Arena *arena, const char *source, Optimisation optimisation, int factor) {
  Result with = count_with(arena, source, ENGINE_TRANSFER, 0),
         without = count_with(arena, source, ENGINE_TRANSFER, (uint64_t)1 << optimisation);
  assert_string_equal(with.answers, without.answers);
  assert_in_range(states_in(with), 1, states_in(without) / factor);
}

TEST(the_order_of_the_declarations_does_not_matter) {
  assert_saves(arena, PAIRS, OPTIMISE_ORDERS, 100);
  assert_saves(arena, TABLEAUX, OPTIMISE_ORDERS, 100);
}

TEST(exchanged_lines_keys_and_values_are_counted_as_one) {
  assert_saves(arena, MATRICES, OPTIMISE_LIKE_REMAINDERS, 5);
  assert_saves(arena, MONOTONE, OPTIMISE_LIKE_REMAINDERS, 2);
  assert_saves(arena, COLOURINGS, OPTIMISE_LIKE_REMAINDERS, 2);
}

// Values: OEIS A001168, A000988, A000105, A001207 and A000228.
TEST(grow_counts_animals_and_their_classes) {
  static const char *const known[][2] = {
      {ANIMALS("plane", "10") "up to translation\n", "36446"},
      {ANIMALS("plane", "10") "up to translation, rotation\n", "9189"},
      {ANIMALS("plane", "10") "up to translation, symmetry\n", "4655"},
      {ANIMALS("hex(plane)", "8") "up to translation\n", "16689"},
      {ANIMALS("hex(plane)", "8") "up to translation, symmetry\n", "1448"},
  };
  for (int i = 0; i < COUNT_OF(known); i++) {
    Result result = count_with(arena, known[i][0], ENGINE_ANY, 0);
    assert_string_equal(result.answers, known[i][1]);
    assert_int_equal(result.engine, ENGINE_GROW);
  }
}
