// Random arrangements.
#include "tests/differential/generate.h"

static void finish_arrangement(Writer *writer, const Ground *ground, int fewest, int most) {
  offer_expressions(writer, ground);
  OFFER(writer, "rule", "<<$bool~$bool~$probe>>");
  if (is_offered(writer, "set") && chance(writer, 15))
    OFFER(writer, "rule", "runs(m in $set for m in <<cells~$region>>) <<==~!=>> [1<<~, 1>>]",
          "size(component($set, $cell)) $cmp <<$operand~$poly>>");
  say_some(writer, fewest, most, "require $rule");
  write_question(writer, 25);
}

static void write_tiling(Writer *writer) {
  bool is_exact = chance(writer, 70);
  Ground ground =
      write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED | SHAPE_SOLID, 4, is_exact ? 16 : 8);
  OFFER(writer, "shape", "{a1, b1}", "{a1, b1}", "{a1, b1, a2}", "{a1, b1, c1}",
        "<<{a1, b1, c1, a2}~{a1, b1, b2, c2}~{a1, b1, a2, b2}~{a1, b2}~{a1, b1, c1, b2}>>");
  OFFER(writer, "turns", " up to rotation", " up to rotation", " up to rotation, reflection", "");
  say(writer, "piece A shape $shape$turns\nplace <<A~A~A~<<1:3>> of A~1..<<2:4>> of A>>");
  say(writer,
      "piece B shape <<$shape$turns~{a1}>>\n<<place B~place <<1:2>> of B~place 0..1 of B~>>");
  say_maybe(writer, 25,
            "piece C[k in 0..1] shape [$shape, {a1}][k]$turns\nplace <<1~0..1>> of p for p in C");
  if (is_exact)
    say(writer, "require occupied == cells");
  OFFER(writer, "set", "A.cells", "A.anchors", "B.cells", "occupied");
  OFFER(writer, "number", "size(A.copies)", "size(<<A~B>>.cells & $region)", "size(anchors)",
        "count(size(D & $region) == 1 for D in A.copies)");
  OFFER(writer, "shown", "A.cells", "A.copies");
  OFFER(writer, "rule", "at($cell) <<==~!=>> <<A~B>>", "any($region >= D for D in A.copies)",
        "$region <= occupied", "wazir(c) & B.cells == {} for c in B.anchors");
  finish_arrangement(writer, &ground, 0, 1);
}

static void write_chessmen(Writer *writer) {
  bool has_two = chance(writer, 30), is_counted = chance(writer, 60);
  Ground ground = write_board(writer, SHAPE_ANY, 4, has_two ? 8 : is_counted ? 16 : 10);
  settle(writer, "by", "<<$leaper~$rider>>");
  say(writer, is_counted ? "piece Q moves $by\nplace <<<<1:4>>~<<1:2>>..3~{1, 3}>> of Q"
                         : "piece Q moves $by\nplace Q");
  OFFER(writer, "set", "Q.cells");
  OFFER(writer, "number", "size(Q.cells)", "size(Q.cells & $region)",
        "size(attacked(min(Q.cells)))");
  OFFER(writer, "aim", "size(Q.cells)", "size(Q.cells)");
  OFFER(writer, "spot", "<<min(Q.cells)~max(Q.cells)~Q.cell>>");
  OFFER(writer, "rule", "attacked(c) & Q.cells == {} for c in Q.cells",
        "b not in $by(a) for a in Q.cells for b in Q.cells",
        "count(at(c) == Q for c in line) <<==~>=~<=~<=>> <<1~1~2>> for line in $lines",
        "union(<<$by~attacked>>(c) | {c} for c in Q.cells) == cells", "at($cell) <<==~!=>> Q",
        "size(attacked(c) & occupied) $cmp <<1:2>> for c in Q.cells");
  if (has_two) {
    say(writer, "piece K moves $leaper\nplace <<K~<<1:2>> of K>>");
    OFFER(writer, "set", "K.cells");
    OFFER(writer, "shown", "Q.cells");
    OFFER(writer, "rule", "size(Q.cells) == size(K.cells)",
          "$by(c) & K.cells == {} for c in Q.cells");
  }
  finish_arrangement(writer, &ground, 1, 2);
}

