# make deps verify   build, run the studies, write the report to build/report
# make deps test     build and run the tests
# make deps check    verify, and compare with ci/baseline.json; `make baseline` renews it
# docs/developing.md has the other targets.
# TIER=full runs every variant.

VERSION := 0.1.0
BUILD ?= build
TIER ?= quick
PREFIX ?= /usr/local
# ARCH= gives a build that runs on any processor of this family.
# GCC 12 has no costs for AVX-512 on AMD, and Intel's make the sweeps a tenth faster there.
ARCH ?= -march=native $(if $(shell grep -m1 -ow avx512f /proc/cpuinfo),-mtune=icelake-server -mprefer-vector-width=512)
# Numbers in a packet: 4 or 8.
LANES ?= $(if $(filter __AVX512F__,$(shell $(CC) $(ARCH) -dM -E - </dev/null)),8,4)
CFLAGS ?= -O3 -g
# Reports get a copy of it, to typeset their formulas.
KATEX ?= /usr/share/javascript/katex

# Without contraction, walls and exact solutions round alike on every processor.
LANGUAGE := -std=c11 -D_POSIX_C_SOURCE=200809L -D_XOPEN_SOURCE=700 -D_DEFAULT_SOURCE -I. -I$(BUILD) \
            -ffp-contract=off -fno-math-errno
WARNINGS := -Wall -Wextra -Werror -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wno-psabi
# Unlike GCC, Clang objects to initializers that leave members at zero, to long strings in lists, and
# to a simd loop that it cannot vectorize.
WARNINGS += $(if $(findstring clang,$(CC)),-Wno-missing-field-initializers -Wno-string-concatenation -Wno-pass-failed)
OPENMP ?= -fopenmp
COMPILE := $(CC) $(LANGUAGE) $(WARNINGS) $(OPENMP) $(ARCH) $(CFLAGS)

# Expanded in recipes only, so that `deps` can install the libraries in the same call.
PACKAGES := gsl gio-2.0 jansson expat libdeflate hdf5
includes = $(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(1)))
LIBRARIES = $(shell pkg-config --libs $(PACKAGES)) -lcsv -ldl -lm

