// C source as a list of top-level definitions, each with the names that it gives and needs.
#ifndef PZ_DEFINITIONS_H
#define PZ_DEFINITIONS_H

#include "base/text.h"

typedef struct {
  Strings needs;   // names that may be defined elsewhere
  Strings members; // that it names after `.` or `->`
} Mentions;

typedef struct {
  const char *text;
  Strings declares; // if it is a member of a struct
  Mentions mentions;
} SourceLine;

typedef enum {
  DEFINES,  // a function, variable, type, macro or the constants of an enum
  DECLARES, // a function
  HEADS,    // a file
  BRACKETS, // a line of a conditional, such as `#ifdef`, or an `#include` within one
} DefinitionRole;

typedef struct {
  DefinitionRole role;
  LIST(SourceLine) lines; // with the comment above it
  Strings names;
  bool follows_blank, is_kept;
} Definition;

typedef LIST(Definition) Definitions;

// The lines have no includes of pz's own files, and no guard.
void definitions_split(Arena *arena, Strings lines, Definitions *definitions);

// The functions that a text calls.
Strings definitions_calls(Arena *arena, const char *text);

#endif