static void write_digits(Writer *writer) {
  int digits = roll(writer, 2, 5);
  Ground ground = write_board(writer, SHAPE_ANY & ~SHAPE_GRAPH & ~SHAPE_CUBE, 4,
                              digits == 2   ? 12
                              : digits == 3 ? 9
                                            : 6);
  sayf(writer, "find v[cells] in <<1..%d~1..%d~0..%d>>", digits + writer->size,
       digits + writer->size, digits - 1);
  OFFER(writer, "number", "v[$cell]", "v[$cell]", "sum(v[m] for m in $region)");
  OFFER(writer, "list", "[v[m] for m in $region]");
  OFFER(writer, "set", "{m for m in cells if v[m] $cmp 2}");
  OFFER(writer, "shown", "{m for m in cells if v[m] == 1}");
  OFFER(writer, "rule", "distinct(v[c] for c in line) for line in $lines",
        "distinct(v[c] for c in line) for line in $lines", "distinct(v[c] for c in $region)",
        "sum(v[c] for c in line) <<==~$cmp>> <<3:7>> for line in $lines",
        "v[$cell] $cmp <<v[$cell]~2>>",
        "<<v[a] != v[b]~abs(v[a] - v[b]) $cmp 1>> for a in cells for b in $leaper(a)",
        "count(v[c] == k for c in cells) $cmp <<1:3>> for k in 1..2");
  finish_arrangement(writer, &ground, 1, 3);
}

// The clues are a param, as in a collection of puzzles.
static void write_clued(Writer *writer) {
  int width = writer->size ? 4 : 3, height = writer->size ? 4 : 2;
  Strings clues = {0};
  for (int i = 0; i < width * height; i++)
    PUSH(writer->arena, clues, expand(writer, "<<.~.~.~.~<<1:3>>>>"));
  write_picture(writer, "param clues =", clues, width);
  size_t before_board = writer->text.length;
  Ground ground = write_grid(writer, width, height);
  if (chance(writer, 50)) {
    writer->text.length = before_board;
    say(writer, "board <<clues~clues~clues - clues.cells(\"3\")>>");
  }
  sayf(writer, "find v[cells] in 1..%d", width);
  say(writer,
      "require distinct(v[c] for c in unit) for unit in rows + columns<<~ + blocks(2, 2)>>");
  say(writer, "require <<v[c] ==~v[c] ==~v[c] !=~count(v[b] > v[c] for b in wazir(c)) + 1 ==>> "
              "int(clues[c]) for c in clues.numbered<<~ if clues[c] != \"3\">>");
  OFFER(writer, "number", "v[$cell]", "sum(v[m] for m in clues.cells(\".\"))");
  OFFER(writer, "set", "{m for m in cells if v[m] $cmp 2}");
  offer_expressions(writer, &ground);
  say_maybe(writer, 40,
            "require <<$bool~$probe~$probe~runs(v[m] > 1 for m in rows[0]) == [<<1:2>>]>>");
  if (chance(writer, 50))
    say(writer, "unique");
  else
    write_question(writer, 20);
}

// Numbers near the ends of 64 bits, where a search must be right or say that it met an overflow.
static void write_extremes(Writer *writer) {
  OFFER(writer, "huge", "2147483647", "4294967296", "3037000500", "4611686018427387904",
        "9223372036854775807", "(-9223372036854775807)", "(-4611686018427387905)");
  say(writer, "find a in {$huge, $huge, <<-1:2>>}\nfind b in -2..2\nfind c in <<0..3~{1, $huge}>>");
  OFFER(writer, "number", "a", "b", "b", "c", "(a <</~%>> <<b~c~7~$huge>>)", "(b * ($huge / 3))");
  OFFER(writer, "list", "[a, b, c]");
  finish_arrangement(writer, NULL, 1, 2);
}

