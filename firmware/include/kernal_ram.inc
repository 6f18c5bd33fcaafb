; The KERNAL's variables. Programs read and write them, so every address is fixed.

; Files and devices
io_status               = $90           ; BASIC's ST: the STATUS_ bits below
io_verifying            = $93           ; 0 for LOAD, else VERIFY
io_saved_register       = $97
open_file_count         = $98
input_device            = $99
output_device           = $9A
message_mode            = $9D           ; the MESSAGES_ bits below
io_pointer              = $AC           ; word: the next byte to save, or to read from tape
io_end                  = $AE           ; word: one past the last byte loaded or to save
file_name_length        = $B7
file_number             = $B8
file_secondary          = $B9
file_device             = $BA
file_name               = $BB           ; word
io_start                = $C1           ; word: the first byte to save, or to read from tape
io_load_address         = $C3           ; word: where LOAD's caller wants the file
open_file_numbers       = $0259         ; MAX_OPEN_FILES each
open_file_devices       = $0263
open_file_secondaries   = $026D
memory_bottom           = $0281         ; word
memory_top              = $0283         ; word
ieee_timeout            = $0285

MAX_OPEN_FILES          = 10

STATUS_WRITE_TIMEOUT    = $01
STATUS_READ_TIMEOUT     = $02
STATUS_SHORT_BLOCK      = $04
STATUS_MISMATCH         = $10           ; also a tape byte that neither copy gave
STATUS_BAD_CHECKSUM     = $20
STATUS_END_OF_FILE      = $40
STATUS_NO_DEVICE        = $80

MESSAGES_ERRORS         = $40           ; "I/O ERROR #n"
MESSAGES_PROGRESS       = $80           ; "SEARCHING", "LOADING" and so on

DEVICE_KEYBOARD         = 0
DEVICE_TAPE             = 1
DEVICE_RS232            = 2
DEVICE_SCREEN           = 3
DEVICE_FIRST_SERIAL     = 4

; Clock
jiffies                 = $A0           ; three bytes, the highest first
is_pal                  = $02A6

; Serial bus
serial_pending          = $94           ; bit 7: serial_out_byte waits to be sent
serial_out_byte         = $95
serial_last_byte        = $A3           ; bit 7: send with "end or identify"
serial_in_byte          = $A4
serial_count            = $A5

; Tape
tape_pulse              = $92           ; the length of the pulse just read
tape_parity             = $9B           ; in bit 0
tape_errors             = $9E           ; twice the number of bad bytes in a block's first copy
tape_scratch            = $9E           ; outside a read
tape_repairs            = $9F           ; how far the second copy has worked through them
tape_name_index         = $9F           ; outside a read
tape_index              = $A6           ; the last byte used in the tape buffer
tape_pulses             = $A7           ; counts them through a byte, or a leader being written
tape_previous_pulse     = $A8
tape_countdown          = $AA           ; the bytes before a copy's first
tape_leader             = $AB           ; to write: 256s of pulses, less one; read: short pulses in a row
tape_short_pulse        = $B0           ; the length of a short pulse on this tape; 0 before the first
tape_quarter            = $B1           ; of that length
tape_buffer             = $B2           ; word
tape_flawed             = $B6           ; not 0: the byte being read has no mark
tape_checksum           = $BD
tape_copy               = $BE           ; bit 7: the first copy is being read
tape_byte               = $BF
tape_motor_lock         = $C0           ; not 0: the interrupt leaves the motor alone
tape_saved_irq          = $029F         ; word; its high byte is 0 outside a transfer
saver_bits_left         = $A3           ; these four are for a program's own tape interrupt
saver_half              = $A4
saver_mark              = $A8           ; two bytes
saver_byte              = $BD

TAPE_BUFFER             = $033C
TAPE_BUFFER_SIZE        = 192

; RS-232
rs232_in_bit            = $A7           ; 0 or 1
rs232_in_count          = $A8           ; falls with each bit, to 0 at the one after the word
rs232_awaiting_start    = $A9           ; not 0: the next bit should be a start bit
rs232_in_word           = $AA           ; filled from the top
rs232_in_byte           = $AB
rs232_bits_left         = $B4           ; of the byte being sent
rs232_in_buffer         = $F7           ; word; its high byte is 0 while there is none
rs232_out_buffer        = $F9           ; word
rs232_control           = $0293
rs232_command           = $0294
rs232_half_bit          = $0295         ; word
rs232_status            = $0297
rs232_word_length       = $0298
rs232_bit_time          = $0299         ; word
rs232_in_end            = $029B         ; indices into the buffers
rs232_in_start          = $029C
rs232_out_start         = $029D
rs232_out_end           = $029E
rs232_interrupts        = $02A1         ; those of CIA 2 that are on

; Keyboard
stop_key_row            = $91           ; the matrix line that holds RUN/STOP; $7F while it is down
previous_key            = $C5           ; a matrix position, or NO_KEY
key_count               = $C6
current_key             = $CB
key_table               = $F5           ; word
key_buffer              = $0277
key_buffer_size         = $0289
repeat_mode             = $028A         ; $80 every key, $40 none, 0 the cursor keys and space
repeat_countdown        = $028B
repeat_delay            = $028C
modifiers               = $028D         ; the MODIFIER_ bits below
previous_modifiers      = $028E
key_decode_vector       = $028F         ; word
case_locked             = $0291         ; bit 7: SHIFT with C= does nothing

KEY_BUFFER_SIZE         = 10
REPEAT_INTERVAL         = 4             ; scans
NO_KEY                  = $40
MODIFIER_SHIFT          = $01
MODIFIER_COMMODORE      = $02
MODIFIER_CONTROL        = $04

; Screen editor
reverse_mode            = $C7
input_end               = $C8           ; the length of the line being read
input_start_row         = $C9           ; where the cursor was when input began
input_start_column      = $CA
cursor_disabled         = $CC
cursor_countdown        = $CD
cursor_character        = $CE           ; what the cursor hides
cursor_shown            = $CF
input_from_screen       = $D0           ; not 0: a line is being read
line_pointer            = $D1           ; word: the logical line's first cell
cursor_column           = $D3           ; in the logical line, 0 to 79
quote_mode              = $D4
line_last_column        = $D5           ; 39 or 79
cursor_row              = $D6
editor_character        = $D7
insert_count            = $D8
line_links              = $D9           ; a row's page; bit 7 is set where a logical line starts
colour_pointer          = $F3           ; word: line_pointer in the colour RAM
text_colour             = $0286
cursor_colour           = $0287         ; the colour that the cursor hides
screen_page             = $0288
push_down               = $0292         ; not 0: a growing line pushes the rows below it down
growing_row             = $02A5

SCREEN_COLUMNS          = 40
SCREEN_ROWS             = 25

; Vectors
irq_vector              = $0314
brk_vector              = $0316
nmi_vector              = $0318
open_vector             = $031A
close_vector            = $031C
chkin_vector            = $031E
chkout_vector           = $0320
clrchn_vector           = $0322
chrin_vector            = $0324
chrout_vector           = $0326
stop_vector             = $0328
getin_vector            = $032A
clall_vector            = $032C
load_vector             = $0330
save_vector             = $0332
