// An arrangement staged for the grounder: a rule at a time, each with its place in the source.
//
// Each way for a piece to lie has a slot of its own here, so that a rule about pieces is plain
// logic, and a symmetry of the board only permutes slots.
#ifndef PZ_RULEBOOK_H
#define PZ_RULEBOOK_H

#include "compiler/middle/stage/conditions.h"

typedef struct {
  Model *model;
  Stager *stager;
  StagedRules rules;
  int vacancies; // the first of a slot for each cell, which holds if it is empty; 0 for none
} Rulebook;

// The slots, and no rule yet. Returns false if pieces have too many places, or the budget is spent.
bool rulebook_open(Rulebook *book, Puzzle *puzzle, RouteView *route_view);

// What `place` and the routes demand.
void rulebook_add_declarations(Rulebook *book);
void rulebook_add(Rulebook *book, Term *term);

// An expression of the question. `defined` is where it has a value. NULL if it has no shape.
const Staged *rulebook_stage(Rulebook *book, const Node *node, Term **defined);

// arrangement.c: how many of these spots are taken, and that each kind has its number.
Term *stage_count_taken(Model *model, Spots spots);
void stage_numbers_of_pieces(Model *model, StagedRules *rules);

#endif
