// Registers are assigned once and used only within the test that defines them, so each is one SSA
// value as it stands. Only the output pointer lives in memory, for LLVM to promote.
#include "compiler/back/llvm/emit_llvm.h"

#include <inttypes.h>
#include <string.h>

#include "compiler/back/kernel/lower.h"

enum { MOST_SELECTS = 4 };

// runtime/machine/words.h, in LLVM's language.
static const char WORDS[] = "%HostCall = type i64 (i8*, i32, i64*)\n"
                            "%Function = type i64 (i64*, i64, i64*, %HostCall*, i8*)\n\n"
                            "declare i64 @llvm.ctpop.i64(i64)\n"
                            "declare i64 @llvm.cttz.i64(i64, i1)\n"
                            "declare i64 @llvm.smin.i64(i64, i64)\n"
                            "declare i64 @llvm.smax.i64(i64, i64)\n\n"
                            "define internal i64 @floor_modulo(i64 %a, i64 %b) alwaysinline {\n"
                            "  %next = add i64 %b, 1\n"
                            "  %is_trivial = icmp ult i64 %next, 2\n"
                            "  %divisor = select i1 %is_trivial, i64 1, i64 %b\n"
                            "  %rest = srem i64 %a, %divisor\n"
                            "  %signs = xor i64 %rest, %b\n"
                            "  %differ = icmp slt i64 %signs, 0\n"
                            "  %is_inexact = icmp ne i64 %rest, 0\n"
                            "  %is_short = and i1 %differ, %is_inexact\n"
                            "  %more = select i1 %is_short, i64 %b, i64 0\n"
                            "  %result = add i64 %rest, %more\n"
                            "  ret i64 %result\n}\n\n"
                            "define internal i64 @floor_divide(i64 %a, i64 %b) alwaysinline {\n"
                            "  %next = add i64 %b, 1\n"
                            "  %is_trivial = icmp ult i64 %next, 2\n"
                            "  %divisor = select i1 %is_trivial, i64 1, i64 %b\n"
                            "  %quotient = sdiv i64 %a, %divisor\n"
                            "  %rest = srem i64 %a, %divisor\n"
                            "  %signs = xor i64 %a, %b\n"
                            "  %differ = icmp slt i64 %signs, 0\n"
                            "  %is_inexact = icmp ne i64 %rest, 0\n"
                            "  %is_over = and i1 %differ, %is_inexact\n"
                            "  %less = sext i1 %is_over to i64\n"
                            "  %floor = add i64 %quotient, %less\n"
                            "  %product = mul i64 %a, %b\n"
                            "  %result = select i1 %is_trivial, i64 %product, i64 %floor\n"
                            "  ret i64 %result\n}\n\n"
                            "define internal i64 @flood(i64 %seed, i64 %set, i64* %neighbours) {\n"
                            "entry:\n"
                            "  %negated = sub i64 0, %seed\n"
                            "  %lowest = and i64 %seed, %negated\n"
                            "  %first = and i64 %lowest, %set\n"
                            "  br label %test\n"
                            "test:\n"
                            "  %reached = phi i64 [%first, %entry], [%more_reached, %step]\n"
                            "  %open = phi i64 [%first, %entry], [%more_open, %step]\n"
                            "  %is_done = icmp eq i64 %open, 0\n"
                            "  br i1 %is_done, label %done, label %step\n"
                            "step:\n"
                            "  %cell = call i64 @llvm.cttz.i64(i64 %open, i1 true)\n"
                            "  %entry_at = getelementptr i64, i64* %neighbours, i64 %cell\n"
                            "  %beside = load i64, i64* %entry_at\n"
                            "  %unreached = xor i64 %set, %reached\n"
                            "  %fresh = and i64 %beside, %unreached\n"
                            "  %more_reached = or i64 %reached, %fresh\n"
                            "  %below = add i64 %open, -1\n"
                            "  %rest = and i64 %open, %below\n"
                            "  %more_open = or i64 %rest, %fresh\n"
                            "  br label %test\n"
                            "done:\n"
                            "  ret i64 %reached\n}\n\n";

typedef struct {
  const Kernel *kernel;
  const KernelFunction *function;
  Text *text;
  int *table_bits;
} Emitter;

