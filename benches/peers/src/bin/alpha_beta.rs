//! The value of the empty board by textbook alpha-beta: bitboards, a transposition table, and moves
//! from the centre outwards. It also blocks a loss in one move, and skips first moves that mirror
//! others. It runs on one thread.

use everyboard_peers::Job;

const TABLE_BITS: u32 = 24;

/// A position, with the least and the most that it can be worth to the player to move.
#[derive(Clone, Copy)]
struct Entry {
    key: u64,
    lower: i8,
    upper: i8,
}

struct Solver {
    lines: Vec<u64>,
    /// Each cell as a mask, nearest the centre first.
    order: Vec<u64>,
    /// One first move of each set of symmetric ones.
    openings: u64,
    table: Vec<Entry>,
}

impl Solver {
    /// The empty cells that complete a line of `own`.
    fn winning_cells(&self, own: u64, other: u64) -> u64 {
        let last_gap = |gaps: u64| if gaps & gaps.wrapping_sub(1) == 0 { gaps } else { 0 };
        self.lines.iter().fold(0, |cells, line| cells | last_gap(line & !own)) & !other
    }

    /// 1 if the player to move wins, 0 for a draw and -1 for a loss. That player has no win in one.
    fn negamax(&mut self, own: u64, other: u64, mut alpha: i8, mut beta: i8) -> i8 {
        let empty = ((1 << self.order.len()) - 1) & !(own | other);
        let threats = self.winning_cells(other, own);
        if empty == 0 || threats.count_ones() > 1 {
            return -i8::from(threats != 0);
        }
        let key = own << 32 | other;
        let slot = (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize;
        let unknown = Entry { key, lower: -1, upper: 1 };
        let mut entry = Some(self.table[slot]).filter(|entry| entry.key == key).unwrap_or(unknown);
        if entry.lower >= beta || entry.lower == entry.upper {
            return entry.lower;
        }
        if entry.upper <= alpha {
            return entry.upper;
        }
        (alpha, beta) = (alpha.max(entry.lower), beta.min(entry.upper));
        let free = if other == 0 { self.openings } else { empty };
        let (moves, mut best) = (if threats == 0 { free } else { threats }, -1);
        for index in 0..self.order.len() {
            let stone = self.order[index];
            if moves & stone != 0 {
                best = best.max(-self.negamax(other, own | stone, -beta, -alpha.max(best)));
                if best >= beta {
                    break;
                }
            }
        }
        if best > alpha {
            entry.lower = best;
        }
        if best < beta {
            entry.upper = best;
        }
        self.table[slot] = entry;
        best
    }
}

fn main() {
    let job = Job::from_args(32);
    let off_centre = |&cell: &usize| {
        let along = |at: usize, side: usize| (2 * at + 1).abs_diff(side).pow(2);
        along(cell / job.cols, job.rows) + along(cell % job.cols, job.cols)
    };
    let mut cells: Vec<usize> = (0..job.cells()).collect();
    cells.sort_by_key(off_centre);
    let is_opening = |&&cell: &&usize| {
        let (row, col) = (cell / job.cols, cell % job.cols);
        2 * row < job.rows && 2 * col < job.cols && (job.rows != job.cols || row <= col)
    };
    let mut solver = Solver {
        lines: job.lines().iter().map(|line| line.iter().map(|cell| 1 << cell).sum()).collect(),
        order: cells.iter().map(|cell| 1 << cell).collect(),
        openings: cells.iter().filter(is_opening).map(|cell| 1 << cell).sum(),
        table: vec![Entry { key: u64::MAX, lower: -1, upper: 1 }; 1 << TABLE_BITS],
    };
    let value = if solver.winning_cells(0, 0) == 0 { solver.negamax(0, 0, -1, 1) } else { 1 };
    println!("{}", ["o", "draw", "x"][(value + 1) as usize]);
}
