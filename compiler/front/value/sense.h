// What the points in a value stand for.
//
// A cell and a direction are both points, and a graph's cell is an int or a text like any other, so
// neither a value nor its type tells them apart. `up to` and the printer must.
#ifndef PZ_SENSE_H
#define PZ_SENSE_H

#include <stdint.h>

#include "base/arena.h"

typedef enum {
  SENSE_EMPTY,   // of the items of an empty collection
  SENSE_WRITTEN, // made of coordinates or literals, which do not say
  SENSE_PLAIN,   // no map changes it
  SENSE_CELL,    // on the board or off it
  SENSE_DIRECTION,
  SENSE_PIECE, // whose index may hold cells or directions
  SENSE_MIXED, // now one and now another
  SENSE_ITEMS, // a collection; any other kind holds for all that is nested in a value
} SenseKind;

// How the rules use something written.
enum { USED_AS_CELL = 1, USED_AS_DIRECTION = 2, USED_AS_EITHER = 4, USED_AS_NUMBER = 8 };

typedef struct Sense Sense;
struct Sense {
  SenseKind kind;
  Sense *item, *key; // `key` only of a map
  Sense **parts;     // of a short list such as `[c, d]`, item by item
  int part_count;
  bool is_declared; // a leaf of one declaration's keys or domain, which gathers `uses`
  unsigned uses;
};

Sense *sense_leaf(Arena *arena, SenseKind kind);
Sense *sense_items(Arena *arena, Sense *item, Sense *key);
Sense *sense_list(Arena *arena, Sense **parts, int count);
// A list that keeps its parts whatever they are.
Sense *sense_tuple(Arena *arena, Sense **parts, int count);

// Of something that may be either.
Sense *sense_join(Arena *arena, Sense *a, Sense *b);

static inline Sense *sense_item(Sense *sense) {
  return sense->kind == SENSE_ITEMS ? sense->item : sense;
}

static inline bool sense_is_vector(const Sense *sense) {
  return sense && (sense->kind == SENSE_DIRECTION ||
                   ((sense->kind == SENSE_WRITTEN || sense->kind == SENSE_MIXED) &&
                    sense->uses & USED_AS_DIRECTION));
}

// Of item `i` of `count`.
const Sense *sense_part(const Sense *sense, int64_t i, int64_t count);

// Whether a leaf, of the items or the keys, is of that kind.
bool sense_holds(const Sense *sense, SenseKind kind);

#endif
