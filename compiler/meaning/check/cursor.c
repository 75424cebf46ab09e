#include "compiler/meaning/check/cursor.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

// The length of "12." at the start of the text, or 0.
static size_t move_number(const Cursor *cursor) {
  const char *text = cursor->at;
  size_t digits = strspn(text, DIGITS);
  if (digits && text[digits] == '.' && !text_is_digit(text[digits + 1]))
    return digits + strspn(text + digits, ".");
  return digits && text[digits] == ':' && text[digits + 1] == ' ' ? digits + 1 : 0;
}

static bool begin_repeat(Cursor *cursor) {
  size_t digits = strspn(cursor->at, DIGITS);
  const char *body = cursor->at + digits;
  long times = digits ? strtol(cursor->at, NULL, 10) : 1;
  bool is_group = *body == '(';
  if (cursor->depth == COUNT_OF(cursor->repeats) || times < 1 ||
      !(is_group || (digits && isalpha((unsigned char)*body))))
    return false;
  cursor->at = body + is_group;
  cursor->repeats[cursor->depth++] = (Repeat){cursor->at, times, is_group, cursor->moves};
  return true;
}

// A group with no move in it is not gone through again.
static void end_round(Cursor *cursor) {
  Repeat *repeat = &cursor->repeats[cursor->depth - 1];
  if (--repeat->left > 0 && cursor->moves > repeat->moves) {
    cursor->at = repeat->body;
    repeat->moves = cursor->moves;
  } else {
    cursor->depth--;
  }
}

// A bracket or a number may be punctuation or the start of a move, so moves are tried first.
Match cursor_find_move(Cursor *cursor, Puzzle *puzzle, Moves moves) {
  for (;;) {
    cursor->at += strspn(cursor->at, " ,;\n");
    char next = *cursor->at;
    Match match = next ? notation_match(puzzle, moves, cursor->at) : (Match){0};
    size_t number = move_number(cursor);
    if (match.move && (size_t)(match.end - cursor->at) >= number)
      return match;
    if (number) {
      cursor->at += number;
    } else if (next && strchr(")[].\"", next)) {
      cursor->at++;
      if (next == ')' && cursor->depth > 0)
        end_round(cursor);
    } else if (!begin_repeat(cursor)) {
      return (Match){0};
    }
  }
}

void cursor_pass_move(Cursor *cursor, Match match) {
  cursor->at = match.end;
  cursor->moves++;
  if (cursor->depth > 0 && !cursor->repeats[cursor->depth - 1].is_group)
    end_round(cursor);
}
