// Counts the ways through an automaton by the transfer-matrix method: step by step, it keeps each
// state once, with the number of beginnings that lead to it.
//
// A state that has only one way at a step goes straight on, and is stored where it next has a
// choice. Only the layers ahead are kept.
#ifndef PZ_TRANSFER_H
#define PZ_TRANSFER_H

#include <gmp.h>

#include "base/outcome.h"
#include "engines/transfer/exchanges.h"
#include "runtime/tables/layer.h"

typedef struct {
  Arena arena;
  Steps steps;
  uint64_t seeks_exchanges_at; // this work; UINT64_MAX for never
  Automaton automaton;
  const Exchanges *exchanges; // by step
  FrontierLayer *layers;      // by step, and one for the end; NULL until the automaton is made
  bool *may_pass;             // likewise: a state may go straight on, and miss no exchange
  FrontierLayer spare;        // whose memory is to be used again
  RecordShape shape;
  int step;
  size_t done;    // of that step's states
  double ceiling; // on the highest word of any count
  uint64_t *batch;
  int *open_ways; // of the state in hand, listed with no branch that could be mispredicted
  bool is_full;

  uint64_t work, states;
  double estimate; // of the count, from a sample; 0 if that found none
  double merged;   // beginnings for each state, at the last step
} Transfer;

// It may not move while it is open.
void transfer_open(Transfer *transfer, const Survey *survey, Ints order, bool by_value);
void transfer_close(Transfer *transfer);

// It retires when it would need more memory than it should take.
Outcome transfer_run(Transfer *transfer, uint64_t work);

// Of its work in all. It serves only to compare orders.
double transfer_forecast(const Transfer *transfer);

// Once it is done.
void transfer_add_total(const Transfer *transfer, mpz_t total);

// sample.c: an estimate of the count whose mean is right. It adds to the work.
double automaton_sample(const Automaton *automaton, Arena *arena, uint64_t *work);

#endif
