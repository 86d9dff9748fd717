//! Makes the user's own call into a file that is loaded without being played.
//!
//! Each language has a driver. It reads the file `cases` in its working folder and writes one line
//! for each to `answers`.
//!
//! A case is `CELLS MARK ROW COL MOVER TURN N R1 C1 ... RN CN`: the cells as `X`, `O` and `.` in
//! row-major order, what the placeholders stand for, and N moves.
//!
//! | Reply | Meaning |
//! |---|---|
//! | JSON | The call's value. If the call reports the board, a tab and its cells follow. |
//! | `error: MESSAGE`, a tab, `TYPE at line N` | The call raised. |
//! | `refused: MESSAGE` | The logic cannot be reached from outside. The program is not to blame. |

pub(super) mod compiled;
mod driver;
pub(super) mod javascript;
pub(super) mod python;
