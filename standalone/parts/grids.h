// Grids, one to a line or in blocks, and levels of Sokoban.
#ifndef PZ_PARTS_GRIDS_H
#define PZ_PARTS_GRIDS_H

#include <ctype.h>

#include "runtime/looped/texts.h"
#include "standalone/parts/named_parts.h"

// What the param's default says of the grids that may replace it.
typedef struct {
  Word width, height;
  bool is_fixed;     // in size
  bool may_be_line;  // a line as long as its area is a whole grid
  bool must_be_line; //
  bool is_short;     // each symbol is one character
  bool has_letters;  // so that words are not known for titles
  const char *known; // the symbols that may stand beside numbers and blanks; NULL for any
} GridForm;

static const char FIELD_GAPS[] = " \t,;:/|", CELL_GAPS[] = " \t,;|";

static inline String line_at(Env *env, const char *at) {
  size_t length = strcspn(at, "\r\n");
  while (length && strchr(" \t", at[length - 1]))
    length--;
  return text_of(env, at, (Word)length);
}

// An empty field between commas, semicolons or tabs is a blank.
static inline List fields_of(Env *env, const char *at, const char *gaps) {
  List fields = new_list(env, true);
  const char *end = at + strcspn(at, "\r\n");
  bool is_open = true, is_delimited = false; // no field has come since the last delimiter
  while (end > at && strchr(" \t", end[-1]))
    end--;
  for (const char *c = at + strspn(at, " \t"), *first; (first = c) < end; c += c == first) {
    while (c < end && !strchr(gaps, *c))
      c++;
    bool delimits = c == first && strchr(",;\t", *c);
    if (c > first || (delimits && is_open))
      push(env, fields, c > first ? text_of(env, first, c - first) : text(env, "."));
    is_open = delimits || (is_open && c == first);
    is_delimited |= delimits;
  }
  if (is_open && is_delimited)
    push(env, fields, text(env, "."));
  return fields;
}

// A title has a word, or begins as a comment does. A rule is such as `|---+---|` or `=====`.
static inline bool is_title_or_rule(const char *at, GridForm form) {
  size_t length = strcspn(at, "\r\n"), small = 0;
  for (size_t i = 0; i < length && small < 3; i++)
    small = islower((unsigned char)at[i]) && (!i || at[i] != at[i - 1]) ? small + 1 : 0;
  size_t first = strcspn(at, " ");
  bool has_words = first > 1 && first < length && at[first + strspn(at + first, " ")] > ' ' &&
                   length < (size_t)(form.width * form.height);
  bool is_rule = strspn(at, "-+=|* \t") >= length && strcspn(at, "+=*") < length;
  return is_rule || (small == 3 && (!form.has_letters || (form.is_short && has_words))) ||
         (strchr("#;", *at) && at[1] == ' ' && isalpha((unsigned char)at[2]) &&
          isalpha((unsigned char)at[3]));
}

static inline const char *past_titles(Env *env, const char *at, GridForm form) {
  while (*(at = past_comments(at)) && is_title_or_rule(at, form) && !names_part(env, at))
    at = next_line(at);
  return at;
}

// 0 unless the line holds a whole grid: as its first field that is long enough, or as all fields.
static inline List grid_on_line(Env *env, const char *at, GridForm form) {
  Word area = form.width * form.height;
  List fields = fields_of(env, at, FIELD_GAPS);
  for (Word i = 0; i < size(fields); i++) {
    List symbols = size(item(fields, i)) < area ? 0 : characters(env, item(fields, i));
    if (size(symbols) == area)
      return symbols;
  }
  if (size(fields) == area)
    return fields;
  List symbols = characters(env, concatenated(env, fields));
  return size(fields) == form.height && size(symbols) == area ? symbols : 0;
}

static inline List row_at(Env *env, const char *at, GridForm form) {
  List fields = fields_of(env, at, CELL_GAPS), symbols = characters(env, concatenated(env, fields));
  return size(fields) == 1 || (form.is_fixed && form.is_short && size(symbols) == form.width)
             ? symbols
             : fields;
}

// Whether the line holds only one number or two, and the row below it is longer.
static inline bool is_heading(Env *env, const char *at, GridForm form) {
  List fields = fields_of(env, at, CELL_GAPS);
  const char *below = past_titles(env, next_line(at), form);
  return size(fields) <= 2 && is_integer(item_at(env, fields, 0)) &&
         is_integer(item_from_end(env, fields, -1)) && size(item(fields, 0)) < 8 &&
         size(row_at(env, below, form)) > greater(size(row_at(env, at, form)), 2);
}

