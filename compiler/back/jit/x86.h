// The few x86-64 instructions that the jit needs, as bytes. All work on 64 bits unless they say so.
#ifndef PZ_X86_H
#define PZ_X86_H

#include <stdint.h>

#include "base/arena.h"

typedef enum {
  RAX,
  RCX,
  RDX,
  RBX,
  RSP,
  RBP,
  RSI,
  RDI,
  R8,
  R9,
  R10,
  R11,
  R12,
  R13,
  R14,
  R15
} Register;

typedef struct {
  enum { IN_REGISTER, IN_MEMORY, IMMEDIATE } kind;
  uint8_t base;
  uint8_t index, scale; // the index is shifted left by the scale; there is none if that is 0
  int64_t value;        // or the displacement
} Operand;

static inline Operand in_register(Register reg) { return (Operand){IN_REGISTER, reg, 0, 0, 0}; }
static inline Operand immediate(int64_t value) { return (Operand){IMMEDIATE, 0, 0, 0, value}; }

static inline Operand in_memory(Register base, int64_t offset) {
  return (Operand){IN_MEMORY, base, 0, 0, offset};
}

static inline Operand indexed(Register base, Register index, int scale, int64_t offset) {
  return (Operand){IN_MEMORY, base, index, (uint8_t)scale, offset};
}

static inline bool is_register(Operand operand, Register reg) {
  return operand.kind == IN_REGISTER && operand.base == reg;
}

// Whether an instruction can hold it.
static inline bool is_short_immediate(Operand operand) {
  return operand.kind == IMMEDIATE && operand.value == (int32_t)operand.value;
}

// Those of the form "register, register or memory". A prefix is the highest of three bytes.
typedef enum {
  X86_ADD = 0x03,
  X86_OR = 0x0b,
  X86_AND = 0x23,
  X86_SUB = 0x2b,
  X86_XOR = 0x33,
  X86_CMP = 0x3b,
  X86_LOAD_INT32 = 0x63,
  X86_TEST = 0x85,
  X86_STORE = 0x89,
  X86_LOAD = 0x8b,
  X86_LEA = 0x8d,
  X86_LOAD_VECTOR = 0x0f10, // 16 bytes
  X86_STORE_VECTOR = 0x0f11,
  X86_CMOV = 0x0f40, // plus a condition
  X86_IMUL = 0x0faf,
  X86_POPCNT = 0xf30fb8,
} X86Op;

typedef enum { X86_SHL = 4, X86_SHR = 5, X86_SAR = 7 } X86Shift;

// Of RDX and RAX as one number, unsigned.
typedef enum { X86_MUL = 4, X86_DIV = 6 } X86Wide;

typedef enum {
  IF_BELOW = 2,
  IF_EQUAL = 4,
  IF_UNEQUAL = 5,
  IF_LESS = 12,
  IF_AT_LEAST = 13,
  ALWAYS = 16,
} X86Condition;

static inline X86Condition x86_opposite(X86Condition condition) { return condition ^ 1; }

// Start it as all zeros but for the arena.
typedef struct {
  Arena *arena;
  uint8_t *bytes;
  size_t size, capacity;
} Assembly;

// Little end first.
void x86_bytes(Assembly *code, uint64_t bytes, int count);
void x86_align(Assembly *code, size_t alignment);

// `source` may be an immediate where the op is arithmetic or a test; a long one goes through RDX.
void x86_op(Assembly *code, X86Op op, Register reg, Operand source);

// These two leave the flags as they are. A store may go through RAX.
void x86_move(Assembly *code, Register reg, Operand source);
void x86_store(Assembly *code, Operand place, Operand source);

// By an immediate, or by RCX.
void x86_shift(Assembly *code, X86Shift shift, Register reg, Operand count);
void x86_wide(Assembly *code, X86Wide op, Register operand);

// To 0 or 1, through RAX.
void x86_set(Assembly *code, X86Condition condition, Register reg);

void x86_push(Assembly *code, Register reg);
void x86_pop(Assembly *code, Register reg);
void x86_call(Assembly *code, Register address);
void x86_jump_to(Assembly *code, Register address);
void x86_enter(Assembly *code); // marks the target of a call through a pointer
void x86_return(Assembly *code);

// Each ends in a distance that is yet to be filled in, and returns the place after that.
size_t x86_jump(Assembly *code, X86Condition condition);
size_t x86_address(Assembly *code, Register reg);
size_t x86_distance(Assembly *code); // alone, for a table

// Has the distance that ends at `place` lead from there to `target`.
void x86_link(Assembly *code, size_t place, size_t target);

#endif
