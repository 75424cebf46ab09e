// Random puzzles over unknown sets, orders, partitions, labels and arrays with several keys.
#include "tests/differential/generate.h"

static void offer_bits(Writer *writer) {
  OFFER(writer, "int", "($int <<&~|>> <<$operand~5~-2>>)", "xor($int, $operand)", "popcount($int)",
        "<<sum~size>>(digits(<<7~41>> * $int))",
        "<<binomial($int, $operand)~factorial($number % 6)>>",
        "size([j for j in 0..4 while j $cmp $operand])",
        "sum(j * k for [j, k] in [[$number, 1], [2, $operand]] <<~while j $cmp k>>)",
        "only(k - j for {j, k} in [{$number, $operand}])");
  OFFER(writer, "bool", "bit($int, $operand)", "is_prime($int)", "xor($bool, $bool)");
}

static void finish(Writer *writer, const Ground *ground) {
  offer_expressions(writer, ground);
  offer_bits(writer);
  OFFER(writer, "rule", "$bool");
  say_some(writer, 0, 2, "require $rule");
  write_question(writer, 20);
}

// `parts` is a set of disjoint sets of cells.
static void offer_parts(Writer *writer, const char *parts) {
  offer(writer, "parts", "%s", parts);
  OFFER(writer, "number", "size($parts)", "size(part($parts, $cell))",
        "count(size(g) == <<1:2>> for g in $parts)", "max(size(g & $region) for g in $parts)",
        "size(sorted($parts)[<<0~1~-1>>])");
  OFFER(writer, "rule", "size(g) $cmp <<1:3>> for g in $parts",
        "<<all~any>>(g & $region != {} for g in $parts)",
        "part($parts, $cell) <<==~!=>> part($parts, $cell)",
        "size(g) != size(h) for g in $parts for h in $parts if g != h",
        "size(g) > 1 for g in $parts while $cell not in g");
}

static void write_sets(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 9);
  say(writer, "find S in subsets(<<cells~cells~cells - {$cell}>><<~~, <<1:4>>>>)");
  OFFER(writer, "set", "S", "S", "xor(S, $region)");
  OFFER(writer, "number", "size(S)", "size(S & $region)");
  OFFER(writer, "shown", "S");
  OFFER(writer, "rule", "$leaper(c) & S == {} for c in S",
        "size([c for c in line while c not in S]) != 1 for line in $lines");
  if (ground.shape & SHAPE_FLAT)
    OFFER(writer, "number", "sum(x + y for (x, y) in S)");
  offer_parts(writer, "components(<<S~S~cells - S>><<~~, wazir>>)");
  finish(writer, &ground);
}

static void write_regions(Writer *writer) {
  bool is_connected = chance(writer, 70);
  Ground ground =
      write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED | SHAPE_GRAPH, 4, is_connected ? 8 : 5);
  say(writer, is_connected ? "find R in regions(<<cells~cells~cells - {$cell}>>)"
                           : "find R in partitions(cells)");
  offer_parts(writer, "R");
  OFFER(writer, "set", "part(R, $cell)");
  OFFER(writer, "shown", "R");
  finish(writer, &ground);
}

static void write_families(Writer *writer) {
  switch (roll(writer, 0, 3)) {
  case 0:
    say(writer, "find p in permutations(<<0..3~1..4~{-1, 2, 5}>>)");
    OFFER(writer, "list", "p");
    OFFER(writer, "number", "p[<<0:2>>]", "index(p, 2)", "p[p[0]]");
    break;
  case 1:
    say(writer, "find S[i in 1..2] in subsets(<<0..3~i..4>><<~, i>>)\nfind t in 1..2");
    OFFER(writer, "list", "sorted(S[<<1~2~t>>])");
    OFFER(writer, "number", "size(S[1] <<&~|~->> S[2])", "sum(S[t])", "count(2 in s for s in S)");
    break;
  case 2:
    say(writer, "find P in partitions(0..<<2:3>>)\nfind t in 0..2");
    OFFER(writer, "list", "[sum(g) for g in P]");
    OFFER(writer, "number", "size(P)", "sum(part(P, <<0~2~t>>))");
    break;
  default:
    say(writer, "find m[i in 0..1, j in <<0..1~0..i~0..2>>] in 0..<<1~2~j + 1>>");
    OFFER(writer, "list", "[v for v in m]");
    OFFER(writer, "number", "m[<<0:1>>, 0]", "m[m[0, 0], m[1, 1]]", "m[1, m[1, 0]]", "sum(m)");
  }
  finish(writer, NULL);
}

