// A task over a formula, and what its engines have in common.
//
// The answers fall into cases by symmetry, and an engine searches one case after another, each
// under a few assumed literals. A cube of a split search and the user's givens are more of those.
#ifndef PZ_FORMULA_TASK_H
#define PZ_FORMULA_TASK_H

#include "compiler/forms/formula/circuit.h"
#include "compiler/forms/formula/exact.h"
#include "compiler/forms/inequalities/inequalities.h"
#include "solve/arrangements/judge.h"
#include "solve/arrangements/symmetries.h"
#include "solve/portfolio/portfolio.h"

// Of making an answer for the evaluator.
enum { WORK_OF_A_WORLD = 3000, WORK_OF_AN_INPUT = 200 };

// A part of the answers that any engine can search: those of one case in which some literals hold.
typedef struct {
  int case_number;
  Lits lits;
} Cube;

// The one objective that GOAL_BEST makes least.
typedef struct {
  int number;
  Term *term;
  Total total;          // the same, grounded
  bool is_whole;        // the judge takes every answer of the formula
  int64_t ceiling;      // the most that a better answer may have; INT64_MAX until there is one
  int64_t floor;        // the least that any answer can have, as far as is proved
  const Engine *prover; // of that; NULL if none was needed
  Ints best_inputs;     // of the answer that last lowered the ceiling; no list until there is one
} FormulaAim;

// The caller fills in the first part.
typedef struct {
  Task task;
  Problem *problem;
  Judge *judge;
  uint64_t most_taken;     // answers, before the task is given up; 0 for no limit
  Permutations generators; // of symmetries to cut the search by
  Permutations group;      // whose classes are counted; none to count answers
  Symmetries shapes;       // in its place on the plane, where each map is followed by a translation
  FormulaAim aim;
  bool precedes_list; // the count only finds the leader, which lists the answers if it is split
  bool has_breakers;  // in the formula, of which the rules know nothing
  bool has_givens;    // so it will be run again with others
  Lits givens;

  Portfolio portfolio;
  Cases cases;
  const ExactCover *exact;          // NULL if the formula is none
  const Circuit *circuit;           // made when it is first needed
  const Inequalities *inequalities; // likewise
  bool has_sought_inequalities;
  const Cube *cube; // the only part that is being searched; NULL for the whole
  bool is_given_up, is_listing;
  bool was_accepted;    // the last answer, by the judge
  uint64_t improved_at; // the portfolio's work
  Keys seen;            // the answers that have been given to the judge
  bool has_one_finder;  // so no more need be remembered
  Lits lits;            // for any short use
  bool *holds;          // by input; all false between uses

  // What the engines have counted. If `divisor` is not 0, it is so many times one shard's share.
  mpz_t count;
  uint64_t divisor;
  double work_to_finish; // as the last engine foretold it
} FormulaTask;

// The first member of each such engine's struct.
typedef struct {
  Engine engine;
  FormulaTask *task;
  Traversal traversal;
  int passes; // if not 0, it makes so many passes over all the answers, and heeds no cases
  int cases_begun;
  bool is_in_case;
  uint64_t visited;  // answers, since it last began
  uint64_t *weights; // by k: the answers that have k inputs of their case's orbit, weighted
  const char *cuts;  // words for prunings of its own that change its prefixes; may be NULL
  mpz_srcptr total;  // of answers that it has counted without a visit; may be NULL
} FormulaEngine;

// An EngineType's `methods`. All but the first two may be NULL.
typedef struct {
  void (*start)(FormulaEngine *engine, Lits assumed);
  Outcome (*run)(FormulaEngine *engine, uint64_t work);
  void (*tighten)(FormulaEngine *engine); // by the aim's ceiling
  void (*forget)(FormulaEngine *engine);  // the answers so far, before other givens

  // A search of a tree has these: how much of the case is done, whether its prefixes can be shared
  // out (NULL for always), and during a claim the literals that hold in the prefix.
  double (*share)(const FormulaEngine *engine);
  bool (*has_prefixes)(const Problem *problem);
  Lits (*prefix)(const FormulaEngine *engine);

  bool has_narrow_tree; // most of its branches soon end, so it foretells far too much work
  bool knows_gates;     // else it is told only of inputs
  bool counts_shapes;   // it has checked that the rules have the symmetry of the task's `shapes`
} FormulaMethods;

