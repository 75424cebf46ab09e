// The LLVM plug-in: parses a module, optimises it for this processor, and links it with ORC.
#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/LLJIT.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Config/llvm-config.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "compiler/back/native/llvm_plugin.h"

enum { EXIT_LIMIT = 3 };

typedef void BadAllocHandler(void *context, const char *reason, bool wants_report);

// These have no names in C, and are missing where LLVM is built with another C++ library.
__attribute__((weak)) void *
set_new_handler(void (*handler)(void)) __asm__("_ZSt15set_new_handlerPFvvE");
__attribute__((weak)) void install_bad_alloc_handler(
    BadAllocHandler *handler,
    void *context) __asm__("_ZN4llvm31install_bad_alloc_error_handlerEPFvPvPKcbES0_");

// As pz's own handler, which is set in its own copy of the C++ library and not in LLVM's.
static void run_out_of_memory(void) {
  fflush(stdout);
  fputs("pz: out of memory\n", stderr);
  _exit(EXIT_LIMIT);
}

static void fail_to_allocate(void *context, const char *reason, bool wants_report) {
  (void)context;
  (void)reason;
  (void)wants_report;
  run_out_of_memory();
}

// The loader runs this once, however many threads ask for the plug-in.
__attribute__((constructor)) static void start_llvm(void) {
  if (set_new_handler)
    set_new_handler(run_out_of_memory);
  if (install_bad_alloc_handler)
    install_bad_alloc_handler(fail_to_allocate, NULL);
  LLVMInitializeNativeTarget();
  LLVMInitializeNativeAsmPrinter();
}

// Both return false, and take the message over.
static bool fail(LlvmProblem *problem, char *message) {
  snprintf(problem->text, sizeof problem->text, "%.*s", (int)strcspn(message, "\n"), message);
  LLVMDisposeMessage(message);
  return false;
}

static bool succeeds(LlvmProblem *problem, LLVMErrorRef error) {
  if (!error)
    return true;
  char *message = LLVMGetErrorMessage(error);
  snprintf(problem->text, sizeof problem->text, "%s", message);
  LLVMDisposeErrorMessage(message);
  return false;
}

// ORC maps code and tables apart, perhaps with gigabytes of a search between them, and does not
// check that an offset fits. So the code model must be the one for a JIT, which assumes no
// nearness.
static LLVMTargetMachineRef host_machine(int level, LlvmProblem *problem) {
  char *triple = LLVMGetDefaultTargetTriple(), *processor = LLVMGetHostCPUName();
  char *features = LLVMGetHostCPUFeatures(), *message = NULL;
  LLVMTargetRef target;
  LLVMTargetMachineRef machine = NULL;
  if (LLVMGetTargetFromTriple(triple, &target, &message))
    fail(problem, message);
  else
    machine =
        LLVMCreateTargetMachine(target, triple, processor, features, (LLVMCodeGenOptLevel)level,
                                LLVMRelocDefault, LLVMCodeModelJITDefault);
  LLVMDisposeMessage(triple);
  LLVMDisposeMessage(processor);
  LLVMDisposeMessage(features);
  return machine;
}

static bool optimise(LLVMModuleRef module, LLVMTargetMachineRef machine, int level,
                     LlvmProblem *problem) {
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

static char *describe(void) {
  char *processor = LLVMGetHostCPUName(), *features = LLVMGetHostCPUFeatures(), *description;
  if (asprintf(&description, "LLVM %s for a JIT, %s %s", LLVM_VERSION_STRING, processor, features) <
      0)
    description = NULL;
  LLVMDisposeMessage(processor);
  LLVMDisposeMessage(features);
  return description;
}

static char *emit_object(LLVMModuleRef module, LLVMTargetMachineRef machine, size_t *size,
                         LlvmProblem *problem) {
  LLVMMemoryBufferRef buffer;
  char *message = NULL;
  if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, LLVMObjectFile, &message, &buffer)) {
    fail(problem, message);
    return NULL;
  }
  *size = LLVMGetBufferSize(buffer);
  char *object = malloc(*size);
  if (object)
    memcpy(object, LLVMGetBufferStart(buffer), *size);
  else
    snprintf(problem->text, sizeof problem->text, "it ran out of memory");
  LLVMDisposeMemoryBuffer(buffer);
  return object;
}

static char *compile(const char *text, int level, size_t *size, LlvmProblem *problem) {
  snprintf(problem->text, sizeof problem->text, "it cannot make code for this processor");
  LLVMTargetMachineRef machine = host_machine(level, problem);
  if (!machine)
    return NULL;
  LLVMContextRef context = LLVMContextCreate();
  LLVMMemoryBufferRef buffer =
      LLVMCreateMemoryBufferWithMemoryRange(text, strlen(text), "kernel", true);
  LLVMModuleRef module;
  char *message = NULL, *object = NULL;
  if (LLVMParseIRInContext(context, buffer, &module, &message))
    fail(problem, message);
  else if (optimise(module, machine, level, problem))
    object = emit_object(module, machine, size, problem);
  LLVMContextDispose(context); // with the module
  LLVMDisposeTargetMachine(machine);
  return object;
}

static void release(LlvmCode *code) {
  LLVMErrorRef error = LLVMOrcDisposeLLJIT((LLVMOrcLLJITRef)code);
  if (error)
    LLVMConsumeError(error);
}

// The code may call the C library's memcpy().
static LlvmCode *link_object(const char *object, size_t size, const char *symbol,
                             const void **address, LlvmProblem *problem) {
  LLVMOrcLLJITRef jit;
  if (!succeeds(problem, LLVMOrcCreateLLJIT(&jit, NULL)))
    return NULL;
  LLVMOrcJITDylibRef library = LLVMOrcLLJITGetMainJITDylib(jit);
  LLVMOrcDefinitionGeneratorRef process;
  LLVMOrcExecutorAddress found = 0;
  bool is_ready = succeeds(problem, LLVMOrcCreateDynamicLibrarySearchGeneratorForProcess(
                                        &process, LLVMOrcLLJITGetGlobalPrefix(jit), NULL, NULL));
  if (is_ready)
    LLVMOrcJITDylibAddGenerator(library, process);
  if (!is_ready ||
      !succeeds(problem, LLVMOrcLLJITAddObjectFile(
                             jit, library,
                             LLVMCreateMemoryBufferWithMemoryRangeCopy(object, size, "kernel"))) ||
      !succeeds(problem, LLVMOrcLLJITLookup(jit, &found, symbol))) {
    release((LlvmCode *)jit);
    return NULL;
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr): ORC gives an address as a number
  *address = (const void *)(uintptr_t)found;
  return (LlvmCode *)jit;
}

const LlvmPlugin pz_llvm_plugin_1 = {describe, compile, link_object, release};
