// A value is drawn as a tree whose leaves share a vertex for each label, or for each cell of a
// graph. nauty gives that its canonical form.
#include "compiler/meaning/puzzle/relabelling.h"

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

Value relabelling_apply(Puzzle *puzzle, const Value *images, Value value) {
  if (value_is_label(value)) {
    Value list = images[value.piece->family];
    return value_defined(list) ? items_get(list, value.piece->rank) : value;
  }
  if (value.kind == VALUE_PIECE && value_defined(value.piece->key)) {
    Value family = puzzle->eval->bindings[value.piece->family].value;
    int64_t place =
        items_find(family.items->keys, relabelling_apply(puzzle, images, value.piece->key));
    return place < 0 ? UNDEFINED : items_get(family, place);
  }
  if (!is_stored(value))
    return value;
  Values items = items_array(puzzle->eval->arena, value);
  for (int i = 0; i < items.count; i++)
    if (!value_defined(items.items[i] = relabelling_apply(puzzle, images, items.items[i])))
      return UNDEFINED;
  return remake(puzzle->eval->arena, value, items);
}

// No list of the language begins with an undefined value.
Value relabelling_mark(Puzzle *puzzle, Value cell) {
  int64_t number = items_find(puzzle->board->cells, cell);
  return number < 0 ? cell : list_pair(puzzle->eval->arena, UNDEFINED, value_int(number));
}

static bool is_mark(Value value) {
  return value.kind == VALUE_LIST && items_count(value) == 2 && !value_defined(items_get(value, 0));
}

typedef struct {
  const Question *question;
  Arena *arena;
  Values met;      // the labels that are permuted
  Value labels;    // the same as a set
  int first_label; // its vertex, after those of the board
  ColouredGraph graph;
  Values colours; // by vertex
} Drawing;

// The same with the keys of its maps and the indexes of its pieces in view, and with no labels but
// those that are permuted.
static Value spell_out(Drawing *drawing, Value value) {
  Arena *arena = drawing->arena;
  if (value_is_label(value) &&
      !drawing->question->label_sets.items[value.piece->family].is_permuted)
    return value_point(value.piece->family, value.piece->rank, 0);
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
  int label = value_is_label(value) ? drawing->first_label + (int)items_find(drawing->labels, value)
              : is_mark(value)      ? (int)items_get(value, 1).number
                                    : -1;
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

// Its colours come before all others.
static void draw_board(Drawing *drawing, const ColouredGraph *board) {
  for (int vertex = 0; vertex < board->colours.count; vertex++)
    add_vertex(drawing, value_int(-1 - (int64_t)board->colours.items[vertex]));
  for (int i = 0; i < board->ends.count; i += 2)
    coloured_add_edge(&drawing->graph, board->ends.items[i], board->ends.items[i + 1]);
  drawing->first_label = board->colours.count;
}

static Value form_as_text(Arena *arena, CanonicalForm form) {
  const unsigned char *bytes = (const unsigned char *)form.words;
  size_t length = 2 * sizeof(int) * (size_t)form.count;
  char *letters = arena_alloc(arena, length + 1);
  for (size_t i = 0; i < length; i++)
    letters[i] = (char)('a' + (bytes[i / 2] >> 4 * (i % 2) & 15));
  return value_text(letters);
}

Value relabelling_canonical(Puzzle *puzzle, const ColouredGraph *board, Value value) {
  Arena *arena = puzzle->eval->arena;
  Drawing drawing = {puzzle->question, arena, .graph.arena = arena};
  value = spell_out(&drawing, value);
  drawing.labels = set_from(arena, drawing.met);
  if (board)
    draw_board(&drawing, board);
  for (int64_t i = 0; i < items_count(drawing.labels); i++)
    add_vertex(&drawing, value_int(items_get(drawing.labels, i).piece->family));
  if (draw(&drawing, value, 0, 0) < 0)
    return list_pair(arena, value, value_text(""));
  Value palette = set_of(arena, list_from(arena, drawing.colours));
  for (int vertex = 0; vertex < drawing.colours.count; vertex++)
    drawing.graph.colours.items[vertex] =
        (uint64_t)items_find(palette, drawing.colours.items[vertex]);
  CanonicalForm form = automorphisms_canonical_form(&drawing.graph, &(int64_t){INT64_MAX});
  if (!form.count)
    budget_stop(puzzle->budget, STOP_TOO_LARGE, "an answer has too many labels that are alike");
  return list_pair(arena, palette, form_as_text(arena, form));
}
