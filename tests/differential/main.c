// The differential test: random puzzles, on which every way of solving must agree.
#include <getopt.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/interner.h"
#include "compiler/back/native/llvm_plugin.h"
#include "engines/list.h"
#include "host/loader.h"
#include "tests/differential/generate.h"
#include "tests/differential/trial.h"

static const char USAGE[] =
    "usage: differential [OPTIONS] [FILE.pz ...]\n"
    "  --seed N      the first puzzle (1)\n"
    "  --count N     how many (600)\n"
    "  --native N    or as many as it takes for N to run generated code\n"
    "  --jobs N      puzzles at a time (1)\n"
    "  --kind TEXT   only the families whose name holds it: play, route/tour, arrangement, mixed\n"
    "  --size N      larger puzzles, on which the engines are compared with each other (0)\n"
    "  --mutate N    make that many random changes to each puzzle (0)\n"
    "  --backend B   beside interp and jit: c, llvm, or some for each on one puzzle in 50 (some)\n"
    "  --written N   write one puzzle in N as a solver in C, and run that (20)\n"
    "  --work N      the steps that brute force may take (60000)\n"
    "  --time S      the seconds that each run may take, counted by work done (0.25)\n"
    "  --sample S    the seconds for a puzzle's checks beyond brute force and each engine (0.008)\n"
    "  --thorough    make all of those checks\n"
    "  --brief       make none, and run only the planner and one engine that is drawn by lot\n"
    "  --reach       show which ops reach which engine and optimisation; fail if a pair is empty\n"
    "  --no-shrink   show a failing puzzle as it was made\n"
    "  --print       only print the puzzles, each with a form feed after it\n"
    "  --verbose     show every puzzle and its figures\n";

enum {
  KEPT_BYTES = 32 << 20,
  NATIVE_SOMETIMES = 50,
  MOST_MUTATIONS_TRIED = 100,
  PUZZLES_BETWEEN_TOTALS = 1000,
  MOST_PUZZLES_PER_NATIVE = 20
};

typedef struct {
  uint64_t seed, count;
  const char *kind;
  int size, mutations, jobs, written;
  int native;      // to stop at; 0 to go on
  Backend backend; // BACKEND_AUTO for a native one now and then
  bool shrinks, is_verbose, shows_reach, only_prints;
  TrialOptions trial;
} Settings;

// The jobs share these.
typedef struct {
  atomic_int begun, ended;
  atomic_int verdicts[TRIAL_VERDICTS];
  atomic_int with_answer, native, written, certified, runs, unsettled;
  atomic_int settled[ENGINES];
  ReachTable reach;
} Totals;

static bool read_backend(Settings *settings, const char *word) {
  static const char *const names[] = {[BACKEND_AUTO] = "some",
                                      [BACKEND_INTERP] = "interp",
                                      [BACKEND_JIT] = "jit",
                                      [BACKEND_C] = "c",
                                      [BACKEND_LLVM] = "llvm"};
  for (settings->backend = 0; (int)settings->backend < COUNT_OF(names); settings->backend++)
    if (text_equal(word, names[settings->backend]))
      return true;
  return false;
}

static Backend native_for(const Settings *settings, uint64_t seed) {
  if (settings->backend != BACKEND_AUTO)
    return settings->backend;
  return seed % NATIVE_SOMETIMES == 0   ? BACKEND_C
         : seed % NATIVE_SOMETIMES == 1 ? BACKEND_LLVM
                                        : BACKEND_INTERP;
}

static bool read_option(Settings *settings, int option) {
  switch (option) {
  case 's': settings->seed = strtoull(optarg, NULL, 10); return true;
  case 'n': settings->count = strtoull(optarg, NULL, 10); return true;
  case 'k': settings->kind = optarg; return true;
  case 'z': settings->size = (int)strtol(optarg, NULL, 10); return true;
  case 'm': settings->mutations = (int)strtol(optarg, NULL, 10); return true;
  case 'w': settings->trial.brute_work = strtoll(optarg, NULL, 10); return true;
  case 't': settings->trial.seconds = strtod(optarg, NULL); return true;
  case 'a': settings->trial.sample_seconds = strtod(optarg, NULL); return true;
  case 'h': settings->trial.is_thorough = true; return true;
  case 'f': settings->trial.is_brief = true; return true;
  case 'i': settings->written = (int)strtol(optarg, NULL, 10); return true;
  case 'j': settings->jobs = (int)strtol(optarg, NULL, 10); return true;
  case 'c':
    settings->native = (int)strtol(optarg, NULL, 10);
    settings->count = (uint64_t)settings->native * MOST_PUZZLES_PER_NATIVE;
    return true;
  case 'r': settings->shrinks = false; return true;
  case 'e': settings->shows_reach = true; return true;
  case 'p': settings->only_prints = true; return true;
  case 'v': settings->is_verbose = true; return true;
  case 'b': return read_backend(settings, optarg);
  default: return false;
  }
}

