# Everything is installed into .venv, so the system Python is never touched.
PYTHON ?= python3
VENV := .venv
BIN := $(VENV)/bin
PIP := $(BIN)/python -m pip install --quiet --disable-pip-version-check

# An editable install follows edits to Python files, but not new files or compiled sources.
# The stamp is named after a checksum of those, so it goes missing when they change.
FINGERPRINT := $(shell { find vfr_fast -type f ! -path '*/__pycache__/*' ! -name '.*'; \
	find pyproject.toml CMakeLists.txt csrc python -type f ! -name '.*' -exec cksum {} +; \
	} | LC_ALL=C sort | cksum | cut -d ' ' -f 1)
INSTALLED := $(VENV)/installed-$(FINGERPRINT)

# Prints the list at a path of keys in pyproject.toml, one item a line.
REQUIREMENTS := $(BIN)/python -c 'import functools, sys, tomllib; \
	project = tomllib.load(open("pyproject.toml", "rb")); \
	print(*functools.reduce(dict.__getitem__, sys.argv[1:], project), sep="\n")'

MAKEFLAGS += --no-print-directory
JOBS := $(shell getconf _NPROCESSORS_ONLN)
CONFIGURE_TESTS := $(BIN)/cmake -S csrc --log-level=WARNING -DVFR_TESTS=ON \
	-DCMAKE_RULE_MESSAGES=OFF -DCMAKE_BUILD_TYPE=Debug
CTEST := $(BIN)/ctest --parallel $(JOBS) --output-on-failure --no-tests=error --test-dir
WITH_TOOLS := PATH="$$PWD/$(BIN):$$PATH"

.PHONY: demo install test lint test-python test-c test-arm test-clang test-library test-packages \
	llm bench clean
.DELETE_ON_ERROR:
.NOTPARALLEL:

demo: install
	$(BIN)/vfr ask -f examples/race.txt

install: $(INSTALLED)

test: lint test-c test-arm test-python

test-python: install $(VENV)/extra-test $(VENV)/extra-eval $(VENV)/extra-dask
	$(BIN)/pytest

lint: install $(VENV)/extra-test
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy

# CI adds -Werror with TEST_CFLAGS, and the sanitizers with SANITIZE; not every compiler has them.
test-c: $(VENV)/build-tools
	@$(CONFIGURE_TESTS) -B build/c-tests -DCMAKE_C_FLAGS="-O1 $(TEST_CFLAGS) $(SANITIZE)"
	@$(BIN)/cmake --build build/c-tests --parallel $(JOBS)
	$(CTEST) build/c-tests

# The CPUs of the Raspberry Pi 4 and 5.
test-arm: $(VENV)/build-tools
ifeq ($(shell command -v aarch64-linux-gnu-gcc >/dev/null && command -v qemu-aarch64),)
	@echo "The ARM tests are skipped: sudo apt install gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user"
else
	@$(CONFIGURE_TESTS) -B build/arm-tests -DCMAKE_C_FLAGS="-O2 $(TEST_CFLAGS)" \
		--toolchain tests/aarch64.cmake
	@$(BIN)/cmake --build build/arm-tests --parallel $(JOBS)
	QEMU_CPU=cortex-a72 $(CTEST) build/arm-tests
	QEMU_CPU=cortex-a76 $(CTEST) build/arm-tests
endif

test-clang: $(VENV)/build-tools
	@CC=clang $(CONFIGURE_TESTS) -B build/clang-tests -DCMAKE_C_FLAGS="-O2 $(TEST_CFLAGS)"
	@$(BIN)/cmake --build build/clang-tests --parallel $(JOBS)
	$(CTEST) build/clang-tests

test-library: $(VENV)/build-tools $(VENV)/extra-test
	@$(WITH_TOOLS) CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) pytest tests/installing/test_library.py

# This compiles the package three times. CI keeps to one, with ONLY="not recompiles".
test-packages: $(VENV)/build-tools $(VENV)/extra-test
	@$(WITH_TOOLS) CMAKE_BUILD_PARALLEL_LEVEL=$(JOBS) \
		pytest tests/installing/test_packages.py -m "$(ONLY)"

# llama.cpp is built with the flags that suit this CPU, unless CMAKE_ARGS gives others.
llm: install
	@CMAKE_ARGS="$${CMAKE_ARGS:-$$($(BIN)/vfr info | sed -n 's/^Advised flags: *//p')}" \
		$(MAKE) $(VENV)/extra-llm

bench: install $(VENV)/extra-test $(VENV)/extra-bench
	$(BIN)/pytest bench

clean:
	rm -rf $(VENV) build

$(VENV)/created:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python 3.11 or newer is needed: install it, or name it with make PYTHON=python3.12" >&2; exit 1; }
	@$(PYTHON) -c 'import ensurepip, venv' 2>/dev/null || \
		{ echo "Python's venv module is missing: sudo apt install python3-venv" >&2; exit 1; }
	@test -f "$$($(PYTHON) -c 'import sysconfig; print(sysconfig.get_path("include"))')/Python.h" || \
		{ echo "Python.h is missing: sudo apt install python3-dev (python3-devel on Fedora)" >&2; exit 1; }
	$(PYTHON) -m venv $(VENV)
	@touch $@

# The build tools stay in .venv, so that a rebuild compiles only what changed.
$(VENV)/build-tools: pyproject.toml $(VENV)/created
	@echo "Installing the build tools"
	@$(REQUIREMENTS) build-system requires > $@.txt
	@$(PIP) --no-compile -r $@.txt cmake ninja
	@touch $@

$(INSTALLED): $(VENV)/build-tools
	@echo "Building and installing vfr-fast"
	@rm -f $(VENV)/installed-*
	@$(WITH_TOOLS) $(PIP) --no-build-isolation --editable .
	@touch $@

$(VENV)/extra-llm: NOTE := (this compiles llama.cpp, which takes a quarter of an hour on one core)
$(VENV)/extra-%: pyproject.toml $(VENV)/created
	@echo "Installing the $* extra $(NOTE)"
	@$(REQUIREMENTS) project optional-dependencies $* > $@.txt
	@$(PIP) -r $@.txt
	@touch $@
