#include "compiler/front/resolve/composites.h"

#include "base/text.h"
#include "compiler/front/syntax/parse.h"

// Each part is an expression of pz. A name in capitals is a hidden one, to which a call passes the
// key unasked, and AT(p) reads the array. `value` is the whole, and `place` is one of the places.
typedef struct {
  Op op;
  const char *places, *domain, *decoded, *fits, *code;
  const char *rule; // a list of what must hold
} Encoding;

#define IS_PARTITION                                                                               \
  "all(size(g) > 0 for g in value) and "                                                           \
  "sorted(x for g in value for x in {y for y in g}) == sorted({x for x in POOL()})"

static const Encoding ANY_SUBSET = {OP_SUBSETS,
                                    .places = "{x for x in POOL()}",
                                    .domain = "{false, true}",
                                    .decoded = "{x for x in PLACES() if AT(x)}",
                                    .fits = "to_set(value) <= PLACES()",
                                    .code = "place in value"};

static const Encoding ENCODINGS[] = {
    {OP_SUBSETS, .places = "{x for x in POOL()}", .domain = "{false, true}",
     .decoded = "{x for x in PLACES() if AT(x)}",
     .fits = "to_set(value) <= PLACES() and size(to_set(value)) == DETAIL()",
     .code = "place in value", .rule = "[count(AT(x) for x in PLACES()) == DETAIL()]"},
    {OP_PERMUTATIONS, .places = "0..size({x for x in POOL()}) - 1", .domain = "POOL()",
     .decoded = "[AT(i) for i in PLACES()]",
     .fits =
         "size(value) == size(PLACES()) and all(x in POOL() for x in value) and distinct(value)",
     .code = "value[place]", .rule = "[distinct(AT(i) for i in PLACES())]"},
    {OP_PARTITIONS, .places = "subsets(POOL(), 2)", .domain = "{false, true}",
     .decoded = "parts({a for a in POOL()}, [{b for b in POOL() if a == b or AT({a, b})} for a in "
                "{x for x in POOL()}])",
     .fits = IS_PARTITION, .code = "any(place <= g for g in value)",
     .rule = "[AT({a, b}) and AT({a, c}) implies AT(pair) for pair in PLACES() for b in "
             "[min(pair)] for c in [max(pair)] "
             "for a in POOL() if a not in pair]"},
    {OP_REGIONS,
     .places = "{{a, b} for g in components(POOL(), DETAIL()) for a in g for b in DETAIL()(a) & g "
               "if a != b}",
     .domain = "{false, true}",
     .decoded = "components(POOL(), links([[a, b] for pair in PLACES() if AT(pair) for a in pair "
                "for b in pair if a != b]))",
     .fits = IS_PARTITION " and all(connected(g, DETAIL()) for g in value)",
     .code = "any(place <= g for g in value)",
     .rule = "[apart(WHOLE, [pair for pair in PLACES() if not AT(pair)])]"},
};

static const char *const HIDDEN_WORDS[HIDDEN_NAMES] = {"AT",     "KEYS", "POOL", "DETAIL",
                                                       "PLACES", "FITS", "CODE", "START"};

typedef struct {
  Arena *arena;
  Diagnostics *diags;
  const Composite *composite;
  Span span;               // of all that is written
  const char *key, *place; // what those words stand for; NULL for plain names
} Writer;

static bool has_keys(const Composite *composite) {
  return node_count(stmt_name(composite->source));
}

// No expression of the user's can spell these.
static const char *local_name(const Writer *writer, const char *word) {
  return text_format(writer->arena, "the %s", word);
}

static const char *hidden_name(const Writer *writer, Hidden hidden) {
  return text_format(writer->arena, "%s of %s", HIDDEN_WORDS[hidden], writer->composite->name);
}

static Hidden find_hidden(const char *word) {
  Hidden hidden = 0;
  while (hidden < HIDDEN_NAMES && !text_equal(HIDDEN_WORDS[hidden], word))
    hidden++;
  return hidden;
}

static Node *name_node(const Writer *writer, const char *text) {
  return node_named(writer->arena, NODE_NAME, writer->span, text, NULL);
}

static Node *write_node(const Writer *writer, const char *text);

// The text is parsed as it stands, and names nothing that needs another meaning.
static Node *write_meaning(const Writer *writer, const char *text) {
  Writer plain = *writer;
  plain.key = plain.place = NULL;
  return write_node(&plain, text);
}

static Node *write_key(const Writer *writer) {
  return !has_keys(writer->composite) ? node_int(writer->arena, writer->span, 0)
         : writer->key                ? write_meaning(writer, writer->key)
                                      : name_node(writer, THE_KEY);
}

