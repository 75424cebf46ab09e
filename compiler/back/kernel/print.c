// The kernel as text, and the check of its form.
#include <assert.h>
#include <inttypes.h>

#include "compiler/back/kernel/lower.h"

static const char *const OP_NAMES[] = {
#define X(id, name, value) name,
    PZ_KERNEL_VALUES(X)
#undef X
#define X(id, name) name,
        PZ_KERNEL_OTHERS(X)
#undef X
};

static const char *const FUNCTION_TEXTS[][2] = {
#define X(id, name, purpose) {name, purpose},
    PZ_KERNEL_FUNCTIONS(X)
#undef X
};

const char *kernel_function_name(FunctionId id) { return FUNCTION_TEXTS[id][0]; }
const char *kernel_function_purpose(FunctionId id) { return FUNCTION_TEXTS[id][1]; }

static void print_operand(Text *text, const Kernel *kernel, int64_t reg) {
  uint64_t value = kernel->constants[reg];
  if (kernel->is_constant[reg])
    text_add(text, value < 256 ? " %" PRIu64 : " 0x%" PRIx64, value);
  else
    text_add(text, " r%" PRId64, reg);
}

static int operand_count(Opcode op) {
  if (op == CODE_MATCH || op == CODE_SELECT || op == CODE_FIELD)
    return 3;
  if (op == CODE_NOT || op == CODE_POPCOUNT || op == CODE_STORE ||
      (op >= CODE_TABLE && op <= CODE_SWITCH && op != CODE_FLOOD))
    return 1;
  return op < CODE_LOAD || op == CODE_FLOOD ? 2 : 0;
}

static void print_instruction(Text *text, const Kernel *kernel, const Instruction *at) {
  if (kernel_has_result(at->op))
    text_add(text, "r%d = ", at->result);
  text_add(text, "%s", OP_NAMES[at->op]);
  if (at->op >= CODE_LOAD && at->op != CODE_PICK && at->op != CODE_SWITCH && at->op != CODE_END &&
      at->op < CODE_EMIT)
    text_add(text, "[%d]", at->extra);
  int operands[] = {at->a, at->b, at->c};
  for (int i = 0; i < COUNT_OF(operands) && i < operand_count(at->op); i++)
    print_operand(text, kernel, operands[i]);
  for (int i = 0; at->op == CODE_PICK && i < kernel->lists[at->extra].count; i++)
    print_operand(text, kernel, kernel->lists[at->extra].values[i]);
}

void kernel_print(Text *text, const Kernel *kernel) {
  for (int t = 0; t < kernel->table_count; t++) {
    text_add(text, "table[%d]:", t);
    for (int i = 0; i < kernel->tables[t].count; i++)
      text_add(text, " %" PRId64, kernel->tables[t].values[i]);
    text_add(text, "\n");
  }
  for (FunctionId id = 0; id < FUNCTIONS; id++) {
    const KernelFunction *function = &kernel->functions[id];
    if (function->code)
      text_add(text, "function %s: words in %d, words out %d, most records %zu\n",
               kernel_function_name(id), function->in_words, function->out_words,
               function->most_out);
    for (int i = 0; function->code && i < function->length; i++) {
      text_add(text, "%5d  ", i);
      print_instruction(text, kernel, &function->code[i]);
      text_add(text, "%s%s\n", function->remarks[i] ? "  # " : "",
               function->remarks[i] ? function->remarks[i] : "");
    }
  }
}

void kernel_verify(Arena *arena, const Kernel *kernel) {
  bool *is_set = arena_copy(arena, kernel->is_constant, (size_t)kernel->register_count);
  for (FunctionId id = 0; id < FUNCTIONS; id++) {
    const KernelFunction *function = &kernel->functions[id];
    assert(!function->code || function->code[function->length - 1].op == CODE_NEXT);
    for (int i = 0; function->code && i < function->length; i++) {
      const Instruction *at = &function->code[i];
      assert(is_set[at->a] && is_set[at->b] && is_set[at->c]);
      assert(!kernel_has_result(at->op) || !is_set[at->result]);
      assert((at->op != CODE_IF && at->op != CODE_BREAK) ||
             (at->extra > i && function->code[at->extra].op == CODE_END));
      assert(at->op != CODE_LOAD || at->extra < function->in_words);
      assert(at->op != CODE_STORE || at->extra < function->out_words);
      is_set[at->result] = true;
    }
  }
}
