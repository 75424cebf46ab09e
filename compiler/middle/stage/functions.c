// Staging of the built-in functions.
#include "compiler/middle/stage/staged.h"

// A set of cells is flooded as one word.
enum { WORD_CELLS = 64 };
static const char TOO_MANY_TO_FLOOD[] =
    "it follows connections among more than 64 cells, or changing ones";

static const Staged *count_true(Stager *stager, Op op, Entries entries) {
  Terms *terms = stager->terms;
  TermList each = {0};
  for (int i = 0; i < entries.count; i++)
    PUSH(stager->arena, each,
         (op == OP_ALL ? term_implies : term_and)(terms, entries.items[i].guard,
                                                  staged_term(stager, entries.items[i].item)));
  if (op == OP_COUNT)
    return staged_int(stager, term_sum(terms, each));
  return staged_bool(stager, (op == OP_ALL ? term_all : term_any)(terms, each));
}

static const Staged *total(Stager *stager, Op op, Entries entries) {
  Terms *terms = stager->terms;
  TermList each = {0};
  for (int i = 0; i < entries.count; i++)
    PUSH(stager->arena, each,
         term_select(terms, entries.items[i].guard, staged_term(stager, entries.items[i].item),
                     op == OP_SUM ? terms->zero : terms->one));
  // The evaluator overflows if any partial result does.
  Term *product = terms->one;
  double size = 0;
  for (int i = 0; i < each.count && term_is_exact(product); i++) {
    product = op == OP_SUM ? product : term_multiply(terms, product, each.items[i]);
    size += (double)(each.items[i]->high > -each.items[i]->low ? each.items[i]->high
                                                               : -each.items[i]->low);
  }
  if (size > (double)TERM_LIMIT)
    return stager_stuck(stager, "it may overflow");
  return staged_int(stager, op == OP_SUM ? term_sum(terms, each) : product);
}

static const Staged *better_of(Stager *stager, Op op, const Staged *a, const Staged *b) {
  if (staged_type(a) == VALUE_INT && staged_type(b) == VALUE_INT)
    return staged_int(stager, term_extreme(stager->terms, op == OP_MIN ? TERM_MIN : TERM_MAX,
                                           staged_term(stager, a), staged_term(stager, b)));
  return staged_select(
      stager, op == OP_MIN ? staged_before(stager, b, a) : staged_before(stager, a, b), b, a);
}

static const Staged *extreme(Stager *stager, Op op, Entries entries) {
  Entry best = {stager->terms->zero, NULL};
  for (int i = 0; i < entries.count && stager_spend(stager, 1); i++) {
    Entry entry = entries.items[i];
    const Staged *both = best.item ? better_of(stager, op, best.item, entry.item) : entry.item;
    best.item = staged_select(stager, entry.guard,
                              staged_select(stager, best.guard, both, entry.item), best.item);
    best.guard = term_or(stager->terms, best.guard, entry.guard);
  }
  stager_need(stager, best.guard);
  return best.item;
}

// Pair by pair, so that a search can test each pair as soon as it has both.
static const Staged *distinct(Stager *stager, Entries entries) {
  if (stage_is_rearrangement(stager, entries))
    return staged_bool(stager, stager->terms->one);
  const Staged *by_value =
      stager->keeps_structure ? stage_distinct_by_value(stager, entries) : NULL;
  if (by_value)
    return by_value;
  Terms *terms = stager->terms;
  TermList pairs = {0};
  for (int i = 0; i < entries.count && stager_spend(stager, i / 4); i++)
    for (int j = 0; j < i && stager_spend(stager, 0); j++) {
      Term *same = staged_equal(stager, entries.items[i].item, entries.items[j].item);
      if (!term_is_false(same))
        PUSH(stager->arena, pairs,
             term_not(terms,
                      term_and(terms, same,
                               term_and(terms, entries.items[i].guard, entries.items[j].guard))));
    }
  return staged_bool(stager, term_all(terms, pairs));
}

static const Staged *only(Stager *stager, Entries entries) {
  stager_need(stager, term_is(stager->terms, staged_count(stager, entries), 1));
  TermList guards = {0};
  const Staged **items = NEW_ARRAY(stager->arena, const Staged *, entries.count);
  for (int i = 0; i < entries.count; i++) {
    PUSH(stager->arena, guards, entries.items[i].guard);
    items[i] = entries.items[i].item;
  }
  return entries.count
             ? staged_pick(stager, term_which(stager->terms, guards), items, entries.count)
             : NULL;
}

