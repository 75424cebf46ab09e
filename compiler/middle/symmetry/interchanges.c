#include "compiler/middle/symmetry/interchanges.h"

#include <stdlib.h>

#include "base/group/automorphisms.h"
#include "compiler/middle/model/describe.h"
#include "compiler/middle/model/sums.h"
#include "compiler/middle/symmetry/likeness.h"

enum { MOST_WORK = 400000000, MOST_POINTS = 1 << 16, MOST_MOVES = 60000 };

// The points of one colour.
typedef struct {
  int *points, count;
} Class;

typedef struct {
  Model *model;
  Arena scratch;
  int degree;
  const Term *rules;
  Likeness *likeness;
  int64_t work;
  bool *is_tried; // by point
  int *rivals;    // by point: the most parts of an interchange that moves it
} Finder;

// The number of points that a guess moves; 0 unless it is an exchange that sorting could follow. A
// part that named parts would make the positions graphs, which have no such simple form.
static int count_moved(const Finder *finder, Permutation map) {
  const Model *model = finder->model;
  int moved = 0;
  for (int point = 0; point < finder->degree; point++) {
    if (map[map[point]] != point)
      return 0;
    moved += map[point] != point;
  }
  for (int slot = 0; slot < model->slots.count; slot++)
    for (int value = 0; map[slot] != slot && model->slots.items[slot].first_point &&
                        value < model->slots.items[slot].size;
         value++)
      if (symmetry_value(model, map, slot, value) != value)
        return 0;
  return moved;
}

// The exchanges of the first point with the others that move the fewest points.
static Permutations least_exchanges(Finder *finder, Class class, int *least) {
  Permutations found = {0};
  for (int i = 1; i < class.count && found.count + 1 < MOST_PARTS && finder->work >= 0 &&
                  !budget_spent(finder->scratch.budget);
       i++) {
    Permutation map = likeness_exchange(finder->likeness, class.points[0], class.points[i]);
    int moved = map ? count_moved(finder, map) : 0;
    for (int point = 0; map && !moved && point < finder->degree; point++)
      finder->is_tried[point] |= map[point] != point;
    if (!moved || (found.count && moved > *least))
      continue;
    found.count = found.count && moved == *least ? found.count : 0;
    *least = moved;
    PUSH(&finder->scratch, found, map);
  }
  return found;
}

// The first part is what two exchanges have in common, or else half of one.
static void list_first_part(const Finder *finder, Permutations exchanges, int size, int *points) {
  Permutation first = exchanges.items[0];
  for (int i = exchanges.count - 1; i >= 0; i--) {
    Permutation other = exchanges.items[i];
    int count = 0;
    for (int point = 0; point < finder->degree && count <= size; point++)
      if (i ? first[point] != point && other[point] != point && other[first[point]] == first[point]
            : first[point] > point)
        points[count++] = point;
    if (count == size)
      return;
  }
}

// A map that takes each of the first `parts` to the next, and the last of them to the first.
static Permutation cycle_of(const Finder *finder, const Interchange *interchange, int parts) {
  int *map = permutation_identity(finder->model->arena, finder->degree), size = interchange->size;
  for (int i = 0; i < parts * size; i++)
    map[interchange->points[i]] = interchange->points[(i + size) % (parts * size)];
  return map;
}

static Interchange gather_parts(Finder *finder, Permutations exchanges, int size) {
  int *points = NEW_ARRAY(finder->model->arena, int, (exchanges.count + 1) * size), parts = 1;
  bool *is_used = NEW_ARRAY(&finder->scratch, bool, finder->degree);
  list_first_part(finder, exchanges, size, points);
  for (int i = 0; i < size; i++)
    is_used[points[i]] = true;
  for (int e = 0; e < exchanges.count; e++) {
    bool is_new = true;
    for (int i = 0; i < size; i++)
      is_new &= !is_used[points[parts * size + i] = exchanges.items[e][points[i]]];
    for (int i = 0; is_new && i < size; i++)
      is_used[points[parts * size + i]] = true;
    parts += is_new;
  }
  return (Interchange){.parts = parts, .size = size, .points = points};
}

static int greatest_rival(const Finder *finder, const Interchange *interchange) {
  int most = 0;
  for (int i = 0; i < interchange->parts * interchange->size; i++)
    most = finder->rivals[interchange->points[i]] > most ? finder->rivals[interchange->points[i]]
                                                         : most;
  return most;
}

// Returns false if the first point has no interchange.
static bool find_interchange(Finder *finder, Class class, Interchange *found) {
  int moved = 0;
  Permutations exchanges = least_exchanges(finder, class, &moved);
  if (!exchanges.count)
    return false;
  *found = gather_parts(finder, exchanges, moved / 2);
  if (greatest_rival(finder, found) >= found->parts)
    return false;
  for (int i = 0; i < 1 + (found->parts > 2); i++) {
    Permutation map = cycle_of(finder, found, i ? found->parts : 2);
    finder->work -= 50 * (int64_t)finder->model->moves.count;
    if (symmetries_image_of_rules(finder->model, map, true) != finder->rules)
      return false;
    PUSH(finder->model->arena, found->generators, map);
  }
  for (int i = 0; i < found->parts * found->size; i++) {
    finder->rivals[found->points[i]] = found->parts;
    finder->is_tried[found->points[i]] |= found->points[i] < finder->model->slots.count;
  }
  return true;
}

static int compare_classes(const void *left, const void *right) {
  const Class *a = left, *b = right;
  return a->count == b->count ? a->points[0] - b->points[0] : b->count - a->count;
}

