; Reset: the cartridge, the chips, the memory and the vectors.

.include "kernal.inc"

.export reset, find_cartridge, restore_vectors, copy_vectors, reset_memory, reset_chips

BASIC_COLD_START = $A000
SCREEN_PAGE = $04
FIRST_FREE_PAGE = $08
LEFT_BENEATH_ROM = $55

; A fixed sequence: cartridges do the first steps themselves and join it at the next.
        entry $FCE2
reset:  ldx #$FF
        entry_here $FCE4
        sei
        entry_here $FCE5
        txs
        entry_here $FCE6
        cld
        entry_here $FCE7
        jsr find_cartridge
        bne @no_cartridge
        entry_here $FCEC
        jmp (CARTRIDGE_COLD_START)
        entry_here $FCEF
@no_cartridge:
        stx VIC_CONTROL_2
        entry_here $FCF2
        jsr reset_chips
        entry_here $FCF5
        jsr reset_memory
        entry_here $FCF8
        jsr restore_vectors
        entry_here $FCFB
        jsr start_editor
        entry_here $FCFE
        cli
        entry_here $FCFF
        jmp (BASIC_COLD_START)

; Out: Z set if a cartridge's signature is at $8004.
        entry $FD02
find_cartridge:
        ldx #SIGNATURE_LENGTH
@next:  lda signature-1,x
        cmp CARTRIDGE_SIGNATURE-1,x
        bne @done
        dex
        bne @next
@done:  rts

; Programs copy it, to survive a reset.
        at $FD10
signature:
        .byte 'C' | $80, 'B' | $80, 'M' | $80, "80"
SIGNATURE_LENGTH = * - signature

; RESTOR.
        entry $FD15
restore_vectors:
        ldx #<default_vectors
        ldy #>default_vectors
        entry_here $FD19
        clc
; VECTOR. In: X/Y = a table, which gets the vectors if carry is set and else replaces them. It is
; written either way, so RESTOR leaves a copy in the RAM below the ROM.
        entry_here $FD1A
copy_vectors:
        sty io_load_address+1
        stx io_load_address
        ldy #VECTOR_BYTES-1
@next:  lda (io_load_address),y
        bcc @store
        lda irq_vector,y
@store: sta (io_load_address),y
        sta irq_vector,y
        dey
        bpl @next
        rts

; Programs read this table.
        at $FD30
default_vectors:
        .word default_irq, default_brk, default_nmi
        .word default_open, default_close, default_chkin, default_chkout, default_clrchn
        .word default_chrin, default_chrout, default_stop, default_getin, default_clall
        .word default_brk, default_load, default_save
VECTOR_BYTES = * - default_vectors

; RAMTAS: clears the variables and finds where RAM ends.
        entry $FD50
reset_memory:
        lda #0
        entry_here $FD52
        tay
@clear: sta $0300,y
        sta $0200,y
        sta $0002,y
        iny
        bne @clear
        lda #<TAPE_BUFFER
        sta tape_buffer
        lda #>TAPE_BUFFER
        sta tape_buffer+1

; RAM can end only at a cartridge, at BASIC or at the chips, so a byte in each 4 KiB from the first
; of them on is enough to try. It is RAM if it can be inverted.
        ldx #>CARTRIDGE_COLD_START
@try:   stx io_start+1
        cpx #>VIC
        beq found_rom
        jsr invert_byte
        bne @rom
        jsr invert_byte
        txa
        ora #$0F
        tax
        inx
        bne @try
@rom:   lda #LEFT_BENEATH_ROM
        sta (io_start),y
        bne found_rom

; Inverts byte Y from io_start. Out: Z set if it has taken the new value.
        piece invert_byte
        lda (io_start),y
        eor #$FF
        sta (io_start),y
        eor (io_start),y
        rts

; In: Y and io_start's high byte = the top of memory.
        entry $FD88
found_rom:
        tya
        tax
        ldy io_start+1
; In: X/Y = the same.
        entry_here $FD8C
        clc
        entry_here $FD8D
        jsr set_memory_top
        entry_here $FD90
        lda #FIRST_FREE_PAGE
        sta memory_bottom+1
        entry_here $FD95
        lda #SCREEN_PAGE
        sta screen_page
        rts

; IOINIT. A port's value is set before its direction, so that no line glitches.
        entry $FDA3
reset_chips:
        lda #CIA_ALL_SOURCES
        sta CIA1_INTERRUPT
        sta CIA2_INTERRUPT
        sta CIA1_PORT_A                 ; also MATRIX_STOP_LINE
        tya
        pha
        ldx #CHIP_DEFAULTS-2
@next:  ldy chip_defaults,x
        lda chip_defaults+1,x
        sta BOTH_CIAS,y
        dex
        dex
        bpl @next
        inx
        pla
        tay
        lda #0
        sta SID_VOLUME
        jmp reset_ports

; The last mirror of CIA 1 lies just below CIA 2, so one index reaches both.
BOTH_CIAS = CIA2_PORT_A - 16
.macro chip_default register, value
        .byte (register & $0F) | (register & $0100) >> 4, value
.endmacro

; From the last to the first.
        piece chip_defaults
        chip_default CIA1_DIRECTION_A, $FF
        chip_default CIA1_DIRECTION_B, 0
        chip_default CIA2_DIRECTION_B, 0
        chip_default CIA1_CONTROL_A, CIA_ONE_SHOT
        chip_default CIA1_CONTROL_B, CIA_ONE_SHOT
        chip_default CIA2_CONTROL_A, CIA_ONE_SHOT
        chip_default CIA2_CONTROL_B, CIA_ONE_SHOT
CHIP_DEFAULTS = * - chip_defaults

; Freezers set up the rest themselves.
        entry $FDCB
reset_ports:
        lda #%00000111                  ; the VIC-II's first bank; the serial bus released
        entry_here $FDCD
        sta CIA2_PORT_A
        entry_here $FDD0
        lda #%00111111
        sta CIA2_DIRECTION_A
; Programs that run on a copy of the ROM patch this operand.
        entry_here $FDD5
        lda #%11100111                  ; both ROMs and I/O; the tape motor off
        sta PORT
        lda #%00101111
        sta PORT_DIRECTION
        .assert * = start_jiffy_timer, lderror, "reset_chips must fall into start_jiffy_timer"

; Cartridges that were turned into files start by JMP ($FC2A), where the original happens to hold the
; address that follows a cartridge's header.
        at $FC2A
        .word CARTRIDGE_SIGNATURE + SIGNATURE_LENGTH
