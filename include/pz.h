// libpz: the puzzle compiler as a library. The manual's library.md has an example, the options and
// the keys of the data.
//
//   context   options, diagnostics, and one loaded puzzle file with its DATA
//   question  one `ask` of that file
//   job       the question with a value for each param: one instance of DATA, one step of a sweep
//   result    what came of a task on a job, such as solving it
//
// Each belongs to the one above it, and is closed with it. The library copies every text that it is
// given, and the caller frees nothing that it is handed. All text is UTF-8.
//
// A context and what belongs to it serve one thread at a time. Contexts share nothing.
#ifndef PZ_H
#define PZ_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define PZ_VERSION "0.1.0"

typedef struct pz_context pz_context;
typedef struct pz_question pz_question;
typedef struct pz_job pz_job;
typedef struct pz_result pz_result;

// In rising order of how much they matter.
typedef enum {
  PZ_OK,        // done, settled or right; a proof that there is no answer is a result
  PZ_UNSETTLED, // by a limit or a cancellation
  PZ_WRONG,     // the answer or the claim
  PZ_BAD_INPUT, // a diagnostic says why
  PZ_FAULT,     // in pz itself
  PZ_NO_MEMORY, // the system refused some: every later call fails, and the context must be closed
} pz_status;

// Why a result is unsettled.
typedef enum {
  PZ_STOP_NONE,
  PZ_STOP_TIME,
  PZ_STOP_MEMORY,
  PZ_STOP_CANCELLED,
  PZ_STOP_OVERFLOW,   // of 64-bit integers
  PZ_STOP_TOO_LARGE,  // for one of the fixed limits
  PZ_STOP_UNDECIDED,  // no search that pz has can settle the question as it is put
  PZ_STOP_WORKERS,    // one was lost, or could not be started
  PZ_STOP_CHECKPOINT, // the saved work cannot be used
  PZ_STOP_NEEDLESS,   // `on_listed` wanted no more
  PZ_STOP_FAULT,
} pz_stop;

// ---- Data: a read-only tree, with the shape and the keys of pz's JSON

typedef enum { PZ_NULL, PZ_BOOL, PZ_INT, PZ_REAL, PZ_TEXT, PZ_LIST, PZ_RECORD } pz_kind;

typedef struct pz_value {
  pz_kind kind;
  int count;        // of `items`
  const char *name; // of a record's member
  union {
    int64_t integer; // of a bool too
    double real;
    const char *text;
    const struct pz_value *items;
  };
} pz_value;

// NULL if there is no such member, or `record` is NULL.
const pz_value *pz_member(const pz_value *record, const char *name);

// ---- Contexts

typedef enum {
  PZ_HOST_SERIAL, // interprets on the caller's thread; starts nothing and caches nothing
  PZ_HOST_POSIX,  // also forks workers, runs the C compiler, loads plug-ins and keeps a cache
} pz_host;

// A remark tells how the run is going. The only fatal one is that memory has run out.
typedef enum { PZ_ERROR, PZ_WARNING, PZ_NOTE, PZ_REMARK, PZ_FATAL } pz_severity;

typedef struct pz_diagnostic {
  pz_severity severity;
  const char *message;
  const char *file;         // NULL if it has no place
  int line, column;         // from 1, in characters
  int end_line, end_column; // just past the span
  const char *text;         // as pz prints it, with the source underlined; notes have their own
  const struct pz_diagnostic *notes, *next;
} pz_diagnostic;

typedef struct {
  const char *phase, *detail; // "searching", "depth 12"; either may be NULL
  uint64_t work;              // positions or nodes so far
  double share;               // of the phase that is done; 0 if that cannot be estimated
} pz_progress;

// For each job.
typedef struct {
  double seconds; // 0 for no limit
  size_t bytes;   // at first, most of the memory that is free
  int threads;    // at first 1
} pz_limits;

// Any may be NULL. They run on the thread that called the library, and what they are given lasts
// only for the call. They may read a result and cancel, and make no other call on the context.
typedef struct {
  void *user;
  void (*on_diagnostic)(void *user, const pz_diagnostic *diagnostic); // notes follow one by one
  bool (*on_listed)(void *user, pz_result *answer); // returns whether more are wanted
  void (*on_better)(void *user, pz_result *answer); // its plain text is its value
  void (*on_progress)(void *user, const pz_progress *progress);
  // For a watchdog: what a job may spend from now on, or NULL once it is closed.
  void (*on_limits)(void *user, const pz_limits *limits, bool is_cancellable);
} pz_callbacks;

// That of the library, which may be later than the header's.
const char *pz_version(void);

// NULL if there is no memory. `callbacks` may be NULL.
pz_context *pz_open(pz_host host, const pz_callbacks *callbacks);
void pz_close(pz_context *context);

// Takes the name of a long option of the pz command, without its dashes. Any text turns a flag on,
// and NULL undoes an option or a param. Both hold for the questions that are asked afterwards.
pz_status pz_set(pz_context *context, const char *option, const char *value);
pz_status pz_set_param(pz_context *context, const char *name, const char *value);

