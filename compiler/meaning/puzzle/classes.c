#include "compiler/meaning/puzzle/classes.h"

#include <gmp.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/conditions.h"
#include "compiler/meaning/puzzle/encodings.h"
#include "compiler/meaning/puzzle/relabelling.h"
#include "compiler/meaning/puzzle/up_to.h"

enum { MANY_MAPS = 24 };

static const Sense CELLS = {.kind = SENSE_CELL};

// One map, applied to one answer.
typedef struct {
  const Classes *classes;
  Arena *arena;
  const Board *board;
  const Symmetry *map;
  bool marks;          // a graph's cells, for a canonical form
  Value shift;         // subtracted after the map, for a translation of the plane
  Value least;         // of the cells mapped so far
  const Value *wholes; // of the composite unknowns, world by world
} Mapper;

Classes classes_new(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  unsigned up_to = question->up_to;
  Classes classes = {.puzzle = puzzle,
                     .group = symmetry_group(puzzle->arena, puzzle->board, up_to_motions(up_to))};
  classes.relabels = up_to & UP_TO_RELABELLING;
  classes.is_listed = classes.group.count > 0 && !classes.relabels;
  if (!question->is_play && !puzzle->routes.count &&
      (!classes.is_listed || classes.group.count >= MANY_MAPS))
    classes.permuted = permuted_new(puzzle, classes.group);
  if (classes.group.count == 0 && classes.permuted)
    classes.group = classes.permuted->board_generators;
  if (classes.group.count == 0)
    budget_stop(puzzle->budget, STOP_TOO_LARGE, "the board has too many symmetries to list");
  classes.merges = question->answer ||
                   (up_to & (question->is_play ? ~(unsigned)UP_TO_REVERSAL : ~0U)) ||
                   (question->want == WANT_EXPLORE && puzzle->find_count);
  for (int i = 0; i < puzzle->routes.count; i++)
    classes.merges |= puzzle->routes.items[i]->is_cycle;
  return classes;
}

static bool slides_on_the_plane(const Puzzle *puzzle) {
  return puzzle->question->up_to & (UP_TO_TRANSLATION | UP_TO_CONGRUENCE) &&
         (!puzzle->board || !board_is_finite(puzzle->board));
}

const char *classes_group_order(const Classes *classes) {
  Puzzle *puzzle = classes->puzzle;
  const Question *question = puzzle->question;
  if (!question->up_to || classes->group.count == 0)
    return NULL;
  if (slides_on_the_plane(puzzle))
    return "infinite";
  mpz_t order;
  mpz_init_set_ui(order, (unsigned long)classes->group.count);
  if (classes->permuted)
    permuted_order(classes->permuted, order);
  else
    relabelling_scale_order(puzzle, order);
  if (question->up_to & UP_TO_REVERSAL && !question->answer)
    mpz_mul_2exp(order, order, (mp_bitcnt_t)puzzle->routes.count);
  const char *digits =
      mpz_get_str(arena_alloc(puzzle->arena, mpz_sizeinbase(order, 10) + 2), 10, order);
  mpz_clear(order);
  return digits;
}

uint32_t classes_largest(const Classes *classes) {
  mpz_t order;
  mpz_init_set_ui(order, (unsigned long)classes->group.count);
  relabelling_scale_order(classes->puzzle, order);
  uint32_t largest = mpz_cmp_ui(order, INT32_MAX) < 0 ? (uint32_t)mpz_get_ui(order) : INT32_MAX;
  mpz_clear(order);
  return largest;
}

static Value map_cell(Mapper *mapper, Value cell) {
  if (mapper->marks)
    return relabelling_mark(mapper->classes->puzzle, cell);
  if (up_to_names_maps(mapper->classes->puzzle->question)) // on a torus even the identity wraps
    cell = symmetry_apply(mapper->map, mapper->board, cell);
  if (cell.kind != VALUE_POINT)
    return cell;
  if (!value_defined(mapper->least) || value_compare(cell, mapper->least) < 0)
    mapper->least = cell;
  return point_subtract(cell, mapper->shift);
}

static Value map_value(Mapper *mapper, Value value, const Sense *sense);

// The sense of a family's or an array's keys; NULL if the maps leave them alone.
static const Sense *moving_keys(const Mapper *mapper, const Sense *sense) {
  return sense->key && (sense->key->kind != SENSE_PLAIN || mapper->classes->relabels) ? sense->key
                                                                                      : NULL;
}

