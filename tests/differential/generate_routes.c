// Random puzzles about routes, alone and beside an arrangement.
#include "tests/differential/generate.h"

static void offer_route(Writer *writer, const Ground *ground) {
  OFFER(writer, "number", "r.moves", "r.moves", "size(r.cells)", "r.enters($region)",
        "size(r.cells & $region)", "count(m in $region for m in r.stops)",
        "<<r.repeats~size(r.track)~size({e for e in r.edges})~index(r.track, $cell)>>");
  OFFER(writer, "set", "r.cells", "r.cells", "{m for m in r.stops}");
  OFFER(writer, "spot", "r.<<stops~track>>[<<0~1~2~-1~-2>>]");
  OFFER(writer, "aim", "r.moves", "r.moves", "r.moves", "size(r.cells)");
  OFFER(writer, "shown", "r.cells", "r.stops[-1]", "{e for e in r.edges}");
  OFFER(writer, "rule", "$bool", "$bool", "$probe", "$cell <<in~not in>> r.<<cells~stops>>",
        "r.cells >= $region", "r.moves $cmp <<2:8>>", "r.enters($region) <<==~<=>> <<1:2>>",
        "{$cell, $cell} not in r.edges", "r.<<stops~track>>[<<1:3>>] <<in $region~== $cell>>",
        "count({c, b} in r.edges for c in $region for b in wazir(c)) $cmp <<1:3>>");
  OFFER(writer, "local", "$cell <<in~not in>> r.<<cells~stops>>", "r.moves $cmp <<2:12>>",
        "r.<<stops~track>>[<<<<0:4>>~-1~-2>>] == $cell", "r.cells >= $region",
        "r.enters($region) == <<1:2>>", "size(r.cells) $cmp <<3:9>>",
        "any({c, b} in r.edges for c in {$cell} for b in wazir(c) & $region)");
  withdraw(writer, "motions");
  OFFER(writer, "motions", "reversal", "reversal", "reversal, symmetry", "symmetry",
        ground->shape == SHAPE_GRAPH ? "symmetry" : "<<rotation~reflection>><<~, reversal>>");
  if (ground->shape == SHAPE_WRAPPED)
    OFFER(writer, "motions", "translation<<~, reversal~, reversal, symmetry>>");
  if (ground->shape != SHAPE_FLAT)
    return;
  OFFER(writer, "number", "count(r.vectors[i] != r.vectors[i + 1] for i in 0..r.moves - 2)",
        "<<r.crossings~count(u.x == 0 for u in r.vectors)~sum(m.x * m.y for m in r.track)>>");
  OFFER(writer, "list", "[<<u.x~dot(u, u)>> for u in r.vectors]", "[m.y for m in r.stops]");
  OFFER(writer, "number", "r.stops[<<0:2>>].<<x~y>>");
  OFFER(writer, "aim", "<<r.length~r.length~r.crossings~r.symmetries>>");
  OFFER(writer, "rule", "r.crossings == 0", "distinct(r.<<vectors~edges>>)",
        "<<r.length $cmp <<3:9>>.5~r.cells == <<mirror(r.cells)~rotate(r.cells, 2)>>>>",
        "<<dot~cross>>(r.vectors[i], r.vectors[i + 1]) $cmp 0 for i in 0..r.moves - 2");
}

// The fastest engines take only plain questions, and rules that look at a few cells at a time.
static void finish_route(Writer *writer, const Ground *ground, int most_rules) {
  offer_route(writer, ground);
  offer_expressions(writer, ground);
  if (is_offered(writer, "plain") && chance(writer, 25)) {
    say(writer, "$plain");
    return;
  }
  if (chance(writer, 8)) {
    offer_algebra(writer, expand(writer, "<<r.moves~r.enters($region)>>"));
    say(writer, "require $algebra\n<<~count~count~count by r.moves>>");
    return;
  }
  if (chance(writer, 60)) {
    say_some(writer, 0, most_rules, "require $rule");
    write_question(writer, 35);
    return;
  }
  say_some(writer, 0, most_rules, "<<~require $local>>");
  say_maybe(writer, 30, "<<minimize~maximize>> <<r.moves~r.moves~size(r.cells)>>");
  say(writer, "<<~count~count~count~count by r.moves~unique>>");
  say_maybe(writer, 40, "up to $motions");
}

