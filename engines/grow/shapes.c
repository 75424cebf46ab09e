#include "engines/grow/shapes.h"

static Place turned(const Place map[2], Place place) {
  return (Place){map[0].x * place.x + map[1].x * place.y, map[0].y * place.x + map[1].y * place.y};
}

static bool find_places(Shapes *shapes, const Problem *problem) {
  const Model *model = problem->model;
  const Network *network = problem->formula->networks.items;
  const Spot **spot_of = NEW_ARRAY(model->arena, const Spot *, model->slots.count);
  for (int i = 0; i < model->layout.spots.count; i++)
    spot_of[model->layout.spots.items[i]->slot] = model->layout.spots.items[i];
  shapes->places = NEW_ARRAY(model->arena, Place, network->neighbours.count);
  for (int v = 0; v < network->neighbours.count; v++) {
    Lit member = network->members[v];
    const Spot *spot = formula_is_option(problem->formula, member)
                           ? spot_of[problem->meanings[lit_variable(member)].slot]
                           : NULL;
    if (!spot || spot->cell_count != 1)
      return false;
    shapes->places[v] = (Place){spot->anchor.x, spot->anchor.y};
  }
  return true;
}

// Links go both ways, but the first vertex, at the origin, has only those to later cells.
static bool keeps_links(const Shapes *shapes, Rows neighbours, const Place map[2]) {
  int kept = 0;
  for (const int *to = row_begin(neighbours, 0); to < row_end(neighbours, 0); to++) {
    Place image = turned(map, shapes->places[*to]);
    for (const int *other = row_begin(neighbours, 0); other < row_end(neighbours, 0); other++) {
      Place link = shapes->places[*other];
      kept +=
          (image.x == link.x && image.y == link.y) || (image.x == -link.x && image.y == -link.y);
    }
  }
  return kept == row_length(neighbours, 0);
}

// Returns false if the box would be too large.
static bool index_places(Shapes *shapes, const Problem *problem) {
  enum { LONGEST_SIDE = 1 << 11 };
  int64_t low[3], high[3];
  points_extent(problem->model->puzzle->board->cells, low, high);
  if (high[0] - low[0] >= LONGEST_SIDE || high[1] - low[1] >= LONGEST_SIDE)
    return false;
  shapes->corner = (Place){(int)low[0], (int)low[1]};
  shapes->extent = (Place){(int)(high[0] - low[0] + 1), (int)(high[1] - low[1] + 1)};
  shapes->vertex_at = NEW_ARRAY(problem->model->arena, int, shapes->extent.x * shapes->extent.y);
  for (int i = 0; i < shapes->extent.x * shapes->extent.y; i++)
    shapes->vertex_at[i] = -1;
  for (int v = 0; v < problem->formula->networks.items->neighbours.count; v++)
    shapes->vertex_at[(shapes->places[v].y - shapes->corner.y) * shapes->extent.x +
                      shapes->places[v].x - shapes->corner.x] = v;
  return true;
}

const Shapes *shapes_new(const Problem *problem, Symmetries maps) {
  Arena *arena = problem->model->arena;
  Shapes *shapes = NEW(arena, Shapes);
  if (problem->model->puzzle->unknowns.count || !find_places(shapes, problem) ||
      shapes->places[0].x || shapes->places[0].y || !index_places(shapes, problem))
    return NULL;
  shapes->map_count = maps.count - 1;
  shapes->maps = arena_alloc(arena, sizeof *shapes->maps * (size_t)maps.count);
  for (int i = 0; i < shapes->map_count; i++) {
    for (int axis = 0; axis < 2; axis++) {
      Value image = symmetry_turn(&maps.items[i + 1], value_point(!axis, axis, 0));
      shapes->maps[i][axis] = (Place){image.x, image.y};
    }
    if (!keeps_links(shapes, problem->formula->networks.items->neighbours, shapes->maps[i]))
      return NULL;
  }
  return shapes;
}

static bool has_place(const Shapes *shapes, const bool *is_in, Place place) {
  int x = place.x - shapes->corner.x, y = place.y - shapes->corner.y;
  int vertex = x < 0 || y < 0 || x >= shapes->extent.x || y >= shapes->extent.y
                   ? -1
                   : shapes->vertex_at[y * shapes->extent.x + x];
  return vertex >= 0 && is_in[vertex];
}

int shapes_stabiliser(const Shapes *shapes, const int *set, int size, Place sum,
                      const bool *is_in) {
  int count = 1;
  for (int i = 0; i < shapes->map_count; i++) {
    Place image = turned(shapes->maps[i], sum);
    if ((sum.x - image.x) % size || (sum.y - image.y) % size)
      continue;
    Place shift = {(sum.x - image.x) / size, (sum.y - image.y) / size};
    int kept = 0;
    for (; kept < size; kept++) {
      image = turned(shapes->maps[i], shapes->places[set[kept]]);
      if (!has_place(shapes, is_in, (Place){image.x + shift.x, image.y + shift.y}))
        break;
    }
    count += kept == size;
  }
  return count;
}