// Bytes or threads of 0 stay as they are, and are filled in.
void pz_set_limits(pz_context *context, pz_limits *limits);

// Stops all work on the context, until it is called with false. It may be called from any thread
// and from a signal handler.
void pz_cancel(pz_context *context, bool is_cancelled);

// Those that no callback has taken, oldest first. Until they are cleared, none is given twice.
const pz_diagnostic *pz_diagnostics(const pz_context *context);
void pz_clear_diagnostics(pz_context *context);

// ---- Puzzles

// From now on this text stands for the file, wherever one is named: for a puzzle, `use`, DATA, a
// param or a shard.
pz_status pz_add_file(pz_context *context, const char *path, const char *text);

// Reads a puzzle and checks all its questions. `data` may be NULL, and "-" is standard input. It
// takes the place of any earlier puzzle, whose questions it closes.
pz_status pz_load(pz_context *context, const char *path, const char *data);

// Counted from 0. NULL past the last, or if the file could not be parsed.
const char *pz_question_name(const pz_context *context, int index);

// ---- Questions

typedef enum {
  PZ_AS_WRITTEN,
  PZ_FOR_BEST,  // pz_check() also proves an answer best, or finds a better one
  PZ_FOR_CLAIM, // it seeks the figures that the option "claim" mentions
  PZ_FOR_PROOF, // as written, but it must have just one job, since a certificate is for one
} pz_purpose;

// A NULL name is the one last asked or set as "ask", or else the first. `question` is set to NULL
// on failure.
pz_status pz_ask(pz_context *context, const char *name, pz_purpose purpose, pz_question **question);
void pz_question_close(pz_question *question);

// Its name, what it wants and its params. The key NULL gives the record of all, here and below.
const pz_value *pz_question_get(pz_question *question, const char *key);

// How many instances are chosen from DATA: 1 if there is no DATA, and 0 after an error.
int pz_instances(pz_question *question);

// Has pz_next() begin again, and go through the sweeps of that instance alone, counted from 0.
void pz_select(pz_question *question, int index);

// Closes the question's last job and sets up the next. NULL if there is none.
pz_job *pz_next(pz_question *question);

// Opens the question in another context too, with its options, so that another thread can take some
// of the instances. They share DATA and tables of bounds. Until the copy is closed, the first
// context may only be shared again or cancelled; it is that cancellation which stops the copy.
pz_status pz_share(pz_question *question, pz_context *other, pz_question **copy);

// ---- Jobs

// Unless it is PZ_OK, the job could not be set up, and its tasks fail in the same way.
pz_status pz_job_status(const pz_job *job);
void pz_job_close(pz_job *job);

// Its name, and the keys that say which job it is. What this and the following hand out lasts until
// the job's next task begins.
const pz_value *pz_job_get(pz_job *job, const char *key);

// What `pz solve` prints before it searches: a title and the start of a play, or nothing.
const char *pz_heading(pz_job *job);

// The tasks. A job may be given any number, each with the whole time limit. `result` is set to NULL
// if there is nothing to report but diagnostics.
pz_status pz_solve(pz_job *job, pz_result **result);
pz_status pz_check(pz_job *job, const char *answer, pz_result **result);
pz_status pz_show(pz_job *job, pz_result **result);

// A given says that a `find` unknown has a value, or that it lacks it, in each later pz_solve() of
// the job. `key` is NULL outside an array; it and the value are written as in an answer. From the
// first given on, the job grounds its rules only once. Giving counts as a task.
pz_status pz_give(pz_job *job, const char *name, const char *key, const char *value, bool holds);
void pz_clear_givens(pz_job *job);

// These take a partial answer, which may be NULL or empty, and heed the givens. The manual's
// hints.md has its spellings and the keys of the results. The job grounds its rules once for all.
//
// The first tells how a game stands and what can be done next, with no search; a broken game is
// PZ_WRONG. The second gives the easiest next step; a lost game is PZ_WRONG.
pz_status pz_play(pz_job *job, const char *partial, pz_result **result);
pz_status pz_hint(pz_job *job, const char *partial, pz_result **result);
pz_status pz_grade(pz_job *job, pz_result **result);

// Each solves, and judges the `expect`s, or the claim in their place. For a test a limit is a
// failure, even where the figures so far would do.
pz_status pz_judge(pz_job *job, pz_result **result);
pz_status pz_test(pz_job *job, pz_result **result);

// The first solves, and writes a certificate of the result to the file of the option "proof". It is
// PZ_UNSETTLED if some figure is left without one. The second checks a certificate with no search,
// and judges the option "claim" by it; one that it refuses is PZ_WRONG. See the manual's proofs.md.
pz_status pz_prove(pz_job *job, pz_result **result);
pz_status pz_check_proof(pz_job *job, const char *path, pz_result **result);

typedef enum {
  PZ_EMIT_KERNEL, // no text: it only finds the errors that a solver would meet in making its code
  PZ_EMIT_IR,
  PZ_EMIT_C,
  PZ_EMIT_LLVM,
  PZ_EMIT_DIMACS,
  PZ_EMIT_SOLVER, // a whole C program, for every instance; it heeds "print", "none" and "format"
} pz_emission;

