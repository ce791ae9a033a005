//! `warodds serve`.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, TcpListener};

use clap::Args;

use super::common::battle::BattleArgs;
use super::common::{Failure, console, options};
use crate::page::{self, Start};
use crate::setting::Problem;

const USUAL_PORT: u16 = 7654;

/// Start a live page with two armies and their odds
///
/// The page opens on the scenario given, and never changes its file. Stop it with Ctrl-C.
#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  warodds serve
  warodds serve scenarios/war.toml --port 8080
  warodds serve --host 0.0.0.0    For the phones at the table, too")]
pub(crate) struct ServeArgs {
    #[command(flatten)]
    battle: BattleArgs,

    /// The port, or 0 for any free one [default: 7654, or any if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// The address to listen on. Anyone who can reach it can use the page
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
}

impl ServeArgs {
    pub(crate) fn run(self) -> Result<(), Failure> {
        let instruction_set = options::instruction_set()?;
        let start = self.start()?;
        let unusable = |error: io::Error| {
            Problem::new(format!("cannot listen on {}: {error}", self.host))
                .help("try another --port or --host")
        };
        let listener = self.listen().map_err(unusable)?;
        let mut address = listener.local_addr().map_err(unusable)?;
        if !address.ip().is_loopback() {
            console::warn(format_args!(
                "anyone who can reach this computer on port {} can use the page",
                address.port()
            ));
        }
        if address.ip().is_unspecified() {
            address.set_ip(match address.ip() {
                IpAddr::V4(_) => Ipv4Addr::LOCALHOST.into(),
                IpAddr::V6(_) => Ipv6Addr::LOCALHOST.into(),
            });
        }
        console::print(|out| writeln!(out, "http://{address}/"))?;
        console::tell("Open that address in a browser. Ctrl-C stops the page.");
        Ok(page::serve(listener, &self.host, &start, instruction_set).map_err(unusable)?)
    }

    fn start(&self) -> Result<Start, Failure> {
        let scenario = self.battle.load()?;
        let file = self.battle.file.as_deref();
        let stem = file.and_then(|file| file.file_stem()).unwrap_or_default().to_string_lossy();
        Ok(Start::with(&scenario, &stem)?)
    }

    fn listen(&self) -> io::Result<TcpListener> {
        let bind = |port| TcpListener::bind((self.host.as_str(), port));
        self.port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)
    }
}
