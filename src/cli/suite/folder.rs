//! A suite on disk. A judge's files bear no mark of ours, so a list beside them says which we wrote.

use std::fs;
use std::path::Path;

use itertools::{Itertools, chain};

use crate::report::suite::SUITE;
use crate::report::{Folder, OwnFile, ReportError, Signature};

const LIST: &str = ".everyboard";
const LIST_HEADER: &str = "# Written by `everyboard suite`, which will replace these files:\n";

/// Fails now if the folder could not take a suite later.
pub(super) fn check(path: &Path) -> Result<(), ReportError> {
    Folder::claim(path, &[SUITE.file()]).map(drop)
}

/// The first of `files` that a suite written to `path` would replace or remove.
pub(super) fn first_replaced<'a>(path: &Path, files: &'a [String]) -> Option<&'a String> {
    let names = chain(earlier_names(path), [SUITE.name.to_owned()]);
    let own = names.flat_map(|name| path.join(name).canonicalize()).collect_vec();
    files.iter().find(|file| fs::canonicalize(file).is_ok_and(|file| own.contains(&file)))
}

/// Replaces an earlier suite, so that none of its files is left to be uploaded with the new one.
pub(super) fn publish(
    path: &Path,
    table: &[u8],
    files: &[(String, String)],
) -> Result<(), ReportError> {
    let earlier = earlier_names(path);
    let names = files.iter().map(|(name, _)| name);
    let is_foreign = |name: &&String| !earlier.contains(name) && path.join(name).exists();
    if let Some(name) = names.clone().find(is_foreign) {
        return Err(ReportError::NotOurs(path.join(name)));
    }
    let list = format!("{LIST_HEADER}{}\n", names.format("\n"));
    let own = chain(
        [SUITE.file(), OwnFile { name: LIST, signature: Signature::StartsWith(LIST_HEADER) }],
        earlier.iter().map(|name| OwnFile { name, signature: Signature::None }),
    );
    let contents = chain(
        [(LIST.to_owned(), list.into_bytes()), (SUITE.name.to_owned(), table.to_vec())],
        files.iter().map(|(name, text)| (name.clone(), text.clone().into_bytes())),
    );
    Folder::claim(path, &own.collect_vec())?.publish(&contents.collect_vec())
}

fn earlier_names(path: &Path) -> Vec<String> {
    let list = fs::read_to_string(path.join(LIST)).unwrap_or_default();
    let names = list.strip_prefix(LIST_HEADER).unwrap_or_default().lines();
    let is_in_folder = |name: &&str| Path::new(name).file_name().is_some_and(|own| own == *name);
    names.filter(is_in_folder).map(str::to_owned).collect()
}
