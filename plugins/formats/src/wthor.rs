//! WTHOR, the French federation's database: a `.wtb` file of games for each year, with the names
//! of their players in `WTH.JOU` and of their tournaments in `WTH.TRN`.

use std::borrow::Cow;
use std::path::Path;
use std::sync::OnceLock;

use othello_board::Othello;
use othello_core::text::read_bytes;
use othello_core::{Board, Error, Game, Games, Importer, Plugin, Skipped, Source, register};

use crate::moves::Moves;
use crate::{date, fault, notes, players};

// Its bytes could pass for any text, so it is asked first.
register!(
    Plugin::new("wthor", "The French federation's database of tournament games")
        .rank(100)
        .importer(Some(Game::of::<Othello>()), |_| Ok(Wthor))
);

const HEADER: usize = 16;
const GAME: usize = 68;
/// A header that claims more games than this beyond the end is itself damaged.
const MOST_MISSING: usize = 50_000;

struct Wthor;

impl Importer for Wthor {
    fn recognises(&self, source: &Source) -> bool {
        recognises(source)
    }

    fn is_companion(&self, source: &Source) -> bool {
        source.bytes().first_chunk().is_some_and(holds_names)
    }

    fn volume(&self, source: &Source) -> Option<u64> {
        Some(year(source.bytes()).into())
    }

    fn import<'a>(&self, _: Game, source: &'a Source) -> Games<'a> {
        let (names, year) = (Names::beside(source), year(source.bytes()).to_string());
        Box::new(entries(source.bytes(), |_, _| true).map(move |entry| {
            let entry = entry?;
            let mut record = entry.moves.record();
            let [black, white] = entry.players.map(|index| names.player(index));
            record.players = players([Some(&black), Some(&white)]);
            record.event = names.tournament(entry.tournament).into_owned();
            record.awarded = record.ending().is_none().then_some(entry.margin);
            date::read(&mut record, &year);
            Ok(record)
        }))
    }
}

/// There is no magic number, but the day on which a file was made is bytes that no text has.
pub(crate) fn recognises(source: &Source) -> bool {
    let suffix = source.path().and_then(Path::extension);
    matches!(source.bytes(), [19..=21, 0..=99, 1..=12, 1..=31, ..])
        || suffix.is_some_and(|suffix| suffix.eq_ignore_ascii_case("wtb"))
}

/// The year of the games in a file.
pub(crate) fn year(bytes: &[u8]) -> u16 {
    bytes.get(10..).and_then(<[u8]>::first_chunk).map_or(0, |&year| u16::from_le_bytes(year))
}

/// Such a file counts its names, and no games.
fn holds_names(header: &[u8; HEADER]) -> bool {
    header[4..8] == [0; 4] && header[8..10] != [0, 0]
}

/// One game, with its moves checked.
pub(crate) struct Entry {
    pub tournament: u16,
    pub players: [u16; 2],
    /// Black's. The score is all that is known of the end of a game that stops early.
    pub margin: i32,
    pub moves: Moves,
}

/// The games of a file. Its length says how many there are, whatever its header claims.
///
/// `is_wanted` gets each game's tournament and players, before the slow check of its moves.
pub(crate) fn entries(
    bytes: &[u8],
    mut is_wanted: impl FnMut(u16, [u16; 2]) -> bool + Send,
) -> impl Iterator<Item = Result<Entry, Skipped>> + Send {
    let fault = |reason, message: &str| Some(fault::unplaced(reason, message));
    let (header, body) = bytes.split_first_chunk().unwrap_or((&[0; HEADER], &[]));
    let claimed = u32::from_le_bytes([header[4], header[5], header[6], header[7]]) as usize;
    let refusal = match header {
        _ if bytes.len() < HEADER => fault(Skipped::CUT_SHORT, "the WTHOR header is cut short"),
        _ if holds_names(header) => fault(
            Skipped::OTHER_GAME,
            "this WTHOR file holds names: the games are in the .wtb files",
        ),
        [.., 1, _, _] => fault(Skipped::OTHER_GAME, "this WTHOR file holds puzzles, not games"),
        [.., 0 | 8, _, _, _] => None,
        _ => fault(Skipped::OTHER_SIZE, "this WTHOR file is not of games on 8x8"),
    };
    let (games, rest) = if refusal.is_some() { &[] } else { body }.as_chunks::<GAME>();
    let (whole, is_cut) = (games.len(), !rest.is_empty());
    let lost = match claimed.saturating_sub(whole) {
        _ if refusal.is_some() => 0,
        0 => usize::from(is_cut),
        missing @ ..=MOST_MISSING => missing,
        _ => 1,
    };
    let message = format!("the file ends after {whole} whole games: its header has {claimed}");
    let lost = (0..lost).filter_map(move |_| fault(Skipped::CUT_SHORT, &message));
    let wanted = games.iter().filter(move |game| {
        let [tournament, black, white] = indexes(game);
        is_wanted(tournament, [black, white])
    });
    wanted.map(entry).chain(refusal.into_iter().chain(lost).map(Err))
}

