// Preloaded, it makes the sort of 777 items a step that never ends, and that of 778 one that takes
// ever more memory.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

typedef int Compare(const void *, const void *);

static int call(const void *a, const void *b, void *compare) {
  return (*(Compare **)compare)(a, b);
}

void qsort(void *base, size_t nmemb, size_t size, Compare *compar) {
  enum { STEP = 1 << 20, MOST_STEPS = 1000 };
  for (volatile size_t steps = 0; (nmemb == 777 || nmemb == 778) && steps < SIZE_MAX; steps++) {
    void *more = nmemb == 778 && steps < MOST_STEPS
                     ? mmap(NULL, STEP, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)
                     : MAP_FAILED;
    if (more != MAP_FAILED)
      memset(more, 1, STEP);
  }
  qsort_r(base, nmemb, size, call, (void *)&compar);
}
