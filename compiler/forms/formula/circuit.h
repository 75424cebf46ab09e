// Lays a formula out for the propagator.
#ifndef PZ_CIRCUIT_H
#define PZ_CIRCUIT_H

#include "compiler/forms/formula/formula.h"
#include "runtime/formula/propagator.h"

// The circuit's sums are the formula's, by number.
const Circuit *circuit_build(const Formula *formula, const int *order);

#endif
