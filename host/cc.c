#include "host/cc.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"

// The optimiser's time grows faster than the code, so long kernels get less of it.
enum { LONG_SOURCE = 400 << 10, HUGE_SOURCE = 2 << 20, POLL_NANOSECONDS = 2000000 };

// Returns an errno. The compiler leads a process group, so that its helpers can be killed with it.
static int start(Arena *arena, const char *command, Strings arguments, const char *log,
                 pid_t *child) {
  Strings words = text_fields(arena, command, " ");
  if (access(command, X_OK) == 0 || words.count == 0) {
    words.count = 0;
    PUSH(arena, words, command);
  }
  for (int i = 0; i < arguments.count; i++)
    PUSH(arena, words, arguments.items[i]);
  PUSH(arena, words, NULL);
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log, O_WRONLY | O_CREAT | O_TRUNC,
                                   0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  int problem = posix_spawnp(child, words.items[0], &actions, &attributes,
                             (char *const *)words.items, environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return problem;
}

static bool succeeds(Budget *budget, pid_t child) {
  int status = -1;
  for (pid_t ended; (ended = waitpid(child, &status, WNOHANG)) != child;) {
    if (ended < 0 && errno != EINTR)
      return false;
    if (budget_spent(budget))
      kill(-child, SIGKILL);
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static const char *run(Arena *arena, Budget *budget, Strings arguments, const char *log) {
  static const char *const usual[] = {"cc", "gcc", "clang"};
  const char *chosen = getenv("CC");
  bool is_chosen = chosen && *chosen;
  pid_t child = 0;
  int problem = is_chosen ? start(arena, chosen, arguments, log, &child) : ENOENT;
  for (int i = 0; !is_chosen && problem && i < COUNT_OF(usual); i++)
    problem = start(arena, usual[i], arguments, log, &child);
  if (problem)
    return is_chosen ? text_format(arena, "the C compiler '%s' cannot be run: %s", chosen,
                                   strerror(problem))
                     : "no C compiler was found";
  if (succeeds(budget, child))
    return NULL;
  const char *ignored;
  Bytes said = {"", 0};
  source_read_bytes(arena, log, &said, &ignored);
  return text_format(arena, "the C compiler failed%s%.*s", said.size ? ": " : "",
                     (int)strcspn(said.data, "\n"), said.data);
}

static const char *optimisation_for(const char *source) {
  size_t length = strlen(source);
  return length > HUGE_SOURCE ? "-O0" : length > LONG_SOURCE ? "-O1" : "-O2";
}

const char *cc_compile(Arena *arena, Budget *budget, const char *source, const char *flags,
                       Bytes *object) {
  const char *temporary = getenv("TMPDIR");
  char *folder =
      (char *)text_format(arena, "%s/pz-XXXXXX", temporary && *temporary ? temporary : "/tmp");
  if (!mkdtemp(folder))
    return text_format(arena, "there is no folder to compile in: %s", strerror(errno));
  const char *paths[] = {text_format(arena, "%s/kernel.c", folder),
                         text_format(arena, "%s/kernel.so", folder),
                         text_format(arena, "%s/log", folder)};
  Strings arguments = text_fields(
      arena, text_format(arena, "%s -w -pipe -shared -fPIC %s -o", optimisation_for(source), flags),
      " ");
  PUSH(arena, arguments, paths[1]);
  PUSH(arena, arguments, paths[0]);
  const char *problem = file_replace(arena, paths[0], (Bytes){source, strlen(source)}, 0600);
  problem = problem ? text_format(arena, "the kernel cannot be written: %s", problem)
                    : run(arena, budget, arguments, paths[2]);
  if (!problem && !source_read_bytes(arena, paths[1], object, &problem))
    problem = "the C compiler made no code";
  for (int i = 0; i < COUNT_OF(paths); i++)
    unlink(paths[i]);
  rmdir(folder);
  return problem;
}
