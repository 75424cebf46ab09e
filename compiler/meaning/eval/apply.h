// The families of ops that eval_apply() hands out.
#ifndef PZ_APPLY_H
#define PZ_APPLY_H

#include "compiler/meaning/eval/eval.h"

// + - * / % and pow, on numbers and points.
Value apply_arithmetic(Eval *eval, Op op, Value a, Value b);
Value apply_gcd(Eval *eval, Value a, Value b);
// `&`, `|` and the functions from `xor` to `binomial`, on ints and bools.
Value apply_to_integers(Eval *eval, Op op, const Value *operands);
Value apply_range(Eval *eval, Value first, Value last);
Value apply_int(Eval *eval, const char *text);

// A fault if a coordinate did not fit.
Value apply_checked_point(Eval *eval, Value point);

// As eval_show(), with directions as vectors. `sense` may be NULL.
const char *eval_show_as(Eval *eval, Value value, const Sense *sense);

Value apply_comparison(Eval *eval, Op op, Value a, Value b);
Value apply_set_operation(Eval *eval, Op op, Value a, Value b);
Value apply_missing_key(Eval *eval, Value keys, Value key, const Sense *sense);
Value apply_index(Eval *eval, Op op, Value owner, Value key);
Value apply_to_items(Eval *eval, Op op, const Value *operands, int count);

// The ops that no source spells, from OP_AS_POINT to OP_LABELS.
Value apply_rewritten(Eval *eval, Op op, const Value *operands, int count);
Value apply_part(Eval *eval, Value parts, Value item);
// These two list a set's subsets, of any size if that is NULL, and its orders.
Value apply_subsets(Eval *eval, Value set, const Value *size);
Value apply_permutations(Eval *eval, Value set);
Value apply_board_maker(Eval *eval, Op op, const Value *operands, int count);
Value apply_movement_maker(Eval *eval, Op op, const Value *operands);
Value apply_on_board(Eval *eval, Op op, const Value *operands, int count);
Value apply_off_board(Eval *eval, Op op, Value point);
Value apply_to_position(Eval *eval, Op op, const Value *operands, int count);
Value apply_to_route(Eval *eval, Op op, const Value *operands);

// A fault if some ray has no end.
bool apply_rays(Eval *eval, const Board *board, const Movement *movement, Value cell, Rays *rays);

#endif