static void write_tour(Writer *writer) {
  bool is_sparse = chance(writer, 65);
  Ground ground = write_board(writer, is_sparse ? SHAPE_FLAT : SHAPE_ANY, 4, is_sparse ? 16 : 8);
  settle(writer, "by",
         is_sparse ? "<<wazir~wazir~rook~rook~knight>>" : "<<$leaper~$leaper~$rider>>");
  say(writer, "<<closed tour r by $by<<~~ from $cell>>~tour r by $by<<~ from $cell~ from $cell to "
              "$cell~ to $cell>>>><<~~~~~ within cells - {$cell}>>");
  OFFER(writer, "plain", "", "", "require r.enters($region) == 1", "require $probe",
        "require $probe");
  finish_route(writer, &ground, 1);
}

static void write_path(Writer *writer) {
  bool is_sparse = chance(writer, 60);
  Ground ground = write_board(writer, is_sparse ? SHAPE_FLAT : SHAPE_ANY, 4, is_sparse ? 12 : 7);
  settle(writer, "by",
         is_sparse ? "<<wazir~wazir~rook~rook~knight>>" : "<<$leaper~$leaper~$rider>>");
  say(writer, "<<closed path r by $by<<~~ from $cell>>~path r by $by<<~ from $cell~ from $cell to "
              "$cell~ from $cell to $cell~ to $cell>>>><<~~~~~ within cells - {$cell}>>");
  finish_route(writer, &ground, 2);
}

// Counts that a frontier takes, on boards that a mirror keeps.
static void write_count(Writer *writer) {
  Ground ground = write_grid(writer, roll(writer, 2, 4), roll(writer, 3, 4 + writer->size));
  settle(writer, "by", "<<wazir~wazir~wazir~knight~rook~$leaper>>");
  say(writer, "<<closed ~>><<tour~path>> r by $by<<~~~~ from $cell>>");
  offer_route(writer, &ground);
  offer_expressions(writer, &ground);
  offer_algebra(writer, "r.moves");
  say_maybe(writer, 60, "require <<$algebra~$algebra~$cell <<in~not in>> r.cells>>");
  say_maybe(writer, 15, "<<minimize~maximize>> r.moves");
  say(writer, "count<<~~ by r.moves>>");
  say_maybe(writer, 25, "up to reversal<<~, symmetry>>");
}

static void write_walk(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 24);
  say(writer, "<<closed ~~>><<walk~walk~path>> r by <<$leaper~$leaper~$rider>> from $cell");
  say_maybe(writer, 25, "require r.stops[-1] == $cell");
  sayf(writer, "require r.moves <<==~<=>> <<1:%d>>", 4 + writer->size);
  finish_route(writer, &ground, 2);
}

static void write_journey(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 16);
  say(writer, "<<walk r by $leaper<<~ from $cell~ from $cell to $cell~ to $cell>>~closed walk r by "
              "$leaper<<~ from $cell>>~walk r by $rider from $cell to $cell>>");
  sayf(writer, "require r.moves <<==~<=>> <<0:%d>>", 4 + 2 * writer->size);
  OFFER(writer, "plain", "count<<~~ by r.moves~\nup to reversal>>",
        "require <<$cell in r.cells~r.cells >= {$cell, $cell}>>\ncount<<~ by r.moves>>");
  finish_route(writer, &ground, 0);
}

// With no bound but the objective.
static void write_shortest(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 9);
  say(writer,
      "<<walk r by $leaper from $cell to $cell~walk r by $rider from $cell to $cell~closed walk "
      "r by $leaper<<~ from $cell>>>>");
  offer_route(writer, &ground);
  offer_expressions(writer, &ground);
  say_maybe(writer, 70, "require <<r.cells >= $region~$rule>>");
  say(writer, "minimize r.moves<<~~~, $int>>\n<<~count~count~list~unique>>");
  say_maybe(writer, 25, "up to $motions");
}

