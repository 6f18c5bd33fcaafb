//! The 16 KiB that the chip sees.

const PAGE: usize = 0x1000;

/// Where in the machine's memory each 4 KiB begins.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Bank {
    pub pages: [u32; 4],
    /// The matrix is fetched in the second half of a cycle, in which a cartridge may map otherwise.
    pub matrix_pages: [u32; 4],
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
    /// So many bytes from `address` on, which lie within one page.
    #[inline(always)]
    fn bytes_in<const N: usize>(&self, pages: &[u32; 4], address: u16) -> &[u8; N] {
        let address = usize::from(address);
        let start = pages[address / PAGE % 4] as usize + address % PAGE;
        let bytes = self.bytes[start..start + N].first_chunk();
        bytes.expect("a page lies within the memory")
    }

    #[inline(always)]
    pub(super) fn bytes_at<const N: usize>(&self, address: u16) -> &[u8; N] {
        self.bytes_in(&self.bank.pages, address)
    }

    #[inline(always)]
    pub(super) fn read(&self, address: u16) -> u8 {
        self.bytes_at::<1>(address)[0]
    }

    #[inline(always)]
    pub(super) fn matrix(&self, base: u16) -> &[u8; 1024] {
        self.bytes_in(&self.bank.matrix_pages, base)
    }

    #[inline(always)]
    pub(super) fn characters(&self, base: u16) -> &[[u8; 8]] {
        self.bytes_at::<{ 256 * 8 }>(base).as_chunks().0
    }

    /// So many cells of a bitmap from `address` on, if they lie within one page.
    #[inline(always)]
    pub(super) fn cells(&self, address: u16, count: usize) -> Option<&[[u8; 8]]> {
        let first = usize::from(address) % PAGE / 8;
        let page = self.bytes_at::<PAGE>(address & !(PAGE as u16 - 1));
        page.as_chunks().0.get(first..first + count)
    }

    pub(super) fn is_font(&self, address: u16) -> bool {
        self.bank.has_font && address >> 12 == 1
    }
}
