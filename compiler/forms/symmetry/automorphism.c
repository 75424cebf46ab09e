#include "compiler/forms/symmetry/automorphism.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
  const Formula *formula;
  Arena arena;
  Lit *images;  // by variable; NO_LIT where the formula has none
  int *sums;    // the image of each and its reverse, plus two; 0 until it is known
  bool negates; // some input
} Mapping;

static Lit image_of(const Mapping *mapping, Lit lit) {
  Lit image = mapping->images[lit_variable(lit)];
  return image == NO_LIT ? image : image ^ lit_is_negative(lit);
}

// A literal with no image makes a list that nothing has.
static Lits images_of(Mapping *mapping, const Lit *lits, int count) {
  Lits images = {NEW_ARRAY(&mapping->arena, Lit, count), count, 0};
  for (int i = 0; i < count; i++)
    images.items[i] = image_of(mapping, lits[i]);
  return images;
}

static bool is_whole(Lits lits) {
  for (int i = 0; i < lits.count; i++)
    if (lits.items[i] == NO_LIT)
      return false;
  return true;
}

// With `is_reversed`, it seeks the sum that falls as the image rises. -1 if there is none.
static int find_image_of_sum(Mapping *mapping, const Sum *sum, bool is_reversed) {
  int size = sum->choices.starts[sum->choices.count];
  Lits lits = images_of(mapping, sum->choices.items, size);
  int64_t *weights = arena_copy(&mapping->arena, sum->weights, sizeof(int64_t) * (size_t)size);
  Linear form = {0};
  for (int c = 0; c < sum->choices.count; c++) {
    int first = sum->choices.starts[c], end = sum->choices.starts[c + 1];
    for (int i = first; is_reversed && i < end; i++)
      weights[i] = sum->weights[end - 1] - sum->weights[i];
    PUSH(&mapping->arena, form.choices, (Choice){end - first, lits.items + first, weights + first});
  }
  Sum image = sum_from_choices(&mapping->arena, form);
  return is_whole(lits) ? keys_find(&mapping->formula->sum_keys, sum_key(&mapping->arena, &image))
                        : -1;
}

static int image_of_sum(Mapping *mapping, int number, bool is_reversed) {
  int *known = &mapping->sums[2 * number + is_reversed];
  if (!*known)
    *known = 2 + find_image_of_sum(mapping, &mapping->formula->sums.items[number], is_reversed);
  return *known - 2;
}

static Lit image_of_threshold(Mapping *mapping, LogicGate gate) {
  LogicGate image = gate;
  image.of = image_of_sum(mapping, gate.of, false);
  Lit lit = image.of < 0 ? NO_LIT : formula_find_gate(mapping->formula, image);
  if (lit != NO_LIT || !mapping->negates)
    return lit;
  image.of = image_of_sum(mapping, gate.of, true);
  image.bound = mapping->formula->sums.items[gate.of].most - gate.bound + 1;
  lit = image.of < 0 ? NO_LIT : formula_find_gate(mapping->formula, image);
  return lit == NO_LIT ? lit : lit_not(lit);
}

typedef struct {
  int from, to;
  Lit open;
} Triple;

static int compare_triples(const void *a, const void *b) { return memcmp(a, b, sizeof(Triple)); }

// A vertex is named by its own literal and those of its arcs, since all may be members for sure.
static int *name_vertices(Keys *names, Rows neighbours, const Lit *members, const Lit *open) {
  int *numbers = NEW_ARRAY(names->arena, int, neighbours.count);
  Ints name = {0};
  for (int v = 0; v < neighbours.count; v++) {
    name.count = 0;
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++)
      PUSH(names->arena, name, open[arc]);
    ints_sort(name);
    PUSH(names->arena, name, members[v]);
    numbers[v] = keys_add(names, name);
  }
  return numbers;
}

