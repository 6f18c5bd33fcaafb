; The jobs, the bus and the LED, as programs enter them.

.include "dos.inc"

        alias $C100, led_on

; Seeks track X, sector `sector`, for buffer A, which must also be `buffer`.
        entry $D038
        stx track
        lda #JOB_SEEK
        jmp aim_and_run_job

; These transfer `buffer` from and to the block at `track` and `sector`.
        entry $D460
        lda #JOB_READ
        bne :+
        entry_here $D464
        lda #JOB_WRITE
:       jmp aim_and_run_job

; These start a job for buffer X: next_job, and job A.
        stretch $D506
        lda next_job
        run_on_to $D50E
        jmp start_checked_job
        end_stretch

; Sets `track` and `sector` to what `buffer` is aimed at.
        entry $D552
        ldx buffer
        jmp recall_job_block

        alias $D55F, check_block
        alias $D572, foreign_disk

; These run a job for buffer X: job A, and next_job.
        entry $D590
        sta next_job
        entry_here $D593
        lda next_job
        jmp run_job_of
        entry_here $D599
        jmp wait_for_job

; Out: carry set while buffer X's job is not done; else A = its result, after any retries.
        entry $D5A6
poll_job:
        lda jobs,x
        cmp #JOB_READ
        bcs @done
        cmp #JOB_FIRST_FAULT
        bcc @done
        jsr recover
        clc
@done:  rts

; Does buffer X's last job, with every retry.
        entry $D5C6
        jsr retry_any_job
        jsr judge_result
        clc
        rts

; Gives up with the fault of buffer X's job.
        entry $D63F
        lda jobs,x
        jmp fail_job

        alias $D6A6, repeat_job

        alias $E8D7, attention_released

; Out: A = the serial port, once it is steady.
        entry $E9C0
read_serial_port:
        lda SERIAL_PORT
        cmp SERIAL_PORT
        bne read_serial_port
        rts

        entry $E9C9
        jsr adopt_attention
        jmp receive_byte

        entry $EA59
        jsr adopt_attention
        jmp check_attention

; A program that has answered ATN itself says so with any value but 0.
piece adopt_attention
        lda under_attention
        beq @done
        lda #ATTENTION_IN
        sta under_attention
@done:  rts

        alias $EA4E, release_bus

; A drive that has failed its self-test blinks until it is switched off.
        stretch $EA6E
blink_for_ever:
        run_on_to $EA71
        sei
@blink: lda DISK_PORT
        eor #LED
        sta DISK_PORT
@wait:  dex
        bne @wait
        dey
        bne @wait
        beq @blink
        end_stretch

        entry $FEE7
        jmp (restart_vector)

; Takes as long as the 1541's bits are valid longer than the 1540's.
        entry $FEF3
        pause 40, 12
        rts

        entry $FEFB
        jsr pull_clock
        jmp release_data
        entry_here $FF01
        jmp user_restart
