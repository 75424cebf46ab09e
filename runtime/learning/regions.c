// Propagates the sizes of regions.
//
// A part is what the arcs that are known to be open join. Its region is no smaller than it is, and
// just as large once no arc leads out. Where the size is known, the part may not join another that
// would make it too large, and must find room among the vertices that may have that size.
#include "runtime/learning/theories.h"

enum { WORK_OF_A_VERTEX = 40 };

typedef struct {
  int first, size; // in `order`
  bool is_closed;
} Part;

typedef struct {
  Theory theory;
  SizedRegions given;
  Learner *learner;
  int *last_sizes; // by vertex: the one that held last, and may still

  // The vertices part by part, each joined to an earlier one of its part by a link.
  int *order, *places, *parents;
  Lit *links; // by place
  Part *parts;
  int *part_of;

  int *queue, queued; // of the last flood
  uint64_t *flooded, flood;
  Clause reason;
} Regions;

static Lit size_lit(const Regions *regions, int vertex, int size) {
  Rows sizes = regions->given.sizes;
  return size <= row_length(sizes, vertex) ? row_begin(sizes, vertex)[size - 1] : LIT_FALSE;
}

// 0 if it is not known.
static int known_size(const Regions *regions, int vertex) {
  int size = regions->last_sizes[vertex];
  return size && regions->learner->values[size_lit(regions, vertex, size)] > 0 ? size : 0;
}

static void notice(Theory *theory, int tag) {
  Regions *regions = (Regions *)theory;
  int vertices = regions->given.neighbours.count;
  if (tag)
    regions->last_sizes[tag % vertices] = tag / vertices;
}

static void join(Regions *regions, int place, int vertex, int parent, Lit link) {
  regions->order[place] = vertex;
  regions->places[vertex] = place;
  regions->parents[vertex] = parent;
  regions->links[place] = link;
}

// Returns how many there are.
static int find_parts(Regions *regions) {
  Rows neighbours = regions->given.neighbours;
  const int8_t *values = regions->learner->values;
  int count = 0, end = 0;
  for (int v = 0; v < neighbours.count; v++)
    regions->part_of[v] = -1;
  for (int seed = 0; seed < neighbours.count; seed++) {
    if (regions->part_of[seed] >= 0)
      continue;
    int first = end;
    regions->part_of[seed] = count;
    join(regions, end++, seed, seed, LIT_TRUE);
    for (int head = first; head < end; head++)
      for (int from = regions->order[head], arc = neighbours.starts[from];
           arc < neighbours.starts[from + 1]; arc++)
        if (values[regions->given.open[arc]] > 0 && regions->part_of[neighbours.items[arc]] < 0) {
          regions->part_of[neighbours.items[arc]] = count;
          join(regions, end++, neighbours.items[arc], from, regions->given.open[arc]);
        }
    regions->parts[count++] = (Part){first, end - first, false};
  }
  return count;
}

static void blame(Regions *regions, Lit lit) {
  PUSH(&regions->learner->arena, regions->reason, lit);
}

// That so many of its vertices are joined.
static void blame_links(Regions *regions, const Part *part, int vertices) {
  for (int i = 1; i < vertices; i++)
    blame(regions, lit_not(regions->links[part->first + i]));
}

static bool conclude(Regions *regions, Lit lit) {
  bool holds = learner_imply(regions->learner, lit, regions->reason);
  regions->reason.count = 0;
  return holds;
}

static void begin_flood(Regions *regions) {
  regions->flood++;
  regions->queued = 0;
}

static void reach(Regions *regions, int vertex) {
  regions->flooded[vertex] = regions->flood;
  regions->queue[regions->queued++] = vertex;
}

static void reach_part(Regions *regions, const Part *part) {
  begin_flood(regions);
  for (int i = 0; i < part->size; i++)
    reach(regions, regions->order[part->first + i]);
}

