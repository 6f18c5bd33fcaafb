; The error channel, and how commands fail.

.include "dos.inc"

.export set_ok, set_message, set_block_message, to_decimal, peek_message, advance_message, report
.export report_at_block, end_command, fail, fail_job, fail_at_block

.if LIKE_1541
        at $E5B7
.else
        at $A6D1
.endif
; Loaders tell drives apart by single bytes of this text.
version_text:
        .byte 'C' | $80
.if MODEL = 1541
        .byte "BM DOS V2.6 154"
.elseif MODEL = 1571
        .byte "BM DOS V3.0 157"
.else
        .byte "OPYRIGHT CBM DOS V10 158"
.endif
        .byte '1' | $80, 0

; The highest message number that has a text, and where that is.
.macro message_row code, address
        .byte code
        .word address
.endmacro

; The same, with a text of its own.
.macro message_text code, text
        message_row code, .ident(.sprintf("text_%02X", code))
        .pushseg
        .segment "PIECE_message_texts"
.ident(.sprintf("text_%02X", code)):
        .asciiz text
        .popseg
.endmacro

MESSAGE_ROW             = 3

piece message_table
        message_text $00, " OK"
        message_text $01, " FILES SCRATCHED"
        message_text $02, " SELECTED PARTITION"
        message_text $24, "READ ERROR"
        message_text $25, " WRITE ERROR"
        message_text $26, " WRITE PROTECT ON"
        message_row $27, text_24
        message_row $28, text_25
        message_text $29, " DISK ID MISMATCH"
        message_text $34, "SYNTAX ERROR"
        message_row $39, text_62
        message_text $50, " RECORD NOT PRESENT"
        message_text $51, "OVERFLOW IN RECORD"
        message_text $52, " FILE TOO LARGE"
        message_text $60, " WRITE FILE OPEN"
        message_text $61, " FILE NOT OPEN"
        message_text $62, " FILE NOT FOUND"
        message_text $63, " FILE EXISTS"
        message_text $64, " FILE TYPE MISMATCH"
        message_text $65, "NO BLOCK"
        message_text $67, "ILLEGAL TRACK OR SECTOR"
        message_text $70, "NO CHANNEL"
        message_text $71, "DIR ERROR"
        message_text $72, " DISK FULL"
        message_row $73, version_text
        message_text $74, "DRIVE NOT READY"
        message_text $FF, "SELECTED PARTITION ILLEGAL"

known_in_1541 set_ok, $E6BC
        jmp clear_message

; In: A = the message's number. It names no block.
known_in_1541 set_message, $E6C1
        jmp set_plain_message

; In: A = the message's number, `track`, `sector`.
known_in_1541 set_block_message, $E6C7
        jmp write_message

piece clear_message
        jsr clear_error
set_plain_message:
        ldx #0
        stx track
        stx sector
write_message:
        ldx #<-MESSAGE_ROW
@row:   inx
        inx
        inx
        cmp message_table,x
        beq @found
        bcs @row
@found: ldy message_table+1,x
        sty pointer
        ldy message_table+2,x
        sty pointer+1

        ldx #0
        jsr append_digits
        jsr append_comma
        ldy #0
@text:  lda (pointer),y
        beq @block
        and #$7F
        jsr append_character
        iny
        bne @text
@block: lda track
        jsr append_number
        lda sector
        jsr append_number

        txa
        clc
        adc #<(message - 1)
        sta message_last
        set_word message_pointer, message
        lsr message_sent
        rts

; The append_ routines add to the message at X, and advance X.
piece append_number
        tay
        jsr append_comma
        tya
        jsr to_decimal
append_digits:
        pha
        lsr
        lsr
        lsr
        lsr
        jsr append_digit
        pla
        and #$0F
append_digit:
        ora #'0'
        bne append_character
append_comma:
        lda #','
append_character:
        sta message,x
        inx
        rts

; Turns A into BCD, without its hundreds. Keeps X and Y.
piece to_decimal
        sta counter
        inc counter
        lda #$99
        sed
@count: clc
        adc #1
        dec counter
        bne @count
        cld
        rts

; The error channel's peek_byte. It sends the message, or what M-R asked for, and then RETURN.
piece peek_message
        clc
        lda #RETURN
        ldy #0
        sty more_follow
        bit message_sent
        bmi @done
        inc more_follow
.if MODEL = 1571
        jsr peek_at_full_speed
.else
        lda (message_pointer),y
.endif
@done:  rts

piece advance_message
        bit message_sent
        bpl @within
        jmp set_ok
@within:
        lda message_pointer
        cmp message_last
        bne @next
        ror message_sent
@next:  inc message_pointer
        bne @done
        inc message_pointer+1
@done:  rts

; Sets error A and carries on.
piece report
        jsr set_message
        jmp start_blinking

; The same with `track` and `sector`.
piece report_at_block
        jsr set_block_message
        jmp start_blinking

; Ends a command: the message becomes OK unless there was an error.
piece end_command
        lda error_blink
        bne @done
        jmp set_ok
@done:  rts

; Gives up whatever the drive is doing. In: A = the error.
known_in_1541 fail, $C1C8
        jsr set_message
        jmp abandon

; In: A = a job's fault, X = its buffer.
known_in_1541 fail_job, $E60A
        pha
        jsr recall_job_block
        pla
        and #$0F
        tax
        lda fault_errors,x
        jmp fail_at_block

piece fault_errors
        by_model NO_SYNC_ERROR, $21, ERROR_NOT_READY
        .byte $24, $24, $20, NO_SYNC_ERROR, $22, $23, $24, $25, $26, $27, $28, $29
        .byte $30, $30, $31, ERROR_NOT_READY

; In: A = the error, `track`, `sector`.
known_in_1541 fail_at_block, $E645
        jsr set_block_message
.if LIKE_1541
        entry_here $E648
.endif
abandon:
        ldx #STACK_TOP
        txs
        jsr start_blinking
        lda #0
        sta return_faults
        jsr drop_failed_channels
        jmp release_bus
