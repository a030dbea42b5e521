BUILD ?= build
CFLAGS ?= -O2 -g
PYTEST ?= pytest-3
PYTHON ?= python3
MAKEFLAGS += -j$(shell nproc) --no-print-directory

PACKAGES = build-essential pkg-config libstemmer-dev libpcre2-dev libopenblas-openmp-dev \
	liblapacke-dev libxml2-dev libicu-dev libglib2.0-dev libjson-c-dev libcsv-dev libisal-dev \
	libarchive-dev libzstd-dev libsqlite3-dev libcurl4-openssl-dev libxxhash-dev libcmocka-dev \
	libmicrohttpd-dev esbuild python3-pytest poppler-utils ca-certificates
MPI_PACKAGES = libopenmpi-dev openmpi-bin
LINT_PACKAGES = clang-format clang-tidy cppcheck flake8 shellcheck $(MPI_PACKAGES)
BROWSER_PACKAGES = chromium chromium-driver firefox-esr python3-websocket node-typescript eslint
MODULES = glib-2.0 libpcre2-8 openblas lapacke libxml-2.0 icu-uc json-c libisal libarchive \
	libzstd sqlite3 libcurl libxxhash

# Looked up on first use, since `make setup` may only just have installed them.
module_flags = $(eval module_flags := $(patsubst -I%,-isystem %,\
	$(shell pkg-config --cflags $(MODULES))))$(module_flags)
LIBS = -Wl,--as-needed $(shell pkg-config --libs $(MODULES)) -lstemmer -lcsv -lm -pthread
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
	-Wno-unused-parameter -Wno-missing-field-initializers -Wno-psabi
# GLib warns of any call that is newer than Ubuntu 22.04's.
OLDEST_GLIB = $(patsubst %,-DGLIB_VERSION_%=GLIB_VERSION_2_72,MIN_REQUIRED MAX_ALLOWED)
LANGUAGE = -std=c17 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -fopenmp-simd -Isrc -Itests/unit $(OLDEST_GLIB) $(module_flags) $(CPPFLAGS)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) -pthread -fPIC -fvisibility=hidden -ffp-contract=fast \
	-fno-math-errno $(CFLAGS)

