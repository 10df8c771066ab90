//! What a searcher does for an outside engine, whatever the protocol.

use std::time::Duration;

use othello_core::{
    Board, Conveyed, Error, Game, Limits, Line, Move, Playable, Position, Progress, Report,
    Request, Result, Searcher, SearcherContext, Stop,
};

use crate::process::{Failure, Launch, Process, Wait};

/// Our end of a conversation with an engine, and what that engine has been told so far.
pub trait Protocol: Default + Send + 'static {
    /// What the protocol can carry of `limits`.
    fn convey(limits: Limits) -> Conveyed;

    /// Makes sure that a new process is an engine that is ready for `game`.
    fn greet(process: &mut Process, game: Game, wait: &Wait<'_>) -> Result<(), Failure>;

    /// Passes on one line from the user.
    fn relay(process: &mut Process, line: &str, wait: &Wait<'_>) -> Result<(), Failure>;

    /// Has the engine forget the last game, which may take it a while.
    fn new_game(
        &mut self,
        process: &mut Process,
        game: Game,
        wait: &Wait<'_>,
    ) -> Result<(), Failure>;

    /// Gets a legal move at the end of `line`, where the side to move need not pass.
    fn choose(
        &mut self,
        process: &mut Process,
        line: &Line,
        limits: Limits,
        wait: &Wait<'_>,
        progress: Progress<'_, Move>,
    ) -> Result<Report<Move>, Failure>;
}

pub struct Remote<P> {
    launch: Launch,
    setup: String,
    timeout: Duration,
    game: Game,
    /// None after a failure, until the engine is needed again.
    process: Option<Process>,
    protocol: P,
}

impl<P: Protocol> Remote<P> {
    pub fn start<B: Playable>(context: &SearcherContext<B>) -> Result<Self> {
        let options = &context.options;
        let mut remote = Self {
            launch: Launch::new(options.text("command")?, options.text("folder")?)?,
            setup: options.text("setup")?.to_owned(),
            timeout: Duration::from_secs_f64(options.float("timeout")?),
            game: Game::of::<B>(),
            process: None,
            protocol: P::default(),
        };
        remote.ensure_running(&Stop::default())?;
        Ok(remote)
    }

    /// Starts the engine if it is not running, unless `stop` is raised first.
    fn ensure_running(&mut self, stop: &Stop) -> Result<()> {
        if self.process.is_some() {
            return Ok(());
        }
        self.process = Some(Process::spawn(&self.launch)?);
        self.protocol = P::default();
        let (game, setup) = (self.game, self.setup.clone());
        self.converse(stop, |_, process, wait| {
            P::greet(process, game, wait)?;
            let mut lines = setup.split([';', '\n']).map(str::trim).filter(|it| !it.is_empty());
            lines.try_for_each(|line| P::relay(process, line, wait))
        })?;
        Ok(())
    }

    /// Runs an exchange, which gives nothing if it is stopped. One that does not finish leaves
    /// the engine in an unknown state, so the engine is killed.
    fn converse<T>(
        &mut self,
        stop: &Stop,
        exchange: impl FnOnce(&mut P, &mut Process, &Wait<'_>) -> Result<T, Failure>,
    ) -> Result<Option<T>> {
        let Some(mut process) = self.process.take() else { return Ok(None) };
        match exchange(&mut self.protocol, &mut process, &Wait::new(stop, self.timeout)) {
            Ok(answer) => {
                self.process = Some(process);
                Ok(Some(answer))
            }
            Err(Failure::Stopped) => Ok(None),
            Err(Failure::Fault(fault)) => {
                let mut message = format!("it {fault}; its command is {}", self.launch);
                let errors = process.last_errors();
                if !errors.is_empty() {
                    message += &format!("; its standard error ends: {}", errors.join(" | "));
                }
                Err(Error::new(message))
            }
        }
    }
}

impl<B: Playable, P: Protocol> Searcher<B> for Remote<P> {
    fn search(
        &mut self,
        request: &Request<'_, B>,
        progress: Progress<'_, B::Move>,
    ) -> Result<Report<B::Move>> {
        let any_move =
            request.board.moves().next().ok_or_else(|| Error::new("the game is over"))?;
        // Engines disagree on what to do when they must pass, so they are never asked.
        if Some(any_move) == B::PASS || request.stop.is_raised() {
            return Ok(Report::new(any_move));
        }
        let mut line = Line::new(Position::of(request.history.first().unwrap_or(&request.board)));
        for &mv in request.moves {
            line.play(Move::of::<B>(mv))?;
        }
        self.ensure_running(&request.stop)?;
        let found = self.converse(&request.stop, |protocol, process, wait| {
            let mut forward = |report: &Report<Move>| progress(&on_board(request.board, report));
            protocol.choose(process, &line, request.limits, wait, &mut forward)
        })?;
        Ok(found.map_or_else(|| Report::new(any_move), |found| on_board(request.board, &found)))
    }

    fn new_game(&mut self) {
        // Doing this now keeps its time off the clock. If it fails, the next search says why.
        let (stop, game) = (Stop::default(), self.game);
        let _ = self.ensure_running(&stop);
        let _ =
            self.converse(&stop, |protocol, process, wait| protocol.new_game(process, game, wait));
    }
}

impl<P> Drop for Remote<P> {
    fn drop(&mut self) {
        if let Some(process) = self.process.take() {
            process.quit();
        }
    }
}

/// `report`, whose line is legal from `board`, in that board's own moves.
fn on_board<B: Board>(mut board: B, report: &Report<Move>) -> Report<B::Move> {
    let mut pv = report.pv().into_iter().map_while(|mv| {
        let mv = board.decode(mv.code())?;
        board = board.play(mv);
        Some(mv)
    });
    let mut typed = Report::new(pv.next().expect("a protocol gives only legal moves"));
    typed.continuation = pv.collect();
    (typed.score, typed.kind) = (report.score, report.kind);
    (typed.depth, typed.nodes) = (report.depth, report.nodes);
    typed.caveat.clone_from(&report.caveat);
    typed
}

/// The fault of an engine whose move was refused for `cause`.
pub fn illegal_move(position: &Position, cause: &Error) -> Failure {
    Failure::Fault(format!("chose an illegal move in {position}: {cause}"))
}
