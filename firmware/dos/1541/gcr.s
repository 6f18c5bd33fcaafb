; Group code recording: each four bits are five on the disk, so a group of four bytes is five.

.include "dos.inc"

.export encode_block, decode_block, restore_block, encode_header, decode_header

NOT_GCR                 = $FF
HEADER_FILLER           = $0F

.repeat 16, nibble
        .ident(.sprintf("code_%d", nibble)) = .mid(2 * nibble, 1, {GCR_CODES})
.endrepeat

; The codes, shifted left by `shift`, or right if it is negative.
.macro shifted_codes shift
        .repeat 16, nibble
        .byte <(.ident(.sprintf("code_%d", nibble)) << (8 + shift) >> 8)
        .endrepeat
.endmacro

; For each five bits, their nibble shifted left by `shift`.
.macro nibbles shift
        .repeat 32, code
        value .set NOT_GCR
        .repeat 16, nibble
        .if .ident(.sprintf("code_%d", nibble)) = code
        value .set nibble << shift
        .endif
        .endrepeat
        .byte value
        .endrepeat
.endmacro

        at $F77F
codes:  shifted_codes 0

        at $F8A0
high_nibbles:
        nibbles 4
low_nibbles:
        nibbles 0

; Splits plain_group's byte `index` into X, its high nibble, and Y.
.macro split index
        lda plain_group+index
        and #$0F
        tay
        lda plain_group+index
        lsr
        lsr
        lsr
        lsr
        tax
.endmacro

; Encodes plain_group as gcr_group.
piece encode_bytes
        split 0
        lda @left_3,x
        ora @right_2,y
        sta gcr_group
        lda @left_6,y
        sta gcr_group+1
        split 1
        lda @left_1,x
        ora @right_4,y
        ora gcr_group+1
        sta gcr_group+1
        lda @left_4,y
        sta gcr_group+2
        split 2
        lda @right_1,x
        ora gcr_group+2
        sta gcr_group+2
        lda @left_7,x
        ora @left_2,y
        sta gcr_group+3
        split 3
        lda @right_3,x
        ora gcr_group+3
        sta gcr_group+3
        lda @left_5,x
        ora codes,y
        sta gcr_group+4
        rts
@left_1:  shifted_codes 1
@left_2:  shifted_codes 2
@left_3:  shifted_codes 3
@left_4:  shifted_codes 4
@left_5:  shifted_codes 5
@left_6:  shifted_codes 6
@left_7:  shifted_codes 7
@right_1: shifted_codes -1
@right_2: shifted_codes -2
@right_3: shifted_codes -3
@right_4: shifted_codes -4

; Joins the codes in X and Y as plain_group's byte `index`.
.macro join index
        lda high_nibbles,x
        ora low_nibbles,y
        sta plain_group+index
.endmacro

CODE_BITS               = %00011111

; Decodes gcr_group, which it spoils, as plain_group.
piece decode_bytes
        lda gcr_group+1
        lsr
        and #CODE_BITS
        tax
        lda gcr_group+2
        ror
        lsr
        lsr
        lsr
        tay
        join 1
        lda gcr_group
        lsr
        lsr
        lsr
        tax
        lda gcr_group
        .repeat 2
        asl gcr_group+1
        rol
        .endrepeat
        and #CODE_BITS
        tay
        join 0
        lda gcr_group+3
        cmp #$80
        lda gcr_group+2
        rol
        and #CODE_BITS
        tax
        lda gcr_group+3
        lsr
        lsr
        and #CODE_BITS
        tay
        join 2
        lda gcr_group+4
        and #CODE_BITS
        tay
        lda gcr_group+3
        .repeat 3
        asl gcr_group+4
        rol
        .endrepeat
        and #CODE_BITS
        tax
        join 3
        rts

; Encodes plain_group at (job_buffer),gcr_index. A page that ends after the fourth byte, as
; WRITE_OVERFLOW's does, is followed by plain_pointer's. Out: Y = gcr_index, advanced.
        entry $F6D0
encode_group:
        jsr encode_bytes
        ldy gcr_index
        .repeat GROUP_LENGTH - 1, index
        lda gcr_group+index
        sta (job_buffer),y
        iny
        .endrepeat
        bne @last
        lda plain_pointer+1
        sta job_buffer+1
@last:  lda gcr_group+4
        sta (job_buffer),y
        iny
        sty gcr_index
        rts

; Decodes the group at (job_buffer),gcr_index as plain_group. A page that ends after the first byte,
; as a buffer's does, is followed by next_gcr_page at next_gcr_index. Out: Y = gcr_index, advanced.
        entry $F7E6
decode_group:
        ldy gcr_index
        entry_here $F7E8
        lda (job_buffer),y
        sta gcr_group
        iny
        bne @rest
        ldy next_gcr_page
        sty job_buffer+1
        ldy next_gcr_index
@rest:  .repeat GROUP_LENGTH - 1, index
        lda (job_buffer),y
        sta gcr_group+1+index
        iny
        .endrepeat
decode_fetched_group:
        sty gcr_index
        jsr decode_bytes
        ldy gcr_index
        rts

; The same for the last two bytes alone, with Y at the group's third: a header's sector and track.
        entry $F82B
        .repeat 3, index
        lda (job_buffer),y
        sta gcr_group+2+index
        iny
        .endrepeat
        jmp decode_fetched_group

