//! The calls of the KERNAL's jump table with which cases are prepared.

pub const SETMSG: u16 = 0xFF90;
pub const SECOND: u16 = 0xFF93;
pub const TKSA: u16 = 0xFF96;
pub const SCNKEY: u16 = 0xFF9F;
pub const ACPTR: u16 = 0xFFA5;
pub const CIOUT: u16 = 0xFFA8;
pub const UNTALK: u16 = 0xFFAB;
pub const UNLISTEN: u16 = 0xFFAE;
pub const LISTEN: u16 = 0xFFB1;
pub const TALK: u16 = 0xFFB4;
pub const READST: u16 = 0xFFB7;
pub const SETLFS: u16 = 0xFFBA;
pub const SETNAM: u16 = 0xFFBD;
pub const OPEN: u16 = 0xFFC0;
pub const CLOSE: u16 = 0xFFC3;
pub const CHKIN: u16 = 0xFFC6;
pub const CHKOUT: u16 = 0xFFC9;
pub const CLRCHN: u16 = 0xFFCC;
pub const CHRIN: u16 = 0xFFCF;
pub const CHROUT: u16 = 0xFFD2;
pub const LOAD: u16 = 0xFFD5;
pub const SAVE: u16 = 0xFFD8;
pub const GETIN: u16 = 0xFFE4;
pub const UDTIM: u16 = 0xFFEA;
