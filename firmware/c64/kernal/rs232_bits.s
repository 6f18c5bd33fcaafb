; RS-232's transmitter and receiver, which take an NMI for each bit. Timer A paces the transmitter,
; whose bits have nowhere to go and are only counted. An edge on FLAG wakes the receiver, and timer B
; then marks the middle of each bit. Terminal programs call these routines from their own handler.

.include "kernal.inc"
.include "rs232.inc"

.export serve_rs232, start_transmitter, switch_interrupts

RETIMING_CYCLES = 42                    ; from reading timer B to its running again

; The rest of an NMI. With RS-232 idle it takes the original's cycles.
; In: Y = the interrupts that CIA 2 has raised.
        entry $FE72
serve_rs232:
        tya
        and rs232_interrupts
        and #CIA_TIMER_A | CIA_TIMER_B | CIA_FLAG
        bne @busy
        jsr wait_12_cycles
        nop
        beq enable_nmis
@busy:  lsr
        php
        beq @transmitter
        lsr
        bcc @edge
        jsr sample_line
        jmp @transmitter
@edge:  jsr meet_start_bit
@transmitter:
        plp
        bcc enable_nmis
        jsr count_sent_bit
        jmp enable_nmis

; Sends what is queued, unless that is under way. Keeps X.
        entry $F028
start_transmitter:
        lda rs232_interrupts
        lsr
        bcs @done
        entry_here $F02E
        jsr take_queued_byte
        beq @done
        lda rs232_bit_time
        sta CIA2_TIMER_A
        lda rs232_bit_time+1
        sta CIA2_TIMER_A+1
        lda #CIA_FORCE_LOAD | CIA_START
        sta CIA2_CONTROL_A
        lda #CIA_ENABLE | CIA_TIMER_A
        jmp switch_interrupts
@done:  rts

; Sets rs232_bits_left for the queue's next byte, and drops it. Out: Z set if there is none.
        piece take_queued_byte
        lda rs232_out_start
        cmp rs232_out_end
        beq @done
        inc rs232_out_start
        lda rs232_command
        and #COMMAND_PARITY
        cmp #COMMAND_PARITY
        lda rs232_word_length
        adc #1                          ; and the first stop bit
        ldy rs232_control
        cpy #$80                        ; the second
        adc #0
        sta rs232_bits_left
@done:  rts

        entry $EEBB
count_sent_bit:
        dec rs232_bits_left
        beq next_rs232_byte
        rts

        entry $EF06
next_rs232_byte:
        jsr take_queued_byte
        beq stop_transmitter
        rts

        entry $EF39
stop_transmitter:
        lda #CIA_TIMER_A
; In: A = a value for CIA2_INTERRUPT, whose sources must all change by it.
        entry_here $EF3B
switch_interrupts:
        sta CIA2_INTERRUPT
        eor rs232_interrupts
        ora #CIA_ENABLE
        sta rs232_interrupts
        sta CIA2_INTERRUPT
        rts

; The receiver changes from FLAG to timer B, as of the NMI's end.
        entry $FF07
meet_start_bit:
        lda rs232_word_length
        sta rs232_in_count
        lda rs232_interrupts
        eor #CIA_FLAG | CIA_TIMER_B
        sta rs232_interrupts
        lda rs232_half_bit
        ldx rs232_half_bit+1
        jmp time_next_sample

; Takes the bit on the line. The timer says how late that is, and the next wait is as much shorter.
        entry $FED6
sample_line:
        lda #RECEIVE_LINE
        and CIA2_PORT_B
        sta rs232_in_bit
        clc
        lda CIA2_TIMER_B
        adc rs232_bit_time
        tay
        lda CIA2_TIMER_B+1
        adc rs232_bit_time+1
        tax
        tya
        jsr time_next_sample
        jmp receive_bit

; Has timer B run out in A/X cycles, and then count the cycles that the next wait must lose.
        piece time_next_sample
        jsr @latch
        lda #CIA_FORCE_LOAD | CIA_START
        sta CIA2_CONTROL_B
        lda #<-RETIMING_CYCLES
        ldx #>-RETIMING_CYCLES
@latch: sta CIA2_TIMER_B
        stx CIA2_TIMER_B+1
        rts

; Takes rs232_in_bit.
        entry $EF59
receive_bit:
        lda rs232_awaiting_start
        bne check_start_bit
        dec rs232_in_count
        beq store_word
        bmi check_stop_bit
        lsr rs232_in_bit
        ror rs232_in_word
frame_goes_on:
        rts

        entry $EF6E
no_parity_bit:
        dec rs232_in_count
check_stop_bit:
        lda rs232_in_bit
        beq stop_bit_is_missing
        lda rs232_in_count              ; odd at the first stop bit
        lsr
        ror
        and rs232_control
        bmi frame_goes_on
        clc

; The receiver changes back from timer B to FLAG.
        entry_here $EF7E
await_start_bit:
        lda #CIA_ENABLE | CIA_FLAG
        ora rs232_interrupts
        sta rs232_awaiting_start
        sta rs232_interrupts
        lda #CIA_TIMER_B
        bne switch_interrupts

        entry $EF90
check_start_bit:
        lda rs232_in_bit
        bne await_start_bit
        sta rs232_awaiting_start
        rts

; One pass over the word's bits moves them down into a byte and counts the ones, for odd and even
; parity. In: rs232_in_bit = the bit after the word.
        entry $EF97
store_word:
        lda #0
        sta rs232_in_byte
        ldx rs232_in_bit
        ldy rs232_word_length
        dey
        lda rs232_in_word
@bit:   asl
        bcc @move
        inx
@move:  rol rs232_in_byte
        dey
        bne @bit

        ldy rs232_in_end
        iny
        lda #STATUS_OVERRUN
        cpy rs232_in_start
        beq give_up_frame
        sty rs232_in_end
        dey
        lda rs232_in_byte
        sta (rs232_in_buffer),y

        lda #COMMAND_PARITY
        bit rs232_command
        beq no_parity_bit
        bmi frame_goes_on               ; mark and space are not checked
        bvs @even
        inx
@even:  txa
        and #STATUS_BAD_PARITY
        bne give_up_frame
        rts

stop_bit_is_missing:
        lda #STATUS_BAD_FRAME
        ldx rs232_in_word
        bne give_up_frame
        lda #STATUS_BREAK
give_up_frame:
        ora rs232_status
        sta rs232_status
        bne await_start_bit