static void write_shading(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, chance(writer, 80) ? 9 : 12);
  say(writer, "find on[cells] in bool\nlet dark = {c for c in cells if on[c]}");
  OFFER(writer, "set", "dark", "dark", "{m for m in cells if not on[m]}");
  OFFER(writer, "number", "size(dark)", "count(on[m] for m in $region)");
  OFFER(writer, "shown", "dark & $region");
  OFFER(writer, "rule", "connected(<<dark~cells - dark>><<~~, $leaper>>)", "connected($set)",
        "runs(on[c] for c in line) <<==~==~!=>> <<[1]~[2]~[1, 1]~[2, 1]>> for line in "
        "<<$lines~[$region]>>",
        "not (on[a] and on[b]) for a in cells for b in $leaper(a)", "<<~not >>on[$cell]",
        "count(on[c] for c in line) <<$cmp~% 2 ==>> 1 for line in $lines",
        "size(component($set, $cell)) == <<1:4>>", "size(component(dark, c)) $cmp 2 for c in dark");
  finish_arrangement(writer, &ground, 1, 3);
}

// The lengths of the runs of true along a line of a picture.
static const char *clue_of(Writer *writer, const bool *cells, int first, int stride, int count) {
  Text clue = {.arena = writer->arena};
  for (int i = 0, run = 0; i <= count; i++)
    if (i < count && cells[first + i * stride]) {
      run++;
    } else if (run) {
      text_add(&clue, "%s%d", clue.length ? ", " : "", run);
      run = 0;
    }
  return text_string(&clue);
}

// Most lines of a random picture have their clues. Some cells are computed, or come twice.
static void write_runs(Writer *writer) {
  int width = roll(writer, 3, 4 + 3 * writer->size), height = roll(writer, 2, 3 + 3 * writer->size);
  Ground ground = write_grid(writer, width, height);
  bool *cells = NEW_ARRAY(writer->arena, bool, width *height);
  for (int i = 0; i < width * height; i++)
    cells[i] = chance(writer, 45);
  say(writer, "find on[cells] in bool");
  OFFER(writer, "item", "on[c]", "on[c]", "on[c]", "on[c]", "on[c]", "on[c]", "on[c]", "on[c]",
        "<<(on[c] or on[$cell])~(on[c] and c != $cell)~on[if c in $region then $cell else c]>>");
  for (int i = 0; i < height + width; i++) {
    const char *clue = i < height ? clue_of(writer, cells, i * width, 1, width)
                                  : clue_of(writer, cells, i - height, width, height);
    if (chance(writer, 90))
      sayf(writer, "require runs($item for c in %s[%d]) == [%s]", i < height ? "rows" : "columns",
           i < height ? i : i - height, clue);
  }
  OFFER(writer, "set", "{m for m in cells if on[m]}");
  OFFER(writer, "number", "count(on[m] for m in $region)");
  OFFER(writer, "rule", "$probe", "connected($set)", "<<~not >>on[$cell]");
  finish_arrangement(writer, &ground, 0, 1);
}

// Rules about the size of every cell's region.
static void write_sizes(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 6 + 6 * writer->size);
  sayf(writer, "find v[cells] in 1..<<2:%d>>", 3 + writer->size);
  say(writer, "def zone(c) = component({d for d in cells if <<v[d] == v[c]~v[c] == v[d]~v[d] > "
              "1~v[d] % 2 == v[c] % 2>>}, c<<~~, $leaper>>)");
  say(writer, "require <<size(zone(c)) == v[c]~size(zone(c)) == v[c]~size(zone(c)) $cmp <<1:3>>~"
              "size(zone(c)) in <<{0, 2, 3}~{1, 4}>>~v[c] == 1 or size(zone(c)) $cmp v[c]~"
              "size(zone(c)) != size(zone($cell)) or v[c] == 2>> for c in cells<<~~ - {$cell}>>");
  OFFER(writer, "number", "v[$cell]", "size(zone($cell))");
  OFFER(writer, "set", "{m for m in cells if v[m] == 2}");
  OFFER(writer, "rule", "$probe", "v[$cell] == <<1:3>>", "$cell <<in~not in>> zone($cell)",
        "size(zone($cell)) == <<1:4>>",
        "(b in zone(a)) == (v[a] == v[b]) for a in $region for b in $leaper(a)");
  finish_arrangement(writer, &ground, 0, 2);
}

