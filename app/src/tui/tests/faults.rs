use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use othello_board::{Move, OthelloBoard};
use othello_core::{
    Board as _, Error, EvaluatorUse, Plugin, Progress, Report, Request, Result, Searcher,
};
use othello_host::Host;

use super::*;

type Fault = fn() -> Result<Report<Move>>;

/// Has its fault in its first two searches, even if it is rebuilt.
struct Flaky(Arc<AtomicU32>, Fault);

impl Searcher<OthelloBoard<8>> for Flaky {
    fn search(
        &mut self,
        request: &Request<'_, OthelloBoard<8>>,
        _: Progress<'_, Move>,
    ) -> Result<Report<Move>> {
        match self.0.fetch_add(1, Ordering::Relaxed) {
            0 | 1 => self.1(),
            _ => Ok(Report::new(request.board.moves().next().unwrap())),
        }
    }
}

/// A game in which the engine has just failed to answer f5.
fn failed(fault: Fault) -> Tui {
    let searches = Arc::new(AtomicU32::new(0));
    let plugin = Plugin::new("flaky", "Fails twice")
        .evaluator_use(EvaluatorUse::Never)
        .searcher(move |_| Ok(Flaky(Arc::clone(&searches), fault)));
    let add = |host: &mut Host| {
        let mut registry = host.registry().clone();
        registry.add(plugin).unwrap();
        *host = host.with_registry(registry);
    };
    let mut tui = Tui::with("othello", "flaky", "exporters = []", add);
    tui.keys("21f5\n").settle().shows("White's engine failed").shows("flaky");
    assert_eq!(tui.transcript(), "f5");
    tui
}

#[test]
fn an_engine_that_fails_is_named_and_can_be_tried_again() {
    let faults: [(Fault, &str); 3] = [
        (|| panic!("oops"), "oops"),
        (|| Err(Error::new("weary")), "weary"),
        (|| Ok(Report::new(Move::PASS)), "illegal"),
    ];
    for (fault, cause) in faults {
        let mut tui = failed(fault);
        tui.shows(cause).keys("t").settle().shows(cause).keys("t").settle();
        assert_eq!(tui.transcript(), "f5f4");
    }
}

#[test]
fn a_failure_costs_a_move_and_not_the_game() {
    let mut tui = failed(|| panic!("oops"));
    insta::assert_snapshot!("engine_failed", tui.screen());
    assert_eq!(tui.click("d6").keys("c3\n").settle().transcript(), "f5d6c3");
    tui.shows("engine failed").keys("s").shows("Black to move").keys("\x1b\t\n").settle();
    assert_eq!(tui.game().record().line().moves().len(), 6);
    assert_eq!(tui.game().fault, None);
}

#[test]
fn logs_that_cannot_be_written_leave_the_result_on_screen() {
    let mut tui = Tui::with("othello", "greedy", "log_folder = 'config.toml/logs'", |_| {});
    tui.keys("1").paste(WIPE_OUT).shows("Black wins 13-0 (+64)").shows("cannot save");
}
