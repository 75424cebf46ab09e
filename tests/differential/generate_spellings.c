// Random puzzles in the spellings that the other families do without: clues in pictures and texts,
// `ask` blocks, the library, and expectations that are false and must change nothing.
#include "tests/differential/generate.h"

// The first question is the one on trial. It sets `k`, and replaces what the top level wants.
static void write_asks(Writer *writer, const char *statement) {
  say(writer, "param k = <<0~1_0>>  # the questions set it\n<<~count~unique>>");
  sayf(writer, "ask first(k = <<1:2>>):\n  let more = k + 1; %s", statement);
  say(writer, "  <<count~count~unique~list~count by $number>>");
  say(writer, "  expect <<not solved~answers == <<0~infinite>>~table[0] == 1>>");
  say(writer, "ask second: <<count; expect answers > k~maximize $number; expect optimum == 1~"
              "answer $number; expect answer == 0>>");
}

static void write_clues(Writer *writer) {
  static const char *const symbols[] = {".", ".", "1", "2", "A", "A", "1,2", "B", "-"};
  int width = roll(writer, 2, 3), height = 2 + (writer->size > 0);
  Strings clues = {0};
  for (int i = 0; i < width * height; i++)
    PUSH(writer->arena, clues, symbols[roll(writer, 0, COUNT_OF(symbols) - 1)]);
  write_picture(writer, "param clues =", clues, width);
  Ground ground = write_grid(writer, width, height);
  say(writer, "find v[cells] in 0..<<1~1~2>>");
  OFFER(writer, "number", "v[$cell]", "v[$cell]", "sum(v[c] for c in clues.numbered)",
        "v[(clues.width - 1, clues.height - 1)]", "int(split(\"3,0,1\", \",\")[v[$cell]])",
        "size(split([\"a b\", \"\", \"a\",][v[$cell]], \" \"))");
  OFFER(writer, "set", "{c for c in cells if v[c] > 0}", "clues.cells([\"A\", \"1\"][v[$cell]])");
  offer_expressions(writer, &ground);
  say_some(writer, 1, 2,
           "require <<$bool~sum(v[n] for n in $leaper(c)) $cmp int(clues[c]) for c in "
           "clues.numbered~sum(v[c] for c in clues.cells(s)) $cmp k for s in clues.symbols~"
           "any(v[c] == int(t) for t in split(clues[c], \",\")) for c in clues.cells(\"1,2\")~"
           "v[(x, y)] $cmp v[b] for [(x, y), b, _] in [[$cell, $cell, $cell]]>>");
  write_asks(writer, "<<require $number $cmp more~find extra in 0..k; require extra != $number>>");
}

static void write_walls(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 4, 15);
  sayf(writer,
       "piece P moves <<$leaper~(wazir | giraffe)~rider(0, 2)~(rider(1, 1) | wazir)>>\n"
       "piece B\nstart P on %s; start B on %s",
       ground.cells.items[0], ground.cells.items[1]);
  say(writer, "move go(b in reach(P.cell)): carry P.cell to b; write \"to \", b");
  say(writer, "move bounce(d in orthogonal):\n  require at(P.cell + d) <<== wall~in {wall, B}>>\n"
              "  carry P.cell to P.cell - <<1:2>> * d");
  OFFER(writer, "number", "count(at(P.cell + d) == wall for d in orthogonal)", "P.cell.x");
  say(writer, "goal <<P.cell == $cell~$number == 2>>\nminimize moves");
  write_asks(writer, "<<always $number <= more~goal P.cell.y $cmp k>>");
  say(writer, "ask third: explore; expect <<positions == 0~depth < 0~layers == [2]>>");
}

static void write_angles(Writer *writer) {
  say(writer, "use \"angles.pz\"\nboard <<plane~grid(4, 4)~grid(5, 3)>>");
  say(writer, "<<closed ~~>><<path~walk>> r by <<knight~knight~camel~giraffe>> from b1");
  sayf(writer, "require r.moves <<==~<=>> <<2:%d>>", 4 + writer->size);
  OFFER(writer, "codes", "open_codes(r)", "closed_codes(r)", "reversed_codes($codes)",
        "twin_codes($codes)");
  OFFER(writer, "number", "count(c == \"<<0~1~2~D~L~4~5>>\" for c in $codes)",
        "sum(code_value(c) for c in $codes)", "count(t > 0 for t in turns(r))");
  write_asks(writer, "require <<$number $cmp more~convex(r)~$codes == reversed($codes)>>");
}

Families spelling_families(void) {
  static const Family all[] = {{"arrangement/spellings", write_clues, 2},
                               {"play/spellings", write_walls, 1},
                               {"route/spellings", write_angles, 1}};
  return (Families){all, COUNT_OF(all)};
}
