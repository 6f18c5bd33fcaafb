//! The 16 KiB that the chip sees.

pub const PAGE: usize = 0x1000;

/// Where in the machine's memory each 4 KiB begins.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bank {
    pub pages: [usize; 4],
    /// The matrix is fetched in the second half of a cycle, in which a cartridge may map otherwise.
    pub matrix_pages: [usize; 4],
    /// Whether the second 4 KiB are ROM, which answers more slowly than RAM.
    pub has_font: bool,
}

pub struct Memory<'a> {
    pub bytes: &'a [u8],
    pub bank: &'a Bank,
    pub colours: &'a [u8; 1024],
    /// The byte on the processor's side of the bus.
    pub cpu_bus: u8,
}

impl Memory<'_> {
    #[inline(always)]
    fn page_in(&self, pages: &[usize; 4], address: u16) -> &[u8; PAGE] {
        let start = pages[usize::from(address) / PAGE % 4];
        self.bytes[start..]
            .first_chunk()
            .expect("a page lies within the memory")
    }

    #[inline(always)]
    pub(super) fn page(&self, address: u16) -> &[u8; PAGE] {
        self.page_in(&self.bank.pages, address)
    }

    #[inline(always)]
    pub(super) fn rest_of_page(&self, address: u16) -> &[u8] {
        &self.page(address)[usize::from(address) % PAGE..]
    }

    #[inline(always)]
    pub(super) fn read(&self, address: u16) -> u8 {
        self.rest_of_page(address)[0]
    }

    #[inline(always)]
    pub(super) fn matrix(&self, base: u16) -> &[u8] {
        &self.page_in(&self.bank.matrix_pages, base)[usize::from(base) % PAGE..]
            [..self.colours.len()]
    }

    #[inline(always)]
    pub(super) fn characters(&self, base: u16) -> &[[u8; 8]] {
        &self.rest_of_page(base).as_chunks().0[..256]
    }

    pub(super) fn is_font(&self, address: u16) -> bool {
        self.bank.has_font && address >> 12 == 1
    }
}
