//! Which files belong to one set of disks, and in what order, judged by their names.

use std::collections::BTreeMap;

const DISK_WORDS: &[&str] = &["disk", "disc", "side"];
/// These are in many titles too, so they count only at the start of a bracket.
const PART_WORDS: &[&str] = &["cassette", "level", "part", "tape"];

/// A run of letters, a run of digits, or any other single character.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Token {
    Other(char),
    Number(u64),
    Word(String),
}

/// Sorts names as people would: in any case, and with 2 before 10.
#[must_use]
pub fn natural_order(name: &str) -> Vec<Token> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|a, b| {
        (a.is_ascii_digit() && b.is_ascii_digit()) || (a.is_alphabetic() && b.is_alphabetic())
    });
    runs.map(|run| {
        let text = String::from_iter(run);
        match text.parse() {
            Ok(number) => Token::Number(number),
            Err(_) if run[0].is_alphanumeric() => Token::Word(text),
            Err(_) => Token::Other(run[0]),
        }
    })
    .collect()
}

/// A name split around the numbers or letters that tell the disks of a set apart.
struct Member {
    title: Vec<Token>,
    place: Vec<Token>,
    rest: Vec<Token>,
    extension: Vec<Token>,
    /// A word says that the place is one.
    is_spelt_out: bool,
}

impl Member {
    fn new(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let mut tokens = natural_order(&name);
        let stem = name.trim_end_matches(".gz").rsplit_once('.')?.0;
        let extension = tokens.split_off(natural_order(stem).len());
        let tokens: Vec<Token> = tokens.into_iter().flat_map(split_disk_word).collect();

        let mut places: Vec<usize> = (0..tokens.len())
            .filter(|&index| is_place(&tokens[index]) && follows_disk_word(&tokens[..index]))
            .collect();
        let is_spelt_out = !places.is_empty();
        if places.is_empty() && ends_in_place(&tokens) {
            places.push(tokens.len() - 1);
        }
        // In "Disk 1a" the letter is the side.
        let last = *places.last()?;
        if tokens.get(last + 1).is_some_and(is_place) {
            places.push(last + 1);
        }
        Some(Self {
            title: tokens[..places[0]].to_vec(),
            place: places.iter().map(|&index| tokens[index].clone()).collect(),
            rest: tokens[places.last()? + 1..].to_vec(),
            extension,
            is_spelt_out,
        })
    }

    /// How much of what follows the place is the same, as in two disks of the same release.
    fn likeness(&self, other: &Self) -> (bool, usize) {
        let pairs = self.rest.iter().zip(&other.rest);
        let common = pairs.take_while(|(a, b)| a == b).count();
        (self.rest == other.rest, common)
    }
}

/// "gamedisk" is "game" and "disk", and "sidea" is "side" and "a". "disco" is one word.
fn split_disk_word(token: Token) -> Vec<Token> {
    if let Token::Word(word) = &token {
        for disk_word in DISK_WORDS {
            if let Some((before, after)) = word.rsplit_once(disk_word)
                && matches!(after.as_bytes(), [] | [b'a'..=b'h'])
            {
                let parts = [before, disk_word, after].into_iter();
                let parts = parts.filter(|part| !part.is_empty());
                return parts.map(|part| Token::Word(part.to_owned())).collect();
            }
        }
    }
    vec![token]
}

fn is_place(token: &Token) -> bool {
    match token {
        Token::Number(number) => *number < 100,
        Token::Word(word) => matches!(word.as_bytes(), [b'a'..=b'p']),
        Token::Other(_) => false,
    }
}

fn follows_disk_word(before: &[Token]) -> bool {
    let last = before.iter().rposition(|it| !matches!(it, Token::Other(_)));
    match &before[..last.map_or(0, |last| last + 1)] {
        [.., Token::Other('(' | '['), Token::Word(word)] if PART_WORDS.contains(&&**word) => true,
        [.., Token::Word(word)] => DISK_WORDS.contains(&word.as_str()),
        _ => false,
    }
}

