# The whole build. Everything that it makes goes under $(BUILD).
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
VERSION := $(shell sed -n 's/^.define PZ_VERSION "\(.*\)"/\1/p' include/pz.h)
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
LANGUAGE = -std=c11 -pthread -D_GNU_SOURCE -I. -isystem $(BUILD)/grammar
# The engines count bits in their inner loops.
MACHINE := $(if $(filter x86_64-%,$(shell $(CC) -dumpmachine 2>/dev/null)),-mpopcnt)
# Linked in, so that a built solver needs only the C library. Each has its notice in notices/.
STATIC = -lgmp -ljansson -lexpat -lutf8proc -lcadical -lnauty -lstdc++
SYSTEM = -lm -ldl -pthread
PRIVATE = $(BUILD)/private
LIBRARIES = -L$(PRIVATE) -Wl,-Bstatic $(STATIC) -Wl,-Bdynamic -static-libgcc $(SYSTEM)
# One set of objects serves the program and libpz. None of their symbols is ever interposed, so they
# are optimised as a program's are.
SHAREABLE = -fPIC -fno-semantic-interposition

PRODUCT = $(wildcard base runtime compiler solve design engines proof standalone include api host app)
SOURCES := $(sort $(shell find $(PRODUCT) -name '*.c'))
TEST_SOURCES := $(sort $(wildcard tests/*/*.c tests/*/*/*.c))
HEADERS := $(sort $(shell find $(PRODUCT) tests wasm -name '*.h'))
SCRIPTS := .ci/run editors/shell/pz.bash $(wildcard tools/*.sh wasm/*.sh bindings/*/tests/*.sh tests/*.sh tests/*/*.sh)
PYTHON_SOURCES := $(wildcard tests/bench/*.py tests/bench/rivals/*.py) bindings/python/setup.py \
  bindings/python/pz
export CONDA_FOLDER ?= build/conda
MAIN = $(BUILD)/app/main.o
GENERATED = $(BUILD)/grammar/lexer.o $(BUILD)/grammar/parser.o
CXX_OBJECTS = $(BUILD)/base/exceptions.o $(BUILD)/proof/write/cadical.o
OBJECTS = $(filter-out $(MAIN),$(SOURCES:%.c=$(BUILD)/%.o)) $(GENERATED) $(CXX_OBJECTS)
UNIT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
RANDOM_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/differential/*.c))

# One short line for each step; `make V=1` shows the commands, and `make -s` nothing.
STEP = $(if $(V),,@$(if $(findstring s,$(firstword -$(MAKEFLAGS))),,echo '$1';))
COMPILE = $(CC) $(LANGUAGE) $(MACHINE) $(SHAREABLE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<
LINK = $(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

.PHONY: all deps demo test test-slow test-all test-programs format lint format-check shellcheck clean needs needs-tests
.PHONY: python-check pictures bench install uninstall dist deb
.DELETE_ON_ERROR:

all: $(BUILD)/pz

# LLVM and MPI are large, and pz is whole without them: `make deps PLUGINS=` leaves them out.
PLUGINS ?= llvm mpi
deps:
	@tools/packages.sh install build test $(PLUGINS)

# In `make deps demo` the packages come first, and make then starts again, so that it finds them.
ifeq ($(filter deps,$(MAKECMDGOALS))$(MAKE_RESTARTS),deps)
include $(BUILD)/deps.mk
$(BUILD)/deps.mk: deps
	@mkdir -p $(@D) && touch $@
endif

needs:
	@CC='$(CC)' tools/packages.sh check build

needs-tests: | needs
	@CC='$(CC)' tools/packages.sh check test

demo: $(BUILD)/pz
	$(BUILD)/pz solve examples/plays/rush_hour.pz

$(BUILD)/pz: $(MAIN) $(OBJECTS)
	$(call STEP,link $@) $(LINK)

$(BUILD)/%.o: %.c | $(BUILD)/grammar/parser.h
	@mkdir -p $(@D)
	$(call STEP,cc $<) $(COMPILE)

$(CXX_OBJECTS): $(BUILD)/%.o: %.cc %.h | needs
	@mkdir -p $(@D)
	$(call STEP,cc $<) $(filter-out -std=c11 -fsanitize=%,$(COMPILE))

$(GENERATED): %.o: %.c
	$(call STEP,cc $<) $(COMPILE)

$(BUILD)/grammar/parser.c $(BUILD)/grammar/parser.h &: grammar/parser.y | needs
	@mkdir -p $(@D)
	$(call STEP,bison $<) bison -Wall -Werror -d -o $(BUILD)/grammar/parser.c $<

$(BUILD)/grammar/lexer.c: grammar/lexer.l $(BUILD)/grammar/parser.h
	$(call STEP,flex $<) flex -o $@ $<

# nauty exits when an allocation fails. In this copy that function gives way to pz's own, as it does
# by itself in the shared libnauty.
$(BUILD)/base/group/automorphisms.o: | $(PRIVATE)/libnauty.a
$(PRIVATE)/libnauty.a: | needs
	@mkdir -p $(@D)
	$(call STEP,objcopy $@) objcopy --weaken-symbol=alloc_error "$$($(CC) -print-file-name=libnauty.a)" $@

$(BUILD)/base/private_libraries.o: | $(PRIVATE)/libgmp.a $(PRIVATE)/libjansson.a
$(PRIVATE)/libgmp.a $(PRIVATE)/libjansson.a: | needs
	@mkdir -p $(@D)
	$(call STEP,objcopy $@) objcopy "$$($(CC) -print-file-name=$(@F))" $@ \
	  $(foreach name,malloc realloc stdin stderr,--redefine-sym $(name)=private_$(name))

# The files whose text goes into generated C: see compiler/back/looped/carried.h.
CARRIED_SOURCES := $(sort $(wildcard standalone/parts/*.h runtime/looped/*.h \
  $(foreach folder,formula route tables,runtime/$(folder)/*.[ch]) \
  $(foreach folder,formula symmetry,compiler/forms/$(folder)/*.[ch]) \
  $(foreach engine,cover frontier rotation steps,engines/$(engine)/*.[ch]) \
  $(foreach name,arena arithmetic bits budget forest ints keys outcome pool random rows,base/$(name).[ch]) \
  base/group/permutation.[ch] base/memory.h runtime/parallel/prefixes.[ch]))
$(BUILD)/carried_sources.txt: $(CARRIED_SOURCES)
	@mkdir -p $(@D)
	$(call STEP,tail $@) tail -v -n +1 $^ >$@

$(BUILD)/compiler/back/looped/carried.o: $(BUILD)/carried_sources.txt
$(BUILD)/compiler/back/looped/carried.o: LANGUAGE += -DCARRIED_SOURCES='"$(BUILD)/carried_sources.txt"'

# What the compiler's dependency lists leave out.
$(BUILD)/compiler/front/prelude/prelude.o: compiler/front/prelude/prelude.pz
$(BUILD)/compiler/front/library/library.o: $(wildcard compiler/front/library/*.pz)
$(BUILD)/app/notices.o: LICENSE $(wildcard notices/*)
$(BUILD)/api/draw/html.o: $(wildcard api/draw/*.css api/draw/*.js)
$(BUILD)/compiler/back/native/emit_c.o: runtime/machine/words.h
$(BUILD)/api/editing/manual.o: docs/language.md
$(patsubst %.c,$(BUILD)/%.o,$(shell grep -rl '^.include "parser.h"' compiler/front api)): $(BUILD)/grammar/parser.h

$(UNIT_OBJECTS): | needs-tests

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(OBJECTS)
	$(call STEP,link $@) $(LINK) -lcmocka

$(BUILD)/differential: $(RANDOM_OBJECTS) $(OBJECTS)
	$(call STEP,link $@) $(LINK)

test-programs: $(BUILD)/pz $(BUILD)/unit-tests $(BUILD)/differential

# The two that are C programs go first, since they take longest.
SUITES = differential unit $(notdir $(patsubst %/,%,$(dir $(wildcard tests/*/test.sh))))
SLOW_SUITES = slow_examples resume scale

