# `make test-versions` builds with what Debian 12 lacks: the oldest GLib that topicle supports, and
# a new GCC and libxml2. It then runs the tests that lean most on the two libraries. All three come
# from conda-forge, through micromamba.
VERSIONS = $(abspath $(BUILD))/versions
VERSION_PACKAGES = glib=2.72 gcc_impl_linux-64=14 'libxml2-devel>=2.14'
VERSION_TESTS = $(addprefix tests/cli/,program/test_command_line.py read/test_read_formats.py \
	report/test_export.py report/test_retractions.py)
# The other libraries are the system's, so its C library must be too.
MULTIARCH = $(shell $(CC) -print-multiarch)
VERSION_CC = $(VERSIONS)/tools/bin/x86_64-conda-linux-gnu-gcc --sysroot=/ -B/usr/lib/$(MULTIARCH) \
	-idirafter /usr/include/$(MULTIARCH)

.PHONY: test-versions

$(VERSIONS)/tools/ready: tests/versions/versions.mk
	micromamba create -q -y -p $(@D) --override-channels -c conda-forge $(VERSION_PACKAGES)
	@mkdir -p $(VERSIONS)/pkgconfig
	@cp $(addprefix $(@D)/lib/pkgconfig/,glib-2.0.pc libpcre.pc libxml-2.0.pc) $(VERSIONS)/pkgconfig
	@touch $@

test-versions: $(VERSIONS)/tools/ready
	PKG_CONFIG_PATH=$(VERSIONS)/pkgconfig $(MAKE) BUILD=$(VERSIONS) CC='$(VERSION_CC)' CFLAGS=-O0 \
		LDFLAGS=-Wl,-rpath,$(VERSIONS)/tools/lib,--allow-shlib-undefined $(VERSIONS)/topicle
	TOPICLE=$(VERSIONS)/topicle $(PYTEST) -q -p no:cacheprovider $(VERSION_TESTS)
