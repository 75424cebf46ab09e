#include "app/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

// id, flag, the name of its value, the commands that take it (by first letter; w is show), and
// help.
#define PZ_OPTIONS(X)                                                                              \
  X(ASK, "--ask", "NAME", "scbtw", "this question, and not the first")                             \
  X(ALL, "--all", "", "scbw", "every question")                                                    \
  X(LIST, "--list", "", "scb", "list every answer")                                                \
  X(COUNT, "--count", "", "scb", "count the answers")                                              \
  X(UNIQUE, "--unique", "", "scb", "say whether there are 0, 1 or more answers")                   \
  X(EXPLORE, "--explore", "", "scb", "count the positions of a play by distance")                  \
  X(HARDEST, "--hardest", "", "scb", "find the position whose best play is worst")                 \
  X(UP_TO, "--up-to", "W,W", "scb", "merge answers: reversal, rotation, ..., or none")             \
  X(ONLY, "--only", "3,5-9", "scw", "these instances of DATA")                                     \
  X(FORMAT, "--format", "FORM", "scbw", "how to read DATA that has two readings")                  \
  X(ANSWER, "--answer", "TEXT", "c", "the answer to check, or @FILE; else standard input")         \
  X(OPTIMAL, "--optimal", "", "c", "also prove the answer best, or show a better one")             \
  X(CLAIM, "--claim", "CONDITION", "c", "confirm or refute it, as in 'optimum == 16'")             \
  X(JSON, "--json", "", "sctm", "print JSON Lines")                                                \
  X(PRINT, "--print", "KEY", "scm", "print only that JSON key's value")                            \
  X(NONE, "--none", "TEXT", "scm", "what --print gives where the key has no value")                \
  X(B_FILE, "--b-file", "", "s", "print a sweep as an OEIS b-file")                                \
  X(SVG, "--svg", "FILE", "scw", "draw the answers")                                               \
  X(HTML, "--html", "FILE", "scw", "write a page that steps through them")                         \
  X(COLOR, "--color", "WHEN", "scbtw", "auto, always or never")                                    \
  X(TIME, "--time", "SECONDS", "scbtw", "the limit for each question and instance")                \
  X(MEMORY, "--memory", "4G", "scbtw", "likewise; by default most of what is free")                \
  X(THREADS, "--threads", "N", "scbtw", "the most to use; by default one for each core")           \
  X(CHECKPOINT, "--checkpoint", "FILE", "s", "save a long search there, and resume it")            \
  X(SHARD, "--shard", "I/N", "s", "do one of N shares of the work, for `merge`")                   \
  X(BACKEND, "--backend", "NAME", "sct", "auto, interp, c or llvm")                                \
  X(ENGINE, "--engine", "NAME", "scbt", "force an engine; `help engines` lists them")              \
  X(SKIP, "--skip", "NAME,...", "scbt", "switch these optimisations off, or all")                  \
  X(EXPLAIN, "--explain", "", "sc", "say which engine ran, and what was derived")                  \
  X(EMIT, "--emit", "FORM", "b", "write ir, c, llvm or dimacs instead of a program")               \
  X(OUTPUT, "-o", "OUT", "b", "where to write")                                                    \
  X(HELP, "--help", "", "scbtwm", "show this")                                                     \
  X(VERSION, "--version", "", "scbtw", "show the version")

typedef enum {
#define X(id, flag, value, commands, help) OPTION_##id,
  PZ_OPTIONS(X)
#undef X
      OPTIONS
} Option;

static const struct {
  const char *flag, *value, *commands, *help;
} INFO[] = {
#define X(id, flag, value, commands, help) {flag, value, commands, help},
    PZ_OPTIONS(X)
#undef X
};

static const char *const COMMANDS[] = {"solve", "check", "build", "test", "show", "merge", "help"};
static const char *const KEYS[] = {
    "ask",     "instance", "params",    "status",   "reason",      "optimum", "best",   "bound",
    "answers", "table",    "positions", "depth",    "layers",      "start",   "answer", "other",
    "shown",   "engine",   "backend",   "seconds",  "valid",       "value",   "step",   "line",
    "verdict", "optimal",  "clash",     "examples", "group_order", "resumed"};

void options_print(FILE *out, const char *commands) {
  for (Option option = 0; option < OPTIONS; option++)
    if (strpbrk(INFO[option].commands, commands))
      fprintf(out, "  %s %-*s%s\n", INFO[option].flag, 18 - (int)strlen(INFO[option].flag),
              INFO[option].value, INFO[option].help);
}

