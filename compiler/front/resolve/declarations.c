#include "compiler/front/resolve/declarations.h"

#include "base/text.h"
#include "compiler/front/resolve/composites.h"

static Stmt *define(Arena *arena, Question *question, Span span, const Node *name, Node *value) {
  Node *names = node_add(arena, node_new(arena, NODE_GROUP, name->span),
                         node_named(arena, NODE_DECLARE, name->span, name->text, NULL));
  Stmt *let = arena_copy(
      arena, &(Stmt){.kind = STMT_LET, .span = span, .names = names, .value = value}, sizeof(Stmt));
  question_add(arena, question, let);
  return let;
}

static Node *text_of(Arena *arena, const Node *name) {
  return node_named(arena, NODE_TEXT, name->span, name->text, NULL);
}

static Node *define_each_label(Arena *arena, Question *question, const Stmt *stmt) {
  Node *set = node_new(arena, NODE_OP, stmt->span);
  set->op = OP_SET;
  for (int rank = 0; rank < node_count(stmt->words); rank++) {
    const Node *name = node_kid(stmt->words, rank);
    Node *label = node_op(arena, OP_LABEL, name->span,
                          node_int(arena, name->span, question->label_sets.count),
                          node_int(arena, name->span, rank));
    define(arena, question, stmt->span, name, node_add(arena, label, text_of(arena, name)));
    node_add(arena, set, node_named(arena, NODE_NAME, name->span, name->text, NULL));
  }
  return set;
}

static void expand_labels(Arena *arena, Diagnostics *diags, Question *question, const Stmt *stmt) {
  const Node *name = stmt_name(stmt);
  Node *value = node_new(arena, NODE_ERROR, name->span);
  if (stmt->words) {
    value = define_each_label(arena, question, stmt);
  } else if (node_count(name)) {
    value = node_op(arena, OP_LABELS, stmt->span,
                    node_int(arena, name->span, question->label_sets.count), text_of(arena, name));
    node_add(arena, value, node_kid(node_kid(name, 0), 0));
  } else {
    diag_error(diags, name->span, "labels are written 'labels %s = a, b, c' or 'labels %s[1..n]'",
               name->text, name->text);
  }
  LabelSet set = {.stmt = define(arena, question, stmt->span, name, value)};
  PUSH(arena, question->label_sets, set);
}

static bool mentions(const Node *node, const char *name) {
  bool does = node->kind == NODE_NAME && text_equal(node->text, name);
  for (int i = 0; !does && i < node_count(node); i++)
    does = mentions(node_kid(node, i), name);
  return does;
}

// The expression, within the scope of those of the keys that it names.
static Node *with_keys(Arena *arena, const Node *loops, Node *node) {
  Node *each = node_add(arena, node_new(arena, NODE_EACH, node->span), node);
  each->op = OP_LIST;
  for (int i = 0; i < node_count(loops); i++) {
    const Node *loop = node_kid(loops, i);
    Node *key = node_op(arena, OP_TUPLE_PART, loop->span,
                        node_named(arena, NODE_NAME, loop->span, THE_KEY, NULL),
                        node_int(arena, loop->span, i));
    if (mentions(node, loop->text))
      node_add(arena, each, node_binding(arena, loop->span, loop->text, key));
  }
  return node_count(each) == 1 ? node : node_op(arena, OP_ONLY, node->span, each, NULL);
}

// `x[i in A, j in B]` becomes `x[{tuple(i, j) for i in A for j in B}]`.
static void join_keys(Arena *arena, Stmt *stmt, bool is_composite) {
  Node *name = stmt_name(stmt);
  Span span =
      span_join(node_kid(name, 0)->span, node_kid(node_kid(name, node_count(name) - 1), 0)->span);
  Node *tuple = node_new(arena, NODE_OP, span),
       *keys = node_add(arena, node_new(arena, NODE_EACH, span), tuple);
  tuple->op = OP_TUPLE;
  keys->op = OP_SET;
  for (int i = 0; i < node_count(name); i++) {
    Node *loop = node_kid(name, i);
    if (text_equal(loop->text, THE_KEY))
      loop->text = text_format(arena, "key %d", i + 1);
    node_add(arena, tuple, node_named(arena, NODE_NAME, loop->span, loop->text, NULL));
    node_add(arena, keys, loop);
  }
  for (int i = 1; is_composite && i < node_count(stmt->domain); i++)
    stmt->domain->kids.items[i] = with_keys(arena, name, node_kid(stmt->domain, i));
  stmt->domain = is_composite ? stmt->domain : with_keys(arena, name, stmt->domain);
  stmt->value = stmt->value ? with_keys(arena, name, stmt->value) : NULL;
  name->kids.count = 0;
  node_add(arena, name, node_named(arena, NODE_FOR, span, THE_KEY, keys));
}

