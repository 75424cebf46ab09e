// Random expressions over whatever a family has to offer. Some are undefined on purpose.
#include "tests/differential/generate.h"

static void offer_arithmetic(Writer *writer) {
  OFFER(writer, "int", "$number", "$number", "$number", "$number", "$number", "$number", "$number",
        "$number", "($int <<+~-~*>> $operand)", "($int <<+~->> $int)",
        "(($int - <<0:3>>) <</~%>> <<2~3~-2~-3>>)", "($operand <</~%>> $int)",
        "<<min~max>>($int, $operand)", "<<abs($int - $operand)~(-$int)>>",
        "(if $bool then $operand else $operand)", "[<<-2:5>>, <<0:3>>, $operand][$int]",
        "<<gcd($int, $operand)~pow($number, 2)~pow(2, $number)~count([$bool, $bool])>>");
  OFFER(writer, "operand", "<<0:4>>", "<<1:3>>", "$int");
  OFFER(writer, "bool", "$number $cmp <<0:4>>", "$int $cmp $operand", "$int $cmp $operand",
        "$int % 2 == <<0:1>>", "($bool <<and~or~or~implies>> $bool)", "(not $bool)",
        "$int <<in~not in>> <<{0, 2, $operand}~1..$operand~[1, $operand]>>",
        "<<0:1>> <= $int < <<2:5>>", "(($bool) <<==~!=>> ($bool))");
}

// Makes a name mean one op, chosen at random, on the pattern `operand`.
static void offer_layer(Writer *writer, const char *name, const char *operand) {
  static const char *const ops[] = {"(@ + @)",
                                    "(@ - <<@~<<1:4>>>>)",
                                    "(@ * @)",
                                    "(@ * @)",
                                    "abs(@)",
                                    "abs(@ - @)",
                                    "abs(@ - @)",
                                    "(@ / <<@~@~2~-2>>)",
                                    "(@ % <<@~3~-2>>)",
                                    "<<min~max>>(@, <<@~1>>)",
                                    "(<<2~3~-2>> * @)",
                                    "(if $leaf $cmp @ then @ else @)",
                                    "[@, $leaf, -1][@ % 3]",
                                    "<<[3, -2, 0, 3][@ % 4]~index([$leaf, 0, 1, 2], @ % 3)>>"};
  Text pattern = {.arena = writer->arena};
  for (const char *at = ops[roll(writer, 0, COUNT_OF(ops) - 1)]; *at; at++)
    text_add(&pattern, "%.*s", *at == '@' ? INT32_MAX : 1, *at == '@' ? operand : at);
  withdraw(writer, name);
  offer(writer, name, "%s", text_string(&pattern));
}

// Dense arithmetic, where ranges and bounds have most to get wrong. Each depth has just one op, so
// that every op is often seen with every other in all its operands.
void offer_algebra(Writer *writer, const char *leaf) {
  withdraw(writer, "leaf");
  offer(writer, "leaf", "%s", leaf);
  offer_layer(writer, "core", "$leaf");
  offer_layer(writer, "inner", "<<$leaf~$leaf~$leaf~$core>>");
  offer_layer(writer, "poly", "$inner");
  if (is_offered(writer, "algebra"))
    return;
  OFFER(writer, "algebra", "$poly $cmp <<$poly~$leaf~<<0:6>>>>", "$poly <<==~==~!=>> <<0:2>>",
        "$one_op");
  OFFER(writer, "one_op", "($leaf + 1) * $leaf != 2", "3 * $leaf < 5 + $leaf",
        "($leaf + 7) / ($leaf + 3) != 1", "($leaf * $leaf) % 3 != 0", "min($leaf, 3 - $leaf) != 1",
        "max($leaf, 1 - $leaf) != 2", "(if $leaf % 2 == 0 then $leaf else 3 - $leaf) != 2",
        "[3, -2, 0, 3][($leaf + 1) % 4] != 3",
        "only(j * $leaf for j in 0..2 if ($leaf + j) % 3 == 0) != 2");
}

void offer_probes(Writer *writer) {
  offer_algebra(writer, "$number");
  OFFER(writer, "probe", "$one_op", "$one_op", "$one_op", "$one_op",
        "sqrt(abs(100000 * $number * $number + $number - 7 * $number)) != 1");
  if (is_offered(writer, "set"))
    OFFER(writer, "probe", "size(component($set, $cell)) != 2", "(connected($set) or $one_op)");
}

