#include "compiler/check/answer_file.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

// NULL if the text is not a result with an answer.
static const char *from_json(Arena *arena, const char *text) {
  json_t *result = *text == '{' ? json_loads(text, JSON_DISABLE_EOF_CHECK, NULL) : NULL;
  const char *answer = json_string_value(json_object_get(result, "answer"));
  answer = answer ? text_format(arena, "%s", answer) : NULL;
  json_decref(result);
  return answer;
}

static bool is_named_in(const Node *node, const char *word) {
  if (node && node->text && strcasestr(node->text, word))
    return true;
  for (int i = 0; i < node_count(node); i++)
    if (is_named_in(node_kid(node, i), word))
      return true;
  return false;
}

static bool is_named_by(const Stmts statements, const char *word) {
  for (int i = 0; i < statements.count; i++) {
    const Stmt *stmt = statements.items[i];
    if (is_named_in(stmt->names, word) || is_named_in(stmt->value, word) ||
        is_named_in(stmt->domain, word) || is_named_by(stmt->body, word))
      return true;
  }
  return false;
}

// A word of prose has a vowel and a letter that is no direction, and the puzzle does not know it.
static bool is_prose_word(const Puzzle *puzzle, const char *word, size_t length) {
  char *copy = arena_string(puzzle->eval->arena, word, length);
  for (size_t i = 1; i < length; i++)
    if (!islower((unsigned char)copy[i]))
      return false;
  copy[0] = (char)tolower((unsigned char)copy[0]);
  return length >= 4 && strpbrk(copy, "aeiou") && copy[strspn(copy, "lurdnesw")] &&
         !text_equal(copy, "pieces") && !text_equal(copy, "true") && !text_equal(copy, "false") &&
         !is_named_by(puzzle->question->all, copy);
}

static size_t word_length(const char *text) {
  size_t length = 0;
  while (isalpha((unsigned char)text[length]))
    length++;
  return length;
}

// A title has two words of prose, or is one with a capital, so that one misspelt move is no title.
static bool is_title(const Puzzle *puzzle, const char *line) {
  int words = 0;
  for (const char *c = line; *c; c += word_length(c) + !word_length(c))
    words += is_prose_word(puzzle, c, word_length(c));
  bool begins_with_one =
      isupper((unsigned char)*line) && is_prose_word(puzzle, line, word_length(line));
  return !strchr(line, '=') && (words >= 2 || begins_with_one);
}

static bool is_remark(const char *line) {
  size_t marks = strspn(line, "#;%/");
  if (text_starts(line, "```") || text_starts(line, "sep="))
    return true;
  return marks && word_length(line + marks + strspn(line + marks, " ")) >= 3 &&
         (line[marks] == ' ' || line[0] == '/');
}

// What follows a label such as "Solution:"; NULL if the line has none.
static const char *after_label(const char *line) {
  static const char *const labels[] = {"answer", "solution", "moves", "route"};
  for (int i = 0; i < COUNT_OF(labels); i++)
    if (strncasecmp(line, labels[i], strlen(labels[i])) == 0 && line[strlen(labels[i])] == ':')
      return line + strlen(labels[i]) + 1;
  return NULL;
}

const char *answer_file_text(Puzzle *puzzle, const char *text) {
  Arena *arena = puzzle->eval->arena;
  const char *printed = from_json(arena, text + strspn(text, " \t\n"));
  if (printed)
    return printed;
  Strings lines = text_lines(arena, text);
  Text kept = {.arena = puzzle->arena};
  for (int i = 0; i < lines.count; i++) {
    const char *line = text_trim(arena, lines.items[i]), *labelled = after_label(line);
    bool is_last = i + 1 == lines.count,
         has_own_head =
             is_named_by(puzzle->question->all, arena_string(arena, line, word_length(line)));
    if (labelled && !kept.length && !(has_own_head && !puzzle->question->is_play))
      text_add(&kept, "%s%s", labelled, *labelled ? "\n" : "");
    else if (*line && !is_remark(line) && (kept.length || is_last || !is_title(puzzle, line)))
      text_add(&kept, "%s\n", lines.items[i]);
  }
  return text_string(&kept);
}
