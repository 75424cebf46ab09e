// What all certificates share: a head, which names the puzzle and holds the claim and its answers.
// The body that follows shows that there is no other answer, or no better one.
//
// Each line of the head is a comment of DIMACS, so that a SAT solver can read the file as it is.
// Outside proof/write/, this folder stands on the evaluator alone.
#ifndef PZ_CERTIFICATE_H
#define PZ_CERTIFICATE_H

#include "compiler/meaning/check/check.h"

// It rises when a head or a body that was right would be refused.
enum { CERTIFICATE_VERSION = 1 };

// Of one file: no more can be read again.
enum { CERTIFICATE_MOST_BYTES = 250 << 20 };

// With no answers, it says that there is none. Else they are right, and under an objective no
// answer is better.
typedef struct {
  Strings answers;
  bool is_complete; // and there is no other answer that is as good; never of a play
  // From claim_weigh():
  Value optimum; // a list; undefined with no answer or no objective
  int classes;   // how many of the answers count as different
} Claim;

// One file of a certificate, line by line.
typedef struct {
  Arena *arena;
  const Source *source;
  int offset, line;    // `line` is that of the last one read, from 1
  const char *refusal; // NULL unless the certificate has been refused at that line
} Reader;

// A line without its end or any spaces there. Its data is NULL at the end of the file.
Bytes reader_next(Reader *reader);

// Returns false.
PRINTF_LIKE(2) bool reader_refuse(Reader *reader, const char *format, ...);

// A kind of body, as its checker sees it.
typedef struct {
  const char *name;
  const char *suffix; // of a second file, whose name is the certificate's with this; or NULL
  // Whether the rest of the file proves the claim, whose answers have been found right. If not, a
  // reader has a refusal, or else the puzzle's budget is spent.
  bool (*check)(Puzzle *puzzle, const Claim *claim, Reader *body, Reader *second);
} BodyKind;

// Checks the answers, and fills in the rest of the claim. Returns the place of the first that is
// wrong or not as good as the others, with the reason; or -1.
int claim_weigh(Puzzle *puzzle, Claim *claim, const char **reason);

// Whether it says more than its answers show.
bool claim_needs_body(const Puzzle *puzzle, const Claim *claim);

// As a condition, such as "optimum == 5 and answers == 2".
const char *claim_text(Puzzle *puzzle, const Claim *claim);

// "c KEY TEXT". Whatever the text holds, it stays a comment, and is read back as it was.
void certificate_add_line(Text *out, const char *key, const char *text);

// `kind` is NULL if the claim needs no body.
void certificate_write_head(Text *out, Puzzle *puzzle, const Claim *claim, const BodyKind *kind);

// Returns whether the head is one for this puzzle, and its answers bear out its claim. If not, the
// reader has a refusal or the budget is spent. `kind` is that which the puzzle's bodies have.
bool certificate_read_head(Reader *reader, Puzzle *puzzle, const BodyKind *kind, Claim *claim);

// digest.c: one number for the question's statements, the values of its params and its `up to`.
// Comments, layout, titles, drawings and expectations have no part in it.
uint64_t certificate_digest(Puzzle *puzzle);

#endif
