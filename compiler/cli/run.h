// One run of a command on one puzzle file: its questions, their instances and their sweeps.
#ifndef PZ_RUN_H
#define PZ_RUN_H

#include "compiler/cli/options.h"
#include "compiler/data/data.h"

typedef enum {
  EXIT_SETTLED = 0,
  EXIT_WRONG = 1,
  EXIT_BAD_INPUT = 2,
  EXIT_UNSETTLED = 3,
  EXIT_FAULT = 70,
} ExitStatus;

// The one that matters more.
ExitStatus exit_worse(ExitStatus a, ExitStatus b);

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  const Arguments *arguments;
  const Program *program;
  LIST(const Question *) questions; // those asked for
  Strings settings;                 // with each file read in
  Overrides overrides;
  const Source *data;
} Run;

// One question with one value for each param. The puzzle is elaborated unless its budget is spent.
typedef struct {
  const Run *run;
  Puzzle *puzzle;
  int instance; // 0 without DATA
  double began;
  Batch *batch;
} Job;

typedef ExitStatus JobVisitor(const Job *job, void *context);

// Loads the puzzle, checks all its questions, and reads `data`, which may be NULL. Returns false
// after an error.
bool run_open(Run *run, const char *path, const char *data, bool every_question);

// The same for the files of the command line.
bool run_open_files(Run *run, bool every_question);

// NULL after an error.
const Source *run_read_file(const Run *run, const char *path);

// Reads values for some of the question's params. None after an error.
DataInstances run_read_data(const Run *run, const Question *question, Symbols params,
                            const Source *source);

// The limits of one job, from now.
Budget run_budget(const Run *run);

ExitStatus run_each_job(const Run *run, const Question *question, JobVisitor *visit, void *context);

// "fewest, instance 3, n = 5"
const char *job_name(const Job *job);

// The commands.
ExitStatus command_solve(Run *run);
ExitStatus command_check(Run *run);
ExitStatus command_build(Run *run);
ExitStatus command_test(Run *run);
ExitStatus command_show(Run *run);

// Where a built solver finds what it carries.
static const char OWN_PROGRAM[] = "/proc/self/exe";

#endif