static bool read_options(Settings *settings, int count, char **words) {
  static const struct option options[] = {{"mutate", 1, NULL, 'm'},
                                          {"seed", 1, NULL, 's'},
                                          {"count", 1, NULL, 'n'},
                                          {"kind", 1, NULL, 'k'},
                                          {"size", 1, NULL, 'z'},
                                          {"backend", 1, NULL, 'b'},
                                          {"work", 1, NULL, 'w'},
                                          {"time", 1, NULL, 't'},
                                          {"sample", 1, NULL, 'a'},
                                          {"thorough", 0, NULL, 'h'},
                                          {"jobs", 1, NULL, 'j'},
                                          {"native", 1, NULL, 'c'},
                                          {"no-shrink", 0, NULL, 'r'},
                                          {"verbose", 0, NULL, 'v'},
                                          {"print", 0, NULL, 'p'},
                                          {"reach", 0, NULL, 'e'},
                                          {"written", 1, NULL, 'i'},
                                          {"brief", 0, NULL, 'f'},
                                          {0}};
  for (int option; (option = getopt_long(count, words, "", options, NULL)) != -1;)
    if (!read_option(settings, option))
      return false;
  return true;
}

static void show_failure(Arena *arena, const Settings *settings, const TrialOptions *options,
                         const char *name, const char *source, TrialReport report) {
  if (settings->shrinks) {
    const char *smaller = trial_shrink(arena, source, options, &report);
    TrialOptions thorough = *options;
    thorough.is_thorough = true;
    thorough.seconds = report.seconds;
    TrialReport again = trial_run(smaller, &thorough);
    source = again.verdict == TRIAL_FAILED ? smaller : source;
    report = again.verdict == TRIAL_FAILED ? again : report;
  }
  printf("FAILED: %s\n", name);
  printf("%s\n%s%s", source, *report.variant ? "as this variant:\n" : "", report.variant);
  printf("with %s\n%s\n\n", report.check, report.detail);
}

static void try_puzzle(Arena *arena, const Settings *settings, Totals *totals, const char *name,
                       const char *source, uint64_t seed) {
  TrialOptions options = settings->trial;
  options.native = native_for(settings, seed);
  options.writes = settings->written > 0 && seed % (uint64_t)settings->written == 0;
  options.choice = hash_bytes(&seed, sizeof seed);
  double began = budget_now();
  if (settings->is_verbose) // now, in case the trial is slow
    fputs(source, stdout);
  TrialReport report = trial_run(source, &options);
  totals->verdicts[report.verdict]++;
  totals->with_answer += report.has_answer;
  totals->native += report.was_native && report.verdict <= TRIAL_MATCHED;
  totals->written += report.was_written;
  totals->certified += report.was_certified;
  totals->runs += report.runs;
  totals->unsettled += report.unsettled;
  for (int i = 0; i < ENGINES; i++)
    totals->settled[i] += report.settled[i] > 0;
  if (report.verdict <= TRIAL_MATCHED)
    reach_add(&totals->reach, &report.reach);
  static const char *const verdicts[] = {"agreed", "matched", "too hard", "invalid"};
  if (report.verdict == TRIAL_FAILED) {
    show_failure(arena, settings, &options, name, source, report);
  } else if (settings->is_verbose) {
    printf("%s in %.2f s, %s: %s\n", verdicts[report.verdict], budget_now() - began, name,
           report.detail);
    printf("%s%s\n\n", report.unsettled ? "unsettled with " : "", report.why_unsettled);
  }
}

static bool is_well_typed(const char *source) {
  Arena arena = {0};
  Diagnostics diags = {.arena = &arena};
  Sources bundled = {0};
  PUSH(&arena, bundled, source_from_text(&arena, "random.pz", source));
  const Program *program = program_load(&arena, &diags, "random.pz", bundled);
  bool is_sound =
      program && question_build(&arena, &diags, program, program->asks.items[0], &(Overrides){0});
  arena_free(&arena);
  return is_sound;
}

static const char *mutated(Arena *arena, const char *source, uint64_t seed, int changes) {
  for (uint64_t tries = 0; changes > 0 && tries < MOST_MUTATIONS_TRIED; tries++) {
    const char *changed = mutate_puzzle(arena, seed * MOST_MUTATIONS_TRIED + tries, source);
    if (!text_equal(changed, source) && is_well_typed(changed)) {
      source = changed;
      changes--;
    }
  }
  return source;
}

