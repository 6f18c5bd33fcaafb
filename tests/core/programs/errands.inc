; Things that a program does around a load, each of which logs what it has seen. A test lists them
; with `errand`, and ends with `finish`.
.include "hardware.inc"
.include "kernal_calls.inc"
.include "kernal_ram.inc"

MARK            = $C000
ERRAND          = $C001         ; how many have begun; $FF at the end
ASKED           = $C002         ; frames for which it has waited for a press
LOGGED          = $C003         ; bytes
TIMED           = $C004         ; not 0 while there is something for the player to watch
LOG             = $C100         ; words
LEVEL           = $4000
BITMAP          = $2000
seen            = $C010         ; words: what a hook or a loop has counted
frames          = $C018
pointer         = $FB
byte            = $FD

VIC_INTERRUPT_ENABLE = $D01A
FIRE            = $10
CLEAR_SCREEN    = $93
GAME_FRAMES     = 150

.macro set_word place, value
        lda #<(value)
        sta place
        lda #>(value)
        sta place+1
.endmacro

.macro count place
        inc place
        bne :+
        inc place+1
:
.endmacro

.macro log high, low
        lda low
        ldx high
        jsr log_word
.endmacro

.macro errand routine
        inc ERRAND
        jsr forget
        jsr routine
.endmacro

.macro finish
        lda #$FF
        sta ERRAND
        bne *
.endmacro

        lda #0
        sta ERRAND
        sta ASKED
        sta LOGGED
        sta TIMED
        lda #7
        sta MARK
        jmp begin

forget: ldx #7
        lda #0
@clear: sta seen,x
        dex
        bpl @clear
        rts

log_word:
        ldy LOGGED
        sta LOG,y
        txa
        sta LOG+1,y
        inc LOGGED
        inc LOGGED
        rts

log_seen:
        log seen+1, seen
        log seen+3, seen+2
        log seen+5, seen+4
        rts

next_frame:
        bit VIC_CONTROL_1
        bmi next_frame
@low:   bit VIC_CONTROL_1
        bpl @low
        rts

; A tape's speed wavers, so no program can count on where the beam is after a load.
find_beam:
        jsr next_frame
        lda #CIA_FORCE_LOAD | CIA_START
        sta CIA1_CONTROL_A
        rts

; Waits for a key or the fire button.
ask:    jsr next_frame
        inc ASKED
        jsr GETIN
        bne @done
        lda CIA1_PORT_A
        and #FIRE
        bne ask
@done:  lda #0
        sta ASKED
        rts

; Counts the keys that are typed, and the frames with the fire button down.
listen: lda #30
        sta frames
@frame: jsr next_frame
@key:   jsr GETIN
        beq @stick
        count seen
        jmp @key
@stick: lda CIA1_PORT_A
        and #FIRE
        bne @next
        count seen+2
@next:  dec frames
        bne @frame
        jmp log_seen

name_level:
        ldx file_device
        jsr SETLFS
        lda #5
        ldx #<level_name
        ldy #>level_name
        jmp SETNAM
level_name:
        .byte "LEVEL"

; Logs the status, the end address and a sum of what has arrived.
load:   set_word pointer, LEVEL
        ldy #0
        tya
        ldx #16
@clear: sta (pointer),y
        iny
        bne @clear
        inc pointer+1
        dex
        bne @clear
        lda #1
        tay
        jsr name_level
        lda #0
        jsr LOAD
        log #0, io_status
        log io_end+1, io_end
        set_word pointer, LEVEL
        ldy #0
        tya
        ldx #16
@sum:   asl
        adc (pointer),y
        iny
        bne @sum
        inc pointer+1
        dex
        bne @sum
        jsr log_word
        lda file_device
        cmp #DEVICE_TAPE
        beq find_beam_after_load
        rts
find_beam_after_load:
        jmp find_beam

; Counts its own calls, those that find the pointer in the third page, and those that find a byte
; of the second page there and none yet in the fifth.
spy:    count seen
        lda io_end+1
        cmp #>LEVEL + 2
        bne @memory
        count seen+2
