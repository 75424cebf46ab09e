#include "proof/certificate.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "compiler/front/value/print.h"
#include "compiler/meaning/puzzle/classes.h"

// Some readers of DIMACS take no comment of much more than this. The rest goes on lines with a `+`.
enum { LONGEST_LINE = 1000 };

Bytes reader_next(Reader *reader) {
  const char *start = reader->source->text + reader->offset;
  if (!*start)
    return (Bytes){0};
  size_t length = strcspn(start, "\n");
  reader->offset += (int)length + (start[length] == '\n');
  reader->line++;
  while (length > 0 && (start[length - 1] == ' ' || start[length - 1] == '\t'))
    length--;
  return (Bytes){start, length};
}

bool reader_refuse(Reader *reader, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  reader->refusal = text_vformat(reader->arena, format, arguments);
  va_end(arguments);
  return false;
}

// NULL if the answer is right.
static const char *weigh(Puzzle *puzzle, Claim *claim, const char *answer, const Classes *classes,
                         Interner *keys) {
  Verdict verdict = check_answer(puzzle, answer);
  if (!verdict.valid)
    return text_format(puzzle->arena, "this answer is wrong: %s", verdict.breach.reason);
  if (puzzle->question->objective && !value_defined(claim->optimum))
    claim->optimum = value_copy(puzzle->arena, verdict.score);
  if (puzzle->question->objective && !value_equal(claim->optimum, verdict.score))
    return "this answer has another value than the first";
  const char *key = classes ? classes_key(classes, &verdict.world, 1) : NULL;
  interner_add(keys, key ? key : "");
  return NULL;
}

int claim_weigh(Puzzle *puzzle, Claim *claim, const char **reason) {
  bool compares = claim->answers.count > 1 && !puzzle->question->is_play;
  Classes classes = compares ? classes_new(puzzle) : (Classes){0};
  Interner keys = {.arena = puzzle->arena};
  claim->optimum = UNDEFINED;
  for (int i = 0; i < claim->answers.count && !budget_spent(puzzle->budget); i++) {
    EvalMark mark = eval_mark(puzzle->eval);
    *reason = weigh(puzzle, claim, claim->answers.items[i], compares ? &classes : NULL, &keys);
    eval_release(puzzle->eval, mark);
    if (*reason)
      return i;
  }
  claim->classes = keys.strings.count;
  return -1;
}

bool claim_needs_body(const Puzzle *puzzle, const Claim *claim) {
  return claim->answers.count == 0 || claim->is_complete || puzzle->question->objective;
}

const char *claim_text(Puzzle *puzzle, const Claim *claim) {
  Text text = {.arena = puzzle->arena};
  Value optimum = claim->optimum;
  if (claim->answers.count == 0)
    return "not solved";
  if (value_defined(optimum)) {
    text_add_string(&text, "optimum == ");
    print_value(&text, items_count(optimum) == 1 ? items_get(optimum, 0) : optimum, PRINT_SOURCE);
  }
  if (claim->is_complete || claim->classes > 1)
    text_add(&text, "%sanswers %s %d", text.length ? " and " : "",
             claim->is_complete ? "==" : ">=", claim->classes);
  return text.length ? text.chars : "solved";
}

// Whether the character is still itself after the file has been read as a source.
static bool is_kept(Arena *arena, const char *at, size_t bytes) {
  if (bytes == 1)
    return (unsigned char)*at >= ' ' && (unsigned char)*at < 0x7f && !text_starts(at, "\\x");
  const char *alone = arena_string(arena, at, bytes);
  return text_equal(source_from_text(arena, "", alone)->text, alone);
}

void certificate_add_line(Text *out, const char *key, const char *text) {
  size_t start = out->length;
  text_add(out, "c %s%s", key, *text ? " " : "");
  for (size_t bytes; *text; text += bytes) {
    bytes = strnlen(text, (size_t)text_char_bytes(text));
    bool ends_line = !text[bytes] || out->length - start > LONGEST_LINE;
    if (is_kept(out->arena, text, bytes) && !(*text == ' ' && ends_line))
      text_add_bytes(out, text, bytes);
    else
      for (size_t i = 0; i < bytes; i++)
        text_add(out, "\\x%02x", (unsigned char)text[i]);
    if (ends_line && text[bytes]) {
      start = out->length;
      text_add_string(out, "\nc + ");
    }
  }
  text_add_string(out, "\n");
}

static const char *digest_text(Puzzle *puzzle) {
  return text_format(puzzle->arena, "%016" PRIx64, certificate_digest(puzzle));
}

