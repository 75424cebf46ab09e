#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_write_all(int file, Bytes bytes) {
  while (bytes.size > 0) {
    ssize_t written = write(file, bytes.data, bytes.size);
    if (written < 0 && errno != EINTR)
      return false;
    bytes.data += written > 0 ? written : 0;
    bytes.size -= written > 0 ? (size_t)written : 0;
  }
  return true;
}

static const char *name_of(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *file_folder(Arena *arena, const char *path) {
  return text_format(arena, "%.*s.", (int)(name_of(path) - path), path);
}

static void close_folder(void *held) {
  if (*(DIR **)held)
    closedir(*(DIR **)held);
}

DIR **file_open_folder(Arena *arena, const char *path) {
  DIR **held = heap_hold(arena_heap(arena), sizeof(DIR *), close_folder);
  *held = opendir(path);
  if (*held)
    return held;
  heap_free(held);
  return NULL;
}

static bool names_descriptor(const char *path) {
  return text_starts(path, "/proc/self/fd/") || text_starts(path, "/dev/fd/");
}

// A cycle is left for the system to refuse.
const char *file_follow_links(Arena *arena, const char *path) {
  enum { MOST_LINKS = 40 };
  char target[PATH_MAX];
  for (int i = 0; i < MOST_LINKS && !names_descriptor(path); i++) {
    ssize_t length = readlink(path, target, sizeof target);
    if (length <= 0)
      break;
    path = text_format(arena, "%.*s%.*s", *target == '/' ? 0 : (int)(name_of(path) - path), path,
                       (int)length, target);
  }
  return path;
}

bool file_is_descriptor(Arena *arena, const char *path) {
  return names_descriptor(file_follow_links(arena, path));
}

static bool is_one_of_type(const char *a, const char *b, mode_t type) {
  struct stat first, second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && (first.st_mode & S_IFMT) == type &&
         first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

bool file_is_same(Arena *arena, const char *a, const char *b) {
  if (access(a, F_OK) == 0 || access(b, F_OK) == 0)
    return is_one_of_type(a, b, S_IFREG);
  a = file_follow_links(arena, a);
  b = file_follow_links(arena, b);
  return text_equal(name_of(a), name_of(b)) &&
         is_one_of_type(file_folder(arena, a), file_folder(arena, b), S_IFDIR);
}

static void note(Replacement *replacement, bool succeeded) {
  if (!succeeded && !replacement->problem)
    replacement->problem = errno;
}

bool file_is_temporary_suffix(const char *suffix) {
  int end = 0;
  sscanf(suffix, ".pz-%*[0-9].tmp%n", &end);
  return end && !suffix[end];
}

Replacement file_begin(Arena *arena, const char *path, int mode) {
  Replacement replacement = {arena, file_follow_links(arena, path), .file = -1};
  struct stat old;
  bool exists = stat(replacement.path, &old) == 0;
  if (exists ? !S_ISREG(old.st_mode) || names_descriptor(replacement.path) : errno != ENOENT) {
    replacement.file = open(replacement.path, O_WRONLY | O_APPEND | O_CLOEXEC);
    note(&replacement, replacement.file >= 0);
    return replacement;
  }
  // A program may be run by those who may read it.
  mode_t kept = exists ? (old.st_mode & 0777) | (old.st_mode >> 2 & (mode_t)mode & 0111) : 0;
  for (long number = gettid(); replacement.file < 0 && !replacement.problem; number++) {
    const char *name = text_format(arena, "%s.pz-%ld.tmp", replacement.path, number);
    replacement.file =
        open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? kept : (mode_t)mode);
    note(&replacement, replacement.file >= 0 || errno == EEXIST);
    replacement.temporary = replacement.file >= 0 ? name : NULL;
  }
  if (exists && replacement.file >= 0)
    fchmod(replacement.file, kept);
  return replacement;
}

void file_add(Replacement *replacement, Bytes bytes) {
  note(replacement, replacement->problem || file_write_all(replacement->file, bytes));
}

// Some file systems cannot sync a folder, and one that may only be written cannot be opened.
static void sync_folder(Replacement *replacement) {
  int folder =
      open(file_folder(replacement->arena, replacement->path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0)
    return;
  note(replacement, fsync(folder) == 0 || errno == EINVAL);
  close(folder);
}

const char *file_finish(Replacement *replacement, bool is_synced) {
  const char *temporary = replacement->temporary;
  if (temporary && is_synced && !replacement->problem)
    note(replacement, fsync(replacement->file) == 0);
  if (replacement->file >= 0)
    note(replacement, close(replacement->file) == 0);
  if (temporary && !replacement->problem)
    note(replacement, rename(temporary, replacement->path) == 0);
  if (temporary && replacement->problem)
    unlink(temporary);
  else if (temporary && is_synced)
    sync_folder(replacement);
  return replacement->problem ? strerror(replacement->problem) : NULL;
}

const char *file_replace(Arena *arena, const char *path, Bytes bytes, int mode) {
  Replacement replacement = file_begin(arena, path, mode);
  file_add(&replacement, bytes);
  return file_finish(&replacement, false);
}

const char *file_why_unwritable(Arena *arena, const char *path) {
  struct stat status;
  path = file_follow_links(arena, path);
  bool exists = stat(path, &status) == 0;
  if (!exists && (errno != ENOENT || !*path))
    return strerror(errno);
  if (exists && (!S_ISREG(status.st_mode) || names_descriptor(path)))
    return S_ISDIR(status.st_mode) ? strerror(EISDIR) : NULL;
  return access(file_folder(arena, path), W_OK) == 0 ? NULL : strerror(errno);
}
