// Random plays.
#include <string.h>

#include "tests/differential/generate.h"

// Unbounded, an objective only ever grows with a measure; bounded, it may read them in any way.
static void write_play_question(Writer *writer) {
  OFFER(writer, "measure", "moves", "moves", "moves", "cost", "plays");
  int luck = roll(writer, 1, 100);
  if (luck <= 12) {
    say(writer, "explore");
    say_maybe(writer, 15, "answer $shown");
  } else if (luck <= 18) {
    say(writer, "minimize $measure\nhardest");
  } else if (luck <= 32) {
    say(writer, "require moves <<==~<=~<=>> <<1:6>>");
    OFFER(writer, "number", "$measure", "$measure");
    say_maybe(writer, 30, "require $bool");
    write_question(writer, 50);
    return;
  } else {
    say_maybe(writer, 8, "require $bool");
    if (luck <= 36)
      say(writer, "require <<moves % 2 == <<0:1>>~moves >= <<1:4>>>>\nminimize moves");
    else if (luck <= 85)
      say(writer, "minimize <<moves~moves~moves~$measure~$measure~$measure, $measure~$measure + "
                  "2 * $measure~$measure + $number~$number, $measure~$measure, $number>>");
    say(writer, "<<~~~~~~count~count~count~list~unique~count by $number>>");
    say_maybe(writer, 8, "answer $shown");
  }
  if (is_offered(writer, "motions"))
    say_maybe(writer, 20, "up to $motions");
}

void finish_play(Writer *writer, const Ground *ground) {
  offer_expressions(writer, ground);
  if (is_offered(writer, "plain") && chance(writer, 25)) {
    say(writer, "$plain");
    return;
  }
  say_maybe(writer, 16, "always <<$bool~$bool~$probe>>");
  say_maybe(writer, 6, "goal $bool");
  write_play_question(writer);
}

static void offer_pieces(Writer *writer) {
  OFFER(writer, "set", "$kind.cells", "$kind.cells", "occupied", "$kind.anchors");
  OFFER(writer, "number", "size($kind.cells & $region)", "count(at(m) == $kind for m in $region)",
        "size(reach(min($kind.cells)))");
  OFFER(writer, "spot", "<<min~max>>($kind.cells)");
  OFFER(writer, "shown", "$kind.cells", "occupied");
}

// Distinct tiles and a gap or two. Half of the goals have the wrong parity.
static void write_sliding(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED | SHAPE_GRAPH, 4, 6);
  int tiles = ground.cells.count - (chance(writer, 75) ? 1 : 2);
  sayf(writer, "piece tile[1..%d] moves <<wazir~wazir~wazir~$leaper~$rider>>", tiles);
  for (int i = 0; i < tiles; i++)
    sayf(writer, "start tile[%d] on %s", i + 1, ground.cells.items[i]);
  shuffle(writer, ground.cells);
  for (int i = chance(writer, 75) ? 0 : roll(writer, 1, tiles - 1); i < tiles; i++)
    sayf(writer, "goal <<tile[%d].cell == %s~at(%s) == tile[%d]>>", i + 1, ground.cells.items[i],
         ground.cells.items[i], i + 1);
  say_maybe(writer, 20,
            "move slide(a in occupied, b in reach(a)):\n  carry a to b\n"
            "  cost <<at(a).index~at(a).index % 2~2>>");
  OFFER(writer, "plain", "<<~always $probe\n>>explore", "minimize moves<<~\ncount>>",
        "always $probe\n<<~minimize plays>>");
  offer(writer, "kind", "tile[<<1:%d>>]", tiles);
  offer_pieces(writer);
  finish_play(writer, &ground);
}

