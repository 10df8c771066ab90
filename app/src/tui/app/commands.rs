//! The commands and wishes that lead from one screen to another.

use othello_core::{Line, Position, Record, Side};
use othello_host::{Context as _, Result, ensure};
use othello_play::drill::{Course, Drill, sources};
use othello_play::live::import;
use othello_play::live::plan::{Mode, Plan};
use othello_play::overview::Subject;
use othello_play::store::{Change, Shelved};
use othello_play::study::{Study, Tab};

use super::{App, Screen, keeping};
use crate::tui::drill::DrillScreen;
use crate::tui::editor::EditorScreen;
use crate::tui::event::{Command, Notice};
use crate::tui::game::GameScreen;
use crate::tui::menu::{Field, Page, Row, Wish};
use crate::tui::overview::OverviewScreen;
use crate::tui::study::StudyScreen;

impl App {
    pub(super) fn obey(&mut self, command: Command) -> Result<()> {
        let board = self.screens.last().and_then(Screen::line);
        let board = board.unwrap_or_else(|| Line::new(self.host().game().start()));
        match (command, self.screens.last_mut()) {
            (Command::Quit, _) => self.wants_to_quit = true,
            (Command::Help, _) => self.shows_help = true,
            (Command::View, _) => self.wants_symbols ^= true,
            (Command::Reload, _) => self.reload(),
            (Command::Menu, _) => self.go_home(),
            (Command::Stable, _) => self.menu.settings.toggle(&Field::Stable)?,
            (Command::Numbers, _) => self.menu.settings.toggle(&Field::Numbers)?,
            (_, None) => {}
            (Command::Again, Some(Screen::Play(screen))) => {
                let (plan, start) = (screen.game.plan.clone(), *screen.game.line().start());
                self.begin(plan, Line::new(start))?;
            }
            (Command::Study, Some(Screen::Play(screen))) => {
                let (game, is_turned) = (screen.shelved(), screen.is_turned);
                self.study(game).is_turned = is_turned;
            }
            (Command::Study, Some(Screen::Overview(_))) => {
                self.study_line(board).show(Tab::Repertoire)
            }
            (Command::Study, _) => drop(self.study_line(board)),
            (Command::Edit, _) => self.edit(*board.position()),
            (Command::Accept, Some(Screen::Editor(screen))) => {
                let record = screen.editor.record()?;
                self.screens.pop();
                // No other copy exists of a position that was set up by hand.
                self.study(Shelved::study(record)).study.is_unsaved = true;
            }
            (Command::PlayOn, _) => {
                ensure!(board.outcome().is_none(), "the game is over here; go back a move");
                self.menu.settings.mode = Mode::PlayerVsAi;
                self.play_on(board, true)?;
            }
            (Command::Engines, Some(Screen::Play(screen))) => {
                self.menu.settings.adopt(&screen.game.plan);
                self.cover(Page::Players);
            }
            (Command::Engines, _) => self.cover(Page::Analysis),
            (Command::Copy, _) => {
                let rows = self.copy_choices()?;
                self.ask("Copy", rows);
            }
            (Command::Save, _) => {
                self.cover(Page::Save);
                self.menu.type_into(Field::SaveAs);
            }
            (Command::Comment | Command::Find | Command::Export | Command::Name, _) => {
                self.ask_for(command)
            }
            (Command::Imposed, Some(Screen::Study(screen))) => {
                self.notice = Some(Notice::Info(screen.study.toggle_imposed()));
            }
            (Command::Repertoire, Some(Screen::Study(screen))) => {
                self.notice = Some(Notice::Info(screen.study.toggle_repertoire()?));
            }
            (Command::Games, Some(Screen::Study(screen))) => {
                if screen.study.tab != Tab::Games {
                    screen.study.show(Tab::Games);
                    return Ok(());
                }
                let list = screen.study.games_behind(screen.study.chosen)?;
                self.list(list);
            }
            (Command::Delete, Some(Screen::List(screen))) => {
                screen.is_deleting = screen.list.listing(screen.selected).is_some();
            }
            (Command::Practise, Some(Screen::List(screen))) => {
                let course = sources::problems(&screen.list.problems())?;
                self.grant(Wish::Drill(course))?;
            }
            (Command::Practise, Some(Screen::Overview(screen))) => {
                if let Subject::Repertoire(side) = screen.overview.subject {
                    self.grant(Wish::DrillRepertoire(side))?;
                }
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
            Wish::PlayOn(line) => self.play_on(line, false)?,
            Wish::Study => self.seat(Shelved::study(self.blank()))?,
            Wish::Explore => self.study(Shelved::study(self.blank())).study.show(Tab::Games),
            Wish::Shelf(shelf) => self.list_own(shelf)?,
            Wish::ListArchives => self.list_archives(self.menu.settings.archives.clone()),
            Wish::Overview(subject) => {
                self.flush();
                self.refit();
                self.push(Screen::Overview(Box::new(OverviewScreen::new(&self.kit, subject)?)));
            }
            Wish::Choose(games) => self.offer_games(games)?,
            Wish::SetUp => self.edit(self.menu.settings.puzzle),
            Wish::Read(path) => self.read_file(&path),
            Wish::ReadProblems(path) => self.read_problems(&path),
            Wish::DrillRepertoire(side) => {
                self.flush();
                let course = sources::repertoire(&self.menu.store, self.host().game(), side)?;
                self.grant(Wish::Drill(course))?;
            }
            Wish::Drill(course) => {
                self.refit();
                let seed = self.next_seed();
                let drill = Drill::new(&self.kit, course, seed);
                self.push(Screen::Drill(Box::new(DrillScreen::new(drill))));
            }
            Wish::DrillDue => {
                self.flush();
                self.grant(Wish::Drill(sources::due(&self.menu.store, self.host().game())?))?;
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
            Wish::Export(form) => self.copy_game(&form)?,
            Wish::Save(path, form) => {
                self.save(&path, form)?;
                self.uncover();
            }
            Wish::Delete(card) => {
                self.writer.submit(Change::Discard(*card));
                self.flush();
                self.menu.back();
            }
            Wish::Close => self.uncover(),
            Wish::Quit => self.wants_to_quit = true,
        }
        Ok(())
    }

    pub(super) fn paste(&mut self, text: &str) -> Result<()> {
        let line = self.screens.last().and_then(Screen::line);
        let games = import::paste(self.host(), text, line.as_ref())?;
        let [record] = &games.records[..] else { return self.offer_games(games) };
        let pasted = record.line();
        // A game with names or notes of its own is opened whole.
        let is_bare = *record == Record::anonymous(pasted.clone());
        match self.screens.last_mut() {
            Some(Screen::Play(screen)) if !screen.game.is_foreign(pasted) => {
                if !screen.go_on_to(pasted)? {
                    self.play_on(pasted.clone(), false)?;
                }
            }
            Some(Screen::Editor(screen)) => screen.editor.set(*pasted.position()),
            Some(Screen::Study(screen)) if is_bare && screen.study.is_continued_by(pasted) => {
                screen.add(pasted)?
            }
            _ => return self.offer_games(games),
        }
        self.notice = games.notice.map(Notice::Refusal).or(self.notice.take());
        Ok(())
    }

    /// Goes on from a game that came from outside, with a lone person on the side to move. If its
    /// moves are `imposed`, a review does not count them as the players' own.
    pub(super) fn play_on(&mut self, line: Line, imposed: bool) -> Result<()> {
        self.menu.settings.puzzle = *line.position();
        let plan = match self.screens.last() {
            Some(Screen::Play(screen)) => screen.game.plan.clone(),
            _ => self.menu.settings.plan(),
        };
        let position = line.position();
        let mover = position.forced_pass().map_or(position.side(), |_| !position.side());
        self.start(plan.with_person_as(mover), line, imposed)
    }

    pub(super) fn start(&mut self, plan: Plan, line: Line, imposed: bool) -> Result<()> {
        let record = if imposed { plan.record_after(line) } else { plan.record(line) };
        self.seat(Shelved::new(plan, record))
    }

    fn begin(&mut self, plan: Plan, line: Line) -> Result<()> {
        if !plan.is_balanced {
            return self.start(plan, line, false);
        }
        self.start_balanced(plan);
        Ok(())
    }

    /// Shows a game or a study in place of every other screen.
    pub(super) fn seat(&mut self, game: Shelved) -> Result<()> {
        self.menu.settings.set(&Field::Game, game.record.line().game().name())?;
        self.leave_screens();
        if game.plan.mode == Mode::Study {
            self.study(game);
        } else {
            self.refit();
            let seed = self.menu.settings.flags.seed();
            self.push(Screen::Play(Box::new(GameScreen::new(&self.kit, game, seed))));
        }
        Ok(())
    }

    fn edit(&mut self, position: Position) {
        self.push(Screen::Editor(Box::new(EditorScreen::new(position))));
    }

    fn blank(&self) -> Record {
        Record::anonymous(Line::new(self.host().game().start()))
    }

    /// Studies `game` over the present screen.
    pub(super) fn study(&mut self, game: Shelved) -> &mut StudyScreen {
        self.refit();
        let study = Study::new(&self.kit, game, true);
        self.push(Screen::Study(Box::new(StudyScreen::new(study))));
        let Some(Screen::Study(study)) = self.screens.last_mut() else { unreachable!() };
        study
    }

    pub(super) fn study_line(&mut self, line: Line) -> &mut Study {
        &mut self.study(Shelved::study(Record::anonymous(line))).study
    }

    pub(super) fn go_home(&mut self) {
        self.leave_screens();
        self.menu.go_home();
    }

    pub(super) fn leave_screens(&mut self) {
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
