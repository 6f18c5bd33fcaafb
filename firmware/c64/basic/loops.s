; FOR and NEXT.

.include "basic.inc"
.export for_statement, next_statement

; A loop's frame on the stack, as offsets from the stack pointer above it.
FRAME_TOKEN     = STACK + 1
FRAME_VARIABLE  = STACK + 2
FRAME_STEP      = STACK + 4             ; the exponent and the mantissa, without a sign
FRAME_DIRECTION = STACK + 9             ; the step's sign: 1, 0 or -1
FRAME_LIMIT     = STACK + 10            ; packed
FRAME_LINE      = STACK + 15
FRAME_TEXT      = STACK + 17            ; the high byte first

; Looks beneath two return addresses for the loop of variable `target`, or for the innermost loop if
; its high byte is 0. Out: Z set and X at the frame; or Z clear, X past all loops and A what lies there.
        entry $A38A
find_loop:
        tsx
        txa
        clc
        adc #4
        jsr frame_at
        bne @done
        lda target+1
        beq @innermost
        jmp find_named_loop
@innermost:
        lda FRAME_VARIABLE+1,x
        sta target+1
        lda FRAME_VARIABLE,x
        sta target
        cmp target
@done:
        rts

; As find_loop, from the loop at X outwards.
        piece find_named_loop
        lda target+1
        cmp FRAME_VARIABLE+1,x
        bne @other
        lda target
        cmp FRAME_VARIABLE,x
        beq @done
@other:
        jsr frame_beneath
        beq find_named_loop
@done:
        rts

; Moves X past the loop's frame that it is at. Out: A = what lies there, and Z set for another loop.
        piece frame_beneath
        txa
        clc
        adc #LOOP_FRAME_SIZE
; The same for the place in A.
frame_at:
        tax
        lda FRAME_TOKEN,x
        cmp #TOKEN_FOR
        rts

        entry $A742
for_statement:
        sec
        ror plain_name_only
        jsr let_statement
        jsr find_loop
        bne @fresh
        txa                             ; a loop begun anew ends, with all inside it
        adc #LOOP_FRAME_SIZE - 3
        tax
        txs
; The two bytes on top become the frame's place in the text, once the statement's end is reached.
@fresh:
        lda #LOOP_FRAME_SIZE / 2 - 1
        jsr check_stack
        lda current_line+1
        pha
        lda #TOKEN_TO
        jsr expect
        jsr require_number
        jsr evaluate_number
; The limit is packed before it is rounded, so one that rounds up to a power of two changes sign.
        asl fac_mantissa
        asl fac_sign
        ror fac_mantissa
        lda current_line
        jsr push_fac
        jsr CHRGOT
        cmp #TOKEN_STEP
        beq @given
        ldx #FLOAT_SIZE
@unit:
        lda unit_step,x
        sta fac,x                       ; IF on a string variable tests what FAC last held
        pha
        dex
        bpl @unit
        bmi @variable
@given:
        jsr CHRGET
        jsr evaluate_number
        jsr sign_of_fac
        jsr push_fac
@variable:
        push_word target
        lda #TOKEN_FOR
        pha
        jmp begin_loop

        piece begin_loop
        tsx
        lda text
        sta FRAME_TEXT+1,x
        lda text+1
        sta FRAME_TEXT,x
        jmp run_on

        piece unit_step
        .byte EXPONENT_BIAS + 1, $80, 0, 0, 0, 1

        entry $AD1E
next_statement:
        bne next_named
        ldy #0
        beq next_at_ay
next_named:
        jsr find_variable
next_at_ay:
        sty target+1
        sta target
        jsr find_loop
        beq @step
        entry_here $AD30
        ldx #ERROR_NEXT_WITHOUT_FOR
        entry_here $AD32
        jmp raise_error
; The step and its direction lie in the frame just as a number does in FAC.
@step:
        txs
        .repeat FLOAT_SIZE + 1, index
        lda FRAME_STEP+index,x
        sta fac+index
        .endrepeat
        lda #0
        sta fac_guard
        load_ay target
        jsr add_memory
        jsr store_in_target
        tsx
        txa
        clc
        adc #<FRAME_LIMIT
        ldy #>STACK
        jsr compare_fac
        tsx
        cmp FRAME_DIRECTION,x
        bne @again
        jmp end_loop
; compare_fac has left other_pointer at the limit, which the line and the text follow.
@again:
        ldy #FRAME_LINE - FRAME_LIMIT + 3
@byte:
        ldx resumed - (FRAME_LINE - FRAME_LIMIT),y
        lda (other_pointer),y
        sta 0,x
        dey
        cpy #FRAME_LINE - FRAME_LIMIT
        bcs @byte
        jmp run_on

; Drops the frame at X, and goes on with NEXT's list.
        piece end_loop
        jsr frame_beneath
        txs
        jsr CHRGOT
        cmp #','
        beq @more
        jmp run_on
@more:
        jsr CHRGET
        jsr next_named                  ; never returns: find_loop steps over the address

resumed:
        .byte current_line, current_line+1, text+1, text
