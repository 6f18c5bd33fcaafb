; Reading and writing blocks through the job queue. The controller's side is each drive's own.

.include "dos.inc"

.export aim_buffer, recall_job_block, check_block, illegal_block, block_exists, read_block
.export write_block, aim_and_run_job, read_aimed_block, run_job, run_job_of, wait_for_job, recover
.export judge_result, start_job, start_checked_job, foreign_disk, write_own_block, await_result
.export repeat_job

; Aims buffer A's next job at `track` and `sector`. Keeps X.
known_in_1541 aim_buffer, $D6D3
        asl
        tay
        lda sector
        sta job_blocks+1,y
        lda track
        sta job_blocks,y
        rts

; Sets `track` and `sector` to what buffer X is aimed at. Keeps X.
piece recall_job_block
        txa
        asl
        tay
        lda job_blocks+1,y
        sta sector
        lda job_blocks,y
        sta track
        rts

; Fails unless the disk has the block at `track` and `sector`.
piece check_block
        lda track
        ldy sector
        jsr block_exists
        bcs illegal_block
        rts
illegal_block:
        lda #ERROR_ILLEGAL_BLOCK
        jmp fail_at_block

; In: A = a track, Y = a sector. Out: carry clear if that block exists.
piece block_exists
        cmp end_track
        bcs @done
        cmp first_track
        bcc @no
        jsr sectors_on_track
        sta sector_limit
        cpy sector_limit
@done:  rts
@no:    sec
        rts

; These transfer `buffer` from and to the block at `track` and `sector`.
piece read_block
        jsr check_block
        lda #JOB_READ
        bne aim_and_run_job
write_block:
        lda #JOB_WRITE
aim_and_run_job:
        pha
        lda buffer
        jsr aim_buffer
        pla
        jmp run_job

; These transfer `buffer` from and to the block that it is aimed at. Out: as wait_for_job.
known_in_1541 read_aimed_block, $D586
        lda #JOB_READ
        bne run_job
.if LIKE_1541
        entry_here $D58A
.endif
write_aimed_block:
        lda #JOB_WRITE
.if LIKE_1541
        entry_here $D58C
.endif
run_job:
        jmp run_job_of_buffer

piece run_job_of_buffer
        ldx buffer
; In: A = the job, X = the buffer. Out: as wait_for_job.
run_job_of:
        jsr start_checked_job
; Waits for buffer X's job, and has it done again if it fails. Keeps X and Y.
; Out: A = its result; carry set for a fault, which only return_faults lets through.
wait_for_job:
        jsr await_result
        bcc @done
        jsr recover
@done:  pha
        lda #0
        sta return_faults
        pla
        rts

; In: A = the fault of buffer X's job. Out: as wait_for_job.
piece recover
        jsr retry_job
; In: A and the carry = the last word on buffer X's job.
judge_result:
        bcc @done
        bit return_faults
        bmi @done
        jmp fail_job
@done:  rts

; In: A = the job, X = the buffer. Keeps X.
known_in_1541 start_job, $D57D
.if LIKE_1541
        sta next_job
        entry_here $D580
.endif
        sta last_jobs,x
        jmp queue_job

; The same, unless the disk has no such track, or may not be written to there. Makes X the `buffer`.
piece start_checked_job
        sta last_jobs,x
        stx buffer
        tya
        pha
        txa
        asl
        tay
        lda job_blocks,y
        pha
        lda last_jobs,x
        cmp #JOB_WRITE
        beq @write
        pla
        ldy #0
        beq @check
@write: lda job_blocks+1,y
        tay
        pla
@check: jsr block_exists
        pla
        tay
        ldx buffer
        bcs @illegal
        lda last_jobs,x
        cmp #JOB_WRITE
        bne @start
        lda disk_version
        beq @known
        cmp #FORMAT_VERSION
        bne foreign_disk
@known: lda #JOB_WRITE
@start: jmp queue_job
@illegal:
        jsr recall_job_block
        jmp illegal_block
foreign_disk:
        ldx buffer
        jsr recall_job_block
        lda #ERROR_VERSION
        jmp fail_at_block

; Like write_aimed_block, for a block that belongs to the disk that was mounted.
piece write_own_block
        lda disk_changed
        and disk_has_passed
        bne @another_disk
        jmp write_aimed_block
@another_disk:
        ldx buffer
        jsr recall_job_block
        lda #ERROR_WRONG_ID
        jmp fail_at_block

; Out: A = the result of buffer X's job; carry set for a fault.
piece await_result
        cli
@wait:  lda jobs,x
        bmi @wait
        cmp #JOB_FIRST_FAULT
        rts

; Has buffer X's job done again until it works, as often as `retries` says. Out: as await_result.
piece repeat_job
        lda retries
        and #RETRY_COUNT
        sta retries_left
@try:   lda last_jobs,x
        jsr queue_job
        jsr await_result
        bcc @done
        dec retries_left
        beq @done
        bpl @try
@done:  rts
