// A context, and the run that it has loaded: one puzzle file with its questions, params and DATA.
#ifndef PZ_RUN_H
#define PZ_RUN_H

#include "api/draw/album.h"
#include "api/run/guard.h"
#include "api/run/options.h"
#include "include/pz.h"
#include "solve/split/plan.h"

// Of a question that is asked for. It is built anew when its turn comes, since there may be many.
typedef struct {
  const Stmt *ask;
  Want want;
  unsigned up_to;
  bool has_composites, is_play;
} Asked;

typedef struct Spread Spread;

// Each open question has a copy, with an arena and options of its own.
typedef struct {
  pz_context *context;
  Arena *arena;
  Diagnostics *diags;
  const Options *options;
  const Program *program; // with the claim, if there is one
  const Source *data;
  LIST(Asked) questions;
  Strings given, settings; // name=value: as they were set, and with each file read in
  Overrides overrides;
  Album *album;   // NULL unless a picture is wanted
  Spread *spread; // NULL without a checkpoint, shards or ranks
} Run;

typedef struct {
  Arena arena; // for the text
  const char *path, *text;
} AddedFile;

struct pz_context {
  const Host *host;
  Heap heap;
  Arena arena;
  Arena messages;              // until the diagnostics are cleared
  Arena loaded;                // until another puzzle is loaded
  Arena resolved;              // until the options change while no question is open
  Arena edited, edited_before; // for the last two calls of an editor
  pz_callbacks callbacks;
  Options options;
  pz_limits limits;
  atomic_bool is_cancelled;
  const atomic_bool *cancellation; // that, or the flag of the context whose question it shares
  bool is_spoiled;                 // by a lack of memory
  Diagnostics diags;
  pz_diagnostic *first_kept, *last_kept, *last_note;
  LIST(AddedFile) files;
  Links *ranks;
  const Program *program; // as it is written
  const char *data_path;
  Run run;
  bool is_resolved; // the run is sound, and follows the options
  LIST(pz_question *) questions;
};

static inline pz_status status_worse(pz_status a, pz_status b) { return a > b ? a : b; }

// Whether there has been an error since the count was `errors`.
static inline pz_status status_since(const Diagnostics *diags, int errors) {
  return diags->errors > errors ? PZ_BAD_INPUT : PZ_OK;
}

// Brings the run up to date with the options, so that it has the question of this name, which may
// be NULL. Returns NULL after an error.
const Stmt *run_find_ask(pz_context *context, const char *name);

// The texts of pz_add_file().
Sources run_added_sources(const pz_context *context, Arena *arena);

// NULL after an error.
const Source *run_read_file(const Run *run, const char *path);

// Whether each file that the options name can be written, and is neither an input nor another
// output. That is better known before a long search than after it. Returns false after an error.
bool run_check_outputs(const Run *run);

// Turns each `name=value` into one of the run's overrides. Returns false after an error.
bool run_read_settings(Run *run, const Question *question);

// What a reader of DATA must know of some of the question's params.
DataParams run_describe_params(const Run *run, const Question *question, Symbols params);

// Reads values for some of the question's params. None after an error.
DataInstances run_read_data(const Run *run, const Question *question, Symbols params,
                            const Source *source);

// The limits of one job, from now.
Budget run_budget(const Run *run);

// The puzzle's title, or else its file's name.
const char *run_title(const Run *run);

// Where a built solver finds what it carries.
static const char OWN_PROGRAM[] = "/proc/self/exe";

#endif