// Sums over the cells or the edges, which the search bounds, and moves that never come back.
static void write_costs(Writer *writer) {
  bool is_onward = chance(writer, 35), is_tour = !is_onward && chance(writer, 45);
  Ground ground = write_board(writer, is_onward ? SHAPE_FLAT : SHAPE_ANY, 4, is_onward ? 20 : 7);
  settle(writer, "by",
         is_onward ? "<<leap~leap~ride>>([east, south<<~, (1, -1)~, (-1, -1)>>])"
                   : "<<$leaper~$leaper~$rider>>");
  say(writer, "let order = [c for c in cells]");
  say(writer, "def w(c) = <<(index(order, c) * <<2:9>> + <<0:5>>) % <<3:11>><<~~ + 1~ - 3>>~"
              "12 / (index(order, c) - <<1:4>>)~(index(order, c) * 5 % 7 - <<0:2>>) * 0.3>>");
  if (is_tour)
    say(writer, "<<closed tour r by $by<<~ from $cell>>~tour r by $by<<~ from $cell~ to $cell>>>>");
  else if (is_onward || chance(writer, 60))
    sayf(writer, "%s r by $by<<~ from $cell~ from $cell to $cell>>",
         is_onward ? "<<path~walk>>" : "path");
  else
    say(writer, "<<closed ~>><<walk~path>> r by $by<<~ from $cell>>\nrequire r.moves <= <<2:5>>");
  OFFER(writer, "sum", "sum(w(m) for m in r.<<cells~track~stops>><<~~ if m in $region>>)",
        "sum(<<w(min(e)) * w(max(e))~abs(w(min(e)) - w(max(e)))>> for e in r.edges)",
        "sum(w(min(e)) + w(max(e)) * w(max(e)) for e in r.edges)",
        "<<size(r.cells & $region)~count(w(m) > 2 for m in r.<<cells~track~stops>>)>>");
  OFFER(writer, "toll", "$sum", "$sum", "$sum", "<<2 * $sum + 1~7 - $sum~$sum / <<2~2.0>>>>");
  offer_route(writer, &ground);
  offer_expressions(writer, &ground);
  say_some(writer, 0, 2,
           "require <<$toll $cmp <<0:25>>~$local~$probe~$cell in r.cells~w(m) != <<0:4>> for m in "
           "r.<<stops~track>>~<<all~not any~any>>(w(m) $cmp <<0:4>> for m in r.<<stops~track>>)>>");
  say_maybe(writer, 10,
            "require <<not all~any>>(6 / (index(order, m) - <<1:3>>) $cmp 0 for m in r.stops)");
  say_maybe(writer, is_onward ? 50 : 80, "<<minimize~maximize>> $toll<<~~~, r.moves>>");
  say(writer, "<<~~count~count~list~unique>>");
  say_maybe(writer, 20, "up to $motions");
}

// Steps that are longer one way than the other, and may cross or lie over each other.
static void write_crossings(Writer *writer) {
  write_board(writer, SHAPE_FLAT, 4, 12);
  OFFER(writer, "step", "(<<-4:4>>, <<-1:1>>)", "(<<-1:1>>, <<-4:4>>)");
  say(writer, "<<~~closed >>path r by <<leap([$step, $step, $step])~(leap([east, west]) | "
              "leap([$step]))~(wazir | links([[$cell, $cell]]))>>\nrequire r.moves <= 5");
  say(writer, "<<require r.crossings $cmp <<0:1>>~<<minimize~maximize>> r.crossings>>\ncount");
}

// A few straight lines through every cell.
static void write_lines(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT, 4, 9);
  bool is_rook = chance(writer, 50);
  sayf(writer, "<<closed ~~>>walk r by %s<<~ from $cell~ from $cell>>",
       is_rook ? "rook" : "<<queen~queen~stroke~$rider>>");
  say(writer, "require <<r.cells == cells~r.cells == cells~r.cells >= cells - $region~r.cells >= "
              "$region>>");
  sayf(writer, "require r.moves <<==~<=>> <<3:%d>>", (is_rook ? 6 : 4) + writer->size);
  say_maybe(writer, 20, "require <<r.repeats $cmp <<0:2>>~distinct(r.edges)>>");
  finish_route(writer, &ground, 1);
}

