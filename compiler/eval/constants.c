#include "compiler/eval/constants.h"

#include <string.h>

#include "compiler/resolve/dependence.h"

// No budget covers what is shared, so it is kept small.
enum { MOST_SHARED_PARTS = 1 << 16 };

void constants_free(SharedConstants *shared) {
  arena_free(&shared->arena);
  *shared = (SharedConstants){0};
}

bool constants_are_shared(const Eval *eval, uint64_t depends) {
  SharedConstants *shared = eval->shared;
  if (shared && !shared->question)
    shared->question = eval->question;
  return shared && shared->question == eval->question &&
         !(depends & (eval->given | DEPENDS_ON_INSTANCE));
}

// Whether value_copy() would copy all of it, and within the parts that are left.
static bool is_portable(Value value, int64_t *parts_left) {
  if (!value_has_items(value))
    return value.kind <= VALUE_POINT && --*parts_left > 0;
  bool portable = value.kind != VALUE_MAP && (*parts_left -= 1 + value.items->holes.count) > 0;
  for (int64_t i = 0; portable && value.items->form == ITEMS_STORED && i < items_count(value); i++)
    portable = is_portable(items_get(value, i), parts_left);
  return portable;
}

static bool is_same_board(const Board *a, const Board *b) {
  return a->kind == b->kind && a->solid == b->solid && !memcmp(a->size, b->size, sizeof a->size) &&
         !memcmp(a->wraps, b->wraps, sizeof a->wraps) && value_equal(a->cells, b->cells) &&
         value_equal(a->holes, b->holes) && value_equal(a->walls, b->walls) &&
         value_equal(a->lines, b->lines);
}

// NULL if it is too large to keep.
static const Board *copy_board(Arena *arena, Board board) {
  Value *parts[] = {&board.cells, &board.holes, &board.walls, &board.lines};
  for (int i = 0; i < COUNT_OF(parts); i++)
    if (!is_portable(*parts[i], &(int64_t){MOST_SHARED_PARTS}))
      return NULL;
  for (int i = 0; i < COUNT_OF(parts); i++)
    *parts[i] = value_copy(arena, *parts[i]);
  return arena_copy(arena, &board, sizeof board);
}

void constants_meet_board(Eval *eval, const Board *board) {
  SharedConstants *shared = eval->shared;
  if (!constants_are_shared(eval, 0))
    return;
  if (board && !shared->board)
    shared->board = copy_board(&shared->arena, *board);
  if (!board || (shared->board && is_same_board(shared->board, board)))
    eval->given &= ~DEPENDS_ON_BOARD;
}

static Value *shared_place(Eval *eval, const Node *node) {
  SharedConstants *shared = eval->shared;
  if (!constants_are_shared(eval, node->depends))
    return NULL;
  if (!shared->values)
    shared->values = NEW_ARRAY(&shared->arena, Value, eval->question->constant_count + 1);
  return &shared->values[node->constant];
}

// One that has no value is computed anew each time, in scratch memory, for the sake of its fault.
Value constants_find(Eval *eval, const Node *node, Value (*compute)(Eval *, const Node *)) {
  Constant *constant = &eval->constants[node->constant];
  if (constant->has_failed || eval->big_ints)
    return compute(eval, node);
  Value *shared = shared_place(eval, node);
  if (shared && value_defined(*shared))
    return constant->value = *shared;
  Arena *arena = eval->arena;
  eval->arena = eval->lasting;
  constant->value = compute(eval, node);
  eval->arena = arena;
  constant->has_failed = !value_defined(constant->value);
  if (shared && is_portable(constant->value, &(int64_t){MOST_SHARED_PARTS}))
    *shared = value_copy(&eval->shared->arena, constant->value);
  return constant->value;
}
