; Replaces a file of three blocks on drive 8, again and again, with a pause of four seconds after each.
JIFFIES         = $A2
PAUSE           = 240
DRIVE           = 8
RECORD_SIZE     = 600
pointer         = $FD

        jsr IOINIT
        cli
again:  inc SCREEN_RAM
        lda #name_end - name
        ldx #<name
        ldy #>name
        jsr SETNAM
        lda #1
        ldx #DRIVE
        tay
        jsr SETLFS
        store_word pointer, SCREEN_RAM
        lda #pointer
        ldx #<(SCREEN_RAM + RECORD_SIZE)
        ldy #>(SCREEN_RAM + RECORD_SIZE)
        jsr SAVE
        store JIFFIES, 0
:       lda JIFFIES
        cmp #PAUSE
        bcc :-
        jmp again

name:   .byte "@0:SCORE"
name_end:
