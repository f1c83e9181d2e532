//! Square and hex boards as graphs of cells.
