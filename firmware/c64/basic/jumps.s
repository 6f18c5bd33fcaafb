; GOTO, GOSUB, RETURN, IF and ON, and skipping text.

.include "basic.inc"
.export enter_line, gosub_statement, goto_and_run_on
.export goto_statement, if_statement, on_statement, return_statement, skip_line, skip_statement

; Leaves on the stack, from the top: TOKEN_GOSUB, the line, `text`, and the way back to run_on.
        entry $A883
gosub_statement:
        lda #3
        jsr check_stack
        ldy #BOOKMARK_SIZE - 1
@byte:
        ldx bookmark,y
        lda 0,x
        pha
        dey
        bpl @byte
        lda #TOKEN_GOSUB
        pha
        nop
        entry_here $A897
goto_and_run_on:
        jsr CHRGOT
        jsr goto_statement
        jmp run_on

        entry_here $A8A0
goto_statement:
        jsr read_line_number
; Puts `text` before line `integer`. A higher line is looked for from the present one on.
        entry_here $A8A3
        lda current_line
        cmp integer
        lda current_line+1
        sbc integer+1
        bcs @from_start
        jsr find_line_end
        iny
        jsr advance_text
        lda text
        ldx text+1
        bne @search

        entry $A8BC
@from_start:
        ldx program_start+1
        lda program_start
@search:
        jsr find_line_from
        bcc undefined_statement

; Puts `text` before the line at `record`. In: C set.
        entry_here $A8C5
go_to_record:
        lda record
        sbc #1
        sta text
        lda record+1
        sbc #0
        sta text+1
return:
        rts

        entry_here $A8D2
return_statement:
        bne return
        tsx
        jmp unwind_to_caller

        entry $A8E0
return_without_gosub:
        ldx #ERROR_RETURN_WITHOUT_GOSUB
        skip_two
        entry_here $A8E3
undefined_statement:
        fail ERROR_UNDEFINED_STATEMENT

; Ends the loops that a subroutine has begun, and the subroutine. In: X = the stack pointer.
        piece unwind_to_caller
        lda STACK+3,x
        cmp #TOKEN_GOSUB
        beq @caller
        cmp #TOKEN_FOR
        bne @none
        txa
        adc #LOOP_FRAME_SIZE - 1
        tax
        bcc unwind_to_caller
@none:
        jmp return_without_gosub
@caller:
        txs
        pla
        pla
        pla
        ldy #0
@byte:
        ldx bookmark,y
        pla
        sta 0,x
        iny
        cpy #BOOKMARK_SIZE
        bne @byte
        jmp skip_statement

; DATA, when it is run.
        entry $A8F8
skip_statement:
        jsr find_statement_end
; Adds Y to `text`.
        entry_here $A8FB
advance_text:
        clc
        tya
        adc text
        sta text
        bcc scanned
        inc text+1
scanned:
        rts

; Out: Y = the distance from `text` to the statement's end; A = the character there.
        entry_here $A906
find_statement_end:
        ldx #':'
        skip_two
; The same for the line's end.
        entry_here $A909
find_line_end:
        ldx #0
; The same for the character in X.
        entry_here $A90B
        stx delimiter
        ldy #$FF
@toggle:
        stx other_delimiter
@character:
        iny
        lda (text),y
        beq scanned
        cmp other_delimiter
        beq scanned
        cmp #QUOTE
        bne @character
        txa                             ; inside quotes nothing but the line's end counts
        eor delimiter
        tax
        jmp @toggle

        entry $A928
if_statement:
        jsr evaluate
        jsr CHRGOT
        eor #TOKEN_GOTO
        beq @decide
        lda #TOKEN_THEN
        jsr expect
@decide:
        ldx fac_exponent
        bne then
; REM.
        entry_here $A93B
skip_line:
        jsr find_line_end
        beq advance_text
then:
        entry_here $A940
        jsr CHRGOT
        bcc @line_number
        jmp execute
@line_number:
        jmp goto_statement

        entry_here $A94B
on_statement:
        jsr read_byte
        tay                             ; read_line_number keeps it
        and #<~(TOKEN_GOTO ^ TOKEN_GOSUB)
        cmp #TOKEN_GOTO
        bne bad_line_number
@choice:
        tya
        dec fac_low
        beq @chosen
        jsr CHRGET
        jsr read_line_number
        cmp #','
        beq @choice
        tya
        rts
@chosen:
        jmp execute_token

; Moves `text` from the end of a line to the end of the next one's number, and copies that number to
; zero page at X. Out: C set if there is no next line.
        piece enter_line
        ldy #2
        lda #0
        cmp (text),y
        bcs @done
@byte:
        iny
        lda (text),y
        sta 0,x
        inx
        cpy #4
        bne @byte
        jsr advance_text
        clc
@done:
        rts
