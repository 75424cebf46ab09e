// Static types.
#ifndef PZ_TYPE_H
#define PZ_TYPE_H

#include "base/text.h"

typedef enum {
  TYPE_ANY, // the items of an empty collection, or what follows an error
  TYPE_INT,
  TYPE_REAL,
  TYPE_BOOL,
  TYPE_TEXT,
  TYPE_POINT,
  TYPE_PICTURE,
  TYPE_MOVEMENT,
  TYPE_ROUTE,
  TYPE_PIECE, // `key` is its family's index, where that is known
  TYPE_LABEL, // likewise
  TYPE_BOARD, // `item` is its cells
  TYPE_TUPLE, // several keys: `item` is the first, and `key` the last or a tuple of the rest
  TYPE_LIST,
  TYPE_SET,
  TYPE_MAP,
} TypeKind;

typedef struct Type {
  TypeKind kind;
  int depth;
  const struct Type *item, *key;
} Type;

const Type *type_simple(TypeKind kind);
const Type *type_new(Arena *arena, TypeKind kind, const Type *item, const Type *key);

bool type_equal(const Type *a, const Type *b);
bool type_is_number(const Type *type);
bool type_is_collection(const Type *type);

// The type that covers both, or NULL.
const Type *type_join(Arena *arena, const Type *a, const Type *b);

// What a loop over such a value gives, or NULL.
const Type *type_item(const Type *type);

// The type of one of several keys.
const Type *type_of_part(const Type *tuple, int64_t place);
// "a list of points"
const char *type_name(Arena *arena, const Type *type);

#endif
