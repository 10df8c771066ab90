//! NegaScout against plain negamax, which has no pruning, ordering or table to get wrong.

use std::fs;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering};
use std::time::Duration;

use othello_board::{Othello, Othello4, Othello6, OthelloBoard};
use othello_core::simd::Level;
use othello_core::{
    Board, Choice, EngineSpec, Evaluator, EvaluatorContext, Game, Limits, Notation, Options,
    Playable, PluginKind, Report, Request, Score, ScoreKind, Searcher, SearcherContext, Setup,
    Side, Stop, Unit, Value, Worker, random, value,
};

struct Rig<B: Board> {
    evaluator: Arc<dyn Evaluator<B>>,
    searcher: Box<dyn Searcher<B>>,
}

impl<B: Playable> Rig<B> {
    fn new(evaluator: &str, threads: usize, simd: Level, flags: &[(&str, bool)]) -> Self {
        let registry = othello_builtin::registry().unwrap();
        let plugin = registry.find_for(PluginKind::Evaluator, evaluator, Game::of::<B>()).unwrap();
        let mut context = EvaluatorContext::new(plugin.complete(&Options::default()).unwrap());
        context.simd = simd;
        let evaluator = plugin.build_evaluator::<B>(&context).unwrap();

        let plugin = registry.find(PluginKind::Searcher, "negascout").unwrap();
        let mut options = Options::default();
        flags.iter().for_each(|&(name, flag)| options.set(name, Value::Flag(flag)));
        let options = plugin.complete(&options).unwrap();
        let mut context = SearcherContext::new(options, Some(Arc::clone(&evaluator)));
        (context.threads, context.hash_mib, context.simd) = (threads, 1, simd);
        Self { evaluator, searcher: plugin.build_searcher(&context).unwrap() }
    }

    fn search(&mut self, board: B, limits: Limits, candidates: usize) -> Report<B::Move> {
        let mut request = Request::new(board, limits);
        request.candidates = candidates;
        self.searcher.new_game();
        self.searcher.search(&request, &mut |_| {}).unwrap()
    }

    fn negamax(&self, board: &B, depth: u32) -> i32 {
        if board.moves().len() == 0 {
            return value::of_result::<B>(board.result(), 0, self.evaluator.unit());
        }
        if depth == 0 {
            return self.evaluator.worker().position(board);
        }
        board.moves().map(|mv| self.value_of(board, mv, depth)).max().unwrap()
    }

    fn value_of(&self, board: &B, mv: B::Move, depth: u32) -> i32 {
        -self.negamax(&board.play(mv), depth - u32::from(Some(mv) != B::PASS))
    }

    /// Every candidate has the score of negamax, and the first is the best.
    fn assert_agrees(&mut self, board: B, depth: u32, candidates: usize) {
        let report = self.search(board, Limits::depth(depth), candidates);
        let sees_the_end = board.moves_left().unwrap() <= depth;
        assert_eq!(report.kind == ScoreKind::Exact, sees_the_end, "{board:?}");
        let score = |value| value::to_score::<B>(value, self.evaluator.unit(), report.kind);
        let mut values: Vec<_> =
            board.moves().map(|mv| (self.value_of(&board, mv, depth), mv)).collect();
        values.sort_by_key(|&(value, _)| -value);
        assert_eq!(report.candidates.len(), candidates.min(values.len()));
        for (candidate, &(value, _)) in report.candidates.iter().zip(&values) {
            assert_eq!(candidate.score, score(value), "{board:?} at depth {depth}");
            assert!(values.contains(&(value, candidate.mv)), "{board:?} at depth {depth}");
        }
    }
}

/// Positions of random games that have `left` empty squares.
fn positions<B: Playable>(left: u32, count: usize) -> impl Iterator<Item = B> {
    let position = move |seed| {
        let (mut board, mut generator) = (B::start(), random::generator(seed));
        while board.moves_left()? > left {
            board = board.play(random::pick(&mut generator, board.moves())?);
        }
        (board.moves().len() > 0).then_some(board)
    };
    (0..).filter_map(position).take(count)
}

