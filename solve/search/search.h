// One question while it is being solved: what the planners of all three kinds share.
#ifndef PZ_SEARCH_H
#define PZ_SEARCH_H

#include "compiler/back/jit/jit.h"
#include "compiler/back/native/native.h"
#include "compiler/meaning/puzzle/classes.h"
#include "compiler/middle/stage/stage.h"
#include "runtime/space/space.h"
#include "solve/search/collector.h"
#include "solve/search/options.h"

struct Search {
  Puzzle *puzzle;
  const Question *question;
  Eval *eval;
  Arena *arena;
  Budget *budget;
  const SolveOptions *options;
  Classes classes;
  Collector collector;
  Strings explanation;
  const char *backend; // that ran the last engine's kernel, if it had one

  // If this whole search is one engine of another's portfolio: that other, with which it shares the
  // best answer and the bound, and that engine, for as long as it takes turns.
  Search *parent;
  struct Engine *owner;

  // These are made anew when a search must look further.
  Model *model;
  const Kernel *kernel;
  States goals; // where they could be listed
  Machine machine;
  Jitted jitted;
  Native compiled[FUNCTIONS]; // by the function that asked for it; one may hold them all
  struct LoopedRules *looped; // NULL until one is run
  Space space;

  struct PlayPlan *play_plan; // each kind of unknown keeps the rest to itself
  struct ArrangementPlan *arrangement_plan;
};

Search search_new(Puzzle *puzzle, const SolveOptions *options);
void search_free(Search *search);

// Keeps the model, the kernel and the machine for another run, whose result will be in `arena`.
void search_restart(Search *search, const SolveOptions *options, Arena *arena);

// A search of the same question, for an engine to run. The engine's own search has not begun.
Search search_new_owned(struct Engine *owner);

// It is paused no more, so its rivals get no more turns. Only then may it list answers or be split.
static inline void search_go_alone(Search *search) { search->owner = NULL; }

// Takes the result of an owned search as its own. That is still to be freed.
void search_adopt(Search *search, Search *owned);

// Ask only once all else allows the optimisation: the differential test counts that as reaching it.
bool search_uses(const Search *search, Optimisation optimisation);

// Makes the search's kernel from a model.
void search_lower(Search *search, Model *model);

// What analyse_tests() may spend on partial bounds: `most`, or nothing if they are skipped.
static inline int64_t search_growth(const Search *search, int64_t most) {
  return search_uses(search, OPTIMISE_PARTIAL_BOUNDS) ? most : 0;
}

PRINTF_LIKE(2) void search_explain(Search *search, const char *format, ...);

// An engine and the checker disagree.
PRINTF_LIKE(2) void search_fault(Search *search, const char *format, ...);

// It may be called often: it is cheap, and the receiver decides what to show.
void search_progress(Search *search, Progress progress);

// backend.c: readies the machine for the planned kernel, in place of any other.
bool backend_start(Search *search);
void backend_stop(Search *search);

// Compiles whichever text is not NULL, or finds its code in the cache.
void backend_compile_text(Search *search, Native *native, const char *c_text, const char *module);

// The engine that takes over needs no kernel, so the result names no back end.
void backend_note_no_kernel(Search *search);

#endif
