// Random arrangements with large groups: graphs, matrices and tables whose rules treat all alike.
#include "tests/differential/generate.h"

static void ask_anything(Writer *writer, int most_rules) {
  offer_expressions(writer, NULL);
  say_some(writer, 1, most_rules, "require $rule");
  say_maybe(writer, 20, "require <<$bool~$probe>>");
  say(writer, "<<count~count~count~count~~~list~unique~count by $number~<<minimize~maximize>> "
              "$number<<~~\ncount>>>>");
}

// Twins, and blocks of them that the maps exchange.
static void write_twins(Writer *writer) {
  OFFER(writer, "graph", "[i, j] for i in 1..4 for j in i + 1..4",
        "[i, j] for i in 1..2 for j in 3..<<4:5>>",
        "[i, j] for i in 1..5 for j in i + 1..5 if j < 4 or i > 3", "[0, j] for j in 1..<<4:5>>",
        "[i, j] for i in 1..6 for j in i + 1..6 if i % 2 == j % 2", "[i, i + 3] for i in 1..3");
  say(writer, "board graph([$graph])\nlet pairs = {{a, b} for a in cells for b in wazir(a)}");
  int form = roll(writer, 0, 3);
  if (form == 0) {
    say(writer, "find w[p in pairs] in p");
    OFFER(writer, "degree", "count(w[p] == c for p in pairs if c in p)");
  } else if (form == 1) {
    say(writer, "find w[cells] in <<1..3~bool~{0, 2, 7}>>");
    OFFER(writer, "degree", "count(w[m] == w[c] for m in wazir(c))");
  } else {
    say(writer, "find w[pairs] in bool");
    OFFER(writer, "degree", "count(w[p] for p in pairs if c in p)");
    OFFER(writer, "rule",
          "connected(<<cells~{c for c in cells if $degree > 0}>>, linked)<<~~ == (count(w) > 3)>>",
          "count(w) $cmp <<2:6>>",
          "not all(w[p] for p in subsets(t, 2)) for t in subsets(cells, 3) if subsets(t, 2) <= "
          "pairs");
    say(writer, "let linked = links([[a, b] for a in cells for b in wazir(a) if w[{a, b}]])");
  }
  OFFER(writer, "number", "count($degree $cmp <<1:2>> for c in cells)",
        "sum($degree for c in cells)", "max($degree for c in cells)");
  OFFER(writer, "rule", "$degree <<$cmp~% 2 ==>> <<1~1~2>> for c in cells", "$number $cmp <<1:4>>",
        "$degree $cmp 1 for c in [min(cells)]", "true");
  ask_anything(writer, 2);
  say_maybe(writer, 10, "answer <<w~{c for c in cells if $degree > 0}>>");
  say_maybe(writer, 80, "up to symmetry");
}

static void write_matrix(Writer *writer) {
  bool is_binary = chance(writer, 70);
  sayf(writer, "let h = %s\nlet w = 3", is_binary ? "<<2:3>>" : "2");
  sayf(writer, "find m[{[i, x] for i in 1..h for x in 1..w}] in %s", is_binary ? "0..1" : "0..2");
  OFFER(writer, "meet", "count(m[[i, x]] <<==~>~!=>> m[[j, x]] for x in 1..w)",
        "sum(m[[i, x]] * m[[j, x]] for x in 1..w)");
  OFFER(writer, "number", "sum(m)", "count(v == 1 for v in m)",
        "count(sum(m[[i, x]] for i in 1..h) $cmp 1 for x in 1..w)");
  OFFER(writer, "rule", "sum(m[[i, x]] for x in 1..w) $cmp <<1:3>> for i in 1..h",
        "sum(<<~i * >>m[[i, x]] for i in 1..h) $cmp <<1:3>> for x in 1..w",
        "$meet $cmp <<0:2>> for i in 1..h for j in 1..h if i != j",
        "distinct(m[[i, x]] for i in 1..h) for x in 1..w",
        "not (m[[1, x]] == m[[1, y]] == m[[2, y]]) for x in 1..w for y in 1..w if x != y",
        "size({m[[i, x]] for x in 1..w}) > 1 for i in 1..h", "m[[1, 1]] $cmp 1");
  ask_anything(writer, 3);
}

