// The value of a term, given a value for each slot that it reads.
#ifndef PZ_VALUATION_H
#define PZ_VALUATION_H

#include "compiler/middle/model/model.h"

typedef struct {
  int64_t value;
  uint64_t round;
} Remembered;

typedef struct {
  Arena *arena;
  int64_t *slots;
  LIST(Remembered) memory; // by term id, since terms share their parts
  uint64_t round;
} Valuation;

Valuation valuation_new(const Model *model);

// The term must not call the evaluator.
int64_t valuation_of(Valuation *valuation, const Term *term);

// The same, as if one part had that value. Its depth must be more than 1.
int64_t valuation_given(Valuation *valuation, const Term *term, const Term *part, int64_t value);

// The slot that a term reads; -1 if it reads none or several, or calls the evaluator.
static inline int term_only_slot(const Term *term) {
  return term->first_slot == term->last_slot && !term->calls ? term->last_slot : -1;
}

// For a term that reads no other slot.
static inline int64_t valuation_with(Valuation *valuation, const Term *term, int slot,
                                     int64_t value) {
  valuation->slots[slot] = value;
  return valuation_of(valuation, term);
}

#endif
