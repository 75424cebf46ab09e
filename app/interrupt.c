#include "app/interrupt.h"

#include <signal.h>
#include <time.h>

// A signal handler has nowhere else to write.
static atomic_bool interrupted;
static atomic_llong first_second;
static _Atomic(pz_context *) target;

// Tools such as timeout(1) send one signal twice, which is not a user who insists.
static void on_signal(int number) {
  long long now = time(NULL);
  pz_context *context = target;
  if (context)
    pz_cancel(context, true);
  if (!atomic_exchange(&interrupted, true)) {
    first_second = now;
  } else if (first_second && now > first_second + 1) {
    signal(number, SIG_DFL);
    raise(number);
  }
}

void interrupt_forget(void) { target = NULL; }

void interrupt_catch(pz_context *context) {
  target = context;
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGINT, &action, NULL);
  sigaction(SIGTERM, &action, NULL);
}

const atomic_bool *interrupt_flag(void) { return &interrupted; }
