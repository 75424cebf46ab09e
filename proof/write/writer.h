// A kind of body, as its writer sees it. Writers may use engines and analyses, since nothing that
// they write is trusted.
#ifndef PZ_PROOF_WRITER_H
#define PZ_PROOF_WRITER_H

#include "proof/certificate.h"
#include "solve/search/result.h"

// The functions fail by stopping the puzzle's budget: with STOP_TOO_LARGE or STOP_UNDECIDED and a
// cause that can follow "no certificate can be made:", or with STOP_FAULT if the claim is false.
typedef struct {
  const BodyKind *kind;
  // Comes before the search, so that it can refuse first. What it returns goes to `write`, and may
  // lie in the arena, which lasts until then.
  void *(*prepare)(Puzzle *puzzle, Arena *arena);
  // Only for a claim that needs a body. One that is complete has perhaps only some of its answers,
  // and the writer adds the others.
  void (*write)(Puzzle *puzzle, void *prepared, Claim *claim, Text *body, Text *second);
  // May be NULL. The result that what was prepared proves without a search, or NULL.
  const Result *(*settled)(Puzzle *puzzle, const void *prepared);
} BodyWriter;

extern const BodyWriter CLAUSES_WRITER, PLAY_WRITER;

#endif
