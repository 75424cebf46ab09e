// Random puzzles whose pieces lie in layers, and whose effects and statements have a trailing `if`.
#include "tests/differential/generate.h"

#include <string.h>

static void offer_layers(Writer *writer) {
  OFFER(writer, "set", "key.cells", "key.anchors", "occupied", "anchors", "empty.cells");
  OFFER(writer, "number", "size(key.cells & $region)", "size(occupied)",
        "count(at(m, floor) == <<key~empty>> for m in $region)");
  OFFER(writer, "spot", "<<min~max>>(key.cells)");
  OFFER(writer, "shown", "key.cells", "occupied");
}

static void write_floor_rules(Writer *writer) {
  say(writer, "move go(b in <<reach(man.cell)~wazir(man.cell)>>):\n  carry man.cell to b");
  say_some(writer, 1, 2,
           "  <<remove b layer floor if at(b, floor) == key~remove b layer floor if b in $region~"
           "remove b if at(b) == box and key.cells == {}~require at(b, floor) != mat~"
           "require b in $region if at(man.cell, floor) <<==~!=>> empty~"
           "carry man.cell to b layer floor if at(man.cell, floor) <<== key~!= empty>>~"
           "put <<key~mat>> on man.cell if man.cell in $region and at(man.cell, floor) == empty~"
           "put [box, key][size(occupied) % 2] on man.cell if man.cell == $cell~"
           "remove m layer floor for m in key.cells if m in wazir(b)>>");
  say_maybe(writer, 30,
            "move drag(a in <<key~mat>>.cells, b in wazir(a)):\n  carry a to b layer floor");
  say_maybe(
      writer, 25,
      "<<auto take():\n  require at(man.cell, floor) == key\n  remove man.cell layer floor~"
      "auto sink(c in key.cells):\n  require c in occupied\n  carry c to $cell layer floor>>");
}

static void write_floors(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_ANY, 4, chance(writer, 70) ? 6 : 8);
  say(writer, "piece man moves <<wazir~$leaper~$rider>>\npiece box\npiece key layer floor\n"
              "piece mat layer <<floor~floor~ground>>");
  sayf(writer, "start man on %s\nstart box on %s if <<true~false>>", ground.cells.items[0],
       ground.cells.items[1]);
  shuffle(writer, ground.cells);
  sayf(writer, "start key on %s<<~\nstart mat on %s>>",
       set_text(writer, ground.cells, 1, roll(writer, 1, 2)), ground.cells.items[0]);
  say(writer, "goal <<key.cells == {}~at($cell, floor) == key~man.cell == $cell~"
              "man.cell == $cell if key.cells != {}~key.cell == $cell~key.cells <= occupied>>");
  write_floor_rules(writer);
  offer_layers(writer);
  finish_play(writer, &ground);
}

// Shaped pieces over and under each other, between pictures.
static void write_carpets(Writer *writer) {
  Ground ground = write_grid(writer, 3, 2);
  say(writer, "piece man moves wazir\npiece key shape {a1, <<b1~a2>>} layer floor\n"
              "start\n  | . . man\n  | . . <<.~man>>\nstart key on key_shape");
  sayf(writer, "let key_shape = %s",
       strstr(text_string(&writer->text), "b1}") ? "{a1, b1}" : "{a1, a2}");
  say(writer, "goal\n  | <<?~.~man>> <<?~key>> ?\n  | ? <<?~key>> <<?~.>>");
  say(writer,
      "move step(a in anchors, b in reach(a)):\n  carry a to b<<~\n  carry a to b layer floor "
      "if a in key.cells>>\nmove pull(a in key.<<anchors~cells>>, d in orthogonal):\n"
      "  carry a to a + d layer floor");
  offer_layers(writer);
  finish_play(writer, &ground);
}

// Few pieces on a vast board, which are kept as coordinates unless one is removed.
static void write_dragging(Writer *writer) {
  say(writer, "board <<plane~grid(20, 20)~hex(plane)~hexagon(12) - {(11, 11)}>>\n"
              "let here = (<<10:11>>, 10)\npiece man moves wazir\npiece key layer floor\n"
              "start man on here\nstart key on here + <<(0, 0)~east~west>>");
  say(writer, "move go(d in orthogonal):\n  carry man.cell to man.cell + d\n"
              "  <<carry man.cell to man.cell + d~remove man.cell>> layer floor "
              "if at(man.cell, floor) == key and d != west");
  say_maybe(writer, 40,
            "move drag(d in [east, west]):\n  carry key.cell to key.cell + d layer floor");
  say(writer,
      "goal <<at(here + 2 * east, floor) == key~key.cells <= occupied and man.cell != here>>\n"
      "require moves <= <<2:3>>\n<<~minimize <<moves~plays>>>>\n<<~count~list>>");
}

static void write_overlays(Writer *writer) {
  Ground ground = write_board(writer, SHAPE_FLAT | SHAPE_WRAPPED, 3, 6);
  OFFER(writer, "shape", "", " shape {a1, b1} up to rotation", " shape {a1, b1}");
  say(writer,
      "piece Q$shape moves $rider\npiece key$shape layer floor\npiece mat layer <<floor~ground>>");
  say(writer, "place <<Q~<<1:3>> of Q~1 of Q if $cell in $region>>\nplace <<key~<<1:3>> of key>>"
              "<<~~\nplace 1 of mat>>");
  offer_layers(writer);
  offer_expressions(writer, &ground);
  say_some(writer, 1, 2,
           "require <<$bool~$probe~key.cells == cells~occupied <= key.cells~"
           "Q.copies & key.copies == {}~at($cell, floor) == key if at($cell) == Q~"
           "attacked(c) & key.cells == {} for c in Q.cells~$bool if $bool>>");
  write_question(writer, 25);
}

Families layer_families(void) {
  static const Family all[] = {{"play/floors", write_floors, 3},
                               {"play/carpets", write_carpets, 1},
                               {"play/dragging", write_dragging, 1},
                               {"arrangement/overlays", write_overlays, 2}};
  return (Families){all, COUNT_OF(all)};
}
