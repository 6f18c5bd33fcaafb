# Each goal installs the system packages that it needs. docs/development/building.md describes them all.

export C64_OUTSIDE ?= $(HOME)/.cache/c64-outside
# A file's name is text, whatever it holds.
override export CONTENT := $(value CONTENT)

TARGET := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Darwin,$(shell uname)),dylib,so)
STAGE := build/breadbin
CORE := $(TARGET)/release/libbreadbin.$(SUFFIX)
CLI := $(TARGET)/release/breadbin-cli
LAB := build/lab/breadbin-lab
# `make conformance RECORD=1` rewrites the records in place of checking against them.
AGAINST := $(if $(RECORD),--record,--check) lab/records
PLATFORMS := linux-x86_64 linux-i686 linux-aarch64 linux-armv7 windows-x86_64 web
HISTORIES := 2000

.PHONY: stage library core cli lab run lint test conformance rollback endure fuzz instructions narrow bench install uninstall cores platforms dist

stage:
	@rm -rf $(STAGE)
	@mkdir -p $(STAGE)
	@cp info/* scripts/install.sh $(STAGE)

library:
	@scripts/need.sh cc cargo
	cargo build --release --locked

core: stage library
	cp $(CORE) $(STAGE)/breadbin_libretro.$(SUFFIX)

cli:
	@scripts/need.sh cc cargo
	cargo build --release --locked --package breadbin-cli

# The lab runs the core that lies beside it, which does the work. Its own release build would compile that twice more.
lab: library
	@scripts/need.sh ca65
	cargo build --locked --package breadbin-lab
	@mkdir -p $(dir $(LAB))
	@install -C $(TARGET)/debug/breadbin-lab $(LAB)
	@install -C $(CORE) $(dir $(LAB))breadbin_libretro.$(SUFFIX)

run: core
	@scripts/run.sh $(STAGE)/breadbin_libretro.$(SUFFIX) "$$CONTENT"

lint:
	@scripts/need.sh cc cargo shellcheck cppcheck
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features breadbin-fuzz/targets -- --deny warnings
	shellcheck --external-sources scripts/*.sh platforms/*.sh .ci/*
	cppcheck --quiet --error-exitcode=1 --enable=warning,portability --suppress=normalCheckLevelMaxBranches \
	  platforms/*.c host/src/boundary/*.c

test: lint
	@scripts/need.sh ca65 retroarch Xvfb xdotool setpriv
	HISTORIES=$(HISTORIES) cargo test --locked --workspace --no-fail-fast

conformance: lab
	@status=0; for firmware in commodore builtin; do for table in testbench corpus; do \
	  echo "The $$table, with the $$firmware firmware"; \
	  $(LAB) $$table --firmware $$firmware --out build/$$table-$$firmware \
	    $(AGAINST)/$$table-$$firmware.tsv || status=1; \
	done; done; \
	if [ -e "$$C64_OUTSIDE/classics.tsv" ]; then \
	  echo "The classics, with each firmware"; \
	  $(LAB) titles "$$C64_OUTSIDE/classics.tsv" --firmware commodore --out build/classics-commodore || status=1; \
	  $(LAB) titles "$$C64_OUTSIDE/classics.tsv" --beside build/classics-commodore --out build/classics || status=1; \
	fi; \
	$(LAB) showcase $(AGAINST)/showcase.tsv || status=1; exit $$status

rollback: lab
	$(LAB) rollback

endure: lab
	$(LAB) endure

fuzz:
	@scripts/fuzz.sh $(or $(SECONDS),600) $(or $(TARGETS),parse play state)

instructions: lab
	@scripts/need.sh valgrind
	$(LAB) instructions $(AGAINST)/instructions.tsv

narrow:
	RUSTFLAGS="--cfg disable_dispatch_avx2 --cfg disable_dispatch_avx512" \
	  cargo build --release --locked --quiet --target-dir $(TARGET)/narrow
	@install -D $(TARGET)/narrow/release/libbreadbin.$(SUFFIX) build/bench/narrow.so

bench: lab
	@set -e; for part in $(filter web arm,$(or $(PARTS),web arm)); do platforms/bench.sh $$part; done
	@$(if $(filter narrow,$(or $(PARTS),narrow)),$(MAKE) --no-print-directory narrow)
	@$(LAB) bench $(PARTS)

install: core
	@$(STAGE)/install.sh

uninstall: stage
	@$(STAGE)/install.sh --uninstall

cores:
	@set -e; for platform in $(PLATFORMS); do platforms/build.sh $$platform build/cores/$$platform; done

platforms: cores library
	@platforms/check.sh
	@set -e; for platform in $(PLATFORMS); do \
	  platforms/compare.sh $(CORE) $$platform build/cores/$$platform; \
	done

ifeq ($(shell uname -sm),Linux x86_64)
dist: cores
	@set -e; for platform in $(PLATFORMS); do scripts/dist.sh $$platform build/cores/$$platform/*; done
else
dist: core cli
	@scripts/dist.sh $(shell uname -sm | tr 'A-Z ' 'a-z-' | sed s/darwin/macos/) $(STAGE)/*.$(SUFFIX) $(CLI)
endif
