// Reads an instance's own rules as options that are given or ruled out.
#include "compiler/front/resolve/dependence.h"
#include "compiler/meaning/eval/constants.h"
#include "compiler/middle/stage/rulebook.h"
#include "compiler/middle/term/rewrite.h"
#include "engines/cover/batch.h"

typedef struct {
  Puzzle *puzzle;
  const int *first_inputs;
  Lits *given;
  Rulebook book;               // opened if it is needed
  const Node *unknown, *value; // of the rule in hand
} Reader;

// In an exact cover no slot is kept as bits.
static void give(Reader *reader, int unknown, int64_t value, bool holds) {
  int first = reader->first_inputs[unknown];
  Lit lit = items_count(reader->puzzle->unknowns.items[unknown].domain) == 2
                ? lit_of(first) | !value
                : lit_of(first + (int)value);
  PUSH(reader->puzzle->arena, *reader->given, holds ? lit : lit_not(lit));
}

static bool is_known(const Node *node) { return !node || !(node->depends & DEPENDS_ON_WORLD); }

static bool is_array_item(const Node *node) {
  return node->kind == NODE_OP && node->op == OP_INDEX && node_kid(node, 0)->kind == NODE_NAME &&
         node_kid(node, 0)->symbol->kind == SYMBOL_FIND && symbol_keys(node_kid(node, 0)->symbol) &&
         is_known(node_kid(node, 1));
}

// The usual clue, `digit[c] == 5`, is quicker to evaluate than to stage.
static bool is_plain_clue(Reader *reader, const Stmt *stmt) {
  const Node *rule = stmt->value;
  if (rule->kind != NODE_OP || rule->op != OP_EQUAL || !is_known(stmt->clauses))
    return false;
  int side = is_array_item(node_kid(rule, 1));
  reader->unknown = node_kid(rule, side);
  reader->value = node_kid(rule, !side);
  return is_array_item(reader->unknown) && is_known(reader->value);
}

static Flow read_plain_clue(Eval *eval, void *context) {
  Reader *reader = context;
  const Binding *array = &eval->bindings[node_kid(reader->unknown, 0)->symbol->id];
  Value key = eval_node(eval, node_kid(reader->unknown, 1)), value = eval_node(eval, reader->value);
  int64_t place = value_defined(key) && value_defined(value) ? items_find(array->value, key) : -1;
  if (place < 0)
    return FLOW_STOP;
  int unknown = array->first + (int)place;
  Value domain = reader->puzzle->unknowns.items[unknown].domain;
  if (items_count(domain) < 2 || value_has_items(value) ||
      value.kind != items_get(domain, 0).kind || !items_have(domain, value))
    return FLOW_STOP;
  give(reader, unknown, items_find(domain, value), true);
  return FLOW_ON;
}

// Returns false unless the rule speaks of one unknown.
static bool read_term(Reader *reader, Term *rule) {
  Terms *terms = reader->book.model->terms;
  if (rule->calls || rule->first_slot != rule->last_slot)
    return false;
  Term *slot = model_slot(reader->book.model, rule->last_slot);
  for (int64_t value = 0; value <= slot->high; value++) {
    Term *holds = rewrite_one(terms, rule, slot, term_const(terms, value));
    if (!term_is_const(holds))
      return false;
    if (term_is_false(holds))
      give(reader, rule->last_slot, value, false);
  }
  return true;
}

static bool read_by_staging(Reader *reader, const Stmt *stmt) {
  Rulebook *book = &reader->book;
  if (!book->model && !rulebook_open(book, reader->puzzle, NULL))
    return false;
  book->rules.count = 0;
  stage_instances(book->stager, stmt, &book->rules);
  for (int i = 0; i < book->rules.count; i++) {
    TermList parts = term_conjuncts(book->model->terms, book->rules.items[i].term);
    for (int j = 0; j < parts.count; j++)
      if (!read_term(reader, parts.items[j]))
        return false;
  }
  return true;
}

bool clues_read(Puzzle *puzzle, const int *first_inputs, Lits *given) {
  Reader reader = {.puzzle = puzzle, .first_inputs = first_inputs, .given = given};
  Stmts rules = puzzle->question->of[STMT_REQUIRE];
  bool read = true;
  for (int i = 0; read && i < rules.count; i++) {
    const Stmt *stmt = rules.items[i];
    if (!constants_are_shared(puzzle->eval, stmt->depends))
      read = is_plain_clue(&reader, stmt)
                 ? eval_each(puzzle->eval, stmt->clauses, 0, read_plain_clue, &reader) == FLOW_ON
                 : read_by_staging(&reader, stmt);
  }
  return read;
}
