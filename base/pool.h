// The arrays of one search, freed together.
#ifndef PZ_POOL_H
#define PZ_POOL_H

#include "base/budget.h"

// Start it as {budget}.
typedef struct {
  Budget *budget;
  struct PoolBlock *blocks;
} Pool;

// Zeroed memory, or NULL with the budget spent. So a caller takes all that it needs, and then asks
// pool_is_whole() once.
void *pool_alloc(Pool *pool, size_t bytes);
void pool_free(Pool *pool);

static inline bool pool_is_whole(const Pool *pool) { return !pool->budget->stop; }

#define POOL_ARRAY(pool, Type, count) ((Type *)pool_alloc(pool, BYTES_OF(count, sizeof(Type))))

#endif
