// nauty keeps its state in thread-local variables, which each call sets afresh. Its own way of
// stopping is one flag for the whole process, so a search is left by longjmp() instead.
#include "base/group/automorphisms.h"

#include <math.h>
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
  sparsegraph *canonical; // NULL unless it is wanted
  int *order;             // of the vertices in that
  statsblk figures;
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

int *coloured_order(Arena *arena, int count, const uint64_t *colours) {
  int *order = permutation_identity(arena, count);
  qsort_r(order, (size_t)count, sizeof *order, compare_colours, (void *)colours);
  return order;
}

// nauty takes the colours as the vertices in order, with a 0 beside the last of each colour.
static void search(Run *run, uint64_t *colours) {
  int count = run->sparse.nv, words = SETWORDSNEEDED(count),
      room = 2 * STORED_AUTOMORPHISMS * words;
  int *order = run->order = coloured_order(run->arena, count, colours),
      *cuts = NEW_ARRAY(run->arena, int, count);
  for (int i = 0; i + 1 < count; i++)
    cuts[i] = colours[order[i]] == colours[order[i + 1]];
  DEFAULTOPTIONS_SPARSEGRAPH(options);
  options.defaultptn = FALSE;
  options.getcanon = run->canonical != NULL;
  if (run->canonical)
    options.tc_level = 0; // choosing cells with care costs more than it saves
  options.usernodeproc = on_node;
  options.userautomproc = on_automorphism;
  set *workspace = NEW_ARRAY(run->arena, set, room);
  if (!setjmp(run->escape))
    nauty((graph *)&run->sparse, order, cuts, NULL, run->orbits, &options, &run->figures, workspace,
          room, words, count, (graph *)run->canonical);
  free_workspace();
}

// NULL if there is not the memory for it.
static Run *new_run(const ColouredGraph *coloured, int degree, int most, int64_t *work) {
  Arena *arena = coloured->arena;
  size_t count = (size_t)coloured->colours.count, depth = degree ? (size_t)degree : count,
         deepest = depth < DEEPEST ? depth : DEEPEST;
  if (arena->budget && !budget_affords(arena->budget, count * (BYTES_FOR_A_VERTEX + deepest / 8)))
    *work = -1;
  if (*work < 0)
    return NULL;
  Run *run = arena_alloc(arena, sizeof(Run) + sizeof(int) * count);
  *run = (Run){
      .sparse = to_sparse(coloured), .arena = arena, .degree = degree, .most = most, .work = work};
  return run;
}

Permutations automorphisms_find(const ColouredGraph *coloured, int degree, int most,
                                int64_t *work) {
  Run *run = degree ? new_run(coloured, degree, most, work) : NULL;
  if (!run)
    return (Permutations){0};
  search(run, coloured->colours.items);
  return run->found;
}

// Seven bits to a byte, and the eighth says that more follow.
static unsigned char *put_number(unsigned char *out, uint64_t number) {
  for (; number >= 128; number >>= 7)
    *out++ = (unsigned char)(number | 128);
  *out = (unsigned char)number;
  return out + 1;
}

// By vertex, its later neighbours in ascending order: each as its distance from the last, and then
// a 0. An edge is taken at its later end, which sorts them.
static unsigned char *put_edges(Arena *arena, unsigned char *out, const sparsegraph *sparse) {
  int *later = NEW_ARRAY(arena, int, sparse->nde), *counts = NEW_ARRAY(arena, int, sparse->nv);
  for (int vertex = 0; vertex < sparse->nv; vertex++)
    for (int i = 0; i < sparse->d[vertex]; i++) {
      int other = sparse->e[sparse->v[vertex] + (size_t)i];
      if (other < vertex)
        later[sparse->v[other] + (size_t)counts[other]++] = vertex;
    }
  for (int vertex = 0; vertex < sparse->nv; vertex++) {
    const int *list = later + sparse->v[vertex];
    for (int i = 0; i < counts[vertex]; i++)
      out = put_number(out, (uint64_t)(list[i] - (i ? list[i - 1] : vertex)));
    *out++ = 0;
  }
  return out;
}

// The number of vertices, the runs of their colours, and the edges.
static CanonicalForm pack(const Run *run, const uint64_t *colours) {
  enum { MOST_FOR_A_VERTEX = 16, MOST_FOR_AN_EDGE = 5 };
  int count = run->sparse.nv;
  int *words = arena_alloc(run->arena, MOST_FOR_A_VERTEX * ((size_t)count + 1) +
                                           MOST_FOR_AN_EDGE * run->sparse.nde / 2);
  unsigned char *out = put_number((unsigned char *)words, (uint64_t)count);
  for (int first = 0, end = 0; first < count; first = end) {
    while (end < count && colours[run->order[end]] == colours[run->order[first]])
      end++;
    out = put_number(put_number(out, colours[run->order[first]]), (uint64_t)(end - first));
  }
  size_t bytes = (size_t)(put_edges(run->arena, out, run->canonical) - (unsigned char *)words);
  return (CanonicalForm){words, (int)((bytes + sizeof(int) - 1) / sizeof(int)),
                         run->figures.grpsize1 * pow(10, run->figures.grpsize2)};
}

CanonicalForm automorphisms_canonical_form(const ColouredGraph *coloured, int64_t *work) {
  Run *run = new_run(coloured, 0, 1, work);
  if (!run)
    return (CanonicalForm){0};
  // nauty would replace arrays that it thought too short, and these are not its to free.
  size_t count = (size_t)run->sparse.nv, ends = run->sparse.nde;
  sparsegraph canonical = {.v = NEW_ARRAY(run->arena, size_t, count + 1),
                           .d = NEW_ARRAY(run->arena, int, count + 1),
                           .e = NEW_ARRAY(run->arena, int, ends + 1),
                           .vlen = count + 1,
                           .dlen = count + 1,
                           .elen = ends + 1};
  run->canonical = &canonical;
  run->figures.grpsize1 = 1;
  if (count)
    search(run, coloured->colours.items);
  return *work < 0 ? (CanonicalForm){0} : pack(run, coloured->colours.items);
}
