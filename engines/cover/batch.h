// The use of an exact cover's tables from instance to instance.
#ifndef PZ_COVER_BATCH_H
#define PZ_COVER_BATCH_H

#include "engines/cover/tables.h"
#include "solve/search/search.h"

// batch.c: answers from the tables of the batch. Returns false if it could not.
bool cover_answer_from_batch(Search *search);

// clues.c: adds what the rules that the batch does not share say, given the first input of each
// unknown. Returns false unless each speaks of one unknown.
bool clues_read(Puzzle *puzzle, const int *first_inputs, Lits *given);

#endif