static void write_numbers(Writer *writer) {
  sayf(writer, "find a, b in <<0~-3~1>>..<<3:%d>>\nfind c in <<0..4~{-5, 0, 2, 9}~1..3>>",
       5 + 10 * writer->size);
  say(writer, "find v[0..2] in <<0..1~0..2~1..3>>");
  OFFER(writer, "number", "a", "b", "c", "v[<<0:2>>]", "v[<<a~c~v[0]>>]");
  OFFER(writer, "list", "[a, b, c]", "[v[j] for j in 0..2]", "[j for j in 0..c]");
  OFFER(writer, "shown", "{a, b}", "sorted($list)", "[a + b, c]");
  OFFER(writer, "aim", "<<sqrt(a * a + 2 * b * b)~a * 0.5 + c>>");
  OFFER(writer, "rule", "$bool", "$bool", "distinct(<<[a, b, c]~$list>>)",
        "<<1:10>> * a + <<-3:3>> * b <<+~->> c <<==~$cmp>> <<0:12>> + v[0]", "a * b $cmp c + v[1]");
  finish_arrangement(writer, NULL, 1, 3);
}

// Rules that read several unknowns, or one with too many values for a table.
static void write_algebra(Writer *writer) {
  if (chance(writer, 10))
    say(writer,
        "find a in <<0..1~{-2, 3}>>\nfind b in <<0..4100~-2060..2050>>\nlet c = b % 7\nlet d = 2");
  else
    sayf(writer, "find a, b in <<-1..2~0..3~{-2, 3}>>\nfind c, d in <<-4~-4~-3~0>>..%d",
         5 + 10 * writer->size);
  OFFER(writer, "number", "<<a~b~c~d>>");
  offer_expressions(writer, NULL);
  OFFER(writer, "aim", "$poly", "$poly");
  say(writer, "require $algebra");
  offer_algebra(writer, "$number");
  say_maybe(writer, 30, "require $algebra");
  write_question(writer, 30);
}

// Rules on what pairs of unknowns make between them, as in Golomb rulers and graceful graphs. A
// large factor makes `distinct` go pair by pair, and a long range takes sets of several words.
static void write_differences(Writer *writer) {
  int last = roll(writer, 2, 4) + writer->size;
  if (last == 2 && chance(writer, 30))
    say(writer, "let n = 2\nfind v[0..n] in <<0..66~-3..70>>\nrequire v[<<0:2>>] == <<0~3~65>>");
  else
    sayf(writer, "let n = %d\nfind v[0..n] in <<0~0~1~-2>>..<<%d:%d>>", last, last,
         last == 2 ? 9 : 5);
  OFFER(writer, "gap", "v[j] - v[i]", "abs(v[j] - v[i])", "abs(v[j] - v[i])", "v[i] + v[j]",
        "v[i] * v[j]", "(v[j] - v[i]) % <<4:7>>", "[v[i], v[j]]", "<<90:99>> * v[j] - 97 * v[i]");
  OFFER(writer, "pairs", "for i in 0..n for j in i + 1..n", "for i in 0..n - 1 for j in [i + 1]",
        "for i in 0..n for j in [(i + 1) % (n + 1)]", "for i in [0] for j in 0..n");
  OFFER(writer, "number", "v[<<0:2>>]", "v[n]", "sum(v[k] for k in 0..n)", "(v[1] - v[0])");
  OFFER(writer, "list", "[v[k] for k in 0..n]");
  OFFER(writer, "shown", "{v[0], v[n]}");
  OFFER(writer, "aim", "v[n]", "v[n] - v[0]", "sum(k * v[k] for k in 0..n)");
  say(writer, "require distinct($gap $pairs)");
  OFFER(writer, "rule", "distinct(v[k] for k in 0..n)", "v[k] <<<~<=>> v[k + 1] for k in 0..n - 1",
        "distinct($gap $pairs)", "distinct(v[k + d] - v[k] for k in 0..n - d) for d in 1..n",
        "v[1] - v[0] $cmp v[n] - v[n - 1]", "count(v[j] - v[i] == <<1:2>> $pairs) <<==~<=>> 1",
        "v[0] * v[1] $cmp v[2] + <<0:4>>", "not (v[0] < v[1] and v[1] + 1 == v[n])");
  finish_arrangement(writer, NULL, 0, 3);
}

