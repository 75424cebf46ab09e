// Symmetries and classes of answers, worked out afresh from the language's definition. Only
// which points are cells and which are directions is taken from the puzzle.
#include <limits.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "tests/differential/brute.h"

enum { MOST_GRAPH_POINTS = 8, MOST_LABELS = 5 };

static Value apply(const Brute *brute, const Map *map, Value cell) {
  const Board *board = brute->puzzle->board;
  if (map->images)
    return board_has(board, cell) ? map->images[items_find(board->cells, cell)] : cell;
  if (cell.kind != VALUE_POINT)
    return cell;
  int to[3];
  for (int i = 0; i < 3; i++) {
    const int *row = map->matrix[i];
    to[i] = row[0] * cell.x + row[1] * cell.y + row[2] * cell.z + map->shift[i];
    if (board && board->wraps[i])
      to[i] = (to[i] % board->size[i] + board->size[i]) % board->size[i];
  }
  return value_point(to[0], to[1], to[2]);
}

static Value apply_within(const Brute *brute, const Map *map, Value value) {
  if (!value_has_items(value))
    return apply(brute, map, value);
  Values items = items_array(brute->eval->arena, value);
  for (int i = 0; i < items.count; i++)
    items.items[i] = apply_within(brute, map, items.items[i]);
  return (value.kind == VALUE_SET ? set_from : list_from)(brute->eval->arena, items);
}

static bool keeps(const Brute *brute, const Map *map, Value set) {
  return value_equal(apply_within(brute, map, set), set);
}

static Value reversed(Arena *arena, Value list) {
  Values items = {0};
  for (int64_t i = items_count(list); i-- > 0;)
    PUSH(arena, items, items_get(list, i));
  return list_from(arena, items);
}

static void try_permutations(Brute *brute, Value lines, Values images, int done) {
  Map map = {.images = images.items};
  if (done == images.count) {
    EvalMark mark = eval_mark(brute->eval);
    if (keeps(brute, &map, lines) && keeps(brute, &map, brute->puzzle->board->walls)) {
      map.images = arena_copy(brute->arena, images.items, sizeof(Value) * (size_t)images.count);
      PUSH(brute->arena, brute->maps, map);
    }
    eval_release(brute->eval, mark);
  }
  for (int i = done; i < images.count; i++) {
    Value held = images.items[done];
    images.items[done] = images.items[i];
    images.items[i] = held;
    try_permutations(brute, lines, images, done + 1);
    images.items[i] = images.items[done];
    images.items[done] = held;
  }
}

static void find_graph_maps(Brute *brute) {
  const Board *board = brute->puzzle->board;
  Values lines = items_array(brute->arena, board->lines);
  for (int i = lines.count - 1; i >= 0; i--)
    PUSH(brute->arena, lines, reversed(brute->arena, lines.items[i]));
  if (items_count(board->cells) > MOST_GRAPH_POINTS)
    brute->work_left = 0;
  else
    try_permutations(brute, set_from(brute->arena, lines), items_array(brute->arena, board->cells),
                     0);
}

static int determinant(const Map *map) {
  int sum = 0;
  for (int i = 0; i < 3; i++)
    sum += map->matrix[0][i] * (map->matrix[1][(i + 1) % 3] * map->matrix[2][(i + 2) % 3] -
                                map->matrix[1][(i + 2) % 3] * map->matrix[2][(i + 1) % 3]);
  return sum;
}

static int coordinate(Value point, int axis) {
  return axis == 0 ? point.x : axis == 1 ? point.y : point.z;
}

static int least_coordinate(Value points, int axis) {
  int least = items_count(points) ? INT_MAX : 0;
  for (int64_t i = 0; i < items_count(points); i++)
    if (coordinate(items_get(points, i), axis) < least)
      least = coordinate(items_get(points, i), axis);
  return least;
}

