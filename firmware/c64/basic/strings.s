; Strings. Their characters lie in the program or in the string area, which grows down from the top
; of memory. A string that an expression has made has its descriptor in `temporaries`.

.include "basic.inc"
.export append, append_source, concatenate, drop_temporary, new_string, push_temporary
.export read_delimited_string, resume_at_string_end, text_to_string
.export unpack_descriptor, unpack_descriptor_at, use_string, use_string_at, use_string_in_fac

; As new_string, noting FAC's descriptor in `descriptor` first.
        entry $B475
        ldx fac_descriptor
        stx descriptor
        ldy fac_descriptor+1
        sty descriptor+1
; Makes room for A characters. Out: string_length and A; string_address and X/Y; string_cursor.
        entry_here $B47D
new_string:
        jsr allocate
        sta string_length
        stx string_address
        sty string_address+1
        rts

; Makes FAC the string at A/Y, which a zero or a quote ends. Out: string_end = the address after it.
        entry_here $B487
text_to_string:
        ldx #QUOTE
        stx other_delimiter
        stx delimiter
; The same, ended by a zero or either delimiter.
        entry_here $B48D
delimited_to_string:
        store_ay string_source
        store_ay string_address
        ldy #$FF
@character:
        iny
        lda (string_source),y
        beq @ended
        cmp delimiter
        beq @ended
        cmp other_delimiter
        bne @character
@ended:
        sty string_length
        jsr note_string_end
; Zero page and input_buffer are soon overwritten.
        lda string_source+1
        and #<~>input_buffer
        bne push_temporary
        beq copy_string

; Makes FAC a copy of the Y characters at string_source.
        entry $B4BF
copy_string:
        tya
        jsr new_string
        ldx string_source
        ldy string_source+1
        jsr append_from
; Makes FAC the string that string_length and string_address describe.
        entry_here $B4CA
push_temporary:
        ldx temporary_next
        cpx #temporaries + 3 * DESCRIPTOR_SIZE
        bne @room
        entry_here $B4D0
        fail ERROR_FORMULA_TOO_COMPLEX
@room:
        stx temporary_last
        stx fac_descriptor
        ldy #0
        sty fac_descriptor+1
        sty fac_guard
        dey
        sty value_type
        .repeat DESCRIPTOR_SIZE, index
        lda string_length+index
        sta 0,x
        inx
        .endrepeat
        stx temporary_next
        rts

; In: A = the character at index Y, which ends the string. A quote is stepped over. Keeps Y.
        piece note_string_end
        cmp #QUOTE
        beq @sum
        clc
@sum:
        tya
        adc string_source
        sta string_end
        lda #0
        adc string_source+1
        sta string_end+1
        rts

; Makes FAC the string from `text`, or from the character after it if C is set, up to a delimiter,
; and steps over it.
        piece read_delimited_string
        ldy text+1
        lda text
        adc #0
        bcc @scan
        iny
@scan:
        jsr delimited_to_string
        jmp resume_at_string_end

        entry $B7E2
resume_at_string_end:
        ldx string_end
        stx text
        ldy string_end+1
        sty text+1
        rts

; Takes A bytes of the string area. Out: X/Y, strings_start and string_cursor = their start. Keeps A.
        entry $B4F4
allocate:
        pha
        ldy strings_start+1
        eor #$FF
        sec
        adc strings_start
        tax
        bcs @lowered
        dey
@lowered:
        cpx arrays_end
        tya
        sbc arrays_end+1
        bcc @full
        stx strings_start
        sty strings_start+1
        stx string_cursor
        sty string_cursor+1
        pla
        rts
; check_memory collects garbage, and fails if the string would still reach into the arrays.
@full:
        pla
        pha
        sbc #0
        ldy arrays_end+1
        clc
        adc arrays_end
        bcc @check
        iny
@check:
        jsr check_memory
        pla
        bcc allocate

; Evaluates the operand after a plus sign, joins it to the string in FAC, and reads on.
        piece concatenate
        push_word fac_descriptor
        jsr next_operand
        pull_word string_source
        jsr require_string
        ldy #0
        clc
        lda (fac_descriptor),y
        adc (string_source),y
        bcs @too_long
        jsr new_string
        jsr append_source
        jsr use_string_in_fac
        jsr append
        load_ay string_source
        jsr use_string_at
        jsr push_temporary
        jmp read_operator
@too_long:
        jmp string_too_long

        entry $B658
string_too_long:
        fail ERROR_STRING_TOO_LONG

; Appends the string whose descriptor is at string_source.
        entry $B67A
append_source:
        load_ay string_source
        jsr unpack_descriptor_at
        jmp append_from

; Appends A characters from X/Y.
        entry $B688
append_from:
        sty pointer+1
        stx pointer
; Copies A characters from `pointer` to string_cursor, and moves that on.
        entry_here $B68C
append:
        pha
        tay
        beq @copied
@character:
        dey
        lda (pointer),y
        sta (string_cursor),y
        tya
        bne @character
@copied:
        clc
        pla
        adc string_cursor
        sta string_cursor
        bcc @done
        inc string_cursor+1
@done:
        rts

; Takes the string in FAC for immediate use, giving back its room if it is the newest temporary.
; Out: A = its length; `pointer` and X/Y = its address.
        entry_here $B6A3
use_string:
        jsr require_string
        entry_here $B6A6
use_string_in_fac:
        load_ay fac_descriptor
; The same for the descriptor at A/Y.
        entry_here $B6AA
use_string_at:
        sty pointer+1
        sta pointer
        jsr drop_temporary
        php
        jsr unpack_descriptor
        plp
        bne @kept
        beq @give_back

; The same for A characters at X/Y, which are given back if no string lies below them.
        entry $B6C3
@give_back:
        cpy strings_start+1
        bne @kept
        cpx strings_start
        bne @kept
        pha
        clc
        adc strings_start
        sta strings_start
        bcc @freed
        inc strings_start+1
@freed:
        pla
@kept:
        sty pointer+1
        stx pointer
        rts

; Out: A = the length, with Z from it, and X/Y = the address in the descriptor at A/Y.
        piece unpack_descriptor_at
        store_ay pointer
; The same for the one at `pointer`.
unpack_descriptor:
        ldy #0
        lda (pointer),y
        pha
        iny
        lda (pointer),y
        tax
        iny
        lda (pointer),y
        tay
        pla
        rts

; Frees the descriptor at A/Y if it is the newest temporary. Out: Z set if so.
        entry $B6DB
drop_temporary:
        cpy temporary_last+1
        bne @done
        cmp temporary_last
        bne @done
        sta temporary_next
        sbc #DESCRIPTOR_SIZE
        sta temporary_last
        ldy temporary_last+1
@done:
        rts