// The earliest false literal that keeps a region of that size from taking the arc; NO_LIT if there
// is none. Size 0 is any.
static inline Lit bar_of(const Regions *regions, int arc, int size) {
  const Learner *learner = regions->learner;
  Lit open = regions->given.open[arc],
      fits = size ? size_lit(regions, regions->given.neighbours.items[arc], size) : LIT_TRUE;
  if (learner->values[fits] >= 0)
    return learner->values[open] < 0 ? open : NO_LIT;
  return learner->values[open] < 0 &&
                 learner_assignment(learner, open)->place < learner_assignment(learner, fits)->place
             ? open
             : fits;
}

// Goes on until it has more than `enough` vertices, or no more are within reach.
static void flood(Regions *regions, int size, int enough) {
  Rows neighbours = regions->given.neighbours;
  for (int head = 0; head < regions->queued && regions->queued <= enough; head++)
    for (int from = regions->queue[head], arc = neighbours.starts[from];
         arc < neighbours.starts[from + 1]; arc++)
      if (regions->flooded[neighbours.items[arc]] != regions->flood &&
          bar_of(regions, arc, size) == NO_LIT)
        reach(regions, neighbours.items[arc]);
  regions->learner->work += WORK_OF_A_VERTEX * (uint64_t)regions->queued;
}

// All that bars the arcs out of the flood.
static void blame_border(Regions *regions, int size) {
  Rows neighbours = regions->given.neighbours;
  for (int i = 0; i < regions->queued; i++)
    for (int from = regions->queue[i], arc = neighbours.starts[from];
         arc < neighbours.starts[from + 1]; arc++)
      if (regions->flooded[neighbours.items[arc]] != regions->flood &&
          bar_of(regions, arc, size) != NO_LIT)
        blame(regions, bar_of(regions, arc, size));
}

static bool rule_out_smaller(Regions *regions, const Part *part) {
  int root = regions->order[part->first];
  for (int size = 1; size < part->size; size++)
    if (regions->learner->values[size_lit(regions, root, size)] >= 0) {
      blame_links(regions, part, size + 1);
      if (!conclude(regions, lit_not(size_lit(regions, root, size))))
        return false;
    }
  return true;
}

typedef struct {
  int count, last_arc;
  bool have_one_head;
} Exits;

// Closes the arcs that would make the part larger than its size, if that is known, and counts the
// others that lead out.
static bool find_exits(Regions *regions, const Part *part, int size, Exits *exits) {
  Rows neighbours = regions->given.neighbours;
  *exits = (Exits){.have_one_head = true};
  for (int i = 0; i < part->size; i++)
    for (int from = regions->order[part->first + i], arc = neighbours.starts[from];
         arc < neighbours.starts[from + 1]; arc++) {
      const Part *other = &regions->parts[regions->part_of[neighbours.items[arc]]];
      if (regions->learner->values[regions->given.open[arc]] < 0 || other == part)
        continue;
      if (!size || part->size + other->size <= size) {
        exits->have_one_head &=
            !exits->count++ || neighbours.items[arc] == neighbours.items[exits->last_arc];
        exits->last_arc = arc;
        continue;
      }
      blame(regions, lit_not(size_lit(regions, regions->order[part->first], size)));
      blame_links(regions, part, part->size);
      blame_links(regions, other, part->size < size ? other->size : 0);
      if (!conclude(regions, lit_not(regions->given.open[arc])))
        return false;
    }
  return true;
}

// The part is smaller than its size.
static bool find_room(Regions *regions, const Part *part, int size, Exits exits) {
  const int8_t *values = regions->learner->values;
  Lit has_size = size_lit(regions, regions->order[part->first], size);
  Lit way_out = exits.count == 1 ? regions->given.open[exits.last_arc]
                : exits.have_one_head
                    ? size_lit(regions, regions->given.neighbours.items[exits.last_arc], size)
                    : LIT_TRUE;
  reach_part(regions, part);
  if (values[way_out] <= 0) {
    blame(regions, lit_not(has_size));
    blame_border(regions, 0);
    return conclude(regions, way_out);
  }
  flood(regions, size, size);
  for (int i = 0; i < regions->queued && regions->queued <= size; i++) {
    Lit needed = regions->queued < size ? LIT_FALSE : size_lit(regions, regions->queue[i], size);
    if (values[needed] > 0)
      continue;
    blame(regions, lit_not(has_size));
    blame_border(regions, size);
    if (!conclude(regions, needed))
      return false;
  }
  return true;
}

