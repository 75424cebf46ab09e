// Finds the clues, regions and boxes of a flat board among a puzzle's constants and rules.
#include <string.h>

#include "api/draw/scene.h"
#include "base/forest.h"
#include "base/interner.h"
#include "compiler/front/resolve/dependence.h"

typedef bool NodeTest(const Node *node, const void *wanted);

// Looks through the definitions of the user's names too, each once.
static const Node *find_node(const Node *node, NodeTest *test, const void *wanted, bool *seen) {
  if (!node || test(node, wanted))
    return node;
  const Symbol *symbol = node->symbol;
  const Node *found = NULL;
  if (symbol && symbol->kind <= SYMBOL_DEF && !seen[symbol->id]) {
    seen[symbol->id] = true;
    found = find_node(symbol->value, test, wanted, seen);
  }
  for (int i = 0; !found && i < node_count(node); i++)
    found = find_node(node_kid(node, i), test, wanted, seen);
  return found;
}

static const Node *find_in(const Scene *scene, StmtKind kind, NodeTest *test, const void *wanted) {
  const Question *question = scene->puzzle->question;
  bool *seen = NEW_ARRAY(scene->arena, bool, question->symbol_count);
  const Node *found = NULL;
  for (int i = 0; !found && i < question->of[kind].count; i++) {
    const Stmt *stmt = question->of[kind].items[i];
    const Node *parts[] = {stmt->value, stmt->target, stmt->clauses};
    for (int p = 0; !found && p < COUNT_OF(parts); p++)
      found = find_node(parts[p], test, wanted, seen);
  }
  return found;
}

static bool names(const Node *node, const void *symbol) { return node->symbol == symbol; }

static bool calls_blocks(const Node *node, const void *unused) {
  (void)unused;
  return node->kind == NODE_CALL && node->symbol && node_count(node) == 2 &&
         text_equal(node->symbol->name, "blocks") && node->symbol->span.source->is_prelude;
}

// It reads neither an unknown nor a loop's variable.
static bool is_settled(const Node *node) {
  bool is = node->kind == NODE_INT ||
            (node->kind == NODE_NAME && node->symbol->kind <= SYMBOL_LET && !node->symbol->reads) ||
            (node->kind == NODE_OP && !dependence_reads_world(node->op));
  for (int i = 0; is && i < node_count(node); i++)
    is = is_settled(node_kid(node, i));
  return is;
}

static void find_boxes(Scene *scene) {
  const Node *call = find_in(scene, STMT_REQUIRE, calls_blocks, NULL);
  for (int axis = 0; call && axis < 2; axis++) {
    const Node *side = node_kid(call, axis);
    Value length = is_settled(side) ? eval_node(scene->puzzle->eval, side) : UNDEFINED;
    if (length.kind == VALUE_INT && length.number > 0 && length.number < MAX_SIDE)
      scene->box[axis] = (int)length.number;
  }
}

// Numbers the symbols, and counts how often each is shown. A NULL symbol gets -1.
typedef struct {
  Interner symbols;
  int *numbers, *counts;
} Census;

static Census take_census(Arena *arena, const Picture *picture) {
  Census census = {{.arena = arena},
                   NEW_ARRAY(arena, int, picture_area(picture)),
                   NEW_ARRAY(arena, int, picture_area(picture))};
  for (int i = 0; i < picture_area(picture); i++) {
    census.numbers[i] =
        picture->symbols[i] ? interner_add(&census.symbols, picture->symbols[i]) : -1;
    if (picture->symbols[i])
      census.counts[census.numbers[i]]++;
  }
  return census;
}

// Regions leave no blank, and each symbol marks one connected patch of a few cells.
static bool shows_regions(Arena *arena, const Picture *picture) {
  Census census = take_census(arena, picture);
  int area = picture_area(picture), patches = area, *parents = NEW_ARRAY(arena, int, area);
  for (int i = 0, outside = -1; i < area; i++) {
    if (symbol_is_blank(picture->symbols[i]))
      return false;
    parents[i] = i;
    bool is_outside = picture->hex && text_equal(picture->symbols[i], "#");
    int before[] = {i % picture->width ? i - 1 : -1, i - picture->width,
                    picture->hex && i % picture->width ? i - picture->width - 1 : -1,
                    is_outside ? outside : -1};
    outside = is_outside ? i : outside;
    for (int b = 0; b < COUNT_OF(before); b++)
      if (before[b] >= 0 && census.numbers[before[b]] == census.numbers[i])
        patches -= forest_join(parents, before[b], i);
  }
  return patches == census.symbols.strings.count && patches > 2 && 3 * patches <= 2 * area;
}

// In a picture that gives the start, the pieces and the floor round them are no clues. Nor is a 0
// that fills out a grid of digits to be found.
static bool hides_commonest(const Scene *scene, const char *commonest, bool gives_start) {
  if (gives_start || !text_equal(commonest, "0") || scene->on_cells.count != 1)
    return gives_start;
  Value domain = scene->puzzle->unknowns.items[scene->on_cells.items[0].first].domain;
  return items_count(domain) && items_get(domain, 0).kind == VALUE_INT &&
         items_get(domain, 0).number > 0;
}

