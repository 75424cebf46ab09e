// Plain enumeration: fills in a state's slots in order, and backs up as soon as the kernel's
// `sift` finds a rule broken. It serves every arrangement.
#ifndef PZ_ENUMERATE_H
#define PZ_ENUMERATE_H

#include "runtime/core/machine.h"

// What a slot may hold, beyond what the kernel tests. All zeros allows every value.
typedef struct {
  // If the slot before holds v, the values are values[starts[v]] to before values[ends[v]].
  const int *starts, *ends, *values;
  // By value: something that no two slots may claim, such as a cell of a path; or -1.
  const int *claims;
} Options;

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
