// A constant key that is missing is an error just where some answer could meet it.
#include <string.h>

#include "tests/unit/unit.h"

static const char ARRANGEMENT[] =
    "board grid(3, 3)\npiece Q moves king\nplace Q\npiece T[1..2]\npath r by wazir within cells - "
    "{b2}\n"
    "find s[cells] in bool\nfind v[0..2] in 0..3\nfind x, y in 0..3\nfind wide in "
    "0..1_000_000_000\n"
    "find p in cells\nfind pair in subsets(cells, 2)\nfind rim[cells - {b2}] in bool\n"
    "find length[{{a, b} for a in cells for b in wazir(a)}] in 1..2\n"
    "place 2 of T[1]\nfind open[[north, east]] in bool\n"
    "let xs = [5, 6, 7]\nlet dark = {c for c in cells if s[c]}\nlet beyond = s[d4]\n"
    "let plan =\n  | ab\ndef item(list, i) = list[i]\n";

static const char PLAY[] = "board grid(3, 1)\npiece P moves wazir\nstart P on a1\n"
                           "var seen[cells] in bool = false\nvar n in 0..2 = 0\n";

static void check(Arena *arena, const char *context, const char *rule, const char *wanted) {
  const char *messages = unit_messages(arena, text_format(arena, "%s%s\n", context, rule));
  if (*wanted ? !strstr(messages, "error") || !strstr(messages, wanted) : *messages)
    fail_msg("%s\nwanted '%s', and got:\n%s", rule, wanted, messages);
}

TEST(a_missing_constant_key_is_an_error_under_any_guard_that_may_hold) {
  static const char *const cases[][2] = {
      {"require s[c] implies any(s[c + d] for d in orthogonal) for c in cells",
       "where c = a3, d = (0,1)"},
      {"require v[i] < v[i + 1] for i in 0..2 if x == i", "where i = 2"},
      {"require x < 3 or xs[3] > 0", "no item 3 among 3"},
      {"require x < 3 or xs[-4] > 0", "no item -4"},
      {"require x < 3 or size(xs[1..3]) > 0", "no item 3"},
      {"require x < 3 or \"ab\"[2] == \"c\"", "no item 2"},
      {"require x < 3 or plan[c1] == \"a\"", "outside the picture"},
      {"require x < 3 or at(a1) == T[3]", "3 is not among the keys"},
      {"require x < 3 or beyond", "d4 is not among the keys"},
      {"require x < 3 or item(v, 3) > 0", "i = 3"},
      {"require x < 3 or item(xs, 3) > 0", "i = 3"},
      {"require x < 3 or v[size(v)] > 0", "3 is not among the keys"},
      {"require [x, y][2] > 0", "no item 2 among 2"},
      {"require [k + 1 for k in v][3] > 0", "no item 3 among 3"},
      {"require (reversed(v) + [x])[4] > 0", "no item 4 among 4"},
      {"require sorted(v)[3] > 0", "no item 3 among 3"},
      {"require [[x], [x, y]][0][1] > 0", "no item 1 among 1"},
      {"require all(s[d4] for c in Q.cells)", "d4"},
      {"require all(s[d4] for c in dark)", "d4"},
      {"require all(xs[3] > i for i in 1..x)", "no item 3"},
      {"require any(x == i or xs[i] == y for i in 0..4 if i != 3) or xs[3] == 0", "no item"},
      {"require wide == 999_999_999 implies xs[3] > 0", "no item 3"},
      {"require any(x == i and xs[i / 400_000] > 0 for i in 0..1_200_000) or y == 0", ""},
      {"require wide == i implies xs[i / 400_000] > 0 for i in 0..1_200_000", "no item 3"},
      {"require x == 0 or open[south]", "(0,-1) is not among the keys {(0,1), (1,0)}"},
      {"require size(T[1].cells) == 2 and r.moves == 7 implies beyond", "d4"},
      {"require r.moves > 2 implies s[d4]", "d4"},
      {"require at(c) == Q implies s[c + east] for c in cells", "where c = c3"},
      {"minimize x, sum(if s[c] then count([s[c + east]]) else 0 for c in cells)", "d3"},
      {"answer if x == 2 then v[3] else 0", "3 is not among the keys"},
      {"count by if x == 2 then v[3] else 0", "3 is not among the keys"},
  };
  for (int i = 0; i < COUNT_OF(cases); i++)
    check(arena, ARRANGEMENT, cases[i][0], cases[i][1]);
  check(arena, PLAY, "goal n == 1 and seen[d1]", "d1 is not among the keys");
  check(arena, PLAY, "always at(c) == P implies not seen[c + east] for c in cells", "where c = c1");
  check(arena, PLAY, "require moves > 3 implies seen[d1]", "d1");
}

