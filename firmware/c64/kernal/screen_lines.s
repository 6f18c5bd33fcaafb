; The screen as rows, of which one or two make a logical line: finding, clearing and moving them.

.include "kernal.inc"

.export clear_screen, home_cursor, locate_cursor, next_line, point_at_line_of_row, lengthen_line
.export push_rows_down, blank_cell, put_under_cursor, put_cell, store_cell
.export point_at_colours, pause_a_while

LAST_ROW = SCREEN_ROWS - 1
BORROWED_BYTES = 4                      ; io_pointer and io_end
CONTROL_KEY_ALONE = %11111011           ; on MATRIX_STOP_LINE

; Makes every row a blank line of its own, and homes the cursor.
        entry $E544
clear_screen:
        lda screen_page
        ora #LINE_START
        sta line_links
        ldx #0
        ldy #0
@link:  tya
        clc
        adc #SCREEN_COLUMNS
        tay
        lda line_links,x
        adc #0
        inx
        sta line_links,x
        cpx #SCREEN_ROWS
        bne @link
@clear: dex
        jsr clear_row
        txa
        bne @clear

        entry_here $E566
home_cursor:
        ldy #0
        sty cursor_column
        entry_here $E56A
        sty cursor_row

; Points line_pointer and colour_pointer at the cursor's logical line and measures it. On a line's
; second row, cursor_column grows by a row's width.
; Out: X = the row after the line.
        entry_here $E56C
locate_cursor:
        ldx cursor_row
        lda line_links,x
        and line_links+1,x
        bpl @long
        jsr point_at_row
        inx
        ldy line_links,x
        lda #SCREEN_COLUMNS-1
        sta line_last_column
        jmp point_at_colours
@long:  jmp locate_in_long_line

; Distances within a line are differences of its rows' low bytes.
        piece locate_in_long_line
        jsr point_at_line_of_row
        ldx cursor_row
        lda cursor_column
        jsr add_distance
        sta cursor_column
        dex
@below: inx
        ldy line_links+1,x
        bpl @below
        lda #SCREEN_COLUMNS-1
        jsr add_distance
        sta line_last_column
        inx
        clc
        clv
        jmp point_at_colours

        piece add_distance
        clc
        adc row_low_bytes,x
        sec
        sbc line_pointer
        rts

; Moves the cursor down to the next logical line, scrolling if there is none.
        entry $E87C
next_line:
        ldx cursor_row
        lsr input_start_row
        jmp seek_next_line

        piece seek_next_line
        cpx #LAST_ROW
        bne @down
        jsr scroll_up
        dex
@down:  inx
        lda line_links,x
        bpl seek_next_line
        jmp move_to_row

; In: X = the first row of a line.
        entry $E88C
move_to_row:
        stx cursor_row
        jmp locate_cursor

; Makes row X the second row of the line above it.
        piece join_row
        asl line_links,x
        lsr line_links,x
        lda #LINE_START
        ora line_links+1,x
        sta line_links+1,x
        lda #SCREEN_COLUMNS
        clc
        adc line_last_column
        sta line_last_column
        jmp point_at_line_of_row

; In: X = a row. Out: X = the first row of its line, and line_pointer points there.
        entry $E6ED
point_at_line_of_row:
        inx
@climb: dex
        beq point_at_found_row
        lda line_links,x
        bpl @climb
point_at_found_row:
        jmp point_at_row

; Extends the cursor's line by the row that the cursor has stepped onto, whatever that row holds.
        piece lengthen_line
        ldx cursor_row
        cpx #SCREEN_ROWS
        bcc @join
        jsr scroll_up
        dex
        stx cursor_row
@join:  jmp join_row

; Scrolls the top logical line off the screen, and pauses while CTRL is held. The rows that the
; editor remembers move with the text, except by one.
; Out: X = cursor_row.
        entry $E8EA
scroll_up:
        inc cursor_row
        inc growing_row
@again: ldy #LAST_ROW
        clc
        jsr open_row
        lda #LINE_START
        ora line_links+LAST_ROW
        sta line_links+LAST_ROW
        dec growing_row
        dec input_start_row
        dec cursor_row
        bit line_links
        bpl @again

        lda #MATRIX_STOP_LINE
        sta CIA1_PORT_A
        lda CIA1_PORT_B
        eor #CONTROL_KEY_ALONE
        bne @done
        jsr pause_a_while
        sta key_count
@done:  ldx cursor_row
        rts

; Takes nearly half a second. Out: X = Y = 0. Keeps A.
        piece pause_a_while
        ldx #0
