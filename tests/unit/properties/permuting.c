// Interchangeable parts, tokens under a group, and the plays of permutation puzzles, each against
// an exhaustive search.
#include <string.h>

#include "compiler/middle/analyse/targets.h"
#include "compiler/middle/symmetry/interchanges.h"
#include "engines/group/sequences.h"
#include "engines/group/words.h"
#include "tests/unit/properties/truth.h"

// Returns whether the analysis had anything to claim.
static void map_state(const Model *model, Permutation map, const uint64_t *state, uint64_t *image) {
  for (int slot = 0; slot < model->slots.count; slot++)
    model_set(model, image, map[slot],
              symmetry_value(model, map, slot, model_get(model, state, slot)));
}

// The orbit is listed by the generators. All of it must have one form, which is among it.
static void check_orbit(Truth *truth, const Interchange *parts, const Sorter *sorter, StateId id) {
  size_t words = truth->space.words;
  uint64_t image[8] = {0}, form[8], spare[8];
  StateIndex orbit = {.budget = truth->space.budget, .words = words};
  state_index_add(&orbit, state_index_get(&truth->states, id));
  state_copy(form, state_index_get(&orbit, 0), words);
  sorter_sort(sorter, form, spare, words);
  for (size_t i = 0; i < orbit.count; i++)
    for (int g = 0; g < parts->generators.count; g++) {
      map_state(truth->model, parts->generators.items[g], state_index_get(&orbit, i), image);
      state_index_add(&orbit, image);
      StateId other = state_index_find(&truth->states, image);
      assert_true(other == NO_STATE || truth->distances.items[other] == truth->distances.items[id]);
      sorter_sort(sorter, image, spare, words);
      assert_true(state_equal(image, form, words));
    }
  assert_int_not_equal(state_index_find(&orbit, form), NO_STATE);
  assert_int_equal(sorter_orbit(sorter, form), orbit.count);
  state_index_free(&orbit);
}

static bool check_parts(Truth *truth) {
  Interchanges all = interchanges_find(truth->model, truth->space.starts.data.data, false);
  for (int i = 0; i < all.count; i++) {
    Sorter sorter = interchange_sorter(truth->model, &all.items[i]);
    for (StateId id = 0; id < truth->states.count; id += 1 + id / 4)
      check_orbit(truth, &all.items[i], &sorter, id);
  }
  return interchanges_order(all) >= 6;
}

TEST(sorted_parts_give_one_form_to_positions_that_are_as_far_from_the_goal) {
  assert_true(truth_count_claims(arena, "play/parts", 150, check_parts) > 50);
}

static bool check_remainders(Truth *truth) {
  const Outline *outline = outline_derive(truth->model, &truth->space.starts, NULL);
  Goals goals = targets_of_goal(outline);
  Target target = goals.targets.count == 1 ? target_tighten(outline, goals.targets.items[0]) : NULL;
  const char *reason =
      target ? invariants_refute(outline, truth->space.starts.data.data, target) : NULL;
  assert_true(!reason || truth->distances.items[0] == UNSOLVED);
  return reason && strstr(reason, "modulo");
}

TEST(a_goal_that_an_odd_prime_refutes_is_never_reached) {
  assert_true(truth_count_claims(arena, "play/remainders", 150, check_remainders) > 10);
}

enum { DEGREE = 8 };

// A word with the kind on each point, plus 1, in a byte.
static uint64_t layout_of(Tokens tokens, const int *points) {
  uint64_t word = 0;
  for (int i = 0; i < tokens.count; i++)
    word |= (uint64_t)(tokens.kinds[i] + 1) << 8 * points[i];
  return word;
}

static int *shuffled(Arena *arena, uint64_t *seed, int swaps) {
  int *order = permutation_identity(arena, DEGREE);
  for (int i = 0; i < swaps; i++) {
    int a = (int)unit_random(seed, DEGREE), b = (int)unit_random(seed, DEGREE), held = order[a];
    order[a] = order[b];
    order[b] = held;
  }
  return order;
}

static StateIndex list_layouts(Arena *arena, Permutations generators, Tokens tokens) {
  StateIndex all = {.budget = arena->budget, .words = 1};
  state_index_add(&all, (uint64_t[]){layout_of(tokens, tokens.points)});
  for (size_t i = 0; i < all.count; i++)
    for (int g = 0; g < generators.count; g++) {
      uint64_t image = 0;
      for (int point = 0; point < DEGREE; point++)
        image |= (*state_index_get(&all, i) >> 8 * point & 255) << 8 * generators.items[g][point];
      state_index_add(&all, &image);
    }
  return all;
}

