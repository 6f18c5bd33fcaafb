; The directory, as programs search it.

.include "dos.inc"

.export find_next_listed_file, show_file, show_entry

        alias $C3CA, need_disk

; Looks all the names up. Out: name_tracks, which stay 0 for those that are missing, and the rest.
        entry $C44F
look_up_names:
        jsr need_disk
        jsr first_entry
@entry: beq @next
        ldx names_in_all
@name:  dex
        bmi @next
        lda name_tracks,x
        bne @name
        jsr show_file_if_named
        jmp @name
@next:  jsr next_entry
        bcc @entry
        rts

; These find the next and the first file that one of the names matches. Out: found_name = that
; name's number, with the flags set by it.
        entry $C48B
find_next_listed_file:
        jsr next_entry
        jmp consider_listed_file

        entry $C49D
        jsr first_entry
        jmp consider_listed_file

piece consider_listed_file
@entry: ldx #NONE
        bcs @done
        tay
        beq @next
        ldx names_in_all
@name:  dex
        bmi @next
        jsr show_file_if_named
        bcc @name
@done:  stx found_name
        txa
        rts
@next:  jsr next_entry
        jmp @entry

; Out: carry set, and show_file done, if name X matches the entry in hand. Keeps X.
piece show_file_if_named
        ldy #ENTRY_TYPE
        lda list_type
        beq @any_type
        eor (block),y
        and #TYPE_MASK
        clc
        bne @done
@any_type:
        jsr take_name
        stx counter
        jsr name_matches
        ldx counter
        bcs show_file
@done:  rts

; Notes the entry in hand as the file of name X. Keeps X and the carry.
show_file:
        ldy #ENTRY_START
        lda (block),y
        sta name_tracks,x
        iny
        lda (block),y
        sta name_sectors,x
        ldy #ENTRY_TYPE
        lda (block),y
        eor name_types,x
        and #TYPE_MASK | TYPE_LOCKED
        eor name_types,x
        sta name_types,x
        rts

; Points directory_entry, and the pointer of its buffer, at the entry in hand.
piece show_entry
        ora #ENTRY_TYPE
        sta directory_entry
        sta directory_offset
        lda block+1
        sta directory_entry+1
        asl
        tay
        lda directory_entry
        sta buffer_pointers - 2 * >BUFFERS,y
        lda entry_sector
        sta directory_sector
        rts

; These move to the first entry and to the next, whatever it holds. Out: zero set after the last.
        entry $C5AC
        jsr first_entry
        jmp show_entry_found

        alias $C604, show_next_entry
        alias $C617, show_next_entry

piece show_next_entry
        jsr next_entry
show_entry_found:
        lda #0
        bcs @done
        lda #NONE
@done:  sta found_name
        and #1
        rts
