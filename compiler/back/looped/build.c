// Making routines, statements and expressions.
#include "compiler/back/looped/lower.h"

Lowerer *lowerer_new(Arena *arena, const Question *question, bool is_standalone) {
  Lowerer lowerer = {.arena = arena,
                     .question = question,
                     .is_standalone = is_standalone,
                     .bindings = NEW_ARRAY(arena, LocalBinding, question->symbol_count),
                     .routines = NEW_ARRAY(arena, const Routine *, question->symbol_count),
                     .slots = NEW_ARRAY(arena, int, question->symbol_count),
                     .names.arena = arena,
                     .silent.arena = arena};
  return arena_copy(arena, &lowerer, sizeof lowerer);
}

const char *lower_name(Lowerer *lowerer, const char *word, Span span) {
  return span.source && !span.source->is_prelude
             ? text_format(lowerer->arena, "%s_%d", word, span_line(span))
             : text_format(lowerer->arena, "%s_0", word);
}

static const char *unused_name(Lowerer *lowerer, const char *wanted) {
  const char *name = wanted;
  for (int copy = 2; interner_find(&lowerer->names, name) >= 0; copy++)
    name = text_format(lowerer->arena, "%s_%d", wanted,
                       copy < 10 ? copy : copy + lowerer->names.strings.count);
  interner_add(&lowerer->names, name);
  return name;
}

void lower_open(Lowerer *lowerer, Scope *scope, const char *name, Span source, bool captures) {
  Routine *routine = NEW(lowerer->arena, Routine);
  *routine =
      (Routine){.name = unused_name(lowerer, c_name(lowerer->arena, name)), .source = source};
  const Scope *outer = lowerer->scope;
  *scope = (Scope){.routine = routine,
                   .block = &routine->body,
                   .outer = lowerer->scope,
                   .captures = captures,
                   .runs_once = captures && outer->runs_once && !outer->loops};
  lowerer->scope = scope;
}

const Routine *lower_close(Lowerer *lowerer, Code *result) {
  Scope *scope = lowerer->scope;
  Routine *routine = scope->routine;
  code_add(lowerer, LOOPED_RETURN, result);
  routine->type = result->type;
  routine->may_fail = scope->failures;
  routine->allocates = scope->allocations;
  routine->number = lowerer->looped.routines.count;
  PUSH(lowerer->arena, lowerer->looped.routines, routine);
  lowerer->scope = scope->outer;
  return routine;
}

Code *lower_close_and_invoke(Lowerer *lowerer, Code *result) {
  const Scope *scope = lowerer->scope;
  const Routine *routine = lower_close(lowerer, result);
  Codes arguments = {0};
  for (int i = 0; i < scope->captured.count; i++) {
    Code *argument = code_read_symbol(lowerer, scope->captured.items[i]);
    PUSH(lowerer->arena, arguments, argument);
  }
  return lower_invoke(lowerer, routine, arguments);
}

Code *lower_invoke(Lowerer *lowerer, const Routine *routine, Codes arguments) {
  Code *code = code_new(lowerer, LOOPED_INVOKE, routine->type, arguments);
  code->routine = routine;
  lowerer->scope->failures += routine->may_fail;
  lowerer->scope->allocations += routine->allocates;
  if (routine->refusal)
    lower_refuse(lowerer, routine->refused, routine->refusal);
  return code;
}

Code *lower_refuse(Lowerer *lowerer, Span span, const char *why) {
  Routine *routine = lowerer->scope->routine;
  if (!routine->refusal || routine->refused.source->is_prelude) {
    routine->refusal = why;
    routine->refused = span;
  }
  return code_number(lowerer, TYPE_ANY, 0);
}

Code *code_new(Lowerer *lowerer, CodeKind kind, const Type *type, Codes kids) {
  Code *code = NEW(lowerer->arena, Code);
  kids.items = arena_copy(lowerer->arena, kids.items, sizeof(Code *) * (size_t)kids.count);
  *code = (Code){.kind = kind, .type = type, .kids = {kids.items, kids.count, kids.count}};
  return code;
}

Code *code_named(Lowerer *lowerer, TypeKind kind, int64_t number, const char *name) {
  Code *code = code_new(lowerer, LOOPED_NUMBER, type_simple(kind), NO_CODES);
  code->number = number;
  code->text = name;
  return code;
}

Code *code_number(Lowerer *lowerer, TypeKind kind, int64_t number) {
  return code_named(lowerer, kind, number, kind != TYPE_BOOL ? NULL : number ? "true" : "false");
}

Code *code_string(Lowerer *lowerer, const char *text) {
  Code *code = code_new(lowerer, LOOPED_STRING, type_simple(TYPE_ANY), NO_CODES);
  code->text = text;
  return code;
}

