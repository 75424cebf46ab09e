// Forward checking: each unknown keeps its values as a bit set, and loses those that the unknowns
// already set rule out.
//
// It is for rules such as "all the differences differ". There the values of two unknowns together
// claim a token, which nothing else may then claim. A formula needs a gate for every such pair of
// values, and spends its time on them; here a pair is one entry of a table.
#ifndef PZ_FORWARD_H
#define PZ_FORWARD_H

#include "runtime/formula/traversal.h"

enum { FORWARD_MOST_UNKNOWNS = 256, FORWARD_MOST_VALUES = 256 };

typedef uint16_t ClaimToken; // 0 is none

// What one unknown's values claim, once `other` is set. That may be the unknown itself, and then
// there is one row.
typedef struct {
  int other;
  const ClaimToken *rows; // by the other's value, and then its own
} ClaimTable;

// The values that `other` may still have.
typedef struct {
  int other;
  bool is_tight;           // it rules out so much that it is worth following from open unknowns too
  const uint64_t *allowed; // a set for each of its own values
} PairTable;

typedef struct {
  int size, claim_count, pair_count;
  const Lit *lits; // by value
  const ClaimTable *claims;
  const PairTable *pairs;
} ForwardUnknown;

typedef struct {
  int unknown;
  const int64_t *weights; // by value
} ForwardAddend;

typedef struct {
  int count;
  const ForwardAddend *addends;
  int64_t constant, least, most;
} ForwardSum;

typedef struct {
  int count, words; // of unknowns, and of a set of values
  int tokens;       // they are below this
  int needed_count, sum_count;
  const ForwardUnknown *unknowns;
  const uint64_t *start; // a set for each unknown
  const int *unknown_of; // by input
  const int *needed;     // the tokens that every answer claims
  const ForwardSum *sums;
  bool has_aim; // the last sum is also held under the search's ceiling
} ForwardTables;

typedef struct {
  int unknown, claimed; // `claimed` is the length of the trail before it was set
  int ways, tried;
} ForwardLevel;

typedef struct {
  const ForwardTables *tables;
  Traversal *traversal;
  Growable memory;
  uint64_t *sets; // by depth and unknown
  int64_t *values;
  ForwardLevel *levels;
  int *chosen;
  ClaimToken *trail;
  bool *is_claimed, *has_shrunk;
  int depth, claimed;
  int64_t ceiling;
} Forward;

// Returns false if memory is short.
bool forward_open(Forward *search, const ForwardTables *tables, Traversal *traversal);
void forward_close(Forward *search);

// Begins a search in which these literals of inputs hold.
void forward_start(Forward *search, const Lit *given, int count);
Outcome forward_run(Forward *search, uint64_t work);

// An estimate of how much of the search is done, from 0 to 1.
double forward_share(const Forward *search);

#endif
