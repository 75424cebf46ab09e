// The random puzzles keep up with the language.
#include "api/editing/words.h"
#include "tests/differential/generate.h"
#include "tests/unit/unit.h"

enum { PUZZLES = 4000 };

static void add_words(Interner *words, const char *text) {
  while (*text) {
    size_t length = 0;
    while (text_is_word_char(text[length]))
      length++;
    if (length)
      interner_add(words, arena_string(words->arena, text, length));
    text += length ? length : 1;
  }
}

static void add_words_of_drawings(Interner *words, uint64_t seed) {
  static const char SOURCE[] = "board grid(2, 2)\nfind on[cells] in bool\n";
  Arena *arena = words->arena;
  Diagnostics diags = {.arena = arena};
  Sources bundled = {0};
  PUSH(arena, bundled, source_from_text(arena, "drawn.pz", SOURCE));
  const Program *program = program_load(arena, &diags, "drawn.pz", bundled);
  const Question *question =
      question_build(arena, &diags, program, program->asks.items[0], &(Overrides){0});
  Writer dice = writer_new(arena, seed);
  for (int i = 0; i < 200; i++)
    add_words(words, generate_drawings(&dice, question));
}

TEST(every_word_of_the_language_is_in_some_random_puzzle) {
  Interner written = {.arena = arena};
  for (uint64_t seed = 1; seed <= PUZZLES; seed++) {
    Arena scratch = {0};
    add_words(&written, generate_puzzle(&scratch, seed, "", 0));
    arena_free(&scratch);
  }
  add_words_of_drawings(&written, 1);
  const Vocabulary *language = words_gather(arena);
  Text missing = {.arena = arena};
  for (WordKind kind = 0; kind < WORD_KINDS; kind++)
    for (int i = 0; i < language->of[kind].strings.count; i++)
      if (interner_find(&written, language->of[kind].strings.items[i]) < 0)
        text_add(&missing, "%s ", language->of[kind].strings.items[i]);
  assert_string_equal(text_string(&missing), "");
}