// Labels as keys and as values, beside the maps of a board.
static void write_labels(Writer *writer) {
  int form = roll(writer, 0, 3);
  if (form == 0) {
    say(writer, "<<labels V[1..3]\nfind w[V, V] in bool~labels V[1..2]\nfind w[V, V] in V>>");
    OFFER(writer, "number", "count(w[a, b] == w[b, a] for a in V for b in V)");
    OFFER(writer, "rule", "w[a, b] == w[b, a] for a in V for b in V",
          "w[V[1], V[1]] != w[V[1], V[2]]",
          "count(w[a, b] == w[a, a] for b in V) $cmp 2 for a in V");
  } else if (form == 1) {
    say(writer, "labels R[1..<<2:3>>]\nlabels V[1..<<2:3>>]\nfind w[R, V] in bool");
    OFFER(writer, "number", "count(w)", "count(any(w[a, b] for a in R) for b in V)");
    OFFER(writer, "rule", "count(w[a, b] for b in V) $cmp <<1:2>> for a in R", "w[R[1], V[2]]");
  } else if (form == 2) {
    say(writer, "labels V[1..4]\nfind E in subsets(subsets(V, 2)<<~~, 3>>)");
    OFFER(writer, "number", "size(E)", "count(any(a in e for e in E) for a in V)");
    OFFER(writer, "rule", "count(a in e for e in E) $cmp <<1:2>> for a in V");
  } else {
    say(writer, "board <<grid(2, 2)~grid(3, 2)~graph([[0, j] for j in 1..4])>>");
    say(writer, "labels V = red, green<<~, blue>>\nfind w[cells] in V");
    OFFER(writer, "number", "count(w[a] == w[b] for a in cells for b in wazir(a))");
    OFFER(writer, "rule", "any(w[a] != w[b] for b in wazir(a)) for a in cells",
          "w[min(cells)] == red", "count(w[a] == k for a in cells) $cmp 2 for k in V");
  }
  OFFER(writer, "rule", "true", "$number $cmp <<1:4>>");
  ask_anything(writer, 1);
  say(writer, form == 3 ? "up to relabelling<<~, symmetry>>" : "up to relabelling<<~~(V)>>");
}

// Colourings with no triple of one colour, as for the numbers of Schur and van der Waerden.
static void write_triples(Writer *writer) {
  say(writer, "<<let n = <<4:6>>\nfind v[1..n] in 1..3~let n = <<6:9>>\nfind v[1..n] in 1..2>>");
  OFFER(writer, "triples", "for a in 1..n for b in a..n - a for c in [a + b]",
        "for a in 1..n for d in 1..(n - a) / 2 for b in [a + d] for c in [b + d]",
        "for a in 1..n for b in a + 1..n for c in b + 1..n if <<true~a == 1~a % 2 == c % 2>>");
  OFFER(writer, "number", "count(x == 1 for x in v)", "size({x for x in v})");
  OFFER(writer, "rule",
        "<<not (v[a] == v[b] == v[c])~size({v[a], v[b], v[c]}) > 1~"
        "v[a] + v[b] + v[c] <<!= 3~> 3~!= 6>>>> $triples");
  ask_anything(writer, 2);
}

Families group_families(void) {
  static const Family all[] = {
      {"arrangement/groups/twins", write_twins, 2},
      {"arrangement/groups/matrix", write_matrix, 2},
      {"arrangement/groups/labels", write_labels, 1},
      {"arrangement/groups/triples", write_triples, 1},
  };
  return (Families){all, COUNT_OF(all)};
}
