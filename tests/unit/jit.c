// The jit against the interpreter, on random kernels: with more values alive than there are
// registers, and with the extreme numbers that no small puzzle has.
#include "compiler/back/jit/jit.h"

#include <string.h>

#include "compiler/back/kernel/lower.h"
#include "host/hosts.h"
#include "runtime/machine/machine.h"
#include "tests/unit/unit.h"

enum { WORDS = 40, INPUTS = 12, TABLE_SIZE = 64, DEEPEST = 3 };

typedef struct {
  Arena *arena;
  uint64_t seed;
  LIST(Instruction) code;
  LIST(uint64_t) constants;
  LIST(bool) is_constant;
  LIST(KernelTable) lists;
  LIST(int) at_hand;
  size_t records;
} Maker;

static int roll(Maker *maker, int limit) { return (int)unit_random(&maker->seed, (uint64_t)limit); }

static uint64_t any_number(Maker *maker) {
  uint64_t bits = 0;
  for (int i = 0; i < 4; i++)
    bits = bits << 16 | (uint64_t)roll(maker, 1 << 16);
  uint64_t near = (uint64_t)roll(maker, 3) - 1;
  int shift = roll(maker, 64);
  uint64_t kinds[] = {bits, bits >> shift, bits % 12, ((uint64_t)1 << shift) + near, near};
  uint64_t number = kinds[roll(maker, COUNT_OF(kinds))];
  return roll(maker, 4) ? number : -number;
}

static int new_register(Maker *maker, bool is_constant, uint64_t value) {
  PUSH(maker->arena, maker->constants, value);
  PUSH(maker->arena, maker->is_constant, is_constant);
  return maker->constants.count - 1;
}

static int add(Maker *maker, Instruction instruction) {
  PUSH(maker->arena, maker->code, instruction);
  return maker->code.count - 1;
}

static int compute(Maker *maker, Instruction instruction) {
  instruction.result = new_register(maker, false, 0);
  add(maker, instruction);
  PUSH(maker->arena, maker->at_hand, instruction.result);
  return instruction.result;
}

static int any_operand(Maker *maker) {
  int count = maker->at_hand.count, kind = roll(maker, 12);
  if (kind < 4 || !count)
    return kind ? new_register(maker, true, any_number(maker)) : 0;
  return maker->at_hand.items[kind < 8 ? count - 1 : roll(maker, count)];
}

// `limit` is a power of 2.
static int operand_below(Maker *maker, uint64_t limit) {
  if (roll(maker, 3) == 0)
    return new_register(maker, true, any_number(maker) % limit);
  int any = any_operand(maker), mask = new_register(maker, true, limit - 1);
  return compute(maker, (Instruction){.op = CODE_AND, .a = any, .b = mask});
}

static int64_t *new_list(Maker *maker, int count) {
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, count);
  PUSH(maker->arena, maker->lists, (KernelTable){values, count});
  return values;
}

static int add_value(Maker *maker) {
  Instruction next = {.op = (Opcode)roll(maker, CODE_IF)};
  next.a =
      next.op == CODE_TABLE || next.op == CODE_PICK ? operand_below(maker, 4) : any_operand(maker);
  next.b = next.op == CODE_FIELD || next.op == CODE_SHIFT_LEFT ? operand_below(maker, 64)
                                                               : any_operand(maker);
  next.c = any_operand(maker);
  if (next.op == CODE_LOAD || next.op == CODE_CALL)
    next.extra = roll(maker, WORDS);
  if (next.op == CODE_PICK) {
    next.extra = maker->lists.count;
    int64_t *options = new_list(maker, 4);
    for (int i = 0; i < 4; i++)
      options[i] = any_operand(maker);
  }
  return compute(maker, next);
}

static void add_block(Maker *maker, int depth);

static void add_test(Maker *maker, int depth) {
  int truth = add_value(maker);
  maker->at_hand.count -= roll(maker, 2);
  int test = add(maker, (Instruction){.op = CODE_IF, .a = truth});
  add_block(maker, depth + 1);
  if (roll(maker, 8) == 0)
    add(maker, (Instruction){.op = CODE_NEXT});
  int end = add(maker, (Instruction){.op = CODE_END});
  maker->code.items[test].extra = end;
}

// The last of its four values has no case.
static void add_switch(Maker *maker, int depth) {
  int subject = operand_below(maker, 4), breaks[3];
  add(maker, (Instruction){.op = CODE_SWITCH, .a = subject, .extra = maker->lists.count});
  int64_t *targets = new_list(maker, 4);
  for (int i = 0; i < 3; i++) {
    targets[i] = add(maker, (Instruction){.op = CODE_CASE, .extra = i});
    add_block(maker, depth + 1);
    breaks[i] = add(maker, (Instruction){.op = CODE_BREAK});
  }
  targets[3] = add(maker, (Instruction){.op = CODE_END});
  for (int i = 0; i < 3; i++)
    maker->code.items[breaks[i]].extra = (int)targets[3];
}

