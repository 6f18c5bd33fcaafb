# The drives' DOS. Each source is assembled for each model that has it.
DOS_SOURCES_1541 := $(wildcard dos/shared/*.s dos/1541/*.s dos/entries/*.s)
DOS_SOURCES_1571 := $(DOS_SOURCES_1541) $(wildcard dos/1571/*.s)
DOS_SOURCES_1581 := $(wildcard dos/shared/*.s dos/1581/*.s)
DOS_ROM_1541 := DOS=C000-10000
DOS_ROM_1571 := DOS=8000-10000
DOS_ROM_1581 := DOS=8000-10000
DOS_MODELS := 1541 1571 1581
DOS_INCLUDES := $(wildcard dos/*/*.inc) include/pin.inc include/macros.inc

.PHONY: dos
dos: $(DOS_MODELS:%=dos-%)

define dos_rules
DOS_OBJECTS_$1 := $(sort $(DOS_SOURCES_$1:dos/%.s=$(WORK)/dos/$1/%.o))

dos-$1: $$(DOS_OBJECTS_$1) $(WORK)/dos/$1.cfg
	@mkdir -p $(OUT)/dos
	@ld65 -C $(WORK)/dos/$1.cfg -o $(OUT)/dos -Ln $(WORK)/dos/$1.labels \
		--dbgfile $(WORK)/dos/$1.dbg $$(DOS_OBJECTS_$1)

$(WORK)/dos/$1/%.o: dos/%.s $(DOS_INCLUDES)
	@mkdir -p $$(@D)
	@ca65 -g --relax-checks -D MODEL=$1 -I include -I dos/shared -I dos -o $$@ $$<

$(WORK)/dos/$1.cfg: dos/$1/memory.cfg $$(DOS_OBJECTS_$1) $(WORK)/placer
	@{ cat $$<; od65 --dump-segsize $$(DOS_OBJECTS_$1) | $(WORK)/placer $(DOS_ROM_$1); } > $$@
endef
$(foreach model,$(DOS_MODELS),$(eval $(call dos_rules,$(model))))