sources = $(sort $(shell find $(1) -name '*.c'))
objects = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
LIBRARY_SOURCES := $(call sources,core analytic reports harness)
CASE_SOURCES := $(call sources,cases)
TEST_SOURCES := $(wildcard tests/*.c)
FIXTURE_SOURCES := $(call sources,tests/fixtures)
FUZZ_SOURCES := $(call sources,tests/fuzz)
SOURCES := $(LIBRARY_SOURCES) $(CASE_SOURCES) $(TEST_SOURCES) $(FIXTURE_SOURCES) $(FUZZ_SOURCES)
PEER_SOURCES := $(call sources,peers)
PLUGIN_SOURCES := $(call sources,templates examples tests/plugins tests/install) $(PEER_SOURCES)
PYTHON_SOURCES := $(sort $(shell find ci examples peers -name '*.py'))
PUBLIC_HEADERS := $(sort $(shell find include core analytic harness reports -name '*.h'))
HEADERS := $(PUBLIC_HEADERS) $(shell find cases tests peers -name '*.h')
GENERATED := $(BUILD)/version.h $(BUILD)/lane_count.h $(BUILD)/pmv_interface.h \
             $(patsubst %,$(BUILD)/%.bytes,$(wildcard reports/pages/report.*))
AFTER_DEPS := $(filter deps,$(MAKECMDGOALS))

.PHONY: all deps verify check baseline costs paper install uninstall dist deb docs test slurm browser \
        installs adapters bench-peers fuzz sanitize coverage mutants timing-trials matrix lint format \
        clean FORCE
.DELETE_ON_ERROR:
.PRECIOUS: $(BUILD)/python/%/ready $(BUILD)/%.bytes

all: $(BUILD)/pmv

deps:
	@CC='$(CC)' sh ci/deps.sh $(MAKECMDGOALS)

verify: $(BUILD)/pmv
	$(BUILD)/pmv run --tier $(TIER) --out $(BUILD)/report $(if $(filter quick,$(TIER)),--since ci/baseline.json)

check: verify
	$(BUILD)/pmv compare ci/baseline.json $(BUILD)/report --out $(BUILD)/compare

baseline: $(BUILD)/pmv
	$(BUILD)/pmv run --tier quick --out $(BUILD)/report
	$(BUILD)/pmv baseline $(BUILD)/report ci/baseline.json

costs: $(BUILD)/pmv
	for tier in quick full; do $(BUILD)/pmv run --tier $$tier --out $(BUILD)/costs/$$tier || exit; done
	python3 ci/costs.py $(BUILD)/costs/quick/results.csv $(BUILD)/costs/full/results.csv >$(BUILD)/costs.c
	mv $(BUILD)/costs.c cases/costs.c

paper: $(BUILD)/pmv
	$(BUILD)/pmv paper --out $(BUILD)/paper

# Not every shell expands the tilde of PREFIX=~/.local.
ROOT = $(DESTDIR)$(patsubst ~%,$(HOME)%,$(PREFIX))
install: $(BUILD)/pmv
	sh packaging/install.sh $(BUILD) '$(ROOT)' $(VERSION) '$(PACKAGES)'

uninstall:
	sh packaging/uninstall.sh '$(ROOT)'

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=pmv-$(VERSION)/ -o $(BUILD)/pmv-$(VERSION).tar.gz HEAD

deb: | $(AFTER_DEPS)
	$(MAKE) install BUILD=$(BUILD)/portable ARCH= CFLAGS=-O3 PREFIX=/usr DESTDIR=$(BUILD)/portable/root
	sh packaging/deb.sh $(BUILD)/portable/root $(VERSION) $(BUILD)

docs: $(BUILD)/pmv
	for shelf in studies methods problems; do $(BUILD)/pmv list $$shelf --markdown >docs/$$shelf.md || exit; done

test: $(BUILD)/tests $(BUILD)/pmv $(BUILD)/faulty-suite
	PMV_BUILD='$(abspath $(BUILD))' PMV_SOURCE='$(CURDIR)' $(BUILD)/tests --timeout 600 $(TEST_OPTIONS)

slurm: $(BUILD)/pmv
	sh tests/slurm/run.sh $(BUILD)/pmv

browser: $(BUILD)/pmv $(BUILD)/python/tests/browser/ready
	PMV=$(abspath $(BUILD))/pmv $(BUILD)/python/tests/browser/bin/pytest -q -p no:cacheprovider tests/browser

installs: deb dist
	sh tests/install/run.sh $(BUILD) $(VERSION)

SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all
sanitize: | $(AFTER_DEPS)
	$(MAKE) test BUILD=$(BUILD)/sanitize TEST_OPTIONS="--filter '!(tutorial|install)/*'" \
	    CFLAGS='-O1 -g1 $(SANITIZERS)'

# Each set of Python packages gets an environment of its own.
$(BUILD)/python/%/ready: %/requirements.txt | $(AFTER_DEPS)
	python3 -m venv --clear $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

ADAPTERS ?= taichi pysph
adapters: $(addprefix adapter/,$(ADAPTERS))
adapter/%: $(BUILD)/pmv $(BUILD)/python/examples/%/ready
	for ini in examples/$*/*.ini; do PATH='$(abspath $(BUILD))/python/examples/$*/bin':"$$PATH" \
	    $(BUILD)/pmv drive $$ini --out $(BUILD)/adapters/$$(basename $$ini .ini) || exit; done

PEERS ?= 'peers/*'
bench-peers: $(BUILD)/pmv $(BUILD)/python/peers/ready
	PMV_PEERS='$(CURDIR)/peers' PMV_PEERS_PYTHON='$(abspath $(BUILD))/python/peers/bin/python' \
	    $(BUILD)/pmv bench $(addprefix --plugin ,$(PEER_SOURCES)) $(PEERS) --tier $(TIER) \
	    --repeats 3 --memory 16000 --out $(BUILD)/bench-peers

# Clang counts NULL + 0, the end of an empty array, as an overflow.
FUZZ_SECONDS ?= 60
fuzz: | $(AFTER_DEPS)
	$(MAKE) $(BUILD)/fuzz/fuzzer BUILD=$(BUILD)/fuzz CC=clang OPENMP= \
	    CFLAGS='-O1 -g $(SANITIZERS) -fsanitize=fuzzer-no-link -fno-sanitize=pointer-overflow'
	sh tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS)