// Clues about the sides of squares, or about where a loop turns.
static void write_loop(Writer *writer) {
  Ground ground = write_grid(writer, roll(writer, 3, 4 + writer->size), roll(writer, 3, 4));
  say(writer, "closed path r by <<wazir~rook>>");
  say(writer,
      "def sides(c) = [{c, c + east}, {c, c + north}, {c + east, c + (1, 1)}, {c + north, c "
      "+ (1, 1)}]");
  say_some(
      writer, 1, 3,
      "require <<count(e in r.edges for e in sides(<<a~b>><<1:2>>)) == <<0:3>>~$cell in "
      "r.stops~c in r.cells and c not in r.stops for c in {$cell}~any({b, c} in r.edges and b in "
      "r.stops for b in wazir(c)) for c in {$cell}>>");
  finish_route(writer, &ground, 0);
}

static void write_plane(Writer *writer) {
  bool is_wazir = chance(writer, 50), floats = chance(writer, 50),
       is_open = floats || chance(writer, 65);
  write_plane_board(writer, is_open ? "" : " - {(1, 1), (0, 2)}");
  sayf(writer, "<<closed ~~>><<path~walk>> r by %s%s",
       is_wazir ? "wazir" : "<<knight~king~camel~leaper(3, 4)~leap([north, east, (-1, -1)])>>",
       floats ? "" : " from (0, 0)");
  say_maybe(writer, floats ? 0 : 40, "require r.stops[-1] == (<<0:3>>, <<-1:2>>)");
  sayf(writer, "require r.moves <<==~==~<=>> <<2:%d>>", (is_wazir ? 6 : 4) + writer->size);
  OFFER(writer, "number", "r.moves", "size(r.cells)", "r.crossings", "r.stops[-1].x",
        "(max(m.x for m in r.stops) - min(m.x for m in r.stops))", "size({u for u in r.vectors})");
  OFFER(writer, "list", "[u.x for u in r.vectors]");
  OFFER(writer, "shown", "r.cells", "r.stops[-1] - r.stops[0]");
  OFFER(writer, "motions", "reversal", "symmetry", "reversal, <<symmetry~rotation>>");
  if (is_open)
    OFFER(writer, "motions", "congruence<<~, reversal>>", "congruence<<~, reversal>>",
          "translation<<~, reversal~, reversal, symmetry>>");
  offer_expressions(writer, NULL);
  say_some(writer, 0, 1, "require <<$bool~r.crossings == 0~r.stops[-1] == (<<0:2>>, <<0:2>>)>>");
  write_question(writer, 25);
}

// Between two points of the plane, in the fewest moves or in a given number.
static void write_leaps(Writer *writer) {
  write_plane_board(writer, "");
  say(writer, "<<walk~walk~path>> r by <<knight~king~wazir~camel~zebra~leap([north, (2, "
              "-1), (-1, -1)])>> from (<<0:1>>, 0) to (<<-2:4>>, <<0:3>>)");
  say(writer,
      "<<minimize r.moves~require r.moves <<==~<=>> <<0:4>>>>\n<<count~count~list~unique~>>");
  say_maybe(writer, 25, "up to <<symmetry~reversal~reversal, symmetry>>");
}

static void write_links(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_GRAPH, 6, 12);
  const char **ends = ground.cells.items;
  sayf(writer, "let ends = [[%s, %s], [%s, %s]]", ends[0], ends[1], ends[2], ends[3]);
  say(writer, "path link[k in 0..1] by <<wazir~wazir~rook>> from ends[k][0] to ends[k][1]");
  say(writer, "let r = link[<<0:1>>]");
  say(writer, "require <<disjoint(q.cells for q in link)~link[0].cells & link[1].cells == {}~"
              "e not in link[1].edges for e in link[0].edges>>");
  say_maybe(writer, 40, "require union(q.cells for q in link) == cells");
  OFFER(writer, "aim", "sum(q.moves for q in link)");
  finish_route(writer, &ground, 1);
}

