// Deals the states of a frontier among workers, after Jensen's parallel transfer matrices.
//
// A cell changes how many edges its neighbours have, and no other cell's. So states that differ in
// that, among the bystanders of the next few cells, have no successor in common for as many layers.
// The states are put in lots by those numbers, and the lots are dealt out.
#ifndef PZ_FRONTIER_DEAL_H
#define PZ_FRONTIER_DEAL_H

#include "engines/frontier/step.h"
#include "runtime/parallel/exchange.h"

typedef struct {
  Frontier *frontier;
  Exchange exchange;
  int span, until; // the cells that the last deal serves for, and the rank after them
  uint64_t *sizes; // by lot, in a sample
  uint64_t *queue; // each lot after its size in all the samples
  int *owners;     // by lot
  uint64_t *loads; // by worker
  uint64_t **ends; // by worker: where its next record goes
} Dealer;

// Its arrays are in the frontier's pool. The caller opens the exchange.
Dealer dealer_new(Frontier *frontier, int workers);

// Gives each state to its owner for the cell in hand, unless the last deal still serves.
void dealer_deal(Dealer *dealer);

#endif
