//! Searches for a short phrase in one line.
//!
//! `str::split_once` and its kin prepare a two-way search at every call, which costs more than the whole
//! search of a line. These look for one byte of the phrase, and compare where they find it.

use memchr::{memchr_iter, memrchr_iter};

/// The phrase must not be empty.
pub trait Search {
    /// As `split_once`.
    fn around_first(&self, phrase: &str) -> Option<(&str, &str)>;

    /// As `rsplit_once`.
    fn around_last(&self, phrase: &str) -> Option<(&str, &str)>;

    /// As `trim`, which decodes a character at each end even if there is nothing to trim.
    fn trimmed(&self) -> &str;

    /// As `contains`.
    #[inline(always)]
    fn has(&self, phrase: &str) -> bool {
        self.around_first(phrase).is_some()
    }

    /// As `rfind`.
    #[inline(always)]
    fn find_last(&self, phrase: &str) -> Option<usize> {
        self.around_last(phrase).map(|(before, _)| before.len())
    }
}

impl Search for str {
    #[inline(always)]
    fn trimmed(&self) -> &str {
        let text = self.trim_ascii();
        match text.as_bytes() {
            [b'!'..=b'~', .., b'!'..=b'~'] | [] => text,
            _ => text.trim(),
        }
    }

    #[inline(always)]
    fn around_first(&self, phrase: &str) -> Option<(&str, &str)> {
        around(self, phrase, memchr_iter)
    }

    #[inline(always)]
    fn around_last(&self, phrase: &str) -> Option<(&str, &str)> {
        around(self, phrase, memrchr_iter)
    }
}

/// Once it is inlined, the phrase is a constant, and comparing it takes no call.
#[inline(always)]
fn around<'a, I: Iterator<Item = usize>>(
    text: &'a str,
    phrase: &str,
    places_of: impl FnOnce(u8, &'a [u8]) -> I,
) -> Option<(&'a str, &'a str)> {
    // Spaces are too common to look for.
    let key = usize::from(phrase.len() > 1 && phrase.starts_with(' '));
    (text.len() >= phrase.len()).then_some(())?;
    for at in
        places_of(phrase.as_bytes()[key], &text.as_bytes()[key..=key + text.len() - phrase.len()])
    {
        if text.as_bytes()[at..].starts_with(phrase.as_bytes()) {
            return Some((&text[..at], &text[at + phrase.len()..]));
        }
    }
    None
}

#[test]
fn searches_agree_with_the_standard_ones() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut text = |lengths: std::ops::Range<usize>| -> String {
        (0..rng.usize(lengths)).map(|_| [' ', 'a', '€', '₮', '\u{2003}'][rng.usize(..5)]).collect()
    };
    for _ in 0..5000 {
        let (line, phrase) = (text(0..40), text(1..4));
        assert_eq!(line.around_first(&phrase), line.split_once(&phrase));
        assert_eq!(line.around_last(&phrase), line.rsplit_once(&phrase));
        assert_eq!(line.trimmed(), line.trim());
    }
}
