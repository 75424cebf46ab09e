// Stages `distinct` and `runs` in the forms that ground best.
#include "compiler/middle/term/structure.h"

#include "compiler/front/resolve/dependence.h"
#include "compiler/middle/stage/staged.h"

static int64_t case_count(Stager *stager, Entry entry) {
  const Staged *choice = term_is_true(entry.guard) ? staged_as_choice(stager, entry.item) : NULL;
  return !choice ? INT32_MAX : staged_is_const(choice) ? 1 : choice->terms[0]->high + 1;
}

// A list of two small values, as in a Graeco-Latin square, is itself a small value.
static Entries with_pairs_as_choices(Stager *stager, Entries entries) {
  enum { MOST_CASES = 512 };
  Entries changed = {0};
  for (int i = 0; i < entries.count; i++) {
    const Staged *item = entries.items[i].item;
    const Entry *parts = item->entries.items;
    if (item->kind != STAGED_LIST || item->entries.count != 2 || value_defined(item->value) ||
        case_count(stager, parts[0]) * case_count(stager, parts[1]) > MOST_CASES ||
        !(item = staged_lift(stager, OP_LIST, (const Staged *[]){parts[0].item, parts[1].item}, 2)))
      return entries;
    PUSH(stager->arena, changed, (Entry){entries.items[i].guard, item});
  }
  return changed;
}

// Each value is had at most once; exactly once, if there are no more values than items.
const Staged *stage_distinct_by_value(Stager *stager, Entries entries) {
  Terms *terms = stager->terms;
  Entries spread = {0};
  if (!staged_spread(stager, with_pairs_as_choices(stager, entries), &spread))
    return NULL;
  TermList counts = {0};
  for (int first = 0, end = 0; first < spread.count; first = end) {
    while (end < spread.count &&
           value_equal(spread.items[first].item->value, spread.items[end].item->value))
      end++;
    Term *count = staged_count(stager, (Entries){spread.items + first, end - first, 0});
    if (count != terms->zero)
      PUSH(stager->arena, counts, count);
  }
  bool is_tight = !stager->omits_implied && counts.count <= staged_count(stager, entries)->low;
  for (int i = 0; i < counts.count; i++)
    counts.items[i] = is_tight ? term_is(terms, counts.items[i], 1)
                               : term_at_most(terms, counts.items[i], terms->one);
  return staged_bool(stager, term_all(terms, counts));
}

// NULL unless the list has a known length.
static TermList *bools_of(Stager *stager, const Staged *list) {
  if (list->kind != STAGED_LIST || !term_is_const(staged_count(stager, list->entries)))
    return NULL;
  TermList *bools = NEW(stager->arena, TermList);
  for (int i = 0; i < list->entries.count; i++)
    PUSH(stager->arena, *bools, staged_term(stager, list->entries.items[i].item));
  return bools;
}

const Staged *stage_runs(Stager *stager, const Staged *list) {
  enum { LONGEST = 500 }; // each length is a term over the one before
  Terms *terms = stager->terms;
  const TermList *bools = list->entries.count <= LONGEST ? bools_of(stager, list) : NULL;
  if (!bools)
    return NULL;
  Staged runs = {.kind = STAGED_LIST, .runs_of = bools};
  Term *length = terms->zero;
  for (int i = 0; i < bools->count; i++) {
    Term *next = i + 1 < bools->count ? bools->items[i + 1] : terms->zero,
         *longer = term_plus(terms, length, 1);
    PUSH(stager->arena, runs.entries,
         (Entry){term_and(terms, bools->items[i], term_not(terms, next)),
                 staged_int(stager, longer)});
    length = term_select(terms, bools->items[i], longer, terms->zero);
  }
  return staged_collection(stager, runs);
}

Term *stage_runs_are(Stager *stager, const Staged *runs, const Staged *lengths) {
  if (!staged_is_const(lengths) || lengths->value.kind != VALUE_LIST)
    return NULL;
  int64_t count = items_count(lengths->value), room = runs->runs_of->count + 1;
  int64_t *numbers = NEW_ARRAY(stager->arena, int64_t, room);
  for (int64_t i = 0; i < count; i++) {
    Value length = items_get(lengths->value, i);
    if (length.kind != VALUE_INT)
      return NULL;
    if (length.number < 1 || length.number >= room)
      return stager->terms->zero;
    numbers[i] = length.number;
    room -= length.number + 1;
  }
  return term_runs(stager->terms, *runs->runs_of, numbers, (int)count);
}

static bool is_call_of_runs(const Node *node) {
  return node->kind == NODE_CALL && node->depends & DEPENDS_ON_WORLD &&
         node->symbol->span.source->is_prelude && text_equal(node->symbol->name, "runs");
}

bool stage_runs_test(Stager *stager, const Node *equality, const Staged **result) {
  int side = is_call_of_runs(node_kid(equality, 1));
  const Node *call = node_kid(equality, side), *clue = node_kid(equality, !side);
  if (!is_call_of_runs(call) || clue->depends & DEPENDS_ON_WORLD)
    return false;
  const Staged *list = stage_node(stager, node_kid(call, 0)),
               *lengths = list ? stage_node(stager, clue) : NULL;
  Staged runs = {.runs_of = lengths ? bools_of(stager, list) : NULL};
  Term *fits = runs.runs_of ? stage_runs_are(stager, &runs, lengths) : NULL;
  *result = fits ? staged_bool(stager, fits) : NULL;
  return fits || !lengths;
}
