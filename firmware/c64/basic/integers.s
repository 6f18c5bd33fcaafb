; Between FAC and integers.

.include "basic.inc"
.export abs_function, byte_to_fac, clear_mantissa, fac_to_byte, fac_to_integer
.export fac_to_long, fac_to_ya, fre_function, illegal_byte, int_function, long_to_fac, next_byte
.export next_index, pos_function, read_byte, sgn_function, signed_byte_to_fac, word_to_fac, ya_to_fac

        at $B1A5
lowest_integer:
        float $90, $80000000            ; -32768

; Out: Y/A = FAC, signed.
        entry_here $B1AA
fac_to_ya:
        jsr fac_to_integer
        lda fac_high
        ldy fac_low
        rts

; Evaluates from the character after `text` to an integer that is not negative.
        entry_here $B1B2
next_index:
        jsr CHRGET
        entry_here $B1B5
        jsr evaluate
        entry_here $B1B8
fac_to_index:
        jsr require_number
        lda fac_sign
        bmi out_of_range
; Out: fac_high and fac_low = FAC, rounded down, which must lie from -32768 to 32767.
        entry_here $B1BF
fac_to_integer:
        lda fac_exponent
        cmp #EXPONENT_BIAS + 16
        bcc fits
        point_ay lowest_integer
        jsr compare_fac
out_of_range:
        bne illegal_quantity
fits:
        jmp fac_to_long

        entry $B37D
fre_function:
        bit value_type
        bpl @collect
        jsr use_string_in_fac
@collect:
        jsr collect_garbage
        lda strings_start
        sec
        sbc arrays_end
        tay
        lda strings_start+1
        sbc arrays_end+1
; Makes FAC the signed number Y/A.
        entry_here $B391
ya_to_fac:
        ldx #0
        stx value_type
        entry_here $B395
        sty fac_mantissa+1
        sta fac_mantissa
        ldx #EXPONENT_BIAS + 16
        jmp signed_word_to_fac

        entry_here $B39E
pos_function:
        sec
        jsr PLOT
; Makes FAC the unsigned number Y.
        entry_here $B3A2
byte_to_fac:
        lda #0
        beq ya_to_fac

        entry $B798
illegal_byte:
        jmp illegal_quantity

; Evaluates from the character after `text` to a byte. Out: X and fac_low; the rest as CHRGOT.
        entry_here $B79B
next_byte:
        jsr CHRGET
; The same from `text`.
        entry_here $B79E
read_byte:
        jsr evaluate_number
        entry_here $B7A1
fac_to_byte:
        jsr fac_to_index
        lda fac_high
        bne illegal_byte
        ldx fac_low
        jmp CHRGOT

        entry $BC39
sgn_function:
        jsr sign_of_fac
        entry_here $BC3C
signed_byte_to_fac:
        ldx #0
        stx fac_mantissa+1
        sta fac_mantissa
        ldx #EXPONENT_BIAS + 8
; Makes a number of the mantissa's first two bytes, signed. In: X = the exponent.
        entry_here $BC44
signed_word_to_fac:
        lda #$7F
        cmp fac_mantissa
        nop
; The same. In: C clear to take them as negative, set as unsigned.
        entry_here $BC49
word_to_fac:
        lda #0
        sta fac_mantissa+2
        sta fac_mantissa+3
; The same for all four bytes. In: also A = 0.
        entry_here $BC4F
long_to_fac:
        sta fac_sign
        sta fac_guard
scale_mantissa:
        stx fac_exponent
        jmp normalise_signed

        entry_here $BC58
abs_function:
        lsr fac_sign
        rts

; Out: fac_mantissa = FAC, rounded down, as a signed 32-bit integer; Y = 0.
        entry $BC9B
fac_to_long:
        lda fac_exponent
        beq @zero
        bit fac_sign
        bpl @shift
        lda #$FF
        sta shift_fill
        jsr negate_mantissa
@shift:
        ldx #fac
        lda fac_exponent
        sec
        sbc #EXPONENT_BIAS + 32
        jsr shift_right
        sty shift_fill
        rts
@zero:
        jmp clear_mantissa

; Out: also low_byte = the result's lowest eight bits, unless FAC is too large to have a fraction.
        entry $BCCC
int_function:
        lda fac_exponent
        cmp #EXPONENT_BIAS + 32
        bcs whole
        jsr fac_to_long
        lda fac_sign
        sty fac_sign
        sty fac_guard
; Makes a number of the 32 bits in fac_mantissa, which are negative if bit 7 of A is set.
; In: fac_sign and fac_guard.
        entry_here $BCDB
        eor #$80
        asl
        ldy fac_low
        sty low_byte
        ldx #EXPONENT_BIAS + 32
        jmp scale_mantissa

; Fills the mantissa, and Y, with A.
        entry $BCE9
clear_mantissa:
        tay
        .repeat 4, index
        sta fac_mantissa+index
        .endrepeat
whole:
        rts
