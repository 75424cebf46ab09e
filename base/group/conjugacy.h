// A large group as its conjugacy classes, or nearly, for sums over all its elements.
//
// Points that the group can exchange while it fixes all others make a block, and it permutes each
// block freely. What is left is the outer group, which takes blocks to blocks in their order. Only
// that is listed, so the symmetric group of 30 points is 5,604 partitions and nothing more.
#ifndef PZ_CONJUGACY_H
#define PZ_CONJUGACY_H

#include <gmp.h>

#include "base/group/permutation.h"

typedef struct {
  Permutation element;
  int size;
} OuterClass;

typedef struct {
  int degree;
  Orbits blocks; // each in ascending order
  LIST(OuterClass) outer;
} Conjugacy;

// NULL if the outer group has more than `most` elements, or the work is too much.
const Conjugacy *conjugacy_new(Arena *arena, int degree, Permutations generators, int most);

void conjugacy_order(const Conjugacy *conjugacy, mpz_t order);

// How many visits conjugacy_each() makes, roughly where they are very many.
double conjugacy_count(Arena *arena, const Conjugacy *conjugacy);

// `element` is conjugate to each of `size` elements, which no other visit stands for. Both last for
// the call. Returns whether to go on.
typedef bool ClassVisitor(void *context, Permutation element, mpz_srcptr size);

// The identity comes first. Returns false if the visitor did.
bool conjugacy_each(Arena *arena, const Conjugacy *conjugacy, ClassVisitor *visit, void *context);

#endif
