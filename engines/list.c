#include "engines/list.h"

#include <assert.h>

#define X(id, name) extern const EngineType name##_engine;
PZ_ENGINES(X)
#undef X

int engine_count(void) { return ENGINES - 1; }

const EngineType *engine_type(EngineId id) {
  static const EngineType *const types[] = {
#define X(id, name) &name##_engine,
      PZ_ENGINES(X)
#undef X
  };
  assert(id > ENGINE_ANY && id < ENGINES);
  return types[id - 1];
}
