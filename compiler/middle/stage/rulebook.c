#include "compiler/middle/stage/rulebook.h"

#include "base/activity.h"
#include "compiler/middle/model/layout.h"

// The most cells that can be left empty, of those that some piece can reach; negative if the pieces
// cannot fit.
// Of one layer, or of all if it is -1.
static int64_t spare_cells(const Model *model, int layer) {
  int64_t spare = 0;
  for (int cell = 0; cell < model->layout.cell_count; cell++)
    spare += model->layout.covering[cell].count > 0 &&
             (layer < 0 || cell / model->layout.board_cells == layer);
  for (int k = 0; k < model->puzzle->kinds.count && spare >= 0; k++) {
    const Kind *kind = model->puzzle->kinds.items[k];
    int64_t fewest = value_defined(kind->counts) && items_count(kind->counts)
                         ? items_get(kind->counts, 0).number
                         : 0;
    if (fewest > 0 && (layer < 0 || kind->layer == layer))
      spare -= fewest > spare ? spare + 1 : fewest * items_count(kind->shapes.items[0]);
  }
  return spare;
}

// Returns the first of their slots, or 0 unless a fixed number of pieces nearly fill the board.
static int add_vacancies(Model *model) {
  int64_t spare = model->layout.spots.count ? spare_cells(model, -1) : 0;
  bool is_wanted = spare > 0 && 4 * spare <= model->layout.cell_count;
  for (int k = 0; is_wanted && k < model->puzzle->kinds.count; k++) {
    const Kind *kind = model->puzzle->kinds.items[k];
    is_wanted = !kind->placed || (value_defined(kind->counts) && items_count(kind->counts) == 1 &&
                                  items_get(kind->counts, 0).number >= 0);
  }
  int first = model->slots.count;
  for (int cell = 0; is_wanted && cell < model->layout.cell_count; cell++)
    model_add_slot(model, "an empty cell", 2, 0);
  return is_wanted ? first : 0;
}

bool rulebook_open(Rulebook *book, Puzzle *puzzle, RouteView *route_view) {
  Model *model = model_new(puzzle);
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    model->unknown_slots[i] = model_add_slot(model, unknown->symbol->name,
                                             items_count(unknown->domain), unknown->symbol->reads);
  }
  if (!layout_each_spot(model)) {
    if (puzzle->question->of[STMT_PLACE].count)
      return false;
    layout_boxed(model);
  }
  if (model->slots.count == 0)
    model_add_slot(model, "nothing", 1, 0);
  int vacancies = add_vacancies(model);
  model->route_view = route_view;
  if (route_view)
    route_view->add_slots(model);
  *book = (Rulebook){.model = model, .stager = stager_new(model), .vacancies = vacancies};
  book->stager->keeps_structure = true;
  return !puzzle->budget->stop;
}

void rulebook_add(Rulebook *book, Term *term) {
  PUSH(book->model->arena, book->rules, (StagedRule){.term = term});
}

static void add_implied(Rulebook *book, Term *term) {
  if (!book->stager->omits_implied)
    PUSH(book->model->arena, book->rules, (StagedRule){.term = term, .is_implied = true});
}

// No two pieces overlap, and pieces that must cover all that they can reach leave nothing empty.
// Where they leave just a few cells, those are as good as more pieces, and it is an exact cover.
static void add_cell_rules(Rulebook *book) {
  Model *model = book->model;
  Terms *terms = model->terms;
  int64_t spare = spare_cells(model, -1);
  TermList vacancies = {0};
  bool is_full = false; // the layer in hand
  for (int cell = 0; cell < model->layout.cell_count; cell++) {
    if (cell % model->layout.board_cells == 0)
      is_full = spare_cells(model, cell / model->layout.board_cells) == 0;
    Term *taken = stage_count_taken(model, model->layout.covering[cell]),
         *vacant = book->vacancies ? model_slot(model, book->vacancies + cell) : NULL;
    if (vacant || taken->high > 1)
      rulebook_add(book, vacant ? term_is(terms, term_add(terms, taken, vacant), 1)
                                : term_at_most(terms, taken, terms->one));
    if (vacant && taken->high)
      PUSH(model->arena, vacancies, vacant);
    if (is_full && taken->high)
      add_implied(book, stage_occupied(book->stager, cell));
  }
  if (spare < 0 || vacancies.count)
    add_implied(book, term_is(terms, term_sum(terms, vacancies), spare));
}

void rulebook_add_declarations(Rulebook *book) {
  Model *model = book->model;
  for (int i = 0; i < model->rules.count; i++)
    rulebook_add(book, model->rules.items[i]);
  model->rules = (TermList){0};
  if (model->layout.kind != LAYOUT_CELLS || model->puzzle->kinds.count == 0)
    return;
  add_cell_rules(book);
  stage_numbers_of_pieces(model, &book->rules);
}

const Staged *rulebook_stage(Rulebook *book, const Node *node, Term **defined) {
  stager_restart(book->stager);
  Budget *budget = book->stager->puzzle->budget;
  Activity before = activity_begin(budget, UNROLLING, node->span);
  const Staged *value = stage_node(book->stager, node);
  budget->activity = before;
  *defined = stager_take_needs(book->stager, 0);
  return book->stager->stuck ? NULL : value;
}
