; Printing a character on the screen: shown, or obeyed if it is a control code.

.include "kernal.inc"

.export print_to_screen, track_quotes, enter_next_row, finish_printing

; Prints the character in A. Keeps A, X and Y; clears carry and allows interrupts.
        entry $E716
print_to_screen:
        pha
        sta editor_character
        txa
        pha
        tya
        pha
        ldx editor_character
        ldy #0
        sty input_from_screen
        txa
        and #%01100000
        beq @control
        cpx #PETSCII_PI
        bne @show
        ldx #KEY_PI
@show:  txa
        jsr track_quotes
        rol
        rol
        rol
        rol
        and #%00000111
        tay
        txa
        and #%00011111
        ora screen_code_groups,y
        jmp show_screen_code

; Between quotes, and in the room that INST made, control codes are shown instead. The exceptions
; let the user leave the line, take back a character and make more room.
@control:
        txa
        asl
        cmp #KEY_RETURN << 1
        beq @return
        cpx #KEY_DELETE
        beq @not_quoted
        lda quote_mode
        bne @show
@not_quoted:
        cpx #KEY_INSERT
        beq @obey
        lda insert_count
        bne @show
@obey:  txa
        jsr obey_control_code
        jmp finish_printing
@return:
        jmp start_new_line

; The top three bits of a screen code, for each group of 32 in PETSCII.
        piece screen_code_groups
        .byte $80, $20, $00, $40, $C0, $60, $40, $60

; Toggles quote mode if A is a quotation mark. Keeps A.
        entry $E684
track_quotes:
        cmp #'"'
        bne @done
        lda #1
        eor quote_mode
        sta quote_mode
        lda #'"'
@done:  rts

; The end of print_to_screen, where programs that filter its characters rejoin it.
; In: A = a screen code; the caller's A, X and Y on the stack.
        entry $E691
        ora #$40
        entry_here $E693
show_screen_code:
        ldy reverse_mode
        beq @count
        entry_here $E697
        ora #SCREEN_CODE_REVERSE
@count: ldy insert_count
        beq @put
        dec insert_count
@put:   ldx text_colour
        jsr put_under_cursor
        jsr advance_cursor
        entry_here $E6A8
finish_printing:
        ldy insert_count
        beq @restore
        lsr quote_mode
@restore:
        pla
        tay
        pla
        tax
        pla
        cli
        clc
        rts

; RETURN, with the same stack.
        entry $E891
start_new_line:
        lda #0
        sta cursor_column
        sta quote_mode
        sta reverse_mode
        sta insert_count
        jsr next_line
        jmp finish_printing

; Moves the cursor past a character just written. A line of one row grows to two.
        entry $E6B6
advance_cursor:
        ldx cursor_row
        jsr enter_next_row
        ldy line_last_column
        inc cursor_column
        cpy cursor_column
        bcc @past_the_end
        rts
@past_the_end:
        cpy #LONGEST_LINE-1
        bne @grow
        jmp wrap_to_next_line
@grow:  lda push_down
        beq @overwrite
        jmp push_rows_down
@overwrite:
        jmp lengthen_line

; Counts the row that a step to the right enters, if the cursor is at a row's end.
        entry $E8B3
enter_next_row:
        lda cursor_column
        cmp #SCREEN_COLUMNS-1
        beq @at_end
        cmp #LONGEST_LINE-1
        bne @done
@at_end:
        lda cursor_row
        cmp #SCREEN_ROWS
        beq @done
        inc cursor_row
@done:  rts
