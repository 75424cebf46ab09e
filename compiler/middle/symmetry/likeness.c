#include "compiler/middle/symmetry/likeness.h"

#include <stdlib.h>
#include <string.h>

#include "base/forest.h"
#include "base/ints.h"
#include "compiler/middle/analyse/domain.h"
#include "compiler/middle/analyse/valuation.h"

enum { MOST_EDGES = 1 << 22 };

// The first colours of vertices that are no terms, and the labels of edges that are no operands.
enum { TABULATED = -1, CASE = -2, MEMBER = -3, STARTS = -4, SUBJECT = -5, MARKED = -6, MATCH = -7 };

typedef struct {
  int to;
  uint64_t label;
} Edge;

typedef LIST(Edge) Edges;

// Its edges lead to earlier vertices, and end where those of the next begin.
typedef struct {
  uint64_t colour;
  int end;
} Vertex;

typedef struct {
  uint64_t colour;
  int point;
} Painted;

struct Likeness {
  Arena *arena;
  const Model *model;
  int degree;
  int64_t *work;
  Valuation valuation;
  int *leaders;       // by slot: one whose points serve for its values, or that leads to such a one
  bool *is_written;   // by slot: with anything but a copy
  bool *is_made;      // by point: a slot that gets computed values, or a value that is set
  bool *never_arises; // by point
  int *vertex_of;     // by term id, plus 1
  LIST(Vertex) vertices;
  Edges edges;
  uint64_t *colours, *above, *below;
  Painted *sorted[2];
};

static uint64_t mix(uint64_t a, uint64_t b) {
  uint64_t product = (a ^ (b + 0x632be59bd9b4e019) * 0xd6e8feb86659fd93) * 0x9e3779b97f4a7c15;
  return product ^ product >> 29;
}

static const Slot *slot_at(const Likeness *likeness, int slot) {
  return &likeness->model->slots.items[slot];
}

static int add_vertex(Likeness *likeness, int64_t colour, const Edge *edges, int count) {
  for (int i = 0; i < count; i++)
    PUSH(likeness->arena, likeness->edges, edges[i]);
  PUSH(likeness->arena, likeness->vertices,
       (Vertex){mix(0, (uint64_t)colour), likeness->edges.count});
  return likeness->vertices.count - 1;
}

static Edge edge_to(int vertex, int64_t label) { return (Edge){vertex, mix(1, (uint64_t)label)}; }

static int add_table(Likeness *likeness, const Term *term, int slot) {
  const Slot *subject = slot_at(likeness, slot);
  for (int value = 0; value < subject->size; value++)
    PUSH(likeness->arena, likeness->edges,
         edge_to(subject->first_point + value,
                 valuation_with(&likeness->valuation, term, slot, value)));
  return add_vertex(likeness, TABULATED, (Edge[]){edge_to(slot, SUBJECT)}, 1);
}

// The values of a table's slot that have that entry.
static Edges values_with(Likeness *likeness, const Term *table, int64_t entry) {
  const Slot *slot = slot_at(likeness, table->last_slot);
  Edges edges = {0};
  for (int value = 0; value < slot->size; value++)
    if (valuation_with(&likeness->valuation, table, table->last_slot, value) == entry)
      PUSH(likeness->arena, edges, edge_to(slot->first_point + value, MEMBER));
  return edges;
}

// The entries that match are places in a table, and which place is of no account.
static int add_matching(Likeness *likeness, const Term *equality) {
  Term *const *tables = equality->operands;
  Edges matches = {0};
  for (int64_t entry = tables[0]->low; entry <= tables[0]->high; entry++) {
    Edges sides[] = {values_with(likeness, tables[0], entry),
                     values_with(likeness, tables[1], entry)};
    Edge both[2];
    if (!sides[0].count || !sides[1].count)
      continue;
    for (int i = 0; i < 2; i++) {
      PUSH(likeness->arena, sides[i], edge_to(tables[i]->last_slot, SUBJECT));
      both[i] = edge_to(add_vertex(likeness, CASE, sides[i].items, sides[i].count), CASE);
    }
    PUSH(likeness->arena, matches, edge_to(add_vertex(likeness, MATCH, both, 2), CASE));
  }
  return add_vertex(likeness, MATCH, matches.items, matches.count);
}

