; What the screen editor's control codes do.

.include "kernal.inc"

.export obey_control_code, wrap_to_next_line

; Calls `action` with each code and its routine, the most used last.
.macro for_each_control_code action
        action KEY_LOCK_CASE, lock_case
        action KEY_UNLOCK_CASE, unlock_case
        action KEY_UPPER_CASE, use_upper_case
        action KEY_LOWER_CASE, use_lower_case
        action KEY_INSERT, insert_space
        action KEY_DELETE, delete_character
        action KEY_CLEAR, clear_screen
        action KEY_REVERSE_OFF, reverse_off
        action KEY_REVERSE_ON, reverse_on
        action KEY_HOME, home_cursor
        action KEY_UP, cursor_up
        action KEY_DOWN, cursor_down
        action KEY_LEFT, cursor_left
        action KEY_RIGHT, cursor_right
.endmacro

.macro list_code code, routine
        .byte code
.endmacro

.macro list_low_byte code, routine
        .byte <(routine - 1)
.endmacro

.macro list_high_byte code, routine
        .byte >(routine - 1)
.endmacro

        piece control_codes
        for_each_control_code list_code
CONTROL_CODE_COUNT = * - control_codes
CASE_CODE_COUNT = 4

        piece routine_low_bytes
        for_each_control_code list_low_byte

        piece routine_high_bytes
        for_each_control_code list_high_byte

; In: A = a control code. Its routine gets the cursor's column in Y.
        piece obey_control_code
        ldx #CONTROL_CODE_COUNT-1
obey_among_first:
        cmp control_codes,x
        beq @found
        dex
        bpl obey_among_first
        jmp choose_colour
@found: lda routine_high_bytes,x
        pha
        lda routine_low_bytes,x
        pha
        ldy cursor_column
        rts

; Sets text_colour if A is a colour's code. Keeps A.
        entry $E8CB
choose_colour:
        ldx #16
@search:
        dex
        bmi @done
        cmp colour_codes,x
        bne @search
        stx text_colour
@done:  rts

; Programs read this table.
        at $E8DA
colour_codes:
        .byte KEY_BLACK, KEY_WHITE, KEY_RED, KEY_CYAN, KEY_PURPLE, KEY_GREEN, KEY_BLUE, KEY_YELLOW
        .byte KEY_ORANGE, KEY_BROWN, KEY_LIGHT_RED, KEY_DARK_GREY, KEY_GREY, KEY_LIGHT_GREEN
        .byte KEY_LIGHT_BLUE, KEY_LIGHT_GREY

        piece reverse_on
        lda #KEY_REVERSE_ON
        skip_two
reverse_off:
        lda #0
        sta reverse_mode
        rts

; Obeys A if it is one of the four codes that switch or lock the font's case, and ends printing.
; In: the stack as for finish_printing.
        entry $EC44
        jmp obey_case_code

        entry $EC4F
        jmp obey_case_code

        entry $EC5E
obey_case_code:
        ldx #CASE_CODE_COUNT-1
        jsr obey_among_first
        jmp finish_printing

        piece use_lower_case
        lda #VIC_LOWER_CASE
        ora VIC_MEMORY
        bne select_font
use_upper_case:
        lda #<~VIC_LOWER_CASE
        and VIC_MEMORY
select_font:
        sta VIC_MEMORY
        rts

        piece lock_case
        sec
        bcs set_case_lock
unlock_case:
        clc
set_case_lock:
        php
        asl case_locked
        plp
        ror case_locked
        rts

        piece cursor_right
        jsr enter_next_row
        inc cursor_column
        cpy line_last_column
        bcs wrap_to_next_line
        rts
; In: cursor_row has been moved on already.
wrap_to_next_line:
        dec cursor_row
        jsr next_line
        lda #0
        sta cursor_column
        rts

        piece cursor_down
        tya
        clc
        adc #SCREEN_COLUMNS
        cmp line_last_column
        beq @same_line
        bcc @same_line
@reduce:
        sbc #SCREEN_COLUMNS
        cmp #SCREEN_COLUMNS
        bcs @reduce
        sta cursor_column
        jmp next_line
@same_line:
        sta cursor_column
        inc cursor_row
        rts

        piece cursor_up
        lda cursor_row
        beq @done
        dec cursor_row
        tya
        sec
        sbc #SCREEN_COLUMNS
        bcs @same_line
        jmp locate_cursor
@same_line:
        sta cursor_column
@done:  rts

; Out: Y = the new column; carry set if the cursor was home and stays there.
        piece cursor_left
        tya
        bne @same_line
        jmp retreat_to_previous_line
@same_line:
        jsr leave_row
        dey
        sty cursor_column
        clc
        rts

; Moves the cursor to the last column of the line above. Out: as cursor_left.
        entry $E701
retreat_to_previous_line:
        sec
        ldx cursor_row
        beq @done
        dec cursor_row
        jsr locate_cursor
        ldy line_last_column
        sty cursor_column
        clc
@done:  rts

; Counts the row that a step to the left enters, if the cursor is at a row's start.
        entry $E8A1
leave_row:
        lda cursor_column
        beq @at_start
        cmp #SCREEN_COLUMNS
        bne @done
@at_start:
        dec cursor_row
@done:  rts

        piece delete_character
        jsr cursor_left
        bcs @done
        jsr point_at_colours
@close_up:
        cpy line_last_column
        beq @blank
        iny
        lda (colour_pointer),y
        tax
        lda (line_pointer),y
        dey
        jsr store_cell
        iny
        bne @close_up
@blank: jmp blank_cell
@done:  rts

; Opens a space at the cursor. A full line grows first, if it can.
        piece insert_space
        cpy line_last_column
        beq @full
        ldy line_last_column
        lda (line_pointer),y
        cmp #SCREEN_CODE_SPACE
        beq @make_room
@full:  cpy #LONGEST_LINE-1
        beq @done
        ldx cursor_row
        jsr push_rows_down
        ldy line_last_column
@make_room:
        jsr point_at_colours
@move:  dey
        lda (colour_pointer),y
        tax
        lda (line_pointer),y
        iny
        jsr store_cell
        dey
        cpy cursor_column
        bne @move
        inc insert_count
        jmp blank_cell
@done:  rts
