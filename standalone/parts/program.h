// The entry: each instance in turn.
#ifndef PZ_PARTS_PROGRAM_H
#define PZ_PARTS_PROGRAM_H

#include "standalone/parts/counts.h"
#include "standalone/parts/input.h"
#include "standalone/parts/rules.h"
#if USES(ENGINES)
#include "standalone/parts/memory.h"
#endif

enum { SETTLED = 0, BAD_INSTANCE = 2, UNSETTLED = 3 };

#if USES(PRINTS_MOVES)
#else
static inline const char *figure_of(Env *env, Result *result) {
#if USES(PRINTS_STATUS)
  put_text(env, &result->figure, result->is_solved ? "solved" : "unsolvable");
#endif
#if USES(PRINTS_OPTIMUM)
  for (Word i = 0, count = size(result->optimum); result->is_solved && i < count; i++) {
    put_text(env, &result->figure, i ? ", " : count > 1 ? "[" : "");
    put_number(env, &result->figure, item(result->optimum, i));
    put_text(env, &result->figure, i && i + 1 == count ? "]" : "");
  }
#endif
#if USES(PRINTS_ANSWERS)
  if (result->is_infinite)
    return "infinite";
  put_count(env, &result->figure, &result->answers);
#endif
#if USES(PRINTS_POSITIONS)
  put_number(env, &result->figure, result->positions);
#endif
#if USES(PRINTS_DEPTH)
  if (result->positions)
    put_number(env, &result->figure, result->greatest_depth);
#endif
#if USES(PRINTS_ANSWER) || USES(PRINTS_SHOWN)
  if (result->is_solved)
    put_text(env, &result->figure, result->answer.count ? result->answer.item : "");
#endif
#if USES(LISTS)
  put_text(env, &result->figure, NONE);
#endif
  return result->figure.item ? result->figure.item : NONE;
}
#endif

static inline void clear_solver(Solver *solver) {
  close_env(&solver->env);
#if USES(ENGINES)
  heap_close(&solver->heap);
#endif
  Solver fresh = {.input = solver->input, .at = solver->at};
#if USES(BATCHES)
  fresh.may_not_share = solver->may_not_share;
#endif
#if USES(end_parts)
  fresh.usual_parts = solver->usual_parts;
#endif
  *solver = fresh;
}

#if USES(BATCHES)
// The tables of the last instance may serve this one too.
static inline bool rejoin_batch(Env *env) {
  solver_of(env)->result = (Result){0};
  if (env->kept)
    read_params(env);
  return env->kept;
}
#endif

static inline void read_instance(Env *env) {
#if USES(BATCHES)
  if (rejoin_batch(env))
    return;
#endif
  open_env(env, KEPT_VALUES);
#if USES(ENGINES)
  open_memory(env);
#endif
  if (*solver_of(env)->at)
    read_params(env);
  set_up(env);
}

static inline int solve_instance(Solver *solver, const char **figure) {
  solver->instance = solver->at;
  if (setjmp(solver->env.escape))
    return solver->env.is_refused ? BAD_INSTANCE : UNSETTLED;
  read_instance(&solver->env);
  search(&solver->env);
#if USES(PRINTS_MOVES)
  snprintf(solver->digits, sizeof solver->digits, "%lld", (long long)solver->result.moves);
  *figure = solver->result.is_solved ? solver->digits : NONE;
#else
  *figure = figure_of(&solver->env, &solver->result);
#endif
  return SETTLED;
}

int solve_puzzle(const char *input, void (*print)(void *, const char *, bool), void *context) {
  input += strncmp(input, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  Solver solver = {.input = input, .at = past_comments(input)};
  int worst = SETTLED;
  do {
#if USES(PRINTS_STATUS)
    const char *figure = "unknown";
#else
    const char *figure = NONE;
#endif
#if USES(BATCHES)
    const char *instance = solver.at;
#endif
    int status = solve_instance(&solver, &figure), line = 1;
#if USES(BATCHES)
    if (solver.must_repeat) {
      solver.at = instance;
      clear_solver(&solver);
      status = solve_instance(&solver, &figure);
    }
#endif
    for (const char *at = input; status && *at && (at = next_line(at)) <= solver.instance;)
      line += *at != 0;
    char message[400];
    if (status && snprintf(message, sizeof message, "line %d: %s", line, solver.env.problem))
      print(context, message, true);
    if (status != BAD_INSTANCE)
      print(context, figure, false);
    worst = status > worst ? status : worst;
#if USES(BATCHES)
    if (solver.batch && status == SETTLED && *solver.at)
      continue;
#endif
    clear_solver(&solver);
  } while (*solver.at);
  return worst;
}

#ifndef PZ_NO_MAIN
static inline void print_line(void *output, const char *text, bool is_error) {
  fprintf(is_error ? stderr : output, "%s\n", text);
}

int main(void) {
#if USES(READS_INPUT)
  char *input = NULL;
  size_t length = 0;
  for (size_t room = 1 << 16; !feof(stdin); room *= 2) {
    char *larger = realloc(input, room + 1);
    if (!larger || ferror(stdin)) {
      perror("standard input");
      free(larger ? larger : input);
      return BAD_INSTANCE;
    }
    input = larger;
    length += fread(input + length, 1, room - length, stdin);
    input[length] = '\0';
  }
  int status = BAD_INSTANCE;
  if (input && strlen(input) == length)
    status = solve_puzzle(input, print_line, stdout);
  else
    fputs("the input has a zero byte, as UTF-16 has; save it as UTF-8\n", stderr);
  free(input);
#else
  int status = solve_puzzle("", print_line, stdout);
#endif
  return fflush(stdout) == 0 ? status : BAD_INSTANCE;
}
#endif

#endif