@memory:
        lda LEVEL+$100
        beq @done
        lda LEVEL+$400
        bne @done
        count seen+4
@done:  rts

load_with_irq:
        sei
        set_word irq_vector, @irq
        cli
        jsr load
        sei
        jsr RESTOR
        cli
        jmp log_seen
@irq:   jsr spy
        jmp $EA31

load_with_raster_irq:
        sei
        set_word irq_vector, @irq
        lda #CIA_ALL_SOURCES
        sta CIA1_INTERRUPT
        lda #$1B
        sta VIC_CONTROL_1
        lda #1
        sta VIC_INTERRUPT_ENABLE
        cli
        jsr load
        sei
        dec VIC_INTERRUPT_ENABLE
        jsr RESTOR
        lda #CIA_ENABLE | CIA_TIMER_A
        sta CIA1_INTERRUPT
        cli
        jmp log_seen
@irq:   asl VIC_INTERRUPT
        jsr spy
        jmp $EA81

load_with_stop_hook:
        set_word stop_vector, @stop
        jsr load
        sei
        jsr RESTOR
        cli
        log #0, seen+1
        rts
@stop:  count seen
        jmp $F6ED

; It is short and rare, and there are no bad lines, so that the bus loses no bit.
load_with_nmi:
        lda #$0B
        sta VIC_CONTROL_1
        set_word nmi_vector, @nmi
        set_word CIA2_TIMER_A, $FFFF
        lda #CIA_ENABLE | CIA_TIMER_A
        sta CIA2_INTERRUPT
        lda #CIA_FORCE_LOAD | CIA_START
        sta CIA2_CONTROL_A
        jsr load
        lda #0
        sta CIA2_CONTROL_A
        lda #CIA_ALL_SOURCES
        sta CIA2_INTERRUPT
        lda #$1B
        sta VIC_CONTROL_1
        jmp log_seen
@nmi:   inc seen
        bit CIA2_INTERRUPT
        rti

load_with_timers:
        set_word CIA2_TIMER_A, $FFFF
        set_word CIA2_TIMER_B, $FFFF
        lda #CIA_FORCE_LOAD | CIA_START
        sta CIA2_CONTROL_A
        lda #CIA_FORCE_LOAD | CIA_START | $40
        sta CIA2_CONTROL_B
        jsr load
        lda #0
        sta CIA2_CONTROL_A
        sta CIA2_CONTROL_B
        log CIA2_TIMER_B+1, CIA2_TIMER_B
        rts

load_with_time_of_day:
        lda #1
        sta CIA1_SECONDS+2
        lda #0
        sta CIA1_SECONDS+1
        sta CIA1_SECONDS
        sta CIA1_TENTHS
        jsr load
        log CIA1_SECONDS+1, CIA1_SECONDS
        sta CIA1_SECONDS+2              ; stops the clock
        rts

load_with_jiffies:
        lda #0
        tax
        tay
        jsr SETTIM
        jsr load
        jsr RDTIM
        jmp log_word

; Has the same file open, in its second block, and reads on from there afterwards.
load_beside_a_channel:
        lda #2
        tay
        jsr name_level
        jsr OPEN
        jsr @read
        jsr load
        jsr @read
        jsr @read
        jsr @read
        jsr @read
        lda #2
        jsr CLOSE
        jmp log_seen
@read:  ldx #2
        jsr CHKIN
@byte:  jsr CHRIN
        asl seen
        adc seen
        sta seen
        inc seen+2
        bne @byte
        jmp CLRCHN

; The text is read by the program itself, and goes where `sink` leads.
read:   set_word sink, add
        jmp read_text
read_and_print:
        lda #CLEAR_SCREEN
        jsr CHROUT
        set_word pointer, $0400
        set_word sink, print
        jmp read_text
read_and_draw:
        lda #$3B
        sta VIC_CONTROL_1
        lda #$18
        sta VIC_MEMORY
        set_word pointer, BITMAP
        ldy #0
