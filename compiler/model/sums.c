#include "compiler/model/sums.h"

#include "runtime/core/words.h"

enum { CACHE_LINE = 64 };

BitField model_field(const Model *model, int slot) {
  const Slot *field = &model->slots.items[slot];
  return (BitField){(uint32_t)field->word, (uint32_t)field->shift, low_bits(field->bits)};
}

SumsDraft sums_begin(const Model *model, Arena *arena, size_t count) {
  return (SumsDraft){model, arena, (count + SUMS_AT_ONCE - 1) / SUMS_AT_ONCE * SUMS_AT_ONCE,
                     NEW_ARRAY(arena, uint32_t *, model->slots.count)};
}

uint32_t *sums_shares(SumsDraft *draft, int slot, int64_t value) {
  if (!draft->shares[slot])
    draft->shares[slot] =
        NEW_ARRAY(draft->arena, uint32_t, draft->count << draft->model->slots.items[slot].bits);
  return draft->shares[slot] + (size_t)value * draft->count;
}

static Chunk make_chunk(const SumsDraft *draft, int first, int last) {
  const Slot *slots = draft->model->slots.items;
  int bits = slots[last].shift + slots[last].bits - slots[first].shift;
  uint32_t *rows =
      NEW_ARRAY(draft->arena, uint32_t, (draft->count << bits) + CACHE_LINE / sizeof *rows);
  rows += -(uintptr_t)rows % CACHE_LINE / sizeof *rows;
  for (int slot = first; slot <= last; slot++)
    for (size_t row = 0; draft->shares[slot] && row < (size_t)1 << bits; row++) {
      size_t value = row >> (slots[slot].shift - slots[first].shift) & low_bits(slots[slot].bits);
      for (size_t i = 0; i < draft->count; i++)
        rows[row * draft->count + i] += draft->shares[slot][value * draft->count + i];
    }
  return (Chunk){{(uint32_t)slots[first].word, (uint32_t)slots[first].shift, low_bits(bits)}, rows};
}

SlotSums sums_finish(const SumsDraft *draft, int chunk_bits) {
  const Model *model = draft->model;
  const Slot *slots = model->slots.items;
  LIST(Chunk) chunks = {0};
  for (int first = 0, last; first < model->slots.count; first = last + 1) {
    last = first;
    if (!draft->shares[first])
      continue;
    for (int next = first + 1; next < model->slots.count; next++)
      if (draft->shares[next] && slots[next].word == slots[first].word &&
          slots[next].shift + slots[next].bits - slots[first].shift <= chunk_bits)
        last = next;
    PUSH(draft->arena, chunks, make_chunk(draft, first, last));
  }
  return (SlotSums){chunks.items, (size_t)chunks.count, draft->count};
}
