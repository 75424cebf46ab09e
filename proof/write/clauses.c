// Has CaDiCaL refute the denial of a claim. Each model that it finds on the way is an answer that
// the claim must list.
#include <string.h>

#include "base/host.h"
#include "compiler/meaning/check/entries.h"
#include "proof/clauses/encoder.h"
#include "proof/write/cadical.h"
#include "proof/write/writer.h"

enum { SATISFIABLE = 10, UNSATISFIABLE = 20, MOST_ANSWERS = 100000 };

typedef struct {
  Budget *budget; // NULL once no more of the proof is wanted
  const Heap *heap;
  TracedSolver *solver;
  FILE *file;
  Growable proof;
  size_t length;
  unsigned polls;
  int literals, frozen; // that the solver has had
} Prover;

// CaDiCaL is on the stack, so this must not jump.
static ssize_t take_proof(void *context, const char *bytes, size_t count) {
  Prover *prover = context;
  if (prover->budget && prover->length + count > CERTIFICATE_MOST_BYTES)
    budget_stop(prover->budget, STOP_TOO_LARGE, "the proof has grown past 250 MB");
  if (prover->budget && !prover->budget->stop &&
      budget_grow(prover->budget, &prover->proof, prover->length + count)) {
    memcpy((char *)prover->proof.data + prover->length, bytes, count);
    prover->length += count;
  }
  return (ssize_t)count;
}

// The solver's own allocations pass the budget by, so the process as a whole is measured.
static bool must_stop(void *context) {
  enum { POLLS_BETWEEN_MEASURES = 256 };
  Prover *prover = context;
  Budget *budget = prover->budget;
  if (++prover->polls % POLLS_BETWEEN_MEASURES == 0 && budget->host->resident_bytes &&
      budget->host->resident_bytes() > budget->max_bytes)
    budget_stop(budget, STOP_MEMORY, NULL);
  return budget_spent(budget);
}

// One that threw may be between two states, where its destructor would crash.
static void release(void *context) {
  Prover *prover = context;
  prover->budget = NULL;
  if (prover->solver && !(prover->heap && prover->heap->has_thrown))
    traced_close(prover->solver);
  if (prover->file)
    fclose(prover->file);
}

// Under `answer E`, the clauses against an answer read gates too.
static int search(Prover *prover, const Encoder *encoder, bool may_go_on) {
  const Gates *gates = encoder->gates;
  while (prover->literals < gates->literals.count)
    traced_add(prover->solver, gates->literals.items[prover->literals++]);
  while (may_go_on && prover->frozen < (encoder->shown ? gates->variables : encoder->inputs.count))
    traced_freeze(prover->solver, ++prover->frozen);
  return traced_solve(prover->solver);
}

// The cell that the route goes on to from the end of the track; undefined if there is none.
static Value next_cell(const RouteSpec *spec, Values track, const Statement *facts, int count) {
  Value at = track.items[track.count - 1],
        before = track.count > 1 ? track.items[track.count - 2] : UNDEFINED;
  for (const Statement *fact = facts; fact < facts + count; fact++) {
    Value next = fact->subject != spec->id || fact->says < SAYS_STEP      ? UNDEFINED
                 : value_equal(fact->value, at)                           ? fact->more
                 : fact->says == SAYS_EDGE && value_equal(fact->more, at) ? fact->value
                                                                          : UNDEFINED;
    if (value_defined(next) && !value_equal(next, before))
      return next;
  }
  return UNDEFINED;
}

// `facts` are those that hold. A cycle that has no start is begun where it turns.
static Route route_of(Arena *arena, const RouteSpec *spec, const Statement *facts, int count) {
  Value at = spec->from;
  bool turns_back = false, has_edges = false;
  for (const Statement *fact = facts; fact < facts + count; fact++)
    if (fact->subject == spec->id && fact->says >= SAYS_START) {
      at = fact->says == SAYS_START || !value_defined(at) ? fact->value : at;
      turns_back |= fact->says == SAYS_TURN;
      has_edges |= fact->says == SAYS_EDGE;
    }
  Values track = {0};
  while (value_defined(at) && track.count <= count) {
    PUSH(arena, track, at);
    at = track.count > 1 && value_equal(at, track.items[0]) ? UNDEFINED
                                                            : next_cell(spec, track, facts, count);
  }
  if (spec->closed && has_edges && track_turns_back(track) != turns_back)
    for (int i = 0, j = track.count - 1; i < j; i++, j--) {
      at = track.items[i];
      track.items[i] = track.items[j];
      track.items[j] = at;
    }
  Route route = route_from_track(arena, spec, track);
  for (int place = 0; spec->is_cycle && place + 1 < track.count; place++)
    if (!route_passes_through(arena, &route, place))
      return route_begun_at(arena, &route, place);
  return route;
}

