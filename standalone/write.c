// Chooses what a solver prints and how it searches, and puts its text together.
#include <inttypes.h>
#include <string.h>

#include "compiler/back/looped/amalgam.h"
#include "include/pz.h"
#include "standalone/writer.h"

static const char *const KEY_NAMES[KEYS] = {"status", "optimum",   "answers", "answer",
                                            "shown",  "positions", "depth"};

void writer_use(Writer *writer, const char *words) { text_add(&writer->uses, "%s ", words); }

void writer_define(Writer *writer, const char *type, const char *name, int64_t value,
                   const char *remark) {
  const char *spelt = !text_equal(type, "bool") ? text_format(writer->arena, "%" PRId64, value)
                      : value                   ? "true"
                                                : "false";
  text_add(&writer->constants, "static const %s %s = %s;%s%s\n", type, name, spelt,
           remark ? " // " : "", remark ? remark : "");
}

void writer_refuse(Writer *writer, Span span, const char *what) {
  if (writer->is_refused)
    return;
  writer->is_refused = true;
  diag_error(writer->puzzle->diags, span, "a solver in C cannot be written where %s", what);
  diag_note(writer->puzzle->diags, (Span){0},
            "with a name that does not end in .c, 'pz build' writes a program for any puzzle");
}

void writer_open(Writer *writer, Scope *scope, const char *name) {
  lower_open(writer->lowerer, scope, name, (Span){0}, false);
}

void writer_close(Writer *writer, Code *result) {
  lower_close(writer->lowerer, result ? result : writer_int(writer, 0));
}

Code *writer_call(Writer *writer, const char *name, Codes arguments) {
  writer->lowerer->scope->allocations++;
  return code_call_own(writer->lowerer, type_simple(TYPE_INT), name, arguments);
}

Code *writer_int(Writer *writer, int64_t number) {
  return code_number(writer->lowerer, TYPE_INT, number);
}

Code *writer_bool(Writer *writer, bool truth) {
  return code_number(writer->lowerer, TYPE_BOOL, truth);
}

Code *writer_string(Writer *writer, const char *text) { return code_string(writer->lowerer, text); }

Code *writer_list(Writer *writer, const Node *node) {
  Code *some = lower_node(writer->lowerer, node);
  return type_is_collection(some->type) ? some
                                        : lower_list(writer->lowerer, some->type, CODES(some));
}

static bool has_key(const Question *question, Key key) {
  Want want = question->want;
  switch (key) {
  case KEY_OPTIMUM: return question->objective && want != WANT_EXPLORE;
  case KEY_ANSWERS: return want == WANT_COUNT || want == WANT_UNIQUE || want == WANT_LIST;
  case KEY_ANSWER: return want != WANT_COUNT && want != WANT_EXPLORE;
  case KEY_SHOWN: return question->answer && want != WANT_COUNT && want != WANT_EXPLORE;
  case KEY_POSITIONS:
  case KEY_DEPTH: return want == WANT_EXPLORE;
  default: return true;
  }
}

static Key usual_key(const Question *question) {
  return question->want == WANT_EXPLORE                                  ? KEY_POSITIONS
         : question->want == WANT_COUNT || question->want == WANT_UNIQUE ? KEY_ANSWERS
         : question->objective && question->want == WANT_ONE             ? KEY_OPTIMUM
                                                                         : KEY_ANSWER;
}

// Returns false after an error.
static bool choose_key(Writer *writer) {
  Text keys = {.arena = writer->arena};
  writer->key = writer->order.key ? KEYS : usual_key(writer->question);
  for (Key key = 0; writer->order.key && key < KEYS; key++)
    if (has_key(writer->question, key)) {
      text_add(&keys, "%s%s", keys.length ? ", " : "", KEY_NAMES[key]);
      writer->key = text_equal(writer->order.key, KEY_NAMES[key]) ? key : writer->key;
    }
  if (writer->key == KEYS)
    diag_error(writer->puzzle->diags, (Span){0},
               "a solver in C cannot print '%s' for this question, but only: %s", writer->order.key,
               text_string(&keys));
  return writer->key != KEYS;
}

static void use_key(Writer *writer) {
  static const char *const words[KEYS] = {"STATUS", "OPTIMUM",   "ANSWERS", "ANSWER",
                                          "SHOWN",  "POSITIONS", "DEPTH"};
  bool prints_moves = writer->is_lone && writer->key == KEY_OPTIMUM;
  writer_use(writer,
             text_format(writer->arena, "PRINTS_%s", prints_moves ? "MOVES" : words[writer->key]));
  if (writer->question->want == WANT_LIST &&
      (writer->key == KEY_ANSWER || writer->key == KEY_SHOWN))
    writer_use(writer, "LISTS");
  text_add(&writer->constants, "static const char NONE[] = %s; // where there is no figure\n",
           c_string(writer->arena, writer->order.none ? writer->order.none : ""));
}

