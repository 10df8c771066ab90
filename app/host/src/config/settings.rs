//! The settings of all files, indexed so that a look-up does not read them all.

use std::collections::HashMap;

use super::Setting;

#[derive(Clone, Debug, Default)]
pub struct Settings {
    all: Vec<Setting>,
    /// The places in `all` of the keys that begin with the same two parts.
    groups: HashMap<String, Vec<usize>>,
    engine_names: Vec<String>,
}

impl Settings {
    pub fn new(all: Vec<Setting>) -> Self {
        let mut settings = Self::default();
        for (place, key) in all.iter().map(Setting::key).enumerate() {
            let group = settings.groups.entry(group_name(&key)).or_default();
            if let (["engines", name, ..], []) = (&key[..], &group[..]) {
                settings.engine_names.push((*name).to_owned());
            }
            group.push(place);
        }
        Self { all, ..settings }
    }

    pub fn all(&self) -> &[Setting] {
        &self.all
    }

    /// Those whose keys have the same first two parts as `key`.
    pub fn near(&self, key: &[&str]) -> impl DoubleEndedIterator<Item = &Setting> + use<'_> {
        self.groups.get(&group_name(key)).into_iter().flatten().map(|&place| &self.all[place])
    }

    pub fn engine_names(&self) -> &[String] {
        &self.engine_names
    }
}

fn group_name(key: &[&str]) -> String {
    key[..key.len().min(2)].join(".")
}
