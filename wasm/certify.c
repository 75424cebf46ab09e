// A page must load quickly, so it goes without the writers of certificates.
#include "proof/write/certify.h"

void certify_and_check(Puzzle *puzzle, const Result *result) {
  (void)result;
  budget_stop(puzzle->budget, STOP_UNDECIDED, "certificates are not built in");
}
