//! Outside engines as searchers, over GTP and the NBoard protocol.
