// Conditions that are kept whole, because no circuit of small terms says them well. The grounder
// reads them; a kernel cannot.
#ifndef PZ_TERM_STRUCTURE_H
#define PZ_TERM_STRUCTURE_H

#include "compiler/middle/term/term.h"

// That the runs of true among `bools` have just these lengths, which are positive.
Term *term_runs(Terms *terms, TermList bools, const int64_t *lengths, int count);

typedef struct {
  int a, b;
  Term *open;
} Link;

typedef LIST(Link) Links;

// That the members which hold are connected, by the open links among them.
Term *term_network(Terms *terms, TermList members, Links links);

static inline int network_size(const Term *network) { return (int)network->value; }
static inline int network_link_count(const Term *network) {
  return network->count - network_size(network);
}
Link network_link(const Term *network, int i);

// That two members hold and are connected to each other. A member is joined to itself if it holds.
Term *term_joined(Terms *terms, Term *network, int a, int b);
void joined_ends(const Term *joined, int ends[2]);

// Whether any part of the term is one of these.
bool term_has_structure(Terms *terms, Term *term);

#endif
