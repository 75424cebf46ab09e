#include "compiler/stage/rulebook.h"

#include "compiler/model/layout.h"

enum { MOST_SPOTS = 1 << 20 };

// On a board that wraps, two anchors can give the same piece.
static bool is_listed(const Layout *layout, const Kind *kind, int anchor, Value cells) {
  Spots spots = layout->covering[anchor];
  for (int i = 0; i < spots.count; i++)
    if (spots.items[i]->kind == kind && value_equal(spots.items[i]->cells, cells))
      return true;
  return false;
}

static void add_spot(Model *model, const Kind *kind, Value shape, int anchor) {
  const Board *board = model->puzzle->board;
  Layout *layout = &model->layout;
  Value cells = board_place(model->arena, board, shape, items_get(board->cells, anchor));
  if (!value_defined(cells) || (board_wraps(board) && is_listed(layout, kind, anchor, cells)))
    return;
  Spot *spot = NEW(model->arena, Spot);
  *spot = (Spot){.kind = kind,
                 .anchor = items_get(board->cells, anchor),
                 .cells = cells,
                 .id = layout->spots.count,
                 .anchor_cell = anchor,
                 .cell_count = (int)items_count(cells),
                 .covered = NEW_ARRAY(model->arena, int, items_count(cells)),
                 .slot = model_add_slot(model, kind->name, 2, READS_POSITION),
                 .code = 1};
  spot->present = model_slot(model, spot->slot);
  PUSH(model->arena, layout->spots, spot);
  PUSH(model->arena, layout->of_kind[kind->id], spot);
  PUSH(model->arena, layout->anchored[anchor], spot);
  for (int i = 0; i < spot->cell_count; i++) {
    spot->covered[i] = (int)items_find(board->cells, items_get(cells, i));
    PUSH(model->arena, layout->covering[spot->covered[i]], spot);
  }
}

static int *no_slots(Model *model, int count) {
  int *slots = NEW_ARRAY(model->arena, int, count);
  for (int i = 0; i < count; i++)
    slots[i] = -1;
  return slots;
}

static void lay_out_spots(Model *model, int cells) {
  const Puzzle *puzzle = model->puzzle;
  Layout *layout = &model->layout;
  *layout = (Layout){.kind = LAYOUT_CELLS,
                     .counts = NEW_ARRAY(model->arena, int, puzzle->kinds.count),
                     .cell_count = cells,
                     .cell_slots = no_slots(model, cells),
                     .kind_slots = no_slots(model, puzzle->kinds.count),
                     .covering = NEW_ARRAY(model->arena, Spots, cells),
                     .anchored = NEW_ARRAY(model->arena, Spots, cells),
                     .of_kind = NEW_ARRAY(model->arena, Spots, puzzle->kinds.count)};
  for (int cell = 0; puzzle->kinds.count && cell < cells && !budget_spent(puzzle->budget); cell++)
    for (int k = 0; k < puzzle->kinds.count; k++)
      for (int s = 0; puzzle->kinds.items[k]->placed && s < puzzle->kinds.items[k]->shapes.count;
           s++)
        add_spot(model, puzzle->kinds.items[k], puzzle->kinds.items[k]->shapes.items[s], cell);
  layout->by_code = NEW_ARRAY(model->arena, Spots, model->slots.count + 1);
  for (int i = 0; i < layout->spots.count; i++) {
    const Spot *codes[] = {NULL, layout->spots.items[i]};
    layout->by_code[codes[1]->slot] = (Spots){arena_copy(model->arena, codes, sizeof codes), 2, 2};
  }
}

// -1 if they are too many to give each a place for every shape.
static int64_t cells_to_lay_out(const Puzzle *puzzle) {
  int64_t shapes = 0;
  for (int k = 0; k < puzzle->kinds.count; k++)
    shapes += puzzle->kinds.items[k]->placed ? puzzle->kinds.items[k]->shapes.count : 0;
  if (!puzzle->board)
    return 0;
  bool fits = board_is_finite(puzzle->board) &&
              items_count(puzzle->board->cells) <= MOST_SPOTS / (shapes + 1);
  return fits ? items_count(puzzle->board->cells) : -1;
}

// The most cells that can be left empty, of those that some piece can reach; negative if the pieces
// cannot fit.
static int64_t spare_cells(const Model *model) {
  int64_t spare = 0;
  for (int cell = 0; cell < model->layout.cell_count; cell++)
    spare += model->layout.covering[cell].count > 0;
  for (int k = 0; k < model->puzzle->kinds.count && spare >= 0; k++) {
    const Kind *kind = model->puzzle->kinds.items[k];
    int64_t fewest = value_defined(kind->counts) && items_count(kind->counts)
                         ? items_get(kind->counts, 0).number
                         : 0;
    if (fewest > 0)
      spare -= fewest > spare ? spare + 1 : fewest * items_count(kind->shapes.items[0]);
  }
  return spare;
}

// Returns the first of their slots, or 0 unless a fixed number of pieces nearly fill the board.
static int add_vacancies(Model *model) {
  int64_t spare = model->layout.spots.count ? spare_cells(model) : 0;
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
  int64_t cells = cells_to_lay_out(puzzle);
  if (cells < 0 && puzzle->question->of[STMT_PLACE].count)
    return false;
  Model *model = model_new(puzzle);
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    model->unknown_slots[i] = model_add_slot(model, unknown->symbol->name,
                                             items_count(unknown->domain), unknown->symbol->reads);
  }
  if (cells < 0)
    layout_boxed(model);
  else
    lay_out_spots(model, (int)cells);
  if (model->slots.count == 0)
    model_add_slot(model, "nothing", 1, 0);
  int vacancies = add_vacancies(model);
  model->route_view = route_view;
  if (route_view)
    route_view->add_slots(model);
  *book = (Rulebook){.model = model, .stager = stager_new(model), .vacancies = vacancies};
  book->stager->keeps_structure = true;
  return !puzzle->budget->stop_reason;
}

void rulebook_add(Rulebook *book, Term *term) {
  PUSH(book->model->arena, book->rules, (StagedRule){.term = term});
}

static void add_implied(Rulebook *book, Term *term) {
  PUSH(book->model->arena, book->rules, (StagedRule){.term = term, .is_implied = true});
}

// No two pieces overlap, and pieces that must cover all that they can reach leave nothing empty.
// Where they leave just a few cells, those are as good as more pieces, and it is an exact cover.
static void add_cell_rules(Rulebook *book) {
  Model *model = book->model;
  Terms *terms = model->terms;
  int64_t spare = spare_cells(model);
  TermList vacancies = {0};
  for (int cell = 0; cell < model->layout.cell_count; cell++) {
    Term *taken = stage_count_taken(model, model->layout.covering[cell]),
         *vacant = book->vacancies ? model_slot(model, book->vacancies + cell) : NULL;
    if (vacant || taken->high > 1)
      rulebook_add(book, vacant ? term_is(terms, term_add(terms, taken, vacant), 1)
                                : term_at_most(terms, taken, terms->one));
    if (vacant && taken->high)
      PUSH(model->arena, vacancies, vacant);
    if (spare == 0 && taken->high)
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
  const Staged *value = stage_node(book->stager, node);
  *defined = stager_take_needs(book->stager, 0);
  return book->stager->stuck ? NULL : value;
}
