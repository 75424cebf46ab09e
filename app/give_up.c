// Runs on the watchdog's thread while the job goes on, so it touches none of the job's memory.
#include <unistd.h>

#include "app/interrupt.h"
#include "app/json.h"

static void print_unknown(const Job *job, const char *reason) {
  const Arguments *arguments = job->run->arguments;
  if (!json_is_wanted(arguments)) {
    printf("%s%s.\n", arguments->b_file ? "# unknown: " : "Unknown: ", reason);
    return;
  }
  json_t *object = json_object();
  json_put_text(object, "ask", job->puzzle->question->name);
  if (job->instance)
    json_object_set_new(object, "instance", json_integer(job->instance));
  json_put_text(object, "verdict", arguments->claim ? "undecided" : NULL);
  json_put_text(object, "status", "unknown");
  json_put_text(object, "reason", reason);
  json_finish(object, &(Run){.out = stdout, .arguments = arguments});
}

void job_give_up(void *context, Stop stop) {
  const Job *job = context;
  Standby *standby = job->run->standby;
  Budget spent = *job->puzzle->budget;
  spent.activity = spent.stop ? spent.stopped_in : spent.activity;
  budget_clear_stop(&spent);
  budget_stop(&spent, stop, NULL);
  const char *reason = activity_stop_reason(&(Arena){0}, &spent);
  flockfile(stdout);
  fflush(stdout);
  if (standby && !interrupt_came())
    standby_hand_over(standby, *job->printed, job->began, reason);
  if (standby)
    standby_speak(standby);
  if (job->run->arguments->command != COMMAND_BUILD && *job->printed != PRINTED_RESULT)
    print_unknown(job, reason);
  fflush(stdout);
  if (job->watch->patience > 0 || *job->printed == PRINTED_RESULT ||
      job->run->questions.count > 1 || job->run->arguments->command > COMMAND_CHECK)
    fprintf(stderr,
            "pz: %s in a step that cannot be stopped, so the rest of the run is left undone\n",
            reason);
  _exit(EXIT_UNSETTLED);
}
