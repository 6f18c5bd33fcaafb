; Files on tape. Each starts with a header block in the tape buffer: its type, its first address,
; the address after its last, and its name. A program follows as one block; a data file as blocks
; of the buffer's size.

.include "kernal.inc"

.export load_from_tape, save_to_tape, open_tape_file, close_tape_file, read_tape_byte
.export write_tape_byte, span_tape_buffer

HEADER_START = 1
HEADER_END = 3
HEADER_NAME = 5
NAME_SHOWN = 16
HEADER_LEADER = 105                     ; as tape_leader counts
FOUND_PAUSE = 120                       ; jiffies

; In a secondary address.
SECONDARY_FIXED_ADDRESS = %01
SECONDARY_END_OF_TAPE = %10

; What LOAD, SAVE and OPEN begin with: a usable tape, its keys down and, to read, SEARCHING.
; In: A = the device; carry set to record. Out: carry set, with the error in A, if there is none.
        piece prepare_tape
        eor #DEVICE_TAPE
        bne @illegal
        ror
        jsr locate_tape_buffer
        bcs @usable
@illegal:
        jmp illegal_device
@usable:
        asl
        bcs @record
        jsr ask_for_play
        bcs @done
        jsr report_searching
        clc
@done:  rts
@record:
        jmp ask_for_record

; The rest of LOAD. In: A = the device.
        entry $F533
load_from_tape:
        jmp search_tape

; The same, whatever A holds.
        entry $F539
        lda #DEVICE_TAPE
search_tape:
        clc
        jsr prepare_tape
        bcc find_program
        rts

        entry $F549
find_program:
        jsr find_wanted_header
        bcs no_header
        bcc accept_header

; Loaders that have called find_header join in here, with its flags.
        entry $F556
        jsr find_header
        entry_here $F559
        bcs no_header
        bcc accept_header

; In: X = the type of the header in the tape buffer.
        entry $F55D
accept_header:
        jmp judge_header
no_header:
        beq tape_load_failed
        jmp file_not_found
tape_load_failed:
        rts

        piece judge_header
        lda #STATUS_MISMATCH
        and io_status
        cmp #1
        bcs @done
        cpx #BLOCK_FIXED_PROGRAM
        beq @as_saved
        bcs @data
        lda file_secondary
        bne @as_saved
        jmp load_moved
@as_saved:
        jmp load_as_saved
@data:  jmp find_program
@done:  rts

; Loads the program whose header is in the tape buffer.
        entry $F56C
load_as_saved:
        ldy #HEADER_START
        lda (tape_buffer),y
        sta io_load_address
        iny
        lda (tape_buffer),y
        sta io_load_address+1
        jmp load_moved

; The same, to io_load_address.
        entry $F57D
load_moved:
        ldy #HEADER_END
        sec
        lda (tape_buffer),y
        ldy #HEADER_START
        sbc (tape_buffer),y
        sta io_end
        ldy #HEADER_END+1
        lda (tape_buffer),y
        ldy #HEADER_START+1
        sbc (tape_buffer),y
        ldx io_load_address
        ldy io_load_address+1
        jsr span_from
        jmp load_tape_block

; The rest of SAVE. In: A = the device.
        entry $F659
save_to_tape:
        sec
        jsr prepare_tape
        bcs @done
        jsr report_saving
        lda #SECONDARY_FIXED_ADDRESS
        and file_secondary
        asl
        ora #BLOCK_MOVABLE_PROGRAM
        jsr write_header
        bcs @done
        jsr write_block
        bcs @done
        lda #SECONDARY_END_OF_TAPE
        and file_secondary
        beq @done
        jmp mark_end_of_tape
@done:  rts

        piece mark_end_of_tape
        lda #BLOCK_END_OF_TAPE
        jsr write_header
        clc
        rts

; Channel 0 reads, and any other writes. Out: carry set if the current file is written.
        piece is_recorded
        lda #$0F
        and file_secondary
        cmp #1
        rts

; The rest of OPEN.
        piece open_tape_file
        jsr is_recorded
        lda #DEVICE_TAPE
        jsr prepare_tape
        bcs @done
        jsr is_recorded
        bcs @write
        jsr find_wanted_header
        bcs @done
        lda #TAPE_BUFFER_SIZE-1
        sta tape_index
@done:  rts
@write: lda #BLOCK_DATA_HEADER
        jsr write_header
        jmp start_data_block

; Empties the buffer for writing. Clears carry.
        piece start_data_block
        ldy #0
        lda #BLOCK_DATA
        sta (tape_buffer),y
        tya
        sta tape_index
        clc
        rts

; Ends a file that was written with a zero byte. Out: carry set if the tape was stopped.
        piece close_tape_file
        jsr is_recorded
        bcc @done
        lda #0
        sta tape_scratch
        jsr write_tape_byte
        jsr write_buffer
        bcs @done
        lda file_secondary
        eor #SERIAL_USE_CHANNEL | SECONDARY_END_OF_TAPE
        bne @done
        jmp mark_end_of_tape
@done:  rts

; CHRIN from tape. It looks one byte ahead, as a zero ends the file. Keeps X.
        entry $F179
read_tape_byte:
        stx io_saved_register
        jsr next_buffered_byte
        bcs @done
        tax
        jsr peek_buffered_byte
        bcs @done
        bne @more
        lda #STATUS_END_OF_FILE
        jsr add_status
@more:  txa
@done:  ldx io_saved_register
        ora #0
        rts

