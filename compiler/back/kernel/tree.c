#include "compiler/back/kernel/tree.h"

#include <stdlib.h>

enum { DEEPEST_GROUP = 8, WIDEST_SWITCH = 1 << 16, FEWEST_CASES = 3 };

// A case, with the conjuncts that no enclosing branch has tested.
typedef struct {
  const Case *source;
  TermList tests;
  Term *key; // the conjunct that it is grouped by, or NULL
} Pending;

typedef struct {
  Model *model;
  Rewrite pack;
  int *uses; // by term id: how many pending cases test it, or test it against a value
} Builder;

// NULL unless the conjunct gives a value to something that can be switched on.
static Term *switch_subject(Term *conjunct, int64_t *value) {
  Term *subject;
  term_as_fact(conjunct, &subject, value);
  return !term_is_bool(subject) && subject->low >= 0 && subject->high < WIDEST_SWITCH ? subject
                                                                                      : NULL;
}

static void count_uses(Builder *builder, const Pending *pending, int count, int step) {
  for (int i = 0; i < count; i++)
    for (int j = 0; j < pending[i].tests.count; j++) {
      int64_t value;
      Term *conjunct = pending[i].tests.items[j], *subject = switch_subject(conjunct, &value);
      builder->uses[conjunct->id] += step;
      if (subject)
        builder->uses[subject->id] += step;
    }
}

// A test for one value of several rules out most, and a lone bit is cheaper inside a mask.
static int merit(const Builder *builder, Term *conjunct) {
  int64_t value;
  const Term *subject = switch_subject(conjunct, &value);
  int uses = builder->uses[(subject ? subject : conjunct)->id];
  bool is_bit = conjunct->first_slot == conjunct->last_slot &&
                (conjunct->op == TERM_SLOT ||
                 (conjunct->op == TERM_NOT && conjunct->operands[0]->op == TERM_SLOT));
  return conjunct->calls || uses < (is_bit ? 8 : 2) ? 0 : subject ? 8 * uses : uses;
}

static void choose_keys(Builder *builder, Pending *pending, int count) {
  count_uses(builder, pending, count, 1);
  for (int i = 0; i < count; i++) {
    pending[i].key = NULL;
    for (int j = 0, best = 0; j < pending[i].tests.count; j++)
      if (merit(builder, pending[i].tests.items[j]) > best) {
        pending[i].key = pending[i].tests.items[j];
        best = merit(builder, pending[i].key);
      }
  }
  count_uses(builder, pending, count, -1);
}

static int subject_id(Term *key) {
  int64_t value;
  const Term *subject = key ? switch_subject(key, &value) : NULL;
  return subject ? subject->id : key ? key->id : -1;
}

static int compare_pending(const void *left, const void *right) {
  const Pending *a = left, *b = right;
  if (subject_id(a->key) != subject_id(b->key))
    return subject_id(a->key) - subject_id(b->key);
  if (a->key != b->key)
    return a->key->operands[1]->value < b->key->operands[1]->value ? -1 : 1;
  return a->source < b->source ? -1 : 1;
}

// Cheap tests come first, and calls of the evaluator last, in the order of the source.
static int compare_tests(const void *left, const void *right) {
  const Term *a = *(Term *const *)left, *b = *(Term *const *)right;
  return a->calls != b->calls                ? a->calls - b->calls
         : a->depth != b->depth && !a->calls ? a->depth - b->depth
                                             : a->id - b->id;
}

// The greatest of many numbers is within a limit if each is, and the first that is not settles it.
static void add_test(Terms *terms, TermList *tests, Term *test) {
  bool is_negated = test->op == TERM_NOT;
  const Term *order = is_negated ? test->operands[0] : test;
  Term *most = order->op == TERM_LESS && !test->calls ? order->operands[is_negated] : NULL;
  Term *(*within)(Terms *, Term *, Term *) = is_negated ? term_at_most : term_less;
  while (most && most->op == TERM_MAX && most->operands[0]->op == TERM_MAX) {
    PUSH(terms->arena, *tests, within(terms, most->operands[1], order->operands[!is_negated]));
    most = most->operands[0];
    test = within(terms, most, order->operands[!is_negated]);
  }
  PUSH(terms->arena, *tests, test);
}

