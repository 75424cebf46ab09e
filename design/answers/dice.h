// Random choices that are the same for a seed on any machine.
//
// C does not fix the order of a call's arguments, so no expression may throw the dice twice.
#ifndef PZ_DICE_H
#define PZ_DICE_H

#include "base/ints.h"

typedef struct {
  uint64_t state; // at first the seed
} Dice;

// SplitMix64, whose streams for neighbouring seeds are unlike from the start.
static inline uint64_t dice_bits(Dice *dice) {
  uint64_t bits = dice->state += 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return bits ^ bits >> 31;
}

// Each of 0 to count - 1 alike.
static inline int dice_below(Dice *dice, int count) {
  uint64_t bits = dice_bits(dice);
  while (bits >= UINT64_MAX - UINT64_MAX % (uint64_t)count)
    bits = dice_bits(dice);
  return (int)(bits % (uint64_t)count);
}

static inline bool dice_one_in(Dice *dice, int count) { return dice_below(dice, count) == 0; }

// -1 from an empty list.
static inline int dice_pick(Dice *dice, Ints list) {
  return list.count ? list.items[dice_below(dice, list.count)] : -1;
}

// The numbers below `count`, in a random order.
static inline Ints dice_order(Dice *dice, Arena *arena, int count) {
  Ints order = {NEW_ARRAY(arena, int, count), count, count};
  for (int i = 0; i < count; i++) {
    int other = dice_below(dice, i + 1);
    order.items[i] = order.items[other];
    order.items[other] = i;
  }
  return order;
}

#endif
