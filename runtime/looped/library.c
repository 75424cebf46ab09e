#include "runtime/looped/library.h"

#include "runtime/looped/all.h"

_Static_assert((int)LIBRARY_WALL == (int)WALL, "the table's users know the kind `wall`");

#define P1(f) f(a)
#define P2(f) f(a, b)
#define E0(f) f(env)
#define E1(f) f(env, a)
#define E2(f) f(env, a, b)
#define E3(f) f(env, a, b, c)
#define A2(f) f(env, a, address_in(b))
#define V0(f) (f(env), 0)
#define V1(f) (f(env, a), 0)
#define V2(f) (f(env, a, b), 0)
#define V3(f) (f(env, a, b, c), 0)
#define V4(f) (f(env, a, b, c, d), 0)

#define X(name, form, may_fail)                                                                    \
  static Word thunk_##name(Env *env, Word a, Word b, Word c, Word d) {                             \
    (void)env, (void)a, (void)b, (void)c, (void)d;                                                 \
    return form(name);                                                                             \
  }
PZ_LIBRARY(X)
#undef X

const LibraryInfo *library_info(LibraryId id) {
  static const LibraryInfo all[] = {
#define X(name, form, may_fail) {#name, #form, may_fail},
      PZ_LIBRARY(X)
#undef X
  };
  return &all[id];
}

Thunk *const *library_thunks(void) {
  static Thunk *const all[] = {
#define X(name, form, may_fail) thunk_##name,
      PZ_LIBRARY(X)
#undef X
  };
  return all;
}

typedef struct {
  Env env;
  Words found; // for each move: its cost, whether it continues, its size, and its snapshot
  Words rested;
} Hosted;

static const LibraryHost *host_of(const Env *env) { return env->host; }

static void *obtain(Env *env, size_t bytes) {
  return host_of(env)->obtain(host_of(env)->context, bytes);
}

static void discard(Env *env, void *block, size_t bytes) {
  host_of(env)->discard(host_of(env)->context, block, bytes);
}

static Word fetch(Env *env, Word slot) {
  return host_of(env)->fetch(host_of(env)->context, (int)slot);
}

static void poll_host(Env *env) {
  if (!host_of(env)->may_go_on(host_of(env)->context))
    give_up(env, "the budget is spent");
}

Env *library_open(const LibraryHost *host) {
  Hosted *hosted = host->obtain(host->context, sizeof *hosted);
  if (!hosted)
    return NULL;
  *hosted = (Hosted){.env = {.host = (void *)host,
                             .obtain = obtain,
                             .discard = discard,
                             .fetch = fetch,
                             .poll = poll_host}};
  return &hosted->env;
}

void library_close(Env *env) {
  close_env(env);
  discard(env, env, sizeof(Hosted));
}

const char *library_try(Env *env, void (*body)(void *context)) {
  if (setjmp(env->escape))
    return env->problem;
  body(host_of(env)->context);
  return NULL;
}

void library_give_up(Env *env, const char *problem) { give_up(env, problem); }

void library_start(Env *env, int slots) { open_env(env, slots); }

int64_t library_text(Env *env, const char *bytes) { return text(env, bytes); }

void library_set_measures(Env *env, const int64_t measures[3]) {
  memcpy(env->measures, measures, sizeof env->measures);
}

uint64_t library_steps(const Env *env) { return (uint64_t)env->steps; }

static bool note_move(Env *env) {
  Words *found = &((Hosted *)env)->found;
  APPEND(env, *found, env->change.cost);
  APPEND(env, *found, env->change.continues);
  APPEND(env, *found, 0);
  Word first = found->count;
  take_snapshot(env, found);
  found->item[first - 1] = found->count - first;
  return false;
}

static bool react(Env *env) { return host_of(env)->make_moves(host_of(env)->context, true); }

// Returns whether the move is still legal.
static bool apply_more_rules(Env *env, Successor *successor) {
  Words *rested = &((Hosted *)env)->rested;
  load_snapshot(env, successor->snapshot, successor->words);
  if (!come_to_rest(env, react) || !holds(env, host_of(env)->allows(host_of(env)->context)))
    return false;
  rested->count = 0;
  stay(env);
  take_snapshot(env, rested);
  successor->snapshot = rested->item;
  successor->words = rested->count;
  return true;
}

void library_expand(Env *env, int64_t last, bool has_more_rules,
                    void (*visit)(void *context, const Successor *successor)) {
  Words *found = &((Hosted *)env)->found;
  found->count = 0;
  env->last = last;
  env->on_move = note_move;
  host_of(env)->make_moves(host_of(env)->context, false);
  for (Word at = 0; at < found->count; at += 3 + found->item[at + 2]) {
    const Word *record = found->item + at;
    Successor successor = {record + 3, record[2], record[0], record[1]};
    if (!has_more_rules || apply_more_rules(env, &successor))
      visit(host_of(env)->context, &successor);
  }
}
