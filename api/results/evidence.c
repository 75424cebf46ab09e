#include "api/results/evidence.h"

#include <ctype.h>

static void add_engines(Text *text, Method method) {
  for (int i = 0; i < method.engines.count; i++)
    text_add(text, "%s%s", i ? "+" : "", method.engines.items[i]);
  if (!method.engines.count)
    text_add_string(text, "analysis");
}

const char *evidence_words(Arena *arena, const Result *result) {
  const Confirmation *confirmation = result->confirmation;
  if (!confirmation || result->status == STATUS_UNKNOWN)
    return NULL;
  if (confirmation->evidence == EVIDENCE_ONE_METHOD)
    return text_format(arena, "not confirmed: %s", confirmation->reason);
  if (confirmation->evidence == EVIDENCE_ANSWER)
    return result->other.text ? "confirmed by two checked answers"
                              : "confirmed by the checked answer";
  Text text = {.arena = arena};
  text_add_string(&text, "confirmed by two methods, ");
  add_engines(&text, confirmation->methods[0]);
  text_add_string(&text, " and ");
  add_engines(&text, confirmation->methods[1]);
  text_add(&text, ", which share%s", confirmation->shared.count ? ":" : " only the front end");
  for (int i = 0; i < confirmation->shared.count; i++)
    text_add(&text, "%s %s", i ? "," : "", confirmation->shared.items[i]);
  return text_string(&text);
}

void evidence_write(Text *out, const char *indent, const Result *result) {
  const char *words = evidence_words(out->arena, result);
  if (words)
    text_add(out, "%s%c%s.\n", indent, toupper((unsigned char)*words), words + 1);
}

// Unlike tree_texts(), it gives a list even for none.
static pz_value list_of(Arena *arena, Strings texts) {
  return texts.count ? tree_texts(arena, texts) : TREE_LIST;
}

void evidence_put(Arena *arena, pz_value *record, const Result *result) {
  static const char *const KINDS[] = {"one method", "answer", "two methods"};
  const Confirmation *confirmation = result->confirmation;
  if (!confirmation)
    return;
  tree_add(arena, record, "confirmed", tree_bool(!confirm_is_lacking(result)));
  tree_add(arena, record, "evidence", tree_text(KINDS[confirmation->evidence]));
  tree_add(arena, record, "doubt", tree_text(confirmation->reason));
  if (confirmation->evidence != EVIDENCE_TWO_METHODS)
    return;
  pz_value methods = TREE_LIST;
  for (int i = 0; i < COUNT_OF(confirmation->methods); i++) {
    pz_value method = TREE_RECORD;
    tree_add(arena, &method, "engines", list_of(arena, confirmation->methods[i].engines));
    tree_add(arena, &method, "options", tree_text(confirmation->methods[i].options));
    tree_add(arena, &methods, NULL, method);
  }
  tree_add(arena, record, "methods", methods);
  tree_add(arena, record, "shared", list_of(arena, confirmation->shared));
}

Result evidence_trusted(const Result *result) {
  if (!confirm_is_lacking(result))
    return *result;
  Value best = value_defined(result->optimum) ? result->optimum : result->best;
  return (Result){.status = STATUS_UNKNOWN,
                  .best = result->answer.text ? best : UNDEFINED,
                  .answer = result->answer};
}
