; Reading a line: the user edits the screen until RETURN, and the line is then read back from it.

.include "kernal.inc"

.export take_key, read_from_screen

; Takes the oldest key from the buffer, which must not be empty, with interrupts off.
; Out: A = Y = the key; interrupts on, carry clear.
        entry $E5B4
take_key:
        jmp pass_keys_down

; Each key is handed to the place below it, from the newest on, so the oldest falls out.
        piece pass_keys_down
        ldx key_count
        ldy key_buffer,x
@pass:  tya
        ldy key_buffer-1,x
        sta key_buffer-1,x
        dex
        bne @pass
        ldx key_count
        dec key_count
        clc
        cli
        tya
        rts

; In: the caller's Y and X on the stack. The cursor blinks while no key waits. Cartridges and
; extensions of BASIC have a loop of their own, and join this one at each of its steps.
        entry $E5CA
echo_key:
        jsr print_to_screen
        entry_here $E5CD
wait_for_key:
        lda key_count
        sta cursor_disabled
        sta push_down
        entry_here $E5D4
        beq wait_for_key
        entry_here $E5D6
        sei
        lsr cursor_shown
        bcc fetch_key
        lda cursor_character
        ldx cursor_colour
        jsr put_under_cursor
        jmp fetch_key

        entry $E5E7
fetch_key:
        jsr take_key
; In: A = the key.
        entry_here $E5EA
        cmp #KEY_RUN
        bne sort_key
        jmp type_run_text

        entry $E5FE
sort_key:
        cmp #KEY_RETURN
        bne echo_key
; RETURN has been pressed.
        entry_here $E602
        jsr open_line
        bcc read_next_character
        jmp end_line

        piece type_run_text
        sei
        ldx #0
@type:  lda run_key_text,x
        sta key_buffer,x
        inx
        cpx #RUN_KEY_LENGTH
        bne @type
        stx key_count
        jmp wait_for_key

; Out: A = the line's next character, or RETURN at its end. Keeps X and Y; clears carry.
        entry $E632
read_from_screen:
        tya
        pha
        txa
        pha
        lda input_from_screen
        beq wait_for_key
        entry_here $E63A
read_next_character:
        ldy cursor_column
        inc cursor_column
        lda (line_pointer),y
        jsr petscii_of_screen_code
        jsr track_quotes
        cpy input_end
        bne deliver
        beq end_line

        entry $E65D
end_line:
        lda #0
        sta input_from_screen
        lda #KEY_RETURN
; With the keyboard as input and the screen as output, moving on is left to the caller.
        ldx #DEVICE_SCREEN
        cpx input_device
        beq @move_on
        cpx output_device
        beq deliver
@move_on:
        jsr print_to_screen
        jmp deliver

; Returns the character in A, with the caller's X and Y from the stack.
        entry $E674
deliver:
        sta editor_character
        entry_here $E676
        pla
        tax
        pla
        tay
        lda editor_character
        cmp #KEY_PI
        bne @done
        lda #PETSCII_PI
@done:  clc
        rts

; Prepares to read the cursor's line, without its trailing spaces. A prompt is skipped if the cursor
; is still on its line. Out: carry set if nothing follows the prompt.
        piece open_line
        lda #0
        sta quote_mode
        sta push_down
        sta cursor_column
        ldy line_last_column
        sty input_from_screen
        lda #SCREEN_CODE_SPACE
@trim:  cmp (line_pointer),y
        bne @trimmed
        dey
        bne @trim
@trimmed:
        iny
        sty input_end
        lda input_start_row
        bmi @whole_line
        cmp cursor_row
        beq @after_prompt
        ldx cursor_row
        jsr point_at_line_of_row
        cpx input_start_row
        bne @whole_line
@after_prompt:
        lda input_start_column
        sta cursor_column
        cmp input_end
        rts
@whole_line:
        clc
        rts

; In: A = a screen code. Out: A = its character. Keeps Y.
; Between quotes a reversed letter stands for a control code.
        piece petscii_of_screen_code
        tax
        and #<~SCREEN_CODE_REVERSE
        cmp #$40
        bcc @unshifted
        eor #$C0
@unshifted:
        cpx #SCREEN_CODE_REVERSE
        bcc @printable
        ldx quote_mode
        bne @done
@printable:
        tax
        and #%00100000
        cmp #1
        txa
        bcs @done
        ora #$40
@done:  rts

; What SHIFT with RUN/STOP types. Programs read it.
        at $ECE7
run_key_text:
        .byte "LOAD", KEY_RETURN, "RUN", KEY_RETURN
RUN_KEY_LENGTH = * - run_key_text
