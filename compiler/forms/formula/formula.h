// The normal form of an arrangement: constraints on the literals of a circuit.
//
// The inputs stand for the unknowns. Every other variable is a function of them, so an answer has
// exactly one assignment and no helper can be counted twice. Gates, sums and constraints are all
// hash-consed: different spellings of a rule meet here, and a symmetry can be checked by lookup.
#ifndef PZ_FORMULA_H
#define PZ_FORMULA_H

#include "base/keys.h"
#include "runtime/formula/literal.h"
#include "runtime/formula/structures.h"

typedef Ints Lits;

#define LITS(...) ((Lits){(Lit[]){__VA_ARGS__}, COUNT_OF(((Lit[]){__VA_ARGS__})), 0})

typedef enum {
  GATE_INPUT,     // or the constant
  GATE_AND,       // of `operands`
  GATE_AT_LEAST,  // sum `of` reaches `bound`
  GATE_CONNECTED, // of network `of`
  GATE_LABEL,     // of a component, which constraints and a network or regions determine
} GateKind;

typedef struct {
  GateKind kind;
  int of;
  Lits operands;
  int64_t bound;
} LogicGate;

// With both flags it is an item of an exact cover; with neither it has been dropped.
typedef struct {
  Lits lits;       // ascending
  bool some;       // at least one holds
  bool single;     // at most one does
  bool is_support; // propagation needs it just as it is
} Constraint;

typedef struct {
  Arena *arena;
  int inputs;            // they are the variables from 1 to this
  LIST(LogicGate) gates; // by variable
  LIST(Sum) sums;
  LIST(Network) networks;
  LIST(RunsLine) lines; // these two are empty unless the grounder `keeps_structures`
  LIST(SizedRegions) regions;
  LIST(Constraint) constraints;
  // What is derived may be less symmetric than the rules, so this keeps the constraints and sums as
  // they were. It is empty unless automorphisms may be searched for.
  struct {
    Constraint *constraints;
    const Sum *sums;
    int constraint_count, sum_count;
  } stated;
  int objective; // a sum that will be bounded later; -1 for none
  int64_t size;  // literals in all
  Keys gate_keys, sum_keys, constraint_keys;
  Ints gate_of_key, scratch;
} Formula;

// One of the literals holds, and the choice has the value beside it.
typedef struct {
  int count;
  const Lit *lits;
  const int64_t *values;
} Choice;

typedef struct {
  int64_t constant;
  LIST(Choice) choices;
} Linear;

// offset + scale * a sum
typedef struct {
  int sum;
  int64_t offset, scale;
} Total;

Formula *formula_new(Arena *arena);

// Asserts that it is well formed.
void formula_verify(const Formula *formula);

// All the inputs must be made before any other variable.
Lit formula_input(Formula *formula);
Lit formula_variable(Formula *formula, LogicGate gate);

static inline const LogicGate *formula_gate(const Formula *formula, Lit lit) {
  return &formula->gates.items[lit_variable(lit)];
}

static inline bool formula_is_input(const Formula *formula, Lit lit) {
  return lit > LIT_FALSE && lit_variable(lit) <= formula->inputs;
}

// Only a search with propagators may then take it, and no symmetry of it is known.
static inline bool formula_has_structures(const Formula *formula) {
  return formula->lines.count || formula->regions.count;
}

// An input that holds, which is what an exact cover chooses.
static inline bool formula_is_option(const Formula *formula, Lit lit) {
  return formula_is_input(formula, lit) && !lit_is_negative(lit);
}

// These may reorder and overwrite their lists.
Lit formula_all(Formula *formula, Lits lits);
Lit formula_any(Formula *formula, Lits lits);
void formula_some(Formula *formula, Lits lits);
void formula_single(Formula *formula, Lits lits);
void formula_support(Formula *formula, Lits lits); // as formula_some(), and never to be rewritten

Lit formula_and(Formula *formula, Lit a, Lit b);
Lit formula_or(Formula *formula, Lit a, Lit b);

// As formula_some(), but looks into the gates, so that a rule becomes plain constraints.
void formula_require(Formula *formula, Lits lits);

// Each takes a sorted list, and gives NULL or NO_LIT if the formula has no such thing.
const Constraint *formula_find_constraint(const Formula *formula, Lits lits);
Lit formula_find_gate(const Formula *formula, LogicGate gate);

// sums.c. The caller has seen to it that no value of the form is beyond 2^62 either way.
Total formula_total(Formula *formula, Linear form);
Lit formula_at_least(Formula *formula, int sum, int64_t bound);
Lit formula_total_at_least(Formula *formula, Total total, int64_t bound);

// Sorts the choices, whose least values must be 0.
Sum sum_from_choices(Arena *arena, Linear form);
Ints sum_key(Arena *arena, const Sum *sum);

// For formula_at_least(): finds or makes exactly this gate.
Lit formula_intern_gate(Formula *formula, LogicGate gate);

// The variables that the constraints, the networks and the objective depend on.
bool *formula_live(Arena *arena, const Formula *formula);

#endif