// Adds the linear map with each shift that takes the board onto itself.
static void add_shifts(Brute *brute, Map map) {
  const Board *board = brute->puzzle->board;
  Value cells = board_is_finite(board) ? board->cells : board->holes;
  Value image = apply_within(brute, &map, cells);
  bool slides = brute->question->up_to & UP_TO_TRANSLATION;
  int shifts[3] = {1, 1, 1};
  for (int i = 0; i < 3; i++) {
    int sign = map.matrix[i][0] + map.matrix[i][1] + map.matrix[i][2];
    for (int j = 0; j < 3; j++)
      if (map.matrix[i][j] && (board->wraps[i] != board->wraps[j] ||
                               (board->wraps[i] && board->size[i] != board->size[j])))
        return;
    map.shift[i] =
        board->wraps[i] ? -(sign < 0) : least_coordinate(cells, i) - least_coordinate(image, i);
    shifts[i] = board->wraps[i] && slides ? board->size[i] : 1;
  }
  for (int i = 0; i < shifts[0] * shifts[1]; i++) {
    Map shifted = map;
    shifted.shift[0] += i % shifts[0];
    shifted.shift[1] += i / shifts[0];
    if (keeps(brute, &shifted, cells) && keeps(brute, &shifted, board->walls))
      PUSH(brute->arena, brute->maps, shifted);
  }
}

static bool is_still(const Brute *brute, const Map *map, int x, int y) {
  return value_equal(apply(brute, map, value_point(x, y, 0)),
                     apply(brute, map, value_point(0, 0, 0)));
}

// Without `translation`, a map of a board that wraps keeps its middle, which is given doubled.
static bool keeps_middle(const Brute *brute, const Map *map) {
  const Board *board = brute->puzzle->board;
  bool is_square = board->wraps[1] && board->size[0] == board->size[1];
  int middle[2] = {board->size[0] - 1, board->size[1] - 1};
  for (int i = 0; is_square && i < 2; i++)
    middle[i] = board->size[i] / 2 * 2;
  if (!board->wraps[1])
    middle[1] = least_coordinate(board->cells, 1) + items_get(board->cells, 0).y;
  for (int i = 0; i < 2; i++) {
    int moved = map->matrix[i][0] * middle[0] + map->matrix[i][1] * middle[1] + 2 * map->shift[i];
    if (board->wraps[i] ? (moved - middle[i]) % (2 * board->size[i]) != 0 : moved != middle[i])
      return false;
  }
  return true;
}

static void add_hex_shifts(Brute *brute, Map map) {
  const Board *board = brute->puzzle->board;
  Value cells = board_is_finite(board) ? board->cells : board->holes;
  Value image = apply_within(brute, &map, cells);
  if ((board->wraps[0] && !is_still(brute, &map, board->size[0], 0)) ||
      (board->wraps[1] && !is_still(brute, &map, 0, board->size[1])))
    return;
  int across = board->wraps[0] ? board->size[0] : 1, up = board->wraps[1] ? board->size[1] : 1;
  for (int i = 0; i < across * up; i++) {
    for (int axis = 0; axis < 2; axis++)
      map.shift[axis] = board->wraps[axis]
                            ? (axis ? i / across : i % across)
                            : least_coordinate(cells, axis) - least_coordinate(image, axis);
    bool is_free = !board->wraps[0] || brute->question->up_to & UP_TO_TRANSLATION;
    if ((is_free || keeps_middle(brute, &map)) && keeps(brute, &map, cells) &&
        keeps(brute, &map, board->walls))
      PUSH(brute->arena, brute->maps, map);
  }
}

// The matrices that take the triangle of (0, 0), (1, 0) and (0, 1) to one with sides of length 1.
static void add_hex_maps(Brute *brute, int wanted) {
  for (int code = 0; code < 81; code++) {
    int a = code % 3 - 1, b = code / 3 % 3 - 1, c = code / 9 % 3 - 1, d = code / 27 - 1;
    Map map = {.matrix = {{a, b, 0}, {c, d, 0}, {0, 0, 1}}};
    if (a * a + a * c + c * c == 1 && b * b + b * d + d * d == 1 &&
        (a - b) * (a - b) + (a - b) * (c - d) + (c - d) * (c - d) == 1 &&
        determinant(&map) == wanted)
      add_hex_shifts(brute, map);
  }
}

