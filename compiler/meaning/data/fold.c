#include "compiler/meaning/data/fold.h"

#include <stdlib.h>
#include <string.h>

#include "compiler/meaning/data/rows.h"
#include "compiler/meaning/data/symbols.h"

typedef struct {
  const Reader *reader;
  Arena *scratch;
  const char *text;
  Strings fields;
  DataFormat format;
  Folded folded;
} Folder;

// Nothing between two commas or semicolons is an empty field.
static Strings split_fields(const Folder *folder) {
  char separators[16] = " \t", *end = separators + 2;
  for (const char *c = ",;:\"[]/|"; *c; c++)
    if (strchr(folder->text, *c) && !grid_uses_char(folder->reader->picture, *c))
      *end++ = *c;
  Strings fields = {0};
  bool is_open = true; // no field has come since the last delimiter
  size_t used = strlen(folder->text);
  while (used > 0 && strchr(",; \t", folder->text[used - 1]) &&
         strchr(separators, folder->text[used - 1]))
    used--;
  for (const char *c = folder->text; c < folder->text + used;) {
    size_t length = strcspn(c, separators);
    bool delimits = length == 0 && strchr(",;", *c);
    if (length || (delimits && is_open))
      PUSH(folder->scratch, fields, arena_string(folder->scratch, c, length));
    is_open = delimits || (is_open && length == 0);
    c += length ? length : 1;
  }
  return fields;
}

static void set_two_places(Folder *folder, int first, int second) {
  folder->folded.problem = text_format(folder->reader->arena,
                                       "the grid could begin at field %d or at field %d; choose "
                                       "with --format grid-first or --format grid-last",
                                       first + 1, second + 1);
}

// A collection may give each puzzle's solution beside it.
static bool completes(const char *full, const char *cells) {
  for (; *full && *cells; full++, cells++)
    if (*full != *cells && !strchr(".0-_", *cells))
      return false;
  return *full == *cells;
}

// The cells of the grid that ends at this field, as one field or as `rows` fields; or NULL.
static const char *cells_ending_at(const Folder *folder, int last, int rows) {
  const Picture *usual = folder->reader->usual;
  const char *field = folder->fields.items[last];
  if (line_length(field) == picture_area(usual))
    return field;
  if (rows < usual->height || usual->width <= 2)
    return NULL;
  Text cells = {.arena = folder->scratch};
  bool are_numbers = !strchr(folder->text, '/');
  for (int i = last + 1 - usual->height; i <= last; i++) {
    text_add_string(&cells, folder->fields.items[i]);
    are_numbers &= symbols_whole_part(folder->fields.items[i]) > 0;
  }
  return are_numbers ? NULL : text_string(&cells);
}

// A word may happen to be as long as a small grid.
static bool is_prose(const Folder *folder, const char *cells) {
  const DataParam *picture = folder->reader->picture;
  const PictureUse *use = &picture->use;
  if (line_length(cells) >= 16 || !line_has_word(cells) ||
      !line_is_word(picture, cells, strlen(cells)))
    return false;
  if (use->has_letters || !(use->reads_numbers || use->places_pieces))
    return folder->fields.count > 1;
  return !strpbrk(cells, "0123456789");
}

// The grid is one field, or a field for each row.
static void fold_runs(Folder *folder) {
  const Reader *reader = folder->reader;
  Folded *folded = &folder->folded;
  for (int i = 0, rows = 0, chosen = -1; i < folder->fields.count; i++) {
    rows = line_length(folder->fields.items[i]) == reader->usual->width ? rows + 1 : 0;
    const char *cells = cells_ending_at(folder, i, rows);
    if (!cells || is_prose(folder, cells))
      continue;
    int first = cells == folder->fields.items[i] ? i : i + 1 - reader->usual->height;
    DataValue grid = {0};
    const char *problem = symbols_from_cells(reader->arena, reader->picture, cells, &grid);
    folded->has_shape = true;
    folded->is_bare = first == 0 && i + 1 == folder->fields.count && !strchr(folder->text, '/') &&
                      (i == 0 || text_is_integer(cells));
    if (chosen >= 0 && folder->format != FORMAT_GRID_LAST) {
      bool are_good = !problem && !folded->problem;
      folded->has_solution = are_good;
      if (folder->format == FORMAT_GRID_FIRST ||
          (are_good && completes(grid.cells, folded->grid.cells)))
        continue;
      if (!are_good || !completes(folded->grid.cells, grid.cells)) {
        if (are_good)
          set_two_places(folder, chosen, first);
        else if (!folded->problem)
          folded->problem = problem;
        return;
      }
    }
    chosen = first;
    folded->grid = grid;
    folded->problem = problem;
  }
}

