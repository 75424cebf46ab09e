// The runtime's tables, against plain arrays.
#include <string.h>

#include "runtime/tables/queue.h"
#include "runtime/tables/state_log.h"
#include "runtime/tables/state_set.h"
#include "runtime/tables/tallies.h"
#include "tests/unit/unit.h"

enum { STATES = 5000 };

// Number 0 is all zeros, which marks a free entry in some tables.
static void make_state(uint64_t *state, size_t words, uint64_t number) {
  for (size_t i = 0; i < words; i++)
    state[i] = i + 1 == words ? number << 40 : number % 3;
}

TEST(a_state_set_and_an_index_know_what_is_new) {
  for (size_t words = 1; words <= 3; words++) {
    StateSet set = {.budget = arena->budget, .words = words};
    StateIndex index = {.budget = arena->budget, .words = words};
    bool *seen = NEW_ARRAY(arena, bool, STATES);
    uint64_t seed = words, state[3];
    for (int i = 0; i < 2 * STATES; i++) {
      uint64_t number = i % 100 ? unit_random(&seed, STATES) : 0;
      size_t known = index.count;
      make_state(state, words, number);
      assert_int_equal(state_set_find(&set, state, 1) == 0, seen[number]);
      assert_int_equal(state_index_find(&index, state) != NO_STATE, seen[number]);
      StateId id = state_index_add(&index, state);
      assert_int_equal(id == known, !seen[number]);
      assert_memory_equal(state_index_get(&index, id), state, words * sizeof *state);
      assert_int_equal(state_set_add(&set, state, 1), !seen[number]);
      seen[number] = true;
    }
    state_set_free(&set);
    state_index_free(&index);
  }
}

TEST(a_full_table_spends_the_budget_and_keeps_within_it) {
  Budget budget = budget_start(0, 100000);
  StateIndex index = {.budget = &budget, .words = 1};
  for (uint64_t state = 0; state_index_add(&index, &state) != NO_STATE; state++)
    assert_true(budget.used_bytes <= budget.max_bytes);
  assert_true(budget.stop == STOP_MEMORY);
  state_index_free(&index);
  assert_int_equal(budget.used_bytes, 0);
}

TEST(a_log_gives_back_states_of_any_width) {
  enum { COUNT = 300000 };
  for (size_t bits = 1; bits <= 64; bits += 21) {
    StateLog log = state_log_new(arena->budget, 1, bits);
    uint64_t *written = NEW_ARRAY(arena, uint64_t, COUNT),
             *read = NEW_ARRAY(arena, uint64_t, COUNT);
    for (size_t i = 0; i < COUNT; i++)
      written[i] = i * 0x9e3779b97f4a7c15 >> (64 - bits);
    assert_true(state_log_append(&log, written, 7) &&
                state_log_append(&log, written + 7, COUNT - 7));
    state_log_drop_before(&log, COUNT / 2);
    state_log_read(&log, COUNT / 2, COUNT / 2, read);
    assert_memory_equal(read, written + COUNT / 2, COUNT / 2 * sizeof *read);
    state_log_free(&log);
  }
}

TEST(a_queue_gives_its_keys_in_order) {
  Queue queue = {.budget = arena->budget, .key_words = 2};
  int64_t(*keys)[2] = arena_alloc(arena, STATES * sizeof *keys), last[2] = {0};
  uint64_t seed = 1;
  StateId pushed = 0;
  for (StateId taken = 0; taken < STATES; taken++) {
    for (int i = 0; i < 2 && pushed < STATES; i++, pushed++) {
      keys[pushed][0] = last[0] + (int64_t)unit_random(&seed, 3);
      keys[pushed][1] = last[1] + (int64_t)unit_random(&seed, 5);
      assert_true(queue_push(&queue, keys[pushed], pushed));
    }
    const int64_t *key;
    StateId id = queue_pop(&queue, &key);
    assert_memory_equal(key, keys[id], sizeof last);
    assert_true(key[0] > last[0] || (key[0] == last[0] && key[1] >= last[1]));
    memcpy(last, key, sizeof last);
  }
  assert_int_equal(queue_pop(&queue, &(const int64_t *){NULL}), NO_STATE);
  queue_free(&queue);
}

TEST(tallies_widen_instead_of_wrapping) {
  Tallies tallies = {.budget = arena->budget};
  mpz_t view, fibonacci;
  assert_true(tallies_add_one(&tallies, 1));
  for (size_t i = 2; i <= 300; i++)
    for (size_t back = 1; back <= 2; back++)
      assert_true(tallies_add(&tallies, i, tallies_view(&tallies, i - back, view)));
  mpz_init(fibonacci);
  for (size_t i = 0; i <= 300; i++) {
    mpz_fib_ui(fibonacci, i);
    assert_int_equal(mpz_cmp(tallies_view(&tallies, i, view), fibonacci), 0);
  }
  mpz_clear(fibonacci);
  tallies_free(&tallies);
}
