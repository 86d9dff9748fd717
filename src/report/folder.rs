//! Replaces a report on disk as a whole, or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use tempfile::NamedTempFile;

use crate::system::interrupt;

/// A file's path within its report, and its contents.
pub(crate) type ReportFile = (String, Vec<u8>);

/// A file that belongs to one kind of report.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OwnFile<'a> {
    pub name: &'a str,
    pub signature: Signature,
}

/// What tells a file of ours from someone else's of the same name.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Signature {
    StartsWith(&'static str),
    /// Nothing does: it is ours only beside a file that is known to be.
    None,
}

impl Signature {
    /// Whether there is a file at `path`, and it could be ours.
    fn fits(self, path: &Path) -> bool {
        let Signature::StartsWith(signature) = self else { return path.is_file() };
        let mut start = vec![0; signature.len()];
        path.is_file()
            && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == signature.as_bytes()
    }
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum ReportError {
    #[error("cannot write to {}: {cause}; make room or name another place", .path.display())]
    Unwritable { path: PathBuf, cause: io::Error },
    #[error("{} is not part of an earlier report of this kind; move it, or name another --out", .0.display())]
    NotOurs(PathBuf),
}

fn unwritable(path: &Path) -> impl Fn(io::Error) -> ReportError {
    move |cause| ReportError::Unwritable { path: path.to_owned(), cause }
}

/// A folder that can take a report. Claim it before the long work, and publish afterwards.
#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    own: Vec<(String, Signature)>,
}

impl Folder {
    /// Checks that the `own` files can be written there. It changes nothing on disk.
    pub(crate) fn claim(path: &Path, own: &[OwnFile<'_>]) -> Result<Folder, ReportError> {
        let own = own.iter().map(|file| (file.name.to_owned(), file.signature)).collect();
        let folder = Folder { path: path.to_owned(), own };
        let nearest = path.ancestors().find(|above| above.symlink_metadata().is_ok());
        interrupt::uninterrupted(|| stage(nearest.unwrap_or(Path::new(".")), b"\n").map(drop))
            .map_err(unwritable(path))?;
        folder.check_ownership()?;
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Writes `files`, and removes the earlier report's other files. Nothing is replaced until every
    /// new file is safely on disk.
    pub(crate) fn publish(&self, files: &[ReportFile]) -> Result<(), ReportError> {
        self.check_ownership()?;
        let is_stale = |(name, signature): &&(String, Signature)| {
            files.iter().all(|(written, _)| written != name)
                && signature.fits(&self.path.join(name))
        };
        let stale: Vec<_> = self.own.iter().filter(is_stale).collect();
        interrupt::uninterrupted(|| {
            fs::create_dir_all(&self.path)?;
            let staged = files.par_iter().map(|(_, contents)| stage(&self.path, contents));
            let staged: Vec<_> = staged.collect::<Vec<_>>().into_iter().try_collect()?;
            for (staged, (name, _)) in staged.into_iter().zip(files) {
                staged.persist(self.path.join(name))?;
            }
            stale.iter().try_for_each(|(name, _)| fs::remove_file(self.path.join(name)))
        })
        .map_err(unwritable(&self.path))
    }

    /// Our names are ours to replace only in a folder that holds a report of this kind.
    fn check_ownership(&self) -> Result<(), ReportError> {
        let holds_report = self.own.iter().any(|(name, signature)| {
            matches!(signature, Signature::StartsWith(_)) && signature.fits(&self.path.join(name))
        });
        for (name, _) in &self.own {
            let path = self.path.join(name);
            if path.symlink_metadata().is_ok_and(|found| found.is_dir() || !holds_report) {
                return Err(ReportError::NotOurs(path));
            }
        }
        Ok(())
    }
}

/// Replaces one file that the user named, as a whole or not at all.
pub(crate) fn write_whole(path: &Path, contents: &[u8]) -> Result<(), ReportError> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    interrupt::uninterrupted(|| {
        fs::create_dir_all(folder)?;
        stage(folder, contents)?.persist(path)?;
        Ok(())
    })
    .map_err(unwritable(path))
}

/// A synced file under a passing name. It gets the usual permissions, not a temporary file's.
fn stage(folder: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut staged = tempfile::Builder::new()
        .prefix(".everyboard-")
        .make_in(folder, |path| File::create_new(path))?;
    staged.as_file_mut().write_all(contents)?;
    staged.as_file().sync_data()?;
    Ok(staged)
}

#[cfg(test)]
mod tests {
    use super::*;

    const OWN: [OwnFile; 3] = [
        OwnFile { name: "a.csv", signature: Signature::StartsWith("a,") },
        OwnFile { name: "b.csv", signature: Signature::StartsWith("b,") },
        OwnFile { name: "c.txt", signature: Signature::None },
    ];

    fn listing(path: &Path) -> Vec<String> {
        let entries = fs::read_dir(path).unwrap().map(|entry| entry.unwrap().file_name());
        itertools::sorted(entries.map(|name| name.into_string().unwrap())).collect()
    }

    #[test]
    fn publishing_removes_stale_files_and_keeps_others() {
        let dir = tempfile::tempdir().unwrap();
        fs::write(dir.path().join("notes.txt"), "mine").unwrap();
        let folder = Folder::claim(dir.path(), &OWN).unwrap();
        folder
            .publish(&[
                ("a.csv".into(), b"a,1".to_vec()),
                ("b.csv".into(), b"b,1".to_vec()),
                ("c.txt".into(), Vec::new()),
            ])
            .unwrap();
        folder.publish(&[("a.csv".into(), b"a,2".to_vec())]).unwrap();
        assert_eq!(listing(dir.path()), ["a.csv", "notes.txt"]);
        assert_eq!(fs::read(dir.path().join("a.csv")).unwrap(), b"a,2");
    }

    #[test]
    fn a_strangers_file_of_the_same_name_is_refused() {
        for name in ["b.csv", "c.txt"] {
            let dir = tempfile::tempdir().unwrap();
            fs::write(dir.path().join(name), "my own figures").unwrap();
            assert!(matches!(Folder::claim(dir.path(), &OWN), Err(ReportError::NotOurs(_))));
        }
    }

    #[test]
    fn claiming_leaves_no_trace() {
        let dir = tempfile::tempdir().unwrap();
        Folder::claim(&dir.path().join("deep/down"), &OWN).unwrap();
        assert!(listing(dir.path()).is_empty());
    }
}