static int add_term(Likeness *likeness, const Term *term);
static int add_choice(Likeness *likeness, const Term *pick, int like);

// A value that is copied into the slot `like`, or compared with it. Its number is then of no
// account.
static int add_like(Likeness *likeness, const Term *term, int like) {
  const Slot *other = slot_at(likeness, like);
  int slot = symmetries_named_slot(likeness->model, term);
  if (slot >= 0 && slot_at(likeness, slot)->size == other->size) {
    int leader = forest_root(likeness->leaders, like);
    likeness->leaders[forest_root(likeness->leaders, slot)] = leader;
    return slot;
  }
  if (term_is_const(term) && other->first_point && term->value >= 0 && term->value < other->size)
    return other->first_point + (int)term->value;
  return term->op == TERM_PICK && likeness->edges.count < MOST_EDGES
             ? add_choice(likeness, term, like)
             : add_term(likeness, term);
}

// `like` is -1 unless its options are as in add_like().
static int add_choice(Likeness *likeness, const Term *pick, int like) {
  const Term *index = pick->operands[0];
  int first = index->op == TERM_SLOT ? slot_at(likeness, (int)index->value)->first_point : 0;
  Edge *edges = NEW_ARRAY(likeness->arena, Edge, pick->count);
  edges[0] = edge_to(first ? (int)index->value : add_term(likeness, index), SUBJECT);
  for (int i = 1; i < pick->count; i++) {
    int option = like < 0 ? add_term(likeness, pick->operands[i])
                          : add_like(likeness, pick->operands[i], like);
    Edge both[] = {edge_to(option, CASE), edge_to(first + i - 1, SUBJECT)};
    edges[i] = first ? edge_to(add_vertex(likeness, CASE, both, 2), CASE) : edge_to(option, i);
  }
  return add_vertex(likeness, TERM_PICK, edges, pick->count);
}

static bool is_commutative(const Term *term) {
  TermOp op = term->op;
  return op == TERM_AND || op == TERM_ADD || op == TERM_EQUAL || op == TERM_MULTIPLY ||
         op == TERM_MIN || op == TERM_MAX || op == TERM_BIT_AND || op == TERM_BIT_OR ||
         op == TERM_BIT_XOR || symmetries_bundle_of(term) == BUNDLE_SET;
}

static int add_update(Likeness *likeness, const Term *update) {
  int slot = (int)update->operands[0]->value;
  const Term *value = update->operands[1];
  bool is_number = value->op == TERM_ADD || !slot_at(likeness, slot)->first_point;
  likeness->is_written[slot] |= value->op != TERM_SLOT;
  if (term_is_const(value) && !is_number && value->value >= 0 &&
      value->value < slot_at(likeness, slot)->size)
    likeness->is_made[slot_at(likeness, slot)->first_point + value->value] = true;
  likeness->is_made[slot] |= value->count > 0;
  Edge edges[] = {
      edge_to(slot, SUBJECT),
      edge_to(is_number ? add_term(likeness, value) : add_like(likeness, value, slot), 0)};
  return add_vertex(likeness, TERM_WHICH, edges, 2);
}

static int add_operation(Likeness *likeness, const Term *term) {
  if (symmetries_is_matching(likeness->model, term) && term->operands[0]->low >= -2 &&
      term->operands[0]->high < WIDEST_DOMAIN)
    return add_matching(likeness, term);
  int like = symmetries_compared_slot(likeness->model, term);
  Edge *edges = NEW_ARRAY(likeness->arena, Edge, term->count);
  for (int i = 0; i < term->count; i++)
    edges[i] = edge_to(like < 0 ? add_term(likeness, term->operands[i])
                                : add_like(likeness, term->operands[i], like),
                       is_commutative(term) ? 0 : i);
  uint64_t detail = term->table ? term->table->hash : (uint64_t)term->value;
  return add_vertex(likeness, (int64_t)mix(detail, term->op), edges, term->count);
}

