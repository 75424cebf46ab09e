// One run of a command on one puzzle file: its questions, their instances and their sweeps.
#ifndef PZ_RUN_H
#define PZ_RUN_H

#include "api/draw/album.h"
#include "app/meter.h"
#include "app/options.h"
#include "compiler/meaning/data/data.h"
#include "host/watchdog.h"
#include "solve/split/plan.h"

typedef enum {
  EXIT_SETTLED = 0,
  EXIT_WRONG = 1,
  EXIT_BAD_INPUT = 2,
  EXIT_UNSETTLED = 3,
  EXIT_FAULT = 70,
} ExitStatus;

// The one that matters more.
ExitStatus exit_worse(ExitStatus a, ExitStatus b);

typedef struct Standby Standby;

// Of a question that is asked for. It is built anew when its turn comes, since there may be many.
typedef struct {
  const Stmt *ask;
  Want want;
  unsigned up_to;
} Asked;

// A thread that runs jobs has a copy, with an arena, diagnostics and output of its own.
typedef struct {
  Arena *arena;
  Diagnostics *diags;
  FILE *out;
  Meter *meter;
  Watchdog *watchdog;
  Standby *standby; // NULL under MPI
  const Arguments *arguments;
  const Program *program;
  LIST(Asked) questions;
  Strings settings; // with each file read in
  Overrides overrides;
  const Source *data;
  Album *album;  // NULL unless a picture is wanted
  size_t memory; // for one job
  int threads;   // likewise
} Run;

// Loads the puzzle, checks all its questions, and reads `data`, which may be NULL. Returns false
// after an error.
bool run_open(Run *run, const char *path, const char *data, bool every_question);

// The same for the files of the command line.
bool run_open_files(Run *run, bool every_question);

// Visits each question with a copy of the run, whose arena lasts only for that visit.
typedef ExitStatus QuestionVisitor(const Run *run, const Question *question, void *context);
ExitStatus run_each_question(const Run *run, QuestionVisitor *visit, void *context);

// NULL after an error.
const Source *run_read_file(const Run *run, const char *path);

// Whether each file that the options name can be written, and is neither an input nor another
// output. That is better known before a long search than after it. These return false after an
// error.
bool run_check_outputs(const Run *run);
bool run_write_file(const Run *run, const char *path, const char *text);

// Writes the files of --svg and --html, if they are wanted.
ExitStatus run_write_album(const Run *run);

// Turns each `name=value` into one of the run's overrides. Returns false after an error.
bool run_read_settings(Run *run, const Question *question);

// Reads values for some of the question's params. None after an error.
DataInstances run_read_data(const Run *run, const Question *question, Symbols params,
                            const Source *source);

// The limits of one job, from now.
Budget run_budget(const Run *run);

// The puzzle's title, or else its file's name.
const char *run_title(const Run *run);

// The commands.
ExitStatus command_solve(Run *run);
ExitStatus command_check(Run *run);
ExitStatus command_build(Run *run);
ExitStatus command_test(Run *run);
ExitStatus command_show(Run *run);
ExitStatus command_merge(Run *run);

// Where a built solver finds what it carries.
static const char OWN_PROGRAM[] = "/proc/self/exe";

#endif
