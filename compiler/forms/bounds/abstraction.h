// From the outline of the rules to the smaller puzzle that keeps only some subjects.
//
// The result names no slot and no piece. So two choices of subjects that make the
// same smaller puzzle have the same key, and share a table: a group of tiles and
// its mirror image, the same cells for another goal, or the next instance of a batch.
#ifndef PZ_ABSTRACTION_H
#define PZ_ABSTRACTION_H

#include "base/source.h"
#include "compiler/middle/analyse/targets.h"
#include "compiler/middle/symmetry/symmetries.h"
#include "runtime/bounds/pattern.h"

// A variable, or one piece among the contents of an orbit.
typedef struct {
  int slot; // of a variable; else -1
  int orbit, value;
} Subject;

typedef LIST(Subject) Subjects;

typedef struct {
  Subjects subjects;
  bool has_helper; // the first subject takes part in every move, and in every pattern
  // For tables that are to be added: by operator, the one slot whose content is charged for it, or
  // -1. NULL if every move has its whole cost.
  const int *payers;
  bool hides_helper;  // from the table's index
  int home;           // the one slot on which the last subject must end; -1 to go by the target
  Permutation mirror; // places are numbered as their images would be
} Selection;

typedef struct {
  Selection selection;
  Pattern pattern;
  Bytes key;
  int *ranks; // by cell slot: its number among the places of its orbit
  PatternCost cost;
} Abstraction;

int64_t subject_places(const Outline *outline, Subject subject);

// The target must have been tightened.
Abstraction abstraction_build(Arena *arena, const Outline *outline, Target target,
                              Selection selection);

#endif
