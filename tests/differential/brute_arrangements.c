// Tries every placing of the pieces, with every choice of routes and of values.
#include "compiler/meaning/check/entries.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "tests/differential/brute.h"

enum { CANDIDATES_CHECKED = 12 };

typedef struct {
  Brute *brute;
  World world;
  Routes *routes;   // by route
  Pieces *placings; // by the first cell that they cover
  Pieces placed;
  bool *covered;
  int *counts; // by kind
  bool fills_board, has_classes;
  int checked; // candidates, from the first answer on
} Arranger;

// The candidates that follow an answer differ from it in a place or two, and are put to the
// checker.
static void consult_checker(Arranger *arranger, const World *world, Value score) {
  Brute *brute = arranger->brute;
  if (arranger->checked == CANDIDATES_CHECKED || (!arranger->checked && !value_defined(score)))
    return;
  for (int i = 0; i < brute->puzzle->unknowns.count; i++)
    if (!encoding_may_go_on(brute->puzzle, world->values, i)) // no text spells such a candidate
      return;
  arranger->checked++;
  Text text = {.arena = brute->arena};
  entries_write(brute->puzzle, world, &text);
  Verdict verdict = check_answer(brute->puzzle, text_string(&text));
  if (!brute->puzzle->budget->stop &&
      !value_equal(verdict.valid ? verdict.score : UNDEFINED, score))
    brute->dispute = text_format(brute->arena, "'%s': %s", text_string(&text),
                                 verdict.valid ? "it is accepted" : verdict.breach.reason);
}

static void judge(Brute *brute, World *world, void *context) {
  Arranger *arranger = context;
  if (!brute_may_work(brute))
    return;
  EvalMark mark = eval_mark(brute->eval);
  World read = *world;
  const World *answer = &read;
  Value score = routes_accept(brute->puzzle, &read, NULL);
  consult_checker(arranger, world, score);
  if (brute_admits(brute, score))
    brute_count(brute, answer, arranger->has_classes ? brute_class_name(brute, &answer, 1) : NULL,
                NULL);
  eval_release(brute->eval, mark);
}

static void choose_routes(Arranger *arranger, int index) {
  Brute *brute = arranger->brute;
  if (index == brute->puzzle->routes.count) {
    brute_each_find(brute, &arranger->world, 0, judge, arranger);
    return;
  }
  for (int i = 0; i < arranger->routes[index].count && brute->work_left > 0; i++) {
    arranger->world.routes[index] = arranger->routes[index].items[i];
    choose_routes(arranger, index + 1);
  }
}

static void take_placing(Arranger *arranger) {
  Brute *brute = arranger->brute;
  for (int i = 0; i < brute->puzzle->kinds.count; i++) {
    Value allowed = brute->puzzle->kinds.items[i]->counts;
    if (value_defined(allowed) && !items_have(allowed, value_int(arranger->counts[i])))
      return;
  }
  EvalMark mark = eval_mark(brute->eval);
  Pieces pieces = {0};
  for (int i = 0; i < arranger->placed.count; i++)
    PUSH(brute->eval->arena, pieces, arranger->placed.items[i]);
  world_set_pieces(brute->eval->arena, &arranger->world, pieces);
  choose_routes(arranger, 0);
  eval_release(brute->eval, mark);
}

static bool fits(const Arranger *arranger, const Piece *piece) {
  Value allowed = piece->kind->counts, cells = arranger->brute->puzzle->board->cells;
  if (value_defined(allowed) &&
      (items_count(allowed) == 0 ||
       arranger->counts[piece->kind->id] >= items_get(allowed, items_count(allowed) - 1).number))
    return false;
  for (int64_t i = 0; i < items_count(piece->cells); i++)
    if (arranger->covered[piece->kind->layer * items_count(cells) +
                          items_find(cells, items_get(piece->cells, i))])
      return false;
  return true;
}

static void cover(Arranger *arranger, const Piece *piece, bool is_on) {
  Value cells = arranger->brute->puzzle->board->cells;
  for (int64_t i = 0; i < items_count(piece->cells); i++)
    arranger->covered[piece->kind->layer * items_count(cells) +
                      items_find(cells, items_get(piece->cells, i))] = is_on;
  arranger->counts[piece->kind->id] += is_on ? 1 : -1;
}

