; INPUT, INPUT#, GET and READ. Each fills a list of variables from text at input_pointer, and they
; differ in where more text comes from when that runs out.

.include "basic.inc"
.export close_channel, get_statement, input_file_statement, input_statement, read_statement

; The kinds of string item, as indices of the two characters that end them.
KEY = 0
QUOTED = 2
BARE = 4

; The occasions on which the three modes act differently, as rows of act_by_mode's table.
OUT_OF_TEXT = 0
BAD_ITEM = 3
ALL_FILLED = 6
.define REFILLS ask_for_more-1, take_key-1, find_data-1
.define REFUSALS refuse_typed_item-1, refuse_key-1, refuse_data-1
.define ENDINGS check_for_extra-1, check_for_extra-1, keep_data_pointer-1

; An item was followed by something other than a comma or the end.
        entry $AB4D
bad_item:
        ldx #BAD_ITEM
; Goes to the routine for occasion X in the present mode: INPUT, GET or READ.
act_by_mode:
        bit input_mode
        bvs @second
        bpl @chosen
        inx
@second:
        inx
@chosen:
        push_routine actions_low, actions_high
        rts

        piece actions_low
        .lobytes REFILLS, REFUSALS, ENDINGS

        piece actions_high
        .hibytes REFILLS, REFUSALS, ENDINGS

; A syntax error, in the line of the DATA or, for a key, in none.
        piece refuse_data
        load_ay data_line
        jmp blame_line
refuse_key:
        lda input_mode
        ldy #DIRECT_MODE
blame_line:
        store_ay current_line
        jmp syntax_error

        entry $AB62
refuse_typed_item:
        ldx channel
        beq @again
        entry_here $AB66
        fail ERROR_FILE_DATA
@again:
        point_ay redo_text
        jsr print_text
; Goes back to the statement's start.
        entry_here $AB72
        load_ay statement_start
        store_ay text
        rts

; GET starts with no text at all, so that each variable asks for a key.
        entry $AB7B
get_statement:
        jsr require_program
        cmp #'#'
        bne @read
        jsr next_byte
        jsr open_input_channel
@read:
        ldx #<no_value
        ldy #>no_value
        lda #MODE_GET
        jsr fill_variables
        ldx channel
        bne close_channel
        rts

        entry $ABA5
input_file_statement:
        jsr read_byte
        jsr open_input_channel
        jsr input_lines
        jmp close_channel

; Goes back to the keyboard and the screen.
        entry $ABB5
close_channel:
        lda channel
        entry_here $ABB7
        jsr CLRCHN
        ldx #0
        stx channel
        rts

        entry_here $ABBF
input_statement:
        cmp #QUOTE
        bne input_lines
        jsr read_string_literal
        lda #';'
        jsr expect
        jsr print_string
        entry_here $ABCE
input_lines:
        lda #','                        ; the first item then looks like any other
        sta input_buffer-1
        jsr require_program
@line:
        jsr prompt_for_line
        lda channel
        beq @check
        jsr READST
        and #STATUS_READ_TIMEOUT
        beq @check
        jsr close_channel
        beq @give_up
@check:
        lda input_buffer
        bne fill_from_line
        lda channel
        bne @line
@give_up:
        jmp skip_statement

; Out: X/Y = the address before the line.
        entry $ABF9
prompt_for_line:
        ldx channel
        bne @read
        jsr print_question_mark
        jsr print_gap
@read:
        jmp read_line

        entry_here $AC06
read_statement:
        ldy data_pointer+1
        ldx data_pointer
        lda #MODE_READ
        skip_two
fill_from_line:
        lda #MODE_INPUT
; In: A = the mode; X/Y = the separator before the first item.
        entry_here $AC0F
fill_variables:
        stx input_pointer
        sty input_pointer+1
        sta input_mode
@variable:
        jsr find_variable
        store_ay target
        jsr exchange_texts
        bne @item
        ldx #OUT_OF_TEXT
        jsr act_by_mode
@item:
        jsr assign_item
        jsr CHRGOT
        beq @separated
        eor #','
        beq @separated
        jmp bad_item
@separated:
        jsr exchange_texts
        beq @filled
        jsr expect_comma
        jmp @variable
@filled:
        ldx #ALL_FILLED
        jmp act_by_mode

        piece keep_data_pointer
        load_ay input_pointer
        ldx input_mode
        jmp set_data_pointer

; Only the keyboard is told of items that are left over.
        piece check_for_extra
        ldx input_mode
        ldy #0
        lda (input_pointer),y
        beq @done
        lda channel
        bne @done
        jmp ignore_extra
@done:
        rts

; Switches the interpreter between the program and the input. Out: as CHRGOT.
        piece exchange_texts
        ldx #1
@byte:
        lda text,x
        ldy input_pointer,x
        sta input_pointer,x
        sty text,x
        dex
        bpl @byte
        jmp CHRGOT

; Reads the item after `text` into `target`.
        piece assign_item
        jsr CHRGET
        bit value_type
        bmi @string
        jsr parse_number
        lda integer_flag
        jmp assign_number
@string:
        ldx #QUOTED
        bit input_mode
        bvs @key
        cmp #QUOTE
        beq @scan                       ; with C set, to start after the quote
        ldx #BARE
        bne @unquoted
@key:
        ldx #KEY                        ; GET takes any character, even a space that CHRGET has passed
        stx text
@unquoted:
        clc
@scan:
        lda item_ends,x
        sta delimiter
        lda item_ends+1,x
        sta other_delimiter
        jsr read_delimited_string
        jmp assign_string

        piece item_ends
        .byte 0, 0, QUOTE, QUOTE, ':', ','

; These two and find_data put `text` before the next item.
        piece take_key
        jsr read_key
        sta input_buffer
        ldx #0
        stx input_buffer+1
        beq before_buffer
ask_for_more:
        lda channel
        bne @prompt
        jsr print_question_mark
@prompt:
        jsr prompt_for_line
before_buffer:
        ldx #<(input_buffer-1)
        stx text
        ldx #>(input_buffer-1)
        stx text+1
        rts

; Moves `text` to the next DATA token.
        piece find_data
        jsr skip_statement
        jsr CHRGOT
        tax
        bne @statement
        ldx #data_line
        jsr enter_line
        bcs @exhausted
@statement:
        jsr CHRGET
        cmp #TOKEN_DATA
        bne find_data
        rts
@exhausted:
        fail ERROR_OUT_OF_DATA

; Steps over a comma, and takes input from file X.
        piece open_input_channel
        jsr expect_comma
        stx channel
        jmp select_input

        entry $ACF4
ignore_extra:
        point_ay extra_text
        jmp print_text

        at $ACFC
extra_text:
        .byte "?EXTRA IGNORED", RETURN, 0
redo_text:
        .byte "?REDO FROM START", RETURN, 0
