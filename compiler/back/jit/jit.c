#include "compiler/back/jit/jit.h"

#include <string.h>

#include "base/host.h"
#include "compiler/back/jit/allocate.h"
#include "runtime/machine/words.h"

#ifdef __x86_64__
enum { SUITS_PROCESSOR = true };
#else
enum { SUITS_PROCESSOR = false };
#endif

// The first words of the frame.
enum { END_OF_INPUT, FIRST_OUTPUT, HOST_CALL, HOST, RESERVED_WORDS };

enum {
  LARGEST_FRAME = 1 << 15, // in words: an engine may run on a coroutine's stack
  LONGEST_COPY = 32,       // that is written out
  PAGE = 4096,
  ALIGNMENT = 32
};

static const Register KEPT_BY_CALLEE[] = {RBX, RBP, R12, R13, R14, R15};
static const Register KEPT_BY_CALLER[] = {RSI, RDI, R8, R9, R10, R11};

typedef struct {
  size_t place;
  int target; // an instruction
} Jump;

typedef struct {
  Assembly *code;
  const Kernel *kernel;
  const KernelFunction *function;
  Life *lives;
  Allocation allocation;
  LIST(Jump) jumps;
} Jit;

static Operand word_at(Register base, int word) { return in_memory(base, (int64_t)8 * word); }

static Operand operand(const Jit *jit, int64_t reg) {
  return jit->kernel->is_constant[reg] ? immediate((int64_t)jit->kernel->constants[reg])
                                       : jit->lives[reg].home;
}

// The register that has the value, which is `spare` unless it is at home in one.
static Register fetch(Jit *jit, int reg, Register spare) {
  Operand value = operand(jit, reg);
  Register holder = value.kind == IN_REGISTER ? value.base : spare;
  x86_move(jit->code, holder, value);
  return holder;
}

// Where to work out the result, so that writing there spoils neither b nor c.
static Register workplace(const Jit *jit, const Instruction *at) {
  Operand home = operand(jit, at->result);
  return home.kind != IN_REGISTER || is_register(operand(jit, at->b), home.base) ||
                 is_register(operand(jit, at->c), home.base)
             ? RAX
             : home.base;
}

static void jump(Jit *jit, size_t place, int64_t target) {
  PUSH(jit->code->arena, jit->jumps, (Jump){place, (int)target});
}

static void land(Jit *jit, size_t place) { x86_link(jit->code, place, jit->code->size); }

// ---- Tests. Each sets the flags, and returns the condition under which the value is not 0.

static X86Condition test(Jit *jit, int reg);

static X86Condition compare(Jit *jit, const Instruction *at, X86Condition condition) {
  x86_op(jit->code, X86_CMP, fetch(jit, at->a, RAX), operand(jit, at->b));
  return condition;
}

static X86Condition test_bits(Jit *jit, int reg, Operand mask) {
  x86_op(jit->code, X86_TEST, fetch(jit, reg, RAX), mask);
  return IF_UNEQUAL;
}

static X86Condition test_match(Jit *jit, const Instruction *at) {
  if (at->c == 0)
    return x86_opposite(test_bits(jit, at->a, operand(jit, at->b)));
  x86_move(jit->code, RAX, operand(jit, at->a));
  x86_op(jit->code, X86_AND, RAX, operand(jit, at->b));
  x86_op(jit->code, X86_CMP, RAX, operand(jit, at->c));
  return IF_EQUAL;
}

static X86Condition test_result(Jit *jit, const Instruction *at) {
  const uint64_t *constants = jit->kernel->constants;
  switch (at->op) {
  case CODE_NOT: return x86_opposite(test(jit, at->a));
  case CODE_EQUAL: return compare(jit, at, IF_EQUAL);
  case CODE_UNEQUAL: return compare(jit, at, IF_UNEQUAL);
  case CODE_LESS: return compare(jit, at, IF_LESS);
  case CODE_AT_LEAST: return compare(jit, at, IF_AT_LEAST);
  case CODE_MATCH: return test_match(jit, at);
  case CODE_FIELD:
    return test_bits(jit, at->a, immediate((int64_t)(constants[at->c] << constants[at->b] % 64)));
  default: return test_bits(jit, at->a, operand(jit, at->b));
  }
}

static X86Condition test(Jit *jit, int reg) {
  if (jit->lives[reg].is_a_test)
    return test_result(jit, jit->lives[reg].source);
  Register holder = fetch(jit, reg, RAX);
  x86_op(jit->code, X86_TEST, holder, in_register(holder));
  return IF_UNEQUAL;
}

