//! Auditing test cases, and choosing new ones.

mod audit;
mod choose;
mod generate;
mod listing;

pub(crate) use audit::{Audit, AuditCoverage, Finding, FindingKind, MissingBoards};
pub(crate) use generate::{Suite, SuiteCase};
pub(crate) use listing::{Advice, Document, Listing, Source, guess_problem};
