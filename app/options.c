#include "app/options.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

// id, flag, the name of its value, the letters of the commands that take it, and help.
#define PZ_OPTIONS(X)                                                                              \
  X(ASK, "--ask", "NAME", "scbtwgphry", "this question, and not the first")                        \
  X(ALL, "--all", "", "scbwr", "every question")                                                   \
  X(LIST, "--list", "", "scb", "list every answer")                                                \
  X(COUNT, "--count", "", "scb", "count the answers")                                              \
  X(UNIQUE, "--unique", "", "scb", "say whether there are 0, 1 or more answers")                   \
  X(EXPLORE, "--explore", "", "scb", "count the positions of a play by distance")                  \
  X(HARDEST, "--hardest", "", "scb", "find the position whose best play is worst")                 \
  X(UP_TO, "--up-to", "W,W", "scb", "merge answers: reversal, rotation, ..., or none")             \
  X(ONLY, "--only", "3,5-9", "scwgphry", "these instances of DATA")                                \
  X(FORMAT, "--format", "FORM", "scbwgphry", "how to read DATA that has two readings")             \
  X(GENRE, "--genre", "NAME", "scbwgphry", "that of the links, whatever the rules show")           \
  X(ANSWER, "--answer", "TEXT", "ch", "whole or partial, or @FILE; check reads @- if none")        \
  X(OPTIMAL, "--optimal", "", "c", "also prove the answer best, or show a better one")             \
  X(CLAIM, "--claim", "CONDITION", "c", "confirm or refute it, as in 'optimum == 16'")             \
  X(PROOF, "--proof", "FILE", "sc", "solve writes a certificate there, and check checks it")       \
  X(CONFIRM, "--confirm", "", "sct", "get each figure again by another method")                    \
  X(REDUNDANT, "--redundant", "PARAM", "c", "list the clues that can go")                          \
  X(REPAIR, "--repair", "PARAM", "c", "find the fewest clues to drop for an answer")               \
  X(RANDOM, "--random", "N", "s", "draw N random answers")                                         \
  X(FORCED, "--forced", "", "s", "show what every answer shares")                                  \
  X(VARY, "--vary", "PARAM,...", "g", "what to make anew; by default all the clues")               \
  X(N, "-n", "N", "g", "how many instances to make")                                               \
  X(SEED, "--seed", "S", "sg", "the same seed gives the same output")                              \
  X(SIZE, "--size", "WxH", "g", "of the new instances")                                            \
  X(SYMBOLS, "--symbols", "S,S", "g", "the only clues to use, as in W,B or 0..3")                  \
  X(SYMMETRY, "--symmetry", "NAME", "g", "half, quarter, mirror, diagonal or full")                \
  X(LENGTH, "--length", "N[..M]", "g", "of the best play: at least N")                             \
  X(GRADE, "--grade", "N[..M]", "g", "as `pz grade` gives it: at least N")                         \
  X(ANSWERS, "--answers", "FILE", "p", "the page of answers; by default OUT-answers.svg")          \
  X(JSON, "--json", "", "sctmghrw", "print JSON Lines")                                            \
  X(PRINT, "--print", "KEY", "scbmghrw", "print only that JSON key's value")                       \
  X(NONE, "--none", "TEXT", "scbmghrw", "what --print gives where the key has no value")           \
  X(B_FILE, "--b-file", "", "s", "print a sweep as an OEIS b-file")                                \
  X(SVG, "--svg", "FILE", "scwhr", "draw the answers")                                             \
  X(HTML, "--html", "FILE", "scwhr", "write a page that steps through them")                       \
  X(COLOR, "--color", "WHEN", "scbtwgphry", "auto, always or never")                               \
  X(TIME, "--time", "SECONDS", "scbtwlgphry", "the limit for each question and instance")          \
  X(MEMORY, "--memory", "4G", "scbtwlgphry", "likewise; by default most of what is free")          \
  X(THREADS, "--threads", "N", "scbtwgphr", "the most to use; by default one for each core")       \
  X(CHECKPOINT, "--checkpoint", "FILE", "s", "save a long search there, and resume it")            \
  X(SHARD, "--shard", "I/N", "s", "do one of N shares of the work, for `merge`")                   \
  X(BACKEND, "--backend", "NAME", "sctghr", "auto, interp, jit, c or llvm")                        \
  X(ENGINE, "--engine", "NAME", "scbt", "force an engine; `help engines` lists them")              \
  X(SKIP, "--skip", "NAME,...", "scbtg", "switch these optimisations off, or all")                 \
  X(EXPLAIN, "--explain", "", "sc", "say which engine ran, and what was derived")                  \
  X(EMIT, "--emit", "FORM", "b", "write ir, c, llvm or dimacs instead of a program")               \
  X(OUTPUT, "-o", "OUT", "bp", "where to write; NAME.c gets a whole solver in C")                  \
  X(CHECK, "--check", "", "f", "name the files that are not formatted, and change none")           \
  X(HELP, "--help", "", "scbtwmflgphry", "show this")                                              \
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

