#include "api/run/options.h"

#include <stdlib.h>
#include <string.h>

#include "api/run/links.h"
#include "engines/list.h"

// The first five are in the order of Want.
#define PZ_SETTABLE(X)                                                                             \
  X(LIST, "list")                                                                                  \
  X(COUNT, "count")                                                                                \
  X(UNIQUE, "unique")                                                                              \
  X(EXPLORE, "explore")                                                                            \
  X(HARDEST, "hardest")                                                                            \
  X(ASK, "ask")                                                                                    \
  X(ALL, "all")                                                                                    \
  X(UP_TO, "up-to")                                                                                \
  X(ONLY, "only")                                                                                  \
  X(FORMAT, "format")                                                                              \
  X(GENRE, "genre")                                                                                \
  X(CLAIM, "claim")                                                                                \
  X(CONFIRM, "confirm")                                                                            \
  X(JSON, "json")                                                                                  \
  X(PRINT, "print")                                                                                \
  X(NONE, "none")                                                                                  \
  X(B_FILE, "b-file")                                                                              \
  X(SVG, "svg")                                                                                    \
  X(HTML, "html")                                                                                  \
  X(CHECKPOINT, "checkpoint")                                                                      \
  X(PROOF, "proof")                                                                                \
  X(SHARD, "shard")                                                                                \
  X(BACKEND, "backend")                                                                            \
  X(ENGINE, "engine")                                                                              \
  X(SKIP, "skip")                                                                                  \
  X(INPUT, "input")                                                                                \
  X(OUTPUT, "output")                                                                              \
  X(ANSWERS, "answers")                                                                            \
  X(COLOR, "color")                                                                                \
  X(COLOR_MESSAGES, "color-messages")                                                              \
  PZ_DESIGN_OPTIONS(X)

#define X(id, name) OPTION_##id,
typedef enum { PZ_SETTABLE(X) } Option;
#undef X

#define X(id, name) name,
static const char *const NAMES[] = {PZ_SETTABLE(X)};
#undef X

static const char *const KEYS[] = {
    "ask",         "instance",    "params",  "status",       "reason",    "optimum",   "best",
    "bound",       "answers",     "table",   "positions",    "depth",     "layers",    "start",
    "answer",      "other",       "shown",   "engine",       "backend",   "seconds",   "valid",
    "value",       "step",        "line",    "verdict",      "optimal",   "clash",     "examples",
    "group_order", "resumed",     "values",  "other_values", "hint",      "rules",     "using",
    "difficulty",  "completes",   "rest",    "proved_best",  "wrong",     "cells",     "text",
    "partial",     "completable", "hardest", "extra",        "steps",     "choices",   "grade",
    "data",        "number",      "clues",   "uniform",      "forced",    "redundant", "together",
    "repair",      "link",        "game_id", "game_link",    "open",      "undecided", "confirmed",
    "evidence",    "doubt",       "methods", "shared",       "certified", "file"};

int pz_choose(pz_context *context, const char *what, const char *word, const char *const *choices,
              int count) {
  GUARD(context, -1);
  Diagnostics *diags = &context->diags;
  for (int i = 0; i < count; i++)
    if (text_equal(choices[i], word))
      return i;
  Suggestion suggestion = {.word = word};
  Text all = {.arena = diags->arena};
  for (int i = 0; i < count; i++) {
    text_suggest(&suggestion, choices[i]);
    text_add(&all, "%s%s", i ? ", " : "", choices[i]);
  }
  diag_error(diags, (Span){0}, "there is no %s '%s'", what, word);
  if (suggestion.best)
    diag_suggest(diags, &suggestion);
  else
    diag_note(diags, (Span){0}, "the choices are %s", text_string(&all));
  return -1;
}

// The first choice is the default.
static int choose(pz_context *context, const char *what, const char *word,
                  const char *const *choices, int count) {
  int found = word ? pz_choose(context, what, word, choices, count) : 0;
  return found < 0 ? 0 : found;
}

const char *pz_technique(const char *option, int index, const char **purpose) {
  bool is_engine = text_equal(option, "engine");
#define X(id, name, purpose) purpose,
  static const char *const purposes[] = {PZ_OPTIMISATIONS(X)};
#undef X
  if (index < 0 || index >= (is_engine ? engine_count() : OPTIMISATIONS))
    return NULL;
  *purpose = is_engine ? engine_purpose((EngineId)(index + 1)) : purposes[index];
  return is_engine ? engine_name((EngineId)(index + 1)) : optimisation_name((Optimisation)index);
}

static EngineId parse_engine(pz_context *context, const char *text) {
  const char *names[ENGINES - 1];
  for (EngineId engine = 1; engine < ENGINES; engine++)
    names[engine - 1] = engine_name(engine);
  return (EngineId)(1 + pz_choose(context, "engine", text, names, COUNT_OF(names)));
}

static uint64_t parse_skipped(pz_context *context, const char *text) {
  const char *names[OPTIMISATIONS + 1] = {[OPTIMISATIONS] = "all"};
  for (Optimisation optimisation = 0; optimisation < OPTIMISATIONS; optimisation++)
    names[optimisation] = optimisation_name(optimisation);
  Strings words = text_fields(&context->arena, text, ", ");
  uint64_t skipped = 0;
  for (int i = 0; i < words.count; i++) {
    int found = pz_choose(context, "optimisation", words.items[i], names, COUNT_OF(names));
    skipped |= found == OPTIMISATIONS ? SKIP_ALL : found >= 0 ? (uint64_t)1 << found : 0;
  }
  return skipped;
}