// ---- Values. Each returns the register in which it leaves the result.

// The arguments are in RAX, RCX and RDX.
static Register call(Jit *jit, Operand function) {
  for (int i = 0; i < COUNT_OF(KEPT_BY_CALLER); i++)
    x86_push(jit->code, KEPT_BY_CALLER[i]);
  if (function.kind == IN_MEMORY)
    function.value += (int64_t)8 * COUNT_OF(KEPT_BY_CALLER);
  x86_move(jit->code, RDI, in_register(RAX));
  x86_move(jit->code, RSI, in_register(RCX));
  x86_move(jit->code, RAX, function);
  x86_call(jit->code, RAX);
  for (int i = COUNT_OF(KEPT_BY_CALLER) - 1; i >= 0; i--)
    x86_pop(jit->code, KEPT_BY_CALLER[i]);
  return RAX;
}

static void pass(Jit *jit, Operand first, Operand second, Operand third) {
  x86_move(jit->code, RAX, first);
  x86_move(jit->code, RCX, second);
  x86_move(jit->code, RDX, third);
}

static Register truth(Jit *jit, const Instruction *at) {
  x86_set(jit->code, test_result(jit, at), workplace(jit, at));
  return workplace(jit, at);
}

static Register arithmetic(Jit *jit, const Instruction *at, X86Op op) {
  Instruction swapped = {at->op, at->result, at->b, at->a, 0, 0};
  if (op != X86_SUB && workplace(jit, at) == RAX && workplace(jit, &swapped) != RAX)
    at = &swapped;
  Register result = workplace(jit, at);
  x86_move(jit->code, result, operand(jit, at->a));
  x86_op(jit->code, op, result, operand(jit, at->b));
  return result;
}

static Register shift(Jit *jit, const Instruction *at, X86Shift way) {
  Register result = workplace(jit, at);
  if (!jit->kernel->is_constant[at->b])
    x86_move(jit->code, RCX, operand(jit, at->b));
  x86_move(jit->code, result, operand(jit, at->a));
  x86_shift(jit->code, way, result, operand(jit, at->b));
  return result;
}

static Register field(Jit *jit, const Instruction *at) {
  Register result = shift(jit, at, X86_SHR);
  x86_op(jit->code, X86_AND, result, operand(jit, at->c));
  return result;
}

static Register choose(Jit *jit, const Instruction *at, X86Condition condition, int yes, int no) {
  Operand home = operand(jit, at->result), taken = operand(jit, yes), other = operand(jit, no);
  Register result = home.kind == IN_REGISTER ? home.base : RAX;
  if (is_register(taken, result)) {
    condition = x86_opposite(condition);
    taken = other;
  } else {
    x86_move(jit->code, result, other);
  }
  if (taken.kind == IMMEDIATE) {
    x86_move(jit->code, RCX, taken);
    taken = in_register(RCX);
  }
  x86_op(jit->code, (X86Op)((int)X86_CMOV + (int)condition), result, taken);
  return result;
}

// Of RAX, rounded down. A negative number is complemented before and after, so 63 bits are left to
// be multiplied by the reciprocal (Granlund and Montgomery).
static void divide_by_constant(Assembly *code, uint64_t divisor) {
  int bits = 63 - __builtin_clzll(divisor);
  if ((divisor & (divisor - 1)) == 0) {
    x86_shift(code, X86_SAR, RAX, immediate(bits));
    return;
  }
  uint64_t reciprocal = 0;
  for (uint64_t rest = (uint64_t)1 << bits, i = 0; i < 64; i++) {
    reciprocal = 2 * reciprocal + (2 * rest >= divisor);
    rest = 2 * rest % divisor;
  }
  x86_move(code, RCX, in_register(RAX));
  x86_shift(code, X86_SAR, RCX, immediate(63));
  x86_op(code, X86_XOR, RAX, in_register(RCX));
  x86_move(code, RDX, immediate((int64_t)(reciprocal + 1)));
  x86_wide(code, X86_MUL, RDX);
  x86_shift(code, X86_SHR, RDX, immediate(bits));
  x86_move(code, RAX, in_register(RDX));
  x86_op(code, X86_XOR, RAX, in_register(RCX));
}