static void check_keys(Diagnostics *diags, const Stmt *stmt) {
  Node *name = stmt_name(stmt);
  for (int i = 0; i < node_count(name); i++)
    for (int j = 0; j < i; j++)
      if (text_equal(node_kid(name, i)->text, node_kid(name, j)->text) &&
          !text_equal(node_kid(name, i)->text, THE_KEY))
        diag_error(diags, node_kid(name, i)->span, "two keys are named '%s'",
                   node_kid(name, i)->text);
  if (node_count(name) < 2 || stmt->kind == STMT_FIND || stmt->kind == STMT_VAR)
    return;
  diag_error(diags, node_kid(name, 1)->span,
             "a family has one key; only a 'find' or a 'var' may have several");
  name->kids.count = 1;
}

static void expand(Arena *arena, Diagnostics *diags, Question *question, Stmts all, Stmt *stmt) {
  if (stmt->names)
    check_keys(diags, stmt);
  bool is_unknown = stmt->kind == STMT_FIND || stmt->kind == STMT_VAR;
  const Node *domain = is_unknown && !question->lists_subsets ? composite_domain(all, stmt) : NULL;
  if (domain)
    stmt->domain = node_copy(arena, domain);
  if (is_unknown && node_count(stmt_name(stmt)) > 1)
    join_keys(arena, stmt, domain);
  if (domain)
    composite_declare(arena, diags, question, stmt);
  else if (stmt->kind == STMT_LABELS)
    expand_labels(arena, diags, question, stmt);
  else
    question_add(arena, question, stmt);
}

void declarations_expand(Arena *arena, Diagnostics *diags, Question *question) {
  Stmts all = question->all;
  question->all = (Stmts){0};
  for (int i = 0; i < all.count; i++)
    expand(arena, diags, question, all, all.items[i]);
  for (int i = 0; i < all.count && question->composites.count; i++)
    composites_rewrite_rule(arena, diags, question, all.items[i]);
}

static void permute_named(Diagnostics *diags, Question *question, const Node *name) {
  Suggestion suggestion = {.word = name->text};
  for (int i = 0; i < question->label_sets.count; i++) {
    LabelSet *set = &question->label_sets.items[i];
    if (text_equal(stmt_name(set->stmt)->text, name->text)) {
      set->is_permuted = true;
      return;
    }
    text_suggest(&suggestion, stmt_name(set->stmt)->text);
  }
  diag_error(diags, name->span, "no set of labels is named '%s'", name->text);
  diag_suggest(diags, &suggestion);
}

void labels_choose_permuted(Diagnostics *diags, Question *question, const Stmt *up_to) {
  bool permutes_all = !up_to && question->up_to & UP_TO_RELABELLING;
  for (int i = 0; up_to && i < node_count(up_to->words); i++) {
    const Node *word = node_kid(up_to->words, i),
               *names = node_count(word) ? node_kid(word, 0) : NULL;
    bool relabels = text_starts(word->text, "relabel");
    if (names && !relabels)
      diag_error(diags, names->span, "only 'relabelling' takes names");
    permutes_all |= relabels && !names && question->up_to & UP_TO_RELABELLING;
    for (int j = 0; relabels && j < node_count(names); j++)
      permute_named(diags, question, node_kid(names, j));
  }
  if (permutes_all && !question->label_sets.count)
    diag_error(diags, question->up_to_span,
               "'up to relabelling' needs 'labels', and this question has none");
  for (int i = 0; permutes_all && i < question->label_sets.count; i++)
    question->label_sets.items[i].is_permuted = true;
}
