#include "base/unicode.h"

#include <string.h>
#include <utf8proc.h>

bool unicode_is_ascii(const char *text) {
  while (*text && (unsigned char)*text < 0x80)
    text++;
  return !*text;
}

// Bytes that are no character count as an unassigned one.
static const utf8proc_property_t *property_of(const char *text) {
  utf8proc_int32_t code;
  utf8proc_iterate((const utf8proc_uint8_t *)text, text_char_bytes(text), &code);
  return utf8proc_get_property(code);
}

bool unicode_is_space(const char *text) {
  return property_of(text)->category == UTF8PROC_CATEGORY_ZS;
}

bool unicode_is_letter(const char *text) {
  int category = property_of(text)->category;
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
}

static bool is_accent(const char *text) {
  return (unsigned char)*text >= 0x80 && property_of(text)->category == UTF8PROC_CATEGORY_MN;
}

static bool is_sign(const char *text) {
  const utf8proc_property_t *property = property_of(text);
  return property->category == UTF8PROC_CATEGORY_NO || property->category == UTF8PROC_CATEGORY_NL ||
         property->category == UTF8PROC_CATEGORY_SO ||
         property->decomp_type == UTF8PROC_DECOMP_TYPE_SUPER ||
         property->decomp_type == UTF8PROC_DECOMP_TYPE_SUB || text_starts(text, "\u00b4");
}

// NULL if it is not UTF-8.
static const char *normal_form(Arena *arena, const char *text, size_t length) {
  const utf8proc_option_t form =
      UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE;
  const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
  utf8proc_ssize_t count = utf8proc_decompose(bytes, (utf8proc_ssize_t)length, NULL, 0, form);
  if (count < 0)
    return NULL;
  utf8proc_int32_t *codes = NEW_ARRAY(arena, utf8proc_int32_t, count + 1);
  utf8proc_decompose(bytes, (utf8proc_ssize_t)length, codes, count, form);
  return utf8proc_reencode(codes, count, form) < 0 ? NULL : (const char *)codes;
}

// A character goes together with its accents, so that they can be composed.
const char *unicode_normalise(Arena *arena, const char *text, const char *kept) {
  if (unicode_is_ascii(text))
    return text;
  Text result = {.arena = arena};
  size_t kept_length = strlen(kept);
  for (size_t length; *text; text += length) {
    for (length = (size_t)text_char_bytes(text); is_accent(text + length);)
      length += (size_t)text_char_bytes(text + length);
    bool may_change = length > 1 && !is_sign(text) && !memmem(kept, kept_length, text, length);
    const char *normal = may_change ? normal_form(arena, text, length) : NULL;
    if (normal)
      text_add_string(&result, normal);
    else
      text_add_bytes(&result, text, length);
  }
  return text_string(&result);
}

const char *unicode_plain_marks(Arena *arena, const char *text, const char *kept) {
  static const char *const marks[][2] = {{"\u2010\u2011\u2012\u2013\u2014\u2212", "-"},
                                         {"\u00b7", "."},
                                         {"\u00b4\u2018\u2019\u2032", "'"},
                                         {"\u201c\u201d", "\""}};
  if (unicode_is_ascii(text))
    return text;
  Text result = {.arena = arena};
  size_t kept_length = strlen(kept);
  for (size_t length; *text; text += length) {
    length = (size_t)text_char_bytes(text);
    const char *plain = NULL;
    for (int i = 0; length > 1 && i < COUNT_OF(marks); i++)
      if (memmem(marks[i][0], strlen(marks[i][0]), text, length) &&
          !memmem(kept, kept_length, text, length))
        plain = marks[i][1];
    text_add_bytes(&result, plain ? plain : text, plain ? 1 : length);
  }
  return text_string(&result);
}
