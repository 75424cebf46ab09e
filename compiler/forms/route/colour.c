// Says why the colours of the cells rule out every route.
#include "compiler/forms/route/domain.h"
#include "runtime/route/colours.h"

static const char *describe(const Demands *demands, const Colours *colours, Arena *arena) {
  Text text = {.arena = arena};
  text_add(&text, "each step changes the colour of its cell, ");
  if (demands->must_visit_count)
    text_add(&text, "it must visit %d cells of one colour and %d of the other, ",
             colours->wanted[0], colours->wanted[1]);
  bool has_ends =
      colours->may_start[0] != colours->may_start[1] && colours->may_end[0] != colours->may_end[1];
  if (demands->closed)
    text_add(&text, "and a closed route has as many of each, and an even number of steps");
  else if (has_ends)
    text_add(&text, "and its ends are of %s",
             colours->may_start[0] == colours->may_end[0] ? "one colour" : "different colours");
  else
    text_add(&text, "and that fits no number of steps that it may have");
  return text_string(&text);
}

const char *route_wrong_colours(const RouteDomain *domain, Arena *arena) {
  Pool pool = {.budget = arena->budget};
  Colours colours;
  bool rule_out = colours_rule_out(&pool, &domain->demands, &colours);
  pool_free(&pool);
  return rule_out ? describe(&domain->demands, &colours, arena) : NULL;
}
