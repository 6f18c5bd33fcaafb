; The input and output channels: choosing their devices, and moving a byte through them.

.include "kernal.inc"

.export default_getin, default_chrin, default_chrout, default_chkin, default_chkout
.export default_clall, default_clrchn, attach_input, attach_output, get_keeping_y, open_bus_channel

; GETIN: as CHRIN, but the keyboard and RS-232 give a single byte, or 0 at once if none waits.
        entry $F13E
default_getin:
        lda input_device
        bne get_from_device
        entry_here $F142
        lda key_count
        beq got_byte
        sei
        jmp take_key

; Programs that hook GETIN or CHRIN for the keyboard pass other devices on here, in A.
        entry_here $F14A
get_from_device:
        cmp #DEVICE_RS232
        bne read_from_device
        entry_here $F14E
get_keeping_y:
        sty io_saved_register
        jsr get_rs232_byte
        ldy io_saved_register
got_byte:
        clc
        rts

; CHRIN. Out: A = the byte; carry set if the tape was stopped.
        entry $F157
default_chrin:
        lda input_device
        bne read_from_device
        entry_here $F15B
        lda cursor_row
        sta input_start_row
        lda cursor_column
        sta input_start_column
        jmp read_from_screen

        entry $F166
read_from_device:
        cmp #DEVICE_RS232
        bcc read_tape_byte
        beq read_from_rs232
        cmp #DEVICE_SCREEN
        bne read_from_serial
; The screen as a device gives its line up to the last column.
        sta input_from_screen
        lda line_last_column
        sta input_end
        jmp read_from_screen

; After an error or the end of the file, every byte is RETURN.
        entry $F1AD
read_from_serial:
        lda io_status
        bne @ended
        jmp receive_byte
@ended: clc
        lda #KEY_RETURN
        rts

; CHROUT. In: A = the byte. Keeps A, X and Y; carry is set if the tape was stopped.
        entry $F1CA
default_chrout:
        pha
        entry_here $F1CB
        lda output_device
        entry_here $F1CD
        cmp #DEVICE_SCREEN
        bne @other
        pla
        jmp print_to_screen
        entry_here $F1D5
@other: bcc @buffered
        pla
        jmp queue_byte
        entry_here $F1DB
@buffered:
        lsr
        pla
; In: A = the byte; carry set for the tape, and clear for RS-232.
        entry_here $F1DD
        sta tape_scratch
        txa
        pha
        tya
        pha
        bcs @tape
        jsr put_rs232_byte
        clc
        bcc @done
@tape:  jsr write_tape_byte
@done:  pla
        tay
        pla
        tax
        lda tape_scratch
        rts

; CHKIN and CHKOUT. In: X = a file's number. Drivers find the file themselves, and join in with the
; devices that are not theirs.
        entry $F20E
default_chkin:
        clc
        jmp attach_file

        entry $F216
        jsr recall_file
        entry_here $F219
        lda file_device
        entry_here $F21B
attach_input:
        clc
        jmp attach

        entry $F237
        jmp attach_input

        entry $F250
default_chkout:
        sec
        jmp attach_file

        entry $F258
        jsr recall_file
        entry_here $F25B
        lda file_device
        entry_here $F25D
attach_output:
        sec
        jmp attach

        entry $F279
        jmp attach_output

; Makes file X the current one, clears the status, and attaches it.
        piece attach_file
        php
        jsr find_file_afresh
        beq @open
        plp
        jmp file_not_open
@open:  jsr recall_file
        plp
; Makes the current file's device a channel: the output if carry is set, and else the input.
; Keeps Y. Out: A = the device, and for a serial one X too; or an error.
attach:
        tya
        pha
        lda #DIRECTION_IN
        rol
        tay
        lda file_device
        cmp #DEVICE_SCREEN
        bcc @one_way
        beq @accept
        tax
        jsr open_bus_channel
        lda #IO_ERROR_NO_DEVICE
        bit io_status
        bmi @refuse
@accept:
        lda file_device
        sta input_device,y
        cmp #DEVICE_FIRST_SERIAL
        pla
        tay
        lda file_device
        bcs @serial
        cmp file_device
        clc
        rts
@serial:
        bit io_status
        clc
        rts

; The keyboard is an input. So is a tape file of channel 0, and any other is an output.
@one_way:
        lsr
        bne @rs232
        bcc @compare
        lda file_secondary
        eor #SERIAL_USE_CHANNEL
        cmp #1
@compare:
        tya
        adc #0
        lsr
        bcc @accept
        tya
        ora #IO_ERROR_NOT_INPUT
@refuse:
        tay
        pla
        tya
        jmp report_error
@rs232: jsr hand_shake
        jmp @accept

; Has the current file's device talk or listen, on the file's channel if it has one.
; In: Y = DIRECTION_IN or DIRECTION_OUT. Keeps X and Y.
        piece open_bus_channel
        lda file_device
        ora bus_roles,y
        jsr begin_command
        lda file_secondary
        bmi @addressed
        sta serial_out_byte
        jsr send_under_attention
@addressed:
        tya
        bne @listens
        jmp become_listener
@listens:
        jmp release_attention

        piece bus_roles
        .byte SERIAL_TALK, SERIAL_LISTEN

; CLALL: forgets every file, without telling its device.
        entry $F32F
default_clall:
        lda #0
        sta open_file_count
; CLRCHN: back to the keyboard and the screen. Out: A = 0.
        entry_here $F333
default_clrchn:
        ldx #DIRECTION_OUT
@next:  jsr detach
        dex
        bpl @next
        ldx #DEVICE_SCREEN
        lda #0
        rts

; Gives channel X back to its usual device, and dismisses a serial one. Keeps X and Y.
        piece detach
        lda #DEVICE_FIRST_SERIAL-1
        cmp input_device,x
        lda usual_devices,x
        sta input_device,x
        bcs @done
        bne @listener
        jmp send_untalk
@listener:
        jmp send_unlisten
@done:  rts

        piece usual_devices
        .byte DEVICE_KEYBOARD, DEVICE_SCREEN
