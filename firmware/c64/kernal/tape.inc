; The recording. A pulse is short, medium or long. A byte is 20 pulses: long and medium as its mark,
; then eight bits from the lowest and an odd parity bit, with short-medium for 0 and medium-short
; for 1. A block is recorded twice, each copy as a leader of short pulses, a countdown from 9 to 1,
; the bytes, their exclusive or, and a long pulse.

PULSES_PER_BYTE = 20
COUNTDOWN_START = 9
FIRST_COPY = $80                        ; set in the first copy's countdown

; For set_tape_irq.
RECORDING_HANDLER = 8
READING_HANDLER = 14
