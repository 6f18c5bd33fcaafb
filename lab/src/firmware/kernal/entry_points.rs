//! How each entry point of the KERNAL is called, and which of its results count.

use super::calls::{self, End, Group};
use super::rs232;
use crate::firmware::observation::Addresses;
use crate::firmware::scene::Scene;

/// What reading and writing a block may change, and what the interrupt that follows it does.
const TAPE_SCRATCH: &[Addresses] = &[
    0x92..=0x92,
    0x96..=0x96,
    0x9B..=0x9C,
    0x9E..=0xA5,
    0xA7..=0xAD,
    0xB0..=0xB1,
    0xB4..=0xB6,
    0xBD..=0xBF,
    0xD7..=0xD7,
    0x02A2..=0x02A4,
];

const fn group(addresses: &'static [u16], prepare: fn(&mut Scene)) -> Group {
    Group {
        addresses,
        prepare,
        pushed: 0,
        end: End::Return,
        differs: "",
        scratch: &[],
        cases: 16,
    }
}

impl Group {
    const fn timed(self) -> Self {
        Self {
            end: End::TimedReturn,
            ..self
        }
    }

    const fn or_to_basic(self) -> Self {
        Self {
            end: End::ReturnOrBasic,
            ..self
        }
    }

    const fn differs(self, differs: &'static str) -> Self {
        Self { differs, ..self }
    }

    const fn pushed(self, pushed: usize) -> Self {
        Self { pushed, ..self }
    }

    const fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    const fn scratch(self, scratch: &'static [Addresses]) -> Self {
        Self { scratch, ..self }
    }

    const fn on_tape(self) -> Self {
        self.scratch(TAPE_SCRATCH).cases(6)
    }
}