// The vertices and the arcs by their names, sorted. NULL if two vertices share a name, since the
// list would then not tell the graph.
static const Triple *outline(Mapping *mapping, Keys *names, const Network *network, bool mapped) {
  Rows neighbours = network->neighbours;
  int size = neighbours.count, count = size + neighbours.starts[size];
  const Lit *members = mapped ? images_of(mapping, network->members, size).items : network->members,
            *open = mapped ? images_of(mapping, network->open, count - size).items : network->open;
  const int *vertices = name_vertices(names, neighbours, members, open);
  Triple *triples = NEW_ARRAY(&mapping->arena, Triple, count);
  for (int v = 0; v < size; v++) {
    triples[v] = (Triple){vertices[v], vertices[v], LIT_FALSE};
    for (int arc = neighbours.starts[v]; arc < neighbours.starts[v + 1]; arc++)
      triples[size + arc] = (Triple){vertices[v], vertices[neighbours.items[arc]], open[arc]};
  }
  qsort(triples, (size_t)count, sizeof(Triple), compare_triples);
  for (int i = 1; i < count; i++)
    if (compare_triples(&triples[i - 1], &triples[i]) == 0)
      return NULL;
  return triples;
}

static Lit image_of_network(Mapping *mapping, const Network *network) {
  Keys names = {.arena = &mapping->arena};
  const Triple *image = outline(mapping, &names, network, true);
  int size = network->neighbours.count, arcs = network->neighbours.starts[size];
  for (int i = 0; image && i < mapping->formula->networks.count; i++) {
    const Network *other = &mapping->formula->networks.items[i];
    const Triple *known = other->neighbours.count == size && other->neighbours.starts[size] == arcs
                              ? outline(mapping, &names, other, false)
                              : NULL;
    if (known && memcmp(known, image, sizeof(Triple) * (size_t)(size + arcs)) == 0)
      return other->connected;
  }
  return NO_LIT;
}

static Lit image_of_gate(Mapping *mapping, LogicGate gate) {
  switch (gate.kind) {
  case GATE_AND:
    gate.operands = images_of(mapping, gate.operands.items, gate.operands.count);
    ints_sort(gate.operands);
    return is_whole(gate.operands) ? formula_find_gate(mapping->formula, gate) : NO_LIT;
  case GATE_AT_LEAST: return image_of_threshold(mapping, gate);
  case GATE_CONNECTED: return image_of_network(mapping, &mapping->formula->networks.items[gate.of]);
  default: return NO_LIT;
  }
}

static bool has_image(Mapping *mapping, const Constraint *constraint) {
  Lits lits = images_of(mapping, constraint->lits.items, constraint->lits.count);
  ints_sort(lits);
  const Constraint *image = formula_find_constraint(mapping->formula, lits);
  return image && image->some >= constraint->some && image->single >= constraint->single;
}

// Constraints on inputs alone go first: a clue usually refutes a map at once.
static bool maps_constraints(Mapping *mapping, bool on_inputs) {
  const Formula *formula = mapping->formula;
  for (int i = formula->constraints.count - 1; i >= 0; i--) {
    const Constraint *constraint = &formula->constraints.items[i];
    if ((!constraint->some && !constraint->single) || constraint->lits.count == 0 ||
        on_inputs !=
            (lit_variable(constraint->lits.items[constraint->lits.count - 1]) <= formula->inputs))
      continue;
    ArenaMark mark = arena_mark(&mapping->arena);
    bool maps = has_image(mapping, constraint);
    arena_release(&mapping->arena, mark);
    if (!maps)
      return false;
  }
  return true;
}

static void mark_lits(bool *is_needed, const Lit *lits, int count) {
  for (int i = 0; i < count; i++)
    is_needed[lit_variable(lits[i])] = true;
}

static void mark_sum(const Formula *formula, bool *is_needed, bool *is_marked, int number) {
  Rows choices = formula->sums.items[number].choices;
  if (!is_marked[number])
    mark_lits(is_needed, choices.items, choices.starts[choices.count]);
  is_marked[number] = true;
}

// By sum, whether a constraint or the objective rests on it, networks aside.
static const bool *find_needed_sums(Arena *arena, const Formula *formula) {
  bool *is_needed = NEW_ARRAY(arena, bool, formula->gates.count),
       *is_marked = NEW_ARRAY(arena, bool, formula->sums.count);
  for (int i = 0; i < formula->constraints.count; i++) {
    const Constraint *constraint = &formula->constraints.items[i];
    if (constraint->some || constraint->single)
      mark_lits(is_needed, constraint->lits.items, constraint->lits.count);
  }
  if (formula->objective >= 0)
    mark_sum(formula, is_needed, is_marked, formula->objective);
  for (int v = formula->gates.count - 1; v > formula->inputs; v--) {
    const LogicGate *gate = &formula->gates.items[v];
    if (is_needed[v] && gate->kind == GATE_AND)
      mark_lits(is_needed, gate->operands.items, gate->operands.count);
    else if (is_needed[v] && gate->kind == GATE_AT_LEAST)
      mark_sum(formula, is_needed, is_marked, gate->of);
  }
  return is_marked;
}

