; Reading a block. Each pulse raises an interrupt, which turns pulses into bytes and bytes into
; memory, while the caller waits. Turbo loaders count on that shape: they start by loading over
; irq_vector, tape_saved_irq or stop_vector.
;
; The first copy is stored, and the addresses of its bad bytes are listed at the bottom of the
; stack's page. The second copy is used for those alone.

.include "kernal.inc"
.include "tape.inc"

.export read_buffer, read_block, tape_irq, sum_byte

; Pulses are measured in units of four cycles, so the timer's range is a byte's.
PULSE_TIMER = $03FF
USUAL_SHORT_PULSE = 91
SHORTEST_LEADER_PULSE = 64
LONGEST_LEADER_PULSE = 116
LEADER_PULSES = 32                      ; no byte has so many short pulses in a row

OPCODE_NOP = $EA
ERROR_LIST = STACK
ERROR_LIST_SIZE = 62

; tape_countdown, when no countdown runs.
AWAITING_LEADER = $80
AWAITING_COUNTDOWN = $C0
IN_BLOCK = 0

; Reads a block into the tape buffer. Out: as read_block.
        entry $F841
read_buffer:
        jsr span_tape_buffer
        lda #0
        sta io_verifying
        sta io_status
; Reads or verifies io_start up to io_end. Out: carry set, and A = 0, if the tape was stopped.
        entry_here $F84A
read_block:
        jsr ask_for_play
        bcs @done
        lda #CIA_ENABLE | CIA_FLAG
        ldx #READING_HANDLER
        jmp run_transfer
@done:  rts

; A file that loads over irq_vector changes its low byte a byte's time before its high one. With the
; $31 of the usual handler, and its neighbours, the pulses meanwhile must still be read.
        entry $F92C
tape_irq:
        jmp measure_pulse
        .res $F939 - $F92F, OPCODE_NOP
; A pulse too long for the timer leaves it reloaded, and reads as 0.
measure_pulse:
        ldx #CIA_FORCE_LOAD | CIA_ONE_SHOT | CIA_START
        lda #CIA_ONE_SHOT
        sta CIA1_CONTROL_B
        lda CIA1_TIMER_B
        ldy CIA1_TIMER_B+1
        stx CIA1_CONTROL_B
        sty tape_pulse
        lsr tape_pulse
        ror
        lsr tape_pulse
        ror
        eor #$FF
        sta tape_pulse
        bit CIA1_INTERRUPT
        jsr take_pulse
        jmp leave_irq

; The first pulse sets the reader up, so that a loader can start the transfer by itself. It listens at
; once: the estimate follows a motor that is still gaining speed, and some leaders are over in a third
; of a second. In: A = 0.
        piece start_reading
        sta tape_errors
        sta tape_repairs
        sta tape_pulses
        sta tape_leader
        lda #FIRST_COPY
        sta tape_copy
        .assert AWAITING_LEADER = FIRST_COPY, error
        sta tape_countdown
        lda #USUAL_SHORT_PULSE
        sta tape_short_pulse
        lda #<PULSE_TIMER
        sta CIA1_TIMER_B
        lda #>PULSE_TIMER
        jmp start_timeout

; Sorts tape_pulse against the short pulse: up to 5/4 of it is short, from 13/8 long.
take_pulse:
        lda tape_short_pulse
        beq start_reading
        lsr
        lsr
        sta tape_quarter
        clc
        adc tape_short_pulse
        cmp tape_pulse
        bcs @short
        ldy #0
        sty tape_leader
; Between blocks, a turbo loader's pulses must not leave the estimate too far off to recover.
        ldx tape_countdown
        cpx #AWAITING_LEADER
        bne @sort
        ldx #USUAL_SHORT_PULSE
        stx tape_short_pulse
@sort:  clc
        adc tape_quarter
        lsr tape_quarter
        adc tape_quarter
        cmp tape_pulse
        bcs count_pulse

; A long pulse marks a byte. If it comes early, it cuts short a byte that was nearly whole.
        lda tape_pulses
        cmp #PULSES_PER_BYTE/2
        sty tape_flawed
        iny
        sty tape_pulses
        sty tape_parity
        bcs give_byte
        rts