test: test-programs
	tests/run.sh $(BUILD) $(filter-out $(SLOW_SUITES),$(SUITES))

test-slow: test-programs
	tests/run.sh $(BUILD) $(SLOW_SUITES)

test-all: test-programs
	SLOW=yes tests/run.sh $(BUILD) $(SUITES)

BASELINES = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/baselines/*.c))
SLIDING_2X6 = $(BUILD)/tests/bench/baselines/sliding_2x6
COMPILE_FOR_SPEED = mkdir -p $(@D) && $(CC) -O2 -march=native -o $@ $<

$(BASELINES) $(BUILD)/tests/bench/measure: $(BUILD)/%: %.c
	$(call STEP,cc $<) $(COMPILE_FOR_SPEED)

$(SLIDING_2X6): tests/bench/baselines/sliding.c
	$(call STEP,cc $<) $(COMPILE_FOR_SPEED) -DROWS=2 -DCOLUMNS=6

bench: $(BUILD)/pz $(BASELINES) $(SLIDING_2X6) $(BUILD)/tests/bench/measure
	@tests/bench/run.sh $(BUILD) $(WORKLOADS)

$(BUILD)/pz.1: docs/pz.1.in tools/manual.awk $(BUILD)/pz
	$(call STEP,manual $@) $(BUILD)/pz --help | awk -v version=$(VERSION) -f tools/manual.awk - $< >$@

pictures: $(BUILD)/pz
	tools/pictures.sh $(BUILD)

ROOT = $(DESTDIR)$(PREFIX)

install: $(BUILD)/pz $(BUILD)/pz.1
	$(call STEP,install $(ROOT)) tools/install.sh $(BUILD) '$(ROOT)'

uninstall:
	rm -f '$(ROOT)/bin/pz' '$(ROOT)/share/man/man1/pz.1' '$(ROOT)/include/pz.h'
	rm -f '$(ROOT)/lib/libpz.'* '$(ROOT)/lib/pkgconfig/pz.pc'
	rm -f '$(ROOT)/share/bash-completion/completions/pz' '$(ROOT)/share/zsh/site-functions/_pz'
	rm -f '$(ROOT)/share/vim/vimfiles'/*/pz.vim '$(ROOT)/share/nvim/site'/*/pz.vim
	rm -rf '$(ROOT)/lib/pz' '$(ROOT)/share/doc/pz'

DISTRIBUTED = .ci .clang-format .clang-tidy .gitignore CHANGELOG.md LICENSE Makefile README.md pyproject.toml \
  .npmrc eslint.config.js package.json package-lock.json setup.py tsconfig.json \
  $(PRODUCT) bindings docs editors examples grammar notices plugins tests tools wasm web

dist:
	@mkdir -p $(BUILD)
	$(call STEP,tar $(BUILD)/pz-$(VERSION).tar.gz) tar -czf $(BUILD)/pz-$(VERSION).tar.gz \
	  --sort=name --owner=0 --group=0 --transform='s|^|pz-$(VERSION)/|S' $(DISTRIBUTED)

deb: $(BUILD)/pz $(BUILD)/pz.1
	@tools/deb.sh $(BUILD) $(VERSION)

format:
	$(call STEP,clang-format) clang-format -i $(SOURCES) $(WASM_OWN) $(TEST_SOURCES) $(HEADERS)

format-check:
	$(call STEP,clang-format) clang-format --dry-run --Werror $(SOURCES) $(WASM_OWN) $(TEST_SOURCES) $(HEADERS)

shellcheck:
	$(call STEP,shellcheck) shellcheck -x $(SCRIPTS)

python-check:
	@tools/packages.sh check python-lint
	$(call STEP,ruff) $(CONDA_FOLDER)/bin/ruff format -q --check $(PYTHON_SOURCES) bindings/python/tests && \
	  $(CONDA_FOLDER)/bin/ruff check -q $(PYTHON_SOURCES) bindings/python/tests
	$(call STEP,mypy) $(CONDA_FOLDER)/bin/mypy --no-error-summary $(PYTHON_SOURCES)

lint: format-check shellcheck python-check $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(TEST_SOURCES))
lint: $(patsubst %.h,$(BUILD)/%.tidy,$(wildcard standalone/parts/*.h))

# With no limit, the search for paths through the large inlined engines takes most of the time.
ANALYSIS = -fno-caret-diagnostics -Xclang -analyzer-config -Xclang max-nodes=40000

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	$(call STEP,clang-tidy $<) clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS) $(ANALYSIS)
	@touch $@

# No file of pz includes these.
$(BUILD)/standalone/parts/%.tidy: standalone/parts/%.h $(BUILD)/carried_sources.txt .clang-tidy
	@mkdir -p $(@D)
	$(call STEP,clang-tidy $<) clang-tidy --quiet $< -- -x c $(LANGUAGE) -Wall -Wextra $(ANALYSIS)
	@touch $@

clean:
	rm -rf $(BUILD)

include api/libpz.mk editors/editors.mk plugins/llvm/llvm.mk plugins/mpi/mpi.mk tests/testing.mk
include wasm/wasm.mk bindings/js/js.mk bindings/python/python.mk web/web.mk

-include $(shell find $(BUILD)/grammar $(BUILD)/tests $(PRODUCT:%=$(BUILD)/%) -name '*.d' 2>/dev/null)
