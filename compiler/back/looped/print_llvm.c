// The looped form as an LLVM module. Locals live in memory, for LLVM to promote, and the library is
// called through its table.
#include <inttypes.h>

#include "compiler/back/looped/code.h"

typedef struct {
  Arena *arena;
  Text allocas, body;
  int values, labels;
  int next_round; // the label that `continue` goes to
} Printer;

static const char *fresh(Printer *printer) {
  return text_format(printer->arena, "%%v%d", printer->values++);
}

PRINTF_LIKE(2) static const char *assign(Printer *printer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *name = fresh(printer);
  text_add(&printer->body, "  %s = %s\n", name, text_vformat(printer->arena, format, arguments));
  va_end(arguments);
  return name;
}

static void jump(Printer *printer, int target, int next) {
  text_add(&printer->body, "  br label %%b%d\nb%d:\n", target, next);
}

static void branch(Printer *printer, const char *word, int if_true, int if_false, int next) {
  const char *truth = assign(printer, "icmp ne i64 %s, 0", word);
  text_add(&printer->body, "  br i1 %s, label %%b%d, label %%b%d\nb%d:\n", truth, if_true, if_false,
           next);
}

static void store(Printer *printer, const char *word, const char *place) {
  text_add(&printer->body, "  store i64 %s, i64* %s\n", word, place);
}

static const char *reserve(Printer *printer, int words) {
  const char *name = fresh(printer);
  text_add(&printer->allocas, "  %s = alloca i64, i32 %d\n", name, words + 1);
  return name;
}

static const char *place_of(Printer *printer, const Local *local) {
  return text_format(printer->arena, "%%local%d", local->number);
}

static const char *compute(Printer *printer, const Code *code);

static const char *compute_array(Printer *printer, Codes items) {
  const char *array = reserve(printer, items.count);
  for (int i = 0; i < items.count; i++) {
    const char *word = compute(printer, items.items[i]);
    store(printer, word, assign(printer, "getelementptr i64, i64* %s, i64 %d", array, i));
  }
  return array;
}

static const char *compute_call(Printer *printer, const Code *code) {
  const char *words[MOST_ARGUMENTS];
  for (int i = 0; i < MOST_ARGUMENTS; i++)
    words[i] = i < code->kids.count ? compute(printer, code->kids.items[i]) : "0";
  const char *entry =
      assign(printer, "getelementptr %%Thunk*, %%Thunk** %%library, i64 %" PRId64, code->number);
  const char *thunk = assign(printer, "load %%Thunk*, %%Thunk** %s", entry);
  return assign(printer, "call i64 %s(i8* %%env, i64 %s, i64 %s, i64 %s, i64 %s)", thunk, words[0],
                words[1], words[2], words[3]);
}

// `and` and `or` are choices whose one side is the condition itself.
static const char *compute_choice(Printer *printer, const Code *code) {
  const char *result = reserve(printer, 0), *condition = compute(printer, code->kids.items[0]);
  int first = printer->labels;
  printer->labels += 3;
  branch(printer, condition, first, first + 1, first);
  for (int side = 0; side < 2; side++) {
    bool is_settled = code->kind == (side ? LOOPED_AND : LOOPED_OR);
    int kid = code->kind == LOOPED_CHOOSE ? 1 + side : 1;
    store(printer, is_settled ? condition : compute(printer, code->kids.items[kid]), result);
    jump(printer, first + 2, first + 1 + side);
  }
  return assign(printer, "load i64, i64* %s", result);
}

static const char *compute_comparison(Printer *printer, Op op, const Code *a, const Code *b) {
  static const char *const tests[] = {"eq", "ne", "slt", "sle", "sgt", "sge"}; // from OP_EQUAL on
  const char *left = compute(printer, a), *right = b ? compute(printer, b) : "0";
  const char *truth = assign(printer, "icmp %s i64 %s, %s", tests[op - OP_EQUAL], left, right);
  return assign(printer, "zext i1 %s to i64", truth);
}