// The processor's division serves where a is at least 0 and b at least 1.
static Register divide_by_variable(Jit *jit, const Instruction *at) {
  Assembly *code = jit->code;
  pass(jit, operand(jit, at->a), operand(jit, at->b), immediate(0));
  x86_op(code, X86_CMP, RAX, immediate(0));
  size_t if_negative = x86_jump(code, IF_LESS);
  x86_op(code, X86_CMP, RCX, immediate(1));
  size_t if_not_positive = x86_jump(code, IF_LESS);
  x86_wide(code, X86_DIV, RCX);
  x86_move(code, RAX, in_register(at->op == CODE_DIVIDE ? RAX : RDX));
  size_t done = x86_jump(code, ALWAYS);
  land(jit, if_negative);
  land(jit, if_not_positive);
  call(jit, immediate((intptr_t)(at->op == CODE_DIVIDE ? floor_divide : floor_modulo)));
  land(jit, done);
  return RAX;
}

static Register divide(Jit *jit, const Instruction *at) {
  Operand divisor = operand(jit, at->b);
  if (divisor.kind != IMMEDIATE || divisor.value <= 0)
    return divide_by_variable(jit, at);
  x86_move(jit->code, RAX, operand(jit, at->a));
  if (at->op == CODE_MODULO && (divisor.value & (divisor.value - 1)) == 0) {
    x86_op(jit->code, X86_AND, RAX, immediate(divisor.value - 1));
    return RAX;
  }
  divide_by_constant(jit->code, (uint64_t)divisor.value);
  if (at->op == CODE_MODULO) {
    x86_op(jit->code, X86_IMUL, RAX, immediate(-divisor.value));
    x86_op(jit->code, X86_ADD, RAX, operand(jit, at->a));
  }
  return RAX;
}

static Register load(Jit *jit, const Instruction *at, X86Op op, Operand source) {
  x86_op(jit->code, op, workplace(jit, at), source);
  return workplace(jit, at);
}

static Operand table_of(const Jit *jit, const Instruction *at) {
  return immediate((intptr_t)jit->kernel->tables[at->extra].values);
}

static Register look_up(Jit *jit, const Instruction *at) {
  x86_move(jit->code, RAX, table_of(jit, at));
  return load(jit, at, X86_LOAD, indexed(RAX, fetch(jit, at->a, RCX), 3, 0));
}

static Register pick(Jit *jit, const Instruction *at) {
  KernelTable options = jit->kernel->lists[at->extra];
  int first = jit->allocation.frame_words - jit->allocation.pick_words;
  for (int i = 0; i < options.count; i++)
    x86_store(jit->code, word_at(RSP, first + i), operand(jit, options.values[i]));
  return load(jit, at, X86_LOAD, indexed(RSP, fetch(jit, at->a, RCX), 3, (int64_t)8 * first));
}

static Register call_flood(Jit *jit, const Instruction *at) {
  pass(jit, operand(jit, at->a), operand(jit, at->b), table_of(jit, at));
  return call(jit, immediate((intptr_t)flood));
}

static Register call_host(Jit *jit, const Instruction *at) {
  x86_move(jit->code, RAX, operand(jit, at->a));
  x86_op(jit->code, X86_TEST, RAX, in_register(RAX));
  size_t done = x86_jump(jit->code, IF_EQUAL);
  pass(jit, word_at(RSP, HOST), immediate(at->extra), in_register(INPUT));
  call(jit, word_at(RSP, HOST_CALL));
  land(jit, done);
  return RAX;
}

// ---- Statements

// Each entry of the table is a distance from its own end.
static void switch_on(Jit *jit, const Instruction *at) {
  Assembly *code = jit->code;
  size_t table = x86_address(code, RAX);
  x86_op(code, X86_LEA, RAX, indexed(RAX, fetch(jit, at->a, RCX), 2, 4));
  x86_op(code, X86_LOAD_INT32, RCX, in_memory(RAX, -4));
  x86_op(code, X86_ADD, RAX, in_register(RCX));
  x86_jump_to(code, RAX);
  x86_align(code, 4);
  land(jit, table);
  KernelTable targets = jit->kernel->lists[at->extra];
  for (int i = 0; i < targets.count; i++)
    jump(jit, x86_distance(code), targets.values[i]);
}

