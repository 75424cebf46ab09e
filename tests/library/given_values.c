// Gives parts of an unknown set, order, partition and table, and prints how many answers are left.
#include "include/pz.h"
#include <stdio.h>

static const char PUZZLE[] = "labels V[1..2]\n"
                             "find S in subsets(1..3)\n"
                             "find p in permutations(1..3)\n"
                             "find P in partitions(1..3)\n"
                             "find m[V, 1..1] in 0..2\n"
                             "count\n";

static const struct {
  const char *name, *key, *value;
  bool holds;
} GIVENS[] = {{"S", "2", "true", true},
              {"S", NULL, "{1, 3}", true},
              {"p", "0", "3", false},
              {"p", NULL, "[3, 1, 2]", true},
              {"P", NULL, "{{1, 3}, {2}}", true},
              {"m", "V[2], 1", "0", true}};

int main(void) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_question *question;
  pz_add_file(context, "values.pz", PUZZLE);
  if (pz_load(context, "values.pz", NULL) || pz_ask(context, NULL, PZ_AS_WRITTEN, &question))
    return 1;
  pz_job *job = pz_next(question);
  for (size_t i = 0; i < sizeof GIVENS / sizeof *GIVENS; i++) {
    pz_result *result;
    pz_clear_givens(job);
    if (pz_give(job, GIVENS[i].name, GIVENS[i].key, GIVENS[i].value, GIVENS[i].holds) == PZ_OK &&
        pz_solve(job, &result) == PZ_OK)
      printf("%s %s\n", GIVENS[i].name, pz_result_get(result, "answers")->text);
  }
  for (const pz_diagnostic *said = pz_diagnostics(context); said; said = said->next)
    puts(said->message);
  pz_close(context);
}
