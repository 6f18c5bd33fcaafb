//! An image, plain for the save folder and deflated for the save file. Turning either into the other
//! takes many frames' time, so it is done only when needed.

use std::borrow::Cow;
use std::sync::OnceLock;

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use crate::play::files::LARGEST_FILE;

const QUICKEST: u8 = 1;

/// At least one of the two is set.
#[derive(Clone, Debug, Eq)]
pub struct Packed {
    plain: Option<Vec<u8>>,
    deflated: OnceLock<Vec<u8>>,
}

impl Packed {
    pub fn from_plain(bytes: &[u8]) -> Self {
        Self {
            plain: Some(bytes.to_vec()),
            deflated: OnceLock::new(),
        }
    }

    pub fn from_deflated(bytes: &[u8]) -> Self {
        Self {
            plain: None,
            deflated: bytes.to_vec().into(),
        }
    }

    /// What is inflated is not kept: a netplay host's save file could unpack to any size.
    pub fn plain(&self) -> Cow<'_, [u8]> {
        let inflate = || decompress_to_vec_with_limit(self.deflated(), LARGEST_FILE);
        (self.plain.as_deref()).map_or_else(|| inflate().unwrap_or_default().into(), Cow::from)
    }

    pub fn deflated(&self) -> &[u8] {
        (self.deflated).get_or_init(|| compress_to_vec(&self.plain(), QUICKEST))
    }
}

impl PartialEq for Packed {
    fn eq(&self, other: &Self) -> bool {
        self.plain() == other.plain()
    }
}