// Unknowns that are cells, texts or vectors.
static void write_choices(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 9);
  say(writer, "<<find p, q in cells~find p in cells\nfind q in $region>>");
  say(writer, "find w[{$cell, $cell}] in [\"x\", \"y\", \"z\"]");
  OFFER(writer, "spot", "p", "q");
  OFFER(writer, "set", "{p, q}", "$leaper(<<p~q>>)", "$rider(p)");
  OFFER(writer, "number", "size($set)", "count(t == \"x\" for t in w)",
        "index([\"z\", \"x\"], w[p])");
  OFFER(writer, "shown", "{p, q}", "[p, q]");
  OFFER(writer, "rule", "$bool", "distinct(w)", "w[q] != \"y\"");
  finish_arrangement(writer, &ground, 1, 2);
}

// Polyominoes and their kin, floating or with one cell fixed.
static void write_clusters(Writer *writer) {
  bool floats = chance(writer, 60), is_open = floats || chance(writer, 60);
  write_plane_board(writer, is_open ? "" : "<< - {(1, 1)}~ - {(1, 0), (-1, 0)}>>");
  say(writer,
      "<<piece A, B\nplace <<<<2:4>>~<<0:2>>..3>> of A~piece A, B\nplace 2 of A\nplace 0..1 of B~"
      "piece A\nplace 1 of A\npiece B shape {a1, b1}<<~ up to "
      "rotation>>\nplace 1 of B~"
      "piece A shape {a1, b<<1:2>>}<<~ up to rotation>>\nplace <<2~1..2>> of A\npiece B>>");
  say(writer, "require connected(occupied<<~~~, king>>)");
  OFFER(writer, "number", "size(<<A~B>>.cells)",
        "count(m + <<east~north~(1, 1)>> in A.cells for m in occupied)",
        "(max(m.x for m in occupied) - min(m.x for m in occupied))", "size({m.y for m in A.cells})",
        "size(union(wazir(m) for m in occupied) - occupied)");
  OFFER(writer, "list", "[size(wazir(m) & occupied) for m in A.cells]");
  OFFER(writer, "shown", "occupied", "A.cells");
  OFFER(writer, "rule", "$bool", "connected(A.cells)",
        "size(wazir(m) & occupied) $cmp 2 for m in A.cells");
  if (!floats) {
    say(writer, "require a1 in occupied");
    OFFER(writer, "number", "sum(m.<<x~y>> for m in occupied)");
  }
  offer_expressions(writer, NULL);
  say_maybe(writer, 50, "require $rule");
  write_question(writer, 25);
  say(writer, floats || (is_open && chance(writer, 40))
                  ? "up to translation<<~, rotation~, reflection~, symmetry>>"
                  : "<<~up to <<rotation~reflection~symmetry>>>>");
}

// Unknowns that are sets, and arrays whose values index each other.
static void write_subsets(Writer *writer) {
  say(writer,
      "find s, t in subsets(<<1..4~0..3~{-2, 0, 1, 5}>>, <<1:3>>)\nfind v[0..2] in 0..<<1:2>>");
  OFFER(writer, "number", "<<sum~min~max>>(<<s~t>>)", "size(s <<&~|~->> t)", "v[v[<<0:2>>]]");
  OFFER(writer, "list", "sorted(<<s~t~s | t>>)", "[v[v[j]] for j in 0..2]");
  OFFER(writer, "shown", "s <<&~|>> t", "{s, t}");
  OFFER(writer, "rule", "$bool", "s <<!=~<=>> t", "disjoint([s, t])",
        "v[j] <<in~not in>> s for j in 0..2", "v[v[j]] <<==~!=>> j for j in 0..2");
  finish_arrangement(writer, NULL, 1, 2);
}