pz_status pz_emit(pz_job *job, pz_emission form, const char **text);

// ---- Designing

// Makes instances like the job's own, as the options "vary", "n", "seed", "size", "symbols",
// "symmetry", "length" and "grade" say. Each goes to `on_listed` when it is finished, with its text
// under the key "data". The time limit is for all of them.
pz_status pz_generate(pz_job *job, pz_result **result);

// The clues of a param that can go and leave the same answers; a smallest set without which there
// is an answer.
pz_status pz_redundant(pz_job *job, const char *param, pz_result **result);
pz_status pz_repair(pz_job *job, const char *param, pz_result **result);

// Goes through the question's jobs, and gives two pages of SVG to print. They last as long as the
// question, and are NULL after an error.
pz_status pz_sheet(pz_question *question, const char **puzzles, const char **answers);

// ---- Results

typedef enum {
  PZ_PRINTED, // as the pz command prints it under the context's options
  PZ_PLAIN,
  PZ_JSON,
  PZ_EXPLANATION, // which engine ran, and why
  PZ_SVG,
  PZ_HTML,
} pz_form;

pz_stop pz_result_stop(const pz_result *result);

// The value of a key of pz's JSON, such as "status", "optimum" or "values"; NULL if there is none.
const pz_value *pz_result_get(pz_result *result, const char *key);

// NULL after an error, or if the result has no such form: a callback's answer has no picture.
const char *pz_result_text(pz_result *result, pz_form form);

// The board of pz_play() or pz_hint() for a terminal; NULL if the result has none. Under the option
// "color" it picks out the cells that `cursor` names, or the edge between two. That may be NULL.
const char *pz_result_board(pz_result *result, const char *cursor);

// Gathers pictures for the files of the options "svg" and "html", and writes those.
pz_status pz_draw(pz_result *result);
pz_status pz_write_pictures(pz_context *context);

// ---- Large searches

// Joins the lines that shards have printed. Each line of the outcome goes to `on_listed`.
pz_status pz_merge(pz_context *context, const char *const *paths, int count);

// Call it before pz_load(), in each of `size` processes that an MPI launcher has started.
pz_status pz_join_ranks(pz_context *context, int size, int *rank);

// Ends a run that came to `status`, and returns its last status. It leaves the ranks, and removes
// the checkpoint if all is settled and the caller has stored the results.
pz_status pz_finish(pz_context *context, pz_status status, bool is_stored);

// For a watchdog's thread, while a job is past the limits of `on_limits`: writes why the job is
// unknown, and a line that says so in the manner of PZ_PRINTED. Each has room for `size` bytes.
void pz_overdue(const pz_question *question, pz_stop stop, char *reason, char *line, size_t size);

// The next job has been run before, by a process that was ended. If there is a `reason`, it ended
// in this job, which is then not set up again: it is unknown, after `seconds`.
void pz_repeat(pz_question *question, const char *reason, double seconds);

// ---- For an editor
//
// These read a file anew, half written or not, and leave the loaded puzzle alone. What they return
// lasts until the next of them, and is NULL if the file cannot be read. A line and a character
// count from 0, in UTF-16 units. Evaluation ends at the context's time limit, or else after a
// second.

// Its mistakes and its questions.
const pz_value *pz_examine(pz_context *context, const char *path);

// What is at that position, in words, and where it is declared and used.
const pz_value *pz_describe(pz_context *context, const char *path, int line, int character);

// The words that may stand there.
const pz_value *pz_complete(pz_context *context, const char *path, int line, int character);

// The places to change so that what is there has that name, or why that would change the meaning.
const pz_value *pz_rename(pz_context *context, const char *path, int line, int character,
                          const char *name);

// The text as `pz fmt` lays it out; NULL after an error, in which the file has that name.
const char *pz_format(pz_context *context, const char *name, const char *text);

// The language's own words, in lists by their kind.
const pz_value *pz_words(pz_context *context);

// ---- For a command line

// The engines or the optimisations, for the option "engine" or "skip". NULL past the last.
const char *pz_technique(const char *option, int index, const char **purpose);

// Adds the caller's own error to the diagnostics.
void pz_error(pz_context *context, const char *message);

// The word's place among the choices; or -1, and an error that suggests one.
int pz_choose(pz_context *context, const char *what, const char *word, const char *const *choices,
              int count);

// A text file in any usual encoding, until the context is closed; NULL after an error.
const char *pz_read(pz_context *context, const char *path);

// The file is replaced whole, or not at all.
pz_status pz_write(pz_context *context, const char *path, const char *text);

// Writes a copy of the running program that carries the puzzle, its params and some words.
pz_status pz_write_solver(pz_context *context, const char *path, const char *const *words,
                          int count);

// In such a copy, takes in what it carries, and returns the puzzle's path, its params as
// name=value, the words and NULL. In any other program it returns NULL.
const char *const *pz_open_solver(pz_context *context);

#ifdef __cplusplus
}
#endif

#endif
