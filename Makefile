# The whole build. Everything that it makes goes under $(BUILD).
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS = -Wall -Wextra -Wpedantic -Wshadow
LANGUAGE = -std=c11 -D_GNU_SOURCE -I. -isystem $(BUILD)/grammar
# Linked in, so that a built solver needs only the C library.
LIBRARIES = -Wl,-Bstatic -lgmp -ljansson -lcadical -lstdc++ -Wl,-Bdynamic -static-libgcc -lm -ldl

SOURCES := $(sort $(wildcard compiler/*/*.c compiler/*/*/*.c runtime/*/*.c))
TEST_SOURCES := $(sort $(wildcard tests/*/*.c))
HEADERS := $(sort $(wildcard compiler/*/*.h compiler/*/*/*.h runtime/*/*.h tests/*/*.h))
SCRIPTS := .ci/run $(wildcard tools/*.sh tests/*.sh tests/*/*.sh)
MAIN = $(BUILD)/compiler/cli/main.o
GENERATED = $(BUILD)/grammar/lexer.o $(BUILD)/grammar/parser.o
OBJECTS = $(filter-out $(MAIN),$(SOURCES:%.c=$(BUILD)/%.o)) $(GENERATED)
UNIT_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))
RANDOM_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/differential/*.c))

.PHONY: all deps demo test test-programs format lint format-check clean needs needs-tests
.DELETE_ON_ERROR:

all: $(BUILD)/pz

deps:
	@tools/packages.sh install build test

# With `make -j deps demo`, nothing may be checked before it is installed.
needs: | $(filter deps,$(MAKECMDGOALS))
	@CC='$(CC)' tools/packages.sh check build

needs-tests: | needs
	@CC='$(CC)' tools/packages.sh check test

demo: $(BUILD)/pz
	$(BUILD)/pz solve examples/plays/rush_hour.pz

$(BUILD)/pz: $(MAIN) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

$(BUILD)/%.o: %.c | $(BUILD)/grammar/parser.h
	@mkdir -p $(@D)
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(GENERATED): %.o: %.c
	$(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/grammar/parser.c $(BUILD)/grammar/parser.h &: grammar/parser.y | needs
	@mkdir -p $(@D)
	bison -Wall -Werror -d -o $(BUILD)/grammar/parser.c $<

$(BUILD)/grammar/lexer.c: grammar/lexer.l $(BUILD)/grammar/parser.h
	flex -o $@ $<

# What the compiler's dependency lists leave out.
$(BUILD)/compiler/prelude/prelude.o: compiler/prelude/prelude.pz
$(BUILD)/compiler/native/emit_c.o: runtime/core/words.h
$(BUILD)/compiler/syntax/layout.o $(BUILD)/compiler/syntax/parse.o: $(BUILD)/grammar/parser.h

$(UNIT_OBJECTS): | needs-tests

$(BUILD)/unit-tests: $(UNIT_OBJECTS) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES) -lcmocka

$(BUILD)/differential: $(RANDOM_OBJECTS) $(OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) -o $@ $^ $(LIBRARIES)

test-programs: $(BUILD)/pz $(BUILD)/unit-tests $(BUILD)/differential

test: test-programs
	tests/run.sh $(BUILD)

format:
	clang-format -i $(SOURCES) $(TEST_SOURCES) $(HEADERS)

format-check:
	clang-format --dry-run --Werror $(SOURCES) $(TEST_SOURCES) $(HEADERS)

lint: format-check $(patsubst %.c,$(BUILD)/%.tidy,$(SOURCES) $(TEST_SOURCES))
	shellcheck $(SCRIPTS)

$(BUILD)/%.tidy: %.c $(BUILD)/%.o .clang-tidy
	clang-tidy --quiet $< -- $(LANGUAGE) $(WARNINGS)
	@touch $@

clean:
	rm -rf $(BUILD)

-include $(wildcard $(BUILD)/*/*.d $(BUILD)/*/*/*.d $(BUILD)/*/*/*/*.d)
