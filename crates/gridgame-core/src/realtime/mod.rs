//! Actors and what else real-time games are made of.