/// Whether a name says in so many words that it is one disk, side or part of several.
#[must_use]
pub fn is_one_of_several(name: &str) -> bool {
    Member::new(name).is_some_and(|member| member.is_spelt_out)
}

/// `game-2`, `game_b`, `game_s2` and `game4b` are disks; `Game 2` and `game2` are sequels.
fn ends_in_place(tokens: &[Token]) -> bool {
    match tokens {
        [.., Token::Other(_), Token::Word(word), last] if word == "d" || word == "s" => {
            is_place(last)
        }
        [.., Token::Other('-' | '_') | Token::Number(_), last] => is_place(last),
        _ => false,
    }
}

/// The set that `opened` belongs to among the `names` of its folder, in order and with itself.
#[must_use]
pub fn siblings<'a>(opened: &'a str, names: &[&'a str]) -> Vec<&'a str> {
    let Some(own) = Member::new(opened) else {
        return vec![opened];
    };
    let mut candidates: Vec<_> = names
        .iter()
        .filter_map(|&name| Some((Member::new(name)?, name)))
        .filter(|(other, _)| other.title == own.title && other.extension == own.extension)
        .collect();
    // The likeliest release of each disk comes last, and so stays in the map.
    candidates.sort_by_key(|(other, name)| (own.likeness(other), std::cmp::Reverse(*name)));
    let places = candidates
        .into_iter()
        .map(|(other, name)| (other.place, name));
    let mut set = BTreeMap::new();
    set.extend(places);
    set.insert(own.place, opened);
    set.into_values().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_comes_before_ten_in_any_case() {
        let mut names = ["Disk10.d64", "disk2.d64", "DISK1.D64"];
        names.sort_by_key(|name| natural_order(name));
        assert_eq!(names, ["DISK1.D64", "disk2.d64", "Disk10.d64"]);
    }

    #[test]
    fn any_disk_of_a_set_finds_the_others() {
        let sets: &[&[&str]] = &[
            &["Elf (Disk 1 of 2)(Boot).d64", "Elf (Disk 2 of 2)(Data).d64"],
            &[
                "Orc (Disk 1 Side A).zip",
                "Orc (Disk 1 Side B).zip",
                "Orc (Disk 2 Side A).zip",
            ],
            &["imp-side-a.d64", "IMP-SIDE-B.D64"],
            &["GnomeSideA.d64.gz", "GnomeSideB.d64.gz"],
            &["ogre disk1a.d64", "ogre disk1b.d64", "ogre disk10a.d64"],
            &["TROLL-1.d64", "TROLL-2.d64"],
            &["bat4_1.d64", "bat4_2.d64"],
            &["RAT4A.D64", "RAT4B.D64"],
            &["Yak (Part 1).tap", "Yak (Part 2).tap"],
            &["Emu (Tape 1 - Side 2).tap", "Emu (Tape 2 - Side 1).tap"],
            &["Rambo Part 1.tap"],
            &["Rambo Part 2.tap"],
            &["cat_s1.g64", "cat_s2.g64"],
            &["Elf 2 (Disk 1 of 2).d64"],
            &["Dwarf 1.d64"],
            &["Dwarf 2.d64"],
            &["TROLL-3.txt"],
        ];
        let folder = sets.concat();
        for &set in sets {
            for name in set {
                assert_eq!(siblings(name, &folder), set);
            }
        }
    }

    #[test]
    fn a_word_that_only_begins_like_a_disks_names_no_place() {
        let names = ["FeverDiscB.d64", "Disco Fever.d64"];
        assert_eq!(names.map(is_one_of_several), [true, false]);
    }

    #[test]
    fn disks_of_the_same_release_stay_together() {
        let folder = [
            "Elf (Disk 1)[a].d64",
            "Elf (Disk 1)[b].d64",
            "Elf (Disk 2)[a].d64",
            "Elf (Disk 2)[b].d64",
        ];
        assert_eq!(siblings(folder[1], &folder), [folder[1], folder[3]]);
        assert_eq!(siblings(folder[2], &folder), [folder[0], folder[2]]);
    }
}
