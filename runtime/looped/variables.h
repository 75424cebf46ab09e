// The values of `var` and `find`. Each declaration is a map, which for a lone name has no keys.
#ifndef PZ_LOOPED_VARIABLES_H
#define PZ_LOOPED_VARIABLES_H

#include "runtime/looped/sets.h"

// `keys` is 0 for a lone name. Each variable is then to be given a domain.
static inline Map new_array(Env *env, Set keys, bool is_nested) {
  keys = listed(env, keys);
  Items *array = new_items(env, keys ? size(keys) : 1, is_nested);
  array->keys = keys;
  array->first = env->variables.count;
  for (Word i = 0; i < array->count; i++) {
    array->item[i] = 0;
    APPEND(env, env->variables, (Variable){.value = &array->item[i]});
  }
  return word_for(array);
}

static inline Set keys_of(Map map) { return items_in(map)->keys; }

static inline Variable *variable_in(const Env *env, Map array, Word place) {
  return &env->variables.item[items_in(array)->first + place];
}

static inline void set_domain(Env *env, Map array, Word place, List domain) {
  variable_in(env, array, place)->domain = listed(env, as_set(env, domain));
}

static inline void choose(Env *env, Word number, Word choice) {
  Variable *variable = &env->variables.item[number];
  variable->choice = choice;
  *variable->value = item(variable->domain, choice);
}

// Rules read variables only through these three.
static inline Word value_of(Env *env, Map array) {
  return size(array) ? item(array, 0) : undefined(env);
}

static inline Word value_at(Env *env, Map array, Word key) { return look_up(env, array, key); }

static inline Map all_values(Env *env, Map array) { return array ? array : undefined(env); }

#endif
