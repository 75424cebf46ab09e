#include "compiler/meaning/puzzle/encodings.h"

#include "base/forest.h"
#include "base/group/permutation.h"
#include "compiler/front/value/print.h"

Value encoding_keys(Puzzle *puzzle, const Composite *composite) {
  const Symbol *keys = composite_symbol(composite, HIDDEN_KEYS);
  return keys ? eval_symbol(puzzle->eval, keys) : UNDEFINED;
}

Value encoding_key_of(const Unknown *unknown) {
  return value_is_tuple(unknown->key) ? items_get(unknown->key, 0) : UNDEFINED;
}

Value encoding_place_of(const Unknown *unknown) {
  return value_is_tuple(unknown->key) ? items_get(unknown->key, 1) : unknown->key;
}

const char *encoding_name(const Puzzle *puzzle, const Composite *composite, Value key) {
  if (!value_defined(key))
    return composite->name;
  Arena *arena = puzzle->eval->arena;
  const Sense *keys = puzzle->senses[stmt_name(composite->whole)->symbol->id]->key;
  return text_format(arena, "%s[%s]", composite->name,
                     print_string_as(arena, key, keys, board_style(puzzle->board) | PRINT_SOURCE));
}

static Value call(Puzzle *puzzle, const Composite *composite, Hidden def, Value key, Value value,
                  Value place) {
  return eval_call(puzzle->eval, composite_symbol(composite, def),
                   (Value[]){value_defined(key) ? key : value_int(0), value, place}, false);
}

Value encoding_call(Puzzle *puzzle, const Composite *composite, Hidden def, Value key) {
  return call(puzzle, composite, def, key, UNDEFINED, UNDEFINED);
}

bool encoding_fits(Puzzle *puzzle, const Composite *composite, Value key, Value value) {
  return call(puzzle, composite, HIDDEN_FITS, key, value, UNDEFINED).number;
}

bool encoding_write(Puzzle *puzzle, const Composite *composite, Value key, Value value,
                    Value *values) {
  Eval *eval = puzzle->eval;
  const Binding *array = &eval->bindings[composite_symbol(composite, HIDDEN_ARRAY)->id];
  Value places =
      value_defined(key) ? encoding_call(puzzle, composite, HIDDEN_PLACES, key) : array->value;
  bool is_first = true;
  for (int64_t i = 0; value_defined(places) && i < items_count(places); i++) {
    Value place = items_get(places, i);
    int64_t entry =
        value_defined(key) ? items_find(array->value, list_pair(eval->arena, key, place)) : i;
    is_first &= !value_defined(values[array->first + entry]);
    values[array->first + entry] = call(puzzle, composite, HIDDEN_CODE, key, value, place);
  }
  return is_first;
}

Value encoding_read(Puzzle *puzzle, const Composite *composite, const World *world) {
  const Binding *array = &puzzle->eval->bindings[composite_symbol(composite, HIDDEN_ARRAY)->id];
  for (int64_t i = 0; i < items_count(array->value); i++)
    if (!value_defined(world->values[array->first + i]))
      return UNDEFINED;
  eval_set_world(puzzle->eval, world);
  return eval_symbol(puzzle->eval, stmt_name(composite->whole)->symbol);
}

static bool are_of_one_value(const Puzzle *puzzle, int a, int b) {
  const Unknown *all = puzzle->unknowns.items;
  return b >= 0 && b < puzzle->unknowns.count && all[a].symbol == all[b].symbol &&
         value_equal(encoding_key_of(&all[a]), encoding_key_of(&all[b]));
}

static bool may_have_size(const Puzzle *puzzle, const Value *values, int first, int last,
                          Value size) {
  int64_t chosen = 0, open = 0;
  for (int i = first; i <= last; i++)
    chosen += values[i].number;
  while (are_of_one_value(puzzle, last, last + 1 + (int)open))
    open++;
  return chosen <= size.number && chosen + open >= size.number;
}

// No two items that are said to be apart may be joined through others.
static bool may_be_partition(Puzzle *puzzle, const Value *values, int first, int last, Value pool) {
  int *parents = permutation_identity(puzzle->eval->arena, (int)items_count(pool));
  for (int pass = 0; pass < 2; pass++)
    for (int i = first; i <= last; i++) {
      Value pair = encoding_place_of(&puzzle->unknowns.items[i]);
      int a = (int)items_find(pool, items_get(pair, 0)),
          b = (int)items_find(pool, items_get(pair, 1));
      if (values[i].number)
        forest_join(parents, a, b);
      else if (pass == 1 && forest_root(parents, a) == forest_root(parents, b))
        return false;
    }
  return true;
}

bool encoding_may_go_on(Puzzle *puzzle, const Value *values, int unknown) {
  const Composite *composite = puzzle->unknowns.items[unknown].symbol->stmt->composite;
  if (!composite || (composite->op == OP_SUBSETS && !composite->hidden[HIDDEN_DETAIL]))
    return true;
  int first = unknown;
  for (; are_of_one_value(puzzle, unknown, first - 1); first--)
    if (composite->op == OP_PERMUTATIONS && value_equal(values[first - 1], values[unknown]))
      return false;
  if (composite->op == OP_PERMUTATIONS)
    return true;
  Eval *eval = puzzle->eval;
  ArenaMark mark = arena_mark(&eval->scratch);
  Value argument =
      encoding_call(puzzle, composite, composite->op == OP_SUBSETS ? HIDDEN_DETAIL : HIDDEN_POOL,
                    encoding_key_of(&puzzle->unknowns.items[unknown]));
  bool may = value_defined(argument) &&
             (composite->op == OP_SUBSETS
                  ? may_have_size(puzzle, values, first, unknown, argument)
                  : may_be_partition(puzzle, values, first, unknown,
                                     set_of(eval->arena, eval_as_items(eval, argument))));
  arena_release(&eval->scratch, mark);
  return may;
}
