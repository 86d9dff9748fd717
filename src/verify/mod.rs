//! Holds your own validator against the truth, from a `#[test]`.
//!
//! ```
//! use everyboard::{Board, Rules, verify};
//!
//! fn is_valid(board: &Board) -> bool {
//!     // Your code here.
//!     # everyboard::exact(board).is_reachable()
//! }
//!
//! verify::validator(Rules::default(), is_valid).assert_ok();
//! ```

// The command takes the same road as the closure, with a process in its place:
// `paper` and `cases` are the questions; `program` builds a submission; `run` asks it once; `exam`
// decides what to ask next; the answers go into a `ledger`; and `tally` makes that a `result`.

mod cases;
mod exam;
mod grade;
mod ledger;
mod library;
mod paper;
pub(crate) mod result;
mod run;
mod tally;

pub(crate) use grade::{Settings, grade};
pub use library::{Findings, validator};
pub(crate) use paper::Paper;
