// Takes the clues of a Slitherlink away for as long as it stays unique, again and again, and prints
// how many checks that took and how often the rules were grounded. Then it misuses givens.
#include "include/pz.h"
#include <stdio.h>
#include <string.h>

enum { SIDE = 5, SQUARES = SIDE * SIDE, CHECKS = 1000 };

static const char PUZZLE[] =
    "board grid(6, 6)\n"
    "let squares = {(x, y) for x in 0..4 for y in 0..4}\n"
    "def sides(c) = [{c, c + east}, {c, c + north}, {c + east, c + (1, 1)},\n"
    "                {c + north, c + (1, 1)}]\n"
    "find clue[squares] in 0..3\n"
    "closed path loop by wazir\n"
    "require count(e in loop.edges for e in sides(c)) == clue[c] for c in squares\n"
    "up to reversal\n"
    "unique\n";

// Of the loop round the squares ####. #..#. #.### #...# ###.#, by rows from the bottom.
static const char CLUES[] = "2222122322223122222222323";

static int groundings;

static bool is_unique(pz_job *job, const bool *is_hidden) {
  pz_clear_givens(job);
  for (int i = 0; i < SQUARES; i++)
    if (!is_hidden[i])
      pz_give(job, "clue", (char[]){(char)('a' + i % SIDE), (char)('1' + i / SIDE), 0},
              (char[]){CLUES[i], 0}, true);
  pz_result *result;
  if (pz_solve(job, &result) != PZ_OK)
    return false;
  groundings += strstr(pz_result_text(result, PZ_EXPLANATION), "the rules ground to") != NULL;
  return strcmp(pz_result_get(result, "answers")->text, "1") == 0;
}

int main(void) {
  pz_context *context = pz_open(PZ_HOST_SERIAL, NULL);
  pz_question *question;
  pz_add_file(context, "loop.pz", PUZZLE);
  if (pz_load(context, "loop.pz", NULL) || pz_ask(context, NULL, PZ_AS_WRITTEN, &question))
    return 1;
  pz_job *job = pz_next(question);
  int unique = 0;
  for (int round = 0; round < CHECKS / SQUARES; round++) {
    bool is_hidden[SQUARES] = {0};
    for (int turn = 0; turn < SQUARES; turn++) {
      int square = (round + turn * (round < SQUARES ? 7 : 11)) % SQUARES;
      is_hidden[square] = true;
      unique += is_hidden[square] = is_unique(job, is_hidden);
    }
  }
  printf("%d checks, %s unique, %d grounding\n", CHECKS,
         unique > 100 && unique < CHECKS - 100 ? "some" : "all or none", groundings);
  const char *const misuses[][3] = {
      {"loop", NULL, "1"}, {"clue", NULL, "1"}, {"clue", "f6", "1"}, {"clue", "(0, 0)", "4"}};
  for (int i = 0; i < 4; i++)
    if (pz_give(job, misuses[i][0], misuses[i][1], misuses[i][2], true) != PZ_BAD_INPUT)
      return 1;
  for (const pz_diagnostic *said = pz_diagnostics(context); said; said = said->next)
    puts(said->message);
  pz_close(context);
}