Code *code_not(Lowerer *lowerer, Code *truth) {
  static const Op opposites[OP_NONE] = {
      [OP_EQUAL] = OP_UNEQUAL, [OP_UNEQUAL] = OP_EQUAL,   [OP_LESS] = OP_AT_LEAST,
      [OP_AT_LEAST] = OP_LESS, [OP_GREATER] = OP_AT_MOST, [OP_AT_MOST] = OP_GREATER};
  if (truth->kind == LOOPED_NOT)
    return truth->kids.items[0];
  if (truth->kind != LOOPED_COMPARE)
    return code_new(lowerer, LOOPED_NOT, type_simple(TYPE_BOOL), CODES(truth));
  Code *opposite = code_new(lowerer, LOOPED_COMPARE, truth->type, truth->kids);
  opposite->number = opposites[truth->number];
  return opposite;
}

// What it gives is there already.
static bool only_reads(LibraryId id) {
  return (id >= LIB_is_kept && id <= LIB_constant) || id == LIB_item || id == LIB_item_at ||
         id == LIB_look_up || id == LIB_value_of || id == LIB_value_at || id == LIB_symbol_at ||
         id == LIB_track_of || id == LIB_stops_of || id == LIB_all_cells;
}

Code *code_call(Lowerer *lowerer, const Type *type, LibraryId id, Codes arguments) {
  Code *code = code_new(lowerer, LOOPED_CALL, type, arguments);
  code->number = id;
  code->text = id < LIB_FUNCTIONS ? lowerer->own_names[id] : NULL;
  bool meets_collections = type_is_nested(type) || type->kind == TYPE_MOVEMENT;
  for (int i = 0; i < arguments.count; i++)
    meets_collections |= type_is_nested(arguments.items[i]->type) && id != LIB_size;
  lowerer->scope->allocations += meets_collections && !only_reads(id);
  lowerer->scope->failures += id == LIB_FUNCTIONS || library_info(id)->may_fail;
  return code;
}

Code *code_call_own(Lowerer *lowerer, const Type *type, const char *name, Codes arguments) {
  Code *code = code_call(lowerer, type, LIB_FUNCTIONS, arguments);
  code->text = name;
  return code;
}

static Local *add_local(Lowerer *lowerer, Routine *routine, const char *name, const Type *type) {
  Local local = {
      .name = c_name(lowerer->arena, name), .type = type, .number = routine->locals.count};
  PUSH(lowerer->arena, routine->locals, arena_copy(lowerer->arena, &local, sizeof local));
  return routine->locals.items[local.number];
}

Local *code_local(Lowerer *lowerer, const char *name, const Type *type) {
  return add_local(lowerer, lowerer->scope->routine, name, type);
}

Local *code_parameter(Lowerer *lowerer, const char *name, const Type *type) {
  Local *local = code_local(lowerer, name, type);
  PUSH(lowerer->arena, lowerer->scope->routine->parameters, local);
  return local;
}

Code *code_read(Lowerer *lowerer, Local *local) {
  Code *code = code_new(lowerer, LOOPED_LOCAL, local->type, NO_CODES);
  code->local = local;
  return code;
}

void code_bind(Lowerer *lowerer, const Symbol *symbol, Local *local) {
  lowerer->bindings[symbol->id] = (LocalBinding){local->type, local, lowerer->scope->routine};
}

Code *code_read_symbol(Lowerer *lowerer, const Symbol *symbol) {
  Scope *scope = lowerer->scope;
  const LocalBinding *binding = &lowerer->bindings[symbol->id];
  if (binding->owner == scope->routine)
    return code_read(lowerer, binding->local);
  if (!scope->captures)
    return lower_refuse(lowerer, symbol->span, "a name is out of its scope");
  int place = 0;
  while (place < scope->captured.count && scope->captured.items[place] != symbol)
    place++;
  if (place == scope->captured.count) {
    PUSH(lowerer->arena, scope->captured, (Symbol *)symbol);
    code_parameter(lowerer, symbol->name, binding->type);
  }
  return code_read(lowerer, scope->routine->parameters.items[place]);
}

Code *code_add(Lowerer *lowerer, CodeKind kind, Code *value) {
  Code *code = code_new(lowerer, kind, type_simple(TYPE_ANY), value ? CODES(value) : NO_CODES);
  PUSH(lowerer->arena, *lowerer->scope->block, code);
  return code;
}

Local *code_declare(Lowerer *lowerer, const char *name, Code *value) {
  return code_add(lowerer, LOOPED_DECLARE, value)->local = code_local(lowerer, name, value->type);
}

void code_set(Lowerer *lowerer, Local *local, Code *value) {
  code_add(lowerer, LOOPED_SET, value)->local = local;
}

void code_remark(Lowerer *lowerer, Span source) {
  code_add(lowerer, LOOPED_REMARK, NULL)->text = span_text(lowerer->arena, source);
}

void code_leave_if(Lowerer *lowerer, Code *truth, Code *result) {
  Codes *block = lowerer->scope->block;
  Code *test = code_add(lowerer, LOOPED_IF, truth);
  lowerer->scope->block = &test->body;
  code_add(lowerer, result ? LOOPED_RETURN : LOOPED_CONTINUE, result);
  lowerer->scope->block = block;
}
