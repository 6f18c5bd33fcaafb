; Operands: literals, variables, brackets, functions, and the operators that stand before one.

.include "basic.inc"
.export expect, expect_close, expect_comma, expect_open, next_operand, not_operator, read_bracketed
.export read_operand, read_string_literal

BASIC_START = $A000
BASIC_END = $E3A2

        entry $AE83
next_operand:
        jmp (operand_vector)

; Where operand_vector points. Evaluates the operand after `text`.
        entry_here $AE86
read_operand:
        ldx #0
        stx value_type
        entry_here $AE8A
skip_to_operand:
        jsr CHRGET
; In: the operand's first character, as CHRGET gives it.
        entry_here $AE8D
        bcs no_digit
        entry_here $AE8F
        jmp parse_number
        entry_here $AE92
no_digit:
        jsr is_letter
        bcc @symbol
        jmp read_variable
@symbol:
        cmp #TOKEN_PI
        bne other_operand
        point_ay pi
        jsr load_fac
        jmp CHRGET

        at $AEA8
pi:
        float $82, $490FDAA1

        entry_here $AEAD
other_operand:
        cmp #TOKEN_SGN
        bcs @function
        jmp look_up_symbol
@function:
        jmp call_function

; In: `text` at the opening quote; C set.
        entry $AEBD
read_string_literal:
        lda #QUOTE
        sta delimiter
        sta other_delimiter
        sec
        jmp read_delimited_string

negation:
        ldy #NEGATE_ROW
        skip_two
inversion:
        ldy #NOT_ROW
        jmp apply_operator

; What else an operand may start with, the commonest last, and the routine that reads on from there.
.define SYMBOLS TOKEN_PLUS, TOKEN_NOT, TOKEN_FN, '.', TOKEN_MINUS, QUOTE, '('
.define READERS syntax_error-1, skip_to_operand-1, inversion-1, call_user_function-1, parse_number-1, negation-1, read_string_literal-1, read_bracketed-1

; Goes to the reader of the symbol in A, with that and C as CHRGET gave them.
        piece look_up_symbol
        ldx #SYMBOL_COUNT
@symbol:
        cmp symbols-1,x
        beq @found
        dex
        bne @symbol
@found:
        tay
        push_routine readers_low, readers_high
        tya
        rts

        piece symbols
        .byte SYMBOLS
SYMBOL_COUNT = <(* - symbols)

        piece readers_low
        .lobytes READERS

        piece readers_high
        .hibytes READERS

        entry $AED4
not_operator:
        jsr fac_to_ya
        eor #$FF
        tax
        tya
        eor #$FF
        tay
        txa
        jmp ya_to_fac

        entry $AEF1
read_bracketed:
        jsr expect_open
        entry_here $AEF4
        jsr evaluate
        entry_here $AEF7
expect_close:
        lda #')'
        skip_two
        entry_here $AEFA
expect_open:
        lda #'('
        skip_two
        entry_here $AEFD
expect_comma:
        lda #','
; Steps over the character in A, which must be at `text`. Out: as CHRGET; Y = 0.
        entry_here $AEFF
expect:
        ldy #0
        eor (text),y
        bne syntax_error
        jmp CHRGET

; Out: C set if fac_descriptor points into BASIC's own code, as it does for a variable with no_value.
        entry $AF14
        lda fac_descriptor+1
        sec
        sbc #>BASIC_START
        bcc @done
        lda #<BASIC_END
        cmp fac_descriptor
        lda #>BASIC_END
        sbc fac_descriptor+1
@done:
        rts

; Evaluates the variable at `text`. A plain one that does not exist is not made.
        entry $AF28
read_variable:
        jsr look_up_variable
; Evaluates the variable whose value is at A/Y.
        entry_here $AF2B
        store_ay fac_descriptor
        cpy #>no_value
        beq absent_variable
load_value:
        ldx value_type
        bne @string
        bit integer_flag
        bmi load_integer
        jmp load_fac
@string:
        lda #0
        sta fac_guard                   ; or rounding might change the descriptor's address
        rts

        entry $AF48
read_time_text:
        jsr read_jiffies
        jsr format_time
        jmp number_buffer_to_string

load_integer:
        ldy #1
        lda (fac_descriptor),y
        tay
        lda (fac_descriptor,x)
        jmp ya_to_fac

absent_variable:
        jsr classify_name
        bcs @reserved
        lda fac_descriptor
        bcc load_value
@reserved:
        bmi read_time_text
        bne read_time
        jsr READST
        jmp signed_byte_to_fac

; As find_variable, but a plain variable that does not exist has no_value.
        piece look_up_variable
        lda #0
        sta dimensioning
        jsr CHRGOT
        jsr read_name
        bne @plain
        jmp find_element
@plain:
        jsr search_variables
        bcc @done
        point_ay no_value
@done:
        rts

; In: C set.
        entry $AF7B
read_time:
        jsr read_jiffies
; Makes a number of the 32 bits in fac_mantissa. In: Y = 0; C set.
        entry_here $AF7E
        ldx #EXPONENT_BIAS + 32
        tya
        jmp long_to_fac

; Out: fac_mantissa = the jiffy clock; Y = 0.
        entry_here $AF84
read_jiffies:
        jsr RDTIM
; The same for the 24 bits in A/X/Y.
        entry_here $AF87
        sty fac_mantissa+1
        stx fac_mantissa+2
        sta fac_mantissa+3
        ldy #0
        sty fac_mantissa
        rts

; In: A = the function's token. A function that gives a string drops the return address that leads
; to require_number; USR may do the same.
        entry $AFA7
call_function:
        asl
        tax
        pha
        jsr CHRGET
        cpx #<(TOKEN_LEFT * 2)
        bcc call_with_one
; LEFT$, RIGHT$ and MID$ find their first number on the stack, above their string's descriptor.
        jsr expect_open
        jsr evaluate
        jsr expect_comma
        jsr require_string
        pla
        tay
        push_word fac_descriptor
        tya
        pha
        jsr read_byte
        pla
        tay
        txa
        pha
        jmp call_function_y

; In: twice the function's token on the stack, and `text` at its bracket.
        entry $AFD1
call_with_one:
        jsr read_bracketed
        pla
; Calls the function whose token is half of A, on FAC.
        entry_here $AFD5
        tay
; The same for Y.
        entry_here $AFD6
call_function_y:
        jsr enter_function
        jmp require_number

        piece enter_function
        lda functions - <(TOKEN_SGN * 2) + 1,y
        pha
        lda functions - <(TOKEN_SGN * 2),y
        pha
        php
        rti
