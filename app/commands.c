// pz solve, check, show, build and merge
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "app/session.h"

static void print_questions(const Session *session, const char *label, int first) {
  const char *name;
  for (int i = first; (name = pz_question_name(session->context, i)); i++)
    printf("%s%s%s", i == first ? label : ", ", name,
           pz_question_name(session->context, i + 1) ? "" : "\n");
}

static pz_status visit_question(Session *session, const char *name, Visitor *visit, void *context) {
  pz_question *question;
  pz_status status = pz_ask(session->context, name, PZ_AS_WRITTEN, &question);
  return question ? jobs_visit(session, question, false, visit, context) : status;
}

static pz_status solve_job(Session *session, pz_job *job, void *context) {
  (void)context;
  session_print_heading(session, pz_heading(job));
  if (!session->has_begun)
    fflush(session->out);
  meter_begin(session->meter);
  pz_result *result;
  pz_status status = (session->arguments->proof ? pz_prove : pz_solve)(job, &result);
  return session_report(session, status, result);
}

static pz_status solve_question(Session *session, const char *name, void *context) {
  pz_question *question;
  pz_purpose purpose = session->arguments->proof ? PZ_FOR_PROOF : PZ_AS_WRITTEN;
  pz_status status = pz_ask(session->context, name, purpose, &question);
  return question ? jobs_visit(session, question, !pz_question_get(question, "in_order"), solve_job,
                               context)
                  : status;
}

// The tasks of a Slurm array may look like ranks, and are told by their --shard. All but rank 0
// print nothing. Returns false after an error.
static bool join_ranks(Session *session) {
  const char *told = getenv("PMI_SIZE"); // by MPICH's launcher, or else by Open MPI's
  told = told ? told : getenv("OMPI_COMM_WORLD_SIZE");
  int size = told ? (int)strtol(told, NULL, 10) : 1, rank;
  if (size < 2 || session->arguments->is_shard)
    return true;
  if (pz_join_ranks(session->context, size, &rank) != PZ_OK)
    return false;
  session->standby = NULL;
  // The launcher gives standard input to rank 0 alone, and might keep the others waiting for it.
  if (rank > 0 && !freopen("/dev/null", "r", stdin))
    clearerr(stdin);
  session->limits.threads = session->arguments->limits.threads ? session->limits.threads : 1;
  pz_set_limits(session->context, &session->limits);
  if (rank > 0 && freopen("/dev/null", "w", stdout)) {
    session->err = stdout;
    session->meter = NULL;
  }
  return true;
}

// The results must be on the disk before the checkpoint is gone.
static bool store_output(void) {
  return fflush(stdout) == 0 && !ferror(stdout) &&
         (fsync(STDOUT_FILENO) == 0 || errno == EINVAL || errno == EROFS);
}

pz_status command_solve(Session *session) {
  const Arguments *arguments = session->arguments;
  if (!join_ranks(session))
    return PZ_BAD_INPUT;
  pz_set(session->context, "proof", arguments->proof);
  pz_status status = session_load_files(session, arguments->all);
  if (status != PZ_OK)
    return pz_finish(session->context, status, false);
  status = session_each_question(session, solve_question, NULL);
  if (session->has_heading && !arguments->ask && !arguments->all)
    print_questions(session, "Other questions, for --ask: ", 1);
  status = worse(status, session_write_pictures(session));
  return pz_finish(session->context, status,
                   arguments->has_checkpoint && status == PZ_OK && store_output());
}

// The context is the answer, or NULL for the claim.
static pz_status check_job(Session *session, pz_job *job, void *answer) {
  pz_result *result;
  if (!answer || session->arguments->optimal)
    meter_begin(session->meter);
  pz_status status = answer ? pz_check(job, answer, &result) : pz_judge(job, &result);
  return session_report(session, status, result);
}

static pz_status check_question(Session *session, const char *name, void *answer) {
  const Arguments *arguments = session->arguments;
  pz_question *question;
  pz_status status = PZ_OK;
  if (answer) {
    status =
        pz_ask(session->context, name, arguments->optimal ? PZ_FOR_BEST : PZ_AS_WRITTEN, &question);
    if (!question)
      return status;
    status = jobs_visit(session, question, false, check_job, answer);
  }
  if (!arguments->has_claim)
    return status;
  status = worse(status, pz_ask(session->context, name, PZ_FOR_CLAIM, &question));
  return question ? worse(status, jobs_visit(session, question, false, check_job, NULL)) : status;
}

const char *session_read_answer(const Session *session) {
  const char *given = session->arguments->answer;
  Words files = session->arguments->files;
  if (given && given[0] != '@')
    return given;
  bool is_piped = !given || is_same(given, "@-");
  if (is_piped && files.count > 1 && is_same(files.items[1], "-")) {
    complain(session->context, "standard input holds the DATA, so the answer needs --answer");
    return NULL;
  }
  if (is_piped && isatty(STDIN_FILENO))
    fputs("Type the answer, and then Ctrl-D on a line of its own.\n", stderr);
  return pz_read(session->context, is_piped ? "-" : given + 1);
}

static pz_status check_proof_job(Session *session, pz_job *job, void *context) {
  (void)context;
  pz_result *result;
  pz_status status = pz_check_proof(job, session->arguments->proof, &result);
  return session_report(session, status, result);
}

static pz_status check_proof(Session *session) {
  const Arguments *arguments = session->arguments;
  if (arguments->answer || arguments->optimal || arguments->redundant || arguments->repair ||
      arguments->has_pictures || arguments->confirm)
    return complain(session->context,
                    "'check --proof' checks a certificate that 'solve --proof' has written, and "
                    "judges nothing else but a --claim, such as 'optimum == 5'");
  pz_question *question = NULL;
  pz_status status = session_load_files(session, arguments->all);
  status = status == PZ_OK ? pz_ask(session->context, NULL, PZ_FOR_PROOF, &question) : status;
  return question ? jobs_visit(session, question, false, check_proof_job, NULL) : status;
}

pz_status command_check(Session *session) {
  const Arguments *arguments = session->arguments;
  if (arguments->proof)
    return check_proof(session);
  bool reviews = arguments->redundant || arguments->repair;
  if (arguments->confirm && (reviews || !(arguments->has_claim || arguments->optimal)))
    return complain(session->context, "in 'check', --confirm goes with --claim or --optimal");
  if (reviews)
    return command_review(session);
  if (arguments->answer && arguments->answer[0] == '@')
    pz_set(session->context, "input", arguments->answer + 1);
  if (session_load_files(session, arguments->all) != PZ_OK)
    return PZ_BAD_INPUT;
  bool has_answer = !arguments->has_claim || arguments->answer || arguments->optimal;
  const char *answer = has_answer ? session_read_answer(session) : NULL;
  if (has_answer && !answer)
    return PZ_BAD_INPUT;
  pz_status status = session_each_question(session, check_question, (void *)answer);
  return worse(status, session_write_pictures(session));
}

static pz_status show_job(Session *session, pz_job *job, void *context) {
  (void)context;
  pz_result *result;
  pz_status status = pz_show(job, &result);
  if (!result || session->arguments->json || session->arguments->print)
    return session_report(session, status, result);
  session_print_heading(session, pz_result_text(result, PZ_PLAIN));
  session->printed = PRINTED_RESULT;
  return worse(status, pz_draw(result));
}

static pz_status show_question(Session *session, const char *name, void *context) {
  return visit_question(session, name, show_job, context);
}

pz_status command_show(Session *session) {
  if (session_load_files(session, session->arguments->all) != PZ_OK)
    return PZ_BAD_INPUT;
  pz_status status = session_each_question(session, show_question, NULL);
  if (session->has_heading)
    print_questions(session, "Questions: ", 0);
  return worse(status, session_write_pictures(session));
}

// Only the first job of a question is emitted.
static pz_status build_job(Session *session, pz_job *job, void *emitted) {
  pz_emission form = session->arguments->emit;
  const char *text = NULL;
  pz_status status = session->has_begun ? PZ_OK : pz_emit(job, form, &text);
  if (text && fputs(text, emitted) < 0)
    memory_exhausted();
  return status;
}

static pz_status build_question(Session *session, const char *name, void *emitted) {
  return visit_question(session, name, build_job, emitted);
}

static pz_status write_output(const Session *session, const char *text) {
  const Arguments *arguments = session->arguments;
  if (arguments->emit == PZ_EMIT_KERNEL)
    return pz_write_solver(session->context, arguments->output, arguments->asking.items,
                           arguments->asking.count);
  if (arguments->output)
    return pz_write(session->context, arguments->output, text);
  fputs(text, stdout);
  return PZ_OK;
}

pz_status command_build(Session *session) {
  const Arguments *arguments = session->arguments;
  bool is_program = arguments->emit == PZ_EMIT_KERNEL;
  if ((is_program || arguments->emit == PZ_EMIT_SOLVER) &&
      (arguments->files.count > 1 || !arguments->output))
    return complain(session->context, "usage: pz build FILE.pz [name=value ...] -o OUT");
  if (session_load_files(session, is_program
                                      ? !arguments->ask
                                      : arguments->all && arguments->emit == PZ_EMIT_IR) != PZ_OK)
    return PZ_BAD_INPUT;
  char *text;
  size_t size;
  FILE *emitted = needed(open_memstream(&text, &size));
  pz_status status = session_each_question(session, build_question, emitted);
  fclose(emitted);
  status = status == PZ_OK ? write_output(session, needed(text)) : status;
  free(text);
  return status;
}

pz_status command_merge(Session *session) {
  Words files = session->arguments->files;
  return files.count ? pz_merge(session->context, files.items, files.count)
                     : pz_merge(session->context, &(const char *){"-"}, 1);
}
