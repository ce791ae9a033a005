//! The server's routes in a browser, as one function for a worker to call.

use wasm_bindgen::prelude::wasm_bindgen;

use super::api::{ROUTES, to_json};
use super::budget::{LIVE, MAX_BYTES, Work, too_large};
use super::message::Refusal;
use super::start::{self, Start};
use crate::dice::sliced::InstructionSet;
use crate::setting::Problem;

/// The JSON that `/api/ROUTE` would give for this body.
#[wasm_bindgen]
#[expect(unreachable_pub, reason = "only what is public can be exported")]
pub fn answer(route: &str, body: &[u8]) -> String {
    try_answer(route, body).unwrap_or_else(|refusal| to_json(&refusal))
}

fn try_answer(name: &str, body: &[u8]) -> Result<String, Refusal> {
    let work = |steps| Work::new(steps, InstructionSet::best());
    match (name, ROUTES.iter().find(|route| route.name == name)) {
        _ if body.len() > MAX_BYTES => Err(too_large().into()),
        ("start", _) => Ok(to_json(&Start::new())),
        ("open", _) => Ok(to_json(&start::open(body, &work(LIVE))?)),
        (_, None) => Err(Problem::new("there is no such route").into()),
        (_, Some(route)) => {
            let request = serde_json::from_slice(body);
            let request = request.map_err(|error| Problem::new(error.to_string()))?;
            (route.answer)(&request, &work(route.steps))
        }
    }
}
