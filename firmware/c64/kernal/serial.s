; The serial bus. The computer is always the controller; a byte's timing, in cycles, is what drives
; and their loaders were written against:
;
;   ATN to the first byte   1000        a bit is set up for      70
;   a bit is valid for      26          a listener answers in  1024 and more

.include "kernal.inc"

.export send_talk, send_listen, send_listen_address, send_talk_address, queue_byte, send_untalk
.export send_unlisten, receive_byte, release_attention, become_listener, pull_clock
.export begin_command, send_under_attention, start_timeout, wait_12_cycles

ONE_SHOT_START = CIA_FORCE_LOAD | CIA_ONE_SHOT | CIA_START

; BIT on the port gives DATA in N and CLOCK in V; a set flag is a released line.
.macro sense_bus
        bit CIA2_PORT_A
.endmacro

; Asks whether the timer still runs, as a 6526 loses the flag of an underflow that meets a read.
; Jiffies that fall due meanwhile are dropped, as in the original.
.macro branch_if_timed_out target
        bit CIA1_INTERRUPT
        lda CIA1_CONTROL_B
        lsr
        bcc target
.endmacro

.macro pull line
        set_bits CIA2_PORT_A, line
.endmacro

.macro release line
        clear_bits CIA2_PORT_A, line
.endmacro

; Between bytes, each side shows one of three states. A wait shows its state until the other answers.
READY = 0
TALKER_BUSY = SERIAL_CLOCK_OUT
LISTENER_BUSY = SERIAL_DATA_OUT

.macro signal state
        lda #state
        jsr show_state
.endmacro

; TALK and LISTEN. In: A = the device. Like every routine here, they keep X and Y.
        entry $ED09
send_talk:
        ora #SERIAL_TALK
        skip_two
        entry_here $ED0C
send_listen:
        ora #SERIAL_LISTEN
begin_command:
        jsr await_rs232_silence

; Sends A under ATN, after the byte that waits, which is then the last of its message.
        entry_here $ED11
send_command:
        pha
        lda serial_pending
        bpl @flushed
        sec
        ror serial_last_byte
        jsr send_byte
        lsr serial_last_byte
        lsr serial_pending
@flushed:
        pla
        sta serial_out_byte
        sei
        jmp call_attention

        entry $ED2E
call_attention:
        pull SERIAL_ATN_OUT
; Gives the devices time to notice ATN, and sends serial_out_byte.
        entry_here $ED36
send_under_attention:
        sei
        signal TALKER_BUSY
        jsr wait_a_millisecond
        nop

; Sends serial_out_byte. Out: interrupts on.
        entry_here $ED40
send_byte:
        sei
        spend 3
        entry_here $ED44
        signal TALKER_BUSY
        bcs no_device
@offer: signal READY
        bcc @offer
        bit serial_last_byte
        bpl @start
; Keeping the listener waiting marks the last byte, which it acknowledges with a pulse.
@pulse: sense_bus
        bmi @pulse
@pulse_end:
        signal READY
        bcc @pulse_end
@start: jsr pull_clock
        lda #8
        sta serial_count
@bit:   jsr send_bit
        bcc no_answer
        dec serial_count
        bne @bit

        lda #4
        jsr start_timeout
@acknowledge:
        branch_if_timed_out no_answer
        jsr read_bus
        bcs @acknowledge
        cli
        rts

; Shows the state in A on CLOCK and DATA, and looks at the answer. Out: as read_bus.
        piece show_state
        eor CIA2_PORT_A
        and #SERIAL_CLOCK_OUT | SERIAL_DATA_OUT
        eor CIA2_PORT_A
        sta CIA2_PORT_A
        lda CIA2_PORT_A
        asl
        rts

; Sends the lowest bit of serial_out_byte. Out: carry clear if another device holds DATA.
        piece send_bit
        clc
        sense_bus
        bpl @done
        lda CIA2_PORT_A
        sec
        ror serial_out_byte
        bcs @one
        ora #SERIAL_DATA_OUT
@one:   sta CIA2_PORT_A
        jsr wait_12_cycles
        spend 2
        and #<~SERIAL_CLOCK_OUT
        sta CIA2_PORT_A
        jsr wait_12_cycles
        spend 6
        and #<~SERIAL_DATA_OUT
        ora #SERIAL_CLOCK_OUT
        sta CIA2_PORT_A
        sec
@done:
wait_12_cycles:
        rts

