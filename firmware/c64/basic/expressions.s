; Expressions, by precedence climbing. The value is left in FAC, and its type in value_type.

.include "basic.inc"
.export apply_operator, evaluate, evaluate_number, push_fac, read_operator, require_number
.export require_string, require_type

COMPARING = $80

        entry $AD8A
evaluate_number:
        jsr evaluate
        entry_here $AD8D
require_number:
        clc
        skip_one
        entry_here $AD8F
require_string:
        sec
; In: C set if the value must be a string, clear for a number. Out: N set for a string.
        entry_here $AD90
require_type:
        bit value_type
        bpl @number
        bcc type_mismatch
@fits:
        rts
@number:
        bcc @fits
        entry_here $AD99
type_mismatch:
        fail ERROR_TYPE_MISMATCH

; Out: A = fac_exponent, and N and Z from it.
        entry_here $AD9E
evaluate:
        jsr step_back
        lda #0
; Evaluates from the character after `text`, up to an operator that binds no tighter than A. That
; operator is left in `operator`. The signs of a comparison are already passed, and kept in `relation`.
evaluate_above:
        pha
        tsx
        cpx #STACK_RESERVE + 4
        bcs @room
        jmp out_of_memory
@room:
        lda #0
        sta relation
        jsr next_operand
read_operator:
        jsr CHRGOT
@classify:
        sec
        sbc #TOKEN_PLUS
        cmp #TOKEN_SGN - TOKEN_PLUS
        bcs @other
        cmp #TOKEN_GREATER - TOKEN_PLUS
        bcc @arithmetic
        tay
        lda @relations - (TOKEN_GREATER - TOKEN_PLUS),y
        bit relation
        bne @repeated
        ora relation
        sta relation
        jsr CHRGET
        jmp @classify
@repeated:
        jmp syntax_error
@relations:
        .byte RELATION_GREATER, RELATION_EQUAL, RELATION_LESS
@arithmetic:
        ldx relation
        bne @comparison                 ; the sign belongs to the next operand
        sta operator
        asl
        adc operator
        tay
        bne @found
        bit value_type
        bpl @found
        jmp concatenate
@other:
        clc
        ldy #NO_OPERATOR
        ldx relation
        beq @found
@comparison:
        jsr note_left_type
        ldy #COMPARE_ROW
@found:
        sty operator
@weigh:
        pla
        ldy operator
        bmi @done
        cmp operators,y
        bcc @apply
@done:
        tax
        lda fac_exponent
        rts

@apply:
        pha
        jsr apply_operator
        jmp @weigh

; Evaluates the right operand of the operator at row Y, and applies that to it and FAC. What waits on
; the stack meanwhile has the original's size, so that programs run out of room at the same depth.
        piece apply_operator
        cpy #COMPARE_ROW
        beq @comparing
        ldx value_type
        bmi @mismatch
        tya
@wait:
        pha
        jsr round_fac
        ldx #FLOAT_SIZE
@put_aside:
        lda fac,x
        pha
        dex
        bpl @put_aside
        lda operators,y
        jsr evaluate_above
        ldx #<-(FLOAT_SIZE + 1)
@take_back:
        pla
        sta arg+FLOAT_SIZE+1,x
        inx
        bne @take_back
        eor fac_sign
        sta signs_differ
        pla
        bmi @compare
        tay
        jsr require_number
@operate:
        lda operators+2,y
        pha
        lda operators+1,y
        pha
        lda fac_exponent
        rts
@comparing:
        jsr step_back
        lda relation
        bne @wait
@compare:
        eor #COMPARING
        lsr
        sta comparison
        ldy #COMPARE_ROW
        bne @operate
@mismatch:
        jmp type_mismatch

; Moves the type of a comparison's left operand into `relation`, once. Operators that bind tighter
; then take a string there for a number, as in the original.
        piece note_left_type
        lda relation
        bmi @done
        lsr value_type
        rol
        ora #COMPARING
        sta relation
@done:
        rts

        piece step_back
        ldx text
        bne @low
        dec text+1
@low:
        dec text
        rts

; Pushes A, then FAC's rounded mantissa from its lowest byte, then its exponent. Keeps X.
        entry $AE38
push_fac:
        tay
        pla
        sta pointer
        pla
        sta pointer+1
        tya
        pha
        inc pointer                     ; so no call of this may end a page
; The same without A, going on at `pointer`.
        entry_here $AE43
        jsr round_fac
        ldy #FLOAT_SIZE - 1
@byte:
        lda fac,y
        pha
        dey
        bpl @byte
        jmp (pointer)
