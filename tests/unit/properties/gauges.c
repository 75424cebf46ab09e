// The linear form that is read off a rule or an objective must fit every route's own values.
#include "compiler/forms/route/summary.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "tests/differential/writer.h"
#include "tests/unit/unit.h"

enum { CELLS = 9 };

static const char *question_on_a_line(Arena *arena, uint64_t seed) {
  Writer text = writer_new(arena, seed), *writer = &text;
  sayf(writer, "board grid(%d, 1)\npath r by wazir", CELLS);
  sayf(writer, "let g = <<r.length~sum(<<3~100000>> * (m.x - 4) for m in r.<<cells~track>>)>>");
  OFFER(writer, "number", "<<1:9>>", "(<<-9:0>>)", "<<0:3>>.5");
  OFFER(writer, "form", "g", "g", "($form <<+~->> <<$number~$form>>)", "($number <<-~*>> $form)",
        "($form <<*~/>> $number)", "(-$form)", "<<abs($form)~($form * $form)~($number / $form)>>");
  say(writer, "require $form <<<~<=~==~>=~> >> <<$number~$form>>\n<<minimize~maximize>> $form");
  return text_string(&writer->text);
}

static World route_between(Puzzle *puzzle, int first, int last) {
  Values cells = {0};
  for (int x = first; x <= last; x++)
    PUSH(puzzle->arena, cells, value_point(x, 0, 0));
  World world = {.routes = NEW(puzzle->arena, Route)};
  *world.routes = (Route){puzzle->routes.items[0], cells, cells};
  return world;
}

static void check_route(Puzzle *puzzle, const Summary *summary, const World *world) {
  const Gauge *gauge = summary->gauges.items[0];
  double reading =
      value_to_real(conditions_value(puzzle, &(Stmt){.value = (Node *)gauge->node}, world));
  if (conditions_hold(puzzle, STMT_REQUIRE, world, NULL))
    assert_true(gauge->allowed.low <= reading && reading <= gauge->allowed.high);
  Value score = conditions_score(puzzle, world);
  GaugeForm aim = summary->aim_gauge;
  if (!aim.gauge || !value_defined(score))
    return;
  double sign = puzzle->question->objective->kind == STMT_MAXIMIZE ? -1 : 1,
         exact = sign * value_to_real(items_get(score, 0)), form = aim.slope * reading + aim.offset;
  assert_true(form <= gauge_loosened(exact) && exact <= gauge_loosened(form));
}

TEST(a_gauge_is_bounded_and_weighed_as_the_rules_say) {
  int aims = 0;
  for (uint64_t seed = 1; seed <= 500; seed++) {
    Budget budget = budget_start(0, arena->budget->max_bytes);
    Arena scratch = {.budget = &budget};
    Puzzle *puzzle = unit_puzzle(&scratch, question_on_a_line(&scratch, seed));
    const Summary *summary = summary_new(puzzle, true, true);
    for (int first = 0; summary->gauges.count && first < CELLS; first++)
      for (int last = first; last < CELLS; last++)
        check_route(puzzle, summary, (World[]){route_between(puzzle, first, last)});
    aims += summary->aim_gauge.gauge != NULL;
    puzzle_free(puzzle);
    arena_free(&scratch);
  }
  assert_true(aims > 200);
}
