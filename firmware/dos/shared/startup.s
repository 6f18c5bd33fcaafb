; Reset, and the loop in which the drive waits.

.include "dos.inc"

.export reset, restart, idle, led_off, led_on, clear_error, start_blinking

by_model DEFAULT_RETRIES, 5, 2
BLINK_TICKS             = 8

; Loaders know a 1541-II by this operand. Any value does for the stack.
.if MODEL = 1571
RESET_MARK              = $66
.else
RESET_MARK              = $FF
.endif

known_in_1541 reset, $EAA0
        sei
        cld
        ldx #RESET_MARK
        txs
        lda #0
        tay
@zero_page:
        sta $00,y
        iny
        bne @zero_page
        ldx #>(RAM_END - $100)
@page:  stx pointer+1
@byte:  sta (pointer),y
        iny
        bne @byte
        dex
        bne @page
        jmp restart

; The warm start, which leaves the buffers as they are.
.if LIKE_1541
        stretch $EB22
restart:
        ldx #STACK_TOP
        txs
        run_on_to $EB25
        call_out start_hardware
        run_on_to $EB3A
        call_out read_device_number
        run_on_to $EB45
        call_out set_talk_address
        run_on_to $EB4B
        call_out reset_variables
        run_on_to $EBC2
        jsr start_controller
        run_on_to $EBC5
        jsr reset_settings
        run_on_to $EBD5
        jsr announce_version
        run_on_to $EBDA
        jmp release_bus
        end_stretch
.else
piece restart
        ldx #STACK_TOP
        txs
        jsr start_hardware
        jsr read_device_number
        jsr set_talk_address
        jsr reset_variables
        jsr reset_settings
        jsr announce_version
        jmp release_bus
.endif

; In: A = the bus command that makes this drive talk.
piece set_talk_address
        sta talk_address
        eor #BUS_LISTEN ^ BUS_TALK
        sta listen_address
        rts

piece reset_variables
        ldx #2 * MAP_BUFFER
        ldy #>MAP
@pointer:
        lda #0
        sta buffer_pointers,x
        sty buffer_pointers+1,x
        dey
        dex
        dex
        bpl @pointer

        sta command_pending
        sta return_faults
        sta last_program_track
        sta cache_victim
        jsr clear_error
        lda #1
        sta disk_changed
        jsr restore_user_table
        jsr reset_channels
.if LIKE_1541
        jsr reset_shown_variables
.endif
        jmp select_root

piece reset_settings
        lda #FILE_INTERLEAVE
        sta interleave
        lda #DEFAULT_RETRIES
        sta retries
        set_word restart_vector, restart
        rts

piece announce_version
        lda #ERROR_VERSION
        jmp set_message

; Runs a command that has arrived, and then waits.
known_in_1541 idle, $EBE7
        cli
        lda command_pending
        beq @wait
        jsr run_pending_command
@wait:  jmp wait_for_work

; Only an interrupt can bring work, so the loop proper reads one byte of RAM and no chip, and an
; emulator can prove it idle. Programs own the variables that a handler might count in.
known_in_1541 wait_for_work, $EBFF
        ldx #STACK_TOP
        txs
@awake: jsr update_led
        lda #0
        sta interrupt_footprint
        cli
        bit SERIAL_PORT
        bmi @attention
.if LIKE_1541
        jsr doze
.endif
@sleep: lda interrupt_footprint
        beq @sleep
        bne @awake
@attention:
        jmp serve_attention

; The LED blinks after an error, and else is lit while a file is open.
piece update_led
        sei
        lda error_blink
        beq @steady
        dec error_blink
        bne @done
        lda #BLINK_TICKS
        sta error_blink
        lda LED_PORT
        eor #LED
        sta LED_PORT
@done:  rts
@steady:
        lda free_channels
        cmp #ALL_CHANNELS
        beq led_off
        jmp led_on

led_off:
        clear_bits LED_PORT, LED
        rts

known_in_1541 led_on, $C118
        set_bits LED_PORT, LED
        rts

known_in_1541 clear_error, $C123
        lda #0
        sta error_blink
        rts

known_in_1541 start_blinking, $C12C
        lda #BLINK_TICKS
        sta error_blink
        jmp led_on
