; LOAD, VERIFY and SAVE, and their work on the serial bus.

.include "kernal.inc"

.export load_file, default_load, save_file, default_save, load_tape_block
.export rewind_pointer, compare_pointer, advance_pointer, load_returns

LOAD_CHANNEL = SERIAL_USE_CHANNEL | 0
SAVE_CHANNEL = SERIAL_USE_CHANNEL | 1

; LOAD. In: A = 0 to load, else verify; X/Y = where to, if the secondary address is 0.
; Out: X/Y = the address after the last byte.
        entry $F49E
load_file:
        sty io_load_address+1
        stx io_load_address
        entry_here $F4A2
        jmp (load_vector)

; Fast loaders do the first steps themselves, and join in when the device is not theirs.
        entry $F4A5
default_load:
        sta io_verifying
        entry_here $F4A7
        lda #0
        sta io_status
        entry_here $F4AB
        lda file_device
        jmp choose_loader

; In: A = the device.
        entry $F4B2
choose_loader:
        cmp #DEVICE_FIRST_SERIAL
        bcs load_from_serial
        bcc load_from_tape

        entry $F4B8
load_from_serial:
        ldy file_name_length
        bne @named
        jmp missing_file_name
        entry_here $F4BF
@named: ldx file_secondary
        jsr report_searching
        entry_here $F4C4
        lda #LOAD_CHANNEL
        sta file_secondary
        jsr open_serial_file
        ldy #DIRECTION_IN
        jsr open_bus_channel
; The file's first two bytes are its address, which counts unless X is 0.
@address:
        jsr receive_byte
        sta io_end,y
        lda io_status
        and @missing,y
        bne not_found
        txa
        bne @own
        lda io_load_address,y
        sta io_end,y
@own:   iny
        cpy #2
        bne @address
        beq load_at_end_address
@missing:
        .byte STATUS_READ_TIMEOUT, 0

        entry $F4F0
load_at_end_address:
        jsr report_loading

; A file starts itself by loading over stop_vector or over the stack, so STOP is called for each
; byte, and the stack holds nothing of this routine's while a byte is stored.
        entry_here $F4F3
load_next_byte:
        lda io_status
        and #<~STATUS_READ_TIMEOUT
        sta io_status
        jsr STOP
        bne @go_on
        jmp stop_transfer
        entry_here $F501
@go_on: jsr receive_byte
        tax
        lda #STATUS_READ_TIMEOUT
        and io_status
        bne load_next_byte
        tay
        txa
        cpy io_verifying
        beq @store
        eor (io_end),y
        beq @stored
        lda #STATUS_MISMATCH
        jsr add_status
        bne @stored
@store: sta (io_end),y
@stored:
        inc io_end
        bne @counted
        inc io_end+1
@counted:
        bit io_status
        bvc load_next_byte
        entry_here $F528
        jsr send_untalk
        jsr close_serial_file
        bcc load_done
        entry_here $F530
not_found:
        jmp file_not_found

; The end of loading from tape, with io_start and io_end set.
        entry $F5A2
load_tape_block:
        jsr report_loading
        entry_here $F5A5
        jsr read_block
        skip_one
        entry_here $F5A9
load_done:
        clc
        entry_here $F5AA
        ldx io_end
        ldy io_end+1
load_returns:
        rts

; SAVE. In: A = a zero-page pointer to the first byte, X/Y = the address after the last.
        entry $F5DD
save_file:
        sty io_end+1
        stx io_end
        tax
        lda 0,x
        sta io_start
        lda 1,x
        sta io_start+1
        entry_here $F5EA
        jmp (save_vector)

        entry $F5ED
default_save:
        lda file_device
        cmp #DEVICE_FIRST_SERIAL
        bcs save_to_serial
        jmp save_to_tape

        entry $F5FA
save_to_serial:
        ldy #SAVE_CHANNEL
        sty file_secondary
        ldy file_name_length
        bne @named
        jmp missing_file_name
@named: jsr open_serial_file
        jsr report_saving
        ldy #DIRECTION_OUT
        jsr open_bus_channel
        jmp send_start_address

; A boot file that ends on stop_vector's low byte points it at this operand, to get a BRK.
        at $F615
save_from_pointer:
        ldy #0
        beq save_next_byte

; A file begins with its address, which is where io_pointer starts.
        piece send_start_address
        ldy #0
@next:  lda io_start,y
        sta io_pointer,y
        jsr queue_byte
        iny
        cpy #2
        bne @next
        jmp save_from_pointer

; In: Y = 0.
        entry $F624
save_next_byte:
        jsr compare_pointer
        bcs end_save
        lda (io_pointer),y
        jsr queue_byte
        jsr STOP
        bne save_goes_on
        entry_here $F633
stop_transfer:
        jsr close_serial_file
        entry_here $F636
        lda #IO_ERROR_STOPPED
        sec
        rts
save_goes_on:
        jsr advance_pointer
        bne save_next_byte
        entry_here $F63F
end_save:
        jsr send_unlisten
        .assert * = close_serial_file, lderror, "end_save must fall into close_serial_file"

; Sets io_pointer to io_start. Out: A = its low byte.
        entry $FB8E
rewind_pointer:
        lda io_start+1
        sta io_pointer+1
        lda io_start
        sta io_pointer
        rts

; Out: carry set if io_pointer has reached io_end.
        entry $FCD1
compare_pointer:
        lda io_pointer
        cmp io_end
        lda io_pointer+1
        sbc io_end+1
        rts

; Out: Z set if io_pointer has wrapped to 0.
        entry $FCDB
advance_pointer:
        inc io_pointer
        bne @done
        inc io_pointer+1
@done:  rts
