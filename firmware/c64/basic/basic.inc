; What all of BASIC's sources share. Comments write a word held in two registers as low/high: A/Y.

.autoimport on
.include "pin.inc"
.include "macros.inc"
.include "hardware.inc"
.include "kernal_calls.inc"
.include "kernal_ram.inc"
.include "ram.inc"
.include "codes.inc"

.macro point_ay address
        lda #<(address)
        ldy #>(address)
.endmacro

.macro load_ay word
        lda word
        ldy word+1
.endmacro

.macro store_ay word
        sta word
        sty word+1
.endmacro

.macro push_word word
        lda word+1
        pha
        lda word
        pha
.endmacro

.macro pull_word word
        pla
        sta word
        pla
        sta word+1
.endmacro

; Makes the next RTS go to routine X of a table, which holds each address less one.
.macro push_routine low_bytes, high_bytes
        lda high_bytes,x
        pha
        lda low_bytes,x
        pha
.endmacro

.macro fail code
        ldx #code
        jmp raise_error
.endmacro

; A formula is a list of steps, each a routine and the address that it takes in A/Y, if any.
; X goes from step to step, and all registers from the last one to the code after it.
.macro formula
        jsr work_out_formula
.endmacro

.macro step routine, operand, mark
        .dbyt routine - 1 - (mark + 0)
        .word operand + 0
.endmacro

.macro last_step routine, operand
        step routine, operand, $8000
.endmacro

; A packed number: the exponent plus 128, then the mantissa with the sign in place of its top bit.
.macro float exponent, mantissa
        .byte exponent
        .dbyt .hiword(mantissa), .loword(mantissa)
.endmacro

; A string that ends by setting bit 7 of its last character.
.macro marked_text string
        .repeat .strlen(string) - 1, index
        .byte .strat(string, index)
        .endrepeat
        .byte .strat(string, .strlen(string) - 1) | $80
.endmacro