mutants: $(BUILD)/python/ci/ready
	$(BUILD)/python/ci/bin/python ci/mutants/plant.py $(BUILD)/mutants $(MUTANTS)

timing-trials: $(BUILD)/python/ci/ready
	$(BUILD)/python/ci/bin/python ci/mutants/slow_down.py $(BUILD)/timing-trials

SEEDS ?= 20
BUILDS ?= CC=clang ARCH= LANES=8 CFLAGS=-O0
matrix: | $(AFTER_DEPS)
	+sh ci/matrix.sh $(BUILD)/matrix $(SEEDS) $(BUILDS)

# Counters make the core ten times slower, so only the cheap studies join the tests.
CHEAP_STUDIES := '*/conformance:*l' '*/conformance:t*' '*/alarms' '*/clock' sph/sums sph/geometry sph/surface sph/gradients \
    sph/wall-sums sph/corners mpm/ranges mpm/round-off sph/moving-walls sph/kernel-unity:lattice sph/kernel-unity:derivatives sph/wall-density:dx \
    sph/curvature:extraction sph/curvature:sphere sph/acoustic-wave sph/elliptical-drop sph/hydrostatic:walls \
    mpm/constitutive mpm/snow mpm/forces mpm/deformation-gradient mpm/scenes:balls \
    $(addprefix mpm/collision:,ceiling frames key-frames paddle turntable) \
    $(addprefix mpm/implicit:,amplification minres momentum newton trouble) \
    $(addprefix mpm/lagrangian:,chain gradient momentum patch transfer)
coverage: | $(AFTER_DEPS)
	if [ -d $(BUILD)/coverage ]; then find $(BUILD)/coverage -name '*.gcda' -delete; fi
	$(MAKE) test BUILD=$(BUILD)/coverage CFLAGS='-O3 -g1 --coverage' TEST_OPTIONS="--filter '!(tutorial|install)/*'"
	$(BUILD)/coverage/pmv run $(CHEAP_STUDIES) --out $(BUILD)/coverage/report >/dev/null
	sh ci/coverage.sh $(BUILD)/coverage

