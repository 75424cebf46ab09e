// Exits a choice of lines into routes that ride along every one of them.
#ifndef PZ_LINK_H
#define PZ_LINK_H

#include "runtime/routes/lines.h"

typedef enum { LINE_BARRED, LINE_SPARE, LINE_CHOSEN } LineUse;

typedef struct {
  RouteJob *job;
  const Lines *lines;
  LineUse *uses; // by line
  int *chosen, chosen_count;
  int *rides;  // by line, in the route so far
  int longest; // the most targets on a line
} Linker;

void link_lines(Linker *linker);

#endif
