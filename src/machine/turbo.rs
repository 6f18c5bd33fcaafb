//! Turbo: when the processor gets extra cycles. They come in bursts, during which all else stands still.
//!
//! A program gets none where it may be counting them, which is told from what it does to the chips.
//! The lengths of time are empirical.

use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, KnownLayout};

use crate::chips::vic::register::{CONTROL, CONTROL_2, FIRST_COLOUR, MEMORY_POINTERS};
use crate::chips::{Cycle, NEVER};
use crate::state::{Part, Tag};

/// A burst is due in each of these.
const PERIOD: Cycle = 128;
const POLLING_LOOP: Cycle = 32;
/// Raster code touches a chip at least once in a row of characters, and a sample more often.
const ROW: Cycle = 600;
const FRAME: Cycle = 20_000;
const SECOND: Cycle = 1_000_000;
/// Code that has not run for so many seconds is new.
const FORGOTTEN_AFTER: u16 = 3;
const OVERRUN_LASTS: Cycle = 5 * SECOND;
/// Unpackers leave a C128's switch off, and do not mean the game that follows.
const REFUSAL_LASTS: Cycle = 10 * SECOND;
/// What the low bits of an Ultimate 64's $D031 stand for, up to the first that is too fast.
const ULTIMATE_SPEEDS: [u8; 7] = [1, 2, 3, 4, 5, 6, 8];

/// The VIC's registers that split the picture, and the bits of each that show.
pub const PICTURE_REGISTERS: [(u8, u8); 8] = [
    (CONTROL, 0x7F),
    (CONTROL_2, 0x1F),
    (MEMORY_POINTERS, 0xFE),
    (FIRST_COLOUR, 0x0F),
    (FIRST_COLOUR + 1, 0x0F),
    (FIRST_COLOUR + 2, 0x0F),
    (FIRST_COLOUR + 3, 0x0F),
    (FIRST_COLOUR + 4, 0x0F),
];

/// What a program does that may depend on its speed.
#[derive(Clone, Copy)]
pub enum Sign {
    /// It reads the beam, a timer or the serial bus.
    Look,
    /// It starts what it may have to keep pace with: a CIA's timer, the paddles, a copy behind the beam.
    Start,
    /// It writes to the VIC, and may change one of the [`PICTURE_REGISTERS`].
    Video(Option<usize>),
    Sound,
    /// It drives the serial bus, or a tape moves.
    Transfer,
}

/// The registers with which a program asks for a speed.
#[derive(Clone, Copy)]
pub enum Switch {
    C128,
    Ultimate,
}

impl Switch {
    pub fn at(vic_register: u8) -> Option<Self> {
        match vic_register {
            0x30 => Some(Self::C128),
            0x31 => Some(Self::Ultimate),
            _ => None,
        }
    }
}

#[derive(Clone, FromBytes, IntoBytes, Immutable, KnownLayout)]
#[cfg_attr(test, derive(Layout))]
#[repr(C)]
pub struct Turbo {
    due: Cycle,
    /// All extra cycles so far.
    given: Cycle,
    /// Before this cycle the code that runs now is timed, and before the next the code that a
    /// handler has interrupted.
    timed_until: Cycle,
    interrupted_timed_until: Cycle,
    /// Before this one all of the program is.
    all_timed_until: Cycle,
    transfer_until: Cycle,
    /// A handler runs, and is taken for the main program from this cycle on.
    handler_until: Cycle,
    /// With the extra cycles counted.
    handler_began: Cycle,
    /// A handler has lasted more than a frame not long before this cycle.
    overruns_until: Cycle,
    /// The main program has looked at a clock shortly before this cycle.
    in_step_until: Cycle,
    /// When each of the [`PICTURE_REGISTERS`] was last changed.
    changed_at: [Cycle; PICTURE_REGISTERS.len()],
    /// When the main program last wrote to a SID, with the extra cycles counted.
    sounded_at: Cycle,
    asked_until: Cycle,
    /// When $D011 was given the beam's ninth bit, if that was its latest write.
    wrote_back_at: Cycle,
    /// For each page of memory, the second from which its code is new again.
    new_from: [u16; 256],
    /// Of a burst that was cut short.
    left: u16,
    /// The player's speed, or 0 for no turbo.
    speed: u8,
    /// The program's, before `asked_until`.
    asked: u8,
    /// S before the interrupt.
    handler_stack: u8,
    /// A bit for each of the [`PICTURE_REGISTERS`] whose latest change came long after a look.
    changed_late: u8,
    spare: [u8; 2],
}