static void add_register(const Emitter *emitter, int64_t reg) {
  if (emitter->kernel->is_constant[reg])
    text_add(emitter->text, "%" PRId64, (int64_t)emitter->kernel->constants[reg]);
  else
    text_add(emitter->text, "%%r%" PRId64, reg);
}

// Writes the lines of a template, which `;` separates. $a, $b and $c are the instruction's
// operands, $r its result, $x its extra and $p its place; $t begins the name of a temporary.
static void fill_in(const Emitter *emitter, int place, const char *template) {
  const Instruction *at = &emitter->function->code[place];

  Text *text = emitter->text;
  for (const char *c = template; *c; c++) {
    if (c == template || c[-1] == ';')
      text_add(text, "%s", c[strcspn(c, ":;")] == ':' ? "" : "  ");
    if (*c != '$')
      text_add_bytes(text, *c == ';' ? "\n" : c, 1);
    else if (strchr("abc", *++c))
      add_register(emitter, *c == 'a' ? at->a : *c == 'b' ? at->b : at->c);
    else if (*c == 'r')
      add_register(emitter, at->result);
    else
      text_add(text, *c == 't' ? "%%t%d." : "%d", *c == 'x' ? at->extra : place);
  }
  text_add(text, "\n");
}

// NULL for the instructions that depend on a table or a list. A shift's count is masked, as the
// processor would, since LLVM makes poison of one that is too large even where it is not used.
static const char *template_of(Opcode op) {
  switch (op) {
  case CODE_NOT: return "$t0 = icmp eq i64 $a, 0;$r = zext i1 $t0 to i64";
  case CODE_AND: return "$r = and i64 $a, $b";
  case CODE_OR: return "$r = or i64 $a, $b";
  case CODE_XOR: return "$r = xor i64 $a, $b";
  case CODE_EQUAL: return "$t0 = icmp eq i64 $a, $b;$r = zext i1 $t0 to i64";
  case CODE_UNEQUAL: return "$t0 = icmp ne i64 $a, $b;$r = zext i1 $t0 to i64";
  case CODE_LESS: return "$t0 = icmp slt i64 $a, $b;$r = zext i1 $t0 to i64";
  case CODE_AT_LEAST: return "$t0 = icmp sge i64 $a, $b;$r = zext i1 $t0 to i64";
  case CODE_MATCH: return "$t0 = and i64 $a, $b;$t1 = icmp eq i64 $t0, $c;$r = zext i1 $t1 to i64";
  case CODE_ADD: return "$r = add i64 $a, $b";
  case CODE_SUBTRACT: return "$r = sub i64 $a, $b";
  case CODE_MULTIPLY: return "$r = mul i64 $a, $b";
  case CODE_DIVIDE: return "$r = call i64 @floor_divide(i64 $a, i64 $b)";
  case CODE_MODULO: return "$r = call i64 @floor_modulo(i64 $a, i64 $b)";
  case CODE_MIN: return "$r = call i64 @llvm.smin.i64(i64 $a, i64 $b)";
  case CODE_MAX: return "$r = call i64 @llvm.smax.i64(i64 $a, i64 $b)";
  case CODE_SELECT: return "$t0 = icmp ne i64 $a, 0;$r = select i1 $t0, i64 $b, i64 $c";
  case CODE_FIELD: return "$t0 = and i64 $b, 63;$t1 = lshr i64 $a, $t0;$r = and i64 $t1, $c";
  case CODE_SHIFT_LEFT: return "$t0 = and i64 $b, 63;$r = shl i64 $a, $t0";
  case CODE_POPCOUNT: return "$r = call i64 @llvm.ctpop.i64(i64 $a)";
  case CODE_LOAD: return "$t0 = getelementptr i64, i64* %state, i64 $x;$r = load i64, i64* $t0";
  case CODE_CALL:
    return "br label %ask$p;ask$p:;$t0 = icmp ne i64 $a, 0;br i1 $t0, label %call$p, label %past$p;"
           "call$p:;$t1 = call i64 %call(i8* %host, i32 $x, i64* %state);br label %past$p;"
           "past$p:;$r = phi i64 [0, %ask$p], [$t1, %call$p]";
  case CODE_IF: return "$t0 = icmp ne i64 $a, 0;br i1 $t0, label %past$p, label %past$x;past$p:";
  case CODE_CASE:
  case CODE_END: return "br label %past$p;past$p:";
  case CODE_BREAK: return "br label %past$x;past$p:";
  case CODE_NEXT: return "br label %next;past$p:";
  case CODE_STORE:
    return "$t0 = load i64*, i64** %out;$t1 = getelementptr i64, i64* $t0, i64 $x;"
           "store i64 $a, i64* $t1";
  case CODE_TABLE:
  case CODE_FLOOD:
  case CODE_PICK:
  case CODE_SWITCH:
  case CODE_COPY:
  case CODE_EMIT: break;
  }
  return NULL;
}

