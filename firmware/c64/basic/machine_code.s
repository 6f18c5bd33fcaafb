; SYS, PEEK, POKE and WAIT.

.include "basic.inc"
.export peek_function, poke_statement, sys_statement, wait_statement

        entry $E12A
sys_statement:
        jsr evaluate_number
        jsr fac_to_address
; Calls the address in `integer`.
        entry_here $E130
        jmp @call
@enter:
        jmp (integer)
@call:
        lda sys_flags
        pha
        ldy sys_y
        ldx sys_x
        lda sys_a
        plp
        jsr @enter
        entry_here $E147
        php
        sty sys_y
        stx sys_x
        sta sys_a
        pla
        sta sys_flags
        rts

; Reads an address into `integer`, then a comma and a byte into X.
        entry $B7EB
read_address_and_byte:
        jsr evaluate_number
        jsr fac_to_address
        entry_here $B7F1
read_comma_and_byte:
        jsr expect_comma
        jmp read_byte

; Out: `integer` and Y/A = FAC, which must lie from 0 to 65535.
        entry_here $B7F7
fac_to_address:
        bit fac_sign
        bmi illegal_byte
        ldx fac_exponent
        cpx #EXPONENT_BIAS + 17
; In: C set if FAC is too large.
        entry_here $B7FF
        bcs illegal_byte
        jsr fac_to_long
; The same for fac_high and fac_low.
        entry_here $B804
        lda fac_high
        sta integer+1
        ldy fac_low
        sty integer
        rts

; `integer` may hold the address of a POKE, so FAC's last two bytes serve as the pointer.
        entry_here $B80D
peek_function:
        lda fac_exponent
        cmp #EXPONENT_BIAS + 17
        ror
        ora fac_sign
        bmi illegal_byte
        jsr fac_to_long
        lda fac_high
        sta fac_low+1
        lda (fac_low),y
        tay
        jmp byte_to_fac

        entry $B824
poke_statement:
        jsr read_address_and_byte
; Stores X at the address in `integer`.
        entry_here $B827
        txa
        ldy #0
; Software that changes banks from one instruction to the next counts on the store's address.
        entry_here $B82A
        sta (integer),y
        rts

        entry_here $B82D
wait_statement:
        jsr read_address_and_byte
        stx wait_mask
        beq @no_inversion
        jsr read_comma_and_byte
        jmp @invert
@no_inversion:
        ldx #0
; Waits for a bit of wait_mask at the address in `integer` to differ from X.
        entry_here $B83C
@invert:
        stx wait_inversion
        entry_here $B83E
        ldy #0
@poll:
        lda (integer),y
        eor wait_inversion
        and wait_mask
        beq @poll
        rts
