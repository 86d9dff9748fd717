//! Guesses calls from the names in a file. A guess is only ever shown, and never gives a verdict.

use itertools::Itertools;
use tree_sitter::Node;

use super::call_style::CallStyle;
use super::conventions::likely_marks;
use super::program::Program;
use super::source::Source;
use super::syntax::{self, children, descendants};
use crate::text::shell_word;

const MOST_OF_A_KIND: usize = 3;
const BOARD_WORDS: [&str; 9] =
    ["board", "grid", "squares", "cells", "field", "state", "tiles", "spaces", "matrix"];
/// Each option, and parts of the names of its functions, the likeliest first.
const KINDS: [(&str, &[&str]); 2] = [
    ("winner", &["winner", "win", "won", "victor", "over", "outcome", "status", "result", "check"]),
    (
        "player",
        &["best", "computer", "comp_", "compmove", "ai_", "aimove", "bot", "cpu", "minimax"],
    ),
];
/// Functions with these in their names show a result, and do not find one.
const DISPLAY_WORDS: [&str; 8] =
    ["print", "show", "display", "window", "announce", "message", "highlight", "hover"];

pub(super) fn is_board_name(name: &str) -> bool {
    let name = name.to_lowercase();
    ["b", "bo", "brd"].contains(&&*name) || BOARD_WORDS.iter().any(|word| name.contains(word))
}

/// The names of a function's parameters, without that of its own object.
pub(super) fn parameters<'a>(source: &'a Source, function: Node) -> Option<Vec<&'a str>> {
    let is_list =
        |node: &Node| node.kind().ends_with("parameters") || node.kind() == "parameter_list";
    let body = descendants(function).find_map(|node| node.child_by_field_name("body"))?;
    let head = || descendants(function).take_while(|node| node.start_byte() < body.start_byte());
    let listed = match head().find_map(|node| node.child_by_field_name("parameter")) {
        Some(only) => vec![only],
        None => children(head().filter(is_list).last()?).collect(),
    };
    let name = |parameter| descendants(parameter).find(|node| node.kind() == "identifier");
    let names = listed.into_iter().filter_map(name).map(|name| source.text_of(name));
    Some(names.filter(|name| !["self", "cls", "this"].contains(name)).collect())
}

/// Whole commands that may check the file's winner function or its player.
pub(super) fn commands(program: &Program) -> Vec<String> {
    let (source, style) = (&program.source, program.toolchain.call_style());
    let (variable, empty) = board(source).unzip();
    let empty = empty.flatten().unwrap_or(style.empty.to_owned());
    let marks = likely_marks(source, &empty).into_iter().next().filter(|&marks| marks != "X,O");
    let marks = marks.map(|marks| format!(" --marks {marks}")).unwrap_or_default();
    let is_function = |&node: &Node| syntax::is_function(syntax::bound_value(node).unwrap_or(node));
    let functions = source.nodes().filter(is_function).collect_vec();
    let mut commands = Vec::new();
    for (kind, words) in KINDS {
        let rank = |function: &Node| {
            let name = source.name(*function)?.to_lowercase();
            let shows = DISPLAY_WORDS.iter().any(|word| name.contains(word));
            words.iter().position(|word| name.contains(word)).filter(|_| !shows)
        };
        let likely = functions
            .iter()
            .filter(|function| rank(function).is_some())
            .sorted_by_key(|each| rank(each));
        let calls = likely.filter_map(|&function| call(source, style, function, variable, kind));
        commands.extend(calls.unique().take(MOST_OF_A_KIND).map(|call| {
            let side = if kind == "player" && !call.contains("{turn}") { " --plays o" } else { "" };
            let [file, call, empty] =
                [&*source.shown.to_string_lossy(), &call, &empty].map(shell_word);
            format!("everyboard verify {file} --{kind} {call} --empty {empty}{marks}{side}")
        }));
    }
    commands
}

/// The call of a function, if each of its parameters has a name that tells what it is.
fn call(
    source: &Source,
    style: CallStyle,
    function: Node,
    variable: Option<&str>,
    kind: &str,
) -> Option<String> {
    let placeholder = |name: &str| {
        let name = name.to_lowercase();
        let is = |whole: &[&str], parts: &[&str]| {
            whole.contains(&&*name) || parts.iter().any(|part| name.contains(part))
        };
        Some(match () {
            () if is_board_name(&name) => "{board}",
            () if is(&["r", "i"], &["row"]) => "{row}",
            () if is(&["j"], &["col"]) => "{col}",
            () if is(
                &["p", "le", "c", "m"],
                &[
                    "player", "mark", "letter", "symbol", "sign", "turn", "side", "token", "piece",
                    "char",
                ],
            ) =>
            {
                if kind == "player" {
                    "{turn}"
                } else {
                    "{mark}"
                }
            }
            () if is(&[], &["index", "pos", "square", "cell", "move"]) => "{cell}",
            () => return None,
        })
    };
    let names = parameters(source, function)?;
    let mut arguments = match names[..] {
        [only] if variable.is_none() => vec![placeholder(only).unwrap_or("{board}")],
        _ => names.into_iter().map(placeholder).collect::<Option<Vec<_>>>()?,
    }
    .join(", ");
    if arguments.contains("{row}") || arguments.contains("{cell}") {
        arguments = arguments.replace("{mark}", "{mover}");
    }
    let head = source.text_of(function).split('(').next().unwrap_or_default();
    let class = source.scopes(function).pop().filter(|scope| scope.is_type).map(|scope| scope.name);
    let (mut statements, owner) = match class {
        Some(class) if head.contains("static ") => (Vec::new(), format!("{class}.")),
        Some(class) => (vec![style.new_object.replace("{}", class)], "g.".to_owned()),
        None => (Vec::new(), String::new()),
    };
    if !arguments.contains("{board}") {
        statements.push(style.set_board.replace("{}", &format!("{owner}{}", variable?)));
    }
    statements.push(format!("{owner}{}({arguments})", source.name(function)?));
    Some(statements.join("; "))
}

/// The first variable that is named like a board, and its value as code if it has a likely one.
fn board(source: &Source) -> Option<(&str, Option<String>)> {
    let named = source
        .nodes()
        .filter_map(|node| Some((node, syntax::bound_value(node)?, source.name(node)?)));
    let boards =
        named.filter(|&(_, value, name)| is_board_name(name) && !syntax::is_function(value));
    let code = |(binding, value, name): (Node, Node, &str)| {
        let text = source.text_of(value).split_inclusive('\n').map(str::trim).join(" ");
        let is_own = ["self.", "this.", "document", "input", "//", "# "]
            .iter()
            .all(|word| !text.contains(word));
        let text =
            text.strip_prefix("useState(").and_then(|rest| rest.strip_suffix(')')).unwrap_or(&text);
        let kind = || source.field(binding.parent()?, "type");
        let sizes = source.text_of(binding).split('=').next()?.split_once(name)?.1.trim();
        let code = match value.kind() {
            "initializer_list" => format!("({}{sizes}){text}", kind()?),
            "array_initializer" => format!("new {}{sizes}{text}", kind()?),
            _ => text.to_owned(),
        };
        (is_own
            && code.len() > 4
            && code.contains(['[', '(', '{', '*'])
            && !value.kind().starts_with("subscript"))
        .then_some(code)
    };
    let found = boards.map(|board| (board.2, code(board))).collect_vec();
    found.iter().find(|(_, code)| code.is_some()).or(found.first()).cloned()
}
