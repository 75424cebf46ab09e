# Support for editors and shells, with the words and options of the pz that is built.
# docs/editors.md describes it. Only `make vsix` and `make test-editors` need more than pz does.
EDITORS = $(BUILD)/editors
VIM_FILES = $(patsubst %,$(BUILD)/%,$(wildcard editors/vim/*/*.vim))
SHELL_FILES = $(patsubst %,$(BUILD)/%,$(wildcard editors/shell/*))
VSCODE = $(EDITORS)/vscode
VSIX = $(BUILD)/pz-$(VERSION).vsix
NPM = npm --prefix $(VSCODE) --loglevel=error

.PHONY: editors vsix test-editors test-vscode needs-node
editors: $(VIM_FILES) $(SHELL_FILES)
install deb test test-slow test-all: editors

$(VIM_FILES): $(BUILD)/%: % tools/fill_words.sh $(BUILD)/pz
	@mkdir -p $(@D)
	$(call STEP,fill $@) tools/fill_words.sh $(BUILD) $< '|' >$@

$(SHELL_FILES): $(BUILD)/%: % tools/fill_options.sh $(BUILD)/pz
	@mkdir -p $(@D)
	$(call STEP,fill $@) tools/fill_options.sh $(BUILD) $< >$@

needs-node:
	@tools/packages.sh check node

$(VSCODE)/node_modules/.package-lock.json: editors/vscode/package-lock.json | needs-node
	@mkdir -p $(VSCODE) && cp $< editors/vscode/package.json editors/vscode/.npmrc $(VSCODE)
	$(call STEP,npm ci) $(NPM) ci >/dev/null

# The extension is built in a copy of its folder.
$(VSIX): $(VSCODE)/node_modules/.package-lock.json $(BUILD)/pz $(shell find editors/vscode -type f)
	@cp -R editors/vscode/. LICENSE $(VSCODE)
	@tools/fill_words.sh $(BUILD) editors/vscode/grammar.json '|' >$(VSCODE)/grammar.json
	$(call STEP,tsc) $(NPM) run -s build
	$(call STEP,vsce $@) $(NPM) run -s pack -- --no-update-package-json --out '$(abspath $@)' $(VERSION) >/dev/null

vsix: $(VSIX)

test-vscode: $(VSIX)
	@cp tests/editors/colours.txt $(VSCODE)/test
	$(call STEP,eslint) $(NPM) run -s lint
	$(NPM) run -s test

test-editors: editors
	@tools/packages.sh check editors
	$(call STEP,luacheck) luacheck -q --globals vim -- tests/editors
	$(call STEP,pz fmt) $(BUILD)/pz fmt --check examples compiler
	tests/editors/run.sh $(BUILD)
