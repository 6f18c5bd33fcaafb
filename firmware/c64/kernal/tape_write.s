; Recording a block. Timer A sets the length of each half of a pulse, and is polled. Timer B would
; not do: a 6526 loses its flag when a read meets the underflow.

.include "kernal.inc"
.include "tape.inc"

.export write_buffer, write_block, write_block_with_leader, recording_irq

SHORT = 0
MEDIUM = 1
LONG = 2
BLOCK_LEADER = 20                       ; as tape_leader counts
GAP_PULSES = 80
SAVER_SHORT = 96
SAVER_MEDIUM = 176

; The cycles of half a pulse, less the one that the timer takes to reload.
.define HALF_PULSES 187, 263, 347

        piece half_pulse_low_bytes
        .lobytes HALF_PULSES

        piece half_pulse_high_bytes
        .hibytes HALF_PULSES

        entry $F864
write_buffer:
        jsr span_tape_buffer
; Records io_start up to io_end. Out: carry set, and A = 0, if the tape was stopped.
        entry_here $F867
write_block:
        lda #BLOCK_LEADER
        sta tape_leader
        entry_here $F86B
write_block_with_leader:
        jsr ask_for_record
        bcc @record
        rts
@record:
        lda #CIA_ENABLE | CIA_TIMER_B
        ldx #RECORDING_HANDLER
        .assert * = run_transfer, lderror, "write_block must fall into run_transfer"

; One interrupt records the whole block.
        entry $FC6A
recording_irq:
        jsr record_block
        jmp leave_irq

        piece record_block
        jsr pause_a_while               ; for the motor to reach its speed
        stx CIA1_TIMER_A+1
        jsr run_jiffy_timer
        stx tape_pulses
@leader:
        jsr write_short_pulse
        jsr watch_stop_key
        jsr leave_if_stopped
        dec tape_pulses
        bne @leader
        dec tape_leader
        bpl @leader

        lda #FIRST_COPY | COUNTDOWN_START
@copy:  sta tape_countdown
        jsr rewind_pointer
@countdown:
        jsr write_long_pulse
        lda tape_countdown
        jsr write_bits
        dec tape_countdown
        lda tape_countdown
        asl
        bne @countdown
        sta tape_checksum

; Only during a long pulse is there time to look at the keyboard.
@byte:  jsr write_long_pulse
        jsr watch_stop_key
        jsr leave_if_stopped
        jsr compare_pointer
        bcs @check
        jsr sum_byte
        jsr write_bits
        jsr advance_pointer
        jmp @byte
@check: lda tape_checksum
        jsr write_bits
        jsr write_end_mark
        lda #COUNTDOWN_START
        bit tape_countdown
        bmi @copy
        jmp end_transfer

        piece write_end_mark
        jsr write_long_pulse
        ldy #GAP_PULSES
@gap:   jsr write_short_pulse
        dey
        bne @gap
        rts

; Records the byte in A, whose long pulse has been written.
        piece write_bits
        sta tape_byte
        ldx #MEDIUM
        stx tape_parity
        jsr write_pulse
        ldy #8
@bit:   lsr tape_byte
        bcc @counted
        inc tape_parity
@counted:
        jsr write_bit
        dey
        bne @bit
        lsr tape_parity
; Records the carry.
write_bit:
        lda #0
        rol
        tax
        jsr write_pulse
        txa
        bne write_short_pulse
        inx
        bne write_pulse

write_long_pulse:
        ldx #LONG
        skip_two
write_short_pulse:
        ldx #SHORT
; Records a pulse of kind X, and returns as its second half begins. Keeps X and Y.
write_pulse:
        lda half_pulse_low_bytes,x
        sta CIA1_TIMER_A
        lda half_pulse_high_bytes,x
        sta CIA1_TIMER_A+1
        jsr @flip
@flip:  lda #CIA_TIMER_A
@wait:  bit CIA1_INTERRUPT
        beq @wait
; Out: A = the write line's new level.
flip_write_line:
        lda #PORT_TAPE_WRITE
        eor PORT
        sta PORT
        and #PORT_TAPE_WRITE
        rts

; For savers that have an interrupt of their own, from timer B. Each begins half a pulse, and has the
; timer mark its end. This one is short or medium, by the lowest bit of saver_byte.
        entry $FBA6
        lda saver_byte
        lsr
        lda #SAVER_SHORT
        bcc saver_low_byte
        entry_here $FBAD
        lda #SAVER_MEDIUM
; In: A = the timer's count.
        entry_here $FBAF
saver_low_byte:
        ldx #0
; In: A/X = the same.
        entry_here $FBB1
        sta CIA1_TIMER_B
        txa
        jsr start_timeout
        jmp flip_write_line

; Prepares such a saver's variables for the next byte.
        entry $FB97
        lda #8
        sta saver_bits_left
        lda #0
        sta saver_half
        sta saver_mark
        sta saver_mark+1
        sta tape_parity
        rts
