//! English draughts and its evaluator.
