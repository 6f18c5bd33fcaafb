; The loop that runs statements, and the ways to start and stop it. A statement's routine is entered
; with the character after its token as CHRGET gives it, and returns with `text` at its end.

.include "basic.inc"
.export bookmark, check_stop_key, cont_statement, dispatch_statement, end_statement, execute
.export execute_token, restore_statement, run_on, run_statement, run_statement_here
.export set_data_pointer, stop_statement

        entry $A7AE
run_on:
        jsr check_stop_key
; Programs that push run_on's own address for an RTS come in a byte late. They find a BIT, and then
; this instruction's operand, which is a NOP.
        entry_at $A7AF
        entry_here $A7B1
        lda text
        ldy text+1
        cpy #>input_buffer
        beq @placed
        sta statement_start
        sty statement_start+1
@placed:
        ldy #0
        lda (text),y
        bne expect_colon
        ldx #current_line
        jsr enter_line
        bcc dispatch_statement
        jmp finish

        entry $A7E1
dispatch_statement:
        jmp (statement_vector)

; Where statement_vector points.
        entry_here $A7E4
run_statement_here:
        jsr CHRGET
        entry_here $A7E7
        jsr execute
        entry_here $A7EA
        jmp run_on

; Runs one statement. In: its first character, as CHRGET gives it.
        entry_here $A7ED
execute:
        beq return
; The same, with that character in A.
        entry_here $A7EF
execute_token:
        asl
        bcc @assignment
        cmp #<(TOKEN_TAB * 2)
        bcs go_statement
        tax
        lda statements+1,x
        pha
        lda statements,x
        pha
        jmp CHRGET

        entry $A804
@assignment:
        jmp let_statement

; In: A = the character after a statement, which is no zero.
        entry_here $A807
expect_colon:
        cmp #':'
        beq dispatch_statement
misplaced:
        jmp syntax_error
go_statement:
        cmp #<(TOKEN_GO * 2)
        bne misplaced
        jsr CHRGET
        lda #TOKEN_TO
        jsr expect
        jmp goto_statement

        entry $A81D
restore_statement:
        lda program_start
        sec
        sbc #1
        ldy program_start+1
        bcs set_data_pointer
        dey
set_data_pointer:
        sty data_pointer+1
        sta data_pointer
return:
        rts

; Breaks off the program if RUN/STOP is down.
        entry_here $A82C
check_stop_key:
        jsr STOP
; In: C set, as it is at a statement's end.
        entry_here $A82F
stop_statement:
        bcs halt
        entry_here $A831
end_statement:
        clc
halt:
        bne return
; In: C set to say BREAK.
        entry_here $A834
        ldy #BOOKMARK_SIZE - 1
        ldx current_line+1
        inx
        bne @note
        beq @noted

; The same, noting the line alone.
        entry $A841
        ldy #1
@note:
        jsr note_bookmark
@noted:
        pla
        pla
        jmp @report

        entry $A84B
@report:
        bcc @ended
        point_ay break_text
        jmp report
@ended:
        jmp finish

        entry $A857
cont_statement:
        bne return
        ldy #BOOKMARK_SIZE - 1
        lda statement_start+1
        bne @recall
        fail ERROR_CANNOT_CONTINUE

; Goes back to the line alone.
        entry $A868
        ldy #1
@recall:
        jmp recall_bookmark

; In: Z set to run from the first line.
        entry $A871
run_statement:
        php
        lda #0
        jsr SETMSG
        plp
        beq @from_start
        jsr clear
        beq goto_and_run_on
@from_start:
        jmp restart_program

; A bookmark is a place in the program: these four variables. STOP keeps one from stopped_line on,
; and GOSUB one on the stack.
        piece bookmark
        .byte current_line, current_line+1, text, text+1

; Keeps the bookmark's bytes up to index Y for CONT.
note_bookmark:
        ldx bookmark,y
        lda 0,x
        sta stopped_line,y
        dey
        bpl note_bookmark
        rts

        piece recall_bookmark
        ldx bookmark,y
        lda stopped_line,y
        sta 0,x
        dey
        bpl recall_bookmark
        rts
