; Constants and macros of all drives. dos.mk sets MODEL.

.autoimport on
.feature org_per_seg
.include "pin.inc"
.include "macros.inc"

LIKE_1541               = MODEL <> 1581

; Gives `name` the first value in a 1541 or 1571, and the second in a 1581.
.macro by_model name, in_1541, in_1581
        .if LIKE_1541
        name = in_1541
        .else
        name = in_1581
        .endif
.endmacro

; Opens a routine that programs call at `address` in a 1541 or 1571; in a 1581 it lies anywhere.
.macro known_in_1541 name, address
        .if LIKE_1541
        entry address
name:
        .else
        piece name
        .endif
.endmacro

; An entry point that only leads to `routine`.
.macro alias address, routine
        entry address
        jmp routine
.endmacro

; Opens a stretch that has several entry points, or that programs copy into RAM and end with an RTS
; of their own. It must not jump into itself. `end_stretch` closes it.
.macro stretch address
        entry address
        .org address
.endmacro

; Runs on to the stretch's next entry point.
.macro run_on_to address
        .repeat address - *
        nop
        .endrepeat
        entry_here address
.endmacro

; A call in a stretch. A copy makes it from RAM, so `routine` counts as an entry point.
.macro call_out routine
        jsr routine
        entry_at routine
.endmacro

.macro end_stretch
        .reloc
.endmacro

; Gives up the command with an error that names no block.
.macro fail_with code
        lda #code
        jmp fail
.endmacro

LONGEST_PAUSE           = 220           ; cycles

; Takes `microseconds` less `spent` cycles, and keeps the registers and flags.
.macro pause microseconds, spent
        pause_cycles ((microseconds) * CYCLES_PER_MICROSECOND - (spent))
.endmacro

.macro pause_cycles cycles
        .repeat cycles / LONGEST_PAUSE
        jsr pause_end - (LONGEST_PAUSE - 12) / 2
        .endrepeat
        .if cycles .mod LONGEST_PAUSE >= 12
        jsr pause_end - (cycles .mod LONGEST_PAUSE - 12) / 2
        .endif
.endmacro

by_model CYCLES_PER_MICROSECOND, 1, 2
by_model STACK_TOP, $45, $8F
STACK                   = $0100

RETURN                  = $0D
PADDING                 = $A0           ; fills a name up to NAME_LENGTH
QUOTE                   = '"'

; The serial bus, in SERIAL_PORT. A set bit is a line that is pulled low.
by_model SERIAL_PORT, $1800, $4001
DATA_IN                 = %00000001
DATA_OUT                = %00000010
CLOCK_IN                = %00000100
CLOCK_OUT               = %00001000
ATTENTION_ANSWER        = %00010000     ; wired so that ATN pulls DATA until the DOS takes over
ATTENTION_IN            = %10000000
by_model ATTENTION_AWAITED, 0, ATTENTION_ANSWER

by_model LED_PORT, $1C00, $4000
by_model LED, %00001000, %01000000

FIRST_DEVICE            = 8

; What the computer sends under ATN.
BUS_LISTEN              = $20
BUS_UNLISTEN            = $3F
BUS_TALK                = $40
BUS_UNTALK              = $5F
BUS_SECONDARY           = $60
BUS_CLOSE               = $E0
BUS_OPEN                = $F0

; Secondary addresses. The DOS's own lie beyond what the bus can name.
SECONDARY_COMMAND       = 15
SECONDARY_MESSAGE       = 16
SECONDARY_SOURCE        = 17
SECONDARY_COPY          = 18

; Jobs for the controller, and what it leaves in their place.
JOB_READ                = $80
JOB_WRITE               = $90
JOB_VERIFY              = $A0
JOB_SEEK                = $B0
JOB_FIND                = $B8           ; a seek of the job's own sector
JOB_BUMP                = $C0
JOB_JUMP                = $D0
JOB_EXECUTE             = $E0
by_model JOB_DONE, 1, 0
JOB_FIRST_FAULT         = 2
JOB_NO_HEADER           = 2
JOB_NO_SYNC             = 3
JOB_NO_DATA             = 4
JOB_BAD_DATA            = 5
JOB_DIFFERS             = 7
JOB_PROTECTED           = 8
JOB_BAD_HEADER          = 9
JOB_WRONG_ID            = 11
JOB_NO_DRIVE            = 15

