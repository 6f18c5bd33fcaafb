; The serial bus. The drive sends a little faster than Commodore's, so that it is ready for a file's
; next block when that comes round. Each phase outlasts a bad line of the C64. In microseconds:
;
;   a bit is set up for      96         a bit is valid for      75
;   between two bytes       200         no CLOCK for 250 or more marks a message's last byte
;
; The controller's tick is let in between any two bytes, so that it keeps its own time.

.include "dos.inc"

.export pause_end, release_data, pull_clock, serve_attention, attention_released, release_bus
.export listen, talk, check_attention, receive_byte

LAST_BYTE_WAIT          = 250
LAST_BYTE_POLL          = 15            ; cycles for each turn of its loop

; Polls `line` for as long as `branch` is taken. A change of ATN ends the wait, and its caller.
.macro poll branch, line
:       lda SERIAL_PORT
        eor under_attention
        bpl :+
        jmp attention_changed
:       and #line
        branch :--
.endmacro

.macro await_pulled line
        poll beq, line
.endmacro

.macro await_released line
        poll bne, line
.endmacro

piece longest_pause
        .repeat (LONGEST_PAUSE - 12) / 2
        nop
        .endrepeat
pause_end:
        rts

known_in_1541 release_data, $E99C
        clear_bits SERIAL_PORT, DATA_OUT
        rts

known_in_1541 pull_data, $E9A5
        set_bits SERIAL_PORT, DATA_OUT
        rts

known_in_1541 pull_clock, $E9AE
        set_bits SERIAL_PORT, CLOCK_OUT
        rts

known_in_1541 release_clock, $E9B7
        clear_bits SERIAL_PORT, CLOCK_OUT
        rts

; Returns unless ATN has changed. Out: A = the port, with bit 7 clear.
piece check_attention
        lda SERIAL_PORT
        eor under_attention
        bmi attention_changed
        rts
attention_changed:
        lda under_attention
        bne @released
        jmp serve_attention
@released:
        jmp attention_released

; Takes bus commands for as long as ATN is low.
known_in_1541 serve_attention, $E85B
        sei
        ldx #STACK_TOP
        txs
        lda #DATA_OUT | (ATTENTION_AWAITED ^ ATTENTION_ANSWER)
        sta SERIAL_PORT
.if MODEL = 1571
        jsr slow_down
.endif
        lda #ATTENTION_IN
        sta under_attention
        lda #0
        sta listening
        sta talking
        pause 100, 0                    ; the computer pulls CLOCK only after ATN, maybe a bad line after
@next:  jsr receive_byte
        jsr obey_bus_command
        jmp @next

; In: A = a byte that came under ATN.
piece obey_bus_command
        ldx #0
        ldy #1
        cmp listen_address
        beq @listen
        cmp talk_address
        beq @talk
        cmp #BUS_UNLISTEN
        beq @unlisten
        cmp #BUS_UNTALK
        beq @untalk
        and #BUS_SECONDARY
        cmp #BUS_SECONDARY
        beq @secondary

        ; Another device is meant. If it is not there, the computer finds DATA high.
        jsr release_data
@other: jsr check_attention
        jmp @other

@listen:
        sty listening
@untalk:
        stx talking
        rts
@talk:  sty talking
@unlisten:
        stx listening
        rts

@secondary:
        lda data
        sta bus_command
        and #$0F
        sta secondary
        eor data
        cmp #BUS_CLOSE
        bne @done
        stx listening
        jsr close_secondary
        sei
@done:  rts

piece attention_released
        ldx #STACK_TOP
        txs
        jsr acknowledge_attention
        lda #0
        sta under_attention
        sta attention_pending
        lda listening
        beq @not_listening
        lda #DATA_OUT | ATTENTION_AWAITED
        sta SERIAL_PORT
        jsr listen
@not_listening:
        lda talking
        beq release_bus
        lda #CLOCK_OUT | ATTENTION_AWAITED
        sta SERIAL_PORT
        jsr talk
release_bus:
        lda #ATTENTION_AWAITED
        sta SERIAL_PORT
        lda #0
        sta listening
        sta talking
        sta under_attention
.if MODEL = 1571
        jsr speed_up
.endif
        jmp idle

; Takes bytes for `secondary` until ATN comes. Returns if it has no use for them.
known_in_1541 listen, $EA2E
        jsr find_taker
        bcs @refuse
@next:  sei
        lda #1
        sta more_follow
        jsr receive_byte
        cli
        jsr take_byte
        jmp @next
@refuse:
        rts

; Out: A and `data` = the byte. Clears more_follow if it is its message's last.
piece receive_byte
        await_released CLOCK_IN
        jsr release_data
        await_released DATA_IN              ; other listeners
        ldx #LAST_BYTE_WAIT * CYCLES_PER_MICROSECOND / LAST_BYTE_POLL
@first_bit:
        lda SERIAL_PORT
        and #CLOCK_IN
        bne @bits
        nop
        dex
        bne @first_bit
        jsr acknowledge_last_byte
@bits:  jmp receive_bits

piece acknowledge_last_byte
        jsr check_attention
        jsr pull_data
        pause 80, 16
        jsr release_data
        await_pulled CLOCK_IN
        lda #0
        sta more_follow
        rts

piece receive_bits
        ldx #8
@bit:   lda SERIAL_PORT                 ; a bit may be valid for only 20 microseconds
        eor #DATA_IN
        lsr
        and #CLOCK_IN >> 1
        bne @bit
        ror data
        await_pulled CLOCK_IN
        dex
        bne @bit
        lda under_attention
        beq @accept
        jsr consider_listening
@accept:
        jsr pull_data
        lda data
        rts

; Stops listening if `data` names a secondary address that takes no bytes. That is settled before the
; computer can go on: it would take DATA, released late, for "ready", and wait for ever.
piece consider_listening
        lda data
        and #BUS_OPEN
        cmp #BUS_SECONDARY
        bne @done
        lda listening
        beq @done
        lda data
        sta bus_command
        and #$0F
        sta secondary
        jsr find_taker
        bcc @done
        lda #0
        sta listening
@done:  rts

; Sends what `secondary` has until ATN comes. Returns if it has no more. A byte counts as read only
; once the computer has accepted it.
known_in_1541 talk, $E909
        pause 60, 0                     ; the computer must see the drive take CLOCK over
        jsr find_giver
        bcs @done
@next:  jsr peek_byte
        bcs @done
        sta data
        sei
        jsr send_byte
        cli
        jsr advance
        pause 200, 180
        jmp @next
@done:  rts

; In: `data`, more_follow.
piece send_byte
        jsr check_attention
        tax
        jsr release_clock
        await_released DATA_IN
        txa
        and #DATA_IN
        beq @last                       ; no one was listening: stay off the bus until someone is
        lda more_follow
        bne @start
@last:  await_pulled DATA_IN
        jsr pull_clock                  ; at once: a listener may look for the first bit next (vdrive/bustakeover)
        await_released DATA_IN
@start: pause 60, 30
        ldx #8
        lda #CLOCK_OUT | ATTENTION_AWAITED
        sta SERIAL_PORT
@bit:   pause 70, 40
        jsr check_attention
        lsr data
        lda #CLOCK_OUT | ATTENTION_AWAITED
        bcs @set_up
        ora #DATA_OUT
@set_up:
        sta SERIAL_PORT
        pause 26, 6
        and #<~CLOCK_OUT
        sta SERIAL_PORT
        pause 75, 6
        lda #CLOCK_OUT | ATTENTION_AWAITED
        sta SERIAL_PORT
        dex
        bne @bit
        await_pulled DATA_IN
        rts
