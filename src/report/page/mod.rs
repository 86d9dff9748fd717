//! Self-contained HTML pages, made from the same values as the CSV files.
//!
//! Text reaches a page only through the templates, which escape it.

mod census;
mod chart;
mod drawing;
mod explorer;

use askama::Template;

pub(super) use self::census::census;
pub(super) use self::drawing::Drawing;
use super::{OwnFile, ReportFile};

const NAME: &str = "index.html";

/// `signature` is how `base.html` starts for one kind of report.
const fn file(signature: &'static str) -> OwnFile {
    OwnFile { name: NAME, signature }
}

pub(super) const AUDIT: OwnFile = file("<!doctype html>\n<!-- everyboard audit -->");
pub(super) const CENSUS: OwnFile = file("<!doctype html>\n<!-- everyboard census -->");
pub(super) const VERIFY: OwnFile = file("<!doctype html>\n<!-- everyboard verify -->");

/// Renders a page that could grow without bound, with ever less `room` for rows until it fits.
pub(super) fn render_within_limit<T: Template>(page: impl Fn(usize) -> T) -> ReportFile {
    const MAX_BYTES: usize = 1_000_000;
    let mut room = 2000;
    loop {
        let (name, html) = render(&page(room));
        if html.len() < MAX_BYTES || room == 0 {
            return (name, html);
        }
        room /= 2;
    }
}

fn render(page: &impl Template) -> ReportFile {
    let html = page.render().expect("the templates only format values");
    (NAME.to_owned(), (html + "\n").into_bytes())
}
