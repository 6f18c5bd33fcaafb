; BASIC's variables. Programs read and write them, so every address is fixed.

to_integer_vector       = $03           ; word, for machine code: fac_to_ya
from_integer_vector     = $05           ; word, for machine code: ya_to_fac
delimiter               = $07           ; either of these two ends a scan
other_delimiter         = $08
low_byte                = $07           ; of INT's result
left_bits               = $07           ; word: an operand of AND or OR
print_column            = $09
verifying               = $0A
count                   = $0B           ; a line's size, an array's dimensions, a token
dimensioning            = $0C           ; not 0 inside DIM
value_type              = $0D           ; $FF for a string, 0 for a number
integer_flag            = $0E           ; bit 7: the variable's name ends in %
verbatim                = $0F           ; bit 7: in DATA when tokenizing, in quotes when listing
plain_name_only         = $10           ; bit 7: neither a % nor a subscript may follow
input_mode              = $11           ; one of the MODE_ values below
comparison              = $12           ; the RELATION_ bits of the comparison being made
cosine_sign             = $12
channel                 = $13           ; the file that stands in for screen or keyboard, or 0
integer                 = $14           ; word: a line number or an address
temporary_next          = $16           ; the free slot in temporaries
temporary_last          = $17           ; word: the newest slot
temporaries             = $19           ; three string descriptors
pointer                 = $22           ; word
other_pointer           = $24           ; word
product                 = $26           ; four bytes, the highest first
factor                  = $28           ; word
subscript               = $64           ; word

; The areas of memory, from the bottom up.
program_start           = $2B
variables_start         = $2D
arrays_start            = $2F
arrays_end              = $31
strings_start           = $33
string_cursor           = $35           ; word: where the string being built goes on
memory_end              = $37

current_line            = $39           ; word; its high byte is $FF in direct mode
stopped_line            = $3B           ; word
statement_start         = $3D           ; word: where CONT goes on; its high byte is 0 if it cannot
data_line               = $3F           ; word
data_pointer            = $41           ; word
input_pointer           = $43           ; word
name                    = $45           ; two letters; bit 7 of both: integer, the second: string,
                                        ; the first: function
variable                = $47           ; word: the value of the variable last found
target                  = $49           ; word: the value being assigned to
list_index              = $49
wait_mask               = $49
wait_inversion          = $4A
logical_file            = $49
operator                = $4B           ; the next operator's row in `operators`, or NO_OPERATOR
relation                = $4D           ; the RELATION_ bits read for the next operator
definition              = $4E           ; word: a function's variable
spare_float             = $4E           ; packed
descriptor              = $50           ; word
descriptor_size         = $53
function_jump           = $54           ; a JMP instruction
arg_guard               = $56
series_argument         = $57           ; packed
series_power            = $5C           ; packed
move_target_end         = $58           ; word
move_source_end         = $5A           ; word
move_source             = $5F           ; word
elements                = $58           ; word: an array's first element
array_end               = $58           ; word
record                  = $5F           ; word: the start of a line, a variable or an array

; Reading and writing decimal numbers.
point_shift             = $5D
decimal_exponent        = $5E
point_seen              = $5F           ; bit 7
exponent_negative       = $60           ; bit 7
digits_before_point     = $5D
place_index             = $47

; The accumulator and the other operand, unpacked. An exponent of 0 means zero, whatever the
; mantissa holds. A mantissa has its highest byte first, and a guard byte continues it.
fac                     = $61
fac_exponent            = $61
fac_mantissa            = $62
fac_sign                = $66           ; bit 7
fac_guard               = $70
arg                     = $69
arg_exponent            = $69
arg_mantissa            = $6A
arg_sign                = $6E
signs_differ            = $6F           ; bit 7
terms_left              = $67
negative_literal        = $67           ; bit 7
shift_fill              = $68           ; what a shift brings in at the top; 0 between calls

; The accumulator as a 16-bit integer, or as a string.
fac_high                = $64
fac_low                 = $65
string_length           = $61
string_address          = $62           ; word
fac_descriptor          = $64           ; word
arg_descriptor          = $6C           ; word
string_source           = $6F           ; word

string_end              = $71           ; word
output_index            = $71
coefficients            = $71           ; word
total                   = $71           ; word

CHRGET                  = $73           ; see startup.s
CHRGOT                  = $79
text                    = $7A           ; word: the character that the interpreter is at
random_seed             = $8B           ; packed
number_buffer           = $FF           ; the sign, then the digits from $0100
line_header             = $01FC         ; a new line's link and number
input_buffer            = $0200

error_vector            = $0300
main_vector             = $0302
tokenize_vector         = $0304
list_vector             = $0306
statement_vector        = $0308
operand_vector          = $030A
sys_a                   = $030C
sys_x                   = $030D
sys_y                   = $030E
sys_flags               = $030F
usr_jump                = $0310         ; a JMP instruction

FLOAT_SIZE              = 5
DESCRIPTOR_SIZE         = 3             ; a string's length, then its address
VARIABLE_SIZE           = 7             ; the name, then five bytes of value
CLOCK_DIGITS            = 6
CLOCK_PLACES            = 9 * 4         ; where the clock's start in decimal_places
LOOP_FRAME_SIZE         = 18            ; on the stack: see loops.s
BOOKMARK_SIZE           = 4             ; see statements.s
STACK_RESERVE           = 62            ; kept free for interrupts, the KERNAL and number_buffer
INPUT_LIMIT             = 88
DIRECT_MODE             = $FF           ; in current_line+1
EXPONENT_BIAS           = $80

MODE_INPUT              = $00
MODE_GET                = $40
MODE_READ               = $98

RELATION_GREATER        = 1
RELATION_EQUAL          = 2
RELATION_LESS           = 4
NO_OPERATOR             = $FF

; An array's header: the name, the size in bytes, then the extents, last first and high byte first.
ARRAY_SIZE              = 2
ARRAY_DIMENSIONS        = 4
ARRAY_EXTENTS           = 5