static inline const FormulaMethods *formula_methods(const Engine *engine) {
  return engine->type->methods;
}

// task.c
// Gathers the engines. Returns false if none suits, and the task is to be closed even so.
bool formula_task_open(FormulaTask *task);
void formula_task_close(FormulaTask *task);

// Returns whether it finished, or the judge wanted no more. It can be run again with other givens.
bool formula_task_run(FormulaTask *task);

const Circuit *formula_task_circuit(FormulaTask *task);

// About the work of that.
uint64_t formula_task_circuit_work(const FormulaTask *task);

// Of a search for the best; NULL if they would be too large.
const Inequalities *formula_task_inequalities(FormulaTask *task);

// Whether there is room for tables of that size, which are then worth making.
bool formula_task_affords(const FormulaTask *task, uint64_t bytes);

static inline int formula_task_group_size(const FormulaTask *task) {
  return task->group.count ? task->group.count : task->shapes.count ? task->shapes.count : 1;
}

// Whether any answer will do as well as its images under the generators.
static inline bool formula_task_wants_one_of_an_orbit(const FormulaTask *task) {
  return task->task.goal == GOAL_BEST || task->task.goal == GOAL_VISIT;
}

// The judge has an answer with this score, so only less of the aim will do.
void formula_task_lower_ceiling(FormulaTask *task, Value score);

// No answer has less of the aim. The user is told so at a limit.
void formula_task_raise_floor(FormulaTask *task, int64_t floor);

static inline bool formula_task_may_improve(const FormulaTask *task) {
  return task->aim.ceiling >= task->aim.floor;
}

// What no answer can beat, before any search.
int64_t formula_task_least_aim(const FormulaTask *task);

// How many steps of the aim's sum fit under the ceiling; negative if none does.
int64_t formula_task_steps_allowed(const FormulaTask *task);

// filters.c. The first lowers a problem's filters to the search's kernel. The second also starts
// the machine, if there are any, and returns false if the budget is spent.
void filters_lower(Search *search, Problem *problem);
bool filters_start(Search *search, Problem *problem);

// Whether the filters that can be tested at a slot hold in a state, or all hold for these inputs.
bool filters_sift(Search *search, Problem *problem, uint64_t *state, int slot);
bool filters_pass(Search *search, Problem *problem, const int *inputs, int count);

// cases.c. An engine's open() begins with the first, and the second is its run().
void formula_engine_open(Engine *engine, AnswerVisitor *on_answer);
Outcome formula_engine_run(Engine *engine, uint64_t work);
void formula_engine_rewind(Engine *engine);
void formula_engine_tighten(FormulaEngine *engine);

// answers.c: visitors, whose context is the engine. The first is for one that has tested the
// problem's filters itself.
bool formula_engine_take(void *engine, const int *inputs, int count);
bool formula_engine_filter(void *engine, const int *inputs, int count);

// weights.c. The second returns whether to go on.
void weights_add(FormulaEngine *engine, const int *inputs, int count);
bool weights_list(FormulaEngine *engine, const int *inputs, int count);

// Moves the engine's weights to an array, which may be NULL.
void weights_collect(FormulaEngine *engine, Tallies *weights);

// Sets the task's count to what these weights make.
void weights_to_count(FormulaTask *task, const Tallies *weights);

// split.c
extern const Splitter FORMULA_SPLITTER;

// Looks for work in a checkpoint of version 2 that was split under the present ceiling.
void formula_task_recognise_ceiling(const FormulaTask *task);

#endif
