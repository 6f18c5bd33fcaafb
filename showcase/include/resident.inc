; What the resident program offers to the parts.
.include "chips.inc"
.include "macros.inc"
.include "script.inc"

; Scratch, which no interrupt handler touches.
.globalzp source, target, scratch

; resident/frames.s
.global take_over, choose_bank, wait_for_frame, wait_for_line, begin_frame, leave_if_stopped, random
.globalzp part, frame, raster_handler, held, pressed, released, stop_key, tear_key

; resident/disk.s
.global load_packed, load_file, replace_file

; resident/text.s
.global clear_screen, print, print_score, print_title, copy_pages, copy_font, raise_record
.globalzp text_page, record

; resident/player.s
.global start_song, play_music, play_effect, sample_handler
.global sounding_note, sounding_instrument, note_age, silenced, last_choice
.globalzp tick_timer

; resident/menu.s
.globalzp chosen_part
.global menu, font, shooter, pipe, concert

.enum
        PART_NONE
        PART_MENU
        PART_SHOOTER
        PART_PIPE
        PART_CONCERT
.endenum

; In `held`, `pressed` and `released`. Each has a byte for port 2 and then one for port 1.
UP                      = %00001
DOWN                    = %00010
LEFT                    = %00100
RIGHT                   = %01000
FIRE                    = %10000

; The font's symbols.
SHIP_SYMBOL             = '@'
LIT_SYMBOL              = '['
UNLIT_SYMBOL            = $5C
SOLID_SYMBOL            = ']'
FONT_OFFSET             = ' ' * 8
TITLE_OFFSET            = 96 * 8

PART_START              = $4000
; Packed files are loaded here, and unpacked from here.
LOAD_BUFFER             = $A000

.macro set_byte variable, value
        lda #value
        sta variable
.endmacro

; Calls a routine with an address in A (low) and Y (high).
.macro call routine, address
        lda #<(address)
        ldy #>(address)
        jsr routine
.endmacro

.macro negate
        eor #$FF
        clc
        adc #1
.endmacro

; Has the raster interrupt call `handler` at `line`, which is below 256.
.macro at_line line, handler
        set_byte VIC_RASTER, line
        set_word raster_handler, handler
.endmacro

; Points the VIC-II at a matrix, and at characters or a bitmap, within its bank.
.macro show_memory matrix, pixels
        set_byte VIC_MEMORY, <((matrix & $3C00) / 64 + (pixels & $3800) / 1024)
.endmacro

.macro copy from, to, pages
        set_word source, from
        set_word target, to
        ldx #pages
        jsr copy_pages
.endmacro

; An entry of a list for `print`, which ends with `end_of_text`.
.macro text row, column, colour, string
        .dbyt (row) * COLUMNS + (column)
        .byte colour, string, 0
.endmacro

.macro centred row, colour, string
        text row, (COLUMNS - .strlen(string)) / 2, colour, string
.endmacro

.macro end_of_text
        .byte $FF
.endmacro

.macro file_name string
        .byte .strlen(string), string
.endmacro
