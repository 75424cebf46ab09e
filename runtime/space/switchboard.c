#include "runtime/space/switchboard.h"

enum { AT_ONCE = 64 };

ALWAYS_INLINE uint64_t *work_bank(Bank bank, size_t width, const uint64_t *states,
                                  const uint64_t *taken, size_t count, uint64_t *restrict out) {
  for (size_t i = 0; i < count; i++) {
    const Switch *first = bank.switches + (states[i] >> bank.field.shift & bank.field.mask) * width;
#pragma GCC unroll 4
    for (const Switch *move = first; move < first + width; move++) {
      *out = states[i] ^ move->flipped;
      out += !(((states[i] & move->mask) ^ move->bits) | (taken[i] & move->free));
    }
  }
  return out;
}

// A bank at a time, so that the inner loops have the same length from one state to the next.
size_t switchboard_expand(const Switchboard *board, const uint64_t *states, size_t count,
                          uint64_t *out) {
  const Bank *end = board->banks + board->bank_count;
  uint64_t *next = out;
  for (size_t some; count > 0; count -= some, states += some) {
    uint64_t taken[AT_ONCE];
    some = count < AT_ONCE ? count : AT_ONCE;
    for (size_t i = 0; i < some; i++) {
      uint64_t cells = 0;
      for (const Bank *bank = board->banks; bank < end; bank++)
        cells |= bank->covers[states[i] >> bank->field.shift & bank->field.mask];
      taken[i] = cells;
    }
    for (const Bank *bank = board->banks; bank < end; bank++)
      next = work_bank(*bank, bank->width, states, taken, some, next);
  }
  return (size_t)(next - out);
}
