// Random counts with the structure that `transfer` and `grow` look for, a little spoilt.
#include "tests/differential/generate.h"

static void finish_count(Writer *writer) {
  say(writer, "<<count~count~count~count~count by $number>>");
  if (is_offered(writer, "motions"))
    say_maybe(writer, 25, "up to $motions");
}

// Lines and values that can be exchanged, in all the rules or only in most. Large weights give a
// sum so many remainders that it is kept in a field.
static void write_matrix(Writer *writer) {
  bool is_binary = chance(writer, 60);
  int width = roll(writer, 2, is_binary ? 4 : 3) + writer->size,
      height = (is_binary ? 3 : 8 / width - 1) + writer->size;
  write_grid(writer, width, height);
  sayf(writer, "find v[cells] in %s", is_binary ? "<<0..1~1..2>>" : "<<0..2~-1..1~{0, 1, 3}>>");
  offer_algebra(writer, "<<sum(v[m] for m in line)~count(v[m] == 1 for m in line)>>");
  OFFER(writer, "number", "v[$cell]", "sum(v[m] for m in cells)");
  OFFER(writer, "rule", "sum(v[c] for c in line) $cmp <<1:4>>", "$one_op", "$one_op", "$algebra",
        "<<distinct(v[c] for c in line)~size({v[c] for c in line}) $cmp 2>>");
  say(writer, "require $rule for line in <<rows + columns~columns>>");
  say_maybe(writer, 50, "require $rule for line in <<rows~rows~columns[1..1]>>");
  say_maybe(writer, 40,
            "require <<v[$cell] $cmp <<1~v[$cell]>>~$number $cmp <<2:7>>~"
            "sum(v[c] * (7 * c.x * c.x + 31 * c.y * c.y + 3 * c.x * c.y + 1) for c in cells) "
            "<<% 47 ~% 101 ~~>>$cmp <<20:190>>~"
            "sum(20 * v[c] + 3 * v[c] * v[c] for c in cells) $cmp <<60:200>>~"
            "count(v[a] <<==~<>> v[b] for a in cells for b in <<cells~king(a)>>) $cmp <<4:24>>>>");
  finish_count(writer);
}

// Permutations and injections whose rules compare values.
static void write_ordering(Writer *writer) {
  sayf(writer, "let n = %d\nfind p[1..n] in <<1..n~1..n~0..n~{2 * k for k in 1..n}>>",
       roll(writer, 3, 5) + 2 * writer->size);
  say_maybe(writer, 20, "find turn in bool\nrequire turn == (p[1] < p[<<2:3>>])");
  say(writer, "require <<distinct(p)~p[i] != p[j] for i in 1..n for j in 1..i - 1>>");
  OFFER(writer, "number", "p[<<1:3>>]", "p[n]");
  OFFER(writer, "list", "[p[k] for k in 1..n]");
  offer_expressions(writer, NULL);
  OFFER(writer, "pattern", "p[a] < p[c] < p[b]", "p[c] < p[a] < p[b]", "p[a] < p[b] < p[c]",
        "b == a + 1 and p[b] < p[c] < p[a]");
  OFFER(writer, "rule", "not ($pattern) for a in 1..n for b in a + 1..n for c in b + 1..n",
        "p[i] < p[<<2 * i~i + 2>>] for i in 1..n / 2 if i + 2 <= n",
        "(p[i] < p[i + 1]) == (i % 2 == <<0:1>>) for i in 1..n - 1",
        "<<p[i] != i~abs(p[i] - i) <= <<1:2>>>> for i in 1..n",
        "count(p[i] > p[i + 1] for i in 1..n - 1) $cmp <<1:2>>", "$number $cmp <<1:4>>", "$probe",
        "sum(k * k * p[k] for k in 1..n) $cmp <<60:170>>",
        "p[p[i]] <<==~!=~<=>> i for i in 1..<<2~n>>", "$one_op", "$bool");
  say_some(writer, 1, 2, "require $rule");
  finish_count(writer);
}

// Relations on a few points, which can be renamed.
static void write_relation(Writer *writer) {
  bool is_directed = chance(writer, 40);
  sayf(writer, "let n = %d", (is_directed ? 3 : roll(writer, 4, 5)) + writer->size);
  say(writer, is_directed ? "find e[{[a, b] for a in 1..n for b in 1..n}] in bool\n"
                            "def on(a, b) = e[[a, b]]"
                          : "find e[subsets(1..n, 2)] in bool\ndef on(a, b) = e[{a, b}]");
  OFFER(writer, "number", "count(e)", "count(on(1, b) for b in 2..n)");
  OFFER(writer, "rule", "count(on(a, b) for b in 1..n if b != a) $cmp <<1:2>> for a in 1..n",
        "on(a, b) and on(b, c) implies <<~not >>on(a, c) for a in 1..n for b in 1..n for c in 1..n "
        "if distinct([a, b, c])",
        "any(on(a, b) and on(b, <<1:2>>) for a in 3..n for b in 3..n if a != b)",
        "$number $cmp <<2:5>>", "<<~not >>on(<<1:2>>, 3)");
  say_some(writer, 1, 3, "require $rule");
  finish_count(writer);
}

// Connected sets of cells, and of links that may be closed.
static void write_network(Writer *writer) {
  bool has_links = chance(writer, 35);
  write_board(writer, SHAPE_ANY, 4, has_links ? 6 : 12);
  if (has_links) {
    say(writer, "find used[{{a, b} for a in cells for b in wazir(a) if a != b}] in bool");
    say(writer, "let ways = links([[a, b] for a in cells for b in wazir(a) if a != b and used[{a, "
                "b}]])");
    say(writer, "<<require connected(cells, ways)~require connected($region, ways)~"
                "find on[{$cell, $cell}] in bool\nrequire connected(cells - {c for c in cells if "
                "any(not x for x in on) and c in $region}, ways)>>");
    OFFER(writer, "number", "count(used)");
  } else {
    say(writer, "<<find on[cells] in bool\nlet dark = {c for c in cells if <<~~not >>on[c]}~"
                "piece P\nplace P\nlet dark = P.cells>>");
    say(writer, "require connected(dark<<~~, $leaper>>)");
    OFFER(writer, "number", "size(dark)", "size(cells - dark)");
    say_some(writer, 0, 2, "require $cell <<in~in~not in>> dark");
    say_maybe(writer, 15, "require connected(cells - dark)");
  }
  say_some(writer, 0, 2, "require $number $cmp <<2:6>>");
  finish_count(writer);
}

static void write_animals(Writer *writer) {
  say(writer, "board plane\npiece P\nplace <<<<1:5>>~<<0:3>>..<<3:4>>>> of P");
  say(writer,
      "require connected(occupied<<~~, king~, ferz~, leap([(1, 0), (-1, 0), (0, 1), (0, -1), "
      "(1, 1), (-1, -1)])>>)");
  say(writer, "count\nup to translation<<~, rotation~, reflection~, symmetry>>");
}

Families count_families(void) {
  static const Family all[] = {
      {"arrangement/count/matrix", write_matrix, 3},
      {"arrangement/count/ordering", write_ordering, 2},
      {"arrangement/count/relation", write_relation, 1},
      {"arrangement/count/network", write_network, 2},
      {"arrangement/count/animals", write_animals, 1},
  };
  return (Families){all, COUNT_OF(all)};
}
