// From an exact cover to the tables of its two searches, and their use from instance to instance.
#ifndef PZ_COVER_TABLES_H
#define PZ_COVER_TABLES_H

#include "compiler/forms/formula/exact.h"
#include "engines/cover/cover.h"
#include "engines/cover/sweep.h"
#include "solve/search/search.h"

// The tables refer to nothing outside `arena`.
size_t cover_tables_bytes(const ExactCover *exact);
const CoverTables *cover_tables_build(Arena *arena, const ExactCover *exact);
size_t sweep_tables_bytes(const ExactCover *exact);
const SweepTables *sweep_tables_build(Arena *arena, const ExactCover *exact);

// batch.c: answers from the tables of the batch. Returns false if it could not.
bool cover_answer_from_batch(Search *search);

// clues.c: adds what the rules that the batch does not share say, given the first input of each
// unknown. Returns false unless each speaks of one unknown.
bool clues_read(Puzzle *puzzle, const int *first_inputs, Lits *given);

#endif
