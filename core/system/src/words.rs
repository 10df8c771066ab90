//! Command lines as the users of this system write them.
//!
//! Unix has the shell's rules. Windows has those of its programs, in which a backslash is part of a
//! path. A word may be in single quotes there too, since a SPEC is itself in double ones.

use std::borrow::Cow;
use std::iter::repeat_n;

pub use shell_words::ParseError;

/// The words of `line`. Nothing is expanded.
///
/// # Errors
/// If a quote is not closed.
pub fn split(line: &str) -> Result<Vec<String>, ParseError> {
    if cfg!(windows) { split_as_windows(line) } else { shell_words::split(line) }
}

/// `word` as [`split`] and the system's shell read it.
pub fn quote(word: &str) -> Cow<'_, str> {
    if cfg!(windows) { quote_as_windows(word) } else { shell_words::quote(word) }
}

/// The line that has these `words`.
pub fn join(words: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    Vec::from_iter(words.into_iter().map(|word| quote(word.as_ref()).into_owned())).join(" ")
}

fn split_as_windows(line: &str) -> Result<Vec<String>, ParseError> {
    let (mut words, mut word, mut is_quoted) = (Vec::new(), None::<String>, false);
    let mut rest = line.chars().peekable();
    while let Some(next) = rest.next() {
        match next {
            _ if next.is_ascii_whitespace() && !is_quoted => words.extend(word.take()),
            // Only at the start of a word, because of `C:\Users\O'Brien`.
            '\'' if word.is_none() => {
                let word = word.insert(String::new());
                while rest.next_if_eq(&'\'').is_none() {
                    word.push(rest.next().ok_or(ParseError)?);
                }
            }
            '"' if is_quoted && rest.next_if_eq(&'"').is_some() => {
                word.get_or_insert_default().push('"');
            }
            '"' => {
                word.get_or_insert_default();
                is_quoted = !is_quoted;
            }
            '\\' => {
                let word = word.get_or_insert_default();
                let count = 1 + std::iter::from_fn(|| rest.next_if_eq(&'\\')).count();
                // Backslashes escape each other and a quote, but only before a quote.
                let is_escape = rest.peek() == Some(&'"');
                word.extend(repeat_n('\\', if is_escape { count / 2 } else { count }));
                word.extend(rest.next_if(|_| is_escape && count % 2 == 1));
            }
            _ => word.get_or_insert_default().push(next),
        }
    }
    words.extend(word);
    if is_quoted { Err(ParseError) } else { Ok(words) }
}

/// Double quotes are the only kind that both cmd and PowerShell know.
fn quote_as_windows(word: &str) -> Cow<'_, str> {
    let is_plain = |it: char| it.is_alphanumeric() || "\\/:.-_+=~".contains(it);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let escape = |part: &str| format!("\"{part}{}\"", &part[part.trim_end_matches('\\').len()..]);
    word.split('"').map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_keeps_the_backslashes_of_a_path() {
        for (line, words) in [
            (r"C:\Edax\edax.exe  -l 5", &[r"C:\Edax\edax.exe", "-l", "5"][..]),
            (r#""C:\My Edax\edax.exe" \\host\share\"#, &[r"C:\My Edax\edax.exe", r"\\host\share\"]),
            (r"'C:\My Edax\' C:\O'Brien ''", &[r"C:\My Edax\", r"C:\O'Brien", ""]),
            (r#"-x="a b\\" \"c "d""e" """#, &[r"-x=a b\", "\"c", "d\"e", ""]),
        ] {
            assert_eq!(split_as_windows(line).unwrap(), words);
        }
        for unclosed in ["'a b", "\"a b", r#""C:\a b\""#] {
            assert!(split_as_windows(unclosed).is_err(), "{unclosed}");
        }
    }

    #[test]
    fn every_quoted_word_is_read_back() {
        let symbols = ["", "a", " ", "\\", "\"", "'"];
        for code in 0..6_usize.pow(5) {
            let word = String::from_iter((0..5).map(|at| symbols[code / 6_usize.pow(at) % 6]));
            assert_eq!(split_as_windows(&quote_as_windows(&word)).unwrap(), [word.as_str()]);
            assert_eq!(split(&join([&word, &word])).unwrap(), [word.as_str(); 2]);
        }
        assert_eq!(quote_as_windows(r"C:\Edax\edax.exe"), r"C:\Edax\edax.exe");
        assert_eq!(quote_as_windows("a,b&c"), "\"a,b&c\"");
    }
}
