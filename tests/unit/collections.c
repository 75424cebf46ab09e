// Boxes with holes and ranges are formulas, which must behave as the sets that they stand for.
#include "compiler/front/value/print.h"
#include "tests/unit/unit.h"

static Value stored(Arena *arena, Value set) { return set_from(arena, items_array(arena, set)); }

static Value random_box(Arena *arena, uint64_t *seed) {
  Value box = set_box(arena, 3, 2, 2);
  for (uint64_t holes = unit_random(seed, 4); holes > 0; holes--) {
    Value hole = value_point((int64_t)unit_random(seed, 4), (int64_t)unit_random(seed, 2),
                             (int64_t)unit_random(seed, 2));
    box = set_filter(arena, box, set_single(arena, hole), false);
  }
  return box;
}

static Value random_range(Arena *arena, uint64_t *seed) {
  return set_of(
      arena, list_range(arena, (int64_t)unit_random(seed, 5) - 2, (int64_t)unit_random(seed, 5)));
}

static void compare_with_stored(Arena *arena, Value a, Value b) {
  Value plain_a = stored(arena, a), plain_b = stored(arena, b);
  assert_int_equal(items_count(plain_a), items_count(a));
  for (int64_t i = 0; i < items_count(b); i++)
    assert_int_equal(items_find(a, items_get(b, i)), items_find(plain_a, items_get(b, i)));
  assert_int_equal(value_compare(a, b), value_compare(plain_a, plain_b));
  assert_int_equal(set_within(a, b), set_within(plain_a, plain_b));
  assert_true(value_equal(value_copy(arena, a), plain_a));
  assert_int_equal(text_equal(print_key(arena, a), print_key(arena, plain_b)), value_equal(a, b));
  for (int keep = 0; keep <= 1; keep++)
    assert_true(
        value_equal(set_filter(arena, a, b, keep), set_filter(arena, plain_a, plain_b, keep)));
}

TEST(boxes_and_ranges_act_as_stored_sets) {
  uint64_t seed = 1;
  for (int i = 0; i < 1000; i++) {
    Value (*make)(Arena *, uint64_t *) = i % 2 ? random_box : random_range;
    Value a = make(arena, &seed);
    compare_with_stored(arena, a, make(arena, &seed));
  }
}

TEST(keys_tell_apart_values_that_print_alike) {
  Value a = list_pair(arena, value_text("a\", \"b"), value_text("c"));
  Value b = list_pair(arena, value_text("a"), value_text("b\", \"c"));
  assert_string_not_equal(print_key(arena, a), print_key(arena, b));
}
