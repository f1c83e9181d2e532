//! Paths, regions and sight.
