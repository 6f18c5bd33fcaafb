; The 1541's chips, and the controller's variables. Loaders use all of these by their addresses.

RAM_END                 = $0800

; VIA 1: the serial bus.
SERIAL_PORT_A           = $1801         ; reading it acknowledges ATN's interrupt
SERIAL_DIRECTION        = $1802
SERIAL_DIRECTION_A      = $1803
SERIAL_TIMER_HIGH       = $1805
SERIAL_CONTROL          = $180C
SERIAL_FLAGS            = $180D
SERIAL_ENABLE           = $180E
DEVICE_JUMPERS          = %01100000     ; in SERIAL_PORT

; VIA 2: the mechanism.
DISK_PORT               = $1C00
DISK_DATA               = $1C01
DISK_DIRECTION          = $1C02
DISK_DATA_DIRECTION     = $1C03
TICK_LOW                = $1C04
TICK_HIGH               = $1C05
TICK_LATCH_LOW          = $1C06
TICK_LATCH_HIGH         = $1C07
DISK_AUXILIARY          = $1C0B
DISK_CONTROL            = $1C0C
DISK_FLAGS              = $1C0D
DISK_ENABLE             = $1C0E

; In DISK_PORT. Its top bit is low during a sync.
STEPPER                 = %00000011
MOTOR                   = %00000100
WRITABLE                = %00010000
DENSITY                 = %01100000

; In DISK_CONTROL.
BYTE_READY              = %00001110     ; all set: each byte sets the processor's overflow flag
BYTE_READY_OFF          = %00000010     ; the bit to clear
HEAD_READS              = %11100000
HEAD_WRITES             = %11000000

; In a VIA's flag and enable registers.
VIA_CA1                 = %00000010
VIA_TIMER_1             = %01000000
VIA_ALL                 = %01111111
VIA_SET                 = %10000000

JOB_SLOTS               = 6
JOB_KIND                = %01111000

header_id               = $16           ; two bytes; this and the next three are a sector's header
header_track            = $18
header_sector           = $19
header_checksum         = $1A
last_protection         = $1E
drive_state             = $20           ; the STATE_ bits below
head_track              = $22           ; 0 until a header has told
gcr_header              = $24           ; ten bytes
plain_pointer           = $2E           ; word: a block's plain bytes, while it is converted
job_buffer              = $30           ; word
job_block               = $32           ; word: points at the job's track and sector
gcr_index               = $34
plain_index             = $36
found_data_mark         = $38
header_mark             = $39
data_checksum           = $3A
active_drive            = $3E           ; 0, or negative while the mechanism rests
job_slot                = $3F
job_track               = $40
head_corrected          = $42           ; not 0: this job has found the head on another track
track_sectors           = $43
seek_fault              = $44
job_kind                = $45
data_mark               = $47
motor_ticks             = $48           ; until the motor is up to speed, or stops
controller_stack        = $49
steps_left              = $4A           ; half-tracks; negative outwards
syncs_left              = $4B
next_gcr_page           = $4E           ; where decode_group goes on at a page's end
next_gcr_index          = $4F
buffer_is_gcr           = $50
format_track            = $51           ; negative unless formatting
plain_group             = $52           ; four bytes
gcr_group               = $56           ; five bytes
fast_steps              = $5E           ; two bytes; this and least_fast_steps change nothing here
settle_ticks            = $60
step_vector             = $62           ; word: what the next tick does for a head that moves
least_fast_steps        = $64
half_step               = $02FE         ; 1 or -1 asks for one; HALF_STEP_TAKEN and then 0 answer

; What the file system keeps for drive code, and does not need itself.
drive_number            = $7F           ; always 0
directory_entry         = $94           ; word: the type of the entry in hand
spare_map_buffer        = $AD           ; NONE, or the buffer kept for a second drive's map
map_buffer              = $B4
name_drives             = $E2           ; this and the other name_ arrays have a byte for each name
name_types              = $E7
channel_status          = $F2
channel_data            = $023E         ; the byte to send next
next_job                = $024D
found_name              = $0253         ; negative at the directory's end
names_before            = $0277         ; how many come before the '='
names_in_all            = $0278
name_in_hand            = $0279
name_places             = $027A         ; one more gives the command's end
name_tracks             = $0280
name_sectors            = $0285
wildcards               = $028A
directory_sector        = $0290
directory_offset        = $0294

; In channel_status.
READY_WITH_LAST         = %10000000
READY_TO_SEND           = %10001000
READY_TO_TAKE           = %00000001

NAMES                   = 5
BUFFER_AT_REST          = %10000000     ; with the number in map_buffer and spare_map_buffer

HALF_STEP_TAKEN         = 2

; A block's GCR is 69 bytes longer than a buffer. They follow it when reading and lead when writing.
READ_OVERFLOW           = $01BA
WRITE_OVERFLOW          = $01BB

STATE_STARTING          = %10000000
STATE_STEPPING          = %01000000
STATE_MOTOR_ON          = %00100000
STATE_STOPPING          = %00010000

; On the disk.
.define GCR_CODES $0A, $0B, $12, $13, $0E, $0F, $16, $17, $09, $19, $1A, $1B, $0D, $1D, $1E, $15
GROUP_LENGTH            = 5
SYNC_BYTE               = $FF
SYNC_LENGTH             = 5
GAP_BYTE                = $55
HEADER_GAP              = 9
HEADER_GCR_LENGTH       = 10
HEADER_GCR_COMPARED     = 8
HEADER_GCR_START        = $52

.macro await_byte
        bvc *
        clv
.endmacro