static const char *compute(Printer *printer, const Code *code) {
  Code *const *kids = code->kids.items;
  switch (code->kind) {
  case LOOPED_NUMBER: return text_format(printer->arena, "%" PRId64, code->number);
  case LOOPED_LOCAL: return assign(printer, "load i64, i64* %s", place_of(printer, code->local));
  case LOOPED_ARRAY:
    return assign(printer, "ptrtoint i64* %s to i64", compute_array(printer, code->kids));
  case LOOPED_NOT: return compute_comparison(printer, OP_EQUAL, kids[0], NULL);
  case LOOPED_COMPARE: return compute_comparison(printer, (Op)code->number, kids[0], kids[1]);
  case LOOPED_CALL: return compute_call(printer, code);
  case LOOPED_INVOKE:
    return assign(printer, "call i64 @pz.%s(i8* %%env, i64* %s, %%Thunk** %%library)",
                  code->routine->name, compute_array(printer, code->kids));
  default: return compute_choice(printer, code);
  }
}

static void print_block(Printer *printer, Codes block);

static void print_loop(Printer *printer, const Code *loop) {
  const char *counter = place_of(printer, loop->local);
  store(printer, compute(printer, loop->kids.items[0]), counter);
  const char *end = compute(printer, loop->kids.items[1]);
  int test = printer->labels, outer = printer->next_round;
  printer->labels += 4;
  printer->next_round = test + 2;
  jump(printer, test, test);
  const char *now = assign(printer, "load i64, i64* %s", counter);
  const char *goes_on = assign(printer, "icmp slt i64 %s, %s", now, end);
  branch(printer, assign(printer, "zext i1 %s to i64", goes_on), test + 1, test + 3, test + 1);
  print_block(printer, loop->body);
  jump(printer, test + 2, test + 2);
  store(printer, assign(printer, "add i64 %s, 1", now), counter);
  jump(printer, test, test + 3);
  printer->next_round = outer;
}

static void print_statement(Printer *printer, const Code *code) {
  const char *word = code->kids.count ? compute(printer, code->kids.items[0]) : NULL;
  int label = printer->labels;
  printer->labels += 2;
  if (code->kind == LOOPED_DECLARE || code->kind == LOOPED_SET) {
    store(printer, word, place_of(printer, code->local));
  } else if (code->kind == LOOPED_IF) {
    branch(printer, word, label, label + 1, label);
    print_block(printer, code->body);
    jump(printer, label + 1, label + 1);
  } else if (code->kind == LOOPED_CONTINUE || code->kind == LOOPED_BREAK) {
    jump(printer, printer->next_round + (code->kind == LOOPED_BREAK), label);
  } else if (code->kind == LOOPED_RETURN) {
    text_add(&printer->body, "  ret i64 %s\nb%d:\n", word, label);
  }
}

static void print_block(Printer *printer, Codes block) {
  for (int i = 0; i < block.count; i++)
    (block.items[i]->kind == LOOPED_FOR ? print_loop : print_statement)(printer, block.items[i]);
}

static void print_routine(Text *text, const Routine *routine) {
  Printer printer = {.arena = text->arena, .allocas.arena = text->arena, .body.arena = text->arena};
  for (int i = 0; i < routine->locals.count; i++)
    text_add(&printer.allocas, "  %%local%d = alloca i64\n", i);
  for (int i = 0; i < routine->parameters.count; i++) {
    const char *place = assign(&printer, "getelementptr i64, i64* %%arguments, i64 %d", i);
    store(&printer, assign(&printer, "load i64, i64* %s", place),
          place_of(&printer, routine->parameters.items[i]));
  }
  print_block(&printer, routine->body);
  text_add(text,
           "\ndefine internal i64 @pz.%s(i8* %%env, i64* %%arguments, %%Thunk** %%library) {\n"
           "entry:\n%s%s  unreachable\n}\n",
           routine->name, text_string(&printer.allocas), text_string(&printer.body));
}

const char *looped_emit_llvm(Arena *arena, const Looped *looped) {
  Text text = {.arena = arena};
  text_add(&text, "; Rules in the looped form, written by pz.\n"
                  "%%Thunk = type i64 (i8*, i64, i64, i64, i64)\n"
                  "%%Routine = type i64 (i8*, i64*, %%Thunk**)\n");
  for (int i = 0; i < looped->routines.count; i++)
    print_routine(&text, looped->routines.items[i]);
  text_add(&text, "\n@pz_functions = constant [%d x %%Routine*] [", looped->routines.count);
  for (int i = 0; i < looped->routines.count; i++)
    text_add(&text, "%s%%Routine* @pz.%s", i ? ", " : "", looped->routines.items[i]->name);
  text_add(&text, "]\n");
  return text_string(&text);
}
