; The table of open files, and opening and closing a file on the serial bus.

.include "kernal.inc"

.export default_open, default_close, open_serial_file, close_serial_file
.export find_file_afresh, recall_file, next_name_byte

; How a file is opened and closed on each kind of device, in the order of their numbers.
.macro for_each_driver action
        action open_on_console, forget_file
        action open_tape_file, close_on_tape
        action open_rs232, close_on_rs232
        action open_on_console, forget_file
        action open_on_bus, close_on_bus
.endmacro

.macro list_low_bytes opener, closer
        .lobytes opener - 1, closer - 1
.endmacro

.macro list_high_bytes opener, closer
        .hibytes opener - 1, closer - 1
.endmacro

        piece driver_low_bytes
        for_each_driver list_low_bytes

        piece driver_high_bytes
        for_each_driver list_high_bytes

        piece open_on_console
        lda file_device
        cmp file_device
        clc
        rts

; An absent device ends OPEN from one call further down.
        piece open_on_bus
        jsr open_serial_file
        rts

        piece close_on_rs232
        jsr forget_file
        jmp close_rs232

; CLOSE. In: A = a file's number. A file that is not open is no error.
        entry $F291
default_close:
        jsr find_file
        bne closed
        jsr recall_file
        sec
; Hands the current file to its driver: to close if carry is set, and else to open.
; The driver gets A = the file's number and X = its index, with Z set. Keeps Y.
call_driver:
        php
        lda #DEVICE_FIRST_SERIAL
        cmp file_device
        bcc @kind
        lda file_device
@kind:  plp
        rol
        tax
        lda driver_high_bytes,x
        pha
        lda driver_low_bytes,x
        pha
        lda file_number
        jmp find_file

; A file stays open if the tape was stopped.
close_on_tape:
        txa
        pha
        jsr close_tape_file
        bcc forget_pushed_file
        pla
        lda #IO_ERROR_STOPPED
        rts

close_on_bus:
        jsr close_serial_file
forget_file:
        txa
        bpl forget_file_at

; Drops the entry whose index is on the stack; the last entry takes its place.
        entry $F2F1
forget_pushed_file:
        pla
        entry_here $F2F2
forget_file_at:
        tax
        dec open_file_count
        cpx open_file_count
        beq closed
        ldy open_file_count
        lda open_file_devices,y
        sta open_file_devices,x
        lda open_file_numbers,y
        sta open_file_numbers,x
        lda open_file_secondaries,y
        sta open_file_secondaries,x
closed: clc
        rts

; As find_file for the number in X, and clears the status.
        entry $F30F
find_file_afresh:
        lda #0
        sta io_status
        txa
; In: A = a file's number. Out: Z set if it is open, with X = its index.
        entry_here $F314
find_file:
        ldx open_file_count
@next:  dex
        bmi @done
        cmp open_file_numbers,x
        bne @next
@done:  rts

; Makes entry X the current file.
        entry $F31F
recall_file:
        lda open_file_devices,x
        sta file_device
        lda open_file_numbers,x
        sta file_number
        lda open_file_secondaries,x
        sta file_secondary
        rts

; OPEN, after SETLFS and SETNAM.
        entry $F34A
default_open:
        ldx file_number
        bne @numbered
        jmp not_input_file
@numbered:
        jsr find_file_afresh
        beq @in_use
        ldx open_file_count
        cpx #MAX_OPEN_FILES
        bcs @full
        sta open_file_numbers,x
        inc open_file_count
        lda #SERIAL_USE_CHANNEL
        ora file_secondary
        sta file_secondary
        sta open_file_secondaries,x
        lda file_device
        sta open_file_devices,x
        jmp call_driver                 ; with the carry of a table that has room
@in_use:
        jmp file_already_open
@full:  jmp too_many_files

; Sends the current file's name, if it has one and a secondary address. If the device is absent,
; the error goes straight to the caller's caller.
        entry $F3D5
open_serial_file:
        lda file_secondary
        bmi nothing_to_send
        ldy file_name_length
        beq nothing_to_send
        lda #0
        sta io_status
        lda #SERIAL_OPEN_CHANNEL
        jsr address_channel
        bit io_status
        bpl send_name
        pla
        pla
        jmp device_not_present
nothing_to_send:
        clc
        rts

        entry $F3F6
send_name:
        lda file_name_length
        beq @sent
        entry_here $F3FA
        ldy #0
@next:  jsr next_name_byte
        bcs @sent
        jsr queue_byte
        bcc @next
@sent:  jmp finish_listening

; Steps through the file's name. In: Y = the bytes taken so far.
; Out: A = the next, and Y one more; or carry and Z set at the end.
        piece next_name_byte
        cpy file_name_length
        bcs @done
        lda (file_name),y
        iny
@done:  rts

; Has the current device listen, and sends it the command in A for the current channel.
        piece address_channel
        pha
        lda file_device
        jsr send_listen
        pla
        ora file_secondary
        jmp send_listen_address

; Closes the current file on its device, if it has a secondary address. Clears carry.
        entry $F642
close_serial_file:
        bit file_secondary
        bmi device_told
        entry_here $F646
        lda file_device
        jsr send_listen
        lda #$0F
        and file_secondary
        ora #SERIAL_CLOSE_CHANNEL
        jsr send_listen_address
        entry_here $F654
finish_listening:
        jsr send_unlisten
device_told:
        clc
        rts