static bool try_seed(const Settings *settings, Totals *totals, uint64_t seed) {
  Arena arena = {0};
  const char *source = generate_puzzle(&arena, seed, settings->kind, settings->size);
  const char *name =
      text_format(&arena, "--seed %" PRIu64 " --count 1 --kind '%s' --size %d --mutate %d", seed,
                  settings->kind, settings->size, settings->mutations);
  if (source && settings->only_prints)
    printf("%s\f", mutated(&arena, source, seed, settings->mutations));
  else if (source)
    try_puzzle(&arena, settings, totals, name, mutated(&arena, source, seed, settings->mutations),
               seed);
  else
    fprintf(stderr, "differential: no family's name holds '%s'\n", settings->kind);
  arena_free(&arena);
  return source;
}

static bool try_file(const Settings *settings, Totals *totals, const char *path) {
  Arena arena = {0};
  const char *problem;
  const Source *source = source_read(&arena, path, &problem);
  if (source)
    try_puzzle(&arena, settings, totals, path, source->text, settings->seed);
  else
    fprintf(stderr, "differential: cannot read '%s': %s\n", path, problem);
  arena_free(&arena);
  return source;
}

static void show_totals(const Totals *totals) {
  const atomic_int *verdicts = totals->verdicts;
  printf("%d puzzles agree with brute force, and on %d more the engines agree with each other\n",
         verdicts[TRIAL_AGREED], verdicts[TRIAL_MATCHED]);
  printf("%d have an answer; %d ran generated code, %d a solver in C; %d were too hard, %d "
         "invalid; %d runs were "
         "compared, %d unsettled\n",
         totals->with_answer, totals->native, totals->written, verdicts[TRIAL_TOO_HARD],
         verdicts[TRIAL_INVALID], totals->runs, totals->unsettled);
  for (EngineId engine = ENGINE_ANY + 1; engine < ENGINES; engine++)
    printf("%s %d%s", engine_name(engine), totals->settled[engine],
           engine + 1 < ENGINES ? ", " : "\n");
  printf("%d have a certificate that agrees\n", totals->certified);
  printf("%d passed, %d failed\n", verdicts[TRIAL_AGREED] + verdicts[TRIAL_MATCHED],
         verdicts[TRIAL_FAILED]);
}

static bool take_seeds(const Settings *settings, Totals *totals) {
  while (!settings->native || totals->native < settings->native) {
    uint64_t index = (uint64_t)totals->begun++;
    if (index >= settings->count)
      break;
    if (!try_seed(settings, totals, settings->seed + index))
      return false;
    int ended = ++totals->ended;
    if (ended % PUZZLES_BETWEEN_TOTALS == 0 && (uint64_t)ended < settings->count &&
        !settings->only_prints) {
      printf("After %d puzzles:\n", ended);
      show_totals(totals);
    }
    fflush(stdout);
  }
  return true;
}

static bool try_seeds(const Settings *settings, Totals *totals) {
  for (int i = 1; i < settings->jobs; i++)
    if (fork() == 0)
      exit(!take_seeds(settings, totals));
  bool is_sound = take_seeds(settings, totals);
  for (int status; wait(&status) > 0;)
    is_sound &= status == 0;
  return is_sound;
}

static bool llvm_is_available(void) {
  Arena arena = {0};
  const char *problem;
  bool is_available = loader_load_plugin(&arena, LLVM_PLUGIN_FILE, LLVM_PLUGIN_NAME, &problem);
  arena_free(&arena);
  return is_available;
}

int main(int count, char **words) {
  Settings settings = {.seed = 1,
                       .count = 600,
                       .written = 20,
                       .kind = "",
                       .shrinks = true,
                       .trial = {.brute_work = 60000, .seconds = 0.25, .sample_seconds = 0.008}};
  Totals *totals =
      mmap(NULL, sizeof *totals, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (!read_options(&settings, count, words) || totals == MAP_FAILED) {
    fputs(USAGE, stderr);
    return 2;
  }
  // A run then finds the pages of the one before it.
  mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
  mallopt(M_MMAP_THRESHOLD, KEPT_BYTES);
  if (settings.backend == BACKEND_LLVM && !llvm_is_available()) { // loaded once, for all the trials
    fputs("differential: the LLVM plug-in is not built\n", stderr);
    return 2;
  }
  settings.trial.may_rotate = optind == count && settings.mutations == 0;
  settings.trial.is_thorough |= optind < count;
  for (int i = optind; i < count; i++)
    if (!try_file(&settings, totals, words[i]))
      return 2;
  if (optind == count && !try_seeds(&settings, totals))
    return 2;
  if (settings.only_prints)
    return 0;
  int empty_pairs = settings.shows_reach ? reach_print(&totals->reach) : 0;
  show_totals(totals);
  if (totals->native < settings.native)
    fprintf(stderr, "differential: too few puzzles ran generated code\n");
  return totals->verdicts[TRIAL_FAILED] > 0 || totals->native < settings.native || empty_pairs;
}