static int add_term(Likeness *likeness, const Term *term) {
  Bundle bundle = symmetries_bundle_of(term);
  int slot = bundle ? -1 : term_only_slot(term), *known = &likeness->vertex_of[term->id];
  if (!*known)
    *known =
        1 + (slot >= 0 && slot_at(likeness, slot)->first_point ? add_table(likeness, term, slot)
             : term->op == TERM_SLOT                           ? slot
             : term->op == TERM_PICK                           ? add_choice(likeness, term, -1)
             : bundle == BUNDLE_UPDATE                         ? add_update(likeness, term)
                                                               : add_operation(likeness, term));
  return *known - 1;
}

static bool is_fixed(const Model *model, int slot) {
  return !model->slots.items[slot].bits ||
         !(model->slots.items[slot].reads & READS_POSITION || slot == model->last_slot) ||
         model->slots.items[slot].reads & READS_FIND;
}

// What is known of a value, or of all the values of a slot and those that share them.
typedef struct {
  int pieces, others; // in the start
  bool is_written, is_made, is_fixed;
} Survey;

static const Survey *survey_values(const Likeness *likeness, const uint64_t *start) {
  const Model *model = likeness->model;
  Survey *all = NEW_ARRAY(likeness->arena, Survey, likeness->degree);
  for (int slot = 0; slot < model->slots.count; slot++) {
    int leader = forest_root(likeness->leaders, slot), first = slot_at(likeness, slot)->first_point;
    bool has_piece = model->layout.conserves &&
                     ints_have(model->layout.cell_slots, model->layout.cell_count, slot);
    all[leader].is_written |= likeness->is_written[slot] && !has_piece;
    all[leader].is_made |= likeness->is_made[slot];
    all[leader].is_fixed |= is_fixed(model, slot);
    for (int value = 0; first && value < slot_at(likeness, slot)->size; value++) {
      Survey *shared = &all[slot_at(likeness, leader)->first_point + value];
      *(has_piece ? &shared->pieces : &shared->others) += model_get(model, start, slot) == value;
      shared->is_made |= likeness->is_made[first + value];
    }
  }
  return all;
}

// Values that are only moved about are told apart by how often the start has them.
static void paint_values(Likeness *likeness, const uint64_t *start) {
  const Survey *all = survey_values(likeness, start);
  for (int slot = 0; slot < likeness->model->slots.count; slot++)
    for (int value = 0, first = slot_at(likeness, slot)->first_point;
         first && value < slot_at(likeness, slot)->size; value++) {
      Survey own = all[first + value];
      bool arises = own.pieces || own.others || own.is_made || all[slot].is_made;
      likeness->never_arises[first + value] = !arises;
      likeness->colours[first + value] =
          forest_root(likeness->leaders, slot) != slot || all[slot].is_fixed
              ? mix(2, (uint64_t)first + (uint64_t)value)
          : arises
              ? mix(mix(3, (uint64_t)own.pieces), all[slot].is_written ? 0 : (uint64_t)own.others)
              : mix(4, 0);
    }
}

