// pz show
#include <inttypes.h>

#include "app/plain.h"
#include "compiler/front/value/picture.h"

static void show_board(Puzzle *puzzle) {
  static const char *const kinds[] = {"a grid", "the surface of a cube", "a graph", "the plane"};
  const Board *board = puzzle->board;
  if (!board)
    return;
  printf("Board: %s", board->wraps[1]   ? "a torus"
                      : board->wraps[0] ? "a cylinder"
                                        : kinds[board->kind]);
  for (int axis = 0; board->kind <= BOARD_CUBE && axis < (board->solid ? 3 : 2); axis++)
    printf("%s%d", axis ? " x " : ", ", board->size[axis]);
  if (board_is_finite(board))
    printf(", with %" PRId64 " cells", items_count(board->cells));
  if (board->kind == BOARD_GRAPH)
    printf(" on the lines %s", eval_show(puzzle->eval, board->lines));
  printf("\n");
}

static void show_goal(const Job *job, const Stmt *goal) {
  World world;
  if (scene_goal(job->puzzle, goal, &world)) {
    printf("Goal:\n");
    plain_print_world(job, &world, UNDEFINED);
    plain_exhibit_world(job, &world, "Goal");
  } else {
    printf("Goal: %s\n",
           span_text(job->puzzle->arena,
                     (Span){goal->span.source, goal->value->span.start, goal->span.end}));
  }
}

static void show_param(Puzzle *puzzle, const Symbol *param) {
  Value value = eval_symbol(puzzle->eval, param);
  if (value.kind != VALUE_PICTURE) {
    printf("Param %s = %s\n", param->name, eval_show(puzzle->eval, value));
    return;
  }
  printf("Param %s =", param->name);
  for (int i = 0; i < picture_area(value.picture); i++)
    printf("%s %s", i % value.picture->width ? "" : "\n  |", value.picture->symbols[i]);
  printf("\n");
}

static ExitStatus show_job(const Job *job, void *context) {
  Puzzle *puzzle = job->puzzle;
  const Question *question = puzzle->question;
  plain_print_heading(job, (*(int *)context)++ == 0);
  if (puzzle->budget->stop) {
    printf("Unknown: %s.\n", job_stop_reason(job));
    return EXIT_UNSETTLED;
  }
  show_board(puzzle);
  World world = scene_unsolved(puzzle);
  if (question->is_play && !puzzle->start_varies)
    printf("Start:\n");
  plain_print_world(job, &world, UNDEFINED);
  plain_exhibit_world(job, &world, question->is_play ? "Start" : NULL);
  for (int i = 0; i < question->of[STMT_GOAL].count; i++)
    show_goal(job, question->of[STMT_GOAL].items[i]);
  for (int i = 0; i < question->params.count; i++)
    show_param(puzzle, question->params.items[i]);
  return EXIT_SETTLED;
}

static ExitStatus show_question(const Run *run, const Question *question, void *shown) {
  return jobs_run(run, question, show_job, shown);
}

ExitStatus command_show(Run *run) {
  if (!run_open_files(run, run->arguments->all))
    return EXIT_BAD_INPUT;
  int shown = 0;
  ExitStatus status = run_each_question(run, show_question, &shown);
  Stmts asks = run->program->asks;
  for (int i = 0; shown && i < asks.count; i++)
    printf("%s%s%s", i ? ", " : "Questions: ", stmt_name(asks.items[i])->text,
           i + 1 < asks.count ? "" : "\n");
  return exit_worse(status, run_write_album(run));
}
