//! Every option: its name after `breadbin_`, its type, category, label and help, then its values
//! with their labels and meanings, the default first.

use super::{Category, KeyMap, options};
use crate::chips::{cia, sid, vic};
use crate::machine::keyboard::{Joystick, Key};
use crate::machine::{DriveModel, Expansion, Standard};
use crate::media::tags::JoystickPort;
use crate::play::bindings::action::{Action, BINDINGS, Commands};
use crate::play::bindings::keyboards::Keyboard;
use crate::play::content::DriveChoice;
use crate::play::picture::palette_files::PALETTE_FILES;
use crate::play::picture::palettes::PaletteChoice::{self, Computed};
use crate::play::picture::palettes::{KNOB_STEPS, Palette};
use crate::play::picture::{Borders, PixelShape};

const MACHINE: Category = Category {
    key: "machine",
    label: "Machine",
    help: "Which C64 this is, and how it loads.",
};
const PICTURE: Category = Category {
    key: "picture",
    label: "Picture",
    help: "Borders, colours and notices.",
};

pub(super) const CONTROLS: Category = Category {
    key: "controls",
    label: "Controls",
    help: "The joystick port, the keyboard and the pad's buttons.",
};

pub const CATEGORIES: &[Category] = &[MACHINE, CONTROLS, PICTURE];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirmwareChoice {
    CommodoreWhereFound,
    BuiltIn,
    JiffyDos,
    Custom,
}