@wait:  nop
        iny
        bne @wait
        inx
        bne @wait
        rts

; Extends the cursor's logical line by a blank row.
        entry $E965
        ldx cursor_row
; The same for the line that holds row X.
        entry_here $E967
push_rows_down:
        inx
        lda line_links,x
        bpl push_rows_down
; Opens a blank row at row X, as the second row of the line above.
        entry_here $E96C
        stx growing_row
        cpx #SCREEN_ROWS
        bcs @at_bottom
        ldy growing_row
        sec
        jsr open_row
        jmp join_row
@at_bottom:
        jsr scroll_up
        dec cursor_row
        ldx growing_row
        dex
        jmp join_row

; Opens a blank row at row Y. A gap starts at the bottom if carry is set, and else at the top, and
; wanders there: each step fills it with the next row, its colours and its link. A file may be half
; read or written, so the pointers that this borrows are put back. Out: X = that row.
        piece open_row
        ldx #BORROWED_BYTES-1
@borrow:
        lda io_pointer,x
        pha
        dex
        bpl @borrow
        inx
        bcc @start
        ldx #LAST_ROW
@start: tya
@step:  sta io_pointer
        cpx io_pointer
        beq @there
        pha
        jsr fill_gap
        pla
        bpl @step
@there: tay
        ldx #<-BORROWED_BYTES
@give_back:
        pla
        sta io_pointer+BORROWED_BYTES,x
        inx
        bne @give_back
        tya
        tax
        jmp clear_row

; Copies the row above to row X if carry is set, and else the row below. Out: X = the row copied.
        piece fill_gap
        jsr point_at_row
        txa
        tay
        iny
        bcc @copy
        dey
        dey
@copy:  lda row_low_bytes,y
        sta io_pointer
        asl line_links,x
        lda line_links,y
        cmp #LINE_START
        ror line_links,x
        tya
        tax
        lda line_links,x
        jmp copy_cells                  ; compiled BASIC prints with little room on the stack

; Copies a row, with its colours, to line_pointer.
; In: io_pointer and A = the row's low byte and its link.
        entry $E9C8
copy_cells:
        and #3
        ora screen_page
        sta io_pointer+1
        ldy #SCREEN_COLUMNS-1
        jsr point_at_both_colours
@cell:  lda (io_pointer),y
        sta (line_pointer),y
        lda (io_end),y
        sta (colour_pointer),y
        dey
        bpl @cell
        rts

; Points colour_pointer and io_end at the colours of line_pointer and io_pointer.
        entry $E9E0
point_at_both_colours:
        lda io_pointer
        sta io_end
        jsr point_at_colours
        lda io_pointer+1
        ora #>COLOUR_RAM
        and #>COLOUR_RAM | 3
        sta io_end+1
        rts

; Points line_pointer at row X.
        entry $E9F0
point_at_row:
        lda row_low_bytes,x
        sta line_pointer
        lda #3
        and line_links,x
        ora screen_page
        sta line_pointer+1
        rts

; Blanks row X. Keeps X.
        entry $E9FF
clear_row:
        ldy #SCREEN_COLUMNS-1
; Blanks row X up to column Y.
        entry_here $EA01
        jsr point_at_row
        jsr point_at_colours
@cell:  jsr blank_cell
        dey
        bpl @cell
        rts

; Blanks column Y of the cursor's line.
        piece blank_cell
        lda text_colour
        sta (colour_pointer),y
        lda #SCREEN_CODE_SPACE
        sta (line_pointer),y
        rts

; Gives that cell the text's colour.
        entry $E4DA
        lda text_colour
        sta (colour_pointer),y
        rts

; Writes screen code A in colour X at the cursor, which then blinks soon.
        entry $EA13
put_under_cursor:
        ldy #2
        sty cursor_countdown
        tay
        entry_here $EA18
        jsr point_at_colours
        tya
; The same, where colour_pointer is known to be right.
        entry_here $EA1C
put_cell:
        ldy cursor_column
; The same at column Y.
        entry_here $EA1E
store_cell:
        sta (line_pointer),y
        txa
        sta (colour_pointer),y
        rts

        entry $EA24
point_at_colours:
        lda line_pointer
        sta colour_pointer
        lda line_pointer+1
        ora #>COLOUR_RAM
        and #>COLOUR_RAM | 3
        sta colour_pointer+1
        rts

; Programs read this table.
        at $ECF0
row_low_bytes:
        .repeat SCREEN_ROWS, row
        .byte <(row * SCREEN_COLUMNS)
        .endrepeat
