// Builds the base and the group. Permutations and arrangements are strings of bytes.
#include "engines/cosets/cosets.h"

enum { LARGEST_BASE = 1 << 22, BYTES_FOR_A_NODE = 256, MOST_GENERATORS = 16, BLOCK = 128 };

typedef union {
  uint8_t at[MOST_UNLABELLED];
  uint64_t words[MOST_UNLABELLED / sizeof(uint64_t)];
} Bytes64;

// An element is an earlier one and then a generator.
typedef struct {
  uint16_t earlier, generator;
} Origin;

typedef struct {
  Cosets *cosets;
  Budget *budget;
  const Unlabelling *unlabelling;
  size_t pieces, edge_count;
  StateIndex nodes, elements, arrangements;
  Growable frames; // by node, the cell of each piece
  Origin origins[LARGEST_GROUP + 1];
  Bytes64 generators[MOST_GENERATORS];
  size_t generator_count;
} Builder;

static const uint8_t *bytes_of(const StateIndex *index, size_t id) {
  return (const uint8_t *)state_index_get(index, id);
}

// Each new generator at least doubles the group, so there are few. Returns false if it is too
// large.
static bool add_generator(Builder *builder, const Bytes64 *generator) {
  StateIndex *elements = &builder->elements;
  builder->generators[builder->generator_count++] = *generator;
  for (size_t id = 0; id < elements->count; id++)
    for (size_t g = 0; g < builder->generator_count; g++) {
      Bytes64 product = {0};
      for (size_t i = 0; i < builder->pieces; i++)
        product.at[i] = builder->generators[g].at[bytes_of(elements, id)[i]];
      size_t known = elements->count;
      if (state_index_add(elements, product.words) == known)
        builder->origins[known] = (Origin){(uint16_t)id, (uint16_t)g};
      if (elements->count > LARGEST_GROUP || builder->budget->stop)
        return false;
    }
  return true;
}

static uint8_t *frame_of(const Builder *builder, size_t node) {
  return (uint8_t *)builder->frames.data + node * builder->pieces;
}

// A new node takes its frame from the move that found it, whose element is thus the identity.
static bool add_edge(Builder *builder, size_t from, const uint64_t *record) {
  size_t known = builder->nodes.count, pieces = builder->pieces;
  const uint8_t *destinations = builder->unlabelling->destinations +
                                note_move(record[builder->nodes.words]) * MOST_COSET_CELLS;
  CosetEdge edge = {state_index_add(&builder->nodes, record), 0};
  if (edge.node == NO_STATE ||
      !budget_grow(builder->budget, &builder->frames, (known + 1) * pieces))
    return false;
  uint8_t *frame = frame_of(builder, edge.node), piece_on[MOST_COSET_CELLS] = {0};
  const uint8_t *before = frame_of(builder, from);
  for (size_t i = 0; edge.node == known && i < pieces; i++)
    frame[i] = destinations[before[i]];
  if (edge.node != known) {
    Bytes64 element = {0};
    for (size_t i = 0; i < pieces; i++)
      piece_on[frame[i]] = (uint8_t)i;
    for (size_t i = 0; i < pieces; i++)
      element.at[i] = piece_on[destinations[before[i]]];
    while ((edge.element = state_index_find(&builder->elements, element.words)) == NO_STATE)
      if (!add_generator(builder, &element))
        return false;
  }
  ((CosetEdge *)builder->cosets->edges.data)[builder->edge_count++] = edge;
  return true;
}

static bool expand_nodes(Builder *builder, size_t first, size_t count) {
  Cosets *cosets = builder->cosets;
  Space *space = cosets->space;
  size_t words = space->words,
         found = space_advance(space, state_index_get(&builder->nodes, first), count, words);
  if (!budget_grow(space->budget, &cosets->firsts, (first + count + 1) * sizeof(uint32_t)) ||
      !budget_grow(space->budget, &cosets->edges,
                   (builder->edge_count + found) * sizeof(CosetEdge)))
    return false;
  for (size_t i = 0; i < found; i++)
    state_index_prefetch(&builder->nodes, states_at(&space->successors, i, words + 1));
  for (size_t parent = 0, i = 0; parent < count; parent++) {
    for (const uint64_t *record;
         i < found &&
         note_parent((record = states_at(&space->successors, i, words + 1))[words]) == parent;
         i++)
      if (!add_edge(builder, first + parent, record))
        return false;
    ((uint32_t *)cosets->firsts.data)[first + parent + 1] = (uint32_t)builder->edge_count;
  }
  return true;
}

