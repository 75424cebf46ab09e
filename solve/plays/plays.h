// What the drivers of the engines for plays share.
//
// A question is first given to a plain engine for a moment, which settles most.
// Only one that proves hard pays for the analyses behind the other engines.
#ifndef PZ_SOLVE_PLAYS_H
#define PZ_SOLVE_PLAYS_H

#include "compiler/middle/analyse/symmetries.h"
#include "engines/breadth/breadth.h"
#include "solve/search/search.h"

// Progress is reported after about this much work.
enum { SLICE_OF_WORK = 50000000 };

typedef enum {
  RUN_SETTLED,
  RUN_NEEDS_HORIZON, // the result would depend on plays past the horizon
  RUN_GAVE_UP,
} Run;

// How a plain engine is to be held in.
typedef struct {
  uint64_t most_states; // before it gives up; 0 for no limit
  Fence *fence;         // NULL for none
} Leash;

// choice.c
// What each move adds to an aim, if that is the same for all; else -1.
int64_t choice_step_weight(const Model *model, const Aim *aim);

// Whether the best plays are just those with the fewest moves.
bool choice_wants_fewest(const Model *model);

// Whether each part of the goal speaks of one slot.
bool choice_goal_is_plain(const Model *model);

// The plain engine to begin with; ENGINE_ANY if one was asked for that does not suit.
EngineId choice_first_engine(Search *search);

// Whether the engines that use lower bounds can find the optimum, or the one play that is wanted.
bool choice_may_guide(const Search *search);

// The first aim to which moves add anything; the number of aims if there is none.
int choice_guiding_aim(const Model *model);

// The weights by which those engines go.
Aim choice_guiding_weights(const Model *model);

static inline bool engine_is_guided(EngineId engine) {
  return engine == ENGINE_RACE || engine == ENGINE_ASTAR || engine == ENGINE_IDA ||
         engine == ENGINE_BOUNDED;
}

// The one search of a race that was asked for; ENGINE_ANY if all may take part.
static inline EngineId choice_forced_runner(const Search *search) {
  return search->options->engine == ENGINE_RACE ? ENGINE_ANY : search->options->engine;
}

// plan.c: stages and analyses a model, chooses its engine, and lowers it. False if that failed.
bool plan_search(Search *search, StageOptions options);

int64_t plan_first_horizon(const Search *search);

// Whether a search past the horizons could find nothing as good as this score. A score is the
// objective's values, negated if they are to be maximised.
bool plan_is_settled(const Search *search, Value score);

// Whether looking further and further will settle the question if it has an answer.
bool plan_may_deepen(const Search *search);

// host.c: readies search->space for the kernel, without its starts or with them.
void host_begin_space(Search *search);
void host_open_space(Search *search);

// What a move between two worlds adds to an aim.
int64_t host_weight(Search *search, const Aim *aim, const World *before, const World *after);

// trails.c: offers every play through these states, or only one. Returns whether more are wanted.
bool plays_offer_trail(Search *search, const States *trail, bool every);

// Keeps a play that need not be the best, with the value that the checker gives it.
void plays_offer_interim(Search *search, const States *trail);

// plays.c
void plays_solve(Search *search);

// Sets the model and the kernel with which plays_solve() would begin.
bool plays_compile(Search *search);

// Makes the kernel anew for a model that has gained or lost functions. The starts stay.
bool plays_lower_again(Search *search);

// Records that no play within the horizon that is still to be found has a better score than this.
// It is undefined if there is none to be found.
void plays_note_bound(Search *search, Value score);

PRINTF_LIKE(3) void plays_progress(Search *search, const char *phase, const char *format, ...);

// The score of a play that ends in a state at some distance; undefined if it is rejected.
Value plays_score(Search *search, const uint64_t *state, const int64_t *distance);

// The symmetries of the rules, or only the identity if they are not to be used.
Permutations plays_symmetries(Search *search);
void plays_explain_symmetry(Search *search, const Quotient *quotient);

// The plain engines: shortest.c, counting.c, explore.c and best_plays.c.
Run shortest_find(Search *search, Leash leash);
Run counting_solve(Search *search, Leash leash);
void explore_solve(Search *search);
Run best_plays_solve(Search *search, Leash leash);

// The score of any play of so many moves, where all weigh the same.
Value shortest_score(Search *search, int64_t moves);

// Whether what was found up to the horizon is the result.
Run shortest_stands(Search *search, bool found, int64_t moves);

// Drops the listed goals that break a rule.
void shortest_sift_goals(Search *search, States *goals);

// The most moves of any play; -1 if there is no end to them.
int64_t best_plays_longest(Search *search);

// share_breadth.c
bool plays_may_share_layers(const Search *search);

// Workers meet after every layer, so narrow ones are shared only for the sake of a checkpoint.
bool plays_layers_are_wide(const Search *search, uint64_t states, uint64_t layers);

// Whether a search that has run alone so far is worth beginning again on all the workers.
bool share_breadth_suits(const Search *search, const Breadth *breadth);

// Does that, until it is over or its bound is above `most_moves`.
void share_breadth(Search *search, Breadth *breadth, int64_t most_moves);

// commuting.c: returns false, having settled nothing, if the moves are not of its kind.
bool commuting_solve(Search *search);

// guided.c
// Whether an invariant shows at little cost that there is no play.
bool guided_refutes(Search *search);

// How many states the plain engine should have before guided_solve() takes over.
uint64_t guided_patience(const Search *search);

// Returns false, having settled nothing, if the plain engine must go on without it.
bool guided_solve(Search *search);

#endif
