; LOAD, SAVE, VERIFY, OPEN and CLOSE, and calls to the KERNAL that turn its errors into BASIC's.

.include "basic.inc"
.export close_statement, load_statement, open_statement, read_character, read_key, save_statement
.export select_input, select_output, verify_statement, write_character

; In: A = the KERNAL's error.
        entry $E0F9
kernal_error:
        cmp #MEMORY_TOP_MOVED
        bne @failed
        stx memory_end
        sty memory_end+1
        jmp clear_variables
        entry_here $E104
@failed:
        tax
        bne @raise
        entry_here $E107
        ldx #ERROR_BREAK
@raise:
        jmp raise_error

        entry_here $E10C
write_character:
        jsr CHROUT
        entry_here $E10F
        jmp check_kernal

        entry_here $E112
read_character:
        jsr CHRIN
        jmp check_kernal

        entry_here $E118
select_output:
        jsr select_output_keeping_a
        jmp check_kernal

        entry_here $E11E
select_input:
        jsr CHKIN
        jmp check_kernal

        entry_here $E124
read_key:
        jsr GETIN
check_kernal:
        bcs kernal_error
        rts

; CHKOUT, but A changes only for an error.
        entry $E4AD
select_output_keeping_a:
        pha
        jsr CHKOUT
        tax
        pla
        bcc @done
        txa
@done:
        rts

        entry $E156
save_statement:
        jsr read_load_parameters
        entry_here $E159
        lda #program_start
        ldx variables_start
        ldy variables_start+1
        entry_here $E15F
        jsr SAVE
        entry_here $E162
        jmp check_kernal

        entry_here $E165
verify_statement:
        lda #1
        skip_two
        entry_here $E168
load_statement:
        lda #0
        sta verifying
        jsr read_load_parameters
; Loads or verifies the file that SETLFS and SETNAM have named.
        entry_here $E16F
        ldx program_start
        ldy program_start+1
        lda verifying
        entry_here $E175
        jsr LOAD
        entry_here $E178
        bcs kernal_error_near
        entry_here $E17A
        lda verifying
        beq loaded
        entry_here $E17E
        lda #STATUS_MISMATCH
        ldx #ERROR_VERIFY
        and io_status
        bne transfer_failed
        lda text                        ; the original tests the low byte too, so a program also sees OK
        cmp #>input_buffer
        bne @say
        rts
        entry_here $E18D
@say:
        point_ay ok_text
        jmp print_text

; In: X/Y = the end of what was loaded.
        entry $E195
loaded:
        jsr READST
        and #<~STATUS_END_OF_FILE
        beq loaded_well
        entry_here $E19C
        ldx #ERROR_LOAD
transfer_failed:
        jmp raise_error
        entry_here $E1A1
loaded_well:
        lda text+1
        cmp #>input_buffer
        bne chain
        entry_here $E1A7
        sty variables_start+1
        stx variables_start
        entry_here $E1AB
        point_ay ready_text
        jsr print_text
        jmp program_changed

; A program that loads another runs it, and keeps its variables.
        entry_here $E1B5
chain:
        jsr link_lines
        jsr rewind_text
        jmp forget_progress

        entry_here $E1BE
open_statement:
        jsr read_open_parameters
        entry_here $E1C1
        jsr OPEN
        jmp check_kernal

        entry_here $E1C7
close_statement:
        jsr read_open_parameters
        lda logical_file
        entry_here $E1CC
        jsr CLOSE
        bcc return
        entry_here $E1D1
kernal_error_near:
        jmp kernal_error

; Reads ["name"[,device[,secondary]]] into the KERNAL's variables.
        entry_here $E1D4
read_load_parameters:
        lda #0
        jsr SETNAM
        ldx #DEVICE_TAPE
; The same, with device X unless another is given.
        entry_here $E1DB
        ldy #0
        jsr SETLFS
        jsr return_at_end
        jsr read_file_name
; The same, from after the name.
        entry_here $E1E6
        jsr read_parameter_or_return
        sta file_number
        stx file_device
        sty file_secondary
        jsr read_parameter_or_return
        txa
        tay
        ldx file_device
        jmp SETLFS

; As read_parameter, but at a statement's end it returns from the caller too.
read_parameter_or_return:
        jsr CHRGOT
        bne read_parameter
        beq return_twice

; Reads a comma and a byte into X.
        entry $E200
read_parameter:
        jsr expect_more
        jmp read_byte

; At a statement's end, returns from the caller too.
        entry_here $E206
return_at_end:
        jsr CHRGOT
        bne return
return_twice:
        pla
        pla
return:
        rts

; Steps over a comma, which must not end the statement.
        entry_here $E20E
expect_more:
        jsr expect_comma
        entry_here $E211
require_more:
        jsr CHRGOT
        bne return
        jmp syntax_error

; Reads file[,device[,secondary[,"name"]]] into the KERNAL's variables. Out: also logical_file.
        entry_here $E219
read_open_parameters:
        jsr require_more
        jsr read_byte
        stx logical_file
        stx file_number
        sty file_name_length
        ldx #DEVICE_TAPE
        jsr set_device
        jsr read_parameter_or_return
        jsr set_device
        jsr read_parameter_or_return
        stx file_secondary
        jsr return_at_end
        jsr expect_more
        jmp read_file_name

; In: X = the device; Y = 0. From the screen up, a device has no secondary address until one is given.
        piece set_device
        stx file_device
        cpx #DEVICE_SCREEN
        bcc @secondary
        dey
@secondary:
        sty file_secondary
        rts

        entry $E257
read_file_name:
        jsr evaluate
; Makes the string in FAC the name.
        entry_here $E25A
        jsr use_string
        jmp SETNAM
