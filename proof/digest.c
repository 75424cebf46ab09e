// The digest goes by the words as they were written, and by nothing that the compiler derives, so
// it stays the same from one version of pz to the next. It only gives a mix-up a clear message:
// every check is made against the puzzle itself.
#include "compiler/front/syntax/draft.h"
#include "compiler/front/value/print.h"
#include "proof/certificate.h"

// A row of a picture is one token, whose spaces may be many or few.
static void add_token(Text *text, Span span) {
  const char *chars = span.source->text + span.start,
             *word = arena_string(text->arena, chars, (size_t)(span.end - span.start));
  Strings parts = text_fields(text->arena, word, *word == '"' ? "" : " \t");
  for (int i = 0; i < parts.count && !text_equal(word, ";"); i++)
    text_add(text, "%s ", parts.items[i]);
}

static void add_words(Text *text, Span span) {
  const char *chars =
      arena_string(text->arena, span.source->text + span.start, (size_t)(span.end - span.start));
  Tokens tokens = draft_scan(text->arena, source_from_text(text->arena, "", chars));
  for (int i = 0; i < tokens.count; i++)
    add_token(text, tokens.items[i].span);
  text_add_string(text, "\n");
}

static void add_statements(Text *text, Stmts statements) {
  for (int i = 0; i < statements.count; i++) {
    const Stmt *stmt = statements.items[i];
    StmtKind kind = stmt->kind;
    if (kind != STMT_PUZZLE && kind != STMT_PARAM && kind != STMT_EXPECT && kind != STMT_DRAW &&
        (kind < STMT_LIST || kind > STMT_HARDEST))
      add_words(text, stmt->span);
    add_statements(text, stmt->body);
  }
}

uint64_t certificate_digest(Puzzle *puzzle) {
  const Question *question = puzzle->question;
  Arena arena = {.heap = arena_heap(puzzle->arena)};
  Text text = {.arena = &arena};
  add_statements(&text, question->program->statements);
  add_statements(&text, program_find_ask(question->program, question->name)->body);
  for (int i = 0; i < question->params.count; i++) {
    const Symbol *param = question->params.items[i];
    Value value = eval_symbol(puzzle->eval, param);
    text_add(&text, "%s = %s\n", param->name, print_string(&arena, value, PRINT_SOURCE));
    if (value.kind == VALUE_MOVEMENT || value.kind == VALUE_BOARD)
      add_words(&text, param->value->span);
  }
  if (question->count_by)
    add_words(&text, question->count_by->span);
  text_add(&text, "up to %u\n", question->up_to);
  uint64_t digest = hash_bytes(text.chars, text.length);
  arena_free(&arena);
  return digest;
}