lint: $(addprefix tidy/,$(SOURCES) $(PLUGIN_SOURCES)) $(BUILD)/python/ci/ready | $(AFTER_DEPS)
	@clang-format --dry-run --Werror $(SOURCES) $(PLUGIN_SOURCES) $(HEADERS)
	shellcheck ci/*.sh tests/*/*.sh packaging/*.sh packaging/*.bash .ci/run
	sh ci/layers.sh
	$(BUILD)/python/ci/bin/ruff check --quiet
	$(BUILD)/python/ci/bin/ruff format --quiet --diff
	$(BUILD)/python/ci/bin/mypy --cache-dir $(BUILD)/python/mypy $(PYTHON_SOURCES)

# The analyzer gives up on a function after so many states; its default takes CI a minute longer.
tidy/%: $(GENERATED) | $(AFTER_DEPS)
	@clang-tidy --quiet $* -- $(LANGUAGE) -Iinclude -Wno-psabi -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=50000 $(call includes,$(PACKAGES) criterion)

format: | $(AFTER_DEPS)
	@clang-format -i $(SOURCES) $(PLUGIN_SOURCES) $(HEADERS)

clean:
	rm -rf $(BUILD)

$(BUILD)/libpmv.a: $(call objects,$(LIBRARY_SOURCES))
	@rm -f $@
	@$(AR) rcs $@ $^

# Plug-ins may call any function of the library, so the program has them all, and exports them.
$(BUILD)/pmv: $(call objects,$(CASE_SOURCES) $(LIBRARY_SOURCES)) | $(BUILD)/libpmv.a $(BUILD)/include
$(BUILD)/pmv: LIBRARIES += -rdynamic
$(BUILD)/faulty-suite: $(call objects,$(FIXTURE_SOURCES)) $(BUILD)/libpmv.a
$(BUILD)/tests: $(call objects,$(TEST_SOURCES) $(filter-out cases/main.c,$(CASE_SOURCES))) $(BUILD)/libpmv.a
$(BUILD)/tests: LIBRARIES += $(shell pkg-config --libs criterion)
$(BUILD)/fuzzer: $(call objects,$(FUZZ_SOURCES)) $(BUILD)/libpmv.a
$(BUILD)/fuzzer: LIBRARIES += -fsanitize=fuzzer
$(BUILD)/pmv $(BUILD)/faulty-suite $(BUILD)/tests $(BUILD)/fuzzer:
	@echo 'LD $@'
	@$(COMPILE) $(LDFLAGS) $^ $(LIBRARIES) -o $@

$(BUILD)/include: $(PUBLIC_HEADERS) $(BUILD)/lane_count.h $(BUILD)/pmv_interface.h $(wildcard templates/*.c)
	@rm -rf $@ && mkdir $@
	@cp $(filter include/% $(BUILD)/%,$^) $@
	@cp --parents $(filter-out include/% $(BUILD)/%,$^) $@

# Each layer sees only the libraries that it may use: core/ none, analytic/ GSL.
$(BUILD)/objects/%.o: INCLUDES = $(call includes,$(PACKAGES))
$(BUILD)/objects/core/%.o: INCLUDES =
$(BUILD)/objects/analytic/%.o: INCLUDES = $(call includes,gsl)
$(BUILD)/objects/tests/%.o: INCLUDES = $(call includes,$(PACKAGES) criterion)
# The sweeps gain a fifth from fused multiply-add, and rely on no exact cancellation.
SWEEPS := core/mpm/step.c core/mpm/passage.c core/mpm/elastic_forces.c core/math/svd.c core/geometry/huddle.c \
          core/sph/walls/integral.c core/sph/solid_triangle.c $(wildcard core/sph/schemes/*.c core/mpm/materials/*.c)
$(call objects,$(SWEEPS)): INCLUDES += -ffp-contract=fast
$(BUILD)/objects/%.o: %.c $(BUILD)/flags | $(GENERATED) $(AFTER_DEPS)
	@echo 'CC $<'
	@mkdir -p $(@D)
	@$(COMPILE) $(INCLUDES) -MMD -MP -c $< -o $@

$(BUILD)/%.bytes: %
	@mkdir -p $(@D)
	@od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

# Rewrites the target only when its text changes, so that what depends on it is rebuilt only then.
remember = mkdir -p $(@D) && printf '%s\n' $(1) >$@.new && \
           if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/flags: FORCE
	@$(call remember,'$(COMPILE)')

COMMIT = $(shell test -e .git && git describe --always --dirty 2>/dev/null || echo unknown)
PLUGIN_FLAGS = -std=gnu11 -ffp-contract=off -fno-math-errno -fopenmp -Wall -Wno-psabi \
               -Werror=implicit-function-declaration $(ARCH) $(filter-out --coverage,$(CFLAGS)) \
               $(call includes,gsl gio-2.0 jansson)
$(BUILD)/version.h: FORCE | $(AFTER_DEPS)
	@$(call remember,'#define PMV_VERSION "$(VERSION)"' '#define PMV_COMMIT "$(COMMIT)"' \
	    '#define PMV_PLUGIN_FLAGS "$(PLUGIN_FLAGS)"' '#define PMV_KATEX "$(KATEX)"')

$(BUILD)/lane_count.h: FORCE | $(AFTER_DEPS)
	@$(call remember,'#define PMV_LANES $(LANES)')

# Any change of a header may move a member, so the interface is named by their checksum.
CHECKSUM = $(shell cat $(PUBLIC_HEADERS) | cksum | cut -d' ' -f1)
$(BUILD)/pmv_interface.h: FORCE | $(AFTER_DEPS)
	@$(call remember,'#define PMV_INTERFACE "$(VERSION)-$(CHECKSUM)-$(LANES)"')

-include $(patsubst %.o,%.d,$(call objects,$(SOURCES)))
