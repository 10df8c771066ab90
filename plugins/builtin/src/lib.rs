//! Links every built-in plugin and pairs the searchers with the games.
