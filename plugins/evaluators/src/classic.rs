//! The classic hand-weighted evaluator.
