// Changes a puzzle a word or an operand at a time, to reach what no family's patterns spell.
#include <string.h>

#include "tests/differential/generate.h"

typedef struct {
  size_t start, end;
} Stretch;

// Words that can often stand for each other.
static const char *const KIN[] = {
    " + - * / % ",
    " == != < <= > >= in ",
    " and or implies ",
    " | & - + ",
    " 0 1 2 3 -1 5 9 ",
    " sum min max size product only ",
    " all any count ",
    " sorted reversed ",
    " cells anchors stops track copies edges vectors ",
    " occupied anchors cells empty wall ",
    " moves cost plays repeats length crossings ",
    " wazir king knight rook bishop queen ferz stroke nightrider ",
    " reach attacked wazir rook ",
    " grid torus cylinder ",
    " walk path tour ",
    " north east south west ",
    " rows columns diagonals ",
    " goal always require ",
    " minimize maximize ",
    " count list unique explore hardest ",
    " a1 a2 b1 b2 c2 ",
    " true false ",
};

size_t operand_end(const char *source, size_t at) {
  for (int open = 0; source[at] && source[at] != '\n'; at++) {
    open += (strchr("([{", source[at]) != NULL) - (strchr(")]}", source[at]) != NULL);
    if (open < 0 || (open == 0 && strchr(" ,:", source[at])))
      break;
  }
  return at;
}

static size_t random_place(Writer *dice, const char *source) {
  return (size_t)roll(dice, 0, (int)strlen(source) - 1);
}

static Stretch random_operand(Writer *dice, const char *source) {
  size_t start = random_place(dice, source);
  while (start > 0 && !strchr(" ([{\n", source[start - 1]))
    start--;
  return (Stretch){start, operand_end(source, start)};
}

static const char *text_of(Writer *dice, const char *source, Stretch stretch) {
  return arena_string(dice->arena, source + stretch.start, stretch.end - stretch.start);
}

static const char *replaced(Writer *dice, const char *source, Stretch stretch, const char *with) {
  return text_format(dice->arena, "%.*s%s%s", (int)stretch.start, source, with,
                     source + stretch.end);
}

static const char *change_word(Writer *dice, const char *source) {
  for (int tries = 0; tries < 100; tries++) {
    Stretch word = {.start = random_place(dice, source)};
    bool is_word = text_is_word_char(source[word.start]);
    while (word.start > 0 && is_word && text_is_word_char(source[word.start - 1]))
      word.start--;
    for (word.end = word.start + 1;
         is_word ? text_is_word_char(source[word.end]) : source[word.end] == '=';)
      word.end++;
    const char *spaced = text_format(dice->arena, " %s ", text_of(dice, source, word));
    for (int i = 0; i < COUNT_OF(KIN); i++) {
      Strings kin = strstr(KIN[i], spaced) && chance(dice, 70)
                        ? text_fields(dice->arena, KIN[i], " ")
                        : (Strings){0};
      if (kin.count)
        return replaced(dice, source, word, kin.items[roll(dice, 0, kin.count - 1)]);
    }
  }
  return source;
}

// Some of these mean the same, and so only hide a structure from the analyses.
static const char *wrap_operand(Writer *dice, const char *source) {
  Stretch operand = random_operand(dice, source);
  const char *other = text_of(dice, source, random_operand(dice, source));
  const char *own = text_of(dice, source, operand);
  static const char *const forms[] = {"(if 2 then 1 else 1)",
                                      "(if 1 == 2 then 1 else 2)",
                                      "[1, 2][size([2]) - size({1})]",
                                      "[1][0]",
                                      "only([1])",
                                      "min(1, 2)",
                                      "max([1, 2])",
                                      "(1 + 2)",
                                      "(1 - 2)",
                                      "(1 | 2)",
                                      "(1 & 2)",
                                      "(1 or 2)",
                                      "(not 1)",
                                      "2"};
  Text text = {.arena = dice->arena};
  for (const char *form = forms[roll(dice, 0, COUNT_OF(forms) - 1)]; *form; form++)
    if (*form == '1' || *form == '2')
      text_add(&text, "%s", *form == '1' ? own : other);
    else
      text_add_bytes(&text, form, 1);
  return replaced(dice, source, operand, text_string(&text));
}

const char *mutate_puzzle(Arena *arena, uint64_t seed, const char *source) {
  Writer dice = writer_new(arena, seed);
  return !*source ? source : (chance(&dice, 35) ? change_word : wrap_operand)(&dice, source);
}
