use std::ops::Range;

use fastrand::Rng;
use itertools::{Either, Itertools};

use super::{Cases, constructed};
use crate::engine::{CounterEngine, Engine};
use crate::game::{GameState, Move, Player, Rules, Verdict};
use crate::problem::{Problem, Task};
use crate::verify::result::{Case, Coverage, GameCase};

/// Up to this many cells, every game is tried.
const MAX_EXHAUSTIVE_CELLS: usize = 9;
/// Odd and even sizes for engines, some of them just past the width of a machine word.
const ENGINE_SIZES: [usize; 16] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 15, 16, 32, 33, 65, 100];

/// Legal games, the shortest first. No move follows a win.
pub(super) struct Games {
    task: Task,
    coverage: Coverage,
    games: Vec<Stored>,
    /// The moves of all games, as row-major cells.
    cells: Vec<u32>,
}

struct Stored {
    rules: Rules,
    first: Player,
    state: GameState,
    cells: Range<u32>,
}

impl Games {
    /// For a function that judges a game so far: unfinished games count too.
    pub(super) fn for_referee(problem: &Problem, seed: u64) -> Games {
        let is_small = problem.rules.cells() <= MAX_EXHAUSTIVE_CELLS;
        let coverage = if is_small { Coverage::Complete } else { Coverage::Sample { seed } };
        Games::new(problem, &[problem.rules], coverage, seed)
    }

    /// For an engine, which answers each move: a whole game tests all of its beginnings.
    pub(super) fn for_engine(problem: &Problem, seed: u64) -> Games {
        let largest = problem.rules.rows();
        let sizes = ENGINE_SIZES.into_iter().filter(|&n| n < largest).chain([largest]);
        let rules = sizes.clone().filter_map(|n| Rules::square(n).ok()).collect_vec();
        let (exhaustive, sampled): (_, Vec<_>) = sizes.partition(|n| n * n <= MAX_EXHAUSTIVE_CELLS);
        Games::new(problem, &rules, Coverage::Sizes { exhaustive, sampled, seed }, seed)
    }

    fn new(problem: &Problem, sizes: &[Rules], coverage: Coverage, seed: u64) -> Games {
        let mut games =
            Games { task: problem.task, coverage, games: Vec::new(), cells: Vec::new() };
        let (starters, mut random) = (problem.first.players(), Rng::with_seed(seed));
        for &rules in sizes {
            if rules.cells() > MAX_EXHAUSTIVE_CELLS {
                for game in constructed::games(rules, starters, &mut random) {
                    games.push(rules, game.first, &game.moves, game.state);
                }
                continue;
            }
            for &first in starters {
                games.walk(rules, first, &mut CounterEngine::new(rules), &mut Vec::new());
            }
        }
        games.games.sort_by_key(|game| game.cells.len());
        games
    }

    /// Adds every game that continues these `moves`.
    fn walk(
        &mut self,
        rules: Rules,
        first: Player,
        engine: &mut CounterEngine,
        moves: &mut Vec<Move>,
    ) {
        let player = [first, first.opponent()][moves.len() % 2];
        for at in rules.moves() {
            if moves.contains(&at) {
                continue;
            }
            moves.push(at);
            let state = match engine.play(at, player) {
                Some(winner) => GameState::won_by(winner),
                None if moves.len() == rules.cells() => GameState::Drawn,
                None => GameState::to_move(player.opponent()),
            };
            if state.is_over() || self.task == Task::Game {
                self.push(rules, first, moves, state);
            }
            if !state.is_over() {
                self.walk(rules, first, engine, moves);
            }
            engine.undo(at, player);
            moves.pop();
        }
    }

    fn push(&mut self, rules: Rules, first: Player, moves: &[Move], state: GameState) {
        let start = self.cells.len() as u32;
        self.cells.extend(moves.iter().map(|&at| rules.cell(at) as u32));
        self.games.push(Stored { rules, first, state, cells: start..self.cells.len() as u32 });
    }

    fn moves(&self, game: &Stored) -> impl Iterator<Item = Move> {
        let cells = &self.cells[game.cells.start as usize..game.cells.end as usize];
        cells.iter().map(|&cell| game.rules.move_at(cell as usize))
    }
}

impl Cases for Games {
    fn len(&self) -> usize {
        self.games.len()
    }

    fn coverage(&self) -> Coverage {
        self.coverage.clone()
    }

    fn verdicts(&self, range: Range<usize>) -> Vec<Verdict> {
        self.games[range].iter().map(|game| Verdict::Reachable(game.state)).collect()
    }

    fn write(&self, range: Range<usize>, gap: &[u8], out: &mut Vec<u8>) {
        for game in &self.games[range] {
            out.extend_from_slice(gap);
            write_game(self.task, game.rules, game.first, self.moves(game), out);
        }
    }

    fn case(&self, index: usize) -> Case {
        let game = &self.games[index];
        Case::Game(GameCase {
            rules: game.rules,
            first: game.first,
            moves: self.moves(game).collect(),
        })
    }

    fn steps(&self, index: usize) -> usize {
        if self.task == Task::Engine { self.games[index].cells.len() } else { 1 }
    }
}

/// Writes the arguments as LeetCode does: `[[0,0],[1,1]]`, or for an engine `[[3],[0,0,1],[1,1,2]]`.
pub(in crate::verify) fn write_game(
    task: Task,
    rules: Rules,
    first: Player,
    moves: impl Iterator<Item = Move>,
    out: &mut Vec<u8>,
) {
    let is_engine = task == Task::Engine;
    let size = is_engine.then(|| Either::Left([rules.rows()].into_iter()));
    let players = [first, first.opponent()].into_iter().cycle();
    let calls = moves.zip(players).map(|(at, player)| {
        let numbers = [at.row, at.col, player.number().into()];
        Either::Right(numbers.into_iter().take(if is_engine { 3 } else { 2 }))
    });
    for (index, call) in size.into_iter().chain(calls).enumerate() {
        out.push(if index == 0 { b'[' } else { b',' });
        for (index, number) in call.enumerate() {
            out.push(if index == 0 { b'[' } else { b',' });
            write_number(number, out);
        }
        out.push(b']');
    }
    out.extend_from_slice(b"]\n");
}

fn write_number(number: usize, out: &mut Vec<u8>) {
    if number >= 10 {
        write_number(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}
