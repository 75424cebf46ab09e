// A formula in CaDiCaL, or in a learner, which can also take its lines and regions.
//
// Networks are enforced lazily. When a model has a set in several pieces, each piece gets a cut,
// which says that it must reach out or go, and the search goes on with all that it has learnt.
// Work is counted in conflicts and never by the clock, so a run can be repeated exactly. The
// budget's limits on time and memory hold inside the solver.
#ifndef PZ_SAT_H
#define PZ_SAT_H

#include "compiler/forms/clauses/cnf.h"
#include "runtime/learning/learner.h"

typedef enum { SAT_FOUND, SAT_NONE, SAT_PAUSED } SatResult;

typedef struct {
  const Formula *formula;
  Budget *budget;
  Arena arena;
  struct CCaDiCaL *solver; // NULL if there is a learner
  Learner *learner;
  Clause pending; // for the learner
  struct HeldSolver *held;
  Cnf *cnf;
  uint64_t work; // in the units of runtime/formula/traversal.h
  uint64_t conflicts, cuts, polls;
  size_t charged; // bytes, for the clauses
  int scope;      // a variable that is assumed, and on which added clauses depend; or 0
  Ints clause;
  Ints model;            // the inputs that hold, after SAT_FOUND
  int *piece_of, *queue; // by vertex
} Sat;

// The struct must not move until it is closed.
void sat_open(Sat *sat, const Formula *formula);
void sat_open_learner(Sat *sat, const Formula *formula);
void sat_close(Sat *sat);

// About the work that opening takes.
uint64_t sat_setup_work(const Formula *formula);

// What the first bound on the objective will add to that.
uint64_t sat_objective_work(const Formula *formula);

void sat_add_clause(Sat *sat, Lits lits);

// The clauses added from now on hold only until the next call. What is learnt without them stays.
void sat_begin_scope(Sat *sat);

// Gives SAT_PAUSED after about that much work, or with the budget spent.
SatResult sat_solve(Sat *sat, Lits assumptions, uint64_t work);

// After SAT_NONE from CaDiCaL: whether the proof used this assumption.
bool sat_needed(Sat *sat, Lit assumption);

// The rest is for this folder, whose literals are as in DIMACS. Whether one holds in the model, and
// whether it is known to hold in all.
bool sat_holds(const Sat *sat, int literal);
bool sat_is_fixed(const Sat *sat, int literal);

static inline Lit sat_learner_lit(int literal) {
  return literal < 0 ? lit_not(lit_of(-literal)) : lit_of(literal);
}

// learning.c: gives the formula to a new learner, and has it search.
void sat_start_learner(Sat *sat);
SatResult sat_ask_learner(Sat *sat, Lits assumptions, uint64_t work);

// cuts.c: adds clauses against what is wrong with the model's networks. False if nothing is.
bool sat_add_cuts(Sat *sat);

#endif
