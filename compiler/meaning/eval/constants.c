#include "compiler/meaning/eval/constants.h"

#include <string.h>

#include "compiler/front/resolve/dependence.h"

// No budget covers what is shared, so it is kept small.
enum { MOST_SHARED_PARTS = 1 << 16 };

// The first calls keep their places for good, so memory is bounded however long a search runs.
enum { KNOWN_CALLS = 512, PLACES_TRIED = 4, MOST_RESULT_PARTS = 128 };

enum { RECALLED_BITS = 6 };

struct Recalled {
  Value key, value; // the key is undefined while the place is free
};

void constants_free(SharedConstants *shared) {
  arena_free(&shared->arena);
  *shared = (SharedConstants){0};
}

bool constants_are_shared(const Eval *eval, uint64_t depends) {
  SharedConstants *shared = eval->shared;
  if (shared && !shared->question) {
    shared->question = eval->question;
    shared->arena.heap = eval->budget->heap;
  }
  return shared && shared->question == eval->question &&
         !(depends & (eval->given | DEPENDS_ON_INSTANCE));
}

// Whether value_copy() would copy all of it, and within the parts that are left.
static bool is_portable_up_to(ValueKind last, Value value, int64_t *parts_left) {
  if (!value_has_items(value))
    return value.kind <= last && --*parts_left > 0;
  bool portable = value.kind != VALUE_MAP && (*parts_left -= 1 + value.items->holes.count) > 0;
  for (int64_t i = 0; portable && value.items->form == ITEMS_STORED && i < items_count(value); i++)
    portable = is_portable_up_to(last, items_get(value, i), parts_left);
  return portable;
}

// Kinds of piece belong to one instance.
static bool is_portable(Value value, int64_t *parts_left) {
  return is_portable_up_to(VALUE_POINT, value, parts_left);
}

static bool is_same_board(const Board *a, const Board *b) {
  return a->kind == b->kind && a->solid == b->solid && !memcmp(a->size, b->size, sizeof a->size) &&
         !memcmp(a->wraps, b->wraps, sizeof a->wraps) && value_equal(a->cells, b->cells) &&
         value_equal(a->holes, b->holes) && value_equal(a->walls, b->walls) &&
         value_equal(a->lines, b->lines);
}

// NULL if it is too large to keep.
static const Board *copy_board(Arena *arena, Board board) {
  Value *parts[] = {&board.cells, &board.holes, &board.walls, &board.lines, &board.incidences};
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

static bool is_key(Value value) { return value.kind <= VALUE_PIECE && value.kind != VALUE_REAL; }

static uint64_t hash_of_key(Value key) {
  if (key.kind == VALUE_TEXT) {
    uint64_t hash = 0;
    for (const char *at = key.text; *at; at++)
      hash = 131 * hash + (unsigned char)*at;
    return hash;
  }
  return key.kind == VALUE_PIECE ? (uint64_t)key.piece->rank
                                 : (uint64_t)key.number + (uint64_t)key.z;
}

Value constants_recall(Eval *eval, const Node *node, Value (*compute)(Eval *, const Node *)) {
  const Binding *local = &eval->bindings[node->sole_local->symbol->id];
  Value key = local->value;
  if (!is_key(key) || !value_defined(key) || eval->big_ints || eval->refuses_off_board)
    return compute(eval, node);
  Recalled **all = &eval->recalled[node->recalled];
  if (!*all)
    *all = NEW_ARRAY(eval->lasting, Recalled, 1 << RECALLED_BITS);
  Recalled *place = *all + (hash_of_key(key) * 0x9e3779b97f4a7c15 >> (64 - RECALLED_BITS));
  if (place->key.kind == key.kind && value_defined(place->value) && value_equal(place->key, key)) {
    eval->reads += local->varies;
    eval->arguments_read |= local->arguments;
    return place->value;
  }
  Value value = compute(eval, node);
  if (value_defined(place->key) || !value_defined(value))
    return value;
  place->key = value_copy(eval->lasting, key);
  if (is_portable_up_to(VALUE_PIECE, value, &(int64_t){MOST_RESULT_PARTS}))
    value = place->value = value_copy(eval->lasting, value);
  return value;
}

static bool is_call_of(const KnownCall *call, const Symbol *def, const Value *arguments) {
  bool same = call->def == def;
  for (int i = 0; same && i < node_count(def->stmt->params); i++)
    same = call->arguments[i].kind == arguments[i].kind &&
           value_equal(call->arguments[i], arguments[i]);
  return same;
}

KnownCall *constants_find_call(Eval *eval, const Symbol *def, const Value *arguments) {
  if (!def->is_pure || !def->has_loop || eval->big_ints)
    return NULL;
  uint64_t hash = (uint64_t)def->id;
  for (int i = 0; i < node_count(def->stmt->params); i++) {
    if (!is_key(arguments[i]))
      return NULL;
    hash = (hash + hash_of_key(arguments[i])) * 0x9e3779b97f4a7c15;
    hash ^= hash >> 32;
  }
  if (!eval->calls)
    eval->calls = NEW_ARRAY(eval->lasting, KnownCall, KNOWN_CALLS);
  for (uint64_t i = 0; i < PLACES_TRIED; i++) {
    KnownCall *call = &eval->calls[(hash + i) % KNOWN_CALLS];
    if (!call->def || is_call_of(call, def, arguments))
      return call;
  }
  return NULL;
}

// The place may have gone meanwhile to a call that this one made.
void constants_keep_call(Eval *eval, KnownCall *place, const Symbol *def, const Value *arguments,
                         Value result) {
  if (place->def || !value_defined(result) || !is_portable(result, &(int64_t){MOST_RESULT_PARTS}))
    return;
  Value *copies = NEW_ARRAY(eval->lasting, Value, node_count(def->stmt->params));
  for (int i = 0; i < node_count(def->stmt->params); i++)
    copies[i] = value_copy(eval->lasting, arguments[i]);
  *place = (KnownCall){def, copies, value_copy(eval->lasting, result)};
}
