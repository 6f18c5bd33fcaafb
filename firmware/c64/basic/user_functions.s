; DEF and FN. A function is a variable that holds the address of its formula, the address of its
; parameter's value, and the formula's first character.

.include "basic.inc"
.export call_user_function, def_statement, require_program

FIRST_CHARACTER = 4
FUNCTION_MARK = $80

; Fails in direct mode. Keeps A.
        entry $B3A6
require_program:
        ldx current_line+1
        inx
        bne in_program
        ldx #ERROR_ILLEGAL_DIRECT
        skip_two
        entry_here $B3AE
undefined_function:
        fail ERROR_UNDEFINED_FUNCTION

        entry $B3B3
def_statement:
        jsr find_function
        jsr require_program
        jsr expect_open
        ldx #0
        jsr find_plain_number
        jsr expect_close
        jmp define_function
in_program:
        rts

; Reads the equals sign, notes the formula in `definition`, and skips it.
        piece define_function
        lda #TOKEN_EQUAL
        jsr expect
        ldy #FIRST_CHARACTER
@field:
        sta (definition),y
        ldx fields-1,y
        lda 0,x
        dey
        bpl @field
        jmp skip_statement

; The variable that each byte of a definition is noted from, and is put back in for a call.
        piece fields
        .byte text, text+1, variable, variable+1

; Reads FN and a name. Out: `definition` and A/Y = the function's variable.
        entry $B3E1
find_function:
        lda #TOKEN_FN
        jsr expect
        ldx #FUNCTION_MARK
        jsr find_plain_number
        store_ay definition
        rts

; A function and its parameter are both plain variables for a number, and differ in a mark on the name.
; In: A = the first letter; X = the mark. Out: as find_variable.
        piece find_plain_number
        stx name
        ora name
        sec
        ror plain_name_only
        jsr find_named
        jmp require_number

; The parameter keeps its own value on the stack while the formula is evaluated.
        entry $B3F4
call_user_function:
        jsr find_function
        pha
        tya
        pha
        jsr read_bracketed
        jsr require_number
        pla
        sta definition+1
        pla
        sta definition
        push_word text
        ldy #FIRST_CHARACTER - 1
        lda (definition),y
        beq undefined_function
@field:
        ldx fields,y
        lda (definition),y
        sta 0,x
        dey
        bpl @field
@save:
        iny
        lda (variable),y
        pha
        cpy #FLOAT_SIZE - 1
        bne @save
        push_word variable
        tax
        ldy variable+1
        jsr store_fac
        jsr evaluate_number
        jsr CHRGOT
        bne @unfinished
        pull_word definition
        ldy #FLOAT_SIZE - 1
@restore:
        pla
        sta (definition),y
        dey
        bpl @restore
        pull_word text
        rts
@unfinished:
        jmp syntax_error