// NULL if it has no clue.
static const Picture *clues_in(const Scene *scene, const Picture *picture, bool gives_start) {
  const char **symbols = NEW_ARRAY(scene->arena, const char *, picture_area(picture));
  int shown = 0, commonest = 0, open = 0;
  for (int i = 0; i < picture_area(picture); i++) {
    const char *symbol = picture->symbols[i];
    bool is_piece =
        gives_start && scene_top_piece(scene, &scene->puzzle->sample, picture_point(picture, i));
    bool is_cell = board_has(scene->puzzle->board, picture_point(picture, i));
    if (is_piece || text_equal(symbol, "#") || !(is_cell || strpbrk(symbol, "0123456789")))
      continue;
    open += is_cell;
    symbols[i] = symbol_is_blank(symbol) ? NULL : symbol;
  }
  const Picture *clues = picture_fold(scene->arena, symbols, picture->width, picture->height);
  Census census = take_census(scene->arena, clues);
  for (int i = 0; i < census.symbols.strings.count; i++)
    commonest = census.counts[i] > census.counts[commonest] ? i : commonest;
  bool hides = census.symbols.strings.count && 3 * census.counts[commonest] > open &&
               hides_commonest(scene, census.symbols.strings.items[commonest], gives_start);
  for (int i = 0; i < picture_area(picture); i++) {
    symbols[i] = hides && census.numbers[i] == commonest ? NULL : symbols[i];
    shown += symbols[i] != NULL;
  }
  return shown ? clues : NULL;
}

static bool are_pearls(const Picture *clues) {
  for (int i = 0; clues && i < picture_area(clues); i++)
    if (clues->symbols[i] && (clues->symbols[i][1] || !strchr("WBwb", clues->symbols[i][0])))
      return false;
  return clues != NULL;
}

static void consider_picture(Scene *scene, const Symbol *symbol, const Picture *picture) {
  const int *size = scene->puzzle->board->size;
  bool is_ruled =
      find_in(scene, STMT_REQUIRE, names, symbol) || find_in(scene, STMT_BOARD, names, symbol);
  bool fits = picture->width == size[0] && picture->height == size[1];
  bool lies_between =
      !scene->layout.is_hex && picture->width == size[0] - 1 && picture->height == size[1] - 1;
  if (!(fits || lies_between) || !(is_ruled || symbol->kind == SYMBOL_PARAM) ||
      (!is_ruled && find_in(scene, STMT_GOAL, names, symbol) &&
       !find_in(scene, STMT_START, names, symbol)))
    return;
  bool is_play = scene->puzzle->question->is_play;
  if (fits && !is_play && !scene->regions && shows_regions(scene->arena, picture)) {
    scene->regions = picture;
  } else if (!scene->clues) {
    scene->clues = clues_in(scene, picture, find_in(scene, STMT_START, names, symbol));
    scene->clues_lie_between = lies_between && (scene->clues || scene->puzzle->routes.count);
    scene->clues_are_pearls = are_pearls(scene->clues);
  }
}

// Only its name says which side a list of clues belongs to.
static void consider_list(Scene *scene, const Symbol *symbol) {
  static const char *const words[] = {"left", "top", "right", "bottom", "row", "col"};
  const Type *item = symbol->type->item;
  if ((item->kind == TYPE_LIST ? item->item : item)->kind != TYPE_INT)
    return;
  for (int i = 0; i < COUNT_OF(words); i++) {
    Side side = (Side)(i % SIDES);
    if (!strstr(symbol->name, words[i]) || value_defined(scene->margins[side]))
      continue;
    Value list = eval_symbol(scene->puzzle->eval, symbol);
    if (value_defined(list) && items_count(list) == scene->puzzle->board->size[1 - side % 2])
      scene->margins[side] = list;
    return;
  }
}

void scene_find_clues(Scene *scene) {
  Symbols globals = scene->puzzle->question->globals;
  find_boxes(scene);
  for (SymbolKind kind = SYMBOL_PARAM; kind <= SYMBOL_LET; kind++)
    for (int i = 0; i < globals.count; i++) {
      const Symbol *symbol = globals.items[i];
      if (symbol->kind != kind || symbol->reads || !symbol->type ||
          symbol->span.source->is_prelude || scene->is_drawn[symbol->id])
        continue;
      Value value =
          symbol->type->kind == TYPE_PICTURE ? eval_symbol(scene->puzzle->eval, symbol) : UNDEFINED;
      if (value.kind == VALUE_PICTURE)
        consider_picture(scene, symbol, value.picture);
      else if (symbol->type->kind == TYPE_LIST && !scene->layout.is_hex)
        consider_list(scene, symbol);
    }
}

const char *scene_clue(const Scene *scene, Value cell) {
  return scene->clues ? picture_symbol(scene->clues, cell) : NULL;
}

bool scene_divides(const Scene *scene, Value a, Value b) {
  if (scene->regions)
    return !text_equal(picture_symbol(scene->regions, a), picture_symbol(scene->regions, b));
  int top = scene->puzzle->board->size[1] - 1;
  return scene->box[0] && scene->box[1] &&
         (a.x / scene->box[0] != b.x / scene->box[0] ||
          (top - a.y) / scene->box[1] != (top - b.y) / scene->box[1]);
}

Strings scene_margin_clue(const Scene *scene, Side side, int64_t line) {
  Strings numbers = {0};
  if (!value_defined(scene->margins[side]) || scene->layout.is_cropped)
    return numbers;
  Value clue = items_get(scene->margins[side], line);
  if (clue.kind == VALUE_INT && clue.number == -1)
    return numbers;
  if (!value_has_items(clue))
    clue = set_single(scene->arena, clue);
  for (int64_t i = 0; i < items_count(clue); i++)
    PUSH(scene->arena, numbers, eval_show(scene->puzzle->eval, items_get(clue, i)));
  if (numbers.count == 0)
    PUSH(scene->arena, numbers, "0");
  return numbers;
}
