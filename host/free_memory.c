#include "host/free_memory.h"

#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static size_t lesser(size_t a, size_t b) { return a < b ? a : b; }

static FILE *open_in(const char *folder, const char *name) {
  char path[PATH_MAX];
  return snprintf(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

// The number after `label` in a small system file, or SIZE_MAX.
static size_t read_figure(const char *folder, const char *name, const char *label, size_t unit) {
  FILE *file = open_in(folder, name);
  if (!file)
    return SIZE_MAX;
  size_t figure = SIZE_MAX;
  char line[256];
  while (figure == SIZE_MAX && fgets(line, sizeof line, file)) {
    if (strncmp(line, label, strlen(label)) != 0)
      continue;
    char *digits = line + strlen(label), *end;
    size_t number = strtoull(digits, &end, 10);
    if (end != digits)
      figure = number * unit;
  }
  fclose(file);
  return figure;
}

static bool lists_memory(char *controllers) {
  for (const char *name; (name = strsep(&controllers, ","));)
    if (strcmp(name, "memory") == 0)
      return true;
  return false;
}

// The process's group in the hierarchy of each version; empty if it has none.
typedef struct {
  char first[PATH_MAX], second[PATH_MAX];
} Groups;

// A line is "number:controllers:path", with no controllers in version 2.
static void read_groups(const char *proc, Groups *groups) {
  FILE *file = open_in(proc, "self/cgroup");
  if (!file)
    return;
  for (char line[PATH_MAX]; fgets(line, sizeof line, file);) {
    char *rest = line;
    strsep(&rest, ":");
    char *controllers = strsep(&rest, ":"), *path = strsep(&rest, "\n");
    if (path && !*controllers)
      snprintf(groups->second, PATH_MAX, "%s", path);
    else if (path && lists_memory(controllers))
      snprintf(groups->first, PATH_MAX, "%s", path);
  }
  fclose(file);
}

// The table of mounts writes a space or a backslash in a path as \ooo.
static char *unescape(char *path) {
  char *out = path;
  for (const char *in = path; *in; out++) {
    bool is_escape = *in == '\\' && strspn(in + 1, "01234567") >= 3;
    *out = (char)(is_escape ? (in[1] - '0') * 64 + (in[2] - '0') * 8 + (in[3] - '0') : *in);
    in += is_escape ? 4 : 1;
  }
  *out = '\0';
  return path;
}

// The mount at `point` shows the hierarchy from the group `root` down, as in a container.
static size_t limit_under(const char *point, const char *root, const char *group,
                          const char *name) {
  size_t skipped = strcmp(root, "/") == 0 ? 0 : strlen(root), least = SIZE_MAX;
  char folder[PATH_MAX];
  if (!*group || strncmp(group, root, skipped) != 0 || (group[skipped] && group[skipped] != '/') ||
      snprintf(folder, sizeof folder, "%s%s", point, group + skipped) >= PATH_MAX)
    return SIZE_MAX;
  for (char *end = folder + strlen(folder); end; end = strrchr(folder + strlen(point), '/')) {
    *end = '\0';
    least = lesser(least, read_figure(folder, name, "", 1));
  }
  return least;
}

// A line is "id parent device root point options ... - type source options".
static size_t limit_of_mount(char *line, const Groups *groups) {
  char *rest = strstr(line, " - "), *fields[5];
  for (int i = 0; i < 5; i++)
    fields[i] = strsep(&line, " ");
  if (!rest || !line || line > rest)
    return SIZE_MAX;
  rest += strlen(" - ");
  const char *type = strsep(&rest, " "), *root = unescape(fields[3]), *point = unescape(fields[4]);
  strsep(&rest, " ");
  if (strcmp(type, "cgroup2") == 0)
    return lesser(limit_under(point, root, groups->second, "memory.max"),
                  limit_under(point, root, groups->second, "memory.high"));
  return strcmp(type, "cgroup") == 0 && lists_memory(strsep(&rest, "\n"))
             ? limit_under(point, root, groups->first, "memory.limit_in_bytes")
             : SIZE_MAX;
}

size_t free_memory_bytes(const char *proc) {
  size_t least = lesser((size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE),
                        read_figure(proc, "meminfo", "MemAvailable:", 1024));
  Groups groups = {0};
  read_groups(proc, &groups);
  FILE *mounts = open_in(proc, "self/mountinfo");
  if (!mounts)
    return least;
  for (char line[2 * PATH_MAX]; fgets(line, sizeof line, mounts);)
    least = lesser(least, limit_of_mount(line, &groups));
  fclose(mounts);
  return least;
}

// It allocates nothing, since the watchdog calls it while other threads may fork.
size_t resident_memory_bytes(void) {
  char figures[128] = {0}, *rest = figures;
  int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return 0;
  bool is_read = read(file, figures, sizeof figures - 1) > 0;
  close(file);
  size_t pages[3]; // mapped, resident, and of those in files or shared
  for (int i = 0; i < 3; i++)
    pages[i] = strtoull(rest, &rest, 10);
  return is_read ? (pages[1] - pages[2]) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}
