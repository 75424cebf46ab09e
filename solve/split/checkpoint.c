#include "solve/split/checkpoint.h"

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

#include "base/file.h"

enum {
  OLDEST_VERSION = 2,
  VERSION = 3,
  HEADER_WORDS = 3,
  WORK_PER_SAVE = 20,
  SAVES_PER_RUN = 100,
  LONGEST_PAUSE = 300
};

static const double SHORTEST_PAUSE = 0.25;
static const char FORMAT[7] = "pz-ckp-"; // and a digit

typedef struct {
  EntryName name;
  Packet packet;
  bool is_waiting;
} Entry;

struct Checkpoint {
  Arena *arena;
  const char *path;
  uint64_t fingerprint;
  Origin origin;
  LIST(Entry) entries;
  double opened, due;
};

static uint64_t mix(uint64_t sum, uint64_t word) {
  sum = (sum ^ word) * 0x9e3779b97f4a7c15;
  return sum ^ sum >> 29;
}

static void write_words(Replacement *file, Slice slice, uint64_t *sum) {
  for (size_t i = 0; i < slice.count; i++)
    *sum = mix(*sum, slice.words[i]);
  file_add(file, (Bytes){(const char *)slice.words, slice.count * sizeof(uint64_t)});
}

static const char *write_slices(Arena *arena, const char *path, uint64_t fingerprint,
                                const Slice *slices, int count) {
  uint64_t *header = NEW_ARRAY(arena, uint64_t, HEADER_WORDS + count), sum = 0;
  memcpy(header, FORMAT, sizeof FORMAT);
  ((char *)header)[sizeof FORMAT] = (char)('0' + VERSION);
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

// Whether there is a file that does not begin as a checkpoint does, or lacks the `fingerprint`,
// which may be NULL.
static bool is_foreign(const char *path, const uint64_t *fingerprint) {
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

static const char *in_the_way(Arena *arena, const char *path) {
  return text_format(arena, "'%s' is not this run's, and is left as it is", path);
}

static void remove_own(const char *path, const uint64_t *fingerprint) {
  if (!is_foreign(path, fingerprint))
    unlink(path);
}

static const char *split_slices(Arena *arena, uint64_t fingerprint, SavedSlices *saved) {
  const uint64_t *words = saved->mapped;
  size_t total = saved->bytes / sizeof *words - 1;
  uint64_t sum = 0;
  if (memcmp(words, FORMAT, sizeof FORMAT) != 0)
    return "it is not a checkpoint";
  saved->version = ((const char *)words)[sizeof FORMAT] - '0';
  if (saved->version < OLDEST_VERSION || saved->version > VERSION)
    return "it is in another version's format";
  for (size_t i = 0; i < total; i++)
    sum = mix(sum, words[i]);
  if (sum != words[total] || saved->bytes % sizeof *words || words[2] > total - HEADER_WORDS)
    return "it is damaged";
  if (words[1] != fingerprint)
    return "it belongs to another puzzle, question, shard or version of pz";
  saved->count = (int)words[2];
  saved->slices = NEW_ARRAY(arena, Slice, saved->count);
  for (size_t i = 0, at = HEADER_WORDS + words[2]; i < words[2]; at += words[HEADER_WORDS + i++]) {
    if (words[HEADER_WORDS + i] > total - at)
      return "it is damaged";
    saved->slices[i] = (Slice){words + at, words[HEADER_WORDS + i]};
  }
  return NULL;
}

// The file is mapped, so a large part takes no memory that the system cannot take back.
static const char *read_slices(Arena *arena, const char *path, uint64_t fingerprint,
                               SavedSlices *saved) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  struct stat status;
  *saved = (SavedSlices){0};
  if (file < 0)
    return strerror(errno);
  bool may_be =
      fstat(file, &status) == 0 && status.st_size >= (off_t)sizeof(uint64_t) * (HEADER_WORDS + 1);
  void *mapped =
      may_be ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0) : MAP_FAILED;
  close(file);
  if (mapped == MAP_FAILED)
    return "it is damaged, or not a checkpoint";
  *saved = (SavedSlices){.mapped = mapped, .bytes = (size_t)status.st_size};
  const char *problem = split_slices(arena, fingerprint, saved);
  if (problem)
    saved_slices_free(saved);
  return problem;
}

