#include "runtime/machine/interp.h"

#include "runtime/machine/words.h"

// Runs the function on one record, and returns where the next output goes.
static inline uint64_t *run_one(Machine *machine, const KernelFunction *function,
                                const uint64_t *in, uint64_t *out) {
  const Kernel *kernel = machine->kernel;
  const Instruction *code = function->code;
  uint64_t *r = machine->registers, work = 0;
  for (const Instruction *at = code;; at++, work++) {
    uint64_t a = r[at->a], b = r[at->b], c = r[at->c];
    switch (at->op) {
#define X(id, name, value)                                                                         \
  case CODE_##id: r[at->result] = (value); break;
      PZ_KERNEL_VALUES(X)
#undef X
    case CODE_LOAD: r[at->result] = in[at->extra]; break;
    case CODE_TABLE: r[at->result] = (uint64_t)kernel->tables[at->extra].values[a]; break;
    case CODE_FLOOD: r[at->result] = flood(a, b, kernel->tables[at->extra].values); break;
    case CODE_PICK: r[at->result] = r[kernel->lists[at->extra].values[a]]; break;
    case CODE_CALL: r[at->result] = a ? machine->call(machine->host, at->extra, in) : 0; break;
    case CODE_IF:
      if (!a)
        at = code + at->extra;
      break;
    case CODE_SWITCH: at = code + kernel->lists[at->extra].values[a]; break;
    case CODE_BREAK: at = code + at->extra; break;
    case CODE_CASE:
    case CODE_END: break;
    case CODE_COPY:
      for (int i = 0; i < at->extra; i++)
        out[i] = in[i];
      break;
    case CODE_STORE: out[at->extra] = a; break;
    case CODE_EMIT: out += function->out_words; break;
    case CODE_NEXT: machine->work += work; return out;
    }
  }
}

size_t interp_run(Machine *machine, const KernelFunction *function, const uint64_t *in,
                  size_t count, uint64_t *out) {
  uint64_t *next = out;
  for (size_t i = 0; i < count; i++)
    next = run_one(machine, function, in + i * (size_t)function->in_words, next);
  return (size_t)(next - out) / (size_t)function->out_words;
}
