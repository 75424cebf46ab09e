// pz test
#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "app/interrupt.h"
#include "app/session.h"

typedef struct {
  int passed, failed;
} Score;

static pz_status test_job(Session *session, pz_job *job, void *context) {
  Score *score = context;
  pz_result *result;
  meter_begin(session->meter);
  pz_status status = pz_test(job, &result);
  score->passed += status == PZ_OK;
  score->failed += status != PZ_OK;
  status = session_report(session, status, result);
  fflush(session->out);
  return status;
}

static pz_status test_question(Session *session, const char *name, void *score) {
  pz_question *question;
  pz_status status = pz_ask(session->context, name, PZ_AS_WRITTEN, &question);
  if (question && pz_question_get(question, "expects"))
    return jobs_visit(session, question, false, test_job, score);
  pz_question_close(question);
  return status;
}

// Input that is refused counts as one failure, if no question has failed for it.
static pz_status test_file(Session *session, const char *path, Score *score) {
  if (interrupt_came())
    return PZ_UNSETTLED;
  int failed = score->failed;
  pz_status status = session_load(session, path, NULL, !session->arguments->ask);
  if (status == PZ_OK)
    status = session_each_question(session, test_question, score);
  score->failed += status != PZ_OK && score->failed == failed;
  return status;
}

static bool is_puzzle_name(const char *name) {
  return strlen(name) > 3 && is_same(name + strlen(name) - 3, ".pz");
}

// Links to folders are not followed below the top, since they can form a cycle.
static pz_status test_path(Session *session, const char *path, Score *score) {
  struct dirent **entries;
  int count = scandir(path, &entries, NULL, alphasort);
  if (count < 0)
    return test_file(session, path, score);
  pz_status status = PZ_OK;
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    char *inner = formatted("%s%s%s", path, path[strlen(path) - 1] == '/' ? "" : "/", name);
    struct stat kind;
    if (name[0] != '.' && lstat(inner, &kind) == 0 &&
        (S_ISDIR(kind.st_mode) || is_puzzle_name(name)))
      status = worse(status, S_ISDIR(kind.st_mode) ? test_path(session, inner, score)
                                                   : test_file(session, inner, score));
    free(inner);
    free(entries[i]);
  }
  free(entries);
  return status;
}

pz_status command_test(Session *session) {
  Words paths = session->arguments->files;
  Score score = {0};
  pz_status status = PZ_OK;
  for (int i = 0; i < paths.count; i++)
    status = worse(status, test_path(session, paths.items[i], &score));
  if (score.passed + score.failed == 0)
    return complain(session->context, paths.count ? "no question here has an 'expect'"
                                                  : "usage: pz test FILE-or-FOLDER ...");
  if (!session->arguments->json)
    printf("%d passed, %d failed\n", score.passed, score.failed);
  return status;
}