; Runs CIA 1's timer B once, for A times 256 cycles and whatever its latch's low byte holds.
        piece start_timeout
        sta CIA1_TIMER_B+1
        lda #ONE_SHOT_START
        sta CIA1_CONTROL_B
        sta CIA1_CONTROL_B              ; the run before may just then have ended, and stopped it
        lda CIA1_INTERRUPT
        rts

        entry $EDAD
no_device:
        lda #STATUS_NO_DEVICE
        skip_two
        entry_here $EDB0
no_answer:
        lda #STATUS_READ_TIMEOUT | STATUS_WRITE_TIMEOUT
; Gives up, with the STATUS_ bits in A.
        entry_here $EDB2
abandon_bus:
        jsr add_status
        clc
        cli
        bcc release_bus

; SECOND. In: A = the secondary address. Out: N clear if a device holds DATA.
        entry $EDB9
send_listen_address:
        sta serial_out_byte
        entry_here $EDBB
        jsr send_under_attention
        entry_here $EDBE
release_attention:
        release SERIAL_ATN_OUT
        rts

; TKSA. In: A = the secondary address.
        entry $EDC7
send_talk_address:
        sta serial_out_byte
        jsr send_under_attention
; Hands CLOCK to the talker, and waits until it has taken it.
        entry_here $EDCC
become_listener:
        sei
        jsr pull_data
        jsr release_attention
@wait:  signal LISTENER_BUSY
        bmi @wait
        cli
        rts

; CIOUT. A byte is held back until it is known whether another follows. Keeps A; clears carry.
        entry $EDDD
queue_byte:
        bit serial_pending
        bpl @first
        pha
        jsr send_byte
        pla
@hold:  sta serial_out_byte
        clc
        rts
@first: sec
        ror serial_pending
        bmi @hold

; UNTLK.
        entry $EDEF
send_untalk:
        sei
        pull SERIAL_ATN_OUT | SERIAL_CLOCK_OUT
        lda #SERIAL_UNTALK
        bne send_last_command

; UNLSN.
        entry $EDFE
send_unlisten:
        lda #SERIAL_UNLISTEN
send_last_command:
        jsr send_command
        entry_here $EE03
release_bus:
        jsr release_attention
; Releases CLOCK and DATA, once the other side has had time to see them.
        entry_here $EE06
release_lines:
        jsr let_lines_settle
        jsr release_clock
        jmp release_data

; ACPTR. Out: A = the byte, carry clear, interrupts on. STATUS_END_OF_FILE marks the last one.
        entry $EE13
receive_byte:
        sei
        lda #0
        sta serial_count
        jsr release_clock
@ready: jsr read_bus
        bpl @ready
@listen:
        lda #1
        jsr start_timeout
        jsr release_data
@start: branch_if_timed_out @kept_waiting
        sense_bus
        bvs @start

; The byte is whole when a marker bit falls out of it.
        lda #%10000000
        sta serial_in_byte
        lsr serial_count
@bit:   lda CIA2_PORT_A
        asl
        bpl @bit
        ror serial_in_byte
@valid: sense_bus
        bvs @valid
        bcc @bit
        spend 5
        jsr wait_12_cycles
        jsr pull_data
        bit io_status
        bvc @done
        jsr release_lines
@done:  cli
        clc
        lda serial_in_byte
        rts

; The first wait announces the last byte; after a second, the talker has nothing to send.
@kept_waiting:
        lda serial_count
        bne @timeout
        inc serial_count
        jsr pull_data
        jsr release_clock
        lda #STATUS_END_OF_FILE
        jsr add_status
        bne @listen
@timeout:
        lda #STATUS_READ_TIMEOUT
        jmp abandon_bus

; Loaders call these, and count on their cycles. Out: A = the port.
        entry $EE85
release_clock:
        release SERIAL_CLOCK_OUT
        rts

        entry $EE8E
pull_clock:
        pull SERIAL_CLOCK_OUT
        rts

        entry $EE97
release_data:
        release SERIAL_DATA_OUT
        rts

        entry $EEA0
pull_data:
        pull SERIAL_DATA_OUT
        rts

; Out: carry set if DATA is released, N set if CLOCK is.
        entry $EEA9
read_bus:
        lda CIA2_PORT_A
        cmp CIA2_PORT_A
        bne read_bus
        asl
        rts

        entry $EEB3
wait_a_millisecond:
        txa
        ldx #184
count_down_x:
        dex
        bne count_down_x
        tax
        rts

        piece let_lines_settle
        txa
        ldx #7
        jmp count_down_x
