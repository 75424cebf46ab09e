// The command line's words. Most options go straight to the library, under the same names.
#ifndef PZ_APP_OPTIONS_H
#define PZ_APP_OPTIONS_H

#include <stdio.h>

#include "app/command_table.h"
#include "app/system.h"

typedef enum {
#define X(id, ...) COMMAND_##id,
  PZ_COMMANDS(X)
#undef X
      COMMAND_HELP,
  COMMAND_VERSION
} Command;

typedef enum { WHEN_AUTO, WHEN_ALWAYS, WHEN_NEVER } When;

typedef struct {
  const char **items;
  int count;
} Words;

// Start it as all zeros.
typedef struct {
  Words files;  // the puzzle and its data; for `test`, files and folders
  Words asking; // that choose and change the question, as they were given
  const char *ask, *answer, *output, *proof;
  const char *redundant, *repair, *answers;
  const char *topic; // of the help
  pz_limits limits;  // as given
  Command command;
  pz_emission emit;
  When colour;
  bool is_solver; // this program was built by `pz build`
  bool all, optimal, confirm, explain, json, print, b_file;
  bool only_checks; // `fmt` writes nothing
  bool has_claim, has_checkpoint, has_pictures, is_shard;
} Arguments;

// Returns false after an error.
bool options_parse(pz_context *context, int argc, char **argv, Arguments *arguments);
void options_free(Arguments *arguments);

// Lists the options that any of the commands takes; those are given by their letters.
void options_print(FILE *out, const char *commands);

// Returns false if there is no such topic.
bool help_print(FILE *out, pz_context *context, const Arguments *arguments);

#endif
