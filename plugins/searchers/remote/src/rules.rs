//! What each protocol asks of a program, in words for an author whose program has failed a check.

// An engine's error is text, since it may come from a child process. These words tell its kind.
pub(crate) const TIMED_OUT: &str = "reached its `timeout`";
pub(crate) const REFUSED: &str = "refused";
pub(crate) const UNANSWERED: &str = "without answering";

/// The checks of an outside program, from the most basic on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Check {
    Start,
    FirstMove,
    NewGame,
    Opening,
    Pass,
    Time,
    Games,
}

impl Check {
    pub fn name(self) -> &'static str {
        match self {
            Self::Start => "starting",
            Self::FirstMove => "the first move",
            Self::Opening => "a given opening",
            Self::NewGame => "a new game",
            Self::Pass => "a pass",
            Self::Time => "keeping time",
            Self::Games => "whole games",
        }
    }

    /// The rule of `protocol` that is a likely cause of `problem`. A crash or a hang may come at any
    /// step, so it points to a rule only at some.
    pub fn broken_rule(self, protocol: &str, problem: &str) -> Option<&'static str> {
        let is_likely = match self {
            Self::Start => problem.contains(TIMED_OUT) || problem.contains(REFUSED),
            Self::FirstMove | Self::Time if problem.contains(TIMED_OUT) => true,
            Self::Pass => true,
            _ => !problem.contains(UNANSWERED),
        };
        self.rule(protocol).filter(|_| is_likely)
    }

    fn rule(self, protocol: &str) -> Option<&'static str> {
        Some(match (protocol, self) {
            ("gtp", Self::Start) => {
                "answer every command with `= TEXT`, or with `? TEXT` if you do not know it, and then \
                 an empty line; flush standard output after each answer"
            }
            ("gtp", Self::FirstMove) => {
                "answer `genmove black` with a square, as in `= f5`; row 1 is at the top, and Black \
                 starts on e4 and d5"
            }
            ("gtp", Self::Opening) => {
                "`play COLOUR SQUARE` makes a move for either colour, your own too, and flips discs in \
                 all eight directions"
            }
            ("gtp", Self::NewGame) => "`clear_board` brings back the start, with Black to move",
            ("gtp", Self::Pass) => {
                "a pass is never sent, so one colour may move twice in a row: take the colour from \
                 each `play` and `genmove`"
            }
            ("gtp", Self::Time) => {
                "`time_left COLOUR SECONDS 1` gives the time for the next move; answer within it"
            }
            ("gtp", Self::Games) => "`genmove` also plays its move on your board",
            ("nboard", Self::Start) => {
                "answer `ping N` with `pong N`, and ignore lines that you do not know; flush \
                 standard output after each line"
            }
            ("nboard", Self::FirstMove) => {
                "answer `go` with a square, as in `=== F5`; row 1 is at the top, and `*` is Black"
            }
            ("nboard", Self::Opening | Self::NewGame | Self::Games) => {
                "`set game GGF` replaces your game: start from its `BO`, and make every move"
            }
            ("nboard", Self::Pass) => "a pass is the move `PA`, and a game may end with one",
            ("nboard", Self::Time) => {
                "read your input while you search: a `ping` ends the search, and gets its `pong`"
            }
            _ => return None,
        })
    }
}