static Node *adopt_name(const Writer *writer, const char *word) {
  if (text_equal(word, "key"))
    return write_key(writer);
  if (text_equal(word, "place") && writer->place)
    return write_meaning(writer, writer->place);
  if (!text_equal(word, "WHOLE"))
    return name_node(writer, text_equal(word, "KEYS") ? hidden_name(writer, HIDDEN_KEYS)
                                                      : local_name(writer, word));
  Node *whole = name_node(writer, writer->composite->name);
  return has_keys(writer->composite)
             ? node_op(writer->arena, OP_INDEX, writer->span, whole, write_key(writer))
             : whole;
}

static Node *read_array(const Writer *writer, Node *place) {
  Node *key = has_keys(writer->composite)
                  ? node_op(writer->arena, OP_TUPLE, writer->span, write_key(writer), place)
                  : place;
  return node_op(writer->arena, OP_INDEX, writer->span,
                 name_node(writer, hidden_name(writer, HIDDEN_ARRAY)), key);
}

// A call, without its arguments. A built-in becomes an op at once, lest a declaration hide it.
static Node *begin_call(const Writer *writer, const char *word) {
  Hidden hidden = find_hidden(word);
  Node *call = node_new(writer->arena, hidden == HIDDEN_NAMES ? NODE_OP : NODE_CALL, writer->span);
  if (hidden != HIDDEN_NAMES)
    return node_add(writer->arena,
                    node_add(writer->arena, call, name_node(writer, hidden_name(writer, hidden))),
                    write_key(writer));
  call->op = op_find(word, FORM_FUNCTION) != OP_NONE ? op_find(word, FORM_FUNCTION)
                                                     : op_find(word, FORM_OPERATOR);
  return call;
}

static Node *adopt(const Writer *writer, const Node *node) {
  if (node->kind == NODE_NAME)
    return adopt_name(writer, node->text);
  const char *callee = node->kind == NODE_CALL ? node_kid(node, 0)->text : NULL;
  if (callee && find_hidden(callee) == HIDDEN_ARRAY)
    return read_array(writer, adopt(writer, node_kid(node, 1)));
  Node *copy =
      callee ? begin_call(writer, callee) : node_new(writer->arena, node->kind, writer->span);
  copy->op = callee ? copy->op : node->op;
  copy->number = node->number;
  copy->text = node->kind == NODE_FOR ? local_name(writer, node->text) : NULL;
  for (int i = callee != NULL; i < node_count(node); i++)
    node_add(writer->arena, copy, adopt(writer, node_kid(node, i)));
  return copy;
}

static Node *write_node(const Writer *writer, const char *text) {
  return adopt(writer, parse_expression(writer->arena, writer->diags,
                                        source_from_text(writer->arena, "<prelude>", text)));
}

static Node *add_to_group(const Writer *writer, Node *group, Node *item) {
  return node_add(writer->arena, group ? group : node_new(writer->arena, NODE_GROUP, writer->span),
                  item);
}

// `keys` may be NULL.
static Stmt *declare(const Writer *writer, Question *question, StmtKind kind, const char *name,
                     Node *keys) {
  const Stmt *source = writer->composite->source;
  Node *declared =
      node_named(writer->arena, NODE_DECLARE,
                 kind == STMT_DEF ? writer->span : stmt_name(source)->span, name, keys);
  Stmt stmt = {kind, source->span, add_to_group(writer, NULL, declared),
               .composite = writer->composite};
  question_add(writer->arena, question, arena_copy(writer->arena, &stmt, sizeof stmt));
  return question->all.items[question->all.count - 1];
}

// The key is called `key_name`. A test takes the value too, and a code also the place.
static const Stmt *define(const Writer *writer, Question *question, Hidden hidden,
                          const char *key_name, Node *body) {
  const char *params[] = {key_name, local_name(writer, "value"), local_name(writer, "place")};
  Stmt *def = declare(writer, question, STMT_DEF, hidden_name(writer, hidden), NULL);
  for (int i = 0; i < (hidden == HIDDEN_CODE ? 3 : hidden == HIDDEN_FITS ? 2 : 1); i++)
    def->params =
        add_to_group(writer, def->params,
                     node_named(writer->arena, NODE_DECLARE, writer->span, params[i], NULL));
  def->value = body;
  return def;
}

