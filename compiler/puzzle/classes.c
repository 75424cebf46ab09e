#include "compiler/puzzle/classes.h"

#include "compiler/puzzle/conditions.h"
#include "compiler/value/print.h"

// One map, applied to one answer.
typedef struct {
  const Classes *classes;
  Arena *arena;
  const Board *board;
  const Symmetry *map;
  Value shift; // subtracted after the map, for a translation of the plane
  Value least; // of the cells mapped so far
} Mapper;

static bool are_cells(const Board *board, Value set) {
  if (!board || !value_defined(set) || items_count(set) > MAX_ITEMS)
    return false;
  for (int64_t i = 0; i < items_count(set); i++)
    if (!board_has(board, items_get(set, i)))
      return false;
  return true;
}

Classes classes_new(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  unsigned up_to = question->up_to;
  Motions motions = {up_to & UP_TO_ROTATION, up_to & UP_TO_REFLECTION, up_to & UP_TO_TRANSLATION};
  Classes classes = {.puzzle = puzzle,
                     .group = symmetry_group(puzzle->arena, puzzle->board, motions),
                     .keys_move = NEW_ARRAY(puzzle->arena, bool, puzzle->unknowns.count),
                     .values_move = NEW_ARRAY(puzzle->arena, bool, puzzle->unknowns.count)};
  if (classes.group.count == 0)
    budget_stop(puzzle->budget, "the board has too many symmetries to list");
  classes.merges = question->answer ||
                   (up_to & (question->is_play ? ~(unsigned)UP_TO_REVERSAL : ~0U)) ||
                   (question->want == WANT_EXPLORE && puzzle->find_count);
  for (int i = 0; i < puzzle->routes.count; i++)
    classes.merges |= puzzle->routes.items[i]->is_cycle;
  for (int i = 0; up_to && i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    const Binding *array = &puzzle->eval->bindings[unknown->symbol->id];
    classes.keys_move[i] =
        i > array->first ? classes.keys_move[i - 1] : are_cells(puzzle->board, array->value);
    classes.values_move[i] = are_cells(puzzle->board, unknown->domain);
  }
  return classes;
}

static Value map_cell(Mapper *mapper, Value cell) {
  cell = symmetry_apply(mapper->map, mapper->board, cell);
  if (cell.kind != VALUE_POINT)
    return cell;
  if (!value_defined(mapper->least) || value_compare(cell, mapper->least) < 0)
    mapper->least = cell;
  return point_subtract(cell, mapper->shift);
}

// A bare int is not taken for a point of a graph, since it may as well be a count.
static Value map_value(Mapper *mapper, Value value, bool nested) {
  if (!value_has_items(value))
    return value.kind == VALUE_POINT || nested ? map_cell(mapper, value) : value;
  if (items_count(value) > MAX_ITEMS)
    return value;
  Values items = items_array(mapper->arena, value);
  for (int i = 0; i < items.count; i++)
    items.items[i] = map_value(mapper, items.items[i], true);
  return (value.kind == VALUE_SET ? set_from : list_from)(mapper->arena, items);
}

// Points are congruent exactly when all their distances agree.
static Value distances(Arena *arena, Values track) {
  Values all = {0};
  for (int i = 0; i < track.count; i++)
    for (int j = 0; j < i; j++) {
      Value d = point_subtract(track.items[i], track.items[j]);
      PUSH(arena, all, value_int((int64_t)d.x * d.x + (int64_t)d.y * d.y));
    }
  return list_from(arena, all);
}

static Value track_read_from(Mapper *mapper, const RouteSpec *spec, Value cells, int start,
                             bool backwards) {
  int count = (int)items_count(cells), period = spec->closed ? count - 1 : count;
  Values track = {0};
  for (int i = 0; i < count; i++)
    PUSH(mapper->arena, track,
         items_get(cells, (start + (backwards ? count - 1 - i : i)) % period));
  if (mapper->classes->puzzle->question->up_to & UP_TO_CONGRUENCE)
    return distances(mapper->arena, track);
  for (int i = track.count - 1; spec->floats && i >= 0; i--)
    track.items[i] = point_subtract(track.items[i], track.items[0]);
  return list_from(mapper->arena, track);
}

