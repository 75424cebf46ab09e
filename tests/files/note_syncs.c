// Preloaded, it says on standard error whether each fsync() is of a file or a folder.
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

int fsync(int fd) {
  struct stat status;
  if (fstat(fd, &status) != 0)
    return -1;
  fputs(S_ISDIR(status.st_mode) ? "folder\n" : "file\n", stderr);
  return 0;
}
