// From a model, with its slots packed, to its kernel.
#ifndef PZ_LOWER_H
#define PZ_LOWER_H

#include "compiler/middle/model/model.h"

// What the `judge` function gives is in runtime/space/space.h.
const Kernel *lower_model(Model *model);

// The last word of the input of `admit`, for a rule to read. It is from 0 to `most`.
Term *lower_allowance(Model *model, int64_t most);

// About how many instructions it takes to find that all the tests hold.
int64_t lower_cost(const Model *model, TermList tests);

// Asserts that the kernel is well formed.
void kernel_verify(Arena *arena, const Kernel *kernel);

void kernel_print(Text *text, const Kernel *kernel);

// The name and the purpose of a function.
const char *kernel_function_name(FunctionId id);
const char *kernel_function_purpose(FunctionId id);

static inline bool kernel_has_result(Opcode op) { return op < CODE_IF; }

#endif