static const Staged *index_of(Stager *stager, Entries entries, const Staged *wanted) {
  Terms *terms = stager->terms;
  Term *found = terms->zero, *place = terms->zero;
  for (int i = entries.count - 1; i >= 0 && stager_spend(stager, entries.count / 8); i--) {
    Term *here = term_and(terms, entries.items[i].guard,
                          staged_equal(stager, entries.items[i].item, wanted));
    place = term_select(terms, here, staged_count(stager, (Entries){entries.items, i, 0}), place);
    found = term_or(terms, found, here);
  }
  stager_need(stager, found);
  return staged_int(stager, place);
}

static const Staged *reordered(Stager *stager, Op op, const Staged *collection) {
  Entries entries = staged_in_order(stager, collection), list = {0};
  if (op == OP_SORTED)
    list = staged_type(collection) == VALUE_SET ? entries : staged_sorted(stager, entries);
  for (int i = entries.count - 1; op == OP_REVERSED && i >= 0; i--)
    PUSH(stager->arena, list, entries.items[i]);
  return staged_collection(stager, (Staged){.kind = STAGED_LIST, .entries = list});
}

static Term *as_word(Stager *stager, TermList bits) {
  Terms *terms = stager->terms;
  Term *word = terms->zero;
  for (int i = 0; i < bits.count; i++)
    word = term_bits(terms, TERM_BIT_XOR, word,
                     term_bits(terms, TERM_SHIFT_LEFT, bits.items[i], term_const(terms, i)));
  return word;
}

// NULL if the cells or their neighbours are not constant.
static int64_t *neighbour_words(Stager *stager, Entries cells, const Staged *movement) {
  int64_t *words = NEW_ARRAY(stager->arena, int64_t, WORD_CELLS);
  for (int i = 0; i < cells.count; i++)
    if (!staged_is_const(cells.items[i].item) || !staged_is_const(movement))
      return NULL;
  for (int i = 0; i < cells.count; i++) {
    Value next = eval_apply(stager->eval, OP_TARGETS,
                            (Value[]){movement->value, cells.items[i].item->value}, 2);
    if (!value_defined(next))
      return NULL;
    for (int j = 0; j < cells.count; j++)
      words[i] |= (int64_t)((uint64_t)items_have(next, cells.items[j].item->value) << j);
  }
  return words;
}

// Where one way at most leads from the seed to each cell, a cell is reached if all on its way are
// in the set. NULL if that is not so.
static const Staged *follow_tree(Stager *stager, Entries cells, Value seed, Value movement) {
  Values places = {0};
  for (int i = 0; i < cells.count; i++) {
    if (!staged_is_const(cells.items[i].item))
      return NULL;
    PUSH(stager->arena, places, cells.items[i].item->value);
  }
  Value all = set_from(stager->arena, places), next = set_single(stager->arena, seed);
  Staged component = {.kind = STAGED_SET, .distinct = true};
  Term **guards = NEW_ARRAY(stager->arena, Term *, cells.count), *way = stager->terms->one;
  for (int head = 0; value_defined(next) && stager_spend(stager, 1 + cells.count / 16); head++) {
    for (int64_t i = 0; i < items_count(next); i++) {
      int64_t place = items_find(all, items_get(next, i));
      if (place < 0)
        continue;
      Term *guard = term_and(stager->terms, way, cells.items[place].guard);
      if (guards[place] && term_and(stager->terms, guards[place], guard) != guard)
        return NULL;
      if (!guards[place])
        PUSH(stager->arena, component.entries,
             (Entry){guards[place] = guard, cells.items[place].item});
    }
    if (head == component.entries.count)
      return staged_collection(stager, component);
    way = component.entries.items[head].guard;
    next = eval_apply(stager->eval, OP_TARGETS,
                      (Value[]){movement, component.entries.items[head].item->value}, 2);
  }
  return NULL;
}

static const Staged *flood_set(Stager *stager, Op op, const Staged *const *operands, int count) {
  Terms *terms = stager->terms;
  Entries cells = staged_as_set(stager, operands[0], true)->entries;
  const Staged *movement = count > (op == OP_CONNECTED ? 1 : 2)
                               ? operands[count - 1]
                               : staged_const(stager, value_movement(&MOVEMENT_WAZIR));
  const Staged *tree = op == OP_COMPONENT && stager->known_spot && staged_is_const(operands[1]) &&
                               staged_is_const(movement)
                           ? follow_tree(stager, cells, operands[1]->value, movement->value)
                           : NULL;
  if (tree)
    return tree;
  const int64_t *neighbours =
      cells.count <= WORD_CELLS ? neighbour_words(stager, cells, movement) : NULL;
  if (!neighbours)
    return stager_stuck(stager, TOO_MANY_TO_FLOOD);
  TermList members = {0}, seeds = {0};
  for (int i = 0; i < cells.count; i++) {
    PUSH(stager->arena, members, cells.items[i].guard);
    PUSH(stager->arena, seeds,
         op == OP_CONNECTED ? cells.items[i].guard
                            : staged_equal(stager, operands[1], cells.items[i].item));
  }
  Term *set = as_word(stager, members),
       *reached = term_flood(terms, as_word(stager, seeds), set, neighbours, WORD_CELLS);
  if (op == OP_CONNECTED)
    return staged_bool(stager, term_equal(terms, reached, set));
  Staged component = {.kind = STAGED_SET, .distinct = true, .ascending = true};
  for (int i = 0; i < cells.count; i++)
    PUSH(stager->arena, component.entries,
         (Entry){term_field(terms, reached, term_const(terms, i), 1, 1), cells.items[i].item});
  return staged_collection(stager, component);
}

