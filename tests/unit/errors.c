// Each kind of mistake in a source gets its own message. tests/golden pins how messages look.
#include <string.h>

#include "tests/unit/unit.h"

typedef const char *const Mistake[2];

static void check_mistakes(Arena *arena, const char *context, Mistake *mistakes, int count) {
  for (int i = 0; i < count; i++) {
    const char *said = unit_messages(arena, text_format(arena, "%s\n%s", context, mistakes[i][0]));
    if (!strstr(said, mistakes[i][1]))
      fail_msg("%s\nshould say \"%s\", but says\n%s", mistakes[i][0], mistakes[i][1], said);
  }
}

#define CHECK(context, ...)                                                                        \
  check_mistakes(arena, context, (Mistake[]){__VA_ARGS__}, COUNT_OF(((Mistake[]){__VA_ARGS__})))

TEST(mistakes_of_syntax) {
  CHECK("find x in 0..3", {"let t = \"a", "no closing quote"},
        {"let t = \"\\n\"", "only the escapes"}, {"let t = 'a'", "straight double quotes"},
        {"require !true", "write 'not'"}, {"let a = 1 @", "unexpected character '@'"},
        {"let a = \x01", "control character"}, {"let a = 1)", "closes nothing"},
        {"let a = [1)", "does not match"}, {"let a = 1\n  2", "indented deeper"},
        {"ask a:\n  ask b:", "inside another block"},
        {"piece P moves king moves rook", "given twice"},
        {"ask a:\n  board plane", "in a question"}, {"let a = 99999999999999999999", "64 bits"},
        {"use \"missing.pz\"", "cannot read"});
}

TEST(mistakes_of_naming) {
  CHECK("find x in 0..3", {"let x = 1", "declared twice"}, {"def f(a, a) = a", "two parameters"},
        {"let a = sum", "needs arguments"}, {"def f(a) = a\nlet b = f", "needs arguments"},
        {"def f(a) = f(a)", "depends on itself"},
        {"def f(a) = a\nlet b = f(1, 2)", "takes 1 argument"}, {"ask a(n = 1):", "no param named"},
        {"ask a:\nask a:", "already a question"},
        {"require y > 0\nask a:\nask b: find y in 0..1", "not declared in the question"},
        {"count\nlist", "clashes"}, {"up to rotaton", "did you mean 'rotation'"},
        {"expect answer == 1", "gives no 'answer'"}, {"explore", "about a play"});
}

TEST(mistakes_of_type) {
  CHECK("find x in 0..3", {"let a = [1, a1]", "as before"},
        {"let a = {1}[0]", "a set has no index"}, {"let a = 1[0]", "cannot be indexed"},
        {"let a = 1(2)", "can be called"}, {"let a = (1, 2, 3, 4)", "2 or 3 coordinates"},
        {"let a = gcd(1)", "takes 2 arguments"}, {"let a = sum([a1])", "does not apply"},
        {"let a = [k for k in 1]", "a list or a set"},
        {"let a = abs(a1)", "'abs' does not work here"}, {"let a = 1.5..2", "expected an int"},
        {"board 3", "a board or a picture"}, {"board graph([1])", "a list of lines"},
        {"let a = cells", "needs a board"}, {"find y in 0..x", "cannot read an unknown"},
        {"minimize moves", "measure a play"}, {"def f(a) = a.x\nlet b = f(1)", "is called here"});
}

TEST(mistakes_in_a_play) {
  CHECK("board grid(3, 3)\npiece P moves king\nvar v[0..1] in 0..1 = 0\nvar n in 0..1 = 0",
        {"move a(): set v = 1", "one by one"}, {"let k = 1\nmove a(): set k = 1", "only a 'var'"},
        {"move a(): cost 1; cost 2", "one 'cost'"}, {"auto a(): write 1", "free and unwritten"},
        {"move a(): cost -1", "cannot be negative"}, {"goal moves == 1", "cannot read 'moves'"},
        {"move a(): cost 1\nmove a(): cost 2", "already a rule"}, {"place P", "part of a play"},
        {"start P on d4", "not on the board"}, {"start P on a1\nstart P on a1", "two pieces start"},
        {"piece L shape {a1, b1}\nstart L on a1", "does not fit"},
        {"var w in 0..1 = 2", "outside its domain"},
        {"piece L shape {a1} up to rotation", "cannot turn"},
        {"goal\n  | P", "says nothing of the rest"}, {"goal\n  | . . . P", "not on the board"},
        {"goal\n  | Q", "no piece has the symbol"},
        {"move a(k in 0..1 / 0): cost 1", "divides by zero"}, {"goal P.index == 1", "of a family"});
}

TEST(mistakes_about_boards_and_pieces) {
  CHECK("", {"board grid(0, 1)", "from 1 to"}, {"board grid(2, 2) - {{a1, c3}}", "a wall stands"},
        {"board plane\ntour r by king", "has no end"},
        {"board plane - {a2}\npiece A\nplace 2 of A\nup to translation", "with holes or walls"},
        {"board plane - {{a1, a2}}\npath r by king\nup to congruence", "with holes or walls"},
        {"board grid(2, 2)\nplace empty", "cannot be placed"},
        {"board grid(2, 2)\npiece P shape {}", "has no cells"},
        {"board grid(2, 2)\npath r by links([[a1]])", "two cells"},
        {"board graph([[1, 2]])\npiece P shape {a1, b1}", "on a graph"},
        {"board grid(2, 2)\npiece P up to reversal", "a shape is taken"},
        {"board grid(2, 2)\npath r by king\nup to translation", "needs the plane"},
        {"board grid(2, 2)\npath r by king\nup to congruence", "one route on the plane"},
        {"board plane\npath r by king\npath s by king", "only one route"},
        {"count", "nothing is unknown"});
}
