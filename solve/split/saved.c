#include "solve/split/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"

enum { OLDEST_VERSION = 2, HEADER_WORDS = 3 };

static const char FORMAT[7] = "pz-ckp-"; // and a digit

typedef struct {
  const uint64_t *words;
  size_t bytes;
} MappedFile;

uint64_t saved_mix(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * 0x9e3779b97f4a7c15;
  return sum ^ sum >> 29;
}

static void write_words(Replacement *file, Slice slice, uint64_t *sum) {
  for (size_t i = 0; i < slice.count; i++)
    *sum = saved_mix(*sum, slice.words[i]);
  file_add(file, (Bytes){(const char *)slice.words, slice.count * sizeof(uint64_t)});
}

const char *saved_write(Arena *arena, const char *path, uint64_t fingerprint, const Slice *slices,
                        int count) {
  uint64_t *header = NEW_ARRAY(arena, uint64_t, HEADER_WORDS + count), sum = 0;
  memcpy(header, FORMAT, sizeof FORMAT);
  ((char *)header)[sizeof FORMAT] = (char)('0' + SAVED_VERSION);
  header[1] = fingerprint;
  header[2] = (uint64_t)count;
  for (int i = 0; i < count; i++)
    header[HEADER_WORDS + i] = slices[i].count;
  Replacement file = file_begin(arena, path, 0666);
  write_words(&file, (Slice){header, HEADER_WORDS + (size_t)count}, &sum);
  for (int i = 0; i < count; i++)
    write_words(&file, slices[i], &sum);
  file_add(&file, (Bytes){(const char *)&sum, sizeof sum});
  return file_finish(&file, true);
}

bool saved_is_foreign(const char *path, const uint64_t *fingerprint) {
  uint64_t header[2];
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOFOLLOW);
  if (file < 0)
    return errno != ENOENT;
  bool is_own = read(file, header, sizeof header) == sizeof header &&
                memcmp(header, FORMAT, sizeof FORMAT) == 0 &&
                (!fingerprint || header[1] == *fingerprint);
  close(file);
  return !is_own;
}

int saved_version(const SavedPart *saved) {
  return ((const char *)((const MappedFile *)saved->file)->words)[sizeof FORMAT] - '0';
}

static const char *split_slices(Arena *arena, uint64_t fingerprint, SavedPart *saved) {
  const MappedFile *file = saved->file;
  const uint64_t *words = file->words;
  size_t total = file->bytes / sizeof *words - 1;
  uint64_t sum = 0;
  if (memcmp(words, FORMAT, sizeof FORMAT) != 0)
    return "it is not a checkpoint";
  if (saved_version(saved) < OLDEST_VERSION || saved_version(saved) > SAVED_VERSION)
    return "it is in another version's format";
  for (size_t i = 0; i < total; i++)
    sum = saved_mix(sum, words[i]);
  if (sum != words[total] || file->bytes % sizeof *words || words[2] > total - HEADER_WORDS)
    return "it is damaged";
  if (words[1] != fingerprint)
    return "it belongs to another puzzle, question, shard or version of pz";
  Slice *slices = NEW_ARRAY(arena, Slice, words[2]);
  for (size_t i = 0, at = HEADER_WORDS + words[2]; i < words[2]; at += words[HEADER_WORDS + i++]) {
    if (words[HEADER_WORDS + i] > total - at)
      return "it is damaged";
    slices[i] = (Slice){words + at, words[HEADER_WORDS + i]};
  }
  saved->slices = slices;
  saved->count = (int)words[2];
  return NULL;
}

static void unmap(void *held) {
  const MappedFile *file = held;
  if (file->words)
    munmap((void *)file->words, file->bytes);
}

const char *saved_read(Arena *arena, const char *path, uint64_t fingerprint, SavedPart *saved) {
  *saved = (SavedPart){.file = heap_hold(arena_heap(arena), sizeof(MappedFile), unmap)};
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  if (file < 0)
    return strerror(errno);
  bool may_be =
      fstat(file, &status) == 0 && status.st_size >= (off_t)sizeof(uint64_t) * (HEADER_WORDS + 1);
  void *mapped =
      may_be ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED)
    return may_be ? "it cannot be mapped into memory" : "it is damaged, or not a checkpoint";
  *(MappedFile *)saved->file = (MappedFile){mapped, (size_t)status.st_size};
  return split_slices(arena, fingerprint, saved);
}