#define X(id, name, ...) #name,
static const char *const COMMANDS[] = {PZ_COMMANDS(X) "help"};
#undef X

#define X(id, name, letter, ...) letter
static const char LETTERS[] = PZ_COMMANDS(X);
#undef X

void options_print(FILE *out, const char *commands) {
  for (Option option = 0; option < OPTIONS; option++)
    if (strpbrk(INFO[option].commands, commands))
      fprintf(out, "  %s %-*s%s\n", INFO[option].flag, 18 - (int)strlen(INFO[option].flag),
              INFO[option].value, INFO[option].help);
}

static void add_word(Words *words, const char *word) {
  words->items = needed(realloc(words->items, sizeof *words->items * (size_t)(words->count + 1)));
  words->items[words->count++] = word;
}

// 0 after an error.
static double parse_amount(pz_context *context, Option option, const char *text) {
  char *end;
  double amount = strtod(text, &end);
  const char *units = "KMGT", *unit = option == OPTION_MEMORY && *end
                                          ? strchr(units, toupper((unsigned char)*end))
                                          : NULL;
  if (unit) {
    amount *= (double)((int64_t)1 << 10 * (unit - units + 1));
    end += 1 + strspn(end + 1, "iBb");
  }
  if (!*end && amount > 0 && amount < 1e18 &&
      (option != OPTION_THREADS || !text[strspn(text, "0123456789")]))
    return amount;
  complain(context, "%s takes a positive number%s, not '%s'", INFO[option].flag,
           option == OPTION_MEMORY ? " with K, M or G" : "", text);
  return 0;
}

static bool take_limit(pz_context *context, Option option, const char *value, pz_limits *limits) {
  double amount = parse_amount(context, option, value);
  if (option == OPTION_TIME)
    limits->seconds = amount;
  else if (option == OPTION_MEMORY)
    limits->bytes = (size_t)amount + 1;
  else
    limits->threads = (int)fmin(amount, MOST_THREADS);
  return amount > 0;
}

// Notes what the commands must know. Returns false after an error.
static bool apply(pz_context *context, Option option, const char *value, Arguments *arguments) {
  static const char *const forms[] = {"ir", "c", "llvm", "dimacs"};
  static const char *const whens[] = {"auto", "always", "never"};
  int found;
  switch (option) {
  case OPTION_ASK:
  case OPTION_ALL:
    arguments->ask = option == OPTION_ASK ? value : NULL;
    arguments->all = option == OPTION_ALL;
    return true;
  case OPTION_ANSWER: arguments->answer = value; return true;
  case OPTION_REDUNDANT: arguments->redundant = value; return true;
  case OPTION_REPAIR: arguments->repair = value; return true;
  case OPTION_ANSWERS: arguments->answers = value; return true;
  case OPTION_PROOF: arguments->proof = value; return true;
  case OPTION_OPTIMAL: arguments->optimal = true; return true;
  case OPTION_CHECK: arguments->only_checks = true; return true;
  case OPTION_EXPLAIN: arguments->explain = true; return true;
  case OPTION_TIME:
  case OPTION_MEMORY:
  case OPTION_THREADS: return take_limit(context, option, value, &arguments->limits);
  case OPTION_COLOR:
    found = pz_choose(context, "choice of colour", value, whens, COUNT_OF(whens));
    arguments->colour = (When)found;
    return found >= 0;
  case OPTION_EMIT:
    found = pz_choose(context, "form to emit", value, forms, COUNT_OF(forms));
    arguments->emit = (pz_emission)(PZ_EMIT_IR + found);
    return found >= 0;
  case OPTION_HELP:
    arguments->topic = arguments->command < COMMAND_HELP ? COMMANDS[arguments->command] : NULL;
    arguments->command = COMMAND_HELP;
    return true;
  case OPTION_VERSION: arguments->command = COMMAND_VERSION; return true;
  case OPTION_OUTPUT: arguments->output = value; return pz_set(context, "output", value) == PZ_OK;
  case OPTION_CLAIM: arguments->has_claim = true; break;
  case OPTION_CONFIRM: arguments->confirm = true; break;
  case OPTION_JSON: arguments->json = true; break;
  case OPTION_PRINT: arguments->print = true; break;
  case OPTION_B_FILE: arguments->b_file = true; break;
  case OPTION_SVG:
  case OPTION_HTML: arguments->has_pictures = true; break;
  case OPTION_CHECKPOINT: arguments->has_checkpoint = true; break;
  case OPTION_SHARD: arguments->is_shard = arguments->json = true; break;
  default: break;
  }
  return pz_set(context, INFO[option].flag + strspn(INFO[option].flag, "-"), value) == PZ_OK;
}

