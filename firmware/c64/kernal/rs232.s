; Files on RS-232: their settings and buffers. Nothing is plugged into the user port, and every input
; floats high, so the other side always seems ready.

.include "kernal.inc"
.include "rs232.inc"

.export open_rs232, close_rs232, hand_shake, put_rs232_byte, get_rs232_byte, read_from_rs232
.export await_rs232_silence

SETTINGS_SIZE           = 4

; Half a bit's cycles less BIT_TIME_OFFSET / 2, for the rates from 50 to 2400 baud. Programs read
; them, and the values are the measured ones.
BIT_TIME_OFFSET = 200
        at $E4EC
pal_bit_times:
        .word 9753, 6468, 4378, 3560, 3184, 1542, 721, 311, 174, 105

        at $FEC2
ntsc_bit_times:
        .word 10177, 6718, 4549, 3700, 3309, 1605, 752, 326, 184, 113

; The rest of OPEN. The file's name is the settings. Out: as move_memory_top.
        entry $F409
open_rs232:
        jsr reset_user_port
        sty rs232_status
@setting:
        jsr next_name_byte
        bcs @set
        sta rs232_control-1,y
        cpy #SETTINGS_SIZE
        bne @setting
@set:   jsr word_length
        stx rs232_word_length
        jsr choose_bit_time
        lda rs232_in_end
        sta rs232_in_start
        lda rs232_out_end
        sta rs232_out_start

; Each buffer that is missing gets a page from the top of memory.
        ldy memory_top+1
        ldx #<-4
@buffer:
        lda rs232_in_buffer+5,x
        bne @next
        dey
        sty rs232_in_buffer+5,x
        lda memory_top
        sta rs232_in_buffer+4,x
@next:  inx
        inx
        bne @buffer
; In: Y = its new page. Out: A = MEMORY_TOP_MOVED, X/Y = the top, carry set.
move_memory_top:
        ldx memory_top
        lda #MEMORY_TOP_MOVED
        sec
        jmp set_memory_top

; The rest of CLOSE. Out: as move_memory_top.
        piece close_rs232
        jsr reset_user_port
        ldy memory_top+1
        ldx #2
@buffer:
        lda rs232_in_buffer+1,x
        beq @next
        iny
        lda #0
        sta rs232_in_buffer+1,x
@next:  dex
        dex
        bpl @buffer
        jmp move_memory_top

; Sets rs232_bit_time. Rate 0 keeps the time that the file's name gave.
        piece choose_bit_time
        lda rs232_control
        and #CONTROL_RATE
        beq @double
        asl
        tax
        ldy #1
@byte:  lda is_pal
        lsr
        lda ntsc_bit_times-1,x
        bcc @store
        lda pal_bit_times-1,x
@store: sta rs232_half_bit,y
        dex
        dey
        bpl @byte
@double:
        lda rs232_half_bit
        asl
        jmp finish_bit_time

; In: A and carry = twice the low byte of rs232_half_bit.
        entry $FF2E
finish_bit_time:
        tax
        lda rs232_half_bit+1
        rol
        cpx #<-BIT_TIME_OFFSET
        adc #0
        sta rs232_bit_time+1
        txa
        clc
        adc #BIT_TIME_OFFSET
        sta rs232_bit_time
        rts

; Stops all transfers, and raises the outputs. Out: Y = 0, Z set.
        entry $F483
reset_user_port:
        ldy #CIA_ALL_SOURCES
        sty CIA2_INTERRUPT
        lda #TRANSMIT_LINE
        ora CIA2_PORT_A
        sta CIA2_PORT_A
        ldy #REQUEST_TO_SEND | TERMINAL_READY
        sty CIA2_DIRECTION_B
        sty CIA2_PORT_B
        ldy #0
        sty rs232_interrupts
; Programs point load_vector here, to disable LOAD.
        entry_here $F49D
        rts

; Out: X = the bits of a word, and one for the start bit.
        entry $EF4A
word_length:
        lda rs232_control
        ora #<~CONTROL_SHORTER_WORD
        ldx #5
@count: inx
        clc
        adc #$20
        bcc @count
        rts

; The ends of CHKOUT and CHKIN. In: A = the device.
        entry $EFE1
        jmp attach_output

        entry $F04D
        jmp attach_input

; In: Y = DIRECTION_IN or DIRECTION_OUT. Keeps X.
; A half-duplex line with handshake asks to send while it is the output, and listens only once all
; is sent. Any other listens from the first CHKIN on.
        piece hand_shake
        tya
        bne @output
        lda rs232_command
        and #COMMAND_HANDSHAKE | COMMAND_HALF_DUPLEX
        cmp #COMMAND_HANDSHAKE | COMMAND_HALF_DUPLEX
        bne @listen
        jsr await_last_bit
        jsr withdraw_request
@listen:
        lda #CIA_FLAG | CIA_TIMER_B
        and rs232_interrupts
        bne @done
        lda #CIA_ENABLE | CIA_FLAG
        jmp switch_interrupts
@output:
        lda rs232_command
        lsr
        bcc @done
        jmp request_to_send
@done:  rts

        piece request_to_send
        lda #REQUEST_TO_SEND
        ora CIA2_PORT_B
        sta CIA2_PORT_B
        rts

        piece withdraw_request
        lda #<~REQUEST_TO_SEND
        and CIA2_PORT_B
        sta CIA2_PORT_B
        rts

; Queues tape_scratch, once there is room, and starts the transmitter if it rests. Keeps X.
        entry $F014
        jsr start_transmitter
        entry_here $F017
put_rs232_byte:
        jmp queue_rs232_byte

        piece queue_rs232_byte
@full:  jsr start_transmitter
        ldy rs232_out_end
        iny
        cpy rs232_out_start
        beq @full
        dey
        lda tape_scratch
        sta (rs232_out_buffer),y
        inc rs232_out_end
        jmp start_transmitter

; Out: A = the next byte received, or 0; Y = its index.
        entry $F086
get_rs232_byte:
        lda rs232_status
        ora #STATUS_NOTHING_RECEIVED
        ldy rs232_in_start
        cpy rs232_in_end
        bne @take
        sta rs232_status
        lda #0
        rts
@take:  eor #STATUS_NOTHING_RECEIVED
        sta rs232_status
        lda (rs232_in_buffer),y
        inc rs232_in_start
        rts

; CHRIN waits for a byte other than 0.
        entry $F1B8
read_from_rs232:
        jsr get_keeping_y
        ora #0
        beq read_from_rs232
        rts

; NMIs would upset the serial bus and the tape. Keeps A, X and Y.
        entry $F0A4
await_rs232_silence:
        pha
        lda rs232_interrupts
        beq @silent
        jsr await_last_bit
        sta rs232_interrupts
        lda #CIA_FLAG
        sta CIA2_INTERRUPT
@silent:
        pla
        rts

; Out: A = 0.
        piece await_last_bit
        lda #CIA_TIMER_A
        and rs232_interrupts
        bne await_last_bit
        rts