static bool settle_part(Regions *regions, Part *part) {
  int root = regions->order[part->first], size = known_size(regions, root);
  Exits exits;
  if ((size < part->size && !rule_out_smaller(regions, part)) ||
      !find_exits(regions, part, size, &exits))
    return false;
  part->is_closed = exits.count == 0;
  if (!part->is_closed)
    return size <= part->size || find_room(regions, part, size, exits);
  if (size == part->size)
    return true;
  reach_part(regions, part);
  blame_border(regions, 0);
  if (size)
    return conclude(regions, lit_not(size_lit(regions, root, size)));
  blame_links(regions, part, part->size);
  return conclude(regions, size_lit(regions, root, part->size));
}

static void blame_path(Regions *regions, int a, int b) {
  while (a != b) {
    int *later = regions->places[a] > regions->places[b] ? &a : &b;
    blame(regions, lit_not(regions->links[regions->places[*later]]));
    *later = regions->parents[*later];
  }
}

static bool settle_joint(Regions *regions, Joint joint) {
  const Part *a = &regions->parts[regions->part_of[joint.a]],
             *b = &regions->parts[regions->part_of[joint.b]];
  int8_t value = regions->learner->values[joint.lit];
  if (a == b && value <= 0) {
    blame_path(regions, joint.a, joint.b);
    return conclude(regions, joint.lit);
  }
  if (a == b || value < 0 || (value == 0 && !a->is_closed && !b->is_closed))
    return true;
  reach_part(regions, b->is_closed ? b : a);
  flood(regions, 0, regions->given.neighbours.count);
  if (regions->flooded[joint.a] == regions->flooded[joint.b])
    return true;
  blame_border(regions, 0);
  return conclude(regions, lit_not(joint.lit));
}

static bool propagate(Learner *learner, Theory *theory) {
  Regions *regions = (Regions *)theory;
  learner->work += WORK_OF_A_VERTEX * (uint64_t)regions->given.neighbours.count +
                   (uint64_t)regions->given.joint_count;
  for (int i = 0, count = find_parts(regions); i < count; i++)
    if (!settle_part(regions, &regions->parts[i]))
      return false;
  for (int i = 0; i < regions->given.joint_count; i++)
    if (!settle_joint(regions, regions->given.joints[i]))
      return false;
  return true;
}

void learner_add_regions(Learner *learner, SizedRegions given) {
  Arena *arena = &learner->arena;
  int vertices = given.neighbours.count;
  Regions *regions = NEW(arena, Regions);
  *regions = (Regions){.theory = {propagate, .notice = notice},
                       .given = given,
                       .learner = learner,
                       .last_sizes = NEW_ARRAY(arena, int, vertices),
                       .order = NEW_ARRAY(arena, int, vertices),
                       .places = NEW_ARRAY(arena, int, vertices),
                       .parents = NEW_ARRAY(arena, int, vertices),
                       .links = NEW_ARRAY(arena, Lit, vertices),
                       .parts = NEW_ARRAY(arena, Part, vertices),
                       .part_of = NEW_ARRAY(arena, int, vertices),
                       .queue = NEW_ARRAY(arena, int, vertices),
                       .flooded = NEW_ARRAY(arena, uint64_t, vertices)};
  for (int i = 0; i < 2 * given.neighbours.starts[vertices]; i++)
    learner_read(learner, &regions->theory, given.open[i / 2] ^ i % 2, 0);
  for (int i = 0; i < 2 * given.joint_count; i++)
    learner_read(learner, &regions->theory, given.joints[i / 2].lit ^ i % 2, 0);
  for (int v = 0; v < vertices; v++)
    for (int size = 1; size <= row_length(given.sizes, v); size++)
      learner_read(learner, &regions->theory, size_lit(regions, v, size), size * vertices + v);
  learner_add_theory(learner, &regions->theory);
}
