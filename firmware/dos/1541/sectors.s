; Finding, reading, writing and verifying a sector under the head. A fault ends the job.

.include "dos.inc"

.export seek_job, sum_header, sector_job, find_data, find_header, find_described_header
.export wait_for_sync, refuse_protected_disk, sum_and_encode_block, start_writing_byte
.export write_block_gcr, stop_writing

SYNCS_TRIED             = 90            ; two turns of the longest track

; The timer's top bit clears after 20 ms, or after 16 at a 1571's 2 MHz.
.if MODEL = 1571
SYNC_TIMEOUT            = $FF
.else
SYNC_TIMEOUT            = $D0
.endif

; Reads any header, which tells where the head is, and goes on with the job.
        stretch $F3B1
seek_job:
        lda #SYNCS_TRIED
        sta syncs_left
        run_on_to $F3BB
        jmp seek_header
        end_stretch

piece seek_header
        lda #JOB_NO_HEADER
        sta seek_fault
@sync:  jsr read_next_header
        bcs @again
        beq @found
        lda #JOB_BAD_HEADER
@fault: sta seek_fault
@again: dec syncs_left
        bne @sync
        lda seek_fault
        jmp finish_job

@found: lda header_track
        sta head_track
        lda job_kind
        cmp #JOB_SEEK & JOB_KIND
        beq @identify
        jsr has_disk_id
        beq @our_disk
        lda #JOB_WRONG_ID
        cmp seek_fault                  ; one such header may be a lone sector's fault
        bne @fault
        jmp finish_job

        ; A head on the wrong track is moved once. If that does not help, the headers are wrong.
@our_disk:
        ldy #0
        lda (job_block),y
        cmp head_track
        beq @go
        lda head_corrected
        bne @go
        inc head_corrected
        jmp look_for_job
@go:    sty head_corrected
        lda job_kind
        jmp sector_job
@identify:
        jmp take_disk_id

; Out: zero set if header_id is disk_id.
piece has_disk_id
        lda header_id
        cmp disk_id
        bne @done
        lda header_id+1
        cmp disk_id+1
@done:  rts

; Out: carry set if what follows the next sync is no header; else the header_ variables, and zero
; set if their checksum holds.
piece read_next_header
        jsr wait_for_sync
@byte:  await_byte
        lda DISK_DATA
        sta gcr_header,y
        iny
        cpy #HEADER_GCR_COMPARED
        bne @byte
        lda gcr_header
        eor #HEADER_GCR_START
        bne @done
        jsr decode_header
        jsr sum_header
        eor header_checksum
        clc
@done:  rts

piece sum_header
        lda header_track
        eor header_sector
        eor header_id
        eor header_id+1
        rts

; In: A = job_kind.
        entry $F4CA
sector_job:
        cmp #JOB_READ & JOB_KIND
        beq read_sector
        jmp other_sector_job

; Loaders copy this, and return from it at $F505.
        stretch $F4D1
read_sector:
        jsr find_data
        run_on_to $F4D4
@buffer:
        await_byte
        lda DISK_DATA
        sta (job_buffer),y
        iny
        bne @buffer
        run_on_to $F4DF
        ldx #<READ_OVERFLOW
@overflow:
        await_byte
        lda DISK_DATA
        sta STACK,x
        inx
        bne @overflow
        run_on_to $F4ED
        jsr decode_block
        run_on_to $F4F0
        call_out check_data_mark
        run_on_to $F4FB
        call_out check_data_sum
        run_on_to $F505
        lda #JOB_DONE
        run_on_to $F507
        jmp finish_job
        end_stretch

piece check_data_mark
        lda found_data_mark
        cmp data_mark
        bne @fault
        rts
@fault: lda #JOB_NO_DATA
        jmp finish_job

piece check_data_sum
        jsr sum_block
        cmp data_checksum
        bne @fault
        rts
@fault: lda #JOB_BAD_DATA
        jmp finish_job

; Waits for the job's sector. Out: as wait_for_sync, at the start of its data.
        entry $F50A
find_data:
        jsr find_header
        entry_here $F50D
        jmp wait_for_sync

; Waits for the header of the job's sector, and returns after its eighth byte.
        entry_here $F510
find_header:
        jsr describe_job_header
        jmp find_described_header

; The same for the header in header_id, header_track and header_sector.
        entry $F527
find_described_header:
        jsr sum_header
        sta header_checksum
        jmp find_summed_header

        entry $F533
find_summed_header:
        jsr encode_header

; The same for the header in gcr_header.
        entry_here $F536
find_gcr_header:
        ldx #SYNCS_TRIED
        entry_here $F538
@sync:  jsr wait_for_sync
@byte:  lda gcr_header,y
        await_byte
        cmp DISK_DATA
        bne @again
        iny
        cpy #HEADER_GCR_COMPARED
        bne @byte
        rts
@again: dex
        bne @sync
        jmp header_not_found

        alias $F553, finish_job

piece describe_job_header
        copy_word disk_id, header_id
        ldy #1
        lda (job_block),y
        sta header_sector
        dey
        lda (job_block),y
        sta header_track
        rts

