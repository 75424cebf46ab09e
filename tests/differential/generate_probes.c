// Puzzles that suit the engines which take fewest, with a rare op in a rule that leaves them so.
#include "tests/differential/generate.h"

// For `cosets`: tiles that no rule tells apart, beside things that the rules do read.
static void write_rings(Writer *writer) {
  say(writer, "board grid(4, 4) - {d1, d2, d3}\npiece p[0..3]\nstart p[i] on (i, 3) for i in 0..3");
  say(writer, "piece L[0..2] shape {a1, b1} moves leap([east, west])");
  say(writer, "start L[i] on {(0, i), (1, i)} for i in 0..2");
  say(writer, "move slide(k in L, b in reach(min(k.anchors))):\n  carry min(k.anchors) to b");
  say(writer, "move turn():\n  carry (i, 3) to ((i + 1) % 4, 3) for i in 0..3");
  say(writer, "move swap():\n  carry a4 to <<b4\n  carry b4~c4\n  carry c4>> to a4");
  say(writer, "var a in <<0~-2>>..3 = 0\nmove tick():\n  set a = <<a + 1~(a + 1) % 3>>");
  OFFER(writer, "number", "a");
  OFFER(writer, "set", "L[0].cells | L[<<1:2>>].cells");
  OFFER(writer, "cell", "<<a~b~c>><<1:2>>");
  offer_probes(writer);
  say(writer, "always $probe\nexplore");
}

// For `linear`: counters that wrap round, each with a goal of its own.
static void write_dials(Writer *writer) {
  const char *size = settle(writer, "size", "<<3~5>>");
  sayf(writer, "var v[k in 0..2] in 0..%s - 1 = (k + <<0:2>>) %% $size", size);
  say(writer, "move turn(k in 0..<<1:2>>):\n  set v[k] = (v[k] + 1) % $size\n"
              "  set v[(k + 1) % 3] = (v[(k + 1) % 3] + <<1:2>>) % $size");
  offer_algebra(writer, "v[k]");
  say(writer, "goal v[k] == <<0:2>> for k in 0..1");
  say(writer, "goal $one_op<<~ and v[k] == <<0:2>>~ or v[k] >= 0>> for k in [2]");
  say(writer, "<<~minimize moves~minimize moves\ncount>>");
}

// For the engines that take only demands: however it is spelt, a rule on the moves is one.
static void write_demands(Writer *writer) {
  write_grid(writer, 3, roll(writer, 2, 4));
  say(writer, "<<tour r by wazir<<~ from a1>>~tour r by wazir<<~ from a1>>~path r by wazir from a1~"
              "walk r by <<wazir~king>> from $cell\nrequire r.moves <= <<3:4>>>>");
  offer_algebra(writer, "r.moves");
  say_some(writer, 1, 2, "require <<$one_op~$one_op~$algebra>>");
  say(writer, "count<<~~ by r.moves>>");
}

// For `rotation` and `lines`, whose other rules are a kernel's.
static void write_filters(Writer *writer) {
  write_grid(writer, 3, roll(writer, 2, 3));
  say(writer,
      "<<tour r by wazir~walk r by rook from $cell\nrequire r.cells == cells and r.moves <= 5>>");
  OFFER(writer, "number", "r.stops[<<1:2>>].<<x~y>>");
  OFFER(writer, "set", "{r.stops[1], r.stops[2], $cell}");
  offer_probes(writer);
  say(writer, "require $probe\nrequire <<$probe~r.stops[1].x != r.stops[2].y + 1>>");
}

Families probe_families(void) {
  static const Family all[] = {
      {"play/rings", write_rings, 1},
      {"play/dials", write_dials, 1},
      {"route/demands", write_demands, 2},
      {"route/filters", write_filters, 1},
  };
  return (Families){all, COUNT_OF(all)};
}
