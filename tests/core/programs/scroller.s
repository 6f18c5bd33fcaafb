; A panel that stays, a playfield with one block and one star, and three sprites of 6 by 6 pixels.
; Two of them, a white and a black one, swap their numbers in every frame. The third is the first
; sprite again, further down, and goes the other way.
PLACES  = $F0           ; X and Y of the playfield, and of the white sprite
SPEEDS  = $F4
FRAMES  = $F8
PRESSES = $F9           ; of fire in either port, or of a key
BEHIND  = $FA
held    = $FB
block   = $FC
FIELD   = $0400 + 2 * 40
SHAPE   = $0340

.macro wait line
:       bit $D011
        bmi :-
        ldy $D012
        cpy #line
        bcc :-
.endmacro

        sei
        ldx #0
:       lda #' '
        .repeat 4, page
        sta $0400 + 256 * page,x
        .endrepeat
        lda #1
        .repeat 4, page
        sta $D800 + 256 * page,x
        .endrepeat
        inx
        bne :-
        ldx #63
:       lda #'0'
        sta $0400,x
        lda #0
        sta SHAPE,x
        sta $C0,x
        dex
        bpl :-
        sta $D021
        sta $3FFF
        sta $DC00
        lda #%11111100
        .repeat 6, row
        sta SHAPE + 3 * row
        .endrepeat
        lda #SHAPE / 64
        sta $07F8
        sta $07F9
        lda #'.'
        sta FIELD + 4 * 40 + 36
        lda #>FIELD
        sta block + 1
        lda #<FIELD
        sta block
        lda #3
        sta $D015
        lda #$0F
        sta $D418
        sta $D401
        lda #$F0
        sta $D406
        lda #$21
        sta $D404
        lda #1
        sta $C000

frame:  bit $D011
        bpl frame
        lda $DC01
        cmp held
        sta held
        bcs :+
        inc PRESSES
:       inc FRAMES
        ldx #3
:       lda PLACES,x
        clc
        adc SPEEDS,x
        sta PLACES,x
        dex
        bpl :-

        ldy #1
        lda #' '
        sta (block),y
        lda PLACES + 1
        lsr
        lsr
        lsr
        and #15
        tax
        lda PLACES
        lsr
        lsr
        lsr
        clc
        adc rows_low,x
        sta block
        lda rows_high,x
        adc #0
        sta block + 1
        lda #' ' + $80
        sta (block),y

        lda FRAMES
        and #1
        tax
        eor #1
        tay
        lda #1
        sta $D027,x
        lda #0
        sta $D027,y
        txa
        asl
        tax
        eor #2
        tay
        lda PLACES + 2
        sta $D000,x
        sta $D000,y
        lda PLACES + 3
        sta $D001,x
        sec
        sbc #8
        sta $D001,y
        lda BEHIND
        sta $D01B
        lda #$1B
        sta $D011
        lda #0
        sta $D016

        ; The playfield's first row is put off, to begin in one of the lines 72 to 79.
        wait 65
        lda #$18
        sta $D011
        wait 68
        lda PLACES
        and #7
        sta $D016
        lda PLACES + 1
        and #7
        ora #$18
        tax
        cmp #$18
        beq :+
        lda #$19
:       wait 71
        sta $D011
        wait 72
        stx $D011

        wait 210
        lda PLACES + 2
        eor #$FF
        adc #30
        sta $D000
        lda #220
        sta $D001
        lda #1
        sta $D027
        jmp frame

rows_low:
        .repeat 16, row
        .byte <(FIELD + 40 * row)
        .endrepeat
rows_high:
        .repeat 16, row
        .byte >(FIELD + 40 * row)
        .endrepeat
