#include <cadical.hpp>

extern "C" {
#include "proof/write/cadical.h"
}

struct TracedSolver final : CaDiCaL::Terminator {
  CaDiCaL::Solver cadical;
  bool (*must_stop)(void *context) = nullptr;
  void *context = nullptr;

  bool terminate() override { return must_stop(context); }
};

TracedSolver *traced_open(FILE *proof, bool (*must_stop)(void *context), void *context) {
  TracedSolver *solver = new TracedSolver;
  solver->must_stop = must_stop;
  solver->context = context;
  solver->cadical.configure("unsat");
  solver->cadical.set("quiet", 1);
  solver->cadical.set("binary", 0);
  solver->cadical.set("lucky", 0);
  // From 2.2 on it can add variables of its own.
  solver->cadical.set("factor", 0);
  solver->cadical.trace_proof(proof, "proof");
  solver->cadical.connect_terminator(solver);
  return solver;
}

void traced_close(TracedSolver *solver) { delete solver; }
void traced_add(TracedSolver *solver, int literal) { solver->cadical.add(literal); }
void traced_freeze(TracedSolver *solver, int variable) { solver->cadical.freeze(variable); }
int traced_solve(TracedSolver *solver) { return solver->cadical.solve(); }
bool traced_holds(TracedSolver *solver, int variable) { return solver->cadical.val(variable) > 0; }
