//! The server's routes in a browser, as one function for a worker to call.

use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

use super::api::{ROUTES, to_json};
use super::budget::{LIVE, MAX_BYTES, Work, too_large};
use super::design::{self, Reporter};
use super::message::Refusal;
use super::start::{self, Start};
use crate::dice::sliced::InstructionSet;
use crate::setting::Problem;

#[wasm_bindgen]
extern "C" {
    /// The worker's way to the page, for the lines that come before an answer.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(line: &str);
}

/// The JSON that `/api/ROUTE` would give for this body.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "only what is public can be exported")]
pub fn answer(route: &str, body: &[u8]) -> String {
    try_answer(route, body).unwrap_or_else(|refusal| to_json(&refusal))
}

fn try_answer(name: &str, body: &[u8]) -> Result<String, Refusal> {
    let work = |steps| Work::new(steps, InstructionSet::best());
    match (name, ROUTES.iter().find(|route| route.name == name)) {
        ("design", _) if body.len() > design::MAX_BYTES => Err(too_large(design::MAX_BYTES).into()),
        ("design", _) => {
            let reporter = Reporter::new(|line| post_message(&line));
            Ok(design::answer(parse(body)?, &work(design::STEPS), reporter))
        }
        _ if body.len() > MAX_BYTES => Err(too_large(MAX_BYTES).into()),
        ("start", _) => Ok(to_json(&Start::new())),
        ("open", _) => Ok(to_json(&start::open(body, &work(LIVE))?)),
        (_, None) => Err(Problem::new("there is no such route").into()),
        (_, Some(route)) => (route.answer)(&parse(body)?, &work(route.steps)),
    }
}

fn parse<T: DeserializeOwned>(body: &[u8]) -> Result<T, Problem> {
    serde_json::from_slice(body).map_err(|error| Problem::new(error.to_string()))
}