// A grid of a fixed size may have empty lines between its bands.
static inline Picture read_block(Env *env, const char *at, GridForm form) {
  List symbols = new_list(env, true);
  Word width = form.is_fixed ? form.width : size(row_at(env, at, form));
  for (bool ends = false; !ends;) {
    List row = row_at(env, at, form);
    if (size(row) != width || !width)
      misread(env, *at ? at : solver_of(env)->instance,
              *at ? "this row is not as long as a row of the grid" : "this grid ends too soon");
    push_all(env, symbols, row);
    const char *next = next_line(at);
    at = past_titles(env, next, form);
    bool is_ruled = strchr("-+|", next[strspn(next, " \t")]) && at == next_line(next);
    ends = form.is_fixed ? size(symbols) == width * form.height
                         : !*at || (at != next && !is_ruled) || names_part(env, at);
  }
  solver_of(env)->at = at;
  return make_picture(symbols, width);
}

static inline Picture read_grid(Env *env, GridForm form) {
  Solver *solver = solver_of(env);
  const char *at = past_titles(env, solver->at, form);
  if (*at && is_heading(env, at, form))
    at = past_titles(env, next_line(at), form);
  solver->instance = at;
  List line = form.may_be_line || form.must_be_line ? grid_on_line(env, at, form) : 0;
  if (form.must_be_line && !line)
    misread(env, at, "this line holds no whole grid");
  if (line)
    solver->at = past_titles(env, next_line(at), form);
  Picture plan = line ? make_picture(line, form.width) : read_block(env, at, form);
  for (Word i = 0; form.known && i < size(plan); i++)
    if (!is_one_of(item(plan, i), ".-_") && !is_integer(item(plan, i)) &&
        !has(env, picture(env, 1, form.known), item(plan, i)))
      refuse(env, "this grid has a stray symbol where the puzzle has numbers");
  return plan;
}

// Where a line as long as the default's area could also be a row, only the user can tell.
static inline Picture read_grid_in_doubt(Env *env, GridForm form) {
  const char *at = past_titles(env, solver_of(env)->at, form);
  if (form.height > 1 && size(row_at(env, at, form)) == form.width * form.height)
    misread(env, at,
            "this could be a whole grid, or a row of a wider one; build with --format lines or "
            "--format blocks");
  return read_grid(env, form);
}

// The formats of a param that is a picture, as the rules call them.
static inline Picture read_picture(Env *env, Word width, Word height, const char *traits,
                                   const char *known) {
  GridForm form = {.width = width, .height = height, .known = known};
  form.is_fixed = strstr(traits, "fixed");
  form.may_be_line = strstr(traits, "either");
  form.must_be_line = strstr(traits, "lines");
  form.is_short = strstr(traits, "short");
  form.has_letters = strstr(traits, "letters");
  return strstr(traits, "doubt") ? read_grid_in_doubt(env, form) : read_grid(env, form);
}

// Pictures whose defaults have one size must have one size in an instance too.
static inline Picture sized_as(Env *env, Picture plan, Word group) {
  Picture *first = &solver_of(env)->first_pictures[group % 64];
  if (*first && (width_of(*first) != width_of(plan) || size(*first) != size(plan)))
    refuse(env, "this picture and the last differ in size");
  return *first = plan;
}

// A row of a level has two walls. Any other line is a title or a remark.
static inline bool is_level_row(Env *env, const char *at, const char *symbols) {
  size_t length = strcspn(at, "\r\n"), walls = 0;
  for (size_t i = 0; i < length; i++)
    walls += at[i] == '#' || at[i] == '*';
  const char *first = at + strspn(at, " \t-_0123456789");
  if (walls < 2 || !strchr("#*", *first) || first >= at + length)
    return false;
  for (Word i = 0, line = line_at(env, at); i < size(line); i++)
    if (!strchr(symbols, (int)item(line, i)))
      misread(env, at, "this row of a level has a tab, a count or a stray symbol");
  return true;
}

// Floor becomes `-`, and what lies beyond the ends of a row `#`.
static inline Picture read_level(Env *env, const char *symbols, bool has_one_player) {
  Solver *solver = solver_of(env);
  List rows = new_list(env, true), plan = new_list(env, true);
  Word width = 1, players = 0;
  while (*solver->at && !is_level_row(env, solver->at, symbols))
    solver->at = next_line(solver->at);
  solver->instance = *solver->at ? solver->at : solver->instance;
  for (; is_level_row(env, solver->at, symbols); solver->at = next_line(solver->at)) {
    push(env, rows, line_at(env, solver->at));
    width = greater(width, size(item_from_end(env, rows, -1)));
  }
  for (Word i = 0, is_inside = false; i < size(rows) * width; i++) {
    String row = item(rows, i / width);
    Word symbol = i % width < size(row) ? item(row, i % width) : '#';
    bool is_floor = strchr(" -_", (int)symbol);
    is_inside = (is_inside && i % width) || !is_floor;
    players += symbol == '@' || symbol == '+';
    push(env, plan, list_of(env, 1, (Word[]){!is_inside ? '#' : is_floor ? '-' : symbol}));
  }
  while (*solver->at && !is_level_row(env, solver->at, symbols))
    solver->at = next_line(solver->at);
  if (!size(rows) || (has_one_player && players != 1))
    refuse(env, size(rows) ? "a level must have one player" : "there is no level here");
  return make_picture(plan, width);
}

#endif
