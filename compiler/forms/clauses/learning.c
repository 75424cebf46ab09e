// Gives a formula to a learner: its gates and constraints as clauses, and its structures whole.
#include "compiler/forms/clauses/sat.h"
#include "runtime/learning/theories.h"

static void add_literal(void *context, int literal) {
  Sat *sat = context;
  if (literal) {
    PUSH(&sat->learner->arena, sat->pending, sat_learner_lit(literal));
    return;
  }
  learner_add_clause(sat->learner, sat->pending);
  sat->pending.count = 0;
}

static Lit translate(Sat *sat, Lit lit) {
  return lit_variable(lit) ? sat_learner_lit(cnf_literal(sat->cnf, lit)) : lit;
}

static const Lit *translate_all(Sat *sat, const Lit *lits, int count) {
  Lit *own = NEW_ARRAY(&sat->learner->arena, Lit, count);
  for (int i = 0; i < count; i++)
    own[i] = translate(sat, lits[i]);
  return own;
}

static void add_regions(Sat *sat, SizedRegions regions) {
  int vertices = regions.neighbours.count;
  Joint *joints =
      arena_copy(&sat->learner->arena, regions.joints, sizeof(Joint) * (size_t)regions.joint_count);
  for (int i = 0; i < regions.joint_count; i++)
    joints[i].lit = translate(sat, joints[i].lit);
  regions.joints = joints;
  regions.open = translate_all(sat, regions.open, regions.neighbours.starts[vertices]);
  regions.sizes.items = translate_all(sat, regions.sizes.items, regions.sizes.starts[vertices]);
  learner_add_regions(sat->learner, regions);
}

void sat_start_learner(Sat *sat) {
  const Formula *formula = sat->formula;
  sat->learner = NEW(&sat->arena, Learner);
  learner_open(sat->learner, sat->budget, formula->inputs, formula->gates.count + 1);
  sat->cnf = cnf_new(formula, &sat->arena, add_literal, sat);
  cnf_add_constraints(sat->cnf);
  for (int i = 0; i < formula->lines.count; i++) {
    RunsLine line = formula->lines.items[i];
    line.cells = translate_all(sat, line.cells, line.length);
    learner_add_line(sat->learner, line);
  }
  for (int i = 0; i < formula->regions.count; i++)
    add_regions(sat, formula->regions.items[i]);
}

SatResult sat_ask_learner(Sat *sat, Lits assumptions, uint64_t work) {
  enum { WORK_OF_A_CALL = 100 };
  Learner *learner = sat->learner;
  for (int i = 0; i < assumptions.count; i++)
    cnf_literal(sat->cnf, assumptions.items[i]);
  if (sat->budget->stop)
    return SAT_PAUSED;
  for (int i = 0; i < assumptions.count; i++)
    PUSH(&learner->arena, sat->pending, translate(sat, assumptions.items[i]));
  if (sat->scope)
    PUSH(&learner->arena, sat->pending, sat_learner_lit(sat->scope));
  uint64_t before = learner->work;
  LearnerResult result = learner_solve(learner, sat->pending, work);
  sat->pending.count = 0;
  sat->work += WORK_OF_A_CALL + learner->work - before;
  return result == LEARNER_FOUND ? SAT_FOUND : result == LEARNER_NONE ? SAT_NONE : SAT_PAUSED;
}