// The word's place among the choices; -1, and an error, if it is none of them.
static int choose(Diagnostics *diags, const char *what, const char *word,
                  const char *const *choices, int count) {
  Suggestion suggestion = {.word = word};
  Text all = {.arena = diags->arena};
  for (int i = 0; i < count; i++) {
    if (text_equal(choices[i], word))
      return i;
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

static void parse_only(Diagnostics *diags, const char *text, Arguments *arguments) {
  Strings parts = text_fields(diags->arena, text, ", ");
  bool right = parts.count > 0;
  for (int i = 0; i < parts.count; i++) {
    char *end;
    Interval interval = {strtoll(parts.items[i], &end, 10), 0};
    interval.last = *end == '-' ? strtoll(end + 1, &end, 10) : interval.first;
    right &= !*end && interval.first >= 1 && interval.last >= interval.first;
    PUSH(diags->arena, arguments->only, interval);
  }
  if (!right)
    diag_error(diags, (Span){0}, "--only takes instances counted from 1, such as 3,5-9, not '%s'",
               text);
}

static void parse_shard(Diagnostics *diags, const char *text, Arguments *arguments) {
  char *end;
  long shard = strtol(text, &end, 10), shards = *end == '/' ? strtol(end + 1, &end, 10) : 0;
  if (*end || shard < 1 || shard > shards || shards > MOST_SHARDS) {
    diag_error(diags, (Span){0}, "--shard takes I/N, with I from 1 to N, such as 3/7, not '%s'",
               text);
    return;
  }
  arguments->shard = (int)shard;
  arguments->shards = (int)shards;
  arguments->json = true;
}

static double parse_amount(Diagnostics *diags, Option option, const char *text) {
  char *end;
  double amount = strtod(text, &end);
  const char *units = "KMGT", *unit = option == OPTION_MEMORY && *end
                                          ? strchr(units, toupper((unsigned char)*end))
                                          : NULL;
  if (unit) {
    amount *= (double)((int64_t)1 << 10 * (unit - units + 1));
    end += 1 + strspn(end + 1, "iBb");
  }
  if (!*end && amount > 0 && amount < 1e18 && (option != OPTION_THREADS || text_is_integer(text)))
    return amount;
  diag_error(diags, (Span){0}, "%s takes a positive number%s, not '%s'", INFO[option].flag,
             option == OPTION_MEMORY ? " with K, M or G" : "", text);
  return 0;
}

static void parse_up_to(Diagnostics *diags, const char *text, Overrides *overrides) {
  Strings words = text_fields(diags->arena, text, ", ");
  overrides->replaces_up_to = true;
  overrides->up_to = 0;
  for (int i = 0; i < words.count; i++)
    if (!text_equal(words.items[i], "none"))
      overrides->up_to |= question_up_to_word(diags, (Span){0}, words.items[i]);
}

static EngineId parse_engine(Diagnostics *diags, const char *text) {
  const char *names[ENGINES - 1];
  for (EngineId engine = 1; engine < ENGINES; engine++)
    names[engine - 1] = engine_name(engine);
  return (EngineId)(1 + choose(diags, "engine", text, names, COUNT_OF(names)));
}

static uint64_t parse_skipped(Diagnostics *diags, const char *text) {
  const char *names[OPTIMISATIONS + 1] = {[OPTIMISATIONS] = "all"};
  for (Optimisation optimisation = 0; optimisation < OPTIMISATIONS; optimisation++)
    names[optimisation] = optimisation_name(optimisation);
  Strings words = text_fields(diags->arena, text, ", ");
  uint64_t skipped = 0;
  for (int i = 0; i < words.count; i++) {
    int found = choose(diags, "optimisation", words.items[i], names, COUNT_OF(names));
    skipped |= found == OPTIMISATIONS ? UINT64_MAX : found >= 0 ? (uint64_t)1 << found : 0;
  }
  return skipped;
}

static void apply(Diagnostics *diags, Option option, const char *value, Arguments *arguments) {
  static const char *const backends[] = {"auto", "interp", "c", "llvm"}, *const forms[] = {
                                                                             "ir", "c", "llvm",
                                                                             "dimacs"};
  static const char *const whens[] = {"auto", "always", "never"};
  switch (option) {
  case OPTION_ASK:
    arguments->ask = value;
    arguments->all = false;
    break;
  case OPTION_ALL:
    arguments->ask = NULL;
    arguments->all = true;
    break;
  case OPTION_UP_TO: parse_up_to(diags, value, &arguments->overrides); break;
  case OPTION_ONLY: parse_only(diags, value, arguments); break;
  case OPTION_FORMAT:
    arguments->format = (DataFormat)choose(diags, "format", value, DATA_FORMAT_NAMES, FORMATS);
    break;
  case OPTION_ANSWER: arguments->answer = value; break;
  case OPTION_OPTIMAL: arguments->optimal = true; break;
  case OPTION_CLAIM: arguments->claim = value; break;
  case OPTION_B_FILE: arguments->b_file = true; break;
  case OPTION_CHECKPOINT: arguments->checkpoint = value; break;
  case OPTION_SHARD: parse_shard(diags, value, arguments); break;
  case OPTION_SVG: arguments->svg = value; break;
  case OPTION_HTML: arguments->html = value; break;
  case OPTION_COLOR:
    arguments->colour = (When)choose(diags, "choice of colour", value, whens, COUNT_OF(whens));
    break;
  case OPTION_JSON: arguments->json = true; break;
  case OPTION_PRINT:
    arguments->print = choose(diags, "JSON key", value, KEYS, COUNT_OF(KEYS)) < 0 ? NULL : value;
    break;
  case OPTION_NONE: arguments->none = value; break;
  case OPTION_TIME: arguments->seconds = parse_amount(diags, option, value); break;
  case OPTION_MEMORY: arguments->memory = (size_t)parse_amount(diags, option, value) + 1; break;
  case OPTION_THREADS:
    arguments->threads = (int)fmin(parse_amount(diags, option, value), MOST_THREADS);
    break;
  case OPTION_BACKEND:
    arguments->solving.backend =
        (Backend)choose(diags, "back end", value, backends, COUNT_OF(backends));
    break;
  case OPTION_ENGINE: arguments->solving.engine = parse_engine(diags, value); break;
  case OPTION_SKIP: arguments->solving.skipped |= parse_skipped(diags, value); break;
  case OPTION_EXPLAIN: arguments->explain = true; break;
  case OPTION_EMIT:
    arguments->emit = (Emit)(1 + choose(diags, "form to emit", value, forms, COUNT_OF(forms)));
    break;
  case OPTION_OUTPUT: arguments->output = value; break;
  case OPTION_HELP:
    arguments->topic = arguments->command < COMMAND_HELP ? COMMANDS[arguments->command] : NULL;
    arguments->command = COMMAND_HELP;
    break;
  case OPTION_VERSION: arguments->command = COMMAND_VERSION; break;
  default: arguments->overrides.want = (Want)(WANT_LIST + (option - OPTION_LIST));
  }
}

// Returns how many further words it used.
static int take_option(Diagnostics *diags, const char *word, const char *next,
                       Arguments *arguments) {
  const char *flags[OPTIONS], *equals = strchr(word, '=');
  for (Option option = 0; option < OPTIONS; option++)
    flags[option] = INFO[option].flag;
  const char *flag = text_equal(word, "-h")         ? "--help"
                     : text_equal(word, "--colour") ? "--color"
                     : equals ? arena_string(diags->arena, word, (size_t)(equals - word))
                              : word;
  int found = choose(diags, "option", flag, flags, OPTIONS);
  if (found < 0)
    return 0;
  bool takes_value = *INFO[found].value;
  const char *value = equals ? equals + 1 : takes_value ? next : "";
  if (!value || (equals && !takes_value))
    diag_error(diags, (Span){0}, takes_value ? "%s needs a value: %s" : "%s takes no value%s", flag,
               INFO[found].value);
  else if (arguments->command < COMMAND_HELP &&
           !strchr(INFO[found].commands, "scbtwm"[arguments->command]))
    diag_error(diags, (Span){0}, "%s is not an option of '%s'", flag, COMMANDS[arguments->command]);
  else
    apply(diags, (Option)found, value, arguments);
  if (value && (found <= OPTION_UP_TO))
    PUSH(diags->arena, arguments->asking,
         takes_value ? text_format(diags->arena, "%s=%s", flag, value) : flag);
  return takes_value && !equals;
}

static bool is_setting(const char *word) {
  size_t length = 0;
  while (text_is_word_char(word[length]) || (unsigned char)word[length] >= 0x80)
    length++;
  return length > 0 && word[length] == '=';
}

bool options_parse(Diagnostics *diags, Strings words, bool has_command, Arguments *arguments) {
  int errors = diags->errors, i = 0;
  if (!has_command) {
    if (words.count && strstr(words.items[0], ".pz")) {
      diag_error(diags, (Span){0}, "a command comes first, as in: pz solve %s", words.items[0]);
      return false;
    }
    int command = words.count && words.items[0][0] != '-'
                      ? choose(diags, "command", words.items[i++], COMMANDS, COUNT_OF(COMMANDS))
                      : COMMAND_HELP;
    if (command < 0)
      return false;
    arguments->command = (Command)command;
  }
  for (; i < words.count; i++) {
    const char *word = words.items[i];
    if (word[0] == '-' && word[1])
      i += take_option(diags, word, i + 1 < words.count ? words.items[i + 1] : NULL, arguments);
    else if (is_setting(word))
      PUSH(diags->arena, arguments->settings, word);
    else
      PUSH(diags->arena, arguments->files, word);
  }
  if (arguments->command == COMMAND_HELP && !arguments->topic && arguments->files.count)
    arguments->topic = arguments->files.items[0];
  return diags->errors == errors;
}
