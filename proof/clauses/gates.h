// A circuit of `and` gates with negated edges, and the clauses that define it (Tseitin).
//
// Equal gates are one. Only those that a requirement reads become variables, in an order that goes
// by their structure, and so not by the order in which a C compiler evaluates arguments.
#ifndef PZ_PROOF_GATES_H
#define PZ_PROOF_GATES_H

#include <setjmp.h>

#include "base/source.h"

// A gate's place, with a minus sign for its negation.
typedef int Bit;
typedef LIST(Bit) Bits;

enum { YES = 1, NO = -1 };

typedef struct {
  uint64_t hash;
  int first, count; // of its operands; an input has none
  int variable;     // as in DIMACS; 0 until it has one
  bool is_required[2];
} AndGate;

typedef struct {
  Arena *arena;
  LIST(AndGate) gates;
  Bits operands, stack;
  int *buckets;
  size_t bucket_count;
  int variables, clauses;
  LIST(int) literals; // of the clauses so far, each of which ends in 0
  unsigned steps;
  size_t bytes_before;
  Span place;      // of what is being encoded
  jmp_buf *escape; // for gates_give_up()
} Gates;

void gates_open(Gates *gates, Arena *arena);

// Stops the budget, with the place in the reason, and jumps. All is in arenas, so nothing is lost.
PRINTF_LIKE(3) _Noreturn void gates_give_up(Gates *gates, Stop stop, const char *format, ...);

// Counts a step of work, and gives up at a limit.
void gates_step(Gates *gates);

// Inputs are the first variables, so all must be made before anything is required.
Bit gates_input(Gates *gates);

Bit gates_and(Gates *gates, Bit a, Bit b);
Bit gates_all(Gates *gates, Bits bits);
Bit gates_any(Gates *gates, Bits bits);
Bit gates_at_most_one(Gates *gates, Bits bits);

static inline Bit gates_or(Gates *gates, Bit a, Bit b) { return -gates_and(gates, -a, -b); }
static inline Bit gates_if(Gates *gates, Bit test, Bit then, Bit other) {
  return then == other
             ? then
             : gates_or(gates, gates_and(gates, test, then), gates_and(gates, -test, other));
}
static inline Bit gates_xor(Gates *gates, Bit a, Bit b) { return gates_if(gates, a, -b, b); }
static inline Bit gates_one(Gates *gates, Bits bits) {
  return gates_and(gates, gates_any(gates, bits), gates_at_most_one(gates, bits));
}

// Adds the clauses that say that it holds.
void gates_require(Gates *gates, Bit bit);

#endif
