// The figures of a question, by trying everything on the evaluator.
//
// Nothing here uses the stager, a kernel or an engine, nor the compiler's own symmetries and
// classes. It prunes only by a few rules that it knows by their spelling, such as
// `require r.moves <= 5`; anything else is tested on finished candidates.
#ifndef PZ_BRUTE_H
#define PZ_BRUTE_H

#include <gmp.h>

#include "base/interner.h"
#include "compiler/meaning/puzzle/routes.h"

// What a question comes to, in a form that can be compared. Texts that do not apply are empty.
typedef struct {
  bool is_known;
  bool is_solved;
  Value optimum; // undefined if there is none
  const char *answers, *table, *layers;
  const char *dispute; // a candidate that the checker judges otherwise; NULL if there is none
} Figures;

// Gives up, with nothing known, after `most_work` steps. The result lives in the puzzle's arena.
Figures brute_force(Puzzle *puzzle, int64_t most_work);

// What its files share.

typedef struct {
  int matrix[3][3];
  int shift[3];
  const Value *images; // on a graph
  const int *ranks[2]; // by set of labels: the image of each; NULL if it stays
} Map;

typedef struct {
  Value value;
  mpz_t count;
  Interner classes;
} Row;

typedef struct {
  Puzzle *puzzle;
  const Question *question;
  Eval *eval;
  Arena *arena;
  int64_t work_left;
  LIST(Map) maps;
  Value best;       // the score of the answers that are counted
  LIST(Row *) rows; // the first is the total, and the others are for `count by`
  bool is_infinite;
  const char *dispute;
  LIST(int64_t) layers;
} Brute;

// Takes a step of work, and returns false if there was none left.
bool brute_may_work(Brute *brute);

// Whether a statement of that kind is spelt just so.
bool brute_has_rule(const Brute *brute, StmtKind kind, const char *text);

// The N of `require WHAT <= N` or `== N`; -1 if there is no such rule.
int brute_bound(const Brute *brute, const char *what);

// Whether the objective begins `minimize WHAT`.
bool brute_minimizes(const Brute *brute, const char *what);

// Whether a score is as good as any so far. A better one empties the counts.
bool brute_admits(Brute *brute, Value score);

// Counts `amount` answers that end in `last`, or one if it is NULL. With a `class_name`, only the
// first of that name counts, and as one.
void brute_count(Brute *brute, const World *last, const char *class_name, const mpz_t amount);

typedef void WorldVisitor(Brute *brute, World *world, void *context);
void brute_each_find(Brute *brute, World *world, int first, WorldVisitor *visit, void *context);

void brute_play(Brute *brute);
void brute_arrangement(Brute *brute);

typedef LIST(Route) Routes;

// Every route that its declaration allows, with at most `most_moves` unless that is -1.
Routes brute_routes(Brute *brute, const RouteSpec *spec, int most_moves);

// Visits every placing of the pieces on the plane that the rules can allow. It gives up unless they
// bound and connect the pieces, and either fix one or cannot tell one place from another.
typedef void PiecesVisitor(Pieces pieces, void *context);
void brute_each_cluster(Brute *brute, PiecesVisitor *visit, void *context);

// With no hole or wall.
bool brute_is_open_plane(const Brute *brute);

void brute_find_maps(Brute *brute);

// A name that two answers share just when they are one under `answer` and `up to`.
const char *brute_class_name(Brute *brute, const World *const *worlds, int count);

#endif
