// Runs a routine by walking it.
#include <assert.h>
#include <string.h>

#include "compiler/back/looped/code.h"

typedef struct {
  Env *env;
  Thunk *const *library;
  int64_t *locals;
  int64_t result;
} Frame;

typedef enum { ENDED, CONTINUED, BROKEN, RETURNED } Ending;

static int64_t compute(Frame *frame, const Code *code);

static inline int64_t value_of_kid(Frame *frame, const Code *code, int i) {
  const Code *kid = code->kids.items[i];
  return kid->kind == LOOPED_LOCAL    ? frame->locals[kid->local->number]
         : kid->kind == LOOPED_NUMBER ? kid->number
                                      : compute(frame, kid);
}

static bool compare(Op op, int64_t a, int64_t b) {
  switch (op) {
  case OP_EQUAL: return a == b;
  case OP_UNEQUAL: return a != b;
  case OP_LESS: return a < b;
  case OP_AT_MOST: return a <= b;
  case OP_GREATER: return a > b;
  default: return a >= b;
  }
}

// The values of an array or of a routine's arguments lie on the stack.
static int64_t call_with_values(Frame *frame, const Code *code, const Code *holder) {
  int64_t values[holder->kids.count + 1];
  memset(values, 0, sizeof values);
  for (int i = 0; i < holder->kids.count; i++)
    values[i] = value_of_kid(frame, holder, i);
  if (code->kind == LOOPED_INVOKE)
    return looped_interpret(code->routine, frame->env, values);
  return frame->library[code->number](frame->env, holder->kids.count, (int64_t)(intptr_t)values, 0,
                                      0);
}

static int64_t call(Frame *frame, const Code *code) {
  int count = code->kids.count;
  assert(code->number < LIB_FUNCTIONS && count <= MOST_ARGUMENTS);
  if (count == 2 && code->kids.items[1]->kind == LOOPED_ARRAY)
    return call_with_values(frame, code, code->kids.items[1]);
  int64_t words[MOST_ARGUMENTS] = {0};
  for (int i = 0; i < count; i++)
    words[i] = value_of_kid(frame, code, i);
  return frame->library[code->number](frame->env, words[0], words[1], words[2], words[3]);
}

static int64_t compute(Frame *frame, const Code *code) {
  switch (code->kind) {
  case LOOPED_CALL: return call(frame, code);
  case LOOPED_INVOKE: return call_with_values(frame, code, code);
  case LOOPED_NOT: return !value_of_kid(frame, code, 0);
  case LOOPED_AND: return value_of_kid(frame, code, 0) && value_of_kid(frame, code, 1);
  case LOOPED_OR: return value_of_kid(frame, code, 0) || value_of_kid(frame, code, 1);
  case LOOPED_CHOOSE: return value_of_kid(frame, code, value_of_kid(frame, code, 0) ? 1 : 2);
  default: {
    assert(code->kind == LOOPED_COMPARE);
    int64_t first = value_of_kid(frame, code, 0);
    return compare((Op)code->number, first, value_of_kid(frame, code, 1));
  }
  }
}

static Ending run_block(Frame *frame, Codes block);

static Ending run_loop(Frame *frame, const Code *loop) {
  int64_t *counter = &frame->locals[loop->local->number];
  *counter = value_of_kid(frame, loop, 0);
  for (int64_t end = value_of_kid(frame, loop, 1); *counter < end; ++*counter) {
    Ending ending = run_block(frame, loop->body);
    if (ending >= BROKEN)
      return ending == RETURNED ? RETURNED : ENDED;
  }
  return ENDED;
}

static Ending run_block(Frame *frame, Codes block) {
  Ending ending = ENDED;
  for (int i = 0; i < block.count && ending == ENDED; i++) {
    const Code *code = block.items[i];
    switch (code->kind) {
    case LOOPED_DO: value_of_kid(frame, code, 0); break;
    case LOOPED_DECLARE:
    case LOOPED_SET: frame->locals[code->local->number] = value_of_kid(frame, code, 0); break;
    case LOOPED_IF:
      ending = value_of_kid(frame, code, 0) ? run_block(frame, code->body) : ENDED;
      break;
    case LOOPED_FOR: ending = run_loop(frame, code); break;
    case LOOPED_CONTINUE: return CONTINUED;
    case LOOPED_BREAK: return BROKEN;
    case LOOPED_RETURN: frame->result = value_of_kid(frame, code, 0); return RETURNED;
    default: break;
    }
  }
  return ending;
}

int64_t looped_interpret(const Routine *routine, Env *env, const int64_t *arguments) {
  int64_t locals[routine->locals.count + 1];
  for (int i = 0; i < routine->parameters.count; i++)
    locals[routine->parameters.items[i]->number] = arguments[i];
  Frame frame = {env, library_thunks(), locals, 0};
  run_block(&frame, routine->body);
  return frame.result;
}
