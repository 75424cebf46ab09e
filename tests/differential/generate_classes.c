// Random puzzles under `up to` whose keys and values nest cells, or hold directions.
#include "tests/differential/generate.h"

static void ask_for_classes(Writer *writer, const Ground *ground, int most_rules) {
  offer_expressions(writer, ground);
  OFFER(writer, "rule", "$bool");
  say_some(writer, 0, most_rules, "require $rule");
  say_maybe(writer, 15, "<<minimize~maximize>> $number");
  say(writer, "<<count~count~count~count~list~unique~count by $number>>");
  say_maybe(writer, 25, "answer $whole");
  say(writer, "up to $motions");
}

static void write_edges(Writer *writer) {
  Ground ground =
      write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED | SHAPE_GRAPH, 4, 4 + 2 * roll(writer, 0, 1));
  bool are_arcs = ground.cells.count == 4 && chance(writer, 40);
  sayf(writer, "let pairs = {%s for a in cells for b in wazir(a) if a != b}",
       are_arcs ? "[a, b]" : "{a, b}");
  say(writer, "find used[pairs] in bool");
  say_maybe(writer, 20, "find last in pairs\nrequire used[last]");
  OFFER(writer, "set", "{m for m in cells if any(used[e] for e in pairs if m in e)}");
  OFFER(writer, "number", "count(used)", "count(used[e] for e in pairs if $cell in e)");
  OFFER(writer, "whole", "used", "{e for e in pairs if used[e]}");
  OFFER(writer, "rule", "count(used[e] for e in pairs if c in e) $cmp <<1:2>> for c in cells",
        "count(used[e] for e in pairs if c in e) % 2 == <<0:1>> for c in cells",
        "count(used) $cmp <<1:3>>");
  ask_for_classes(writer, &ground, 2);
}

static void write_groups(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 6);
  OFFER(writer, "groups", "subsets(cells, 2)", "{[a, b] for a in cells for b in $leaper(a)}",
        "{wazir(a) | {a} for a in cells}", "subsets($region, 2)");
  say(writer, "find s in $groups");
  bool is_deep = chance(writer, 40);
  say(writer, is_deep ? "find t in {[{a}, wazir(a) | {b}] for a in cells for b in wazir(a)}"
                      : "find t[[\"x\", \"y\"]] in <<{{a} for a in cells}~{[a] for a in cells}>>");
  OFFER(writer, "set", "{m for m in s}", is_deep ? "t[1]" : "{m for m in t[\"x\"]}");
  OFFER(writer, "number", "size($set & $set)", "size($set & $region)");
  OFFER(writer, "whole", "s", "t", "union(t)", "min(s)");
  OFFER(writer, "rule", "disjoint(t)", "any(m in union(t) for m in s)");
  ask_for_classes(writer, &ground, 1);
}

static void offer_steps(Writer *writer) {
  settle(writer, "steps",
         "<<orthogonal~orthogonal~diagonal~[north, east]~[east, west]~[(0, 0), north, south]~"
         "[2 * d for d in orthogonal]>>");
}

static void write_arrows(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 3, 5);
  offer_steps(writer);
  say(writer, "find arrow[cells] in $steps");
  OFFER(writer, "set", "{m for m in cells if m + arrow[m] in cells}");
  OFFER(writer, "number", "size($set)", "count(d == north for d in arrow)", "arrow[$cell].x");
  OFFER(writer, "whole", "arrow", "{d for d in arrow}", "{[m, arrow[m]] for m in $region}",
        "arrow[$cell]");
  OFFER(writer, "rule", "c + arrow[c] in cells for c in cells",
        "distinct(c + arrow[c] for c in cells)",
        "arrow[a] != <<-~>>arrow[b] for a in cells for b in wazir(a)");
  ask_for_classes(writer, &ground, 2);
}

// Directions as keys, alone or beside a cell, and as the indexes of pieces.
static void write_compass(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 3, 4);
  offer_steps(writer);
  int form = roll(writer, 0, 2);
  if (form == 0) {
    say(writer, "find p in cells\nfind open[$steps] in <<bool~0..2>>");
    OFFER(writer, "number", "size({k for k in open})", "size(wazir(p))");
    OFFER(writer, "whole", "open", "p");
  } else if (form == 1) {
    say(writer, "let sides = {[c, d] for c in cells for d in $steps if c + d in cells}\nfind "
                "open[sides] in bool");
    OFFER(writer, "number", "count(open)", "count(open[s] for s in sides if s[0] == $cell)");
    OFFER(writer, "whole", "open", "{s[<<0:1>>] for s in sides if open[s]}");
  } else {
    say(writer, "piece A[<<$steps~$steps~cells>>]\nplace <<0..1 of ~>>p for p in A");
    OFFER(writer, "number", "size(occupied)", "count(p.cells == {} for p in A)");
    OFFER(writer, "whole", "{at(m) for m in cells}", "occupied",
          "{[m, at(m).index] for m in occupied}");
  }
  ask_for_classes(writer, &ground, 1);
}

static void write_robot(Writer *writer) {
  write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 4, 9);
  say(writer, "var here in cells = $cell\nvar facing in orthogonal = <<north~east>>");
  say(writer, "var mark in subsets(cells, 1) = {$cell}");
  say(writer, "move go:\n  set here = here + facing");
  say(writer,
      "move turn(d in orthogonal):\n  require dot(d, facing) == 0<<~ and cross(d, facing) > 0>>\n"
      "  set facing = d<<~\n  write d>>");
  say_maybe(writer, 50, "move drop:\n  set mark = {here}");
  say(writer,
      "<<explore~explore~goal here in $region and here not in mark\nminimize moves\ncount>>");
  say_maybe(writer, 25, "answer <<facing~[here, facing]~mark>>");
  say(writer, "up to $motions");
}

static void write_spokes(Writer *writer) {
  write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 4, 4);
  if (chance(writer, 50)) {
    say(writer, "path r[c in {$cell, $cell}] by wazir from c");
    say_maybe(writer, 50, "require disjoint(p.cells for p in r)");
    say_maybe(writer, 25, "answer r");
  } else {
    say(writer,
        "path r by <<wazir~king>>\nrequire r.moves <= 2\nfind d in <<orthogonal~diagonal>>");
    say_maybe(writer, 50, "require d <<in~not in>> r.vectors");
    say_maybe(writer, 40, "answer <<r.vectors~[r.stops[0], d]~{v for v in r.vectors}>>");
  }
  say(writer, "count\nup to $motions<<~, reversal>>");
}

Families class_families(void) {
  static const Family all[] = {
      {"arrangement/classes/edges", write_edges, 1},
      {"arrangement/classes/groups", write_groups, 1},
      {"arrangement/classes/arrows", write_arrows, 1},
      {"arrangement/classes/compass", write_compass, 1},
      {"play/classes/robot", write_robot, 1},
      {"route/classes/spokes", write_spokes, 1},
  };
  return (Families){all, COUNT_OF(all)};
}
