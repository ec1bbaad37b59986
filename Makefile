# Short names for the usual jobs. CMake does the building, in $(BUILD); CMAKE_FLAGS passes it options.
BUILD ?= build
prefix ?= /usr/local
RESOURCE ?= /cpu/self
FUZZ_SECONDS ?= 60
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

# PETSc passes these. They only tell the library where to look at run time.
toolkits = $(if $(CUDA_DIR),-DSHEAF_CUDA_DIR="$(CUDA_DIR)") $(if $(ROCM_DIR),-DSHEAF_ROCM_DIR="$(ROCM_DIR)")
configure = cmake -S . -B "$(BUILD)" --log-level=NOTICE -DCMAKE_INSTALL_PREFIX="$(prefix)" $(toolkits) $(CMAKE_FLAGS)
build = MAKEFLAGS=-s cmake --build "$(BUILD)" --parallel $(JOBS)
here = $(shell cd "$(BUILD)" && pwd)

.PHONY: all compiler demo test test-gpu test-python test-pip test-aarch64 install staged bench checksums lint format clean
.PHONY: test-petsc test-large test-threads fuzz coverage
.NOTPARALLEL:

all: compiler
	$(configure) -DSHEAF_BUILD_TESTS=OFF
	$(build)

# CMake reads CC only once, so naming another compiler starts the build afresh.
compiler:
ifneq ($(origin CC),default)
	@echo "$(CC)" | cmp -s - "$(BUILD)/compiler" || rm -f "$(BUILD)/CMakeCache.txt"
	@mkdir -p "$(BUILD)" && echo "$(CC)" >"$(BUILD)/compiler"
endif

demo: all
	$(build) --target demo

# Threads that spin would take the cores from the tests that run beside them.
test: export OMP_WAIT_POLICY = passive
test: compiler
	$(configure) -DSHEAF_BUILD_TESTS=ON
	$(build)
	@cd "$(BUILD)" && ctest --verbose --parallel $(JOBS) $(CTEST_FLAGS) 2>&1 | awk -f "$(CURDIR)/tests/summary.awk"

# The GPU engine with no GPU: emulated, and compiled by the vendors' compilers where they are installed.
test-gpu: compiler
	$(configure) -DSHEAF_BUILD_TESTS=ON
	$(build) --target gpu_tests
	@cd "$(BUILD)" && ctest -C gpu -L '^(emulated|compiled)' --verbose --parallel $(JOBS) $(CTEST_FLAGS) 2>&1 | \
	  awk -f "$(CURDIR)/tests/summary.awk"

# The Python package: around the library built here, and as pip installs it.
test-python: all
	@tests/python/run "$(BUILD)" --quiet

test-pip: compiler
	$(configure) -DSHEAF_BUILD_TESTS=ON
	$(build) --target gpu_libraries
	@tests/python/installed "$(BUILD)"

# The factored bases' reference results would take three minutes under qemu.
test-aarch64:
	cmake -S . -B "$(BUILD)/aarch64" --log-level=NOTICE -DCMAKE_TOOLCHAIN_FILE="$(CURDIR)/cmake/aarch64.cmake" $(CMAKE_FLAGS)
	MAKEFLAGS=-s cmake --build "$(BUILD)/aarch64" --parallel $(JOBS) --target suite schedules
	@cd "$(BUILD)/aarch64" && ctest --verbose --parallel $(JOBS) -R '@/cpu/self\+baseline$$' -E '^factored@' 2>&1 | \
	  awk -f "$(CURDIR)/tests/summary.awk"

# What needs a card with 35 GB, or takes long on one.
test-large:
	BUILD="$(BUILD)" tests/gpu/on-card large

# These have builds of their own.
test-threads: override BUILD := $(BUILD)-threads
test-threads:
	$(configure) -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS="-g1 -fsanitize=thread"
	$(build) --target robustness
	@cd "$(BUILD)" && ctest --verbose -R '^robustness.threads' 2>&1 | awk -f "$(CURDIR)/tests/summary.awk"

fuzz: override BUILD := $(BUILD)-fuzz
fuzz:
	$(configure) -DCMAKE_C_COMPILER=clang
	$(build) --target fuzzers
	tests/fuzz/run "$(BUILD)" $(FUZZ_SECONDS)

coverage:
	tests/coverage "$(BUILD)-coverage" $(JOBS)

install: all
	DESTDIR="$(DESTDIR)" cmake --install "$(BUILD)" --prefix "$(prefix)"

staged: all
	DESTDIR= cmake --install "$(BUILD)" --prefix "$(here)/staged" >/dev/null

# PEER=prefix compares with a library installed there, and BASE=commit with that commit of Sheaf.
bench checksums: staged
	@PEER="$(PEER)" BASE="$(BASE)" bench/run $(subst bench,speed,$@) "$(here)/staged" "$(here)/bench" "$(RESOURCE)" $(GROUPS)

test-petsc: staged
	@tests/examples/petsc "$(here)/staged" "$(here)/petsc"

lint: compiler
	$(configure) -DSHEAF_BUILD_TESTS=ON
	@.ci/lint check "$(BUILD)" $(JOBS)

format:
	@.ci/lint format

clean:
	rm -rf "$(BUILD)"
