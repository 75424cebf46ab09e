// Places n queens for n = 3 to 6, and prints their squares.
//
//   cc queens.c $(pkg-config --cflags --libs pz)
#include <pz.h>
#include <stdio.h>

static const char PUZZLE[] = "param n = 8\n"
                             "board grid(n, n)\n"
                             "piece Q moves queen\n"
                             "place n of Q\n"
                             "require attacked(c) & Q.cells == {} for c in Q.cells\n";

static void print_result(pz_result *result) {
  printf("n = %d: %s", (int)pz_member(pz_result_get(result, "params"), "n")->integer,
         pz_result_get(result, "status")->text);
  const pz_value *pieces = pz_member(pz_result_get(result, "values"), "pieces");
  for (int i = 0; pieces && i < pieces->count; i++) {
    const pz_value *xy = pz_member(&pieces->items[i], "cells")->items[0].items;
    printf(" (%d,%d)", (int)xy[0].integer, (int)xy[1].integer);
  }
  printf("\n");
}

int main(void) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  if (!context)
    return 1;
  pz_question *question = NULL;
  pz_add_file(context, "queens.pz", PUZZLE);
  pz_set_param(context, "n", "3..6");
  if (pz_load(context, "queens.pz", NULL) == PZ_OK)
    pz_ask(context, NULL, PZ_AS_WRITTEN, &question);
  pz_result *result;
  for (pz_job *job; question && (job = pz_next(question));)
    if (pz_solve(job, &result) == PZ_OK && pz_result_get(result, NULL))
      print_result(result);
  for (const pz_diagnostic *said = pz_diagnostics(context); said; said = said->next)
    fputs(said->text, stderr);
  pz_close(context);
}
