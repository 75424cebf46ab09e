// What is claimed of a play's model must hold of all its positions and moves.
#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/analyse/targets.h"
#include "compiler/middle/symmetry/symmetries.h"
#include "tests/unit/properties/truth.h"

// Returns whether the analysis had anything to claim.
static int64_t slot_of(const Truth *truth, StateId id, int slot) {
  return model_get(truth->model, state_index_get(&truth->states, id), slot);
}

static bool is_made_by(const Truth *truth, const Outline *outline, const Operator *op,
                       Transition arc, int64_t *after) {
  for (int slot = 0; slot < truth->model->slots.count; slot++)
    after[slot] = slot_of(truth, arc.from, slot);
  for (const Clause *clause = op->clauses.items; clause < op->clauses.items + op->clauses.count;
       clause++) {
    int64_t before = slot_of(truth, arc.from, clause->slot);
    if (!domain_has(&clause->allowed, before))
      return false;
    after[clause->to] = clause->next ? clause->next[before] : before;
  }
  for (int slot = 0; slot < truth->model->slots.count; slot++)
    if (outline->roles[slot] != ROLE_NONE && after[slot] != slot_of(truth, arc.to, slot))
      return false;
  return op->cost <= arc.weight;
}

// With `auto` moves, one move of the play is several of the outline.
static bool check_moves(Truth *truth) {
  const Outline *outline =
      outline_derive(truth->model, &truth->space.starts, truth->model->aims.items);
  int64_t *after = NEW_ARRAY(truth->arena, int64_t, truth->model->slots.count);
  for (int i = 0; !truth->model->reactions.count && i < truth->arcs.count; i++) {
    int j = 0;
    while (j < outline->operators.count &&
           !is_made_by(truth, outline, &outline->operators.items[j], truth->arcs.items[i], after))
      j++;
    assert_true(j < outline->operators.count);
  }
  return !truth->model->reactions.count && truth->arcs.count;
}

TEST(an_outline_allows_every_move_at_no_more_than_its_weight) {
  assert_true(truth_count_claims(arena, "play", 500, check_moves) > 200);
}

static bool is_in_target(const Truth *truth, const Outline *outline, Target target, StateId id) {
  for (int slot = 0; target && slot < truth->model->slots.count; slot++)
    if (outline->roles[slot] != ROLE_NONE && !domain_has(&target[slot], slot_of(truth, id, slot)))
      return false;
  return target;
}

static bool check_targets(Truth *truth) {
  const Outline *outline = outline_derive(truth->model, &truth->space.starts, NULL);
  Targets targets = targets_of_goal(outline).targets;
  for (int i = 0; i < targets.count; i++) {
    Target target = target_tighten(outline, targets.items[i]);
    bool is_refuted = target && invariants_refute(outline, truth->space.starts.data.data, target);
    targets.items[i] = is_refuted ? NULL : target;
  }
  int goals = 0;
  for (StateId id = 0; id < truth->states.count; id++) {
    if (space_judge(&truth->space, state_index_get(&truth->states, id)) != JUDGED_SOLVED)
      continue;
    int i = 0;
    while (i < targets.count && !is_in_target(truth, outline, targets.items[i], id))
      i++;
    assert_true(i < targets.count);
    goals++;
  }
  return goals;
}

TEST(every_goal_is_in_a_target_that_no_invariant_refutes) {
  assert_true(truth_count_claims(arena, "play", 500, check_targets) > 150);
}

// An image that the start does not lead to says nothing.
static bool check_symmetries(Truth *truth) {
  Model *model = truth->model;
  Permutations maps = symmetries_of_rules(model, symmetries_of_board(model, true), true);
  uint64_t *image = NEW_ARRAY(truth->arena, uint64_t, model->words);
  StateId count = (StateId)truth->states.count;
  for (int i = 0; i < maps.count; i++)
    for (StateId id = 0; id < count; id++) {
      for (int slot = 0; slot < model->slots.count; slot++)
        if (model->slots.items[slot].bits)
          model_set(model, image, maps.items[i][slot],
                    symmetry_value(model, maps.items[i], slot, slot_of(truth, id, slot)));
      StateId other = state_index_add(&truth->states, image);
      if (other < count)
        assert_int_equal(truth->distances.items[other], truth->distances.items[id]);
    }
  return maps.count > 1;
}

TEST(positions_that_a_symmetry_makes_alike_are_as_far_from_the_goal) {
  assert_true(truth_count_claims(arena, "play", 500, check_symmetries) > 20);
}

// Takes away the positions that nothing leads to, until none is left (Kahn).
static bool check_no_return(Truth *truth) {
  int *entries = NEW_ARRAY(truth->arena, int, truth->states.count);
  bool *is_gone = NEW_ARRAY(truth->arena, bool, truth->arcs.count);
  int left = truth->model->is_acyclic ? truth->arcs.count : 0;
  for (int i = 0; i < left; i++)
    entries[truth->arcs.items[i].to]++;
  for (int before = left; left > 0; before = left) {
    for (int i = 0; i < truth->arcs.count; i++)
      if (!is_gone[i] && entries[truth->arcs.items[i].from] == 0) {
        is_gone[i] = true;
        entries[truth->arcs.items[i].to]--;
        left--;
      }
    assert_true(left < before);
  }
  return truth->model->is_acyclic && truth->arcs.count;
}

TEST(no_position_comes_back_in_a_play_that_is_called_acyclic) {
  assert_true(truth_count_claims(arena, "play", 500, check_no_return) > 10);
}