static void add_block(Maker *maker, int depth) {
  int at_hand = maker->at_hand.count;
  for (int steps = roll(maker, depth ? 12 : 80); steps > 0; steps--) {
    int kind = roll(maker, 16);
    if (kind < 3 && depth < DEEPEST)
      (kind ? add_test : add_switch)(maker, depth);
    else
      add_value(maker);
  }
  add(maker, (Instruction){.op = CODE_COPY, .extra = roll(maker, WORDS + 1)});
  for (int word = roll(maker, depth ? 4 : WORDS); word >= 0; word--)
    add(maker, (Instruction){.op = CODE_STORE, .a = any_operand(maker), .extra = word});
  add(maker, (Instruction){.op = CODE_EMIT});
  maker->records++;
  maker->at_hand.count = at_hand;
}

static Kernel random_kernel(Maker *maker) {
  int64_t *values = NEW_ARRAY(maker->arena, int64_t, TABLE_SIZE);
  for (int i = 0; i < TABLE_SIZE; i++)
    values[i] = (int64_t)any_number(maker);
  KernelTable table = {values, TABLE_SIZE};
  new_register(maker, true, 0);
  add_block(maker, 0);
  add(maker, (Instruction){.op = CODE_NEXT});
  return (Kernel){.functions[FUNCTION_EXPAND] = {maker->code.items, NULL, maker->code.count, WORDS,
                                                 WORDS, maker->records},
                  .register_count = maker->constants.count,
                  .is_constant = maker->is_constant.items,
                  .constants = maker->constants.items,
                  .tables = arena_copy(maker->arena, &table, sizeof table),
                  .lists = maker->lists.items,
                  .table_count = 1};
}

static uint64_t call_host(void *host, int site, const uint64_t *state) {
  return state[site] + ++*(uint64_t *)host;
}

static void compare_on_random_kernel(Arena *arena, uint64_t seed) {
  Maker maker = {.arena = arena, .seed = seed};
  Kernel kernel = random_kernel(&maker);
  kernel_verify(arena, &kernel);
  uint64_t in[INPUTS * WORDS], calls = 0, native_calls = 0;
  for (int i = 0; i < COUNT_OF(in); i++)
    in[i] = any_number(&maker);
  size_t room = maker.records * INPUTS * WORDS;
  uint64_t *expected = NEW_ARRAY(arena, uint64_t, room), *got = NEW_ARRAY(arena, uint64_t, room);
  Machine machine = {.kernel = &kernel, .budget = arena->budget, .call = call_host, .host = &calls};
  assert_true(machine_start(&machine));
  size_t count = machine_run(&machine, FUNCTION_EXPAND, in, INPUTS, expected);
  machine_stop(&machine);
  Jitted jitted;
  assert_null(jit_compile(arena->budget, &kernel, &jitted));
  NativeFunction *native = jitted.functions[FUNCTION_EXPAND];
  assert_int_equal(native(in, 0, got, call_host, &native_calls), 0);
  assert_int_equal(native(in, INPUTS, got, call_host, &native_calls), count);
  assert_int_equal(native_calls, calls);
  assert_true(memcmp(got, expected, room * sizeof *got) == 0);
  heap_free(jitted.code);
}

TEST(jit_code_does_what_the_interpreter_does) {
#ifndef __x86_64__
  skip();
#endif
  arena->budget->host = &POSIX_HOST;
  for (uint64_t seed = 1; seed <= 2000; seed++) {
    ArenaMark mark = arena_mark(arena);
    compare_on_random_kernel(arena, seed);
    arena_release(arena, mark);
  }
}

static void *refuse(Heap *heap, Bytes code, const char **address) {
  (void)heap;
  (void)code;
  *address = NULL;
  return NULL;
}

TEST(jit_gives_way_to_the_interpreter_without_executable_memory) {
  const Host hosts[] = {{0}, {.map_code = refuse}};
  for (int i = 0; i < COUNT_OF(hosts); i++) {
    Puzzle *puzzle =
        unit_puzzle(arena, "var n in 0..7 = 1\ngoal n == 4\nmove double():\n  set n = 2 * n\n");
    const Host *usual = puzzle->budget->host;
    puzzle->budget->host = &hosts[i];
    Result result = solve(puzzle, &(SolveOptions){.backend = BACKEND_AUTO});
    assert_int_equal(result.status, STATUS_SOLVED);
    assert_string_equal(result.backend, "interp");
    puzzle->budget->host = usual;
    puzzle_free(puzzle);
  }
}
