//! Imports run one way, and only the front ends know their frameworks.

use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// Each may use only those before it.
const LAYERS: [&str; 13] = [
    "text", "dice", "metric", "setting", "games", "scenario", "engine", "render", "analysis",
    "store", "page", "commands", "cli",
];

/// What only some modules may use, and those modules.
const RESTRICTED: &[(&[&str], &[&str])] = &[
    (&["crate::games::clash"], &["games::clash", "scenario"]),
    (&["crate::games::banners"], &["games::banners", "scenario"]),
    (&["clap", "clap_complete", "indicatif", "rustyline"], &["commands", "cli"]),
    (&["print", "println", "eprint", "eprintln", "console::Term"], &["commands", "cli"]),
    (&["std::io::stdin", "std::io::stdout", "std::io::stderr"], &["commands", "cli"]),
    (&["std::env", "std::process"], &["commands", "cli"]),
    (&["std::fs"], &["scenario", "store", "commands"]),
    (&["std::time"], &["page::server", "commands"]),
    (&["axum", "hyper", "hyper_util", "tokio"], &["page::server"]),
    (&["ab_glyph", "notosans", "png"], &["render::chart"]),
];

/// A path that some code names, from the root of its crate.
#[derive(Debug)]
struct Use {
    module: String,
    path: String,
}

/// What a module and those within it use, their tests aside.
fn uses_in(module: &str, tokens: TokenStream, found: &mut Vec<Use>) {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = &tokens[..];
    while let [first, after @ ..] = rest {
        rest = match (first, after) {
            (TokenTree::Group(attribute), _) if is_for_tests(&attribute.stream()) => {
                after.iter().position(ends_an_item).map_or(&[], |end| &after[end + 1..])
            }
            (TokenTree::Group(group), _) => {
                uses_in(module, group.stream(), found);
                after
            }
            (TokenTree::Ident(word), [name, body, after @ ..]) if word == "mod" => {
                let inner = format!("{module}::{name}");
                let body = match body {
                    TokenTree::Group(body) => body.stream(),
                    _ => source_of(&inner),
                };
                uses_in(&inner, body, found);
                after
            }
            (TokenTree::Ident(_), [next, ..]) if is(next, '!') || after_colons(after).is_some() => {
                let (paths, after) = paths_at("", rest);
                let resolved = paths.iter().map(|path| resolve(module, path));
                found.extend(resolved.map(|path| Use { module: module.into(), path }));
                after
            }
            _ => after,
        };
    }
}

/// The paths that `a::b` or `a::{b, c::d}` spells after `start`, and the tokens that follow.
fn paths_at<'a>(start: &str, tokens: &'a [TokenTree]) -> (Vec<String>, &'a [TokenTree]) {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => match after_colons(rest) {
            Some(rest) => paths_at(&format!("{start}{name}::"), rest),
            None => (vec![format!("{start}{name}")], rest),
        },
        [TokenTree::Group(list), rest @ ..] => {
            let list: Vec<_> = list.stream().into_iter().collect();
            let items = list.split(|token| is(token, ',')).filter(|item| !item.is_empty());
            (items.flat_map(|item| paths_at(start, item).0).collect(), rest)
        }
        _ => (vec![format!("{start}*")], tokens),
    }
}

fn resolve(module: &str, path: &str) -> String {
    match path.split_once("::") {
        Some(("self", rest)) => resolve(module, rest),
        Some(("super", rest)) => {
            let (parent, _) = module.rsplit_once("::").expect("the root has no parent");
            if rest.starts_with("super::") {
                resolve(parent, rest)
            } else {
                format!("{parent}::{rest}")
            }
        }
        _ => path.into(),
    }
}

fn is(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == mark)
}

fn after_colons(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    matches!(tokens, [one, two, ..] if is(one, ':') && is(two, ':')).then(|| &tokens[2..])
}

fn is_for_tests(attribute: &TokenStream) -> bool {
    let text = attribute.to_string();
    text == "cfg (test)" || text.starts_with("cfg (all (test")
}

fn ends_an_item(token: &TokenTree) -> bool {
    is(token, ';')
        || matches!(token, TokenTree::Group(body) if body.delimiter() == Delimiter::Brace)
}

fn source_of(module: &str) -> TokenStream {
    let folder = module.replacen("crate", "src", 1).replace("::", "/");
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let text = std::fs::read_to_string(folder.with_extension("rs"))
        .or_else(|_| std::fs::read_to_string(folder.join("mod.rs")));
    text.expect(module).parse().expect(module)
}

fn is_within(path: &str, outer: &str) -> bool {
    path.strip_prefix(outer).is_some_and(|rest| rest.is_empty() || rest.starts_with("::"))
}

impl Use {
    fn is_allowed(&self) -> bool {
        let layer = |path: &str| {
            LAYERS.iter().position(|layer| is_within(path, &format!("crate::{layer}")))
        };
        // What the root re-exports has no layer, and so must be named by its own module.
        let runs_one_way = !is_within(&self.path, "crate")
            || layer(&self.path).is_some_and(|used| Some(used) <= layer(&self.module))
            // Completions describe the whole command line.
            || self.module == "crate::commands::completions";
        let is_at_home = |&(paths, homes): &(&[&str], &[&str])| {
            !paths.iter().any(|path| is_within(&self.path, path))
                || homes.iter().any(|home| is_within(&self.module, &format!("crate::{home}")))
        };
        runs_one_way && RESTRICTED.iter().all(is_at_home)
    }
}

#[test]
fn each_module_uses_only_what_it_may() {
    let mut uses = Vec::new();
    for module in LAYERS.map(|layer| format!("crate::{layer}")) {
        uses_in(&module, source_of(&module), &mut uses);
    }
    uses.retain(|one| !one.is_allowed());
    assert!(uses.is_empty(), "{uses:#?}");
}

#[test]
fn no_way_of_spelling_a_path_hides_it() {
    let refused = |code: &str| {
        let mut uses = Vec::new();
        uses_in("crate::engine::odds", code.parse().unwrap(), &mut uses);
        uses.into_iter().filter(|one| !one.is_allowed()).map(|one| one.path).collect::<Vec<_>>()
    };
    for (code, path) in [
        ("use crate::{text::path, render::{chart as plot,}};", "crate::render::chart"),
        ("use super::super::store::*;", "crate::store::*"),
        ("mod inner { use super::super::super::cli; }", "crate::cli"),
        ("use std::{fmt, fs::{self}};", "std::fs::self"),
        ("fn f() { format!(\"{}\", crate::games::clash::NAME); }", "crate::games::clash::NAME"),
        ("fn f() { println!(); }", "println"),
        ("#[cfg(test)] mod tests { use std::fs; } use crate::Run;", "crate::Run"),
    ] {
        assert_eq!(refused(code), [path]);
    }
    assert!(refused("// crate::cli\nconst A: &str = \"clap::Args\"; use super::cache;").is_empty());
}
