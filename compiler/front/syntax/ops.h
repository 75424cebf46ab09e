// Every operator, attribute and built-in function that is not written in the prelude.
//
// The three differ only in spelling, so the typer, the evaluator and the stager
// each treat them as one kind of node: an op applied to its operands.
#ifndef PZ_OPS_H
#define PZ_OPS_H

#include <stdbool.h>

typedef enum { FORM_OPERATOR, FORM_ATTRIBUTE, FORM_METHOD, FORM_FUNCTION, FORM_NAME } OpForm;

// id, spelling, form, fewest and most operands (-1 for any), and signature. A signature lists the
// operand types, then '>' and the result; resolve/signatures.c has the letters, and the rules of
// the ops that have none. No source spells those from AS_POINT to LABELS: patterns, several keys,
// labels and composite unknowns are rewritten with them.
#define PZ_OPS(X)                                                                                  \
  X(IF, "if", OPERATOR, 3, 3, "")                                                                  \
  X(IMPLIES, "implies", OPERATOR, 2, 2, "bb>b")                                                    \
  X(OR, "or", OPERATOR, 2, 2, "bb>b")                                                              \
  X(AND, "and", OPERATOR, 2, 2, "bb>b")                                                            \
  X(NOT, "not", OPERATOR, 1, 1, "b>b")                                                             \
  X(EQUAL, "==", OPERATOR, 2, 2, "")                                                               \
  X(UNEQUAL, "!=", OPERATOR, 2, 2, "")                                                             \
  X(LESS, "<", OPERATOR, 2, 2, "")                                                                 \
  X(AT_MOST, "<=", OPERATOR, 2, 2, "")                                                             \
  X(GREATER, ">", OPERATOR, 2, 2, "")                                                              \
  X(AT_LEAST, ">=", OPERATOR, 2, 2, "")                                                            \
  X(IN, "in", OPERATOR, 2, 2, "")                                                                  \
  X(NOT_IN, "not in", OPERATOR, 2, 2, "")                                                          \
  X(UNION, "|", OPERATOR, 2, 2, "")                                                                \
  X(INTERSECT, "&", OPERATOR, 2, 2, "")                                                            \
  X(RANGE, "..", OPERATOR, 2, 2, "ii>I")                                                           \
  X(ADD, "+", OPERATOR, 2, 2, "")                                                                  \
  X(SUBTRACT, "-", OPERATOR, 2, 2, "")                                                             \
  X(MULTIPLY, "*", OPERATOR, 2, 2, "")                                                             \
  X(DIVIDE, "/", OPERATOR, 2, 2, "")                                                               \
  X(MODULO, "%", OPERATOR, 2, 2, "ii>i")                                                           \
  X(NEGATE, "-", OPERATOR, 1, 1, "")                                                               \
  X(INDEX, "[]", OPERATOR, 2, 2, "")                                                               \
  X(FROM_END, "[]", OPERATOR, 2, 2, "")                                                            \
  X(TARGETS, "()", OPERATOR, 2, 2, "mc>C")                                                         \
  X(POINT, "(x, y)", OPERATOR, 2, 3, "iii>p")                                                      \
  X(LIST, "[...]", OPERATOR, 0, -1, "")                                                            \
  X(SET, "{...}", OPERATOR, 0, -1, "")                                                             \
  X(AS_POINT, "(x, y)", OPERATOR, 2, 2, "")                                                        \
  X(AS_LIST, "[a, b]", OPERATOR, 2, 2, "")                                                         \
  X(AS_SET, "{a, b}", OPERATOR, 2, 2, "")                                                          \
  X(TUPLE, "tuple", OPERATOR, 2, -1, "")                                                           \
  X(TUPLE_PART, "tuple_part", OPERATOR, 2, 2, "")                                                  \
  X(MAP, "map", OPERATOR, 2, 2, "")                                                                \
  X(TO_SET, "to_set", OPERATOR, 1, 1, "")                                                          \
  X(APART, "apart", OPERATOR, 2, 2, "AA>b")                                                        \
  X(PARTS, "parts", OPERATOR, 2, 2, "")                                                            \
  X(LABEL, "label", OPERATOR, 3, 3, "iit>l")                                                       \
  X(LABELS, "labels", OPERATOR, 3, 3, "")                                                          \
  X(X, "x", ATTRIBUTE, 1, 1, "p>i")                                                                \
  X(Y, "y", ATTRIBUTE, 1, 1, "p>i")                                                                \
  X(Z, "z", ATTRIBUTE, 1, 1, "p>i")                                                                \
  X(KEY, "index", ATTRIBUTE, 1, 1, "")                                                             \
  X(CELLS_OF, "cells", ATTRIBUTE, 1, 1, "")                                                        \
  X(ANCHORS_OF, "anchors", ATTRIBUTE, 1, 1, "k>C")                                                 \
  X(CELL_OF, "cell", ATTRIBUTE, 1, 1, "k>c")                                                       \
  X(COPIES, "copies", ATTRIBUTE, 1, 1, "")                                                         \
  X(SYMBOLS, "symbols", ATTRIBUTE, 1, 1, "g>T")                                                    \
  X(NUMBERED, "numbered", ATTRIBUTE, 1, 1, "g>P")                                                  \
  X(WIDTH, "width", ATTRIBUTE, 1, 1, "g>i")                                                        \
  X(HEIGHT, "height", ATTRIBUTE, 1, 1, "g>i")                                                      \
  X(STOPS, "stops", ATTRIBUTE, 1, 1, "w>L")                                                        \
  X(MOVES_OF, "moves", ATTRIBUTE, 1, 1, "w>i")                                                     \
  X(TRACK, "track", ATTRIBUTE, 1, 1, "w>L")                                                        \
  X(EDGES, "edges", ATTRIBUTE, 1, 1, "")                                                           \
  X(VECTORS, "vectors", ATTRIBUTE, 1, 1, "w>V")                                                    \
  X(REPEATS, "repeats", ATTRIBUTE, 1, 1, "w>i")                                                    \
  X(LENGTH, "length", ATTRIBUTE, 1, 1, "w>r")                                                      \
  X(CROSSINGS, "crossings", ATTRIBUTE, 1, 1, "w>i")                                                \
  X(SYMMETRIES, "symmetries", ATTRIBUTE, 1, 1, "w>i")                                              \
  X(SHOWING, "cells", METHOD, 2, -1, "gt>P")                                                       \
  X(ENTERS, "enters", METHOD, 2, 2, "wC>i")                                                        \
  X(ALL, "all", FUNCTION, 1, 1, "B>b")                                                             \
  X(ANY, "any", FUNCTION, 1, 1, "B>b")                                                             \
  X(COUNT, "count", FUNCTION, 1, 1, "B>i")                                                         \
  X(SUM, "sum", FUNCTION, 1, 1, "")                                                                \
  X(PRODUCT, "product", FUNCTION, 1, 1, "")                                                        \
  X(MIN, "min", FUNCTION, 1, -1, "")                                                               \
  X(MAX, "max", FUNCTION, 1, -1, "")                                                               \
  X(SIZE, "size", FUNCTION, 1, 1, "A>i")                                                           \
  X(ONLY, "only", FUNCTION, 1, 1, "")                                                              \
  X(DISTINCT, "distinct", FUNCTION, 1, 1, "A>b")                                                   \
  X(SORTED, "sorted", FUNCTION, 1, 1, "")                                                          \
  X(REVERSED, "reversed", FUNCTION, 1, 1, "")                                                      \
  X(INDEX_OF, "index", FUNCTION, 2, 2, "")                                                         \
  X(PART, "part", FUNCTION, 2, 2, "")                                                              \
  X(PERMUTATIONS, "permutations", FUNCTION, 1, 1, "")                                              \
  X(PARTITIONS, "partitions", FUNCTION, 1, 1, "")                                                  \
  X(REGIONS, "regions", FUNCTION, 1, 2, "")                                                        \
  X(SUBSETS, "subsets", FUNCTION, 1, 2, "")                                                        \
  X(XOR, "xor", FUNCTION, 2, 2, "")                                                                \
  X(BIT, "bit", FUNCTION, 2, 2, "ii>b")                                                            \
  X(POPCOUNT, "popcount", FUNCTION, 1, 1, "i>i")                                                   \
  X(DIGITS, "digits", FUNCTION, 1, 1, "i>I")                                                       \
  X(IS_PRIME, "is_prime", FUNCTION, 1, 1, "i>b")                                                   \
  X(FACTORIAL, "factorial", FUNCTION, 1, 1, "i>i")                                                 \
  X(BINOMIAL, "binomial", FUNCTION, 2, 2, "ii>i")                                                  \
  X(GCD, "gcd", FUNCTION, 2, 2, "ii>i")                                                            \
  X(POW, "pow", FUNCTION, 2, 2, "")                                                                \
  X(SQRT, "sqrt", FUNCTION, 1, 1, "r>r")                                                           \
  X(INT, "int", FUNCTION, 1, 1, "t>i")                                                             \
  X(SPLIT, "split", FUNCTION, 2, 2, "tt>S")                                                        \
  X(CONNECTED, "connected", FUNCTION, 1, 2, "Cm>b")                                                \
  X(COMPONENT, "component", FUNCTION, 2, 3, "Ccm>C")                                               \
  X(COMPONENTS, "components", FUNCTION, 1, 2, "")                                                  \
  X(ROTATE, "rotate", FUNCTION, 2, 2, "")                                                          \
  X(MIRROR, "mirror", FUNCTION, 1, 1, "")                                                          \
  X(RAY, "ray", FUNCTION, 2, 2, "pp>V")                                                            \
  X(GRID, "grid", FUNCTION, 2, 3, "iii>o")                                                         \
  X(CYLINDER, "cylinder", FUNCTION, 2, 2, "ii>o")                                                  \
  X(TORUS, "torus", FUNCTION, 2, 2, "ii>o")                                                        \
  X(CUBE, "cube", FUNCTION, 1, 1, "i>o")                                                           \
  X(HEX, "hex", FUNCTION, 1, 1, "")                                                                \
  X(HEXAGON, "hexagon", FUNCTION, 1, 1, "i>o")                                                     \
  X(TRIANGLE, "triangle", FUNCTION, 1, 1, "i>o")                                                   \
  X(GRAPH, "graph", FUNCTION, 1, 1, "")                                                            \
  X(LEAPER, "leaper", FUNCTION, 2, 2, "ii>m")                                                      \
  X(RIDER, "rider", FUNCTION, 2, 2, "ii>m")                                                        \
  X(LEAP, "leap", FUNCTION, 1, 1, "")                                                              \
  X(RIDE, "ride", FUNCTION, 1, 1, "")                                                              \
  X(LINKS, "links", FUNCTION, 1, 1, "")                                                            \
  X(AT, "at", FUNCTION, 1, 2, "ci>k")                                                              \
  X(ATTACKED, "attacked", FUNCTION, 1, 1, "c>C")                                                   \
  X(REACH, "reach", FUNCTION, 1, 1, "c>C")                                                         \
  X(PLANE, "plane", NAME, 0, 0, ">o")                                                              \
  X(STROKE, "stroke", NAME, 0, 0, ">m")                                                            \
  X(CELLS, "cells", NAME, 0, 0, ">C")                                                              \
  X(FACES, "faces", NAME, 0, 0, "")                                                                \
  X(LINES, "lines", NAME, 0, 0, "")                                                                \
  X(EMPTY, "empty", NAME, 0, 0, ">k")                                                              \
  X(WALL, "wall", NAME, 0, 0, ">k")                                                                \
  X(OCCUPIED, "occupied", NAME, 0, 0, ">C")                                                        \
  X(ANCHORS, "anchors", NAME, 0, 0, ">C")                                                          \
  X(MOVES, "moves", NAME, 0, 0, ">i")                                                              \
  X(COST, "cost", NAME, 0, 0, ">i")                                                                \
  X(PLAYS, "plays", NAME, 0, 0, ">i")

typedef enum {
#define X(id, spelling, form, fewest, most, signature) OP_##id,
  PZ_OPS(X)
#undef X
      OP_NONE
} Op;

typedef struct {
  const char *spelling;
  OpForm form;
  int fewest, most;
  const char *signature;
} OpInfo;

const OpInfo *op_info(Op op);

// OP_NONE if there is none.
Op op_find(const char *spelling, OpForm form);

bool op_is_comparison(Op op);

#endif
