#include "compiler/middle/term/structure.h"

// `value` is the number of runs, and the table holds their lengths.
Term *term_runs(Terms *terms, TermList bools, const int64_t *lengths, int count) {
  return term_intern(terms,
                     (TermParts){.op = TERM_RUNS,
                                 .value = count,
                                 .high = 1,
                                 .table = term_intern_table(terms, count ? lengths : &(int64_t){0},
                                                            count ? count : 1),
                                 .operands = bools.items,
                                 .count = bools.count});
}

// The operands are the members and then the links, whose ends the table holds.
Term *term_network(Terms *terms, TermList members, Links links) {
  TermList operands = {0};
  int64_t *ends = NEW_ARRAY(terms->arena, int64_t, 2 * links.count + 1);
  for (int i = 0; i < members.count; i++)
    PUSH(terms->arena, operands, members.items[i]);
  for (int i = 0; i < links.count; i++) {
    PUSH(terms->arena, operands, links.items[i].open);
    ends[2 * i] = links.items[i].a;
    ends[2 * i + 1] = links.items[i].b;
  }
  return term_intern(terms,
                     (TermParts){.op = TERM_NETWORK,
                                 .value = members.count,
                                 .high = 1,
                                 .table = term_intern_table(terms, ends, 2 * links.count + 1),
                                 .operands = operands.items,
                                 .count = operands.count});
}

Link network_link(const Term *network, int i) {
  const int64_t *ends = network->table->values + 2 * i;
  return (Link){(int)ends[0], (int)ends[1], network->operands[network_size(network) + i]};
}

Term *term_joined(Terms *terms, Term *network, int a, int b) {
  int64_t pair = a < b ? (int64_t)a << 32 | b : (int64_t)b << 32 | a;
  return term_intern(
      terms,
      (TermParts){.op = TERM_JOINED, .value = pair, .high = 1, .operands = &network, .count = 1});
}

void joined_ends(const Term *joined, int ends[2]) {
  ends[0] = (int)(joined->value >> 32);
  ends[1] = (int)(joined->value & INT32_MAX);
}

static bool find_structure(Terms *terms, Term *term) {
  if (term->stamp == terms->stamp)
    return false;
  term->stamp = terms->stamp;
  bool found = term->op == TERM_RUNS || term->op == TERM_NETWORK;
  for (int i = 0; i < term->count && !found; i++)
    found = find_structure(terms, term->operands[i]);
  return found;
}

bool term_has_structure(Terms *terms, Term *term) {
  terms->stamp++;
  return find_structure(terms, term);
}
