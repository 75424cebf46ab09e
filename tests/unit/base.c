// Arenas, budgets, texts and sources.
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/interner.h"
#include "tests/unit/unit.h"

TEST(an_arena_gives_zeros_even_where_it_is_reused) {
  static const size_t sizes[] = {1, 1000, 100000, 3 << 20};
  ArenaMark mark = arena_mark(arena);
  for (int i = 0; i < 3 * COUNT_OF(sizes); i++) {
    size_t size = sizes[i / 3];
    char *memory = arena_alloc(arena, size);
    assert_true(memory[0] == 0 && memcmp(memory, memory + 1, size - 1) == 0);
    memset(memory, 1, size);
    arena_release(arena, mark);
  }
}

TEST(a_budget_keeps_its_first_reason) {
  atomic_bool interrupted = false;
  Budget budget = budget_start(0, 1000);
  budget.interrupted = &interrupted;
  assert_false(budget_spent(&budget));
  assert_null(budget_alloc(&budget, SIZE_MAX));
  assert_false(budget_grow(&budget, &(Growable){0}, SIZE_MAX - 1));
  interrupted = true;
  assert_true(budget_spent(&budget) && budget.stop == STOP_MEMORY);
  budget_clear_stop(&budget);
  assert_true(budget_spent(&budget));
  assert_int_equal(budget.stop, STOP_CANCELLED);
}

TEST(an_interner_numbers_strings_as_they_come) {
  Interner interner = {.arena = arena};
  assert_int_equal(interner_find(&interner, "0"), -1);
  for (int i = 0; i < 2000; i++)
    assert_int_equal(interner_add(&interner, text_format(arena, "%d", i % 1000)), i % 1000);
  assert_int_equal(interner_find(&interner, "999"), 999);
  assert_int_equal(interner_find(&interner, "1000"), -1);
}

static const char *suggested(const char *word) {
  static const char *const names[] = {"knight", "king", "rook", "minimize"};
  Suggestion suggestion = {.word = word};
  for (int i = 0; i < COUNT_OF(names); i++)
    text_suggest(&suggestion, names[i]);
  return suggestion.best ? suggestion.best : "";
}

TEST(only_a_near_word_is_suggested) {
  assert_string_equal(suggested("knigth"), "knight");
  assert_string_equal(suggested("minimise"), "minimize");
  assert_string_equal(suggested("elephant"), "");
}

// NULL if it is refused.
static const char *read_saved(Arena *arena, const char *bytes, size_t size) {
  int file = memfd_create("saved", 0);
  assert_int_equal(write(file, bytes, size), size);
  const char *problem;
  const Source *source = source_read(arena, text_format(arena, "/proc/self/fd/%d", file), &problem);
  close(file);
  return source ? source->text : NULL;
}

#define READ(bytes) read_saved(arena, bytes, sizeof(bytes) - 1)

TEST(a_file_reads_the_same_however_it_was_saved) {
  assert_string_equal(READ("\xef\xbb\xbfx\xc2\xa0\xc3\xa9\r\ny\r"), "x é\ny\n");
  assert_string_equal(READ("\xff\xfex\0 \0\xe9\0\r\0\n\0"), "x é\n");
  assert_string_equal(READ("\xfe\xff\0x\0 \0\xe9"), "x é");
  assert_string_equal(READ("x \xe9\n\x1a"), "x é\n");
  assert_null(READ("x\0y"));
}

TEST(a_column_counts_characters) {
  assert_true(text_starts(unit_messages(arena, "find é in 1..2\nrequire é == ü"),
                          "test.pz:2:14: error: nothing is named 'ü'"));
}

// Reading on to the line's end for each token made a long line cost its square.
TEST(a_span_is_cut_without_reading_past_it) {
  size_t page = (size_t)sysconf(_SC_PAGESIZE);
  char *line = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert_ptr_not_equal(line, MAP_FAILED);
  memset(line, 'x', page);
  assert_int_equal(mprotect(line + page, page, PROT_NONE), 0);
  assert_string_equal(span_text(arena, (Span){&(Source){.text = line}, 2, 5}), "xxx");
  munmap(line, 2 * page);
}