// The parts that the user wrote.
static void define_arguments(const Writer *writer, Question *question, Composite *composite) {
  const Stmt *source = composite->source;
  const Node *loop = has_keys(composite) ? node_kid(stmt_name(source), 0) : NULL;
  const char *key = loop ? loop->text : THE_KEY;
  Node *detail = node_count(source->domain) > 2 ? node_kid(source->domain, 2)
                 : composite->op == OP_REGIONS  ? write_node(writer, "leaper(0, 1)")
                                                : NULL;
  composite->hidden[HIDDEN_POOL] =
      define(writer, question, HIDDEN_POOL, key, node_kid(source->domain, 1));
  composite->hidden[HIDDEN_DETAIL] =
      detail ? define(writer, question, HIDDEN_DETAIL, key, detail) : NULL;
  composite->hidden[HIDDEN_START] =
      source->value ? define(writer, question, HIDDEN_START, key, source->value) : NULL;
  if (!loop)
    return;
  Stmt *keys = declare(writer, question, STMT_LET, hidden_name(writer, HIDDEN_KEYS), NULL);
  keys->value = write_node(writer, "{k for k in 0}");
  node_kid(keys->value, 1)->kids.items[0] = node_kid(loop, 0);
  composite->hidden[HIDDEN_KEYS] = keys;
}

static const Stmt *declare_array(Writer writer, Question *question, const Encoding *encoding) {
  bool is_keyed = has_keys(writer.composite);
  Node *keys = write_node(&writer, is_keyed ? "{tuple(key, p) for key in KEYS for p in PLACES()}"
                                            : "PLACES()");
  Stmt *array =
      declare(&writer, question, writer.composite->source->kind, hidden_name(&writer, HIDDEN_ARRAY),
              node_named(writer.arena, NODE_FOR, writer.span, local_name(&writer, "entry"), keys));
  writer.key = "tuple_part(entry, 0)";
  writer.place = is_keyed ? "tuple_part(entry, 1)" : "entry";
  array->domain = write_node(&writer, encoding->domain);
  array->value = array->kind == STMT_VAR ? write_node(&writer, "CODE(START(), place)") : NULL;
  return array;
}

// `[A for ...]` becomes `require A for ...`, and for each key if there are any.
static void add_rule(const Writer *writer, Question *question, const char *text) {
  Node *list = write_node(writer, text);
  Stmt rule = {STMT_REQUIRE, writer->composite->source->span, .value = node_kid(list, 0),
               .composite = writer->composite};
  if (has_keys(writer->composite))
    rule.clauses = add_to_group(
        writer, NULL,
        node_named(writer->arena, NODE_FOR, writer->span, THE_KEY, write_node(writer, "KEYS")));
  for (int i = 1; i < node_count(list); i++)
    rule.clauses = add_to_group(writer, rule.clauses, node_kid(list, i));
  question_add(writer->arena, question, arena_copy(writer->arena, &rule, sizeof rule));
}

static const Encoding *encoding_of(const Node *domain) {
  Op op = op_find(node_kid(domain, 0)->text, FORM_FUNCTION);
  int count = node_count(domain) - 1;
  for (int i = 0; i < COUNT_OF(ENCODINGS); i++)
    if (ENCODINGS[i].op == op && count >= op_info(op)->fewest && count <= op_info(op)->most)
      return op == OP_SUBSETS && count == 1 ? &ANY_SUBSET : &ENCODINGS[i];
  return NULL;
}

static const Stmt *find_declaration(Stmts all, const char *name) {
  for (int i = 0; i < all.count; i++) {
    const Stmt *stmt = all.items[i];
    if (stmt->names && stmt->kind != STMT_MOVE && stmt->kind != STMT_AUTO &&
        text_equal(stmt_name(stmt)->text, name))
      return stmt;
  }
  return NULL;
}

// A `let` may stand for the domain, unless a key could hide one of the names in it.
const Node *composite_domain(Stmts all, const Stmt *stmt) {
  const Node *domain = stmt->domain, *name = stmt_name(stmt);
  bool names_keys = false;
  for (int i = 0; i < node_count(name); i++)
    names_keys |= !text_equal(node_kid(name, i)->text, THE_KEY);
  for (int i = 0; i < all.count && domain->kind == NODE_NAME && !names_keys; i++) {
    const Stmt *let = find_declaration(all, domain->text);
    if (!let || let->kind != STMT_LET)
      return NULL;
    domain = let->value;
  }
  bool is_built_in = domain->kind == NODE_CALL && node_kid(domain, 0)->kind == NODE_NAME &&
                     !find_declaration(all, node_kid(domain, 0)->text);
  return is_built_in && encoding_of(domain) ? domain : NULL;
}