// The start is a param, as in a collection of levels.
static void write_pictured(Writer *writer) {
  static const char *const symbols[] = {".", "1", "2", "3", "1", "4", "2", ".", "5", "3", "1", "1"};
  int width = roll(writer, 2, 3 + (writer->size > 0)), height = writer->size ? 3 : 2;
  Strings start = {0}, goal = {0};
  for (int i = 0; i < width * height; i++) {
    PUSH(writer->arena, start, symbols[i]);
    PUSH(writer->arena, goal, chance(writer, 15) ? "?" : symbols[i]);
  }
  shuffle(writer, start);
  write_picture(writer, "param level =", start, width);
  Ground ground = write_grid(writer, width, height);
  say(writer, "piece t[1..5] moves <<wazir~wazir~king~rook>>\nstart level");
  write_picture(writer, "goal", goal, width);
  OFFER(writer, "kind", "t[<<1:3>>]");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

// A few lone pieces among like ones. A position then keeps some by piece and some by cell.
static void write_assorted(Writer *writer) {
  int width = writer->size || chance(writer, 50) ? 4 : 3, height = 2 + (writer->size || width == 3);
  Strings start = text_fields(writer->arena, "1 2 3 0 0 . .", " "), goal = {0};
  while (start.count < width * height)
    PUSH(writer->arena, start, chance(writer, 80) ? "0" : ".");
  for (int i = 0, unsaid = roll(writer, 0, 90); i < start.count; i++)
    PUSH(writer->arena, goal, chance(writer, unsaid) ? "?" : start.items[i]);
  shuffle(writer, start);
  Ground ground = write_grid(writer, width, height);
  say(writer, "piece t[0..3] moves <<wazir~wazir~wazir~$leaper~$rider>>");
  write_picture(writer, "start", start, width);
  write_picture(writer, "goal", goal, width);
  OFFER(writer, "plain", "minimize moves", "minimize <<plays~moves\ncount>>");
  OFFER(writer, "kind", "t[<<0:3>>]");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_chessmen(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, chance(writer, 70) ? 9 : 16);
  int white = roll(writer, 1, 2), black = ground.cells.count > 9 ? 1 : roll(writer, 1, 2);
  black = white + black >= ground.cells.count ? 1 : black;
  say(writer, "<<piece W, B moves $leaper~piece W moves <<$leaper~$rider>>\n"
              "piece B<<~ moves $leaper~ moves $rider>>>>");
  const char *whites = set_text(writer, ground.cells, 0, white);
  const char *blacks = set_text(writer, ground.cells, white, black);
  sayf(writer, "start W on %s\nstart B on %s", whites, blacks);
  shuffle(writer, ground.cells);
  sayf(writer, "goal W.cells == %s", set_text(writer, ground.cells, 0, white));
  sayf(writer, "<<~goal B.cells == %s~goal B.cells == %s>>",
       set_text(writer, ground.cells, white, black), blacks);
  say_maybe(writer, 12, "always attacked(c) & B.cells == {} for c in W.cells");
  say_maybe(writer, 30,
            "<<var side in {W, B} = W\nmove turn(a in side.cells, b in reach(a)):\n  carry a to b\n"
            "  set side = if side == W then B else W~"
            "move go(a in occupied, b in reach(a)):\n  carry a to b\n"
            "  cost if <<at(a) == W~b in $region>> then <<0:3>> else <<1:2>>~"
            "move go(a in W.cells, b in reach(a)):\n  carry a to b\n"
            "move take(a in W.cells, b in attacked(a) & B.cells):\n  remove b\n  carry a to b~"
            "find banned in $region\nalways at(banned) != W>>");
  OFFER(writer, "kind", "W", "B");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

// One or two pieces on a board too large to be kept cell by cell.
static void write_distance(Writer *writer) {
  sayf(writer, "board <<grid~grid~torus>>(<<7:%d>>, <<7:14>>)<<~~ - {c3, d2, b4}>>",
       14 + 30 * writer->size);
  say(writer,
      "piece N moves <<knight~knight~king~camel~zebra~<<wazir~rook~bishop>>~leap([(1, 2), (2, -1), "
      "(-1, -1)])>>\nstart N on (<<4:6>>, <<0:6>>)");
  say(writer, "goal <<N.cell == (<<0:6>>, <<4:6>>)~N.cell.x == <<0:6>>~N.cell.x + N.cell.y == 3>>");
  OFFER(writer, "number", "N.cell.x", "N.cell.y");
  OFFER(writer, "motions", "symmetry");
  finish_play(writer, NULL);
}

// Two pieces that can get in each other's way, a few moves from their goal on a vast board.
static void write_convoy(Writer *writer) {
  say(writer, "board <<plane~plane - {(1, 2), (2, 2)}~grid(<<20:90>>, 20)~torus(20, 20)>>");
  OFFER(writer, "near", "(<<0:2>>, <<0:2>>)");
  say(writer,
      "<<piece N, M moves <<wazir~knight>>~piece N moves <<wazir~king~leap([north, east])>>\n"
      "piece M<<~ moves wazir~ shape {a1, b1} moves wazir>>>>");
  bool is_long = strstr(text_string(&writer->text), "shape");
  sayf(writer, "start N on (0, <<0:1>>)\nstart M on %s",
       is_long ? "{(1, 0), (2, 0)}" : "(1, <<0:1>>)");
  say(writer, "goal <<N.cell == $near~N.cell == $near and M.cell == $near~M.cell == $near>>");
  say_maybe(writer, 20, "always <<N.cell.x <= M.cell.x + 1~M.cell != $near>>");
  say(writer, "require moves <<<=~<=~==>> <<2:3>>\n<<~minimize <<moves~plays~N.cell.x>>>>");
  say(writer, "<<~count~count~list~unique~count by M.cell.y>>");
}

static void write_blocks(Writer *writer) {
  size_t before_board = writer->text.length;
  int width = roll(writer, 3, 4 + writer->size);
  Ground ground = write_grid(writer, width, width > 3 && !writer->size ? 3 : roll(writer, 3, 4));
  if (chance(writer, 30)) {
    writer->text.length = before_board;
    sayf(writer, "board <<<<torus~cylinder>>(3, 3)~grid(%d, 3) - {{<<a2, b2~b2, b3~b1, b2>>}}>>",
         width);
    withdraw(writer, "cell");
    OFFER(writer, "cell", "<<a~b~c>><<1:3>>");
  }
  say(writer, "piece T shape {a1, a2} moves <<wazir~rook~ride([north, south])>>");
  say(writer, "piece L shape {a1, b1} moves <<wazir~rook~ride([east, west])>>");
  say(writer, "piece S<<~ shape {a1}>> moves <<wazir~wazir~king>>");
  say(writer, "start T on <<{a1, a2}~{a2, a3}>>\nstart L on <<{b1, c1}~{b1, c1, b2, c2}>>");
  say(writer, "start S on <<b3~c3~{b3, c3}>>");
  say(writer, "goal <<T.cells == {c2, c3}~at($cell) == <<T~L~S>>~any(c.y == 2 for c in L.cells)>>");
  OFFER(writer, "kind", "T", "L", "S");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_permutations(Writer *writer) {
  int count = roll(writer, 4, 5 + writer->size * 2), kinds = chance(writer, 60) ? count : 3;
  Ground ground = write_grid(writer, count, 1);
  sayf(writer, "piece p[0..%d]", kinds - 1);
  shuffle(writer, ground.cells);
  for (int i = 0; i < count; i++)
    sayf(writer, "start p[%d] on %s", i % kinds, ground.cells.items[i]);
  sayf(writer, "goal at((i, 0)) == p[i %% %d] for i in 0..%d", kinds,
       count - (chance(writer, 80) ? 1 : 3));
  if (chance(writer, 25))
    sayf(writer, "move flip(k in 2..%d):\n  carry (i, 0) to (k - 1 - i, 0) for i in 0..k - 1%s",
         count, "<<~~\n  cost k>>");
  for (int rule = roll(writer, 2, 3); rule > 0; rule--) {
    int length = roll(writer, 2, count);
    shuffle(writer, ground.cells);
    const char *set = set_text(writer, ground.cells, 0, length);
    sayf(writer, "let ring%d = [%s", rule,
         text_format(writer->arena, "%.*s]", 4 * length - 2, set + 1));
    sayf(writer, "move turn%d(k in <<{1}~{1, %d}~1..%d>>):", rule, length - 1, length - 1);
    sayf(writer, "  carry ring%d[i] to ring%d[(i + k) %% %d] for i in 0..%d", rule, rule, length,
         length - 1);
    say_maybe(writer, 15, "  <<cost <<0:3>>~require at(a1) != p[1]>>");
  }
  OFFER(writer, "plain", "explore", "always $probe\nexplore");
  offer(writer, "kind", "p[<<0:%d>>]", kinds - 1);
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_pushing(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT, 8, 16);
  int boxes = ground.cells.count > 12 && !writer->size ? 1 : roll(writer, 1, 2);
  sayf(writer, "piece man, box\nstart man on %s\nstart box on %s", ground.cells.items[0],
       set_text(writer, ground.cells, 1, boxes));
  sayf(writer, "goal <<box.cells == %s~box.cells == %s~at($cell) == box>>",
       set_text(writer, ground.cells, 2, boxes), set_text(writer, ground.cells, 3, boxes));
  say_maybe(writer, 15, "goal man.cell == $cell");
  say(writer,
      "move step(d in orthogonal):\n  carry man.cell to man.cell + d<<~\n  cost 0~\n  cost 0>>");
  say(writer, "move push(i in 0..3):\n  let next = man.cell + orthogonal[i]\n"
              "  require at(next) == box\n  carry man.cell to next\n"
              "  carry next to next + orthogonal[i]<<~\n  write \"URDL\"[i]>>");
  say_maybe(writer, 35,
            "move pull(d in orthogonal):\n  require at(man.cell - d) == box\n"
            "  carry man.cell to man.cell + d\n  carry man.cell - d to man.cell<<~\n  cost 2>>");
  OFFER(writer, "kind", "man", "box");
  OFFER(writer, "measure", "cost", "cost", "cost", "cost");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_hauling_rules(Writer *writer) {
  say(writer, "<<move step(d in orthogonal):\n  carry man.cell to man.cell + d\n"
              "move push(d in orthogonal):\n  carry man.cell to man.cell + d\n"
              "  carry man.cell + d to man.cell + 2 * d~"
              "move go(d in orthogonal):\n  carry man.cell to man.cell + d\n"
              "  carry man.cell + d to man.cell + 2 * d if at(man.cell + d) != empty~"
              "move go(d in orthogonal):\n"
              "  carry c to c + d for c in component(occupied, man.cell, leap(d))>>");
  say_maybe(writer, 50,
            "move pull(d in orthogonal):\n  carry man.cell to man.cell + d\n"
            "  carry man.cell - d to man.cell");
}

// Any play, mostly. The boxes start away from the edge, so that there often is one.
static void write_hauling(Writer *writer) {
  Ground ground = write_grid(writer, 4, roll(writer, 3, 4));
  shuffle(writer, ground.cells);
  const char *goals = set_text(writer, ground.cells, 0, roll(writer, 1, 3));
  if (chance(writer, 70)) {
    say(writer, "piece man, box, crate\nstart man on <<a1~d3~b1>>\nstart box on b2\n"
                "start <<box~crate>> on c2");
    write_hauling_rules(writer);
    sayf(writer, "goal <<box.cells <= %s~%s <= box.cells | crate.cells~size(box.cells & %s) >= 1>>",
         goals, goals, goals);
    say_maybe(writer, 20, "goal man.cell in $region");
    OFFER(writer, "kind", "man", "box");
    offer_pieces(writer);
  } else {
    say(writer, "var man in cells = a1\nvar box[c in cells] in bool = c in {b2, c2}\n"
                "move step(d in orthogonal):\n  require not box[man + d]\n  set man = man + d\n"
                "move push(d in orthogonal):\n  require box[man + d] and not box[man + 2 * d]\n"
                "  set man = man + d\n  set box[man + d] = false\n  set box[man + 2 * d] = true");
    sayf(writer, "goal <<box[c] for c in %s~not box[c] for c in cells - %s>>", goals, goals);
    OFFER(writer, "set", "{m for m in cells if box[m]}");
    OFFER(writer, "number", "count(box[m] for m in $region)");
  }
  offer_expressions(writer, &ground);
  say_maybe(writer, 35, "<<always $probe~goal $bool~always $bool>>");
  say_maybe(writer, 15, "minimize moves");
}

// One piece starts a move of many: it shoves a row, or all that it touches.
static void write_shoving(Writer *writer) {
  Ground ground = write_grid(writer, roll(writer, 4, 5), 4);
  shuffle(writer, ground.cells);
  sayf(writer, "piece man, box\nstart man on %s\nstart box on %s", ground.cells.items[0],
       set_text(writer, ground.cells, 1, roll(writer, 1, 2)));
  say(writer, "goal <<at($cell) == box~man.cell == $cell>>");
  say(writer, "move go(d in orthogonal):\n  carry c to c + d for c in "
              "component(occupied, man.cell<<, leap(d)~, leap(d)~>>)<<~~\n  cost 1 + d.x * d.x>>");
  OFFER(writer, "kind", "man", "box");
  OFFER(writer, "plain", "always $probe\n<<minimize moves~explore>>");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_toggling(Writer *writer) {
  bool ternary = chance(writer, 40);
  Ground ground = write_board(writer, SHAPE_ANY, 4, ternary ? 5 : 9);
  settle(writer, "pressed", "<<$leaper(c) | {c}~wazir(c) | {c}~$rider(c) | {c}~wazir(c)>>");
  if (ternary) {
    say(writer, "var v[c in cells] in 0..2 = if c in $region then <<1:2>> else 0");
    offer_algebra(writer, "v[c]");
    say(writer, "goal <<v[c] == <<0:1>>~$one_op~$algebra>> for c in <<cells~cells~$region>>");
    OFFER(writer, "plain", "<<~minimize moves>>");
    say(writer, "move press(c in cells):\n  set v[x] = (v[x] + 1) % 3 for x in $pressed");
    OFFER(writer, "set", "{m for m in cells if v[m] > 0}");
    OFFER(writer, "number", "v[$cell]", "sum(v[m] for m in $region)");
  } else {
    say(writer, "var lit[c in cells] in bool = <<true~c in $region>>");
    say(writer, "goal not lit[c] for c in <<cells~cells~$region>>");
    say(writer, "move press(c in <<cells~cells~$region>>):<<~~~\n  require lit[c]>>\n"
                "  set lit[x] = not lit[x] for x in $pressed");
    OFFER(writer, "set", "{m for m in cells if lit[m]}");
    OFFER(writer, "number", "count(lit[m] for m in $region)");
  }
  say_maybe(writer, 20, "  cost size(wazir(c))<<~ % 2>>");
  finish_play(writer, &ground);
}

static void write_jumping(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT, 6, 12);
  sayf(writer, "piece o\nstart o on cells - %s",
       set_text(writer, ground.cells, 0, roll(writer, 1, 3)));
  say(writer,
      "goal <<size(o.cells) <= <<1:5>>~size(o.cells) == <<2:6>>~o.cells == {$cell}~o.cells & "
      "$region == {}>>");
  say(writer, "move jump(c in o.cells, d in orthogonal<<~~ + diagonal>>):\n"
              "<<~  require at(c + d) == o\n>>  carry c to c + 2 * d\n  remove c + d");
  say_maybe(writer, 15,
            "<<move drop(c in $region):\n  put o on c~move lift(c in $region):\n  remove c>>");
  OFFER(writer, "kind", "o");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_falling(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 6, 12);
  sayf(writer, "piece R, B moves <<wazir~king~rook>>\nstart R on %s\nstart B on %s",
       ground.cells.items[0], set_text(writer, ground.cells, 1, roll(writer, 1, 2)));
  say(writer,
      "goal <<R.cell == $cell~at($cell) == B~B.cells == {}~R.cell in wazir(min(B.cells))>>");
  say(writer,
      "<<var slope in orthogonal + [(0, 0)] = (0, 0)\nmove tilt(d in orthogonal):\n  set slope = "
      "d\n"
      "auto roll(c in occupied):\n  require slope != (0, 0)\n  carry c to c + slope\n"
      "auto level():\n  require slope != (0, 0)\n  set slope = (0, 0)~"
      "auto fall(c in <<occupied~B.cells>>):\n  carry c to c + south~"
      "auto flee(c in B.cells, b in reach(c)):\n  require c in wazir(R.cell)\n  carry c to b~"
      "move slide(c in occupied, d in orthogonal):\n"
      "  let way = [b for b in ray(c, d) if b in reach(c)]\n  carry c to way[-1]>>");
  say_maybe(writer, 25, "auto vanish(c in B.cells):\n  require c in $region\n  remove c");
  OFFER(writer, "kind", "R", "B");
  offer_pieces(writer);
  finish_play(writer, &ground);
}

static void write_counters(Writer *writer) {
  say(writer, "var a in <<0~0~-2~-2~-600>>..<<3:6>> = <<0:3>>\nvar v[i in 0..2] in 0..<<2:3>> = "
              "<<0~i~2 - i>>");
  OFFER(writer, "number", "a", "a", "v[<<0:2>>]", "v[<<0:2>>]", "v[a]");
  OFFER(writer, "list", "[v[j] for j in 0..2]", "[a, v[0], v[2]]");
  OFFER(writer, "shown", "sorted($list)");
  if (chance(writer, 20)) {
    say(writer, "find f in 0..2");
    OFFER(writer, "number", "f");
  }
  offer_expressions(writer, NULL);
  for (int rule = roll(writer, 2, 3); rule > 0; rule--) {
    sayf(writer, "move m%d(i in <<0..2~0..2~{1}~0..v[0]>>):", rule);
    say_maybe(writer, 30, "  require <<$bool~v[i] $cmp $operand>>");
    say(writer,
        "  set <<a = a <<+~->> <<1~i~v[i]>>~v[i] = <<v[i] + 1~(v[i] + 1) % 3~$int~a>>~a = $int>>");
    say_maybe(writer, 35, "  set v[<<(i + 1) % 3~0~i>>] = <<v[i]~$int~v[(i + 1) % 3] - 1>>");
    say_maybe(writer, 30, "  cost <<i~v[i]~$int>>");
  }
  say_maybe(writer, 12, "auto spill():\n  require $bool\n  set a = <<a - 1~$int>>");
  say_some(writer, 1, 2, "goal <<a == <<0:4>>~v[<<0:2>>] == <<0:2>>~$bool>>");
  write_play_question(writer);
}

static void write_towers(Writer *writer) {
  sayf(writer, "let discs = <<2:%d>>\nlet pegs = <<3~3~4>>", 3 + 2 * writer->size);
  say(writer, "var peg[d in 1..discs] in 1..pegs = <<1~1 + d % 2>>");
  say(writer, "goal peg[d] == <<pegs~2~1 + d % 3>> for d in <<1~1~2>>..discs");
  say(writer,
      "move shift(d in 1..discs, p in 1..pegs):\n"
      "  require <<p != peg[d]~p != peg[d]~abs(p - peg[d]) == 1~p == peg[d] % pegs + 1~true>>\n"
      "  require peg[e] not in {peg[d], p} for e in 1..d - 1\n"
      "  set peg[d] = p<<~\n  cost d~\n  write peg[d], \"-\", p>>");
  OFFER(writer, "number", "peg[<<1:2>>]");
  OFFER(writer, "list", "[peg[j] for j in 1..discs]");
  finish_play(writer, NULL);
}

Families play_families(void) {
  static const Family all[] = {
      {"play/sliding", write_sliding, 4},   {"play/chessmen", write_chessmen, 4},
      {"play/distance", write_distance, 1}, {"play/blocks", write_blocks, 2},
      {"play/pushing", write_pushing, 3},   {"play/permutations", write_permutations, 4},
      {"play/toggling", write_toggling, 3}, {"play/jumping", write_jumping, 2},
      {"play/falling", write_falling, 2},   {"play/counters", write_counters, 4},
      {"play/towers", write_towers, 1},     {"play/pictured", write_pictured, 2},
      {"play/assorted", write_assorted, 1}, {"play/convoy", write_convoy, 1},
      {"play/shoving", write_shoving, 1},   {"play/hauling", write_hauling, 2},
  };
  return (Families){all, COUNT_OF(all)};
}
