# The long and the instrumented tests. docs/testing.md describes them.
SOAK_SEED ?= 1
SOAK_JOBS ?= $(shell nproc)
SOAK_COUNT ?= 100000
SOAK_NATIVE_COUNT ?= 2000
SOAK_OTHER_COUNT ?= 2000
FUZZ_SECONDS ?= 600
READERS ?= $(filter-out harness,$(basename $(notdir $(wildcard tests/fuzz/*.c))))

# The macro is the one that gcc would define. The check of pointers is left out because it forbids
# NULL + 0, the end of an empty list.
SANITIZER_FLAGS = -O1 -g -fsanitize=address,undefined -fno-sanitize=pointer-overflow \
  -fno-sanitize-recover=all -fno-omit-frame-pointer -D__SANITIZE_ADDRESS__
# Up to LLVM 16 the sanitizer guesses the extent of a loaded library's thread-local block from its
# address. When the guess is wrong, the search for leaks crashes at exit. It needs no such guess: it
# takes all that the loader has allocated to be in use.
sanitize fuzz: export ASAN_OPTIONS := intercept_tls_get_addr=0:$(ASAN_OPTIONS)
CLANG ?= clang
SANITIZED = $(MAKE) CC='$(CLANG)' BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZER_FLAGS)'
FUZZED = $(MAKE) CC='$(CLANG)' BUILD=$(BUILD)/fuzz \
  CFLAGS='$(SANITIZER_FLAGS) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp'
COVERED = $(MAKE) BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage'

# The suites that neither install pz nor measure or starve it, nor take minutes as it is.
INSTRUMENTED_SUITES = $(filter-out install library limits faults slow_examples,$(SUITES))

.PHONY: soak sanitize sanitize-threads fuzz fuzz-programs coverage limits

# In tests/differential/, effort.c keeps time by the calls of the first, and reach.c watches the rest.
WRAPPED = arena_alloc budget_alloc budget_spent engine_run job_poll machine_run machine_run_into \
  lower_model grounder_require grounder_total summary_new search_uses subsets_count \
  transpositions_visit \
  cases_work_before_improving cases_improve payoff_favours_lookup burnside_count \
  ground_require_exceptions exchanges_lessen \
  frontier_open viable_weigh_choices span_plan lot_store_new scratch_open masks_finish analyse_growth
$(BUILD)/differential: private LIBRARIES += $(WRAPPED:%=-Wl,--wrap=%)

# tests/unit/confirm.c puts a fault into this one.
$(BUILD)/unit-tests: private LIBRARIES += -Wl,--wrap=weights_to_count

# The tests of properties take some of their puzzles from the differential test.
GENERATOR_OBJECTS = $(filter %/writer.o $(BUILD)/tests/differential/generate%,$(RANDOM_OBJECTS))
PROPERTY_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/properties/*.c))
$(PROPERTY_OBJECTS): | needs-tests
$(BUILD)/unit-tests: $(PROPERTY_OBJECTS) $(GENERATOR_OBJECTS)

SOAK = $(BUILD)/differential --jobs $(SOAK_JOBS)

# Each part has seeds of its own.
soak: $(BUILD)/differential all
	$(SOAK) --seed $(SOAK_SEED)1000000 --native $(SOAK_NATIVE_COUNT) --backend c
	$(SOAK) --seed $(SOAK_SEED)2000000 --native $(SOAK_NATIVE_COUNT) --backend llvm
	$(SOAK) --seed $(SOAK_SEED)3000000 --count $(SOAK_COUNT) --backend interp --reach --written 50
	$(SOAK) --seed $(SOAK_SEED)4000000 --count $(SOAK_OTHER_COUNT) --backend interp --size 2
	$(SOAK) --seed $(SOAK_SEED)5000000 --count $(SOAK_OTHER_COUNT) --backend interp --mutate 3

# Far more puzzles with fewer runs of each, in numbered pieces of 25,000.
soak-piece-%: $(BUILD)/differential
	$(SOAK) --brief --work 4000 --time 0.02 --count 25000 --seed $$((100000000 + 25000 * $*))

sanitize:
	+$(SANITIZED) test-programs
	tests/run.sh $(BUILD)/sanitize $(INSTRUMENTED_SUITES)

$(BUILD)/library-tests: $(BUILD)/tests/unit/main.o $(BUILD)/tests/unit/library.o $(LIBRARY_OBJECTS)
	$(call STEP,link $@) $(LINK) -lcmocka

# Without optimisation, since nearly all the time goes to compiling.
sanitize-threads: | needs-tests
	+$(MAKE) BUILD=$(BUILD)/threads CFLAGS='-O0 -g1 -fsanitize=thread' $(BUILD)/threads/library-tests
	TSAN_OPTIONS=halt_on_error=1 $(BUILD)/threads/library-tests '*thread*'

.PRECIOUS: $(BUILD)/%.o
$(BUILD)/fuzz-%: $(BUILD)/tests/fuzz/%.o $(BUILD)/tests/fuzz/harness.o $(OBJECTS)
	$(call STEP,link $@) $(LINK) -fsanitize=fuzzer

$(BUILD)/fuzz-source: $(GENERATOR_OBJECTS) $(BUILD)/tests/differential/mutate.o

fuzz-programs:
	+$(FUZZED) $(READERS:%=$(BUILD)/fuzz/fuzz-%)

fuzz: fuzz-programs
	for reader in $(READERS); do tests/fuzz/run.sh $(BUILD)/fuzz $$reader $(FUZZ_SECONDS) || exit; done

coverage:
	+$(COVERED) test-programs
	find $(BUILD)/coverage -name '*.gcda' -delete
	tests/run.sh $(BUILD)/coverage $(INSTRUMENTED_SUITES)
	tests/coverage.sh $(BUILD)/coverage

# pzpr is installed in a copy of the suite's folder.
PZPR = $(BUILD)/pzpr
$(PZPR)/node_modules/.package-lock.json: tests/links/outside/package-lock.json | needs-node
	@mkdir -p $(PZPR) && cp $< $(<D)/package.json $(<D)/.npmrc $(PZPR)
	$(call STEP,npm ci) npm --prefix $(PZPR) --loglevel=error ci >/dev/null

.PHONY: test-links
test-links: $(BUILD)/pz $(PZPR)/node_modules/.package-lock.json
	@tools/packages.sh check links
	@cp tests/links/outside/* $(PZPR)
	$(call STEP,tsc) npm --prefix $(PZPR) run -s build
	$(call STEP,eslint) npm --prefix $(PZPR) run -s lint
	tests/links/outside.sh $(BUILD)

limits: $(BUILD)/pz
	tests/limits/measure.sh $(BUILD)