static void offer_structure(Writer *writer) {
  switch (roll(writer, 0, 4)) {
  case 0:
    say(writer, "labels V[1..<<3:4>>]\nfind E in subsets(subsets(V, 2))");
    OFFER(writer, "number", "size(E)", "max(count(v in e for e in E) for v in V)");
    OFFER(writer, "rule", "any(v in e for e in E) for v in V", "{V[1], V[2]} in E",
          "b.index - a.index != 2 for {a, b} in E");
    break;
  case 1:
    say(writer, "labels V[1..2]\nfind op[V, V] in <<V~V~bool>>");
    OFFER(writer, "number", "size({v for v in op})",
          "count(op[a, b] == op[b, a] for a in V for b in V)");
    OFFER(writer, "rule", "op[V[1], V[1]] != op[V[1], V[2]]",
          "op[a, a] == op[b, b] for a in V for b in V");
    break;
  case 2:
    say(writer, "labels V[1..<<3:4>>]\nfind f[V] in V");
    OFFER(writer, "number", "count(f[v] == v for v in V)", "size({f[v] for v in V})",
          "f[V[1]].index");
    OFFER(writer, "rule", "f[f[v]] <<==~!=>> <<v~f[v]>> for v in V", "distinct(f)",
          "f[v] >= v for v in V");
    OFFER(writer, "shown", "f", "{f[v] for v in V}");
    break;
  case 3:
    say(writer, "labels V[1..3]\nfind f[V] in colour\nfind P in partitions(V)");
    OFFER(writer, "number", "size(P)", "count(f[v] == red for v in V)");
    OFFER(writer, "rule", "distinct(f[v] for v in g) for g in P");
    break;
  default:
    write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 4, 6);
    say(writer, "labels V[1..2]\nfind f[cells] in <<V~colour>>");
    OFFER(writer, "number", "size({v for v in f})",
          "count(f[a] == f[b] for a in cells for b in wazir(a)) / 2");
    OFFER(writer, "rule", "f[a] != f[b] for a in cells for b in $leaper(a)",
          "f[$cell] <= f[$cell]");
  }
}

static void write_labels(Writer *writer) {
  say(writer, "labels colour = red, green, blue");
  offer_structure(writer);
  bool has_board = is_offered(writer, "motions");
  withdraw(writer, "motions");
  OFFER(writer, "aim", "$number");
  OFFER(writer, "bool", "$number $cmp <<1:3>>");
  OFFER(writer, "int", "$number");
  say_some(writer, 0, 2, "require <<$rule~$bool>>");
  write_question(writer, 15);
  sayf(writer, "up to <<relabelling~relabeling>><<~~(V)~(colour)>>%s",
       has_board ? "<<~, symmetry~, rotation>>" : "");
}

static void write_play(Writer *writer) {
  switch (roll(writer, 0, 2)) {
  case 0:
    say(writer, "var S in subsets(0..3) = <<{}~{1}~{0, 2}>>\n"
                "move flip(x in 0..<<3:4>>): set S = <<xor(S, {x, (x + 1) % 4})~S | {x}~{(y + x) % "
                "4 for y in S} | {0}>>\n"
                "goal <<size(S) == 3~S == {1, 2}~3 in S>>");
    break;
  case 1:
    say(writer, "find f in <<subsets(0..2, 2)~permutations(0..2)>>\nvar p in permutations(0..2) = "
                "[2, 0, 1]\n"
                "move turn(k in f): set p = <<reversed(p[0..k]) + p[k + 1..2]~[p[(i + k) % 3] for "
                "i in 0..2]~[p[k], p[0], p[1]]>>\n"
                "goal <<p == [0, 1, 2]~p[0] == 1>>");
    break;
  default:
    say(writer,
        "var S[i in 0..1] in subsets(0..3, 2) = {i, i + 1}\nvar m[0..1, 0..1] in bool = false\n"
        "move swap(i in 0..1, x in S[i], y in 0..3):\n  set S[i] = S[i] - {x} | {y}\n"
        "  <<set m[i, y % 2] = true~require not m[i, 0]~set S[1 - i] = {x, 3}>>\n"
        "goal <<disjoint(S)~S[0] == S[1]>> and <<true~m[1, min(S[0]) % 2]>>");
  }
  say(writer, "<<minimize moves~minimize moves\ncount~explore>>");
}

Families value_families(void) {
  static const Family all[] = {
      {"arrangement/values/sets", write_sets, 2},
      {"arrangement/values/regions", write_regions, 2},
      {"arrangement/values/families", write_families, 2},
      {"arrangement/values/labels", write_labels, 2},
      {"play/values", write_play, 2},
  };
  return (Families){all, COUNT_OF(all)};
}
