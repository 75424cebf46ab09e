// The meaning of expressions. Brute force trusts the evaluator, so these values come from the
// language's definition.
#include <string.h>

#include "tests/unit/unit.h"

typedef const char *const Case[2];

// For an expression with no value, part of the reason is enough.
static void check_cases(Arena *arena, const char *context, Case *cases, int count) {
  for (int i = 0; i < count; i++) {
    const char *value = unit_evaluate(arena, context, cases[i][0]), *wanted = cases[i][1];
    if (wanted[0] == '!' ? !text_starts(value, "undefined") || !strstr(value, wanted + 1)
                         : !text_equal(value, wanted))
      fail_msg("%s gives %s, not %s", cases[i][0], value, wanted);
  }
}

#define CHECK(context, ...)                                                                        \
  check_cases(arena, context, (Case[]){__VA_ARGS__}, COUNT_OF(((Case[]){__VA_ARGS__})))

TEST(division_rounds_down) {
  CHECK("", {"[7 / 2, -7 / 2, 7 / -2, -7 / -2]", "[3, -4, -4, 3]"},
        {"[7 % 2, -7 % 2, 7 % -2, -7 % -2]", "[1, 1, -1, -1]"}, {"[5 / -1, 5 % -1]", "[-5, 0]"},
        {"1 / 0", "!divides by zero"}, {"1 % 0", "!divides by zero"});
}

TEST(ints_never_wrap) {
  CHECK("let most = 9223372036854775807\nlet least = -most - 1", {"most + 1", "!overflows"},
        {"least - 1", "!overflows"}, {"-least", "!overflows"}, {"least / -1", "!overflows"},
        {"least % -1", "0"}, {"abs(least)", "!overflows"}, {"gcd(least, 0)", "!overflows"},
        {"pow(2, 62)", "4611686018427387904"}, {"pow(2, 63)", "!overflows"},
        {"pow(-2, 63) == least", "true"},
        {"[pow(-1, most), pow(0, 0), pow(0, most)]", "[-1, 1, 0]"},
        {"pow(2, -1)", "!negative power"}, {"sum([most, 1])", "!overflows"},
        {"product([most, 2])", "!overflows"}, {"size(least..most)", "!overflows"},
        {"int(\"9223372036854775808\")", "!overflows"}, {"most * (1, 2)", "!32-bit"},
        {"(2147483647, 0) + east", "!32-bit"}, {"gcd(-12, 18)", "6"});
}

TEST(reals_are_compared_with_a_tolerance) {
  CHECK("", {"sqrt(2) * sqrt(2) == 2", "true"}, {"0.1 + 0.2 <= 0.3", "true"},
        {"1.00001 > 1", "true"}, {"3.0 / 2 - pow(0.5, 1) == 1", "true"},
        {"sqrt(-1)", "!no square root"}, {"pow(-1.0, 0.5)", "!not a real"},
        {"pow(10.0, 400)", "!overflows"}, {"size({1.0, sqrt(1), 2.5})", "2"});
}

TEST(logic_evaluates_only_what_it_needs) {
  CHECK("", {"false and 1 / 0 == 0", "false"}, {"true or 1 / 0 == 0", "true"},
        {"false implies 1 / 0 == 0", "true"}, {"if true then 1 else 1 / 0", "1"},
        {"any(6 / k == 6 for k in [1, 0])", "true"}, {"all(6 / k == 6 for k in [1, 0])", "!zero"},
        {"[all([true, false]), any([true, false])]", "[false, true]"}, {"1 < 2 < 2", "false"},
        {"not 1 == 2", "true"}, {"false implies false implies false", "true"});
}

TEST(lists_and_sets) {
  CHECK("let xs = [5, 3, 5, 1]", {"[xs[0], xs[-1], size(xs), index(xs, 5)]", "[5, 1, 4, 0]"},
        {"xs[0 - 1]", "!no item"}, {"xs[4]", "!no item"}, {"xs[1..2] + [0]", "[3, 5, 0]"},
        {"xs[2..4]", "!no item"}, {"[sorted(xs), reversed(xs)]", "[[1, 3, 5, 5], [1, 5, 3, 5]]"},
        {"{x for x in xs}", "{1, 3, 5}"},
        {"[{1, 2} | xs, {1, 2} & xs, {1, 2} - xs]", "[{1, 2, 3, 5}, {1}, {2}]"},
        {"[{1} <= xs, {1, 3, 5} < xs, {1, 3, 5} == xs]", "[true, false, true]"},
        {"[distinct(xs), distinct([64, 0, -1]), distinct([70, 70])]", "[false, true, false]"},
        {"[min(xs), max(xs), min(4, 2, 3), sum(xs), product(xs)]", "[1, 5, 2, 14, 75]"},
        {"min(3..2)", "!of nothing"}, {"only(xs)", "!not only one"}, {"index(xs, 2)", "!is not in"},
        {"subsets(xs, 2)", "{{1, 3}, {1, 5}, {3, 5}}"},
        {"[size(subsets(xs, k)) for k in -1..4]", "[0, 1, 3, 3, 1, 0]"},
        {"runs(x > 1 for x in xs + [2])", "[3, 1]"}, {"union([{1}, {2}])", "{1, 2}"},
        {"[disjoint([{1}, {2}]), disjoint([{1}, {1, 2}])]", "[true, false]"},
        {"[[2, 1] in [{1, 2}], {2, 1} in [[1, 2]], [2, 1] in [[1, 2]]]", "[true, true, false]"});
}

