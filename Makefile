# Each target sets up all that it needs. docs/development.md has the details.

BUILD ?= build
PREFIX ?= /usr/local
PYTHON ?= python3
VENV := .venv

ifndef MLIR_DIR
MLIR_DIR := /usr/lib/llvm-22/lib/cmake/mlir
PYTHON := /usr/bin/python3
CLANG_SUFFIX := -22
PACKAGES := ca-certificates clang-22 clang-format-22 clang-tidy-22 cmake \
  libclang-rt-22-dev libmimalloc-dev libmlir-22-dev libomp-22-dev libpolly-22-dev \
  libzstd-dev llvm-22-dev llvm-22-tools mlir-22-tools ninja-build python3-dev python3-venv z3 \
  zlib1g-dev
else
CLANG_SUFFIX := $(if $(shell command -v clang-22),-22)
endif

CC := clang$(CLANG_SUFFIX)
CXX := clang++$(CLANG_SUFFIX)
CHECK := $(VENV)/bin/python utils/check.py --clang-suffix=$(CLANG_SUFFIX)

.PHONY: all demo install test bench bench-counts bench-gpu wheel test-wheel sanitize format
.PHONY: docs fuzz clean packages

# Given as variables of CMake, compilers whose path has changed would wipe its cache.
all: packages $(VENV)/installed
	CC="$(CC)" CXX="$(CXX)" cmake -S . -B "$(BUILD)" -G Ninja --log-level=WARNING \
	  -DCMAKE_BUILD_TYPE=Release -DMLIR_DIR="$(MLIR_DIR)" \
	  -DPARE_PYTHON=ON -DPython_EXECUTABLE="$(abspath $(VENV))/bin/python" $(CMAKE_FLAGS)
	cmake --build "$(BUILD)"

demo: all
	$(VENV)/bin/python examples/demo.py --build "$(BUILD)"

install: all
	cmake --install "$(BUILD)" --prefix "$(PREFIX)"

test: all
ifdef PACKAGES
	@sh utils/install-packages.sh gdb ocl-icd-libopencl1 oclgrind pocl-opencl-icd
endif
	@$(CHECK) --build "$(BUILD)"

fuzz: all
ifdef PACKAGES
	@sh utils/install-packages.sh ocl-icd-libopencl1 pocl-opencl-icd
endif
	$(VENV)/bin/python test/Fuzz/Inputs/fuzz.py --bin "$(BUILD)/bin" --output "$(BUILD)/fuzz" \
	  $(FUZZ_FLAGS)

bench: all
ifdef PACKAGES
	@sh utils/install-packages.sh libopenblas-serial-dev
endif
	$(VENV)/bin/python bench/run.py --build "$(BUILD)" --clang "$(CC)" $(BENCH_FLAGS)

bench-counts: all
	$(VENV)/bin/python bench/counts_page.py --bin "$(BUILD)/bin" --clang "$(CC)" $(BENCH_FLAGS)

bench-gpu: all
	PATH="$$PATH:$$(echo $(abspath $(VENV))/lib/*/site-packages/nvidia/cuda_nvcc/bin)" \
	  $(VENV)/bin/python bench/gpu_build.py --build "$(BUILD)" --output "$(BUILD)/bench-gpu" \
	  --clang "$(CC)" --mlir-tools "$(MLIR_DIR)/../../../bin" $(BENCH_FLAGS)
	$(VENV)/bin/python -B "$(BUILD)/bench-gpu/run.py" --if-device

# auditwheel copies in the libraries that the package needs.
wheel: packages $(VENV)/installed
	rm -f build-wheel/*.whl dist/*.whl
	MLIR_DIR="$(MLIR_DIR)" $(VENV)/bin/python -m pip wheel . --verbose --no-deps \
	  --no-build-isolation --config-settings=build-dir=build-wheel --wheel-dir build-wheel
	PATH="$(abspath $(VENV))/bin:$$PATH" auditwheel repair build-wheel/*.whl --wheel-dir dist

test-wheel: wheel
	MLIR_DIR="$(MLIR_DIR)" $(VENV)/bin/pytest test/Wheel

sanitize: packages $(VENV)/installed
	$(MAKE) all BUILD=build-sanitize CMAKE_FLAGS="-DPARE_SANITIZE=ON -DPARE_PYTHON=OFF $(CMAKE_FLAGS)"
	@$(CHECK) --build build-sanitize --only=lit

docs: all
	$(VENV)/bin/python utils/reference.py --llvm "$(MLIR_DIR)/../../.." --build "$(BUILD)"

format: packages $(VENV)/installed
	@$(CHECK) --reformat

clean:
	rm -rf build build-sanitize build-wheel dist $(VENV)

packages:
ifdef PACKAGES
	@sh utils/install-packages.sh $(PACKAGES)
endif

$(VENV)/installed: utils/requirements.txt | packages
	@echo "Installing into $(VENV):" $$(grep -v '^#' $<)
	$(PYTHON) -m venv $(VENV)
	$(VENV)/bin/python -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