; Out: A = the next byte, from a new block if need be; or carry set and A = 0 if the tape was stopped.
        entry $F199
next_buffered_byte:
        ldx tape_buffer
        jsr peek_buffered_byte
        bcs @done
        sty tape_index
@done:  rts

; The same, but it stays the next. Keeps X. Out: Y = its index.
        piece peek_buffered_byte
        ldy tape_index
        iny
        cpy #TAPE_BUFFER_SIZE
        bne @within
        txa
        pha
        jsr read_buffer
        pla
        tax
        lda #0
        bcs @done
        sta tape_index
        ldy #1
@within:
        lda (tape_buffer),y
        clc
@done:  rts

; Adds tape_scratch to the file. Out: carry set, and tape_scratch = 0, if the tape was stopped.
        piece write_tape_byte
        jsr advance_tape_index
        beq @full
        lda tape_scratch
        sta (tape_buffer),y
        clc
        rts
@full:  jsr write_buffer
        bcs @stopped
        jsr start_data_block
        bcc write_tape_byte
@stopped:
        sta tape_scratch
        rts

; Reads blocks until one is a header, and shows its name.
; Out: X = its type; or carry set, with A = BLOCK_END_OF_TAPE or, if stopped, io_verifying.
        entry $F72C
find_header:
        lda io_verifying
        pha
        jsr read_buffer
        pla
        sta io_verifying
        bcs @done
        ldy #0
        lda (tape_buffer),y
        cmp #BLOCK_END_OF_TAPE
        beq @done
        bcs find_header
        tax
        beq find_header
        cpx #BLOCK_DATA
        beq find_header
        bit message_mode
        bmi show_header
        clc
@done:  rts

; Prints the name in the tape buffer, and pauses. Keeps X; clears carry.
        entry $F750
show_header:
        ldy #MESSAGE_FOUND
        jsr print_message
        ldy #HEADER_NAME-1
@name:  iny
        lda (tape_buffer),y
        jsr CHROUT
        cpy #HEADER_NAME+NAME_SHOWN-1
        bcc @name
        entry_here $F761
        lda jiffies+2
        entry_here $F763
        jsr pause_to_show_name
        dey
        clc
        rts

; In: A = the clock's lowest byte. Waits for two seconds, or for one of the keys on RUN/STOP's line,
; such as C= or space.
        entry $E4E0
pause_to_show_name:
        adc #FOUND_PAUSE
        entry_here $E4E2
@wait:  ldy stop_key_row
        entry_here $E4E4
        iny
        bne @done
        cmp jiffies+2
        bne @wait
@done:  rts

; Writes a header of type A for io_start, io_end and the file's name, and keeps the two addresses.
; Out: carry set if the tape was stopped.
        entry $F76A
write_header:
        sta tape_scratch
        jsr locate_tape_buffer
        bcc @done
        ldy #TAPE_BUFFER_SIZE-1
        lda #' '
@blank: sta (tape_buffer),y
        dey
        bne @blank
        lda tape_scratch
        sta (tape_buffer),y
@address:
        ldx address_bytes,y
        lda 0,x
        iny
        sta (tape_buffer),y
        cpy #HEADER_NAME-1
        bne @address

        ldy #0
@name:  jsr next_name_byte
        bcs @named
        jsr point_into_header
        sta (tape_buffer),y
        cpy #TAPE_BUFFER_SIZE-1
        ldy tape_name_index
        bcc @name
@named: jsr span_tape_buffer
        lda #HEADER_LEADER
        sta tape_leader
        jsr write_block_with_leader
        ldy #HEADER_NAME-1
@restore:
        ldx address_bytes-1,y
        lda (tape_buffer),y
        sta 0,x
        dey
        bne @restore
        tya
@done:  rts

        piece address_bytes
        .byte io_start, io_start+1, io_end, io_end+1

; In: Y = a count of the name's bytes. Out: Y = where a header has the last of them. Keeps A.
        piece point_into_header
        sty tape_name_index
        .repeat HEADER_NAME-1
        iny
        .endrepeat
        rts

; Out: X/Y = the tape buffer; carry clear if it lies in the zero page or the stack.
        entry $F7D0
locate_tape_buffer:
        ldx tape_buffer
        ldy tape_buffer+1
        cpy #2
        rts

; Sets io_start and io_end to the tape buffer.
        entry $F7D7
span_tape_buffer:
        lda #<TAPE_BUFFER_SIZE
        sta io_end
        lda #>TAPE_BUFFER_SIZE
        jsr locate_tape_buffer
        jmp span_from

; Sets io_start to X/Y, and io_end past a block from there. In: its length, in io_end's low byte and A.
        piece span_from
        sta io_end+1
        stx io_start
        sty io_start+1
        clc
        txa
        adc io_end
        sta io_end
        tya
        adc io_end+1
        sta io_end+1
        rts

; As find_header, until the header's name begins with the file's.
        entry $F7EA
find_wanted_header:
        jsr find_header
        bcs @done
        ldy #0
@compare:
        jsr next_name_byte
        bcs @found
        jsr point_into_header
        cmp (tape_buffer),y
        bne find_wanted_header
        ldy tape_name_index
        bcs @compare
@found: clc
@done:  rts

; Out: Y = the next index in the tape buffer; Z set if that is past its end.
        entry $F80D
advance_tape_index:
        jsr locate_tape_buffer
        inc tape_index
        ldy tape_index
        cpy #TAPE_BUFFER_SIZE
        rts
