// Says things about a network's components without asking which vertices are joined.
//
// The vertices go one by one, and any two neighbours of one that goes get a link in its place
// (Bryant and Velev 2002). Each condition then reads only the vertices up to its own, so a search
// along the board needs to remember no more than a frontier, and has nothing to flood.
#include "compiler/middle/stage/staged.h"

// The terms grow as the square of the cells of a square board.
enum { MOST_TO_COUNT = 256, MOST_TO_KEEP_APART = 64 };

typedef struct {
  Stager *stager;
  int size;
  TermList *links,
      *gaps;      // by pair: the ways for them to be joined, and to be on two sides of a gap
  TermList lasts; // by vertex: that it is joined to no later one
  TermList kept;  // that no gap is bridged
} Elimination;

typedef struct {
  int vertex;
  Term *link, *gap;
} Neighbour;

static void add_way(const Elimination *elimination, TermList *ways, int a, int b, Term *way) {
  if (!term_is_false(way))
    PUSH(elimination->stager->arena,
         ways[a < b ? a * elimination->size + b : b * elimination->size + a], way);
}

static void bypass(const Elimination *elimination, Neighbour a, Neighbour b) {
  Terms *terms = elimination->stager->terms;
  add_way(elimination, elimination->links, a.vertex, b.vertex, term_and(terms, a.link, b.link));
  add_way(elimination, elimination->gaps, a.vertex, b.vertex, term_and(terms, a.link, b.gap));
  add_way(elimination, elimination->gaps, a.vertex, b.vertex, term_and(terms, a.gap, b.link));
}

static void eliminate(Elimination *elimination, int vertex, Term *is_member) {
  Stager *stager = elimination->stager;
  Terms *terms = stager->terms;
  LIST(Neighbour) later = {0};
  Term *is_last = is_member;
  for (int other = vertex + 1; other < elimination->size; other++) {
    int pair = vertex * elimination->size + other;
    Neighbour next = {other, term_any(terms, elimination->links[pair]),
                      term_any(terms, elimination->gaps[pair])};
    if (term_is_false(next.link) && term_is_false(next.gap))
      continue;
    for (int i = 0; i < later.count && stager_spend(stager, 1); i++)
      bypass(elimination, later.items[i], next);
    PUSH(stager->arena, later, next);
    PUSH(stager->arena, elimination->kept, term_not(terms, term_and(terms, next.link, next.gap)));
    is_last = term_and(terms, is_last, term_not(terms, next.link));
  }
  PUSH(stager->arena, elimination->lasts, is_last);
}

static Elimination eliminate_all(Stager *stager, const Term *network, Links gaps) {
  int size = network_size(network);
  Elimination elimination = {stager, size, .links = NEW_ARRAY(stager->arena, TermList, size * size),
                             .gaps = NEW_ARRAY(stager->arena, TermList, size * size)};
  for (int i = 0; i < network_link_count(network); i++) {
    Link link = network_link(network, i);
    Term *ends = term_and(stager->terms, network->operands[link.a], network->operands[link.b]);
    add_way(&elimination, elimination.links, link.a, link.b,
            term_and(stager->terms, link.open, ends));
  }
  for (int i = 0; i < gaps.count; i++)
    add_way(&elimination, elimination.gaps, gaps.items[i].a, gaps.items[i].b, gaps.items[i].open);
  for (int vertex = 0; vertex < size; vertex++)
    eliminate(&elimination, vertex, network->operands[vertex]);
  return elimination;
}

Term *network_count_parts(Stager *stager, const Term *network) {
  return network_size(network) > MOST_TO_COUNT
             ? NULL
             : term_sum(stager->terms, eliminate_all(stager, network, (Links){0}).lasts);
}

Term *network_keeps_apart(Stager *stager, const Term *network, Links gaps) {
  return network_size(network) > MOST_TO_KEEP_APART
             ? NULL
             : term_all(stager->terms, eliminate_all(stager, network, gaps).kept);
}
