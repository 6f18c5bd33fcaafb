; Multiplication and division.

.include "basic.inc"
.export add_exponents, divide_arg, divide_arg_by_memory, divide_by_ten, divide_memory
.export multiply_by_arg, multiply_by_memory, multiply_by_ten

        entry $BA28
multiply_by_memory:
        jsr load_arg
; Adds ARG up for each bit of FAC and its guard byte, from the lowest.
        entry_here $BA2B
multiply_by_arg:
        bne @nonzero
        rts
@vanished:
        clc
        rts
; The same, where FAC is not zero.
        entry_here $BA30
@nonzero:
        lda arg_exponent
        jsr add_exponents
        bcs @vanished
        lda #0
        sta product
        sta product+1
        sta product+2
        sta product+3
        ldy #4
        lda fac_guard
        sec
@byte:
        tax
        beq @zero_byte
        sec
        ror
@bit:
        tax
        bcc @shift
        clc
        .repeat 4, index
        lda arg_mantissa+3-index
        adc product+3-index
        sta product+3-index
        .endrepeat
@shift:
        ror product
        ror product+1
        ror product+2
        ror product+3
        ror fac_guard
        txa
        lsr
        bne @bit
@next:
        lda fac,y
        dey
        bpl @byte
        jmp product_to_fac
@zero_byte:
        jsr skip_zero_byte
        bcc @next

; Shifts the product by a byte. After another zero byte, when C is clear, the original shifts a bit
; too far, and programs' results show it. Keeps Y. Out: C clear.
        piece skip_zero_byte
        tya
        pha
        ldx #product - 1
        lda #<-9
        adc #0
        jsr shift_right
        pla
        tay
        rts

        piece product_to_fac
        .repeat 4, index
        lda product+3-index
        sta fac_mantissa+3-index
        .endrepeat
        jmp normalise

; As add_exponents, for ARG's. If that leaves zero, it returns from the caller too.
        entry $BAB7
        lda arg_exponent
; The same for the one in A.
        entry_here $BAB9
        jsr add_exponents
        bcs @vanished
        rts
@vanished:
        pla
        pla
        jmp zero_fac

; Adds the exponent in A to FAC's, and gives FAC the sign in signs_differ.
; In: Z from A. Out: C set if that leaves zero.
        piece add_exponents
        beq @zero
        clc
        adc fac_exponent
        bcs @high
        bmi @fits
@zero:
        sec
        jmp zero_fac
@high:
        bpl @fits
        jmp overflow
@fits:
        eor #EXPONENT_BIAS
        sta fac_exponent
        beq @sign                       ; a quotient can still rise from here, and is then positive
        lda signs_differ
@sign:
        sta fac_sign
        clc
        rts

; Four times FAC, plus FAC, doubled.
        entry $BAE2
multiply_by_ten:
        jsr fac_to_arg
        tax
        beq @done
        lsr signs_differ
        clc
        adc #2
        bcs @overflow
        jsr add_arg_scaled
        inc fac_exponent
        beq @overflow
@done:
        rts

        at $BADF
@overflow:
        jmp overflow

        at $BAF9
ten:
        float $84, $20000000

; The result is positive.
        entry_here $BAFE
divide_by_ten:
        jsr fac_to_arg
        point_ay ten
        ldx #0
; FAC = ARG / the number at A/Y, with the sign in X.
        entry_here $BB07
divide_arg_by_memory:
        stx signs_differ
        jsr load_fac
        jmp divide_arg

; FAC = the number at A/Y / FAC.
        entry_here $BB0F
divide_memory:
        jsr load_arg
; FAC = ARG / FAC, to 34 bits.
        entry_here $BB12
divide_arg:
        beq @by_zero
; The same, where FAC is not zero.
        entry_here $BB14
        jsr round_fac
        lda fac_exponent
        eor #$FF
        sta fac_exponent
        inc fac_exponent
        lda arg_exponent
        jsr add_exponents
        bcs @vanished
        inc fac_exponent
        beq @overflow
        ldx #<-4
@byte:
        txa
        pha
        ldy #8
        jsr divide_bits
        pla
        tax
        lda fac_guard
        sta product+4,x
        inx
        bne @byte
        iny
        jsr divide_bits
        jmp finish_quotient
@vanished:
        clc
        rts
@overflow:
        jmp overflow

        entry $BB8A
@by_zero:
        fail ERROR_DIVISION_BY_ZERO

; The last bit needs only the comparison.
        piece finish_quotient
        bcs @compared
        ldx #<-4
        jsr compare_mantissas
@compared:
        lda #0
        ror
        lsr fac_guard
        ror
        sta fac_guard
        jmp product_to_fac

; Out: C set unless the last -X bytes of ARG's mantissa are less than those of FAC's.
        piece compare_mantissas
        lda arg_mantissa+4,x
        cmp fac_mantissa+4,x
        bne @done
        inx
        bne compare_mantissas
@done:
        rts

; Shifts Y more bits of the quotient into fac_guard. In and out: C and arg_mantissa = the remainder.
; Its top byte nearly always decides the bit, and stays in A.
        piece divide_bits
        lda arg_mantissa
@bit:
        bcs @subtract
        cmp fac_mantissa
        bcc @shift
        bne @subtract
        ldx #<-3
        jsr compare_mantissas
        lda fac_mantissa
        bcc @shift
@subtract:
        tax
        .repeat 3, index
        lda arg_mantissa+3-index
        sbc fac_mantissa+3-index
        sta arg_mantissa+3-index
        .endrepeat
        txa
        sbc fac_mantissa
        sec
@shift:
        rol fac_guard
        asl arg_mantissa+3
        rol arg_mantissa+2
        rol arg_mantissa+1
        rol
        dey
        bne @bit
        sta arg_mantissa
        rts
