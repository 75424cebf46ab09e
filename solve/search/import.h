// From the evaluator's values to those of the looped form.
#ifndef PZ_IMPORT_H
#define PZ_IMPORT_H

#include "compiler/meaning/puzzle/puzzle.h"
#include "compiler/middle/model/codec.h"
#include "runtime/looped/library.h"

// Calls a function of the library with up to four words.
#define LIBRARY(env, name, ...)                                                                    \
  import_call(env, LIB_##name, (const int64_t[MOST_ARGUMENTS]){__VA_ARGS__})

static inline int64_t import_call(Env *env, LibraryId id, const int64_t *words) {
  return library_thunks()[id](env, words[0], words[1], words[2], words[3]);
}

// Any of these may give up.
int64_t import_value(Env *env, const Puzzle *puzzle, Value value);

// Sets up the board, the kinds and the variables. `arrays` gets the map of each `var` and `find`,
// by symbol id.
void import_puzzle(Env *env, const Puzzle *puzzle, int64_t *arrays);

// Makes it the position in hand.
void import_world(Env *env, const Puzzle *puzzle, const World *world);

// The same for a state, of which it makes a world only where it must.
void import_state(Env *env, const Model *model, const uint64_t *state);

// How the looped form knows where a piece is, and the reverse.
int64_t import_code(Env *env, const Puzzle *puzzle, Placing placing);
Placing import_placing(Env *env, const Puzzle *puzzle, int64_t code, int64_t kind);

#endif
