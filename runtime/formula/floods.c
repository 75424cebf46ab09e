// Propagates a network, by flooding it from one member through all that may be members.
#include <limits.h>
#include <string.h>

#include "runtime/formula/propagator.h"

// Marks what `start` reaches through members and arcs whose value is at least `least`. Returns
// how many that is; they are in the queue.
static int flood(Propagator *propagator, const Network *network, int start, int least) {
  const int8_t *values = propagator->values;
  Rows neighbours = network->neighbours;
  if (propagator->flood == INT_MAX) {
    memset(propagator->flooded, 0, sizeof(int) * (size_t)propagator->circuit->largest_network);
    propagator->flood = 0;
  }
  int mark = ++propagator->flood, count = 1;
  propagator->flooded[start] = mark;
  propagator->queue[0] = start;
  for (int head = 0; head < count; head++)
    for (int from = propagator->queue[head], arc = neighbours.starts[from];
         arc < neighbours.starts[from + 1]; arc++) {
      int to = neighbours.items[arc];
      if (propagator->flooded[to] != mark && values[network->members[to]] >= least &&
          values[network->open[arc]] >= least) {
        propagator->flooded[to] = mark;
        propagator->queue[count++] = to;
      }
    }
  propagator->traversal->work += 2 * (uint64_t)neighbours.count + 10 * (uint64_t)count;
  return count;
}

// -1 if none is known to hold.
static int first_member(const Propagator *propagator, const Network *network) {
  for (int v = 0; v < network->neighbours.count; v++)
    if (propagator->values[network->members[v]] > 0)
      return v;
  return -1;
}

static int possible_members(const Propagator *propagator, const Network *network) {
  int count = 0;
  for (int v = 0; v < network->neighbours.count; v++)
    count += propagator->values[network->members[v]] >= 0;
  return count;
}

bool propagate_network(Propagator *propagator, const Network *network) {
  const int8_t *values = propagator->values;
  int start = first_member(propagator, network);
  if (start < 0)
    return possible_members(propagator, network) > 1 ||
           propagator_set(propagator, network->connected);
  flood(propagator, network, start, 0);
  for (int v = 0; v < network->neighbours.count; v++) {
    Lit member = network->members[v];
    if (values[member] < 0 || propagator->flooded[v] == propagator->flood)
      continue;
    if (values[member] > 0)
      return propagator_set(propagator, lit_not(network->connected));
    if (values[network->connected] > 0)
      propagator_set(propagator, lit_not(member));
  }
  return values[network->connected] > 0 ||
         flood(propagator, network, start, 1) < possible_members(propagator, network) ||
         propagator_set(propagator, network->connected);
}

Lit network_frontier(Propagator *propagator, const Network *network) {
  const int8_t *values = propagator->values;
  int start = values[network->connected] > 0 ? first_member(propagator, network) : -1;
  int count = start < 0 ? 0 : flood(propagator, network, start, 1);
  for (int i = 0; i < count; i++)
    for (int from = propagator->queue[i], arc = network->neighbours.starts[from];
         arc < network->neighbours.starts[from + 1]; arc++) {
      int to = network->neighbours.items[arc];
      Lit open = network->open[arc], member = network->members[to];
      if (values[open] >= 0 && values[member] >= 0 && propagator->flooded[to] != propagator->flood)
        return values[open] ? member : open;
    }
  return NO_LIT;
}
