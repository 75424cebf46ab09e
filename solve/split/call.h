// One call of split_prefixes() or split_layers(): what the files of this folder share.
#ifndef PZ_SPLIT_CALL_H
#define PZ_SPLIT_CALL_H

#include "solve/split/plan.h"
#include "solve/split/split.h"

typedef struct {
  Search *search;
  SplitPlan *plan;
  Links *ranks;   // NULL unless they all take part
  Record *record; // NULL if there is no checkpoint
  Slice saved;    // its work from an earlier run, until the first save
} SplitCall;

// Both return false with the budget stopped. The second is in records.c.
bool call_begin(SplitCall *call, Search *search, SplitName name);
bool call_find_record(SplitCall *call, SplitName name);

// A checkpoint that cannot be written gets a warning and false, and the search goes on.
bool call_save(const SplitCall *call, const Packet *work, double began);

// Makes a forked copy of the search keep quiet, and to its share of the memory that is left.
void call_make_worker(Search *search, SolveOptions *options, int workers);

// These pass on whether a worker has stopped, and why.
void call_add_stop(Packet *packet, const Budget *budget);
void call_take_stop(Search *search, Slice *slice);

extern const char WORKER_LOST[];

#endif
