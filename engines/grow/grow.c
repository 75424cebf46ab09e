#include "engines/grow/grow.h"

enum { WORK_OF_A_NODE = 20, WORK_OF_A_MAP = 4 };

Grow grow_new(Arena *arena, Rows neighbours, const Shapes *shapes, Traversal *traversal) {
  int count = neighbours.count + 1;
  return (Grow){traversal,
                neighbours,
                shapes,
                .is_barred = NEW_ARRAY(arena, bool, count),
                .is_needed = NEW_ARRAY(arena, bool, count),
                .is_in = NEW_ARRAY(arena, bool, count),
                .untried = NEW_ARRAY(arena, int, count),
                .set = NEW_ARRAY(arena, int, count),
                .levels = NEW_ARRAY(arena, GrowLevel, count)};
}

void grow_start(Grow *grow, const Propagator *propagator, int root, Sizes sizes) {
  const Lit *members = propagator->circuit->networks->members;
  grow->sizes = sizes;
  grow->size = grow->missing = 0;
  grow->sum = (Place){0, 0};
  for (int v = 0; v < grow->neighbours.count; v++) {
    grow->is_barred[v] = v == root || propagator->values[members[v]] < 0;
    grow->missing += grow->is_needed[v] = propagator->values[members[v]] > 0;
    grow->is_in[v] = false;
  }
  grow->untried[0] = root;
  grow->levels[0] = (GrowLevel){0, 0, 1};
}

static void change_sum(Grow *grow, int vertex, int sign) {
  if (grow->shapes) {
    grow->sum.x += sign * grow->shapes->places[vertex].x;
    grow->sum.y += sign * grow->shapes->places[vertex].y;
  }
}

static void add_vertex(Grow *grow) {
  GrowLevel *level = &grow->levels[grow->size];
  int vertex = grow->set[grow->size++] = grow->untried[level->next++], end = level->end;
  grow->is_in[vertex] = true;
  grow->missing -= grow->is_needed[vertex];
  change_sum(grow, vertex, 1);
  if (grow->size + grow->missing > grow->sizes.most || grow->size == grow->sizes.most) {
    level[1] = (GrowLevel){end, end, end};
    return;
  }
  for (const int *to = row_begin(grow->neighbours, vertex); to < row_end(grow->neighbours, vertex);
       to++) {
    grow->untried[end] = *to;
    end += !grow->is_barred[*to];
    grow->is_barred[*to] = true;
  }
  level[1] = (GrowLevel){level->next, level->next, end};
}

// The sets that are still to come at that level all lack the vertex.
static void remove_vertex(Grow *grow) {
  GrowLevel *level = &grow->levels[--grow->size];
  int vertex = grow->set[grow->size];
  for (int i = level->end; i < level[1].end; i++)
    grow->is_barred[grow->untried[i]] = false;
  grow->is_in[vertex] = false;
  grow->missing += grow->is_needed[vertex];
  change_sum(grow, vertex, -1);
  level->next = grow->is_needed[vertex] ? level->end : level->next;
}

// The sets with two more vertices: two that are untried, or one and a new neighbour of it.
static uint64_t count_last_levels(Grow *grow, GrowLevel level) {
  uint64_t untried = (uint64_t)(level.end - level.next), count = untried * (untried - 1) / 2;
  for (int i = level.next; i < level.end; i++) {
    const int *to = row_begin(grow->neighbours, grow->untried[i]),
              *end = row_end(grow->neighbours, grow->untried[i]);
    grow->traversal->work += (uint64_t)(end - to);
    for (; to < end; to++)
      count += !grow->is_barred[*to];
  }
  return count + (grow->size + 1 >= grow->sizes.least ? untried : 0);
}

static uint64_t weight_of_set(Grow *grow) {
  if (grow->missing || grow->size < grow->sizes.least)
    return 0;
  if (!grow->shapes)
    return 1;
  grow->traversal->work += WORK_OF_A_MAP * (uint64_t)grow->shapes->map_count;
  return (uint64_t)shapes_stabiliser(grow->shapes, grow->set, grow->size, grow->sum, grow->is_in);
}

// Each node down to the depth of the prefixes is one, since it may be an answer itself.
static uint64_t visit(Grow *grow) {
  Traversal *traversal = grow->traversal;
  add_vertex(grow);
  traversal->nodes++;
  traversal->work += WORK_OF_A_NODE;
  GrowLevel *level = &grow->levels[grow->size];
  bool is_own = traversal_enters(traversal, grow->size, true),
       is_last = grow->size + 2 == grow->sizes.most && !grow->missing && !grow->shapes;
  uint64_t count =
      is_own ? weight_of_set(grow) + (is_last ? count_last_levels(grow, *level) : 0) : 0;
  if (is_last || (!is_own && grow->size == traversal->prefix_depth))
    level->next = level->end;
  return count;
}

Outcome grow_run(Grow *grow, uint64_t work, uint64_t *count) {
  for (uint64_t limit = grow->traversal->work + work; grow->traversal->work < limit;) {
    const GrowLevel *level = &grow->levels[grow->size];
    if (level->next < level->end) {
      uint64_t found = visit(grow); // a claim may collect the count
      *count += found;
    } else if (grow->size) {
      remove_vertex(grow);
    } else {
      return OUTCOME_DONE;
    }
  }
  return OUTCOME_PAUSED;
}

double grow_share(const Grow *grow) {
  double share = 0, scale = 1;
  for (const GrowLevel *level = grow->levels; level < grow->levels + grow->size; level++) {
    scale /= level->end - level->first;
    share += scale * (level->next - 1 - level->first);
  }
  return share;
}