TEST(a_missing_key_is_no_error_where_constants_and_domains_rule_it_out) {
  static const char *const rules[] = {
      "require s[c] implies any(s[c + d] for d in orthogonal if c + d in cells) for c in cells",
      "require s[c] and c + east in cells implies s[c + east] for c in cells",
      "require c + east in dark implies s[c + east] for c in cells",
      "require c + east in (dark | Q.cells) - occupied implies s[c + east] for c in cells",
      "require c + east in wazir(p) or c + east in pair implies s[c + east] for c in cells",
      "require p == c + east or Q.cell == c + east implies s[c + east] for c in cells",
      "require at(c + east) == Q implies s[c + east] for c in cells",
      "require at(c + east) == wall or s[c + east] for c in cells",
      "require c in r.cells or r.stops[0] == c implies rim[c] for c in cells",
      "require {a, b} in r.edges implies length[{a, b}] > 0 for a in cells for b in cells - {a}",
      "require x > 3 implies beyond",
      "require size(Q.cells) > 9 or size(T[1].cells) > 2 or r.moves > 7 implies beyond",
      "require v[x] > 3 or max(v) > 3 implies beyond",
      "require xs[i] > y for i in 0..9 if i < x",
      "require xs[i] > y for i in 0..9 if i in 0..x - 1",
      "require x < 3 and x == i implies xs[i] > y for i in 0..9",
      "require x + y > 6 or sum(v) > 9 or count(s) > 9 or size(dark) > 9 implies beyond",
      "require s[a1] and not s[a1] implies beyond",
      "require wide > 500 and wide < 400 implies beyond",
      "require sum(v) == 4 and count(s) == 4 and x * x == 2 implies beyond",
      "require any(x == i or v[i] == 0 for i in [0, 1, 2]) or x == 3 or beyond",
      "require any(i == 2 or v[i] == 0 for i in 0..9)",
      "require all(beyond for i in 4..x)",
      "require all(beyond for c in dark if c.x > 2)",
  };
  for (int i = 0; i < COUNT_OF(rules); i++)
    check(arena, ARRANGEMENT, rules[i], "");
}

TEST(a_key_or_a_collection_that_reads_an_unknown_may_still_be_undefined) {
  static const char *const rules[] = {
      "require xs[x] > 5 and s[p + east]",
      "require s[c + east] for c in Q.cells",
      "require s[c + east] for c in dark",
      "require r.stops[10] == a1",
      "require [k for k in v if k > 0][5] == 1",
      "require [k for k in {x, y}][2] == 1",
      "require sorted(dark)[20] == a1",
      "require [[1], [2, 3]][x][1] == 3",
      "require connected({c + east for c in dark}) and connected({p + east})",
  };
  for (int i = 0; i < COUNT_OF(rules); i++)
    check(arena, ARRANGEMENT, rules[i], "");
  check(arena, PLAY, "move mark(c in cells):\n  require n == 1 and seen[d1] or n == 0\n  set n = 1",
        "");
}

