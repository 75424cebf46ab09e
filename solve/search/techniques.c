#include "solve/search/techniques.h"

const char *engine_name(Engine engine) {
  static const char *const names[] = {"none",
#define X(id, name, purpose) name,
                                      PZ_ENGINES(X)
#undef X
  };
  return names[engine];
}

const char *engine_purpose(Engine engine) {
  static const char *const purposes[] = {"",
#define X(id, name, purpose) purpose,
                                         PZ_ENGINES(X)
#undef X
  };
  return purposes[engine];
}

const char *optimisation_name(Optimisation optimisation) {
  static const char *const names[] = {
#define X(id, name, purpose) name,
      PZ_OPTIMISATIONS(X)
#undef X
  };
  return names[optimisation];
}