; For the DOS's own jobs, looks for the sector once more to see what is wrong with its header.
piece header_not_found
        lda job_kind
        cmp #JOB_SEEK & JOB_KIND
        bcs @missing
        lda header_sector
        sta seek_fault
        lda #SYNCS_TRIED / 2
        sta syncs_left
@sync:  jsr read_next_header
        bcs @again
        tax
        lda header_sector
        cmp seek_fault
        beq @found
@again: dec syncs_left
        bne @sync
@missing:
        lda #JOB_NO_HEADER
        bne @finish
@found: lda #JOB_BAD_HEADER
        cpx #0
        bne @finish
        jsr has_disk_id
        beq @missing
        lda #JOB_WRONG_ID
@finish:
        jmp finish_job

; Out: Y = 0, and overflow clear until the first byte after the sync is ready. Keeps X.
        stretch $F556
wait_for_sync:
        lda #SYNC_TIMEOUT
        sta SERIAL_TIMER_HIGH
        run_on_to $F55B
        run_on_to $F55D
        jmp await_sync
        run_on_to $F562
        jmp await_sync
        end_stretch

piece await_sync
        ldy #0
poll_for_sync:
        bit DISK_PORT
        bpl begin_bytes
        bit SERIAL_TIMER_HIGH
        bmi poll_for_sync
        lda #JOB_NO_SYNC
        jmp finish_job
begin_bytes:
        lda DISK_DATA
        clv
        rts

; The same, for a caller that has seen the sync.
        entry $F567
        ldy #0
        jmp begin_bytes

; In: A = job_kind.
        entry $F56E
other_sector_job:
        cmp #JOB_WRITE & JOB_KIND
        beq write_sector
        jmp rare_sector_job

; Fast savers copy this, and return from it at $F5D9.
        stretch $F575
write_sector:
        jsr sum_block
        sta data_checksum
        run_on_to $F57A
        call_out refuse_protected_disk
        run_on_to $F586
        jsr encode_block
        run_on_to $F589
        jsr find_header
        run_on_to $F58C
        ldx #HEADER_GAP
@gap:   await_byte
        dex
        bne @gap
        run_on_to $F594
        call_out write_data
        run_on_to $F5D9
        jmp verify_sector
        run_on_to $F5DC
        jmp encode_and_verify
        end_stretch

; Writes a sync and what encode_block has made.
piece write_data
        jsr start_writing_sync
        ldx #SYNC_LENGTH
@sync:  await_byte
        dex
        bne @sync
        jsr write_block_gcr
        await_byte
        jmp stop_writing

        stretch $F691
        jmp rare_sector_job
        run_on_to $F698
encode_and_verify:
        jsr sum_and_encode_block
        jmp verify_sector
        end_stretch

        entry $F6C5
block_differs:
        lda #JOB_DIFFERS
        jmp finish_job
        entry_here $F6CA
find_sector_job:
        jsr find_header
        jmp finish_job_well

piece verify_sector
        jsr find_data
        ldy #<WRITE_OVERFLOW
@overflow:
        await_byte
        lda DISK_DATA
        cmp STACK,y
        bne @differs
        iny
        bne @overflow
@buffer:
        await_byte
        lda DISK_DATA
        cmp (job_buffer),y
        bne @differs
        iny
        cpy #<-3                        ; the rest is padding, which other drives write differently
        bne @buffer
        jmp finish_job_well
@differs:
        jmp block_differs

piece rare_sector_job
        cmp #JOB_EXECUTE & JOB_KIND
        beq @execute
        cmp #JOB_VERIFY & JOB_KIND
        bne @find
        jmp encode_and_verify
@execute:
        jmp execute_job
@find:  jmp find_sector_job

piece refuse_protected_disk
        lda DISK_PORT
        and #WRITABLE
        beq @protected
        rts
@protected:
        lda #JOB_PROTECTED
        jmp finish_job

piece sum_and_encode_block
        jsr sum_block
        sta data_checksum
        jmp encode_block

piece start_writing_sync
        lda #SYNC_BYTE
; Switches the head to writing, and has it repeat byte A.
start_writing_byte:
        sta DISK_DATA
        lda #$FF
        sta DISK_DATA_DIRECTION
        lda #HEAD_WRITES | BYTE_READY
        sta DISK_CONTROL
        clv
        rts

; Writes what encode_block has made. The last byte is still to go out when it returns.
piece write_block_gcr
        ldy #<WRITE_OVERFLOW
@overflow:
        lda STACK,y
        iny
        await_byte
        sta DISK_DATA
        bne @overflow
@buffer:
        lda (job_buffer),y
        iny
        await_byte
        sta DISK_DATA
        bne @buffer
        rts

        entry $FE00
stop_writing:
        lda #HEAD_READS
        ora DISK_CONTROL
        entry_here $FE05
        sta DISK_CONTROL
        lda #0
        sta DISK_DATA_DIRECTION
        rts

; Out: A = the checksum of job_buffer.
        entry $F5E9
sum_block:
        ldy #0
        tya
@byte:  eor (job_buffer),y
        iny
        bne @byte
        rts