// The largest come first. The list ends in an empty one.
static Class *list_classes(Finder *finder) {
  const uint64_t *colours = likeness_colours(finder->likeness);
  int *points = coloured_order(&finder->scratch, finder->degree, colours), count = 0;
  Class *classes = NEW_ARRAY(&finder->scratch, Class, finder->degree + 1);
  for (int i = 0; i < finder->degree; i++) {
    if (i == 0 || colours[points[i]] != colours[points[i - 1]])
      classes[count++].points = points + i;
    classes[count - 1].count++;
  }
  qsort(classes, (size_t)count, sizeof *classes, compare_classes);
  return classes;
}

Interchanges interchanges_find(Model *model, const uint64_t *start, bool fixes_start) {
  Interchanges all = {0};
  if (model->layout.kind != LAYOUT_CELLS || model->reactions.count || model->sites.count ||
      model->moves.count > MOST_MOVES)
    return all;
  Finder finder = {.model = model,
                   .scratch.budget = model->puzzle->budget,
                   .degree = symmetries_number_points(model),
                   .work = MOST_WORK};
  if (finder.degree > MOST_POINTS)
    return all;
  finder.rules =
      symmetries_image_of_rules(model, permutation_identity(&finder.scratch, finder.degree), true);
  finder.likeness =
      likeness_new(&finder.scratch, model, finder.rules, start, fixes_start, &finder.work);
  finder.rivals = NEW_ARRAY(&finder.scratch, int, finder.degree);
  finder.is_tried = NEW_ARRAY(&finder.scratch, bool, finder.degree);
  for (Class *class = list_classes(&finder); class->count > 1; class ++)
    for (Interchange found; class->count > 1; class->points++, class->count--) {
      if (finder.rivals[class->points[0]] >= class->count || finder.is_tried[class->points[0]])
        continue;
      if (!find_interchange(&finder, *class, &found))
        break;
      PUSH(model->arena, all, found);
    }
  int kept = 0;
  for (int i = 0; i < all.count; i++)
    if (greatest_rival(&finder, &all.items[i]) == all.items[i].parts)
      all.items[kept++] = all.items[i];
  all.count = kept;
  arena_free(&finder.scratch);
  return all;
}

double interchanges_order(Interchanges all) {
  double order = 1;
  for (int i = 0; i < all.count; i++)
    for (int parts = 2; parts <= all.items[i].parts && order < 1e300; parts++)
      order *= parts;
  return order;
}

static int count_slots(const Model *model, const Interchange *interchange) {
  int count = 0;
  while (count < interchange->size && interchange->points[count] < model->slots.count)
    count++;
  return count;
}

// The points from `first` to before `end` in each part are values of the slot.
static Naming make_naming(const Model *model, const Interchange *interchange, int slot, int first,
                          int end) {
  const Slot *own = &model->slots.items[slot];
  int parts = interchange->parts, next = (int)own->size;
  uint16_t *owners = NEW_ARRAY(model->arena, uint16_t, own->size),
           *firsts = NEW_ARRAY(model->arena, uint16_t, own->size),
           *lists = NEW_ARRAY(model->arena, uint16_t, 2 * own->size);
  for (int value = 0; value < own->size; value++) {
    owners[value] = (uint16_t)parts;
    firsts[value] = lists[value] = (uint16_t)value;
  }
  for (int i = first; i < end; i++, next += parts)
    for (int part = 0; part < parts; part++) {
      int value = interchange->points[part * interchange->size + i] - own->first_point;
      owners[value] = (uint16_t)part;
      firsts[value] = (uint16_t)next;
      lists[next + part] = (uint16_t)value;
    }
  return (Naming){model_field(model, slot), owners, firsts, lists};
}

Sorter interchange_sorter(const Model *model, const Interchange *interchange) {
  int width = count_slots(model, interchange), bits = 0;
  BitField *fields = NEW_ARRAY(model->arena, BitField, interchange->parts * width);
  Sorter sorter = {.parts = (size_t)interchange->parts, .width = (size_t)width, .fields = fields};
  for (int i = 0; i < width; i++) {
    for (int part = 0; part < interchange->parts; part++)
      fields[part * width + i] =
          model_field(model, interchange->points[part * interchange->size + i]);
    sorter.keyed += (bits += model->slots.items[interchange->points[i]].bits) < 64;
  }
  LIST(Naming) namings = {0};
  for (int slot = 0, first = width, end = width; slot < model->slots.count; slot++, first = end) {
    const Slot *own = &model->slots.items[slot];
    while (own->first_point && end < interchange->size &&
           interchange->points[end] < own->first_point + own->size)
      end++;
    if (end > first && interchange->generators.items[0][slot] == slot)
      PUSH(model->arena, namings, make_naming(model, interchange, slot, first, end));
  }
  sorter.namings = namings.items;
  sorter.naming_count = (size_t)namings.count;
  return sorter;
}

const char *interchange_describe(const Model *model, const Interchange *interchange) {
  int point = interchange->points[0], other = interchange->points[interchange->size], slot = 0;
  const Slot *slots = model->slots.items;
  if (point < model->slots.count)
    return text_format(model->arena, "%d parts are interchangeable, such as those with %s and %s",
                       interchange->parts, slots[point].name, slots[other].name);
  while (!slots[slot].first_point || point >= slots[slot].first_point + slots[slot].size)
    slot++;
  return text_format(model->arena, "%d values are interchangeable, as in '%s' and '%s'",
                     interchange->parts,
                     describe_fact(model, slot, point - slots[slot].first_point),
                     describe_fact(model, slot, other - slots[slot].first_point));
}
