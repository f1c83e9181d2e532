//! hex.
