; The datasette's keys and motor, and what a transfer does to the rest of the machine.

.include "kernal.inc"
.include "tape.inc"

.export ask_for_play, ask_for_record, run_transfer, end_transfer, leave_if_stopped

PROMPT_SHOWN = $80
DURING_TRANSFER = 0
AFTER_TRANSFER = VIC_DISPLAY_ENABLE | PORT_TAPE_MOTOR

; Gives `register` that bit of A.
.macro take_bit register, mask
        eor register
        and #mask
        eor register
        sta register
.endmacro

; Waits for PLAY. Out: carry set, and A = 0, if RUN/STOP came first.
        entry $F817
ask_for_play:
        lda #MESSAGE_PRESS_PLAY
; Each lap looks at the keys, with A = the prompt that is still to be shown, or PROMPT_SHOWN.
await_key:
        pha
        jsr sense_tape_key
        beq key_is_down
        pla
        bmi @shown
        tay
        jsr print_message
@shown: jsr leave_if_stopped
        lda #PROMPT_SHOWN
        bne await_key

; The same for RECORD with PLAY. The computer cannot tell which keys are down.
        entry $F838
ask_for_record:
        lda #MESSAGE_PRESS_RECORD
        bne await_key
key_is_down:
        jmp answer_prompt

; Says OK only if there was a prompt.
        piece answer_prompt
        pla
        bmi @ok
        jmp sense_tape_key
@ok:    ldy #MESSAGE_OK
        jmp print_message

; Out: Z set if a datasette key is down; carry clear.
        entry $F82E
sense_tape_key:
        lda #PORT_TAPE_SENSE
        bit PORT
        clc
        rts

; Turns the display off, as bad lines would upset the timing, starts the motor, and lets an interrupt
; do the work. Loaders and savers that have asked for the keys themselves start here.
; In: A = the source, for CIA1_INTERRUPT; X = its handler. Out: as read_block, with X = Y = 0.
        entry $F875
run_transfer:
        jsr await_rs232_silence
        sei
        tay
        lda #DURING_TRANSFER
        sta tape_short_pulse            ; 0 has the first pulse set the reader up
        jsr switch_machine
        and #PORT_TAPE_MOTOR-1
        sta tape_motor_lock
        lda irq_vector
        sta tape_saved_irq
        lda irq_vector+1
        sta tape_saved_irq+1
        jsr set_tape_irq
        lda #CIA_FORCE_LOAD | CIA_ONE_SHOT | CIA_START
        sta CIA1_CONTROL_B
        sty CIA1_INTERRUPT
        ldx #0
        ldy #0
        cli
        jmp await_transfer

; A transfer is over when irq_vector is as it was.
        entry $F8BE
await_transfer:
        lda irq_vector+1
        eor tape_saved_irq+1
        clc
        beq forget_saved_irq
        jsr leave_if_stopped
        jsr watch_stop_key
        jmp await_transfer

; Points irq_vector at handler X.
        entry $FCBD
set_tape_irq:
        lda tape_handlers-RECORDING_HANDLER,x
        sta irq_vector
        lda tape_handlers-RECORDING_HANDLER+1,x
        sta irq_vector+1
        rts

; From RECORDING_HANDLER on. The second stands for the original's handler that follows a leader.
        at $FD9B
tape_handlers:
        .word recording_irq, recording_irq, default_irq, tape_irq

; Silences CIA 1, and has the display on or the motor, but never both.
; In: A = DURING_TRANSFER or AFTER_TRANSFER. Out: A = the processor's port.
        piece switch_machine
        pha
        lda #CIA_ALL_SOURCES
        sta CIA1_INTERRUPT
        pla
        pha
        take_bit VIC_CONTROL_1, VIC_DISPLAY_ENABLE
        pla
        take_bit PORT, PORT_TAPE_MOTOR
        rts

; If RUN/STOP is down, ends the transfer and returns from the caller with carry set and A = 0.
        entry $F8D0
leave_if_stopped:
        jsr STOP
        clc
        bne transfer_left
        pla
        pla
        jsr end_transfer
        sec
        entry_here $F8DC
forget_saved_irq:
        lda #0
        sta tape_saved_irq+1
transfer_left:
        rts

; Undoes run_transfer. A file that loads over tape_saved_irq gets the next interrupt this way.
; Keeps the flags.
        entry $FC93
end_transfer:
        php
        sei
        lda #AFTER_TRANSFER
        jsr switch_machine
        lda tape_saved_irq+1
        beq @restored
        sta irq_vector+1
        lda tape_saved_irq
        sta irq_vector
@restored:
        jsr start_jiffy_timer
        plp
        rts

; The same, as the end of an interrupt.
        entry $FCB8
        jmp end_transfer_and_irq

        piece end_transfer_and_irq
        jsr end_transfer
        jmp leave_irq

; Stops the motor.
        entry $FCCA
        lda #PORT_TAPE_MOTOR
        ora PORT
        sta PORT
        rts
