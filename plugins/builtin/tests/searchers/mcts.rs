use std::time::Duration;

use othello_core::{EngineSpec, Limits, Line, Move, Report, Score, ScoreKind, Turn, Value};

use crate::{after, engine, game, random_game, repetition, spec, survey, think, wins};

fn mcts(name: &str, simulations: i64) -> EngineSpec {
    spec(name, &[("simulations", Value::Int(simulations))])
}

fn visits(report: &Report<Move>) -> Vec<u64> {
    report.candidates.iter().map(|candidate| candidate.visits.unwrap()).collect()
}

fn total_visits(report: &Report<Move>) -> u64 {
    visits(report).iter().sum()
}

fn midgame() -> Line {
    after(game("othello"), "f5d6c3d3c4f4f6f3e6e7")
}

#[test]
fn every_simulation_is_a_visit_to_one_move_on_any_number_of_threads() {
    let line = midgame();
    for threads in 1..=3 {
        let mut spec = mcts("mcts", 1000);
        spec.threads = threads;
        let [report, again] =
            [(); 2].map(|()| survey(&mut *engine(line.game(), &spec), &line, Limits::default()));
        assert_eq!((report.nodes, total_visits(&report)), (1000, 1000));
        assert_eq!(report.candidates.len(), line.position().moves().len());
        assert!(visits(&report).is_sorted_by(|a, b| a >= b));
        assert!(matches!(report.score, Score::WinRate(0.2..0.8)), "{}", report.score);
        assert_eq!(report.candidates, again.candidates);
    }
}

#[test]
fn the_first_limit_ends_the_search() {
    let line = midgame();
    let hour = Limits::time(Duration::from_secs(3600));
    for (simulations, limits, expected) in [
        (0, Limits::nodes(123), 123),
        (0, Limits::depth(2), 2000),
        (500, Limits::nodes(123), 123),
        (500, Limits::nodes(900), 500),
        (500, hour, 500),
        (2500, Limits::depth(1), 2500),
    ] {
        let mut engine = engine(line.game(), &mcts("mcts", simulations));
        assert_eq!(think(&mut *engine, &line, limits, 0).nodes, expected, "{limits}");
    }
}

#[test]
fn it_reports_progress_and_pausing_for_that_changes_nothing() {
    let line = midgame();
    let mut turn = Turn::new(&line, Limits::depth(Limits::MAX_DEPTH), 0);
    turn.candidates = usize::MAX;
    let mut reports = 0;
    let stopped = engine(line.game(), &mcts("mcts", 0)).think(&turn, &mut |_| {
        reports += 1;
        if reports == 2 {
            turn.stop.raise();
        }
    });
    let stopped = stopped.unwrap();
    let mut engine = engine(line.game(), &mcts("mcts", 0));
    let counted = survey(&mut *engine, &line, Limits::nodes(stopped.nodes));
    assert_eq!(stopped.candidates, counted.candidates);
}

#[test]
fn more_exploration_spreads_the_visits() {
    let line = midgame();
    let [narrow, wide] = [0.1, 10.0].map(|exploration| {
        let spec = spec("mcts", &[("exploration", Value::Float(exploration))]);
        visits(&survey(&mut *engine(line.game(), &spec), &line, Limits::nodes(3000)))
    });
    assert!(narrow[0] > 1500, "{narrow:?}");
    assert!(wide[0] < 2 * wide[wide.len() - 1], "{wide:?}");
}

#[test]
fn the_tree_is_kept_for_the_moves_that_are_played() {
    let mut line = midgame();
    let mut engine = engine(line.game(), &mcts("mcts", 5000));
    let first = survey(&mut *engine, &line, Limits::default());

    // With no new simulation, the subtree is all there is. Its root's own playout is in no child.
    line.play(first.best).unwrap();
    let kept = survey(&mut *engine, &line, Limits::nodes(0));
    assert_eq!(total_visits(&kept), visits(&first)[0] - 1);
    let reply = kept.candidates.iter().find(|it| it.mv == first.continuation[0]).unwrap();
    assert_eq!(reply.continuation, first.continuation[1..]);

    kept.pv().into_iter().take(2).for_each(|mv| line.play(mv).unwrap());
    assert!(total_visits(&survey(&mut *engine, &line, Limits::default())) > 5000);
}

#[test]
fn the_tree_is_dropped_on_undo_on_a_new_game_and_without_reuse() {
    let (line, limits) = (midgame(), Limits::nodes(300));
    let mut reusing = engine(line.game(), &spec("mcts", &[]));
    assert_eq!([(); 2].map(|()| total_visits(&survey(&mut *reusing, &line, limits))), [300, 600]);
    reusing.new_game();
    assert_eq!(total_visits(&survey(&mut *reusing, &line, limits)), 300);
    assert_eq!(total_visits(&survey(&mut *reusing, &after(line.game(), "f5"), limits)), 300);

    let mut fresh = engine(line.game(), &spec("mcts", &[("reuse", Value::Flag(false))]));
    assert_eq!([(); 2].map(|()| total_visits(&survey(&mut *fresh, &line, limits))), [300, 300]);
}

