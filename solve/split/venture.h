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

// Stops the search, since its saved work cannot be used.
void venture_refuse(const Venture *venture, const char *why);

// A checkpoint that cannot be written gets a warning and false, and the search goes on.
bool venture_save(const Venture *venture, const Packet *entry, double began);

// Makes a forked copy of the search keep quiet, and to its share of the memory that is left.
void venture_make_worker(Search *search, SolveOptions *options, int workers);

// Lists another worker's answer, or keeps it if it is the best so far. `text` may be NULL.
void venture_take_answer(Search *search, const char *text, bool is_listed);

// Stops the search for another worker's reason.
void venture_stop(Search *search, const char *reason, bool is_fault);

extern const char WORKER_LOST[], PLANNED_OTHERWISE[];

#endif
