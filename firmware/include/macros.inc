; Idioms of the 6502.

; These step over the next one or two bytes, as the operand of a BIT. They change N, V and Z.
.macro skip_one
        .byte $24
.endmacro

.macro skip_two
        .byte $2C
.endmacro

.macro set_bits register, bits
        lda register
        ora #bits
        sta register
.endmacro

.macro clear_bits register, bits
        lda register
        and #<~(bits)
        sta register
.endmacro

.macro copy_word from, to
        lda from
        sta to
        lda from+1
        sta to+1
.endmacro

.macro set_word to, value
        lda #<(value)
        sta to
        lda #>(value)
        sta to+1
.endmacro