static void add_slots(Likeness *likeness, const uint64_t *start, bool fixes_start) {
  const Model *model = likeness->model;
  for (int slot = 0; slot < model->slots.count; slot++) {
    const Slot *own = slot_at(likeness, slot);
    int64_t begins = model_get(model, start, slot);
    for (int value = 0; own->first_point && value < own->size; value++)
      PUSH(likeness->arena, likeness->edges,
           edge_to(own->first_point + value, fixes_start && value == begins ? STARTS : MEMBER));
    add_vertex(likeness, MEMBER, (Edge[]){edge_to(slot, SUBJECT)}, 1);
    likeness->colours[slot] =
        is_fixed(model, slot)
            ? mix(2, (uint64_t)slot)
            : mix(mix((uint64_t)own->size,
                      ints_have(model->layout.cell_slots, model->layout.cell_count, slot)),
                  fixes_start && !own->first_point ? (uint64_t)begins : 0);
  }
}

static void share_values(Likeness *likeness) {
  int *shared = permutation_identity(likeness->arena, likeness->degree);
  for (int slot = 0; slot < likeness->model->slots.count; slot++)
    for (int value = 0, first = slot_at(likeness, slot)->first_point;
         first && value < slot_at(likeness, slot)->size; value++)
      shared[first + value] =
          slot_at(likeness, forest_root(likeness->leaders, slot))->first_point + value;
  for (int i = 0; i < likeness->edges.count; i++)
    if (likeness->edges.items[i].to < likeness->degree)
      likeness->edges.items[i].to = shared[likeness->edges.items[i].to];
}

// Each vertex hears of all that lies below it, and then of all above it.
static void refine_once(const Likeness *likeness, uint64_t *colours) {
  const Vertex *vertices = likeness->vertices.items;
  const Edge *edges = likeness->edges.items;
  uint64_t *below = likeness->below, *above = likeness->above;
  int degree = likeness->degree, count = likeness->vertices.count;
  memcpy(below, colours, sizeof *below * (size_t)degree);
  memset(above, 0, sizeof *above * (size_t)count);
  for (int v = degree; v < count; v++) {
    uint64_t sum = vertices[v].colour;
    for (int i = vertices[v - 1].end; i < vertices[v].end; i++)
      sum += mix(below[edges[i].to], edges[i].label);
    below[v] = mix(sum, 0);
  }
  for (int v = count - 1; v >= degree; v--)
    for (int i = vertices[v - 1].end; i < vertices[v].end; i++)
      above[edges[i].to] += mix(mix(above[v], below[v]), edges[i].label);
  for (int point = 0; point < degree; point++)
    colours[point] = mix(colours[point], above[point]);
  *likeness->work -= 2 * (int64_t)likeness->edges.count + 16 * (int64_t)degree;
}

static int compare_painted(const void *left, const void *right) {
  const Painted *a = left, *b = right;
  return a->colour == b->colour ? a->point - b->point : a->colour < b->colour ? -1 : 1;
}

// Sorts the points whose colours are not the `other` ones, and returns how many they are.
static int sort_points(const Likeness *likeness, const uint64_t *colours, const uint64_t *other,
                       Painted *sorted) {
  int count = 0;
  for (int point = 0; point < likeness->degree; point++)
    if (!other || colours[point] != other[point])
      sorted[count++] = (Painted){colours[point], point};
  qsort(sorted, (size_t)count, sizeof *sorted, compare_painted);
  return count;
}

static int count_colours(const Likeness *likeness, const uint64_t *colours) {
  const Painted *sorted = likeness->sorted[0];
  int count = 0;
  for (int i = sort_points(likeness, colours, NULL, likeness->sorted[0]); i-- > 0;)
    count += i == 0 || sorted[i].colour != sorted[i - 1].colour;
  return count;
}

// `twin` gets as many rounds, unless it is NULL.
static void refine(const Likeness *likeness, uint64_t *colours, uint64_t *twin) {
  for (int before = 0, count = count_colours(likeness, colours);
       count > before && *likeness->work >= 0; count = count_colours(likeness, colours)) {
    before = count;
    refine_once(likeness, colours);
    if (twin)
      refine_once(likeness, twin);
  }
}