#[rustfmt::skip]
pub const GROUPS: &[Group] = &[
    // Start-up
    group(&[0xFCE2, 0xFCE4, 0xFCE5, 0xFCE6, 0xFCE7, 0xFCEC, 0xFCEF, 0xFCF2, 0xFCF5], calls::perhaps_cartridge).or_to_basic().cases(6),
    group(&[0xFCF8, 0xFCFB, 0xFCFE, 0xFCFF, 0xFD02], calls::perhaps_cartridge).or_to_basic(),
    group(&[0xFF87, 0xFD50], calls::variables).cases(2),
    group(&[0xFDCD], calls::zero_in_a),
    group(&[0xFD52], calls::zero_in_a).cases(2),
    group(&[0xFF81, 0xFF5B, 0xFF5E, 0xFF84, 0xFDA3, 0xFDCB, 0xFDD0, 0xFDD5, 0xFDDD, 0xFF6E, 0xFD88, 0xFD8C, 0xFD8D, 0xFD90, 0xFD95], calls::variables),
    group(&[0xFF8A, 0xFD15, 0xFD19, 0xFF8D, 0xFD1A], calls::vector_table),

    // Variables and the clock
    group(&[0xFF90, 0xFE18, 0xFE1A, 0xFE1C, 0xFFB7, 0xFE07, 0xFFA2, 0xFE21], calls::variables),
    group(&[0xFF99, 0xFE25, 0xFE27, 0xFE2D, 0xFF9C, 0xFE34, 0xFE3C], calls::variables),
    group(&[0xFFBA, 0xFE00, 0xFFBD, 0xFDF9, 0xFFED, 0xE505, 0xFFF3, 0xE500], calls::variables),
    group(&[0xFFDB, 0xF6E4, 0xFFDE, 0xF6DD, 0xF6E1, 0xF6EA, 0xFFDA, 0xF6EC, 0xF49D, 0xF6FA], calls::variables),
    group(&[0xFB8E, 0xFCD1, 0xFCDB, 0xF5A9, 0xF5AA, 0xF0A4], calls::variables),
    group(&[0xFFEA, 0xF69B, 0xF6BC], calls::clock_near_a_carry),
    group(&[0xFFE1, 0xF6ED, 0xF6EF, 0xF6F3], calls::perhaps_stop),

    // Interrupts
    group(&[0xFF43], calls::idle).timed(),
    group(&[0xFF48, 0xEA86, 0xFE43, 0xFE44, 0xFE47, 0xFEC1], calls::idle).timed().pushed(1),
    group(&[0xEA84, 0xEA85, 0xFEBF, 0xFEC0], calls::idle).timed().pushed(2),
    group(&[0xEA82, 0xEA83, 0xFEBD, 0xFEBE], calls::idle).timed().pushed(3),
    group(&[0xFF4D, 0xFF58, 0xEA31, 0xEA34, 0xEA61, 0xEA7B, 0xEA7D, 0xEA7E, 0xEA81, 0xFE72, 0xFEB6, 0xFEBC], calls::idle).timed().pushed(4),
    group(&[0xFE4C, 0xFE51, 0xFE56, 0xFE5E, 0xFE66, 0xFE69, 0xFE6C, 0xFE6F], calls::perhaps_cartridge).or_to_basic().pushed(4),

    // The screen
    group(&[0xE518, 0xE51B, 0xE52C, 0xE534, 0xE536, 0xE544, 0xE566, 0xE56C, 0xE59A, 0xE5A0, 0xE5A8], calls::screen),
    group(&[0xE5AA], calls::vic_register_count),
    group(&[0xFFF0, 0xE50A, 0xE50C, 0xE510, 0xE513], calls::position),
    group(&[0xE6ED, 0xE9F0, 0xE9FF, 0xEA01, 0xEA13, 0xEA18, 0xEA1C, 0xEA1E, 0xEA24, 0xE4DA], calls::position),
    group(&[0xE87C], calls::screen),
    group(&[0xE56A, 0xE88C], calls::row_in_x_and_y),
    group(&[0xEC44, 0xEC4F, 0xEC5E], calls::case_code).pushed(3),
    group(&[0xE8EA], calls::screen).differs("AYVZ"),
    group(&[0xE6B6], calls::long_line).differs("AXYV"),
    group(&[0xE8A1], calls::long_line).differs("AXNVZC"),
    group(&[0xE8B3], calls::long_line).differs("AXNVZ"),
    group(&[0xE701], calls::row_start).differs("C"),
    group(&[0xE965, 0xE967], calls::short_line).differs("AYZ"),
    group(&[0xE96C], calls::row_after_short_line).differs("AYZ"),
    group(&[0xE9C8, 0xE9E0], calls::source_row),
    group(&[0xE716], calls::editing_key).differs("V"),
    group(&[0xE684, 0xE8CB], calls::editing_key),
    group(&[0xE691, 0xE693, 0xE697], calls::screen).pushed(3).differs("V"),
    group(&[0xE6A8, 0xE891], calls::screen).pushed(3),

    // The keyboard
    group(&[0xFF9F, 0xEA87, 0xEADD, 0xEAE0, 0xEB48], calls::held_keys).differs("C"),
    group(&[0xEB4B], calls::modifiers_in_a).differs("C"),
    group(&[0xEB26, 0xEB35, 0xEB3B, 0xEB42], calls::held_keys),
    group(&[0xF142], calls::perhaps_typed),
    group(&[0xE5B4], calls::typed_line),
    group(&[0xE632, 0xF15B], calls::typed_line).differs("V"),
    group(&[0xE5CA, 0xE5CD, 0xE5D4, 0xE5D6, 0xE5E7, 0xE602, 0xE65D], calls::typed_line).pushed(2).differs("V"),
    group(&[0xE5EA, 0xE5FE, 0xE674, 0xE676], calls::key_before_line).pushed(2).differs("V"),
    group(&[0xE63A], calls::line_being_read).pushed(2).differs("V"),

    // Messages and errors
    group(&[0xF12B, 0xF12F], calls::message),
    group(&[0xF5AF, 0xF5C1, 0xF68F, 0xF693], calls::named_file).differs("V"),
    group(&[0xF5D2], calls::named_file),
    group(&[0xF6FB, 0xF6FC, 0xF6FE, 0xF701, 0xF704, 0xF707, 0xF70A, 0xF70D, 0xF710, 0xF713, 0xF715, 0xF723, 0xF530], calls::error_number).differs("V"),
    group(&[0xF71F], calls::error_message).differs("V"),

    // Files and channels
    group(&[0xFFC0, 0xF34A, 0xFFC6, 0xF20E, 0xFFC9, 0xF250, 0xE4AD], calls::open_files).differs("V"),
    group(&[0xFFC3, 0xF291, 0xF30F, 0xF314], calls::open_files),
    group(&[0xF31F, 0xF2F2], calls::file_index),
    group(&[0xF216, 0xF258], calls::file_index).differs("V"),
    group(&[0xF219, 0xF21B, 0xF25B, 0xF25D], calls::current_file).differs("V"),
    group(&[0xF237, 0xF279], calls::current_serial_file).differs("V"),
    group(&[0xF2F1], calls::file_index).pushed(1),
    group(&[0xFFE4, 0xF13E, 0xFFCF, 0xF157], calls::input_channel).differs("V"),
    group(&[0xFFE7, 0xF32F], calls::input_channel),
    group(&[0xF14A, 0xF166], calls::input_device).differs("V"),
    group(&[0xFFD2, 0xF1CA], calls::output_channel).differs("V"),
    group(&[0xFFCC, 0xF333], calls::output_channel),
    group(&[0xF1CB], calls::output_channel).pushed(1).differs("V"),
    group(&[0xF1CD, 0xF1D5], calls::output_device).pushed(1),

    // The serial bus
    group(&[0xEE85, 0xEE8E, 0xEE97, 0xEEA0, 0xEEA9, 0xEEB3, 0xEDBE, 0xEE03, 0xEE06], calls::bus_lines).timed(),
    group(&[0xEDAD, 0xEDB0, 0xEDB2], calls::bus_lines),
    group(&[0xFFB1, 0xED0C, 0xFFB4, 0xED09], calls::device),
    group(&[0xED11], calls::listen_command),
    group(&[0xFF93, 0xEDB9, 0xEDBB, 0xED2E, 0xED36, 0xED40, 0xED44], calls::addressed_listener),
    group(&[0xFFA8, 0xEDDD], calls::listening),
    group(&[0xFFAE, 0xEDFE, 0xF654], calls::listening).differs("V"),
    group(&[0xFF96, 0xEDC7], calls::addressed_talker),
    group(&[0xEDCC], calls::talker_with_channel),
    group(&[0xFFA5, 0xEE13, 0xF1AD], calls::talking),
    group(&[0xFFAB, 0xEDEF], calls::talking).differs("AN"),
    group(&[0xF3D5], calls::serial_file_deeper).differs("V"),
    group(&[0xF3F6], calls::serial_file).differs("V"),
    group(&[0xF3FA], calls::named_serial_load).differs("V"),
    group(&[0xF633, 0xF636, 0xF63F, 0xF642, 0xF646], calls::serial_file),
    group(&[0xFFD5, 0xF49E, 0xF4A2, 0xF4A5, 0xF4A7, 0xF4AB], calls::load).differs("V"),
    group(&[0xF4B8], calls::serial_load).differs("V"),
    group(&[0xF4B2, 0xF4BF, 0xF4C4], calls::named_serial_load).differs("V"),
    group(&[0xF4F0, 0xF4F3, 0xF501, 0xF528], calls::loading).differs("V"),
    group(&[0xFFD8, 0xF5DD, 0xF5EA, 0xF5ED], calls::save).differs("V"),
    group(&[0xF5FA], calls::serial_save).differs("V"),
    group(&[0xF624], calls::saving).differs("V"),

    // RS-232
    group(&[0xF409, 0xF483], rs232::named).differs("V"),
    group(&[0xEF4A], rs232::named).differs("AVZC"),
    group(&[0xEFE1, 0xF04D], rs232::opened).differs("ANVZ"),
    group(&[0xF086, 0xF14E, 0xF1B8], rs232::received),
    group(&[0xEF39, 0xEF3B], rs232::opened),
    group(&[0xF014, 0xF017, 0xF028, 0xF02E, 0xEF06, 0xEEBB], rs232::sending).scratch(rs232::SCRATCH).differs("AXYNVZC"),
    group(&[0xFF2E], rs232::half_bit_doubled).differs("AXYNVZC"),
    group(&[0xEF59, 0xEF7E, 0xEF90, 0xFED6, 0xFF07], rs232::within_frame).scratch(rs232::SCRATCH).differs("AXYNVZC").cases(50),
    group(&[0xEF6E, 0xEF97], rs232::after_word).scratch(rs232::SCRATCH).differs("AXYNVZC").cases(50),

    // Tape
    group(&[0xF7D0, 0xF7D7, 0xF80D, 0xF179, 0xF199, 0xF1DD, 0xFCCA, 0xF8DC], calls::tape_buffer),
    group(&[0xF1DB], calls::tape_byte).pushed(1),
    group(&[0xFC93], calls::saved_irq).differs("A"),
    group(&[0xFCB8], calls::last_tape_irq).pushed(4),
    group(&[0xFCBD], calls::tape_handler),
    group(&[0xF8BE], calls::finished_transfer),
    group(&[0xFB97, 0xFBA6, 0xFBAD, 0xFBAF, 0xFBB1], calls::saver),
    group(&[0xF817, 0xF82E, 0xF838, 0xE4E2, 0xE4E4], calls::stopped_tape),
    group(&[0xE4E0, 0xF750, 0xF761, 0xF763], calls::stopped_tape).differs("A"),
    group(&[0xF8D0], calls::stopped_transfer),
    group(&[0xF533, 0xF539, 0xF549, 0xF556], calls::stopped_tape).on_tape().differs("V"),
    group(&[0xF5A2, 0xF5A5, 0xF72C, 0xF7EA, 0xF841, 0xF84A], calls::stopped_tape).on_tape(),
    group(&[0xF56C, 0xF57D], calls::found_header).on_tape(),
    group(&[0xF559, 0xF55D], calls::judged_header).on_tape().cases(16).differs("V"),
    group(&[0xF875], calls::chosen_transfer).on_tape().differs("XV"),
    group(&[0xF659, 0xF76A, 0xF864, 0xF867, 0xF86B], calls::recording).on_tape().cases(2).differs("X"),
];
