//! Holds the types that the page's scripts are checked against to those of the routes.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use super::api::{Answers, Request};
use super::design::{DesignAnswers, DesignRequest, News};
use super::message::Message;
use super::start::{Opened, Start};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/page/src/types.d.ts");
const HEAD: &str = "\
// Generated from the Rust of the routes: WARODDS_UPDATE=1 cargo test page_types

/** What stands in a control, or in a group of them. */
export type Typed = string | Typed[] | Values;
export type Values = { [name: string]: Typed | undefined };
";

/// The declaration of each type that it has met, and of those inside it.
#[derive(Default)]
struct TypeScript(BTreeMap<String, String>);

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let config = Config::new();
        let declaration =
            format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&config));
        match self.0.insert(T::ident(&config), declaration.clone()) {
            Some(known) => assert_eq!(known, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_page_types_are_those_of_the_routes() {
    let mut all = TypeScript::default();
    all.visit::<Answers>();
    all.visit::<Request>();
    all.visit::<DesignAnswers>();
    all.visit::<DesignRequest>();
    all.visit::<News>();
    all.visit::<Message>();
    all.visit::<Opened>();
    all.visit::<Start>();
    let text: String = all.0.into_values().collect();
    let text: String = text.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    if std::env::var_os("WARODDS_UPDATE").is_some() {
        std::fs::write(FILE, format!("{HEAD}{text}")).unwrap();
    }
    assert!(std::fs::read_to_string(FILE).unwrap() == format!("{HEAD}{text}"), "{FILE} is stale");
}
