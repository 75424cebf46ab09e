#include "compiler/meaning/data/lines.h"

#include <ctype.h>
#include <string.h>

#include "base/unicode.h"

// A token of data that is this long is a grid, whatever words stand beside it.
enum { SHORTEST_GRID = 16 };

static const char DIGITS[] = "0123456789", SEPARATORS[] = " \t,;|\"";
static const char HEADINGS[] =
    " case test level puzzle grid board instance problem example set round batch part game no ";
static const char MISSING_VALUES[] = " none null nil nan unknown missing error tbd todo ";

int line_length(const char *text) { return text_char_count(text, strlen(text)); }

static bool has_word(const char *text, size_t bytes) {
  for (size_t i = 0, letters = 0; i < bytes; i++) {
    unsigned char c = (unsigned char)text[i];
    letters = islower(c) ? letters + 1 : isupper(c) != 0;
    if (letters >= 3)
      return true;
  }
  return false;
}

bool line_has_word(const char *text) { return has_word(text, strlen(text)); }

static int count_semicolons(const char *text) {
  int count = 0;
  for (; (text = strchr(text, ';')); text++)
    count++;
  return count;
}

// `;` may follow a row's empty first field, where other rows have that many `semicolons`. `#` also
// stands for a hole or a wall, so it begins a comment only before words.
static bool is_comment(const char *text, int semicolons) {
  if (text[0] == ';')
    return !(strchr(text + 1, ';') && !line_has_word(text)) &&
           (count_semicolons(text) != semicolons || (text[1] == ' ' && !text_is_digit(text[2])));
  if (text_starts(text, "# "))
    return line_has_word(text) && !strchr("#.", text[2]);
  return text_starts(text, "//") || text_starts(text, "```") || text_starts(text, "sep=");
}

Lines lines_split(Arena *arena, const Source *source) {
  Strings texts = text_lines(arena, source->text);
  Lines lines = {NEW_ARRAY(arena, Line, texts.count), texts.count, texts.count};
  int semicolons = 0;
  for (int i = 0; i < texts.count && !semicolons; i++)
    if (texts.items[i][strspn(texts.items[i], " \t")] != ';' && strchr(texts.items[i], ';') &&
        !strpbrk(texts.items[i], "#:"))
      semicolons = count_semicolons(texts.items[i]);
  for (int i = 0, start = 0; i < texts.count; i++) {
    const char *raw = texts.items[i], *text = raw + strspn(raw, " \t");
    int length = (int)strlen(raw);
    if (length && strchr(" \t", raw[length - 1]))
      text = text_trim(arena, text);
    lines.items[i] =
        (Line){raw, is_comment(text, semicolons) ? "" : text, {source, start, start + length}};
    start += length + 1;
  }
  return lines;
}

bool line_is_comment(const Line *line) {
  return !*line->text && line->raw[strspn(line->raw, " \t")];
}

bool line_is_empty(const Line *line) {
  return !line->text[strspn(line->text, ",; \t\"")] && !text_equal(line->text, "\"\"");
}

bool line_is_rule(const char *text) {
  return !text[strspn(text, "-=*+|: \t")] &&
         (strstr(text, "---") || strstr(text, "===") || strstr(text, "***"));
}

static bool is_among(const char *words, const char *token, size_t bytes) {
  char spaced[16] = " ";
  if (bytes == 0 || bytes + 3 > sizeof spaced)
    return false;
  memcpy(spaced + 1, token, bytes);
  spaced[bytes + 1] = ' ';
  return strcasestr(words, spaced);
}

static bool is_symbol(const DataParam *picture, const char *character) {
  char symbol[8] = {0};
  memcpy(symbol, character, (size_t)text_char_bytes(character) % sizeof symbol);
  return picture && (interner_find(&picture->use.shown, symbol) >= 0 ||
                     interner_find(&picture->use.named, symbol) >= 0);
}

