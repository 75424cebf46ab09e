// Counts the states at each distance from the start, with each worker of a crew keeping its part.
#ifndef PZ_CENSUS_H
#define PZ_CENSUS_H

#include "runtime/plays/space.h"
#include "runtime/split/crew.h"

// Gets the number of this worker's states at a distance. After a resumption it gets the earlier
// layers again.
typedef void CountVisitor(void *context, size_t depth, size_t count);

// A state stands for its whole orbit if there is a quotient, which may be NULL.
void census_take(Space *space, const Quotient *quotient, Crew *crew, CountVisitor *visit,
                 void *context);

#endif
