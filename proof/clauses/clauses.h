// The rules of an arrangement or of paths as plain clauses, and the check of a proof about them.
//
// The clauses come straight from the syntax tree, by running each rule on symbolic values. Nothing
// is derived or left out, and they share only the evaluator with what the engines search. Each
// variable is an option of an unknown or a function of those, so an answer is one model.
//
// A certificate holds the very clauses that these files make. So a change to what they make needs a
// new CERTIFICATE_VERSION.
#ifndef PZ_PROOF_CLAUSES_H
#define PZ_PROOF_CLAUSES_H

#include "proof/certificate.h"

typedef struct Encoder Encoder;

extern const BodyKind CLAUSES_BODY;

// These fail by stopping the budget: with STOP_UNDECIDED if the puzzle cannot be put so, at any
// size. The encoder lives in the arena, and in the evaluator's scratch memory.
//
// With `reads_question`, the objective, `answer` and `count by` must have values too.
Encoder *clauses_of_rules(Puzzle *puzzle, Arena *arena, bool reads_question);

// Adds that the claim is false. The second adds one more answer to a claim that is complete.
bool clauses_deny(Encoder *encoder, const Claim *claim);
bool clauses_exclude(Encoder *encoder, const char *answer);

// For a board that is a window on the plane: adds that this cell is covered, unless none is.
bool clauses_fix_origin(Encoder *encoder, Value origin);

// As DIMACS.
void clauses_print(const Encoder *encoder, Text *out);

#endif
