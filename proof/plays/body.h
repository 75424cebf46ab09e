// The body of a play's certificate: a closed set, or an invariant. See docs/proofs.md.
#ifndef PZ_PROOF_PLAYS_BODY_H
#define PZ_PROOF_PLAYS_BODY_H

#include "proof/certificate.h"

extern const BodyKind PLAY_BODY;

// Returns false, with the budget stopped, if no body could be checked soundly.
bool body_suits(Puzzle *puzzle);

// As reader_next(), but it passes over comments and blank lines.
Bytes body_next(Reader *body);

// Whether the next line begins with that word.
bool body_sees(const Reader *body, const char *key);

// The words after the first, which must be `key`. If it is not, the reader has a refusal.
Strings body_line(Reader *body, const char *key);

// Likewise for a line with one number, of at least `least`.
bool body_number(Reader *body, const char *key, int64_t least, int64_t *number);

#endif
