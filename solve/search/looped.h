// Runs the rules that are not unrolled, in their looped form.
//
// The evaluator gives the constants. It also takes over a rule with reals, and every rule once the
// looped form has met a limit, since it has wider ones and says where they are passed.
#ifndef PZ_SEARCH_LOOPED_H
#define PZ_SEARCH_LOOPED_H

#include "solve/search/search.h"

// Whether the condition of a site holds in a state.
bool looped_test_site(Search *search, int site, const uint64_t *state);

// Whether every `require` holds in a world. It is a Requirements for routes_accept_by().
bool looped_test_world(void *search, const World *world);

// Adds the successors of a boxed play's state, each with its weights.
void looped_expand(Search *search, const uint64_t *state, States *successors);

// Says for --explain how a condition is tested, or with NULL how the moves are made.
void looped_explain(Search *search, const Stmt *stmt, const char *why);
void looped_explain_sites(Search *search, const Model *model);

// The rounds of its loops so far, and the evaluator's steps.
uint64_t looped_steps(const Search *search);

void looped_stop(Search *search);

#endif