// Those with determinant 1 or -1, as asked.
static void add_linear_maps(Brute *brute, int wanted) {
  if (brute->puzzle->board->hex) {
    add_hex_maps(brute, wanted);
    return;
  }
  for (int code = 0; code < 27 * 8; code++) {
    Map map = {0};
    for (int i = 0, axes = code / 8; i < 3; i++, axes /= 3)
      map.matrix[i][axes % 3] = code >> i & 1 ? -1 : 1;
    if (determinant(&map) == wanted && (brute->puzzle->board->solid || map.matrix[2][2] == 1))
      add_shifts(brute, map);
  }
}

bool brute_is_open_plane(const Brute *brute) {
  const Board *board = brute->puzzle->board;
  return board && !board_is_finite(board) && !items_count(board->holes) &&
         !items_count(board->walls);
}

// Each map so far goes with every permutation of one set of labels.
static void add_relabellings(Brute *brute, int set, int size) {
  int codes = 1, known = brute->maps.count;
  for (int i = 2; i <= size; i++)
    codes *= i;
  for (int code = 1; code < codes; code++) {
    int *ranks = NEW_ARRAY(brute->arena, int, size);
    for (int i = 0, rest = code; i < size; rest /= ++i) {
      int other = i - rest % (i + 1);
      ranks[i] = ranks[other];
      ranks[other] = i;
    }
    for (int m = 0; m < known; m++) {
      Map map = brute->maps.items[m];
      map.ranks[set] = ranks;
      PUSH(brute->arena, brute->maps, map);
    }
  }
}

static void find_relabellings(Brute *brute) {
  for (int set = 0; set < brute->question->label_sets.count; set++) {
    LabelSet labels = brute->question->label_sets.items[set];
    if (!labels.is_permuted)
      continue;
    int64_t size = items_count(eval_symbol(brute->eval, stmt_name(labels.stmt)->symbol));
    if (set >= COUNT_OF(brute->maps.items->ranks) || size > MOST_LABELS)
      brute->work_left = 0;
    else
      add_relabellings(brute, set, (int)size);
  }
}

