#include "compiler/base/file.h"

#include <errno.h>
#include <fcntl.h>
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

const char *file_replace(Arena *arena, const char *path, Bytes bytes, int mode) {
  struct stat status;
  bool in_place = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
  const char *written = in_place ? path : text_format(arena, "%s.%ld.tmp", path, (long)gettid());
  int file = open(written, O_WRONLY | O_CLOEXEC | (in_place ? 0 : O_CREAT | O_EXCL), mode);
  if (file < 0)
    return strerror(errno);
  int problem = file_write_all(file, bytes) ? 0 : errno;
  if (close(file) != 0 && !problem)
    problem = errno;
  if (!in_place && !problem && rename(written, path) != 0)
    problem = errno;
  if (!in_place && problem)
    unlink(written);
  return problem ? strerror(problem) : NULL;
}

const char *file_why_unwritable(Arena *arena, const char *path) {
  struct stat status;
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return S_ISDIR(status.st_mode) ? strerror(EISDIR) : NULL;
  const char *slash = strrchr(path, '/');
  const char *folder = slash ? arena_string(arena, path, (size_t)(slash - path) + 1) : ".";
  return *path && access(folder, W_OK) == 0 ? NULL : strerror(*path ? errno : ENOENT);
}