TEST(texts) {
  CHECK("", {"\"urdl\"[1] + \"aé\"[-1]", "\"ré\""}, {"\"abcd\"[1..2]", "\"bc\""},
        {"split(\"a,,b\", \",\")", "[\"a\", \"\", \"b\"]"},
        {"split(\"ab\", \"\")", "[\"a\", \"b\"]"},
        {"[size(\"é\\\"\\\\\"), int(\"-12\")]", "[3, -12]"}, {"\"\\\"\"", "\"\\\"\""},
        {"int(\"1x\")", "!not an integer"}, {"\"b\" in \"abc\"", "true"});
}

TEST(pictures) {
  CHECK("let p =\n  | 12 . a\n  | # a 3", {"[p.width, p.height]", "[3, 2]"}, {"p[a2]", "\"12\""},
        {"p.cells(\"a\", \"#\")", "{c2, a1, b1}"}, {"p.symbols", "{\"12\", \"3\", \"a\"}"},
        {"p.numbered", "{a2, c1}"}, {"p[d1]", "!outside"});
}

TEST(lines_of_a_grid_are_in_reading_order) {
  CHECK("board grid(3, 2)", {"rows", "[[a2, b2, c2], [a1, b1, c1]]"},
        {"columns", "[[a2, a1], [b2, b1], [c2, c1]]"},
        {"blocks(2, 2)", "[[a2, b2, a1, b1], [c2, c1]]"},
        {"{d for d in diagonals if size(d) == 2}", "{[a2, b1], [b2, a1], [b2, c1], [c2, b1]}"},
        {"[rotate(a1, 2), mirror(a1)]", "[c2, c1]"}, {"rotate(a1, 1)", "!between cells"},
        {"[dot(b2, c2), cross(east, north)]", "[3, 1]"}, {"faces", "!only a cube"});
}

TEST(holes_and_walls_stop_rides_but_not_leaps_over_them) {
  CHECK("board grid(4, 4) - {c1} - {{a2, a3}}", {"rook(a1)", "{a2, b1}"}, {"ray(d1, west)", "[]"},
        {"knight(b1)", "{a3, c3, d2}"}, {"leaper(0, 2)(b1)", "{b3, d1}"}, {"wazir(a2)", "{b2, a1}"},
        {"[connected({a2, a3}), connected({a2, b3}, king), connected({})]", "[false, true, true]"},
        {"[component({a1, a2, a3}, a1), component({a1}, b2)]", "[{a2, a1}, {}]"},
        {"links([[a1, d4]])(a1) | links([[a1, d3]])(d3)", "{d4}"}, {"rotate({a1}, 1)", "{d1}"});
}

TEST(boards_that_wrap) {
  CHECK("board cylinder(3, 2)", {"wazir(a1)", "{a2, b1, c1}"}, {"ray(b1, east)", "[c1, a1]"});
  CHECK("board torus(3, 3)", {"wazir(a1)", "{a3, a2, b1, c1}"}, {"c1 + east", "d1"});
}

TEST(solid_boards_and_graphs) {
  CHECK("board grid(3, 3, 3)", {"[size(m((1, 1, 1))) for m in [wazir, ferz]]", "[6, 12]"});
  CHECK("board cube(2)", {"[size(cells), size(faces[0]), size(rook((0, 0, 2)))]", "[24, 4, 13]"},
        {"wazir((0, 0, 2)) & faces[0] == {(-1, 0, 1)}", "true"});
  CHECK("board graph([[1, 2, 3], [3, 4]])", {"[wazir(3), rook(3)]", "[{2, 4}, {1, 2, 4}]"});
  CHECK("board plane", {"size(knight(a1))", "8"}, {"rook(a1)", "!no end"}, {"cells", "!too many"});
}

TEST(huge_ranges_and_grids_are_never_walked) {
  CHECK("board grid(1000000, 1000000)\nlet most = cells - {a1}", {"size(most)", "999999999999"},
        {"[most <= cells, cells <= most, most == cells - {b1}]", "[true, false, false]"},
        {"cells - most", "{a1}"}, {"size(most & (cells - {b1}))", "999999999998"},
        {"(1..10000000000)[9999999999]", "10000000000"}, {"{0, 7} & 1..10000000000", "{7}"});
}

TEST(families_are_maps) {
  CHECK("board grid(2, 2)\npiece t[k in {3, 1}], W\nplace W", {"[p.index for p in t]", "[1, 3]"},
        {"t[2]", "!not among the keys"},
        {"sorted([W, t[3], empty, t[1]])", "[empty, t[1], t[3], W]"});
}
