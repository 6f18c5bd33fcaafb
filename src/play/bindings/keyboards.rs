//! What is printed on the keyboards of some countries, for when the frontend cannot say.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Plain,
    Shift,
    AltGr,
}

/// The four rows at each level. The last begins with the key that Europe has beside the left Shift.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keyboard([&'static str; 3]);

#[expect(clippy::needless_raw_string_hashes, reason = "the columns line up")]
impl Keyboard {
    pub const ALL: [Self; 8] = [
        Self::US,
        Self::BRITISH,
        Self::GERMAN,
        Self::FRENCH,
        Self::ITALIAN,
        Self::SPANISH,
        Self::NORDIC,
        Self::SWISS,
    ];

    pub const US: Self = Self([
        r##"`1234567890-= qwertyuiop[] asdfghjkl;'\ <zxcvbnm,./"##,
        r##"~!@#$%^&*()_+ QWERTYUIOP{} ASDFGHJKL:"| >ZXCVBNM<>?"##,
        r##"                                                   "##,
    ]);
    pub const BRITISH: Self = Self([
        r##"`1234567890-= qwertyuiop[] asdfghjkl;'# \zxcvbnm,./"##,
        r##"¬!"£$%^&*()_+ QWERTYUIOP{} ASDFGHJKL:@~ |ZXCVBNM<>?"##,
        r##"                                                   "##,
    ]);
    pub const GERMAN: Self = Self([
        r##"^1234567890ß´ qwertzuiopü+ asdfghjklöä# <yxcvbnm,.-"##,
        r##"°!"§$%&/()=?` QWERTZUIOPÜ* ASDFGHJKLÖÄ' >YXCVBNM;:_"##,
        r##"        [] \  @          ~                         "##,
    ]);
    pub const FRENCH: Self = Self([
        r##"²&é"'(-è_çà)= azertyuiop^$ qsdfghjklmù* <wxcvbn,;:!"##,
        r##"~1234567890°+ AZERTYUIOP¨£ QSDFGHJKLM%µ >WXCVBN?./§"##,
        r##"  ~# [  \^@]                                       "##,
    ]);
    pub const ITALIAN: Self = Self([
        r##"\1234567890'ì qwertyuiopè+ asdfghjklòàù <zxcvbnm,.-"##,
        r##"|!"£$%&/()=?^ QWERTYUIOPé* ASDFGHJKLç°§ >ZXCVBNM;:_"##,
        r##"                        []          @#             "##,
    ]);
    pub const SPANISH: Self = Self([
        r##"º1234567890'¡ qwertyuiop`+ asdfghjklñ´ç <zxcvbnm,.-"##,
        r##"ª!"·$%&/()=?¿ QWERTYUIOP^* ASDFGHJKLÑ¨Ç >ZXCVBNM;:_"##,
        r##"\ @#~                   []                         "##,
    ]);
    pub const NORDIC: Self = Self([
        r##"§1234567890+´ qwertyuiopå¨ asdfghjklöä' <zxcvbnm,.-"##,
        r##"½!"#¤%&/()=?` QWERTYUIOPÅ^ ASDFGHJKLÖÄ* >ZXCVBNM;:_"##,
        r##"  @£$   []               ~                         "##,
    ]);
    pub const SWISS: Self = Self([
        r##"§1234567890'^ qwertzuiopü¨ asdfghjklöä$ <yxcvbnm,.-"##,
        r##"°+"*ç%&/()=?` QWERTZUIOPè! ASDFGHJKLéà£ >YXCVBNM;:_"##,
        r##"  @#        ~           []              \          "##,
    ]);

    /// The sign on the key whose place has `name` on a US keyboard.
    #[must_use]
    pub fn sign(self, name: u8, level: Level) -> Option<char> {
        let place = Self::US.0[0].find(char::from(name))?;
        let at = |level| {
            self.0[level as usize]
                .chars()
                .nth(place)
                .filter(|&it| it != ' ')
        };
        at(level).or_else(|| at(Level::Plain))
    }
}