/// Plain alpha-beta to the end of the game, for positions too large for negamax.
fn perfect<B: Board>(board: &B, mut alpha: i32, beta: i32) -> i32 {
    if board.moves().len() == 0 {
        return board.result();
    }
    for mv in board.moves() {
        alpha = alpha.max(-perfect(&board.play(mv), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

const FULL_WIDTH: (&str, bool) = ("probcut", false);

#[test]
fn estimates_equal_negamax() {
    for (evaluator, threads, table) in [
        ("classic", 1, true),
        ("classic", 3, true),
        ("pattern", 1, true),
        ("discs", 1, true),
        ("mobility", 1, false),
    ] {
        let mut rig =
            Rig::<Othello>::new(evaluator, threads, Level::best(), &[FULL_WIDTH, ("table", table)]);
        for (left, depth) in [(56, 6), (44, 1), (40, 2), (36, 3), (30, 4), (16, 5), (11, 7), (9, 8)]
        {
            for (board, candidates) in positions(left, 6).zip([1, 1, 3, 64].into_iter().cycle()) {
                rig.assert_agrees(board, depth, candidates);
            }
        }
    }
}

#[test]
fn small_endgames_equal_negamax_on_every_size_and_level() {
    fn check<B: Playable>(simd: Level) {
        for evaluator in ["classic", "discs"] {
            let mut rig = Rig::<B>::new(evaluator, 1, simd, &[]);
            for board in (1..=8).flat_map(|left| positions::<B>(left, 25)) {
                rig.assert_agrees(board, Limits::MAX_DEPTH, 2);
            }
        }
    }
    Level::supported().for_each(check::<Othello>);
    check::<Othello6>(Level::best());
    check::<Othello4>(Level::best());
}

#[test]
fn a_solve_gives_the_perfect_result_and_a_line_that_reaches_it() {
    let flags: [&[_]; 3] = [&[], &[], &[("wld", true)]];
    let mut rigs = [("pattern", 1, flags[0]), ("discs", 3, flags[1]), ("classic", 2, flags[2])]
        .map(|(name, threads, flags)| Rig::<Othello>::new(name, threads, Level::best(), flags));
    for board in positions::<Othello>(12, 12).chain(positions(15, 2)) {
        let result = perfect(&board, -65, 65);
        let [first, second, wld] =
            rigs.each_mut().map(|rig| rig.search(board, Limits::depth(Limits::MAX_DEPTH), 1));
        assert_eq!(wld.score, Score::Outcome(result.signum() as i8));
        for report in [first, second] {
            assert_eq!((report.score, report.kind), (Score::Discs(100 * result), ScoreKind::Exact));
            let end = report.pv().into_iter().fold(board, |board, mv| board.play(mv));
            let sign = if end.side() == board.side() { 1 } else { -1 };
            assert_eq!((end.moves().len(), sign * end.result()), (0, result), "{board:?}");
        }
    }
}

/// Threads take estimates and their lines from each other.
#[test]
fn many_threads_give_the_lines_of_their_scores() {
    let mut rig = Rig::<Othello>::new("pattern", 16, Level::best(), &[FULL_WIDTH]);
    for board in positions::<Othello>(40, 8) {
        let report = rig.search(board, Limits::depth(8), 2);
        for candidate in &report.candidates {
            let play = |board: Othello, mv| {
                assert!(board.moves().any(|it| it == mv), "{board:?}");
                board.play(mv)
            };
            let line = candidate.pv();
            let end = line.iter().copied().fold(board, play);
            let sign = if end.side() == board.side() { 1 } else { -1 };
            let depth = line.iter().filter(|&&it| Some(it) != Othello::PASS).count() as u32;
            assert!((3..=8).contains(&depth), "{board:?} has a line of {depth}");
            assert_eq!(candidate.score, Score::Discs(sign * rig.negamax(&end, 8 - depth)));
        }
    }
}

/// These are deep enough to be ordered by the sizes of their proofs, which `classic`'s are not.
#[test]
fn larger_solves_agree_on_any_threads_with_a_tiny_table() {
    let mut rigs = [("classic", 1), ("nnue", 1), ("nnue", 2), ("nnue", 16)]
        .map(|(name, threads)| Rig::<Othello>::new(name, threads, Level::best(), &[]));
    for board in positions::<Othello>(19, 6) {
        let reports =
            rigs.each_mut().map(|rig| rig.search(board, Limits::depth(Limits::MAX_DEPTH), 1));
        for report in &reports {
            let end = report.pv().into_iter().fold(board, |board, mv| board.play(mv));
            let result = if end.side() == board.side() { end.result() } else { -end.result() };
            assert_eq!((end.moves().len(), Score::Discs(100 * result)), (0, reports[0].score));
            assert_eq!((report.score, report.kind), (reports[0].score, ScoreKind::Exact));
        }
    }
}

/// Set-ups have holes, islands and lopsided colours that no game reaches.
#[test]
fn scattered_discs_are_solved_on_every_size() {
    fn check<const SIZE: u8>() {
        let mut rigs = ["discs", "classic"].map(|name| Rig::new(name, 1, Level::best(), &[]));
        for seed in 0..300 {
            let mask = |index| random::derive(seed, index);
            let line = |index| mask(index) % u64::from(SIZE);
            let hole = |it| 1 << (8 * line(10 + it) + line(30 + it));
            let holes = (0..=seed % 11).map(hole).fold(0, |holes, it: u64| holes | it);
            let discs = OthelloBoard::<SIZE>::SQUARES & !holes;
            let black =
                [mask(0), mask(0) & mask(1), mask(0) & mask(1) & mask(2)][seed as usize % 3];
            let setup = Setup::new(discs & black, discs & !black, Side::BOTH[seed as usize % 2]);
            let board = OthelloBoard::<SIZE>::from_setup(&setup).unwrap();
            if board.moves().len() == 0 {
                continue;
            }
            let expected = (Score::Discs(100 * perfect(&board, -65, 65)), ScoreKind::Exact);
            for rig in &mut rigs {
                let report = rig.search(board, Limits::depth(Limits::MAX_DEPTH), 1);
                assert_eq!((report.score, report.kind), expected, "{board:?}");
            }
        }
    }
    check::<8>();
    check::<6>();
    check::<4>();
}

#[test]
fn an_error_model_needs_numbers_and_witnesses() {
    let witness = "{ masks = ['1', '0', '0'], side = 'black', score = 100 }";
    let path = format!("{}/error-model-{}.toml", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let mut spec = EngineSpec::new("negascout");
    (spec.evaluator, spec.hash_mib) = (Some(Choice::new("discs")), 1);
    spec.searcher.options.set("error_model", Value::Text(path.clone()));
    let registry = othello_builtin::registry().unwrap();
    let fault = |weight: &str, witnesses: &str| {
        let model = format!("model.weights = [{weight}, 0, 0, 0, 0, 0, 0, 0]");
        fs::write(&path, format!("version = 1\n{model}\nwitnesses = [{witnesses}]")).unwrap();
        let built = registry.engine(Game::of::<Othello>(), &spec);
        fs::remove_file(&path).unwrap();
        built.err().map(|cause| cause.to_string())
    };
    assert_eq!(fault("5", witness), None);
    for weight in ["nan", "-inf", "1e39"] {
        assert!(fault(weight, witness).unwrap().ends_with("a weight is a NaN or an infinity"));
    }
    assert!(fault("5", "").unwrap().contains("it has no witnesses"));
}

#[test]
fn a_wipe_out_in_one_is_exact_at_once() {
    let moves = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5"];
    let board = moves.iter().fold(Othello::start(), |it, mv| it.play(it.parse_move(mv).unwrap()));
    for evaluator in ["pattern", "classic"] {
        let mut rig = Rig::<Othello>::new(evaluator, 1, Level::best(), &[]);
        let report = rig.search(board, Limits::nodes(10_000), 1);
        assert_eq!((report.score, report.kind), (Score::Discs(6400), ScoreKind::Exact));
    }
}

#[test]
fn white_wins_4x4_by_ten() {
    let mut rig = Rig::<Othello4>::new("classic", 1, Level::best(), &[]);
    let report = rig.search(Othello4::start(), Limits::default(), 1);
    assert_eq!((report.score, report.kind), (Score::Discs(-1000), ScoreKind::Exact));
}

#[test]
fn limited_searches_repeat_on_every_level() {
    let boards = || positions::<Othello>(40, 2).chain(positions(17, 2));
    let limits = [Limits::depth(7), Limits::nodes(30_000), Limits::nodes(1 << 20)];
    let run = |simd| {
        let mut rig = Rig::<Othello>::new("classic", 1, simd, &[]);
        let searches = boards().flat_map(|board| limits.map(|limits| (board, limits)));
        searches.map(|(board, limits)| rig.search(board, limits, 1)).collect::<Vec<_>>()
    };
    let expected = run(Level::best());
    Level::supported().for_each(|simd| assert_eq!(run(simd), expected, "{simd}"));
}

#[test]
fn an_interrupted_search_reports_its_last_whole_depth() {
    let mut rig = Rig::<Othello>::new("classic", 1, Level::best(), &[]);
    for board in positions::<Othello>(40, 4) {
        let cut = rig.search(board, Limits::nodes(20_000), 1);
        assert_eq!(cut.score, rig.search(board, Limits::depth(cut.depth), 1).score);
    }
}

/// Raises a stop at its last score.
struct Countdown {
    inner: Arc<dyn Evaluator<Othello>>,
    scores_left: AtomicI64,
    stop: Stop,
}

impl Evaluator<Othello> for Countdown {
    fn worker(&self) -> Box<dyn Worker<Othello> + '_> {
        let mut inner = self.inner.worker();
        Box::new(move |board: &Othello| {
            if self.scores_left.fetch_sub(1, Ordering::Relaxed) == 0 {
                self.stop.raise();
            }
            inner.position(board)
        })
    }

    fn unit(&self) -> Unit {
        self.inner.unit()
    }
}

#[test]
fn a_timed_search_that_is_cut_off_plays_a_move_that_has_just_proved_better() {
    let rig = Rig::<Othello>::new("pattern", 1, Level::best(), &[]);
    let registry = othello_builtin::registry().unwrap();
    let plugin = registry.find(PluginKind::Searcher, "negascout").unwrap();
    let (mut generator, mut board, mut changes) = (random::generator(1), Othello::start(), 0);
    for _ in 0..30 {
        board = board.play(random::pick(&mut generator, board.moves()).unwrap());
        for scores in (2000..12_000).step_by(1000) {
            let request = Request::new(board, Limits::time(Duration::from_secs(600)));
            let (inner, stop) = (Arc::clone(&rig.evaluator), request.stop.clone());
            let evaluator = Arc::new(Countdown { inner, scores_left: scores.into(), stop });
            let options = plugin.complete(&Options::default()).unwrap();
            let mut context = SearcherContext::<Othello>::new(options, Some(evaluator));
            (context.threads, context.hash_mib) = (1, 1);
            let (mut searcher, mut last) = (plugin.build_searcher(&context).unwrap(), None);
            let report = searcher.search(&request, &mut |it| last = Some(it.best)).unwrap();
            if let Some(favourite) = last.filter(|&it| it != report.best) {
                let value = |mv| rig.value_of(&board, mv, report.depth + 1);
                assert!(value(report.best) > value(favourite), "{board:?}");
                changes += 1;
            }
        }
    }
    assert!(changes > 0);
}
