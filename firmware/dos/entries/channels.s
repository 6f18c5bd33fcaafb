; Channels, as programs open, read, write and close them. Those go by a buffer's own pointer.

.include "dos.inc"

.export recall_buffer_block, show_first_byte

; Out: carry set if `secondary` has no channel that reads, or at the second entry writes; else
; X = A = `channel`.
        entry $D0EB
        lda #CHANNEL_WRITES
        jmp find_channel_unless

        entry $D107
        lda #0
        jmp find_channel_unless

; In: A = the direction that will not do.
piece find_channel_unless
        ldx secondary
        eor secondary_channels,x
        and #CHANNEL_WRITES | CHANNEL_GOES_BOTH_WAYS
        sec
        beq @done
        lda secondary_channels,x
        and #CHANNEL_NUMBER
        cmp #CHANNEL_NUMBER
        bcs @done
        sta channel
        tax
@done:  rts

; Out: A = the buffer of `channel`, and at the second entry of channel X.
        entry $DF93
        ldx channel
        entry_here $DF95
        lda channel_buffer,x
        rts

; These aim the channel's buffer at `track` and `sector`, and set those to what it is aimed at.
        entry $D6D0
        jmp aim_channel_buffer

        stretch $DE3B
        jsr find_channel
        run_on_to $DE3E
        jmp recall_buffer_block
; The same for buffer A.
        run_on_to $DE41
        jmp recall_block_of
        end_stretch

piece aim_channel_buffer
        jsr select_channel_buffer
        lda buffer
        jmp aim_buffer

piece recall_buffer_block
        ldx channel
        lda channel_buffer,x
recall_block_of:
        sta buffer
        tax
        jmp recall_job_block

; These start a job for the channel's buffer, and do not wait for it.
        alias $D0C3, start_channel_read
        alias $D0C7, start_channel_write
        alias $DE50, start_channel_write
        alias $DE57, start_channel_read
        alias $DE5E, start_channel_write
        alias $DE65, start_channel_read

piece start_channel_read
        lda #JOB_READ
        bne start_channel_job
start_channel_write:
        lda #JOB_WRITE
start_channel_job:
        pha
        jsr select_channel_buffer
        pla
        ldx buffer
        jmp start_checked_job

; Sets `track` and `sector` from the link in the channel's buffer.
        alias $DE0C, follow_channel_link
        alias $DE95, follow_channel_link

piece follow_channel_link
        jsr select_channel_buffer
        jmp follow_link

; These set the pointer of the channel's buffer to A, and get it. Out: directory_entry points there.
        entry $D4C8
set_channel_pointer:
        ldx channel
        sta channel_position,x
        jsr set_buffer_pointer
        jmp get_channel_pointer

        entry $D4E8
        jmp get_channel_pointer

; Out: A = the pointer, X = its place in buffer_pointers.
piece get_channel_pointer
        ldx channel
        lda channel_buffer,x
        asl
        tax
        lda buffer_pointers+1,x
        sta directory_entry+1
        lda buffer_pointers,x
        sta directory_entry
        rts

; Out: A = byte A of the channel's buffer.
        entry $D4F6
        pha
        jsr select_channel_buffer
        pla
        tay
        lda (block),y
        rts

; Stores A at the pointer, and moves that on. Out: zero set at the block's end.
        entry $CFF1
        pha
        jsr get_channel_pointer
        pla
        sta (buffer_pointers,x)
        inc buffer_pointers,x
        rts

; Out: A = the byte at the pointer, which moves on; zero set if that was the block's last.
        entry $D137
take_pointed_byte:
        jsr get_channel_pointer
        lda (buffer_pointers,x)
        inc buffer_pointers,x
        rts

; Out: A and `data` = the file's next byte; more_follow.
        alias $D156, read_pointed_byte

piece read_pointed_byte
        jsr select_channel_buffer
        lda #READY_WITH_LAST
        sta more_follow
        jsr take_pointed_byte
        sta data
        lda (block),y
        bne @linked
        iny
        lda (block),y
        cmp directory_entry
        bne @done
        dey
        sty more_follow
        beq @done
@linked:
        lda buffer_pointers,x
        bne @done
        jsr follow_link
        jsr read_block
        lda #BLOCK_DATA
        jsr set_channel_pointer
@done:  lda data
        rts

; OPEN leaves a file's first byte in channel_data. These put the next there, and in A.
        stretch $D39B
        jsr find_channel
        run_on_to $D3AA
        jmp show_next_byte
        end_stretch

piece show_first_byte
        ldy #BLOCK_DATA
        lda (block),y
        sta channel_data,x
        lda #BLOCK_DATA + 1
        jmp set_buffer_pointer

piece show_next_byte
        jsr read_pointed_byte
        ldx channel
        sta channel_data,x
        ldy #READY_TO_SEND
        lda more_follow
        bne @status
        ldy #READY_WITH_LAST
@status:
        sty channel_status,x
        lda data
        rts

; These write `data`, and A, to the channel's file.
        alias $CFB7, put_byte

        entry $D19D
        sta data
        jmp put_byte

; Opens the DOS's own channel on the chain from `track` and `sector`, with its pointer past the link.
        stretch $D475
        lda #TYPE_SEQ
        run_on_to $D477
        jmp open_own_channel
        end_stretch

piece open_own_channel
        lda #SECONDARY_SOURCE
        sta secondary
        jsr open_chain
        lda #BLOCK_DATA
        jmp set_channel_pointer

; Moves the channel on to the next block of its chain.
        entry $D44D
        jsr follow_channel_link
        jsr read_block
        lda #BLOCK_DATA
        jmp set_channel_pointer

; Opens `secondary` on the chain from `track` and `sector`.
        alias $DC46, open_chain

piece open_chain
        jsr release_secondary
        jsr prepare_lowest_channel
        lda #0
        sta channel_entry_track,x
        jsr claim_buffer
        jmp start_reading_in

; Opens `secondary` with the name in `command`.
        entry $D7B4
        jsr measure_command
        jsr clear_name_tables
        jmp open_measured_name

; These close `secondary`, which may be the command channel; every file; and one.
        alias $DAC0, close_secondary
        alias $DAEC, close_all_files
        alias $DB02, close_file

; A fast saver has written the blocks itself, and counted them.
        stretch $DB23
        jsr complete_file
        run_on_to $DB29
        jmp release_secondary
        end_stretch

        alias $DBA5, complete_file

; These give channels up, and write nothing: `secondary`'s, all, and the DOS's own.
        entry $D227
release_secondary:
        jsr find_channel
        bcs @done
        jmp release_channel
@done:  rts

        alias $D307, release_channels
        alias $D313, release_channels
        alias $D4DA, release_own_channels

; Out: A = a buffer that is now reserved; negative if there is none.
        entry $D28E
reserve_buffer:
        jsr empty_cache
        jsr find_free_buffer
        lda #NONE
        bcs @done
        jsr own_buffer
        txa
@done:  ora #0
        rts