static bool go_both_ways(const int64_t *neighbours, int count) {
  for (int i = 0; i < count; i++)
    for (int j = 0; j < i; j++)
      if ((neighbours[i] >> j & 1) != (neighbours[j] >> i & 1))
        return false;
  return true;
}

static const Staged *flood_each(Stager *stager, const Staged *const *operands, int count) {
  const Staged *set = staged_as_set(stager, operands[0], true);
  const Staged *movement =
      count > 1 ? operands[1] : staged_const(stager, value_movement(&MOVEMENT_WAZIR));
  Entries cells = set->entries;
  const int64_t *neighbours =
      cells.count <= WORD_CELLS ? neighbour_words(stager, cells, movement) : NULL;
  if (!neighbours)
    return stager_stuck(stager, TOO_MANY_TO_FLOOD);
  if (!go_both_ways(neighbours, cells.count))
    return stager_stuck(stager, "it follows connections that go only one way");
  const Staged **parts = NEW_ARRAY(stager->arena, const Staged *, cells.count);
  for (int i = 0; i < cells.count && stager_spend(stager, cells.count); i++)
    parts[i] =
        flood_set(stager, OP_COMPONENT, (const Staged *[]){set, cells.items[i].item, movement}, 3);
  return staged_partition(stager, (StagedPartition){cells, parts, NULL});
}

static const Staged *turn_each(Stager *stager, Op op, const Staged *const *operands, int count) {
  Entries cells = staged_open(stager, operands[0])->entries, turned = {0};
  for (int i = 0; i < cells.count && stager_spend(stager, 1); i++) {
    PUSH(stager->arena, stager->path, cells.items[i].guard);
    const Staged *image = stage_apply(
        stager, op, (const Staged *[]){cells.items[i].item, operands[count - 1]}, count);
    stager->path.count--;
    PUSH(stager->arena, turned, (Entry){cells.items[i].guard, image});
  }
  return staged_collection(stager, (Staged){.kind = STAGED_SET, .entries = turned});
}

// Each item once if it is a set, in any order.
static Entries entries_of(Stager *stager, const Staged *collection) {
  return (staged_type(collection) == VALUE_SET ? staged_as_set(stager, collection, false)
                                               : staged_open(stager, collection))
      ->entries;
}

const Staged *stage_function(Stager *stager, Op op, const Staged *const *operands, int count) {
  const Staged *first = operands[0];
  switch (op) {
  case OP_ALL:
  case OP_ANY:
  case OP_COUNT: return count_true(stager, op, entries_of(stager, first));
  case OP_SUM:
  case OP_PRODUCT: return total(stager, op, entries_of(stager, first));
  case OP_MIN:
  case OP_MAX:
    return extreme(
        stager, op,
        staged_open(stager, count > 1 ? stage_apply(stager, OP_LIST, operands, count) : first)
            ->entries);
  case OP_SIZE:
    if (first->partition && !first->seed)
      return staged_int(stager, stage_count_parts(stager, first->partition));
    return staged_int(stager, staged_count(stager, entries_of(stager, first)));
  case OP_ONLY: return only(stager, entries_of(stager, first));
  case OP_DISTINCT: return distinct(stager, entries_of(stager, first));
  case OP_INDEX_OF: return index_of(stager, staged_in_order(stager, first), operands[1]);
  case OP_SORTED:
  case OP_REVERSED: return reordered(stager, op, first);
  case OP_CONNECTED:
  case OP_COMPONENT: return flood_set(stager, op, operands, count);
  case OP_COMPONENTS: return flood_each(stager, operands, count);
  case OP_PART: return stage_part_of(stager, first, operands[1]);
  case OP_TARGETS:
    if (stager->model->layout.kind == LAYOUT_COORDINATES && staged_is_const(first))
      return stage_targets(stager, first->value.movement, operands[1]);
    break;
  case OP_ROTATE:
  case OP_MIRROR:
    if (staged_type(first) != VALUE_POINT)
      return turn_each(stager, op, operands, count);
    break;
  default: break;
  }
  return stager_stuck(stager,
                      text_format(stager->arena, "'%s' has too many cases", op_info(op)->spelling));
}