static void copy(Jit *jit, int words) {
  if (words > LONGEST_COPY) {
    pass(jit, in_register(OUTPUT), in_register(INPUT), immediate((int64_t)8 * words));
    call(jit, immediate((intptr_t)memcpy));
    return;
  }
  for (int i = 0; i + 1 < words; i += 2) {
    x86_op(jit->code, X86_LOAD_VECTOR, 0, word_at(INPUT, i));
    x86_op(jit->code, X86_STORE_VECTOR, 0, word_at(OUTPUT, i));
  }
  if (words % 2)
    x86_store(jit->code, word_at(OUTPUT, words - 1), word_at(INPUT, words - 1));
}

static void keep(Jit *jit, const Instruction *at, Register result) {
  x86_store(jit->code, operand(jit, at->result), in_register(result));
}

// It has no default, so that a new instruction does not compile until it has its code here.
#pragma GCC diagnostic error "-Wswitch"
static void translate(Jit *jit, const Instruction *at) {
  Assembly *code = jit->code;
  int length = jit->function->length;
  switch (at->op) {
  case CODE_NOT:
  case CODE_EQUAL:
  case CODE_UNEQUAL:
  case CODE_LESS:
  case CODE_AT_LEAST:
  case CODE_MATCH: keep(jit, at, truth(jit, at)); break;
  case CODE_AND: keep(jit, at, arithmetic(jit, at, X86_AND)); break;
  case CODE_OR: keep(jit, at, arithmetic(jit, at, X86_OR)); break;
  case CODE_XOR: keep(jit, at, arithmetic(jit, at, X86_XOR)); break;
  case CODE_ADD: keep(jit, at, arithmetic(jit, at, X86_ADD)); break;
  case CODE_SUBTRACT: keep(jit, at, arithmetic(jit, at, X86_SUB)); break;
  case CODE_MULTIPLY: keep(jit, at, arithmetic(jit, at, X86_IMUL)); break;
  case CODE_DIVIDE:
  case CODE_MODULO: keep(jit, at, divide(jit, at)); break;
  case CODE_MIN: keep(jit, at, choose(jit, at, compare(jit, at, IF_LESS), at->a, at->b)); break;
  case CODE_MAX: keep(jit, at, choose(jit, at, compare(jit, at, IF_LESS), at->b, at->a)); break;
  case CODE_SELECT: keep(jit, at, choose(jit, at, test(jit, at->a), at->b, at->c)); break;
  case CODE_FIELD: keep(jit, at, field(jit, at)); break;
  case CODE_SHIFT_LEFT: keep(jit, at, shift(jit, at, X86_SHL)); break;
  case CODE_POPCOUNT:
    keep(jit, at, load(jit, at, X86_POPCNT, in_register(fetch(jit, at->a, RAX))));
    break;
  case CODE_LOAD:
    if (operand(jit, at->result).kind == IN_REGISTER)
      x86_store(code, operand(jit, at->result), word_at(INPUT, at->extra));
    break;
  case CODE_TABLE: keep(jit, at, look_up(jit, at)); break;
  case CODE_FLOOD: keep(jit, at, call_flood(jit, at)); break;
  case CODE_PICK: keep(jit, at, pick(jit, at)); break;
  case CODE_CALL: keep(jit, at, call_host(jit, at)); break;
  case CODE_IF: jump(jit, x86_jump(code, x86_opposite(test(jit, at->a))), at->extra); break;
  case CODE_SWITCH: switch_on(jit, at); break;
  case CODE_BREAK: jump(jit, x86_jump(code, ALWAYS), at->extra); break;
  case CODE_CASE:
  case CODE_END: break;
  case CODE_COPY: copy(jit, at->extra); break;
  case CODE_STORE: x86_store(code, word_at(OUTPUT, at->extra), operand(jit, at->a)); break;
  case CODE_EMIT: x86_op(code, X86_LEA, OUTPUT, word_at(OUTPUT, jit->function->out_words)); break;
  case CODE_NEXT:
    if (at + 2 < jit->function->code + length)
      jump(jit, x86_jump(code, ALWAYS), length);
    break;
  }
}

// ---- Functions

// An odd number of words, which leaves the stack aligned for calls.
static int64_t frame_bytes(const Jit *jit) {
  return (int64_t)8 * (jit->allocation.frame_words | 1);
}

