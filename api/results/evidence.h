// What `--confirm` has found, in words and as data. These do nothing for a result without it.
#ifndef PZ_API_EVIDENCE_H
#define PZ_API_EVIDENCE_H

#include "api/tree/tree.h"
#include "solve/confirm/confirm.h"

// "confirmed by ..." or "not confirmed: ..."; NULL where the result is unknown, and says so itself.
const char *evidence_words(Arena *arena, const Result *result);

// The same as a sentence on a line, after `indent`.
void evidence_write(Text *out, const char *indent, const Result *result);
void evidence_put(Arena *arena, pz_value *record, const Result *result);

// What is left of a result that lacks its confirmation: only what the checker has accepted.
Result evidence_trusted(const Result *result);

#endif
