# Each goal installs the system packages that it needs. docs/development/building.md describes them all.

export C64_OUTSIDE ?= $(HOME)/.cache/c64-outside
# A file's name is text, whatever it holds.
override export CONTENT := $(value CONTENT)

TARGET := $(or $(CARGO_TARGET_DIR),target)
SUFFIX := $(if $(filter Darwin,$(shell uname)),dylib,so)
STAGE := build/breadbin
CLI := $(TARGET)/release/breadbin-cli
LAB := $(TARGET)/release/breadbin-lab
# `make conformance RECORD=1` rewrites the records in place of checking against them.
AGAINST := $(if $(RECORD),--record,--check) lab/records
PLATFORMS := linux-x86_64 linux-i686 linux-aarch64 linux-armv7 windows-x86_64 web
HISTORIES := 2000

.PHONY: stage core cli lab debug-lab run lint test conformance rollback endure fuzz instructions narrow bench install uninstall cores platforms dist

stage:
	@rm -rf $(STAGE)
	@mkdir -p $(STAGE)
	@cp info/* scripts/install.sh $(STAGE)

core: stage
	@scripts/need.sh cc cargo
	cargo build --release --locked
	cp $(TARGET)/release/libbreadbin.$(SUFFIX) $(STAGE)/breadbin_libretro.$(SUFFIX)

cli:
	@scripts/need.sh cc cargo
	cargo build --release --locked --package breadbin-cli

lab:
	@scripts/need.sh cc cargo ca65
	cargo build --release --locked --package breadbin-cli --package breadbin-lab

debug-lab:
	@scripts/need.sh cc cargo ca65
	cargo build --locked --package breadbin-lab --quiet

run: core
	@scripts/run.sh $(STAGE)/breadbin_libretro.$(SUFFIX) "$$CONTENT"

lint:
	@scripts/need.sh cc cargo shellcheck cppcheck
	cargo fmt --all --check
	cargo clippy --locked --workspace --all-targets --features breadbin-fuzz/targets -- --deny warnings
	shellcheck --external-sources scripts/*.sh platforms/*.sh .ci/*
	cppcheck --quiet --error-exitcode=1 --enable=warning,portability platforms/*.c host/src/boundary/*.c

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

instructions: core debug-lab
	@scripts/need.sh valgrind
	$(TARGET)/debug/breadbin-lab instructions --core $(STAGE)/breadbin_libretro.$(SUFFIX) $(AGAINST)/instructions.tsv

narrow:
	RUSTFLAGS="--cfg disable_dispatch_avx2 --cfg disable_dispatch_avx512" \
	  cargo build --release --locked --quiet --target-dir $(TARGET)/narrow
	@install -D $(TARGET)/narrow/release/libbreadbin.$(SUFFIX) build/bench/narrow.so

bench: lab
	@$(if $(filter web,$(or $(PARTS),web)),platforms/bench.sh build/bench/driver.js)
	@$(if $(filter narrow,$(or $(PARTS),narrow)),$(MAKE) --no-print-directory narrow)
	@$(LAB) bench $(PARTS)

install: core
	@$(STAGE)/install.sh

uninstall: stage
	@$(STAGE)/install.sh --uninstall

cores:
	@set -e; for platform in $(PLATFORMS); do platforms/build.sh $$platform build/cores/$$platform; done

platforms: cores
	@platforms/check.sh
	cargo build --release --locked --quiet
	@set -e; for platform in $(PLATFORMS); do \
	  platforms/compare.sh $(TARGET)/release/libbreadbin.so $$platform build/cores/$$platform; \
	done

ifeq ($(shell uname -sm),Linux x86_64)
dist: cores
	@set -e; for platform in $(PLATFORMS); do scripts/dist.sh $$platform build/cores/$$platform/*; done
else
dist: core cli
	@scripts/dist.sh $(shell uname -sm | tr 'A-Z ' 'a-z-' | sed s/darwin/macos/) $(STAGE)/*.$(SUFFIX) $(CLI)
endif
