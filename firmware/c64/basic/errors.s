; Error messages, and the way from an error back to READY.

.include "basic.inc"
.export await_line, bad_subscript, break_text, finish, handle_error, illegal_quantity, ok_text
.export out_of_memory, overflow, print_integer, raise_error, ready_text, redimensioned_array, report
.export syntax_error

ERROR_COUNT = 29

.macro message number, string
.ident(.sprintf("message_%d", number)):
        marked_text string
.endmacro

        at $A19E
        message 1, "TOO MANY FILES"
        message 2, "FILE OPEN"
        message 3, "FILE NOT OPEN"
        message 4, "FILE NOT FOUND"
        message 5, "DEVICE NOT PRESENT"
        message 6, "NOT INPUT FILE"
        message 7, "NOT OUTPUT FILE"
        message 8, "MISSING FILE NAME"
        message 9, "ILLEGAL DEVICE NUMBER"
        message ERROR_NEXT_WITHOUT_FOR, "NEXT WITHOUT FOR"
        message ERROR_SYNTAX, "SYNTAX"
        message ERROR_RETURN_WITHOUT_GOSUB, "RETURN WITHOUT GOSUB"
        message ERROR_OUT_OF_DATA, "OUT OF DATA"
        message ERROR_ILLEGAL_QUANTITY, "ILLEGAL QUANTITY"
        message ERROR_OVERFLOW, "OVERFLOW"
        message ERROR_OUT_OF_MEMORY, "OUT OF MEMORY"
        message ERROR_UNDEFINED_STATEMENT, "UNDEF'D STATEMENT"
        message ERROR_BAD_SUBSCRIPT, "BAD SUBSCRIPT"
        message ERROR_REDIMENSIONED_ARRAY, "REDIM'D ARRAY"
        message ERROR_DIVISION_BY_ZERO, "DIVISION BY ZERO"
        message ERROR_ILLEGAL_DIRECT, "ILLEGAL DIRECT"
        message ERROR_TYPE_MISMATCH, "TYPE MISMATCH"
        message ERROR_STRING_TOO_LONG, "STRING TOO LONG"
        message ERROR_FILE_DATA, "FILE DATA"
        message ERROR_FORMULA_TOO_COMPLEX, "FORMULA TOO COMPLEX"
        message ERROR_CANNOT_CONTINUE, "CAN'T CONTINUE"
        message ERROR_UNDEFINED_FUNCTION, "UNDEF'D FUNCTION"
        message ERROR_VERIFY, "VERIFY"
        message ERROR_LOAD, "LOAD"

        at $A328
messages:
        .repeat ERROR_COUNT, index
        .word .ident(.sprintf("message_%d", index + 1))
        .endrepeat
        .word break_message

        at $A364
ok_text:
        .byte RETURN, "OK", RETURN, 0
error_text:
        .byte "  ERROR", 0
in_text:
        .byte " IN ", 0
ready_text:
        .byte RETURN, LINE_FEED, "READY.", RETURN, LINE_FEED, 0
break_text:
        .byte RETURN, LINE_FEED
break_message:
        .byte "BREAK", 0, ' ' | $80     ; ends both as a text and as a message

        entry $A435
out_of_memory:
        ldx #ERROR_OUT_OF_MEMORY
; In: X = the error's number.
        entry_here $A437
raise_error:
        jmp (error_vector)

        entry_here $A43A
report_error:
        txa
        asl
        tax
; In: X = twice the number.
        entry_here $A43D
        lda messages-2,x
        sta pointer
        lda messages-1,x
        entry_here $A445
        sta pointer+1
; In: pointer = a message of the caller's own.
        entry_here $A447
        jsr CLRCHN
        entry_here $A44A
        lda #0
        sta channel
        jsr print_newline
        jsr print_question_mark
        ldy #$FF
@letter:
        iny
        lda (pointer),y
        and #$7F
        jsr print_character
        cmp (pointer),y
        beq @letter
        entry_here $A462
        jsr reset_stack
        entry_here $A465
        point_ay error_text
; Prints the text at A/Y and the line that was running, and goes to READY.
        entry_here $A469
report:
        jsr print_text
        ldx current_line+1
        inx
        beq ready
        jsr print_current_line
        entry_here $A474
ready:
        ldy #>ready_text
        lda #<ready_text
        jsr print_text
        entry_here $A47B
        lda #MESSAGES_PROGRESS
        jsr SETMSG
        entry_here $A480
await_line:
        jmp (main_vector)

        entry $E386
finish:
        ldx #NO_ERROR
        jmp (error_vector)

; Where error_vector points. In: X = the error's number, or NO_ERROR.
        entry_here $E38B
handle_error:
        txa
        bpl @error
        jmp ready
@error:
        jmp report_error

        entry $AF08
syntax_error:
        fail ERROR_SYNTAX

        at $B242
redimensioned_array:
        ldx #ERROR_REDIMENSIONED_ARRAY
        skip_two
        entry_here $B245
bad_subscript:
        ldx #ERROR_BAD_SUBSCRIPT
        skip_two
        entry_here $B248
illegal_quantity:
        fail ERROR_ILLEGAL_QUANTITY

        entry $B97E
overflow:
        fail ERROR_OVERFLOW

        entry $BDC2
print_current_line:
        point_ay in_text
        jsr print_text
        entry_here $BDC9
        ldx current_line
        lda current_line+1
; Prints X/A, unsigned, with no space before it.
        entry_here $BDCD
print_integer:
        stx fac_mantissa+1
        sta fac_mantissa
        entry_here $BDD1
        sec
        ldx #EXPONENT_BIAS + 16
        jsr word_to_fac
; Prints FAC, with its sign if Y is 1 and without if Y is 0.
        entry_here $BDD7
        jsr format_number_at
        jmp print_text
