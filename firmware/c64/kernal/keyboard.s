; Scanning the keyboard matrix, and turning what is held into characters in the key buffer.

.include "kernal.inc"

.export scan_keyboard, choose_key_table

NO_CHARACTER = $FF
REPEAT_DELAY = 16

; SCNKEY. Of several keys, the last in the matrix counts.
        entry $EA87
scan_keyboard:
        ldy #NO_KEY
        sty current_key
        ldx #0
        stx modifiers
        stx CIA1_PORT_A
        dex
        cpx CIA1_PORT_B
        bne @held
        jmp note_key

@held:  lda #<plain_keys
        sta key_table
        lda #>plain_keys
        sta key_table+1
        ldy #0
        lda #%11111110
@line:  sta CIA1_PORT_A
        pha
        jsr read_matrix_line
        sec
        ror
@key:   bcs @next
        jsr note_held_key
@next:  iny
        lsr
        bne @key
        pla
        sec
        rol
        bcs @line
; With no line selected, only a joystick pulls the port low: pushed up, it hides every key.
        sta CIA1_PORT_A
        jsr read_matrix_line
        lsr
        bcs decode_key
        sty current_key
        bcc decode_key

        entry $EADD
decode_key:
        jmp (key_decode_vector)

; In: Y = the position of a key that is down. Keeps A and Y.
        piece note_held_key
        tax
        lda plain_keys,y
        cmp #KEY_STOP
        beq @ordinary
        cmp #MODIFIER_CONTROL+1
        bcs @ordinary
        ora modifiers
        sta modifiers
        skip_two
@ordinary:
        sty current_key
        txa
        rts

; Out: A = CIA1_PORT_B, once it has stopped bouncing.
        piece read_matrix_line
        lda CIA1_PORT_B
        cmp CIA1_PORT_B
        bne read_matrix_line
        rts

; Types current_key by key_table, if it is new or due to repeat.
        entry $EAE0
type_key:
        ldy current_key
        lda (key_table),y
        tax
        cpy previous_key
        bne @new
        bit repeat_mode
        bmi @repeat
        bvs select_stop_line
        and #%01111111
        cmp #NO_CHARACTER & %01111111
        beq note_key
        jsr find_repeating_key
        bne select_stop_line
@repeat:
        ldy repeat_delay
        beq @count
        dec repeat_delay
        bne select_stop_line
@count: dec repeat_countdown
        bne select_stop_line
        beq repeat_key
@new:   lda #REPEAT_DELAY
        sta repeat_delay
        bne note_key

; A key repeats only into a buffer that is nearly empty. Cartridges read this operand.
        at $EB1C
repeat_key:
        ldy #REPEAT_INTERVAL
        sty repeat_countdown
        ldy key_count
        dey
        bpl select_stop_line

; Remembers what is held, and types the character in X.
        entry_here $EB26
note_key:
        lda current_key
        sta previous_key
        ldy modifiers
        sty previous_modifiers
        txa
        cmp #NO_CHARACTER
        beq select_stop_line
; Adds A to the key buffer, if there is room.
        entry_here $EB35
        ldx key_count
        cpx key_buffer_size
        bcs select_stop_line
; Some programs jump to that branch's operand, and come to no harm.
        entry_at $EB3B
        sta key_buffer,x
        inx
        stx key_count
; Between scans, the clock's interrupt watches RUN/STOP.
        entry_here $EB42
select_stop_line:
        lda #MATRIX_STOP_LINE
        sta CIA1_PORT_A
        rts

; In: A = a character without bit 7. Out: Z set if its key repeats by default. Keeps X.
        piece find_repeating_key
        ldy #3
@next:  cmp repeating_keys,y
        beq @done
        dey
        bpl @next
        ldy current_key
        cmp #NO_CHARACTER
@done:  rts

        piece repeating_keys
        .byte KEY_DELETE, ' ', KEY_RIGHT, KEY_DOWN

; The default of key_decode_vector. SHIFT with C= swaps the font's two sets.
        entry $EB48
choose_key_table:
        lda modifiers
        entry_here $EB4B
        cmp #MODIFIER_SHIFT | MODIFIER_COMMODORE
        beq @swap_case
        bcc @select
        lda #3
@select:
        asl
        tax
        lda key_tables,x
        sta key_table
        lda key_tables+1,x
        sta key_table+1
@type:  jmp type_key
@swap_case:
        cmp previous_modifiers
        beq select_stop_line
        bit case_locked
        bmi @type
        lda #VIC_LOWER_CASE
        eor VIC_MEMORY
        sta VIC_MEMORY
        jmp type_key
