; Arrays. The first subscript varies fastest.

.include "basic.inc"
.export find_element

DEFAULT_LIMIT = 10

extent_index = variable

; Out: `elements` and A/Y = the first element of the array at `record`, which has `count` dimensions.
        entry $B194
find_elements:
        lda count
        asl
        adc #ARRAY_EXTENTS
        adc record
        sta elements
        ldy record+1
        bcc @done
        iny
@done:
        sty elements+1
        rts

; Reads the subscripts of array `name`, from the bracket at `text`. Out: as find_variable; C clear.
        entry $B1D1
find_element:
        lda #0
        sta count
; A subscript may name other variables, so all that is known of this one waits on the stack.
@subscript:
        ldx #value_type - count
@save:
        lda count,x
        pha
        dex
        bpl @save
        push_word name
        jsr next_index
        pull_word name
        and name
        and #$80
        sta integer_flag
        ldx #<(count - (value_type+1))
@restore:
        pla
        sta value_type+1,x
        inx
        bne @restore
        lda fac_high
        pha
        lda fac_low
        pha
        inc count
        jsr CHRGOT
        cmp #','
        beq @subscript
        jsr expect_close
        jmp @search

; The same, with `count` subscripts on the stack.
        entry $B218
@search:
        ldx arrays_start
        lda arrays_start+1
@array:
        stx record
        sta record+1
        cpx arrays_end
        sbc arrays_end+1
        bcs create_array
        ldy #ARRAY_SIZE
@letter:
        dey
        bmi array_found
        lda name,y
        eor (record),y
        beq @letter
        ldy #ARRAY_SIZE
        txa
        adc (record),y
        tax
        iny
        lda record+1
        adc (record),y
        bcc @array
        bcs bad_subscript

; In: `record` = the array; `count` subscripts on the stack.
        entry $B24D
array_found:
        lda dimensioning
        bne redimensioned_array
        jsr find_elements
        ldy #ARRAY_DIMENSIONS
        lda (record),y
        cmp count
        bne bad_subscript
        jmp index_array

; Makes the array at `record`. For DIM, the subscripts on the stack give its extents.
        entry $B261
create_array:
        jsr find_elements
        jsr check_memory
        jsr element_size
        sta total
        ldy #0
        sty total+1
        lda name
        sta (record),y
        iny
        lda name+1
        sta (record),y
        ldy #ARRAY_DIMENSIONS
        lda count
        sta (record),y
@extent:
        ldx #DEFAULT_LIMIT
        lda dimensioning
        beq @count
        pla
        tax
        pla
@count:
        inx
        bne @store
        clc
        adc #1
@store:
        iny
        sta (record),y
        iny
        txa
        sta (record),y
        jsr multiply_by_extent
        ldy pointer
        dec count
        bne @extent
        jmp fill_array

; Gives the array at `record` `total` bytes of zeros, from `elements` on.
        entry $B2AA
fill_array:
        jsr add_elements
        bcs @too_large
        jsr check_memory
        store_ay arrays_end
        ldy #ARRAY_SIZE
        sec
        sbc record
        sta (record),y
        iny
        lda arrays_end+1
        sbc record+1
        sta (record),y
        jsr clear_elements
        lda dimensioning
        beq index_array
        clc
        rts
@too_large:
        jmp out_of_memory

; Pulls the subscripts and finds their element in the array at `record`, by Horner's rule.
        entry $B2EA
index_array:
        ldy #ARRAY_DIMENSIONS
        lda (record),y
        sta count
        sty extent_index
        lda #0
        sta total
        sta total+1
@dimension:
        ldx #1
@extent:
        inc extent_index
        ldy extent_index
        lda (record),y
        sta factor,x
        dex
        bpl @extent
        pla
        sta subscript
        tax
        pla
        sta subscript+1
        tay
        cpx factor
        sbc factor+1
        bcs @outside
        lda total
        ora total+1
        beq @first
        jsr multiply_and_add
@first:
        stx total
        sty total+1
        dec count
        bne @dimension
        jsr element_size
        sta factor
        lda #0
        sta factor+1
        ldx elements
        ldy elements+1
        jsr multiply_and_add
        txa
        store_ay variable
        rts
@outside:
        jmp bad_subscript

; Out: A/Y = `elements` + `total`, with the carry.
        piece add_elements
        clc
        lda elements
        adc total
        tax
        lda elements+1
        adc total+1
        tay
        txa
        rts

; Out: A = the size of an element of array `name`.
        piece element_size
        lda #FLOAT_SIZE
        bit name+1
        bpl @done
        lda #DESCRIPTOR_SIZE
        bit name
        bpl @done
        lda #2
@done:
        rts

; Zeroes `total` bytes from `elements`.
        piece clear_elements
        copy_word elements, pointer
        lda #0
        tay
        ldx total+1
        beq @rest
@page:
        sta (pointer),y
        iny
        bne @page
        inc pointer+1
        dex
        bne @page
@rest:
        ldy total
        beq @done
@byte:
        dey
        sta (pointer),y
        bne @byte
@done:
        rts

; Multiplies `total` by the extent whose low byte is at (record),y. Keeps that index in `pointer`.
        entry $B34C
multiply_by_extent:
        lda (record),y
        sta factor
        sty pointer
        dey
        lda (record),y
        entry_here $B355
        sta factor+1
; Out: `total`, X/Y and X/A = `total` times `factor`, which must fit a word. Keeps `factor`.
        entry_here $B357
        ldx #0
        ldy #0
; The same plus X/Y, which starts as the product's upper half. `total` leaves at the bottom as the
; lower half comes in.
multiply_and_add:
        lda #16
        sta point_shift
        lsr total+1
        ror total
        jmp add_multiples

        piece add_multiples
@bit:
        tya
        bcc @shift
        clc
        txa
        adc factor
        tax
        tya
        adc factor+1
@shift:
        ror
        tay
        txa
        ror
        tax
        ror total+1
        ror total
        dec point_shift
        bne @bit
        txa
        bne @too_large
        tya
        bne @too_large
        ldx total
        ldy total+1
        tya
        bit point_shift
        rts
@too_large:
        jmp out_of_memory
