// The one interface of every engine.
//
// A task is something to be found in one form of the puzzle. Each type of engine makes an offer for
// it, and the portfolio opens those that suit and runs them in turns. It sees only their standings.
// Work is counted, never timed, so a run always goes the same; a unit is about a nanosecond.
#ifndef PZ_ENGINE_H
#define PZ_ENGINE_H

#include "base/coroutine.h"
#include "base/outcome.h"
#include "solve/search/search.h"

typedef enum {
  FORM_SPACE,   // the positions of a play, and the moves between them
  FORM_ROUTE,   // a graph, and what the rules demand of a route in it
  FORM_SLOTS,   // an arrangement's unknowns and rules, as they were staged
  FORM_FORMULA, // the same, grounded to literals and constraints
} Form;

typedef enum {
  GOAL_VISIT,    // hands over answers, until no more are wanted
  GOAL_BEST,     // hands over better and better answers, or proves higher and higher bounds
  GOAL_COUNT,    // counts the answers or their classes, with no need to make them
  GOAL_TABULATE, // the same, by the value of `count by`
  GOAL_EXPLORE,  // counts the positions at each distance
} Goal;

// The first member of each form's own task.
typedef struct {
  Search *search;
  Form form;
  Goal goal;
  bool wants_few;   // answers, so the search may well end early
  const char *name; // tells it from the question's other tasks; NULL if it may not be split

  bool has_structures;     // which only an engine with propagators can heed
  bool is_for_any_engine;  // whichever the user has asked for
  bool is_short_of_memory; // the portfolio has found so, and asks for offers again
} Task;

// How far an engine's `left` can be trusted.
typedef enum {
  FORECAST_NONE,
  FORECAST_ROUGH, // not to be compared with another's, as when some rules are tested only at leaves
  FORECAST_FAIR,
  FORECAST_TRIAL, // it will be firm, but it is too soon to tell
  FORECAST_FIRM,  // within a small factor
} Forecast;

// An engine takes part unless another's role leaves it out. One that was asked for runs alone.
typedef enum {
  ROLE_UNSUITED,
  ROLE_FALLBACK, // it is left out beside a specialist
  ROLE_CONTENDER,
  ROLE_SPECIALIST,
  ROLE_SOLE, // it is sure to be the best, so all others are left out
} Role;

typedef struct {
  Role role;

  // It has `head_start` work before any is shared. Of several, the highest priority goes first.
  int priority;
  uint64_t head_start;

  uint64_t setup; // the work of opening, which waits until the engine's share would pay for it

  // If this is not 0, it has no turn until the portfolio has done so much work, and then has all.
  uint64_t takes_over_at;

  // Work that it may do before it can first pause. It must earn that first, unless every firm
  // forecast is hopeless.
  uint64_t lump;

  double share;      // of the work while there is no evidence, from 0 to 1; 0 stands for 1
  Forecast forecast; // at the start
  bool gives_way;    // to the others, once its memory could not double
  bool is_bursty;    // a pause costs it much, so its turns grow with its work
  bool leaps;        // one answer may rule out many, so their number says little

  const void *analysis; // that the offer took, for the engine's own use
} Offer;

static const double NO_END_IN_SIGHT = 1e30;

// All that the portfolio may know of an engine. The portfolio starts it from the offer, and the
// engine keeps it up to date.
typedef struct {
  uint64_t work;  // in all
  uint64_t setup; // the part of that which was no search
  uint64_t nodes; // for the user
  double share;   // as in the offer, or up to 8 by its own evidence

  double found;     // answers so far, with those that they stand for
  bool speeds_up;   // it finds them faster as it goes, so its trend counts
  bool is_favoured; // it is to keep its share, however slowly it begins

  double done; // of its search, from 0 to 1
  double left; // work
  Forecast forecast;
  bool is_lean; // the others' form has grown so large that their work takes longer than they count

  int64_t bound; // no answer is better; INT64_MIN if the engine proves no bounds
  int workers;   // how many could share its work, if more than one

  size_t bytes; // that it holds, as the portfolio has measured
} Standing;

typedef struct Engine Engine;
typedef struct Portfolio Portfolio;

// How a long search is begun again on all the workers, with its shards and its checkpoint.
typedef struct {
  // Asked before the portfolio's first turn, and after each of this engine's. An engine with saved
  // work has every turn until it has taken that up.
  bool (*is_due)(const Portfolio *portfolio, const Engine *engine);
  Outcome (*run)(Portfolio *portfolio, Engine *engine);

  bool replaces_turn; // is_due() is asked before each turn instead, and run() is that turn

  // Tries the settings that version 2 could have saved this task with: see split_recognise(). It
  // gets only an id, a type and a task. May be NULL.
  void (*recognise)(const Engine *engine);
} Splitter;

typedef struct EngineType {
  const char *name, *purpose; // for --engine and for help
  Form form;
  size_t bytes; // of its own struct, whose first member is an Engine and which starts as zeros

  // `is_forced` says that the user has asked for it, so it should accept all that it can do.
  Offer (*offer)(Task *task, bool is_forced);

  // Both may be NULL. open() returns false with the budget stopped, and close() is called even so.
  bool (*open)(Engine *engine);
  void (*close)(Engine *engine);

  // It has one of these two. run() does about that much work, and can be called again. search()
  // goes to the end on a stack of its own, and is paused inside engine_spend(). Either first heeds
  // any bound or assumption that the task has gained.
  Outcome (*run)(Engine *engine, uint64_t work);
  Outcome (*search)(Engine *engine);

  const Splitter *splitter; // NULL if it always runs alone
  const void *methods;      // that its form asks for besides; may be NULL

  // Tries to answer from what it has kept in the batch, before any form is made; may be NULL.
  bool (*answer_from_batch)(Search *search);

  // It has other engines do parts of its task, so it is asked for an offer whichever engine the
  // user wants. If that is another, it should accept only what it can hand to that one.
  bool delegates;

  bool has_propagators; // for runtime/formula/structures.h

  // Names the code at the heart of its search, if other engines have that too. They cannot confirm
  // each other's figures as a stranger can.
  const char *core;
} EngineType;

// How an engine's standing has grown. It is the portfolio's.
typedef struct {
  int64_t bound;
  uint64_t work;
} ProvedBound;

typedef struct {
  double work, found; // at the last doubling of the work
  double power;       // of the work, as which the answers then grew
  LIST(ProvedBound) bounds;
} History;

struct Engine {
  EngineId id;
  const EngineType *type;
  Task *task;
  Portfolio *portfolio;
  Offer offer;
  Standing standing;

  Outcome outcome; // of its last turn
  bool is_open, is_out;
  History history;
  Coroutine *coroutine;
  uint64_t turn_ends; // at this work
};

// engines/list.c. The ids run from 1 to engine_count().
int engine_count(void);
const EngineType *engine_type(EngineId id);

// Adds to the work of a search(), and pauses it if its turn is over. Other engines then run, so it
// must hold nothing in the evaluator's scratch memory. Returns whether to go on.
bool engine_spend(Engine *engine, uint64_t work);

// Ends the turn of a search() now.
bool engine_yield(Engine *engine);

// Does nothing if it is open. Returns false with the budget stopped.
bool engine_open(Engine *engine);

// Opens it if need be, and runs it for about that much work.
Outcome engine_run(Engine *engine, uint64_t work);

// It can be opened again.
void engine_close(Engine *engine);

// Its work, less that of setting up.
static inline double engine_searched(const Engine *engine) {
  return (double)(engine->standing.work - engine->standing.setup);
}

#endif