/// Those of a game's tournament, of Black and of White.
fn indexes(bytes: &[u8; GAME]) -> [u16; 3] {
    [0, 2, 4].map(|at| u16::from_le_bytes([bytes[at], bytes[at + 1]]))
}

fn entry(bytes: &[u8; GAME]) -> Result<Entry, Skipped> {
    let [tournament, black, white] = indexes(bytes);
    let codes = &bytes[8..];
    let count = codes.iter().rposition(|&code| code != 0).map_or(0, |last| last + 1);
    let squares = codes[..count].iter().map(|code| match (code / 10, code % 10) {
        (row @ 1..=8, column @ 1..=8) => 8 * (row - 1) + column - 1,
        _ => u8::MAX,
    });
    let (moves, end) = Moves::checked(Othello::start(), squares)
        .map_err(|cause| Skipped::new(Skipped::ILLEGAL_MOVE, cause))?;
    let margin = 2 * i32::from(bytes[6]) - 64;
    if margin > 64 || end.is_some_and(|end| end != margin) {
        let message = format!("the moves do not give Black the recorded {} discs", bytes[6]);
        return Err(Skipped::new("a score that does not fit the moves", Error::new(message)));
    }
    Ok(Entry { tournament, players: [black, white], margin, moves })
}

/// The name files. Where one is missing, numbers stand in for its names.
pub(crate) struct Names {
    players: NameFile,
    tournaments: NameFile,
}

impl Names {
    pub fn beside(source: &Source) -> Self {
        let read = |suffix, width| source.path().and_then(|path| names(path, suffix, width));
        Self {
            players: read("jou", 20).unwrap_or_default(),
            tournaments: read("trn", 26).unwrap_or_default(),
        }
    }

    pub fn player(&self, index: u16) -> Cow<'_, str> {
        let name = self.players.get(index);
        name.map_or_else(|| format!("Player {index}").into(), Cow::from)
    }

    pub fn tournament(&self, index: u16) -> Cow<'_, str> {
        let name = self.tournaments.get(index);
        name.map_or_else(|| format!("Tournament {index}").into(), Cow::from)
    }
}

/// The names in the file with `suffix`, in either case, in the folder of `games`.
fn names(games: &Path, suffix: &str, width: usize) -> Option<NameFile> {
    let folder = games.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    let path = paths
        .filter(|it| it.extension().is_some_and(|it| it.eq_ignore_ascii_case(suffix)))
        .min()?;
    let bytes = read_bytes(&path, (HEADER + (width << 16)) as u64).ok()?;
    let decoded = vec![OnceLock::new(); bytes.len().checked_sub(HEADER)? / width];
    Some(NameFile { bytes, width, decoded })
}

/// A year's games use few of the names, so each is decoded when it is first needed.
#[derive(Default)]
struct NameFile {
    bytes: Vec<u8>,
    width: usize,
    decoded: Vec<OnceLock<String>>,
}

impl NameFile {
    fn get(&self, index: u16) -> Option<&str> {
        let index = usize::from(index);
        Some(self.decoded.get(index)?.get_or_init(|| {
            let field = self.bytes[HEADER + index * self.width..][..self.width].iter();
            let latin1: String =
                field.take_while(|&&it| it != 0).map(|&it| char::from(it)).collect();
            notes::short(latin1.trim())
        }))
    }
}
