; Fixed addresses. Each `at` or `entry` opens a segment named after its address, and the placer
; refuses those that overlap and fits each `piece` into a gap between them. Sources can therefore be
; grouped by subject, wherever their parts lie in the ROM.

; Places what follows at `address`, written as $ and four upper-case digits.
.macro at address
        .segment .sprintf("AT_%04X", address)
        .assert * = address, lderror, .sprintf("a piece is not at $%04X", address)
.endmacro

; Places a routine that programs may jump to.
.macro entry address
        at address
        entry_here address
.endmacro

; Marks an entry point in the middle of a piece, which the code above it falls into.
.macro entry_here address
        .assert * = address, lderror, .sprintf("entry point $%04X has moved", address)
        entry_at address
.endmacro

; Marks an entry point that is not here, such as one within an instruction.
.macro entry_at address
        .pushseg
        .segment "ENTRY_POINTS"
        .word address
        .popseg
.endmacro

; Opens a routine or table, labelled `name`, that may lie anywhere in either ROM. Nothing may fall
; into it or out of it, and only jumps and calls reach it. Programs switch BASIC out and keep the
; KERNAL, so the pieces of a source that defines KERNAL_SOURCE stay in that ROM.
.macro piece name
        .ifdef KERNAL_SOURCE
        .segment .sprintf("KERNAL_%s", .string(name))
        .else
        .segment .sprintf("PIECE_%s", .string(name))
        .endif
name:
.endmacro