void composite_declare(Arena *arena, Diagnostics *diags, Question *question, const Stmt *stmt) {
  const Encoding *encoding = encoding_of(stmt->domain);
  Composite *composite = NEW(arena, Composite);
  *composite = (Composite){encoding->op, stmt_name(stmt)->text, .source = stmt};
  PUSH(arena, question->composites, composite);
  Writer writer = {arena, diags, composite, .span = stmt->domain->span};
  define_arguments(&writer, question, composite);
  composite->hidden[HIDDEN_PLACES] =
      define(&writer, question, HIDDEN_PLACES, THE_KEY, write_node(&writer, encoding->places));
  const char *fits = has_keys(composite) ? text_format(arena, "key in KEYS and %s", encoding->fits)
                                         : encoding->fits;
  composite->hidden[HIDDEN_FITS] =
      define(&writer, question, HIDDEN_FITS, THE_KEY, write_node(&writer, fits));
  composite->hidden[HIDDEN_CODE] =
      define(&writer, question, HIDDEN_CODE, THE_KEY, write_node(&writer, encoding->code));
  composite->hidden[HIDDEN_ARRAY] = declare_array(writer, question, encoding);
  Stmt *whole = declare(&writer, question, STMT_LET, composite->name, NULL);
  whole->value = write_node(
      &writer, has_keys(composite)
                   ? text_format(arena, "map(KEYS, [%s for key in KEYS])", encoding->decoded)
                   : encoding->decoded);
  composite->whole = whole;
  if (encoding->rule && stmt->kind == STMT_FIND)
    add_rule(&writer, question, encoding->rule);
}

static bool binds(const Node *clauses, const char *name) {
  for (int i = 0; i < node_count(clauses); i++)
    if (node_kid(clauses, i)->text && text_equal(node_kid(clauses, i)->text, name))
      return true;
  return false;
}

// NULL unless the statement sets a composite `var`, with a key if it has any. `before` has the
// rule's earlier statements.
static const Composite *set_by(const Question *question, const Stmt *rule, Stmts before,
                               const Stmt *stmt) {
  if (stmt->kind != STMT_SET)
    return NULL;
  bool is_indexed = stmt->target->op == OP_INDEX || stmt->target->op == OP_FROM_END;
  const Node *name = is_indexed ? node_kid(stmt->target, 0) : stmt->target;
  if (name->kind != NODE_NAME || binds(rule->params, name->text) ||
      binds(stmt->clauses, name->text) || find_declaration(before, name->text))
    return NULL;
  for (int i = 0; i < question->composites.count; i++) {
    const Composite *composite = question->composites.items[i];
    if (composite->source->kind == STMT_VAR && text_equal(composite->name, name->text) &&
        has_keys(composite) == is_indexed)
      return composite;
  }
  return NULL;
}

// A copy of the `set`, whose clauses go on to name its key and its value. A subset is sorted once,
// since every place is looked up in it.
static Stmt *with_operands(const Writer *writer, const Stmt *set) {
  Stmt *copy = stmt_copy(writer->arena, set);
  if (writer->composite->op == OP_SUBSETS)
    copy->value = node_op(writer->arena, OP_TO_SET, writer->span, copy->value, NULL);
  if (has_keys(writer->composite))
    copy->clauses =
        add_to_group(writer, copy->clauses,
                     node_binding(writer->arena, writer->span, THE_KEY, node_kid(copy->target, 1)));
  copy->clauses = add_to_group(
      writer, copy->clauses,
      node_binding(writer->arena, writer->span, local_name(writer, "value"), copy->value));
  return copy;
}

void composites_rewrite_rule(Arena *arena, Diagnostics *diags, const Question *question,
                             Stmt *rule) {
  Stmts body = {0};
  for (int i = 0; i < rule->body.count; i++) {
    Stmt *stmt = rule->body.items[i];
    const Composite *composite = set_by(question, rule, body, stmt);
    if (composite) {
      Writer writer = {arena, diags, composite, .span = stmt->value->span};
      Stmt *test = with_operands(&writer, stmt);
      *test = (Stmt){STMT_REQUIRE, stmt->span, .value = write_node(&writer, "FITS(value)"),
                     .clauses = test->clauses, .composite = composite};
      PUSH(arena, body, test);
      stmt = with_operands(&writer, stmt);
      node_add(arena, stmt->clauses,
               node_named(arena, NODE_FOR, writer.span, local_name(&writer, "place"),
                          write_node(&writer, "PLACES()")));
      stmt->target = write_node(&writer, "AT(place)");
      stmt->value = write_node(&writer, "CODE(value, place)");
    }
    PUSH(arena, body, stmt);
  }
  rule->body = body;
}

Sense *composite_sense(Arena *arena, const Composite *composite, Sense *array) {
  Sense *key = array->key, *place = key;
  if (has_keys(composite) && key->part_count) {
    place = key->parts[1];
    key = key->parts[0];
  }
  Sense *whole = sense_items(arena, composite->op == OP_PERMUTATIONS ? array->item : place, NULL);
  return has_keys(composite) ? sense_items(arena, whole, key) : whole;
}
