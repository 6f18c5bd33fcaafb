; Typed lines: those with a number go into the program, and the others run at once.

.include "basic.inc"
.export line_ended, print_newline, program_changed, read_line, take_line

; Where main_vector points.
        entry $A483
take_line:
        jsr read_line
; In: X/Y = the address before the line.
        entry_here $A486
        sty text+1
        stx text
        entry_here $A48A
        jsr CHRGET
        tay
        beq await_line
; In: C clear if the line starts with a number.
        entry_here $A490
        ldy #DIRECT_MODE
        sty current_line+1
        bcc @numbered
        entry_here $A496
        jsr tokenize
        entry_here $A499
        jmp dispatch_statement
@numbered:
        entry_here $A49C
        jsr read_line_number
        entry_here $A49F
        jsr tokenize
; Stores the tokenized input_buffer as line `integer`; an empty one deletes it. In: Y = its size.
        entry_here $A4A2
        sty count
        entry_here $A4A4
        jsr find_line
        bcc @insert
; Replaces the line at `record`.
        entry_here $A4A9
        jsr delete_line
@insert:
        jsr restart_program
        jsr link_lines
        lda input_buffer
        beq await_line
        jmp insert_line

; Removes the line at `record`.
        piece delete_line
        ldy #1
@address:
        lda (record),y
        sta pointer,y
        lda record,y
        sta other_pointer,y
        dey
        bpl @address
        sec
        lda variables_start
        sbc pointer
        sta move_source_end
        lda variables_start+1
        sbc pointer+1
        tax
        clc
        lda move_source_end
        adc record
        sta variables_start
        txa
        adc record+1
        sta variables_start+1
        iny
        jmp move_down

; Copies X pages and move_source_end bytes from `pointer` to other_pointer. In: Y = 0.
; Software that changes banks from one instruction to the next counts on the store's address.
        at $A4DF
move_down:
        lda (pointer),y
        .assert * = $A4E1, lderror, "the copy loop's store has moved"
        sta (other_pointer),y
        iny
        bne @counted
        inc pointer+1
        inc other_pointer+1
        dex
@counted:
        cpy move_source_end
        bne move_down
        txa
        bne move_down
        rts

; Puts `count` bytes from line_header in front of the line at `record`.
insert_line:
        copy_word integer, line_header+2
        lda count
        jsr widen_variables
        store_ay variables_start
        ldy count
@byte:
        dey
        lda line_header,y
        sta (record),y
        tya
        bne @byte
        jmp program_changed

        entry $A52A
program_changed:
        jsr restart_program
        entry_here $A52D
        jsr link_lines
        jmp await_line

; Reads a line from the input channel into input_buffer. Out: X/Y = the address before it.
        entry $A560
read_line:
        ldx #0
@character:
        jsr read_character
        sta input_buffer,x
        cmp #RETURN
        beq @ended
        inx
        cpx #INPUT_LIMIT + 1
        bcc @character
        entry_here $A571
        fail ERROR_STRING_TOO_LONG
@ended:
        jmp end_input_line

; In: X = the line's length.
        entry $AACA
end_input_line:
        lda #0
        sta input_buffer,x
        ldy #>(input_buffer-1)
        ldx #<(input_buffer-1)
        lda channel
        bne line_ended
; Keeps X and Y. Files from 128 up also get a line feed. Out: A = the last character, inverted.
        entry_here $AAD7
print_newline:
        lda #RETURN
        jsr print_character
        bit channel
        bpl @done
        lda #LINE_FEED
        jsr print_character
@done:
        eor #$FF
line_ended:
        rts
