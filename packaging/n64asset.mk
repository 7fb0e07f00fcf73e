# n64asset for a checkout of zeldaret/oot. Put one line in its .make_options.mk:
#
#     include /usr/local/share/n64asset/n64asset.mk
#
# One `n64asset build` then takes the place of thousands of converter runs.

n64asset_here := $(dir $(lastword $(MAKEFILE_LIST)))
N64ASSET ?= $(n64asset_here)../../bin/n64asset

override TEXTURE_FILES_OUT :=
override ASSET_FILES_OUT :=

# The decomp's own pattern rules would still fire, through its .d files. These empty ones come first and so win.
# VERSION may not be set yet, so there is one set for each version.
$(foreach version,$(notdir $(wildcard baseroms/*)),\
    $(foreach kind,inc.c jpg.inc.c bin.inc.c,\
        $(eval build/$(version)/assets/%.$(kind): ;)))

# Make brings its own Makefile up to date before it reads the time of any other file. Any later, and under -j it
# would compare objects with the old times of their textures.
ifeq ($(filter clean assetclean distclean setup venv,$(MAKECMDGOALS)),)
$(firstword $(MAKEFILE_LIST)): | n64asset-build
endif

.PHONY: n64asset-build
n64asset-build:
	@$(N64ASSET) build $(VERSION)
