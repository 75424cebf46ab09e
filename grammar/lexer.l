/* Cuts a source into tokens. Only the reserved words are known here: the layout pass decides
   which other names are statement or clause words. */
%option reentrant noyywrap nounput noinput nodefault never-interactive 8bit warn
%option noyyalloc noyyrealloc noyyfree
%option prefix="pz" extra-type="Parser *"

%{
#include <utf8proc.h>

#include "compiler/front/syntax/parser_state.h"
#include "parser.h"

#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, heap_fail(heap_of(yyscanner)))
#define YY_USER_ACTION yyextra->offset += yyleng;
#define EMIT(kind) emit(yyextra, kind, yyleng)
#define REFUSE(...) diag_error(yyextra->diags, last_span(yyextra, yyleng), __VA_ARGS__)
#define GIVE_BACK(kept) do { yyextra->offset -= yyleng - (kept); yyless(kept); } while (0)

// flex would keep it for echoing, which no rule does.
#undef stdout
#define stdout NULL

enum { TAB_WIDTH = 8 };

static Heap *heap_of(yyscan_t scanner);

static Span last_span(const Parser *parser, int length) {
  return (Span){parser->source, parser->offset - length, parser->offset};
}

static int indent_at(const char *text, int offset) {
  int start = offset;
  while (start > 0 && (text[start - 1] == ' ' || text[start - 1] == '\t'))
    start--;
  if (start > 0 && text[start - 1] != '\n')
    return -1;
  int indent = 0;
  for (int i = start; i < offset; i++)
    indent += text[i] == '\t' ? TAB_WIDTH - indent % TAB_WIDTH : 1;
  return indent;
}

// For characters that cannot be seen, or look like others.
static unsigned code_point(const char *text) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
  return (unsigned)code;
}

static void emit(Parser *parser, int kind, int length) {
  Span span = last_span(parser, length);
  PUSH(parser->arena, parser->tokens, (Token){kind, span, indent_at(parser->source->text, span.start)});
}
%}

%x ROW

DIGITS [0-9]+(_[0-9]+)*
WIDE   [\x80-\xff][\x80-\xbf]*
LETTER [A-Za-z_]|[\xc3-\xdf][\x80-\xbf]|[\xe3-\xed][\x80-\xbf]{2}

%%

[ \t\n\f]+                  ;
"#".*                       ;

"|"                         {
                              bool first = indent_at(yyextra->source->text, yyextra->offset - 1) >= 0;
                              if (first && yyextra->open_brackets <= 0) {
                                GIVE_BACK(0);
                                BEGIN(ROW);
                              } else {
                                EMIT('|');
                              }
                            }
<ROW>.+                     { EMIT(T_ROW); BEGIN(INITIAL); }
<ROW>\n                     BEGIN(INITIAL);

"and"                       EMIT(T_AND);
"or"                        EMIT(T_OR);
"not"                       EMIT(T_NOT);
"implies"                   EMIT(T_IMPLIES);
"in"                        EMIT(T_IN);
"for"                       EMIT(T_FOR);
"if"                        EMIT(T_IF);
"then"                      EMIT(T_THEN);
"else"                      EMIT(T_ELSE);
"true"|"false"              EMIT(T_BOOL);
{LETTER}({LETTER}|[0-9])*   EMIT(T_NAME);

{DIGITS}                    EMIT(T_INT);
{DIGITS}"."{DIGITS}         EMIT(T_REAL);
\"([^"\\\n]|\\[\"\\])*\"    EMIT(T_TEXT);
\"([^"\\\n]|\\.)*\"         { REFUSE("a text allows only the escapes \\\" and \\\\"); EMIT(T_TEXT); }
\"([^"\\\n]|\\.)*           { REFUSE("this text has no closing quote"); EMIT(T_PZerror); }

"=="                        EMIT(T_EQUAL);
"!="                        EMIT(T_UNEQUAL);
"<="                        EMIT(T_AT_MOST);
">="                        EMIT(T_AT_LEAST);
".."                        EMIT(T_DOTS);
[(\[{]                      { yyextra->open_brackets++; EMIT(yytext[0]); }
[)\]}]                      { yyextra->open_brackets--; EMIT(yytext[0]); }
[-+*/%&<>=,.:;]             EMIT(yytext[0]);

"&&"                        { REFUSE("write 'and' instead of '&&'"); EMIT(T_AND); }
"**"                        { REFUSE("write pow(x, n) for a power"); EMIT('*'); }
"^"                         { REFUSE("write pow(x, n) for a power, or xor(a, b) for exclusive or"); EMIT('*'); }
"//".*                      REFUSE("a comment starts with '#', and '/' already rounds down");
"!"                         { REFUSE("write 'not' instead of '!'"); EMIT(T_NOT); }
'|\xe2\x80[\x98\x99\x9c\x9d] { REFUSE("a text goes between straight double quotes"); EMIT(T_PZerror); }
[[:graph:]]                 { REFUSE("unexpected character '%s'", yytext); EMIT(T_PZerror); }
{WIDE}                      { REFUSE("unexpected character '%s' (U+%04X)", yytext, code_point(yytext)); EMIT(T_PZerror); }
\x1b"["[0-9;]*"m"           REFUSE("this is a terminal's colour code; save the file as plain text");
.                           { REFUSE("unexpected control character (U+%04X)", code_point(yytext)); EMIT(T_PZerror); }

%%

static Heap *heap_of(yyscan_t scanner) { return arena_heap(pzget_extra(scanner)->arena); }

void *pzalloc(size_t bytes, yyscan_t scanner) { return heap_alloc(heap_of(scanner), bytes); }

// The one buffer holds the whole source, so nothing ever grows.
void *pzrealloc(void *memory, size_t bytes, yyscan_t scanner) {
  (void)memory, (void)bytes;
  heap_fail(heap_of(scanner));
}

void pzfree(void *memory, yyscan_t scanner) {
  (void)scanner;
  heap_free(memory);
}

void scan_source(Parser *parser) {
  yyscan_t scanner;
  pzlex_init_extra(parser, &scanner);
  pz_scan_bytes(parser->source->text, parser->source->length, scanner);
  pzlex(scanner);
  pzlex_destroy(scanner);
}
