; The chips' set-up, and the interrupt: ATN, and the controller's tick.

.include "dos.inc"

.export start_hardware, read_device_number, start_controller, interrupt, handle_interrupt
.export acknowledge_attention, doze

TICK_PERIOD             = $3A00
FAST_STEPS              = 4
LEAST_FAST_STEPS        = 200

piece start_hardware
        sei
.if MODEL = 1571
        jsr start_as_1541
.else
        lda #$FF
        sta SERIAL_DIRECTION_A
.endif
        lda #0
        sta SERIAL_PORT
        lda #DATA_OUT | CLOCK_OUT | ATTENTION_ANSWER
        sta SERIAL_DIRECTION
        lda #1                          ; CA1 on the edge that ATN makes as it falls
        sta SERIAL_CONTROL
        sta SERIAL_TIMER_HIGH
        lda #VIA_ALL
        sta SERIAL_ENABLE
        sta SERIAL_FLAGS
        lda #VIA_SET | VIA_CA1
        sta SERIAL_ENABLE
        rts

; Out: A = the bus command that makes this drive talk.
piece read_device_number
        lda SERIAL_PORT
        and #DEVICE_JUMPERS
        asl
        asl
        rol
        rol
        ora #BUS_TALK | FIRST_DEVICE
        rts

        stretch $F259
start_controller:
        jsr stop_mechanism
        run_on_to $F263
        jmp start_ticks
        end_stretch

piece stop_mechanism
        ldx #DENSITY
        stx DISK_PORT
        lda #STEPPER | MOTOR | LED | DENSITY
        sta DISK_DIRECTION
        rts

piece start_ticks
        lda #HEAD_READS | BYTE_READY ^ BYTE_READY_OFF
        sta DISK_CONTROL
        lda #%01000001                  ; timer 1 repeats, and the head's byte is latched
        sta DISK_AUXILIARY
        lda #VIA_ALL
        sta DISK_ENABLE
        lda #VIA_SET | VIA_TIMER_1
        sta DISK_ENABLE
        lda #>TICK_PERIOD
        ldx #<TICK_PERIOD
; Empirical: any phase of the tick is as right as another, but it decides races in programs that load at once.
@phase:
        pha
        pla
        pha
        pla
        dex
        bne @phase
        stx TICK_LATCH_LOW
        sta TICK_HIGH
        stx DISK_DATA_DIRECTION
        stx drive_state
        stx buffer_is_gcr
        stx half_step
        dex
        stx active_drive
        stx format_track
        lda DISK_PORT
        and #WRITABLE
        sta last_protection
        ldx #7
        stx data_mark
        inx
        stx header_mark
        set_word step_vector, begin_moving
        lda #FAST_STEPS
        sta fast_steps
        sta fast_steps+1
        lda #LEAST_FAST_STEPS
        sta least_fast_steps
        jmp controller_tick             ; a loader leaves a job for the restart to run

; A job's code finds the three registers and one return address on the stack.
        entry $FE67
interrupt:
.if MODEL = 1571
        jmp (interrupt_vector)
.else
        jmp handle_interrupt
.endif

piece handle_interrupt
        pha
        txa
        pha
        tya
        pha
        lda #VIA_CA1
        bit SERIAL_FLAGS
        beq @tick
        jsr note_attention
@tick:  bit DISK_FLAGS
        bpl @done                       ; a tick that doze has let pass
        bvc @done
        jsr controller_tick
@done:  jmp leave_interrupt

        entry $FE7F
leave_interrupt:
        pla
        tay
        pla
        tax
        pla
        rti

        entry $E853
note_attention:
        lda #1
        sta attention_pending
acknowledge_attention:
        bit SERIAL_PORT_A
        rts

; If the tick has nothing to do but watch the sensor, does that itself with the tick off, until an
; interrupt comes or a disk passes. It calls nothing, which would spoil interrupt_footprint.
; The timer runs on, and the next tick comes in its turn. One that came at once would put the motor,
; and so the end of every LOAD, in step with the computer's frame.
piece doze
        lda drive_state
        ora error_blink
        ora half_step
        bne @done
        ldx #JOB_SLOTS - 1
@slot:  ora jobs,x
        bmi @done
        dex
        bpl @slot
        bit DISK_ENABLE
        bvc @done
        lda #VIA_TIMER_1
        sta DISK_ENABLE
@watch: lda interrupt_footprint
        bne @wake
        lda DISK_PORT
        and #WRITABLE
        cmp last_protection
        beq @watch
@wake:  bit TICK_LOW
        lda #VIA_SET | VIA_TIMER_1
        sta DISK_ENABLE
@done:  rts