static CosetsVerdict build_base(Builder *builder) {
  Bytes64 identity = {0};
  if (!budget_grow(builder->budget, &builder->frames, builder->pieces))
    return COSETS_BASE_TOO_LARGE;
  for (size_t i = 0; i < builder->pieces; i++) {
    identity.at[i] = (uint8_t)i;
    frame_of(builder, 0)[i] = builder->unlabelling->cells[i];
  }
  state_index_add(&builder->elements, identity.words);
  state_index_add(&builder->nodes, builder->unlabelling->start);
  for (uint64_t first = 0, level_end = 0, count; first < builder->nodes.count; first += count) {
    if (first == level_end) {
      level_end = builder->nodes.count;
      states_add(builder->budget, &builder->cosets->levels, &level_end, 1, 1);
    }
    count = level_end - first < BLOCK ? level_end - first : BLOCK;
    if (builder->nodes.count > LARGEST_BASE || builder->edge_count > INT32_MAX ||
        budget_spent(builder->budget) ||
        !budget_affords(builder->budget,
                        builder->nodes.count * BYTES_FOR_A_NODE + 2 * builder->cosets->edges.bytes))
      return COSETS_BASE_TOO_LARGE;
    if (!expand_nodes(builder, first, count))
      return builder->budget->stop ? COSETS_BASE_TOO_LARGE : COSETS_GROUP_TOO_LARGE;
  }
  return COSETS_BUILT;
}

// Lists the arrangements, and fills in what each generator makes of each.
static void act_by_generators(Builder *builder, uint16_t (*images)[MOST_GENERATORS]) {
  StateIndex *arrangements = &builder->arrangements;
  Bytes64 start = {0};
  for (size_t i = 0; i < builder->pieces; i++)
    start.at[i] = builder->unlabelling->labels[i];
  state_index_add(arrangements, start.words);
  for (size_t id = 0; id < arrangements->count && !builder->budget->stop; id++)
    for (size_t g = 0; g < builder->generator_count; g++) {
      Bytes64 image = {0};
      for (size_t i = 0; i < builder->pieces; i++)
        image.at[builder->generators[g].at[i]] = bytes_of(arrangements, id)[i];
      images[id][g] = (uint16_t)state_index_add(arrangements, image.words);
    }
}

static void build_actions(Builder *builder) {
  Cosets *cosets = builder->cosets;
  Growable room = {0};
  if (budget_grow(builder->budget, &room,
                  builder->elements.count * sizeof(uint16_t[MOST_GENERATORS])))
    act_by_generators(builder, room.data);
  uint16_t(*images)[MOST_GENERATORS] = room.data;
  size_t count = cosets->arrangements = builder->arrangements.count;
  budget_grow(builder->budget, &cosets->actions,
              builder->elements.count * count * sizeof(uint16_t));
  for (size_t id = 0; id < builder->elements.count && !builder->budget->stop; id++) {
    Origin origin = builder->origins[id];
    uint16_t *action = (uint16_t *)cosets->actions.data + id * count;
    const uint16_t *earlier = (uint16_t *)cosets->actions.data + origin.earlier * count;
    for (size_t i = 0; i < count; i++)
      action[i] = id ? images[earlier[i]][origin.generator] : (uint16_t)i;
  }
  budget_release(builder->budget, &room);
}

CosetsVerdict cosets_build(Cosets *cosets, Space *space, const Unlabelling *unlabelling) {
  Budget *budget = space->budget;
  size_t words = (unlabelling->pieces + sizeof(uint64_t) - 1) / sizeof(uint64_t);
  *cosets = (Cosets){.space = space};
  Builder builder = {.cosets = cosets,
                     .budget = budget,
                     .unlabelling = unlabelling,
                     .pieces = unlabelling->pieces,
                     .nodes = {.budget = budget, .words = space->words},
                     .elements = {.budget = budget, .words = words},
                     .arrangements = {.budget = budget, .words = words}};
  CosetsVerdict verdict = build_base(&builder);
  cosets->nodes = builder.nodes.count;
  state_index_free(&builder.nodes);
  budget_release(budget, &builder.frames);
  if (verdict == COSETS_BUILT)
    build_actions(&builder);
  state_index_free(&builder.elements);
  state_index_free(&builder.arrangements);
  return budget->stop ? COSETS_BASE_TOO_LARGE : verdict;
}

void cosets_free(Cosets *cosets) {
  budget_release(cosets->space->budget, &cosets->firsts);
  budget_release(cosets->space->budget, &cosets->edges);
  budget_release(cosets->space->budget, &cosets->actions);
  budget_release(cosets->space->budget, &cosets->levels.data);
}