static void emit_lookup(const Emitter *emitter, int place) {
  const Instruction *at = &emitter->function->code[place];
  Arena *arena = emitter->text->arena;
  int bits = emitter->table_bits[at->extra];
  const char *type =
      text_format(arena, "[%d x i%d]", emitter->kernel->tables[at->extra].count, bits);
  fill_in(emitter, place,
          text_format(arena, "$t0 = getelementptr %s, %s* @table$x, i64 0, i64 %s", type, type,
                      at->op == CODE_FLOOD ? "0" : "$a"));
  if (at->op == CODE_FLOOD)
    fill_in(emitter, place, "$r = call i64 @flood(i64 $a, i64 $b, i64* $t0)");
  else if (bits == 64)
    fill_in(emitter, place, "$r = load i64, i64* $t0");
  else
    fill_in(
        emitter, place,
        text_format(arena, "$t1 = load i%d, i%d* $t0;$r = sext i%d $t1 to i64", bits, bits, bits));
}

// A few options are chosen among, and more are indexed in memory.
static void emit_pick(const Emitter *emitter, int place) {
  KernelTable options = emitter->kernel->lists[emitter->function->code[place].extra];
  Text *text = emitter->text;
  for (int i = 0; i < options.count; i++) {
    if (options.count > MOST_SELECTS) {
      text_add(text, "  %%t%d.at%d = getelementptr i64, i64* %%options, i64 %d\n  store i64 ",
               place, i, i);
      add_register(emitter, options.values[i]);
      text_add(text, ", i64* %%t%d.at%d\n", place, i);
      continue;
    }
    fill_in(emitter, place, text_format(text->arena, "$tis%d = icmp eq i64 $a, %d", i, i));
    text_add(text, "  %%t%d.%d = select i1 %%t%d.is%d, i64 ", place, i, place, i);
    add_register(emitter, options.values[i]);
    text_add(text, i ? ", i64 %%t%d.%d\n" : ", i64 0\n", place, i - 1);
  }
  fill_in(emitter, place,
          options.count > MOST_SELECTS
              ? "$t0 = getelementptr i64, i64* %options, i64 $a;$r = load i64, i64* $t0"
              : text_format(text->arena, "$r = or i64 $t%d, 0", options.count - 1));
}

static void emit_switch(const Emitter *emitter, int place) {
  KernelTable targets = emitter->kernel->lists[emitter->function->code[place].extra];
  fill_in(emitter, place, "switch i64 $a, label %never [");
  for (int i = 0; i < targets.count; i++)
    text_add(emitter->text, "    i64 %d, label %%past%" PRId64 "\n", i, targets.values[i]);
  fill_in(emitter, place, "];past$p:");
}

static void emit_output(const Emitter *emitter, int place) {
  const Instruction *at = &emitter->function->code[place];
  Arena *arena = emitter->text->arena;
  fill_in(emitter, place, "$tout = load i64*, i64** %out");
  if (at->op == CODE_EMIT)
    fill_in(emitter, place,
            text_format(arena,
                        "$t0 = getelementptr i64, i64* $tout, i64 %d;store i64* $t0, i64** %%out",
                        emitter->function->out_words));
  else
    fill_in(emitter, place,
            text_format(arena,
                        "$tto = bitcast i64* $tout to i8*;$tfrom = bitcast i64* %%state to i8*;"
                        "call void @llvm.memcpy.p0i8.p0i8.i64(i8* align 8 $tto, i8* align 8 "
                        "$tfrom, i64 %d, i1 false)",
                        8 * at->extra));
}

static void emit_instruction(const Emitter *emitter, int place) {
  Opcode op = emitter->function->code[place].op;
  if (template_of(op))
    fill_in(emitter, place, template_of(op));
  else if (op == CODE_TABLE || op == CODE_FLOOD)
    emit_lookup(emitter, place);
  else
    (op == CODE_PICK ? emit_pick : op == CODE_SWITCH ? emit_switch : emit_output)(emitter, place);
}

