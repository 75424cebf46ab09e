// Finding a cell's lines and links.
#include "compiler/meaning/board/movement.h"
#include "tests/unit/unit.h"

static Stride ROOK_STRIDE = {
    .vector = {.kind = VALUE_POINT, .y = 1}, .rides = true, .any_direction = true};
static const Movement ROOK = {.strides = {&ROOK_STRIDE, 1, 1}};

enum { CELLS = 12 };

// Lines may be empty, repeat each other and come back to a cell.
static Value random_lines(Arena *arena, uint64_t *seed) {
  Values lines = {0};
  for (uint64_t i = unit_random(seed, 8); i > 0; i--) {
    Values line = {0};
    for (uint64_t j = unit_random(seed, 6); j > 0; j--)
      PUSH(arena, line, value_int((int64_t)unit_random(seed, CELLS)));
    Value list = list_from(arena, line);
    PUSH(arena, lines, list);
  }
  return list_from(arena, lines);
}

TEST(a_cell_of_a_graph_has_just_its_own_incidences) {
  uint64_t seed = 1;
  for (int round = 0; round < 200; round++) {
    Value lines = random_lines(arena, &seed);
    const Board *board = board_graph(arena, lines);
    for (int cell = -1; cell <= CELLS; cell++) {
      int64_t count, next = board_find_incidences(board, value_int(cell), &count),
                     end = next + count;
      for (int64_t i = 0; i < items_count(lines); i++)
        for (int64_t j = 0; j < items_count(items_get(lines, i)); j++)
          if (items_get(items_get(lines, i), j).number == cell)
            assert_true(next < end &&
                        value_equal(items_get(board->incidences, next++), value_point(i, j, 0)));
      assert_int_equal(next, end);
    }
  }
}

TEST(links_are_found_in_whatever_order_they_are_given) {
  const char *context = "board graph([1..5])\n"
                        "let m = links([[4, 1], [2, 5], [4, 3], [1, 2], [2, 2], [4, 9], [2, 1]])";
  assert_string_equal(unit_evaluate(arena, context, "[m(c) for c in cells]"),
                      "[{2}, {1, 5}, {}, {1, 3}, {}]");
  assert_string_equal(unit_evaluate(arena, context, "(links([[5, 1], [2, 4]]) | m)(2)"),
                      "{1, 4, 5}");
}

TEST(a_long_ride_is_cast_only_as_far_as_it_is_needed) {
  enum { LENGTH = 100000 };
  Values lines = {0};
  Value line = list_range(arena, 0, LENGTH);
  PUSH(arena, lines, line);
  const Board *graph = board_graph(arena, list_from(arena, lines));
  Board *ring = board_grid(arena, LENGTH, 1, 1);
  ring->wraps[0] = true;
  size_t before = arena->budget->used_bytes;
  Rays starts[] = {movement_ray_starts(arena, graph, &ROOK, value_int(LENGTH / 2)),
                   movement_ray_starts(arena, ring, &ROOK, value_point(0, 0, 0))};
  for (int i = 0; i < COUNT_OF(starts); i++) {
    assert_int_equal(starts[i].list.count, 2);
    assert_int_equal(starts[i].list.items[0].cells.count, 2);
    assert_int_equal(starts[i].list.items[1].cells.count, 2);
  }
  assert_true(movement_goes_on(arena, graph, &ROOK, value_int(4), value_int(5), value_int(6)));
  assert_false(movement_goes_on(arena, graph, &ROOK, value_int(4), value_int(5), value_int(4)));
  assert_int_equal(movement_way(arena, graph, &ROOK, value_int(0), value_int(7)).count, 7);
  assert_true(arena->budget->used_bytes - before < LENGTH * sizeof(Value));
}
