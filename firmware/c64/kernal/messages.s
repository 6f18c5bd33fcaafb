; The KERNAL's messages and its error returns.

.include "kernal.inc"

.export print_message, report_searching, report_loading, report_saving
.export too_many_files, file_already_open, file_not_open, file_not_found, device_not_present
.export not_input_file, not_output_file, missing_file_name, illegal_device, report_error

; A message at `offset` in the table. Bit 7 marks its last character.
.macro message offset, start, text, end
        .assert * - messages = offset, error, "a message has moved"
        .ifnblank start
        .byte start
        .endif
        .ifblank end
        .repeat .strlen(text), index
        .byte .strat(text, index) | ((index = .strlen(text) - 1) << 7)
        .endrepeat
        .else
        .byte text, end | $80
        .endif
.endmacro

        at $F0BD
messages:
        message MESSAGE_IO_ERROR, KEY_RETURN, "I/O ERROR #"
        message MESSAGE_SEARCHING, KEY_RETURN, "SEARCHING "
        message MESSAGE_FOR, , "FOR "
        message MESSAGE_PRESS_PLAY, KEY_RETURN, "PRESS PLAY ON TAPE"
        message MESSAGE_PRESS_RECORD, , "PRESS RECORD & PLAY ON TAPE"
        message MESSAGE_LOADING, KEY_RETURN, "LOADING"
        message MESSAGE_SAVING, KEY_RETURN, "SAVING "
        message MESSAGE_VERIFYING, KEY_RETURN, "VERIFYING"
        message MESSAGE_FOUND, KEY_RETURN, "FOUND "
        message MESSAGE_OK, KEY_RETURN, "OK", KEY_RETURN

; Prints message Y, if progress is to be shown. Clears carry.
        entry $F12B
print_progress:
        bit message_mode
        bpl message_printed
; Prints message Y. Clears carry.
        entry_here $F12F
print_message:
        lda messages,y
        php
        iny
        and #$7F
        jsr CHROUT
        plp
        bpl print_message
message_printed:
        clc
        rts

        entry $F5AF
report_searching:
        lda message_mode
        bpl load_returns
        ldy #MESSAGE_SEARCHING
        jmp report_file

; Prints message Y and the file's name, if it has one. Printing a message leaves Y at the next, and
; FOR, which a name needs after SEARCHING, is the next there.
        piece report_file
        jsr print_message
        cpy #MESSAGE_FOR
        clc
        bne @name
        lda file_name_length
        bne report_file
        rts
@name:  jmp print_name

        entry $F5C1
print_name:
        ldy file_name_length
        beq @done
        ldy #0
@next:  jsr next_name_byte
        bcs @done
        jsr CHROUT
        bcc @next
@done:  rts

        entry $F5D2
report_loading:
        ldy #MESSAGE_VERIFYING
        lda io_verifying
        bne @print
        ldy #MESSAGE_LOADING
@print: jmp print_progress

        entry $F68F
report_saving:
        lda message_mode
        bpl saving_reported
        entry_here $F693
        ldy #MESSAGE_SAVING
        jmp report_file
saving_reported:
        rts

; Each error has an entry of three bytes, which skips all those after it.
.macro error_entry address, name, number
        entry_here address
name:   lda #number
        .if number <> IO_ERROR_ILLEGAL_DEVICE
        skip_two
        .endif
.endmacro

        at $F6FB
        error_entry $F6FB, too_many_files, IO_ERROR_TOO_MANY_FILES
        entry_at $F6FC                  ; a slip of some programs, which gives the next error
        error_entry $F6FE, file_already_open, IO_ERROR_FILE_OPEN
        error_entry $F701, file_not_open, IO_ERROR_FILE_NOT_OPEN
        error_entry $F704, file_not_found, IO_ERROR_FILE_NOT_FOUND
        error_entry $F707, device_not_present, IO_ERROR_NO_DEVICE
        error_entry $F70A, not_input_file, IO_ERROR_NOT_INPUT
        error_entry $F70D, not_output_file, IO_ERROR_NOT_OUTPUT
        error_entry $F710, missing_file_name, IO_ERROR_NO_FILE_NAME
        error_entry $F713, illegal_device, IO_ERROR_ILLEGAL_DEVICE

; Clears the channels and returns the error in A with carry set, after printing it if wanted.
        entry_here $F715
report_error:
        pha
        jsr CLRCHN
        ldy #MESSAGE_IO_ERROR
        bit message_mode
        bvc @done
        entry_here $F71F
        jsr print_message
        pla
        entry_here $F723
        pha
        eor #'0'
        jsr CHROUT
@done:  sec
        pla
        rts
