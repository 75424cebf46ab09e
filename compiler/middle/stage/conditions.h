// Staging of goals, `always`, `require` and objectives.
#ifndef PZ_STAGE_CONDITIONS_H
#define PZ_STAGE_CONDITIONS_H

#include "compiler/middle/stage/staged.h"

// That every statement of a kind holds, but for those that read any of `skipped`. What cannot be
// staged becomes a site.
Term *stage_conditions(Stager *stager, StmtKind kind, unsigned skipped);

// One statement with values for its loop variables, or one thing that a declaration demands.
typedef struct {
  Term *term;
  const Stmt *stmt; // NULL for a declaration
  LIST(Variable) variables;
  const Kind *kind; // if it says how many of these there are
  bool is_implied;  // by the others
} StagedRule;

typedef LIST(StagedRule) StagedRules;

// Adds a rule for each instance of the statement that can fail.
void stage_instances(Stager *stager, const Stmt *stmt, StagedRules *rules);

// A call that has the evaluator test the whole statement.
Term *stage_by_evaluator(Stager *stager, const Stmt *stmt, const char *why);

// Fills in each aim's `whole` and `may_fail`.
void stage_aims(Stager *stager);

#endif
