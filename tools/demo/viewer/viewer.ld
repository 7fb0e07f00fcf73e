/* The console copies the 0xFC0 bytes after the ROM's header here and runs them. */
MEMORY { boot : ORIGIN = 0xA4000040, LENGTH = 0xFC0 }

SECTIONS {
    .text : { *(.start) *(.text*) *(.rodata*) } > boot
    /DISCARD/ : { *(*) }
}
