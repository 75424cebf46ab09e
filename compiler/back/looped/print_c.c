// The looped form as C that a person can read.
#include <ctype.h>
#include <inttypes.h>
#include <string.h>

#include "compiler/back/looped/amalgam.h"
#include "compiler/back/looped/code.h"

enum { COLUMNS = 100 };

// From the loosest to the tightest.
enum { ANY_EXPRESSION, IN_CHOICE, IN_LOGIC, IN_COMPARISON };

typedef struct {
  Arena *arena;
  Text text;
  Interner taken;     // names that no local may have
  const char **names; // by local
  bool *is_read;      // likewise
} Printer;

const char *c_name(Arena *arena, const char *text) {
  Text name = {.arena = arena};
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    text_add(&name, *c > '~' ? "u%02x" : "%c", *c > '~' || isalnum(*c) ? *c : '_');
  return name.length ? name.chars : text_format(arena, "unnamed");
}

// Neither a backslash at its end nor a trigraph may join the next line to it.
const char *c_remark(Arena *arena, const char *text) {
  Text remark = {.arena = arena};
  for (const char *c = text; *c; c += text_char_bytes(c)) {
    bool turns_text = !strncmp(c, "\xe2\x80", 2) || !strncmp(c, "\xe2\x81", 2);
    if (iscntrl((unsigned char)*c) || (turns_text && (c[2] & 0xf0) == 0xa0) ||
        (*c == '/' && c - text >= 2 && c[-1] == '?' && c[-2] == '?'))
      text_add_string(&remark, " ");
    if (!iscntrl((unsigned char)*c) && !(turns_text && (c[2] & 0xf0) == 0xa0))
      text_add_bytes(&remark, c, (size_t)text_char_bytes(c));
  }
  const char *trimmed = text_trim(arena, text_string(&remark));
  return *trimmed && trimmed[strlen(trimmed) - 1] == '\\' ? text_format(arena, "%s.", trimmed)
                                                          : trimmed;
}

const char *c_string(Arena *arena, const char *text) {
  Text string = {.arena = arena};
  for (const unsigned char *c = (const unsigned char *)text; *c; c++)
    text_add(&string,
             *c < ' ' || *c > '~'                                    ? "\\%03o"
             : *c == '"' || *c == '\\' || (*c == '?' && c[1] == '?') ? "\\%c"
                                                                     : "%c",
             *c);
  return text_format(arena, "\"%s\"", text_string(&string));
}

static const char *type_in_c(const Type *type) {
  static const char *const names[] = {
      [TYPE_ANY] = "Word",        [TYPE_INT] = "Word",          [TYPE_REAL] = "Word",
      [TYPE_BOOL] = "bool",       [TYPE_TEXT] = "String",       [TYPE_POINT] = "Point",
      [TYPE_PICTURE] = "Picture", [TYPE_MOVEMENT] = "Movement", [TYPE_ROUTE] = "Route",
      [TYPE_PIECE] = "Kind",      [TYPE_LABEL] = "Word",        [TYPE_BOARD] = "Word",
      [TYPE_TUPLE] = "List",      [TYPE_LIST] = "List",         [TYPE_SET] = "Set",
      [TYPE_MAP] = "Map"};
  return names[type->kind];
}

static const char *spaces(Printer *printer, int count) {
  return text_format(printer->arena, "%*s", count, "");
}

// A picture's symbols go a row to a line.
static const char *print_string(Printer *printer, const Code *code, int indent) {
  if (!code->number)
    return c_string(printer->arena, code->text);
  Strings symbols = text_fields(printer->arena, code->text, " ");
  Text rows = {.arena = printer->arena}, row = rows;
  for (int i = 0; i < symbols.count; i++) {
    text_add(&row, "%s ", symbols.items[i]);
    if ((i + 1) % code->number)
      continue;
    text_add(&rows, "%s%s%s", rows.length ? "\n" : "", spaces(printer, rows.length ? indent : 0),
             c_string(printer->arena, row.chars));
    row.length = 0;
  }
  return text_string(&rows);
}

static const char *print(Printer *printer, const Code *code, int level, int indent);

static bool fits(const char *text, int indent) {
  return !strchr(text, '\n') && indent + (int)strlen(text) < COLUMNS - 4;
}

