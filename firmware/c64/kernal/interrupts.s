; The ways into and out of IRQ, BRK and NMI. Programs time raster effects against their cycles and
; join them at almost any instruction, so the entry and exit sequences are fixed.

.include "kernal.inc"

.export default_irq, default_brk, default_nmi, leave_irq, enable_nmis

BREAK_FLAG = %00010000
BLINK_INTERVAL = 20
BASIC_WARM_START = $A002

        at $FFFA
        .word nmi, reset, irq

; Takes an IRQ by JSR.
        entry $FF43
        php
        pla
        and #<~BREAK_FLAG
        pha
; Reaches the handler in 29 cycles, with A, X and Y on the stack.
        entry_here $FF48
irq:    pha
        txa
        pha
        tya
        pha
        entry_here $FF4D
        tsx
        lda STACK+4,x
        and #BREAK_FLAG
        beq @hardware
        jmp (brk_vector)
        entry_here $FF58
@hardware:
        jmp (irq_vector)

; Sixty times a second: the clock, the cursor, the tape motor and the keyboard.
        entry $EA31
default_irq:
        jsr UDTIM
        entry_here $EA34
        lda cursor_disabled
        bne tend_tape_motor
        dec cursor_countdown
        bne tend_tape_motor
        lda #BLINK_INTERVAL
        sta cursor_countdown
        ldy cursor_column
        lda (line_pointer),y
        ldx cursor_colour
        lsr cursor_shown
        bcs @invert
        sta cursor_character
        inc cursor_shown
        jsr point_at_colours
        ldx text_colour
        lda (colour_pointer),y
        sta cursor_colour
        lda cursor_character
@invert:
        eor #SCREEN_CODE_REVERSE
        jsr put_cell

; The motor runs while a datasette key is down, unless a transfer has stopped it since.
        entry_here $EA61
tend_tape_motor:
        lda #PORT_TAPE_SENSE
        bit PORT
        beq @key_down
        lda #0
        sta tape_motor_lock
        lda #PORT_TAPE_MOTOR
        ora PORT
        bne @switch
@key_down:
        lda tape_motor_lock
        bne @keyboard
        lda #PORT_TAPE_MOTOR-1
        and PORT
@switch:
        sta PORT
        entry_here $EA7B
@keyboard:
        jsr scan_keyboard
        entry_at $EA7D                  ; a slip of some programs: this operand is a NOP
        entry_here $EA7E
        lda CIA1_INTERRUPT
        entry_here $EA81
leave_irq:
        pla
        entry_here $EA82
        tay
        entry_here $EA83
        pla
        entry_here $EA84
        tax
        entry_here $EA85
        pla
        entry_here $EA86
        rti

        entry $FE43
nmi:    sei
        entry_here $FE44
        jmp (nmi_vector)

; RESTORE goes to a cartridge if there is one, and with RUN/STOP to BASIC.
        entry $FE47
default_nmi:
        pha
        txa
        pha
        tya
        pha
        entry_here $FE4C
        lda #CIA_ALL_SOURCES
        sta CIA2_INTERRUPT
        entry_here $FE51
        ldy CIA2_INTERRUPT
        bmi serve_rs232
        entry_here $FE56
        jsr find_cartridge
        bne @no_cartridge
        jmp (CARTRIDGE_WARM_START)
        entry_here $FE5E
@no_cartridge:
        jsr watch_stop_key
        jsr STOP
        bne serve_rs232
        entry_here $FE66
default_brk:
        jsr restore_vectors
        entry_here $FE69
        jsr reset_chips
        entry_here $FE6C
        jsr reset_editor
        entry_here $FE6F
        jmp (BASIC_WARM_START)

        entry $FEB6
enable_nmis:
        lda rs232_interrupts
        sta CIA2_INTERRUPT
        entry_here $FEBC
leave_nmi:
        pla
        entry_here $FEBD
        tay
        entry_here $FEBE
        pla
        entry_here $FEBF
        tax
        entry_here $FEC0
        pla
        entry_here $FEC1
        rti
