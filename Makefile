# Each target installs what it needs, and builds under build/. See docs/contributing.md.
PYTHON ?= python3
VENV ?= $(CURDIR)/build/venv
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 300
SOAK_SECONDS ?= 3600

LIBRARY_PACKAGES = libhwy-dev libcli11-dev libfmt-dev libyaml-cpp-dev nlohmann-json3-dev libpng-dev \
                   libfast-float-dev libutfcpp-dev libgtest-dev
BUILD_PACKAGES = g++ cmake ninja-build $(LIBRARY_PACKAGES)
CONDA_PACKAGES = clangxx libcxx-devel cmake ninja libhwy cli11 fmt nlohmann_json libpng zlib fast_float utfcpp
NEED = tools/install-packages.sh
CTEST = ctest --output-on-failure --no-tests=error --parallel $(JOBS) --test-dir
PYTEST = $(VENV)/bin/python -m pytest -q
CPP_FILES = $(shell find include src python tests examples bench fuzz -name '*.[ch]pp')
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)

.PHONY: demo program everything test test-install test-arm test-latest lint asan tsan fuzz soak bench wheel \
        build-packages venv clean
.NOTPARALLEL:

demo: program
	build/release/gridhelm plan examples/maps/warehouse.map --robot rover --from 1,1,east --to 38,17 \
	    --picture build/demo.html
	@echo "Open build/demo.html to replay the plan."

program: build-packages
	cmake --preset release --log-level=WARNING
	cmake --build --preset release --target gridhelm_cli

everything: build-packages venv
	cmake --preset release --log-level=WARNING -DGRIDHELM_PYTHON=ON -DGRIDHELM_BENCH=OFF \
	    -DPython_EXECUTABLE=$(VENV)/bin/python
	cmake --build --preset release

test: everything
	$(CTEST) build/release
	@$(NEED) chromium
	$(PYTEST)

test-install: everything wheel
	@$(NEED) git
	$(PYTEST) tests/install -m 'slow or not slow'

# One build serves both Highways: only the files that include the swapped headers are compiled again.
# qemu 7.2 itself aborts when a process forks while its other threads start and end, so one test is left out.
test-arm: venv
	@$(NEED) g++-aarch64-linux-gnu qemu-user cmake ninja-build
	tools/unpack-packages.sh build/arm/root arm64 libstdc++6 $(LIBRARY_PACKAGES)
	tools/conda-packages.sh build/arm/conda libhwy
	mkdir -p build/arm/highway
	cmake --preset arm --log-level=WARNING
	set -e; for headers in root/usr conda; do \
	    rm -rf build/arm/highway/hwy; cp -R build/arm/$$headers/include/hwy build/arm/highway; \
	    cmake --build --preset arm; \
	    $(CTEST) build/arm --exclude-regex Fork.LeavesAChild; \
	done
	GRIDHELM_PROGRAM=$(CURDIR)/build/arm/gridhelm-emulated $(PYTEST) tests/cli

# conda-forge compiles C++ against libstdc++. So fmt is used as headers, and two libraries are built from source.
test-latest: venv
	tools/conda-packages.sh build/latest/conda $(CONDA_PACKAGES)
	tools/unpack-packages.sh build/latest/sources source googletest yaml-cpp
	set -e; PATH="$(CURDIR)/build/latest/conda/bin:$$PATH"; \
	    cmake --preset latest --log-level=WARNING; \
	    cmake --build --preset latest; \
	    $(CTEST) build/latest
	GRIDHELM_PROGRAM=$(CURDIR)/build/latest/gridhelm $(PYTEST) tests/cli

lint: everything
	@$(NEED) clang-format-19 clang-tidy-19 libboost-graph-dev
	@clang-format-19 --dry-run --Werror $(CPP_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	@tools/compiled-files.sh build/release $(filter %.cpp,$(CPP_FILES)) | xargs -n 1 -P $(JOBS) clang-tidy-19 --quiet \
	    -p build/release --config-file=.clang-tidy --extra-arg=-w --extra-arg=-fno-caret-diagnostics \
	    --extra-arg=-I$(CURDIR)/src

# The two tests left out would add minutes to CI. Other tests take the same searches through the sanitizers.
asan: build-packages venv
	cmake --preset asan --log-level=WARNING
	cmake --build --preset asan
	$(CTEST) build/asan --exclude-regex TimedSearch.RandomRobots
	GRIDHELM_PROGRAM=$(CURDIR)/build/asan/gridhelm $(PYTEST) tests/cli

# setarch turns off address randomisation, which older ThreadSanitizers cannot cope with.
tsan: build-packages venv
	cmake --preset tsan --log-level=WARNING
	cmake --build --preset tsan --target planner_tests cli_tests gridhelm_cli
	setarch -R build/tsan/tests/planner_tests --gtest_filter='Threads.*:Batch.*:Jobs.*'
	setarch -R build/tsan/tests/cli_tests
	GRIDHELM_PROGRAM=$(CURDIR)/build/tsan/gridhelm setarch -R $(PYTEST) tests/cli -k 'threads or table'

fuzz: build-packages
	@$(NEED) clang-19 libclang-rt-19-dev
	cmake --preset fuzz --log-level=WARNING
	cmake --build --preset fuzz --target fuzzers
	fuzz/run $(FUZZ_SECONDS)

# The tests that compare the searches with plain ones, on new seeds until the time is up.
soak: everything
	@round=0; end=$$(($$(date +%s) + $(SOAK_SECONDS))); while [ $$(date +%s) -lt $$end ]; do \
	    round=$$((round + 1)); echo "GRIDHELM_ROUND=$$round"; \
	    for tests in search planner; do \
	        GRIDHELM_ROUND=$$round build/release/tests/$${tests}_tests --gtest_brief=1 \
	            --gtest_filter='*Search*:Board*:Reserv*' || exit 1; \
	    done; \
	done

bench: everything
	@$(NEED) libboost-graph-dev time
	cmake --preset release --log-level=WARNING -DGRIDHELM_BENCH=ON
	cmake --build --preset release
	$(VENV)/bin/python bench/run.py
	PYTHONPATH=build/release/python $(VENV)/bin/python bench/python_bench.py
	$(VENV)/bin/python bench/scale.py

wheel: build-packages venv
	$(VENV)/bin/pip install --quiet auditwheel build patchelf wheel
	PATH="$(VENV)/bin:$$PATH" tools/make-wheel.sh

build-packages:
	@$(NEED) $(BUILD_PACKAGES)

venv:
	@$(NEED) python3-dev python3-venv
	@cmp -s requirements-dev.txt $(VENV)/installed.txt || { \
	    $(PYTHON) -m venv $(VENV) && \
	    $(VENV)/bin/pip install --quiet --disable-pip-version-check --requirement requirements-dev.txt && \
	    cp requirements-dev.txt $(VENV)/installed.txt; }

clean:
	rm -rf build dist
