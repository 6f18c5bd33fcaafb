; Stands between BASIC and the KERNAL: input comes from a script, and output is also logged.
; Nothing here depends on time. console.rs has the same addresses.

.include "kernal_ram.inc"

SCRIPT          = $C200
LOG             = $E000                 ; the RAM beneath the KERNAL
STATEMENTS      = 600                   ; RUN/STOP is down for one in so many

        .org $C000
        jmp install
finished:
        jmp finished
log:
        sta LOG
        jmp advance_log
file_error:                             ; what LOAD and SAVE give: an error unless negative,
        .byte $FF
file_status:                            ; then ST and the end address
        .byte 0
file_end:
        .word 0

read:
        lda SCRIPT
        beq finished
        inc read+1
        bne @done
        inc read+2
@done:
        clc
        rts

.macro hook vector, routine
        lda #<routine
        sta vector
        lda #>routine
        sta vector+1
.endmacro

install:
        lda chrout_vector
        sta print+1
        lda chrout_vector+1
        sta print+2
        hook chrout_vector, write
        hook chrin_vector, read
        hook getin_vector, get_key
        hook stop_vector, test_stop
        hook load_vector, transfer
        hook save_vector, transfer
        rts

; A full log keeps its last byte. Its pointer may be read at any moment, so it never wraps.
advance_log:
        pha
        lda log+1
        and log+2
        eor #$FF
        beq @done
        inc log+1
        bne @done
        inc log+2
@done:
        pla
        rts

write:
        jsr log
print:
        jmp $0000

get_key:
        stx io_saved_register
        dec @index
        bpl @take
        lda #@index - @keys - 1
        sta @index
@take:
        ldx @index
        lda @keys,x
        ldx io_saved_register
        clc
        rts
@keys:
        .byte "7A ,:", $22, "1-E", $0D, $93, 0, "42", 0
@index:
        .byte 0

test_stop:
        dec @countdown
        bne @done
        dec @countdown+1
        bne @done
        lda #>STATEMENTS + 1
        sta @countdown+1
        cmp @countdown+1
@done:
        rts
@countdown:
        .byte <STATEMENTS, >STATEMENTS + 1

transfer:
        jsr log
        txa
        jsr log
        tya
        jsr log
        lda file_status
        sta io_status
        ldx file_end
        ldy file_end+1
        lda #$7F
        cmp file_error
        lda file_error
        rts
