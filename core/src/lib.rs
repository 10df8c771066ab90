//! Traits, registry and game record of the othello engine framework.
