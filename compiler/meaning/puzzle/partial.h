// Values of which only a part is known, since they read unknowns.
//
// What reads only constants is computed by the evaluator. The rest stays a graph of ops over
// leaves, each of which is some member of a declared domain, or else anything at all. A partial is
// immutable, and lives in the evaluator's scratch memory.
#ifndef PZ_PARTIAL_H
#define PZ_PARTIAL_H

#include "compiler/meaning/puzzle/puzzle.h"

typedef enum {
  PARTIAL_KNOWN,
  PARTIAL_UNDEFINED,
  PARTIAL_LEAF,
  PARTIAL_OP,
  PARTIAL_ITEMS, // a list, set or map, item by item
} PartialForm;

typedef struct Partial Partial;
typedef LIST(Partial *) Partials;

struct Partial {
  PartialForm form;
  Op op;               // of items: OP_LIST or OP_SET
  bool varies;         // it reads an unknown
  bool was_constant;   // it is a constant that an unknown has picked out
  bool has_fixed_keys; // of items: a list or map whose keys read no unknown
  bool is_open;        // of items: there may be more, from the pool
  int count, depth;
  int size;                         // as a tree, up to a limit
  Partial **operands, **conditions; // an item is there if its condition holds; NULL if all are
  Value value;         // if known; of a leaf, the set of its choices or a route; of a map, its keys
  int64_t first, last; // of a leaf, the choices that are left; of items, `last` + 1 is their number
  int64_t low, high;   // of a number
  Value pool;          // of a collection, a set that holds its items; undefined if there is none
  uint64_t stamp;      // for a walk over the graph, with what it made of this
  Partial *image;
};

// What the partials of one puzzle share.
typedef struct {
  Puzzle *puzzle;
  Eval *eval;
  Partial *anything, *undefined, *truths[2];
  Value kinds;  // that a cell may hold
  int64_t made; // how many partials there are
  uint64_t stamp;
} Partialist;

Partialist partialist_new(Puzzle *puzzle);

static inline bool partial_is_constant(const Partial *partial) {
  return partial->form == PARTIAL_KNOWN && !partial->varies;
}

static inline bool partial_is(const Partial *partial, bool truth) {
  return partial->form == PARTIAL_KNOWN && partial->value.number == truth;
}

// A copy to be changed.
Partial *partial_copy(Partialist *maker, const Partial *partial);

// For what the evaluator has just given, which may be undefined.
Partial *partial_known(Partialist *maker, Value value);

// One of a set; anything if that is undefined.
Partial *partial_leaf(Partialist *maker, Value choices);

// The same value, where an unknown decides whether it is the one in hand.
Partial *partial_picked(Partialist *maker, Partial *partial);

// `shape` has the op, operands, conditions and flags. Constant items make a constant.
Partial *partial_items(Partialist *maker, Partial shape);

// These keep the operands.
Partial *partial_apply(Partialist *maker, Op op, Partial **operands, int count);
Partial *partial_apply2(Partialist *maker, Op op, Partial *a, Partial *b);
Partial *partial_not(Partialist *maker, Partial *truth);

// members.c. What a collection may hold. An item may be listed twice.
typedef struct {
  Partial *item, *condition;
  bool is_many; // the item is a leaf that stands for each of any number
} Member;

typedef LIST(Member) Members;

Members partial_members(Partialist *maker, Partial *collection);

// A set that holds both the pool and the item; undefined if there is no small one.
Value partial_widen_pool(Partialist *maker, Value pool, const Partial *item);

// guards.c. The conditions under which a place is reached, innermost first.
typedef struct Guard {
  Partial *condition;
  const struct Guard *outer;
} Guard;

// False only if no choice for the leaves makes them all true. True also if that is too hard to
// tell.
bool guards_may_hold(Partialist *maker, const Guard *guards);

#endif
