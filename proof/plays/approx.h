// Abstract interpretation: what an expression can be in any of many worlds.
//
// An approximation holds the expression's value in each of those worlds where it has one. So
// "open" is never wrong, and stands for all that is not worked out. Whatever is known exactly is
// computed by the evaluator. The parts live in its scratch memory.
#ifndef PZ_PROOF_APPROX_H
#define PZ_PROOF_APPROX_H

#include "proof/plays/box.h"

typedef enum {
  APPROX_OPEN,
  APPROX_VOID, // it is undefined in all of them
  APPROX_EXACT,
  APPROX_LIST, // or an array, member by member
  APPROX_SET,  // likewise, and their items are exact
} ApproxForm;

typedef struct ApproxMember ApproxMember;
typedef LIST(ApproxMember) ApproxMembers;

typedef struct {
  ApproxForm form;
  int wanted;      // an undecided fact that would tell more; else 0
  bool is_slot;    // it is just what the slot of `wanted` holds
  int sign;        // 1 if it is just whether `wanted` holds, and -1 if whether it does not
  int64_t step;    // if above 0, it is `low` plus a multiple of this
  Value low, high; // of a number, where they are defined; both are the value if it is exact
  Value keys;      // of an array; of a set, the items that it may have
  ApproxMembers members;
} Approx;

struct ApproxMember {
  Approx item, is_in;
};

// The worlds are those of the box, or else those that agree with `world`: in its `find` values
// where they are defined, in its measures as far as `steps` says, and perhaps in its position.
typedef struct {
  Puzzle *puzzle;
  Eval *eval;
  Approx *locals; // by symbol id
  Box *box;
  const World *world;
  bool knows_position;
  int64_t steps[MEASURES]; // each is the world's plus a multiple of this, which may be 0
  int choosing;            // if `least` is defined, this unknown is at least that
  Value least;
  int64_t work_left; // once it is spent, everything is open
  int depth;
  int doubt; // an undecided fact on which it may depend whether something was defined; else 0
} Approximator;

static inline Approx approx_open(int wanted) { return (Approx){.wanted = wanted}; }
static inline Approx approx_void(void) { return (Approx){.form = APPROX_VOID}; }
static inline Approx approx_exact(Value value) {
  return (Approx){APPROX_EXACT, .low = value, .high = value};
}
static inline Approx approx_bool(bool truth) { return approx_exact(value_bool(truth)); }
static inline bool approx_is(Approx truth, bool value) {
  return truth.form == APPROX_EXACT && truth.low.number == value;
}
static inline bool approx_fails(Approx truth) {
  return truth.form == APPROX_VOID || approx_is(truth, false);
}

// approx.c: the walk over the tree.
Approximator approximator_new(Puzzle *puzzle, Arena *arena);
bool approximator_spend(Approximator *walk, int64_t work);
Approx approx_node(Approximator *walk, const Node *node);

// Whether a `require`, `goal` or `always` holds.
Approx approx_condition(Approximator *walk, const Stmt *stmt);

// Visits each round of the loops in `clauses` from `at` on, with whether it is reached, for as
// long as the visitor returns true. Returns true after the last, and else what has ended them:
// void if that is surely undefined, or open if the rest cannot be listed.
typedef Approx ApproxVisitor(Approximator *walk, Approx is_reached, void *context);
Approx approx_each(Approximator *walk, const Node *clauses, int at, Approx is_reached,
                   ApproxVisitor *visit, void *context);

// approx_ops.c: the ops that read nothing but their operands, none of which is void.
Approx approx_apply(Approximator *walk, Op op, const Approx *operands, int count);

// For what the evaluator has just given, which may be undefined.
Approx approx_computed(const Approximator *walk, Value value);

// As in the language, the second counts only where the first leaves it open.
Approx approx_and(Approx a, Approx b);
Approx approx_or(Approx a, Approx b);
Approx approx_not(Approx truth);
Approx approx_choice(Approx truth, Approx yes, Approx no);
Approx approx_equal(Approximator *walk, Approx a, Approx b);
Approx approx_has(Approximator *walk, Approx collection, Approx item);
Approx approx_list(Approximator *walk, ApproxMembers members, Value keys);
Approx approx_set(Approximator *walk, ApproxMembers members);

// Returns false unless they can be listed.
bool approx_members(Approximator *walk, Approx collection, ApproxMembers *members);

// approx_world.c: what reads the position, an unknown or a measure.
Approx approx_unknown(Approximator *walk, int unknown);
Approx approx_slot(const Approximator *walk, int slot);

// The same value, in a box that may have been narrowed since.
Approx approx_refresh(const Approximator *walk, Approx value);
Approx approx_reading(Approximator *walk, Op op, const Approx *operands, int count);
Approx approx_picture(Approximator *walk, const Picture *picture);

#endif
