# The LLVM back end is built where LLVM's headers are installed; `make LLVM_CONFIG=` leaves it out.
LLVM_CONFIG ?= llvm-config
LLVM_HEADERS := $(if $(LLVM_CONFIG),$(shell $(LLVM_CONFIG) --includedir 2>/dev/null))
LLVM_PLUGIN := $(if $(LLVM_HEADERS),$(if $(wildcard $(LLVM_HEADERS)/llvm-c/LLJIT.h),$(BUILD)/pz-llvm.so))
LLVM_SOURCE = plugins/llvm/jit.c

all test-programs install deb bench: $(LLVM_PLUGIN)

$(BUILD)/pz-llvm.so: $(LLVM_SOURCE) compiler/back/native/llvm_plugin.h | needs
	@mkdir -p $(@D)
	$(call STEP,cc $<) $(CC) -std=c11 -D_GNU_SOURCE -I. -isystem $(LLVM_HEADERS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
	  -fPIC -shared -o $@ $< $$($(LLVM_CONFIG) --ldflags --link-shared --libs)

.PHONY: format-llvm lint-llvm
format: format-llvm
format-llvm:
	clang-format -i $(LLVM_SOURCE)

lint: lint-llvm
lint-llvm:
	$(call STEP,clang-format $(LLVM_SOURCE)) clang-format --dry-run --Werror $(LLVM_SOURCE)
	$(if $(LLVM_PLUGIN),$(call STEP,clang-tidy $(LLVM_SOURCE)) clang-tidy --quiet $(LLVM_SOURCE) -- \
	  -std=c11 -D_GNU_SOURCE -I. -isystem $(LLVM_HEADERS) $(WARNINGS))
