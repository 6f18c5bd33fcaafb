//! VICE's palette files: a line of red, green and blue in hexadecimal for each colour, and `#` before a comment.

/// As XRGB8888. Older files have a fourth number on each line, which is not needed.
#[must_use]
pub fn parse(file: &[u8]) -> Option<[u32; 16]> {
    let text = encoding_rs::UTF_8.decode(file).0;
    let lines = text
        .split(['\r', '\n'])
        .filter_map(|it| it.split('#').next());
    let colours = lines.filter(|it| !it.trim().is_empty()).map(|line| {
        let mut numbers = line.split_whitespace();
        let mut level = || u8::from_str_radix(numbers.next()?, 16).ok();
        Some(u32::from_be_bytes([0, level()?, level()?, level()?]))
    });
    colours.collect::<Option<Vec<_>>>()?.try_into().ok()
}