// An index that the family lacks still has to differ from every other.
static Value map_piece(Mapper *mapper, Value piece) {
  const Puzzle *puzzle = mapper->classes->puzzle;
  const Kind *kind = piece.piece;
  const Sense *keys = value_defined(kind->key) && !kind->is_label
                          ? moving_keys(mapper, puzzle->senses[kind->family])
                          : NULL;
  if (!keys)
    return piece;
  Value family = puzzle->eval->bindings[kind->family].value,
        key = map_value(mapper, kind->key, keys);
  int64_t place = items_find(family.items->keys, key);
  return place >= 0 ? items_get(family, place)
                    : list_pair(mapper->arena, value_int(kind->family), key);
}

// A map whose keys move becomes the set of its entries.
static Value map_value(Mapper *mapper, Value value, const Sense *sense) {
  if (sense->kind == SENSE_PLAIN || !value_defined(value) ||
      (value_has_items(value) && items_count(value) > MAX_ITEMS))
    return value;
  if (!value_has_items(value))
    return value.kind == VALUE_PIECE        ? map_piece(mapper, value)
           : sense->kind == SENSE_DIRECTION ? symmetry_turn(mapper->map, value)
                                            : map_cell(mapper, value);
  const Sense *keys = value.kind == VALUE_MAP ? moving_keys(mapper, sense) : NULL;
  Values items = items_array(mapper->arena, value);
  for (int i = 0; i < items.count; i++) {
    items.items[i] = map_value(mapper, items.items[i], sense_part(sense, i, items.count));
    if (keys)
      items.items[i] = list_pair(
          mapper->arena, map_value(mapper, items_get(value.items->keys, i), keys), items.items[i]);
  }
  return (value.kind == VALUE_SET || keys ? set_from : list_from)(mapper->arena, items);
}

Value classes_image(const Classes *classes, const Symmetry *map, Value value, const Sense *sense) {
  Mapper mapper = {.classes = classes,
                   .arena = classes->puzzle->eval->arena,
                   .board = classes->puzzle->board,
                   .map = map,
                   .shift = value_point(0, 0, 0)};
  value = map_value(&mapper, value, sense);
  return map->labels ? relabelling_apply(classes->puzzle, map->labels, value) : value;
}