void saved_slices_free(SavedSlices *saved) {
  if (saved->mapped)
    munmap(saved->mapped, saved->bytes);
  *saved = (SavedSlices){0};
}

static Entry *find_entry(const Checkpoint *checkpoint, uint64_t key) {
  for (int i = 0; i < checkpoint->entries.count; i++)
    if (checkpoint->entries.items[i].name.key == key)
      return &checkpoint->entries.items[i];
  return NULL;
}

static Entry *keep(Checkpoint *checkpoint, EntryName name, Slice words) {
  Entry *entry = find_entry(checkpoint, name.key);
  if (!entry) {
    PUSH(checkpoint->arena, checkpoint->entries,
         (Entry){name, {.arena = checkpoint->arena}, .is_waiting = true});
    entry = &checkpoint->entries.items[checkpoint->entries.count - 1];
  }
  entry->packet.words.count = 0;
  packet_add_words(&entry->packet, words.words, words.count);
  return entry;
}

static Origin take_origin(Arena *arena, Slice *slice) {
  const char *options = slice_take_text(slice);
  uint64_t workers = slice_take(slice);
  return (Origin){options ? text_format(arena, "%s", options) : NULL, workers, slice_take(slice)};
}

static const char *read_entries(Checkpoint *checkpoint) {
  SavedSlices saved;
  if (access(checkpoint->path, F_OK) != 0)
    return errno == ENOENT ? NULL : strerror(errno);
  const char *problem =
      read_slices(checkpoint->arena, checkpoint->path, checkpoint->fingerprint, &saved);
  bool has_origin = saved.count && saved.version > OLDEST_VERSION;
  checkpoint->origin = has_origin ? take_origin(checkpoint->arena, saved.slices) : (Origin){0};
  for (int i = has_origin; i < saved.count; i++) {
    EntryName name = {.key = slice_take(&saved.slices[i])};
    name.job = has_origin ? slice_take(&saved.slices[i]) : 0;
    name.call = has_origin ? slice_take(&saved.slices[i]) : 0;
    keep(checkpoint, name, saved.slices[i]);
  }
  saved_slices_free(&saved);
  return problem;
}

Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint, Origin origin,
                            const char **problem) {
  Checkpoint *checkpoint = NEW(arena, Checkpoint);
  *checkpoint =
      (Checkpoint){arena,  file_follow_links(arena, path), fingerprint,
                   origin, .opened = budget_now(),         .due = budget_now() + SHORTEST_PAUSE};
  *problem = read_entries(checkpoint);
  return *problem ? NULL : checkpoint;
}

void checkpoint_read_again(Checkpoint *checkpoint) { read_entries(checkpoint); }

Origin checkpoint_origin(const Checkpoint *checkpoint) { return checkpoint->origin; }

Slice checkpoint_take(Checkpoint *checkpoint, EntryName name) {
  Entry *entry = find_entry(checkpoint, name.key);
  if (!entry || !entry->is_waiting)
    return (Slice){0};
  entry->name = name;
  entry->is_waiting = false;
  return packet_slice(&entry->packet);
}

static const EntryName *find_waiting(const Checkpoint *checkpoint, const uint64_t *job) {
  for (int i = 0; i < checkpoint->entries.count; i++) {
    const Entry *entry = &checkpoint->entries.items[i];
    if (entry->is_waiting && (!job || entry->name.job == *job))
      return &entry->name;
  }
  return NULL;
}

const EntryName *checkpoint_any_waiting(const Checkpoint *checkpoint) {
  return find_waiting(checkpoint, NULL);
}

const EntryName *checkpoint_waiting(const Checkpoint *checkpoint, uint64_t job) {
  return find_waiting(checkpoint, &job);
}

