//! Parts that board games share.