void brute_find_maps(Brute *brute) {
  static const Map identity = {.matrix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  const Board *board = brute->puzzle->board;
  unsigned up_to = brute->question->up_to & ~(unsigned)(UP_TO_REVERSAL | UP_TO_RELABELLING);
  if (up_to & UP_TO_CONGRUENCE && (brute->question->answer || !brute_is_open_plane(brute)))
    brute->work_left = 0;
  if (!board || !up_to || up_to & UP_TO_CONGRUENCE) {
    PUSH(brute->arena, brute->maps, identity);
  } else if (board->kind == BOARD_GRAPH) {
    find_graph_maps(brute);
  } else {
    if (up_to & UP_TO_REFLECTION)
      add_linear_maps(brute, -1);
    if (up_to & UP_TO_ROTATION || brute->maps.count)
      add_linear_maps(brute, 1);
    else
      (board->hex ? add_hex_shifts : add_shifts)(brute, identity);
  }
  find_relabellings(brute);
}

// Each cell by how far it lies along the first step, and how far to one side of it.
static Value along_first_step(Arena *arena, Values cells, int side, bool is_hex) {
  Values places = {0};
  for (int i = 1; i < cells.count; i++) {
    Value u = point_subtract(cells.items[1], cells.items[0]),
          v = point_subtract(cells.items[i], cells.items[0]);
    PUSH(arena, places,
         value_point(2 * (u.x * v.x + u.y * v.y) + is_hex * (u.x * v.y + u.y * v.x),
                     side * (u.x * v.y - u.y * v.x), 0));
  }
  return list_from(arena, places);
}

// The least of the ways in which one route can be written.
static Value route_image(const Brute *brute, const Map *map, const Route *route) {
  Arena *arena = brute->eval->arena;
  Value track = apply_within(brute, map, list_from(arena, route->track));
  Values spellings = {0};
  int steps = route->track.count - 1;
  for (int turn = 0; turn < (brute->question->up_to & UP_TO_REVERSAL ? 2 : 1); turn++) {
    for (int first = 0; first < (route->spec->is_cycle ? steps : 1); first++) {
      Values cells = {0};
      for (int i = 0; i <= steps; i++) {
        Value cell = items_get(track, first ? (first + i) % steps : i);
        PUSH(arena, cells,
             route->spec->floats ? point_subtract(cell, items_get(track, first)) : cell);
      }
      for (int side = -1; side <= 1; side += 2)
        PUSH(arena, spellings,
             brute->question->up_to & UP_TO_CONGRUENCE
                 ? along_first_step(arena, cells, side, route->spec->board->hex)
                 : list_from(arena, cells));
    }
    track = reversed(arena, track);
  }
  return items_get(set_from(arena, spellings), 0);
}

static const char *name_of(const Brute *brute, const Map *map, Value value, const Sense *sense);

static const char *name_of_member(const Brute *brute, const Map *map, const Symbol *symbol,
                                  Value key) {
  const Sense *sense = brute->puzzle->senses[symbol->id];
  return value_defined(key) ? text_format(brute->eval->arena, "%s[%s]", symbol->name,
                                          name_of(brute, map, key, sense->key))
                            : symbol->name;
}

static const char *name_of_kind(const Brute *brute, const Map *map, const Kind *kind) {
  Stmts pieces = brute->question->of[STMT_PIECE];
  for (int i = 0; kind->id >= 0 && i < pieces.count; i++)
    if (stmt_name(pieces.items[i])->symbol->id == kind->family)
      return name_of_member(brute, map, stmt_name(pieces.items[i])->symbol, kind->key);
  return kind->name;
}

static Value turned(const Map *map, Value direction) {
  int from[3] = {direction.x, direction.y, direction.z}, to[3] = {0};
  for (int i = 0; i < 9; i++)
    to[i / 3] += map->matrix[i / 3][i % 3] * from[i % 3];
  return map->images ? direction : value_point(to[0], to[1], to[2]);
}

static bool holds_label(Value value) {
  bool holds = value_is_label(value) || (value.kind == VALUE_MAP && holds_label(value.items->keys));
  for (int64_t i = 0; !holds && value_has_items(value) && value.items->form == ITEMS_STORED &&
                      i < items_count(value);
       i++)
    holds = holds_label(items_get(value, i));
  return holds;
}

// The image of a value, in words.
static const char *name_of(const Brute *brute, const Map *map, Value value, const Sense *sense) {
  Arena *arena = brute->eval->arena;
  if (value_is_label(value)) {
    const Kind *label = value.piece;
    const int *ranks = label->family < COUNT_OF(map->ranks) ? map->ranks[label->family] : NULL;
    return text_format(arena, "label %d %d", label->family,
                       ranks ? ranks[label->rank] : label->rank);
  }
  if ((sense->kind == SENSE_PLAIN && !holds_label(value)) ||
      !(brute->question->up_to & ~(unsigned)UP_TO_REVERSAL))
    return print_key(arena, value);
  if (value.kind == VALUE_PIECE)
    return name_of_kind(brute, map, value.piece);
  if (!value_has_items(value))
    return print_key(arena, sense->kind == SENSE_DIRECTION ? turned(map, value)
                                                           : apply(brute, map, value));
  bool has_keys = value.kind == VALUE_MAP && (sense->key || holds_label(value));
  Values names = items_array(arena, value);
  for (int i = 0; i < names.count; i++)
    names.items[i] = value_text(text_format(
        arena, "%s: %s",
        has_keys
            ? name_of(brute, map, items_get(value.items->keys, i), sense->key ? sense->key : sense)
            : "",
        name_of(brute, map, names.items[i], sense_part(sense, i, names.count))));
  return print_key(arena,
                   (value.kind == VALUE_SET || has_keys ? set_from : list_from)(arena, names));
}

// A world as a set of facts, each in words.
static const char *world_image(const Brute *brute, const Map *map, const World *world) {
  const Puzzle *puzzle = brute->puzzle;
  Arena *arena = brute->eval->arena;
  Values facts = {0};
  for (const Piece *piece = world->pieces.items; piece != world->pieces.items + world->pieces.count;
       piece++)
    PUSH(arena, facts,
         value_text(text_format(arena, "%s on %s", name_of_kind(brute, map, piece->kind),
                                print_key(arena, apply_within(brute, map, piece->cells)))));
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    if (brute->question->want == WANT_EXPLORE && unknown->symbol->kind == SYMBOL_FIND)
      continue;
    const Composite *composite = unknown->symbol->stmt->composite;
    if (composite && (i == 0 || unknown[-1].symbol != unknown->symbol))
      PUSH(
          arena, facts,
          value_text(text_format(arena, "%s = %s", composite->name,
                                 name_of(brute, map, encoding_read(brute->puzzle, composite, world),
                                         puzzle->senses[composite_whole(unknown->symbol)->id]))));
    if (composite)
      continue;
    PUSH(arena, facts,
         value_text(text_format(
             arena, "%s = %s", name_of_member(brute, map, unknown->symbol, unknown->key),
             name_of(brute, map, world->values[i], puzzle_value_sense(puzzle, i)))));
  }
  for (const Route *route = world->routes; route != world->routes + puzzle->routes.count; route++)
    PUSH(arena, facts,
         value_text(text_format(
             arena, "%s: %s",
             name_of_member(brute, map, stmt_name(route->spec->stmt)->symbol, route->spec->key),
             print_key(arena, route_image(brute, map, route)))));
  return print_key(arena, set_from(arena, facts));
}