#[test]
fn a_full_tree_stops_growing_but_the_search_goes_on() {
    let [small, large] = [0, 16].map(|hash_mib| {
        let (mut spec, mut line) = (mcts("mcts+positional", 100_000), midgame());
        spec.hash_mib = hash_mib;
        let mut engine = engine(line.game(), &spec);
        [(); 3].map(|()| {
            let report = think(&mut *engine, &line, Limits::default(), 0);
            assert_eq!(report.nodes, 100_000);
            line.play(report.best).unwrap();
            report.depth
        })
    });
    assert!(small.iter().sum::<u32>() < large.iter().sum(), "depths {small:?} and {large:?}");
}

#[test]
fn it_finds_the_winning_moves_of_endgames_even_with_the_smallest_tree() {
    let game = game("othello6");
    let mut solver = engine(game, &spec("alphabeta+discs", &[]));
    let mut critical = 0;
    for seed in 0..30 {
        let lines = random_game(game, seed);
        let Some(line) = lines.iter().find(|it| it.position().moves_left() == Some(6)) else {
            continue;
        };
        let truth = survey(&mut *solver, line, Limits::depth(6));
        assert_eq!(truth.kind, ScoreKind::Exact);
        let winning = truth.candidates.iter().filter(|it| it.score.number() > 0.0);
        let winning: Vec<Move> = winning.map(|it| it.mv).collect();
        if winning.is_empty() || winning.len() == truth.candidates.len() {
            continue;
        }
        critical += 1;
        for hash_mib in [0, 16] {
            let mut spec = mcts("mcts", 10_000);
            spec.hash_mib = hash_mib;
            let report = think(&mut *engine(game, &spec), line, Limits::default(), 0);
            assert!(winning.contains(&report.best), "{:?}", line.position());
            assert!(report.score.number() > 0.9, "{}", report.score);
        }
    }
    assert!(critical >= 5, "only {critical} positions have both good and bad moves");
}

#[test]
fn the_losing_side_takes_a_repetition() {
    let line = repetition();
    for name in ["mcts", "mcts+material"] {
        let report =
            think(&mut *engine(line.game(), &mcts(name, 2000)), &line, Limits::default(), 0);
        assert_eq!(line.position().move_text(report.best), "5-1");
        assert_eq!(report.score, Score::WinRate(0.5));
    }
}

#[test]
fn an_evaluator_replaces_the_playouts() {
    // Each first move leaves Black three discs ahead, and four simulations see no further.
    let line = Line::new(game("othello").start());
    let spec = spec("mcts+discs", &[("scale", Value::Int(300))]);
    let report = survey(&mut *engine(line.game(), &spec), &line, Limits::nodes(4));
    let scores: Vec<String> = report.candidates.iter().map(|it| it.score.to_string()).collect();
    assert_eq!(scores, ["73.1%"; 4]);
}

#[test]
fn it_beats_random_play_at_every_game_with_or_without_an_evaluator() {
    let registry = othello_builtin::registry().unwrap();
    // Black is lost from the start on 4×4.
    for game in registry.games().filter(|game| game.name() != "othello4") {
        let mut judged = mcts("mcts", 300);
        judged.evaluator = spec("greedy", &[]).evaluator_for(&registry, game).unwrap();
        for player in [mcts("mcts", 300), judged] {
            let won = wins(game, &player, &spec("random", &[]), 40);
            assert!(won >= 36, "{won} wins on {game} with {:?}", player.evaluator);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_thread_that_the_system_refuses_is_an_error() {
    // The test runs itself again, with stacks so large that no thread can start.
    const STACK: (&str, &str) = ("RUST_MIN_STACK", "900000000000000000");
    if std::env::var(STACK.0).as_deref() != Ok(STACK.1) {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        again.args(["a_thread_that_the_system_refuses", "--test-threads=1"]).envs([STACK]);
        let output = String::from_utf8(again.output().unwrap().stdout).unwrap();
        return assert!(output.contains("ok. 1 passed"), "{output}");
    }
    let (line, mut spec) = (midgame(), mcts("mcts", 100));
    spec.threads = 2;
    let turn = Turn::new(&line, Limits::default(), 0);
    let error = engine(line.game(), &spec).think(&turn, &mut |_| {}).unwrap_err().to_string();
    assert!(error.starts_with("searcher `mcts`: cannot start 2 threads: "), "{error}");
}
