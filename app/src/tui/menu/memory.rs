//! The settings that are remembered from one start to the next.
//!
//! Each is kept with the value that it replaced. Where the config has changed that value since, the
//! config wins. So do the flags of the command line.

use othello_core::{PluginKind, Side};
use othello_host::Result;
use othello_play::store::{Change, Preference, Store};

use super::field::{Field, Seat};
use super::settings::Settings;
use crate::args::EngineArgs;

const SEATS: [(&str, Seat); 3] = [
    ("black", Seat::Side(Side::Black)),
    ("white", Seat::Side(Side::White)),
    ("analyst", Seat::Analyst),
];

/// The fields that are remembered under a fixed key. An option's key is its seat's and its own.
fn keys() -> Vec<(String, Field)> {
    let plain = [
        ("colour", Field::Colour),
        ("clock", Field::Clock),
        ("opening", Field::Start),
        ("opening_list", Field::OpeningList),
        ("ponder", Field::Ponder),
        ("theme", Field::Theme),
        ("empties", Field::Empties),
        ("stable", Field::Stable),
        ("numbers", Field::Numbers),
    ];
    let seated = SEATS.into_iter().flat_map(|(name, seat)| {
        let kinds = [PluginKind::Searcher, PluginKind::Evaluator, PluginKind::Book];
        let plugins = kinds.map(|kind| (kind.to_string(), Field::Plugin(seat, kind)));
        let own = [
            ("engine", Field::Engine(seat)),
            ("time", Field::Time(seat)),
            ("depth", Field::Depth(seat)),
        ];
        let all = own.map(|(key, field)| (key.to_owned(), field)).into_iter().chain(plugins);
        all.map(move |(key, field)| (format!("{name} {key}"), field))
    });
    plain.map(|(key, field)| (key.to_owned(), field)).into_iter().chain(seated).collect()
}

fn key_of(field: &Field) -> Option<String> {
    match field {
        Field::Option(seat, key) => Some(format!("{} {key}", SEATS[seat.index()].0)),
        _ => keys().into_iter().find(|it| it.1 == *field).map(|it| it.0),
    }
}

fn field_of(key: &str) -> Option<Field> {
    keys().into_iter().find(|it| it.0 == key).map(|it| it.1).or_else(|| {
        let (name, option) = key.split_once(' ')?;
        Some(Field::Option(SEATS.iter().find(|it| it.0 == name)?.1, option.to_owned()))
    })
}

/// The seat whose engine `field` is a part of. Its time outlasts a change of engine.
fn engine_of(field: &Field) -> Option<Seat> {
    match field {
        Field::Engine(seat)
        | Field::Plugin(seat, _)
        | Field::Depth(seat)
        | Field::Option(seat, _) => Some(*seat),
        _ => None,
    }
}

impl Settings {
    /// Sets a field as the user has asked, and remembers that.
    pub fn choose(&mut self, field: &Field, text: &str) -> Result<()> {
        let before = self.value(field);
        self.set(field, text)?;
        let value = self.value(field);
        match field {
            _ if value == before => {}
            Field::Archives => self.remember_archives(),
            Field::Name => self.unsaved.extend(Preference::NAME.set(&value)),
            _ if key_of(field).is_some() => {
                let new_engine = engine_of(field).filter(|_| matches!(field, Field::Engine(_)));
                let is_replaced = |old: &Field| {
                    old == field || new_engine.is_some_and(|it| engine_of(old) == Some(it))
                };
                self.chosen.retain(|(old, _)| !is_replaced(old));
                self.chosen.push((field.clone(), value));
                self.remember_menu()?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Goes to the other value of a field that has two.
    pub fn toggle(&mut self, field: &Field) -> Result<()> {
        self.neighbour(field, true).map_or(Ok(()), |value| self.choose(field, &value))
    }

    /// What the store must now be told.
    pub fn take_changes(&mut self) -> Vec<Change> {
        std::mem::take(&mut self.unsaved)
    }

    pub(super) fn recall(&mut self, store: &Store) {
        self.set_archives(&store.archives(&self.host.config().tui.archives));
        self.name = Preference::NAME.get(store).unwrap_or_default();
        let Ok(mut plain) = Self::new(self.host.clone(), EngineArgs::default()) else { return };
        let has_engine =
            self.flags.engine.is_some() || self.flags.overrides.get() != Default::default();
        for [key, value, default] in Preference::MENU.get(store).unwrap_or_default() {
            let Some(field) = field_of(&key).filter(|it| plain.value(it) == default) else {
                continue;
            };
            let is_flagged =
                has_engine && (engine_of(&field).is_some() || matches!(field, Field::Time(_)));
            // An engine that the config no longer has is forgotten.
            if plain.set(&field, &value).is_ok() && (is_flagged || self.set(&field, &value).is_ok())
            {
                self.chosen.push((field, value));
            }
        }
    }

    pub(super) fn remember_archives(&mut self) {
        let chosen = self.archives.paths().iter().filter_map(|path| std::path::absolute(path).ok());
        let both = [chosen.collect(), self.host.config().tui.archives.clone()];
        self.unsaved.extend(Preference::ARCHIVES.set(&both));
    }

    fn remember_menu(&mut self) -> Result<()> {
        let mut plain = Self::new(self.host.clone(), EngineArgs::default())?;
        let rows = self.chosen.iter().filter_map(|(field, value)| {
            let default = plain.value(field);
            plain.set(field, value).ok()?;
            Some([key_of(field)?, value.clone(), default])
        });
        self.unsaved.extend(Preference::MENU.set(&rows.collect()));
        Ok(())
    }
}
