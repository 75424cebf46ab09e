#include "compiler/back/looped/definitions.h"

#include <string.h>

// A word, or one other character. `->` is `.`, and a literal is `"`.
typedef struct {
  const char *word; // NULL for a character
  char mark;
  const char *start;
  int line;
  int braces, brackets; // that are open round it
} Token;

typedef LIST(Token) Tokens;

typedef struct {
  Arena *arena;
  Tokens tokens;
  int braces, brackets;
} Scanner;

static const char *past_literal(const char *c) {
  for (char quote = *c++; *c; c += 1 + (*c == '\\' && c[1]))
    if (*c == quote)
      return c + 1;
  return c;
}

static void scan_line(Scanner *scanner, const char *c, int line) {
  while (*(c += strspn(c, " \\\n")) && !text_starts(c, "//")) {
    const char *start = c;
    Token token = {.mark = text_starts(c, "->") ? '.' : *c, .line = line};
    while (text_is_word_char(*c))
      c++;
    if (c > start && !text_is_digit(*start))
      token =
          (Token){.word = arena_string(scanner->arena, start, (size_t)(c - start)), .line = line};
    else if (c == start)
      c = *c == '"' || *c == '\'' ? past_literal(c) : c + 1 + (text_starts(c, "->"));
    scanner->braces -= token.mark == '}';
    scanner->brackets -= token.mark == ')';
    token.start = start;
    token.braces = scanner->braces;
    token.brackets = scanner->brackets;
    scanner->braces += token.mark == '{';
    scanner->brackets += token.mark == '(';
    PUSH(scanner->arena, scanner->tokens, token);
  }
}

static Token token_at(Tokens tokens, int i) {
  return i >= 0 && i < tokens.count ? tokens.items[i] : (Token){0};
}

static bool is_among(Token token, const char *words) {
  size_t length = token.word ? strlen(token.word) : 0;
  for (const char *at = words; length && (at = strstr(at, token.word)); at += length)
    if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
      return true;
  return false;
}

Strings definitions_calls(Arena *arena, const char *text) {
  Scanner scanner = {.arena = arena};
  Strings lines = text_lines(arena, text), calls = {0};
  for (int i = 0; i < lines.count; i++)
    scan_line(&scanner, lines.items[i], i);
  for (int i = 0; i < scanner.tokens.count; i++)
    if (scanner.tokens.items[i].word && token_at(scanner.tokens, i + 1).mark == '(')
      PUSH(arena, calls, scanner.tokens.items[i].word);
  return calls;
}

// The name is the last word before the parameters, the value or the end.
static const char *find_name(Tokens tokens) {
  const char *name = NULL;
  for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
    if (token->braces || token->brackets)
      continue;
    bool takes_type = is_among(token_at(tokens, (int)(token - tokens.items) - 1),
                               "__attribute__ VECTOR LIST _Static_assert");
    if (token->mark && strchr("(=[;", token->mark) && !takes_type)
      break;
    name =
        token->word && !is_among(*token, "__attribute__ enum _Static_assert") ? token->word : name;
  }
  return name;
}

static void find_names(Arena *arena, Tokens tokens, Definition *definition) {
  bool is_macro = token_at(tokens, 0).mark == '#';
  const char *name = is_macro ? token_at(tokens, 2).word : find_name(tokens);
  if (name)
    PUSH(arena, definition->names, name);
  bool is_enum = is_among(token_at(tokens, 0), "enum") || is_among(token_at(tokens, 1), "enum");
  for (int i = 1; i < tokens.count && !is_macro; i++) {
    Token token = tokens.items[i], before = tokens.items[i - 1];
    bool is_tag = is_among(before, "struct") && token_at(tokens, i + 1).mark == '{';
    if (token.word &&
        (is_tag || (is_enum && !token.brackets && strchr("{,", before.mark | !before.mark))))
      PUSH(arena, definition->names, token.word);
  }
}

// A word after a type is a variable, which hides any function of that name.
static bool is_variable(Tokens tokens, const char *word) {
  for (int i = 1; i < tokens.count; i++) {
    Token before = tokens.items[i - 1], token = tokens.items[i];
    bool follows_type =
        (before.word && !is_among(before, "return else case sizeof struct const static")) ||
        (before.mark == ',' && token_at(tokens, i + 1).mark == '=' &&
         token_at(tokens, i + 2).mark != '=') ||
        (before.mark == '*' && token_at(tokens, i + 1).mark != ';');
    if (token.word && text_equal(token.word, word) && (token.braces || token.brackets) &&
        follows_type &&
        strchr("=,);[", token_at(tokens, i + 1).mark | !token_at(tokens, i + 1).mark))
      return true;
  }
  return false;
}

