// The LLVM plug-in: parses a module, optimises it for this processor, and links it with ORC.
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "compiler/llvm/plugin.h"

typedef struct {
  char *text;
  size_t size;
} Problem;

// The loader runs this once, however many threads ask for the plug-in.
__attribute__((constructor)) static void start_llvm(void) {
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

// Both return false, and take the message over.
static bool fail(Problem problem, char *message) {
  snprintf(problem.text, problem.size, "%.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return false;
}

static bool succeeds(Problem problem, LLVMErrorRef error) {
  if (!error)
    return true;
  char *message = LLVMGetErrorMessage(error);
  snprintf(problem.text, problem.size, "%s", message);
  LLVMDisposeErrorMessage(message);
  return false;
}

static LLVMTargetMachineRef host_machine(int level, Problem problem) {
  char *triple = LLVMGetDefaultTargetTriple(), *processor = LLVMGetHostCPUName();
  char *features = LLVMGetHostCPUFeatures(), *message = NULL;
  LLVMTargetRef target;
  LLVMTargetMachineRef machine = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &message))
    fail(problem, message);
  else
    machine = LLVMCreateTargetMachine(target, triple, processor, features,
                                      (LLVMCodeGenOptLevel)level, LLVMRelocPIC, LLVMCodeModelSmall);
  LLVMDisposeMessage(triple);
  LLVMDisposeMessage(processor);
  LLVMDisposeMessage(features);
  return machine;
}

static bool optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, int level,
                     Problem problem) {
  char *message = NULL, passes[32];
  if (LLVMVerifyModule(module, LLVMReturnStatusAction, &message))
    return fail(problem, message);
  LLVMDisposeMessage(message);
  char *triple = LLVMGetTargetMachineTriple(machine);
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
  LLVMSetTarget(module, triple);
  LLVMSetModuleDataLayout(module, layout);
  LLVMDisposeMessage(triple);
  LLVMDisposeTargetData(layout);
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  LLVMPassBuilderOptionsSetLoopUnrolling(options, false);
  snprintf(passes, sizeof passes, "default<O%d>", level);
  bool optimised = succeeds(problem, LLVMRunPasses(module, passes, machine, options));
  LLVMDisposePassBuilderOptions(options);
  return optimised;
}

// NULL if the text is no valid module.
static LLVMOrcThreadSafeModuleRef prepare(const char *text, LLVMTargetMachineRef machine, int level,
                                          Problem problem) {
  LLVMOrcThreadSafeContextRef context = LLVMOrcCreateNewThreadSafeContext();
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "kernel", true);
  LLVMOrcThreadSafeModuleRef prepared = NULL;
  LLVMModuleRef module;
  char *message = NULL;
  if (LLVMParseIRInContext(LLVMOrcThreadSafeContextGetContext(context), buffer, &module, &message))
    fail(problem, message);
  else if (optimise(module, machine, level, problem))
    prepared = LLVMOrcCreateNewThreadSafeModule(module, context);
  else
    LLVMDisposeModule(module);
  LLVMOrcDisposeThreadSafeContext(context);
  return prepared;
}

static void release(LlvmCode *code) {
  LLVMErrorRef error = LLVMOrcDisposeLLJIT((LLVMOrcLLJITRef)code);
  if (error)
    LLVMConsumeError(error);
}

// Takes the machine over. The code may call the C library's memcpy().
static LLVMOrcLLJITRef start_jit(LLVMTargetMachineRef machine, Problem problem) {
  LLVMOrcLLJITBuilderRef builder = LLVMOrcCreateLLJITBuilder();
  LLVMOrcLLJITBuilderSetJITTargetMachineBuilder(
      builder, LLVMOrcJITTargetMachineBuilderCreateFromTargetMachine(machine));
  LLVMOrcLLJITRef jit;
  LLVMOrcDefinitionGeneratorRef process;
  if (!succeeds(problem, LLVMOrcCreateLLJIT(&jit, builder)))
    return NULL;
  if (!succeeds(problem, LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(
                             &process, LLVMOrcLLJITGetGlobalPrefix(jit), NULL, NULL))) {
    release((LlvmCode *)jit);
    return NULL;
  }
  LLVMOrcJITDylibAddGenerator(LLVMOrcLLJITGetMainJITDylib(jit), process);
  return jit;
}

static LlvmCode *compile(const char *text, int level, const char *symbol, const void **address,
                         char *problem_text, size_t problem_size) {
  Problem problem = {problem_text, problem_size};
  snprintf(problem_text, problem_size, "it cannot make code for this processor");
  LLVMTargetMachineRef machine = host_machine(level, problem);
  LLVMOrcThreadSafeModuleRef module = machine ? prepare(text, machine, level, problem) : NULL;
  if (!module) {
    if (machine)
      LLVMDisposeTargetMachine(machine);
    return NULL;
  }
  LLVMOrcLLJITRef jit = start_jit(machine, problem);
  if (!jit) {
    LLVMOrcDisposeThreadSafeModule(module);
    return NULL;
  }
  LLVMOrcExecutorAddress found = 0;
  if (!succeeds(problem,
                LLVMOrcLLJITAddLLVMIRModule(jit, LLVMOrcLLJITGetMainJITDylib(jit), module)) ||
      !succeeds(problem, LLVMOrcLLJITLookup(jit, &found, symbol))) {
    release((LlvmCode *)jit);
    return NULL;
  }
  *address =
      (const void *)(uintptr_t)found; // NOLINT(performance-no-int-to-ptr): ORC's form of an address
  return (LlvmCode *)jit;
}

const LlvmPlugin pz_llvm_plugin_1 = {compile, release};
