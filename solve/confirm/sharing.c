#include "solve/confirm/sharing.h"

static const uint64_t UNROLLING = (uint64_t)1 << OPTIMISE_UNROLLING;

static bool has_core_of(uint64_t engines, EngineId engine) {
  const char *core = engine_type(engine)->core;
  for (EngineId other = 1; other <= engine_count(); other++) {
    const char *others = engine_type(other)->core;
    if (engines & usage_bit(other) &&
        (other == engine || (core && others && text_equal(core, others))))
      return true;
  }
  return false;
}

// Where neither needed an engine, the same analysis may have settled both.
static bool share_an_engine(const Usage *first, const Usage *second) {
  for (EngineId engine = 1; engine <= engine_count(); engine++)
    if (second->engines & usage_bit(engine) && has_core_of(first->engines, engine))
      return true;
  return !first->engines && !second->engines;
}

// A formula is made of unrolled rules, whatever is skipped.
static uint64_t optimisations_of(const Usage *usage) {
  return usage->optimisations | (usage->has_formula ? UNROLLING : 0);
}

unsigned sharing_between(const Usage *first, const Usage *second) {
  uint64_t both = optimisations_of(first) & optimisations_of(second);
  return (share_an_engine(first, second) ? SHARES_ENGINE : 0) |
         (both & SKIP_ALL & ~SYMMETRY ? SHARES_REDUCTIONS : 0) |
         (both & SYMMETRY ? SHARES_SYMMETRY : 0) | (both & FORMS_OF_RULES ? SHARES_RULES : 0) |
         (first->has_formula && second->has_formula ? SHARES_FORMULA : 0) |
         (first->backends & second->backends ? SHARES_BACKEND : 0);
}

unsigned sharing_least(const Usage *first, EngineId engine) {
  return sharing_between(first, &(Usage){.engines = usage_bit(engine),
                                         .has_formula = engine_type(engine)->form == FORM_FORMULA});
}

// The same engine must do without the symmetry, or without all the other optimisations. One that
// was asked for may have done nothing, and then the nodes are as many.
bool sharing_allows_confirmation(const Usage *first, const Usage *second) {
  unsigned shared = sharing_between(first, second);
  bool is_other_search = first->nodes != second->nodes;
  if (!(shared & SHARES_ENGINE))
    return true;
  switch (shared & (SHARES_SYMMETRY | SHARES_REDUCTIONS)) {
  case 0: return first->optimisations & SKIP_ALL && (is_other_search || !(shared & SHARES_RULES));
  case SHARES_REDUCTIONS: return first->has_symmetries && is_other_search;
  case SHARES_SYMMETRY:
    return first->optimisations & SKIP_ALL & ~SYMMETRY && second->nodes > first->nodes;
  default: return false;
  }
}

Strings sharing_names(Arena *arena, const Usage *first, const Usage *second) {
  unsigned shared = sharing_between(first, second);
  Strings names = {0};
  if (shared & SHARES_ENGINE)
    PUSH(arena, names, "engine");
  for (Optimisation optimisation = 0; optimisation < OPTIMISATIONS; optimisation++)
    if ((optimisations_of(first) & optimisations_of(second)) >> optimisation & 1)
      PUSH(arena, names, optimisation_name(optimisation));
  if (shared & SHARES_FORMULA)
    PUSH(arena, names, "formula");
  for (Backend backend = BACKEND_INTERP; backend <= BACKEND_LLVM; backend++)
    if ((first->backends & second->backends) >> backend & 1)
      PUSH(arena, names, BACKEND_NAMES[backend]);
  return names;
}

Strings sharing_engines(Arena *arena, const Usage *usage) {
  Strings names = {0};
  for (EngineId engine = 1; engine <= engine_count(); engine++)
    if (usage->engines & usage_bit(engine))
      PUSH(arena, names, engine_name(engine));
  return names;
}

const char *sharing_options(Arena *arena, const SolveOptions *options) {
  Text text = {.arena = arena};
  if (options->engine)
    text_add(&text, " --engine %s", engine_name(options->engine));
  bool skips_all = (options->skipped & SKIP_ALL) == SKIP_ALL;
  uint64_t named = skips_all ? options->skipped & ~SKIP_ALL : options->skipped;
  if (skips_all)
    text_add(&text, " --skip all");
  for (int i = 0, count = skips_all; i < OPTIMISATIONS; i++)
    if (named >> i & 1)
      text_add(&text, "%s%s", count++ ? "," : " --skip ", optimisation_name((Optimisation)i));
  if (options->backend)
    text_add(&text, " --backend %s", BACKEND_NAMES[options->backend]);
  return text.length ? text.chars + 1 : "";
}
