// Grows the connected arrangements on the plane, a piece at a time.
#include "compiler/forms/arrangement/problem.h"
#include "compiler/front/value/print.h"
#include "tests/differential/brute.h"

enum { WORK_OF_A_CLUSTER = 4 };

typedef struct {
  Brute *brute;
  Value steps;  // that connect
  bool floats;  // a cluster stands for all its translations
  Interner met; // the clusters, by name
  LIST(Pieces) clusters;
} Grower;

static const char *name_of(const Grower *grower, Pieces pieces) {
  Arena *arena = grower->brute->eval->arena;
  Value first = pieces.items[0].anchor;
  for (int i = 1; i < pieces.count; i++)
    first = value_compare(pieces.items[i].anchor, first) < 0 ? pieces.items[i].anchor : first;
  Values facts = {0};
  for (int i = 0; i < pieces.count; i++) {
    Values fact = items_array(arena, pieces.items[i].cells);
    for (int j = 0; grower->floats && j < fact.count; j++)
      fact.items[j] = point_subtract(fact.items[j], first);
    PUSH(arena, fact, value_point(pieces.items[i].kind->id, 0, 0));
    PUSH(arena, facts, list_from(arena, fact));
  }
  return print_key(arena, set_from(arena, facts));
}

static bool has_room(Pieces pieces, Piece piece) {
  Value allowed = piece.kind->counts;
  int64_t left = items_count(allowed) ? items_get(allowed, items_count(allowed) - 1).number : 0;
  for (int i = 0; i < pieces.count; i++) {
    left -= pieces.items[i].kind == piece.kind;
    for (int64_t j = 0; j < items_count(piece.cells); j++)
      if (items_have(pieces.items[i].cells, items_get(piece.cells, j)))
        return false;
  }
  return left > 0;
}

static void add_cluster(Grower *grower, Pieces before, Piece piece) {
  Brute *brute = grower->brute;
  if (!value_defined(piece.cells) || !has_room(before, piece))
    return;
  brute->work_left -= WORK_OF_A_CLUSTER;
  Pieces pieces = {0};
  for (int i = 0; i < before.count; i++)
    PUSH(brute->arena, pieces, before.items[i]);
  PUSH(brute->arena, pieces, piece);
  if (interner_add(&grower->met, name_of(grower, pieces)) < grower->clusters.count)
    return;
  pieces.items[before.count].cells = value_copy(brute->arena, piece.cells);
  PUSH(brute->arena, grower->clusters, pieces);
}

// Adds each piece that covers the cell.
static void grow_over(Grower *grower, Pieces before, Value cell) {
  Brute *brute = grower->brute;
  EvalMark mark = eval_mark(brute->eval);
  for (int k = 0; k < brute->puzzle->kinds.count; k++) {
    const Kind *kind = brute->puzzle->kinds.items[k];
    for (int i = 0; kind->placed && i < kind->shapes.count; i++)
      for (int64_t j = 0; j < items_count(kind->shapes.items[i]); j++) {
        Value shape = kind->shapes.items[i], anchor = point_subtract(cell, items_get(shape, j));
        add_cluster(grower, before,
                    (Piece){kind, anchor,
                            board_place(brute->eval->arena, brute->puzzle->board, shape, anchor)});
      }
  }
  eval_release(brute->eval, mark);
}

static void grow(Grower *grower, Pieces pieces) {
  for (int i = 0; i < pieces.count; i++)
    for (int64_t j = 0; j < items_count(pieces.items[i].cells); j++)
      for (int64_t k = 0; k < items_count(grower->steps); k++)
        grow_over(grower, pieces,
                  point_add(items_get(pieces.items[i].cells, j), items_get(grower->steps, k)));
}

static Value connecting_steps(const Brute *brute) {
  bool by_wazir = brute_has_rule(brute, STMT_REQUIRE, "require connected(occupied)"),
       by_king = brute_has_rule(brute, STMT_REQUIRE, "require connected(occupied, king)");
  Values steps = {0};
  bool is_hex = brute->puzzle->board && brute->puzzle->board->hex;
  for (int x = -2; x <= 2; x++)
    for (int y = -2; y <= 2; y++) {
      int square = x * x + y * y + is_hex * x * y;
      if (by_wazir ? square == 1 : by_king && square > 0 && square < 4)
        PUSH(brute->arena, steps, value_point(x, y, 0));
    }
  return list_from(brute->arena, steps);
}

static bool can_grow(const Grower *grower) {
  const Puzzle *puzzle = grower->brute->puzzle;
  for (int k = 0; k < puzzle->kinds.count; k++)
    if (puzzle->kinds.items[k]->placed && !value_defined(puzzle->kinds.items[k]->counts))
      return false;
  if (!puzzle->board || puzzle->routes.count || items_count(grower->steps) == 0)
    return false;
  return !grower->floats ||
         (brute_is_open_plane(grower->brute) && puzzle->question->up_to & UP_TO_TRANSLATION &&
          question_ignores_translation(puzzle->arena, puzzle->question));
}

void brute_each_cluster(Brute *brute, PiecesVisitor *visit, void *context) {
  Grower grower = {.brute = brute,
                   .steps = connecting_steps(brute),
                   .floats = !brute_has_rule(brute, STMT_REQUIRE, "require a1 in occupied"),
                   .met.arena = brute->arena};
  if (!can_grow(&grower)) {
    brute->work_left = 0;
    return;
  }
  visit((Pieces){0}, context);
  // Floating clusters are put away from the origin, where the engines put theirs, to show up a rule
  // that is wrongly taken to ignore the place.
  grow_over(&grower, (Pieces){0}, grower.floats ? value_point(3, -2, 0) : value_point(0, 0, 0));
  for (int i = 0; i < grower.clusters.count && brute_may_work(brute); i++) {
    visit(grower.clusters.items[i], context);
    grow(&grower, grower.clusters.items[i]);
  }
}
