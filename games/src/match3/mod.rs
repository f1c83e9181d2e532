//! match3.
