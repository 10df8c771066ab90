//! The limits of each engine in a run. The results must show the limits that it really played under.

use othello_core::text::printable;
use othello_core::{Clock, Conveyed, EngineSpec, Limits, PluginKind};
use othello_host::{Host, Result, bail, config, warn};

/// The limits of `engine`, whose SPEC is `text`, under those of the `flags`.
pub fn settle(host: &Host, engine: &EngineSpec, text: &str, flags: Limits) -> Result<Limits> {
    check(flags)?;
    let plugins = host.plugins_of(engine);
    let convey = plugins.find(PluginKind::Searcher, &engine.searcher.name)?.convey;
    let (own, name) = (engine.limits, printable(text, 80));
    let asked = match convey(flags).loss {
        None => config::layer_limits(own, flags),
        Some(loss) if own.is_empty() => bail!(
            "`{name}` cannot be given {flags}, since {loss}: add a limit of its own to its SPEC, \
             such as `,time=1`"
        ),
        Some(loss) => {
            warn(format_args!("`{name}` keeps its own limits, since {loss}"));
            own
        }
    };
    let changes = [
        ("time=", own.time != asked.time),
        ("clock=", own.clock != asked.clock),
        ("depth=", own.depth != asked.depth),
        ("nodes=", own.nodes != asked.nodes),
    ];
    let is_beaten =
        |&(key, is_changed): &(&str, bool)| is_changed && text.contains(&format!(",{key}"));
    let Conveyed { limits, loss } = convey(asked);
    if let Some(loss) = loss.filter(|_| limits != asked) {
        let got = if limits.is_empty() { "its own level".to_owned() } else { limits.to_string() };
        warn(format_args!("{loss}, so `{name}` plays at {got}"));
    } else if changes.iter().any(is_beaten) {
        warn(format_args!("flags beat a SPEC, so `{name}` plays at {limits}"));
    }
    Ok(limits)
}

/// Refuses limits that a SPEC could not hold, such as a time that would overflow a deadline.
fn check(Limits { time, clock, depth, nodes, .. }: Limits) -> Result<()> {
    if let Some(Clock { remaining, increment, .. }) = clock {
        config::parse_clock(&format!("{}+{}", remaining.as_secs_f64(), increment.as_secs_f64()))?;
    }
    let keys = [
        time.map(|time| ("time", time.as_secs_f64().to_string())),
        depth.map(|depth| ("depth", depth.to_string())),
        nodes.map(|nodes| ("nodes", nodes.to_string())),
    ];
    keys.iter().flatten().try_for_each(|(key, text)| config::parse_key(key, text).map(drop))
}
