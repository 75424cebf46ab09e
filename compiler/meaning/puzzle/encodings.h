// Between the value of a composite unknown and the array that encodes it.
//
// `key` is the declaration's own, and undefined if it has none. See front/resolve/composites.h.
#ifndef PZ_ENCODINGS_H
#define PZ_ENCODINGS_H

#include "compiler/front/resolve/composites.h"
#include "compiler/meaning/puzzle/puzzle.h"

// The set of its keys; undefined if it has none.
Value encoding_keys(Puzzle *puzzle, const Composite *composite);
// The key that one of the array's variables belongs to, and its place there.
Value encoding_key_of(const Unknown *unknown);
Value encoding_place_of(const Unknown *unknown);
// "S[3]", for that key.
const char *encoding_name(const Puzzle *puzzle, const Composite *composite, Value key);

// Calls one of its hidden defs that take only the key.
Value encoding_call(Puzzle *puzzle, const Composite *composite, Hidden def, Value key);
bool encoding_fits(Puzzle *puzzle, const Composite *composite, Value key, Value value);
// Writes a value that fits into a world's `values`. Returns false if some were there already.
bool encoding_write(Puzzle *puzzle, const Composite *composite, Value key, Value value,
                    Value *values);
// Its value, or its map of them, which lasts until the evaluator is released. Undefined if the
// world has none. The world becomes the evaluator's.
Value encoding_read(Puzzle *puzzle, const Composite *composite, const World *world);

// Whether `values`, up to and including that of one unknown, can go on to encode something. Those
// before it can.
bool encoding_may_go_on(Puzzle *puzzle, const Value *values, int unknown);

#endif