static void emit_function(Emitter *emitter, FunctionId id) {
  const KernelFunction *function = emitter->function = &emitter->kernel->functions[id];
  int most_options = 1;
  for (const Instruction *at = function->code; at < function->code + function->length; at++)
    if (at->op == CODE_PICK && emitter->kernel->lists[at->extra].count > most_options)
      most_options = emitter->kernel->lists[at->extra].count;
  text_add(
      emitter->text,
      "\n; %s\ndefine internal i64 @pz.%s(i64* noalias %%in, i64 %%count, i64* noalias %%first, "
      "%%HostCall* %%call, i8* %%host) nounwind {\n"
      "entry:\n  %%out = alloca i64*\n  %%options = alloca i64, i32 %d\n"
      "  store i64* %%first, i64** %%out\n  br label %%test\n"
      "test:\n  %%state = phi i64* [%%in, %%entry], [%%following, %%next]\n"
      "  %%left = phi i64 [%%count, %%entry], [%%fewer, %%next]\n"
      "  %%is_done = icmp eq i64 %%left, 0\n  br i1 %%is_done, label %%done, label %%record\n"
      "record:\n",
      kernel_function_purpose(id), kernel_function_name(id), most_options);
  for (int place = 0; place < function->length; place++)
    emit_instruction(emitter, place);
  text_add(emitter->text,
           "  br label %%next\nnever:\n  unreachable\n"
           "next:\n  %%following = getelementptr i64, i64* %%state, i64 %d\n"
           "  %%fewer = sub i64 %%left, 1\n  br label %%test\n"
           "done:\n  %%last = load i64*, i64** %%out\n  %%end = ptrtoint i64* %%last to i64\n"
           "  %%start = ptrtoint i64* %%first to i64\n  %%bytes = sub i64 %%end, %%start\n"
           "  %%records = udiv exact i64 %%bytes, %d\n  ret i64 %%records\n}\n",
           function->in_words, 8 * function->out_words);
}

// Entries are as narrow as their values allow, but flood() reads whole words.
static int *choose_table_bits(Arena *arena, const Kernel *kernel) {
  int *bits = NEW_ARRAY(arena, int, kernel->table_count);
  for (int t = 0; t < kernel->table_count; t++) {
    KernelTable table = kernel->tables[t];
    bits[t] = 8;
    for (int i = 0; i < table.count; i++)
      while (bits[t] < 64 && (table.values[i] >= (int64_t)1 << (bits[t] - 1) ||
                              table.values[i] < -((int64_t)1 << (bits[t] - 1))))
        bits[t] *= 2;
  }
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    for (int i = 0; i < kernel->functions[id].length; i++)
      if (kernel->functions[id].code[i].op == CODE_FLOOD)
        bits[kernel->functions[id].code[i].extra] = 64;
  return bits;
}

const char *emit_llvm(Arena *arena, const Kernel *kernel) {
  Text text = {.arena = arena};
  Emitter emitter = {kernel, NULL, &text, choose_table_bits(arena, kernel)};
  text_add(&text,
           "; The kernel of one puzzle, written by pz.\n%s"
           "declare void @llvm.memcpy.p0i8.p0i8.i64(i8*, i8*, i64, i1)\n\n",
           WORDS);
  for (int t = 0; t < kernel->table_count; t++) {
    KernelTable table = kernel->tables[t];
    text_add(&text, "@table%d = private unnamed_addr constant [%d x i%d] [", t, table.count,
             emitter.table_bits[t]);
    for (int i = 0; i < table.count; i++)
      text_add(&text, "%si%d %" PRId64, i ? ", " : "", emitter.table_bits[t], table.values[i]);
    text_add(&text, "]\n");
  }
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    if (kernel->functions[id].code)
      emit_function(&emitter, id);
  text_add(&text, "\n@pz_functions = constant [%d x %%Function*] [", FUNCTIONS);
  for (FunctionId id = 0; id < FUNCTIONS; id++)
    text_add(&text, "%s%%Function* %s%s", id ? ", " : "", kernel->functions[id].code ? "@pz." : "",
             kernel->functions[id].code ? kernel_function_name(id) : "null");
  text_add(&text, "]\n");
  return text_string(&text);
}
