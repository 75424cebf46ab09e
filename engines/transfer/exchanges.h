// Symmetric remainders as one: exchanges of two values, or of slots such as two columns.
//
// An exchange is only a guess until it is proved, for one step at a time, to permute the steps
// still to come and the nodes that may then be left. A state and its image have the same number of
// completions, so the lesser can stand for both. Exchanges of neighbours are made while they lessen
// a state. That sorts its columns or its values, though with both it may miss the least image.
#ifndef PZ_TRANSFER_EXCHANGES_H
#define PZ_TRANSFER_EXCHANGES_H

#include "engines/transfer/automaton.h"

// Pairs of bits, the most significant first, and in each pair too.
typedef LIST(Carry) Exchanged;
typedef LIST(Exchanged) Exchanges;

// By step, for the states before it: those that are found within the diagrams' limit on work.
Exchanges *exchanges_find(Steps *steps, const Automaton *automaton);

// Returns about how much work it was.
uint64_t exchanges_lessen(Exchanges exchanges, uint64_t *state);

#endif
