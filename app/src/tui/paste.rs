//! Telling a paste from typing, where the terminal does not. Taken for keys, the letters of a
//! pasted game would resign, delete and quit.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};

/// No one types, and no key repeats, with less than this between two characters.
const PAUSE: Duration = Duration::from_millis(10);
/// Fewer characters at once are fingers that landed together.
const SHORTEST: usize = 4;

/// The next events, with a burst of text as one paste.
pub fn read() -> io::Result<Vec<Event>> {
    let mut burst = vec![event::read()?];
    // A moving mouse may not hold keys back.
    while matches!(burst.last(), Some(Event::Key(_))) && event::poll(PAUSE)? {
        burst.push(event::read()?);
    }
    Ok(gather(burst))
}

fn gather(mut burst: Vec<Event>) -> Vec<Event> {
    let text = Vec::from_iter(burst.iter().filter_map(character));
    // The repeats of a held key pile up on a slow line.
    if text.len() >= SHORTEST && text.iter().any(|&it| it != text[0]) {
        burst.retain(|it| character(it).is_none());
        burst.insert(0, Event::Paste(text.into_iter().collect()));
    }
    burst
}

fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    match key.code {
        // A line feed comes as Ctrl-Enter or Ctrl-J, and AltGr as Ctrl with Alt.
        KeyCode::Enter => Some('\n'),
        KeyCode::Char('j') if key.modifiers == KeyModifiers::CONTROL => Some('\n'),
        KeyCode::Tab => Some('\t'),
        code => code.as_char().filter(|_| key.modifiers != KeyModifiers::CONTROL),
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::KeyEvent;

    use super::*;

    fn keys(text: &str) -> Vec<Event> {
        let code = |it| if it == '\r' { KeyCode::Enter } else { KeyCode::Char(it) };
        text.chars().map(|it| Event::Key(code(it).into())).collect()
    }

    #[test]
    fn a_burst_is_a_paste_unless_it_is_short_or_one_key() {
        let stop = Event::Key(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL));
        let burst = [keys("quit\rf5"), vec![stop.clone()]].concat();
        assert_eq!(gather(burst), [Event::Paste("quit\nf5".to_owned()), stop]);
        for typed in ["f5\r", "uuuuuu"] {
            assert_eq!(gather(keys(typed)), keys(typed));
        }
    }
}
