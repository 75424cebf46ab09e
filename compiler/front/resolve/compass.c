#include "compiler/front/resolve/compass.h"

enum { SQUARES = 1, HEXAGONS = 2, MAX_DEPTH = 3000 };

// Each has a twin in the prelude, or else a note on what to write instead.
static const struct {
  const char *name, *twin, *advice;
} NAMES[] = {
    {"orthogonal", "orthogonal_on_hexagons", NULL},
    {"diagonal", "diagonal_on_hexagons", NULL},
    {"north", NULL, "'orthogonal' lists the six directions, clockwise from north-east"},
    {"south", NULL, "'orthogonal' lists the six directions, clockwise from north-east"},
    {"columns", NULL, "'lines' lists the runs of cells in all three directions"},
    {"diagonals", NULL, "'lines' lists the runs of cells in all three directions"},
    {"blocks", NULL, "draw the regions in a picture, and take each with '.cells'"},
};

// What the cells may be, if the value is a board or a picture, or holds some.
static unsigned shapes_of(const Node *node, bool *seen, int depth) {
  if (node->kind == NODE_PICTURE)
    return node->number ? HEXAGONS : SQUARES;
  Op op = node->kind == NODE_OP ? node->op : OP_LIST;
  if ((op >= OP_GRID && op <= OP_GRAPH) || op == OP_PLANE)
    return op >= OP_HEX && op <= OP_TRIANGLE ? HEXAGONS : SQUARES;
  int end = op == OP_SUBTRACT || op == OP_INDEX || op == OP_FROM_END || op == OP_ONLY ? 1
            : op == OP_IF || op == OP_LIST || op == OP_SET || op == OP_ADD ? node_count(node)
                                                                           : 0;
  unsigned shapes = 0;
  for (int i = op == OP_IF; i < end && depth < MAX_DEPTH; i++)
    shapes |= shapes_of(node_kid(node, i), seen, depth + 1);
  const Symbol *symbol = node->symbol;
  if (!symbol || symbol->kind > SYMBOL_DEF || seen[symbol->id] || depth >= MAX_DEPTH)
    return shapes;
  seen[symbol->id] = true;
  return shapes | shapes_of(symbol->value, seen, depth + 1);
}

static Symbol *find(Symbols prelude, const char *name) {
  int i = 0;
  while (!text_equal(prelude.items[i]->name, name))
    i++;
  return prelude.items[i];
}

static void refuse(Diagnostics *diags, const Node *use, const char *advice, unsigned shapes) {
  const char *name = use->symbol->name;
  if (shapes != HEXAGONS) {
    diag_error(diags, use->span, "'%s' needs a board that is always of squares%s", name,
               advice ? "" : ", or always of hexagons");
    diag_note(diags, (Span){0}, "make the board a param, and let each question set it");
  } else if (advice) {
    diag_error(diags, use->span, "'%s' has no meaning on a board of hexagons", name);
    diag_note(diags, (Span){0}, "%s", advice);
  }
}

void compass_settle(Arena *arena, Diagnostics *diags, const Question *question, Symbols prelude,
                    const Node *uses) {
  unsigned shapes = question->board ? shapes_of(question->board->value,
                                                NEW_ARRAY(arena, bool, question->symbol_count), 0)
                                    : SQUARES;
  for (int n = 0; shapes & HEXAGONS && n < COUNT_OF(NAMES); n++) {
    Symbol *symbol = find(prelude, NAMES[n].name);
    if (NAMES[n].twin)
      symbol->value = node_copy(arena, find(prelude, NAMES[n].twin)->value);
    for (int i = 0; i < node_count(uses); i++)
      if (node_kid(uses, i)->symbol == symbol)
        refuse(diags, node_kid(uses, i), NAMES[n].advice, shapes);
  }
}
