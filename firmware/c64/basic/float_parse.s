; From decimal text to FAC.

.include "basic.inc"
.export add_signed_byte, parse_number

; What a negative exponent of three digits is taken for.
VANISHING_EXPONENT = 100
PLAIN_SIGNS = 2
ALL_SIGNS = 4

; Reads as much of a number as stands at `text`. In: its first character, as CHRGET gives it.
        entry $BCF3
parse_number:
        ldx #negative_literal - point_shift
        ldy #0
@clear:
        sty point_shift,x
        dex
        bpl @clear
        bcc @digit
        ldx #PLAIN_SIGNS
        jsr match_sign
        bne @symbol
        ror negative_literal
@next:
        jsr CHRGET
        bcs @symbol
@digit:
        and #$0F
        pha
        bit point_seen
        bpl @append
        inc point_shift
@append:
        jsr multiply_by_ten
        pla
        jsr add_signed_byte
        jmp @next
@symbol:
        cmp #'E'
        beq @exponent
        cmp #'.'
        bne @scale
        ror point_seen
        bit point_seen
        bvc @next
        bvs @scale
@exponent:
        jsr parse_exponent
@scale:
        lda point_shift
; Takes A from the exponent, and scales by one power of ten for as long as any is left.
@lower:
        eor #$FF
        sec
        adc decimal_exponent
        sta decimal_exponent
        beq @sign
        bmi @smaller
        jsr multiply_by_ten
        lda #1
        bne @lower
@smaller:
        jsr divide_by_ten
        lda #<-1
        bne @lower
@sign:
        lda negative_literal
        bpl @done
        jmp negate_fac
@done:
        rts

; FAC = FAC + A.
        entry $BD7E
add_signed_byte:
        pha
        jsr fac_to_arg
        pla
        jsr signed_byte_to_fac
        lda fac_sign
        jmp add_signed

; Reads what follows an E into decimal_exponent. Its sign may have become a token.
        piece parse_exponent
        jsr CHRGET
        bcc @digit
        ldx #ALL_SIGNS
        jsr match_sign
        bne @done
        ror exponent_negative
@next:
        jsr CHRGET
        bcs @sign
@digit:
        and #$0F
        ldx decimal_exponent
        beq @store
        cpx #10
        bcs @third_digit
@tens:
        adc #10
        dex
        bne @tens
@store:
        sta decimal_exponent
        jmp @next
@third_digit:
        lda #VANISHING_EXPONENT
        bit exponent_negative
        bmi @store
        jmp overflow
@sign:
        bit exponent_negative
        bpl @done
        lda #0
        sbc decimal_exponent
        sta decimal_exponent
@done:
        rts

; Out: Z set if A is one of the first X signs, and then C set for a minus.
        piece match_sign
        dex
        bmi @done
        cmp signs,x
        bne match_sign
        txa
        lsr
        lda #0
@done:
        rts

        piece signs
        .byte '+', '-', TOKEN_PLUS, TOKEN_MINUS
