#include "app/standby.h"

#include <fcntl.h>
#include <malloc.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// A later process that hands over sends the first the number of its standby, and then exits with
// HANDED_OVER.
enum { HANDED_OVER = 75, WORK_PER_FORK = 50 };

static const double SHORTEST_PAUSE = 0.1;
static const char WAITER[] = "pz-waiting-for";

void standby_dismiss(Standby *standby) {
  if (!standby->process)
    return;
  kill(standby->process, SIGKILL);
  waitpid(standby->process, NULL, 0);
  close(standby->pipe);
  standby->process = 0;
}

static sigset_t interrupts(void) {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

// An interrupt waits, or it would end the run with its output off.
static void fall_silent(Standby *standby) {
  sigset_t signals = interrupts();
  pthread_sigmask(SIG_BLOCK, &signals, NULL);
  int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  standby->out = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  standby->err = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  if (dup2(nowhere, STDOUT_FILENO) < 0 || dup2(nowhere, STDERR_FILENO) < 0)
    _exit(EXIT_LIMIT);
  close(nowhere);
  standby->is_quiet = true;
}

void standby_speak(Standby *standby) {
  if (!standby->is_quiet)
    return;
  fflush(stdout);
  dup2(standby->out, STDOUT_FILENO);
  dup2(standby->err, STDERR_FILENO);
  close(standby->out);
  close(standby->err);
  standby->is_quiet = false;
  sigset_t signals = interrupts();
  pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}

// The pipe closes once the process that forked it has gone, with all its threads and workers. One
// that is not the first has then yet to leave this one to the first.
static void sleep_until_needed(Session *session, int pipe, pid_t parent) {
  Standby *standby = session->standby;
  if (read(pipe, &standby->told, sizeof standby->told) != sizeof standby->told ||
      read(pipe, &(char){0}, 1) != 0)
    _exit(EXIT_SUCCESS);
  close(pipe);
  while (parent != standby->first && getppid() == parent)
    usleep(1000);
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != standby->first)
    _exit(EXIT_LIMIT);
  if (standby->told.job)
    fall_silent(standby);
  watchdog_start(session->watchdog);
  meter_restart(session->meter);
}

// Returns true in a standby that has taken over. Free memory is given back first, or the two
// processes would each keep their own copy of it.
static bool renew(Session *session) {
  Standby *standby = session->standby;
  double began = clock_seconds();
  pid_t parent = getpid();
  int ends[2];
  standby_dismiss(standby);
  standby->first = standby->first ? standby->first : parent;
  standby->due = 0;
  fflush(NULL);
  malloc_trim(0);
  if (pipe2(ends, O_CLOEXEC) != 0)
    return false;
  pid_t child = fork();
  close(ends[child == 0]);
  if (child == 0) {
    sleep_until_needed(session, ends[0], parent);
    return true;
  }
  if (child < 0)
    close(ends[1]);
  standby->process = child > 0 ? child : 0;
  standby->pipe = ends[1];
  standby->due = clock_seconds() + fmax(SHORTEST_PAUSE, WORK_PER_FORK * (clock_seconds() - began));
  return false;
}

const Handover *standby_begin_job(Session *session) {
  Standby *standby = session->standby;
  if (!standby_is_repeating(standby) && clock_seconds() >= standby->due)
    renew(session);
  return ++standby->jobs == standby->told.job ? &standby->told : NULL;
}

bool standby_begin_pool(Session *session) {
  Standby *standby = session->standby;
  standby->jobs = 0;
  standby->pool = (PoolState){0};
  bool has_taken_over = renew(session);
  standby->due = 0;
  return !has_taken_over;
}

void standby_end_job(Standby *standby) {
  if (standby->jobs != standby->told.job)
    return;
  standby_speak(standby);
  standby->told.job = 0;
}

void standby_hand_over(Standby *standby, Printed printed, double began, const char *reason) {
  Handover handover = {standby->jobs, printed, began, .pool = standby->pool};
  char number[16];
  snprintf(handover.reason, sizeof handover.reason, "%s", reason);
  snprintf(number, sizeof number, "%d", standby->process);
  if (!standby->process || write(standby->pipe, &handover, sizeof handover) != sizeof handover)
    return;
  if (getpid() == standby->first && prctl(PR_SET_CHILD_SUBREAPER, 1) == 0)
    execl("/proc/self/exe", WAITER, number, NULL);
  else if (getpid() != standby->first &&
           sigqueue(standby->first, SIGRTMIN, (union sigval){.sival_int = standby->process}) == 0)
    _exit(HANDED_OVER);
  standby_dismiss(standby);
}

static _Noreturn void end_like(int status) {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, NULL);
  if (WIFSIGNALED(status))
    raise(WTERMSIG(status));
  _exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAULT);
}

// It comes from the watchdog's thread, where every signal is blocked, so none has been lost.
void standby_wait_if_asked(int argc, char **argv) {
  if (argc != 2 || !is_same(argv[0], WAITER))
    return;
  pid_t current = (pid_t)strtol(argv[1], NULL, 10);
  sigset_t awaited = interrupts(), news;
  sigemptyset(&news);
  sigaddset(&news, SIGRTMIN);
  sigaddset(&awaited, SIGCHLD);
  sigset_t blocked;
  sigorset(&blocked, &awaited, &news);
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  for (;;) {
    int status;
    siginfo_t info;
    pid_t ended = waitpid(current, &status, WNOHANG);
    if (ended < 0)
      _exit(EXIT_FAULT);
    if (ended == 0 && sigwaitinfo(&awaited, &info) > 0 && info.si_signo != SIGCHLD)
      kill(current, info.si_signo);
    if (ended == 0)
      continue;
    if (!WIFEXITED(status) || WEXITSTATUS(status) != HANDED_OVER || sigwaitinfo(&news, &info) < 0)
      end_like(status);
    current = info.si_value.sival_int;
  }
}
