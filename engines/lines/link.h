// Exits a choice of lines into routes that ride along every one of them.
#ifndef PZ_LINK_H
#define PZ_LINK_H

#include "engines/lines/lines.h"

typedef struct {
  RouteJob *job;
  const Lines *lines;
  bool *is_chosen; // by line
  int *chosen, chosen_count;
  int *rides;               // by line, in the route so far
  int *exits, *exit_counts; // the arcs that are not barred, from `firsts` of each cell on
  int longest;              // the most targets on a line
} Linker;

// A route may also ride the spare lines, and no others.
void link_lines(Linker *linker, const int *spares, int spare_count);

#endif
