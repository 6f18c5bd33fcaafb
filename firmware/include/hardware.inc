; The C64's chips, as the 6510 sees them.

; The processor port.
PORT_DIRECTION          = $00
PORT                    = $01
PORT_TAPE_WRITE         = %00001000
PORT_TAPE_SENSE         = %00010000     ; low while a datasette key is down
PORT_TAPE_MOTOR         = %00100000     ; low runs the motor

STACK                   = $0100

; VIC-II
VIC                     = $D000
VIC_CONTROL_1           = $D011
VIC_RASTER              = $D012
VIC_CONTROL_2           = $D016
VIC_MEMORY              = $D018
VIC_INTERRUPT           = $D019
VIC_BORDER              = $D020
VIC_BACKGROUND          = $D021
VIC_DISPLAY_ENABLE      = %00010000     ; in VIC_CONTROL_1
VIC_LOWER_CASE          = %00000010     ; in VIC_MEMORY: the font's second half

SID_VOLUME              = $D418

COLOUR_RAM              = $D800

; CIA 1: keyboard, joysticks, tape input; wired to IRQ.
CIA1                    = $DC00
CIA1_PORT_A             = $DC00
CIA1_PORT_B             = $DC01
CIA1_DIRECTION_A        = $DC02
CIA1_DIRECTION_B        = $DC03
CIA1_TIMER_A            = $DC04
CIA1_TIMER_B            = $DC06
CIA1_TENTHS             = $DC08
CIA1_SECONDS            = $DC09
CIA1_INTERRUPT          = $DC0D
CIA1_CONTROL_A          = $DC0E
CIA1_CONTROL_B          = $DC0F

; CIA 2: serial bus, VIC-II bank, user port; wired to NMI.
CIA2_PORT_A             = $DD00
CIA2_PORT_B             = $DD01
CIA2_DIRECTION_A        = $DD02
CIA2_DIRECTION_B        = $DD03
CIA2_TIMER_A            = $DD04
CIA2_TIMER_B            = $DD06
CIA2_INTERRUPT          = $DD0D
CIA2_CONTROL_A          = $DD0E
CIA2_CONTROL_B          = $DD0F

; A CIA's interrupt register.
CIA_TIMER_A             = %00000001
CIA_TIMER_B             = %00000010
CIA_FLAG                = %00010000
CIA_ALL_SOURCES         = %01111111
CIA_ENABLE              = %10000000

; A CIA's control registers.
CIA_START               = %00000001
CIA_ONE_SHOT            = %00001000
CIA_FORCE_LOAD          = %00010000
CIA_TOD_50_HZ           = %10000000

; The serial bus, in CIA2_PORT_A. A set output bit pulls its line low.
SERIAL_ATN_OUT          = %00001000
SERIAL_CLOCK_OUT        = %00010000
SERIAL_DATA_OUT         = %00100000

; A cartridge's header.
CARTRIDGE_COLD_START    = $8000
CARTRIDGE_WARM_START    = $8002
CARTRIDGE_SIGNATURE     = $8004