impl Part for Turbo {
    const TAG: Tag = *b"TRBO";
}

impl Default for Turbo {
    fn default() -> Self {
        Self::new_zeroed()
    }
}

impl Turbo {
    #[inline(always)]
    pub fn is_on(&self) -> bool {
        self.speed != 0
    }

    pub fn set_speed(&mut self, speed: u8) {
        if speed > 1 {
            self.speed = speed;
        } else if self.is_on() {
            *self = Self::default();
        }
    }

    /// [`Self::burst`] is to be asked after the first instruction that ends in or after this cycle.
    #[inline(always)]
    pub fn due(&self) -> Cycle {
        match (self.speed, self.left) {
            (0, _) => NEVER,
            (_, 0) => self.due,
            _ => 0,
        }
    }

    /// How many extra cycles the processor gets now.
    pub fn burst(&mut self, now: Cycle, pc: u16, heeds_irq: bool) -> Cycle {
        let is_due = now >= std::mem::replace(&mut self.due, (now + 1).next_multiple_of(PERIOD));
        let left = Cycle::from(std::mem::take(&mut self.left));
        if !self.is_in_handler(now) {
            self.note_code(now, pc);
        }
        let is_timed = now < self.timed_until.max(self.all_timed_until);
        let may_count = self.is_in_timed_handler(now, heeds_irq) || is_timed;
        if now < self.transfer_until || may_count && now >= self.asked_until {
            return 0;
        }
        left + PERIOD * Cycle::from(is_due) * Cycle::from(self.speed_at(now).saturating_sub(1))
    }

    /// Code that sets a scene up often takes for granted that an interrupt comes before it is
    /// done. It runs once, so there is little to gain from it.
    fn note_code(&mut self, now: Cycle, pc: u16) {
        let second = (now / SECOND) as u16;
        let new_from = &mut self.new_from[usize::from(pc >> 8)];
        if !(1..=FORGOTTEN_AFTER).contains(&new_from.wrapping_sub(second)) {
            self.all_timed_until = self.all_timed_until.max(now + FRAME);
        }
        *new_from = second.wrapping_add(FORGOTTEN_AFTER);
    }

    /// A burst has `used` some of the cycles that it was `offered`. One that a chip has cut short
    /// goes on after the next instruction, unless the program only polls.
    pub fn count(&mut self, used: Cycle, offered: Cycle) {
        self.given = self.given.wrapping_add(used);
        let whole = PERIOD * Cycle::from(self.speed.saturating_sub(1));
        if used >= POLLING_LOOP || offered == whole {
            self.left = offered.saturating_sub(used).min(whole) as u16;
        }
    }

    fn speed_at(&self, now: Cycle) -> u8 {
        if now < self.asked_until {
            self.asked.min(self.speed)
        } else {
            self.speed
        }
    }

    fn is_in_handler(&self, now: Cycle) -> bool {
        now < self.handler_until
    }

    /// Games run their logic in a handler that lets the next interrupt in. One that is always done
    /// within its frame has nothing to gain.
    fn is_in_timed_handler(&mut self, now: Cycle, heeds_irq: bool) -> bool {
        if !self.is_in_handler(now) {
            return false;
        }
        if self.worked(now).wrapping_sub(self.handler_began) > FRAME {
            self.overruns_until = now + OVERRUN_LASTS;
        }
        !heeds_irq || now >= self.overruns_until
    }

    /// The time with the extra cycles counted.
    fn worked(&self, now: Cycle) -> Cycle {
        now.wrapping_add(self.given)
    }

