// One call of split_prefixes() or split_layers(): what the files of this folder share.
#ifndef PZ_VENTURE_H
#define PZ_VENTURE_H

#include "solve/split/plan.h"
#include "solve/split/split.h"

typedef struct {
  Search *search;
  SplitPlan *plan;
  Links *ranks;   // NULL unless they all take part
  EntryName name; // in the checkpoint
  Parcel saved;   // its entry there, as rank 0 has it
} Venture;

// Returns false with the budget stopped.
bool venture_begin(Venture *venture, Search *search, const char *name);

// Sends rank 0's packet to every rank. What is returned lives in the search's arena.
Parcel venture_broadcast(const Venture *venture, Parcel parcel);

// A checkpoint that cannot be written gets a warning and false, and the search goes on.
bool venture_save(const Venture *venture, const Packet *entry, double began);

// Makes a forked copy of the search keep quiet, and to its share of the memory that is left.
void venture_make_worker(Search *search, SolveOptions *options, int workers);

// Lists another worker's answer, or keeps it if it is the best so far. `text` may be NULL.
void venture_take_answer(Search *search, const char *text, bool is_listed);

// These pass on whether a worker has stopped, and why.
void venture_add_stop(Packet *packet, const Budget *budget);
void venture_take_stop(Search *search, Parcel *parcel);

extern const char WORKER_LOST[];

#endif
