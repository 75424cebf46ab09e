// Uses a written solver as a game would: prints each result of the input in its first argument.
#include <stdbool.h>
#include <stdio.h>

int solve_puzzle(const char *input, void (*print)(void *, const char *, bool), void *context);

static void show(void *count, const char *text, bool is_error) {
  printf("%d %s %s\n", ++*(int *)count, is_error ? "error" : "result", text);
}

int main(int argc, char **argv) {
  int count = 0;
  return argc == 2 ? solve_puzzle(argv[1], show, &count) : 1;
}
