; Names, and the table of plain variables.

.include "basic.inc"
.export classify_name, dim_statement, find_named, find_variable, is_letter, read_name
.export search_variables

        entry $B07E
dim_more:
        jsr expect_comma
        entry_here $B081
dim_statement:
        tax
        jsr find_or_dimension
        jsr CHRGOT
        bne dim_more
        rts

; Reads the variable or element at `text`, making it if need be.
; Out: `variable` and A/Y = its value's address; `name`, value_type and integer_flag.
        entry_here $B08B
find_variable:
        jsr CHRGOT
        ldx #0
; In: A = the first letter; X not 0 for DIM.
        entry_here $B090
find_or_dimension:
        stx dimensioning
        entry_here $B092
find_named:
        jsr read_name
        bne find_plain_variable
        jmp find_element

; In: A = the first letter. Out: `name`, value_type and integer_flag; Z set if subscripts follow.
        piece read_name
        sta name
        ldy #0
        lda (text),y
        sec
        sbc #'A'
        cmp #26
        bcs @wrong
        tya
        sta value_type
        sta integer_flag
@second:
        sta name+1
@letter:
        jsr CHRGET
        bcc @in_name
        cmp #'A'
        bcc @suffix
        cmp #'Z' + 1
        bcs @named
@in_name:
        ldx name+1
        beq @second
        bne @letter
@wrong:
        jmp syntax_error
; The two suffixes differ in bit 0 alone.
@suffix:
        tax
        eor #'$'
        lsr
        bne @unmarked
        sbc #0
        sta value_type
        bcc @marked
        ldx plain_name_only
        bne @wrong
        ror
        sta integer_flag
        ora name
        sta name
@marked:
        lda name+1
        ora #$80
        sta name+1
        jsr CHRGET
        tax
@unmarked:
        txa
@named:
        ora plain_name_only
        cmp #'('
        rts

; Finds or makes the plain variable `name`. Out: as find_variable.
        entry $B0E7
find_plain_variable:
        jsr search_variables
        bcs create_variable
        rts

; Out: C set if A is a letter.
        entry $B113
is_letter:
        cmp #'A'
        bcc @done
        sbc #'Z' + 1
        sec
        sbc #<-('Z' + 1)
@done:
        rts

        entry $B11D
        jmp create_variable
reserved_name:
        jmp syntax_error

        entry_here $B123
point_at_no_value:
        point_ay no_value
        rts

; Makes the plain variable `name`. TI and ST cannot be assigned, and TI$ gives no_value.
        entry_here $B128
create_variable:
        jsr classify_name
        bcc @create
        bpl reserved_name
        bmi point_at_no_value
@create:
        copy_word arrays_start, record
        lda #VARIABLE_SIZE
        jsr widen_variables
        ldy move_target_end+1
        iny
        sty arrays_start+1
        lda move_target_end
        sta arrays_start
        ldy #VARIABLE_SIZE - 1
        lda #0
@clear:
        sta (record),y
        dey
        bne @clear
        lda name
        sta (record),y
        iny
        lda name+1
        sta (record),y
        jmp point_at_value

; Out: `variable` and A/Y = the value of the variable at `record`.
        entry $B185
point_at_value:
        lda #2
        clc
        adc record
        sta variable
        ldy record+1
        bcc @done
        iny
@done:
        sty variable+1
        rts

; Looks for the plain variable `name`. Out: C set if it does not exist; else as find_variable.
        piece search_variables
        ldy #0
        sty plain_name_only
        ldx variables_start+1
        lda variables_start
@variable:
        stx record+1
        sta record
        cpx arrays_start+1
        bne @compare
        cmp arrays_start
        beq @absent
@compare:
        lda (record),y
        cmp name
        bne @next
        iny
        lda (record),y
        cmp name+1
        beq @found
        dey
@next:
        lda record
        clc
        adc #VARIABLE_SIZE
        bcc @variable
        inx
        bcs @variable
@found:
        jsr point_at_value
        clc
@absent:
        rts

; Out: C set if `name` is reserved; then Z set for ST, N set for TI$, and neither for TI.
        piece classify_name
        lda name+1
        ldx name
        cpx #'S'
        bne @time
        cmp #'T'
        beq @done
@time:
        cpx #'T'
        bne @ordinary
        asl
        cmp #'I' * 2
        bne @ordinary
        lda name+1
        rts
@ordinary:
        clc
@done:
        rts
