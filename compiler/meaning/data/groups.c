// Grids with no names, of which each instance has one for every picture param.
//
// Such a file could also be a collection for the first picture alone. It is taken for groups only
// where some grids look like that picture, and some unlike it and like another.
#include "compiler/meaning/data/parts.h"
#include "compiler/meaning/data/symbols.h"

typedef struct {
  const Picture *picture; // NULL if there is a problem
  const char *problem;
  Span span;
} Grid;

typedef struct {
  Reader *reader;
  Arena scratch;
  LIST(const DataParam *) params; // the pictures, as they are declared
  LIST(Grid) grids;
} Groups;

static bool is_known(const PictureUse *use, const char *symbol) {
  bool has_numbers = use->reads_numbers || use->is_of_digits;
  return use->reads_symbols || interner_find(&use->shown, symbol) >= 0 ||
         (has_numbers ? text_is_integer(symbol) : interner_find(&use->named, symbol) >= 0);
}

// Both show regions; or neither does, and the grid has no symbols or some that the param knows.
static bool is_like(const Picture *picture, const DataParam *param) {
  bool has_regions = parts_show_regions(param->usual.picture), has_symbols = false;
  if (has_regions || parts_show_regions(picture))
    return has_regions && parts_show_regions(picture);
  for (int i = 0; i < picture_area(picture); i++) {
    if (symbol_is_blank(picture->symbols[i]) || text_equal(picture->symbols[i], "#"))
      continue;
    if (is_known(&param->use, picture->symbols[i]))
      return true;
    has_symbols = true;
  }
  return !has_symbols;
}

// The first that it is like, or NULL. Lines that hold a whole grid each make no picture.
static const DataParam *likeness_of(const Groups *groups, const Picture *picture) {
  for (int i = 0;
       picture && picture->width < picture_area(groups->reader->usual) && i < groups->params.count;
       i++)
    if (groups->params.items[i] && is_like(picture, groups->params.items[i]))
      return groups->params.items[i];
  return NULL;
}

// How one block is cut into grids.
typedef struct {
  int count;
  bool is_beside;
  int gap; // 1 where a spreadsheet has an empty row or column between two grids
} Cut;

// NULL if the gap after it is not empty. Side by side, rows of single characters have been taken
// for one symbol each.
static const Picture *cut_out(Groups *groups, const Picture *whole, Cut cut, int part) {
  int length = cut.is_beside ? whole->width : whole->height, pitch = (length + cut.gap) / cut.count;
  int width = cut.is_beside ? pitch - cut.gap : whole->width, row;
  Strings symbols = {0};
  for (int y = cut.is_beside ? 0 : part * pitch;
       y < whole->height && (cut.is_beside || y < (part + 1) * pitch); y++)
    for (int x = cut.is_beside ? part * pitch : 0;
         x < whole->width && (!cut.is_beside || x < (part + 1) * pitch); x++) {
      const char *symbol = whole->symbols[y * whole->width + x];
      if ((cut.is_beside ? x : y) % pitch < pitch - cut.gap)
        PUSH(&groups->scratch, symbols, symbol);
      else if (!symbol_is_blank(symbol))
        return NULL;
    }
  const char *problem;
  return width == 1 ? picture_from_rows(&groups->scratch, symbols, &row, &problem)
                    : picture_fold(&groups->scratch, symbols.items, width, symbols.count / width);
}

// Returns false, having added nothing, unless each part suits the param whose turn it is.
static bool add_parts(Groups *groups, Grid whole, Cut cut) {
  const Picture **parts = NEW_ARRAY(&groups->scratch, const Picture *, cut.count);
  bool is_telling = false;
  for (int i = 0; i < cut.count; i++) {
    const DataParam *param = groups->params.items[i % groups->params.count];
    parts[i] = cut_out(groups, whole.picture, cut, i);
    if (!parts[i] || parts[i]->height < 2 || parts[i]->width < 2)
      return false;
    bool is_forced = groups->reader->format == FORMAT_GROUPED &&
                     parts[i]->width == param->usual.picture->width &&
                     parts[i]->height == param->usual.picture->height;
    if (!is_forced && (!likeness_of(groups, parts[i]) || !is_like(parts[i], param)))
      return false;
    is_telling |= is_forced || likeness_of(groups, parts[i]) != groups->params.items[0];
  }
  for (int i = 0; is_telling && i < cut.count; i++)
    PUSH(&groups->scratch, groups->grids, (Grid){parts[i], NULL, whole.span});
  return is_telling;
}

