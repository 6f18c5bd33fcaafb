; The registers and values that a game needs, beyond those of the firmware.
.include "hardware.inc"

; In PORT.
ALL_RAM_AND_CHIPS       = $35
KERNAL_AND_CHIPS        = $36
RAM_NMI_VECTOR          = $FFFA
RAM_IRQ_VECTOR          = $FFFE

SPRITE_X                = $D000
SPRITE_Y                = $D001
SPRITES_X_HIGH          = $D010
SPRITES_ENABLED         = $D015
SPRITES_TALL            = $D017
RASTER_INTERRUPT_ENABLE = $D01A
SPRITES_BEHIND          = $D01B
SPRITES_MULTICOLOUR     = $D01C
SPRITES_WIDE            = $D01D
BACKGROUND_1            = $D022
BACKGROUND_2            = $D023
SPRITE_SHARED_1         = $D025
SPRITE_SHARED_2         = $D026
SPRITE_COLOUR           = $D027
SPRITE_POINTERS         = $03F8         ; from the start of the video matrix

; In VIC_CONTROL_1.
SCREEN_OFF              = $0B
TEXT_MODE               = $1B
BITMAP_MODE             = $3B
; In VIC_CONTROL_2.
FORTY_COLUMNS           = $08
MULTICOLOUR             = $10
; In colour RAM.
MULTICOLOUR_CELL        = $08

COLUMNS                 = 40
FIRST_LINE              = 51
LINE_BELOW_SCREEN       = 251

VOICE_FREQUENCY         = $D400
VOICE_PULSE_WIDTH       = $D402
VOICE_CONTROL           = $D404
VOICE_ATTACK_DECAY      = $D405
VOICE_SUSTAIN_RELEASE   = $D406
FILTER_CUTOFF           = $D416
FILTER_ROUTING          = $D417
LOW_PASS                = $10           ; in SID_VOLUME

SAMPLE_TIMER            = CIA2_TIMER_A

.enum
        BLACK
        WHITE
        RED
        CYAN
        PURPLE
        GREEN
        BLUE
        YELLOW
        ORANGE
        BROWN
        PINK
        DARK_GREY
        GREY
        LIGHT_GREEN
        LIGHT_BLUE
        LIGHT_GREY
.endenum