static void offer_lists(Writer *writer) {
  OFFER(writer, "ints", "$list", "$list", "$list", "$list", "<<sorted~reversed>>($ints)",
        "[k <<+~*~%>> 2 for k in $ints]", "[k for k in $ints if k $cmp $operand]",
        "($ints + [$operand])", "$ints[<<0:1>>..<<1~2~$number>>]",
        "runs(k > <<0:1>> for k in $ints)");
  OFFER(writer, "int", "<<sum~min~max~size>>($ints)", "$ints[<<0~1~-1~$number>>]",
        "<<index($ints, $operand)~size({k for k in $ints})~product(k % 3 for k in $ints)>>",
        "<<count(k $cmp $operand for k in $ints)~only(k for k in $ints if k > 1)>>");
  OFFER(writer, "bool", "distinct($ints)", "<<all~any>>(k $cmp $operand for k in $ints)",
        "$ints <<==~!=>> $ints", "$operand in $ints");
}

static void offer_sets(Writer *writer, bool is_flat) {
  OFFER(writer, "cells", "$set", "$set", "$set", "$set", "($cells <<|~&~->> <<$region~$cells>>)",
        "(cells - $cells)", "union($leaper(n) for n in $cells)", "component($cells, $cell)",
        "{n for n in $cells if size(wazir(n) & $set) $cmp 1}");
  OFFER(writer, "int", "size($cells)", "size($cells & $region)",
        "count(n in $cells for n in $region)");
  OFFER(writer, "bool", "$cell <<in~not in>> $cells", "connected($cells<<~~, $leaper>>)",
        "$cells <<!=~>=~<=>> <<$region~$cells>>", "disjoint([$cells, <<$region~$cells>>])",
        "<<all~any>>(size($set & {n for n in l}) $cmp 1 for l in $lines)");
  if (!is_flat)
    return;
  OFFER(writer, "cells", "<<mirror($cells)~rotate($cells, 2)~{n + east for n in $cells}>>");
  OFFER(writer, "int", "<<sum~min~max>>(n.<<x~y>> for n in $cells)");
}

static void offer_spots(Writer *writer, bool is_flat) {
  OFFER(writer, "bool", "$spot <<==~!=>> <<$cell~$spot>>",
        "$spot <<in~not in>> <<$region~$leaper($spot)~$rider($cell)>>");
  if (is_flat)
    OFFER(writer, "int", "$spot.<<x~y>>", "<<dot~cross>>($spot, $spot - $cell)",
          "size(ray($spot, <<north~east~(-1, -1)>>))");
}

static void offer_reals(Writer *writer) {
  OFFER(writer, "real", "($number * 0.5)", "<<min~max>>($int, <<0:2>>.5)",
        "[1, 0.5, $operand][$number % 3]", "(if $bool then $operand else 1.0)", "sqrt($int)",
        "($real <<+~-~*~/>> <<$operand~$real>>)");
  OFFER(writer, "bool", "$real $cmp <<$operand~1.5~$real>>", "$real / 2 $cmp <<0.5~1>>");
}

static void offer_texts(Writer *writer) {
  OFFER(writer, "bool", "\"abca\"[$int] <<==~!=>> <<\"a\"~\"bab\"[$number]>>",
        "[$int, $operand] $cmp [$operand, $number]",
        "{$int, $operand} <<==~<=~>=>> {<<0:2>>, $operand}");
  OFFER(writer, "int", "int([\"2\", \"-1\", \"x\", \"0\"][$int])",
        "(($int, 1) + (1, $operand) * $number).<<x~y>>", "size([j for j in $operand..$number])");
}

// Some are pure and have loops, so their calls are remembered; others read the unknowns.
static void write_definitions(Writer *writer) {
  say(writer, "def pure(x, y) = <<sum(j * y for j in 0..x % 4)~count(j > y for j in [x, 1, 2])~"
              "max(j - y for j in 1..x % 5)~if x > y then x / y else y>>");
  say(writer,
      "def mixed(x) = <<x + $number~pure(x, $number)~count(j < $number for j in 0..x % 3)>>");
  say(writer, "let named = $int");
  OFFER(writer, "int", "pure($int, $operand)", "pure($operand, $number)", "mixed($operand)",
        "sum(<<pure(j, $number)~mixed(j)>> for j in 0..2)", "named", "named");
}

void offer_expressions(Writer *writer, const Ground *ground) {
  bool is_flat = ground && ground->shape & (SHAPE_FLAT | SHAPE_WRAPPED);
  offer_arithmetic(writer);
  offer_probes(writer);
  for (int i = chance(writer, 30) ? 8 : 0; i > 0; i--)
    offer(writer, "bool", "%s", expand(writer, "$algebra"));
  if (is_offered(writer, "list"))
    offer_lists(writer);
  if (is_offered(writer, "set"))
    offer_sets(writer, is_flat);
  if (is_offered(writer, "spot"))
    offer_spots(writer, is_flat);
  if (chance(writer, 10))
    offer_reals(writer);
  if (chance(writer, 10))
    offer_texts(writer);
  if (chance(writer, 12))
    write_definitions(writer);
  OFFER(writer, "aim", "$number", "$int");
  OFFER(writer, "shown", "$int", "[<<0~1, 1>>][$number]");
}