// Fills lines with the parts, which `separator` follows.
static const char *join(Printer *printer, Strings parts, const char *separator, int indent) {
  Text text = {.arena = printer->arena};
  for (int i = 0, column = indent; i < parts.count; i++) {
    bool breaks = i > 0 && !fits(parts.items[i], column + (int)strlen(separator) + 1);
    text_add(&text, "%s%s%s%s", i ? separator : "", breaks ? "\n" : "",
             spaces(printer, breaks ? indent : i > 0), parts.items[i]);
    const char *line = strrchr(text.chars, '\n');
    column = line ? (int)strlen(line + 1) : indent + (int)text.length;
  }
  return text_string(&text);
}

static bool takes_env(const Code *code) {
  return code->kind == LOOPED_INVOKE ||
         (code->kind == LOOPED_CALL && (code->text || *library_info(code->number)->form != 'P'));
}

static Strings print_kids(Printer *printer, const Code *code, int level, int indent) {
  Strings parts = {NEW_ARRAY(printer->arena, const char *, code->kids.count + 1), 0,
                   code->kids.count + 1};
  if (takes_env(code))
    PUSH(printer->arena, parts, "env");
  for (int i = 0; i < code->kids.count; i++) {
    const Code *kid = code->kids.items[i];
    const char *part =
        print(printer, kid, kid->kind == code->kind && level == IN_LOGIC ? 0 : level, indent);
    PUSH(printer->arena, parts, part);
  }
  return parts;
}

static const char *name_of_call(const Code *code) {
  return code->kind == LOOPED_INVOKE ? code->routine->name
         : code->text                ? code->text
                                     : library_info(code->number)->name;
}

static const char *print_choice(Printer *printer, const Code *code, int indent) {
  Strings parts = print_kids(printer, code, IN_CHOICE, indent + 4);
  const char *first = text_format(printer->arena, "%s ? %s", parts.items[0], parts.items[1]);
  const char *line = text_format(printer->arena, "%s : %s", first, parts.items[2]);
  if (fits(line, indent))
    return line;
  return text_format(printer->arena, "%s%s%*s? %s\n%*s: %s", parts.items[0],
                     fits(first, indent) ? "" : "\n", fits(first, indent) ? 1 : indent + 4, "",
                     parts.items[1], indent + 4, "", parts.items[2]);
}

// A C compiler warns of a comparison whose outcome it can see, so there one side is hidden.
static const char *print_comparison(Printer *printer, const Code *code, int indent) {
  Strings sides = print_kids(printer, code, IN_COMPARISON, indent + 4);
  const Code *a = code->kids.items[0];
  if (a->type->kind == TYPE_BOOL || text_equal(sides.items[0], sides.items[1]))
    for (int i = 0; i < 2; i++)
      sides.items[i] = text_format(printer->arena, "(Word){%s}", sides.items[i]);
  return join(printer, sides, text_format(printer->arena, " %s", op_info(code->number)->spelling),
              indent + 4);
}

// `level` is how tightly the expression round it binds; lines after the first begin at `indent`.
static const char *print(Printer *printer, const Code *code, int level, int indent) {
  Arena *arena = printer->arena;
  const char *text;
  switch (code->kind) {
  case LOOPED_NUMBER: return code->text ? code->text : text_format(arena, "%" PRId64, code->number);
  case LOOPED_STRING: return print_string(printer, code, indent);
  case LOOPED_LOCAL: return printer->names[code->local->number];
  case LOOPED_NOT:
    return text_format(arena, "!%s", print(printer, code->kids.items[0], IN_COMPARISON, indent));
  case LOOPED_ARRAY:
    return text_format(arena, "(Word[]){%s}",
                       join(printer, print_kids(printer, code, 0, indent + 4), ",", indent + 4));
  case LOOPED_CHOOSE: text = print_choice(printer, code, indent); break;
  case LOOPED_COMPARE: text = print_comparison(printer, code, indent); break;
  case LOOPED_AND:
  case LOOPED_OR:
    text = join(printer, print_kids(printer, code, IN_LOGIC, indent),
                code->kind == LOOPED_AND ? " &&" : " ||", indent + 4);
    break;
  default:
    return text_format(arena, "%s(%s)", name_of_call(code),
                       join(printer, print_kids(printer, code, 0, indent + 4), ",", indent + 4));
  }
  int own = code->kind == LOOPED_CHOOSE    ? IN_CHOICE
            : code->kind == LOOPED_COMPARE ? IN_COMPARISON
                                           : IN_LOGIC;
  return level >= own ? text_format(arena, "(%s)", text) : text;
}

