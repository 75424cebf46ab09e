// The effects of one move: gathered from the position before it, then applied all at once.
#ifndef PZ_EFFECTS_H
#define PZ_EFFECTS_H

#include "compiler/meaning/puzzle/conditions.h"

typedef struct {
  const Stmt *stmt;
  Value value, target; // as in the statement; for `set`, the target is the unknown's number
} Effect;

// Start it with the first two members.
typedef struct {
  Puzzle *puzzle;
  const World *before;
  LIST(Effect) list;
  const Stmt *stmt; // the one being gathered
} Effects;

Flow effects_gather(Effects *effects, const Stmt *stmt);

// Returns how many there are. `lifted` gets its piece, or NULL.
int effects_first_carry(const Effects *effects, Value *from, Value *to, const Piece **lifted);

// After an `auto` move, `last` follows its piece; after any other it is set anew.
Breach effects_apply(const Effects *effects, bool is_auto, World *after);

// The variable that a `set` names, and the expression of its key or NULL.
const Symbol *effects_set_target(const Stmt *stmt, const Node **key);

#endif