// Paths that share no cell, and rules about which cells are used.
static void write_linkage(Writer *writer) {
  Ground ground =
      write_board(writer, chance(writer, 70) ? SHAPE_FLAT : SHAPE_ANY, 6, 12 + 8 * writer->size);
  const char **ends = ground.cells.items;
  sayf(writer, "let ends = [[%s, %s], [%s, %s], [%s, %s]]", ends[0], ends[1], ends[2], ends[3],
       ends[4 % ground.cells.count], ends[5 % ground.cells.count]);
  say(writer, "path link[k in 0..<<1~1~2>>] by <<wazir~wazir~wazir~$leaper>> from ends[k][0] to "
              "ends[k][1]");
  say(writer, "let used = union(q.cells for q in link)");
  say(writer, "require <<disjoint(q.cells for q in link)~link[0].cells & link[1].cells == {}~"
              "count(c in q.cells for q in link) <<<=~==>> 1 for c in cells<<~ - {$cell}>>>>");
  say_some(writer, 0, 2,
           "require <<used == cells~used >= $region~$cell not in used~size(used) == size(cells)~"
           "sum(size(q.cells) for q in link) == size(cells)<<~~ - 1>>~$cell in link[0].cells>>");
  say(writer, "<<~~count~count~unique~unique>>");
}

static void write_pair(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 6);
  say(writer,
      "<<closed path r by wazir~path r by $leaper from $cell~tour r by $rider from $cell>>");
  say(writer, "<<closed ~~>>walk s by <<$leaper~$rider>> from $cell\nrequire s.moves <= 2");
  OFFER(writer, "number", "s.moves", "size(r.cells & s.cells)");
  OFFER(writer, "set", "s.cells");
  OFFER(writer, "rule", "r.track[1] != s.track[1]", "s.stops[-1] in r.cells");
  finish_route(writer, &ground, 2);
}

// Routes that may or may not compete, with a bound or an objective that ties them together.
static void write_several(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_GRAPH, 4, 9);
  say(writer, "let ends = [[$cell, $cell], [$cell, $cell], [$cell, $cell]]");
  say(writer, "path leg[k in 0..2] by <<wazir~wazir~knight~rook>> from ends[k][0] to ends[k][1]");
  say(writer, "let r = leg[<<0:2>>]");
  say(writer, "require <<leg[<<0:1>>].cells & leg[2].cells == {}~disjoint(q.cells for q in leg)~"
              "sum(q.moves for q in leg) $cmp <<3:8>>~leg[0].moves $cmp leg[2].moves>>");
  OFFER(writer, "aim", "sum(q.moves for q in leg)", "max(q.moves for q in leg)");
  finish_route(writer, &ground, 1);
}

static void write_mixed(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, 6);
  say(writer, "<<closed path r by <<wazir~$rider>>~path r by $leaper from $cell~tour r by wazir>>");
  if (chance(writer, 50)) {
    say(writer, "piece P moves $leaper\nplace <<1~1~0..2>> of P");
    say(writer, "require <<P.cells & r.cells == {}~P.cells <= r.cells~r.stops[1] in P.cells>>");
    OFFER(writer, "set", "P.cells");
  } else {
    say(writer, "find n in 0..3\nfind spot in <<cells~$region>>");
    say(writer, "require <<r.track[n] == spot~spot not in r.cells~r.moves == n + 2>>");
    OFFER(writer, "number", "n");
    OFFER(writer, "spot", "spot");
  }
  finish_route(writer, &ground, 1);
}

Families route_families(void) {
  static const Family all[] = {
      {"route/tour", write_tour, 7},           {"route/path", write_path, 7},
      {"route/walk", write_walk, 3},           {"route/shortest", write_shortest, 2},
      {"route/crossings", write_crossings, 1}, {"route/lines", write_lines, 3},
      {"route/loop", write_loop, 2},           {"route/plane", write_plane, 3},
      {"route/links", write_links, 2},         {"route/leaps", write_leaps, 1},
      {"route/journey", write_journey, 3},     {"route/pair", write_pair, 1},
      {"mixed/route", write_mixed, 3},         {"route/several", write_several, 1},
      {"route/costs", write_costs, 4},         {"route/linkage", write_linkage, 2},
      {"route/count", write_count, 2},
  };
  return (Families){all, COUNT_OF(all)};
}