// One block may hold the grids of an instance, one under another or side by side; or those of many,
// with empty rows between them.
static bool add_cut_up(Groups *groups, Grid whole) {
  for (int way = 0; way < 4 && !whole.picture->hex; way++) {
    Cut cut = {groups->params.count, way % 2, way / 2};
    int length = (cut.is_beside ? whole.picture->width : whole.picture->height) + cut.gap;
    int most = cut.gap && !cut.is_beside ? length : cut.count;
    for (; cut.count <= most && cut.count * (1 + cut.gap) <= length;
         cut.count += groups->params.count)
      if (length % cut.count == 0 && add_parts(groups, whole, cut))
        return true;
  }
  return false;
}

// They are read for a param that takes any symbol, since it is not yet known whose each is.
static void find_grids(Groups *groups) {
  Reader reader = *groups->reader;
  DataParam any = *reader.picture;
  Strings unknown = {0};
  for (int i = 0; i < picture_area(reader.usual); i++)
    PUSH(&groups->scratch, unknown, text_equal(reader.usual->symbols[i], "#") ? "#" : "?");
  reader.usual = picture_like(&groups->scratch, reader.usual, unknown.items);
  any.usual = value_picture(reader.usual);
  any.use.is_numeric = any.use.is_of_digits = false;
  any.use.reads_symbols = any.use.has_letters = true;
  any.use.players = 0;
  int64_t spare_cells = *reader.spare_cells;
  reader.spare_cells = &spare_cells;
  reader.arena = &groups->scratch;
  reader.picture = &any;
  reader.format = FORMAT_AUTO;
  reader.stacked = groups->params.count;
  if (!read_hexagons(&reader))
    read_blocks(&reader);
  for (int i = 0; i < reader.instances.count; i++) {
    const DataInstance *block = &reader.instances.items[i];
    Grid grid = {NULL, block->problem, block->span};
    if (!grid.problem)
      grid.picture = data_value(&groups->scratch, block->values.items).picture;
    if (!grid.picture || !add_cut_up(groups, grid))
      PUSH(&groups->scratch, groups->grids, grid);
  }
}

// An odd grid among very many of the first picture's does not make groups of them.
static bool are_grouped(const Groups *groups) {
  int64_t firsts = 0, others = 0;
  for (int i = 0; i < groups->grids.count; i++) {
    const DataParam *param = likeness_of(groups, groups->grids.items[i].picture);
    firsts += param == groups->params.items[0];
    others += param && param != groups->params.items[0];
  }
  return firsts && others && 2 * others * groups->params.count >= groups->grids.count;
}

// It is for the param whose turn it is, unless it is plainly another's.
static Part part_of(const Groups *groups, const Grid *grid, const DataParam *due) {
  Arena *arena = groups->reader->arena;
  const DataParam *like = likeness_of(groups, grid->picture);
  if (like && !is_like(grid->picture, due) && groups->reader->format == FORMAT_AUTO)
    due = like;
  Part part = {{.param = due}, .span = grid->span};
  part.problem = grid->problem ? text_format(arena, "%s", grid->problem)
                               : symbols_from_picture(arena, due, grid->picture, &part.value);
  return part;
}

static void read_in_turn(Groups *groups) {
  Reader *reader = groups->reader;
  Parts parts = {0};
  for (int i = 0; i < groups->grids.count; i++) {
    Part part =
        part_of(groups, &groups->grids.items[i], groups->params.items[i % groups->params.count]);
    PUSH(&groups->scratch, parts, part);
  }
  for (int i = 0; parts.count && i < groups->params.count; i++) {
    int at = 0;
    while (at < parts.count && parts.items[at].value.param != groups->params.items[i])
      at++;
    if (at < parts.count)
      continue;
    reader_add_problem(
        reader, parts.items[0].span,
        "no grid here is for '%s'; to set only some pictures, put its param's name above each grid",
        groups->params.items[i]->name);
    return;
  }
  parts_make_instances(reader, parts);
}

bool read_groups(Reader *reader) {
  Groups groups = {reader, .scratch.heap = arena_heap(reader->arena)};
  for (int i = 0; i < reader->params.count; i++) {
    const DataParam *param = &reader->params.items[i];
    if (param->usual.kind == VALUE_PICTURE && (!param->is_given || param == reader->picture))
      PUSH(&groups.scratch, groups.params, param);
  }
  bool is_read = groups.params.count > 1;
  if (is_read) {
    sudoku_strip(reader);
    find_grids(&groups);
    is_read = reader->format == FORMAT_GROUPED || are_grouped(&groups);
  }
  if (is_read)
    read_in_turn(&groups);
  arena_free(&groups.scratch);
  return is_read;
}
