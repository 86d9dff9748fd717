//! Results in, files out: CSV, JSON, JUnit and HTML.

pub(crate) mod boards;
pub(crate) mod census;
mod folder;
mod page;
pub(crate) mod suite;
mod table;
pub(crate) mod verify;

pub(crate) use folder::{Folder, OwnFile, ReportError, ReportFile, Signature, write_whole};
pub(crate) use table::{Layout, Table, inert, optional};
