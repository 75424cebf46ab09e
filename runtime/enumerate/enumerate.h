// Plain enumeration: fills in a state's slots in order, and backs up as soon as the kernel's
// `sift` finds a rule broken. It serves every arrangement.
#ifndef PZ_ENUMERATE_H
#define PZ_ENUMERATE_H

#include "runtime/machine/machine.h"

typedef struct {
  int64_t size;
  int word, shift, bits;
} Level;

typedef struct {
  Machine *machine;
  const Level *levels;
  int level_count, words;
  bool (*on_answer)(void *context, const uint64_t *state); // returns whether to go on
  void *context;
  uint64_t nodes; // counted as it runs
} Enumeration;

// Ends early if the budget is spent.
void enumerate(Enumeration *enumeration);

#endif