static const char *print_kid(Printer *printer, const Code *code, int i, int indent) {
  return print(printer, code->kids.items[i], ANY_EXPRESSION, indent + 4);
}

// The name of a pattern's item or of a hidden local is no word.
static const char *as_identifier(Arena *arena, const char *name) {
  char *word = arena_string(arena, name, strlen(name));
  for (char *c = word; *c; c++)
    *c = text_is_word_char(*c) || *c & 0x80 ? *c : '_';
  return word;
}

// A name of two capitals could be one of the library's or of C's.
static void name_local(Printer *printer, const Local *local, Strings *visible) {
  const char *name = as_identifier(printer->arena, local->name);
  if (*name == '_' || (isupper((unsigned char)*name) && name[1]))
    name = text_format(printer->arena, "the_%s", name);
  for (bool clashes = true; clashes;) {
    clashes = interner_find(&printer->taken, name) >= 0;
    for (int i = 0; i < visible->count; i++)
      clashes |= text_equal(visible->items[i], name);
    name = clashes ? text_format(printer->arena, "%s_", name) : name;
  }
  PUSH(printer->arena, *visible, printer->names[local->number] = name);
}

static void print_block(Printer *printer, Codes block, int indent, Strings visible);

static void print_body(Printer *printer, Codes body, int indent, Strings visible) {
  bool is_one = body.count == 1 && body.items[0]->kind != LOOPED_DECLARE &&
                body.items[0]->kind != LOOPED_REMARK;
  text_add(&printer->text, "%s\n", is_one ? "" : " {");
  print_block(printer, body, indent + 2, visible);
  if (!is_one)
    text_add(&printer->text, "%*s}\n", indent, "");
}

static void print_loop(Printer *printer, const Code *loop, int indent, Strings visible) {
  const char *first = print_kid(printer, loop, 0, indent),
             *end = print_kid(printer, loop, 1, indent);
  name_local(printer, loop->local, &visible);
  const char *name = printer->names[loop->local->number];
  text_add(&printer->text, "for (Word %s = %s; %s < %s; %s++)", name, first, name, end, name);
  print_body(printer, loop->body, indent, visible);
}

static void print_declaration(Printer *printer, const Code *code, int indent, Strings *visible) {
  const char *value = print_kid(printer, code, 0, indent);
  name_local(printer, code->local, visible);
  if (printer->is_read[code->local->number])
    text_add(&printer->text, "%s %s = %s;\n", type_in_c(code->local->type),
             printer->names[code->local->number], value);
  else
    text_add(&printer->text, "(void)(%s);\n", value);
}

static void print_block(Printer *printer, Codes block, int indent, Strings visible) {
  Text *text = &printer->text;
  visible.capacity = visible.count;
  for (int i = 0; i < block.count; i++) {
    const Code *code = block.items[i];
    text_add(text, "%*s", indent, "");
    switch (code->kind) {
    case LOOPED_REMARK: text_add(text, "// %s\n", c_remark(printer->arena, code->text)); break;
    case LOOPED_DECLARE: print_declaration(printer, code, indent, &visible); break;
    case LOOPED_FOR: print_loop(printer, code, indent, visible); break;
    case LOOPED_BREAK: text_add(text, "break;\n"); break;
    case LOOPED_CONTINUE: text_add(text, "continue;\n"); break;
    case LOOPED_RETURN: text_add(text, "return %s;\n", print_kid(printer, code, 0, indent)); break;
    case LOOPED_SET:
      text_add(text, "%s = %s;\n", printer->names[code->local->number],
               print_kid(printer, code, 0, indent));
      break;
    case LOOPED_IF:
      text_add(text, "if (%s)", print_kid(printer, code, 0, indent));
      print_body(printer, code->body, indent, visible);
      break;
    default:
      text_add(text, code->kids.items[0]->kind >= LOOPED_CALL ? "%s;\n" : "(void)(%s);\n",
               print_kid(printer, code, 0, indent));
    }
  }
}

