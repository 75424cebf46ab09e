// C source as a list of top-level definitions, each with the names that it gives and needs.
#ifndef PZ_DEFINITIONS_H
#define PZ_DEFINITIONS_H

#include "base/interner.h"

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
  bool is_external; // a function that is not static
  bool is_shared;   // that, or a struct whose name a header may have
  bool follows_blank, is_kept;
} Definition;

typedef LIST(Definition) Definitions;

// The lines have no includes of pz's own files, and no guard.
Definitions definitions_split(Arena *arena, Strings lines);

// Wherever it is not a member's name, or in a comment or a literal.
void definitions_rename(Arena *arena, Definitions definitions, const char *name, const char *other);

// The functions that a text calls.
Strings definitions_calls(Arena *arena, const char *text);

void names_add(Interner *set, Strings names);
bool names_have_any(const Interner *set, Strings names);

#endif
