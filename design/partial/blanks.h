// The places of an answer that a player fills in one at a time, which the manual calls entries.
//
// They follow from the declarations alone: a key of a `find`, a place of a set or a partition, a
// way for a piece to lie, an edge of a route.
#ifndef PZ_BLANKS_H
#define PZ_BLANKS_H

#include "compiler/meaning/puzzle/puzzle.h"

typedef enum {
  BLANK_VARIABLE, // of a play, which nobody fills in
  BLANK_VALUE,
  BLANK_MEMBER, // this and the rest are true or false
  BLANK_JOIN,   // two items are in one part
  BLANK_PIECE,
  BLANK_EDGE,
  BLANK_VISIT, // only where a rule reads a route's cells
} BlankKind;

typedef struct {
  BlankKind kind;
  int holder;
  Value item; // the key, which may be undefined; the member; the set of two items, or of the cells
  Value domain;
  Value anchor; // of a piece
} Blank;

// What has a run of blanks: an array, one set or partition, a kind of piece or a route.
typedef struct {
  const char *name;
  BlankKind kind; // of its first blanks
  int first, count;
  Value pool; // the set of its keys, items or cells; undefined for a lone value
  const Symbol *symbol;
  const Kind *piece;
  const RouteSpec *route;
} Holder;

// The first blanks are the puzzle's unknowns, in their order.
typedef struct {
  Puzzle *puzzle;
  LIST(Blank) list;
  LIST(Holder) holders;
  Interner keys;
  bool by_stops; // its routes are drawn from one end, and have no blanks
} Blanks;

// That a blank has a value, or lacks it. One of two values is always said to have one.
typedef struct {
  int blank;
  Value value;
  bool holds;
} Fact;

typedef LIST(Fact) Facts;

// They live in the puzzle's arena. NULL with the budget stopped.
const Blanks *blanks_new(Puzzle *puzzle);

// -1 if there is none.
int blanks_find(const Blanks *blanks, const Holder *holder, BlankKind kind, Value item);

static inline const Holder *blank_holder(const Blanks *blanks, int blank) {
  return &blanks->holders.items[blanks->list.items[blank].holder];
}

static inline bool blank_is_bool(const Blank *blank) {
  return items_count(blank->domain) && items_get(blank->domain, 0).kind == VALUE_BOOL;
}

// Whether it only rules out one of many things that could be in a place, as pencil marks do.
bool fact_is_elimination(const Blanks *blanks, Fact fact);

// words.c. All these texts are in the evaluator's scratch memory.

const char *blanks_spell(const Blanks *blanks, Value item);

// As an expression, in which a text has its quotes.
const char *blanks_spell_route(const Blanks *blanks, const RouteSpec *spec);

// "digit[a1]", "a1-a2 in loop"
const char *blank_name(const Blanks *blanks, int blank);

// A line of a partial answer. With no value it clears the blank.
const char *fact_text(const Blanks *blanks, Fact fact);

// Lines for all, in which those that differ only in their items or values are joined.
Strings facts_texts(const Blanks *blanks, Facts facts);

// The same as an expression. For a piece of several cells it says less: that its kind covers them.
const char *fact_condition(const Blanks *blanks, Fact fact);

#endif