// Symmetries that no board shows, under names that hide them.
static void write_colouring(Writer *writer) {
  int last = roll(writer, 2, 5) + writer->size;
  sayf(writer, "let n = %d\nlet values = <<1..3~1..3~0..1~{0, 2, 7}~%s>>\nfind v[0..n] in values",
       last, last < 5 ? "1..4" : "1..2");
  OFFER(writer, "pairs", "for i in 0..n for j in i + 1..n",
        "for i in 0..n for j in [(i + 1) % (n + 1)]",
        "for i in 0..n for j in 0..n if (i + j) % 2 == 1",
        "for i in [<<0:2>>] for j in 0..n if i != j",
        "for i in 0..n for j in i + 1..n if <<i % 2 == j % 2~i / 3 == j / 3~j != i + 2>>");
  OFFER(writer, "number", "v[<<0:2>>]", "sum(v[k] for k in 0..n)", "count(v[i] == v[j] $pairs)");
  OFFER(writer, "aim", "count(v[i] == v[j] $pairs)", "size({v[k] for k in 0..n})",
        "count(v[k] == min(values) for k in 0..n)");
  say(writer, "require <<v[i] != v[j] $pairs~v[i] != v[j] $pairs~v[i] + v[j] $cmp 4 $pairs~"
              "count(v[i] == v[j] $pairs) $cmp <<1:3>>~distinct(v[k] for k in 0..<<1:2>>)>>");
  say_maybe(writer, 35,
            "require <<v[<<0:2>>] <<==~!=>> min(values)~$number $cmp <<1:5>>~"
            "count(v[k] == x for k in 0..n) $cmp <<1:2>> for x in values>>");
  say(writer, "<<count~count~count~count by $number~<<minimize~maximize>> $aim<<~\ncount>>>>");
}

// Rules that compare a sequence with its own shifts, which `loops` computes a word at a time and
// cuts by reflections.
static void write_sequence(Writer *writer) {
  bool is_binary = chance(writer, 60);
  sayf(writer, "let n = %d\nfind s[0..n - 1] in %s",
       is_binary ? roll(writer, 5, 9) + 2 * writer->size : roll(writer, 4, 5) + writer->size,
       is_binary ? "<<{-1, 1}~{-1, 1}~0..1~1..2>>"
                 : "<<0..2~-1..1~1..4~{-3, -1, 1, 3}~{0, 1, 5}>>");
  OFFER(writer, "match", "s[i] * s[j]", "s[i] * s[j]", "(if s[i] == s[j] then 1 else -1)",
        "(2 * s[i] - 1) * (2 * s[j] - 1)", "abs(s[i] - s[j])", "s[i] - s[j]", "max(s[i], s[j])");
  OFFER(writer, "shifted", "for i in 0..n - 1 - k for j in [i + k]",
        "for i in 0..n - 1 for j in [(i + k) % n]");
  say(writer, "def c(k) = <<sum($match $shifted)~sum($match $shifted)~count(s[i] $cmp s[j] "
              "$shifted)<<~ - 2>>>>");
  OFFER(writer, "size", "c(k) * c(k)", "c(k) * c(k)", "abs(c(k))", "pow(c(k), 2)",
        "k * c(k) * c(k)");
  OFFER(writer, "energy", "<<sum~sum~max>>($size for k in 1..n - 1)");
  say_some(writer, 0, 2,
           "require <<$energy <<<=~$cmp>> <<2:30>>~abs(c(k)) <= <<1:3>> for k in 1..n - 1~"
           "c(<<1:3>>) $cmp <<-1:2>>~s[<<0:3>>] $cmp s[n - 1]~"
           "any(s[i + j] != s[i + k + j] for j in 0..k - 1) for k in <<1:3>>..n / 2 for i in 0..n "
           "- 2 * k~"
           "<<any~not all>>(s[i] $cmp s[j] $shifted) for k in 1..2>>");
  say(writer,
      "<<count~count~count by c(1)~minimize $energy~<<minimize~maximize>> $energy<<~\ncount>>>>");
}

