// A formula as clauses.
//
// Gates are encoded when they are first needed, and in both directions, so every variable stays a
// function of the inputs and the clauses have just as many models as the formula has answers. A
// formula may grow between two calls. Networks are not encoded: see sat.h.
#ifndef PZ_CNF_H
#define PZ_CNF_H

#include "compiler/forms/formula/formula.h"

// Literals here are as in DIMACS: the inputs keep their numbers, and 0 ends a clause.
typedef void ClauseSink(void *context, int literal);

typedef struct {
  const Formula *formula;
  Arena *arena;
  ClauseSink *sink;
  void *context;
  int variables;
  int truth; // a variable that always holds
  int64_t clauses, literals;
  Ints numbers;                    // by the formula's variable; 0 until it has one
  LIST(struct Counter *) counters; // by sum
  Ints pending;                    // gates that have a number but no clauses yet
} Cnf;

Cnf *cnf_new(const Formula *formula, Arena *arena, ClauseSink *sink, void *context);
void cnf_add_constraints(Cnf *cnf);

// Encodes whatever the literal depends on.
int cnf_literal(Cnf *cnf, Lit lit);

// The rest is for sums.c. A clause with a literal that always holds is left out.
int cnf_variable(Cnf *cnf);
void cnf_clause(Cnf *cnf, const int *literals, int count);

#define CLAUSE(cnf, ...) cnf_clause(cnf, (int[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

// The literal's number. Its gate is encoded before cnf_literal() returns.
int cnf_number(Cnf *cnf, Lit lit);
int cnf_at_least(Cnf *cnf, int sum, int64_t bound);

#endif
