; Logarithms and powers, and the polynomials behind all transcendental functions. The coefficients
; and the order of the operations decide the last digit of a result, which programs can see.

.include "basic.inc"
.export exp_function, log_function, odd_polynomial, one, raise_arg, sqr_function

        at $B9BC
one:
        float $81, $00000000
; log2((1 + x) / (1 - x))
log_series:
        .byte 3
        float $7F, $5E56CB79            ; 0.434255942
        float $80, $139B0B64            ; 0.576584541
        float $80, $76389316            ; 0.961800759
        float $82, $38AA3B20            ; 2.88539007
root_of_half:
        float $80, $3504F334
root_of_two:
        float $81, $3504F334
minus_half:
        float $80, $80000000
log_of_two:
        float $80, $317217F8

; With FAC = m * 2^e and x = 1 - sqrt(2) / (m + sqrt(1/2)), log2(FAC) = log_series(x) - 1/2 + e.
        entry_here $B9EA
log_function:
        jsr sign_of_fac
        cmp #1
        bne @illegal
        lda #EXPONENT_BIAS
        tax
        eor fac_exponent
        pha
        stx fac_exponent
        formula
        step add_memory, root_of_half
        step divide_memory, root_of_two
        step subtract_from_memory, one
        step odd_polynomial, log_series
        last_step add_memory, minus_half
        pla
        jsr add_signed_byte
        point_ay log_of_two
        jmp multiply_by_memory
@illegal:
        jmp illegal_quantity

        entry $BF71
sqr_function:
        jsr fac_to_arg
        point_ay half
; FAC = ARG ^ the number at A/Y.
        entry_here $BF78
        jsr load_fac
; FAC = ARG ^ FAC. A negative ARG needs a whole power, or LOG refuses it.
        entry_here $BF7B
raise_arg:
        beq exp_function
; The same, where FAC is not zero.
        entry_here $BF7D
        lda arg_exponent
        bne @nonzero
        jmp zero_fac
@nonzero:
        ldx #spare_float
        jsr store_in_zero_page
        lda arg_sign
        bpl @raise
        formula
        step int_function
        last_step compare_fac, spare_float
        ldy low_byte
@raise:
        jsr arg_to_fac_with_sign
        tya
        pha
        formula
        step log_function
        step multiply_by_memory, spare_float
        last_step exp_function
        pla
        lsr
        bcs negate_fac
        rts

        at $BFBF
log2_of_e:
        float $81, $38AA3B29
; 2^x from 0 to 1
exp_series:
        .byte 7
        float $71, $34583E56            ; 2.14987637E-5
        float $74, $167EB31B            ; 1.43523140E-4
        float $77, $2FEEE385            ; 1.34226348E-3
        float $7A, $1D841C2A            ; 9.61401701E-3
        float $7C, $6359580A            ; 0.0555051269
        float $7E, $75FDE7C6            ; 0.240226385
        float $80, $31721810            ; 0.693147186
        float $81, $00000000            ; 1

; Splits FAC * log2(e) into a whole part for the exponent and a fraction for exp_series.
EXP_GUARD_BIAS = $50
        entry_here $BFED
exp_function:
        point_ay log2_of_e
        jsr multiply_by_memory
        lda #EXP_GUARD_BIAS
        adc fac_guard
        bcc @biased
        jsr round_up
@biased:
        jmp split_power

; Programs tell the KERNAL from RAM and from a cartridge by this ROM's first bytes.
        at $E000
split_power:
        sta arg_guard
        jsr truncated_fac_to_arg
        cmp #EXPONENT_BIAS + 8
        bcs @out_of_range
        jsr int_function
        lda low_byte
        cmp #$7F
        beq @out_of_range
        eor #EXPONENT_BIAS
        pha
        ldx #FLOAT_SIZE
@swap:
        ldy fac,x
        lda arg,x
        sty arg,x
        sta fac,x
        dex
        bpl @swap
        lda arg_guard
        sta fac_guard
        jmp finish_power
@out_of_range:
        bit fac_sign
        bmi @vanishes
        jmp overflow
@vanishes:
        jmp zero_fac

; In: the biased whole part, on the stack.
        piece finish_power
        formula
        step subtract_from_arg
        step negate_fac
        last_step polynomial, exp_series
        lda #0
        sta signs_differ
        pla
        jsr add_exponents
        clc
        rts

; FAC = FAC * the polynomial at A/Y of FAC squared.
        entry $E043
odd_polynomial:
        store_ay coefficients
        jsr store_series_argument
        jmp sum_odd_terms

        piece sum_odd_terms
        formula
        step multiply_by_memory, series_argument
        step sum_terms
        last_step multiply_by_memory, series_argument
        rts

; FAC = the polynomial at A/Y of FAC: its degree, then its coefficients from the highest.
        entry $E059
polynomial:
        store_ay coefficients
sum_terms:
        jsr store_series_power
        lda (coefficients),y
        sta terms_left
        lda #1
        jsr skip_coefficients
@term:
        jsr multiply_by_memory
        lda #FLOAT_SIZE
        jsr skip_coefficients
        jsr add_memory
        point_ay series_power
        dec terms_left
        bne @term
        rts

; Out: A/Y = `coefficients`, moved on by A.
        piece skip_coefficients
        clc
        adc coefficients
        sta coefficients
        bcc @stepped
        inc coefficients+1
@stepped:
        ldy coefficients+1
        rts
