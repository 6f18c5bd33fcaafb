; The jump table of the 1581's guide. Its first part goes through vectors in RAM.

.include "dos.inc"

.export restore_vectors

vector_count .set 0

; A jump through the next vector, which starts out at `routine`.
.macro vectored routine
        entry_here $FF00 + 3 * vector_count
        .global .ident(.concat("through_", .string(routine)))
.ident(.concat("through_", .string(routine))):
        jmp (vectors + 2 * vector_count)
        .pushseg
        .segment "PIECE_default_vectors"
        .word routine
        .popseg
        vector_count .set vector_count + 1
.endmacro

piece default_vectors

        at $FF00
        vectored idle
        vectored handle_interrupt
        vectored restart
        vectored validate_command
        vectored initialize_command
        vectored partition_command
        vectored memory_command
        vectored block_command
        vectored user_command
        vectored position_command
        vectored utility_command
        vectored copy_command
        vectored rename_command
        vectored scratch_command
        vectored new_command
        vectored finish_job
        vectored serve_attention
        vectored talk
        vectored listen
        vectored controller_tick
        vectored locate_job_block
        vectored fail_at_block

.global interrupt
interrupt := through_handle_interrupt

; Programs jump through the reset vector.
        entry_at reset

        entry $FF54
        jmp queue_job

        entry $FF69
        jmp check_block
        entry_here $FF6C
        jmp flush_track

piece restore_vectors
        ldx #2 * vector_count - 1
@byte:  lda default_vectors,x
        sta vectors,x
        dex
        bpl @byte
        rts
