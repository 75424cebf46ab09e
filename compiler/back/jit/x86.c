#include "compiler/back/jit/x86.h"

#include <string.h>

enum { FIRST_CAPACITY = 1024, REX_W = 0x48, REX_B = 0x41, NO_OP = 0x90 };

void x86_bytes(Assembly *code, uint64_t bytes, int count) {
  if (code->size + sizeof bytes > code->capacity) {
    code->capacity = code->capacity ? 2 * code->capacity : FIRST_CAPACITY;
    uint8_t *larger = arena_alloc(code->arena, code->capacity);
    code->bytes = code->size ? memcpy(larger, code->bytes, code->size) : larger;
  }
  memcpy(code->bytes + code->size, &bytes, sizeof bytes);
  code->size += (size_t)count;
}

static void add_byte(Assembly *code, int byte) { x86_bytes(code, (uint8_t)byte, 1); }

void x86_align(Assembly *code, size_t alignment) {
  while (code->size % alignment)
    add_byte(code, NO_OP);
}

// `field` is a register, or more of the opcode.
static void encode(Assembly *code, int opcode, int field, Operand other) {
  if (opcode >> 16)
    add_byte(code, opcode >> 16);
  add_byte(code, REX_W | field >> 3 << 2 | other.index >> 3 << 1 | other.base >> 3);
  if (opcode >> 8)
    add_byte(code, opcode >> 8);
  add_byte(code, opcode);
  if (other.kind == IN_REGISTER) {
    add_byte(code, 0xc0 | field % 8 << 3 | other.base % 8);
    return;
  }
  bool is_near = other.value == (int8_t)other.value,
       has_index_byte = other.scale || other.base % 8 == RSP;
  add_byte(code,
           (is_near ? 0x40 : 0x80) | field % 8 << 3 | (has_index_byte ? RSP : other.base % 8));
  if (has_index_byte)
    add_byte(code, other.scale << 6 | (other.scale ? other.index % 8 : RSP) << 3 | other.base % 8);
  x86_bytes(code, (uint64_t)other.value, is_near ? 1 : 4);
}

static void op_with_immediate(Assembly *code, X86Op op, Register reg, int64_t value) {
  bool is_byte = op != X86_TEST && value == (int8_t)value;
  if (op == X86_TEST)
    encode(code, 0xf7, 0, in_register(reg));
  else if (op == X86_IMUL)
    encode(code, is_byte ? 0x6b : 0x69, (int)reg, in_register(reg));
  else
    encode(code, is_byte ? 0x83 : 0x81, (int)op >> 3, in_register(reg));
  x86_bytes(code, (uint64_t)value, is_byte ? 1 : 4);
}

void x86_op(Assembly *code, X86Op op, Register reg, Operand source) {
  if (is_short_immediate(source)) {
    op_with_immediate(code, op, reg, source.value);
    return;
  }
  if (source.kind == IMMEDIATE) {
    x86_move(code, RDX, source);
    source = in_register(RDX);
  }
  encode(code, (int)op, (int)reg, source);
}

void x86_move(Assembly *code, Register reg, Operand source) {
  if (source.kind != IMMEDIATE) {
    if (!is_register(source, reg))
      encode(code, X86_LOAD, (int)reg, source);
    return;
  }
  bool is_long = source.value != (uint32_t)source.value;
  if (is_long || reg >= R8)
    add_byte(code, is_long ? REX_W | (int)reg >> 3 : REX_B);
  add_byte(code, 0xb8 + (int)reg % 8);
  x86_bytes(code, (uint64_t)source.value, is_long ? 8 : 4);
}

void x86_store(Assembly *code, Operand place, Operand source) {
  if (place.kind == IN_REGISTER) {
    x86_move(code, place.base, source);
  } else if (is_short_immediate(source)) {
    encode(code, 0xc7, 0, place);
    x86_bytes(code, (uint64_t)source.value, 4);
  } else {
    Register reg = source.kind == IN_REGISTER ? source.base : RAX;
    x86_move(code, reg, source);
    encode(code, X86_STORE, (int)reg, place);
  }
}

void x86_shift(Assembly *code, X86Shift shift, Register reg, Operand count) {
  if (count.kind != IMMEDIATE) {
    encode(code, 0xd3, (int)shift, in_register(reg));
  } else if (count.value & 63) {
    encode(code, 0xc1, (int)shift, in_register(reg));
    add_byte(code, (int)(count.value & 63));
  }
}

void x86_wide(Assembly *code, X86Wide op, Register operand) {
  encode(code, 0xf7, (int)op, in_register(operand));
}

void x86_set(Assembly *code, X86Condition condition, Register reg) {
  encode(code, 0x0f90 + (int)condition, 0, in_register(RAX));
  encode(code, 0x0fb6, (int)reg, in_register(RAX));
}

static void with_register(Assembly *code, int opcode, Register reg) {
  if (reg >= R8)
    add_byte(code, REX_B);
  add_byte(code, opcode + (int)reg % 8);
}

void x86_push(Assembly *code, Register reg) { with_register(code, 0x50, reg); }
void x86_pop(Assembly *code, Register reg) { with_register(code, 0x58, reg); }
void x86_call(Assembly *code, Register address) { encode(code, 0xff, 2, in_register(address)); }
void x86_enter(Assembly *code) { x86_bytes(code, 0xfa1e0ff3, 4); }
void x86_return(Assembly *code) { add_byte(code, 0xc3); }

// The prefix says that the target needs no mark.
void x86_jump_to(Assembly *code, Register address) {
  add_byte(code, 0x3e);
  encode(code, 0xff, 4, in_register(address));
}

size_t x86_distance(Assembly *code) {
  x86_bytes(code, 0, 4);
  return code->size;
}

size_t x86_jump(Assembly *code, X86Condition condition) {
  if (condition != ALWAYS)
    add_byte(code, 0x0f);
  add_byte(code, condition == ALWAYS ? 0xe9 : 0x80 + (int)condition);
  return x86_distance(code);
}

size_t x86_address(Assembly *code, Register reg) {
  add_byte(code, REX_W | (int)reg >> 3 << 2);
  add_byte(code, X86_LEA);
  add_byte(code, (int)reg % 8 << 3 | RBP);
  return x86_distance(code);
}

void x86_link(Assembly *code, size_t place, size_t target) {
  uint32_t distance = (uint32_t)(target - place);
  memcpy(code->bytes + place - sizeof distance, &distance, sizeof distance);
}
