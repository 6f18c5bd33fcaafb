; What every source of the KERNAL includes.

KERNAL_SOURCE = 1

.include "pin.inc"
.include "macros.inc"
.include "hardware.inc"
.include "kernal_calls.inc"
.include "kernal_ram.inc"
.include "petscii.inc"

.autoimport +

; Offsets into the message table, which programs pass to print_message.
MESSAGE_IO_ERROR        = $00
MESSAGE_SEARCHING       = $0C
MESSAGE_FOR             = $17
MESSAGE_PRESS_PLAY      = $1B
MESSAGE_PRESS_RECORD    = $2E
MESSAGE_LOADING         = $49
MESSAGE_SAVING          = $51
MESSAGE_VERIFYING       = $59
MESSAGE_FOUND           = $63
MESSAGE_OK              = $6A

; Serial bus commands. The first two take a device, the last three a channel.
SERIAL_LISTEN           = $20
SERIAL_TALK             = $40
SERIAL_UNLISTEN         = $3F
SERIAL_UNTALK           = $5F
SERIAL_USE_CHANNEL      = $60
SERIAL_CLOSE_CHANNEL    = $E0
SERIAL_OPEN_CHANNEL     = $F0

; An index into input_device and output_device.
DIRECTION_IN            = 0
DIRECTION_OUT           = 1

; The first byte of a block in the tape buffer.
BLOCK_MOVABLE_PROGRAM   = 1
BLOCK_DATA              = 2
BLOCK_FIXED_PROGRAM     = 3
BLOCK_DATA_HEADER       = 4
BLOCK_END_OF_TAPE       = 5

; Lines of the keyboard matrix, as CIA1_PORT_A selects them.
MATRIX_STOP_LINE        = %01111111
MATRIX_SHIFT_LINES      = %10111101

SCREEN_CODE_SPACE       = $20
SCREEN_CODE_REVERSE     = $80
LINE_START              = $80           ; in line_links
LONGEST_LINE            = 2 * SCREEN_COLUMNS

; Spends `cycles`, two or more, and changes nothing.
.macro spend cycles
        .repeat (cycles) / 2 - (cycles) .mod 2
                nop
        .endrepeat
        .if (cycles) .mod 2
                jmp *+3
        .endif
.endmacro