static TermList pack_tests(Builder *builder, TermList whole) {
  Terms *terms = builder->model->terms;
  TermList tests = builder->model->omits_word_arithmetic ? whole : (TermList){0};
  for (int i = 0; !builder->model->omits_word_arithmetic && i < whole.count; i++)
    add_test(terms, &tests, whole.items[i]);
  TermList packed = term_conjuncts(terms, rewrite_term(&builder->pack, term_all(terms, tests)));
  packed.items = arena_copy(terms->arena, packed.items, sizeof(Term *) * (size_t)packed.count);
  qsort(packed.items, (size_t)packed.count, sizeof(Term *), compare_tests);
  return packed;
}

static Branch *add_branch(Builder *builder, Branch *parent) {
  Branch *branch = NEW(builder->model->arena, Branch);
  PUSH(builder->model->arena, parent->inner, branch);
  return branch;
}

static void add_leaf(Builder *builder, Branch *parent, const Pending *pending) {
  const Case *source = pending->source;
  Branch *leaf = add_branch(builder, parent);
  leaf->tests = pack_tests(builder, pending->tests);
  leaf->remark = source->remark;
  leaf->record = source->action ? pack_result(&builder->pack, source->action) : (TermList){0};
  for (int i = 0; i < source->extras.count; i++)
    PUSH(builder->model->arena, leaf->record,
         rewrite_term(&builder->pack, source->extras.items[i]));
}

static void drop_key(Builder *builder, Pending *pending) {
  TermList rest = {0};
  for (int i = 0; i < pending->tests.count; i++)
    if (pending->tests.items[i] != pending->key)
      PUSH(builder->model->arena, rest, pending->tests.items[i]);
  pending->tests = rest;
}

static void add_cases(Builder *builder, Branch *parent, Pending *pending, int count, int depth);

// The cases all have keys about one subject.
static void add_family(Builder *builder, Branch *parent, Pending *pending, int count, int depth) {
  int values = 1;
  for (int i = 1; i < count; i++)
    values += pending[i].key != pending[i - 1].key;
  if (values >= FEWEST_CASES) {
    parent = add_branch(builder, parent);
    parent->subject = rewrite_term(&builder->pack, pending[0].key->operands[0]);
  }
  for (int first = 0, end; first < count; first = end) {
    Term *key = pending[first].key;
    for (end = first; end < count && pending[end].key == key;)
      end++;
    if (end - first == 1 && values < FEWEST_CASES) {
      add_leaf(builder, parent, &pending[first]);
      continue;
    }
    Branch *group = add_branch(builder, parent);
    if (values >= FEWEST_CASES)
      group->value = key->operands[1]->value;
    else
      group->tests = pack_tests(builder, (TermList){&key, 1, 0});
    for (int i = first; i < end; i++)
      drop_key(builder, &pending[i]);
    add_cases(builder, group, pending + first, end - first, depth + 1);
  }
}

static void add_cases(Builder *builder, Branch *parent, Pending *pending, int count, int depth) {
  bool groups = depth < DEEPEST_GROUP && count > 1;
  if (groups) {
    choose_keys(builder, pending, count);
    qsort(pending, (size_t)count, sizeof *pending, compare_pending);
  }
  for (int first = 0, end; first < count; first = end) {
    end = first + 1;
    while (groups && pending[first].key && end < count &&
           subject_id(pending[end].key) == subject_id(pending[first].key))
      end++;
    if (end - first > 1)
      add_family(builder, parent, pending + first, end - first, depth);
    else
      add_leaf(builder, parent, &pending[first]);
  }
}

Branch *tree_build(Model *model, Cases cases, bool in_order) {
  Builder builder = {model, pack_begin(model), NEW_ARRAY(model->arena, int, model->terms->count)};
  Pending *pending = NEW_ARRAY(model->arena, Pending, cases.count);
  int count = 0;
  for (int i = 0; i < cases.count; i++)
    if (!term_is_false(cases.items[i].guard))
      pending[count++] =
          (Pending){&cases.items[i], term_conjuncts(model->terms, cases.items[i].guard), NULL};
  Branch *root = NEW(model->arena, Branch);
  add_cases(&builder, root, pending, count, in_order ? DEEPEST_GROUP : 0);
  return root;
}
