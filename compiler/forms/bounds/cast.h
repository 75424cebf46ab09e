// The part that each piece and variable plays in the bounds.
#ifndef PZ_CAST_H
#define PZ_CAST_H

#include "compiler/forms/bounds/abstraction.h"

// A subject that has no twin.
typedef struct {
  Subject subject;
  int anchor; // its slot, or its home
  bool has_goal;
  int demands; // what the moves that change it ask of other slots
} Member;

typedef struct {
  const Outline *outline;
  Target target;
  Subjects helper; // none, or one that takes part in every move: the gap, or whoever pushes
  int gap_home;    // the one cell on which the goal has the helper; else -1
  int *payers; // by operator: the first slot that it changes, but for the helper and gaps; or -1
  bool moves_singly; // no operator has a second
  LIST(Member) members;
  Subjects crowds; // contents that occur several times, and have a goal
  int **distances; // by member, then slot: how many moves apart the two are
} Cast;

// The target must have been tightened.
Cast cast_choose(Arena *arena, const Outline *outline, Target target);

// The content that every move of the cells needs, as a slide needs a gap; -1 if there is none.
int cast_filler(const Outline *outline);

bool subjects_have(Subjects subjects, Subject subject);

// That of its member; 0 for the helper.
int cast_anchor(const Cast *cast, Subject subject);

// The subject that the map takes to this one, going by their homes.
Subject cast_mirror(const Cast *cast, Permutation map, Subject subject);

#endif