Likeness *likeness_new(Arena *arena, const Model *model, const Term *rules, const uint64_t *start,
                       bool fixes_start, int64_t *work) {
  Likeness *likeness = NEW(arena, Likeness);
  int degree = symmetries_degree(model);
  *likeness = (Likeness){
      .arena = arena,
      .model = model,
      .degree = degree,
      .valuation = {.arena = arena, .slots = NEW_ARRAY(arena, int64_t, model->slots.count)},
      .leaders = permutation_identity(arena, model->slots.count),
      .is_written = NEW_ARRAY(arena, bool, model->slots.count),
      .is_made = NEW_ARRAY(arena, bool, degree),
      .never_arises = NEW_ARRAY(arena, bool, degree),
      .vertex_of = NEW_ARRAY(arena, int, model->terms->count),
      .colours = NEW_ARRAY(arena, uint64_t, degree),
      .sorted = {NEW_ARRAY(arena, Painted, degree), NEW_ARRAY(arena, Painted, degree)}};
  likeness->work = work;
  for (int point = 0; point < degree; point++)
    add_vertex(likeness, 0, NULL, 0);
  add_term(likeness, rules);
  add_slots(likeness, start, fixes_start);
  paint_values(likeness, start);
  share_values(likeness);
  likeness->above = NEW_ARRAY(arena, uint64_t, likeness->vertices.count);
  likeness->below = NEW_ARRAY(arena, uint64_t, likeness->vertices.count);
  refine(likeness, likeness->colours, NULL);
  return likeness;
}

const uint64_t *likeness_colours(const Likeness *likeness) { return likeness->colours; }

// From a map of the shared points to one of each slot's own. Returns false if there is none.
static bool spread_values(const Likeness *likeness, const int *shared, int *map) {
  for (int slot = 0; slot < likeness->model->slots.count; slot++) {
    int image = map[slot] = shared[slot];
    if (image >= likeness->model->slots.count ||
        slot_at(likeness, image)->size != slot_at(likeness, slot)->size)
      return false;
    int from = slot_at(likeness, forest_root(likeness->leaders, slot))->first_point,
        to = slot_at(likeness, forest_root(likeness->leaders, image))->first_point;
    for (int value = 0; from && value < slot_at(likeness, slot)->size; value++) {
      int now = shared[from + value] - to;
      if (now < 0 || now >= slot_at(likeness, slot)->size)
        return false;
      map[slot_at(likeness, slot)->first_point + value] =
          slot_at(likeness, image)->first_point + now;
    }
  }
  return true;
}

// The two points are marked one way and then the other, and the map takes the first colouring to
// the second. Points that are still alike go in their order.
static bool guess_exchange(Likeness *likeness, int a, int b, int *map) {
  size_t bytes = sizeof(uint64_t) * (size_t)likeness->degree;
  uint64_t *first = arena_copy(likeness->arena, likeness->colours, bytes),
           *second = arena_copy(likeness->arena, likeness->colours, bytes);
  first[a] = second[b] = mix(6, (uint64_t)MARKED);
  first[b] = second[a] = mix(7, (uint64_t)MARKED);
  refine(likeness, first, second);
  const Painted *from = likeness->sorted[0], *to = likeness->sorted[1];
  int *shared = permutation_identity(likeness->arena, likeness->degree),
      count = sort_points(likeness, first, second, likeness->sorted[0]);
  sort_points(likeness, second, first, likeness->sorted[1]);
  for (int i = 0; i < count; i++) {
    if (from[i].colour != to[i].colour)
      return false;
    shared[from[i].point] = to[i].point;
  }
  return *likeness->work >= 0 && spread_values(likeness, shared, map);
}

Permutation likeness_exchange(Likeness *likeness, int a, int b) {
  if (likeness->never_arises[a])
    return NULL;
  int *map = NEW_ARRAY(likeness->arena, int, likeness->degree);
  ArenaMark mark = arena_mark(likeness->arena);
  bool is_found = guess_exchange(likeness, a, b, map);
  arena_release(likeness->arena, mark);
  return is_found ? map : NULL;
}
