// What Sudoku programs add to a plain grid: .sdk and .ss files, and their blanks.
#include <ctype.h>
#include <string.h>

#include "compiler/meaning/data/reader.h"

static const char DIGITS[] = "0123456789";

// The blank of a default that is nine rows of nine digits and blanks; 0 for any other picture.
static char blank_of(const Picture *usual) {
  char blank = '\0';
  if (usual->width != 9 || usual->height != 9)
    return '\0';
  for (int i = 0; i < picture_area(usual); i++) {
    const char *symbol = usual->symbols[i];
    if (symbol[1] || !(text_is_digit(*symbol) || symbol_is_blank(symbol)))
      return '\0';
    if (symbol_is_blank(symbol) || (*symbol == '0' && !blank))
      blank = *symbol;
  }
  return blank;
}

bool sudoku_is_wanted(const Picture *usual) { return blank_of(usual); }

// In other puzzles 0 is a clue. So it is a blank only beside large digits, and any mark is one only
// where nothing else is.
void sudoku_mend_blanks(const Picture *usual, char *cells) {
  const char *mark = cells + strspn(cells, DIGITS + 1);
  if (!*mark || !strchr("0.-_e*xX?", *mark) || (*mark == '0' && !strpbrk(cells, "56789")))
    return;
  char theirs = *mark, allowed[] = {theirs, '1', '2', '3', '4', '5', '6', '7', '8', '9', '\0'};
  if (cells[strspn(cells, allowed)])
    return;
  char ours = blank_of(usual);
  for (char *c = cells; ours && *c; c++)
    if (*c == theirs)
      *c = ours;
}

// A saved game lists its moves as `I001` or `E60002`.
static bool is_history(const char *text) {
  return isupper((unsigned char)text[0]) && strlen(text) > 3 && strlen(text) < 9 &&
         !text[1 + strspn(text + 1, DIGITS)];
}

static bool is_section(const char *text) {
  return text[0] == '[' && isalpha((unsigned char)text[1]) && line_has_word(text);
}

// Beside a [Puzzle], the other sections hold a player's progress. With none, they are titles.
void sudoku_strip(Reader *reader) {
  if (!blank_of(reader->usual))
    return;
  bool has_puzzle = false, in_other_section = false;
  for (int i = 0; i < reader->lines.count; i++)
    has_puzzle |= strcasecmp(reader->lines.items[i].text, "[Puzzle]") == 0;
  for (int i = 0; i < reader->lines.count; i++) {
    Line *line = &reader->lines.items[i];
    const char *text = line->text;
    if (has_puzzle && is_section(text))
      in_other_section = strcasecmp(text, "[Puzzle]") != 0;
    if (in_other_section || is_history(text) ||
        (text[0] == '#' && isalpha((unsigned char)text[1]) && !line_is_error_value(text)))
      line->text = "";
  }
}
