use othello_core::{Error, Plugin, Progress, Report, Request, Result, SearchHooks, Searcher};

struct NegaScout;

pub(crate) fn plugin<B: SearchHooks>() -> Plugin {
    Plugin::new("negascout", "Principal variation search")
        .rank(100)
        .searcher::<B, _>(|_| Ok(NegaScout))
}

impl<B: SearchHooks> Searcher<B> for NegaScout {
    fn search(&mut self, _: &Request<'_, B>, _: Progress<'_, B::Move>) -> Result<Report<B::Move>> {
        Err(Error::new("not built yet"))
    }
}
