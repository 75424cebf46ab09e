#include "compiler/split/checkpoint.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "compiler/base/file.h"

enum {
  VERSION = 2,
  HEADER_WORDS = 3,
  WORK_PER_SAVE = 20,
  SAVES_PER_RUN = 100,
  LONGEST_PAUSE = 300
};

static const double SHORTEST_PAUSE = 0.25;
static const char FORMAT[7] = "pz-ckp-"; // and a digit

// The first word of an entry is its key.
struct Checkpoint {
  Arena *arena;
  const char *path;
  uint64_t fingerprint;
  LIST(Packet) entries;
  double opened, due;
};

static uint64_t mix(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * 0x9e3779b97f4a7c15;
  return sum ^ sum >> 29;
}

static bool write_words(int file, Parcel parcel, uint64_t *sum) {
  for (size_t i = 0; i < parcel.count; i++)
    *sum = mix(*sum, parcel.words[i]);
  return file_write_all(file, (Bytes){(const char *)parcel.words, parcel.count * sizeof(uint64_t)});
}

static const char *write_parcels(Arena *arena, const char *path, uint64_t fingerprint,
                                 const Parcel *parcels, int count) {
  const char *temporary = text_format(arena, "%s.tmp", path);
  uint64_t *header = NEW_ARRAY(arena, uint64_t, HEADER_WORDS + count), sum = 0;
  memcpy(header, FORMAT, sizeof FORMAT);
  ((char *)header)[sizeof FORMAT] = (char)('0' + VERSION);
  header[1] = fingerprint;
  header[2] = (uint64_t)count;
  for (int i = 0; i < count; i++)
    header[HEADER_WORDS + i] = parcels[i].count;
  int file = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666);
  bool written =
      file >= 0 && write_words(file, (Parcel){header, HEADER_WORDS + (size_t)count}, &sum);
  for (int i = 0; written && i < count; i++)
    written = write_words(file, parcels[i], &sum);
  written =
      written && file_write_all(file, (Bytes){(const char *)&sum, sizeof sum}) && fsync(file) == 0;
  int problem = written ? 0 : errno;
  if (file >= 0 && close(file) != 0 && !problem)
    problem = errno;
  if (!problem && rename(temporary, path) != 0)
    problem = errno;
  if (problem)
    unlink(temporary);
  return problem ? strerror(problem) : NULL;
}

static const char *split_parcels(Arena *arena, uint64_t fingerprint, SavedParcels *saved) {
  const uint64_t *words = saved->mapped;
  size_t total = saved->bytes / sizeof *words - 1;
  uint64_t sum = 0;
  if (memcmp(words, FORMAT, sizeof FORMAT) != 0)
    return "it is not a checkpoint";
  if (((const char *)words)[sizeof FORMAT] != '0' + VERSION)
    return "it is in another version's format";
  for (size_t i = 0; i < total; i++)
    sum = mix(sum, words[i]);
  if (sum != words[total] || saved->bytes % sizeof *words || words[2] > total - HEADER_WORDS)
    return "it is damaged";
  if (words[1] != fingerprint)
    return "it belongs to another puzzle, question, shard or version of pz";
  saved->count = (int)words[2];
  saved->parcels = NEW_ARRAY(arena, Parcel, saved->count);
  for (size_t i = 0, at = HEADER_WORDS + words[2]; i < words[2]; at += words[HEADER_WORDS + i++]) {
    if (words[HEADER_WORDS + i] > total - at)
      return "it is damaged";
    saved->parcels[i] = (Parcel){words + at, words[HEADER_WORDS + i]};
  }
  return NULL;
}

// The file is mapped, so a large part takes no memory that the system cannot take back.
static const char *read_parcels(Arena *arena, const char *path, uint64_t fingerprint,
                                SavedParcels *saved) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  *saved = (SavedParcels){0};
  if (file < 0)
    return strerror(errno);
  bool may_be =
      fstat(file, &status) == 0 && status.st_size >= (off_t)sizeof(uint64_t) * (HEADER_WORDS + 1);
  void *mapped =
      may_be ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED)
    return "it is damaged, or not a checkpoint";
  *saved = (SavedParcels){.mapped = mapped, .bytes = (size_t)status.st_size};
  const char *problem = split_parcels(arena, fingerprint, saved);
  if (problem)
    saved_parcels_free(saved);
  return problem;
}

void saved_parcels_free(SavedParcels *saved) {
  if (saved->mapped)
    munmap(saved->mapped, saved->bytes);
  *saved = (SavedParcels){0};
}

