# The libraries, the manual page, installation and packages. The top Makefile includes this.
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
OBJCOPY ?= objcopy
LDCONFIG ?= /sbin/ldconfig
MAINTAINER ?= topicle

VERSION := $(shell sed -n 's/.*define TOPICLE_VERSION "\(.*\)"/\1/p' src/topicle.h)
SONAME = libtopicle.so.$(firstword $(subst ., ,$(VERSION)))
SHARED = libtopicle.so.$(VERSION)

.PHONY: install uninstall deb dist

all: $(addprefix $(BUILD)/,libtopicle.a $(SHARED) topicle.1 topicle.bash)

# Libraries: src/api and what it calls, without the commands that use the network.

LIBRARY_LIBS = $(filter-out -lcurl,$(LIBS))
API_OBJECTS = $(filter-out %/commands.o %/pubmed.o %/app.o,$(filter $(BUILD)/src/api/%,$(CORE_OBJECTS)))

$(BUILD)/src/api/library_commands.o: src/api/commands/commands.c
	@mkdir -p $(@D)
	@$(COMPILE) -DTP_WITHOUT_FETCH -MMD -MP -c $< -o $@

# In one object every other name can be made local, so none can clash with a program's own.
$(BUILD)/libtopicle.o: $(BUILD)/src/api/library_commands.o $(API_OBJECTS) $(BUILD)/core.a
	@$(LD) -r --force-group-allocation $^ -o $@
	@$(OBJCOPY) --wildcard --keep-global-symbol='topicle_*' $@

$(BUILD)/libtopicle.a: $(BUILD)/libtopicle.o
	@rm -f $@ && $(AR) rcs $@ $<

# nodelete: GLib keeps pointers into the library, so it must stay loaded.
$(BUILD)/$(SHARED): $(BUILD)/libtopicle.o
	@echo "LINK $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME),-z,nodelete $< $(LIBRARY_LIBS) -o $@
	@ln -sf $(SHARED) $(BUILD)/$(SONAME) && ln -sf $(SONAME) $(BUILD)/libtopicle.so

$(BUILD)/topicle.1: $(BUILD)/topicle
	@$< help --man >$@

$(BUILD)/topicle.bash: $(BUILD)/topicle
	@$< help --completion >$@

# Installation

DOCUMENTS = README.md docs/*.md docs/*.png docs/*/*.md corpora/*.*
DOCDIR = $(DATADIR)/doc/topicle
COMPLETION = $(DATADIR)/bash-completion/completions/topicle
REFRESH_LOADER = if [ -z "$(DESTDIR)" ] && [ -w /etc/ld.so.cache ]; then $(LDCONFIG); fi

install: all
	install -D $(BUILD)/topicle "$(DESTDIR)$(BINDIR)/topicle"
	install -Dm644 -t "$(DESTDIR)$(INCLUDEDIR)" src/topicle.h
	install -Dm644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libtopicle.a $(BUILD)/$(SHARED)
	ln -sf $(SHARED) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libtopicle.so"
	install -Dm644 -t "$(DESTDIR)$(DATADIR)/man/man1" $(BUILD)/topicle.1
	install -Dm644 $(BUILD)/topicle.bash "$(DESTDIR)$(COMPLETION)"
	@sed -e 's|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|; s|@VERSION@|$(VERSION)|' \
		-e 's|@LIBS@|$(filter -L% -l% -pthread,$(LIBRARY_LIBS))|' src/package/topicle.pc.in | \
		install -Dm644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/topicle.pc"
	@for file in $(wildcard $(DOCUMENTS)); do \
		install -Dm644 $$file "$(DESTDIR)$(DOCDIR)/$$file" || exit; done
	@$(REFRESH_LOADER)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/topicle" "$(DESTDIR)$(INCLUDEDIR)/topicle.h" \
		"$(DESTDIR)$(DATADIR)/man/man1/topicle.1" "$(DESTDIR)$(COMPLETION)"
	rm -f $(foreach file,libtopicle.a libtopicle.so $(SONAME) $(SHARED) pkgconfig/topicle.pc,\
		"$(DESTDIR)$(LIBDIR)/$(file)")
	rm -rf "$(DESTDIR)$(DATADIR)/doc/topicle"
	@$(REFRESH_LOADER)

# Packages

deb: all
	rm -rf $(BUILD)/deb
	umask 022 && $(MAKE) -s install DESTDIR=$(BUILD)/deb/debian/topicle PREFIX=/usr \
		LIBDIR=/usr/lib/$$(dpkg-architecture -q DEB_HOST_MULTIARCH)
	sh src/package/deb.sh $(BUILD)/deb $(VERSION) "$(MAINTAINER)" $(abspath $(BUILD))

# In a checkout, only the files that git tracks.
LIST_SOURCES = $(if $(wildcard .git),git ls-files -z,find $(wildcard src stopwords corpora tests \
	docs Makefile README.md pyproject.toml .ci .clang-* .flake8 .gitignore) -type f ! -name '*.pyc' -print0)

dist:
	@mkdir -p $(BUILD)
	$(LIST_SOURCES) >$(BUILD)/sources.list
	tar --create --gzip --file $(BUILD)/topicle-$(VERSION).tar.gz --owner=0 --group=0 \
		--numeric-owner --transform 's|^|topicle-$(VERSION)/|S' --null -T $(BUILD)/sources.list
