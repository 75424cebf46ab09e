// The files and texts of an amalgam, each split into definitions, with their includes followed.
#ifndef PZ_UNITS_H
#define PZ_UNITS_H

#include "base/interner.h"
#include "compiler/back/looped/definitions.h"

typedef struct {
  const char *path; // empty for a text
  Definitions definitions;
  Interner needed;   // by it, of its own private names
  Interner privates; // the names that only it can see, as the statics and types of a `.c` file
} Unit;

typedef struct {
  Arena *arena;
  bool uses_all;
  Interner uses;    // for `#if USES`
  Interner paths;   // that have been met
  Interner headers; // the lines that include those of ISO C
  LIST(Unit *) all; // each after those that it includes
} Units;

// A file that is not carried is passed over: what is kept must need nothing of it.
void units_add_file(Units *units, const char *path);
void units_add_text(Units *units, const char *text);

#endif