MPI_SOURCE = src/base/mpi/open_mpi.c
SOURCES = $(filter-out $(MPI_SOURCE),$(sort $(shell find src -name "*.c")))
CLI_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter src/cli/%,$(SOURCES)))
CORE_OBJECTS = $(patsubst %.c,$(BUILD)/%.o,$(filter-out src/cli/%,$(SOURCES))) $(BUILD)/embedded.o
EMBEDDED = $(wildcard stopwords/*.txt) $(wildcard src/page/*.html) $(PAGE_BUNDLES)
UNIT_TESTS = $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*/test_*.c))
UNIT_SUPPORT = $(patsubst %.c,$(BUILD)/%.o,$(wildcard tests/unit/*.c))

.PHONY: all mpi setup setup-mpi setup-lint demo test test-mpi test-sanitized lint format clean
.PHONY: test-threads bench setup-browser test-browser lint-web
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/topicle

# Goals named beside a set-up goal must wait for it, so each runs in a make of its own.
ifneq ($(and $(filter setup%,$(MAKECMDGOALS)),$(word 2,$(MAKECMDGOALS))),)
.PHONY: one-by-one
$(MAKECMDGOALS): one-by-one ; @:
one-by-one:
	@for goal in $(MAKECMDGOALS); do MAKEFLAGS= $(MAKE) $(MAKEOVERRIDES) $$goal || exit; done
else

SUDO = $(if $(filter 0,$(shell id -u)),,sudo)
define install_packages
	@test "$$(dpkg-query -W -f '$${db:Status-Status}\n' $(1) 2>&1 | sort -u)" = installed || \
	{ $(SUDO) apt-get update && $(SUDO) env DEBIAN_FRONTEND=noninteractive \
	apt-get install -y --no-install-recommends $(1); }
endef

setup:
	$(call install_packages,$(PACKAGES))

setup-mpi:
	$(call install_packages,$(PACKAGES) $(MPI_PACKAGES))

setup-lint:
	$(call install_packages,$(LINT_PACKAGES))

setup-browser:
	$(call install_packages,$(BROWSER_PACKAGES))

demo: $(BUILD)/topicle
	$(BUILD)/topicle cluster corpora/abstracts.jsonl -o $(BUILD)/demo

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(COMPILE) -MMD -MP -c $< -o $@

include src/page/page.mk

$(BUILD)/embedded.o: src/base/embed.sh $(EMBEDDED)
	@mkdir -p $(@D)
	@sh src/base/embed.sh $(BUILD) $(EMBEDDED) | $(COMPILE) -x c -c - -o $@

$(BUILD)/core.a: $(CORE_OBJECTS)
	@rm -f $@ && $(AR) rcsT $@ $^

$(BUILD)/topicle: $(CLI_OBJECTS) $(BUILD)/core.a
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

mpi: $(BUILD)/topicle-mpi

$(BUILD)/$(MPI_SOURCE:.c=.o) $(BUILD)/lint/$(MPI_SOURCE:.c=.ok): LANGUAGE += \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags ompi-c))

$(BUILD)/topicle-mpi: $(CLI_OBJECTS) $(BUILD)/$(MPI_SOURCE:.c=.o) \
		$(filter-out %/mpi/alone.o,$(CORE_OBJECTS))
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) $(shell pkg-config --libs ompi-c) -o $@

include src/package/package.mk
include src/python/python.mk
include tests/fuzz/fuzz.mk
include tests/versions/versions.mk

$(UNIT_TESTS): %: %.o $(UNIT_SUPPORT) $(BUILD)/core.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcmocka -o $@

# All headers in one file, which compiles only if no two define the same name. The kernels' headers
# are templates, included once for each vector width; the app sees only topicle.h.
HEADERS = $(filter-out src/matrix/kernels/% src/app/%,$(sort $(shell find src -name "*.h")))
$(BUILD)/headers.o: $(HEADERS)
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(HEADERS:src/%=%) | $(COMPILE) -Werror -x c -c - -o $@

test: $(BUILD)/topicle $(BUILD)/headers.o $(UNIT_TESTS)
	@for test in $(UNIT_TESTS); do $$test || exit; done
	TOPICLE=$(abspath $(BUILD)/topicle) $(PYTEST) -q -p no:cacheprovider tests/cli

test-mpi: $(BUILD)/topicle $(BUILD)/topicle-mpi
	TOPICLE=$(abspath $(BUILD)/topicle) $(PYTEST) -q -p no:cacheprovider tests/mpi

test-browser: $(BUILD)/topicle lint-web
	TOPICLE=$(abspath $(BUILD)/topicle) $(PYTEST) -q -p no:cacheprovider tests/browser

# Runs each script of tests/bench, or those in BENCHES, one at a time. Most need scikit-learn in
# PYTHON, and real corpora in the folder DATA.
DATA ?= .
BENCHES ?= $(basename $(notdir $(wildcard tests/bench/*.py)))
bench_app = $(BUILD)/topicle $(DATA)/arxiv.jsonl -k 30
bench_models = $(BUILD)/topicle $(DATA)/arxiv.jsonl -k 50
bench_python = $(DATA)/ng20.jsonl
bench_readers = $(BUILD)/topicle
bench_report = $(BUILD)/demo/report.html
bench_text = $(BUILD)/topicle $(DATA)/arxiv.jsonl
bench: $(BUILD)/topicle $(if $(filter report,$(BENCHES)),demo)
	@export TOPICLE=$(abspath $<) DATA=$(DATA); status=0; $(foreach name,$(BENCHES),\
		echo "== $(name)"; $(PYTHON) -B tests/bench/$(name).py $(bench_$(name)) || status=1;) \
		exit $$status

test-sanitized:
	G_SLICE=always-malloc $(MAKE) test BUILD=$(BUILD)/sanitized \
		CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

test-threads:
	@$(MAKE) $(BUILD)/threads/topicle BUILD=$(BUILD)/threads CFLAGS='-O1 -g -fsanitize=thread'
	TOPICLE=$(abspath $(BUILD)/threads/topicle) $(PYTEST) -q -p no:cacheprovider tests/threads

C_FILES = $(shell find src tests -name '*.[ch]')
LINT_STAMPS = $(patsubst %.c,$(BUILD)/lint/%.ok,$(filter %.c,$(C_FILES)))

$(BUILD)/lint/%.ok: %.c .clang-tidy
	@mkdir -p $(@D)
	@echo "LINT $<"
	@$(COMPILE) -Werror -fsyntax-only -MMD -MP -MT $@ -MF $(@:.ok=.d) $<
	@clang-tidy --quiet $< -- $(LANGUAGE) -fno-caret-diagnostics
	@$(if $(filter src/%,$<),cppcheck --quiet --error-exitcode=1 --std=c11 --inline-suppr \
		--enable=warning --enable=performance --enable=portability --library=gtk \
		--library=posix '-DG_DEFINE_AUTOPTR_CLEANUP_FUNC(type$(COMMA)free)=' \
		'-DG_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(type$(COMMA)clear)=' -Isrc $<)
	@touch $@
COMMA = ,

lint: $(LINT_STAMPS)
	@clang-format --dry-run --Werror $(C_FILES)
	flake8 tests
	shellcheck .ci/run $(shell find src tests -name '*.sh')

format:
	@clang-format -i $(C_FILES)

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/src $(BUILD)/tests $(BUILD)/lint -name '*.d' 2>/dev/null)
endif