static void gather_points(Arena *arena, Value value, const Sense *sense, Values *points) {
  if (value.kind == VALUE_POINT && !(sense && sense->kind == SENSE_DIRECTION))
    PUSH(arena, *points, value);
  for (int64_t i = 0; value_has_items(value) && i < items_count(value); i++)
    gather_points(arena, items_get(value, i), sense_part(sense, i, items_count(value)), points);
}

// The map, and then the translation that brings the answer's least x and y to 0.
static Map slid_home(const Brute *brute, Map map, Value shown, const World *const *worlds,
                     int count) {
  Arena *arena = brute->eval->arena;
  Values points = {0};
  gather_points(arena, shown, brute->puzzle->answer_sense, &points);
  for (int i = 0; !value_defined(shown) && i < count; i++) {
    for (int j = 0; j < worlds[i]->pieces.count; j++)
      gather_points(arena, worlds[i]->pieces.items[j].cells, NULL, &points);
    for (int j = 0; j < brute->puzzle->routes.count; j++)
      gather_points(arena, list_from(arena, worlds[i]->routes[j].track), NULL, &points);
  }
  Value image = apply_within(brute, &map, list_from(arena, points));
  for (int axis = 0; axis < 2; axis++)
    map.shift[axis] -= least_coordinate(image, axis);
  return map;
}

const char *brute_class_name(Brute *brute, const World *const *worlds, int count) {
  const Stmt *answer = brute->question->answer;
  Value shown = answer ? conditions_value(brute->puzzle, answer, worlds[count - 1]) : UNDEFINED;
  if (answer && !value_defined(shown))
    return NULL;
  const char *least = NULL;
  bool slides = brute->question->up_to & UP_TO_TRANSLATION && brute_is_open_plane(brute);
  for (int m = 0; m < brute->maps.count; m++) {
    Map map = slides ? slid_home(brute, brute->maps.items[m], shown, worlds, count)
                     : brute->maps.items[m];
    Text name = {.arena = brute->eval->arena};
    if (answer)
      text_add(&name, "%s", name_of(brute, &map, shown, brute->puzzle->answer_sense));
    for (int i = 0; !answer && i < count && brute_may_work(brute); i++)
      text_add(&name, "%s\n", world_image(brute, &map, worlds[i]));
    if (!least || strcmp(text_string(&name), least) < 0)
      least = text_string(&name);
  }
  return least;
}
