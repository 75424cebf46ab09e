// From the result of a search to the text of its certificate.
//
// The functions fail by stopping the puzzle's budget, as those of a BodyWriter do.
#ifndef PZ_PROOF_CERTIFY_H
#define PZ_PROOF_CERTIFY_H

#include "proof/write/writer.h"

typedef struct {
  const BodyKind *kind; // NULL if the claim needs no body
  Text head, body, second;
} Certificate;

const BodyWriter *certify_writer(const Puzzle *puzzle);

// `gap` gets the reason why a figure is left out of the claim, if one is. The claim may then lack
// the answer that it needs.
Claim certify_claim(Puzzle *puzzle, const Result *result, const char **gap);

// `prepared` is from the puzzle's writer. It completes the claim.
Certificate certify_write(Puzzle *puzzle, void *prepared, const Result *result, Claim *claim,
                          Arena *arena);

// Writes a certificate of all the result's figures, checks it, and throws it away.
void certify_and_check(Puzzle *puzzle, const Result *result);

#endif
