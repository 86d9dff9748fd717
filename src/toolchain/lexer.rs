//! Just enough of a lexer to find what a file defines, and not be fooled by comments and strings.

use itertools::Itertools;

/// What the lexer must know about a language.
#[derive(Clone, Copy, Debug)]
pub(super) struct Syntax {
    /// What opens and closes each kind of comment and of long string.
    pub comments: &'static [(&'static str, &'static str)],
    pub has_regexes: bool,
    pub functions_are_types: bool,
    pub is_definition: fn(Surroundings) -> bool,
}

impl Syntax {
    pub(super) const C: Syntax = Syntax {
        comments: &[("//", "\n"), ("/*", "*/")],
        has_regexes: false,
        functions_are_types: false,
        is_definition: |name| name.has_body && name.before != "new",
    };
}

/// What stands around a name.
pub(super) struct Surroundings<'a> {
    pub before: &'a str,
    pub after: &'a str,
    /// Whether parameters and a body follow.
    pub has_body: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    /// A word, or one mark of punctuation.
    pub text: String,
    /// The offset of the byte after it.
    pub end: usize,
    /// How many braces are open around it.
    pub depth: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Code {
    syntax: Syntax,
    pub tokens: Vec<Token>,
}

impl Code {
    pub(super) fn new(text: &str, syntax: Syntax) -> Code {
        let (mut tokens, mut rest, mut depth) = (Vec::new(), text, 0usize);
        while let Some(first) = rest.chars().next() {
            let space = first.is_whitespace().then_some(first.len_utf8());
            let regex = || regex(rest, tokens.last()).filter(|_| syntax.has_regexes);
            if let Some(len) = skipped(rest, syntax).or(space).or_else(regex) {
                rest = &rest[len..];
                continue;
            }
            let word = rest.find(|each| !is_in_word(each)).unwrap_or(rest.len());
            let (token, after) = rest.split_at(word.max(first.len_utf8()));
            depth = depth.saturating_sub(usize::from(token == "}"));
            tokens.push(Token { text: token.to_owned(), end: text.len() - after.len(), depth });
            depth += usize::from(token == "{");
            rest = after;
        }
        Code { syntax, tokens }
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        self.tokens.iter().map(|token| token.text.as_str())
    }

    pub(super) fn mentions(&self, word: &str) -> bool {
        self.words().contains(word)
    }

    /// Each word that follows one of the `keywords`.
    pub(super) fn after(&self, keywords: &[&str]) -> impl Iterator<Item = &Token> {
        let pairs = self.tokens.iter().tuple_windows();
        let follows = |(keyword, name): &(&Token, &Token)| {
            keywords.contains(&keyword.text.as_str()) && name.text.starts_with(is_in_word)
        };
        pairs.filter(follows).map(|(_, name)| name)
    }

    pub(super) fn declares_type(&self, name: &str) -> bool {
        let keywords = ["class", "struct", "enum", "interface", "record", "impl"];
        self.after(&keywords).any(|token| token.text == name)
            || self.syntax.functions_are_types && self.defines(name)
    }

    pub(super) fn defines(&self, function: &str) -> bool {
        self.definitions(function).next().is_some()
    }

    /// The names after `keywords` whose braces are open where `function` is defined, outermost first.
    pub(super) fn scopes(&self, keywords: &[&str], function: &str) -> Vec<&str> {
        self.scopes_of_each(keywords, function).next().unwrap_or_default()
    }

    /// The same, for each of its definitions.
    pub(super) fn scopes_of_each(
        &self,
        keywords: &[&str],
        function: &str,
    ) -> impl Iterator<Item = Vec<&str>> {
        self.definitions(function).map(|definition| self.scopes_around(keywords, definition))
    }

    fn scopes_around(&self, keywords: &[&str], definition: &Token) -> Vec<&str> {
        let encloses = |name: &&Token| {
            let between = self.tokens.iter().skip_while(|token| token.end <= name.end);
            let mut between = between.take_while(|token| token.end <= definition.end);
            name.depth < definition.depth
                && between
                    .find(|token| "{;".contains(&token.text))
                    .is_some_and(|token| token.text == "{")
                && between.all(|token| token.depth > name.depth)
        };
        self.after(keywords).filter(encloses).map(|name| name.text.as_str()).collect()
    }

    /// Whether the file has `class::function`.
    pub(super) fn qualifies(&self, class: &str, function: &str) -> bool {
        self.words().tuple_windows().any(|words: (_, _, _, _)| words == (class, ":", ":", function))
    }

    /// Where a function or method of this name is defined, as opposed to called.
    fn definitions(&self, function: &str) -> impl Iterator<Item = &Token> {
        let word = |index: usize| self.tokens.get(index).map_or("", |token| token.text.as_str());
        let is_definition = move |&index: &usize| {
            let (before, after) = (word(index.wrapping_sub(1)), word(index + 1));
            let has_body = after == "(" && self.has_body(index + 1);
            (self.syntax.is_definition)(Surroundings { before, after, has_body })
        };
        let uses = self.words().positions(move |word| word == function);
        uses.filter(is_definition).map(|index| &self.tokens[index])
    }

    /// Whether a body follows the parameters that open at this token, perhaps after `const` or a
    /// `throws` clause.
    fn has_body(&self, parenthesis: usize) -> bool {
        let mut open = 0;
        let in_parameters = |word: &&str| {
            open += i32::from(*word == "(") - i32::from(*word == ")");
            open > 0
        };
        let mut after = self.words().skip(parenthesis).skip_while(in_parameters).skip(1);
        after.find(|word| !word.starts_with(is_in_word) && !",.->:".contains(word)) == Some("{")
    }
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '$'
}

/// The length of the comment or string that `text` starts with, if it starts with one.
fn skipped(text: &str, syntax: Syntax) -> Option<usize> {
    for (open, close) in syntax.comments {
        if let Some(rest) = text.strip_prefix(open) {
            return Some(rest.find(close).map_or(text.len(), |end| open.len() + end + close.len()));
        }
    }
    // A quote that its line does not close is something else, such as a lifetime.
    let quote = text.bytes().next().filter(|first| b"\"'".contains(first))?;
    let mut rest = text.bytes().enumerate().skip(1);
    loop {
        match rest.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => _ = rest.next(),
            (end, byte) if byte == quote => return Some(end + 1),
            _ => {}
        }
    }
}

/// The length of the regex literal that `text` starts with. After a value, a slash divides.
fn regex(text: &str, previous: Option<&Token>) -> Option<usize> {
    let mut rest = text.strip_prefix('/')?.bytes().enumerate();
    let ends_value = |word: &str| {
        ")]".contains(word) || word.starts_with(is_in_word) && !["return", "case"].contains(&word)
    };
    if previous.is_some_and(|token| ends_value(&token.text)) {
        return None;
    }
    let mut is_in_class = false;
    loop {
        match rest.next()? {
            (_, b'\n') => return None,
            (_, b'\\') => _ = rest.next(),
            (_, bracket @ (b'[' | b']')) => is_in_class = bracket == b'[',
            (end, b'/') if !is_in_class => return Some(end + 2),
            _ => {}
        }
    }
}
