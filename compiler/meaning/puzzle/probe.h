// Finds the faults that are errors in the source and not failures of a rule.
//
// Such a fault reads no unknown and is under no condition that does, so it shows
// in any world at all. Every statement is therefore run once, on a sample. A missing key is
// an error under any condition, so lookups.h looks for those.
#ifndef PZ_PROBE_H
#define PZ_PROBE_H

#include "compiler/meaning/puzzle/puzzle.h"

// Also fills in puzzle->sample.
void probe_puzzle(Puzzle *puzzle);

#endif
