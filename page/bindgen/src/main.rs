//! `bindgen ENGINE.wasm FOLDER` writes the engine and its JavaScript bindings to the folder.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [engine, folder] = &arguments[..] else {
        return Err("usage: bindgen ENGINE.wasm FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).web(true)?.remove_name_section(true).omit_default_module_path(false);
    Ok(bindgen.generate(folder)?)
}
