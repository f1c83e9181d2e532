//! View parts for real-time games.
