// The stager: evaluates what is known, and leaves terms for what is not.
//
// Its values have a fixed shape, with terms at the leaves. NULL stands for an
// expression that is undefined wherever it is reached, or for one that has no
// shape, in which case `stuck` says why and the looped form takes over.
#ifndef PZ_STAGED_H
#define PZ_STAGED_H

#include "compiler/middle/model/route_view.h"
#include "compiler/middle/term/structure.h"

typedef enum {
  STAGED_CONST,  // `value`
  STAGED_CHOICE, // item `terms[0]` of the list `value`: a pure op on it is a table
  STAGED_BOOL,   // `terms[0]`
  STAGED_INT,    // `terms[0]`
  STAGED_POINT,  // `terms`
  STAGED_LIST,   // the entries whose guards hold; `value` has the keys if it is a map
  STAGED_SET,    // likewise
} StagedKind;

typedef struct Staged Staged;

typedef struct {
  Term *guard;
  const Staged *item;
} Entry;

typedef LIST(Entry) Entries;

// A set of disjoint sets, as the part that each item is in.
typedef struct {
  Entries members; // ascending constants
  const Staged **parts;
  const Term *network; // whose components they are; else NULL
} StagedPartition;

struct Staged {
  StagedKind kind;
  bool distinct;  // no two entries that hold are equal
  bool ascending; // and they are in order
  bool known;     // it has been seen that every item is a constant
  bool prefix;    // an entry holds only if all before it do
  Value value;
  Term *terms[3];
  Entries entries;
  const TermList *runs_of;          // the truth values, if this list is the lengths of their runs
  const StagedPartition *partition; // that this set is or, with a `seed`, is a part of
  const Staged *seed;               // an item of it
};

typedef struct {
  const Staged *value;
  Term *defined; // of a `let` at the top level; NULL until it is staged
} StagedBinding;

typedef struct {
  const Staged *at, *reach, *attacked;
  Term *occupied;
} CellCache;

typedef struct Folded Folded;

enum { SMALL_INT = 256, FEW_STAGED = 4 /* operands, which can lie on the stack */ };

typedef struct Stager {
  Model *model;
  Puzzle *puzzle;
  Eval *eval;
  Terms *terms;
  Arena *arena;
  StagedBinding *bindings; // by symbol id
  TermList path;           // the conditions under which the expression in hand is reached
  TermList needs;          // what must hold for everything staged so far to be defined
  const char *stuck;
  bool keeps_structure;   // may make the terms of term/structure.h, which no kernel can hold
  bool leaves_conditions; // to the looped form, unless they bound the length of a play
  bool omits_implied;     // says no more than a rule does, even where more follows by counting
  bool strays;            // a move takes a piece where the layout has no spot for it
  bool splits_cases;
  struct LastNetwork *last_network;
  const Staged **piece_sets; // by kind, with one more for all kinds: its cells, and its anchors
  bool *gives_collection;    // by a node's `recalled`
  const Kind *lone_kind;     // the first whose `.cell` the rule in hand has read
  const Spot *known_spot;    // where that piece lies in the case in hand; NULL outside cases
  int most_open_effects;     // in one action of the rule in hand
  int64_t steps, steps_allowed, size_at_start, size_allowed;
  int64_t work_allowed;    // in steps and work of the terms together; 0 for any
  int64_t work_for_a_rule; // which that gains, bit by bit, as a rule is unrolled
  int64_t work_at_poll;    // of the terms: one step can make a very long one
  int depth;
  Term *measures[MEASURES];
  CellCache *cells;
  const Folded **folded;
  const Staged *truths[2], *small_ints[2 * SMALL_INT];
  const Staged **recent; // points, by hash
  int recent_bits;
  int64_t recent_misses;
  LIST(const Staged *) conditions; // by term id
  Term **bitboards;
  Term **exclusions; // by spot: that no other piece lies there
} Stager;

Stager *stager_new(Model *model);