    pub fn enter_handler(&mut self, now: Cycle, stack: u8) {
        if !self.is_in_handler(now) || stack >= self.handler_stack {
            if self.is_in_handler(now) {
                // The one before has never returned.
                self.overruns_until = now + OVERRUN_LASTS;
            }
            self.handler_began = self.worked(now);
            (self.handler_stack, self.handler_until) = (stack, now + 2 * FRAME);
            self.interrupted_timed_until = self.timed_until;
        }
        self.timed_until = now + ROW;
    }

    pub fn leave_handler(&mut self, now: Cycle, stack: u8) {
        if self.is_in_handler(now) && stack >= self.handler_stack {
            (self.handler_until, self.timed_until) = (0, self.interrupted_timed_until);
        }
    }

    pub fn note(&mut self, now: Cycle, sign: Sign) {
        let is_main = !self.is_in_handler(now);
        let is_in_step = now < self.in_step_until;
        let mut keeps_time = false;
        match sign {
            Sign::Look if is_main => self.in_step_until = now + FRAME,
            Sign::Video(Some(register)) => {
                let is_late = is_main && is_in_step && now >= self.timed_until;
                keeps_time = self.splits_late(now, register, is_late);
            }
            Sign::Sound if is_main => {
                // A player that is called once a frame makes its writes in one go.
                let worked = self.worked(now);
                let gap = worked.wrapping_sub(std::mem::replace(&mut self.sounded_at, worked));
                keeps_time = !is_in_step && (ROW..FRAME / 2).contains(&gap);
            }
            Sign::Transfer => self.transfer_until = now + SECOND,
            _ => {}
        }
        if keeps_time {
            self.all_timed_until = now + SECOND;
        }
        // A write to the VIC is timed only if it follows something that was.
        if !matches!(sign, Sign::Video(_)) || now < self.timed_until {
            self.timed_until = now + ROW;
        }
    }

    /// Takes in a change, and says whether the picture is split at a line that is found by counting.
    fn splits_late(&mut self, now: Cycle, register: usize, is_late: bool) -> bool {
        let bit = 1 << register;
        let was_late = self.changed_late & bit != 0;
        self.changed_late = self.changed_late & !bit | u8::from(is_late) << register;
        // Of two changes in every frame, one follows the other within half a frame.
        let earlier = std::mem::replace(&mut self.changed_at[register], now);
        (is_late || was_late) && now.wrapping_sub(earlier) < FRAME / 2
    }

    /// A program that reads $D011, changes it and writes it back takes the beam's ninth bit along
    /// as the interrupt's. Its author never saw that happen, but turbo moves code to other lines.
    pub fn note_control_write(&mut self, now: Cycle, may_be_write_back: bool) {
        self.wrote_back_at = if may_be_write_back { now } else { 0 };
    }

    /// Whether that has stood for a frame. It is said once.
    pub fn take_write_back(&mut self, now: Cycle) -> bool {
        let has_stood = self.wrote_back_at != 0 && now.wrapping_sub(self.wrote_back_at) > FRAME;
        if has_stood {
            self.wrote_back_at = 0;
        }
        has_stood
    }

    pub fn read_switch(&self, now: Cycle, switch: Switch) -> u8 {
        let speed = self.speed_at(now);
        match switch {
            Switch::C128 => 0xFC | u8::from(speed > 1),
            Switch::Ultimate => ULTIMATE_SPEEDS.partition_point(|&it| it < speed) as u8,
        }
    }

    pub fn write_switch(&mut self, now: Cycle, switch: Switch, value: u8) {
        let index = match switch {
            Switch::C128 if value & 1 != 0 => usize::MAX,
            Switch::C128 => 0,
            Switch::Ultimate => usize::from(value & 0x0F),
        };
        self.asked = ULTIMATE_SPEEDS.get(index).copied().unwrap_or(u8::MAX);
        self.asked_until = if self.asked == 1 {
            now + REFUSAL_LASTS
        } else {
            NEVER
        };
    }
}
