// The command line.
#ifndef PZ_OPTIONS_H
#define PZ_OPTIONS_H

#include "compiler/meaning/data/data.h"
#include "solve/solve.h"

#define PZ_VERSION "0.1.0"

typedef enum {
  COMMAND_SOLVE,
  COMMAND_CHECK,
  COMMAND_BUILD,
  COMMAND_TEST,
  COMMAND_SHOW,
  COMMAND_MERGE,
  COMMAND_HELP,
  COMMAND_VERSION
} Command;

typedef enum { EMIT_PROGRAM, EMIT_IR, EMIT_C, EMIT_LLVM, EMIT_DIMACS } Emit;

enum { MOST_SHARDS = 1 << 20 };

typedef enum { WHEN_AUTO, WHEN_ALWAYS, WHEN_NEVER } When;

typedef struct {
  int64_t first, last;
} Interval;

typedef struct {
  Strings files;       // the puzzle and its data; for `test`, files and folders
  Strings settings;    // name=value
  Strings asking;      // the words that choose and change the question, as they were given
  Overrides overrides; // but for the settings
  LIST(Interval) only;
  SolveOptions solving;
  const char *ask, *answer, *claim, *print, *none;
  const char *output, *svg, *html, *checkpoint;
  const char *topic; // of the help
  double seconds;
  size_t memory;
  int threads;       // 0 for all
  int shard, shards; // from 1; both 0 for a whole run
  Command command;
  DataFormat format;
  Emit emit;
  When colour;
  bool in_colour; // on standard output, as settled by main()
  bool all, json, explain, optimal, b_file;
} Arguments;

// The command may be given first among the words, unless `arguments` has one. Returns false after
// an error.
bool options_parse(Diagnostics *diags, Strings words, bool has_command, Arguments *arguments);

// Lists the options that any of the commands takes; those are given by their letters.
void options_print(FILE *out, const char *commands);

// Returns false if there is no such topic.
bool help_print(FILE *out, const Arguments *arguments);

#endif
