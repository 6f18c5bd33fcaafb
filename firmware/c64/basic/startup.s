; Cold and warm start.

.include "basic.inc"
.export cold_start, warm_start

        entry $E37B
warm_start:
        jsr close_channel
        jsr reset_stack
        cli
        jmp finish

        entry $E394
cold_start:
        jsr set_vectors
        entry_here $E397
        jsr set_variables
        entry_here $E39A
        jsr greet
        entry_here $E39D
        ldx #$FB
        txs
        bne finish

; CHRGET, which runs in zero page. It steps to the next character that is no space; CHRGOT reads
; the present one again. Wedges patch it in place, so each instruction has a fixed address.
; Out: A = the character; Z set at a statement's end; C clear for a digit.
        at $E3A2
chrget_image:
        inc text
        bne @read
        inc text+1
@read:
        lda $EA60                       ; the operand is `text`
        cmp #':'
        bcs @done
        cmp #' '
        beq chrget_image
; Out: C clear if A, which is below a colon, is a digit.
        entry_here $E3B3
        sec
        sbc #'0'
        sec
        sbc #<-'0'
@done:
        rts
        .byte $80, $4F, $C7, $52        ; random_seed: 0.811635157
; Its last byte is a CLI, and some cartridges call here for set_variables.
        entry_here $E3BE
        .byte $58
IMAGE_SIZE = * - chrget_image

; Sets up zero page and takes the bounds of memory from the KERNAL.
        entry_here $E3BF
set_variables:
        ldx #IMAGE_SIZE
@image:
        lda chrget_image-1,x
        sta CHRGET-1,x
        dex
        bne @image
        ldy #<(first_values_end - first_values)
@value:
        lda first_values-1,y
        ldx first_values-2,y
        sta 0,x
        dey
        dey
        bne @value
        ldx #2
@jump:
        lda first_usr,x
        sta usr_jump,x
        dex
        bpl @jump
        iny
        sty line_header                 ; a new line's link must not look like the program's end
        sty line_header+1
@bound:
        ldx memory_top,y
        stx memory_end,y
        stx strings_start,y
        ldx memory_bottom,y
        stx program_start,y
        dey
        bpl @bound
        iny
        tya
        sta (program_start),y           ; a program follows the end of a line that is not there
        jmp raise_program_start

        entry $E41B
raise_program_start:
        inc program_start
        bne @done
        inc program_start+1
@done:
        rts

; Each variable's address, then its value.
        piece first_values
        .byte shift_fill, 0, channel, 0, temporary_last+1, 0, temporary_next, temporaries
        .byte function_jump, OPCODE_JMP, descriptor_size, DESCRIPTOR_SIZE
        .byte to_integer_vector, <fac_to_ya, to_integer_vector+1, >fac_to_ya
        .byte from_integer_vector, <ya_to_fac, from_integer_vector+1, >ya_to_fac
first_values_end:
first_usr:
        jmp illegal_quantity

; Prints the banner and starts a new program.
        entry $E422
greet:
        load_ay program_start
        jsr check_memory
        point_ay banner
; The same with the text at A/Y for a banner.
        entry_here $E42D
        jsr print_text
        entry_here $E430
        sec
        lda memory_end
        sbc program_start
        tax
        lda memory_end+1
        sbc program_start+1
        jsr print_integer
        ldy #>bytes_free_text
        lda #<bytes_free_text
        jsr print_text
        jmp new_program

        at $E447
default_vectors:
        .word handle_error, take_line, tokenize_buffer, list_character, run_statement_here, read_operand

        entry_here $E453
set_vectors:
        ldx #set_vectors - default_vectors - 1
@byte:
        lda default_vectors,x
        sta error_vector,x
        dex
        bpl @byte
        rts

        at $E460
bytes_free_text:
        .byte " BASIC BYTES FREE", RETURN, 0

        at $E473
banner:
        .byte CLEAR_SCREEN, RETURN, "       **** BREADBIN BASIC V2 ****", RETURN, RETURN
        .byte " 64K RAM SYSTEM  ", 0