const DRIVE_MODELS: [(&str, &str, DriveChoice); 3] = [
    ("1541", "1541", DriveChoice::Model(DriveModel::C1541)),
    ("1571", "1571", DriveChoice::Model(DriveModel::C1571)),
    ("1581", "1581", DriveChoice::Model(DriveModel::C1581)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FastLoading {
    WhileSilent,
    Never,
    Always,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Auto,
    Enabled,
    Disabled,
}

options! {
    /// The options that decide what the machine does. States hold them by key and value.
    SharedOptions {
        model: Option<Standard>, MACHINE, "Model",
        "Automatic is PAL unless the file's name says NTSC. Changes at the next restart." {
            "auto", "Automatic" => None;
            "pal", "PAL" => Some(Standard::Pal);
            "ntsc", "NTSC" => Some(Standard::Ntsc);
            "ntsc_old", "Early NTSC" => Some(Standard::NtscOld);
            "drean", "Drean (PAL-N)" => Some(Standard::Drean);
        }
        vic: vic::Revision, MACHINE, "Video chip",
        "The two generations of the VIC-II differ by a pixel in a few demo effects." {
            "old", "Old (6569, 6567)" => vic::Revision::Old;
            "new", "New (8565, 8562)" => vic::Revision::New;
        }
        sid: Option<sid::Model>, MACHINE, "Sound chip",
        "Automatic is the 6581 unless the content asks for the 8580." {
            "auto", "Automatic" => None;
            "6581", "6581" => Some(sid::Model::Mos6581);
            "8580", "8580" => Some(sid::Model::Mos8580);
        }
        cia: cia::Model, MACHINE, "Timer chip",
        "The later CIA raises its interrupts one cycle sooner." {
            "6526", "6526" => cia::Model::Mos6526;
            "8521", "8521" => cia::Model::Mos8521;
        }
        firmware: FirmwareChoice, MACHINE, "Firmware",
        "Automatic uses Commodore's ROMs if the system folder or a VICE core has them. The last two take a KERNAL and a DOS from the system folder. Changes at the next restart." {
            "auto", "Automatic" => FirmwareChoice::CommodoreWhereFound;
            "builtin", "Built-in" => FirmwareChoice::BuiltIn;
            "jiffydos", "JiffyDOS" => FirmwareChoice::JiffyDos;
            "custom", "Custom" => FirmwareChoice::Custom;
        }
        autostart: bool, MACHINE, "Autostart",
        "Off starts in BASIC, with the disk or tape inserted, or the program loaded. Changes at the next restart." {
            "enabled", "On" => true;
            "disabled", "Off" => false;
        }
        fast_loading: FastLoading, MACHINE, "Fast loading",
        "Loading and unpacking run in warp while there is nothing to hear, to watch or to do." {
            "enabled", "On" => FastLoading::WhileSilent;
            "disabled", "Off" => FastLoading::Never;
            "always", "Also while music plays" => FastLoading::Always;
        }
        turbo: u8, MACHINE, "Turbo",
        "More work from the processor, wherever a program cannot be counting its cycles. Picture, music and drives keep their time." {
            "disabled", "Off" => 1;
            "2x", "2x" => 2;
            "4x", "4x" => 4;
            "8x", "8x" => 8;
        }
        expansion: Expansion, MACHINE, "Memory expansion",
        "A .reu file named like the content is preloaded, into a larger REU if need be. Changes when the content is opened again." {
            "none", "None" => Expansion::None;
            "reu128k", "REU, 128 KiB (1700)" => Expansion::Reu128K;
            "reu256k", "REU, 256 KiB (1764)" => Expansion::Reu256K;
            "reu512k", "REU, 512 KiB (1750)" => Expansion::Reu512K;
            "reu1m", "REU, 1 MiB" => Expansion::Reu1M;
            "reu2m", "REU, 2 MiB" => Expansion::Reu2M;
            "reu4m", "REU, 4 MiB" => Expansion::Reu4M;
            "reu8m", "REU, 8 MiB" => Expansion::Reu8M;
            "reu16m", "REU, 16 MiB" => Expansion::Reu16M;
            "georam512k", "GeoRAM, 512 KiB" => Expansion::GeoRam512K;
        }
        drive8: DriveChoice, MACHINE, "Drive 8",
        "A disk that this model cannot read gets one that can. Some tapes load only with no drive. Changes when the content is opened again." {
            "auto", "Automatic" => DriveChoice::Automatic;
            "none", "None, unless the content has disks" => DriveChoice::Absent;
        } | DRIVE_MODELS
        drive9: DriveChoice, MACHINE, "Drive 9",
        "Another drive, with a blank disk. Changes when the content is opened again." {
            "auto", "None, unless a playlist fills it" => DriveChoice::Automatic;
        } | DRIVE_MODELS
        drive10: DriveChoice, MACHINE, "Drive 10",
        "Another drive, with a blank disk. Changes when the content is opened again." {
            "auto", "None, unless a playlist fills it" => DriveChoice::Automatic;
        } | DRIVE_MODELS
        drive11: DriveChoice, MACHINE, "Drive 11",
        "Another drive, with a blank disk. Changes when the content is opened again." {
            "auto", "None, unless a playlist fills it" => DriveChoice::Automatic;
        } | DRIVE_MODELS
        extra_sids: Option<[Option<u16>; 2]>, MACHINE, "More sound chips",
        "A second and third SID, in stereo. Automatic follows a .sid file, or 2SID and 3SID in a file's name." {
            "auto", "Automatic" => None;
            "none", "None" => Some([None, None]);
            "d420", "$D420" => Some([Some(0xD420), None]);
            "d500", "$D500" => Some([Some(0xD500), None]);
            "de00", "$DE00" => Some([Some(0xDE00), None]);
            "df00", "$DF00" => Some([Some(0xDF00), None]);
            "d420_d440", "$D420 and $D440" => Some([Some(0xD420), Some(0xD440)]);
            "d420_d500", "$D420 and $D500" => Some([Some(0xD420), Some(0xD500)]);
            "d500_d600", "$D500 and $D600" => Some([Some(0xD500), Some(0xD600)]);
            "de00_df00", "$DE00 and $DF00" => Some([Some(0xDE00), Some(0xDF00)]);
        }
        smooth_motion: bool, PICTURE, "Smooth motion",
        "Makes 60 pictures a second from a PAL machine's 50, so that scrolling does not judder on a 60 Hz screen. Adds up to a frame of lag." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
        port: Option<JoystickPort>, CONTROLS, "Player 1's port",
        "Automatic follows the port that the program reads. The tags j1 and j2 in a file's name come first, and so does the L button." {
            "auto", "Automatic" => None;
            "1", "Port 1" => Some(JoystickPort::One);
            "2", "Port 2" => Some(JoystickPort::Two);
        }
        keyboard: KeyMap, CONTROLS, "Keyboard",
        "Symbolic types the sign on the key, in any layout. Positional makes each key the C64's key in the same place. A country is for netplay, which does not carry the signs." {
            "symbolic", "Symbolic" => KeyMap::Symbolic(None);
            "positional", "Positional" => KeyMap::Positional;
            "british", "Symbolic, British" => KeyMap::Symbolic(Some(Keyboard::BRITISH));
            "french", "Symbolic, French" => KeyMap::Symbolic(Some(Keyboard::FRENCH));
            "german", "Symbolic, German" => KeyMap::Symbolic(Some(Keyboard::GERMAN));
            "italian", "Symbolic, Italian" => KeyMap::Symbolic(Some(Keyboard::ITALIAN));
            "nordic", "Symbolic, Nordic" => KeyMap::Symbolic(Some(Keyboard::NORDIC));
            "spanish", "Symbolic, Spanish" => KeyMap::Symbolic(Some(Keyboard::SPANISH));
            "swiss", "Symbolic, Swiss" => KeyMap::Symbolic(Some(Keyboard::SWISS));
        }
        pointer_speed: i32, CONTROLS, "Mouse and paddle speed",
        "How far the mouse or the stick moves a paddle or the 1351." {
            "100", "100%" => 100;
            "25", "25%" => 25;
            "50", "50%" => 50;
            "75", "75%" => 75;
            "150", "150%" => 150;
            "200", "200%" => 200;
        }
        autofire_rate: u8, CONTROLS, "Autofire rate",
        "Shots a second on a PAL machine. Many games miss some above 8." {
            "8", "8" => 3;
            "12", "12" => 2;
            "25", "25" => 1;
            "2", "2" => 12;
            "4", "4" => 6;
            "6", "6" => 4;
        }
        button_b: Action, CONTROLS, "B button",
        "What this button does on every pad." {
            "default", "Default: fire" => Action::Stick(Joystick::FIRE);
        } | BINDINGS
        button_a: Action, CONTROLS, "A button",
        "What this button does on every pad." {
            "default", "Default: second fire" => Action::SecondFire;
        } | BINDINGS
        button_x: Action, CONTROLS, "X button",
        "What this button does on every pad." {
            "default", "Default: Space" => Action::Key(Key::Space);
        } | BINDINGS
        button_y: Action, CONTROLS, "Y button",
        "What this button does on every pad." {
            "default", "Default: jump" => Action::Jump;
        } | BINDINGS
        button_start: Action, CONTROLS, "Start button",
        "What this button does on every pad." {
            "default", "Default: prompt keys" => Action::Command(Commands::PROMPTS);
        } | BINDINGS
        button_select: Action, CONTROLS, "Select button",
        "What this button does on every pad." {
            "default", "Default: virtual keyboard" => Action::Command(Commands::KEYBOARD);
        } | BINDINGS
        button_l: Action, CONTROLS, "L button",
        "What this button does on every pad." {
            "default", "Default: swap joystick ports" => Action::Command(Commands::SWAP_PORTS);
        } | BINDINGS
        button_r: Action, CONTROLS, "R button",
        "What this button does on every pad." {
            "default", "Default: next disk" => Action::Command(Commands::NEXT_DISK);
        } | BINDINGS
        button_l2: Action, CONTROLS, "L2 button",
        "What this button does on every pad." {
            "default", "Default: RUN/STOP" => Action::Key(Key::RunStop);
        } | BINDINGS
        button_r2: Action, CONTROLS, "R2 button",
        "What this button does on every pad." {
            "default", "Default: RETURN" => Action::Key(Key::Return);
        } | BINDINGS
        button_l3: Action, CONTROLS, "L3 button",
        "What this button does on every pad." {
            "default", "Default: autofire on/off" => Action::Command(Commands::TOGGLE_AUTOFIRE);
        } | BINDINGS
        button_r3: Action, CONTROLS, "R3 button",
        "What this button does on every pad." {
            "default", "Default: autofire" => Action::Autofire;
        } | BINDINGS
        button_up: Action, CONTROLS, "D-pad up",
        "What this button does on every pad." {
            "default", "Default: up" => Action::Stick(Joystick::UP);
        } | BINDINGS
        button_down: Action, CONTROLS, "D-pad down",
        "What this button does on every pad." {
            "default", "Default: down" => Action::Stick(Joystick::DOWN);
        } | BINDINGS
        button_left: Action, CONTROLS, "D-pad left",
        "What this button does on every pad." {
            "default", "Default: left" => Action::Stick(Joystick::LEFT);
        } | BINDINGS
        button_right: Action, CONTROLS, "D-pad right",
        "What this button does on every pad." {
            "default", "Default: right" => Action::Stick(Joystick::RIGHT);
        } | BINDINGS
        right_stick_up: Action, CONTROLS, "Right stick up",
        "What this does on every pad. Netplay does not carry the sticks." {
            "default", "Default: nothing" => Action::Nothing;
        } | BINDINGS
        right_stick_down: Action, CONTROLS, "Right stick down",
        "What this does on every pad. Netplay does not carry the sticks." {
            "default", "Default: nothing" => Action::Nothing;
        } | BINDINGS
        right_stick_left: Action, CONTROLS, "Right stick left",
        "What this does on every pad. Netplay does not carry the sticks." {
            "default", "Default: nothing" => Action::Nothing;
        } | BINDINGS
        right_stick_right: Action, CONTROLS, "Right stick right",
        "What this does on every pad. Netplay does not carry the sticks." {
            "default", "Default: nothing" => Action::Nothing;
        } | BINDINGS
    }
}

options! {
    /// The options that only change what this player sees. States leave them alone.
    LocalOptions {
        borders: Option<Borders>, PICTURE, "Borders",
        "Automatic shows a small border, and all of it for a program that draws there. The size does not change while you play." {
            "auto", "Automatic" => None;
            "full", "Full" => Some(Borders::Full);
            "medium", "Medium (360x240)" => Some(Borders::Medium);
            "small", "Small (336x216)" => Some(Borders::Small);
            "wide", "Wide (16:9, or as near as NTSC gets)" => Some(Borders::Wide);
            "none", "None (320x200)" => Some(Borders::None);
        }
        pixel_aspect: Option<PixelShape>, PICTURE, "Pixel aspect",
        "Automatic is the shape that the model's pixels have on a television." {
            "auto", "Automatic" => None;
            "pal", "PAL" => Some(PixelShape::Of(Standard::Pal));
            "ntsc", "NTSC" => Some(PixelShape::Of(Standard::Ntsc));
            "square", "Square" => Some(PixelShape::Square);
        }
        palette: PaletteChoice, PICTURE, "Palette",
        "Colodore and the darker Pepto are computed from the chip's signal. VICE and those after it come from your VICE core, or from a .vpl file in the system folder." {
            "colodore", "Colodore" => Computed(Palette::Colodore);
            "pepto", "Pepto (PAL and NTSC)" => Computed(Palette::Pepto);
            "vivid", "Vivid" => Computed(Palette::Vivid);
            "grey", "Black and white" => Computed(Palette::BlackAndWhite);
            "colodore_early", "Colodore (early chip)" => Computed(Palette::EarlyColodore);
            "pepto_early", "Pepto (early chip)" => Computed(Palette::EarlyPepto);
            "pepto_sony", "Pepto (NTSC, Sony)" => Computed(Palette::PeptoOnSony);
        } | PALETTE_FILES
        brightness: i32, PICTURE, "Brightness",
        "Lifts or lowers every colour, black too." {
            "100", "100%" => 100;
        } | KNOB_STEPS
        contrast: i32, PICTURE, "Contrast",
        "How far the colours are from black." {
            "100", "100%" => 100;
        } | KNOB_STEPS
        saturation: i32, PICTURE, "Saturation",
        "How far the colours are from grey." {
            "100", "100%" => 100;
        } | KNOB_STEPS
        gamma: i32, PICTURE, "Gamma",
        "Lifts or lowers the colours between black and white." {
            "100", "100%" => 100;
        } | KNOB_STEPS
        pal_blending: bool, PICTURE, "PAL colour blending",
        "Mixes neighbouring colours as a PAL television does, which some pictures are drawn for." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
        status: Status, PICTURE, "Status notices",
        "Automatic briefly shows a change of port or disk, and the drive or tape while you wait for it. On always shows the drive. Warnings come in any case." {
            "auto", "Automatic" => Status::Auto;
            "enabled", "On" => Status::Enabled;
            "disabled", "Off" => Status::Disabled;
        }
        digi_boost: bool, MACHINE, "Digi boost",
        "Makes samples that were written for the 6581 as loud on the 8580." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
        all_options: bool, MACHINE, "Show all options",
        "Adds the further drives, the bindings of the other buttons, the picture's controls and the tools for finding faults." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
        debug_cart: bool, MACHINE, "Debug cartridge",
        "For test programs: a write of N to $D7FF logs \"debug cart: exit N\"." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
        single_steps: bool, MACHINE, "Single steps",
        "For finding faults: every chip runs cycle by cycle, with no shortcut. The results are the same, only much slower." {
            "disabled", "Off" => false;
            "enabled", "On" => true;
        }
    }
}
