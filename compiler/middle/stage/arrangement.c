// Stages routes and arrangements: their slots, and the rules over them.

#include "compiler/middle/model/layout.h"
#include "compiler/middle/stage/rulebook.h"
#include "compiler/middle/stage/stage.h"

static void add_rule(Model *model, Term *rule) { PUSH(model->arena, model->rules, rule); }

// The spots of one slot exclude each other already, so each slot counts once.
Term *stage_count_taken(Model *model, Spots spots) {
  TermList each = {0};
  for (int first = 0, end; first < spots.count; first = end) {
    for (end = first; end < spots.count && spots.items[end]->slot == spots.items[first]->slot;)
      end++;
    PUSH(model->arena, each,
         layout_any_present(model, (Spots){spots.items + first, end - first, 0}));
  }
  return term_sum(model->terms, each);
}

static Term *is_allowed_count(Model *model, const Kind *kind) {
  Term *count = stage_count_taken(model, model->layout.of_kind[kind->id]);
  TermList allowed = {0};
  int64_t low = count->high + 1, high = -1;
  for (int64_t n = count->low; n <= count->high; n++)
    if (items_have(kind->counts, value_int(n))) {
      PUSH(model->arena, allowed, term_is(model->terms, count, n));
      low = n < low ? n : low;
      high = n;
    }
  return allowed.count == high - low + 1 ? term_between(model->terms, count, low, high)
                                         : term_any(model->terms, allowed);
}

void stage_numbers_of_pieces(Model *model, StagedRules *rules) {
  for (int k = 0; k < model->puzzle->kinds.count; k++) {
    const Kind *kind = model->puzzle->kinds.items[k];
    if (value_defined(kind->counts))
      PUSH(model->arena, *rules, (StagedRule){.term = is_allowed_count(model, kind), .kind = kind});
  }
}

static void add_placing_rules(Model *model) {
  for (int cell = 0; cell < model->layout.cell_count; cell++)
    add_rule(model,
             term_at_most(model->terms, stage_count_taken(model, model->layout.covering[cell]),
                          model->terms->one));
  StagedRules numbers = {0};
  stage_numbers_of_pieces(model, &numbers);
  for (int i = 0; i < numbers.count; i++)
    add_rule(model, numbers.items[i].term);
}

static bool has_empty_slot(const Model *model) {
  for (int i = 0; i < model->slots.count; i++)
    if (model->slots.items[i].size == 0)
      return true;
  return false;
}

Model *stage_arrangement(Puzzle *puzzle, StageOptions options) {
  Model *model = model_new(puzzle);
  layout_unknowns(model);
  if (!layout_cells(model, REACH_SHARED) && layout_boxed(model) &&
      puzzle->question->of[STMT_PLACE].count)
    budget_stop(
        puzzle->budget, STOP_TOO_LARGE,
        "pieces can be placed only on a finite board with at most a million places for them");
  if (model->slots.count == 0)
    model_add_slot(model, "nothing", 1, 0);
  model->route_view = options.route_view;
  if (model->route_view)
    model->route_view->add_slots(model);
  if (budget_spent(puzzle->budget))
    return NULL;
  Stager *stager = stager_new(model);
  stager->leaves_conditions = options.unrolling == UNROLL_NOT;
  if (has_empty_slot(model)) {
    add_rule(model, model->terms->zero);
  } else {
    if (model->layout.kind == LAYOUT_CELLS)
      add_placing_rules(model);
    add_rule(model, stage_conditions(stager, STMT_REQUIRE, 0));
  }
  model->rules = term_conjuncts(model->terms, term_all(model->terms, model->rules));
  return budget_spent(puzzle->budget) ? NULL : model;
}
