#include "solve/search/engine.h"

const char *engine_name(EngineId engine) { return engine ? engine_type(engine)->name : "none"; }

const char *engine_purpose(EngineId engine) { return engine_type(engine)->purpose; }

const char *optimisation_name(Optimisation optimisation) {
  static const char *const names[] = {
#define X(id, name, purpose) name,
      PZ_OPTIMISATIONS(X)
#undef X
  };
  return names[optimisation];
}