// -1 after an error.
static int find_option(pz_context *context, const char *word) {
  const char *flags[OPTIONS];
  for (Option option = 0; option < OPTIONS; option++)
    flags[option] = INFO[option].flag;
  char *flag = needed(strndup(word, strcspn(word, "=")));
  int found = is_same(word, "-h")         ? OPTION_HELP
              : is_same(word, "--colour") ? OPTION_COLOR
                                          : pz_choose(context, "option", flag, flags, OPTIONS);
  free(flag);
  return found;
}

// Passes over its value, if that is the next word. Returns false after an error.
static bool take_option(pz_context *context, Words words, int *place, Arguments *arguments) {
  const char *word = words.items[*place], *equals = strchr(word, '=');
  int found = find_option(context, word);
  if (found < 0)
    return false;
  bool takes_value = *INFO[found].value;
  const char *flag = INFO[found].flag, *value = equals                   ? equals + 1
                                                : !takes_value           ? ""
                                                : ++*place < words.count ? words.items[*place]
                                                                         : NULL;
  if (!value || (equals && !takes_value)) {
    complain(context, takes_value ? "%s needs a value: %s" : "%s takes no value%s", flag,
             INFO[found].value);
    return false;
  }
  if (arguments->command < COMMAND_HELP &&
      !strchr(INFO[found].commands, LETTERS[arguments->command])) {
    complain(context, "%s is not an option of '%s'", flag, COMMANDS[arguments->command]);
    return false;
  }
  if (found <= OPTION_UP_TO || found == OPTION_PRINT || found == OPTION_NONE ||
      found == OPTION_GENRE)
    add_word(&arguments->asking, formatted("%s%s%s", flag, takes_value ? "=" : "", value));
  return apply(context, (Option)found, value, arguments);
}

// Returns false if the word is not name=value.
static bool take_setting(pz_context *context, const char *word) {
  const char *end = word;
  while (isalnum((unsigned char)*end) || *end == '_' || (unsigned char)*end >= 0x80)
    end++;
  if (end == word || *end != '=')
    return false;
  char *name = needed(strndup(word, (size_t)(end - word)));
  pz_set_param(context, name, end + 1);
  free(name);
  return true;
}

// Returns how many words it used, or -1 after an error.
static int take_command(pz_context *context, const char *word, Arguments *arguments) {
  if (strstr(word, ".pz")) {
    complain(context, "a command comes first, as in: pz solve %s", word);
    return -1;
  }
  int command = word[0] == '-' ? COMMAND_HELP
                               : pz_choose(context, "command", word, COMMANDS, COUNT_OF(COMMANDS));
  arguments->command = (Command)command;
  return command < 0 ? -1 : word[0] != '-';
}

// A built solver begins with the words that it was built with, and its own puzzle as the file.
static int take_carried(const char *const *carried, const char *word, Words *words,
                        Arguments *arguments) {
  arguments->is_solver = true;
  arguments->command = is_same(word, "merge")   ? COMMAND_MERGE
                       : is_same(word, "check") ? COMMAND_CHECK
                                                : COMMAND_SOLVE;
  for (int i = 0; arguments->command != COMMAND_MERGE && carried[i]; i++)
    add_word(i ? words : &arguments->files, carried[i]);
  return arguments->command != COMMAND_SOLVE;
}

bool options_parse(pz_context *context, int argc, char **argv, Arguments *arguments) {
  const char *const *carried = pz_open_solver(context), *first = argc > 1 ? argv[1] : "-";
  Words words = {0};
  int used = carried ? take_carried(carried, first, &words, arguments)
                     : take_command(context, first, arguments);
  bool is_right = used >= 0;
  for (int i = 1 + used; is_right && i < argc; i++)
    add_word(&words, argv[i]);
  for (int i = 0; i < words.count; i++)
    if (words.items[i][0] == '-' && words.items[i][1])
      is_right &= take_option(context, words, &i, arguments);
    else if (!take_setting(context, words.items[i]))
      add_word(&arguments->files, words.items[i]);
  free(words.items);
  const char *suffix = arguments->output ? strrchr(arguments->output, '.') : NULL;
  if (arguments->emit == PZ_EMIT_KERNEL && suffix && is_same(suffix, ".c"))
    arguments->emit = PZ_EMIT_SOLVER;
  if (arguments->command == COMMAND_HELP && !arguments->topic && arguments->files.count)
    arguments->topic = arguments->files.items[0];
  return is_right;
}

void options_free(Arguments *arguments) {
  for (int i = 0; i < arguments->asking.count; i++)
    free((char *)arguments->asking.items[i]);
  free(arguments->asking.items);
  free(arguments->files.items);
}
