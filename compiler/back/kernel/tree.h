// A kernel function on its way down: first a list of cases, then a tree of tests.
//
// Cases that share a test are put under one, and tests of one slot against
// several values become a switch. That is how a position meets only the few
// moves that it has, of the hundreds that the rules were unrolled into.
#ifndef PZ_TREE_H
#define PZ_TREE_H

#include "compiler/middle/analyse/valuation.h"
#include "compiler/middle/term/rewrite.h"

// One output record, made where the guard holds.
typedef struct {
  const char *remark;
  Term *guard;
  const Action *action; // whose result begins the record; NULL if it has no state
  TermList extras;      // the words after that
} Case;

typedef LIST(Case) Cases;

// Its terms read words, and no longer slots.
typedef struct Branch {
  TermList tests; // all must hold
  Term *subject;  // if there is one, only the inner branch with its value is taken
  int64_t value;
  LIST(struct Branch *) inner;
  const char *remark;
  TermList record; // to emit, if it has words
} Branch;

// With `in_order`, cases stay in their order and are not grouped.
Branch *tree_build(Model *model, Cases cases, bool in_order);

// The context of the rewrite below.
typedef struct {
  const Model *model;
  Valuation valuation;
} Packer;

// pack.c: a rewrite from slots to the words that hold them.
Rewrite pack_begin(const Model *model);
TermList pack_result(Rewrite *pack, const Action *action);

// lanes.c: a term's operands, packed. Those of a sum or a conjunction may be fewer and in any
// order.
TermList lanes_pack_operands(Rewrite *pack, const Term *term);

// emit.c
typedef struct KernelBuilder KernelBuilder;

KernelBuilder *emit_begin(Model *model);

// With `first_only`, an input is done when it has given one record.
KernelFunction emit_function(KernelBuilder *builder, const Branch *root, int in_words,
                             int out_words, bool first_only);
void emit_end(KernelBuilder *builder, Kernel *kernel);

#endif
