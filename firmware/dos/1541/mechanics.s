; The motor, the stepper and the write-protect sensor, all timed in ticks.

.include "dos.inc"

.export stop_motor_later, end_tick, begin_moving, keep_motor_running, start_stepping, start_bump

SPIN_UP_TICKS           = 60
RUN_ON_TICKS            = 255
SETTLE_TICKS            = 5
BUMP_STEPS              = 92            ; past the stop from any track, and a multiple of 4

        entry $F97E
start_motor:
        lda #STATE_STARTING | STATE_MOTOR_ON
        sta drive_state
        entry_here $F982
        lda #SPIN_UP_TICKS
        sta motor_ticks
        set_bits DISK_PORT, MOTOR
        rts

        stretch $F98F
stop_motor_later:
        run_on_to $F991
        lda drive_state
        run_on_to $F993
        ora #STATE_STOPPING
        sta drive_state
        lda #RUN_ON_TICKS
        sta motor_ticks
        rts
        end_stretch

; Ends the controller's tick. A job that comes here unfinished is run again on the next.
        entry $F99C
end_tick:
        lda TICK_LATCH_HIGH
        sta TICK_HIGH
        entry_here $F9A2
        jsr watch_sensor
        jmp run_mechanism

        alias $F9B1, run_mechanism

; A disk passes the sensor on its way in or out.
piece watch_sensor
        lda DISK_PORT
        and #WRITABLE
        cmp last_protection
        beq @same_disk
        sta last_protection
        lda #1
        sta disk_changed
        sta disk_has_passed
@same_disk:
        rts

piece run_mechanism
        jsr ignore_bytes
        lda half_step
        beq @motor
        ldx #0
        cmp #HALF_STEP_TAKEN
        beq @answer
        sta steps_left
        jsr step_head
        ldx #HALF_STEP_TAKEN
        stx half_step
        rts
@answer:
        stx half_step
@motor: bit active_drive
        bmi @done
        lda motor_ticks
        beq @timed
        dec motor_ticks
        bne @step
@timed: clear_bits drive_state, STATE_STARTING
        and #STATE_STOPPING | STATE_STEPPING
        cmp #STATE_STOPPING
        beq @stop
@step:  bit drive_state
        bvc @done
        jmp (step_vector)
@stop:  jmp stop_motor
@done:  rts

        entry $F9E8
stop_motor:
        clear_bits DISK_PORT, MOTOR
        ldx #0
        stx drive_state
        dex
        stx active_drive
        jmp ignore_bytes

; A moving head goes through these three, a tick at a time. Loaders with their own loop call
; step_head, or put a routine of theirs in step_vector.
        entry $FA05
begin_moving:
        set_word step_vector, keep_moving
        jmp keep_moving

        entry $FA3B
keep_moving:
        lda steps_left
        bne step_head
        lda #SETTLE_TICKS
        sta settle_ticks
        lda #<let_head_settle
        sta step_vector
        jmp ignore_bytes

        entry $FA4E
let_head_settle:
        dec settle_ticks
        bne @done
        lda #<begin_moving
        sta step_vector
        clear_bits drive_state, STATE_STEPPING
@done:  jmp ignore_bytes

; Takes one of steps_left.
        entry $FA2E
step_head:
        bit steps_left
        bpl step_inwards
        entry_here $FA32
        inc steps_left
        ldx DISK_PORT
        dex
        jmp energise

        entry $FA63
step_inwards:
        ldx DISK_PORT
        dec steps_left
        inx
; In: X = the stepper's phase, in its low bits.
        entry_here $FA69
energise:
        txa
        eor DISK_PORT
        and #STEPPER
        eor DISK_PORT
        sta DISK_PORT
        jmp ignore_bytes

; Stops the head's bytes from setting the overflow flag.
        entry $FABE
ignore_bytes:
        clear_bits DISK_CONTROL, BYTE_READY_OFF
        rts

; Keeps Y.
piece keep_motor_running
        lda #0
        sta active_drive
        lda drive_state
        and #<~STATE_STOPPING
        sta drive_state
        and #STATE_MOTOR_ON
        bne @running
        jmp start_motor
@running:
        rts

; In: A = the track to go to.
piece start_stepping
        tax
.if MODEL = 1571
        lda head_track
        jsr locate_track
        sta head_track
        txa
        jsr locate_track
.endif
        sec
        sbc head_track
        asl
begin_steps:
        sta steps_left
        stx head_track
        set_bits drive_state, STATE_STEPPING
        rts

; Drives the head against its stop, which is track 1.
start_bump:
        clear_bits DISK_PORT, STEPPER
        lda #<-BUMP_STEPS
        ldx #1
        bne begin_steps
