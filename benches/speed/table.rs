//! One row for each figure, printed as soon as it is known.

use crate::lab::Cost;

pub(crate) fn header() {
    println!("| Case | Measured |\n|---|--:|");
}

pub(crate) fn row(case: &str, measured: &str) {
    println!("| {case} | {measured} |");
}

fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.0} ms", seconds * 1e3) } else { format!("{seconds:.1} s") }
}

pub(crate) fn time(case: &str, seconds: f64) {
    row(case, &duration(seconds));
}

pub(crate) fn memory(case: &str, cost: Cost) {
    row(&format!("{case}: memory"), &format!("{:.0} MB", cost.megabytes));
}

/// How many times as long `slow` takes as `fast`.
pub(crate) fn ratio(case: &str, slow: Cost, fast: Cost) {
    let times = format!("{} against {}", duration(fast.seconds), duration(slow.seconds));
    row(case, &format!("{:.1}× ({times})", slow.seconds / fast.seconds));
}

/// How near `seconds` come to the `least` that they could be.
pub(crate) fn overhead(case: &str, seconds: f64, least: f64) {
    row(
        case,
        &format!("{:.2}× ({} against {})", seconds / least, duration(seconds), duration(least)),
    );
}

/// How many times as long `slow` takes as `fast`, by the clock and in processor time.
pub(crate) fn ratios(case: &str, slow: Cost, fast: Cost) {
    ratio(case, slow, fast);
    let [slow, fast] = [slow, fast].map(|cost| Cost { seconds: cost.cpu_seconds, ..cost });
    ratio("The same in processor time", slow, fast);
}

pub(crate) fn rate(case: &str, items: u64, cost: Cost) {
    row(case, &format!("{:.1} million/s", items as f64 / cost.seconds / 1e6));
}
