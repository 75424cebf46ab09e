// Nested loops over a state's slots, which back up as soon as the kernel's `admit` finds a rule
// broken. They serve every arrangement.
//
// Candidates go to the kernel in blocks, so a call costs little and a domain may be of any size.
// Answers still come in the order of plain nested loops.
#ifndef PZ_ENUMERATE_H
#define PZ_ENUMERATE_H

#include "base/arena.h"
#include "runtime/formula/traversal.h"
#include "runtime/machine/machine.h"

enum { ENUMERATION_BLOCK = 256 };

// Every state starts with this token, so a value that has it is never tried.
static const uint64_t BANNED_TOKEN = 1;

// For a loop of at most 64 values: which of them clash with each byte of a state's tokens.
typedef struct {
  uint64_t open; // the values that are not banned
  int bytes, shifts[8];
  uint64_t values[][256];
} Clashes;

// One loop.
typedef struct {
  int64_t size;
  int word, shift;
  uint64_t *tokens;     // by value: bits, none of which two values of a state may share; or NULL
  uint64_t mask, match; // with no tokens, a value must have these bits
  uint64_t work;        // of testing one value
  Clashes *clashes;     // may be NULL
} Level;

// Takes at most a block of answers, each `words + 1` after the last. Returns whether to go on.
typedef bool StatesVisitor(void *context, const uint64_t *states, size_t count);

// The caller fills in the first part. The traversal's own visitor is not used.
typedef struct {
  Machine *machine;
  Traversal *traversal;
  Level *levels;
  int level_count, words;
  bool mixes_parents; // in a block: faster, but every level then keeps a whole block
  StatesVisitor *on_answers;
  void *context;
  uint64_t allowance; // passed on to the kernel, which holds an objective within it

  Growable frames, block, stack;
  int depth;
} Enumeration;

// Gives a level its `clashes`, if they are faster than its tokens.
void level_tabulate_tokens(Arena *arena, Level *level);

// These are as in sweep.h, but a run may pause before it has done all its work.
bool enumeration_open(Enumeration *search);
void enumeration_close(Enumeration *search);
void enumeration_start(Enumeration *search);
Outcome enumeration_run(Enumeration *search, uint64_t work);
double enumeration_share(const Enumeration *search);

// Whether an answer passes the tests of one level under the allowance as it is now.
bool enumeration_still_admits(Enumeration *search, const uint64_t *state, int depth);

// During a claim, the prefix: a state with the levels up to `depth` filled in.
const uint64_t *enumeration_last_taken(const Enumeration *search);

#endif
