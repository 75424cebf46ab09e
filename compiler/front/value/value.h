// The boxed values that the evaluator works on.
//
// A value is two words and immutable; what it points to lives in an arena.
#ifndef PZ_VALUE_H
#define PZ_VALUE_H

#include <stdint.h>

#include "base/text.h"

// The longest list or set that is ever built. Ranges and grids are not built, and may be longer.
enum { MAX_ITEMS = 1 << 24 };

typedef enum {
  VALUE_UNDEFINED,
  VALUE_BOOL,
  VALUE_INT,
  VALUE_REAL,
  VALUE_BIG, // decimal digits in `text`; only `expect` meets one
  VALUE_TEXT,
  VALUE_POINT,
  VALUE_PIECE, // or a label
  VALUE_ROUTE,
  VALUE_PICTURE,
  VALUE_MOVEMENT,
  VALUE_BOARD,
  VALUE_LIST,
  VALUE_SET, // ascending, with no repeats
  VALUE_MAP,
} ValueKind;

typedef struct Board Board;
typedef struct Items Items;
typedef struct Kind Kind;
typedef struct Movement Movement;
typedef struct Picture Picture;
typedef struct RouteSpec RouteSpec;

typedef struct {
  ValueKind kind;
  int32_t z;
  union {
    int64_t number; // of a bool too
    double real;
    struct {
      int32_t x, y;
    };
    const char *text;
    const Kind *piece;
    const RouteSpec *route;
    const Picture *picture;
    const Movement *movement;
    const Board *board;
    const Items *items;
  };
} Value;

typedef LIST(Value) Values;

typedef enum { ITEMS_STORED, ITEMS_RANGE, ITEMS_BOX } ItemsForm;

struct Items {
  ItemsForm form;
  bool is_tuple; // a list of the several keys of one variable, whose types may differ
  int64_t count;
  const Value *stored;
  Value keys, absent;       // of a map: a set, and the value of any other key
  int64_t first;            // of a range
  int width, height, depth; // of a box of points
  LIST(int64_t) holes;      // ascending places in the box that are left out
};

// A kind of piece; `empty` and `wall` are kinds too. So is a label, which has only its order and
// its names.
struct Kind {
  int family, rank;   // the order of declaration
  int id;             // its place among the puzzle's kinds
  int layer;          // 0 if it has none
  const char *name;   // as in an expression: tile[7]
  const char *symbol; // as in a picture: 7
  Value key;          // undefined outside a family
  const Movement *movement;
  Values shapes; // each orientation, as a set of offsets from the anchor
  bool placed;   // by `place`
  bool is_label; // `family` is then its set's place in the question
  Value counts;  // how many `place` allows; undefined for any number
};

extern const Kind KIND_EMPTY, KIND_WALL;

// A route as declared. The route itself is part of an answer.
struct RouteSpec {
  int id;
  const char *name;
  Value key; // undefined outside a family
  const struct Stmt *stmt;
  const Board *board; // cut down by `within`
  const Movement *movement;
  Value from, to; // undefined where free
  bool closed, repeats_cells, covers_board;
  bool is_cycle; // closed, with no first stop of its own
  bool floats;   // on the plane with no `from`
};

#define UNDEFINED ((Value){.kind = VALUE_UNDEFINED})

static inline bool value_defined(Value value) { return value.kind != VALUE_UNDEFINED; }
static inline bool value_has_items(Value value) { return value.kind >= VALUE_LIST; }
static inline Value value_bool(bool truth) { return (Value){.kind = VALUE_BOOL, .number = truth}; }
static inline Value value_int(int64_t number) {
  return (Value){.kind = VALUE_INT, .number = number};
}
static inline Value value_real(double real) { return (Value){.kind = VALUE_REAL, .real = real}; }
static inline Value value_text(const char *text) {
  return (Value){.kind = VALUE_TEXT, .text = text};
}
static inline Value value_piece(const Kind *kind) {
  return (Value){.kind = VALUE_PIECE, .piece = kind};
}

// Undefined if a coordinate does not fit in 32 bits.
static inline Value value_point(int64_t x, int64_t y, int64_t z) {
  if (x != (int32_t)x || y != (int32_t)y || z != (int32_t)z)
    return UNDEFINED;
  return (Value){.kind = VALUE_POINT, .x = (int32_t)x, .y = (int32_t)y, .z = (int32_t)z};
}

static inline Value point_add(Value a, Value b) {
  return value_point((int64_t)a.x + b.x, (int64_t)a.y + b.y, (int64_t)a.z + b.z);
}

static inline Value point_subtract(Value a, Value b) {
  return value_point((int64_t)a.x - b.x, (int64_t)a.y - b.y, (int64_t)a.z - b.z);
}

static inline bool value_is_label(Value value) {
  return value.kind == VALUE_PIECE && value.piece->is_label;
}
static inline bool value_is_tuple(Value value) {
  return value.kind == VALUE_LIST && value.items->is_tuple;
}

double value_to_real(Value number);

// The order of the language, in which reals within 1e-9 are equal.
int value_compare(Value a, Value b);

static inline bool value_equal(Value a, Value b) {
  if (a.kind == b.kind && (a.kind == VALUE_INT || a.kind == VALUE_POINT))
    return a.number == b.number && (a.kind == VALUE_INT || a.z == b.z);
  return value_compare(a, b) == 0;
}

// Copies all that the value holds, but for kinds, boards and the like, which outlive any search.
Value value_copy(Arena *arena, Value value);

#endif
