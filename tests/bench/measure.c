// Runs a shell command, then writes its CPU seconds, wall seconds and peak megabytes to standard
// error. time(1) is not always installed, and rounds to a hundredth of a second.
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static double seconds(struct timeval time) {
  return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static double now(void) {
  struct timeval time;
  gettimeofday(&time, NULL);
  return seconds(time);
}

int main(int argc, char **argv) {
  if (argc != 2)
    return fputs("usage: measure COMMAND\n", stderr), 2;
  double began = now();
  pid_t child = fork();
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", argv[1], (char *)NULL);
    _exit(127);
  }
  int status;
  struct rusage usage;
  if (child < 0 || wait4(child, &status, 0, &usage) < 0)
    return perror("measure"), 2;
  fprintf(stderr, "%.3f %.3f %ld\n", seconds(usage.ru_utime) + seconds(usage.ru_stime),
          now() - began, usage.ru_maxrss / 1024);
  return WIFEXITED(status) ? WEXITSTATUS(status) : 1;
}
