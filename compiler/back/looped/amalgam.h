// Joins generated C with pz's own source files into one text, and leaves out what it does not use.
//
// The files are laid out by clang-format, so a definition ends with its line, and its name is found
// with no parser. A function that a header only declares is taken from the `.c` file that has it.
#ifndef PZ_AMALGAM_H
#define PZ_AMALGAM_H

#include "base/text.h"

typedef struct Amalgam Amalgam;

// `#if USES(name)` holds for the words of `uses`, and for each function that a text calls. Members
// that nothing names are dropped from the structs of the library and of standalone/parts/.
// With NULL it always holds, and every struct stays as pz has it.
Amalgam *amalgam_new(Arena *arena, const char *uses);

// A file comes after those that it includes, and only once. Its first paragraph is its heading.
void amalgam_add_file(Amalgam *amalgam, const char *path);
void amalgam_add_text(Amalgam *amalgam, const char *text);

// The headers of runtime/looped/.
void amalgam_add_library(Amalgam *amalgam);

// All that the definitions named in `roots` need, in the order in which it was added. Every other
// function is made static.
const char *amalgam_finish(Amalgam *amalgam, const char *roots);

#endif
