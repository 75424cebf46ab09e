// Cuts against a model in which a network is not as its variable says.
#include "compiler/forms/clauses/sat.h"

typedef struct {
  Sat *sat;
  const Network *network;
  Ints clauses; // each ends in 0. They wait, since adding one would lose the model
  Ints starts;  // by piece: where its vertices begin in the queue; and one more
} Cutter;

static int literal(const Cutter *cutter, Lit lit) { return cnf_number(cutter->sat->cnf, lit); }

static bool holds(const Cutter *cutter, Lit lit) {
  return sat_holds(cutter->sat, literal(cutter, lit));
}

static void say(Cutter *cutter, Lit lit) {
  if (lit != LIT_FALSE)
    PUSH(&cutter->sat->arena, cutter->clauses, literal(cutter, lit));
}

static void end_clause(Cutter *cutter) { PUSH(&cutter->sat->arena, cutter->clauses, 0); }

// Returns how many pieces the members make.
static int find_pieces(Cutter *cutter) {
  enum { OUTSIDE = -2, UNSEEN = -1 };
  const Network *network = cutter->network;
  Rows neighbours = network->neighbours;
  int *piece_of = cutter->sat->piece_of, *queue = cutter->sat->queue, count = 0;
  for (int v = 0; v < neighbours.count; v++)
    piece_of[v] = holds(cutter, network->members[v]) ? UNSEEN : OUTSIDE;
  cutter->starts.count = 0;
  for (int seed = 0, head = 0; seed < neighbours.count; seed++) {
    if (piece_of[seed] != UNSEEN)
      continue;
    piece_of[seed] = cutter->starts.count;
    PUSH(&cutter->sat->arena, cutter->starts, count);
    for (queue[count++] = seed; head < count; head++)
      for (int arc = neighbours.starts[queue[head]]; arc < neighbours.starts[queue[head] + 1];
           arc++)
        if (piece_of[neighbours.items[arc]] == UNSEEN && holds(cutter, network->open[arc])) {
          piece_of[neighbours.items[arc]] = piece_of[seed];
          queue[count++] = neighbours.items[arc];
        }
  }
  PUSH(&cutter->sat->arena, cutter->starts, count);
  return cutter->starts.count - 1;
}

// A vertex of the piece, and if it can be, one that is a member in every answer.
static int vertex_of(const Cutter *cutter, int piece, bool *is_certain) {
  const Network *network = cutter->network;
  const int *queue = cutter->sat->queue;
  for (int i = cutter->starts.items[piece]; i < cutter->starts.items[piece + 1]; i++) {
    *is_certain = queue[i] == network->root ||
                  sat_is_fixed(cutter->sat, literal(cutter, network->members[queue[i]]));
    if (*is_certain)
      return queue[i];
  }
  return queue[cutter->starts.items[piece]];
}

// If both are members, some way must lead out of the piece that has the first.
static void cut(Cutter *cutter, int inside, int outside) {
  const Network *network = cutter->network;
  const int *piece_of = cutter->sat->piece_of;
  int piece = piece_of[inside];
  say(cutter, lit_not(network->connected));
  say(cutter, lit_not(network->members[inside]));
  say(cutter, outside == network->root ? LIT_FALSE : lit_not(network->members[outside]));
  for (int i = cutter->starts.items[piece]; i < cutter->starts.items[piece + 1]; i++) {
    int from = cutter->sat->queue[i];
    for (int arc = network->neighbours.starts[from]; arc < network->neighbours.starts[from + 1];
         arc++) {
      int to = network->neighbours.items[arc];
      if (piece_of[to] != piece)
        say(cutter, holds(cutter, network->open[arc]) ? network->members[to] : network->open[arc]);
    }
  }
  end_clause(cutter);
}

// Every piece is cut from the main one, which is certain to stay or else is the largest.
static void cut_pieces(Cutter *cutter, int pieces) {
  int best[2] = {-1, -1};
  int64_t ranks[2] = {-1, -1};
  bool is_certain = false;
  for (int piece = 0; piece < pieces; piece++) {
    int vertex = vertex_of(cutter, piece, &is_certain);
    int64_t rank = (is_certain ? INT64_C(0x100000000) : 0) |
                   (cutter->starts.items[piece + 1] - cutter->starts.items[piece]);
    int place = rank > ranks[0] ? 0 : 1;
    if (rank > ranks[1]) {
      best[1] = best[0];
      ranks[1] = ranks[0];
      best[place] = vertex;
      ranks[place] = rank;
    }
  }
  for (int piece = 0; piece < pieces; piece++)
    cut(cutter, vertex_of(cutter, piece, &is_certain),
        best[piece == cutter->sat->piece_of[best[0]]]);
}

// These members, with these arcs open, are connected.
static void affirm(Cutter *cutter) {
  const Network *network = cutter->network;
  say(cutter, network->connected);
  for (int v = 0; v < network->neighbours.count; v++) {
    bool is_member = cutter->sat->piece_of[v] == 0;
    say(cutter, is_member ? lit_not(network->members[v]) : network->members[v]);
    for (int arc = network->neighbours.starts[v];
         is_member && arc < network->neighbours.starts[v + 1]; arc++)
      if (holds(cutter, network->open[arc]))
        say(cutter, lit_not(network->open[arc]));
  }
  end_clause(cutter);
}

bool sat_add_cuts(Sat *sat) {
  ArenaMark mark = arena_mark(&sat->arena);
  Cutter cutter = {.sat = sat};
  for (int i = 0; i < sat->formula->networks.count; i++) {
    cutter.network = &sat->formula->networks.items[i];
    int pieces = find_pieces(&cutter);
    bool is_said_connected = holds(&cutter, cutter.network->connected);
    if (is_said_connected && pieces > 1)
      cut_pieces(&cutter, pieces);
    if (!is_said_connected && pieces <= 1)
      affirm(&cutter);
  }
  for (int first = 0, end = 0; end < cutter.clauses.count; end++)
    if (cutter.clauses.items[end] == 0) {
      cnf_clause(sat->cnf, cutter.clauses.items + first, end - first);
      first = end + 1;
      sat->cuts++;
    }
  arena_release(&sat->arena, mark);
  return cutter.clauses.count > 0;
}
