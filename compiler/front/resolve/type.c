#include "compiler/front/resolve/type.h"

static const char *const NAMES[] = {"value",   "int",      "real",  "bool",  "text",  "point",
                                    "picture", "movement", "route", "piece", "label", "board",
                                    "key",     "list",     "set",   "map"};

const Type *type_simple(TypeKind kind) {
  static const Type simple[] = {
      {.kind = TYPE_ANY},   {.kind = TYPE_INT},   {.kind = TYPE_REAL},    {.kind = TYPE_BOOL},
      {.kind = TYPE_TEXT},  {.kind = TYPE_POINT}, {.kind = TYPE_PICTURE}, {.kind = TYPE_MOVEMENT},
      {.kind = TYPE_ROUTE}, {.kind = TYPE_PIECE}, {.kind = TYPE_LABEL},
  };
  return &simple[kind];
}

const Type *type_new(Arena *arena, TypeKind kind, const Type *item, const Type *key) {
  Type type = {kind, 1 + (item ? item->depth : 0) + (key ? key->depth : 0), item, key};
  return arena_copy(arena, &type, sizeof type);
}

bool type_equal(const Type *a, const Type *b) {
  return a == b || (a && b && a->kind == b->kind && type_equal(a->item, b->item) &&
                    type_equal(a->key, b->key));
}

bool type_is_number(const Type *type) { return type->kind == TYPE_INT || type->kind == TYPE_REAL; }

bool type_is_collection(const Type *type) { return type->kind >= TYPE_LIST; }

static bool is_empty_list(const Type *type) {
  return type->kind == TYPE_LIST && type->item->kind == TYPE_ANY;
}

const Type *type_join(Arena *arena, const Type *a, const Type *b) {
  if (b->kind == TYPE_ANY || type_equal(a, b) || (a->kind == TYPE_SET && is_empty_list(b)))
    return a;
  if (a->kind == TYPE_ANY || (b->kind == TYPE_SET && is_empty_list(a)))
    return b;
  if (type_is_number(a) && type_is_number(b))
    return type_simple(TYPE_REAL);
  if (a->kind != b->kind)
    return NULL;
  if (a->kind == TYPE_PIECE || a->kind == TYPE_LABEL)
    return type_simple(a->kind);
  const Type *item = type_join(arena, a->item, b->item);
  const Type *key = a->key ? type_join(arena, a->key, b->key) : NULL;
  return item && (key || !a->key) ? type_new(arena, a->kind, item, key) : NULL;
}

const Type *type_item(const Type *type) {
  if (type->kind == TYPE_ANY || type->kind == TYPE_TEXT)
    return type;
  return type_is_collection(type) ? type->item : NULL;
}

const Type *type_of_part(const Type *tuple, int64_t place) {
  for (; place > 0 && tuple->kind == TYPE_TUPLE; place--)
    tuple = tuple->key;
  return tuple->kind == TYPE_TUPLE ? tuple->item : tuple;
}

static const char *noun(Arena *arena, const Type *type, const char *ending) {
  if (!type_is_collection(type) || type->item->kind == TYPE_ANY)
    return text_format(arena, "%s%s", NAMES[type->kind], ending);
  return text_format(arena, "%s%s of %s", NAMES[type->kind], ending, noun(arena, type->item, "s"));
}

const char *type_name(Arena *arena, const Type *type) {
  if (type->kind == TYPE_TUPLE)
    return text_format(arena, "%s%s%s", type_name(arena, type->item),
                       type->key->kind == TYPE_TUPLE ? ", " : " and ", type_name(arena, type->key));
  return text_format(arena, "%s %s", type->kind == TYPE_INT ? "an" : "a", noun(arena, type, ""));
}