static void keep(Checkpoint *checkpoint, uint64_t key, Parcel entry) {
  int i = 0;
  while (i < checkpoint->entries.count && checkpoint->entries.items[i].words.items[0] != key)
    i++;
  if (i == checkpoint->entries.count)
    PUSH(checkpoint->arena, checkpoint->entries, (Packet){.arena = checkpoint->arena});
  Packet *kept = &checkpoint->entries.items[i];
  kept->words.count = 0;
  packet_add(kept, key);
  packet_add_words(kept, entry.words, entry.count);
}

Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint,
                            const char **problem) {
  Checkpoint *checkpoint = NEW(arena, Checkpoint);
  *checkpoint = (Checkpoint){arena, path, fingerprint, .opened = budget_now(),
                             .due = budget_now() + SHORTEST_PAUSE};
  SavedParcels saved = {0};
  *problem = access(path, F_OK) == 0 ? read_parcels(arena, path, fingerprint, &saved) : NULL;
  for (int i = 0; i < saved.count; i++) {
    uint64_t key = parcel_take(&saved.parcels[i]);
    keep(checkpoint, key, saved.parcels[i]);
  }
  saved_parcels_free(&saved);
  return *problem ? NULL : checkpoint;
}

Parcel checkpoint_find(const Checkpoint *checkpoint, uint64_t key) {
  for (int i = 0; i < checkpoint->entries.count; i++) {
    Parcel entry = packet_parcel(&checkpoint->entries.items[i]);
    if (parcel_take(&entry) == key)
      return entry;
  }
  return (Parcel){0};
}

bool checkpoint_is_due(const Checkpoint *checkpoint) { return budget_now() >= checkpoint->due; }

const char *checkpoint_save(Checkpoint *checkpoint, uint64_t key, Parcel entry, double began) {
  Arena scratch = {0};
  keep(checkpoint, key, entry);
  Parcel *parcels = NEW_ARRAY(&scratch, Parcel, checkpoint->entries.count);
  for (int i = 0; i < checkpoint->entries.count; i++)
    parcels[i] = packet_parcel(&checkpoint->entries.items[i]);
  const char *problem = write_parcels(&scratch, checkpoint->path, checkpoint->fingerprint, parcels,
                                      checkpoint->entries.count);
  arena_free(&scratch);
  double now = budget_now(),
         pause = fmin((now - checkpoint->opened) / SAVES_PER_RUN, LONGEST_PAUSE);
  checkpoint->due = now + fmax(fmax(pause, SHORTEST_PAUSE), WORK_PER_SAVE * (now - began));
  return problem;
}

// Generations take turns at two names, so the last one stays whole until the next is.
static const char *part_path(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                             int rank) {
  return text_format(checkpoint->arena, "%s.%08" PRIx64 "%c%d", checkpoint->path, key >> 32,
                     "ab"[generation % 2], rank);
}

static uint64_t part_fingerprint(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank) {
  return mix(mix(mix(checkpoint->fingerprint, key), generation), (uint64_t)rank);
}

const char *checkpoint_save_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, const Parcel *parcels, int count) {
  return write_parcels(checkpoint->arena, part_path(checkpoint, key, generation, rank),
                       part_fingerprint(checkpoint, key, generation, rank), parcels, count);
}

const char *checkpoint_read_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, SavedParcels *saved) {
  const char *path = part_path(checkpoint, key, generation, rank);
  const char *problem = read_parcels(checkpoint->arena, path,
                                     part_fingerprint(checkpoint, key, generation, rank), saved);
  return problem ? text_format(checkpoint->arena, "cannot resume from '%s': %s", path, problem)
                 : NULL;
}

void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank) {
  for (uint64_t generation = 0; generation < 2; generation++) {
    const char *path = part_path(checkpoint, key, generation, rank);
    unlink(path);
    unlink(text_format(checkpoint->arena, "%s.tmp", path));
  }
}

// Whether it is what part_path() or write_parcels() adds to a checkpoint's name.
static bool is_own_suffix(const char *suffix) {
  enum { KEY_DIGITS = 8 };
  int end = 0;
  if (strspn(suffix + (*suffix == '.'), "0123456789abcdef") >= KEY_DIGITS + 2)
    sscanf(suffix, ".%*8[0-9a-f]%*1[ab]%*[0-9]%n", &end);
  return (end && !suffix[end]) || text_equal(suffix + end, ".tmp");
}

// A run that was killed may have left parts that no entry names.
void checkpoint_remove(Checkpoint *checkpoint) {
  unlink(checkpoint->path);
  const char *slash = strrchr(checkpoint->path, '/'), *name = slash ? slash + 1 : checkpoint->path;
  DIR *folder = opendir(
      text_format(checkpoint->arena, "%.*s.", (int)(name - checkpoint->path), checkpoint->path));
  if (!folder)
    return;
  size_t length = strlen(name);
  for (const struct dirent *file; (file = readdir(folder));)
    if (strncmp(file->d_name, name, length) == 0 && is_own_suffix(file->d_name + length))
      unlinkat(dirfd(folder), file->d_name, 0);
  closedir(folder);
}