// For a person. A picture or a long list is left to the digest.
static const char *name_of(Puzzle *puzzle) {
  enum { LONGEST_VALUE = 24 };
  const Question *question = puzzle->question;
  const char *title = question->program->title;
  Text text = {.arena = puzzle->arena};
  text_add(&text, "%s%s%s", title ? title : "", title ? ": " : "", question->name);
  for (int i = 0; i < question->params.count; i++) {
    const Symbol *param = question->params.items[i];
    const char *value = eval_show(puzzle->eval, eval_symbol(puzzle->eval, param));
    if (strlen(value) <= LONGEST_VALUE)
      text_add(&text, ", %s = %s", param->name, value);
  }
  return text.chars;
}

void certificate_write_head(Text *out, Puzzle *puzzle, const Claim *claim, const BodyKind *kind) {
  text_add(out, "c pz certificate %d\n", CERTIFICATE_VERSION);
  certificate_add_line(out, "question", name_of(puzzle));
  certificate_add_line(out, "digest", digest_text(puzzle));
  certificate_add_line(out, "claim", claim_text(puzzle, claim));
  for (int i = 0; i < claim->answers.count; i++)
    certificate_add_line(out, "answer", claim->answers.items[i]);
  certificate_add_line(out, "body", kind ? kind->name : "none");
}

// Takes the next line if it has that key, and adds its text.
static bool take_line(Reader *reader, const char *key, Text *text) {
  Reader ahead = *reader;
  Bytes line = reader_next(&ahead);
  size_t at = 2 + strlen(key);
  if (line.size < at || !text_starts(line.data, "c ") || !text_starts(line.data + 2, key) ||
      (line.size > at && line.data[at] != ' '))
    return false;
  *reader = ahead;
  for (at++; at < line.size; at++) {
    char byte = line.data[at];
    if (text_starts(line.data + at, "\\x") && isxdigit((unsigned char)line.data[at + 2]) &&
        isxdigit((unsigned char)line.data[at + 3])) {
      byte = (char)strtol((char[]){line.data[at + 2], line.data[at + 3], '\0'}, NULL, 16);
      at += 3;
    }
    text_add_bytes(text, &byte, 1);
  }
  return true;
}

// NULL unless that key comes next.
static const char *take_field(Reader *reader, const char *key) {
  Text text = {.arena = reader->arena};
  if (!take_line(reader, key, &text))
    return NULL;
  while (take_line(reader, "+", &text))
    continue;
  return text_string(&text);
}

static const char *need_field(Reader *reader, const char *key) {
  const char *text = take_field(reader, key);
  if (!text) {
    reader->line++;
    reader_refuse(reader, "a line that begins with 'c %s' is missing", key);
  }
  return text;
}

static bool read_names(Reader *reader, Puzzle *puzzle) {
  const char *version = need_field(reader, "pz certificate");
  if (!version)
    return reader_refuse(reader, "this is not a certificate of pz");
  if (!text_equal(version, text_format(reader->arena, "%d", CERTIFICATE_VERSION)))
    return reader_refuse(reader, "it has version %.20s, and this pz reads version %d", version,
                         CERTIFICATE_VERSION);
  const char *digest = need_field(reader, "question") ? need_field(reader, "digest") : NULL;
  return digest && (text_equal(digest, digest_text(puzzle)) ||
                    reader_refuse(reader, "it is for another puzzle, question or instance, or for "
                                          "other params or another 'up to'"));
}

static bool read_claim(Reader *reader, Puzzle *puzzle, Claim *claim) {
  const char *stated = need_field(reader, "claim"), *reason;
  if (!stated)
    return false;
  LIST(int) lines = {0};
  int claim_line = reader->line;
  *claim = (Claim){.is_complete = strstr(stated, "answers ==") && !puzzle->question->is_play};
  for (int line = claim_line; (reason = take_field(reader, "answer")); line = reader->line) {
    PUSH(reader->arena, claim->answers, reason);
    PUSH(reader->arena, lines, line + 1);
  }
  int wrong = claim_weigh(puzzle, claim, &reason);
  if (puzzle->budget->stop)
    return false;
  if (wrong < 0 && text_equal(stated, claim_text(puzzle, claim)))
    return true;
  reader->line = wrong >= 0 && lines.items ? lines.items[wrong] : claim_line;
  return wrong >= 0 ? reader_refuse(reader, "%s", reason)
                    : reader_refuse(reader, "its answers go with the claim '%s', and not with this",
                                    claim_text(puzzle, claim));
}

bool certificate_read_head(Reader *reader, Puzzle *puzzle, const BodyKind *kind, Claim *claim) {
  const char *body = read_names(reader, puzzle) && read_claim(reader, puzzle, claim)
                         ? need_field(reader, "body")
                         : NULL;
  if (!body)
    return false;
  const char *wanted = !claim_needs_body(puzzle, claim) ? "none" : kind ? kind->name : NULL;
  return (wanted && text_equal(body, wanted)) ||
         reader_refuse(reader, "such a body cannot prove this claim");
}