; The estimate follows the tape's speed, a unit at a time.
@short: lda tape_pulse
        cmp #SHORTEST_LEADER_PULSE
        bcc count_pulse
        cmp tape_short_pulse
        bcs @slower
        dec tape_short_pulse
        bne @tuned
@slower:
        lda tape_short_pulse
        cmp #LONGEST_LEADER_PULSE
        bcs @tuned
        inc tape_short_pulse
@tuned: lda tape_leader
        cmp #LEADER_PULSES-1
        beq take_leader
        inc tape_leader

; Bytes are counted out even where their mark is lost, so that those after them stay in place.
count_pulse:
        inc tape_pulses
        lda tape_pulses
        lsr
        ldx tape_previous_pulse
        ldy tape_pulse
        sty tape_previous_pulse
        bcs @done
        cmp #1
        beq @done
        cpx tape_pulse
        bcc @zero
        inc tape_parity
@zero:  eor #PULSES_PER_BYTE/2
        beq @whole
        ror tape_byte
@done:  rts
@whole: sta tape_pulses
        lda tape_parity
        and #1
        ora tape_flawed
        dec tape_flawed
give_byte:
        jmp take_byte

; A leader arms the search for a countdown. Inside a copy, it means that the copy was too short.
take_leader:
        lda tape_countdown
        bne @arm
        lda #STATUS_SHORT_BLOCK
        jsr add_status
        jsr end_copy
@arm:   lda #AWAITING_COUNTDOWN
        sta tape_countdown
        lda #0
        sta tape_pulses
        rts

; Takes tape_byte. In: A = 0 if it was read without fault.
        piece take_byte
        tax
        bit tape_countdown
        bpl @counting
        bvc @done
        txa
        bne @done
        lda tape_byte
        eor tape_copy
        beq @other_block
        cmp #COUNTDOWN_START+1
        bcc @count_from
@other_block:
        lda #AWAITING_LEADER+1
@count_from:
        sta tape_countdown
        jsr rewind_pointer
@count: dec tape_countdown
@done:  rts
@counting:
        lda tape_countdown
        bne @count
        jsr compare_pointer
        bcs @checksum
        jsr take_data_byte
        jmp advance_pointer
@checksum:
        txa
        bne end_copy
        lda tape_byte
        sta tape_checksum

; After the second copy, the checksum is compared with what memory then holds.
end_copy:
        lda #AWAITING_LEADER
        sta tape_countdown
        asl tape_copy
        bcs @done
        jsr end_transfer
        jsr rewind_pointer
@sum:   jsr compare_pointer
        bcs @summed
        jsr sum_byte
        jsr advance_pointer
        bne @sum
@summed:
        lda tape_checksum
        beq @done
        lda #STATUS_BAD_CHECKSUM
        jmp add_status
@done:  rts

; Adds the byte at io_pointer to tape_checksum. Out: A = the byte.
        piece sum_byte
        ldy #0
        lda (io_pointer),y
        eor tape_checksum
        sta tape_checksum
        lda (io_pointer),y
        rts

; In: X = 0 if tape_byte was read without fault.
        piece take_data_byte
        bit tape_copy
        bmi @wanted
        ldy tape_repairs
        cpy tape_errors
        beq @done
        lda io_pointer
        cmp ERROR_LIST,y
        bne @done
        lda io_pointer+1
        cmp ERROR_LIST+1,y
        bne @done
        iny
        iny
        sty tape_repairs
@wanted:
        ldy #0
        lda tape_byte
        cpy io_verifying
        bne @compare
        sta (io_pointer),y
        beq @judge
@compare:
        cmp (io_pointer),y
        bne @bad
@judge: txa
        beq @done
@bad:   bit tape_copy
        bpl @lost
        ldy tape_errors
        cpy #ERROR_LIST_SIZE
        bcs @lost
        jsr list_pointer
        sty tape_errors
@done:  rts
@lost:  lda #STATUS_MISMATCH
        jmp add_status

; Adds io_pointer to the list of errors. In and out: Y = the list's size.
        piece list_pointer
        lda io_pointer
        sta ERROR_LIST,y
        iny
        lda io_pointer+1
        sta ERROR_LIST,y
        iny
        rts
