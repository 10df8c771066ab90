//! Which property stands for what in a record. Those that begin with `X` are our own.

/// The time of day.
pub const TIME: &str = "XT";
/// `name:value`, a tag that SGF has no property for.
pub const TAG: &str = "XN";
/// A glyph of PGN that is none of the [`MARKS`].
pub const GLYPH: &str = "XG";
/// The glyphs 1 to 6.
pub const MARKS: [(&str, &str); 6] =
    [("TE", "1"), ("BM", "1"), ("TE", "2"), ("BM", "2"), ("IT", ""), ("DO", "")];

/// SGF's properties for what PGN has names for.
const RENAMED: [(&str, &str); 8] = [
    ("RO", "Round"),
    ("PC", "Site"),
    ("BR", "BlackElo"),
    ("WR", "WhiteElo"),
    ("AN", "Annotator"),
    ("SO", "Source"),
    ("GN", "Title"),
    ("ON", "Opening"),
];
/// What a record's name for any other property of the root begins with.
const PREFIX: &str = "SGF_";

/// What a property is part of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Move,
    SetUp,
    /// The game's players, date and the like.
    Header,
    Comment,
    Mark,
    /// What is drawn on the board, or said of a node.
    Markup,
    /// A tag in the root, and markup elsewhere.
    Other,
}

pub fn role(name: &str) -> Role {
    match name {
        "B" | "W" => Role::Move,
        "AB" | "AW" | "AE" | "PL" => Role::SetUp,
        "GM" | "FF" | "CA" | "SZ" | "PB" | "PW" | "EV" | "DT" | "RE" | TIME => Role::Header,
        "C" => Role::Comment,
        "TE" | "BM" | "IT" | "DO" | GLYPH => Role::Mark,
        "LB" | "TR" | "CR" | "SQ" | "MA" | "AR" | "LN" | "DD" | "SL" | "N" | "V" => Role::Markup,
        _ => Role::Other,
    }
}

/// Whether `name` can be written as a property that plays no part in the game.
pub fn is_free(name: &str) -> bool {
    let is_name = !name.is_empty() && name.bytes().all(|it| it.is_ascii_uppercase());
    is_name && name != TAG && matches!(role(name), Role::Markup | Role::Other)
}

pub fn tag_name(property: &str) -> String {
    let renamed = RENAMED.iter().find(|it| it.0 == property);
    renamed.map_or_else(|| format!("{PREFIX}{property}"), |it| it.1.to_owned())
}

/// The reverse of [`tag_name`].
pub fn property_name(tag: &str) -> Option<&str> {
    let renamed = RENAMED.iter().find(|it| it.1 == tag).map(|it| it.0);
    let property = renamed.or_else(|| tag.strip_prefix(PREFIX))?;
    (is_free(property) && role(property) == Role::Other && tag_name(property) == tag)
        .then_some(property)
}

pub fn glyph(name: &str, value: &str) -> Option<u8> {
    let value = match name {
        GLYPH => return value.parse().ok(),
        "IT" | "DO" => "",
        _ if value == "2" => value,
        _ => "1",
    };
    MARKS.into_iter().zip(1..).find(|it| it.0 == (name, value)).map(|it| it.1)
}
