#include "solve/split/checkpoint.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "solve/split/saved.h"

enum { WORK_PER_SAVE = 20, SAVES_PER_RUN = 100, LONGEST_PAUSE = 300 };

static const double SHORTEST_PAUSE = 0.25;

bool checkpoint_has_fingerprint(const char *path, uint64_t fingerprint) {
  return access(path, F_OK) == 0 && !saved_is_foreign(path, &fingerprint);
}

static const char *in_the_way(Arena *arena, const char *path) {
  return text_format(arena, "'%s' is not this run's, and is left as it is", path);
}

static void remove_own(const char *path) {
  if (!saved_is_foreign(path, NULL))
    unlink(path);
}

Record *checkpoint_record(Checkpoint *checkpoint, uint64_t key) {
  for (int i = 0; i < checkpoint->records.count; i++)
    if (checkpoint->records.items[i]->key == key)
      return checkpoint->records.items[i];
  Record *record = NEW(checkpoint->arena, Record);
  *record = (Record){key, .work.arena = checkpoint->arena};
  PUSH(checkpoint->arena, checkpoint->records, record);
  return record;
}

#define TEXTS_OF(record)                                                                           \
  {                                                                                                \
    &(record)->job, &(record)->task, &(record)->stage, &(record)->engine, &(record)->asked,        \
        &(record)->settings, &(record)->details                                                    \
  }

// A search that has saved nothing yet has no record in the file.
static Slice pack(Arena *arena, const Checkpoint *checkpoint) {
  Packet packet = {.arena = arena};
  packet_add_text(&packet, checkpoint->skips);
  for (int i = 0; i < checkpoint->records.count; i++) {
    Record *record = checkpoint->records.items[i];
    const char **texts[] = TEXTS_OF(record);
    if (!record->work.words.count)
      continue;
    packet_add(&packet, record->key);
    for (int j = 0; j < COUNT_OF(texts); j++)
      packet_add_text(&packet, *texts[j]);
    packet_add_slice(&packet, packet_slice(&record->work));
  }
  return packet_slice(&packet);
}

static void set_work(Record *record, Slice work) {
  record->is_waiting |= !record->work.words.count;
  record->work.words.count = 0;
  packet_add_words(&record->work, work.words, work.count);
}

static const char *take_text(Arena *arena, Slice *slice) {
  const char *text = slice_take_text(slice);
  return text ? text_format(arena, "%s", text) : NULL;
}

// Returns false if a record has a task, and lacks a text that goes with one.
static bool unpack(Checkpoint *checkpoint, Slice slice) {
  checkpoint->skips = take_text(checkpoint->arena, &slice);
  while (slice.count) {
    Record *record = checkpoint_record(checkpoint, slice_take(&slice));
    const char **texts[] = TEXTS_OF(record);
    for (int i = 0; i < COUNT_OF(texts); i++)
      *texts[i] = take_text(checkpoint->arena, &slice);
    for (int i = 0; record->task && i < COUNT_OF(texts); i++)
      if (!*texts[i] && texts[i] != &record->details)
        return false;
    set_work(record, slice_take_slice(&slice));
  }
  return true;
}

static const char *read_records(Checkpoint *checkpoint) {
  SavedPart saved;
  if (access(checkpoint->path, F_OK) != 0)
    return errno == ENOENT ? NULL : strerror(errno);
  const char *problem =
      saved_read(checkpoint->arena, checkpoint->path, checkpoint->fingerprint, &saved);
  if (!problem && saved_version(&saved) == SAVED_VERSION) {
    problem = saved.count == 1 && unpack(checkpoint, *saved.slices) ? NULL : "it is damaged";
  } else if (!problem) {
    checkpoint->skips = NULL;
    while (saved.count) {
      Slice slice = part_take(&saved);
      Record *record = checkpoint_record(checkpoint, slice_take(&slice));
      set_work(record, slice);
    }
  }
  heap_free(saved.file);
  return problem;
}

Checkpoint *checkpoint_open(Arena *arena, const char *path, uint64_t fingerprint, const char *skips,
                            const char **problem) {
  Checkpoint *checkpoint = NEW(arena, Checkpoint);
  *checkpoint =
      (Checkpoint){arena, file_follow_links(arena, path), fingerprint,
                   skips, .opened = budget_now(),         .due = budget_now() + SHORTEST_PAUSE};
  *problem = read_records(checkpoint);
  return *problem ? NULL : checkpoint;
}

void checkpoint_read_again(Checkpoint *checkpoint) { read_records(checkpoint); }

