#include "compiler/meaning/check/answer_file.h"

#include <ctype.h>
#include <string.h>

#include "base/json_load.h"
#include "base/unicode.h"
#include "compiler/front/value/picture.h"
#include "compiler/front/value/print.h"

static bool is_remark(const char *line) {
  size_t marks = strspn(line, "#;%/");
  if (text_starts(line, "```") || text_starts(line, "sep="))
    return true;
  return marks && text_leading_letters(line + marks + strspn(line + marks, " ")) >= 3 &&
         (line[marks] == ' ' || line[0] == '/');
}

static const char *skip_remarks(const char *text) {
  while (is_remark(text += strspn(text, " \t\n")))
    text += strcspn(text, "\n");
  return text;
}

// The answer in the results that the text begins with, or NULL. `rest` is what follows them, or the
// first result with another answer.
static const char *from_json(Arena *arena, const char *text, const char **rest) {
  const char *answer = NULL;
  for (*rest = skip_remarks(text); **rest == '{';) {
    json_error_t error;
    json_t **result =
        json_load_held(arena, *rest, JSON_DISABLE_EOF_CHECK | JSON_REJECT_DUPLICATES, &error);
    const char *given = json_string_value(json_object_get(*result, "answer"));
    if (given && !answer)
      answer = text_format(arena, "%s", given);
    bool agrees = *result && (!given || text_equal(given, answer));
    heap_free(result);
    if (!agrees)
      break;
    *rest = skip_remarks(*rest + error.position);
  }
  return answer;
}

static void add_node_texts(Text *texts, const Node *node) {
  if (!node)
    return;
  if (node->text && !unicode_is_ascii(node->text))
    text_add_string(texts, node->text);
  for (int i = 0; i < node_count(node); i++)
    add_node_texts(texts, node_kid(node, i));
}

static void add_texts(Text *texts, Stmts statements) {
  for (int i = 0; i < statements.count; i++) {
    add_node_texts(texts, statements.items[i]->names);
    add_node_texts(texts, statements.items[i]->value);
    add_node_texts(texts, statements.items[i]->domain);
    add_texts(texts, statements.items[i]->body);
  }
}

// The characters of the puzzle's own names and texts stay as they are.
static const char *normalised(Puzzle *puzzle, const char *text) {
  if (unicode_is_ascii(text))
    return text;
  Text own = {.arena = puzzle->eval->arena};
  add_texts(&own, puzzle->question->all);
  Symbols params = puzzle->question->params;
  for (int i = 0; i < params.count; i++) {
    Value value = eval_symbol(puzzle->eval, params.items[i]);
    for (int c = 0; value.kind == VALUE_PICTURE && c < picture_area(value.picture); c++)
      if (!unicode_is_ascii(value.picture->symbols[c]))
        text_add_string(&own, value.picture->symbols[c]);
    if (value_defined(value) && value.kind != VALUE_PICTURE)
      print_value(&own, value, PRINT_SOURCE);
  }
  return unicode_normalise(own.arena, text, text_string(&own));
}

static bool is_named_in(const Node *node, const char *word) {
  if (!node)
    return false;
  if (node->text && strcasestr(node->text, word))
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

// A title has two words of prose, or is one with a capital, so that one misspelt move is no title.
// Nor is a line that begins with a cell or a move such as `A+2`, whatever remark follows.
static bool is_title(const Puzzle *puzzle, const char *line) {
  if (text_leading_letters(line) == 1 && text_is_digit(line[1 + strspn(line + 1, "+-")]))
    return false;
  int words = 0;
  for (const char *c = line; *c; c += text_leading_letters(c) + !text_leading_letters(c))
    words += is_prose_word(puzzle, c, text_leading_letters(c));
  bool begins_with_one =
      isupper((unsigned char)*line) && is_prose_word(puzzle, line, text_leading_letters(line));
  return !strchr(line, '=') && (words >= 2 || begins_with_one);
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
  const char *rest, *printed = from_json(arena, text, &rest);
  if (printed && *rest) {
    const Source *source = source_from_text(puzzle->arena, "<answer>", text);
    diag_error(puzzle->diags, (Span){source, (int)(rest - text), source->length},
               "one answer is checked at a time, and this comes after it");
    return NULL;
  }
  if (printed)
    return printed;
  Strings lines = text_lines(arena, normalised(puzzle, text));
  Text kept = {.arena = puzzle->arena};
  for (int i = 0; i < lines.count; i++) {
    const char *line = text_trim(arena, lines.items[i]), *labelled = after_label(line);
    bool is_last = i + 1 == lines.count,
         has_own_head = is_named_by(puzzle->question->all,
                                    arena_string(arena, line, text_leading_letters(line)));
    if (labelled && !kept.length && !(has_own_head && !puzzle->question->is_play))
      text_add(&kept, "%s%s", labelled, *labelled ? "\n" : "");
    else if (*line && !is_remark(line) && (kept.length || is_last || !is_title(puzzle, line)))
      text_add(&kept, "%s\n", lines.items[i]);
  }
  return text_string(&kept);
}
