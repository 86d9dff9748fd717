//! What each module of the product imports, found by parsing it. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, ItemFn, ItemImpl, ItemMod, ItemUse, Macro, UseTree};

/// The segments of a path. A module's path starts at the crate's root, which is the empty path.
pub(super) type ItemPath = Vec<String>;

/// The contents of each file, by its path in `src`.
pub(super) type Sources = BTreeMap<String, String>;

#[derive(Default)]
pub(super) struct Imports {
    /// The modules that are named, and those from which they re-export what is taken.
    pub modules: BTreeSet<ItemPath>,
    /// Paths into other crates, such as `std::fs::read`, and macros, such as `println!`.
    pub external: BTreeSet<String>,
}

pub(super) fn by_module(sources: &Sources) -> BTreeMap<ItemPath, Imports> {
    let mut tree = ModuleTree::default();
    tree.load(sources, &[]);
    let mut all = BTreeMap::new();
    for (name, module) in &tree.modules {
        let mut imports = Imports { external: module.macros.clone(), ..Imports::default() };
        for path in &module.paths {
            tree.resolve(name, path, &mut imports);
        }
        all.insert(name.clone(), imports);
    }
    all
}

#[derive(Default)]
struct ModuleTree {
    modules: BTreeMap<ItemPath, Module>,
}

impl ModuleTree {
    fn load(&mut self, sources: &Sources, name: &[String]) {
        let stem = if name.is_empty() { "lib".to_owned() } else { name.join("/") };
        let text = sources.get(&format!("{stem}.rs")).or(sources.get(&format!("{stem}/mod.rs")));
        let file = syn::parse_file(text.unwrap_or_else(|| panic!("{stem} has no file"))).unwrap();
        self.add(sources, name, &file.items);
    }

    fn add(&mut self, sources: &Sources, name: &[String], items: &[syn::Item]) {
        let mut module = Module::default();
        for item in items {
            let syn::Item::Mod(child) = item else {
                module.visit_item(item);
                continue;
            };
            let child_name = [name, &[child.ident.to_string()]].concat();
            match &child.content {
                _ if is_test_code(&child.attrs) => {}
                Some((_, items)) => self.add(sources, &child_name, items),
                None => self.load(sources, &child_name),
            }
        }
        self.modules.insert(name.to_vec(), module);
    }

    /// Follows `path`, as written in the module `start`, and notes where it leads.
    fn resolve(&self, start: &[String], path: &[String], imports: &mut Imports) {
        let mut here = start.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&here[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => here.clear(),
                "super" => here.truncate(here.len() - 1),
                "self" => {}
                "*" => {
                    panic!("{}: import the items of {} by name", start.join("::"), here.join("::"))
                }
                _ if self.modules.contains_key(&child) => here = child,
                _ => {
                    // In `use anyhow::anyhow` the first segment is the crate, and not the alias.
                    let alias = self.modules[&here].aliases.get(segment);
                    if let Some(target) = alias.filter(|target| target[0] != *segment) {
                        self.resolve(&here, &[target, &path[index + 1..]].concat(), imports);
                    } else if index == 0 {
                        imports.external.insert(path.join("::"));
                    }
                    break;
                }
            }
        }
        imports.modules.insert(here);
    }
}

/// The paths of one module, as they are written.
#[derive(Default)]
struct Module {
    paths: Vec<ItemPath>,
    /// The names that `use` brings in.
    aliases: BTreeMap<String, ItemPath>,
    macros: BTreeSet<String>,
}

impl Module {
    fn add_use(&mut self, mut path: ItemPath, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Name(name) => (name.ident.to_string(), None),
            UseTree::Rename(name) => (name.ident.to_string(), Some(name.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        if last != "self" {
            path.push(last);
        }
        self.aliases.insert(alias.unwrap_or_else(|| path[path.len() - 1].clone()), path.clone());
        self.paths.push(path);
    }

    /// A single name is local, or came in through a `use`, which is counted already.
    fn add_inline(&mut self, path: ItemPath) {
        if path.len() > 1 {
            self.paths.push(path);
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item_use(&mut self, item: &ItemUse) {
        if !is_test_code(&item.attrs) {
            self.add_use(Vec::new(), &item.tree);
        }
    }

    fn visit_item_fn(&mut self, item: &ItemFn) {
        if !is_test_code(&item.attrs) {
            visit::visit_item_fn(self, item);
        }
    }

    fn visit_item_impl(&mut self, item: &ItemImpl) {
        if !is_test_code(&item.attrs) {
            visit::visit_item_impl(self, item);
        }
    }

    fn visit_item_mod(&mut self, item: &ItemMod) {
        panic!("move `mod {}` to the top level of its file", item.ident);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.add_inline(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &Macro) {
        self.macros.extend(call.path.segments.last().map(|name| format!("{}!", name.ident)));
        visit::visit_macro(self, call);
    }

    /// The arguments of macros and attributes are bare tokens, in which a path is names joined by `::`.
    fn visit_token_stream(&mut self, tokens: &TokenStream) {
        let (mut path, mut colons) = (Vec::new(), 0);
        for token in tokens.clone() {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => {
                    colons += 1;
                    continue;
                }
                TokenTree::Ident(name) if colons == 2 => path.push(name.to_string()),
                other => {
                    self.add_inline(std::mem::take(&mut path));
                    match other {
                        TokenTree::Ident(name) => path.push(name.to_string()),
                        TokenTree::Group(group) => self.visit_token_stream(&group.stream()),
                        _ => {}
                    }
                }
            }
            colons = 0;
        }
        self.add_inline(path);
    }
}

fn is_test_code(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|attribute| attribute.meta.require_list().ok());
    lists.any(|list| {
        let condition = list.tokens.to_string().replace(' ', "");
        list.path.is_ident("cfg") && (condition == "test" || condition.starts_with("all(test,"))
    })
}