// How unlike the default's these cells are. Tiles that are all different should be so again.
// Elsewhere a long number is odd only where an index could stand.
static int count_misfits(const Folder *folder, const char *const *cells) {
  const PictureUse *use = &folder->reader->picture->use;
  int area = picture_area(folder->reader->usual), misfits = 0;
  bool permutes = use->shown.strings.count == area;
  Interner seen = {.arena = folder->scratch};
  for (int i = 0; i < area; i++) {
    size_t whole = symbols_whole_part(cells[i]);
    const char *cell = whole ? arena_string(folder->scratch, cells[i], whole) : cells[i];
    bool is_blank = symbol_is_blank(cell) || text_equal(cell, "0");
    int count = seen.strings.count;
    if (permutes)
      misfits += (!is_blank && interner_find(&use->shown, cell) < 0) ||
                 interner_add(&seen, is_blank ? "." : cell) < count;
    else
      misfits += line_length(cell) > use->longest &&
                 (cells + i == folder->fields.items || !text_is_integer(cell));
  }
  return misfits;
}

// Rows between slashes or in brackets must be the default's.
static bool has_other_rows(const Folder *folder) {
  if (grid_uses_char(folder->reader->picture, '/'))
    return false;
  Strings groups = text_fields(folder->scratch, folder->text, "/]");
  int rows = 0, others = 0;
  for (int i = 0; i < groups.count; i++) {
    int cells = text_fields(folder->scratch, groups.items[i], " \t,;:\"[|").count;
    rows += cells > 1;
    others += cells > 1 && cells != folder->reader->usual->width;
  }
  return rows > 1 && (rows != folder->reader->usual->height ||
                      others > folder->fields.count - picture_area(folder->reader->usual));
}

// Each cell is a field. Only an index before them and one figure after them are let pass, or a
// larger grid would seem to fit.
static void fold_cells(Folder *folder) {
  const Reader *reader = folder->reader;
  Folded *folded = &folder->folded;
  const char **fields = folder->fields.items;
  int area = picture_area(reader->usual), extra = folder->fields.count - area;
  bool may_have_index = !symbol_is_blank(fields[0]);
  bool may_have_figure = !symbol_is_blank(fields[folder->fields.count - 1]);
  if (extra > may_have_index + may_have_figure)
    return;
  folded->has_shape = folded->is_by_cell = true;
  folded->is_bare = !strpbrk(folder->text, "/:");
  int first = extra == 2 || (extra == 1 && folder->format != FORMAT_GRID_FIRST);
  if (extra == 1 && folder->format != FORMAT_GRID_FIRST && folder->format != FORMAT_GRID_LAST) {
    folded->misfits[0] = may_have_figure ? count_misfits(folder, fields) : area;
    folded->misfits[1] = may_have_index ? count_misfits(folder, fields + 1) : area;
    set_two_places(folder, 0, 1);
    return;
  }
  for (int i = first; i < first + area && !folded->problem; i++)
    if (!*fields[i])
      folded->problem = text_format(reader->arena, "field %d is empty", i + 1);
  if (!folded->problem && extra == 1 && !(first ? may_have_index : may_have_figure))
    folded->problem = "this line has one cell more than a grid";
  if (!folded->problem && has_other_rows(folder))
    folded->problem = text_format(reader->arena, "these are not %d rows of %d",
                                  reader->usual->height, reader->usual->width);
  Picture picture = {reader->usual->width, reader->usual->height, fields + first, false};
  if (!folded->problem)
    folded->problem = symbols_from_picture(reader->arena, reader->picture, &picture, &folded->grid);
}

static bool is_filled_in(const Folder *folder) {
  const DataParam *picture = folder->reader->picture;
  const char *cells = folder->folded.grid.cells;
  return cells && !strpbrk(cells, ".0-_") &&
         (symbols_are_shown(picture, '.') || symbols_are_shown(picture, '-'));
}

// Whether some field is nearly as long as a grid, or there are nearly as many fields as cells.
static bool nearly_fits(const Folder *folder) {
  int area = picture_area(folder->reader->usual), slack = area > 16 ? area / 6 + 1 : 1;
  bool nearly = abs(folder->fields.count - area) <= slack && !line_has_word(folder->text);
  for (int i = 0; i < folder->fields.count; i++) {
    const char *field = folder->fields.items[i];
    nearly |= line_length(field) != area && abs(line_length(field) - area) <= slack &&
              !line_is_date(field) && !line_is_word(folder->reader->picture, field, strlen(field));
  }
  return nearly;
}

Folded fold_line(const Reader *reader, Arena *scratch, const char *text, DataFormat format) {
  ArenaMark mark = arena_mark(scratch);
  Folder folder = {reader, scratch, text, .format = format};
  folder.fields = split_fields(&folder);
  folder.folded.fields = folder.fields.count;
  if (folder.fields.count < picture_area(reader->usual))
    fold_runs(&folder);
  else
    fold_cells(&folder);
  Folded *folded = &folder.folded;
  folded->may_be_solution =
      !folded->is_by_cell && !folded->has_solution && folded->fields > 1 && is_filled_in(&folder);
  folded->nearly_fits = (!folded->has_shape || folded->may_be_solution) && nearly_fits(&folder);
  arena_release(scratch, mark);
  return folder.folded;
}