static void find_mentions(Arena *arena, Tokens tokens, Definition *definition) {
  bool is_struct = is_among(token_at(tokens, is_among(token_at(tokens, 0), "typedef")), "struct");
  bool is_macro = token_at(tokens, 0).mark == '#';
  for (int i = 0; i < tokens.count; i++) {
    Token token = tokens.items[i], next = token_at(tokens, i + 1);
    SourceLine *line = &definition->lines.items[token.line];
    if (!token.word)
      continue;
    bool is_member =
        is_struct && token.braces == 1 && token.line > tokens.items[0].line &&
        (token.brackets ? token_at(tokens, i - 2).mark == '(' && token_at(tokens, i - 1).mark == '*'
                        : next.mark && strchr(",;[", next.mark));
    bool is_lower = *token.word >= 'a';
    if (is_member)
      PUSH(arena, line->declares, token.word);
    else if (token_at(tokens, i - 1).mark == '.')
      PUSH(arena, line->mentions.members, token.word);
    else if (next.mark == '(' || !is_lower || (!is_macro && !is_variable(tokens, token.word)))
      PUSH(arena, line->mentions.needs, token.word);
  }
}

static bool is_prototype(Tokens tokens) {
  bool has_value = false;
  for (int i = 0; i < tokens.count; i++)
    has_value |= tokens.items[i].mark == '=' || tokens.items[i].mark == '{';
  return !has_value && !is_among(tokens.items[0], "typedef") && tokens.items[0].mark != '#' &&
         token_at(tokens, tokens.count - 2).mark == ')';
}

// The engines' macros for inlining say `static`.
static bool is_external(Tokens tokens) {
  bool is_function = false;
  for (const Token *token = tokens.items; token < tokens.items + tokens.count; token++) {
    if (is_among(*token, "static typedef _Static_assert ALWAYS_INLINE INLINE SPECIALISED") ||
        token->mark == '#')
      return false;
    if (token->mark && strchr("={;", token->mark))
      return is_function && token->mark != '=';
    is_function = token->mark == ')';
  }
  return false;
}

// Reads from line `*next` to the end of a definition, or of a comment that stands apart.
static Definition read_definition(Arena *arena, Strings lines, int *next) {
  Definition definition = {0};
  Scanner scanner = {.arena = arena};
  for (bool ends = false; !ends && *next < lines.count;) {
    const char *line = lines.items[(*next)++];
    scan_line(&scanner, line, definition.lines.count);
    PUSH(arena, definition.lines, (SourceLine){.text = line});
    char last = token_at(scanner.tokens, scanner.tokens.count - 1).mark;
    ends = !scanner.tokens.count ? *next == lines.count || !*lines.items[*next]
           : scanner.tokens.items->mark == '#'
               ? !*line || line[strlen(line) - 1] != '\\'
               : !scanner.braces && !scanner.brackets && (last == ';' || last == '}');
  }
  Tokens tokens = scanner.tokens;
  definition.role = !tokens.count ? HEADS
                    : tokens.items->mark == '#' && !is_among(token_at(tokens, 1), "define")
                        ? BRACKETS
                    : is_prototype(tokens) ? DECLARES
                                           : DEFINES;
  if (definition.role <= DECLARES) {
    find_names(arena, tokens, &definition);
    find_mentions(arena, tokens, &definition);
    definition.is_external = is_external(tokens);
    definition.is_shared = definition.is_external || is_among(tokens.items[0], "struct");
  }
  return definition;
}

Definitions definitions_split(Arena *arena, Strings lines) {
  Definitions definitions = {0};
  bool follows_blank = true;
  for (int next = 0; next < lines.count;) {
    if (!*lines.items[next]) {
      follows_blank = true;
      next++;
      continue;
    }
    Definition definition = read_definition(arena, lines, &next);
    definition.follows_blank = follows_blank;
    follows_blank = definition.role == HEADS;
    if (definition.role != HEADS || !definitions.count)
      PUSH(arena, definitions, definition);
  }
  return definitions;
}

static void rename_in(Arena *arena, SourceLine *line, const char *name, const char *other) {
  Scanner scanner = {.arena = arena};
  Text text = {.arena = arena};
  const char *rest = line->text;
  for (int i = 0; i < line->declares.count; i++)
    if (text_equal(line->declares.items[i], name))
      return;
  scan_line(&scanner, rest, 0);
  for (int i = 0; i < scanner.tokens.count; i++) {
    Token token = scanner.tokens.items[i];
    if (is_among(token, name) && token_at(scanner.tokens, i - 1).mark != '.') {
      text_add(&text, "%.*s%s", (int)(token.start - rest), rest, other);
      rest = token.start + strlen(name);
    }
  }
  line->text = text_format(arena, "%s%s", text_string(&text), rest);
}

void definitions_rename(Arena *arena, Definitions definitions, const char *name,
                        const char *other) {
  for (int i = 0; i < definitions.count; i++)
    for (int j = 0; j < definitions.items[i].lines.count; j++)
      if (strstr(definitions.items[i].lines.items[j].text, name))
        rename_in(arena, &definitions.items[i].lines.items[j], name, other);
}

void names_add(Interner *set, Strings names) {
  for (int i = 0; i < names.count; i++)
    interner_add(set, names.items[i]);
}

bool names_have_any(const Interner *set, Strings names) {
  for (int i = 0; i < names.count; i++)
    if (interner_find(set, names.items[i]) >= 0)
      return true;
  return false;
}
