// A checkpoint, and the numbers, texts and counts in its entries.
#include "solve/split/checkpoint.h"

#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/harness.h"

enum { HEADER_WORDS = 2, FINGERPRINT = 7 };

static void read_file(const void *bytes, size_t size) {
  Harness harness;
  harness_open(&harness, bytes, size);
  const char *problem;
  const Checkpoint *checkpoint =
      checkpoint_open(&harness.arena, harness.path, FINGERPRINT, "", &problem);
  for (int i = 0; checkpoint && i < checkpoint->records.count; i++) {
    Slice entry = packet_slice(&checkpoint->records.items[i]->work);
    Tallies rows = {.budget = &harness.budget};
    const char *text = i == 1 ? slice_take_text(&entry) : NULL;
    text_format(&harness.arena, "%s", text ? text : "");
    slice_add_rows_to(&entry, &rows);
    tallies_free(&rows);
  }
  harness_close(&harness);
}

// No mutation gets past the checksum, so the input is read again between a sound head and tail.
// Each byte then stands for a word, small or nearly as large as can be.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  read_file(data, size);
  size_t count = HEADER_WORDS + size;
  uint64_t *words = calloc(count + 1, sizeof *words);
  if (!words)
    return 0;
  memcpy(words, size % 2 ? "pz-ckp-2" : "pz-ckp-3", sizeof *words);
  words[1] = FINGERPRINT;
  for (size_t i = 0; i < size; i++)
    words[HEADER_WORDS + i] =
        data[i] < 128 ? data[i] : (uint64_t)(data[i] - 256) << data[i] % 3 * 30;
  for (size_t i = 0; i < count; i++) {
    words[count] = (words[count] ^ words[i]) * 0x9e3779b97f4a7c15;
    words[count] ^= words[count] >> 29;
  }
  read_file(words, (count + 1) * sizeof *words);
  free(words);
  return 0;
}
