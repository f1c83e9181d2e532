//! Storage for huge boards.
