//! rts.
