//! A call into a user's own file, and the board and marks that it is given.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

/// Code that the user chose to run, all of it in the program's language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Call {
    /// Statements that end in an expression, with [`Placeholder`]s.
    pub code: String,
    /// An expression that gives an empty board. A call without `{board}` needs none.
    pub empty: Option<String>,
    /// What stands in a cell for X, and for O.
    pub marks: [Mark; 2],
    /// The files to load before the program.
    pub with: Vec<PathBuf>,
    /// Expressions whose values the task needs. They come back in [`Convention::constants`].
    pub constants: Vec<String>,
    /// Whether each reply also shows the board as the call left it.
    pub reports_board: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// That character, in whichever type the cells have.
    Letter(char),
    Code(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Placeholder {
    Board,
    Mark,
    Row,
    Col,
    Cell,
    Mover,
    Turn,
    Moves,
}

impl Placeholder {
    /// The word between the braces.
    pub(crate) fn word(self) -> &'static str {
        self.into()
    }

    pub(crate) fn text(self) -> String {
        format!("{{{}}}", self.word())
    }
}

impl Call {
    pub(crate) fn has(&self, placeholder: Placeholder) -> bool {
        self.code.contains(&placeholder.text())
    }

    /// The code, with each placeholder replaced by `fill`'s code for it.
    pub(crate) fn substitute(&self, fill: impl Fn(Placeholder) -> String) -> String {
        let used = Placeholder::iter().filter(|&placeholder| self.has(placeholder));
        used.fold(self.code.clone(), |code, each| code.replace(&each.text(), &fill(each)))
    }
}

/// What a call's options come to in one program, as its driver reports it.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Convention {
    /// The values of a cell that holds X, and of one that holds O.
    pub marks: [Value; 2],
    /// The value of each cell of the empty board, in row-major order. Empty without a board.
    pub empty: Vec<Value>,
    /// What `{cell}` is for each cell: its index or key.
    pub keys: Vec<Value>,
    pub constants: Vec<Value>,
    /// What was passed over in loading, and might explain a mistake.
    #[serde(default)]
    pub caveats: Vec<String>,
    pub spelling: Spelling,
}

/// The pieces of code from which a board is written in the program's language.
#[derive(Clone, Debug, Default, Deserialize)]
pub(crate) struct Spelling {
    /// The code before each cell, and after the last. Empty if the board has no literal.
    pub between: Vec<String>,
    /// The code for X, and for O, in a cell.
    pub marks: [String; 2],
    /// The code for each cell when it is empty.
    pub empty: Vec<String>,
    /// The code for X, and for O, as an argument.
    pub arguments: [String; 2],
}
