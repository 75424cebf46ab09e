#include "compiler/middle/analyse/analyse.h"
#include "compiler/middle/model/codec.h"
#include "compiler/middle/term/rewrite.h"

// A slot with more values than this is only known to change or not.
enum { MOST_TRACKED = 4096 };

typedef struct {
  bool *seen; // by value; NULL for a large slot
  int64_t count, first;
} Possible;

typedef struct {
  Model *model;
  Possible *slots;
  bool grew;
} Pruner;

static bool may_hold(const Possible *slot, int64_t value) {
  return slot->seen ? slot->seen[value] : slot->count > 1 || slot->first == value;
}

static void admit(Pruner *pruner, int index, int64_t value) {
  Possible *slot = &pruner->slots[index];
  if (value < 0 || value >= pruner->model->slots.items[index].size ||
      (slot->count && may_hold(slot, value)))
    return;
  slot->first = slot->count++ ? slot->first : value;
  if (slot->seen)
    slot->seen[value] = true;
  pruner->grew = true;
}

static void admit_range(Pruner *pruner, int index, int64_t low, int64_t high,
                        const Possible *source) {
  int64_t size = pruner->model->slots.items[index].size;
  const Possible *slot = &pruner->slots[index];
  for (int64_t value = low < 0 ? 0 : low;
       value <= high && value < size && slot->count < (slot->seen ? size : 2); value++)
    if (!source || !source->seen || source->seen[value])
      admit(pruner, index, value);
}

static bool may_be_true(const Pruner *pruner, Term *conjunct) {
  Term *subject;
  int64_t value;
  term_as_fact(conjunct, &subject, &value);
  if (subject->op == TERM_SLOT)
    return may_hold(&pruner->slots[subject->value], value);
  if (value != 0 || subject->op != TERM_EQUAL)
    return true;
  term_as_fact(subject, &subject, &value);
  return subject->op != TERM_SLOT || pruner->slots[subject->value].count > 1 ||
         pruner->slots[subject->value].first != value;
}

static bool may_fire(const Pruner *pruner, const Action *action) {
  Term *guard = action->guard;
  for (int i = 0; guard->op == TERM_AND && i < guard->count; i++)
    if (!may_be_true(pruner, guard->operands[i]))
      return false;
  return may_be_true(pruner, guard);
}

static void fire_all(Pruner *pruner, Actions actions) {
  for (int i = 0; i < actions.count; i++)
    for (int j = 0;
         j < actions.items[i].updates.count && (j > 0 || may_fire(pruner, &actions.items[i]));
         j++) {
      Update update = actions.items[i].updates.items[j];
      admit_range(pruner, update.slot, update.value->low, update.value->high,
                  update.value->op == TERM_SLOT ? &pruner->slots[update.value->value] : NULL);
    }
}

static void admit_start(Pruner *pruner) {
  Model *model = pruner->model;
  const Puzzle *puzzle = model->puzzle;
  bool is_known = !puzzle->start_varies && !model->why_boxed;
  for (int i = 0; i < puzzle->unknowns.count; i++)
    is_known &= items_count(puzzle->unknowns.items[i].domain) > 0;
  int64_t *start = NEW_ARRAY(model->arena, int64_t, model->slots.count);
  if (is_known)
    codec_slot_values(model, &puzzle->sample, start);
  for (int i = 0; i < model->slots.count; i++) {
    const Slot *slot = &model->slots.items[i];
    pruner->slots[i].seen =
        slot->size <= MOST_TRACKED ? NEW_ARRAY(model->arena, bool, slot->size + 1) : NULL;
    bool is_free = !is_known || slot->reads == READS_FIND;
    admit_range(pruner, i, is_free ? 0 : start[i], is_free ? slot->size - 1 : start[i], NULL);
  }
}

static Term *fold_impossible(Rewrite *rewrite, Term *term) {
  const Pruner *pruner = rewrite->context;
  if (term->op == TERM_SLOT && pruner->slots[term->value].count == 1)
    return term_const(rewrite->terms, pruner->slots[term->value].first);
  return term->op == TERM_EQUAL && !may_be_true(pruner, term) ? rewrite->terms->zero : NULL;
}

static void rewrite_actions(const Pruner *pruner, Rewrite *rewrite, Actions *actions) {
  int kept = 0;
  for (int i = 0; i < actions->count; i++) {
    Action action = actions->items[i];
    action.guard =
        may_fire(pruner, &action) ? rewrite_term(rewrite, action.guard) : rewrite->terms->zero;
    if (term_is_false(action.guard))
      continue;
    int updates = action.updates.count;
    action.updates.count = 0;
    for (int j = 0; j < updates; j++)
      if (pruner->slots[action.updates.items[j].slot].count > 1)
        action.updates.items[action.updates.count++] = (Update){
            action.updates.items[j].slot, rewrite_term(rewrite, action.updates.items[j].value)};
    for (Measure measure = 0; measure < MEASURES; measure++)
      action.gains[measure] = rewrite_term(rewrite, action.gains[measure]);
    actions->items[kept++] = action;
  }
  actions->count = kept;
}

void analyse_prune(Model *model) {
  Pruner pruner = {.model = model, .slots = NEW_ARRAY(model->arena, Possible, model->slots.count)};
  admit_start(&pruner);
  while (pruner.grew) {
    if (budget_spent(model->puzzle->budget))
      return;
    pruner.grew = false;
    fire_all(&pruner, model->moves);
    fire_all(&pruner, model->reactions);
  }
  Rewrite rewrite = rewrite_begin(model->terms);
  rewrite.hook = fold_impossible;
  rewrite.context = &pruner;
  rewrite_actions(&pruner, &rewrite, &model->moves);
  rewrite_actions(&pruner, &rewrite, &model->reactions);
  model->always = rewrite_term(&rewrite, model->always);
  model->goal = rewrite_term(&rewrite, model->goal);
  model->accept = rewrite_term(&rewrite, model->accept);
  for (int i = 0; i < model->slots.count; i++)
    model->slots.items[i].term = rewrite_term(&rewrite, model->slots.items[i].term);
}

static bool can_fire(Actions actions, const Stmt *rule) {
  for (int i = 0; i < actions.count; i++)
    if (actions.items[i].rule == rule)
      return true;
  return false;
}

void analyse_warn_of_idle_rules(const Model *model) {
  const Puzzle *puzzle = model->puzzle;
  Stmts all = puzzle->question->all;
  for (int i = 0; i < all.count && !model->why_boxed; i++) {
    const Stmt *rule = all.items[i];
    if ((rule->kind == STMT_MOVE || rule->kind == STMT_AUTO) && !rule->span.source->is_prelude &&
        !can_fire(rule->kind == STMT_MOVE ? model->moves : model->reactions, rule))
      diag_warning(puzzle->diags, rule->span, "the rule '%s' can never fire",
                   stmt_name(rule)->text);
  }
  for (int i = 0; i < puzzle->kinds.count; i++)
    if (puzzle->kinds.items[i]->movement)
      return;
  Stmts rules = puzzle->question->of[STMT_MOVE];
  if (!rules.count || rules.items[0]->span.source->is_prelude)
    diag_warning(puzzle->diags, (Span){0},
                 "nothing can move: there is no 'move' rule, and no piece has 'moves'");
}
