// The pz command, which is also every solver that it builds.
#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "app/out_of_memory.h"
#include "app/standby.h"
#include "host/hosts.h"

// A built solver begins with the words that it was built with, and its own puzzle as the file.
static bool parse_words(Diagnostics *diags, int argc, char **argv, Arguments *arguments) {
  Archive carried = arguments->solving.carried;
  Strings words = {0};
  int first = 1;
  for (int i = 0; i < carried.count; i++)
    if (carried.items[i].kind == ENTRY_SETTING)
      PUSH(diags->arena, words, carried.items[i].name);
    else if (carried.items[i].kind == ENTRY_SOURCE && arguments->files.count == 0)
      PUSH(diags->arena, arguments->files, carried.items[i].name);
  if (carried.count && argc > 1 && text_equal(argv[1], "merge")) {
    arguments->command = COMMAND_MERGE;
    arguments->files.count = words.count = 0;
    first++;
  } else if (carried.count && argc > 1 && text_equal(argv[1], "check")) {
    arguments->command = COMMAND_CHECK;
    first++;
  }
  for (int i = first; i < argc; i++)
    PUSH(diags->arena, words, argv[i]);
  return options_parse(diags, words, carried.count > 0, arguments);
}

static ExitStatus run_command(Run *run, bool asked_nothing) {
  switch (run->arguments->command) {
  case COMMAND_SOLVE: return command_solve(run);
  case COMMAND_CHECK: return command_check(run);
  case COMMAND_BUILD: return command_build(run);
  case COMMAND_TEST: return command_test(run);
  case COMMAND_SHOW: return command_show(run);
  case COMMAND_MERGE: return command_merge(run);
  case COMMAND_VERSION: puts("pz " PZ_VERSION); return EXIT_SETTLED;
  default:
    if (help_print(asked_nothing ? stderr : stdout, run->arguments))
      return asked_nothing ? EXIT_BAD_INPUT : EXIT_SETTLED;
    diag_error(run->diags, (Span){0},
               "there is help on each command, on 'engines' and on 'licences', but none on '%s'",
               run->arguments->topic);
    return EXIT_BAD_INPUT;
  }
}

static bool wants_colour(When when, int file) {
  const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM");
  return when != WHEN_AUTO ? when == WHEN_ALWAYS
                           : isatty(file) && !(refusal && *refusal) &&
                                 !(terminal && text_equal(terminal, "dumb"));
}

static int count_cores(void) {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

static int run_main(int argc, char **argv) {
  standby_wait_if_asked(argc, argv);
  memory_install_handlers();
  // If it were ignored, as a parent may have left it, no child could be waited for.
  signal(SIGCHLD, SIG_DFL);
  Arena arena = {0};
  Diagnostics diags = {
      .arena = &arena, .out = stderr, .in_colour = wants_colour(WHEN_AUTO, STDERR_FILENO)};
  Arguments arguments = {.solving.carried = archive_read(&arena, OWN_PROGRAM)};
  ExitStatus status = EXIT_BAD_INPUT;
  if (parse_words(&diags, argc, argv, &arguments)) {
    arguments.in_colour = wants_colour(arguments.colour, STDOUT_FILENO);
    diags.in_colour = wants_colour(arguments.colour, STDERR_FILENO);
    Meter *meter = meter_new();
    Run run = {.arena = &arena,
               .diags = &diags,
               .out = stdout,
               .meter = meter,
               .arguments = &arguments,
               .memory = arguments.memory ? arguments.memory : host_default_bytes(&POSIX_HOST),
               .threads = arguments.threads ? arguments.threads : count_cores()};
    run.watchdog = NEW(&arena, Watchdog);
    Standby *standby = run.standby = NEW(&arena, Standby);
    watchdog_start(run.watchdog);
    status = run_command(&run, argc < 2);
    watchdog_stop(run.watchdog);
    standby_speak(standby);
    standby_dismiss(standby);
    meter_free(meter);
  }
  if (fflush(stdout) != 0 || ferror(stdout)) {
    diag_error(&diags, (Span){0}, "cannot write the output: %s", strerror(errno));
    status = exit_worse(status, EXIT_BAD_INPUT);
  }
  arena_free(&arena);
  return (int)status;
}

typedef struct {
  int count;
  char **words;
  int status;
} Invocation;

static void invoke(void *context) {
  Invocation *invocation = context;
  invocation->status = run_main(invocation->count, invocation->words);
}

int main(int argc, char **argv) {
  Invocation invocation = {argc, argv, 0};
  if (!heap_guard(NULL, invoke, &invocation))
    memory_exhausted();
  return invocation.status;
}
