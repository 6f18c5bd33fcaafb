; Text, in ASCII, on the 1000-byte screen that starts at `text_page`.

.zeropage
text_page:      .res 1
colours:        .res 2
ink:            .res 1
record:         .res 2

.code

; In: A = the screen's page, which later text goes to as well.
clear_screen:
        sta text_page
        ldx #0
        txa
        jsr aim
        ldx #4
        ldy #0
@cell:  lda #' '
        sta (target),y
        lda #BLACK
        sta (colours),y
        iny
        bne @cell
        inc target + 1
        inc colours + 1
        dex
        bne @cell
        rts

; Points `target` and `colours` at a cell.
; In: X (low), A (high) = its number.
aim:
        stx target
        stx colours
        pha
        ora text_page
        sta target + 1
        pla
        ora #>COLOUR_RAM
        sta colours + 1
        rts

; In: A, Y = a list of `text`.
print:
        sta source
        sty source + 1
@entry: ldy #0
        jsr next_source_byte
        cmp #$FF
        beq @end
        pha
        jsr next_source_byte
        tax
        pla
        jsr aim
        jsr next_source_byte
        sta ink
@next:  lda (source),y
        beq @advance
        sta (target),y
        lda ink
        sta (colours),y
        iny
        bne @next
@advance:
        tya
        sec
        adc source
        sta source
        bcc @entry
        inc source + 1
        bcs @entry
@end:   rts

; Prints six digits, in the colours that their cells have.
; In: A, Y = three decimal bytes, the highest first; X = a cell among the first 256.
print_score:
        sta source
        sty source + 1
        stx target
        lda text_page
        sta target + 1
        ldy #0
@pair:  lda (source),y
        tax
        lsr
        lsr
        lsr
        lsr
        ora #'0'
        sta (target),y
        inc target
        txa
        and #$0F
        ora #'0'
        sta (target),y
        iny
        cpy #3
        bne @pair
        rts

; Copies a score over the one that `record` points to, if it is higher.
; In: A, Y = three decimal bytes, the highest first.
; Out: carry set if it was.
raise_record:
        sta source
        sty source + 1
        ldy #0
@compare:
        lda (source),y
        cmp (record),y
        bne @differs
        iny
        cpy #3
        bne @compare
        clc
@differs:
        bcc @end
        ldy #2
:       lda (source),y
        sta (record),y
        dey
        bpl :-
@end:   rts

; Prints one row of a title.
; In: source = its cells; X = the first cell, among the first 256; Y = how many; A = the colour.
print_title:
        sta ink
        lda #0
        jsr aim
        dey
:       lda (source),y
        sta (target),y
        lda ink
        sta (colours),y
        dey
        bpl :-
        rts

; In: A = the page at which a character set starts.
copy_font:
        clc
        adc #>FONT_OFFSET
        sta target + 1
        set_byte target, 0
        set_word source, font
        ldx #2
; In: source, target; X = how many pages.
copy_pages:
        ldy #0
:       lda (source),y
        sta (target),y
        iny
        bne :-
        inc source + 1
        inc target + 1
        dex
        bne :-
        rts