// Gives the next statement a fresh allowance of work.
void stager_restart(Stager *stager);

// Both return NULL.
const Staged *stager_stuck(Stager *stager, const char *why);
const Staged *stager_undefined(Stager *stager);

static inline bool stager_is_past_work(const Stager *stager) {
  return stager->work_allowed && stager->steps + stager->terms->work > stager->work_allowed;
}

// Counts work. Returns false, and is stuck, when there has been too much.
bool stager_spend(Stager *stager, int64_t steps);

// The expression in hand is undefined unless the condition holds.
void stager_need(Stager *stager, Term *condition);

// The conjunction of the needs from `first` on, which it removes.
Term *stager_take_needs(Stager *stager, int first);

// value.c: scalars and choices.
const Staged *staged_const(Stager *stager, Value value);
const Staged *staged_bool(Stager *stager, Term *term);
const Staged *staged_int(Stager *stager, Term *term);
const Staged *staged_point(Stager *stager, Term *x, Term *y, Term *z);

// An option may be undefined.
const Staged *staged_choice(Stager *stager, Term *index, Value options);

static inline bool staged_is_const(const Staged *staged) { return staged->kind == STAGED_CONST; }

// VALUE_REAL for any number that may be real; VALUE_LIST for a map.
ValueKind staged_type(const Staged *staged);

// The term of an int or a bool, or one coordinate of a point. Gives 0 when it is stuck.
Term *staged_term(Stager *stager, const Staged *staged);
Term *staged_coordinate(Stager *stager, const Staged *point, int axis);

// As a constant or a choice; NULL, without being stuck, if it has too many values.
const Staged *staged_as_choice(Stager *stager, const Staged *staged);

// Tabulates an op over the values of its operands. Is stuck if there are too many.
const Staged *staged_lift(Stager *stager, Op op, const Staged *const *operands, int count);

// The option at `index`. NULL options are those that are never picked.
const Staged *staged_pick(Stager *stager, Term *index, const Staged *const *options, int count);
const Staged *staged_select(Stager *stager, Term *condition, const Staged *yes, const Staged *no);

// compare.c
Term *staged_equal(Stager *stager, const Staged *a, const Staged *b);
Term *staged_before(Stager *stager, const Staged *a, const Staged *b);
Term *staged_member(Stager *stager, const Staged *item, const Staged *collection);
Term *staged_compare(Stager *stager, Op op, const Staged *a, const Staged *b);

// The place of an item in a constant set, if it is `found` there.
Term *staged_find(Stager *stager, Value set, const Staged *item, Term **found);

// collection.c
const Staged *staged_collection(Stager *stager, Staged parts);

// Any collection or text as a STAGED_LIST or STAGED_SET. Never NULL: empty when it is stuck.
const Staged *staged_open(Stager *stager, const Staged *staged);

// The same, as a set with each item once, and ascending too if that is asked for.
const Staged *staged_as_set(Stager *stager, const Staged *staged, bool ascending);

// An entry for each value that each item can have, ascending by value. False if there are too many.
bool staged_spread(Stager *stager, Entries entries, Entries *constants);

// The entries in the order of a loop over them.
Entries staged_in_order(Stager *stager, const Staged *staged);
Entries staged_sorted(Stager *stager, Entries entries);

// The same list with its entries moved to the front.
Entries staged_compact(Stager *stager, const Staged *list);
const Staged *staged_nth(Stager *stager, const Staged *list, Term *index, bool from_end);
Term *staged_count(Stager *stager, Entries entries);

// folding.c: as eval_apply() and eval_call(), but a large result is computed only once.
Value stage_fold(Stager *stager, Op op, const Value *operands, int count);
Value stage_fold_call(Stager *stager, const Symbol *def, const Value *arguments, int count);

// As staged_lift(), for a choice that is compared with a constant; rules mostly do so many times.
const Staged *stage_test_of_choice(Stager *stager, Op op, const Staged *const *operands);