; Messages, by their numbers in BCD.
STATUS_SCRATCHED        = $01
STATUS_PARTITION        = $02
FIRST_ERROR             = $20
ERROR_WRONG_ID          = $29
ERROR_SYNTAX            = $30
ERROR_NO_SUCH_COMMAND   = $31
ERROR_LONG_COMMAND      = $32
ERROR_PATTERN           = $33
ERROR_NO_NAME           = $34
ERROR_NO_UTILITY        = $39
ERROR_NO_RECORD         = $50
ERROR_RECORD_OVERFLOW   = $51
ERROR_TOO_LARGE         = $52
ERROR_UNCLOSED          = $60
ERROR_NOT_FOUND         = $62
ERROR_EXISTS            = $63
ERROR_WRONG_TYPE        = $64
ERROR_BLOCK_IN_USE      = $65
ERROR_ILLEGAL_BLOCK     = $66
ERROR_SYSTEM_BLOCK      = $67
ERROR_NO_CHANNEL        = $70
ERROR_BAD_MAP           = $71
ERROR_DISK_FULL         = $72
ERROR_VERSION           = $73
ERROR_NOT_READY         = $74
ERROR_BAD_PARTITION     = $77

; The disk.
by_model SIDE_TRACKS, 35, 80
.if MODEL = 1571
TRACKS                  = 2 * SIDE_TRACKS
.else
TRACKS                  = SIDE_TRACKS
.endif
by_model ROOT_TRACK, 18, 40
by_model FIRST_DIRECTORY_SECTOR, 1, 3
by_model FIRST_MAP_SECTOR, 0, 1
by_model MAP_ENTRY_SIZE, 4, 6
by_model MOST_SECTORS, 21, 40
.if MODEL = 1571
FILE_INTERLEAVE         = 6
.else
by_model FILE_INTERLEAVE, 10, 1
.endif
by_model DIRECTORY_INTERLEAVE, 3, 1
by_model FORMAT_VERSION, 'A', 'D'
by_model DOS_VERSION, '2', '3'

; A block of a file. The last has track 0, and the place of its last byte for a sector.
LINK_TRACK              = 0
LINK_SECTOR             = 1
BLOCK_DATA              = 2
DATA_PER_BLOCK          = 254

; The header block, and its label: the disk's name, ID and versions.
HEADER_VERSION          = 2
by_model HEADER_LABEL, $90, $04
LABEL_ID                = 18
LABEL_VERSIONS          = 21
by_model LABEL_LENGTH, 27, 25

; A directory entry.
ENTRY_TYPE              = 2
ENTRY_START             = 3             ; track and sector
ENTRY_NAME              = 5
ENTRY_SIDE_SECTOR       = 21            ; track and sector
ENTRY_RECORD_LENGTH     = 23
ENTRY_BLOCKS            = 30
ENTRY_SIZE              = 32
NAME_LENGTH             = 16

TYPE_ANY                = 0             ; as a wish; an entry of type 0 is listed as DEL
TYPE_SEQ                = 1
TYPE_PRG                = 2
TYPE_USR                = 3
TYPE_REL                = 4
TYPE_CBM                = 5             ; a 1581's partition
TYPE_MASK               = %00000111
TYPE_LOCKED             = %01000000
TYPE_CLOSED             = %10000000

; Buffers. Those from MAP_BUFFER up hold the block availability map.
BUFFERS                 = $0300
by_model MAP_BUFFER, 4, 7
by_model MAP_BLOCKS, 1, 2
MAP                     = BUFFERS + MAP_BUFFER * $100

; What the cache has in a buffer. A loader that leaves rubbish here is unlikely to leave BUFFER_CHANGED.
BUFFER_UNCACHED         = $00
BUFFER_CACHED           = $80
BUFFER_CHANGED          = $C7           ; cached, and still to be written
MAP_CHANGED             = BUFFER_CHANGED

; How many blocks the cache holds.
SMALL_CACHE             = 2
RECORD_CACHE            = 3             ; a side sector, and a record across two blocks

; Channels, and what they do.
by_model CHANNELS, 4, 7
ALL_CHANNELS            = (1 << CHANNELS) - 1
NONE                    = $FF           ; in place of a channel or a buffer
.enum
KIND_FREE
KIND_LISTING
KIND_DIRECT                             ; this one and the next two own a buffer
KIND_READ                               ; this one and the rest have a directory entry
KIND_WRITE
KIND_RELATIVE
KINDS
.endenum

COMMAND_SIZE            = 42
PARAMETERS              = 4             ; a command's numbers

; What OPEN is for.
MODE_READ               = 'R'
MODE_WRITE              = 'W'
MODE_APPEND             = 'A'
MODE_RESCUE             = 'M'           ; reads a file that was never closed

; In a read file's channel_flags.
FILE_FINISHED           = %10000000
BYTE_HELD               = %01000000     ; channel_last is the last byte of the block before
BYTE_ECHOED             = %00000001

.include "ram.inc"
.if LIKE_1541
.include "1541/hardware_1541.inc"
.if MODEL = 1571
.include "1571/hardware_1571.inc"
.endif
.else
.include "1581/hardware_1581.inc"
.endif
