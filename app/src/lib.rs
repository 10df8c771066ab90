//! Play, search and benchmark Othello engines composed from plugins.