// Notes the locals that are read and the functions that are called. Returns whether the Env is
// used.
static bool survey(Printer *printer, Codes codes) {
  bool uses_env = false;
  for (int i = 0; i < codes.count; i++) {
    const Code *code = codes.items[i];
    if (code->kind == LOOPED_LOCAL)
      printer->is_read[code->local->number] = true;
    if (code->kind == LOOPED_CALL || code->kind == LOOPED_INVOKE)
      interner_add(&printer->taken, name_of_call(code));
    uses_env |= survey(printer, code->kids);
    uses_env |= survey(printer, code->body) || takes_env(code);
  }
  return uses_env;
}

static void reserve_words_of_c(Printer *printer) {
  Strings words = text_fields(
      printer->arena,
      "asm auto bool break case char const continue default do double else enum env errno extern "
      "false float for goto if inline int linux long register restrict return short signed sizeof "
      "static stderr stdin stdout struct switch true typedef typeof union unix unsigned void "
      "volatile while",
      " ");
  printer->taken = (Interner){.arena = printer->arena};
  for (int i = 0; i < words.count; i++)
    interner_add(&printer->taken, words.items[i]);
}

static void print_routine(Printer *printer, const Routine *routine) {
  Text *text = &printer->text;
  reserve_words_of_c(printer);
  printer->is_read = NEW_ARRAY(printer->arena, bool, routine->locals.count);
  bool uses_env = survey(printer, routine->body);
  printer->names = NEW_ARRAY(printer->arena, const char *, routine->locals.count);
  text_add(text, "\n");
  if (routine->source.source)
    text_add(text, "// %s\n", c_remark(printer->arena, span_text(printer->arena, routine->source)));
  text_add(text, "static %s %s(Env *env", type_in_c(routine->type), routine->name);
  Strings visible = {0};
  for (int i = 0; i < routine->parameters.count; i++) {
    name_local(printer, routine->parameters.items[i], &visible);
    text_add(text, ", %s %s", type_in_c(routine->parameters.items[i]->type), visible.items[i]);
  }
  text_add(text, ") {\n%s", uses_env ? "" : "  (void)env;\n");
  for (int i = 0; i < routine->parameters.count; i++)
    if (!printer->is_read[routine->parameters.items[i]->number])
      text_add(text, "  (void)%s;\n", visible.items[i]);
  print_block(printer, routine->body, 2, visible);
  text_add(text, "}\n");
}

const char *looped_print_c(Arena *arena, const Looped *looped) {
  Printer printer = {.arena = arena, .text.arena = arena};
  Strings slots = {0};
  for (int i = 0; i < looped->slots.count; i++)
    PUSH(arena, slots, looped->slots.items[i].name);
  PUSH(arena, slots, "KEPT_VALUES");
  const char *names = join(&printer, slots, ",", 2);
  text_add(&printer.text, fits(names, 8) ? "enum { %s };\n" : "enum {\n  %s\n};\n", names);
  for (int i = 0; i < looped->routines.count; i++)
    print_routine(&printer, looped->routines.items[i]);
  return text_string(&printer.text);
}

const char *looped_emit_c(Arena *arena, const Looped *looped) {
  Text text = {.arena = arena};
  text_add(&text, "// The rules.\n\n%s", looped_print_c(arena, looped));
  for (int i = 0; i < looped->routines.count; i++) {
    const Routine *routine = looped->routines.items[i];
    text_add(
        &text,
        "\nstatic Word run_%d(Env *env, const Word *words, const void *library) {\n  return %s(env",
        i, routine->name);
    for (int j = 0; j < routine->parameters.count; j++)
      text_add(&text, ", words[%d]", j);
    text_add(&text, ");\n}\n");
  }
  text_add(&text, "\ntypedef Word Run(Env *env, const Word *words, const void *library);\n\n"
                  "Run *const pz_functions[] = {\n");
  for (int i = 0; i < looped->routines.count; i++)
    text_add(&text, "    run_%d,\n", i);
  text_add(&text, "};\n");
  Amalgam *amalgam = amalgam_new(arena, NULL);
  amalgam_add_library(amalgam);
  amalgam_add_text(amalgam, text_string(&text));
  return amalgam_finish(amalgam, "pz_functions");
}
