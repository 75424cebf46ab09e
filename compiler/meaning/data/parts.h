// Instances that are given in several parts, such as a grid of clues and one of rooms.
#ifndef PZ_PARTS_H
#define PZ_PARTS_H

#include "compiler/meaning/data/reader.h"

typedef struct {
  DataValue value; // its param is set, even with a problem
  const char *problem;
  Span span;
} Part;

typedef LIST(Part) Parts;

// Each instance has one part for each param that any has. If one is missing, it is not known which
// of the others belong together, and so the file is bad.
void parts_make_instances(Reader *reader, Parts parts);

// Whether it has no blank, and its symbols lie in patches.
bool parts_show_regions(const Picture *picture);

#endif
