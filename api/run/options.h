// What pz_set() and pz_set_param() have been told. The texts live as long as the context.
#ifndef PZ_OPTIONS_H
#define PZ_OPTIONS_H

#include "api/run/design_options.h"
#include "compiler/meaning/data/data.h"
#include "solve/solve.h"

enum { MOST_SHARDS = 1 << 20 };

typedef struct {
  int64_t first, last;
} Interval;

typedef struct {
  Strings settings;    // name=value
  Overrides overrides; // but for the settings
  LIST(Interval) only;
  SolveOptions solving;
  DesignOptions design;
  const char *ask, *claim, *print, *none, *genre;
  const char *svg, *html, *checkpoint, *proof;
  const char *input, *output, *answers; // files that the caller is going to read and write
  int shard, shards;                    // from 1; both 0 for a whole run
  DataFormat format;
  bool all, confirm, json, b_file, in_colour, messages_in_colour;
} Options;

static inline bool options_want_json(const Options *options) {
  return options->json || options->print || options->shards;
}

#endif
