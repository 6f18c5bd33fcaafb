; The jiffy clock, and the RUN/STOP key that is watched with it.

.include "kernal.inc"

.export tick_clock, watch_stop_key, read_clock, set_clock, default_stop, start_jiffy_timer
.export run_jiffy_timer

JIFFIES_TO_WRAP = 24 * 60 * 60 * 60 + 1
PAL_JIFFY_CYCLES = 16421
NTSC_JIFFY_CYCLES = 17045
STOP_KEY_ALONE = %01111111

; UDTIM. Keeps Y.
        entry $F69B
tick_clock:
        inc jiffies+2
        bne @compare
        inc jiffies+1
        bne @compare
        inc jiffies
@compare:
        lda jiffies+2
        cmp #<JIFFIES_TO_WRAP
        lda jiffies+1
        sbc #>JIFFIES_TO_WRAP
        lda jiffies
        sbc #^JIFFIES_TO_WRAP
        ldx #0
        nop
        bcc watch_stop_key
        stx jiffies+2
        stx jiffies+1
        stx jiffies

; Updates stop_key_row. With SHIFT the key means RUN, and is not noted. Keeps Y.
        entry_here $F6BC
watch_stop_key:
        ldx CIA1_PORT_B
        cpx CIA1_PORT_B
        bne watch_stop_key
        txa
        bmi @note
        ldx #MATRIX_SHIFT_LINES
        stx CIA1_PORT_A
@settle:
        ldx CIA1_PORT_B
        cpx CIA1_PORT_B
        bne @settle
        inx
        sta CIA1_PORT_A
        bne @done
@note:  sta stop_key_row
@done:  rts

; The three routines below are a fixed sequence: programs disable RUN/STOP by pointing stop_vector
; into them, even between instructions (POKE 808 with 225, 234, 239 and the like).

; RDTIM. Out: A, X, Y = the clock, the lowest byte first.
        entry $F6DD
read_clock:
        sei
        lda jiffies+2
        ldx jiffies+1
        entry_at $F6E1
        ldy jiffies
; SETTIM. In: the same.
        entry_here $F6E4
set_clock:
        sei
        sta jiffies+2
        stx jiffies+1
        sty jiffies
        entry_at $F6EA
        cli
        entry_here $F6EC
        rts

; STOP. Out: Z set if RUN/STOP is down; the channels and the key buffer are then cleared.
        entry_here $F6ED
default_stop:
        lda stop_key_row
        entry_here $F6EF
        cmp #STOP_KEY_ALONE
        bne @done
        entry_here $F6F3
        php
        jsr CLRCHN
        sta key_count
        plp
        entry_here $F6FA
@done:  rts

; Has CIA 1 interrupt sixty times a second, and pulls the serial clock low.
        entry $FDDD
start_jiffy_timer:
        lda is_pal
        bne @pal
        lda #<NTSC_JIFFY_CYCLES
        sta CIA1_TIMER_A
        lda #>NTSC_JIFFY_CYCLES
        bne @start
@pal:   lda #<PAL_JIFFY_CYCLES
        sta CIA1_TIMER_A
        lda #>PAL_JIFFY_CYCLES
@start: sta CIA1_TIMER_A+1
        jmp run_jiffy_timer

        entry $FF6E
run_jiffy_timer:
        lda #CIA_ENABLE | CIA_TIMER_A
        sta CIA1_INTERRUPT
        lda #CIA_TOD_50_HZ
        and CIA1_CONTROL_A
        ora #CIA_FORCE_LOAD | CIA_START
        sta CIA1_CONTROL_A
        jmp pull_clock
