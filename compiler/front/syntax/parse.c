#include "compiler/front/syntax/parse.h"

#include "compiler/front/syntax/parser_state.h"
#include "parser.h"

Stmts parse_statements(Arena *arena, Diagnostics *diags, const Source *source) {
  Parser parser = {.arena = arena, .diags = diags, .source = source};
  scan_source(&parser);
  if (layout_statements(&parser))
    pzparse(&parser);
  return parser.statements;
}

Node *parse_expression(Arena *arena, Diagnostics *diags, const Source *source) {
  Parser parser = {.arena = arena, .diags = diags, .source = source};
  int errors = diags->errors;
  scan_source(&parser);
  if (layout_expression(&parser))
    pzparse(&parser);
  return diags->errors == errors ? parser.expression : NULL;
}

static const char ROW_HINT[] = "a line that starts with '|' is a picture row; to continue a union, "
                               "put the '|' at the end of the line above";

static void report_bad_start(Parser *parser, Token token) {
  const char *word = span_text(parser->arena, token.span);
  if (token.kind == T_MOVE || token.kind == T_AUTO || token.kind == T_ASK) {
    diag_error(parser->diags, token.span, "'%s' cannot stand inside another block", word);
    return;
  }
  diag_error(parser->diags, token.span, "no statement starts with '%s'", word);
  if (token.kind == T_ROW) {
    diag_note(parser->diags, (Span){0}, "%s", ROW_HINT);
    return;
  }
  if (parser->next < parser->tokens.count && parser->tokens.items[parser->next].kind == '=') {
    diag_note(parser->diags, (Span){0},
              "write 'let %s = ...' to define it, or 'set %s = ...' in a rule to change it", word,
              word);
    return;
  }
  Suggestion suggestion = {.word = word};
  for (StmtKind kind = 0; kind < STMT_KINDS; kind++)
    text_suggest(&suggestion, stmt_word(kind));
  diag_suggest(parser->diags, &suggestion);
}

// After a whole operand any operator may follow, and naming them all would hide what matters.
static const char *describe_expected(Arena *arena, const char **names, int count) {
  static const char *const operators[] = {
      "'and'", "'or'", "'not'", "'implies'", "'in'", "'=='", "'!='",          "'<='",
      "'>='",  "'..'", "'<'",   "'>'",       "'|'",  "'&'",  "'+'",           "'-'",
      "'*'",   "'/'",  "'%'",   "'('",       "'['",  "'.'",  "a picture row", "'while'"};
  if (text_is_among(names, count, "a number"))
    return "an expression";
  bool after_operand = text_is_among(names, count, "'+'");
  Strings kept = {0};
  if (after_operand)
    PUSH(arena, kept, "an operator");
  for (int i = 0; i < count; i++)
    if (!after_operand || !text_is_among(operators, COUNT_OF(operators), names[i]))
      PUSH(arena, kept, text_equal(names[i], "end of file") ? "the end" : names[i]);
  Text text = {.arena = arena};
  for (int i = 0; i < kept.count; i++)
    text_add(&text, "%s%s", i == 0 ? "" : i + 1 < kept.count ? ", " : " or ", kept.items[i]);
  return text_string(&text);
}

// Whether the statement in hand is a `start` or `goal` that goes on on the next line.
static bool may_be_a_picture(const Parser *parser) {
  const Token *tokens = parser->tokens.items;
  int at = parser->next - 1;
  while (at > 0 && tokens[at].indent < 0)
    at--;
  return at > 0 && (tokens[at - 1].kind == T_START || tokens[at - 1].kind == T_GOAL);
}

static const char *hint_for(const Parser *parser, Token token, const char **expected, int count) {
  if (token.kind == T_ROW)
    return ROW_HINT;
  if (token.kind == '|' && text_is_among(expected, count, "a picture row"))
    return "a picture row starts a line of its own, outside any brackets";
  if (token.kind == '=' && text_is_among(expected, count, "'=='"))
    return "did you mean '=='?";
  if ((token.kind == T_IF || token.kind == T_ELSE) && text_is_among(expected, count, "'+'"))
    return "a choice is written 'if C then A else B'";
  if (token.kind == T_WHILE)
    return "'while' follows its 'for' clause directly, before any 'if'";
  if (may_be_a_picture(parser))
    return "if this is a picture, each row starts with '|'";
  if (token.indent >= 0 && text_is_among(expected, count, "the end of the statement"))
    return "this line is indented deeper than the statement above, so it continues it";
  return NULL;
}

void report_syntax_error(Parser *parser, const char **expected, int count) {
  Token token = parser->tokens.items[parser->next - 1];
  if (text_is_among(expected, count, "'require'")) {
    report_bad_start(parser, token);
    return;
  }
  const char *wanted = describe_expected(parser->arena, expected, count);
  if (token.indent >= 0 && text_is_among(expected, count, "':'")) {
    int end = parser->tokens.items[parser->next - 2].span.end;
    token = (Token){.span = {parser->source, end, end}, .indent = -1};
  }
  if (token.span.start == token.span.end)
    diag_error(parser->diags, token.span, "expected %s here", wanted);
  else
    diag_error(parser->diags, token.span, "expected %s, not '%s'", wanted,
               span_text(parser->arena, token.span));
  const char *hint = hint_for(parser, token, expected, count);
  if (hint)
    diag_note(parser->diags, (Span){0}, "%s", hint);
}