; Encodes data_mark, job_buffer and data_checksum, in WRITE_OVERFLOW and then the buffer itself.
        entry $F78F
encode_block:
        jsr prepare_encoding
        sta buffer_is_gcr
        lda data_mark
@group: jsr encode_with_next_three
        bne @group
        sta plain_group
        lda data_checksum
        sta plain_group+1
        sty plain_group+2
        sty plain_group+3
        jmp encode_group

; Encodes the page of job_buffer as it is, with no mark, in WRITE_OVERFLOW and then the page itself.
        entry $FE30
encode_page:
        jsr prepare_encoding
        lda (plain_pointer),y
        iny
@group: jsr encode_with_next_three
        cpy #1
        bne @group
        rts

; Out: Y = 0; A is not.
piece prepare_encoding
        lda job_buffer+1
        sta plain_pointer+1
        lda #>WRITE_OVERFLOW
        sta job_buffer+1
        ldy #0
        sty plain_pointer
        sty job_buffer
        lda #<WRITE_OVERFLOW
        sta gcr_index
        rts

; Encodes A and the three bytes from (plain_pointer),Y on as a group.
; Out: A = the byte after them, and Y past it; zero set if that ends the page.
piece encode_with_next_three
        sta plain_group
        ldx #<-3
@byte:  lda (plain_pointer),y
        sta plain_group+4,x
        iny
        inx
        bne @byte
        sty plain_index
        jsr encode_group
        ldy plain_index
        lda (plain_pointer),y
        iny
        rts

; Decodes the GCR in job_buffer and then READ_OVERFLOW, in the buffer itself.
; Out: found_data_mark, data_checksum.
        entry $F8E0
decode_block:
        jsr prepare_decoding
        lda job_buffer+1
        jmp decode_block_to

; The same into page A, for a caller that has done what prepare_decoding does.
        entry $F8F2
decode_block_to:
        sta plain_pointer+1
        jmp decode_groups

; The mark shifts the bytes against the groups: each group's first ends the four of the one before.
piece decode_groups
        jsr decode_group
        ldx plain_group
        stx found_data_mark
@group: ldx #<-3
        ldy plain_index
@byte:  lda plain_group+4,x
        sta (plain_pointer),y
        iny
        inx
        bne @byte
        sty plain_index
        jsr decode_group
        lda plain_group
        ldy plain_index
        sta (plain_pointer),y
        inc plain_index
        bne @group
        ldx plain_pointer+1
        stx job_buffer+1
        lda plain_group+1
        sta data_checksum
        rts

piece prepare_decoding
        set_word next_gcr_page, (<READ_OVERFLOW << 8) | >READ_OVERFLOW
        lda #0
        sta gcr_index
        sta plain_index
        sta plain_pointer
        rts

; Undoes encode_block. It works backwards, so that the plain bytes never catch up with the GCR.
        entry $F5F2
restore_block:
        lda job_buffer+1
        sta plain_pointer+1
        jsr prepare_decoding
        sta buffer_is_gcr
        sta job_buffer
        jsr @decode_previous
        lda plain_group+1
        sta data_checksum
@group: dec plain_index
        ldy plain_index
        lda plain_group
        sta (plain_pointer),y
        jsr @decode_previous
        ldy plain_index
        .repeat 3, index
        dey
        lda plain_group+3-index
        sta (plain_pointer),y
        .endrepeat
        sty plain_index
        tya
        bne @group
        lda plain_group
        sta found_data_mark
        lda plain_pointer+1
        sta job_buffer+1
        rts

@decode_previous:
        ldy gcr_index
        ldx #GROUP_LENGTH - 1
@byte:  dey
        lda (job_buffer),y
        sta gcr_group,x
        tya
        bne @same_page
        lda #>WRITE_OVERFLOW
        sta job_buffer+1
@same_page:
        dex
        bpl @byte
        sty gcr_index
        jmp decode_bytes

; Encodes header_mark and the header_ variables as gcr_header.
        entry $F934
encode_header:
        jmp make_gcr_header

piece make_gcr_header
        lda header_mark
        sta plain_group
        lda header_checksum
        ldx header_sector
        ldy header_track
        jsr @encode
@first: lda gcr_group,x
        sta gcr_header,x
        dex
        bpl @first
        lda header_id+1
        sta plain_group
        lda header_id
        ldx #HEADER_FILLER
        ldy #HEADER_FILLER
        jsr @encode
@second:
        lda gcr_group,x
        sta gcr_header+GROUP_LENGTH,x
        dex
        bpl @second
        rts
@encode:
        sta plain_group+1
        stx plain_group+2
        sty plain_group+3
        jsr encode_bytes
        ldx #GROUP_LENGTH - 1
        rts

; Decodes gcr_header into the header_ variables.
        entry $F497
decode_header:
        ldy #GROUP_LENGTH - 1
        jsr decode_header_group
        lda plain_group+1
        sta header_checksum
        lda plain_group+2
        sta header_sector
        lda plain_group+3
        sta header_track
        ldy #HEADER_GCR_LENGTH - 1
        jsr decode_header_group
        lda plain_group
        sta header_id+1
        lda plain_group+1
        sta header_id
        rts

; Decodes the group that ends at gcr_header + Y.
piece decode_header_group
        ldx #GROUP_LENGTH - 1
@byte:  lda gcr_header,y
        sta gcr_group,x
        dey
        dex
        bpl @byte
        jmp decode_bytes
