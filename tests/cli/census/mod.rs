//! `census` by explicit search.

mod batch;
mod figures;
mod solve;