static void write_rules(Writer *writer) {
  void (*write_own)(Writer *) = write_play;
  if (writer->question->is_play) {
    plan_play(writer);
  } else if (plan_lone_route(writer)) {
    write_own = write_lone_route;
  } else {
    plan_formula(writer);
    write_own = write_formula;
  }
  if (writer->is_refused)
    return;
  writer_use(writer, writer->is_lone ? "" : "TABLES ENGINES SCRATCH");
  write_params(writer);
  write_declarations(writer);
  write_own(writer);
  if (!writer->is_lone)
    write_answers(writer);
  use_key(writer);
  for (int i = 0; i < writer->lowerer->looped.routines.count; i++) {
    const Routine *routine = writer->lowerer->looped.routines.items[i];
    if (routine->refusal)
      writer_refuse(writer, routine->refused, routine->refusal);
  }
}

// As a comment, in lines that fit.
static void add_paragraph(Text *text, const char *words) {
  enum { COLUMNS = 100 };
  Strings all = text_fields(text->arena, c_remark(text->arena, words), " ");
  Text line = {.arena = text->arena};
  for (int i = 0; i <= all.count; i++) {
    if (line.length && (i == all.count || line.length + strlen(all.items[i]) + 4 > COLUMNS)) {
      text_add(text, "// %s\n", c_remark(text->arena, line.chars));
      line.length = 0;
    }
    if (i < all.count)
      text_add(&line, "%s%s", line.length ? " " : "", all.items[i]);
  }
}

static void add_banner(const Writer *writer, Text *text) {
  Arena *arena = writer->arena;
  add_paragraph(text, text_format(arena,
                                  "%s: %s. A solver written by pz %s; it needs only the C library.",
                                  writer->order.title, writer->question->name, PZ_VERSION));
  text_add(text, "// To build it: cc -std=c11 -O2 -o solver solver.c\n//\n");
  const char *input = writer->input
                          ? text_format(arena,
                                        "It reads instances from standard input, %s. With none, it "
                                        "solves the puzzle as it is written. For each, it",
                                        writer->input)
                          : "It takes no instances, and";
  add_paragraph(text, text_format(arena, "%s prints '%s'. It searches %s.", input,
                                  KEY_NAMES[writer->key], writer->method));
  text_add(text, "//\n"
                 "// With -DPZ_NO_MAIN it has no main(), and offers just this function:\n"
                 "//\n"
                 "//     int solve_puzzle(const char *input, void (*print)(void *, const char *, "
                 "bool), void *context);\n"
                 "//\n"
                 "// It calls print(context, text, is_error) with each result, or with why there "
                 "is none. It returns\n"
                 "// 0, 2 after a bad instance, or 3 if one is not settled. It keeps no state, and "
                 "frees all it takes.\n");
}

static const char *assemble(Writer *writer) {
  Arena *arena = writer->arena;
  Amalgam *amalgam = amalgam_new(arena, text_string(&writer->uses));
  amalgam_add_library(amalgam);
  amalgam_add_file(amalgam, "standalone/parts/declarations.h");
  for (int i = 0; i < writer->helpers.count; i++)
    amalgam_add_file(amalgam, text_format(arena, "standalone/parts/%s", writer->helpers.items[i]));
  amalgam_add_text(amalgam,
                   text_format(arena, "// The rules.\n\n%s%s", text_string(&writer->constants),
                               looped_print_c(arena, &writer->lowerer->looped)));
  amalgam_add_file(amalgam, text_format(arena, "standalone/parts/%s", writer->search));
  amalgam_add_file(amalgam, "standalone/parts/program.h");
  Text text = {.arena = arena};
  add_banner(writer, &text);
  text_add_string(&text, amalgam_finish(amalgam, "solve_puzzle main"));
  return text_string(&text);
}

const char *standalone_write(Puzzle *puzzle, SolverOrder order) {
  Arena *arena = puzzle->arena;
  const Question *question = puzzle->question;
  Writer writer = {.arena = arena,
                   .puzzle = puzzle,
                   .question = question,
                   .order = order,
                   .lowerer = lowerer_new(arena, question, true),
                   .mentions = NEW_ARRAY(arena, Mentions *, question->symbol_count),
                   .uses.arena = arena,
                   .constants.arena = arena};
  if (question->want == WANT_HARDEST)
    writer_refuse(&writer, (Span){0}, "the question is 'hardest'");
  if (writer.is_refused || !choose_key(&writer))
    return NULL;
  write_rules(&writer);
  return writer.is_refused ? NULL : assemble(&writer);
}
