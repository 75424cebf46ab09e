// Exact cover over bit sets, with forced moves, branching on the item with the fewest options.
//
// It makes the choices of Knuth's Algorithm X. Each item that must be covered has a lane of 16
// bits for its options, or several lanes, so an option has a bit in each of its items. Choosing it
// clears a fixed mask from the whole state, and one pass of vector instructions then finds every
// item that has one option or none.
#ifndef PZ_COVER_H
#define PZ_COVER_H

#include "runtime/formula/traversal.h"

enum { LANE_BITS = 16, BLOCK_ITEMS = 16 };

// A lane for each item of a block.
typedef uint16_t Plane __attribute__((vector_size(32), aligned(2), may_alias));

typedef uint16_t __attribute__((may_alias)) Lane;

// A state is planes. The first few hold a bit for each item that is still to be covered, a lane
// for each block. Then each block has as many planes as its largest item needs.
typedef struct {
  int blocks, planes, most_chosen;
  const int *first_plane; // by block, and one more
  const Plane *start;
  const Plane *clears; // by input: `planes` planes
  const int *inputs;   // by bit of the state
  Rows bits;           // by input
  Quotas quotas;       // by input
} CoverTables;

typedef struct {
  int lane, end; // of the item that is branched on, counted through the state
  unsigned left; // of the lane, still to try
  int chosen;    // options so far
  int tried, options;
  uint64_t load;
} CoverFrame;

typedef struct {
  const CoverTables *tables;
  Traversal *traversal;
  Growable frames, states; // by depth
  Growable chosen;
  Growable failures; // by block and item, once cover_learn() has been called
  int levels, depth;
  bool is_fresh; // the first state has not been looked at
} CoverSearch;

// These are as in sweep.h.
bool cover_open(CoverSearch *cover, const CoverTables *tables, Traversal *traversal);
void cover_close(CoverSearch *cover);
void cover_start(CoverSearch *cover, const Lit *given, int count);
Outcome cover_run(CoverSearch *cover, uint64_t work);
double cover_share(const CoverSearch *cover);

// Among items with two options, makes it branch on the one that has most often had none. That
// shortens a search for few answers, but the prefixes then depend on what went before.
bool cover_learn(CoverSearch *cover);

#endif
