// Picks one route from each class, with no table of classes: the one that reads first among its
// images. That counts the classes exactly when every image of an answer is an answer.
#ifndef PZ_IMAGES_H
#define PZ_IMAGES_H

#include "runtime/route/job.h"

typedef struct {
  Permutations symmetries;
  bool reverses;
  const int *opposites; // by kind, for a route that is taken up to translation; else NULL
  int *word;            // room for twice the longest track
} Images;

bool images_are_later(const Images *images, const Trace *trace);

#endif
