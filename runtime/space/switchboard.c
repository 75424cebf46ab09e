#include "runtime/space/switchboard.h"

enum { AT_ONCE = 64 };

ALWAYS_INLINE uint64_t *work_bank(Bank bank, size_t width, bool tests_state, const uint64_t *states,
                                  const uint64_t *taken, size_t count, uint64_t *restrict out) {
  size_t made = 0;
  for (size_t i = 0; i < count; i++) {
    uint64_t state = states[i], cells = taken[i];
    const Switch *moves = bank.switches + (state >> bank.field.shift & bank.field.mask) * width;
#pragma GCC unroll 4
    for (size_t j = 0; j < width; j++) {
      uint64_t misfit = tests_state ? (state & moves[j].mask) ^ moves[j].bits : 0;
      out[made] = state ^ moves[j].flipped;
      made += !(misfit | (cells & moves[j].free));
    }
  }
  return out + made;
}

// The usual banks have loops of their own.
static uint64_t *run_bank(const Bank *bank, const uint64_t *states, const uint64_t *taken,
                          size_t count, uint64_t *out) {
  switch (bank->tests_state ? 0 : bank->width) {
  case 2: return work_bank(*bank, 2, false, states, taken, count, out);
  case 3: return work_bank(*bank, 3, false, states, taken, count, out);
  case 4: return work_bank(*bank, 4, false, states, taken, count, out);
  default: return work_bank(*bank, bank->width, true, states, taken, count, out);
  }
}

static void add_covers(Bank bank, const uint64_t *states, size_t count, uint64_t *restrict taken) {
#pragma GCC unroll 4
  for (size_t i = 0; i < count; i++)
    taken[i] |= bank.covers[states[i] >> bank.field.shift & bank.field.mask];
}

// A bank at a time, so that the inner loops have the same length from one state to the next.
size_t switchboard_expand(const Switchboard *board, const uint64_t *states, size_t count,
                          uint64_t *out) {
  const Bank *end = board->banks + board->bank_count;
  uint64_t *next = out;
  for (size_t some; count > 0; count -= some, states += some) {
    uint64_t taken[AT_ONCE] = {0};
    some = count < AT_ONCE ? count : AT_ONCE;
    for (const Bank *bank = board->banks; bank < end; bank++)
      add_covers(*bank, states, some, taken);
    for (const Bank *bank = board->banks; bank < end; bank++)
      next = run_bank(bank, states, taken, some, next);
  }
  return (size_t)(next - out);
}

bool switchboard_may_lead(const Switchboard *board, uint64_t from, uint64_t to) {
  bool may_lead = false;
  for (size_t i = 0; i < board->bank_count; i++)
    may_lead |= !((from ^ to) & ~board->banks[i].flipped);
  return may_lead;
}
