; Files, through the KERNAL. Each routine leaves the machine quiet, for `take_over`.

LAST_DEVICE             = $BA
STOP_KEY_ROW            = $91
COMMAND_CHANNEL         = 15
RUN_FLAG                = $80

.code

; In: A, Y = a `file_name`.
name_file:
        sta source
        sty source + 1
        jsr fall_quiet
        set_byte PORT, KERNAL_AND_CHIPS
        set_byte STOP_KEY_ROW, $FF
        lda #1
        ldx LAST_DEVICE
        ldy #0
        jsr SETLFS
        ldy #0
        lda (source),y
        ldx source
        ldy source + 1
        inx
        bne :+
        iny
:       jmp SETNAM

; In: A, Y = a `file_name`; target = where it goes.
; Out: carry set if it could not be loaded.
load_file:
        jsr name_file
        lda #0
        ldx target
        ldy target + 1
        jmp LOAD

; Scratches a file and saves it anew.
; In: A, Y = the `file_name` "S:NAME"; target = the first byte; X = how many, within one page.
replace_file:
        stx scratch
        jsr name_file
        lda #COMMAND_CHANNEL
        ldx LAST_DEVICE
        tay
        jsr SETLFS
        jsr OPEN
        lda #COMMAND_CHANNEL
        jsr CLOSE
        ldy #0
        lda (source),y
        sec
        sbc #.strlen("S:")
        pha
        lda source
        clc
        adc #1 + .strlen("S:")
        tax
        lda source + 1
        adc #0
        tay
        pla
        jsr SETNAM
        lda target
        clc
        adc scratch
        tax
        ldy target + 1
        lda #target
        jmp SAVE

; Loads a run-length-packed file (studio/src/pack.rs), and asks for the disk until it has it.
; In: A, Y = a `file_name`; X = the page at which to unpack it.
load_packed:
        sta scratch + 1
        sty scratch + 2
        stx scratch + 3
@try:   set_word target, LOAD_BUFFER
        lda scratch + 1
        ldy scratch + 2
        jsr load_file
        bcc unpack
        call print, disk_missing_text
        jmp @try

; In: scratch + 3 = the page at which to unpack LOAD_BUFFER.
unpack:
        set_word source, LOAD_BUFFER
        set_byte target, 0
        lda scratch + 3
        sta target + 1
        ldy #0
@piece: jsr next_source_byte
        tax
        beq @end
        bmi @run
@bytes: jsr next_source_byte
        jsr put_unpacked_byte
        bne @bytes
        beq @piece
@run:   eor #RUN_FLAG
        tax
        jsr next_source_byte
:       jsr put_unpacked_byte
        bne :-
        beq @piece
@end:   rts

; In: Y = 0. Out: A.
next_source_byte:
        lda (source),y
        inc source
        bne :+
        inc source + 1
:       rts

; In: A; Y = 0; X = the piece's count. Out: X one less, and zero set at its end.
put_unpacked_byte:
        sta (target),y
        inc target
        bne :+
        inc target + 1
:       dex
        rts

disk_missing_text:
        centred 22, PINK, "   INSERT THE SHOWCASE DISK   "
        end_of_text
