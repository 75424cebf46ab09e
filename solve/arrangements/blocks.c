// Where no row joins some variables to the rest, they are a block whose cheapest values do not
// depend on the others. So each block is searched by itself, with the others as they are in a good
// answer, and the work of the blocks adds up where it would have multiplied.
#include <string.h>

#include "base/forest.h"
#include "solve/arrangements/prover.h"

// By input: one that stands for its block. Those that share no row with another are all in block 0.
// Returns how many other blocks there are.
static int find_blocks(const Inequalities *system, int *blocks) {
  int count = 0;
  for (const Inequality *row = system->rows.items; row < system->rows.items + system->rows.count;
       row++)
    for (int i = 0; i < row->count && row->count > 1; i++) {
      int variable = lit_variable(row->lits[i]);
      count += !blocks[variable];
      blocks[variable] = blocks[variable] ? blocks[variable] : variable;
      int own = forest_root(blocks, variable),
          first = forest_root(blocks, lit_variable(row->lits[0]));
      count -= own != first;
      blocks[own] = first;
    }
  for (int input = 1; input <= system->inputs; input++)
    blocks[input] = forest_root(blocks, input);
  return count;
}

static Lit lit_in(const bool *holds, int input) { return lit_of(input) | !holds[input]; }

void prover_keep_reference(Prover *prover, const int *inputs, int count) {
  const Inequalities *system = prover->system;
  memset(prover->reference, 0, (size_t)system->variables);
  for (int i = 0; i < count; i++)
    prover->reference[inputs[i]] = true;
  prover->target = -1;
  for (int input = 1; input <= system->inputs; input++)
    prover->target += system->costs[lit_in(prover->reference, input)];
}

// Takes the block's values from the task's best answer, if they are cheaper there.
static void borrow_values(Prover *prover, const int *blocks, int block) {
  const Inequalities *system = prover->system;
  Ints best = prover->base.task->aim.best_inputs;
  bool *holds = NEW_ARRAY(&prover->arena, bool, system->variables);
  for (int i = 0; i < best.count; i++)
    holds[best.items[i]] = true;
  int64_t change = 0;
  for (int input = 1; input <= system->inputs; input++)
    if (blocks[input] == block)
      change +=
          system->costs[lit_in(holds, input)] - system->costs[lit_in(prover->reference, input)];
  for (int input = 1; input <= system->inputs && change < 0; input++)
    prover->reference[input] = blocks[input] == block ? holds[input] : prover->reference[input];
  prover->target += change < 0 ? change : 0;
}

static void search_block(Prover *prover, ProverSearch *round, const int *blocks, int block) {
  ArenaMark mark = arena_mark(&prover->arena);
  Permutations all = prover->symmetries;
  borrow_values(prover, blocks, block);
  prover->symmetries = (Permutations){0};
  for (int g = 0; g < all.count; g++) {
    bool keeps = true;
    for (int input = 1; input <= prover->system->inputs; input++)
      keeps &= (blocks[input] == block) == (blocks[all.items[g][input]] == block);
    if (keeps)
      PUSH(&prover->arena, prover->symmetries, all.items[g]);
  }
  for (int input = 1; input <= prover->system->inputs; input++)
    if (blocks[input] != block)
      PUSH(prover->base.task->portfolio.arena, prover->assumed, lit_in(prover->reference, input));
  prover->base.traversal.work += (uint64_t)prover->system->inputs * (uint64_t)(10 + all.count);
  prover_run_round(prover, round);
  prover->assumed.count = 0;
  prover->symmetries = all;
  arena_release(&prover->arena, mark);
}

bool prover_may_search_blocks(Prover *prover) {
  FormulaTask *task = prover->base.task;
  if (task->cube || prover->assumed.count || !prover_direct_system(&task->task))
    return false;
  int *blocks = prover->blocks = NEW_ARRAY(&prover->arena, int, prover->system->variables);
  return find_blocks(prover->system, blocks) > 1 && search_uses(task->task.search, OPTIMISE_BLOCKS);
}

void prover_search_blocks(Prover *prover, ProverSearch *round) {
  const Inequalities *system = prover->system;
  Ints best = prover->base.task->aim.best_inputs;
  bool *reference = prover->reference = NEW_ARRAY(&prover->arena, bool, system->variables);
  prover_keep_reference(prover, best.items, best.count);
  for (int block = 0; block <= system->inputs && !prover->is_stopped; block++)
    if (prover->blocks[block] == block)
      search_block(prover, round, prover->blocks, block);
  prover->reference = NULL;
  Ints inputs = {0};
  for (int input = 1; input <= system->inputs; input++)
    if (reference[input])
      PUSH(&prover->arena, inputs, input);
  if (!prover->is_stopped && prover->target < prover_ceiling(prover->base.task, system))
    prover_answer_inputs(prover, inputs.items, inputs.count);
}