void checkpoint_assign(Checkpoint *checkpoint, uint64_t job) {
  for (int i = 0; i < checkpoint->entries.count; i++)
    checkpoint->entries.items[i].name.job = job;
}

bool checkpoint_is_due(const Checkpoint *checkpoint) { return budget_now() >= checkpoint->due; }

static const char *write_entries(const Checkpoint *checkpoint) {
  Arena arena = {.heap = arena_heap(checkpoint->arena)};
  Slice *slices = NEW_ARRAY(&arena, Slice, 1 + checkpoint->entries.count);
  Packet origin = {.arena = &arena};
  packet_add_text(&origin, checkpoint->origin.options);
  packet_add(&origin, checkpoint->origin.workers);
  packet_add(&origin, checkpoint->origin.memory);
  slices[0] = packet_slice(&origin);
  for (int i = 0; i < checkpoint->entries.count; i++) {
    const Entry *entry = &checkpoint->entries.items[i];
    const uint64_t name[] = {entry->name.key, entry->name.job, entry->name.call};
    Packet packet = {.arena = &arena};
    packet_add_words(&packet, name, COUNT_OF(name));
    packet_add_words(&packet, entry->packet.words.items, (size_t)entry->packet.words.count);
    slices[1 + i] = packet_slice(&packet);
  }
  const char *problem = write_slices(&arena, checkpoint->path, checkpoint->fingerprint, slices,
                                     1 + checkpoint->entries.count);
  arena_free(&arena);
  return problem;
}

const char *checkpoint_save(Checkpoint *checkpoint, EntryName name, Slice entry, double began) {
  keep(checkpoint, name, entry)->is_waiting = false;
  const char *problem = is_foreign(checkpoint->path, &checkpoint->fingerprint)
                            ? in_the_way(checkpoint->arena, checkpoint->path)
                            : write_entries(checkpoint);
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
                                 int rank, const Slice *slices, int count) {
  const char *path = part_path(checkpoint, key, generation, rank);
  return is_foreign(path, NULL)
             ? in_the_way(checkpoint->arena, path)
             : write_slices(checkpoint->arena, path,
                            part_fingerprint(checkpoint, key, generation, rank), slices, count);
}

const char *checkpoint_read_part(const Checkpoint *checkpoint, uint64_t key, uint64_t generation,
                                 int rank, SavedSlices *saved) {
  const char *path = part_path(checkpoint, key, generation, rank);
  const char *problem = read_slices(checkpoint->arena, path,
                                    part_fingerprint(checkpoint, key, generation, rank), saved);
  return problem ? text_format(checkpoint->arena, "its part '%s' cannot be read: %s", path, problem)
                 : NULL;
}

void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank) {
  for (uint64_t generation = 0; generation < 2; generation++)
    remove_own(part_path(checkpoint, key, generation, rank), NULL);
}

// Whether it is what part_path() or the writing of a file adds to a checkpoint's name.
static bool is_own_suffix(const char *suffix) {
  enum { KEY_DIGITS = 8 };
  int end = 0;
  if (strspn(suffix + (*suffix == '.'), "0123456789abcdef") >= KEY_DIGITS + 2)
    sscanf(suffix, ".%*8[0-9a-f]%*1[ab]%*[0-9]%n", &end);
  return (end && !suffix[end]) || file_is_temporary_suffix(suffix + end);
}

// A run that was killed may have left parts that no entry names.
void checkpoint_remove(Checkpoint *checkpoint) {
  const char *path = checkpoint->path, *slash = strrchr(path, '/'),
             *name = slash ? slash + 1 : path;
  if (is_foreign(path, &checkpoint->fingerprint))
    return;
  unlink(path);
  DIR *folder = opendir(file_folder(checkpoint->arena, path));
  if (!folder)
    return;
  size_t length = strlen(name);
  for (const struct dirent *file; (file = readdir(folder));)
    if (text_starts(file->d_name, name) && is_own_suffix(file->d_name + length))
      remove_own(text_format(checkpoint->arena, "%s%s", path, file->d_name + length), NULL);
  closedir(folder);
}