// Points are congruent exactly when all their distances agree.
static Value distances(Arena *arena, const Board *board, Values track) {
  Values all = {0};
  for (int i = 0; i < track.count; i++)
    for (int j = 0; j < i; j++) {
      Value d = point_subtract(track.items[i], track.items[j]);
      PUSH(arena, all,
           value_int((int64_t)d.x * d.x + (int64_t)d.y * d.y +
                     (board->hex ? (int64_t)d.x * d.y : 0)));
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
    return distances(mapper->arena, spec->board, track);
  for (int i = track.count - 1; spec->floats && i >= 0; i--)
    track.items[i] = point_subtract(track.items[i], track.items[0]);
  return list_from(mapper->arena, track);
}

static Value map_route(Mapper *mapper, const Route *route) {
  Value cells = map_value(mapper, list_from(mapper->arena, route->track), &CELLS), best = UNDEFINED;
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

// One member of a declaration goes among the `parts` in its turn, unless its key moves.
static void add_member(Mapper *mapper, const Symbol *symbol, Value key, Value image, Values *parts,
                       Values *moved) {
  const Sense *keys = moving_keys(mapper, mapper->classes->puzzle->senses[symbol->id]);
  if (keys)
    PUSH(mapper->arena, *moved,
         list_pair(mapper->arena, value_int(symbol->id),
                   list_pair(mapper->arena, map_value(mapper, key, keys), image)));
  else
    PUSH(mapper->arena, *parts, image);
}

static bool tells_apart(const Puzzle *puzzle, const Symbol *unknown) {
  return unknown->kind != SYMBOL_FIND || puzzle->question->want != WANT_EXPLORE;
}

// They go by their values and not by their arrays, since the image of a place may be none.
static void map_wholes(Mapper *mapper, const Value *wholes, Values *parts) {
  const Puzzle *puzzle = mapper->classes->puzzle;
  for (int i = 0; i < puzzle->question->composites.count; i++) {
    const Symbol *array = composite_symbol(puzzle->question->composites.items[i], HIDDEN_ARRAY);
    if (tells_apart(puzzle, array))
      PUSH(mapper->arena, *parts,
           map_value(mapper, wholes[i], puzzle->senses[composite_whole(array)->id]));
  }
}

static void map_members(Mapper *mapper, const World *world, Values *parts) {
  const Puzzle *puzzle = mapper->classes->puzzle;
  Values moved = {0};
  for (int i = 0; i < puzzle->unknowns.count; i++) {
    const Unknown *unknown = &puzzle->unknowns.items[i];
    if (!unknown->symbol->stmt->composite && tells_apart(puzzle, unknown->symbol))
      add_member(mapper, unknown->symbol, unknown->key,
                 map_value(mapper, world->values[i], puzzle_value_sense(puzzle, i)), parts, &moved);
  }
  for (int i = 0; i < puzzle->routes.count; i++) {
    const RouteSpec *spec = world->routes[i].spec;
    add_member(mapper, stmt_name(spec->stmt)->symbol, spec->key,
               map_route(mapper, &world->routes[i]), parts, &moved);
  }
  PUSH(mapper->arena, *parts, set_from(mapper->arena, moved));
}

static Value map_worlds(Mapper *mapper, const World *worlds, int count) {
  Values parts = {0};
  for (const World *world = worlds; world < worlds + count; world++) {
    Values pieces = {0};
    for (int i = 0; i < world->pieces.count; i++) {
      const Piece *piece = &world->pieces.items[i];
      Value kind = mapper->classes->puzzle->kinds_move || mapper->classes->relabels
                       ? map_piece(mapper, value_piece(piece->kind))
                       : value_int(piece->kind->id);
      PUSH(mapper->arena, pieces,
           list_pair(mapper->arena, kind, map_value(mapper, piece->cells, &CELLS)));
    }
    PUSH(mapper->arena, parts, set_from(mapper->arena, pieces));
    map_members(mapper, world, &parts);
    map_wholes(mapper,
               mapper->wholes +
                   (world - worlds) * mapper->classes->puzzle->question->composites.count,
               &parts);
  }
  return list_from(mapper->arena, parts);
}

// To be rid of translation, an image is made twice: the first time only finds its least cell.
static Value image_of(Mapper *mapper, Value shown, const World *worlds, int count) {
  const Puzzle *puzzle = mapper->classes->puzzle;
  bool translates = slides_on_the_plane(puzzle);
  Value image = UNDEFINED;
  for (int pass = 0; pass <= translates; pass++) {
    mapper->shift = value_defined(mapper->least) ? mapper->least : value_point(0, 0, 0);
    image = value_defined(shown) ? map_value(mapper, shown, puzzle->answer_sense)
                                 : map_worlds(mapper, worlds, count);
  }
  if (!mapper->marks && !mapper->classes->relabels)
    return image;
  return relabelling_canonical(mapper->classes->puzzle,
                               mapper->marks ? &mapper->classes->permuted->board : NULL, image);
}

static const Value *read_wholes(Puzzle *puzzle, const World *worlds, int count) {
  int each = puzzle->question->composites.count;
  Value *wholes = NEW_ARRAY(puzzle->eval->arena, Value, count * each);
  for (int i = 0; i < count * each; i++)
    wholes[i] =
        encoding_read(puzzle, puzzle->question->composites.items[i % each], &worlds[i / each]);
  return wholes;
}

const char *classes_key(const Classes *classes, const World *worlds, int count) {
  Puzzle *puzzle = classes->puzzle;
  const Stmt *answer = puzzle->question->answer;
  Value shown = answer ? conditions_value(puzzle, answer, &worlds[count - 1]) : UNDEFINED,
        best = UNDEFINED;
  if (answer && !value_defined(shown))
    return NULL;
  const Value *wholes = read_wholes(puzzle, worlds, answer ? 0 : count);
  bool marks = classes->permuted && classes->permuted->cell_count;
  for (int i = 0; i < (marks ? 1 : classes->group.count); i++) {
    Mapper mapper = {.classes = classes,
                     .marks = marks,
                     .wholes = wholes,
                     .arena = puzzle->eval->arena,
                     .board = puzzle->board,
                     .map = &classes->group.items[i]};
    Value image = image_of(&mapper, shown, worlds, count);
    if (!value_defined(best) || value_compare(image, best) < 0)
      best = image;
  }
  return print_key(puzzle->eval->arena, best);
}