// Each page of a large frame is touched in turn, so that none leaps the stack's guard.
static void begin_function(Jit *jit) {
  Assembly *code = jit->code;
  x86_enter(code);
  for (int i = 0; i < COUNT_OF(KEPT_BY_CALLEE); i++)
    x86_push(code, KEPT_BY_CALLEE[i]);
  for (int64_t left = frame_bytes(jit); left > 0; left -= PAGE) {
    x86_op(code, X86_SUB, RSP, immediate(left < PAGE ? left : PAGE));
    x86_store(code, word_at(RSP, 0), in_register(RAX));
  }
  x86_move(code, INPUT, in_register(RDI));
  x86_move(code, OUTPUT, in_register(RDX));
  x86_op(code, X86_IMUL, RSI, immediate((int64_t)8 * jit->function->in_words));
  x86_op(code, X86_ADD, RSI, in_register(INPUT));
  x86_store(code, word_at(RSP, END_OF_INPUT), in_register(RSI));
  x86_store(code, word_at(RSP, FIRST_OUTPUT), in_register(OUTPUT));
  x86_store(code, word_at(RSP, HOST_CALL), in_register(RCX));
  x86_store(code, word_at(RSP, HOST), in_register(R8));
}

static void end_function(Jit *jit) {
  Assembly *code = jit->code;
  x86_move(code, RAX, in_register(OUTPUT));
  x86_op(code, X86_SUB, RAX, word_at(RSP, FIRST_OUTPUT));
  divide_by_constant(code, 8 * (uint64_t)jit->function->out_words);
  x86_op(code, X86_ADD, RSP, immediate(frame_bytes(jit)));
  for (int i = COUNT_OF(KEPT_BY_CALLEE) - 1; i >= 0; i--)
    x86_pop(code, KEPT_BY_CALLEE[i]);
  x86_return(code);
}

static void translate_function(Jit *jit) {
  Assembly *code = jit->code;
  const KernelFunction *function = jit->function;
  size_t *places = NEW_ARRAY(code->arena, size_t, function->length + 1);
  begin_function(jit);
  size_t entry = x86_jump(code, ALWAYS);
  x86_align(code, ALIGNMENT);
  for (int i = 0; i < function->length; i++) {
    places[i] = code->size;
    if (!jit->lives[function->code[i].result].is_a_test)
      translate(jit, &function->code[i]);
  }
  places[function->length] = code->size;
  x86_op(code, X86_ADD, INPUT, immediate((int64_t)8 * function->in_words));
  land(jit, entry);
  x86_op(code, X86_CMP, INPUT, word_at(RSP, END_OF_INPUT));
  jump(jit, x86_jump(code, IF_BELOW), 0);
  end_function(jit);
  for (int i = 0; i < jit->jumps.count; i++)
    x86_link(code, jit->jumps.items[i].place, places[jit->jumps.items[i].target]);
}

// Gives the place where each function begins. Returns false if one is too large.
static bool translate_kernel(Assembly *code, const Kernel *kernel, size_t *entries,
                             uint32_t *mean_runs) {
  Life *lives = NEW_ARRAY(code->arena, Life, kernel->register_count);
  x86_bytes(code, 0, 8); // a sanitiser reads what stands before a function
  for (FunctionId id = 0; id < FUNCTIONS; id++) {
    Jit jit = {code, kernel, &kernel->functions[id], lives, {0}, {0}};
    if (!jit.function->code)
      continue;
    jit.allocation = allocate_homes(code->arena, kernel, jit.function, lives, RESERVED_WORDS);
    if (jit.allocation.frame_words > LARGEST_FRAME)
      return false;
    x86_align(code, ALIGNMENT);
    entries[id] = code->size;
    mean_runs[id] = jit.allocation.mean_run;
    translate_function(&jit);
  }
  return code->size <= INT32_MAX;
}

const char *jit_compile(Budget *budget, const Kernel *kernel, Jitted *jitted) {
  *jitted = (Jitted){0};
  if (!SUITS_PROCESSOR)
    return "the jit makes code only for x86-64";
  if (!budget->host->map_code)
    return "this host has no executable memory";
  Arena scratch = {.budget = budget};
  Assembly code = {.arena = &scratch};
  size_t entries[FUNCTIONS] = {0};
  const char *start = NULL;
  bool fits = translate_kernel(&code, kernel, entries, jitted->mean_runs);
  if (fits)
    jitted->code =
        budget->host->map_code(budget->heap, (Bytes){(const char *)code.bytes, code.size}, &start);
  arena_free(&scratch);
  for (FunctionId id = 0; id < FUNCTIONS && jitted->code; id++)
    if (entries[id])
      memcpy(&jitted->functions[id], &(const char *){start + entries[id]}, sizeof start);
  return jitted->code ? NULL
         : fits       ? "the system refuses executable memory"
                      : "the kernel is too large for the jit";
}