// Where letters are symbols, a word needs two small letters that are none.
bool line_is_word(const DataParam *picture, const char *token, size_t bytes) {
  int length = 0, letters = 0, foreign = 0, wide = 0;
  const char *first_foreign = NULL;
  for (const char *c = token; c < token + bytes; c += text_char_bytes(c), length++) {
    bool is_ascii = (unsigned char)*c < 0x80;
    if (!(is_ascii ? isalpha((unsigned char)*c) : unicode_is_letter(c)))
      continue;
    letters++;
    if (foreign > 1 && is_ascii)
      continue;
    if (!isupper((unsigned char)*c) && !is_symbol(picture, c)) {
      foreign += !first_foreign || !is_ascii || *c != *first_foreign;
      first_foreign = first_foreign ? first_foreign : c;
      wide += !is_ascii;
    }
  }
  if (2 * letters < length || (picture && picture->use.has_words))
    return false;
  if (picture && picture->use.has_letters)
    return foreign > 1 && (wide > 1 || has_word(token, bytes));
  return letters >= 3 || wide > 1;
}

// A noun and its number, with no data after them; a key with one figure at most; or `2. Words`.
static bool is_heading(const char *text, Wording wording) {
  text += strspn(text, "#*=-[\" ");
  size_t letters = text_leading_letters(text);
  const char *number = text + letters + strspn(text + letters, " .#_");
  const char *colon = strchr(text, ':');
  if (letters && colon && (!colon[1] || colon == text + letters))
    return wording.words > 0 && wording.cells <= 1 && letters >= 3;
  size_t digits = strspn(number, DIGITS);
  if (!letters && digits &&
      (text_starts(number + digits, ". ") || text_starts(number + digits, ") ")))
    return wording.words > 0 && wording.cells <= 1 && !islower((unsigned char)number[digits + 2]);
  return is_among(HEADINGS, text, letters) && digits &&
         wording.cells <=
             (!number[digits] || strchr(" \t,;\"", number[digits])) + wording.words / 2;
}

bool line_is_error_value(const char *text) {
  static const char *const values[] = {"#N/A",  "#DIV/0!", "#VALUE!", "#REF!",
                                       "#NUM!", "#NAME?",  "#NULL!"};
  for (int i = 0; i < COUNT_OF(values); i++)
    if (text_starts(text, values[i]))
      return true;
  return false;
}

// A link, a piece of JSON or a spreadsheet's `#N/A` was meant as data.
static bool stands_for_data(const char *text) {
  size_t letters = text_leading_letters(text);
  return text_starts(text + letters, "://") || strchr("{<", text[0]) || line_is_error_value(text) ||
         (is_among(MISSING_VALUES, text, letters) && !text[letters + strspn(text + letters, ",;")]);
}

bool line_is_date(const char *token) {
  return strspn(token, DIGITS) == 4 && token[4] == '-' && strspn(token + 5, DIGITS) == 2 &&
         token[7] == '-' && strspn(token + 8, DIGITS) == 2;
}

Wording line_wording(const DataParam *picture, const char *text) {
  Wording wording = {0};
  bool has_grid = false;
  for (const char *token = text + strspn(text, SEPARATORS); *token;
       token += strspn(token, SEPARATORS)) {
    size_t bytes = strcspn(token, SEPARATORS), marks = strspn(token, "-=*#_");
    bool is_word = line_is_word(picture, token, bytes);
    wording.tokens++;
    wording.words += is_word;
    wording.cells += strspn(token, "0123456789.-+_") == bytes && !(*token == '-' && marks == bytes);
    has_grid |= !is_word && bytes >= SHORTEST_GRID && marks < bytes && !line_is_date(token);
    token += bytes;
  }
  if (has_grid || stands_for_data(text))
    return wording;
  wording.is_heading = is_heading(text, wording);
  wording.may_be_title = wording.is_heading || (wording.words && wording.cells <= wording.words);
  return wording;
}