void checkpoint_share(Checkpoint *checkpoint, Links *ranks) {
  Slice records = slice_broadcast(checkpoint->arena, ranks, pack(checkpoint->arena, checkpoint));
  checkpoint->records.count = 0;
  unpack(checkpoint, records);
}

Record *checkpoint_waiting(const Checkpoint *checkpoint, const char *job) {
  for (int i = 0; i < checkpoint->records.count; i++) {
    Record *record = checkpoint->records.items[i];
    if (record->is_waiting && !record->is_passed &&
        (!job || (record->job && text_equal(record->job, job))))
      return record;
  }
  return NULL;
}

void checkpoint_assign(Checkpoint *checkpoint, const char *job) {
  for (int i = 0; i < checkpoint->records.count; i++)
    checkpoint->records.items[i]->job = text_format(checkpoint->arena, "%s", job);
}

bool checkpoint_is_due(const Checkpoint *checkpoint) { return budget_now() >= checkpoint->due; }

const char *checkpoint_save(Checkpoint *checkpoint, double began) {
  Arena scratch = {.heap = arena_heap(checkpoint->arena)};
  Slice records = pack(&scratch, checkpoint);
  const char *problem =
      saved_is_foreign(checkpoint->path, &checkpoint->fingerprint)
          ? in_the_way(checkpoint->arena, checkpoint->path)
          : saved_write(&scratch, checkpoint->path, checkpoint->fingerprint, &records, 1);
  arena_free(&scratch);
  double now = budget_now(),
         pause = fmin((now - checkpoint->opened) / SAVES_PER_RUN, LONGEST_PAUSE);
  checkpoint->due = now + fmax(fmax(pause, SHORTEST_PAUSE), WORK_PER_SAVE * (now - began));
  return problem;
}

// Generations take turns at two names, so the last one stays whole until the next is.
static const char *part_path(const Checkpoint *checkpoint, PartName name) {
  return text_format(checkpoint->arena, "%s.%08" PRIx64 "%c%d", checkpoint->path, name.key >> 32,
                     "ab"[name.generation % 2], name.rank);
}

static uint64_t part_fingerprint(const Checkpoint *checkpoint, PartName name) {
  return saved_mix(saved_mix(saved_mix(checkpoint->fingerprint, name.key), name.generation),
                   (uint64_t)name.rank);
}

const char *checkpoint_save_part(const Checkpoint *checkpoint, PartName name, const Slice *slices,
                                 int count) {
  const char *path = part_path(checkpoint, name);
  return saved_is_foreign(path, NULL)
             ? in_the_way(checkpoint->arena, path)
             : saved_write(checkpoint->arena, path, part_fingerprint(checkpoint, name), slices,
                           count);
}

const char *checkpoint_read_part(const Checkpoint *checkpoint, PartName name, SavedPart *part) {
  const char *path = part_path(checkpoint, name),
             *problem =
                 saved_read(checkpoint->arena, path, part_fingerprint(checkpoint, name), part);
  return problem ? text_format(checkpoint->arena, "its part '%s' cannot be read: %s", path, problem)
                 : NULL;
}

void checkpoint_remove_parts(const Checkpoint *checkpoint, uint64_t key, int rank) {
  for (uint64_t generation = 0; generation < 2; generation++)
    remove_own(part_path(checkpoint, (PartName){key, generation, rank}));
}

// Whether it is what part_path() or the writing of a file adds to a checkpoint's name.
static bool is_own_suffix(const char *suffix) {
  enum { KEY_DIGITS = 8 };
  int end = 0;
  if (strspn(suffix + (*suffix == '.'), "0123456789abcdef") >= KEY_DIGITS + 2)
    sscanf(suffix, ".%*8[0-9a-f]%*1[ab]%*[0-9]%n", &end);
  return (end && !suffix[end]) || file_is_temporary_suffix(suffix + end);
}

// A run that was killed may have left parts that no record names.
void checkpoint_remove(Checkpoint *checkpoint) {
  const char *path = checkpoint->path, *slash = strrchr(path, '/'),
             *name = slash ? slash + 1 : path;
  if (saved_is_foreign(path, &checkpoint->fingerprint))
    return;
  unlink(path);
  DIR **folder = file_open_folder(checkpoint->arena, file_folder(checkpoint->arena, path));
  if (!folder)
    return;
  size_t length = strlen(name);
  for (const struct dirent *file; (file = readdir(*folder));)
    if (text_starts(file->d_name, name) && is_own_suffix(file->d_name + length))
      remove_own(text_format(checkpoint->arena, "%s%s", path, file->d_name + length));
  heap_free(folder);
}
