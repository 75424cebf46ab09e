// A value is drawn as a tree whose leaves share a vertex for each label. nauty puts the vertices in
// a canonical order, and the labels are numbered by that.
#include "compiler/meaning/puzzle/relabelling.h"

#include "base/group/automorphisms.h"

Values relabelling_sets(Puzzle *puzzle) {
  Values sets = {0};
  for (int i = 0; i < puzzle->question->label_sets.count; i++) {
    LabelSet set = puzzle->question->label_sets.items[i];
    Value labels =
        set.is_permuted ? eval_symbol(puzzle->eval, stmt_name(set.stmt)->symbol) : UNDEFINED;
    if (value_defined(labels))
      PUSH(puzzle->eval->arena, sets, labels);
  }
  return sets;
}

void relabelling_scale_order(Puzzle *puzzle, mpz_t order) {
  Values sets = relabelling_sets(puzzle);
  for (int i = 0; i < sets.count; i++)
    for (int64_t factor = 2; factor <= items_count(sets.items[i]); factor++)
      mpz_mul_ui(order, order, (unsigned long)factor);
}

static bool is_stored(Value value) {
  return value_has_items(value) && value.items->form == ITEMS_STORED;
}

static Value remake(Arena *arena, Value collection, Values items) {
  return (collection.kind == VALUE_SET ? set_from : list_from)(arena, items);
}

Value relabelling_exchange(Puzzle *puzzle, Value value, Value a, Value b) {
  if (value_is_label(value))
    return value_equal(value, a) ? b : value_equal(value, b) ? a : value;
  if (value.kind == VALUE_PIECE && value_defined(value.piece->key)) {
    Value family = puzzle->eval->bindings[value.piece->family].value;
    int64_t place =
        items_find(family.items->keys, relabelling_exchange(puzzle, value.piece->key, a, b));
    return place < 0 ? UNDEFINED : items_get(family, place);
  }
  if (!is_stored(value))
    return value;
  Values items = items_array(puzzle->eval->arena, value);
  for (int i = 0; i < items.count; i++)
    if (!value_defined(items.items[i] = relabelling_exchange(puzzle, items.items[i], a, b)))
      return UNDEFINED;
  return remake(puzzle->eval->arena, value, items);
}

typedef struct {
  const Question *question;
  Arena *arena;
  Values met;   // the labels that are permuted
  Value labels; // the same as a set; they are the first vertices
  ColouredGraph graph;
  Values colours; // by vertex
  int *ranks;     // of the labels
} Drawing;

static Value number_label(Value label, int rank) {
  return value_point(label.piece->family, rank, 0);
}

// The same with the keys of its maps and the indexes of its pieces in view, and with no labels but
// those that are permuted.
static Value spell_out(Drawing *drawing, Value value) {
  Arena *arena = drawing->arena;
  if (value_is_label(value) &&
      !drawing->question->label_sets.items[value.piece->family].is_permuted)
    return number_label(value, value.piece->rank);
  if (value_is_label(value))
    PUSH(arena, drawing->met, value);
  else if (value.kind == VALUE_PIECE)
    return list_pair(arena, value_int(value.piece->family), spell_out(drawing, value.piece->key));
  if (!is_stored(value))
    return value;
  Values items = items_array(arena, value);
  for (int i = 0; i < items.count; i++) {
    items.items[i] = spell_out(drawing, items.items[i]);
    if (value.kind == VALUE_MAP)
      items.items[i] =
          list_pair(arena, spell_out(drawing, items_get(value.items->keys, i)), items.items[i]);
  }
  return (value.kind == VALUE_LIST ? list_from : set_from)(arena, items);
}

static int add_vertex(Drawing *drawing, Value colour) {
  PUSH(drawing->arena, drawing->colours, colour);
  return coloured_add_vertex(&drawing->graph, 0);
}

// Returns its vertex, or -1 if it holds no label. `place` is that in a list, or -1 in a set. What
// holds no label becomes part of its owner's colour.
static int draw(Drawing *drawing, Value value, int depth, int place) {
  int label = value_is_label(value) ? (int)items_find(drawing->labels, value) : -1;
  if (label >= 0 ? place < 0 : !is_stored(value))
    return label;
  LIST(int) kids = {0};
  Values plain = {0};
  if (label >= 0)
    PUSH(drawing->arena, kids, label);
  for (int i = 0; label < 0 && i < items_count(value); i++) {
    int kid = draw(drawing, items_get(value, i), depth + 1, value.kind == VALUE_SET ? -1 : i);
    if (kid >= 0)
      PUSH(drawing->arena, kids, kid);
    else
      PUSH(drawing->arena, plain, items_get(value, i));
  }
  if (!kids.count)
    return -1;
  int vertex = add_vertex(drawing, list_pair(drawing->arena, value_point(depth, place, value.kind),
                                             list_from(drawing->arena, plain)));
  for (int i = 0; i < kids.count; i++)
    coloured_add_edge(&drawing->graph, vertex, kids.items[i]);
  return vertex;
}

static Value renumber(const Drawing *drawing, Value value) {
  if (value_is_label(value))
    return number_label(value, drawing->ranks[items_find(drawing->labels, value)]);
  if (!is_stored(value))
    return value;
  Values items = items_array(drawing->arena, value);
  for (int i = 0; i < items.count; i++)
    items.items[i] = renumber(drawing, items.items[i]);
  return remake(drawing->arena, value, items);
}

Value relabelling_canonical(Puzzle *puzzle, Value value) {
  Arena *arena = puzzle->eval->arena;
  Drawing drawing = {puzzle->question, arena, .graph.arena = arena};
  value = spell_out(&drawing, value);
  drawing.labels = set_from(arena, drawing.met);
  if (!drawing.met.count)
    return value;
  for (int64_t i = 0; i < items_count(drawing.labels); i++)
    add_vertex(&drawing, value_int(items_get(drawing.labels, i).piece->family));
  draw(&drawing, value, 0, -1);
  Value palette = set_of(arena, list_from(arena, drawing.colours));
  for (int vertex = 0; vertex < drawing.colours.count; vertex++)
    drawing.graph.colours.items[vertex] =
        (uint64_t)items_find(palette, drawing.colours.items[vertex]);
  Permutation order = automorphisms_canonical_order(&drawing.graph);
  if (!order) {
    budget_stop(puzzle->budget, STOP_TOO_LARGE, "an answer has too many labels that are alike");
    return value;
  }
  drawing.ranks = NEW_ARRAY(arena, int, drawing.colours.count);
  for (int i = 0; i < drawing.colours.count; i++)
    drawing.ranks[order[i]] = i;
  return renumber(&drawing, value);
}