static void check_word(Arena *arena, Permutations generators, Tokens tokens, const int *ends) {
  MoveNumbers play = {0};
  assert_true(words_find(arena, &(Tracks){.degree = DEGREE, .moves = generators}, tokens.points,
                         ends, tokens.count, &play, &(uint64_t){0}));
  for (int i = 0; i < tokens.count; i++) {
    int point = tokens.points[i];
    for (int m = 0; m < play.count; m++)
      point = generators.items[play.items[m]][point];
    assert_int_equal(point, ends[i]);
  }
}

TEST(a_chain_counts_and_reaches_just_the_layouts_of_like_tokens_that_a_search_does) {
  int reached = 0, refuted = 0;
  for (uint64_t round = 1, seed = 1; round <= 300; round++) {
    Permutations generators = {0};
    for (uint64_t i = unit_random(&seed, 3); i < 3; i++)
      PUSH(arena, generators, shuffled(arena, &seed, 2 + (int)unit_random(&seed, 3)));
    int kinds[DEGREE];
    for (int i = 0; i < DEGREE; i++)
      kinds[i] = (int)unit_random(&seed, 1 + round % 5);
    Tokens tokens = {3 + (int)unit_random(&seed, DEGREE - 2), kinds, shuffled(arena, &seed, 9)};
    StateIndex all = list_layouts(arena, generators, tokens);
    TokenChain *chain = token_chain_new(arena, DEGREE, generators, tokens, INT64_MAX);
    mpz_t count;
    mpz_init(count);
    assert_true(token_chain_count(chain, count));
    assert_int_equal(mpz_get_ui(count), all.count);
    mpz_clear(count);
    for (int i = 0; i < 8; i++) {
      int *goal = shuffled(arena, &seed, 9);
      uint64_t layout = layout_of(tokens, goal);
      bool is_there = state_index_find(&all, &layout) != NO_STATE;
      assert_int_equal(token_chain_reach(chain, goal), is_there ? REACHABLE : UNREACHABLE);
      assert_int_equal(layout_of(tokens, goal), layout);
      refuted += !is_there;
      if (is_there && reached++ % 16 == 0)
        check_word(arena, generators, tokens, goal);
    }
    state_index_free(&all);
  }
  assert_true(reached > 300 && refuted > 300);
}

static bool go_on(void *context, uint64_t work) {
  (void)context, (void)work;
  return true;
}

static void check_rounds(Truth *truth, const Tracks *tracks, const TrackGoals *goals) {
  Model *model = truth->model;
  int *weights = NEW_ARRAY(truth->arena, int, model->moves.count), weight = 0;
  for (int m = 0; m < model->moves.count; m++)
    weights[m] = (int)model_weight(model, model->aims.items, &model->moves.items[m])->value;
  Sequences search = {.arena.budget = truth->space.budget, .goals = goals, .spend = go_on};
  sequences_open(&search, tracks, weights);
  MoveNumbers play = {0};
  while (weight <= truth->distances.items[0] && !sequences_round(&search, weight, &play))
    weight++;
  assert_int_equal(weight, truth->distances.items[0]);
  sequences_free(&search);
}

static bool check_tracks(Truth *truth) {
  const Tracks *tracks = tracks_find(truth->model, truth->space.starts.data.data);
  TrackGoals goals;
  if (!tracks || !track_goals_find(tracks, &goals))
    return false;
  TokenChain *chain =
      token_chain_new(truth->arena, tracks->degree, tracks->moves, goals.start, INT64_MAX);
  bool is_reached = false;
  for (int i = 0; i < goals.count; i++)
    is_reached |= token_chain_reach(chain, goals.points + i * goals.start.count) == REACHABLE;
  assert_int_equal(is_reached, truth->distances.items[0] != UNSOLVED);
  if (is_reached)
    check_rounds(truth, tracks, &goals);
  return is_reached && truth->distances.items[0] > 0;
}

TEST(tracks_tell_whether_there_is_a_play_and_sequences_find_the_lightest) {
  assert_true(truth_count_claims(arena, "play/twisting", 150, check_tracks) > 30);
}
