#include "solve/split/packet.h"

#include <string.h>

void packet_add(Packet *packet, uint64_t word) { PUSH(packet->arena, packet->words, word); }

void packet_add_words(Packet *packet, const uint64_t *words, size_t count) {
  for (size_t i = 0; i < count; i++)
    packet_add(packet, words[i]);
}

void packet_add_slice(Packet *packet, Slice slice) {
  packet_add(packet, slice.count);
  packet_add_words(packet, slice.words, slice.count);
}

void packet_add_text(Packet *packet, const char *text) {
  size_t bytes = text ? strlen(text) + 1 : 0, words = (bytes + 7) / 8;
  packet_add(packet, words);
  for (size_t i = 0; i < words; i++)
    packet_add(packet, 0);
  if (text)
    memcpy(packet->words.items + packet->words.count - words, text, bytes);
}

// A row that is zero takes no room, since most of those that one prefix adds to are.
void packet_add_rows(Packet *packet, const Tallies *rows) {
  for (size_t row = 0; row < rows->count; row++) {
    mpz_t view;
    size_t limbs = mpz_size(tallies_view(rows, row, view));
    if (limbs == 0)
      continue;
    packet_add(packet, limbs);
    packet_add(packet, row);
    for (size_t i = 0; i < limbs; i++)
      packet_add(packet, mpz_getlimbn(view, (mp_size_t)i));
  }
  packet_add(packet, 0);
}

// NULL if there are not that many.
static const uint64_t *take_words(Slice *slice, uint64_t count) {
  const uint64_t *words = count > 0 && count <= slice->count ? slice->words : NULL;
  if (words)
    *slice = (Slice){words + count, slice->count - count};
  return words;
}

uint64_t slice_take(Slice *slice) {
  const uint64_t *word = take_words(slice, 1);
  return word ? *word : 0;
}

Slice slice_take_slice(Slice *slice) {
  uint64_t count = slice_take(slice);
  const uint64_t *words = take_words(slice, count);
  return (Slice){words, words ? count : 0};
}

const char *slice_take_text(Slice *slice) {
  Slice words = slice_take_slice(slice);
  const char *text = (const char *)words.words;
  return text && text[8 * words.count - 1] == '\0' ? text : NULL;
}

bool slice_add_rows_to(Slice *slice, Tallies *rows) {
  for (uint64_t limbs; (limbs = slice_take(slice)) > 0;) {
    uint64_t row = slice_take(slice);
    const mp_limb_t *count = (const mp_limb_t *)take_words(slice, limbs);
    mpz_t view;
    if (!count || row > UINT32_MAX ||
        !tallies_add(rows, row, mpz_roinit_n(view, count, (mp_size_t)limbs)))
      return false;
  }
  return true;
}

Slice slice_broadcast(Arena *arena, Links *ranks, Slice slice) {
  Slice *out = NEW_ARRAY(arena, Slice, ranks->size), *in = NEW_ARRAY(arena, Slice, ranks->size);
  for (int rank = 0; ranks->rank == 0 && rank < ranks->size; rank++)
    out[rank] = slice;
  ranks->swap(ranks, out, in, &(uint64_t){0});
  return (Slice){arena_copy(arena, in->words, in->count * sizeof *in->words), in->count};
}
