// The routines that judge an answer and write it out.
#include "compiler/front/resolve/composites.h"
#include "standalone/writer.h"

// What `answer E` and `count by E` leave undefined is no answer.
static void write_objective(Writer *writer) {
  Lowerer *lowerer = writer->lowerer;
  const Question *question = writer->question;
  const Stmt *objective = question->want == WANT_EXPLORE ? NULL : question->objective;
  const Stmt *others[] = {question->answer, question->count_by};
  Scope scope;
  writer_open(writer, &scope, "objective");
  for (int i = 0; i < COUNT_OF(others); i++)
    if (others[i]) {
      code_remark(lowerer, others[i]->span);
      code_add(lowerer, LOOPED_DO, lower_node(lowerer, others[i]->value));
    }
  Codes aims = {0};
  for (int i = 0; objective && i < node_count(objective->value); i++) {
    Code *aim = lower_node(lowerer, node_kid(objective->value, i));
    PUSH(writer->arena, aims, aim);
  }
  if (objective)
    code_remark(lowerer, objective->span);
  writer_close(writer, lower_list(lowerer, type_simple(TYPE_INT), aims));
  writer_define(writer, "bool", "HAS_OBJECTIVE", objective != NULL, NULL);
  writer_define(writer, "int", "SENSE", objective && objective->kind == STMT_MAXIMIZE ? -1 : 1,
                "1 to minimise, -1 to maximise");
}

static bool can_print(const Type *type) {
  if (type->kind == TYPE_TUPLE)
    return can_print(type->item) && can_print(type->key);
  return type_is_collection(type) ? can_print(type->item)
                                  : type->kind <= TYPE_POINT || type->kind == TYPE_PIECE;
}

static Code *format_for(Writer *writer, const Stmt *stmt, const Type *type, const Sense *sense) {
  if (!can_print(type))
    writer_refuse(writer, stmt->span,
                  text_format(writer->arena, "it must print %s", type_name(writer->arena, type)));
  return lower_format(writer->lowerer, type, sense);
}

static void write_unknown(Writer *writer, const Stmt *stmt, bool is_alone) {
  const Symbol *own = stmt_name(stmt)->symbol, *symbol = composite_whole(own);
  const Sense *sense = writer->puzzle->senses[symbol->id];
  bool is_array = symbol == own ? symbol_keys(symbol) != NULL : symbol->type->kind == TYPE_MAP;
  Code *value = lower_symbol(writer->lowerer, symbol);
  DO(writer, "write_unknown", writer_string(writer, symbol->name),
     symbol == own || is_array ? value : lower_list(writer->lowerer, value->type, CODES(value)),
     is_array ? format_for(writer, stmt, symbol->type->key, sense->key) : writer_string(writer, ""),
     format_for(writer, stmt, is_array ? symbol->type->item : symbol->type,
                is_array ? sense->item : sense),
     writer_bool(writer, is_alone));
}

static void write_values(Writer *writer) {
  const Question *question = writer->question;
  Stmts finds = question->of[STMT_FIND];
  bool has_routes = writer_routes(writer).count, has_pieces = question->of[STMT_PLACE].count;
  Scope scope;
  writer_open(writer, &scope, "write_values");
  if (has_routes)
    DO(writer, "write_routes", writer_bool(writer, finds.count || has_pieces));
  for (int i = 0; i < finds.count; i++)
    write_unknown(writer, finds.items[i],
                  finds.count == 1 && !question->is_play && !has_routes && !has_pieces);
  if (has_pieces)
    code_add(writer->lowerer, LOOPED_DO, writer_call(writer, "write_pieces", NO_CODES));
  writer_close(writer, NULL);
}

static void write_shown(Writer *writer) {
  const Stmt *stmt = writer->question->answer;
  Scope scope;
  writer_open(writer, &scope, "write_shown");
  code_remark(writer->lowerer, stmt->span);
  Code *value = lower_node(writer->lowerer, stmt->value);
  DO(writer, "write_value", value,
     format_for(writer, stmt, value->type, writer->puzzle->answer_sense));
  writer_close(writer, NULL);
}

// Where only the status or the optimum is printed, one answer tells it.
static int most_answers(const Writer *writer) {
  Want want = writer->question->want;
  if (writer->key == KEY_ANSWERS)
    return want == WANT_UNIQUE ? 2 : 0;
  return want != WANT_LIST || writer->key == KEY_STATUS || writer->key == KEY_OPTIMUM;
}

bool writer_wants_one(const Writer *writer) { return most_answers(writer) == 1; }

void write_answers(Writer *writer) {
  lower_conditions(writer->lowerer, "is_answer", STMT_REQUIRE);
  write_objective(writer);
  if (writer->key == KEY_ANSWER)
    write_values(writer);
  if (writer->key == KEY_SHOWN || (writer->question->answer && !writer_wants_one(writer)))
    write_shown(writer);
  writer_define(writer, "Word", "MOST_ANSWERS", most_answers(writer), "0 for all");
}
