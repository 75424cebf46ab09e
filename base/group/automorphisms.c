// nauty keeps its state in thread-local variables, which each call sets afresh. Its own way of
// stopping is one flag for the whole process, so a search is left by longjmp() instead.
#include "base/group/automorphisms.h"

#include <setjmp.h>
#include <stdlib.h>

#include <nauty/nausparse.h>

#include "base/memory.h"

_Static_assert(HAVE_TLS, "nauty must be configured with --enable-tls");

// nauty calls itself for each level, and keeps a set of vertices there.
enum { DEEPEST = 2000, BYTES_FOR_A_VERTEX = 64, STORED_AUTOMORPHISMS = 50 };

// nauty's callbacks get no context, but they get the graph or the orbits.
typedef struct {
  sparsegraph sparse;
  Arena *arena;
  int degree, most;
  int64_t *work;
  Permutations found;
  jmp_buf escape;
  int orbits[];
} Run;

static void free_workspace(void) {
  nauty_freedyn();
  nautil_freedyn();
  nausparse_freedyn();
}

// Takes the place of nauty's own, which prints and exits. The Makefile says how.
__attribute__((visibility("default"))) void alloc_error(const char *where) {
  (void)where;
  free_workspace();
  heap_fail(NULL);
}

// NOLINTNEXTLINE(readability-non-const-parameter): nauty gives the type.
static void on_node(graph *sparse, int *order, int *cuts, int level, int cells, int target,
                    int code, int words, int vertices) {
  (void)order, (void)cuts, (void)cells, (void)target, (void)code, (void)words;
  Run *run = (Run *)sparse;
  *run->work -= vertices + (int64_t)run->sparse.nde;
  if (level > DEEPEST || run->found.count >= run->most ||
      (run->arena->budget && budget_spent(run->arena->budget)))
    *run->work = -1;
  if (*run->work < 0)
    longjmp(run->escape, 1);
}

static void on_automorphism(int number, int *images, int *orbits, int orbit_count, int fixed,
                            int vertices) {
  (void)number, (void)orbit_count, (void)fixed, (void)vertices;
  Run *run = (Run *)((char *)orbits - offsetof(Run, orbits));
  if (permutation_first_moved(images, run->degree) >= 0)
    PUSH(run->arena, run->found, arena_copy(run->arena, images, sizeof(int) * (size_t)run->degree));
}

static sparsegraph to_sparse(const ColouredGraph *coloured) {
  int count = coloured->colours.count;
  const int *ends = coloured->ends.items;
  sparsegraph sparse = {.nv = count,
                        .nde = (size_t)coloured->ends.count,
                        .v = NEW_ARRAY(coloured->arena, size_t, count + 1),
                        .d = NEW_ARRAY(coloured->arena, int, count),
                        .e = NEW_ARRAY(coloured->arena, int, coloured->ends.count)};
  for (int i = 0; i < coloured->ends.count; i++)
    sparse.v[ends[i] + 1]++;
  for (int vertex = 0; vertex < count; vertex++)
    sparse.v[vertex + 1] += sparse.v[vertex];
  for (int i = 0; i < coloured->ends.count; i++)
    sparse.e[sparse.v[ends[i]] + (size_t)sparse.d[ends[i]]++] = ends[i ^ 1];
  return sparse;
}

static int compare_colours(const void *first, const void *second, void *by_vertex) {
  const uint64_t *colours = by_vertex;
  int a = *(const int *)first, b = *(const int *)second;
  return colours[a] == colours[b] ? a - b : colours[a] < colours[b] ? -1 : 1;
}

// nauty takes the colours as the vertices in order, with a 0 beside the last of each colour.
// The order comes back canonical if there is room for the canonical graph.
static Permutation search(Run *run, uint64_t *colours, sparsegraph *canonical) {
  int count = run->sparse.nv, words = SETWORDSNEEDED(count),
      room = 2 * STORED_AUTOMORPHISMS * words;
  int *order = permutation_identity(run->arena, count), *cuts = NEW_ARRAY(run->arena, int, count);
  qsort_r(order, (size_t)count, sizeof *order, compare_colours, colours);
  for (int i = 0; i + 1 < count; i++)
    cuts[i] = colours[order[i]] == colours[order[i + 1]];
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.getcanon = canonical != NULL;
  options.usernodeproc = on_node;
  options.userautomproc = on_automorphism;
  set *workspace = NEW_ARRAY(run->arena, set, room);
  if (!setjmp(run->escape))
    nauty((graph *)&run->sparse, order, cuts, NULL, run->orbits, &options, &(statsblk){0},
          workspace, room, words, count, (graph *)canonical);
  free_workspace();
  return order;
}

Permutations automorphisms_find(const ColouredGraph *coloured, int degree, int most,
                                int64_t *work) {
  Arena *arena = coloured->arena;
  size_t count = (size_t)coloured->colours.count,
         deepest = degree < DEEPEST ? (size_t)degree : DEEPEST;
  if (arena->budget && !budget_affords(arena->budget, count * (BYTES_FOR_A_VERTEX + deepest / 8)))
    *work = -1;
  if (*work < 0 || degree == 0)
    return (Permutations){0};
  Run *run = arena_alloc(arena, sizeof(Run) + sizeof(int) * count);
  *run = (Run){
      .sparse = to_sparse(coloured), .arena = arena, .degree = degree, .most = most, .work = work};
  search(run, coloured->colours.items, NULL);
  return run->found;
}

Permutation automorphisms_canonical_order(const ColouredGraph *coloured) {
  size_t count = (size_t)coloured->colours.count;
  int64_t work = INT64_MAX;
  Run *run = arena_alloc(coloured->arena, sizeof(Run) + sizeof(int) * count);
  *run = (Run){.sparse = to_sparse(coloured), .arena = coloured->arena, .most = 1, .work = &work};
  sparsegraph canonical = to_sparse(coloured);
  canonical.vlen = canonical.dlen = count;
  canonical.elen = canonical.nde;
  Permutation order = search(run, coloured->colours.items, &canonical);
  return work < 0 ? NULL : order;
}