static Value map_route(Mapper *mapper, const Route *route) {
  Value cells = map_value(mapper, list_from(mapper->arena, route->track), true), best = UNDEFINED;
  bool reverses = mapper->classes->puzzle->question->up_to & UP_TO_REVERSAL;
  Value least = items_get(cells, 0);
  for (int i = 1; i < route->track.count; i++)
    least = value_compare(items_get(cells, i), least) < 0 ? items_get(cells, i) : least;
  bool begins_on_least = route->spec->is_cycle && !route->spec->floats &&
                         !(mapper->classes->puzzle->question->up_to & UP_TO_CONGRUENCE);
  for (int start = 0; start < (route->spec->is_cycle ? route->track.count - 1 : 1); start++)
    for (int backwards = 0;
         backwards <= reverses && (!begins_on_least || value_equal(items_get(cells, start), least));
         backwards++) {
      Value track = track_read_from(mapper, route->spec, cells, start, backwards);
      if (!value_defined(best) || value_compare(track, best) < 0)
        best = track;
    }
  return best;
}

static void map_unknowns(Mapper *mapper, const World *world, Values *parts) {
  const Classes *classes = mapper->classes;
  const Puzzle *puzzle = classes->puzzle;
  Values moved = {0};
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    if (unknown->symbol->kind == SYMBOL_FIND && puzzle->question->want == WANT_EXPLORE)
      continue;
    Value value = classes->values_move[i] ? map_cell(mapper, world->values[i]) : world->values[i];
    if (classes->keys_move[i])
      PUSH(mapper->arena, moved,
           list_pair(mapper->arena, value_int(unknown->symbol->id),
                     list_pair(mapper->arena, map_cell(mapper, unknown->key), value)));
    else
      PUSH(mapper->arena, *parts, value);
  }
  PUSH(mapper->arena, *parts, set_from(mapper->arena, moved));
}

static Value map_worlds(Mapper *mapper, const World *worlds, int count) {
  Values parts = {0};
  for (const World *world = worlds; world < worlds + count; world++) {
    Values pieces = {0};
    for (int i = 0; i < world->pieces.count; i++) {
      const Piece *piece = &world->pieces.items[i];
      PUSH(mapper->arena, pieces,
           list_pair(mapper->arena, value_int(piece->kind->id),
                     map_value(mapper, piece->cells, true)));
    }
    PUSH(mapper->arena, parts, set_from(mapper->arena, pieces));
    map_unknowns(mapper, world, &parts);
    for (int i = 0; i < mapper->classes->puzzle->routes.count; i++)
      PUSH(mapper->arena, parts, map_route(mapper, &world->routes[i]));
  }
  return list_from(mapper->arena, parts);
}

// To be rid of translation, an image is made twice: the first time only finds its least cell.
static Value image_of(Mapper *mapper, Value shown, const World *worlds, int count) {
  bool translates =
      mapper->classes->puzzle->question->up_to & (UP_TO_TRANSLATION | UP_TO_CONGRUENCE) &&
      (!mapper->board || !board_is_finite(mapper->board));
  Value image = UNDEFINED;
  for (int pass = 0; pass <= translates; pass++) {
    mapper->shift = value_defined(mapper->least) ? mapper->least : value_point(0, 0, 0);
    image =
        value_defined(shown) ? map_value(mapper, shown, false) : map_worlds(mapper, worlds, count);
  }
  return image;
}

const char *classes_key(const Classes *classes, const World *worlds, int count) {
  Puzzle *puzzle = classes->puzzle;
  const Stmt *answer = puzzle->question->answer;
  Value shown = answer ? conditions_value(puzzle, answer, &worlds[count - 1]) : UNDEFINED,
        best = UNDEFINED;
  if (answer && !value_defined(shown))
    return NULL;
  for (int i = 0; i < classes->group.count; i++) {
    Mapper mapper = {.classes = classes,
                     .arena = puzzle->eval->arena,
                     .board = puzzle->board,
                     .map = &classes->group.items[i]};
    Value image = image_of(&mapper, shown, worlds, count);
    if (!value_defined(best) || value_compare(image, best) < 0)
      best = image;
  }
  return print_key(puzzle->eval->arena, best);
}
