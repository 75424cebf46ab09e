// Questions about plays, and what the engines for them share.
//
// A score is the objective's values, negated if they are to be maximised. A horizon is the most
// that the model counts a measure up to, where the rules set no limit to it.
#ifndef PZ_SOLVE_PLAYS_H
#define PZ_SOLVE_PLAYS_H

#include "compiler/middle/symmetry/interchanges.h"
#include "runtime/parallel/team.h"
#include "solve/plays/task.h"

// plays.c
void plays_solve(Search *search);

// Sets the model and the kernel with which plays_solve() would begin.
bool plays_compile(Search *search);

PRINTF_LIKE(3) void plays_progress(Search *search, const char *phase, const char *format, ...);

// plan.c: stages and analyses a model, fills the portfolio, and lowers the kernel that its engines
// need. Returns false if that failed.
bool plan_search(Portfolio *portfolio, StageOptions options);

// Makes the kernel, without the moves that a switchboard can make in its place.
void plan_lower(Search *search);
bool plan_needs_weights(const Portfolio *portfolio);

// Whether the engine that is due can do without the kernel's moves.
bool plan_next_makes_moves(const Portfolio *portfolio);

void plays_explain_growth(Search *search);

// symmetries.c: the maps of the board that keep the rules, or only the identity if they are not to
// be used.
Permutations plays_symmetries(Search *search);

// The interchangeable parts that are to be used. Under `explore` they leave the start as it is.
Interchanges plays_interchanges(Search *search);

// Returns whether the maps, which must be a group or none, or the parts are of use to the quotient.
bool plays_add_symmetries(Search *search, Permutations maps, Interchanges parts,
                          Quotient *quotient);

// For a plain search for one play; NULL if it would not gain.
const Quotient *plays_quotient_by_parts(Search *search);

// space.c: readies search->space for the kernel. The second also lists its starts.
void plays_begin_space(Search *search);
void plays_open_space(Search *search);

// Makes the kernel anew for a model that has gained or lost functions. The starts stay, and so do
// the states that paused engines hold.
bool plays_lower_again(Search *search);

// scores.c: of a play that ends in a state at some distance; undefined if it is rejected.
Value plays_score(Search *search, const uint64_t *state, const int64_t *distance);

// Of any play of so many moves, where all weigh the same.
Value plays_score_of_length(Search *search, int64_t moves);

// Whether plays past the horizon could change the result. `best` is undefined if none was found.
bool plays_need_horizon(const Search *search, Value best);

// Records that no play within the horizon that is still to be found has a better score than this.
// It is undefined if there is none to be found.
void plays_note_bound(Search *search, Value score);

// trails.c: offers every play through these states, or only one. Returns whether more are wanted.
bool plays_offer_trail(Search *search, const States *trail, bool every);

// Keeps a play that need not be the best, unless the checker gives it no better value than another.
void plays_offer_interim(Search *search, const States *trail);

// teams.c: whether a search may be shared out by its layers.
bool plays_may_share_layers(const Search *search);

// For the settings of a record: it changes with the way that positions are packed. 0 for NULL.
uint64_t plays_hash_states(const Search *search, const States *states);

// Workers meet after every layer, so narrow ones are shared only for the sake of a checkpoint.
bool plays_layers_are_wide(const Search *search, uint64_t states, uint64_t layers);

// A worker's part of an exploration. `visit` is to be called with `sink`.
typedef void TeamExplorer(Engine *engine, Team *team, CountVisitor *visit, void *sink);

// Explores anew on all the workers. The two numbers tell one way of packing states from another.
void plays_explore_in_team(Engine *engine, TeamExplorer *explore, size_t nodes, size_t symmetries);

#endif
