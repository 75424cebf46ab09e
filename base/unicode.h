// Plain forms for the characters that word processors and input methods put into a text.
//
// The characters that occur in `kept` stay as they are, since a puzzle may give them a meaning.
#ifndef PZ_UNICODE_H
#define PZ_UNICODE_H

#include "base/text.h"

bool unicode_is_ascii(const char *text);

// These judge the character that starts at `text`.
bool unicode_is_space(const char *text);
bool unicode_is_letter(const char *text);

// NFKC, but for superscripts, fractions, circled numbers and other signs: it would make 22 of 2².
const char *unicode_normalise(Arena *arena, const char *text, const char *kept);

// Replaces typeset dashes, dots and quotes, which NFKC leaves alone.
const char *unicode_plain_marks(Arena *arena, const char *text, const char *kept);

#endif