@clear: lda #$10
        .repeat 4, page
        sta $0400+page*$100,y
        .endrepeat
        lda #0
        .repeat 8, page
        sta BITMAP+page*$100,y
        .endrepeat
        iny
        bne @clear
        set_word sink, draw
        jsr read_text
        lda #$1B
        sta VIC_CONTROL_1
        lda #$14
        sta VIC_MEMORY
        lda #CLEAR_SCREEN
        jmp CHROUT

to_sink:
        jmp $FFFF
sink = * - 2

add:    adc seen
        sta seen
        rts

; CHROUT would let interrupts in between a tape's pulses.
print:  sta TIMED
        ldx file_device
        cpx #DEVICE_TAPE
        bne @chrout
        and #$3F
        bne draw
@chrout:
        jmp CHROUT

draw:   sta TIMED
        ldy #0
        sta (pointer),y
        count pointer
        rts

read_text:
        lda file_device
        cmp #DEVICE_TAPE
        beq from_tape
        lda #2
        tay
        ldx file_device
        jsr SETLFS
        lda #4
        ldx #<text_name
        ldy #>text_name
        jsr SETNAM
        jsr OPEN
        ldx #2
        jsr CHKIN
@byte:  jsr CHRIN
        clc
        jsr to_sink
        count seen+2
        lda io_status
        beq @byte
        lda #0
        sta TIMED
        jsr CLRCHN
        lda #2
        jsr CLOSE
        jmp log_seen
text_name:
        .byte "TEXT"

start_tape:
        sei
        lda #<~PORT_TAPE_MOTOR
        and PORT
        sta PORT
        rts

; After a pilot of short pulses and a long one come bytes, each behind a pause, up to a zero.
from_tape:
        jsr start_tape
@pilot: ldy #0
@short: jsr pulse
        bcs @pilot
        iny
        bne @short
@sync:  jsr pulse
        bcc @sync
@byte:  bit CIA1_INTERRUPT
        jsr pulse
        lda #1
        sta byte
@bit:   jsr pulse
        rol byte
        bcc @bit
        lda byte
        beq @done
        clc
        jsr to_sink
        sei
        count seen+2
        jmp @byte
@done:  jsr log_seen
stop_tape:
        lda #0
        sta TIMED
        lda #PORT_TAPE_MOTOR
        ora PORT
        sta PORT
        sta tape_motor_lock
        cli
        jmp find_beam

; Out: carry set for a long pulse.
pulse:  ldx #0
        lda #CIA_FLAG
@wait:  inx
        bit CIA1_INTERRUPT
        beq @wait
        cpx #45
        rts

; Silent games that show nothing, and read no joystick.
play_by_timer_with_motor_on:
        jsr start_tape
        lda #GAME_FRAMES
        sta frames
        sta TIMED
@tick:  lda CIA1_INTERRUPT
        and #CIA_TIMER_A
        beq @tick
        dec frames
        bne @tick
        jmp stop_tape

play_while_polling_the_bus:
        lda #GAME_FRAMES
        sta frames
        sta TIMED
@frame: bit CIA2_PORT_A
        bvc @line
        nop
@line:  lda VIC_RASTER
        cmp #$FE
        bcc @frame
        jsr next_frame
        dec frames
        bne @frame
        lda #0
        sta TIMED
        rts

play_while_asking_for_the_status:
        lda #15
        tay
        ldx file_device
        jsr SETLFS
        lda #0
        jsr SETNAM
        jsr OPEN
        lda #GAME_FRAMES/2
        sta frames
        sta TIMED
@ask:   ldx #15
        jsr CHKIN
@byte:  jsr CHRIN
        cmp #13
        bne @byte
        jsr CLRCHN
        dec frames
        bne @ask
        lda #0
        sta TIMED
        lda #15
        jmp CLOSE

play_with_a_byte_for_each_frame:
        lda #2
        tay
        jsr name_level
        jsr OPEN
        ldx #2
        jsr CHKIN
        jsr CHRIN
        lda #GAME_FRAMES
        sta frames
        inc TIMED
@frame: jsr next_frame
        jsr CHRIN
        dec frames
        bne @frame
        dec TIMED
        jsr CLRCHN
        lda #2
        jmp CLOSE

begin:
