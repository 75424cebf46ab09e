// DATA files: one or many instances of a puzzle, in a form that its community already uses.
//
// The form is told from the file's text and from the params that it could fill, never from a name.
// docs/data.md describes each one.
#ifndef PZ_DATA_H
#define PZ_DATA_H

#include "compiler/base/source.h"
#include "compiler/resolve/type.h"
#include "compiler/value/picture.h"

typedef struct {
  const char *name;
  const Type *type;
  Value usual;   // its default, for a picture or a point; else undefined
  bool is_given; // by the command line
} DataParam;

typedef LIST(DataParam) DataParams;

// One of `value`, `cells` and `expression` is set.
typedef struct {
  const DataParam *param;
  Value value;
  const char *cells;      // a character for each cell of the default's shape: a batch stays small
  const char *expression; // in pz, for what is more than a constant
} DataValue;

typedef struct {
  LIST(DataValue) values;
  const char *problem; // NULL unless the instance is bad
  Span span;           // its first line, or the bad one
} DataInstance;

typedef LIST(DataInstance) DataInstances;

// A file that cannot be read at all gives one bad instance; one that holds nothing gives none.
// A grid that is far larger than its text is bad if it does not fit in `max_bytes`.
DataInstances data_read(Arena *arena, const Source *source, DataParams params, size_t max_bytes);

// Undefined for an expression.
Value data_value(Arena *arena, const DataValue *value);

#endif
