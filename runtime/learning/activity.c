// A heap of the variables, by how much they have had to do with recent conflicts.
#include "runtime/learning/learner.h"

static bool goes_before(const Learner *learner, int a, int b) {
  return learner->variables[a].activity > learner->variables[b].activity;
}

static void put(Learner *learner, int place, int variable) {
  learner->heap[place] = variable;
  learner->variables[variable].heap_place = place;
}

static void raise_from(Learner *learner, int place, int variable) {
  for (; place && goes_before(learner, variable, learner->heap[(place - 1) / 2]);
       place = (place - 1) / 2)
    put(learner, place, learner->heap[(place - 1) / 2]);
  put(learner, place, variable);
}

static void lower_from_top(Learner *learner, int variable) {
  int place = 0;
  for (int child; (child = 2 * place + 1) < learner->heap_count; place = child) {
    child += child + 1 < learner->heap_count &&
             goes_before(learner, learner->heap[child + 1], learner->heap[child]);
    if (!goes_before(learner, learner->heap[child], variable))
      break;
    put(learner, place, learner->heap[child]);
  }
  put(learner, place, variable);
}

void activity_bump(Learner *learner, int variable) {
  static const double GREATEST = 1e100;
  VariableNote *bumped = &learner->variables[variable];
  bumped->activity += learner->bump;
  if (bumped->activity > GREATEST) {
    for (int v = 0; v < learner->variable_count; v++)
      learner->variables[v].activity /= GREATEST;
    learner->bump /= GREATEST;
  }
  if (bumped->heap_place >= 0)
    raise_from(learner, bumped->heap_place, variable);
}

void activity_restore(Learner *learner, int variable) {
  if (learner->variables[variable].heap_place < 0)
    raise_from(learner, learner->heap_count++, variable);
}

int activity_take_best(Learner *learner) {
  while (learner->heap_count && learner->assigned < learner->variable_count) {
    int best = learner->heap[0];
    lower_from_top(learner, learner->heap[--learner->heap_count]);
    learner->variables[best].heap_place = -1;
    if (!learner->values[lit_of(best)])
      return best;
  }
  return 0;
}
