// Counts of routes go to GMP. A written solver has its own job_count().
#include "runtime/route/job.h"

void job_count(RouteJob *job, int moves, const uint64_t *count, size_t words, uint64_t weight) {
  mpz_t product, view;
  mpz_init(product);
  mpz_mul_ui(product, mpz_roinit_n(view, count, (mp_size_t)words), weight);
  job->is_over |= !tallies_add(job->census, (size_t)moves, product);
  mpz_clear(product);
}
