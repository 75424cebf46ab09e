// Shrinks a failing puzzle by small edits to its text. Most edits spoil it, and are thrown away.
#include <stdlib.h>
#include <string.h>

#include "tests/differential/generate.h"
#include "tests/differential/trial.h"

enum { MOST_SECONDS = 10 };

typedef struct {
  Arena *arena;
  const char *source;
  TrialOptions options;
  const TrialReport *failure;
  double deadline;
} Shrinker;

// Keeps the edit if the puzzle still fails in the same way.
static bool try_edit(Shrinker *shrinker, size_t start, size_t end, const char *with) {
  if (budget_now() > shrinker->deadline)
    return false;
  const char *source = text_format(shrinker->arena, "%.*s%s%s", (int)start, shrinker->source, with,
                                   shrinker->source + end);
  TrialReport report = trial_run(source, &shrinker->options);
  bool fails = report.verdict == TRIAL_FAILED &&
               text_equal(report.check, shrinker->failure->check) &&
               strncmp(report.detail, shrinker->failure->detail, strlen("the engine")) == 0;
  shrinker->source = fails ? source : shrinker->source;
  return fails;
}

// A line goes with the indented lines below it.
static bool drop_line(Shrinker *shrinker, size_t at) {
  const char *source = shrinker->source;
  size_t end = at;
  if (at && source[at - 1] != '\n')
    return false;
  do {
    end += strcspn(source + end, "\n");
    end += source[end] != '\0';
  } while (source[at] != ' ' && source[end] == ' ');
  return try_edit(shrinker, at, end, "");
}

static bool lower_number(Shrinker *shrinker, size_t at) {
  const char *source = shrinker->source;
  if (!text_is_digit(source[at]) || (at && text_is_word_char(source[at - 1])))
    return false;
  char *end;
  long number = strtol(source + at, &end, 10);
  return number > 0 && try_edit(shrinker, at, (size_t)(end - source),
                                text_format(shrinker->arena, "%ld", number - 1));
}

// Drops an operand with the operator or comma before it, or puts something simpler in its place.
static bool simplify_operand(Shrinker *shrinker, size_t at) {
  const char *source = shrinker->source;
  if (at == 0 || !strchr(" ([{", source[at - 1]) || strchr(" \n", source[at]))
    return false;
  size_t end = operand_end(source, at);
  if (at > 1 && source[at - 2] == ',' && try_edit(shrinker, at - 2, end, ""))
    return true;
  if (source[end] == ' ' && source[at - 1] == ' ' &&
      try_edit(shrinker, at - 1, operand_end(source, end + 1), ""))
    return true;
  if (end - at <= strlen("false") || !memchr(source + at, '(', end - at))
    return false;
  for (size_t inner = at + 1; inner < end; inner++) {
    size_t length = operand_end(source, inner) - inner;
    if (strchr(" (", source[inner - 1]) && length > 1 &&
        try_edit(shrinker, at, end, arena_string(shrinker->arena, source + inner, length)))
      return true;
  }
  return try_edit(shrinker, at, end, "1") || try_edit(shrinker, at, end, "true");
}

const char *trial_shrink(Arena *arena, const char *source, const TrialOptions *options,
                         const TrialReport *failure) {
  bool (*const edits[])(Shrinker *, size_t) = {drop_line, simplify_operand, lower_number};
  Shrinker shrinker = {arena, source, *options, failure, budget_now() + MOST_SECONDS};
  shrinker.options.only = failure->check;
  shrinker.options.seconds = failure->seconds;
  shrinker.options.is_thorough = true;
  for (const char *before = NULL; before != shrinker.source;) {
    before = shrinker.source;
    for (int i = 0; i < COUNT_OF(edits); i++)
      for (size_t at = 0; shrinker.source[at];)
        at += !edits[i](&shrinker, at);
  }
  return shrinker.source;
}
