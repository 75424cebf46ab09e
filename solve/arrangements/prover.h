// What the engines that search a task's inequalities by branch and bound have in common.
//
// Such an engine goes in rounds. Each shows that no answer costs as little as some target, or finds
// the best one, so the bound that a limit leaves rises with time. Its search is recursive, and is
// paused inside prover_spend().
//
// It uses the symmetries by orbital branching (Ostrowski, Linderoth, Rossi and Smriglio 2011):
// either a literal holds, and only its stabiliser is left, or none of its orbit does.
#ifndef PZ_PROVER_H
#define PZ_PROVER_H

#include "solve/arrangements/task.h"

typedef struct Prover Prover;
typedef void ProverSearch(Prover *prover);

// The first member of the engine's struct.
struct Prover {
  FormulaEngine base;
  const Inequalities *system;
  Arena arena; // until it is closed
  Lits assumed;
  Permutations symmetries; // that keep those and the costs
  int64_t most;            // that an answer may cost, to be of use in this round
  double done;             // of the round, as the search guesses it

  // If this is set, it searches everything whatever is assumed, in no rounds, and keeps
  // `standing.left` itself.
  bool is_direct;

  // While it searches block by block: the best answer that it knows, by input. The target is then
  // just below the cost of that.
  bool *reference;
  int *blocks;

  ProverSearch *search;
  Coroutine *coroutine;
  int64_t target, step;
  uint64_t turn_ends, round_began; // the latter is 0 before the first
  int defeats;                     // rounds in a row that another engine has ended
  bool awaits_answer;              // so the round ends once the task has one
  bool is_overtaken, is_stopped;
};

// The task's inequalities if they are all that an answer must obey, and most inputs have a cost;
// else NULL.
const Inequalities *prover_direct_system(Task *task);

// Those of the task's generators that take each literal to one with the same cost.
Permutations prover_symmetries(Arena *arena, const FormulaTask *task, const Inequalities *system);

// The most that a better answer may cost; negative if there is none.
int64_t prover_ceiling(const FormulaTask *task, const Inequalities *system);

Offer prover_offer(Role role, const Inequalities *system);
void prover_open(Engine *engine, ProverSearch *search);
void prover_close(Engine *engine);
extern const FormulaMethods PROVER_METHODS;

// Runs rounds until the search is over.
void prover_deepen(Prover *prover, ProverSearch *round);
void prover_run_round(Prover *prover, ProverSearch *round);

// No answer under what is assumed costs less.
void prover_raise(Prover *prover, int64_t cost);

// Hands over the answer in which the priced literals at these places hold, or all but those.
void prover_answer(Prover *prover, const int *places, int count, bool are_the_others);
void prover_answer_inputs(Prover *prover, const int *inputs, int count);

void prover_pause(Prover *prover);

// Returns whether to go on with the round. `most` may have fallen.
static inline bool prover_spend(Prover *prover, uint64_t work) {
  if ((prover->base.traversal.work += work) >= prover->turn_ends)
    prover_pause(prover);
  return !prover->is_overtaken && !prover->is_stopped;
}

// Both are made in the prover's arena, and the orbit is one of inputs.
Ints prover_orbit(Prover *prover, Permutations group, int input);
Permutations prover_stabiliser(Prover *prover, Permutations group, int input);

// blocks.c. The second needs the task to have an answer.
bool prover_may_search_blocks(Prover *prover);
void prover_search_blocks(Prover *prover, ProverSearch *round);
void prover_keep_reference(Prover *prover, const int *inputs, int count);

#endif
