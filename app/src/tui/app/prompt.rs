//! A line of text that is typed over a screen: a comment, words to find, a file's name or the user's.

use crossterm::event::KeyCode;
use othello_host::Result;
use othello_play::overview::Subject;

use super::{App, Screen};
use crate::tui::event::{Command, Input};
use crate::tui::menu::{Editor, Field, typed};
use crate::tui::overview::OverviewScreen;

impl App {
    pub(super) fn ask_for(&mut self, command: Command) {
        let setting = |field| Editor::new(self.menu.settings.value(&field), field);
        self.prompt = Some(match (command, self.screens.last()) {
            (Command::Comment, Some(Screen::Study(screen))) => {
                let old =
                    screen.study.annotation().map(|it| it.comment.clone()).unwrap_or_default();
                Editor { is_selected: false, ..Editor::new(old, Field::Comment) }
            }
            (Command::Find, Some(Screen::List(screen))) => {
                Editor::new(screen.list.words().to_string(), Field::Find)
            }
            (Command::Name, _) => setting(Field::Name),
            _ => setting(Field::SaveAs),
        });
    }

    /// A text that is refused stays, so that it can be mended.
    pub(super) fn answer(&mut self, input: Input) -> Result<()> {
        let Some(editor) = &mut self.prompt else { return Ok(()) };
        let is_over = matches!(input, Input::Key(KeyCode::Enter | KeyCode::Esc));
        match &input {
            Input::Key(KeyCode::Esc) => editor.text.clear(),
            Input::Key(KeyCode::Enter) => {}
            Input::Key(key) => editor.press(*key)?,
            Input::Paste(text) => editor.insert(text.trim())?,
            _ => return Ok(()),
        }
        let (text, is_entered) = (editor.text.clone(), matches!(input, Input::Key(KeyCode::Enter)));
        match (&editor.field, self.screens.last_mut()) {
            (Field::Find, Some(Screen::List(screen))) if !is_entered => screen.search(&text)?,
            _ if !is_entered => {}
            (Field::Comment, Some(Screen::Study(screen))) => {
                screen.study.comment(screen.study.ply, &text)?
            }
            (Field::SaveAs, _) => self.export_list(&typed::path(&text))?,
            (Field::Name, Some(Screen::Overview(screen))) => {
                self.menu.settings.choose(&Field::Name, &text)?;
                **screen = OverviewScreen::new(&self.kit, Subject::Progress(text))?;
            }
            _ => {}
        }
        self.prompt.take_if(|_| is_over);
        Ok(())
    }
}
