// Which answers count as one, under `answer E` and `up to`.
//
// An answer's key is the least of its images, or under a large group its canonical form. Nothing is
// assumed about the rules, so the number of distinct keys is right even where they are not
// symmetric.
#ifndef PZ_CLASSES_H
#define PZ_CLASSES_H

#include "compiler/meaning/puzzle/permuted.h"

typedef struct {
  Puzzle *puzzle;
  Symmetries group;   // of the board, the identity first; only generators if they are too many
  Permuted *permuted; // the whole group, if it is an arrangement's and is large; else NULL
  bool is_listed;     // `group` is the whole group
  bool relabels; // each of those maps goes with every permutation of the labels; see relabelling.h
  bool merges;   // whether two candidates can share a key at all
} Classes;

// Stops the budget if the board has too many symmetries to keep.
Classes classes_new(Puzzle *puzzle);

// How many maps `up to` stands for, with each way of reversing the routes: digits, or "infinite".
// NULL if there is no `up to`.
const char *classes_group_order(const Classes *classes);

// The most plays that one class can hold, up to INT32_MAX.
uint32_t classes_largest(const Classes *classes);
// What one map makes of a value. The image is in the evaluator's scratch memory.
Value classes_image(const Classes *classes, const Symmetry *map, Value value, const Sense *sense);

// `worlds` are the positions of a play, first to last, or else just one. NULL if the answer's
// `answer E` is undefined.
const char *classes_key(const Classes *classes, const World *worlds, int count);

#endif
