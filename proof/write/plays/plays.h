// What the files of PLAY_WRITER share.
#ifndef PZ_PROOF_WRITE_PLAYS_H
#define PZ_PROOF_WRITE_PLAYS_H

#include "proof/write/writer.h"

// `optimum` is undefined if the claim is that there is no play.

// invariant.c: returns false, and writes nothing, unless it finds one within that work.
bool plays_write_invariant(Puzzle *puzzle, int64_t most_work, Text *body);

// closed_set.c: the most positions that a file can hold.
int plays_most_positions(Puzzle *puzzle);

// Returns false, and writes nothing, if the set has more than those or the budget has stopped.
bool plays_write_closed_set(Puzzle *puzzle, Value optimum, int most, Text *body);

// Likewise for no play, but only where a rule takes a measure modulo something.
bool plays_write_periodic_set(Puzzle *puzzle, int most, Text *body);

// census.c: whether a quick search shows that the set would have more than `most` positions.
bool plays_are_too_many(Puzzle *puzzle, Value optimum, int most);

// plays.c: the READS_ flags of all that decides whether a play refutes the claim, but for the goal
// and for undefined values.
unsigned plays_claim_reads(const Question *question, Value optimum);

#endif