// Coverings, packings and what lies between, with costs. Their rows come from shifts, from lines or
// from a scattering, so that some have symmetries and some have gaps for cuts to close.
static void write_selection(Writer *writer) {
  sayf(writer, "let n = %d\nfind x[0..n - 1] in bool", roll(writer, 5, 11) + 2 * writer->size);
  OFFER(writer, "step", "<<1:4>>");
  OFFER(writer, "sets", "[{i, (i + $step) % n<<~, (i + $step) % n>>} for i in 0..n - 1]",
        "[{i, i + d<<~, i + 2 * d~, i + 2 * d>>} for d in <<1..n~1..2~[$step]>> for i in 0..n - 1 "
        "- 2 * d]",
        "[{j for j in 0..n - 1 if (i * j * <<1:5>> + j * j + i) % <<5:7>> < <<2:3>>} | {i} for i "
        "in 0..n - 1]",
        "[{a, b, (a + b) % n} for a in 0..<<1:3>> for b in a + 1..n - 1]",
        "[{j for j in 0..n - 1 if j % 3 == i % 3 or j / 3 == i / 3} for i in 0..n - 1]");
  if (chance(writer, 25))
    offer(
        writer, "sets", "%s",
        "[{i, (i + 2) % (n - n % 2)<<~, (i + <<4~6>>) % (n - n % 2)>>} for i in 0..n - n % 2 - 1]");
  OFFER(writer, "cover", "any(x[j] for j in s) for s in $sets",
        "any(x[j] for j in s) for s in $sets", "count(x[j] for j in s) >= <<1:2>> for s in $sets");
  OFFER(writer, "pack", "not all(x[j] for j in s) for s in $sets",
        "count(x[j] for j in s) <= <<1~1~2>> for s in $sets",
        "count(x[j] and x[j + d] for j in 0..n - 1 - d) <= 1 for d in 1..n - 1");
  OFFER(writer, "weight", "1", "1", "1", "1 + j % <<2:4>>", "<<3:9>> + j * j % 11", "j % 3 - 1");
  bool covers = chance(writer, 50);
  offer_algebra(writer, "a");
  say_maybe(writer, 40,
            "<<find a in <<0..1~1..2~1..2~-1..3>>\nrequire $one_op or a <<==~!=>> 1~"
            "find a in 0..1\nrequire <<min~max>>(a, 1 - a) == a>>");
  say_some(writer, 1, 2, covers ? "require $cover" : "require $pack");
  say_maybe(writer, 35,
            "require <<$cover~$pack~$pack~<<~not >>x[<<0:4>>]~x[<<0:2>>] == x[n - 1]~"
            "sum((2 + j * 5 % 7) for j in 0..n - 1 if x[j]) $cmp <<6:20>>~"
            "any(x[j] and x[(j + d) % n] for j in 0..n - 1) for d in 1..<<1:3>>>>");
  sayf(writer,
       "%s <<sum($weight for j in 0..n - 1 if x[j])~count(x[j] for j in 0..n - 1)~"
       "<<2:3>> * count(x) - count(x[j] <<and~or>> x[j + 1] for j in 0..<<0:3>>)>><<~~~~, "
       "count(x[j] for j in 0..2)~\ncount>>",
       covers ? "minimize" : "maximize");
}

Families arrangement_families(void) {
  static const Family all[] = {
      {"arrangement/tiling", write_tiling, 7},
      {"arrangement/chessmen", write_chessmen, 6},
      {"arrangement/digits", write_digits, 5},
      {"arrangement/shading", write_shading, 5},
      {"arrangement/runs", write_runs, 2},
      {"arrangement/sizes", write_sizes, 2},
      {"arrangement/numbers", write_numbers, 5},
      {"arrangement/algebra", write_algebra, 6},
      {"arrangement/choices", write_choices, 2},
      {"arrangement/clued", write_clued, 2},
      {"arrangement/extremes", write_extremes, 1},
      {"arrangement/clusters", write_clusters, 1},
      {"arrangement/subsets", write_subsets, 1},
      {"arrangement/colouring", write_colouring, 3},
      {"arrangement/differences", write_differences, 3},
      {"arrangement/sequence", write_sequence, 3},
      {"arrangement/selection", write_selection, 4},
  };
  return (Families){all, COUNT_OF(all)};
}
