//! The reports of `verify`: words for people, CSV and JUnit.

mod junit;
mod page;
mod tables;
mod words;

pub(crate) use junit::junit;
pub(crate) use tables::{OWN_FILES, files};
pub(crate) use words::{account, details, headline, one_line, setting};
