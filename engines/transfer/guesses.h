// Exchanges of steps that may well be symmetries: of two lines that cross the same other lines, as
// a matrix's columns do, or of two numbers wherever they stand in the keys of the unknowns.
#ifndef PZ_TRANSFER_GUESSES_H
#define PZ_TRANSFER_GUESSES_H

#include "engines/transfer/steps.h"

// `images` goes by step and is its own inverse. A step and its image have equally many ways.
typedef void GuessVisitor(void *context, const int *images);

// Each open slot has a step.
void guess_exchanges(Steps *steps, GuessVisitor *visit, void *context);

#endif
