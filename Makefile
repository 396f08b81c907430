# Each target installs what it needs, and builds under build/. See docs/contributing.md.
PYTHON ?= python3
VENV ?= $(CURDIR)/build/venv
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
FUZZ_SECONDS ?= 300
SOAK_SECONDS ?= 3600

BUILD_PACKAGES = g++ cmake ninja-build libhwy-dev libcli11-dev libfmt-dev libyaml-cpp-dev \
                 nlohmann-json3-dev libpng-dev libfast-float-dev libutfcpp-dev libgtest-dev
NEED = tools/install-packages.sh
PYTEST = $(VENV)/bin/python -m pytest -q
CPP_FILES = $(shell find include src python tests examples bench fuzz -name '*.[ch]pp')
export CMAKE_BUILD_PARALLEL_LEVEL ?= $(JOBS)

.PHONY: demo program everything test test-install lint asan tsan fuzz soak bench wheel build-packages venv clean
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
	@$(NEED) chromium
	ctest --test-dir build/release --output-on-failure --parallel $(JOBS)
	$(PYTEST)

test-install: everything wheel
	@$(NEED) git
	$(PYTEST) tests/install -m 'slow or not slow'

lint: everything
	@$(NEED) clang-format-19 clang-tidy-19 libboost-graph-dev
	@clang-format-19 --dry-run --Werror $(CPP_FILES)
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/ruff check
	$(VENV)/bin/mypy
	@echo $(filter %.cpp,$(CPP_FILES)) | xargs -n 4 -P $(JOBS) clang-tidy-19 --quiet -p build/release \
	    --extra-arg=-w --extra-arg=-fno-caret-diagnostics --extra-arg=-I$(CURDIR)/src

asan: build-packages venv
	cmake --preset asan --log-level=WARNING
	cmake --build --preset asan
	ctest --test-dir build/asan --output-on-failure --parallel $(JOBS)
	GRIDHELM_PROGRAM=$(CURDIR)/build/asan/gridhelm $(PYTEST) tests/cli

# Only the tests that start their own threads: the system's oneTBB is not instrumented, so its locks would not be seen.
tsan: build-packages
	cmake --preset tsan --log-level=WARNING
	cmake --build --preset tsan --target planner_tests
	setarch -R build/tsan/tests/planner_tests --gtest_filter='Threads.*'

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