static uint64_t mix(uint64_t number) {
  number *= 0x9e3779b97f4a7c15;
  return (number ^ number >> 32) * 0x9e3779b97f4a7c15;
}

// A digest of the needed sums, in any order, where the inputs have arbitrary values. Each takes
// that of its image, if there are images. A gate on a sum or a network counts as false.
static uint64_t digest_sums(Arena *arena, const Formula *formula, const bool *is_needed,
                            Permutation images) {
  bool *holds = NEW_ARRAY(arena, bool, 2 * formula->gates.count);
  for (int v = 0; v < formula->gates.count; v++) {
    const LogicGate *gate = &formula->gates.items[v];
    bool value = v <= formula->inputs ? mix((uint64_t)(images ? images[v] : v)) >> 63
                                      : gate->kind == GATE_AND;
    for (int i = 0; v > formula->inputs && value && i < gate->operands.count; i++)
      value = holds[gate->operands.items[i]];
    holds[lit_of(v) ^ !value] = true;
  }
  uint64_t digest = 0;
  for (int number = 0; number < formula->sums.count; number++) {
    const Sum *sum = &formula->sums.items[number];
    uint64_t total = 0;
    for (int i = 0; is_needed[number] && i < sum->choices.starts[sum->choices.count]; i++)
      total += holds[sum->choices.items[i]] * (uint64_t)sum->weights[i];
    digest += mix(total);
  }
  return digest;
}

// An automorphism permutes the needed sums, so one example refutes most other maps. Else all the
// gates of some arithmetic would be looked up before the sum at their end is found to differ.
static bool keeps_sums(Mapping *mapping, Permutation images) {
  const Formula *formula = mapping->formula;
  if (!formula->sums.count)
    return true;
  const bool *is_needed = find_needed_sums(&mapping->arena, formula);
  return digest_sums(&mapping->arena, formula, is_needed, images) ==
         digest_sums(&mapping->arena, formula, is_needed, NULL);
}

static Mapping new_mapping(const Formula *formula) {
  Mapping mapping = {.formula = formula, .arena.budget = formula->arena->budget};
  mapping.images = NEW_ARRAY(&mapping.arena, Lit, formula->gates.count);
  mapping.sums = NEW_ARRAY(&mapping.arena, int, 2 * formula->sums.count);
  return mapping;
}

static bool maps_the_rest(Mapping *mapping) {
  const Formula *formula = mapping->formula;
  for (int v = formula->inputs + 1; v < formula->gates.count; v++) {
    ArenaMark mark = arena_mark(&mapping->arena);
    mapping->images[v] = image_of_gate(mapping, formula->gates.items[v]);
    arena_release(&mapping->arena, mark);
  }
  return maps_constraints(mapping, false) &&
         (formula->objective < 0 ||
          image_of_sum(mapping, formula->objective, false) == formula->objective);
}

bool formula_is_automorphism(const Formula *formula, Permutation images) {
  Mapping mapping = new_mapping(formula);
  for (int input = 0; input <= formula->inputs; input++)
    mapping.images[input] = lit_of(images[input]);
  bool maps =
      maps_constraints(&mapping, true) && keeps_sums(&mapping, images) && maps_the_rest(&mapping);
  arena_free(&mapping.arena);
  return maps;
}

bool formula_is_kept_by(const Formula *formula, const Lit *images) {
  Mapping mapping = new_mapping(formula);
  for (int input = 0; input <= formula->inputs; input++) {
    mapping.images[input] = images[input];
    mapping.negates |= lit_is_negative(images[input]);
  }
  bool maps = maps_constraints(&mapping, true) && maps_the_rest(&mapping);
  arena_free(&mapping.arena);
  return maps;
}
