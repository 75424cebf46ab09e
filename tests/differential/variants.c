// The same puzzle in other words, and in a batch with its neighbours, must give the same figures.
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/picture.h"
#include "compiler/front/value/print.h"
#include "tests/differential/bench.h"
#include "tests/differential/generate.h"

// Words, `..`, and every other character alone.
static Strings tokens_of(Arena *arena, const char *source) {
  Strings tokens = {0};
  while (*source) {
    size_t length = 1;
    while (text_is_word_char(source[0]) && text_is_word_char(source[length]))
      length++;
    length += text_starts(source, "..");
    PUSH(arena, tokens, arena_string(arena, source, length));
    source += length;
  }
  return tokens;
}

static const char *joined(Arena *arena, Strings parts) {
  Text text = {.arena = arena};
  for (int i = 0; i < parts.count; i++)
    text_add(&text, "%s", parts.items[i]);
  return text_string(&text);
}

static bool mentions(const char *source, const char *const *words, int count) {
  for (int i = 0; i < count; i++)
    if (strstr(source, words[i]))
      return true;
  return false;
}

#define MENTIONS(source, ...)                                                                      \
  mentions(source, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static bool is_cell_name(const char *word) {
  return word[0] >= 'a' && word[0] <= 'i' && word[1] >= '1' && word[1] <= '9' && !word[2];
}

// Each declared name changes, and so does the order of the statements where that means nothing.
static const char *renamed(const Bench *bench, Writer *dice) {
  Arena *arena = bench->arena;
  if (MENTIONS(bench->source, "\n  |", "ask ", "use "))
    return NULL;
  Strings tokens = tokens_of(arena, bench->source), statements = {0};
  Symbols names = bench->question->globals;
  for (int i = 1; i < tokens.count; i++)
    for (int j = 0; j < names.count && !strstr(".\"\n", tokens.items[i - 1]); j++)
      if (text_equal(tokens.items[i], names.items[j]->name))
        tokens.items[i] = text_format(arena, "other_%d", names.count - j);
  Strings lines = text_fields(arena, joined(arena, tokens), "\n");
  for (int i = 0; i < lines.count; i++) {
    bool goes_on = lines.items[i][0] == ' ' && statements.count;
    const char *before = goes_on ? statements.items[--statements.count] : "";
    PUSH(arena, statements, text_format(arena, "%s%s\n", before, lines.items[i]));
  }
  if (!MENTIONS(bench->source, "auto ", "closed "))
    shuffle(dice, statements);
  return joined(arena, statements);
}

// A quarter turn, for a grid whose rules know cells only by name, and not by direction or order.
// By one-way links, `connected` spreads from the first cell in reading order. That order also
// decides which of a set's carries is first, for `plays`.
static const char *rotated(const Bench *bench) {
  const char *source = bench->source, *grid = strstr(source, "board grid(");
  if (!grid || !text_is_digit(grid[11]) || !text_is_digit(grid[14]) || grid[15] != ')' ||
      MENTIONS(source, ".x", ".y", "rows", "columns", "blocks", "north", "east", "south", "west",
               "orthogonal[", "dot(", "shape", "mirror", "min(", "max(", "all(", "any(", "runs(",
               "auto ", "(i, ", "(1, ", "(-", " on (", "cross", "[v[", "[on[", "w[", "diagonal)",
               "sorted", "count by", "param", "index(order", " while ") ||
      (strstr(source, "links(") && strstr(source, "connected(")) ||
      (strstr(source, "plays") && strstr(source, "carry c to")) ||
      (strstr(source, "closed") && strstr(source, "answer")))
    return NULL;
  Strings tokens = tokens_of(bench->arena, source);
  int height = grid[14] - '0';
  for (int i = 0; i < tokens.count; i++) {
    const char *word = tokens.items[i];
    if (is_cell_name(word) && word[1] - '0' > height)
      return NULL;
    if (is_cell_name(word))
      tokens.items[i] =
          text_format(bench->arena, "%c%d", 'a' + height - (word[1] - '0'), word[0] - 'a' + 1);
  }
  char *turned = (char *)joined(bench->arena, tokens);
  turned[grid - source + 11] = grid[14];
  turned[grid - source + 14] = grid[11];
  return turned;
}

static void check_variant(const Bench *bench, const char *label, const char *source) {
  if (!source)
    return;
  Bench variant = bench_for(bench, label, source, (Overrides){0});
  variant.expected = bench->expected;
  variant.authority = "the original";
  if (variant.question)
    bench_run(&variant, (SolveOptions){.backend = BACKEND_INTERP});
  else
    bench_fail(&variant, "the variant has an error");
}

void check_renamed(const Bench *bench, Writer *dice) {
  check_variant(bench, "renamed: ", renamed(bench, dice));
}

void check_rotated(const Bench *bench, Writer *dice) {
  (void)dice;
  check_variant(bench, "rotated: ", bench->options->may_rotate ? rotated(bench) : NULL);
}

// The marks change no figure, and make pictures in which a user's text is text.
void check_drawn(const Bench *bench, Writer *dice) {
  const char *drawings = generate_drawings(dice, bench->question);
  if (!drawings)
    return;
  const char *source = text_format(bench->arena, "%s\n%s", bench->source, drawings);
  check_variant(bench, "drawn: ", source);
  Bench drawn = bench_for(bench, "drawn: ", source, (Overrides){0});
  if (!drawn.question || !bench_begin(&drawn, "its pictures"))
    return;
  Budget budget = budget_start(bench->seconds, (size_t)1 << 28);
  Arena arena = {.budget = &budget};
  Puzzle *puzzle = puzzle_new(&arena, bench->diags, &budget, drawn.question);
  if (puzzle_elaborate(puzzle)) {
    Result result = solve(puzzle, &(SolveOptions){.backend = BACKEND_INTERP});
    const char *answer = result.start ? NULL : result.answer.text;
    const char *markup = budget.stop ? "" : draw_everything(&arena, puzzle, answer);
    if (MENTIONS(markup, "<&>", "nan", "inf "))
      bench_fail(&drawn, "a picture has raw text, or a number that is none");
  }
  puzzle_free(puzzle);
  arena_free(&arena);
}

// One cell or number becomes a param, unless there is one already.
static const char *with_a_param(const Bench *bench, Writer *dice) {
  if (bench->question->params.count)
    return bench->source;
  Strings tokens = tokens_of(bench->arena, bench->source);
  for (int tries = 0; tries < tokens.count; tries++) {
    int i = roll(dice, 0, tokens.count - 1);
    const char *word = tokens.items[i];
    if (is_cell_name(word) || (text_is_integer(word) && tries > 20)) {
      tokens.items[i] = "given";
      return text_format(bench->arena, "%sparam given = %s\n", joined(bench->arena, tokens), word);
    }
  }
  return NULL;
}

static Value neighbour_of(Arena *arena, Writer *dice, Value value) {
  if (value.kind == VALUE_INT)
    return value_int(value.number + (value.number > 1 || chance(dice, 30) ? -1 : 1));
  if (value.kind == VALUE_POINT) {
    int x = roll(dice, 0, value.x + 1);
    return value_point(x, roll(dice, 0, value.y), 0);
  }
  if (value.kind != VALUE_PICTURE)
    return value;
  int area = picture_area(value.picture);
  Strings symbols = {arena_copy(arena, value.picture->symbols, sizeof(char *) * (size_t)area), area,
                     area};
  shuffle(dice, symbols);
  return value_picture(picture_like(arena, value.picture, symbols.items));
}

// Each instance is solved alone, and then with whatever the instances before it have left behind.
void check_batch(const Bench *bench, Writer *dice) {
  enum { INSTANCES = 4 };
  const char *source = with_a_param(bench, dice);
  Bench instance = source ? bench_for(bench, "in a batch: ", source, (Overrides){0}) : (Bench){0};
  Puzzle *puzzle = bench_puzzle(&instance);
  if (!puzzle)
    return;
  Value usual = eval_symbol(puzzle->eval, instance.question->params.items[0]);
  Batch batch = {.arena = bench->arena};
  SharedConstants constants = {0};
  Backend backend = bench->options->is_thorough ? bench->options->native : BACKEND_INTERP;
  for (int i = 0; i < INSTANCES; i++) {
    instance.setting = i % 3 ? neighbour_of(bench->arena, dice, usual) : usual;
    instance.source = text_format(bench->arena, "%s# instance %d: %s\n", source, i + 1,
                                  print_string(bench->arena, instance.setting, PRINT_SOURCE));
    instance.expected = (Figures){0};
    instance.constants = NULL;
    Status alone = bench_run(&instance, (SolveOptions){.backend = BACKEND_INTERP});
    if (alone == STATUS_UNKNOWN)
      break;
    instance.constants = &constants;
    batch.remaining = 1000;
    if (alone != STATUS_REFUSED)
      bench_run(&instance, (SolveOptions){.backend = backend, .batch = &batch});
  }
  batch_free(&batch);
  constants_free(&constants);
  puzzle_free(puzzle);
}