static World world_of(Puzzle *puzzle, const Statement *facts, int count) {
  Arena *arena = puzzle->eval->arena;
  World world = {.values = NEW_ARRAY(arena, Value, puzzle->unknowns.count),
                 .routes = NEW_ARRAY(arena, Route, puzzle->routes.count)};
  int64_t *places = NEW_ARRAY(arena, int64_t, puzzle->unknowns.count);
  Pieces pieces = {0};
  for (const Statement *fact = facts; fact < facts + count; fact++)
    if (fact->says == SAYS_VALUE)
      places[fact->subject] = items_find(puzzle->unknowns.items[fact->subject].domain, fact->value);
    else if (fact->says == SAYS_DIGIT)
      places[fact->subject] += fact->value.number;
    else if (fact->says == SAYS_PIECE)
      PUSH(arena, pieces, (Piece){puzzle->kinds.items[fact->subject], fact->value, fact->more});
  for (int i = 0; i < puzzle->unknowns.count; i++)
    world.values[i] = items_get(puzzle->unknowns.items[i].domain, places[i]);
  world_set_pieces(arena, &world, pieces);
  for (int i = 0; i < puzzle->routes.count; i++)
    world.routes[puzzle->routes.items[i]->id] =
        route_of(arena, puzzle->routes.items[i], facts, count);
  return world;
}

static const char *answer_of(const Prover *prover, const Encoder *encoder) {
  Puzzle *puzzle = encoder->puzzle;
  EvalMark mark = eval_mark(puzzle->eval);
  Text text = {.arena = puzzle->eval->arena};
  LIST(Statement) facts = {0};
  for (int i = 0; i < encoder->inputs.count; i++)
    if (traced_holds(prover->solver, i + 1))
      PUSH(text.arena, facts, encoder->inputs.items[i]);
  World world = world_of(puzzle, facts.items, facts.count);
  entries_write(puzzle, &world, &text);
  const char *answer = text_format(encoder->arena, "%s", text_string(&text));
  eval_release(puzzle->eval, mark);
  return answer;
}

static void refute(Prover *prover, Encoder *encoder, Claim *claim) {
  Puzzle *puzzle = encoder->puzzle;
  int outcome;
  while ((outcome = search(prover, encoder, claim->is_complete)) == SATISFIABLE) {
    const char *answer = answer_of(prover, encoder);
    if (!claim->is_complete)
      budget_stop(puzzle->budget, STOP_FAULT,
                  text_format(puzzle->arena,
                              "the search found '%s', but its clauses allow '%.200s'",
                              claim_text(puzzle, claim), answer));
    if (claim->answers.count == MOST_ANSWERS)
      budget_stop(puzzle->budget, STOP_TOO_LARGE,
                  "it must list each answer with all its images, and they are more than 100000");
    PUSH(puzzle->arena, claim->answers, answer);
    if (budget_spent(puzzle->budget) || !clauses_exclude(encoder, answer))
      return;
  }
  if (outcome != UNSATISFIABLE)
    budget_stop(puzzle->budget, STOP_FAULT, "CaDiCaL has stopped for no reason");
}

static void *prepare(Puzzle *puzzle, Arena *arena) { return clauses_of_rules(puzzle, arena, true); }

static void write_body(Puzzle *puzzle, void *encoder, Claim *claim, Text *body, Text *proof) {
  Budget *budget = puzzle->budget;
  if (!clauses_deny(encoder, claim))
    return;
  Prover *prover = heap_hold(budget->heap, sizeof *prover, release);
  *prover =
      (Prover){budget, budget->heap,
               .file = fopencookie(prover, "w", (cookie_io_functions_t){.write = take_proof})};
  if (!prover->file)
    heap_fail(budget->heap);
  prover->solver = traced_open(prover->file, must_stop, prover);
  refute(prover, encoder, claim);
  fflush(prover->file);
  Growable traced = prover->proof;
  size_t length = prover->length;
  heap_free(prover);
  if (!budget->stop) {
    clauses_print(encoder, body);
    text_add_string(proof, "c DRAT\n");
    if (length)
      text_add_bytes(proof, traced.data, length);
    // It leaves out an empty clause that it was given.
    if (!strstr(proof->chars, "\n0\n"))
      text_add_string(proof, "0\n");
  }
  budget_release(budget, &traced);
}

const BodyWriter CLAUSES_WRITER = {&CLAUSES_BODY, prepare, .write = write_body};
