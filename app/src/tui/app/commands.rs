//! The commands and wishes that lead from one screen to another.

use std::time::SystemTime;

use othello_core::{Line, Position, Record, Side};
use othello_host::{Context as _, Result, ensure};
use othello_play::drill::{Course, Drill, sources};
use othello_play::live::import;
use othello_play::live::plan::{Mode, Plan};
use othello_play::store::{Change, Shelved};
use othello_play::study::Study;

use super::{App, Screen, keeping};
use crate::tui::drill::DrillScreen;
use crate::tui::editor::BoardEditor;
use crate::tui::event::{Command, Notice};
use crate::tui::game::GameScreen;
use crate::tui::menu::{Field, Page, Row, Stored, Wish};
use crate::tui::study::StudyScreen;

impl App {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        match (command, self.screens.last_mut()) {
            (Command::Quit, _) => self.wants_to_quit = true,
            (Command::Help, _) => self.shows_help = true,
            (Command::View, _) => self.wants_symbols ^= true,
            (Command::Reload, _) => self.reload(),
            (Command::Menu, _) => self.go_home(),
            (_, None) => {}
            (Command::Again, Some(Screen::Play(screen))) => {
                let (plan, start) = (screen.game.plan.clone(), *screen.game.line().start());
                self.begin(plan, Line::new(start))?;
            }
            (Command::Study, Some(Screen::Play(screen))) => {
                let (record, is_turned) = (screen.game.record().clone(), screen.is_turned);
                self.study(record).is_turned = is_turned;
            }
            (Command::Study, Some(screen)) => {
                let record = Record::anonymous(screen.line());
                self.study(record);
            }
            (Command::Edit, Some(screen)) => {
                let position = *screen.line().position();
                self.edit(position);
            }
            (Command::Accept, Some(screen)) => {
                let mut line = screen.line();
                line.pass_if_forced();
                self.screens.pop();
                // No other copy exists of a position that was set up by hand.
                self.study(Record::anonymous(line)).study.is_unsaved = true;
            }
            (Command::PlayOn, Some(screen)) => {
                let line = screen.line();
                ensure!(line.outcome().is_none(), "the game is over here; go back a move");
                self.menu.settings.mode = Mode::PlayerVsAi;
                self.play_on(line)?;
            }
            (Command::Engines, Some(Screen::Play(screen))) => {
                self.menu.settings.adopt(&screen.game.plan);
                self.cover(Page::Players);
            }
            (Command::Engines, _) => self.cover(Page::Analysis),
            (Command::Copy, _) => self.ask("Copy", self.copy_choices()?),
            (Command::Save, _) => {
                self.cover(Page::Save);
                self.menu.type_into(Field::SaveAs);
            }
            (Command::Train, Some(Screen::Study(screen))) => {
                let rows = mistake_choices(&screen.study)?;
                self.ask("Drill the mistakes", rows);
            }
            (_, Some(screen)) => screen.obey(command)?,
        }
        Ok(())
    }

    pub(super) fn grant(&mut self, wish: Wish) -> Result<()> {
        match wish {
            Wish::Play => {
                self.refit();
                self.begin(self.menu.settings.plan(), self.menu.settings.start())?;
            }
            Wish::PlayOn(line) => self.play_on(line)?,
            Wish::Resume(game) => self.seat(*game)?,
            Wish::Study(record) => self.seat(Shelved::new(Plan::STUDY, *record))?,
            Wish::Choose(games) => self.offer_games(games)?,
            Wish::SetUp => self.edit(self.menu.settings.puzzle),
            Wish::Read(path) => self.read_file(&path),
            Wish::Drill(course) => {
                self.refit();
                let seed = self.next_seed();
                let drill = Drill::new(&self.kit, course, seed);
                self.push(Screen::Drill(Box::new(DrillScreen::new(drill))));
            }
            Wish::DrillDue => {
                self.flush();
                let due = self.menu.store.due(self.host().game(), SystemTime::now())?;
                ensure!(
                    !due.is_empty(),
                    "nothing is due: what you miss in a drill comes back here"
                );
                self.grant(Wish::Drill(Course::Questions(due)))?;
            }
            Wish::DrillOpening => {
                self.refit();
                let book = self.kit.book.as_ref().context("this game has no opening book")?;
                let (game, side) = (self.host().game(), self.menu.settings.colour);
                let rows =
                    sources::openings(&**book, game).into_iter().filter_map(|(name, line)| {
                        let questions = sources::opening(&name, &line, side);
                        let help = format!("Find {side}'s {} moves.", questions.len());
                        let course =
                            (!questions.is_empty()).then_some(Course::Questions(questions))?;
                        Some(Row::wish(&name, &help, Wish::Drill(course)))
                    });
                let rows: Vec<Row> = rows.collect();
                ensure!(!rows.is_empty(), "this game has no opening book");
                self.menu.ask("Openings", rows);
            }
            Wish::Copy(text) => self.copy(text, ""),
            Wish::Export(format) => {
                let (text, remark) = self.export(&format)?;
                self.copy(text, &remark);
            }
            Wish::Save(path) => {
                self.save(&path)?;
                self.uncover();
            }
            Wish::Delete(item) => {
                self.writer.submit(match *item {
                    Stored::Entry(listing) => Change::Remove(listing.slot()),
                    Stored::Card(card) => Change::Discard(card),
                });
                self.flush();
                self.menu.back();
            }
            Wish::Close => self.uncover(),
            Wish::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        let line = self.screens.last().map(Screen::line);
        let games = import::paste(self.host(), text, line.as_ref())?;
        let [record] = &games.records[..] else { return self.offer_games(games) };
        let pasted = record.line();
        // A game with names or notes of its own is opened whole.
        let is_bare = *record == Record::anonymous(pasted.clone());
        match self.screens.last_mut() {
            Some(Screen::Play(screen)) => {
                if !screen.go_on_to(pasted)? {
                    self.play_on(pasted.clone())?;
                }
            }
            Some(Screen::Editor(editor)) => editor.set(*pasted.position()),
            Some(Screen::Study(screen)) if is_bare && screen.study.is_continued_by(pasted) => {
                screen.add(pasted)?
            }
            _ => return self.offer_games(games),
        }
        self.notice = games.notice.map(Notice::Refusal).or(self.notice.take());
        Ok(())
    }

    /// Goes on from a game that came from outside, with a lone person on the side to move.
    pub(super) fn play_on(&mut self, line: Line) -> Result<()> {
        self.menu.settings.puzzle = *line.position();
        let plan = match self.screens.last() {
            Some(Screen::Play(screen)) => screen.game.plan.clone(),
            _ => self.menu.settings.plan(),
        };
        let position = line.position();
        let mover = position.forced_pass().map_or(position.side(), |_| !position.side());
        self.start(plan.with_person_as(mover), line)
    }

    pub(super) fn start(&mut self, plan: Plan, line: Line) -> Result<()> {
        let record = plan.record(line);
        self.seat(Shelved::new(plan, record))
    }

    fn begin(&mut self, plan: Plan, line: Line) -> Result<()> {
        if !plan.is_balanced {
            return self.start(plan, line);
        }
        self.start_balanced(plan);
        Ok(())
    }

    /// Shows a game or a study in place of every other screen.
    fn seat(&mut self, game: Shelved) -> Result<()> {
        self.menu.settings.set(&Field::Game, game.record.line().game().name())?;
        self.leave_screens();
        self.refit();
        let seed = self.menu.settings.flags.seed();
        let screen = match game.plan.mode {
            Mode::Study => Screen::Study(Box::new(StudyScreen::new(Study::new(&self.kit, game)))),
            _ => Screen::Play(Box::new(GameScreen::new(&self.kit, game, seed))),
        };
        self.push(screen);
        Ok(())
    }

    fn edit(&mut self, position: Position) {
        self.push(Screen::Editor(Box::new(BoardEditor::new(position))));
    }

    /// Studies `record` over the present screen.
    fn study(&mut self, record: Record) -> &mut StudyScreen {
        self.refit();
        let study = Study::new(&self.kit, Shelved::new(Plan::STUDY, record));
        self.push(Screen::Study(Box::new(StudyScreen::new(study))));
        let Some(Screen::Study(study)) = self.screens.last_mut() else { unreachable!() };
        study
    }

    pub(super) fn go_home(&mut self) {
        self.leave_screens();
        self.menu.go_home();
    }

    fn leave_screens(&mut self) {
        let is_kept = self.keep_screens();
        let kept = Notice::Info("The game you left is in the menu, under Resume".into());
        let fault = self.flush().fault;
        self.notice = fault.map(|cause| keeping::failure(&cause)).or(is_kept.then_some(kept));
        self.screens.clear();
        self.errand = None;
    }
}

fn mistake_choices(study: &Study) -> Result<Vec<Row>> {
    let reviewed = study.finished_review()?;
    let name = |side: Side| &study.record.players[side.index()].name;
    let choices = [
        ("Black's", &Side::BOTH[..1], format!("What {} missed.", name(Side::Black))),
        ("White's", &Side::BOTH[1..], format!("What {} missed.", name(Side::White))),
        ("Both sides'", &Side::BOTH[..], String::new()),
    ];
    let rows = choices.into_iter().filter_map(|(label, sides, help)| {
        let questions = Some(sources::mistakes(reviewed, sides)).filter(|it| !it.is_empty())?;
        let count = questions.len().to_string();
        Some(Row::wish(label, &help, Wish::Drill(Course::Questions(questions))).showing(count))
    });
    let rows: Vec<Row> = rows.collect();
    ensure!(!rows.is_empty(), "no move is known to lose two discs or more");
    Ok(rows)
}
