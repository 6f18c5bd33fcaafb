; AND, OR and comparisons.

.include "basic.inc"
.export and_operator, compare_operator, or_operator

        entry $AFE6
or_operator:
        lda #$FF
        skip_two
        entry_here $AFE9
and_operator:
        lda #0
        sta count
        jsr fac_to_ya
        sta left_bits+1
        sty left_bits
        jsr arg_to_fac
        jsr fac_to_ya
        bit count
        bmi @or
        and left_bits+1
        tax
        tya
        and left_bits
        jmp @result
@or:
        ora left_bits+1
        tax
        tya
        ora left_bits
@result:
        tay
        txa
        jmp ya_to_fac

; Compares ARG with FAC. In: C set if ARG is a string.
; Out: FAC = -1 if they stand in one of the relations in `comparison`, or 0.
        entry $B016
compare_operator:
        jsr require_type
        bmi compare_strings
; The same for numbers.
        entry_here $B01B
        asl arg_mantissa
        lda arg_sign
        asl
        ror arg_mantissa
        point_ay arg
        jsr compare_fac
        jmp judge

; The same for the strings at arg_descriptor and fac_descriptor.
        entry $B02E
compare_strings:
        lda #0
        sta value_type
        jsr use_string_in_fac
        sty string_address+1
        stx string_address
        sta string_length
        load_ay arg_descriptor
        jsr use_string_at
        sta arg_exponent
        ldy #0
@character:
        cpy arg_exponent
        beq @left_ended
        cpy string_length
        beq @less
        lda (string_address),y
        cmp (pointer),y
        bne @differ
        iny
        bne @character
@left_ended:
        lda #0
        cpy string_length
        beq judge
        sec
@differ:
        lda #1
        bcs judge
@less:
        lda #$FF
; In: A = 1, 0 or -1 as the right operand is the greater, equal or the less.
judge:
        tax
        inx
        lda @relations,x
        and comparison
        beq @result
        lda #$FF
@result:
        jmp signed_byte_to_fac
@relations:
        .byte RELATION_GREATER, RELATION_EQUAL, RELATION_LESS