// A comprehension, or an op on one. Returns false for any other node, or if it reads an unknown.
bool stage_fold_loop(Stager *stager, const Node *node, Value *result);

// functions.c and operators.c: ops whose operands are not all constant.
const Staged *stage_apply(Stager *stager, Op op, const Staged *const *operands, int count);
const Staged *stage_function(Stager *stager, Op op, const Staged *const *operands, int count);

// structure.c: forms for a stager that `keeps_structure`. Each returns NULL, without being stuck,
// where the usual form must do.
const Staged *stage_distinct_by_value(Stager *stager, Entries entries);
const Staged *stage_runs(Stager *stager, const Staged *list);
// `runs(...) == [...]`, with no term for any length. False if the equality is something else.
bool stage_runs_test(Stager *stager, const Node *equality, const Staged **result);
Term *stage_runs_are(Stager *stager, const Staged *runs, const Staged *lengths);

// connections.c: `connected`, `component` or `components`. NULL if it is stuck or undefined.
const Staged *stage_connections(Stager *stager, const Node *node);

// partitions.c. The part of a member is empty unless that one's guard holds.
const Staged *staged_partition(Stager *stager, StagedPartition given);
const Staged *stage_part_of(Stager *stager, const Staged *sets, const Staged *item);
Term *stage_count_parts(Stager *stager, const StagedPartition *partition);
// That none of a list of pairs lies within one part.
Term *stage_apart(Stager *stager, const Staged *sets, const Staged *pairs);
// NULL unless both are parts of one partition.
Term *stage_same_part(Stager *stager, const Staged *a, const Staged *b);
// Each part as often as it has members, each time if that member is there.
Entries staged_parts_by_member(Stager *stager, const StagedPartition *partition);

// elimination.c: two facts about a network as plain logic. Each is NULL if it has too many
// vertices. How many components it has.
Term *network_count_parts(Stager *stager, const Term *network);
// That no link of `gaps` whose condition holds has both its ends in one.
Term *network_keeps_apart(Stager *stager, const Term *network, Links gaps);

// bits.c: `&`, `|`, `xor`, `bit`, `popcount` and `digits`, of ints.
const Staged *stage_bits(Stager *stager, Op op, const Staged *a, const Staged *b);

// rewritten.c: the ops that no source spells, and an array's item for several keys.
const Staged *stage_rewritten(Stager *stager, Op op, const Staged *const *operands, int count);
// Whether the items are different places of one `var` that is a permutation, and so distinct.
bool stage_is_rearrangement(Stager *stager, Entries entries);
// NULL, without being stuck, if `*is_done` is false, since a key has too many values.
const Staged *stage_item_by_keys(Stager *stager, const Staged *array, const Staged *tuple,
                                 bool *is_done);

// expression.c
const Staged *stage_node(Stager *stager, const Node *node);

typedef void StageVisitor(Stager *stager, void *context);

// Visits each binding of the loops, with its guards on the path.
void stage_each(Stager *stager, const Node *clauses, int first, StageVisitor *visit, void *context);

// The same where visiting a binding twice does no harm. A rule for each part of a partition is
// then one for the part of each item, which need not wait to know whether that item is its first.
void stage_each_at_least_once(Stager *stager, const Node *clauses, int first, StageVisitor *visit,
                              void *context);
// The conjunction of the path from `first` on.
Term *stage_guard_since(Stager *stager, int first);

// The ops that read the state: cells.c and coordinates.c.
const Staged *stage_read_cells(Stager *stager, Op op, const Staged *operand, int layer);
const Staged *stage_read_coordinates(Stager *stager, Op op, const Staged *operand, int layer);

// M(c) for a point that is kept as coordinates.
const Staged *stage_targets(Stager *stager, const Movement *movement, const Staged *cell);

// Whether some piece covers the cell with that number.
Term *stage_occupied(Stager *stager, int cell);

#endif