static void place_from(Arranger *arranger, int cell) {
  Brute *brute = arranger->brute;
  if (!arranger->placings ||
      cell == items_count(brute->puzzle->board->cells) * question_layer_count(brute->question)) {
    if (brute_may_work(brute))
      take_placing(arranger);
    return;
  }
  if (arranger->covered[cell] || !arranger->fills_board ||
      cell >= items_count(brute->puzzle->board->cells))
    place_from(arranger, cell + 1);
  Pieces placings = arranger->placings[cell];
  for (int i = 0; i < placings.count && brute->work_left > 0; i++) {
    if (!fits(arranger, &placings.items[i]))
      continue;
    PUSH(brute->arena, arranger->placed, placings.items[i]);
    cover(arranger, &placings.items[i], true);
    place_from(arranger, cell + 1);
    cover(arranger, &placings.items[i], false);
    arranger->placed.count--;
  }
}

// Where a board wraps, two placings may cover the same cells, and are then one.
static void add_placing(Arranger *arranger, Piece piece) {
  Brute *brute = arranger->brute;
  Pieces *placings =
      &arranger->placings[piece.kind->layer * items_count(brute->puzzle->board->cells) +
                          items_find(brute->puzzle->board->cells, items_get(piece.cells, 0))];
  for (int i = 0; i < placings->count; i++)
    if (placings->items[i].kind == piece.kind && value_equal(placings->items[i].cells, piece.cells))
      return;
  PUSH(brute->arena, *placings, piece);
}

static void list_placings(Arranger *arranger) {
  Brute *brute = arranger->brute;
  const Board *board = brute->puzzle->board;
  int64_t cells = items_count(board->cells);
  arranger->placings =
      NEW_ARRAY(brute->arena, Pieces, cells * question_layer_count(brute->question));
  arranger->covered = NEW_ARRAY(brute->arena, bool, cells *question_layer_count(brute->question));
  for (int k = 0; k < brute->puzzle->kinds.count; k++) {
    const Kind *kind = brute->puzzle->kinds.items[k];
    for (int64_t i = 0; kind->placed && i < cells * kind->shapes.count; i++) {
      Value anchor = items_get(board->cells, i / kind->shapes.count);
      Value covered =
          board_place(brute->arena, board, kind->shapes.items[i % kind->shapes.count], anchor);
      if (value_defined(covered))
        add_placing(arranger, (Piece){kind, anchor, covered});
    }
  }
}

static void take_cluster(Pieces pieces, void *context) {
  Arranger *arranger = context;
  arranger->placed = pieces;
  for (int k = 0; k < arranger->brute->puzzle->kinds.count; k++)
    arranger->counts[k] = 0;
  for (int i = 0; i < pieces.count; i++)
    arranger->counts[pieces.items[i].kind->id]++;
  take_placing(arranger);
}

// Returns false if some route may be longer than those that were listed.
static bool list_routes(Arranger *arranger, int depth) {
  Brute *brute = arranger->brute;
  bool is_whole = true;
  for (int i = 0; i < brute->puzzle->routes.count; i++) {
    const RouteSpec *spec = brute->puzzle->routes.items[i];
    const char *moves = text_format(brute->arena, "%s.moves", spec->name);
    int bound = brute_bound(brute, moves);
    if (bound < 0 && (spec->repeats_cells || !board_is_finite(spec->board))) {
      brute->work_left = brute_minimizes(brute, moves) && depth < 40 ? brute->work_left : 0;
      bound = depth;
      is_whole = false;
    }
    arranger->routes[i] = brute_routes(brute, spec, bound);
    arranger->has_classes |= spec->is_cycle;
  }
  return is_whole;
}

void brute_arrangement(Brute *brute) {
  const Puzzle *puzzle = brute->puzzle;
  Arranger arranger = {.brute = brute,
                       .world = {.values = NEW_ARRAY(brute->arena, Value, puzzle->unknowns.count),
                                 .routes = NEW_ARRAY(brute->arena, Route, puzzle->routes.count)},
                       .routes = NEW_ARRAY(brute->arena, Routes, puzzle->routes.count),
                       .counts = NEW_ARRAY(brute->arena, int, puzzle->kinds.count),
                       .fills_board =
                           brute_has_rule(brute, STMT_REQUIRE, "require occupied == cells"),
                       .has_classes = brute->question->answer || brute->question->up_to};
  if (puzzle->kinds.count && (!puzzle->board || !board_is_finite(puzzle->board))) {
    brute_each_cluster(brute, take_cluster, &arranger);
    return;
  }
  if (puzzle->kinds.count)
    list_placings(&arranger);
  bool is_whole = false;
  for (int depth = 0; !is_whole && !value_defined(brute->best) && brute_may_work(brute); depth++) {
    is_whole = list_routes(&arranger, depth);
    place_from(&arranger, 0);
  }
}