static void set_only(pz_context *context, const char *text) {
  if (!text) {
    context->options.only.count = context->options.only.capacity = 0;
    return;
  }
  Strings parts = text_fields(&context->arena, text, ", ");
  bool right = parts.count > 0;
  for (int i = 0; i < parts.count && right; i++) {
    char *end;
    Interval interval = {strtoll(parts.items[i], &end, 10), 0};
    interval.last = *end == '-' ? strtoll(end + 1, &end, 10) : interval.first;
    right = !*end && interval.first >= 1 && interval.last >= interval.first;
    if (right)
      PUSH(&context->arena, context->options.only, interval);
  }
  if (!right)
    diag_error(&context->diags, (Span){0},
               "--only takes instances counted from 1, such as 3,5-9, not '%s'", text);
}

static void set_shard(pz_context *context, const char *text) {
  char *end = "";
  long shard = text ? strtol(text, &end, 10) : 0,
       shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
  if (text && (*end || shard < 1 || shard > shards || shards > MOST_SHARDS)) {
    diag_error(&context->diags, (Span){0},
               "--shard takes I/N, with I from 1 to N, such as 3/7, not '%s'", text);
    return;
  }
  context->options.shard = (int)shard;
  context->options.shards = (int)shards;
}

static void set_up_to(pz_context *context, const char *text) {
  Overrides *overrides = &context->options.overrides;
  Strings words = text_fields(&context->arena, text ? text : "", ", ");
  overrides->replaces_up_to = text;
  overrides->up_to = 0;
  for (int i = 0; i < words.count; i++)
    if (!text_equal(words.items[i], "none"))
      overrides->up_to |= question_up_to_word(&context->diags, (Span){0}, words.items[i]);
}

static void apply(pz_context *context, Option option, const char *value) {
  Options *options = &context->options;
  SolveOptions *solving = &options->solving;
  switch (option) {
  case OPTION_ASK:
  case OPTION_ALL:
    options->ask = option == OPTION_ASK ? value : NULL;
    options->all = option == OPTION_ALL && value;
    break;
  case OPTION_UP_TO: set_up_to(context, value); break;
  case OPTION_ONLY: set_only(context, value); break;
  case OPTION_FORMAT:
    options->format = (DataFormat)choose(context, "format", value, DATA_FORMAT_NAMES, FORMATS);
    break;
  case OPTION_GENRE:
    options->genre = value && links_find_genre(context, value) ? value : NULL;
    break;
  case OPTION_CLAIM: options->claim = value; break;
  case OPTION_CONFIRM: options->confirm = value; break;
  case OPTION_JSON: options->json = value; break;
  case OPTION_PRINT:
    options->print =
        value && pz_choose(context, "JSON key", value, KEYS, COUNT_OF(KEYS)) >= 0 ? value : NULL;
    break;
  case OPTION_NONE: options->none = value; break;
  case OPTION_B_FILE: options->b_file = value; break;
  case OPTION_SVG: options->svg = value; break;
  case OPTION_HTML: options->html = value; break;
  case OPTION_CHECKPOINT: options->checkpoint = value; break;
  case OPTION_PROOF: options->proof = value; break;
  case OPTION_SHARD: set_shard(context, value); break;
  case OPTION_BACKEND:
    solving->backend =
        (Backend)choose(context, "back end", value, BACKEND_NAMES, COUNT_OF(BACKEND_NAMES));
    break;
  case OPTION_ENGINE: solving->engine = value ? parse_engine(context, value) : ENGINE_ANY; break;
  case OPTION_SKIP:
    solving->skipped = value ? solving->skipped | parse_skipped(context, value) : 0;
    break;
  case OPTION_INPUT: options->input = value; break;
  case OPTION_OUTPUT: options->output = value; break;
  case OPTION_ANSWERS: options->answers = value; break;
  case OPTION_COLOR: options->in_colour = value; break;
  case OPTION_COLOR_MESSAGES: options->messages_in_colour = value; break;
  default: options->overrides.want = value ? (Want)(WANT_LIST + option - OPTION_LIST) : WANT_ONE;
  }
}

pz_status pz_set(pz_context *context, const char *option, const char *value) {
  GUARD(context, PZ_NO_MEMORY);
  int errors = context->diags.errors,
      found = pz_choose(context, "option", option, NAMES, COUNT_OF(NAMES));
  value = value ? text_format(&context->arena, "%s", value) : NULL;
  if (found >= OPTION_VARY)
    design_options_set(context, found - OPTION_VARY, value);
  else if (found >= 0)
    apply(context, (Option)found, value);
  context->is_resolved = false;
  return context->is_spoiled ? PZ_NO_MEMORY : status_since(&context->diags, errors);
}

// The later of two values counts in any case. Until a puzzle is loaded both are kept, since both
// have a part in the fingerprint of a command line.
pz_status pz_set_param(pz_context *context, const char *name, const char *value) {
  GUARD(context, PZ_NO_MEMORY);
  Strings *settings = &context->options.settings;
  const char *setting = text_format(&context->arena, "%s=%s", name, value ? value : "");
  bool replaces = context->program || !value;
  int kept = 0;
  for (int i = 0; i < settings->count; i++)
    if (!replaces || strncmp(settings->items[i], setting, strlen(name) + 1) != 0)
      settings->items[kept++] = settings->items[i];
  settings->count = kept;
  if (value)
    PUSH(&context->arena, *settings, setting);
  context->is_resolved = false;
  return PZ_OK;
}

void pz_set_limits(pz_context *context, pz_limits *limits) {
  limits->bytes = limits->bytes ? limits->bytes : context->limits.bytes;
  limits->threads = limits->threads > 0 ? limits->threads : context->limits.threads;
  context->limits = *limits;
}