TEST(a_constant_point_off_the_board_cannot_be_connected) {
  static const char *const cases[][2] = {
      {"require connected(dark | {(-1, 0)})", "holds (-1,0), which is not on the board"},
      {"require connected({c + east for c in cells if s[c]})", "holds d3"},
      {"require connected(union([Q.cells, {c for c in [d1] if x == 1}]))", "holds d1"},
      {"require connected(if x == 1 then {a1, a4} else dark)", "holds a4"},
      {"require x == 0 or connected({a1, a4})", "holds a4"},
      {"require connected([p, a4], king)", "holds a4"},
      {"require connected({a4} - dark)", "holds a4"},
      {"maximize size(component(r.cells | {d1}, a1))", "given to 'component' holds d1"},
      {"require connected((dark | {a4}) & cells)", ""},
      {"require connected((dark | {a4}) - {a4})", ""},
      {"require connected({c for c in [a1, a4] if at(c) == Q})", ""},
      {"require x < 4 or connected(dark | {a4})", ""},
      {"require component(dark, a4) == {}", ""},
  };
  for (int i = 0; i < COUNT_OF(cases); i++)
    check(arena, ARRANGEMENT, cases[i][0], cases[i][1]);
}

// A capital stands for one of the patterns of its row, and the first of those holds no capital.
static void expand(Text *text, uint64_t *state, const char *pattern, int depth) {
  static const char *const rows[][16] = {
      {"x", "y", "v[0]", "v[x]", "2", "-1", "(A + A)", "(A - A)", "(A * A)", "(A / A)", "max(A, A)",
       "(if B then A else A)", "sum(C)", "size(C)", "count(k < A for k in C)", "max(C)"},
      {"x > 0", "A == A", "A != A", "A < A", "A <= A", "A > A", "A >= A", "A == 3", "A > 4",
       "(B and B)", "(B and B)", "(B or B)", "(not B)", "A in C", "all(k < A for k in C)",
       "any(k == A for k in C)"},
      {"{x, 1}", "{A, A}", "{k for k in v}", "{k for k in 0..3 if k > A}", "{k + 1 for k in C}",
       "(C | C)", "(C & C)", "(C - C)", "{k for k in A..A}", "{0, 2}", "{k for k in C if B}",
       "(if B then C else C)", "{k for k in sorted(v) + [y]}", "{y, x}", "{3, y}", "s"},
  };
  for (; *pattern; pattern++)
    if (*pattern >= 'A' && *pattern <= 'C')
      expand(text, state, rows[*pattern - 'A'][depth ? unit_random(state, 16) : 0], depth - 1);
    else
      text_add_bytes(text, pattern, 1);
}

// pz may fail to see that a guard is false, but seldom, and never takes a true one for false.
TEST(a_random_guard_excuses_a_missing_key_only_if_no_answer_makes_it_true) {
  static const char context[] = "find x in -1..2\nfind y in {0, 1, 3}\nfind v[0..1] in 0..2\n"
                                "find s in subsets(0..2, 2)\n";
  uint64_t state = 1;
  int false_guards = 0, excused = 0;
  for (int i = 0; i < 400; i++) {
    ArenaMark mark = arena_mark(arena);
    Text guard = {.arena = arena};
    expand(&guard, &state, "B and B", 3);
    const char *alone = text_format(arena, "%srequire y < 0 or %s\n", context, guard.chars);
    if (!*unit_messages(arena, alone)) {
      bool may_hold = unit_solve(arena, alone, NULL).status == STATUS_SOLVED;
      bool is_excused = !*unit_messages(
          arena, text_format(arena, "%srequire %s implies v[2] > 0\n", context, guard.chars));
      if (may_hold && is_excused)
        fail_msg("this guard can hold: %s", guard.chars);
      false_guards += !may_hold;
      excused += is_excused;
    }
    arena_release(arena, mark);
  }
  assert_in_range(false_guards, 50, 350);
  assert_in_range(excused, false_guards * 3 / 4, false_guards);
}
