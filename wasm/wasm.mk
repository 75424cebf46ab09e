# libpz as WebAssembly, in $(WASM). The files of wasm/ take the place of those that need a system.
WASM ?= $(BUILD)/wasm
EMCC ?= emcc
WASM_LIBRARIES = $(WASM)/libraries/libraries.a
WASM_OWN = $(wildcard wasm/*.c)
WASM_SOURCES = $(WASM_OWN) $(filter-out app/% host/% proof/write/% api/tasks/proof.c base/stack.c \
  compiler/back/jit/jit.c,$(SOURCES))
WASM_OBJECTS = $(WASM_SOURCES:%.c=$(WASM)/%.o) $(WASM)/base/exceptions.o \
  $(WASM)/grammar/lexer.o $(WASM)/grammar/parser.o
WASM_LANGUAGE = -D_GNU_SOURCE -I. -isystem wasm/include -isystem $(WASM)/libraries/include \
  -isystem $(BUILD)/grammar -DCARRIED_SOURCES='"/dev/null"'
WASM_COMPILE = mkdir -p $(@D) && $(EMCC) $(WASM_LANGUAGE) $(WARNINGS) $(WASM_LEVEL) -msign-ext \
  -mnontrapping-fptoint -MMD -MP -c -o $@ $<

# A page must load quickly, so only what searches run through is made for speed.
WASM_LEVEL = -Os
$(foreach part,base runtime engines wasm compiler/back/looped/interpret,$(WASM)/$(part)%): WASM_LEVEL = -O2

.PHONY: needs-web
needs-web: | needs
	@CC='$(CC)' tools/packages.sh check web node

$(WASM_LIBRARIES): wasm/libraries.sh | needs-web
	$(call STEP,emcc the libraries) CC='$(CC)' wasm/libraries.sh $(@D)

$(WASM)/%.o: %.c | $(BUILD)/grammar/parser.h $(WASM_LIBRARIES)
	$(call STEP,emcc $<) $(WASM_COMPILE) -std=c11

$(WASM)/grammar/%.o: $(BUILD)/grammar/%.c | $(WASM_LIBRARIES)
	$(call STEP,emcc $<) $(WASM_COMPILE) -std=c11

$(WASM)/base/exceptions.o: base/exceptions.cc | needs-web
	$(call STEP,emcc $<) $(WASM_COMPILE) -fexceptions

# Emscripten need only know that these names are not mistakes.
$(WASM)/imports.js: wasm/imports.h wasm/stack.c
	@mkdir -p $(@D)
	@sed -nE 's/^(IMPORTED|ASYNCIFY)\((\w+)\).*/LibraryManager.library.\2 = function () {};/p' $^ >$@

# These write programs or files, check certificates, or join processes.
WASM_LEFT_OUT = pz_emit pz_write% pz_prove pz_check_proof \
  pz_open_solver pz_merge pz_join_ranks pz_finish pz_overdue

# At -O1 Emscripten leaves the module alone, so Asyncify still finds the functions of wasm/stack.c.
$(WASM)/emscripten.mjs: $(WASM_OBJECTS) $(WASM_LIBRARIES) $(BUILD)/exports $(WASM)/imports.js
	@printf '_%s\n' $(filter-out $(WASM_LEFT_OUT),$(file <$(BUILD)/exports)) pz_open_for_js malloc \
	  free >$(WASM)/exports
	$(call STEP,link $@) em++ -O1 --profiling-funcs -fexceptions --no-entry -Wl,--no-demangle -o $@ \
	  $(WASM_OBJECTS) $(WASM_LIBRARIES) -sEXPORTED_FUNCTIONS=@$(WASM)/exports \
	  -sENVIRONMENT=web -sFILESYSTEM=0 -sWASM_BIGINT -sUSE_ES6_IMPORT_META=0 \
	  -sALLOW_MEMORY_GROWTH -sALLOW_TABLE_GROWTH -sTOTAL_STACK=8MB -sINITIAL_MEMORY=24MB \
	  -sDYNAMIC_EXECUTION=0 --js-library $(WASM)/imports.js

# No search runs under any of these on the same stack.
WASM_NEVER_PAUSED = $(foreach part,api/ design/ standalone/ grammar/ compiler/front/ \
  compiler/meaning/data/ base/memory base/diag base/text wasm/libc,$(WASM)/$(part)%)

$(WASM)/pz.wasm: $(WASM)/emscripten.mjs wasm/asyncify.sh
	$(call STEP,wasm-opt $@) wasm/asyncify.sh $(WASM)/emscripten.wasm $@ \
	  $(filter-out $(WASM_NEVER_PAUSED),$(WASM_OBJECTS))

$(WASM)/%.tidy: %.c $(WASM)/%.o .clang-tidy
	$(call STEP,clang-tidy $<) clang-tidy --quiet $< -- $$($(EMCC) --cflags) -std=c11 \
	  $(WASM_LANGUAGE) $(WARNINGS) $(ANALYSIS)
	@touch $@

-include $(shell find $(WASM) -name '*.d' 2>/dev/null)
