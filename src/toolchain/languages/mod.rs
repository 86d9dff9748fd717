//! The languages. Each has a file here, its drivers in `drivers`, and a place in [`ALL`].

mod c;
mod cpp;
mod java;
mod javascript;
mod python;
mod rust;

use std::path::Path;

use itertools::Itertools;

use super::language::Toolchain;

const ALL: &[&dyn Toolchain] =
    &[&python::Python, &c::C, &cpp::Cpp, &java::Java, &javascript::JavaScript, &rust::Rust];

/// The toolchain for a file's ending.
pub(super) fn of(path: &Path) -> Option<&'static dyn Toolchain> {
    ALL.iter().copied().find(|toolchain| toolchain.accepts(path))
}

/// The usual ending of each language, for messages: ".py, .c or .rs".
pub(super) fn endings() -> String {
    let mut endings = ALL.iter().map(|toolchain| format!(".{}", toolchain.extensions()[0]));
    let last = endings.next_back().unwrap_or_default();
    format!("{} or {last}", endings.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::toolchain::lexer::Code;

    #[test]
    fn only_open_scopes_hold_a_function() {
        let text =
            "using namespace std; namespace a { class B; class C {}; struct D { int f() {} }; }";
        let code = Code::new(text, cpp::Cpp.syntax());
        assert_eq!(code.scopes(&["namespace", "class", "struct"], "f"), ["a", "D"]);
    }

    #[test]
    fn definitions_are_told_from_calls_comments_and_strings() {
        let samples = [
            ("a.py", "def f(self): pass", "f(1) # def f\n'''\ndef f\n'''"),
            ("a.rs", "fn g<'a>() {}\npub fn r#f() {}", "/* fn f */ f(\"fn f\");"),
            ("a.java", "int f(int[] a) throws A, b.C {}", "if (x.f(a)) { return f(a); }"),
            ("a.cpp", "auto S::f(int a) const -> std::string {}", "bool f(int a); // f() {"),
            ("a.js", "s.split(/[/`]\\//); f = a / b / c", "return /f = 1/"),
            ("a.js", "a = (b) / 2; export { g as f }; c / 2", "export { f as g }"),
            ("a.js", "S.prototype.f = function() {}", "f(`\nf = 1`); g('f = \\' f =')"),
        ];
        for (name, defines, only_uses) in samples {
            let syntax = of(Path::new(name)).unwrap().syntax();
            assert!(Code::new(defines, syntax).defines("f"), "{defines}");
            assert!(!Code::new(only_uses, syntax).defines("f"), "{only_uses}");
        }
    }
}
