// What lowering takes for granted of the stager, the analyses and model_pack().
#include <assert.h>

#include "compiler/middle/model/model.h"

static void verify_slots(const Model *model) {
  int64_t end = 0;
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    if (slot->bits == 0)
      continue;
    assert(64 * (int64_t)slot->word + slot->shift >= end && slot->shift + slot->bits <= 64);
    assert(slot->word < model->words && (uint64_t)(slot->size - 1) >> (slot->bits - 1) <= 1);
    end = 64 * (int64_t)slot->word + slot->shift + slot->bits;
  }
}

static void verify_condition(const Model *model, const Term *term) {
  assert(term->low >= 0 && term->high <= 1 && term->last_slot < model->slots.count);
}

static void verify_actions(const Model *model, Actions actions) {
  for (int i = 0; i < actions.count; i++) {
    const Action *action = &actions.items[i];
    verify_condition(model, action->guard);
    for (int j = 0; j < action->updates.count; j++) {
      Update update = action->updates.items[j];
      assert(update.slot >= 0 && update.slot < model->slots.count &&
             update.value->last_slot < model->slots.count);
    }
  }
}

void model_verify(const Model *model) {
  assert(model->words > 0);
  verify_slots(model);
  verify_actions(model, model->moves);
  verify_actions(model, model->reactions);
  verify_actions(model, model->reverses);
  for (int i = 0; i < model->rules.count; i++)
    verify_condition(model, model->rules.items[i]);
}
